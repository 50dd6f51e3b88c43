#include "validate/flow/ssa.h"

#include "validate/core/memory.h"
#include "validate/flow/bypasses.h"

static bool report_other_function(Checker *c, Inst user, uint32_t word) {
  report(c, user, RULE_SSA_OTHER_FUNCTION, "%O is defined in another function", word);
  note_definition(c, user.words[word]);
  return false;
}

/* Checks that a value from `block` is at hand in `node`. Where no path leads, every value is. For
 * SPIRV-Tools that includes another function's, so only a strict rule refuses those. */
static NO_INLINE bool check_reach(Checker *c, Inst user, uint32_t word, uint32_t block,
                                  uint32_t node) {
  const FlowState *flow = c->flow;
  const uint32_t source = block - flow->cfg.base;
  const bool is_local = source - 1 < flow->cfg.count;
  if (!flow->has_graph) return is_local || report_other_function(c, user, word);
  const Dominators *tree = plain_dominators(c);
  if (!tree || !is_reached(tree, node)) return true;
  if (!is_local) return report_other_function(c, user, word);
  if (dominates(tree, source, node) || !first_time(c, RULE_SSA_DOMINANCE, user.words[word]))
    return true;
  if (user.opcode == OpPhi)
    report(c, user, RULE_SSA_DOMINANCE,
           "%N takes %I on the edge from %I, but a path reaches that block without passing %I, "
           "which defines it",
           user.words[word], label_id(c, node), label_id(c, source));
  else
    report(c, user, RULE_SSA_DOMINANCE,
           "%I is defined in block %I, but a path reaches %I without passing that block",
           user.words[word], label_id(c, source), label_id(c, node));
  note_definition(c, user.words[word]);
  note_bypass(c, source, node);
  return true;
}

static inline bool surely_reaches(const FlowState *flow, uint32_t block, uint32_t node) {
  const uint32_t source = block - flow->cfg.base;
  return SHORT_ROUTE(source - 1 < flow->cfg.count && flow->has_graph &&
                     dominates(&flow->structural, source, node));
}

bool check_local_use(Checker *c, Inst user, uint32_t word, uint32_t block) {
  if (!c->block || LIKELY(surely_reaches(c->flow, block, current_node(c)))) return true;
  return user.opcode == OpPhi || check_reach(c, user, word, block, current_node(c));
}

bool check_parameter_use(Checker *c, Inst user, uint32_t word) {
  const uint32_t at = def_of(c->module, user.words[word])->at;
  const Span span = c->module->functions.items[c->function].span;
  if (!c->function || (at > span.begin && at < span.end)) return true;
  /* One that is in no function has been reported where it stands. */
  return !function_holding(c->module, at) || report_other_function(c, user, word);
}

static void start_phis(Checker *c) {
  FlowState *flow = c->flow;
  const uint32_t node = current_node(c);
  flow->phi_block = c->block;
  flow->phis_end = end_of_leading(c, label_inst(c, node), OpPhi);
  if (flow->has_graph)
    FOR_EACH_EDGE_IN(edge, &flow->cfg, node)
      if (edge->is_branch) flow->notes[edge->from].child = node;
}

static void check_phi_type(Checker *c, Inst inst) {
  const Type *type = expect_result(c, inst, ANY_TYPE & ~VOID_TYPE);
  if (is_kind(type, POINTER)) require_pointer_choice(c, inst, RULE_PHI_TYPE, type, "choose");
  if (is_kind(type, IMAGE | SAMPLER | SAMPLED_IMAGE) &&
      !declares(c, Capability_BindlessTextureNV) &&
      !has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)) {
    report(c, inst, RULE_PHI_TYPE, "%N cannot choose between values of %T", type);
    note_legalization(c);
  }
}

/* For an OpPhi whose parents have all been checked. */
static COLD void report_parent_count(Checker *c, Inst inst, uint32_t pairs) {
  const FlowState *flow = c->flow;
  const uint32_t node = current_node(c), parents = flow->cfg.nodes[node].parent_count;
  uint32_t missing = 0;
  FOR_EACH_EDGE_IN(edge, &flow->cfg, node) {
    if (!edge->is_branch || flow->notes[edge->from].named_at == inst.at) continue;
    const uint32_t parent = label_id(c, edge->from);
    if (!missing)
      report(c, inst, RULE_PHI_PARENTS, "%N has no value for the edge from %I to %I", parent,
             label_id(c, node));
    note(c, terminator_inst(c, edge->from), "%I%s branches here", parent,
         missing ? ", which has no value either," : "");
    if (++missing == LIMIT_SHOWN_STEPS) break;
  }
  if (!missing)
    report(c, inst, RULE_PHI_PARENTS, "%N needs a value for each parent of %I: %u, not %u",
           label_id(c, node), parents, pairs);
}

static COLD void report_label_as_value(Checker *c, Inst inst, uint32_t word) {
  const bool is_swapped = opcode_of(c->module, inst.words[word + 1]) != OpLabel;
  report(c, inst, RULE_TYPE_MISMATCH, "%N has the label %I where a value must be%s",
         inst.words[word], is_swapped ? "; each value comes before its block" : "");
  note_definition(c, inst.words[word]);
}

/* `word` holds the value, and the next word the parent. */
static void check_phi_source(Checker *c, Inst inst, uint32_t word) {
  FlowState *flow = c->flow;
  const uint32_t label = inst.words[word + 1], node = current_node(c);
  const uint32_t parent = cfg_node_of(&flow->cfg, c->module, label);
  BlockNotes *notes = &flow->notes[parent];
  if (notes->child != node) {
    report(c, inst, RULE_PHI_PARENTS, "%N names %I, which is not a block that branches to %I",
           label, label_id(c, node));
    return;
  }
  if (notes->named_at == inst.at) report(c, inst, RULE_PHI_PARENTS, "%N names %I twice", label);
  notes->named_at = inst.at;
  const Def *value = def_of(c->module, inst.words[word]);
  if (value->opcode == OpFunctionParameter)
    check_parameter_use(c, inst, word);
  else if (value->index && value->opcode != OpFunction &&
           !surely_reaches(flow, value->index, parent))
    check_reach(c, inst, word, value->index, parent);
}

void check_phi(Checker *c, Inst inst) {
  const FlowState *flow = c->flow;
  if (!c->block) return;
  const uint32_t node = current_node(c);
  if (flow->phi_block != c->block) start_phis(c);
  if (node == ENTRY_NODE)
    report(c, inst, RULE_PHI_PLACE, "%N cannot be in a function's first block");
  else if (inst.at >= flow->phis_end && c->previous_opcode != OpPhi)
    report(c, inst, RULE_PHI_PLACE, "%N must be at the start of its block, but follows %P",
           inst_at(c->module, flow->phis_end).opcode);
  check_phi_type(c, inst);
  if (inst.count % 2 == 0) {
    report(c, inst, RULE_PHI_PARENTS, "the last value of %N has no parent block");
    return;
  }
  for (uint32_t word = 3; word < inst.count; word += 2) {
    if (LIKELY(operand_type(c, inst, word) == result_type(c, inst))) {
      if (flow->has_graph) check_phi_source(c, inst, word);
    } else if (opcode_of(c->module, inst.words[word]) == OpLabel) {
      report_label_as_value(c, inst, word);
    } else {
      expect_like_result(c, inst, word);
    }
  }
  const uint32_t pairs = (inst.count - 3u) / 2;
  if (flow->has_graph && pairs != flow->cfg.nodes[node].parent_count)
    report_parent_count(c, inst, pairs);
}
