/* Finds symbols by value and by name. */
#include <string.h>

#include "grammar/grammar.h"

static uint32_t slot_of(uint32_t key) { return key * 0x9E3779B1u >> (32 - SLOT_BITS); }

static uint32_t next_slot(uint32_t slot) { return (slot + 1) % (1u << SLOT_BITS); }

static uint32_t name_slot(uint32_t domain, const char *name, size_t length) {
  uint32_t key = domain;
  for (size_t i = 0; i < length; i++) key = key * 33 + (unsigned char)name[i];
  return slot_of(key);
}

static uint32_t value_slot(uint32_t domain, uint32_t value) {
  return slot_of(value + (domain << 16));
}

NO_INLINE uint32_t search_symbols(uint32_t domain, uint32_t value) {
  for (uint32_t slot = value_slot(domain, value); grammar_slots[slot]; slot = next_slot(slot)) {
    const uint32_t index = grammar_slots[slot];
    if (is_in_domain(index, domain) && grammar_symbols[index].value == value) return index;
  }
  return 0;
}

NO_INLINE uint32_t search_shapes(uint32_t opcode) {
  return shape_by_symbol[search_symbols(DOMAIN_OPCODES, opcode)];
}

const char *symbol_name_at(const Symbol *symbol, uint32_t index) {
  const char *name = symbol_name(symbol);
  for (; index; index--) name += strlen(name) + 1;
  return name;
}

static bool is_named(const Symbol *symbol, const char *name, size_t length) {
  if (symbol->name_length == length && memcmp(symbol_name(symbol), name, length) == 0) return true;
  for (uint32_t i = 1; i < symbol->name_count; i++) {
    const char *alias = symbol_name_at(symbol, i);
    if (strlen(alias) == length && memcmp(alias, name, length) == 0) return true;
  }
  return false;
}

const Symbol *symbol_by_name(uint32_t domain, const char *name, size_t length) {
  for (uint32_t slot = name_slot(domain, name, length); grammar_slots[slot];
       slot = next_slot(slot)) {
    const uint32_t index = grammar_slots[slot];
    if (is_in_domain(index, domain) && is_named(&grammar_symbols[index], name, length))
      return &grammar_symbols[index];
  }
  return NULL;
}

static const char *name_in(uint32_t domain, uint32_t value) {
  const Symbol *symbol = symbol_by_value(domain, value);
  return symbol ? symbol_name(symbol) : "?";
}

const char *opcode_name(uint32_t opcode) { return name_in(DOMAIN_OPCODES, opcode); }

const char *enumerant_name(uint32_t kind, uint32_t value) {
  return name_in(DOMAIN_KINDS + kind, value);
}

const char *extension_name(uint32_t extension) { return name_in(DOMAIN_EXTENSIONS, extension); }

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

spvk_ext_set spvk_ext_set_by_name(const char *name) {
  for (uint32_t set = SPVK_SET_UnknownNonSemantic + 1; set < SET_COUNT; set++) {
    const Domain *domain = &grammar_domains[DOMAIN_SETS + set];
    const char *known = grammar_text + domain->name;
    if (domain->name_is_prefix ? starts_with(name, known) : strcmp(name, known) == 0)
      return (spvk_ext_set)set;
  }
  return starts_with(name, "NonSemantic.") ? SPVK_SET_UnknownNonSemantic : SPVK_SET_None;
}
