#include "validate/strict/core_walk.h"

static bool is_sound(const Checker *c, Inst inst) {
  for (uint32_t word = 1; word < inst.count; word++) {
    if (!is_id_word(c->module, inst, word)) continue;
    const uint32_t id = inst.words[word];
    const Def *def = def_of(c->module, id);
    const bool is_value = shape_of(def->opcode)->result_word == 2;
    const Type *type = is_value ? type_of(&c->types, id) : type_named(&c->types, id);
    if (!def->at || (is_value && !type->kind) || type->traits & HAS_BROKEN_PART) return false;
  }
  return true;
}

static void enter(Checker *c, uint32_t function) {
  c->function = function;
  c->block = 0;
  c->stages = c->calls.stages[function];
}

void walk_sound_instructions(Checker *c, void (*visit)(Checker *c, Inst inst)) {
  FOR_EACH_INST(inst, c->module, whole_module(c->module)) {
    if (inst.opcode == OpFunction) enter(c, function_index(c->module, inst.words[2]));
    if (inst.opcode == OpLabel && c->function) c->block = def_of(c->module, inst.words[1])->index;
    if (!has_errors(c) || is_sound(c, inst)) visit(c, inst);
    if (inst.opcode == OpFunctionEnd) enter(c, 0);
  }
  enter(c, 0);
}

uint32_t word_of_operand(Inst inst, uint32_t kind, const char *label) {
  const Symbol *symbol = &grammar_symbols[opcode_index(inst.opcode)];
  const OperandSpec *operands = symbol_operands(symbol);
  for (uint32_t i = 0; i < symbol->operand_count && i + 1 < inst.count; i++)
    if (operands[i].kind == kind && (!label || !strcmp(grammar_text + operands[i].label, label)))
      return i + 1;
  return 0;
}
