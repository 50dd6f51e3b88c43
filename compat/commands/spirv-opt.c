/* spirv-opt, with the flags, defaults, error lines and exit codes of SPIRV-Tools. */
#include <stdlib.h>
#include <string.h>

#include "commands/flags.h"
#include "passes/plan.h"
#include "support/input.h"
#include "support/messages.h"
#include "support/one_file.h"
#include "support/output.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spirv-opt [OPTION]... [PASS]... [FILE|-] -o FILE|-\n\n"
    "Optimizes or changes a SPIR-V module. With no path it reads standard input. This is spvkit's\n"
    "stand-in for the SPIRV-Tools command of the same name: a pass has the same effect here, but\n"
    "does not give the same bytes.\n\n"
    "  -o FILE                           write to FILE, or - for standard output\n"
    "  -Oconfig=FILE                     read more flags from FILE, where # begins a comment\n"
    "  --target-env ENV                  the API that the module is for (default spv1.6)\n"
    "  --preserve-bindings               keep unused resources\n"
    "  --preserve-interface              keep unused inputs and outputs\n"
    "  --preserve-spec-constants         keep unused specialization constants\n"
    "  --skip-validation                 do not validate the input\n"
    "  --validate-after-all              validate after each group of passes\n"
    "  --print-all                       print the module before each group, and at the end\n"
    "  --time-report                     print the time of each group\n"
    "  --version                         print the version\n"
    "  -h, --help                        print this text\n\n"
    "Passes:\n";

static void print_help(void) {
  fputs(help, stdout);
  const PassFlag *flag;
  for (size_t i = 0; (flag = dropin_flag_at(i)); i++)
    printf("  %s%s\n      %s\n", flag->name, flag->argument, flag->help);
  print_val_flags();
}

typedef struct {
  Plan plan;
  RunSettings settings;
  spvk_val_options *validation;
  spvk_env env;
} Request;

static bool take_switch(Arguments *arguments, RunSettings *settings) {
  if (take_flag(arguments, "--preserve-bindings"))
    settings->keeps_bindings = true;
  else if (take_flag(arguments, "--preserve-interface"))
    settings->keeps_interface = true;
  else if (take_flag(arguments, "--preserve-spec-constants"))
    settings->keeps_spec_constants = true;
  else if (take_flag(arguments, "--skip-validation"))
    settings->validates_input = false;
  else if (take_flag(arguments, "--validate-after-all"))
    settings->validates_results = true;
  else if (take_flag(arguments, "--print-all"))
    settings->print_modules = write_to_stream;
  else if (take_flag(arguments, "--time-report"))
    settings->print_times = write_to_stream;
  else
    return false;
  return true;
}

static bool take_pass(Arguments *arguments, Request *request) {
  const PassFlag *flag = arguments->only_paths ? NULL : dropin_find_flag(*arguments->next);
  if (!flag) return false;
  const char *argument = NULL;
  if (needs_argument(flag) || !take_flag(arguments, flag->name))
    take_value(arguments, flag->name, &argument);
  if (!arguments->failed)
    arguments->failed =
        !dropin_plan_add(&request->plan, flag, argument, false, request->settings.listener);
  return true;
}

/* Takes the next argument if it is one that may stand in a file of flags too. */
static bool take_option(Arguments *arguments, Request *request) {
  if (take_number(arguments, "--max-id-bound", &request->settings.max_id_bound)) {
    spvk_val_options_set_limit(request->validation, SPVK_LIMIT_ID_BOUND,
                               request->settings.max_id_bound);
    return true;
  }
  return take_pass(arguments, request) || take_switch(arguments, &request->settings) ||
         take_env_by_prefix(arguments, &request->env) ||
         take_val_flag(arguments, request->validation);
}

/* Splits `text` in place, and ends `words` with NULL. */
static void split_config(char *text, char **words) {
  static const char blanks[] = " \t\r\n", byte_order_mark[] = "\xEF\xBB\xBF";
  if (strncmp(text, byte_order_mark, 3) == 0) text += 3;
  while (*(text += strspn(text, blanks))) {
    const bool is_comment = *text == '#';
    if (!is_comment) *words++ = text;
    text += strcspn(text, is_comment ? "\n" : blanks);
    if (*text) *text++ = 0;
  }
  *words = NULL;
}

static void take_config_text(Arguments *arguments, Request *request, const Bytes *bytes) {
  char *text = calloc(bytes->size + 1, 1);
  char **words = calloc(bytes->size / 2 + 2, sizeof *words);
  Arguments inner = {.program = arguments->program, .next = words};
  if (text && words)
    split_config(memcpy(text, bytes->data, bytes->size), words);
  else
    usage_error(&inner, "out of memory");
  while (text && words && more_arguments(&inner))
    if (!take_option(&inner, request))
      usage_error(&inner, "'%s' cannot stand in a file of flags", *inner.next);
  arguments->failed = inner.failed;
  free((void *)words);
  free(text);
}

static bool take_config(Arguments *arguments, Request *request) {
  const char *path;
  if (!take_value(arguments, "-Oconfig", &path)) return false;
  if (arguments->failed) return true;
  Bytes bytes = {0};
  const int error = read_file(path, &bytes);
  if (error)
    usage_error(arguments, "%s: %s", path, file_error_text(error));
  else if (bytes.size && memchr(bytes.data, 0, bytes.size))
    usage_error(arguments, "%s is not UTF-8 text", path);
  else if (bytes.size)
    take_config_text(arguments, request, &bytes);
  free(bytes.data);
  return true;
}

static bool transform(const Request *request, const Bytes *bytes, const char *output) {
  Input input;
  spvk_binary *binary = NULL;
  if (open_binary(&input, bytes) == SPVK_OK)
    dropin_plan_run(&request->plan, input.data, input.size, &request->settings, &binary);
  else
    dropin_tell(request->settings.listener, SPV_MSG_ERROR, "%s", input.failure);
  close_input(&input);
  if (!binary) return false;
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  const bool written = write_output(output, words, count * sizeof *words) == EXIT_VALID;
  spvk_binary_destroy(binary);
  return written;
}

static bool run(Arguments *arguments, Request *request) {
  const char *path = NULL, *output = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      print_help();
      return true;
    }
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (!take_option(arguments, request) && !take_config(arguments, request) &&
        !take_value(arguments, "-o", &output))
      take_only_path(arguments, &path);
  }
  if (!arguments->failed && !output) usage_error(arguments, "give the output with -o");
  if (arguments->failed) return false;
  spvk_val_options_set_env(request->validation, request->env);
  if (!path) path = "-";
  Bytes bytes = {0};
  const int error = read_file(path, &bytes);
  if (error) print_message("error: %s: %s", path, file_error_text(error));
  const bool done = !error && transform(request, &bytes, output);
  free(bytes.data);
  return done;
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-opt", .next = argv + (argc > 0)};
  Request request = {.validation = spvk_val_options_create(NULL), .env = SPVK_ENV_SPV_1_6};
  request.settings = (RunSettings){.validation = request.validation,
                                   .validates_input = true,
                                   .max_id_bound = kDefaultMaxIdBound,
                                   .listener = dropin_printer(NULL),
                                   .modules_user = stderr,
                                   .times_user = stderr};
  const bool done = request.validation && run(&arguments, &request);
  dropin_plan_free(&request.plan);
  spvk_val_options_destroy(request.validation);
  return !done;
}
