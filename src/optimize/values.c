/* Value numbering: finds an earlier instruction with the same opcode, type and operands. */

#include "optimize/simplifier.h"

enum { FIRST_SLOTS = 64, MOST_PROBES = 32 };

static bool commutes(const Node *node) {
  return node_effects(node).flags & EFFECT_COMMUTES && node->count >= 2;
}

/* Operands have been resolved. */
static uint32_t hash_of(const Node *node, bool swaps) {
  const uint64_t odd = 0x9E3779B97F4A7C15u;
  uint64_t hash = (node->opcode + ((uint64_t)node->type << 16)) * odd;
  const uint32_t count = node->count - 2u * swaps;
  for (uint32_t i = 0; i < count; i++) hash = (hash + node->operands[i]) * odd;
  if (swaps) hash += (node->operands[count] + 1ull) * (node->operands[count + 1] + 1ull) * odd;
  return (uint32_t)(hash >> 32);
}

static bool are_equal(const Node *a, const Node *b, bool swaps) {
  if (a->opcode != b->opcode || a->type != b->type || a->count != b->count ||
      (a->traits ^ b->traits) & TRAITS_OF_DECORATIONS)
    return false;
  const uint32_t count = a->count - 2u * swaps;
  for (uint32_t i = 0; i < count; i++)
    if (a->operands[i] != b->operands[i]) return false;
  const uint32_t *x = a->operands + count, *y = b->operands + count;
  return !swaps || (x[0] == y[0] && x[1] == y[1]) || (x[0] == y[1] && x[1] == y[0]);
}

static void grow(Simplifier *s) {
  const uint32_t slot_count = s->values ? 4 * (s->value_mask + 1) : FIRST_SLOTS;
  NumberedValue *slots = ARENA_NEW(&s->o->scratch, NumberedValue, slot_count);
  if (!slots) return;
  for (uint32_t i = 0; s->values && i <= s->value_mask; i++) {
    if (!s->values[i].node) continue;
    uint32_t at = s->values[i].hash;
    while (slots[at & (slot_count - 1)].node) at++;
    slots[at & (slot_count - 1)] = s->values[i];
  }
  s->values = slots;
  s->value_mask = slot_count - 1;
}

static bool serves_here(const Simplifier *s, const Node *earlier, const Node *node,
                        bool only_in_block) {
  if (earlier->parent == node->parent) return !ir_is_removed(earlier);
  return !only_in_block && flow_dominates(&s->o->flow, ir_parent(s->ir, earlier)->mark, s->block);
}

/* An equal one that cannot serve here gives way to this one, which is likelier to serve later. */
Node *find_equal(Simplifier *s, Node *node, bool only_in_block) {
  if (node->traits & (TRAIT_OTHER | TRAIT_NO_WRAP)) return NULL;
  if (2 * s->value_count >= s->value_mask) grow(s);
  if (s->o->scratch.failed) return NULL;
  if (node->opcode == OpPhi)
    for (uint32_t i = 0; i < node->count; i++) node->operands[i] = operand(s, node, i)->self;
  const bool swaps = commutes(node);
  const uint32_t hash = hash_of(node, swaps);
  for (uint32_t probe = 0; probe < MOST_PROBES; probe++) {
    NumberedValue *slot = &s->values[(hash + probe) & s->value_mask];
    if (slot->node) {
      Node *earlier = ir_node(s->ir, slot->node);
      if (slot->hash != hash || !are_equal(earlier, node, swaps)) continue;
      if (serves_here(s, earlier, node, only_in_block)) return earlier;
    }
    s->value_count += !slot->node;
    *slot = (NumberedValue){hash, node->self};
    break;
  }
  return NULL;
}
