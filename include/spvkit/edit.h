/* Changes that engines and build steps make to a finished module. */
#ifndef SPVKIT_EDIT_H
#define SPVKIT_EDIT_H

#include "spvkit/binary.h"
#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values. One that takes an argument shows its form; numbers are decimal.
 * docs/editing.md has the details. */
typedef enum spvk_edit_kind {
  SPVK_EDIT_STRIP_DEBUG = 0, /* names, sources, lines and debug information */
  SPVK_EDIT_COMPACT_IDS = 1,
  SPVK_EDIT_STRIP_REFLECTION = 2,   /* HLSL's semantics, user types and counter buffers */
  SPVK_EDIT_STRIP_NON_SEMANTIC = 3, /* those, and every non-semantic instruction */
  SPVK_EDIT_STRIP_ALL = 4,
  SPVK_EDIT_CANONICAL_IDS = 5, /* so that similar modules compress well together */
  SPVK_EDIT_TRIM_CAPABILITIES = 6,

  /* The moves. Those that follow one another act at once, and may not make a new clash. */
  SPVK_EDIT_REBIND = 7,    /* "SET:BINDING=SET:BINDING" or "NAME=SET:BINDING" */
  SPVK_EDIT_MOVE_SET = 8,  /* "SET=SET" */
  SPVK_EDIT_SHIFT_SET = 9, /* "SET=AMOUNT", which is added to each binding and may be negative */
  SPVK_EDIT_RELOCATE = 10, /* "in:LOCATION=LOCATION", "out:LOCATION=LOCATION" or "NAME=LOCATION" */

  /* Several of either kind that follow one another act at once. */
  SPVK_EDIT_KEEP_ENTRY = 11,   /* "NAME"; the other entry points go, with all that is then unused */
  SPVK_EDIT_RENAME_ENTRY = 12, /* "OLD=NEW" */

  SPVK_EDIT_SWITCH_SET = 13, /* "SET:SET"; moves a set with no check, so that sets can be merged */
  SPVK_EDIT_FLATTEN_DECORATIONS = 14, /* groups become plain decorations */
  SPVK_EDIT_REMOVE_DUPLICATES = 15,
  SPVK_EDIT_UNIFY_CONSTANTS = 16,
  SPVK_EDIT_TRIM_INTERFACES = 17, /* an entry point lists only the variables that it uses */

  /* Resources and the accesses to them. */
  SPVK_EDIT_SPLIT_RESOURCES = 32, /* each resource of an array or a struct gets a binding */
  SPVK_EDIT_SPLIT_RESOURCE_ARRAYS = 33,
  SPVK_EDIT_SPLIT_RESOURCE_STRUCTS = 34,
  SPVK_EDIT_SWITCH_ON_INDEXES = 35, /* arrays of resources get only constant indexes */
  SPVK_EDIT_SPLIT_SAMPLERS = 36,    /* a combined one becomes an image and a sampler */
  SPVK_EDIT_COMBINE_SAMPLERS = 37,  /* "SET:BINDING ...", with spaces between */
  SPVK_EDIT_RESOLVE_BINDING_CONFLICTS = 38,
  SPVK_EDIT_CLAMP_INDEXES = 39, /* so that access chains stay in bounds */
  SPVK_EDIT_PACK_STRUCT = 40,   /* "NAME:RULE", such as "Camera:std430" */
  SPVK_EDIT_COPY_POINTER_ARGUMENTS = 41,

  /* The steps of SPVK_PASS_LEGALIZE that need no optimizer. */
  SPVK_EDIT_FLATTEN_RESOURCE_ARRAYS = 42,
  SPVK_EDIT_MEND_POINTER_TYPES = 43,
  SPVK_EDIT_MEND_INTERPOLANTS = 44,
  SPVK_EDIT_PLACE_INTERLOCKS = 45,
  SPVK_EDIT_MEND_FORWARD_REFERENCES = 46,
  SPVK_EDIT_REPLACE_INVALID_OPCODES = 47,

  /* Inputs and outputs. */
  SPVK_EDIT_SPLIT_INTERFACE = 64, /* each element of an array, or column of a matrix, alone */
  SPVK_EDIT_SHORTEN_INPUTS = 65,  /* cuts off the unused ends of blocks and arrays */
  SPVK_EDIT_SHORTEN_VERTEX_INPUTS = 66,
  SPVK_EDIT_SHORTEN_OUTPUTS = 67,
  SPVK_EDIT_DROP_OUTPUT_STORES = 68, /* "LOCATION,...:BUILTIN,...", which are those to keep */

  /* Precision, memory, and other features. */
  SPVK_EDIT_RELAX_FLOATS = 69,
  SPVK_EDIT_RELAXED_TO_HALF = 70,
  SPVK_EDIT_UPGRADE_MEMORY_MODEL = 71,
  SPVK_EDIT_SPREAD_VOLATILE = 72,
  SPVK_EDIT_AMD_TO_KHR = 73,
  SPVK_EDIT_UNTYPED_POINTERS = 74,
  SPVK_EDIT_MAXIMAL_RECONVERGENCE = 75, /* "add" or "remove" */
  SPVK_EDIT_WRAP_KILLS = 76,
  SPVK_EDIT_ALLOW_INLINING = 77,
  SPVK_EDIT_REDUCE_STRENGTH = 78 /* multiplying by a power of two becomes a shift */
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

/* A move or a renaming that finds nothing is an error, unless this is on. With it, one list can
 * serve every stage of a pipeline. */
SPVK_API void spvk_edits_set_ignore_missing(spvk_edits *edits, bool on);

/* Gives SPVK_INVALID if the input is, or if an edit cannot be made to it. `*binary` is NULL unless
 * the result is SPVK_OK. `*report` receives the findings, or NULL if there are none; `report`
 * itself may be NULL. `size` is in bytes. Time and memory grow in proportion to the input. */
SPVK_API spvk_status spvk_edit(const void *data, size_t size, const spvk_edits *edits,
                               spvk_binary **binary, spvk_report **report);

/* The same, but overwrites the numbers that change in the caller's module, which may be in either
 * byte order and at any alignment. It is left as it was unless the result is SPVK_OK. Gives
 * SPVK_BAD_ARGUMENT unless every edit is a move. */
SPVK_API spvk_status spvk_edit_in_place(void *data, size_t size, const spvk_edits *edits,
                                        spvk_report **report);

/* `number` is a location, or an SPVK_BuiltIn value. */
typedef void (*spvk_input_visitor)(void *user, bool is_built_in, uint32_t number);

/* Tells what a stage needs from the stage before it, for SPVK_EDIT_DROP_OUTPUT_STORES: each
 * location that its code reads, and those of PointSize, ClipDistance and CullDistance that it or
 * the rasterizer does. Where that cannot be worked out, it needs all that the edit could drop. The
 * module is not validated, and SPVK_INVALID means that it cannot be read. `allocator` may be NULL.
 */
SPVK_API spvk_status spvk_list_live_inputs(const void *data, size_t size,
                                           const spvk_allocator *allocator,
                                           spvk_input_visitor visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
