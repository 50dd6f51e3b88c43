/* An immutable index over a module. Building it takes time and memory in proportion to the input;
 * after that, a query takes constant time unless it says otherwise.
 *
 * A module only has to parse, not to be valid. Every query accepts any id or index, and answers
 * with nothing where there is nothing. Pointers last as long as the module. */
#ifndef SPVKIT_MODULE_H
#define SPVKIT_MODULE_H

#include "spvkit/parse.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct spvk_module spvk_module;

/* `data` may be in either byte order and at any alignment. It is borrowed, and must stay unchanged
 * until the module is destroyed. `*module` is NULL unless the result is SPVK_OK. */
SPVK_API spvk_status spvk_module_create(const void *data, size_t size,
                                        const spvk_allocator *allocator, spvk_module **module,
                                        spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_module_destroy(spvk_module *module);

SPVK_API const spvk_header *spvk_module_header(const spvk_module *module);
SPVK_API uint32_t spvk_module_instruction_count(const spvk_module *module);

/* Whether the module declares a capability, or one that implies it. */
SPVK_API bool spvk_module_has_capability(const spvk_module *module, uint32_t capability);

/* A view of one instruction. All zeros stands for none. */
typedef struct spvk_instruction {
  const uint32_t *words; /* in the host's byte order */
  uint32_t offset;       /* from the start of the module, in words */
  uint16_t opcode;
  uint16_t word_count;
} spvk_instruction;

/* Both are 0 for an instruction that has none. */
SPVK_API uint32_t spvk_instruction_result_id(spvk_instruction instruction);
SPVK_API uint32_t spvk_instruction_type_id(spvk_instruction instruction);

/* The string that starts at a word of an instruction, or NULL if none ends inside it. Takes time in
 * proportion to the string. */
SPVK_API const char *spvk_module_string(const spvk_module *module, spvk_instruction instruction,
                                        uint32_t word);

/* Tells the operands of one of the module's instructions apart, as the parser does, and gives their
 * number. `operands` has room for `capacity` of them. If that is less than the instruction's words
 * after the first, nothing is written and the answer is 0. Takes time in proportion to those. */
SPVK_API size_t spvk_module_operands(const spvk_module *module, spvk_instruction instruction,
                                     spvk_operand *operands, size_t capacity);

/* A run of instructions, as word offsets. Take ranges from the functions here. */
typedef struct spvk_range {
  uint32_t begin, end;
} spvk_range;

/* Takes the first instruction off a range. False if the range is empty. */
SPVK_API bool spvk_module_next(const spvk_module *module, spvk_range *range,
                               spvk_instruction *instruction);

typedef enum spvk_section {
  SPVK_SECTION_ALL,
  SPVK_SECTION_CAPABILITIES,
  SPVK_SECTION_EXTENSIONS,
  SPVK_SECTION_IMPORTS,
  SPVK_SECTION_MEMORY_MODEL,
  SPVK_SECTION_ENTRY_POINTS,
  SPVK_SECTION_EXECUTION_MODES,
  SPVK_SECTION_DEBUG, /* strings, source, names and processes */
  SPVK_SECTION_NAMES,
  SPVK_SECTION_DECORATIONS,
  SPVK_SECTION_GLOBALS, /* types, constants and global variables, which may be interleaved */
  SPVK_SECTION_FUNCTIONS,
  SPVK_SECTION_GRAPHS
} spvk_section;

/* From a section's first instruction through its last. In a module that is out of order, that
 * takes in whatever stands between them. */
SPVK_API spvk_range spvk_module_section(const spvk_module *module, spvk_section section);

/* The instruction that defines an id. */
SPVK_API spvk_instruction spvk_module_definition(const spvk_module *module, uint32_t id);

/* The first name that the module gives an id or a struct's member, or NULL. */
SPVK_API const char *spvk_module_name(const spvk_module *module, uint32_t id);
SPVK_API const char *spvk_module_member_name(const spvk_module *module, uint32_t struct_id,
                                             uint32_t member);

typedef struct spvk_decoration {
  spvk_instruction instruction; /* spells it out; its target may be a decoration group */
  uint32_t kind;                /* an SPVK_Decoration value */
  uint32_t parameter_word;      /* where its parameters start in the instruction */
} spvk_decoration;

/* The decorations of an id or a member, from 0, those that come through groups included. False
 * past the last. */
SPVK_API bool spvk_module_decoration(const spvk_module *module, uint32_t id, size_t index,
                                     spvk_decoration *decoration);
SPVK_API bool spvk_module_member_decoration(const spvk_module *module, uint32_t struct_id,
                                            uint32_t member, size_t index,
                                            spvk_decoration *decoration);

/* The ids of the functions, from 0; 0 past the last. */
SPVK_API uint32_t spvk_module_function(const spvk_module *module, size_t index);

/* From a function's OpFunction through its OpFunctionEnd. */
SPVK_API spvk_range spvk_module_function_range(const spvk_module *module, uint32_t function_id);

/* The id that each of a function's calls names, from 0, with repeats; 0 past the last. */
SPVK_API uint32_t spvk_module_function_callee(const spvk_module *module, uint32_t function_id,
                                              size_t index);

/* The OpEntryPoint instructions that name a function, from 0. Takes `index` steps. */
SPVK_API spvk_instruction spvk_module_function_entry_point(const spvk_module *module,
                                                           uint32_t function_id, size_t index);

/* The OpExecutionMode and OpExecutionModeId instructions that name a function, from 0. */
SPVK_API spvk_instruction spvk_module_function_mode(const spvk_module *module, uint32_t function_id,
                                                    size_t index);

/* Where each id is used. It is built apart, so that only those who want it pay for it. It uses the
 * module's allocator, and must not outlive the module. */
typedef struct spvk_uses spvk_uses;

SPVK_API spvk_status spvk_uses_create(const spvk_module *module, spvk_uses **uses);

/* Accepts NULL. */
SPVK_API void spvk_uses_destroy(spvk_uses *uses);

/* An id's uses in module order, from 0: the instruction, and in `word` (which may be NULL) the
 * word that holds the id. */
SPVK_API spvk_instruction spvk_uses_get(const spvk_uses *uses, uint32_t id, size_t index,
                                        uint32_t *word);

#ifdef __cplusplus
}
#endif

#endif
