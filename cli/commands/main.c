#include <signal.h>
#include <stdio.h>

#include "commands/commands.h"
#include "spvkit/grammar.h"

static const struct {
  const char *name;
  int (*run)(Arguments *arguments);
  const char *summary;
} commands[] = {
    {"val", run_val, "check modules, and report every error"},
    {"dis", run_dis, "print a module as assembly"},
    {"as", run_as, "turn assembly into a module"},
    {"opt", run_opt, "optimize modules, or legalize an HLSL compiler's output"},
    {"reflect", run_reflect, "list a shader's bindings, inputs, outputs and constants"},
    {"specialize", run_specialize, "freeze a module's specialization constants"},
    {"link", run_link, "join modules, and resolve their imports"},
    {"reduce", run_reduce, "shrink a module while a test still finds it interesting"},
    {"edit", run_edit, "strip a module, move its bindings, or pick its entry points"},
    {"requires", run_requires, "list what a module needs from a Vulkan device"},
    {"pipeline", run_pipeline, "check that stages fit together, and print their layout"},
    {"cfg", run_cfg, "draw control flow for Graphviz"},
    {"lint", run_lint, "warn about valid modules that go wrong on real GPUs"},
    {"diff", run_diff, "show what changed between two modules"},
    {"sources", run_sources, "list or extract the source files that a module embeds"},
    {"explain", run_explain, "say what a rule or a VUID means"},
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static void print_help(FILE *stream) {
  fputs("Usage: spvkit COMMAND [OPTION]... FILE...\n\nA toolkit for SPIR-V.\n\n", stream);
  for (size_t i = 0; i < COMMAND_COUNT; i++)
    fprintf(stream, "  %-12s%s\n", commands[i].name, commands[i].summary);
  fputs("\n'spvkit COMMAND --help' gives a command's options and examples.\n"
        "Exit codes: 0 for success, 1 for invalid input, 2 for a usage or I/O error.\n",
        stream);
}

static int run(Arguments *arguments) {
  if (!more_arguments(arguments)) {
    print_help(stderr);
    return EXIT_TROUBLE;
  }
  if (take_help(arguments)) {
    print_help(stdout);
    return EXIT_VALID;
  }
  if (take_flag(arguments, "--version")) {
    printf("spvkit %s (SPIR-V %s)\n", spvk_version(), SPVK_GRAMMAR_RELEASE);
    return EXIT_VALID;
  }
  for (size_t i = 0; i < COMMAND_COUNT; i++) {
    if (!take_flag(arguments, commands[i].name)) continue;
    char program[32];
    (void)snprintf(program, sizeof program, "spvkit %s", commands[i].name);
    Arguments rest = {.program = program, .next = arguments->next};
    return commands[i].run(&rest);
  }
  usage_error(arguments, "unknown command '%s'", *arguments->next);
  return EXIT_TROUBLE;
}

int main(int argc, char **argv) {
#ifdef SIGPIPE
  (void)signal(SIGPIPE, SIG_IGN); /* a closed pipe is then an error like any other */
#endif
  Arguments arguments = {.program = "spvkit", .next = argv + (argc > 0)};
  const int code = run(&arguments);
  if (fflush(stdout) == 0 && !ferror(stdout)) return code;
  perror("spvkit: error: cannot write to standard output");
  return EXIT_TROUBLE;
}
