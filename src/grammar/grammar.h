/* Look-ups in the grammar, for the library's own use. */
#ifndef GRAMMAR_GRAMMAR_H
#define GRAMMAR_GRAMMAR_H

#include "base/portable.h"
#include "grammar/tables.h"

PURE uint32_t search_symbols(uint32_t domain, uint32_t value);
PURE uint32_t search_shapes(uint32_t opcode);

/* 0 for an unknown opcode. */
static inline uint32_t opcode_index(uint32_t opcode) {
  return LIKELY(opcode < DIRECT_OPCODES) ? grammar_direct[opcode]
                                         : search_symbols(DOMAIN_OPCODES, opcode);
}

static inline const OpcodeShape *shape_of(uint32_t opcode) {
  return &opcode_shapes[LIKELY(opcode < DIRECT_OPCODES) ? shape_by_opcode[opcode]
                                                        : search_shapes(opcode)];
}

static inline const ShortForm *short_form_of(uint32_t opcode) {
  return &short_forms[opcode < DIRECT_OPCODES ? opcode : OpNop];
}

/* Whether an opcode is in any of some classes, as in opcode_is(op, CLASS(TYPE) | CLASS(DEBUG)). */
static inline bool opcode_is(uint32_t opcode, uint32_t classes) {
  return shape_of(opcode)->classes & classes;
}

static inline bool is_ext_inst(uint32_t opcode) {
  return opcode == OpExtInst || opcode == OpExtInstWithForwardRefsKHR;
}

static inline bool is_variable(uint32_t opcode) {
  return opcode == OpVariable || opcode == OpUntypedVariableKHR;
}

static inline Form form_of(uint32_t kind) {
  return (Form)grammar_domains[DOMAIN_KINDS + kind].form;
}

/* In grammar_symbols, or 0. */
static inline uint32_t symbol_index(uint32_t domain, uint32_t value) {
  const Domain *space = &grammar_domains[domain];
  return LIKELY(value < space->direct_count) ? grammar_direct[space->direct + value]
                                             : search_symbols(domain, value);
}

static inline bool is_in_domain(uint32_t symbol, uint32_t domain) {
  return symbol - grammar_domains[domain].first < grammar_domains[domain].count;
}

/* A bit for each entry of grammar_symbols. */
typedef struct {
  uint64_t bits[SYMBOL_COUNT / 64 + 1];
} SymbolSet;

/* The functions that give a pointer give NULL for what the domain lacks. */
const Symbol *symbol_by_name(uint32_t domain, const char *name, size_t length);

static inline const Symbol *symbol_by_value(uint32_t domain, uint32_t value) {
  const uint32_t index = symbol_index(domain, value);
  return index ? &grammar_symbols[index] : NULL;
}

static inline const Symbol *find_enumerant(uint32_t kind, uint32_t value) {
  return symbol_by_value(DOMAIN_KINDS + kind, value);
}

static inline const char *symbol_name(const Symbol *symbol) { return grammar_text + symbol->name; }

/* Its own name for index 0, and then its aliases. The index is below `name_count`. */
const char *symbol_name_at(const Symbol *symbol, uint32_t index);

static inline const OperandSpec *symbol_operands(const Symbol *symbol) {
  return grammar_operands + symbol->operands;
}

static inline const Gate *gate_of(const Symbol *symbol) { return &grammar_gates[symbol->gate]; }

static inline const uint16_t *symbol_capabilities(const Symbol *symbol) {
  return grammar_needs + gate_of(symbol)->needs;
}

static inline const uint16_t *symbol_extensions(const Symbol *symbol) {
  return symbol_capabilities(symbol) + gate_of(symbol)->capability_count;
}

/* Whether using the symbol needs a capability, an extension or a version. */
static inline bool symbol_is_gated(const Symbol *symbol) { return symbol->gate; }

/* For messages: these give "?" for an unknown value. */
const char *opcode_name(uint32_t opcode);
const char *enumerant_name(uint32_t kind, uint32_t value);
const char *extension_name(uint32_t extension);

static inline bool set_is_non_semantic(uint32_t set) {
  return grammar_domains[DOMAIN_SETS + set].non_semantic;
}

/* Whether a set's instructions name ids without doing anything to them. */
static inline bool set_only_describes(uint32_t set) {
  return set_is_non_semantic(set) || set == SPVK_SET_DebugInfo || set == SPVK_SET_OpenCLDebugInfo;
}

#endif
