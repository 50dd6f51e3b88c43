/* spvkit dis: a module as assembly text. */
#include <stdlib.h>

#include "commands/commands.h"
#include "support/dis_flags.h"
#include "support/input.h"
#include "support/messages.h"
#include "support/one_file.h"

static int print_help(void) {
  fputs("Usage: spvkit dis [OPTION]... [FILE]\n\n"
        "Prints a module as assembly. FILE is binary, hex text such as a C array, or assembly.\n"
        "With no FILE, or with -, it reads standard input.\n\n",
        stdout);
  fputs(dis_flags_help, stdout);
  return show_help("  --recover                  print all that can be read of a damaged module\n\n"
                   "Examples:\n"
                   "  spvkit dis shader.spv\n"
                   "  spvkit dis --comment --nested-indent --reorder-blocks shader.spv\n"
                   "  spvkit dis --raw-id shader.spv -o shader.spvasm\n");
}

static int explain_failure(const char *path, spvk_status status, const spvk_error *error) {
  if (status != SPVK_INVALID) return report_trouble(path, spvk_status_text(status));
  report_trouble(path, error->message);
  if (error->instruction)
    fprintf(stderr, "  at instruction %u, byte 0x%x; --recover prints all that can be read\n",
            (unsigned)error->instruction, (unsigned)error->instruction_offset * 4);
  return EXIT_INVALID;
}

static int disassemble(const char *path, const Input *input, const DisOptions *options) {
  DisJob job = {.data = input->data, .size = input->size, .flags = options->flags};
  const int code = stream_output(options->output, (Contents){produce_disassembly, &job});
  if (code == EXIT_INVALID) return explain_failure(path, job.status, &job.error);
  const size_t damage = job.damage_count;
  if (damage)
    print_message("%s: warning: %zu %s not be read in full; the text marks each with a comment",
                  path, damage, damage == 1 ? "place could" : "places could");
  return code;
}

static int disassemble_bytes(const char *path, const Bytes *bytes, const DisOptions *options) {
  Input input;
  const spvk_status status = open_input(&input, bytes, SPVK_ENV_SPV_1_6);
  int code = status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
  if (status == SPVK_OK)
    code = disassemble(path, &input, options);
  else
    print_input_errors(stderr, path, &input);
  close_input(&input);
  return code;
}

int run_dis(Arguments *arguments) {
  DisOptions options = {0};
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return print_help();
    if (take_flag(arguments, "--recover"))
      options.flags |= SPVK_DIS_RECOVER;
    else if (!take_dis_flag(arguments, &options))
      take_only_path(arguments, &path);
  }
  if (arguments->failed) return EXIT_TROUBLE;
  if (!path) path = "-";
  settle_dis_options(&options);
  Bytes bytes = {0};
  const int error = read_file(path, &bytes);
  const int code = error ? report_trouble(shown_path(path), file_error_text(error))
                         : disassemble_bytes(shown_path(path), &bytes, &options);
  free(bytes.data);
  return code;
}
