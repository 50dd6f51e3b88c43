#include "validate/pass.h"

#include "grammar/common_opcodes.h"
#include "validate/core/ids.h"
#include "validate/core/layout.h"
#include "validate/core/logical_pointers.h"
#include "validate/dispatch.h"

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

static ALWAYS_INLINE void check_instruction(Checker *c, Inst inst) {
  const OpcodeShape *shape = shape_of(inst.opcode);
  check_place(c, inst, shape);
  if (shape->structural) step_in(c, inst);
  if (LIKELY(check_ids(c, inst, shape))) {
    run_instruction_check(c, inst);
    check_pointer_permissions(c, inst);
  }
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
  case op: check_instruction(c, (Inst){inst.words, inst.at, op, inst.count}); break;
      COMMON_OPCODES(CHECK_AS)
    default: check_instruction(c, inst);
    }
    c->previous = inst;
    if (UNLIKELY(has_errors(c)) && findings_are_full(&c->findings)) return;
  }
  check_module_ending(c);
  enter_function(c, 0);
}
