/* Removes the functions and globals that nothing needs. */
#ifndef IR_UNUSED_H
#define IR_UNUSED_H

#include "ir/ir.h"

/* What may go. Exports, outputs that an entry point lists, and all that is unknown always stay. */
enum {
  UNUSED_FUNCTIONS = 1 << 0,
  UNUSED_CONSTANTS = 1 << 1,
  UNUSED_TYPES = 1 << 2,          /* and strings, imports and debug information */
  UNUSED_SPEC_CONSTANTS = 1 << 3, /* those that can have a SpecId */
  UNUSED_VARIABLES = 1 << 4,      /* those that are in no class below */
  UNUSED_BINDINGS = 1 << 5,       /* variables with a set or a binding */
  UNUSED_LISTED = 1 << 6,         /* variables that an entry point lists, such as inputs */
  UNUSED_EVERYTHING = (1 << 7) - 1
};

/* Debug information keeps no function or variable alive, and says DebugInfoNone for one that goes.
 * Gives the number of functions and globals removed. */
uint32_t ir_remove_unused(Ir *ir, uint32_t kinds);

#endif
