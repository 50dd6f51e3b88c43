/* spvkit diff: what changed between two modules. */
#include "spvkit/diff.h"

#include <string.h>

#include "commands/commands.h"
#include "spvkit/reflect.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spvkit diff [OPTION]... OLD NEW\n\n"
    "Shows what changed between two modules as a unified diff, whatever happened to their ids.\n"
    "The exit code is 0 for no difference, 1 for some, and 2 if they could not be compared.\n\n"
    "  --interface        compare only what an engine must bind and feed\n"
    "  -U, --context N    show N unchanged lines around each change (default 3)\n"
    "  -q, --quiet        print nothing, and give only the exit code\n"
    "  --raw-id           show ids as the old module's numbers\n"
    "  --color            use colour even if the output is no terminal\n"
    "  --no-color         use none\n\n"
    "Examples:\n"
    "  spvkit diff before.spv after.spv\n"
    "  spvkit diff --interface released/mesh.vert.spv mesh.vert.spv\n";

enum { EXIT_SAME = 0, EXIT_DIFFERENT = 1 };

typedef struct {
  const char *paths[2];
  Loaded files[2];
  uint32_t flags, context;
  bool is_quiet;
} Job;

/* The error of a diff does not say which module it is about. */
static const char *path_at_fault(const Job *job) {
  const spvk_reflection *reflection;
  const bool reflects = spvk_reflect(job->files[0].module, NULL, &reflection, NULL) == SPVK_OK;
  spvk_reflection_destroy(reflection);
  return job->files[reflects].path;
}

static int compare(const Job *job) {
  spvk_diff *diff;
  spvk_error error = {0};
  spvk_status status =
      spvk_diff_modules(job->files[0].module, job->files[1].module, job->flags, &diff, &error);
  if (diff && !job->is_quiet)
    status = spvk_write_diff(diff, job->files[0].path, job->files[1].path, job->context,
                             write_to_stream, stdout);
  const bool differ = diff && spvk_diff_changed_lines(diff);
  spvk_diff_destroy(diff);
  if (status == SPVK_OK) return differ ? EXIT_DIFFERENT : EXIT_SAME;
  exit_code_for(path_at_fault(job), status, &error);
  return EXIT_TROUBLE;
}

static void take_file(Arguments *arguments, Job *job) {
  const char *path = take_path(arguments);
  if (path && job->paths[1]) usage_error(arguments, "give two files, not more");
  job->paths[job->paths[0] != NULL] = path;
}

int run_diff(Arguments *arguments) {
  Job job = {.flags = wants_colour(stdout) ? SPVK_DIFF_COLOR : 0, .context = 3};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_flag(arguments, "--interface"))
      job.flags |= SPVK_DIFF_INTERFACE;
    else if (take_flag(arguments, "--raw-id"))
      job.flags |= SPVK_DIFF_RAW_ID;
    else if (take_flag(arguments, "--color"))
      job.flags |= SPVK_DIFF_COLOR;
    else if (take_flag(arguments, "--no-color"))
      job.flags &= ~(uint32_t)SPVK_DIFF_COLOR;
    else if (take_flag(arguments, "-q") || take_flag(arguments, "--quiet"))
      job.is_quiet = true;
    else if (!take_number(arguments, "-U", &job.context) &&
             !take_number(arguments, "--context", &job.context))
      take_file(arguments, &job);
  }
  if (arguments->failed) return EXIT_TROUBLE;
  if (!job.paths[1])
    usage_error(arguments, "name two files, the old one first");
  else if (strcmp(job.paths[0], "-") == 0 && strcmp(job.paths[1], "-") == 0)
    usage_error(arguments, "only one of the files can be standard input");
  if (arguments->failed) return EXIT_TROUBLE;
  bool loaded = true;
  for (int i = 0; i < 2; i++)
    loaded &= load_module(&job.files[i], job.paths[i], SPVK_ENV_SPV_1_6) == EXIT_VALID;
  const int code = loaded ? compare(&job) : EXIT_TROUBLE;
  for (int i = 0; i < 2; i++) unload_module(&job.files[i]);
  return code;
}
