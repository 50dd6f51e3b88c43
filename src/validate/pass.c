#include "validate/pass.h"

#include "grammar/common_opcodes.h"
#include "validate/core/ids.h"
#include "validate/core/layout.h"
#include "validate/core/logical_pointers.h"

#include "validate/family_calls.h"

static ALWAYS_INLINE void call_check(Checker *c, Inst inst) {
  switch (inst.opcode) {
#undef CHECK
#define CHECK(opcode, function)                                                                    \
  case opcode:                                                                                     \
    function(c, inst);                                                                             \
    break;
#include "all_families.def"
  default: break;
  }
}

NO_INLINE void run_instruction_check(Checker *c, Inst inst) { call_check(c, inst); }

static void enter_function(Checker *c, uint32_t function) {
  c->function = function;
  c->block = 0;
  c->stages = c->calls.stages[function];
}

static ALWAYS_INLINE void step_in(Checker *c, Inst inst) {
  if (inst.opcode == OpFunction) enter_function(c, def_of(c->module, inst.words[2])->index);
  if (inst.opcode == OpLabel && c->function) c->block = def_of(c->module, inst.words[1])->index;
}

static ALWAYS_INLINE void step_out(Checker *c, Inst inst, const OpcodeShape *shape) {
  if (shape->classes & CLASS(BLOCK_TERMINATOR)) c->block = 0;
  if (inst.opcode == OpFunctionEnd) enter_function(c, 0);
}

static ALWAYS_INLINE bool leads_function(const Checker *c) {
  const bool is_first_block = c->block == c->module->functions.items[c->function].first_block;
  return is_first_block && (c->previous.opcode == OpLabel || is_variable(c->previous.opcode));
}

/* For a common opcode, which is a constant here, the choice of a check is folded away too. */
static ALWAYS_INLINE void check_instruction(Checker *c, Inst inst, bool is_common) {
  const OpcodeShape *shape = shape_of(inst.opcode);
  check_place(c, inst, shape);
  if (shape->structural) step_in(c, inst);
  if (LIKELY(check_ids(c, inst, shape))) {
    if (is_common)
      call_check(c, inst);
    else
      run_instruction_check(c, inst);
    check_pointer_permissions(c, inst);
  }
  if (is_variable(inst.opcode) && c->block && !leads_function(c)) c->may_have_late_variable = true;
  if (shape->result_word) mark_defined(c, inst, shape);
  if (shape->structural) step_out(c, inst, shape);
}

void check_instructions(Checker *c) {
  const Binary binary = c->module->binary;
  for (uint32_t at = SPVK_HEADER_WORDS; at < binary.count;) {
    const Inst inst = binary_inst(&binary, at);
    at += inst.count;
    switch (inst.opcode) {
#define CHECK_AS(op)                                                                               \
  case op: check_instruction(c, (Inst){inst.words, inst.at, op, inst.count}, true); break;
      COMMON_OPCODES(CHECK_AS)
    default: check_instruction(c, inst, false);
    }
    c->previous = inst;
    if (UNLIKELY(has_errors(c)) && findings_are_full(&c->findings)) return;
  }
  check_module_ending(c);
  enter_function(c, 0);
}
