/* Merge instructions, terminators and lifetimes, each taken by itself. */
#include "validate/core/memory.h"
#include "validate/flow/state.h"
#include "validate/stage_limits.h"

#include "validate/flow/branches.def"

static COLD void wrong_target(Checker *c, Inst inst, uint32_t word) {
  const uint32_t id = inst.words[word], opcode = opcode_of(c->module, id);
  if (opcode == OpLabel)
    report(c, inst, RULE_BRANCH_TARGET, "%N names %I, which is a block of another function", id);
  else
    report(c, inst, RULE_BRANCH_TARGET, "%N must name a block, but %I is %P", id, opcode);
  note_definition(c, id);
}

static inline void expect_block(Checker *c, Inst inst, uint32_t word) {
  if (c->block && UNLIKELY(!cfg_node_of(&c->flow->cfg, c->module, inst.words[word])))
    wrong_target(c, inst, word);
}

void check_selection_merge(Checker *c, Inst inst) {
  const uint32_t next = next_inst(c->module, inst).opcode;
  expect_block(c, inst, 1);
  if (!merge_suits(inst.opcode, next))
    report(c, inst, RULE_MERGE_PLACE, "%N must come just before OpBranchConditional or %P, not %P",
           inst.opcode == OpLoopMerge ? OpBranch : OpSwitch, next);
}

static void check_loop_controls(Checker *c, Inst inst) {
  const uint32_t controls = inst.words[3];
  const uint32_t unrolling =
      controls & (LoopControl_Unroll | LoopControl_PeelCount | LoopControl_PartialCount);
  if (controls & LoopControl_DontUnroll && unrolling)
    report(c, inst, RULE_LOOP_CONTROL, "the loop controls DontUnroll and %E exclude each other",
           SPVK_KIND_LoopControl, 1u << lowest_bit(unrolling));
  if (!(controls & LoopControl_IterationMultiple)) return;
  const uint32_t word =
      4 + count_bits(controls & (LoopControl_DependencyLength | LoopControl_MinIterations |
                                 LoopControl_MaxIterations));
  if (word >= inst.count || !inst.words[word])
    report(c, inst, RULE_LOOP_CONTROL, "IterationMultiple must be at least 1");
}

void check_loop_merge(Checker *c, Inst inst) {
  check_selection_merge(c, inst);
  expect_block(c, inst, 2);
  if (c->block && inst.words[1] == label_id(c, current_node(c)))
    report(c, inst, RULE_LOOP_MERGE, "%I cannot be its own merge block", inst.words[1]);
  if (inst.words[1] == inst.words[2])
    report(c, inst, RULE_LOOP_MERGE, "%I cannot be both the merge block and the continue target",
           inst.words[1]);
  check_loop_controls(c, inst);
}

void check_branch(Checker *c, Inst inst) { expect_block(c, inst, 1); }

void check_branch_conditional(Checker *c, Inst inst) {
  if (inst.count != 4 && inst.count != 6)
    report(c, inst, RULE_BRANCH_WEIGHTS, "%N takes two weights or none, but has %u",
           inst.count - 4u);
  expect_operand(c, inst, 1, BOOL_SCALAR);
  expect_block(c, inst, 2);
  expect_block(c, inst, 3);
  if (inst.words[2] == inst.words[3] && c->module->minor_version >= 6)
    report(c, inst, RULE_BRANCH_SAME_TARGETS,
           "from SPIR-V 1.6 the targets of %N must differ, but both are %I", inst.words[2]);
}

void check_switch(Checker *c, Inst inst) {
  const uint32_t stride = switch_stride(c->module, inst), cases = (inst.count - 3u) / stride;
  const uint32_t limit = c->options->limits[SPVK_LIMIT_SWITCH_BRANCHES];
  expect_operand(c, inst, 1, INT_SCALAR);
  for (uint32_t word = 2; word < inst.count; word += stride) expect_block(c, inst, word);
  if (cases > limit)
    report(c, inst, RULE_LIMIT_SWITCH_BRANCHES,
           "%N has %u cases, and the limit is %u; see --max-switch-branches", cases, limit);
}

/* The none type outside a function, or where the result type is broken. */
static const Type *return_type(const Checker *c) {
  return type_of(&c->types, c->module->functions.items[c->function].id);
}

void check_return(Checker *c, Inst inst) {
  const Type *type = return_type(c);
  if (is_kind(type, ANY_TYPE & ~VOID_TYPE))
    report(c, inst, RULE_RETURN_VALUE, "the function returns %T, so it needs OpReturnValue", type);
}

void check_return_value(Checker *c, Inst inst) {
  const Type *type = return_type(c);
  if (type->kind == VOID_TYPE)
    report(c, inst, RULE_RETURN_VALUE, "the function returns no value, so it needs OpReturn");
  else if (type->kind)
    expect_operand_is(c, inst, 1, type, "the function's return type");
  if (is_kind(type, POINTER) && !has_option(c, SPVK_VAL_RELAX_LOGICAL_POINTER) &&
      !require_pointer_choice(c, inst, RULE_POINTER_RETURN, type, "return"))
    note_legalization(c);
}

void check_fragment_terminator(Checker *c, Inst inst) { require_stages(c, inst, STAGE_FRAGMENT); }

void check_abort(Checker *c, Inst inst) {
  const Type *declared = type_named(&c->types, inst.words[1]), *given = operand_type(c, inst, 2);
  if (!declared->kind)
    report(c, inst, RULE_ABORT_MESSAGE, "%O of %N must be a type", 1);
  else if (declared != given && !types_match_logically(&c->matching, declared, given))
    report(c, inst, RULE_ABORT_MESSAGE, "%O must have the structure of %T, but is %T", 2, declared,
           given);
}

void check_lifetime(Checker *c, Inst inst) {
  const Type *pointer = expect_operand(c, inst, 1, POINTER);
  if (pointer->storage_class != StorageClass_Function)
    report(c, inst, RULE_LIFETIME_OBJECT, "%O of %N must point into Function storage, but is %T", 1,
           pointer);
  if (inst.words[2] && !declares(c, Capability_Addresses))
    report(c, inst, RULE_LIFETIME_OBJECT, "a size of %u needs OpCapability Addresses",
           inst.words[2]);
}
