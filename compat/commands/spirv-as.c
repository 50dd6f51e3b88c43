/* spirv-as, with the flags, defaults and error lines of SPIRV-Tools. */
#include <stdlib.h>

#include "common/listener.h"
#include "spvkit/assemble.h"
#include "support/files.h"
#include "support/messages.h"
#include "support/one_file.h"

static const char help[] =
    "Usage: spirv-as [OPTION]... FILE|-\n\n"
    "Turns SPIR-V assembly into a binary module. This is spvkit's stand-in for the SPIRV-Tools\n"
    "command of the same name.\n\n"
    "  -o FILE                  write to FILE, or - for standard output (default out.spv)\n"
    "  --target-env ENV         use the newest SPIR-V version of ENV (default: the version in\n"
    "                           the header comment, or else spv1.6)\n"
    "  --preserve-numeric-ids   %12 is id 12, and names take the numbers left over\n"
    "  --version                print the version\n"
    "  -h, --help               print this text\n";

static bool assemble(const Bytes *text, spvk_env env, uint32_t flags, const char *output) {
  spvk_assembly *assembly;
  const spvk_status status = spvk_assemble(text->data, text->size, env, flags, NULL, &assembly);
  if (!assembly) {
    fprintf(stderr, "error: %s\n", spvk_status_text(status));
    return false;
  }
  const spvk_text_error *error;
  for (size_t i = 0; (error = spvk_assembly_error(assembly, i)); i++)
    fprintf(stderr, "error: %u: %u: %s\n", (unsigned)error->line, (unsigned)error->column,
            error->message);
  size_t count;
  const uint32_t *words = spvk_assembly_words(assembly, &count);
  const bool written = words && write_output(output, words, count * sizeof *words) == EXIT_VALID;
  spvk_assembly_destroy(assembly);
  return written;
}

static bool run(Arguments *arguments) {
  const char *path = NULL, *output = "out.spv";
  spvk_env env = SPVK_ENV_SPV_1_6;
  uint32_t flags = SPVK_AS_VERSION_FROM_COMMENT;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (take_env(arguments, &env))
      flags &= ~(uint32_t)SPVK_AS_VERSION_FROM_COMMENT;
    else if (take_flag(arguments, "--preserve-numeric-ids"))
      flags |= SPVK_AS_PRESERVE_NUMERIC_IDS;
    else if (!take_value(arguments, "-o", &output))
      take_only_path(arguments, &path);
  }
  if (arguments->failed) return false;
  if (!path) path = "-";
  Bytes text = {0};
  const int error = read_file(path, &text);
  if (error) print_message("error: %s: %s", path, file_error_text(error));
  const bool done = !error && assemble(&text, env, flags, output);
  free(text.data);
  return done;
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-as", .next = argv + (argc > 0)};
  return !run(&arguments);
}
