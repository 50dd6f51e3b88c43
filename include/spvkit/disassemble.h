/* Turns a module into assembly text. */
#ifndef SPVKIT_DISASSEMBLE_H
#define SPVKIT_DISASSEMBLE_H

#include "spvkit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With no flags the text has a header comment, aligned opcodes and friendly names. */
typedef enum spvk_dis_flag {
  SPVK_DIS_RAW_ID = 1 << 0, /* ids as their numbers */
  SPVK_DIS_NO_INDENT = 1 << 1,
  SPVK_DIS_NO_HEADER = 1 << 2,
  SPVK_DIS_OFFSETS = 1 << 3,        /* each instruction's offset in bytes, as a comment */
  SPVK_DIS_COMMENT = 1 << 4,        /* headings, and each id's decorations at its definition */
  SPVK_DIS_NESTED_INDENT = 1 << 5,  /* blocks are indented by their depth in the control flow */
  SPVK_DIS_REORDER_BLOCKS = 1 << 6, /* blocks follow the control flow, not the module */
  SPVK_DIS_COLOR = 1 << 7,          /* with ANSI escapes */
  SPVK_DIS_HANDLE_UNKNOWN_OPCODES = 1 << 8, /* OpUnknown for what the grammar lacks */
  SPVK_DIS_RECOVER = 1 << 9 /* raw words for all that cannot be read, each with its reason */
} spvk_dis_flag;

typedef struct spvk_disassembly spvk_disassembly;

/* `data` is `size` bytes in either byte order and at any alignment, and `flags` is a set of
 * spvk_dis_flag. The module has to parse, but not to be valid. `*disassembly` is NULL unless the
 * result is SPVK_OK, and does not depend on `data`. Time and memory grow in proportion to the input
 * and the text. */
SPVK_API spvk_status spvk_disassemble(const void *data, size_t size, uint32_t flags,
                                      const spvk_allocator *allocator,
                                      spvk_disassembly **disassembly, spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_disassembly_destroy(spvk_disassembly *disassembly);

/* Terminated, and lasts as long as the disassembly. `length` may be NULL. */
SPVK_API const char *spvk_disassembly_text(const spvk_disassembly *disassembly, size_t *length);

/* How many places could not be read in full, given one of the last two flags. */
SPVK_API size_t spvk_disassembly_damage_count(const spvk_disassembly *disassembly);

/* The same text, handed over piece by piece, so that memory grows with the input alone. A module
 * that does not parse writes nothing; after any other failure the text may be cut short.
 * `damage_count` may be NULL. */
SPVK_API spvk_status spvk_write_disassembly(const void *data, size_t size, uint32_t flags,
                                            const spvk_allocator *allocator, spvk_writer writer,
                                            void *user, size_t *damage_count, spvk_error *error);

#ifdef __cplusplus
}
#endif

#endif
