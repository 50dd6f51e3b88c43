/* Look-ups in the SPIR-V grammar. Nothing here allocates, and every pointer returned is static. */
#ifndef SPVKIT_GRAMMAR_H
#define SPVKIT_GRAMMAR_H

#include "spvkit/base.h"
#include "spvkit/generated/spirv.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPVK_MAGIC 0x07230203u
#define SPVK_HEADER_WORDS 5u

/* An instruction's first word holds its length in words and its opcode. */
static inline uint32_t spvk_make_first_word(uint16_t word_count, uint16_t opcode) {
  return (uint32_t)word_count << 16 | opcode;
}

static inline void spvk_split_first_word(uint32_t word, uint16_t *word_count, uint16_t *opcode) {
  *word_count = (uint16_t)(word >> 16);
  *opcode = (uint16_t)(word & 0xFFFF);
}

/* An opcode, an enumerant or an extended instruction. */
typedef struct spvk_symbol spvk_symbol;

/* Each returns NULL for what the grammar lacks. Names include aliases; an opcode's begins "Op".
 * An enumerant of a mask is one bit, or 0. */
SPVK_API const spvk_symbol *spvk_opcode_by_value(uint32_t opcode);
SPVK_API const spvk_symbol *spvk_opcode_by_name(const char *name);
SPVK_API const spvk_symbol *spvk_enumerant_by_value(spvk_operand_kind kind, uint32_t value);
SPVK_API const spvk_symbol *spvk_enumerant_by_name(spvk_operand_kind kind, const char *name);
SPVK_API const spvk_symbol *spvk_ext_instruction_by_value(spvk_ext_set set, uint32_t number);
SPVK_API const spvk_symbol *spvk_ext_instruction_by_name(spvk_ext_set set, const char *name);

/* The set that OpExtInstImport means by a name; SPVK_SET_None if there is none. */
SPVK_API spvk_ext_set spvk_ext_set_by_name(const char *name);

/* The grammar's name for an operand kind, or NULL past the last kind. */
SPVK_API const char *spvk_operand_kind_name(spvk_operand_kind kind);

/* Whether an operand of the kind is one id. A result id and a result type are; a pair is not, but
 * a decoded instruction has its halves as operands of their own. */
SPVK_API bool spvk_operand_kind_is_id(spvk_operand_kind kind);

/* The vendor and tool in the upper half of a header's generator word, or NULL if unregistered. */
SPVK_API const char *spvk_generator_name(uint32_t generator_word);

SPVK_API uint32_t spvk_symbol_value(const spvk_symbol *symbol);
SPVK_API const char *spvk_symbol_name(const spvk_symbol *symbol);

/* The symbol's other names, from 0; NULL past the last. */
SPVK_API const char *spvk_symbol_alias(const spvk_symbol *symbol, size_t index);

/* The first and last core versions that have the symbol, as by SPVK_SPIRV_VERSION. The first is 0
 * if no core version has it, and the last is 0 if it was never removed. */
SPVK_API uint32_t spvk_symbol_first_version(const spvk_symbol *symbol);
SPVK_API uint32_t spvk_symbol_last_version(const spvk_symbol *symbol);

/* The capabilities of which any one enables the symbol, or that a capability implies. Counts
 * from 0, and returns NULL past the last. */
SPVK_API const spvk_symbol *spvk_symbol_capability(const spvk_symbol *symbol, size_t index);

/* The extensions of which any one provides the symbol, from 0; NULL past the last. */
SPVK_API const char *spvk_symbol_extension(const spvk_symbol *symbol, size_t index);

typedef enum spvk_quantifier { SPVK_ONE, SPVK_OPTIONAL, SPVK_REPEATED } spvk_quantifier;

/* An instruction's operands, result type and id included, or an enumerant's parameters. Counts
 * from 0, and returns false past the last. `name` is "" where the grammar gives none. Any of the
 * outputs may be NULL. */
SPVK_API bool spvk_symbol_operand(const spvk_symbol *symbol, size_t index, spvk_operand_kind *kind,
                                  spvk_quantifier *quantifier, const char **name);

typedef enum spvk_opcode_class {
  SPVK_CLASS_TYPE, /* declares a type; OpTypeForwardPointer does not */
  SPVK_CLASS_SCALAR_TYPE,
  SPVK_CLASS_COMPOSITE_TYPE,
  SPVK_CLASS_OPAQUE_TYPE,
  SPVK_CLASS_CONSTANT, /* specialization constants included */
  SPVK_CLASS_SPEC_CONSTANT,
  SPVK_CLASS_SCALAR_SPEC_CONSTANT, /* can have a SpecId */
  SPVK_CLASS_CONSTANT_OR_UNDEF,
  SPVK_CLASS_DECORATION,
  SPVK_CLASS_DEBUG,
  SPVK_CLASS_LOAD, /* OpLoad, and reads of an image's texels */
  SPVK_CLASS_ACCESS_CHAIN,
  SPVK_CLASS_LOGICAL_POINTER,          /* may return a logical pointer */
  SPVK_CLASS_LOGICAL_VARIABLE_POINTER, /* may do so given variable pointers */
  SPVK_CLASS_BRANCH,
  SPVK_CLASS_RETURN,
  SPVK_CLASS_ABORT, /* ends a block with neither a branch nor a return */
  SPVK_CLASS_BLOCK_TERMINATOR,
  SPVK_CLASS_TERMINATES_EXECUTION, /* ends the invocation, as OpKill does */
  SPVK_CLASS_ATOMIC,
  SPVK_CLASS_ATOMIC_LOAD, /* an atomic that reads its target */
  SPVK_CLASS_NON_UNIFORM_GROUP,
  SPVK_CLASS_SCALARIZABLE, /* works on each component of a vector alone */
  SPVK_CLASS_COMMUTATIVE,
  SPVK_CLASS_LINEAR_ALGEBRA,
  SPVK_CLASS_IMAGE_SAMPLE,
  SPVK_CLASS_BIT_OPERATION,
  SPVK_CLASS_SPEC_OPERATION /* may stand inside OpSpecConstantOp */
} spvk_opcode_class;

/* False for an unknown opcode. */
SPVK_API bool spvk_opcode_is(uint32_t opcode, spvk_opcode_class opcode_class);

/* Bit N is set where operand N, as spvk_symbol_operand counts them, is memory semantics. */
SPVK_API uint32_t spvk_opcode_memory_semantics_operands(uint32_t opcode);

#ifdef __cplusplus
}
#endif

#endif
