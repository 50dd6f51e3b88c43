/* Adds to a mask of operands, whose parameters follow it in the order of its bits. */
#include "edit/features/edits.h"

static uint32_t parameters_of(uint32_t kind, uint32_t mask) {
  uint32_t count = 0;
  for (; mask; mask &= mask - 1) {
    const Symbol *flag = find_enumerant(kind, mask & (0u - mask));
    count += flag ? flag->operand_count : 0;
  }
  return count;
}

static void add_flags(Ir *ir, Node *node, uint32_t kind, uint32_t at, uint32_t flags,
                      const Node *scope) {
  if (!flags || at > node->count) return;
  if (at == node->count) ir_add(ir, node, as_literal(0));
  for (uint32_t rest = flags & ~ir_literal(node, at); rest; rest &= rest - 1) {
    const uint32_t flag = rest & (0u - rest), mask = ir_literal(node, at);
    ir_set(node, at, as_literal(mask | flag));
    if (!parameters_of(kind, flag)) continue;
    const uint32_t position = at + 1 + parameters_of(kind, mask & (flag - 1));
    ir_add(ir, node, as_id(scope));
    for (uint32_t i = node->count - 1u; i > position; i--) ir_set(node, i, ir_get(node, i - 1));
    ir_set(node, position, as_id(scope));
  }
}

void add_memory_operands(Ir *ir, Node *node, uint32_t at, uint32_t flags, const Node *scope) {
  add_flags(ir, node, SPVK_KIND_MemoryAccess, at, flags, scope);
}

void add_image_operands(Ir *ir, Node *node, uint32_t at, uint32_t flags, const Node *scope) {
  add_flags(ir, node, SPVK_KIND_ImageOperands, at, flags, scope);
}

uint32_t end_of_memory_operands(const Node *node, uint32_t at) {
  return at + 1 + parameters_of(SPVK_KIND_MemoryAccess, ir_literal(node, at));
}
