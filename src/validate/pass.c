#include "validate/pass.h"

#include "validate/core/id_uses.h"
#include "validate/core/instruction_order.h"
#include "validate/core/logical_pointers.h"

#include "validate/family_calls.h"

static ALWAYS_INLINE void call_check(Checker *c, Inst inst, uint32_t as_opcode) {
  switch (as_opcode) {
#undef CHECK
#define CHECK(opcode, function)                                                                    \
  case opcode:                                                                                     \
    function(c, inst);                                                                             \
    break;
#include "all_families.def"
  default: break;
  }
}

NO_INLINE void run_instruction_check(Checker *c, Inst inst) { call_check(c, inst, inst.opcode); }

static ALWAYS_INLINE void enter_block(Checker *c, uint32_t block) {
  c->block = block;
  c->least_mark = block ? (Mark)block : MARK_GLOBAL;
  c->new_mark = block == c->first_block ? c->function_mark : (Mark)block;
}

static void enter_function(Checker *c, uint32_t index) {
  const Function *function = &c->module->functions.items[index];
  c->function = index;
  c->stages = c->calls.stages[index];
  c->first_block = function->first_block;
  c->function_mark =
      function->block_count ? (Mark)(function->first_block + function->block_count - 1) : 0;
  enter_block(c, 0);
}

static ALWAYS_INLINE void note_local_variable(Checker *c) {
  const bool leads = c->block == c->first_block &&
                     (c->previous_opcode == OpLabel || is_variable(c->previous_opcode));
  if (!leads) c->may_have_late_variable = true;
}

static NO_INLINE void check_with_pointers(Checker *c, Inst inst) {
  run_instruction_check(c, inst);
  check_pointer_use(c, inst);
}

static ALWAYS_INLINE void check_rules(Checker *c, Inst inst) {
  if (may_misuse_pointers(c, inst))
    check_with_pointers(c, inst);
  else
    run_instruction_check(c, inst);
}

static NO_INLINE void check_any_instruction(Checker *c, Inst inst) {
  const OpcodeShape *shape = shape_of(inst.opcode);
  check_place(c, inst, shape);
  if (inst.opcode == OpFunction) enter_function(c, def_of(c->module, inst.words[2])->index);
  if (inst.opcode == OpLabel && c->function)
    enter_block(c, def_of(c->module, inst.words[1])->index);
  if (!(c->id_masks[inst.at] || inst.count > 8) || LIKELY(check_ids(c, inst))) check_rules(c, inst);
  if (is_variable(inst.opcode) && c->block) note_local_variable(c);
  if (shape->result_word) mark_result(c, inst);
  if (shape->classes & CLASS(BLOCK_TERMINATOR)) enter_block(c, 0);
  if (inst.opcode == OpFunctionEnd) enter_function(c, 0);
}

/* For an instruction in a block whose ids the marks do not settle at a glance. */
static NO_INLINE bool check_unsettled(Checker *c, Inst inst, Route route) {
  if (LIKELY(check_ids(c, inst))) check_rules(c, inst);
  if (route == ROUTE_VALUE) mark_result(c, inst);
  return true;
}

/* Whether the pass is in a section, or may move on to it without a finding. */
static ALWAYS_INLINE bool reach_section(Checker *c, Section section) {
  if (LIKELY(c->section == section)) return true;
  if (c->section > section || c->section < SECTION_MEMORY_MODEL) return false;
  c->section = section;
  return true;
}

/* Each take_ function does what check_any_instruction would, for an instruction that is in its
 * place and has sound ids. For any other it is false, and leaves that all the work. */
static ALWAYS_INLINE bool take_value(Checker *c, Inst inst) {
  if (UNLIKELY(!c->block)) return false;
  if (!settle_value(c, inst, c->new_mark)) return check_unsettled(c, inst, ROUTE_VALUE);
  check_rules(c, inst);
  return true;
}

static ALWAYS_INLINE bool take_statement(Checker *c, Inst inst) {
  if (UNLIKELY(!c->block)) return false;
  if (!are_settled_values(c, inst, 1)) return check_unsettled(c, inst, ROUTE_STATEMENT);
  check_rules(c, inst);
  return true;
}

static ALWAYS_INLINE bool take_name(Checker *c, Inst inst) {
  if (!reach_section(c, SECTION_NAMES) || !is_plain_target(c, inst, inst.words[1])) return false;
  if (inst.opcode == OpName)
    call_check(c, inst, OpName);
  else
    call_check(c, inst, OpMemberName);
  return true;
}

