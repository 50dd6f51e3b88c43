/* The edits of resources, and those that are steps of legalization. */
#ifndef EDIT_RESOURCES_EDITS_H
#define EDIT_RESOURCES_EDITS_H

#include "base/limits.h"
#include "edit/edits.h"
#include "rewrite/resources.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "edit/resources/resources.def"
#undef RULE

Edit split_resources, split_resource_arrays, split_resource_structs; /* split_groups.c */
Edit switch_on_indexes, split_samplers, combine_samplers, resolve_binding_conflicts;
Edit clamp_indexes, pack_struct, copy_pointer_arguments;
bool is_list_of_pairs(const char *argument);
bool is_packing(const char *argument);

/* legalizing.c */
Edit flatten_arrays, mend_all_pointer_types, mend_all_interpolants, merge_interlocks,
    mend_all_forward_references, drop_invalid_opcodes;

/* How many nodes or steps an edit may add. */
static inline uint64_t edit_budget(const Ir *ir) {
  return LIMIT_EDITING + (uint64_t)LIMIT_EDITING_PER_INSTRUCTION * ir->node_count;
}

/* bindings.c */

static inline uint32_t decoration_value(const Ir *ir, const Node *target, uint32_t decoration) {
  return note_value(ir_find_decoration(ir, target, NO_MEMBER, decoration));
}

/* Whether it is a variable with a set and a binding. */
bool is_bound(const Ir *ir, const Node *global);

/* A bound variable's set and binding, as pair_key has them. */
uint64_t slot_key(const Ir *ir, const Node *variable);

/* Flattens the decoration groups, if `target` is in one. */
void own_decorations(Job *job, const Node *target);

/* It is an error if the binding does not fit. The variable has to own its decorations. */
void set_binding(Job *job, const Node *variable, uint64_t binding);

/* A new variable just before another, with its storage class and its decorations. */
Node *add_variable_like(Ir *ir, Node *model, const Node *pointee);

/* Gives `node` the name of `model`, if that has one, and a suffix. */
void name_after(Ir *ir, const Node *node, const Node *model, const char *suffix);

#endif
