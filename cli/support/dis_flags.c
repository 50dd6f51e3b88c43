#include "support/dis_flags.h"

#include <string.h>

#include "support/files.h"

static const struct {
  const char *name;
  spvk_dis_flag flag;
} switches[] = {
    {"--raw-id", SPVK_DIS_RAW_ID},
    {"--no-indent", SPVK_DIS_NO_INDENT},
    {"--no-header", SPVK_DIS_NO_HEADER},
    {"--offsets", SPVK_DIS_OFFSETS},
    {"--comment", SPVK_DIS_COMMENT},
    {"--nested-indent", SPVK_DIS_NESTED_INDENT},
    {"--reorder-blocks", SPVK_DIS_REORDER_BLOCKS},
    {"--handle-unknown-opcodes", SPVK_DIS_HANDLE_UNKNOWN_OPCODES},
};

const char dis_flags_help[] =
    "  -o FILE                    write to FILE, not to standard output\n"
    "  --raw-id                   show ids as numbers, not as names\n"
    "  --no-indent                start every line at the margin\n"
    "  --no-header                leave out the comment with the version and the bound\n"
    "  --offsets                  end each line with the instruction's offset in bytes\n"
    "  --comment                  add headings, and show decorations beside their targets\n"
    "  --nested-indent            indent blocks by their depth in the control flow\n"
    "  --reorder-blocks           list blocks in the order of the control flow\n"
    "  --handle-unknown-opcodes   write OpUnknown for what the grammar lacks, and go on\n"
    "  --color, --no-color        turn colour on or off (default: on for a terminal)\n";

bool take_dis_flag(Arguments *arguments, DisOptions *options) {
  for (size_t i = 0; i < sizeof switches / sizeof switches[0]; i++) {
    if (!take_flag(arguments, switches[i].name)) continue;
    options->flags |= switches[i].flag;
    return true;
  }
  if (take_flag(arguments, "--color"))
    options->flags |= SPVK_DIS_COLOR;
  else if (take_flag(arguments, "--no-color"))
    options->flags &= ~(uint32_t)SPVK_DIS_COLOR;
  else
    return take_value(arguments, "-o", &options->output);
  options->colour_chosen = true;
  return true;
}

void settle_dis_options(DisOptions *options) {
  if (!options->output) options->output = "-";
  if (!options->colour_chosen && strcmp(options->output, "-") == 0 && wants_colour(stdout))
    options->flags |= SPVK_DIS_COLOR;
}

bool produce_disassembly(void *job, spvk_writer writer, void *file) {
  DisJob *dis = job;
  dis->status = spvk_write_disassembly(dis->data, dis->size, dis->flags, NULL, writer, file,
                                       &dis->damage_count, &dis->error);
  return dis->status == SPVK_OK;
}
