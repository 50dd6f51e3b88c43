/* spirv-reduce, with the flags and exit codes of SPIRV-Tools. */
#include "common/listener.h"
#include "support/reduction.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spirv-reduce [OPTION]... FILE -o FILE -- TEST [ARGUMENT]...\n\n"
    "Shrinks a SPIR-V module while TEST, which is given its path as one more argument, exits with\n"
    "0. This is spvkit's stand-in for the SPIRV-Tools command of the same name. Tests run one at "
    "a\n"
    "time, with no time limit.\n\n"
    "  -o FILE                      where to write\n"
    "  --step-limit=N               stop after testing this many candidates\n"
    "  --target-function=ID         cut only inside this function\n"
    "  --temp-file-prefix=PREFIX    how candidates' paths start; temp_ by default\n"
    "  --fail-on-validation-error   accepted; an invalid candidate is never tested\n"
    "  --version                    print the version\n"
    "  -h, --help                   print this text\n\n"
    "The options of spirv-val for what to accept apply too.\n";

static bool take_option(Arguments *arguments, ReduceJob *job, spvk_val_options *validation) {
  return take_value(arguments, "-o", &job->output) ||
         take_number(arguments, "--step-limit", &job->most_tests) ||
         take_number(arguments, "--target-function", &job->function) ||
         take_value(arguments, "--temp-file-prefix", &job->prefix) ||
         take_flag(arguments, "--fail-on-validation-error") || take_val_flag(arguments, validation);
}

/* The paths are gathered at the start of `words`: the input, then the test and its arguments. */
static bool run(Arguments *arguments, spvk_val_options *validation) {
  ReduceJob job = {.prefix = "temp_", .validation = validation, .jobs = 1};
  char **words = arguments->next;
  size_t count = 0;
  while (more_arguments(arguments)) {
    char *word = *arguments->next;
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (!take_option(arguments, &job, validation) && take_path(arguments)) words[count++] = word;
  }
  if (!arguments->failed && (count < 2 || !job.output))
    usage_error(arguments, "name a module, a test, and with -o the output");
  if (arguments->failed) return false;
  job.test = (Command){words + 1, count - 1, true};
  Loaded loaded;
  int code = read_input(&loaded, words[0], SPVK_ENV_SPV_1_6);
  print_failure(&loaded);
  if (code == EXIT_VALID) code = reduce_file(&job, &loaded);
  unload_module(&loaded);
  return code == EXIT_VALID;
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-reduce", .next = argv + (argc > 0)};
  spvk_val_options *validation = spvk_val_options_create(NULL);
  const bool done = validation && run(&arguments, validation);
  if (!validation) report_trouble("spirv-reduce", spvk_status_text(SPVK_OUT_OF_MEMORY));
  spvk_val_options_destroy(validation);
  return !done || fflush(stdout) != 0;
}
