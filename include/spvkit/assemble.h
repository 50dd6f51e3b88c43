/* Turns assembly text into a module. */
#ifndef SPVKIT_ASSEMBLE_H
#define SPVKIT_ASSEMBLE_H

#include "spvkit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spvk_as_flag {
  SPVK_AS_PRESERVE_NUMERIC_IDS = 1 << 0, /* %12 is id 12 */
  SPVK_AS_EXACT = 1 << 1,                /* that, and the header is as its comment says */
  SPVK_AS_VERSION_FROM_COMMENT = 1 << 2, /* a header comment's version wins over the environment */
  SPVK_AS_NORMALIZE_LINE_ENDS = 1 << 3   /* CRLF or CR is LF, if every line ends so */
} spvk_as_flag;

/* The outcome of assembling: words or errors, and where in the text each instruction stands. */
typedef struct spvk_assembly spvk_assembly;

/* `text` is UTF-8 or UTF-16, and ends after `size` bytes or at a zero character. `flags` is a set
 * of spvk_as_flag, and `env` gives the module's version. `*assembly` is set for SPVK_OK and for
 * SPVK_INVALID, and is NULL otherwise. It does not depend on `text`. */
SPVK_API spvk_status spvk_assemble(const void *text, size_t size, spvk_env env, uint32_t flags,
                                   const spvk_allocator *allocator, spvk_assembly **assembly);

/* Accepts NULL. */
SPVK_API void spvk_assembly_destroy(spvk_assembly *assembly);

/* The module in the host's byte order; NULL if the text has errors. */
SPVK_API const uint32_t *spvk_assembly_words(const spvk_assembly *assembly, size_t *word_count);

/* Later releases may add fields at the end. */
typedef struct spvk_text_error {
  const char *message;
  const char *line_text; /* printable, and shortened if it is very long */
  uint32_t line, column; /* from 1; columns count characters */
  uint32_t caret;        /* how many characters of line_text come before the error */
  uint32_t offset;       /* in bytes of the text as UTF-8, from after any byte-order mark */
  /* SPVK_CAUSE_UNKNOWN_OPCODE for an instruction's own opcode, SPVK_CAUSE_UNKNOWN_ENUMERANT for any
   * other name that the grammar lacks, and otherwise SPVK_CAUSE_NONE. */
  spvk_cause cause;
  bool is_in_mask; /* whether that name stands for a bit */
} spvk_text_error;

/* The errors in text order, from 0; NULL past the last. */
SPVK_API const spvk_text_error *spvk_assembly_error(const spvk_assembly *assembly, size_t index);

/* Where an instruction begins, counting all three from 1. Returns its whole line as it was written,
 * `*length` bytes with no terminator, or NULL past the last instruction. Outputs may be NULL. Raw
 * words that spell several instructions count as one. Takes time in proportion to the line. */
SPVK_API const char *spvk_assembly_line(const spvk_assembly *assembly, uint32_t instruction,
                                        uint32_t *line, uint32_t *column, size_t *length);

/* How the text spells an id, less the %: `*length` bytes with no terminator, or NULL. */
SPVK_API const char *spvk_assembly_id_name(const spvk_assembly *assembly, uint32_t id,
                                           size_t *length);

#ifdef __cplusplus
}
#endif

#endif
