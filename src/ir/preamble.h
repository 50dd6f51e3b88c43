/* Declaring what new instructions need. Each function adds only what the module lacks. */
#ifndef IR_PREAMBLE_H
#define IR_PREAMBLE_H

#include "ir/ir.h"

void ir_declare_capability(Ir *ir, uint32_t capability);

/* `extension` is a value such as SPV_KHR_storage_buffer_storage_class. */
void ir_declare_extension(Ir *ir, uint32_t extension);

/* The opposite. Whether the module had it. */
bool ir_drop_extension(Ir *ir, uint32_t extension);

/* The import of GLSL.std.450. */
Node *ir_glsl_import(Ir *ir);

/* The DebugInfoNone of the set that a piece of debug information is of. */
Node *ir_debug_none(Ir *ir, const Node *description);

#endif
