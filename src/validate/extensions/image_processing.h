/* SPV_QCOM_image_processing and its sequel: textures set aside for weights and block matching. */
#ifndef VALIDATE_EXTENSIONS_IMAGE_PROCESSING_H
#define VALIDATE_EXTENSIONS_IMAGE_PROCESSING_H

#include "validate/checker.h"
#include "validate/extensions/image_processing.def"

COLD void check_ordinary_texture(Checker *c, Inst inst, uint32_t word);

/* Requires that the image operand of an ordinary image instruction is no such texture. */
static inline void forbid_processing_texture(Checker *c, Inst inst, uint32_t word) {
  if (UNLIKELY(has_extension(c->module, SPV_QCOM_image_processing) ||
               has_extension(c->module, SPV_QCOM_image_processing2)))
    check_ordinary_texture(c, inst, word);
}

#endif
