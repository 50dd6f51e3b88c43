/* Numbers ids by what they stand for, so that similar modules have long runs of the same bytes.
 *
 * Each sort of instruction counts up from a place that its hash gives. A global's sort is all that
 * it says. In a function the ids among the operands are left out, so that one change does not
 * renumber all that depends on it. Under xz that is a fifth smaller than with them. */
#include "base/int_map.h"
#include "edit/edits.h"

enum { FIRST_PLACES = 4096, MOST_NODES = 1 << 21 };

typedef struct {
  Ir *ir;
  uint64_t *hashes; /* by Ref; 0 until the node is reached */
  uint32_t *skips;  /* by id: 0 if it is free, or else a higher id, with none free in between */
} Numberer;

static uint64_t mix(uint64_t hash, uint64_t other) {
  return hash_word(hash_word(hash, (uint32_t)other), (uint32_t)(other >> 32));
}

static uint64_t hash_of(const Numberer *numberer, const Node *node) {
  const Ir *ir = numberer->ir;
  uint64_t hash = mix(node->opcode, numberer->hashes[ir_type(ir, node)->self]);
  for (uint32_t i = 0; i < node->count; i++)
    if (!ir_is_id(node, i))
      hash = hash_word(hash, node->operands[i]);
    else if (ir_is_global(node))
      hash = mix(hash, numberer->hashes[ir_operand(ir, node, i)->self]);
  return hash;
}

/* The first free id from `wanted` on. It shortens the way for the next search. */
static uint32_t take_id(uint32_t *skips, uint32_t wanted) {
  uint32_t id = wanted;
  while (skips[id]) id = skips[id];
  for (uint32_t next; wanted && wanted <= id; wanted = next) {
    next = skips[wanted];
    skips[wanted] = id + 1;
  }
  return id;
}

static void number(Numberer *numberer, const Node *node) {
  if (!shape_of(node->opcode)->result_word) return;
  const uint64_t hash = numberer->hashes[node->self] = hash_of(numberer, node);
  ir_set_id(numberer->ir, node,
            take_id(numberer->skips, 1 + (uint32_t)(hash >> 32) % FIRST_PLACES));
}

static void number_contents(Numberer *numberer, const Node *function) {
  const Ir *ir = numberer->ir;
  for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++)
    number(numberer, ir_operand(ir, function, i));
  FOR_EACH_CHILD(block, ir, function) {
    number(numberer, block);
    FOR_EACH_CHILD(node, ir, block) number(numberer, node);
  }
}

void make_ids_canonical(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  /* A module this large has no ids to spare. Compact ones do not depend on the old ones either. */
  job->numbering = ir->node_count > MOST_NODES ? COMPACT_IDS : KEEP_IDS;
  if (job->numbering == COMPACT_IDS) return;
  Numberer numberer = {ir, ARENA_NEW(ir->arena, uint64_t, ir->node_count),
                       ARENA_NEW(ir->arena, uint32_t, FIRST_PLACES + ir->node_count + 1)};
  if (ir_failed(ir)) return;
  ir->ids.count = 0;
  ir->bound = 1;
  for (uint32_t section = 0; section < SECTION_COUNT; section++)
    FOR_EACH_IN_SECTION(node, ir, section) number(&numberer, node);
  FOR_EACH_FUNCTION(function, ir) number_contents(&numberer, function);
}
