/* What the changes to resources share. */
#ifndef REWRITE_RESOURCES_H
#define REWRITE_RESOURCES_H

#include "ir/notes.h"
#include "ir/types.h"
#include "module/module.h"

static inline bool is_typed_chain(const Node *node) {
  return node->opcode == OpAccessChain || node->opcode == OpInBoundsAccessChain;
}

static inline bool is_array_type(const Node *type) {
  return type->opcode == OpTypeArray || type->opcode == OpTypeRuntimeArray;
}

static inline bool is_resource_type(const Node *type) {
  return type->opcode == OpTypeImage || type->opcode == OpTypeSampler ||
         type->opcode == OpTypeSampledImage || type->opcode == OpTypeAccelerationStructureKHR;
}

/* Whether an instruction may name a variable or a value without using it. */
static inline bool only_mentions(const Node *user) {
  return user->opcode == OpEntryPoint || ir_is_debug_info(user);
}

/* What a type is, or has among its parts. */
enum {
  HOLDS_RESOURCE = 1 << 0,
  HOLDS_LOGICAL_POINTER = 1 << 1,
  HOLDS_STORED_NUMBER = 1 << 2, /* one that the module may only load, store and convert */
  HOLDS_HANDLE = HOLDS_RESOURCE | HOLDS_LOGICAL_POINTER
};

typedef struct {
  uint8_t *of_type; /* by Ref */
  uint32_t count;
} Contents;

/* Of the types that a shader now has. False if memory ran out. */
bool survey_contents(Contents *contents, Ir *ir, const Module *module);
uint32_t held_by(const Contents *contents, const Node *type);

void clear_marks(const Ir *ir);

/* Gives `node` a NonUniform if `source` has one. */
void inherit_non_uniform(Ir *ir, const Node *source, const Node *node);

/* A new access chain that leads where `pointer` does, for more indexes to be added to. If `pointer`
 * is a chain, it starts from that one's base. */
Node *extend_pointer(Cursor cursor, const Node *pointer, const Node *pointee);

/* The caller marks some variables, and the types that are groups of their resources, and nothing
 * else. Each way to a single resource then becomes one access chain from its variable. A pointer to
 * a group, or a load of one, stays only if it has some other use. */
void straighten_accesses(Ir *ir);

/* Removes the marked instructions of functions that are unused, or used only by such. */
void remove_idle_marked(Ir *ir);

/* Copies each OpSampledImage to where another block uses it. */
void keep_sampled_images_local(Ir *ir);

#endif
