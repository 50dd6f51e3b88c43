/* spirv-link, with the flags and exit codes of SPIRV-Tools. */
#include <string.h>

#include "common/listener.h"
#include "support/link_files.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spirv-link [OPTION]... [-o FILE] FILE...\n\n"
    "Joins SPIR-V modules into one. This is spvkit's stand-in for the SPIRV-Tools command of the\n"
    "same name.\n\n"
    "  -o FILE                    where to write, or - for standard output; out.spv by default\n"
    "  --create-library           keep the exports, for a later link\n"
    "  --allow-partial-linkage    keep the imports that nothing exports\n"
    "  --allow-pointer-mismatch   cast pointers where a call and its function disagree on them\n"
    "  --use-highest-version      take several SPIR-V versions, and raise all to the highest\n"
    "  --target-env ENV           accepted; the inputs decide the version of the result\n"
    "  --verify-ids               accepted; ids are always unique\n"
    "  --version                  print the version\n"
    "  -h, --help                 print this text\n";

static bool run(Arguments *arguments, LinkJob *job) {
  static const char variants[] = "--fnvar-";
  job->output = "out.spv";
  spvk_link_options_set_flag(job->options, SPVK_LINK_INVALID_INPUTS, true);
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (!arguments->only_paths && strncmp(*arguments->next, variants, strlen(variants)) == 0)
      usage_error(arguments, "function variants (%s) are not supported", *arguments->next);
    else if (!take_flag(arguments, "--verify-ids"))
      take_link_argument(arguments, job);
  }
  return require_path(arguments, job->paths[0]) && link_files(job) == EXIT_VALID;
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-link", .next = argv + (argc > 0)};
  LinkJob job;
  const bool is_open = open_link_job(&job, &arguments), done = is_open && run(&arguments, &job);
  if (!is_open) report_trouble("spirv-link", spvk_status_text(SPVK_OUT_OF_MEMORY));
  close_link_job(&job);
  return !done || fflush(stdout) != 0;
}
