/* The checks that most instructions share. Operands go by word number, as in the specification.
 *
 * A failed expectation reports, gives the none type or false, and mutes its instruction. So a
 * check reads straight down, with no early returns: what follows a failure says nothing. */
#ifndef VALIDATE_EXPECT_H
#define VALIDATE_EXPECT_H

#include "validate/checker.h"
#include "validate/expect.def"

static inline const Type *result_type(const Checker *c, Inst inst) {
  return type_named(&c->types, inst.words[1]);
}

static inline const Type *operand_type(const Checker *c, Inst inst, uint32_t word) {
  return type_of(&c->types, inst.words[word]);
}

/* What a result or operand must be. A `width` or `count` of 0 means any; a scalar's count is 1. */
typedef struct {
  Kinds kinds;
  uint16_t width, count;
} Shape;

static inline bool has_shape(const Type *type, Shape shape) {
  return type->kind & shape.kinds && (!shape.width || type->width == shape.width) &&
         (!shape.count || type->count == shape.count);
}

/* Word 1 stands for the result. Both give the none type. */
COLD const Type *wrong_shape(Checker *c, Inst inst, uint32_t word, Shape shape);
COLD const Type *wrong_type(Checker *c, Inst inst, uint32_t word, const Type *wanted,
                            const char *reason);

static inline const Type *expect_result_shape(Checker *c, Inst inst, Shape shape) {
  const Type *type = result_type(c, inst);
  return LIKELY(has_shape(type, shape)) ? type : wrong_shape(c, inst, 1, shape);
}

static inline const Type *expect_operand_shape(Checker *c, Inst inst, uint32_t word, Shape shape) {
  const Type *type = operand_type(c, inst, word);
  return LIKELY(has_shape(type, shape)) ? type : wrong_shape(c, inst, word, shape);
}

static inline const Type *expect_result(Checker *c, Inst inst, Kinds kinds) {
  return expect_result_shape(c, inst, (Shape){kinds, 0, 0});
}

static inline const Type *expect_operand(Checker *c, Inst inst, uint32_t word, Kinds kinds) {
  return expect_operand_shape(c, inst, word, (Shape){kinds, 0, 0});
}

/* `reason` names the wanted type, as in "the result's component type". */
static inline const Type *expect_result_is(Checker *c, Inst inst, const Type *wanted,
                                           const char *reason) {
  return LIKELY(result_type(c, inst) == wanted) ? wanted : wrong_type(c, inst, 1, wanted, reason);
}

static inline const Type *expect_operand_is(Checker *c, Inst inst, uint32_t word,
                                            const Type *wanted, const char *reason) {
  return LIKELY(operand_type(c, inst, word) == wanted) ? wanted
                                                       : wrong_type(c, inst, word, wanted, reason);
}

static inline const Type *expect_like_result(Checker *c, Inst inst, uint32_t word) {
  return expect_operand_is(c, inst, word, result_type(c, inst), "the result type");
}

/* A constant instruction, which may be a specialization constant. */
bool expect_constant(Checker *c, Inst inst, uint32_t word);

/* Says no more about an instruction that has been reported, where all else would follow from it. */
static inline void mute(Checker *c, Inst inst) {
  if (has_errors(c)) c->muted_at = inst.at;
}

#endif
