#include <string.h>

#include "commands/commands.h"
#include "support/reduction.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spvkit reduce [OPTION]... FILE --test COMMAND -o FILE\n\n"
    "Shrinks a module while a command still finds it interesting, and keeps it valid. The command\n"
    "is given a module's path as its last argument, or as \"$1\", and exits with 0 if the module "
    "is\n"
    "interesting. The output is the best so far at any moment, so the run may be interrupted.\n\n"
    "  --test COMMAND       a program, or a line for the shell\n"
    "  -o FILE              where to write\n"
    "  -j, --jobs N         tests at a time; one on each core by default\n"
    "  --timeout SECONDS    a test that takes longer is not interesting; by default ten times the\n"
    "                       first test and at least 10, and 0 is no limit\n"
    "  --max-tests N        stop after testing this many candidates\n"
    "  --function ID        cut only inside the function with this number\n"
    "  --target-env ENV     keep the module valid for this; by default, the oldest Vulkan or "
    "OpenCL\n"
    "                       that takes it. The options of 'spvkit val' for what to accept apply "
    "too\n"
    "  --no-validate        take an invalid module, and let candidates be invalid\n"
    "  --verbose            show what the test prints\n"
    "  --quiet              show no progress\n\n"
    "Examples:\n"
    "  spvkit reduce crash.spv --test ./driver-crashes.sh -o small.spv\n"
    "  spvkit reduce big.spv --test 'spvkit dis \"$1\" | grep -q OpImageFetch' -o small.spv\n";

typedef struct {
  ReduceJob job;
  const char *path;
  char *test;
  spvk_val_options *validation;
  spvk_env env;
  bool has_env, skips_validation;
} Request;

static bool take_own_flag(Arguments *arguments, Request *request) {
  ReduceJob *job = &request->job;
  const char *test = NULL;
  uint32_t seconds = 0;
  if (take_value(arguments, "--test", &test))
    request->test = (char *)test;
  else if (take_number(arguments, "--timeout", &seconds))
    job->most_seconds = seconds;
  else if (take_env(arguments, &request->env))
    request->has_env = true;
  else if (take_flag(arguments, "--no-validate"))
    request->skips_validation = true;
  else if (take_flag(arguments, "--verbose"))
    job->test.shows_output = true;
  else if (take_flag(arguments, "--quiet"))
    job->is_quiet = true;
  else
    return take_value(arguments, "-o", &job->output) ||
           take_number(arguments, "--jobs", &job->jobs) ||
           take_number(arguments, "-j", &job->jobs) ||
           take_number(arguments, "--max-tests", &job->most_tests) ||
           take_number(arguments, "--function", &job->function);
  return true;
}

/* A module that no client API takes is still kept valid as SPIR-V. */
static void choose_env(const Request *request, const Input *input) {
  spvk_env env = request->env;
  if (!request->has_env) spvk_choose_env(input->data, input->size, request->validation, &env);
  spvk_val_options_set_env(request->validation, env);
  if (spvk_validate(input->data, input->size, request->validation, NULL) != SPVK_OK)
    spvk_val_options_set_env(request->validation, request->env);
}

static int read_and_reduce(Arguments *arguments, Request *request) {
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (!take_own_flag(arguments, request) && !take_val_flag(arguments, request->validation))
      take_only_path(arguments, &request->path);
  }
  if (require_path(arguments, request->path) && (!request->test || !*request->test))
    usage_error(arguments, "say what makes a module interesting, with --test");
  if (!arguments->failed && !request->job.output)
    usage_error(arguments, "say where to write the module, with -o");
  if (arguments->failed) return EXIT_TROUBLE;
  request->job.test.words = &request->test;
  request->job.test.word_count = 1;
  request->job.validation = request->skips_validation ? NULL : request->validation;
  Loaded loaded;
  int code = read_input(&loaded, request->path, request->env);
  print_failure(&loaded);
  if (code == EXIT_VALID) {
    choose_env(request, &loaded.input);
    code = reduce_file(&request->job, &loaded);
  }
  unload_module(&loaded);
  return code;
}

int run_reduce(Arguments *arguments) {
  Request request = {.job = {.most_seconds = CHOSEN_SECONDS},
                     .validation = spvk_val_options_create(NULL),
                     .env = SPVK_ENV_SPV_1_6};
  const int code = request.validation
                       ? read_and_reduce(arguments, &request)
                       : report_trouble("reduce", spvk_status_text(SPVK_OUT_OF_MEMORY));
  spvk_val_options_destroy(request.validation);
  return code;
}
