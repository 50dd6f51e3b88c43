/* spirv-cfg, with the flags and exit codes of SPIRV-Tools. */
#include "common/listener.h"
#include "support/graph_file.h"
#include "support/one_file.h"

static const char help[] =
    "Usage: spirv-cfg [OPTION]... [FILE|-]\n\n"
    "Draws a module's control flow for Graphviz. With no path it reads standard input. This is\n"
    "spvkit's stand-in for the SPIRV-Tools command of the same name.\n\n"
    "  -o FILE       write to FILE (default standard output)\n"
    "  --version     print the version\n"
    "  -h, --help    print this text\n";

static bool run(Arguments *arguments) {
  GraphRequest request = {.output = "-"};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (!take_value(arguments, "-o", &request.output)) take_only_path(arguments, &request.path);
  }
  if (!request.path) request.path = "-";
  return !arguments->failed && draw_file(&request) == EXIT_VALID;
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-cfg", .next = argv + (argc > 0)};
  return !run(&arguments);
}
