/* spvkit as: assembly text as a module. */
#include <stdlib.h>

#include "commands/commands.h"
#include "support/input.h"
#include "support/messages.h"
#include "support/one_file.h"

static const char help[] =
    "Usage: spvkit as [OPTION]... [FILE]\n\n"
    "Turns assembly into a binary module. With no FILE, or with -, it reads standard input.\n\n"
    "  -o FILE                  write to FILE, or - for standard output (default out.spv)\n"
    "  --target-env ENV         use the newest SPIR-V version of ENV (default: the version in\n"
    "                           the header comment, or else spv1.6)\n"
    "  --preserve-numeric-ids   %12 is id 12, and names take the numbers left over\n"
    "  --exact                  that, and the whole header is as its comment says, so the\n"
    "                           text of 'spvkit dis --raw-id' gives back the same bytes\n\n"
    "Examples:\n"
    "  spvkit as shader.spvasm -o shader.spv\n"
    "  spvkit dis --raw-id shader.spv | spvkit as --exact -o copy.spv\n";

typedef struct {
  const char *output;
  spvk_env env;
  uint32_t flags;
} AsOptions;

static int assemble_bytes(const char *path, const Bytes *bytes, const AsOptions *options) {
  Input input;
  const spvk_status status = open_assembly(&input, bytes, options->env, options->flags);
  int code = status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
  if (status == SPVK_OK)
    code = write_output(options->output, input.data, input.size);
  else
    print_input_errors(stderr, path, &input);
  close_input(&input);
  return code;
}

int run_as(Arguments *arguments) {
  AsOptions options = {"out.spv", SPVK_ENV_SPV_1_6, SPVK_AS_VERSION_FROM_COMMENT};
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_env(arguments, &options.env))
      options.flags &= ~(uint32_t)SPVK_AS_VERSION_FROM_COMMENT;
    else if (take_flag(arguments, "--preserve-numeric-ids"))
      options.flags |= SPVK_AS_PRESERVE_NUMERIC_IDS;
    else if (take_flag(arguments, "--exact"))
      options.flags |= SPVK_AS_EXACT;
    else if (!take_value(arguments, "-o", &options.output))
      take_only_path(arguments, &path);
  }
  if (arguments->failed) return EXIT_TROUBLE;
  if (!path) path = "-";
  Bytes bytes = {0};
  const int error = read_file(path, &bytes);
  const int code = error ? report_trouble(shown_path(path), file_error_text(error))
                         : assemble_bytes(shown_path(path), &bytes, &options);
  free(bytes.data);
  return code;
}
