#include "ir/verify.h"

#include "ir/flow.h"
#include "ir/notes.h"

typedef struct {
  Ir *ir;
  Flow flow;
  const Node *function;
  uint32_t *stamps; /* by block: the last block or phi that it was seen to lead to */
  Scratch stamp_memory;
  Verdict verdict;
} Verifier;

static void require(Verifier *verifier, bool holds, const Node *node, const char *fault) {
  if (!holds && !verifier->verdict.fault) verifier->verdict = (Verdict){fault, node};
}

static void check_list(Verifier *verifier, const Node *parent) {
  const Ir *ir = verifier->ir;
  const Node *previous = ir_last(ir, parent);
  require(verifier, !previous->next, parent, "the last child has a successor");
  for (const Node *node = ir_first(ir, parent); ir_exists(node); node = ir_node(ir, node->next)) {
    require(verifier, node->parent == parent->self && node->previous == previous->self, node,
            "its links are crossed");
    require(verifier, !ir_is_removed(node) && !node->forward, node, "it is removed but listed");
    previous = node;
  }
}

static bool is_present(const Node *node) { return node->parent && !ir_is_removed(node); }

static void check_operands(Verifier *verifier, const Node *node) {
  const Ir *ir = verifier->ir;
  require(verifier, shape_of(node->opcode)->result_word != 2 || is_present(ir_type(ir, node)), node,
          "its type is gone");
  FOR_EACH_ID(i, node)
    require(verifier, is_present(ir_operand(ir, node, i)), node, "an operand is gone");
}

/* `position` is that of the use among the function's instructions, as marks hold it. */
static void check_dominance(Verifier *verifier, const Node *user, const Node *value, uint32_t block,
                            uint32_t position) {
  const Flow *flow = &verifier->flow;
  if (ir_is_global(value) || !is_present(value)) return;
  const Node *parent = ir_parent(verifier->ir, value);
  const bool is_in_block = parent->opcode == OpLabel;
  require(verifier, (is_in_block ? parent->parent : value->parent) == verifier->function->self,
          user, "an operand is of another function");
  if (!is_in_block || !flow->blocks[block].is_reached || flow->is_tangled ||
      user->opcode == OpExtInstWithForwardRefsKHR || ir_is_debug_info(user))
    return;
  const uint32_t home = flow_number(flow, parent);
  require(verifier, home == block ? value->mark < position : flow_dominates(flow, home, block),
          user, "an operand does not dominate it");
}

static void check_phi(Verifier *verifier, const Node *phi, uint32_t number) {
  const Flow *flow = &verifier->flow;
  uint32_t listed = 0;
  FOR_EACH_PARENT(parent, flow, &flow->blocks[number]) verifier->stamps[parent] = phi->self;
  for (uint32_t i = 1; i < phi->count; i += 2) {
    const uint32_t parent = flow_number(flow, ir_operand(verifier->ir, phi, i));
    if (!parent) continue;
    require(verifier, verifier->stamps[parent] == phi->self, phi, "it names what is no parent");
    verifier->stamps[parent] = 0;
    listed++;
    check_dominance(verifier, phi, ir_operand(verifier->ir, phi, i - 1), parent, UINT32_MAX);
  }
  require(verifier, listed == flow->blocks[number].parent_count, phi, "it misses a parent");
}

static void check_block(Verifier *verifier, const Node *block) {
  const Ir *ir = verifier->ir;
  const uint32_t number = flow_number(&verifier->flow, block);
  check_list(verifier, block);
  check_operands(verifier, block);
  require(verifier, block->first, block, "it is empty");
  FOR_EACH_CHILD(node, ir, block) {
    check_operands(verifier, node);
    require(verifier, opcode_is(node->opcode, CLASS(BLOCK_TERMINATOR)) == !node->next, node,
            "a block ends in its one terminator");
    const Node *previous = ir_previous(ir, node);
    if (node->opcode == OpPhi) {
      require(verifier, !ir_exists(previous) || previous->opcode == OpPhi, node, "it comes late");
      if (number) check_phi(verifier, node, number);
    } else {
      FOR_EACH_ID(i, node)
        check_dominance(verifier, node, ir_operand(ir, node, i), number, node->mark);
    }
  }
}

static void check_function(Verifier *verifier, const Node *function) {
  Ir *ir = verifier->ir;
  verifier->function = function;
  check_list(verifier, function);
  if (verifier->verdict.fault || !flow_build(&verifier->flow, ir, function)) return;
  const size_t slots = (size_t)verifier->flow.count + 1;
  verifier->stamps = SCRATCH_RAW(ir->arena, &verifier->stamp_memory, uint32_t, slots);
  if (!verifier->stamps) return;
  memset(verifier->stamps, 0, slots * sizeof *verifier->stamps);
  uint32_t position = 0;
  FOR_EACH_CHILD(block, ir, function)
    FOR_EACH_CHILD(node, ir, block) node->mark = position++;
  FOR_EACH_CHILD(block, ir, function) check_block(verifier, block);
}

Verdict ir_verify_function(Ir *ir, const Node *function) {
  Verifier verifier = {.ir = ir};
  check_function(&verifier, function);
  return ir_failed(ir) ? (Verdict){0} : verifier.verdict;
}

Verdict ir_verify(Ir *ir) {
  Verifier verifier = {.ir = ir};
  for (uint32_t section = 0; section <= SECTION_PLACES; section++) {
    check_list(&verifier, ir_section(ir, section));
    FOR_EACH_IN_SECTION(node, ir, section) {
      if (!is_note(node)) check_operands(&verifier, node);
      if (node->opcode == OpFunction) check_function(&verifier, node);
    }
  }
  return ir_failed(ir) ? (Verdict){0} : verifier.verdict;
}
