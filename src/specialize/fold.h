/* The values of constants once specialization has been applied. */
#ifndef SPECIALIZE_FOLD_H
#define SPECIALIZE_FOLD_H

#include "analysis/types.h"
#include "spvkit/specialize.h"

typedef enum {
  VALUE_UNKNOWN,
  VALUE_ZERO, /* null or undefined, of any type */
  VALUE_SCALAR,
  VALUE_LISTED,     /* a composite whose parts are `ids` */
  VALUE_REPLICATED, /* one whose every part is `ids[0]` */
  VALUE_BUILT       /* one that folding made, of `parts` */
} ValueForm;

typedef struct Value {
  const Type *type;
  uint64_t bits; /* of a scalar, not sign-extended */
  const uint32_t *ids;
  struct Value *parts;
  uint32_t count;
  uint32_t id; /* one that has this value, or 0 */
  ValueForm form;
} Value;

typedef struct {
  Types *types;
  Arena *arena;
  Value **of_slot;           /* of specialization constants; NULL if the module has none */
  WordList constants;        /* the offsets of the scalar ones that have a SpecId */
  uint64_t parts_budget;     /* keeps copies of composites in proportion to the input */
  uint8_t float_controls[3]; /* what the entry points ask of floats of 16, 32 and 64 bits */
} Folder;

/* Folds every specialization constant, and gives each array its specialized length in `types`.
 * SPVK_BAD_ARGUMENT, with `error`, for a setting that does not suit the module. */
spvk_status fold_module(Folder *folder, Arena *arena, Types *types,
                        const spvk_specialization *settings, spvk_error *error);

Value value_of(const Folder *folder, uint32_t id);
Value part_of(const Folder *folder, const Value *composite, uint32_t index);

/* The value that a scalar constant's own instruction spells out. */
Value spelt_scalar(const Types *types, Inst inst);

/* False unless the value is a known scalar. */
static inline bool scalar_bits(Value value, uint64_t *bits) {
  *bits = value.bits;
  return is_kind(value.type, SCALAR) && value.form != VALUE_UNKNOWN;
}

#endif
