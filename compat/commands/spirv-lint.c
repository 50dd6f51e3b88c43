/* spirv-lint, with the flags, streams and exit codes of SPIRV-Tools. */
#include "common/listener.h"
#include "spvkit/lint.h"
#include "support/loaded.h"
#include "support/output.h"

static const char help[] =
    "Usage: spirv-lint [OPTION]... FILE\n\n"
    "Warns about a SPIR-V module that may go wrong on a GPU, as 'spvkit lint' does. Warnings go\n"
    "to standard output, and leave the exit code 0. This is spvkit's stand-in for the SPIRV-Tools\n"
    "command of the same name.\n\n"
    "  --version     print the version\n"
    "  -h, --help    print this text\n";

static void print_warning(uint32_t line, const char *message, uint32_t instruction) {
  printf("warning: line %u: %s", (unsigned)line, message);
  if (instruction) printf(" at instruction %u", (unsigned)instruction);
  putchar('\n');
}

static void print_report(const spvk_report *report) {
  const spvk_finding *finding;
  for (size_t i = 0; (finding = spvk_report_finding(report, i)); i++) {
    print_warning(finding->source.line, finding->message, 0);
    printf("  %s\n", finding->instruction_text);
    const spvk_note *note;
    for (size_t n = 0; (note = spvk_finding_note(finding, n)); n++)
      print_warning(note->source.line, note->message, note->instruction);
    putchar('\n');
  }
}

static bool lint_file(const char *path) {
  Loaded loaded;
  spvk_report *report = NULL;
  spvk_error error = {0};
  int code = load_module(&loaded, path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID)
    code = exit_code_for(
        loaded.path, spvk_lint(loaded.module, loaded.input.assembly, path, NULL, &report, &error),
        &error);
  print_report(report);
  spvk_report_destroy(report);
  unload_module(&loaded);
  return code == EXIT_VALID;
}

static bool run(Arguments *arguments) {
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    take_only_path(arguments, &path);
  }
  return require_path(arguments, path) && lint_file(path);
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-lint", .next = argv + (argc > 0)};
  return !run(&arguments) || fflush(stdout) != 0;
}
