/* Turns an indexed module into nodes. */
#ifndef IR_LOAD_H
#define IR_LOAD_H

#include "ir/ir.h"
#include "module/module.h"

typedef struct {
  Ref *refs;           /* by slot of the module: the node of each id */
  const char *refusal; /* with SPVK_INVALID: what is wrong, */
  uint32_t refused_at; /* and the offset of the instruction */
} Loading;

/* Adds a module's instructions to the ends of the sections. The first module that an Ir gets also
 * gives it its header and its ids. The Ir does not depend on the module's memory.
 *
 * Any valid module loads. So do many others, but in all that do, each id is defined, and before its
 * use unless SPIR-V allows otherwise; a function's ids are used only there; each block has one
 * terminator; and branches, merges and phis name blocks. After a failure the Ir is of no use. */
spvk_status ir_load(Ir *ir, const Module *module, Loading *loading);

#endif
