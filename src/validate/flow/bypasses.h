/* Finds out why one block does not dominate another, for the message that says so.
 *
 * All the searches of one validation share a budget in proportion to the module. Past it they find
 * nothing, and messages do without. */
#ifndef VALIDATE_FLOW_BYPASSES_H
#define VALIDATE_FLOW_BYPASSES_H

#include "validate/flow/state.h"

/* Notes, on the finding just reported, a path of branches to `node` that misses `avoided`. */
COLD void note_bypass(Checker *c, uint32_t avoided, uint32_t node);

/* The branch by which a structured path gets to `node`, a block that `header` declares, without
 * passing `header`. NULL if there is no such branch. */
COLD const CfgEdge *find_side_entry(Checker *c, uint32_t header, uint32_t node);

#endif
