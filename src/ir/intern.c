#include "ir/intern.h"

#include "base/int_map.h"
#include "base/sort.h"
#include "ir/notes.h"

/* At half load chance never makes a run this long. It bounds the cost of chosen collisions. */
enum { MOST_PROBES = 200, FIRST_SLOTS = 128 };

static uint32_t word_of(const Ir *ir, const Node *node, uint32_t index) {
  return ir_is_id(node, index) ? ir_resolve(ir, node->operands[index])->self
                               : node->operands[index];
}

static uint64_t hash_from(const Ir *ir, const Node *node, uint32_t first) {
  uint64_t hash = hash_word(node->opcode, ir_type(ir, node)->self);
  for (uint32_t i = first; i < node->count; i++) hash = hash_word(hash, word_of(ir, node, i));
  return hash;
}

static bool same_from(const Ir *ir, const Node *a, const Node *b, uint32_t first) {
  if (a->opcode != b->opcode || a->count != b->count || ir_type(ir, a) != ir_type(ir, b))
    return false;
  for (uint32_t i = first; i < a->count; i++)
    if (word_of(ir, a, i) != word_of(ir, b, i)) return false;
  return true;
}

static bool minds_names(const Node *node) { return node->opcode == OpTypeStruct; }

static bool tells_apart(const Node *note, bool with_names) {
  return with_names || !is_name_note(note);
}

static uint32_t hash_of(const Ir *ir, const Node *node) {
  uint64_t hash = hash_from(ir, node, 0);
  FOR_EACH_NOTE(note, ir, node) /* a sum, so that their order does not matter */
    if (tells_apart(note, minds_names(node))) hash += hash_from(ir, note, NOTE_TARGET + 1);
  return (uint32_t)(hash >> 32 ^ hash);
}

static uint32_t count_notes(const Ir *ir, const Node *node, bool with_names) {
  uint32_t count = 0;
  FOR_EACH_NOTE(note, ir, node) count += tells_apart(note, with_names);
  return count;
}

static SortEntry *sorted_notes(const Ir *ir, const Node *node, uint32_t count, bool with_names) {
  SortEntry *entries = ARENA_RAW(ir->arena, SortEntry, count), *next = entries;
  if (!entries) return NULL;
  FOR_EACH_NOTE(note, ir, node)
    if (tells_apart(note, with_names))
      *next++ = (SortEntry){hash_from(ir, note, NOTE_TARGET + 1), note->self};
  return sort_entries(ir->arena, entries, count) ? entries : NULL;
}

static bool same_notes(const Ir *ir, const Node *a, const Node *b, bool with_names) {
  const uint32_t count = count_notes(ir, a, with_names);
  if (count != count_notes(ir, b, with_names)) return false;
  if (!count) return true;
  const SortEntry *of_a = sorted_notes(ir, a, count, with_names);
  const SortEntry *of_b = sorted_notes(ir, b, count, with_names);
  if (!of_a || !of_b) return false;
  for (uint32_t i = 0; i < count; i++)
    if (!same_from(ir, ir_node(ir, of_a[i].item), ir_node(ir, of_b[i].item), NOTE_TARGET + 1))
      return false;
  return true;
}

bool ir_same_decorations(const Ir *ir, const Node *a, const Node *b) {
  return same_notes(ir, a, b, false);
}

/* The slot of the node's twin, or the empty one where it belongs, or NULL. An entry may be of a
 * node that has since changed or gone, so each is compared as it is now. */
static InternSlot *find_slot(const Ir *ir, const Node *node, uint32_t hash) {
  for (uint32_t probe = 0; ir->interned && probe < MOST_PROBES; probe++) {
    InternSlot *slot = &ir->interned[(hash + probe) & ir->interned_mask];
    if (!slot->node) return slot;
    if (slot->hash != hash) continue;
    const Node *known = ir_node(ir, slot->node);
    if (known == node ||
        (!ir_is_removed(known) && same_from(ir, known, node, 0) &&
         (!(known->notes | node->notes) || same_notes(ir, known, node, minds_names(node)))))
      return slot;
  }
  return NULL;
}

static void resize(Ir *ir, uint32_t slot_count) {
  InternSlot *slots = ARENA_NEW(ir->arena, InternSlot, slot_count);
  if (!slots) return;
  for (uint32_t i = 0; ir->interned && i <= ir->interned_mask; i++) {
    if (!ir->interned[i].node) continue;
    uint32_t at = ir->interned[i].hash;
    while (slots[at & (slot_count - 1)].node) at++;
    slots[at & (slot_count - 1)] = ir->interned[i];
  }
  ir->interned = slots;
  ir->interned_mask = slot_count - 1;
}

