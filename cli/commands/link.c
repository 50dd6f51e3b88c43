#include "commands/commands.h"
#include "support/link_files.h"
#include "support/loaded.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spvkit link [OPTION]... FILE... -o FILE|-\n\n"
    "Joins modules into one, and resolves their imports against their exports. Every symbol that\n"
    "is missing, defined twice or of the wrong type is reported in one run.\n\n"
    "  -o FILE                    where to write; without it, standard output unless that is a\n"
    "                             terminal\n"
    "  --create-library           keep the exports, for a later link\n"
    "  --allow-partial-linkage    keep the imports that nothing exports\n"
    "  --allow-pointer-mismatch   cast pointers where a call and its function disagree on them\n"
    "  --use-highest-version      take several SPIR-V versions, and raise all to the highest\n"
    "  --target-env ENV           validate the result for this environment; the options of\n"
    "                             'spvkit val' for what to accept apply too\n"
    "  --no-validate              do not validate the result\n"
    "  --format text|json|sarif   how to print the reasons for a failure\n\n"
    "Examples:\n"
    "  spvkit link --target-env vulkan1.3 main.spv lighting.spv -o shader.spv\n"
    "  spvkit link --create-library --allow-partial-linkage a.spv b.spv -o library.spv\n";

static int read_and_link(Arguments *arguments, LinkJob *job, spvk_val_options *validation) {
  bool validates = true;
  job->output = is_terminal(stdout) ? NULL : "-";
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_flag(arguments, "--no-validate"))
      validates = false;
    else if (!take_format(arguments, SPVK_FORMAT_SARIF, &job->format) &&
             !take_val_flag(arguments, validation))
      take_link_argument(arguments, job);
  }
  if (require_path(arguments, job->paths[0]) && !job->output)
    usage_error(arguments, "say where to write the module, with -o");
  if (arguments->failed) return EXIT_TROUBLE;
  spvk_val_options_set_env(validation, job->env);
  spvk_link_options_set_validation(job->options, validates, validation);
  return link_files(job);
}

int run_link(Arguments *arguments) {
  LinkJob job;
  spvk_val_options *validation = spvk_val_options_create(NULL);
  const int code = open_link_job(&job, arguments) && validation
                       ? read_and_link(arguments, &job, validation)
                       : report_trouble("link", spvk_status_text(SPVK_OUT_OF_MEMORY));
  close_link_job(&job);
  spvk_val_options_destroy(validation);
  return code;
}
