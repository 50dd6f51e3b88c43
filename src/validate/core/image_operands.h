/* The optional operands of an instruction that samples, reads or writes an image. */
#ifndef VALIDATE_CORE_IMAGE_OPERANDS_H
#define VALIDATE_CORE_IMAGE_OPERANDS_H

#include "validate/core/image_types.h"

#include "validate/core/image_operands.def"

/* What such an instruction does. It has one of the first six, and any of the rest. */
enum {
  IMPLICIT_LOD = 1 << 0,
  EXPLICIT_LOD = 1 << 1,
  GATHERS = 1 << 2,
  FETCHES = 1 << 3,
  READS = 1 << 4,
  WRITES = 1 << 5,
  COMPARES_DEPTH = 1 << 6,
  PROJECTS = 1 << 7,
  IS_SPARSE = 1 << 8
};

typedef struct {
  uint32_t does;
  const Image *image;
  const Type *texel;
} ImageAccess;

/* `word` is where the mask is, or would be. */
void check_image_operands(Checker *c, Inst inst, uint32_t word, const ImageAccess *access);

#endif
