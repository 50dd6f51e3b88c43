/* The layout of the generated tables. tools/grammar/tables.py fills them in. */
#ifndef GRAMMAR_TABLES_H
#define GRAMMAR_TABLES_H

#include "grammar/generated/names.h"
#include "spvkit/grammar.h"

#define CLASS(name) ((uint32_t)1 << SPVK_CLASS_##name)

/* The parts of a module, in the order that they must come. */
typedef enum {
  SECTION_CAPABILITIES,
  SECTION_EXTENSIONS,
  SECTION_IMPORTS,
  SECTION_MEMORY_MODEL,
  SECTION_ADDRESSING_MODE,
  SECTION_ENTRY_POINTS,
  SECTION_EXECUTION_MODES,
  SECTION_SOURCE,
  SECTION_NAMES,
  SECTION_PROCESSES,
  SECTION_DECORATIONS,
  SECTION_GLOBALS,
  SECTION_FUNCTIONS,
  SECTION_GRAPHS,
  SECTION_COUNT,
  SECTION_GLOBALS_OR_FUNCTIONS = SECTION_COUNT /* of an opcode that may stand in either */
} Section;

/* What the hot loops need of an opcode. Most instructions are "plain": each operand is one id or
 * one integer, so the word count alone says which words are ids. */
typedef struct {
  uint32_t classes;
  uint32_t id_words;    /* bit N: word N refers to an id. Bit 31 stands for all later words too. */
  uint16_t plain_words; /* the instruction is plain up to this length */
  uint8_t least_words;
  uint8_t fixed_words; /* this many leading words are always present, and plain */
  uint8_t result_word; /* 0 for no result; 2 means that word 1 is the result type */
  uint8_t section;
  bool gated;      /* needs a capability, an extension or a version */
  bool structural; /* starts or ends a function or a block, or is a merge or a call */
} OpcodeShape;

/* How an operand of some kind is read. */
typedef enum {
  FORM_ID,
  FORM_RESULT,
  FORM_INTEGER,
  FORM_FLOAT,
  FORM_STRING,
  FORM_TYPED_NUMBER,
  FORM_EXT_INST,
  FORM_SPEC_OPERATION,
  FORM_CASE, /* a literal of the selector's type, then a label */
  FORM_ID_AND_INTEGER,
  FORM_ENUM,
  FORM_MASK
} Form;

/* A space of names and values. Its symbols are a run of grammar_symbols, sorted by value. */
typedef struct {
  uint32_t name;
  uint16_t first, count;
  uint16_t direct, direct_count; /* a run of grammar_direct, indexed by small values */
  uint8_t form;
  bool name_is_prefix, non_semantic; /* of a set */
} Domain;

enum {
  DOMAIN_OPCODES,
  DOMAIN_EXTENSIONS,
  DOMAIN_KINDS,                           /* plus an spvk_operand_kind */
  DOMAIN_SETS = DOMAIN_KINDS + KIND_COUNT /* plus an spvk_ext_set */
};

enum { VERSION_NEVER = 255, NAME_SLOT_BITS = 13 };

typedef struct spvk_symbol {
  uint32_t value;
  unsigned name : 20; /* in grammar_text; its aliases follow, each after a terminator */
  unsigned name_length : 8, name_count : 4;
  uint16_t operands; /* in grammar_operands */
  uint16_t needs;    /* in grammar_needs: capabilities, then extensions */
  unsigned operand_count : 6, capability_count : 5, extension_count : 5;
  unsigned first_version : 8, last_version : 8; /* minor numbers, or VERSION_NEVER */
} Symbol;

typedef struct {
  uint8_t kind, quantifier;
  uint16_t label; /* in grammar_text */
} OperandSpec;

/* Entry 0 of the shapes and the symbols means "none". An opcode has the same index in the shapes
 * as in the symbols, and grammar_direct begins with that index for each of DIRECT_OPCODES. */
extern const OpcodeShape opcode_shapes[];
extern const Domain grammar_domains[];
extern const Symbol grammar_symbols[];
extern const OperandSpec grammar_operands[];
extern const uint16_t grammar_needs[];
extern const uint16_t grammar_direct[];
extern const uint16_t grammar_name_slots[]; /* a hash table of symbols, by domain and name */
extern const uint32_t grammar_generators[];
extern const char grammar_text[];

#endif
