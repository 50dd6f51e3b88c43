/* spirv-dis, with the flags, defaults and error lines of SPIRV-Tools. */
#include <stdlib.h>
#include <string.h>

#include "common/listener.h"
#include "support/dis_flags.h"
#include "support/input.h"
#include "support/messages.h"
#include "support/one_file.h"

static void print_help(void) {
  printf(
      "Usage: spirv-dis [OPTION]... [FILE|-]\n\n"
      "Prints a SPIR-V module, binary or in hex text, as assembly. With no path it reads standard\n"
      "input. This is spvkit's stand-in for the SPIRV-Tools command of the same name.\n\n"
      "%s"
      "  --version                  print the version\n"
      "  -h, --help                 print this text\n",
      dis_flags_help);
}

static bool disassemble(const Input *input, const DisOptions *options) {
  DisJob job = {.data = input->data, .size = input->size, .flags = options->flags};
  const int code = stream_output(options->output, (Contents){produce_disassembly, &job});
  if (job.status == SPVK_INVALID)
    fprintf(stderr, "error: %u: %s\n", (unsigned)job.error.instruction, job.error.message);
  else if (code == EXIT_INVALID)
    fprintf(stderr, "error: %s\n", spvk_status_text(job.status));
  return code == EXIT_VALID;
}

static bool disassemble_file(const char *path, const DisOptions *options) {
  Bytes bytes = {0};
  Input input = {0};
  const int error = read_file(path, &bytes);
  const bool opened = !error && open_binary(&input, &bytes) == SPVK_OK;
  if (!opened) print_message("error: %s: %s", path, error ? file_error_text(error) : input.failure);
  const bool done = opened && disassemble(&input, options);
  close_input(&input);
  free(bytes.data);
  return done;
}

static bool run(Arguments *arguments) {
  DisOptions options = {0};
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      print_help();
      return true;
    }
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (!take_dis_flag(arguments, &options)) take_only_path(arguments, &path);
  }
  settle_dis_options(&options);
  /* SPIRV-Tools never colours a named file, even when asked to. */
  if (strcmp(options.output, "-") != 0) options.flags &= ~(uint32_t)SPVK_DIS_COLOR;
  return !arguments->failed && disassemble_file(path ? path : "-", &options);
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-dis", .next = argv + (argc > 0)};
  return !run(&arguments);
}
