/* The edits that move a module to other features of SPIR-V, or away from them. */
#ifndef EDIT_FEATURES_EDITS_H
#define EDIT_FEATURES_EDITS_H

#include "edit/edits.h"

/* No version up to SPIR-V 1.3 asks more of a module than those before it. */
static inline void require_version_1_3(Ir *ir) {
  if (ir->version < SPVK_SPIRV_VERSION(1, 3)) ir->version = SPVK_SPIRV_VERSION(1, 3);
}

/* precision.c */
Edit relax_floats, make_relaxed_half;

/* memory_model.c, volatile_built_ins.c, amd.c and untyped_pointers.c */
Edit upgrade_memory_model, spread_volatile, replace_amd_instructions, make_pointers_untyped;

/* functions.c */
Edit set_maximal_reconvergence, wrap_kills, allow_inlining, shift_for_multiplying;
bool is_add_or_remove(const char *argument);

/* access_flags.c */

/* Adds flags to the memory operands or image operands whose mask is operand `at`, or would be next.
 * `scope` is the parameter of the one among them that has one, if any does. */
void add_memory_operands(Ir *ir, Node *node, uint32_t at, uint32_t flags, const Node *scope);
void add_image_operands(Ir *ir, Node *node, uint32_t at, uint32_t flags, const Node *scope);

/* Where the second mask of a copy would be. */
uint32_t end_of_memory_operands(const Node *node, uint32_t at);

#endif
