/* Reads a module one instruction at a time, and tells its operands apart.
 *
 * Input may be in either byte order and at any alignment. It is borrowed where it can be, so it
 * must outlive the parser. Memory use grows with the input's size, not with its id bound. */
#ifndef SPVKIT_PARSE_H
#define SPVKIT_PARSE_H

#include "spvkit/grammar.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct spvk_header {
  uint32_t version; /* as by SPVK_SPIRV_VERSION */
  uint32_t generator;
  uint32_t bound;
  uint32_t schema;
  bool big_endian; /* the input's byte order */
} spvk_header;

typedef enum spvk_number_kind {
  SPVK_NUMBER_NONE,
  SPVK_NUMBER_UNSIGNED,
  SPVK_NUMBER_SIGNED,
  SPVK_NUMBER_FLOAT
} spvk_number_kind;

/* The encoding of a float type that names none. */
#define SPVK_ENCODING_IEEE 0xFFFFu

/* A pair in the grammar gives two operands. A mask's parameters follow it, lowest bit first. */
typedef struct spvk_operand {
  uint16_t offset; /* from the instruction's first word */
  uint16_t word_count;
  uint16_t kind;        /* an spvk_operand_kind */
  uint16_t number_kind; /* an spvk_number_kind; the next two fields are 0 unless it is a number */
  uint32_t number_width;
  uint16_t number_encoding; /* of a float: an SPVK_FPEncoding value, or SPVK_ENCODING_IEEE */
  uint16_t reserved;
} spvk_operand;

/* Owned by the parser, and valid until it moves on. Later releases may add fields at the end. */
typedef struct spvk_parsed_instruction {
  const uint32_t *words; /* in the host's byte order */
  const spvk_operand *operands;
  uint32_t number;    /* counted from 1 */
  uint32_t offset;    /* from the start of the module, in words */
  uint32_t type_id;   /* 0 if it has none */
  uint32_t result_id; /* 0 if it has none */
  uint16_t opcode;
  uint16_t word_count;
  uint16_t operand_count; /* the result type and id included */
  spvk_ext_set ext_set;   /* of an extended instruction; otherwise SPVK_SET_None */
} spvk_parsed_instruction;

typedef struct spvk_parser spvk_parser;

/* Reads the header. `size` is in bytes. `*parser` is NULL unless the result is SPVK_OK. */
SPVK_API spvk_status spvk_parser_create(const void *data, size_t size,
                                        const spvk_allocator *allocator, spvk_parser **parser,
                                        spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_parser_destroy(spvk_parser *parser);

SPVK_API const spvk_header *spvk_parser_header(const spvk_parser *parser);

/* Gives the next instruction, or SPVK_END after the last. A failure repeats on later calls. */
SPVK_API spvk_status spvk_parser_next(spvk_parser *parser,
                                      const spvk_parsed_instruction **instruction,
                                      spvk_error *error);

/* The text of a string operand of the current instruction, which lasts as long as the parser.
 * NULL if the operand is no string. */
SPVK_API const char *spvk_parser_string(const spvk_parser *parser, const spvk_operand *operand);

/* A callback returns false to stop, which gives SPVK_STOPPED. */
typedef bool (*spvk_header_callback)(void *user, const spvk_header *header);
typedef bool (*spvk_instruction_callback)(void *user, const spvk_parsed_instruction *instruction);

/* Parses a whole module. Either callback may be NULL. */
SPVK_API spvk_status spvk_parse(const void *data, size_t size, const spvk_allocator *allocator,
                                spvk_header_callback on_header,
                                spvk_instruction_callback on_instruction, void *user,
                                spvk_error *error);

#ifdef __cplusplus
}
#endif

#endif
