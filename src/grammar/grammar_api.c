/* The public face of the grammar: the same look-ups, with their arguments checked. */
#include <string.h>

#include "grammar/grammar.h"

static bool is_kind(spvk_operand_kind kind) { return (uint32_t)kind < KIND_COUNT; }
static bool is_set(spvk_ext_set set) { return (uint32_t)set < SET_COUNT; }

const spvk_symbol *spvk_opcode_by_value(uint32_t opcode) {
  return symbol_by_value(DOMAIN_OPCODES, opcode);
}

const spvk_symbol *spvk_opcode_by_name(const char *name) {
  return symbol_by_name(DOMAIN_OPCODES, name, strlen(name));
}

const spvk_symbol *spvk_enumerant_by_value(spvk_operand_kind kind, uint32_t value) {
  return is_kind(kind) ? find_enumerant(kind, value) : NULL;
}

const spvk_symbol *spvk_enumerant_by_name(spvk_operand_kind kind, const char *name) {
  return is_kind(kind) ? symbol_by_name(DOMAIN_KINDS + kind, name, strlen(name)) : NULL;
}

const spvk_symbol *spvk_ext_instruction_by_value(spvk_ext_set set, uint32_t number) {
  return is_set(set) ? symbol_by_value(DOMAIN_SETS + set, number) : NULL;
}

const spvk_symbol *spvk_ext_instruction_by_name(spvk_ext_set set, const char *name) {
  return is_set(set) ? symbol_by_name(DOMAIN_SETS + set, name, strlen(name)) : NULL;
}

const char *spvk_operand_kind_name(spvk_operand_kind kind) {
  return is_kind(kind) ? grammar_text + grammar_domains[DOMAIN_KINDS + kind].name : NULL;
}

bool spvk_operand_kind_is_id(spvk_operand_kind kind) {
  return is_kind(kind) && kind != SPVK_KIND_PairIdRefIdRef &&
         (form_of(kind) == FORM_ID || form_of(kind) == FORM_RESULT);
}

const char *spvk_generator_name(uint32_t generator_word) {
  const uint32_t tool = generator_word >> 16;
  const uint32_t name = tool < GENERATOR_COUNT ? grammar_generators[tool] : 0;
  return name ? grammar_text + name : NULL;
}

uint32_t spvk_symbol_value(const spvk_symbol *symbol) { return symbol->value; }

const char *spvk_symbol_name(const spvk_symbol *symbol) { return symbol_name(symbol); }

const char *spvk_symbol_alias(const spvk_symbol *symbol, size_t index) {
  if (index >= symbol->name_count - 1u) return NULL;
  return symbol_name_at(symbol, (uint32_t)index + 1);
}

static uint32_t version_word(uint8_t minor) {
  return minor == VERSION_NEVER ? 0 : SPVK_SPIRV_VERSION(1, minor);
}

uint32_t spvk_symbol_first_version(const spvk_symbol *symbol) {
  return version_word(gate_of(symbol)->first_version);
}

uint32_t spvk_symbol_last_version(const spvk_symbol *symbol) {
  return version_word(gate_of(symbol)->last_version);
}

const spvk_symbol *spvk_symbol_capability(const spvk_symbol *symbol, size_t index) {
  if (index >= gate_of(symbol)->capability_count) return NULL;
  return find_enumerant(SPVK_KIND_Capability, symbol_capabilities(symbol)[index]);
}

const char *spvk_symbol_extension(const spvk_symbol *symbol, size_t index) {
  return index < gate_of(symbol)->extension_count ? extension_name(symbol_extensions(symbol)[index])
                                                  : NULL;
}

bool spvk_symbol_operand(const spvk_symbol *symbol, size_t index, spvk_operand_kind *kind,
                         spvk_quantifier *quantifier, const char **name) {
  if (index >= symbol->operand_count) return false;
  const OperandSpec spec = symbol_operands(symbol)[index];
  if (kind) *kind = (spvk_operand_kind)spec.kind;
  if (quantifier) *quantifier = (spvk_quantifier)spec.quantifier;
  if (name) *name = grammar_text + spec.label;
  return true;
}

bool spvk_opcode_is(uint32_t opcode, spvk_opcode_class opcode_class) {
  return (uint32_t)opcode_class < 32 && opcode_is(opcode, (uint32_t)1 << opcode_class);
}

uint32_t spvk_opcode_memory_semantics_operands(uint32_t opcode) {
  const Symbol *symbol = &grammar_symbols[opcode_index(opcode)];
  uint32_t operands = 0;
  for (uint32_t i = 0; i < symbol->operand_count; i++)
    if (symbol_operands(symbol)[i].kind == SPVK_KIND_IdMemorySemantics) operands |= 1u << i;
  return operands;
}
