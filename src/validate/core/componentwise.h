/* What the families of computing instructions share. */
#ifndef VALIDATE_CORE_COMPONENTWISE_H
#define VALIDATE_CORE_COMPONENTWISE_H

#include "validate/expect.h"

#include "validate/core/componentwise.def"

COLD void wrong_count(Checker *c, Inst inst, uint32_t word, const Type *model, const char *whose);
COLD void wrong_width(Checker *c, Inst inst, uint32_t word, const Type *model, const char *whose);

/* A count of 0 is one that specialization decides. */
static inline bool counts_differ(uint32_t a, uint32_t b) { return a != b && a && b; }

/* Operand `word` has as many components as `model`. `whose` names that, as in "the result". */
static inline void expect_count_of(Checker *c, Inst inst, uint32_t word, const Type *model,
                                   const char *whose) {
  if (UNLIKELY(operand_type(c, inst, word)->count != model->count))
    wrong_count(c, inst, word, model, whose);
}

/* Its components are as wide as those of `model`. */
static inline void expect_width_of(Checker *c, Inst inst, uint32_t word, const Type *model,
                                   const char *whose) {
  if (UNLIKELY(operand_type(c, inst, word)->width != model->width))
    wrong_width(c, inst, word, model, whose);
}

/* Its components have the type of those of `model`. */
void expect_components_of(Checker *c, Inst inst, uint32_t word, const Type *model,
                          const char *whose);

/* For what a specification asks of an operand, or for word 1 of the result, and SPIRV-Tools does
 * not check. Only strict validation enforces it. `wanted` completes "it must be". Gives `fits`. */
bool expect_strictly(Checker *c, Inst inst, uint32_t word, bool fits, const char *wanted);

/* For a conversion that does more than change a width. */
void forbid_storage_only_conversion(Checker *c, Inst inst);

#endif
