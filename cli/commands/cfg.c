
#include "commands/commands.h"
#include "support/graph_file.h"
#include "support/loaded.h"
#include "support/one_file.h"

static const char help[] =
    "Usage: spvkit cfg [OPTION]... FILE|-\n\n"
    "Draws control flow as Graphviz DOT, with structured constructs as nested boxes. A dashed\n"
    "arrow leads to a merge block, a dotted one to a continue target, and an orange one back.\n\n"
    "  --function NAME|ID    draw only this function or entry point; by default all of them\n"
    "  --instructions        list each block's instructions\n"
    "  -o FILE               write there, instead of to standard output\n\n"
    "Examples:\n"
    "  spvkit cfg blur.comp.spv | dot -Tsvg -o blur.svg\n"
    "  spvkit cfg --function main --instructions -o main.dot blur.comp.spv\n";

int run_cfg(Arguments *arguments) {
  GraphRequest job = {.output = "-"};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_flag(arguments, "--instructions"))
      job.flags |= SPVK_CFG_INSTRUCTIONS;
    else if (!take_value(arguments, "--function", &job.function) &&
             !take_value(arguments, "-o", &job.output))
      take_only_path(arguments, &job.path);
  }
  return require_path(arguments, job.path) ? draw_file(&job) : EXIT_TROUBLE;
}