static ALWAYS_INLINE bool take_decoration(Checker *c, Inst inst) {
  if (!reach_section(c, SECTION_DECORATIONS) || c->id_masks[inst.at] != 1 << 1 || inst.count > 8 ||
      !is_plain_target(c, inst, inst.words[1]))
    return false;
  if (inst.opcode == OpDecorate)
    call_check(c, inst, OpDecorate);
  else
    call_check(c, inst, OpMemberDecorate);
  return true;
}

static ALWAYS_INLINE bool take_type(Checker *c, Inst inst) {
  if (!reach_section(c, SECTION_GLOBALS) || !settle_type(c, inst)) return false;
  check_rules(c, inst);
  return true;
}

static ALWAYS_INLINE bool take_constant(Checker *c, Inst inst) {
  if (!reach_section(c, SECTION_GLOBALS) || !settle_value(c, inst, MARK_GLOBAL)) return false;
  check_rules(c, inst);
  return true;
}

static ALWAYS_INLINE bool take_variable(Checker *c, Inst inst) {
  if (!c->block && c->section != SECTION_GLOBALS) return false;
  if (!settle_value(c, inst, c->block ? c->new_mark : 0)) return false;
  if (c->block) note_local_variable(c);
  call_check(c, inst, OpVariable);
  return true;
}

static ALWAYS_INLINE bool take_capability(Checker *c, Inst inst) {
  if (c->section != SECTION_CAPABILITIES) return false;
  call_check(c, inst, OpCapability);
  return true;
}

static ALWAYS_INLINE bool take_label(Checker *c, Inst inst) {
  if (!c->function || c->block || inst.words[1] >= c->dense_count) return false;
  enter_block(c, c->module->ids.defs[inst.words[1]].index);
  call_check(c, inst, OpLabel);
  return true;
}

static ALWAYS_INLINE bool take_merge(Checker *c, Inst inst) {
  if (!c->block || !is_label(c, inst.words[1])) return false;
  if (inst.opcode == OpLoopMerge && (inst.count > 4 || !is_label(c, inst.words[2]))) return false;
  check_rules(c, inst);
  return true;
}

static ALWAYS_INLINE bool has_settled_exits(const Checker *c, Inst inst) {
  if (inst.opcode == OpBranch) return is_label(c, inst.words[1]);
  if (inst.opcode != OpBranchConditional) return are_settled_values(c, inst, 1);
  return mark_of(c, inst.words[1]) >= c->least_mark && is_label(c, inst.words[2]) &&
         is_label(c, inst.words[3]);
}

static ALWAYS_INLINE bool take_terminator(Checker *c, Inst inst) {
  if (!c->block || !has_settled_exits(c, inst)) return false;
  check_rules(c, inst);
  enter_block(c, 0);
  return true;
}

static ALWAYS_INLINE bool take_function_end(Checker *c, Inst inst) {
  if (!c->function || c->block) return false;
  call_check(c, inst, OpFunctionEnd);
  enter_function(c, 0);
  return true;
}

static ALWAYS_INLINE bool take_instruction(Checker *c, Inst inst) {
  const Route route = (Route)short_form_of(inst.opcode)->route;
  if (route == ROUTE_VALUE) return take_value(c, inst);
  switch (route) {
  case ROUTE_CALL: return take_value(c, inst);
  case ROUTE_EXT_INST: return c->block && check_unsettled(c, inst, ROUTE_VALUE);
  case ROUTE_STATEMENT: return take_statement(c, inst);
  case ROUTE_NAME: return take_name(c, inst);
  case ROUTE_DECORATION: return take_decoration(c, inst);
  case ROUTE_TYPE:
  case ROUTE_POINTER_TYPE: return take_type(c, inst);
  case ROUTE_CONSTANT:
  case ROUTE_NUMBER: return take_constant(c, inst);
  case ROUTE_VARIABLE: return take_variable(c, inst);
  case ROUTE_CAPABILITY: return take_capability(c, inst);
  case ROUTE_LABEL: return take_label(c, inst);
  case ROUTE_MERGE: return take_merge(c, inst);
  case ROUTE_TERMINATOR: return take_terminator(c, inst);
  case ROUTE_FUNCTION_END: return take_function_end(c, inst);
  default: return false;
  }
}

void check_instructions(Checker *c) {
  const Binary binary = c->module->binary;
  choose_pointer_groups(c);
  enter_function(c, 0);
  for (uint32_t at = SPVK_HEADER_WORDS; at < binary.count;) {
    const Inst inst = binary_inst(&binary, at);
    at += inst.count;
    if (!SHORT_ROUTE(take_instruction(c, inst))) check_any_instruction(c, inst);
    c->previous_opcode = inst.opcode;
    if (UNLIKELY(has_errors(c)) && findings_are_full(&c->findings)) return;
  }
  check_module_ending(c);
  enter_function(c, 0);
}
