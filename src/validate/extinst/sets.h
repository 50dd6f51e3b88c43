/* The checks of each extended instruction set. */
#ifndef VALIDATE_EXTINST_SETS_H
#define VALIDATE_EXTINST_SETS_H

#include "validate/extinst/maths_types.h"

void check_glsl_inst(Checker *c, Inst inst);
void check_opencl_inst(Checker *c, Inst inst);
void check_debug_info_inst(Checker *c, Inst inst, uint32_t set);
void check_clspv_inst(Checker *c, Inst inst);
void check_graph_debug_inst(Checker *c, Inst inst);

/* Requires that the import which an extended instruction uses names `version` or a later one. */
void require_set_version(Checker *c, Inst inst, uint32_t version, const char *what);

#endif