/* Gives the node's twin, or else enters the node and gives that. */
static Node *enter(Ir *ir, Node *node) {
  if (2 * ir->interned_count > ir->interned_mask) resize(ir, 4 * (ir->interned_mask + 1));
  const uint32_t hash = hash_of(ir, node);
  InternSlot *slot = ir_failed(ir) ? NULL : find_slot(ir, node, hash);
  if (slot && !slot->node) {
    *slot = (InternSlot){hash, node->self};
    ir->interned_count++;
  }
  return slot ? ir_node(ir, slot->node) : node;
}

static bool is_shared_value(const Node *node) {
  return node->opcode == OpUndef || (opcode_is(node->opcode, CLASS(CONSTANT)) &&
                                     !opcode_is(node->opcode, CLASS(SCALAR_SPEC_CONSTANT)));
}

/* The rest of its parts are in the next instruction. */
static bool is_continued(const Ir *ir, const Node *node) {
  const uint32_t next = ir_next(ir, node)->opcode;
  return next == OpTypeStructContinuedINTEL || next == OpConstantCompositeContinuedINTEL ||
         next == OpSpecConstantCompositeContinuedINTEL;
}

/* Other types, such as cooperative matrices, have to become one when their constants do. Twin
 * pointers are legal, but only ever in the way. */
static bool may_have_twins(const Node *type) {
  return type->opcode == OpTypeStruct || type->opcode == OpTypeArray ||
         type->opcode == OpTypeRuntimeArray || type->flags & NODE_DECLARED_AHEAD ||
         type->opcode == OpTypeNodePayloadArrayAMDX;
}

static void enter_globals(Ir *ir, bool merges_values, bool merges_types) {
  ir->interned = NULL;
  ir->interned_count = 0;
  resize(ir, FIRST_SLOTS);
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) {
    const bool is_type = opcode_is(node->opcode, CLASS(TYPE));
    if ((!is_type && !is_shared_value(node)) || is_continued(ir, node)) continue;
    Node *twin = enter(ir, node);
    if (twin == node || !(is_type && may_have_twins(node) ? merges_types : merges_values)) continue;
    twin->flags |= node->flags & NODE_DECLARED_AHEAD;
    ir_replace(ir, node, twin);
  }
}

void ir_merge_twins(Ir *ir, bool merges_types) {
  enter_globals(ir, true, merges_types);
  if (!merges_types) return;
  /* OpCopyLogical wants two types, and its two may have become one. */
  FOR_EACH_NODE(node, ir)
    if (node->opcode == OpCopyLogical && ir_type(ir, node) == ir_type(ir, ir_operand(ir, node, 0)))
      node->opcode = OpCopyObject;
}

Node *ir_first_twin(Ir *ir, Node *node) {
  if (!ir->interned) enter_globals(ir, false, false);
  return enter(ir, node);
}

Node *ir_unique(Ir *ir, Node *node) {
  if (!ir_exists(node)) return node;
  Node *twin = ir_first_twin(ir, node);
  const uint32_t section = shape_of(node->opcode)->section;
  if (twin != node)
    ir_replace(ir, node, twin);
  else if (!node->parent)
    ir_append(ir, ir_section(ir, section < SECTION_GLOBALS ? section : SECTION_GLOBALS), node);
  return twin;
}

Node *ir_intern(Ir *ir, uint32_t opcode, const Node *type, Operands operands) {
  enum { MOST_ON_STACK = 16 };
  if (!ir->interned) enter_globals(ir, false, false);
  /* Most requests are for what exists, and should leave no node behind. */
  if (operands.count <= MOST_ON_STACK) {
    uint32_t words[MOST_ON_STACK];
    Node wanted = {.opcode = (uint16_t)opcode,
                   .count = (uint16_t)operands.count,
                   .operands = words,
                   .type = type ? type->self : 0};
    for (uint32_t i = 0; i < operands.count; i++) {
      words[i] = operands.items[i].word;
      wanted.id_mask |= (uint32_t)operands.items[i].is_id << i;
    }
    const InternSlot *slot = find_slot(ir, &wanted, hash_of(ir, &wanted));
    if (slot && slot->node) return ir_node(ir, slot->node);
  }
  return ir_unique(ir, ir_make(ir, opcode, type, operands));
}
