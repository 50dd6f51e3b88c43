/* Changes that engines and build steps make to a finished module. */
#ifndef SPVKIT_EDIT_H
#define SPVKIT_EDIT_H

#include "spvkit/binary.h"
#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values. One that takes an argument says so. */
typedef enum spvk_edit_kind {
  SPVK_EDIT_STRIP_DEBUG = 0, /* names, sources, lines and debug information */
  SPVK_EDIT_COMPACT_IDS = 1
} spvk_edit_kind;

/* A name such as "strip-debug", which later releases keep. NULL for an unknown kind. */
SPVK_API const char *spvk_edit_kind_name(spvk_edit_kind kind);

/* False if no kind has the name. */
SPVK_API bool spvk_edit_kind_by_name(const char *name, spvk_edit_kind *kind);

/* Every kind, from 0; false past the last. */
SPVK_API bool spvk_edit_kind_at(size_t index, spvk_edit_kind *kind);

/* The form of a kind's argument, such as "OLD=NEW", for help. NULL if it takes none. */
SPVK_API const char *spvk_edit_kind_argument(spvk_edit_kind kind);

/* A list of edits, which are made in order. It is tied to no module. */
typedef struct spvk_edits spvk_edits;

/* The allocator also serves each use of the list. NULL if memory ran out. */
SPVK_API spvk_edits *spvk_edits_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_edits_destroy(spvk_edits *edits);

/* `argument` is copied, and is NULL for an edit that takes none. Gives SPVK_BAD_ARGUMENT for an
 * unknown kind, or for an argument that does not have the edit's form. */
SPVK_API spvk_status spvk_edits_add(spvk_edits *edits, spvk_edit_kind kind, const char *argument);

/* The input is validated first, unless `on` is false. Any bytes are safe either way. `options` is
 * borrowed, and NULL means the validator's defaults. */
SPVK_API void spvk_edits_set_validation(spvk_edits *edits, bool on,
                                        const spvk_val_options *options);

/* Gives SPVK_INVALID if the input is, or if an edit cannot be made to it. `*binary` is NULL unless
 * the result is SPVK_OK. `*report` receives the findings, or NULL if there are none; `report`
 * itself may be NULL. `size` is in bytes. Time and memory grow in proportion to the input. */
SPVK_API spvk_status spvk_edit(const void *data, size_t size, const spvk_edits *edits,
                               spvk_binary **binary, spvk_report **report);

#ifdef __cplusplus
}
#endif

#endif
