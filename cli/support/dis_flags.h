/* The options that spvkit dis and spirv-dis share. */
#ifndef CLI_SUPPORT_DIS_FLAGS_H
#define CLI_SUPPORT_DIS_FLAGS_H

#include "spvkit/disassemble.h"
#include "support/arguments.h"

/* All zeros gives the defaults. */
typedef struct {
  uint32_t flags;
  bool colour_chosen;
  const char *output;
} DisOptions;

/* Takes the next argument if it is one of them. */
bool take_dis_flag(Arguments *arguments, DisOptions *options);

/* Fills in what was left open: standard output, and colour if that is a terminal. */
void settle_dis_options(DisOptions *options);

/* Their lines of a help text. */
extern const char dis_flags_help[];

typedef struct {
  const void *data;
  size_t size;
  uint32_t flags;
  spvk_status status; /* this and the rest are results */
  size_t damage_count;
  spvk_error error;
} DisJob;

/* For Contents whose job is a DisJob. */
bool produce_disassembly(void *job, spvk_writer writer, void *file);

#endif
