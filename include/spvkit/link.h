/* Joins modules into one, and resolves their imports against their exports. docs/linking.md says
 * what is merged and what is refused. */
#ifndef SPVKIT_LINK_H
#define SPVKIT_LINK_H

#include "spvkit/binary.h"
#include "spvkit/render.h"
#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The defaults: every flag off, and the result validated by the validator's defaults. */
typedef struct spvk_link_options spvk_link_options;

/* The allocator also serves each link that uses the options. NULL if memory ran out. */
SPVK_API spvk_link_options *spvk_link_options_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_link_options_destroy(spvk_link_options *options);

/* Later releases may add values. */
typedef enum spvk_link_flag {
  SPVK_LINK_LIBRARY = 0,          /* exports stay exports */
  SPVK_LINK_PARTIAL = 1,          /* an import that nothing exports stays an import */
  SPVK_LINK_POINTER_MISMATCH = 2, /* a call casts pointers to the types that the export has */
  SPVK_LINK_HIGHEST_VERSION = 3,  /* versions may differ, and the result has the highest */
  SPVK_LINK_INVALID_INPUTS = 4    /* the result may be invalid if an input is, as in SPIRV-Tools */
} spvk_link_flag;

/* SPVK_BAD_ARGUMENT for a flag that this release does not know. */
SPVK_API spvk_status spvk_link_options_set_flag(spvk_link_options *options, spvk_link_flag flag,
                                                bool on);

/* The result is validated, unless `on` is false. If it is invalid, the inputs are validated too, to
 * find the cause. Any bytes are safe either way. `validation` is borrowed, and NULL means the
 * validator's defaults. */
SPVK_API void spvk_link_options_set_validation(spvk_link_options *options, bool on,
                                               const spvk_val_options *validation);

typedef struct spvk_link_input {
  const void *data;
  size_t size;                   /* in bytes */
  const char *file;              /* what findings call it; NULL for "input N", counted from 1 */
  const spvk_assembly *assembly; /* the text that it came from, or NULL */
  const void *reserved[2];       /* NULL */
} spvk_link_input;

/* Why a link failed. It does not depend on the inputs' memory. Later releases may add fields at the
 * end. */
typedef struct spvk_link_report {
  size_t file_count;
  /* For spvk_write_reports: each input that has findings, in order, or else the result, which is
   * called "linked module". */
  const spvk_file_report *files;
} spvk_link_report;

/* Accepts NULL. */
SPVK_API void spvk_link_report_destroy(const spvk_link_report *report);

/* Takes one input or more. `*binary` is NULL unless the result is SPVK_OK, and `*report` is NULL
 * unless it is SPVK_INVALID. `options` and `report` may be NULL. Time and memory grow in proportion
 * to the inputs. */
SPVK_API spvk_status spvk_link(const spvk_link_input *inputs, size_t count,
                               const spvk_link_options *options, spvk_binary **binary,
                               const spvk_link_report **report);

#ifdef __cplusplus
}
#endif

#endif
