/* The layout of the generated tables. tools/grammar/tables.py fills them in. */
#ifndef GRAMMAR_TABLES_H
#define GRAMMAR_TABLES_H

#include "grammar/generated/names.h"
#include "spvkit/grammar.h"
#include "spvkit/parse.h"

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

/* How the two passes over a module take an opcode. Each route but the first is a short one. */
typedef enum {
  ROUTE_OTHER,
  ROUTE_VALUE,     /* stands in a block and has a typed result; no call */
  ROUTE_STATEMENT, /* stands in a block, has no result, and does not shape the block */
  ROUTE_NAME,
  ROUTE_DECORATION, /* OpDecorate and OpMemberDecorate */
  ROUTE_TYPE,
  ROUTE_POINTER_TYPE,
  ROUTE_CONSTANT, /* no specialization constant */
  ROUTE_NUMBER,   /* OpConstant */
  ROUTE_VARIABLE,
  ROUTE_CAPABILITY,
  ROUTE_PREAMBLE, /* the common others that come before the names, and have no result */
  ROUTE_EXT_INST,
  ROUTE_CALL,
  ROUTE_FUNCTION,
  ROUTE_PARAMETER,
  ROUTE_LABEL,
  ROUTE_MERGE,
  ROUTE_TERMINATOR,
  ROUTE_FUNCTION_END
} Route;

/* What the short routes need of a core opcode. */
typedef struct {
  uint8_t lengths;       /* bit N: it is plain with N + 1 words, and is not gated */
  uint8_t gated_lengths; /* the same for one that is */
  uint8_t id_words;      /* as in OpcodeShape */
  uint8_t route;
} ShortForm;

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

enum { ANY_WORD = 255, VERSION_NEVER = 255, SLOT_BITS = 13, SHORT_OPERANDS = 7 };

/* What a module must have before it may use a symbol. Many symbols share one. */
typedef struct {
  uint16_t needs; /* in grammar_needs: capabilities, then extensions */
  uint8_t capability_count, extension_count;
  uint8_t first_version, last_version; /* minor numbers, or VERSION_NEVER */
} Gate;

typedef struct spvk_symbol {
  uint32_t value;
  unsigned name : 20; /* in grammar_text; its aliases follow, each after a terminator */
  unsigned name_count : 4, name_length : 8;
  unsigned operands : 14; /* in grammar_operands */
  unsigned gate : 11;     /* in grammar_gates; 0 if any module may use it */
  unsigned operand_count : 6;
  unsigned is_simple : 1; /* it has no operands but a few integers */
} Symbol;

typedef struct {
  uint8_t kind, quantifier;
  uint16_t label; /* in grammar_text */
} OperandSpec;

/* Entry 0 of the shapes and the symbols means "none". The symbols begin with the opcodes, and
 * grammar_direct begins with the symbol of each of DIRECT_OPCODES. */
extern const OpcodeShape opcode_shapes[];
extern const uint16_t shape_by_symbol[], shape_by_opcode[]; /* the second for DIRECT_OPCODES */
extern const ShortForm short_forms[];                       /* by opcode, for DIRECT_OPCODES */
/* By opcode too: the one word that can hold a pointer or a handle in a valid instruction, 0 for
 * none, or ANY_WORD. Where an operand can be one only if the result has one in it, this is the
 * result type. For OpStore it is the pointer. */
extern const uint8_t handle_word[];
/* By opcode too: where in ready_operands the operands of its short, plain instructions are, or 0.
 */
extern const uint8_t ready_list[];
extern const spvk_operand ready_operands[];
extern const Domain grammar_domains[];
extern const Symbol grammar_symbols[];
extern const Gate grammar_gates[];
extern const OperandSpec grammar_operands[];
extern const uint16_t grammar_needs[];
extern const uint16_t grammar_direct[];
/* A hash table of symbols: by domain and name, and by domain and value where that is not direct. */
extern const uint16_t grammar_slots[];
extern const uint32_t grammar_generators[];
extern const char grammar_text[];

#endif
