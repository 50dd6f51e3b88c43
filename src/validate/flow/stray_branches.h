/* Findings about a branch that enters or leaves a construct where it may not. Both are false. */
#ifndef VALIDATE_FLOW_STRAY_BRANCHES_H
#define VALIDATE_FLOW_STRAY_BRANCHES_H

#include "validate/flow/state.h"
#include "validate/flow/structure.def"

COLD bool report_wrong_exit(Checker *c, const CfgEdge *edge, const Construct *left);

/* The branch misses `target`, the construct that its end is in: it comes from deeper, or from
 * outside. */
COLD bool report_stray_branch(Checker *c, const CfgEdge *edge, const Construct *target);

#endif
