/* Tensor layouts and views, which say how a cooperative matrix lies in memory. */
#ifndef VALIDATE_EXTENSIONS_TENSOR_ADDRESSING_H
#define VALIDATE_EXTENSIONS_TENSOR_ADDRESSING_H

#include "validate/expect.h"
#include "validate/extensions/tensor_addressing.def"

/* Of a layout or view type; 0 for any other, or where specialization decides. */
uint32_t tensor_dimensions(const Checker *c, const Type *type);

/* `opcode` is OpTypeTensorLayoutNV or OpTypeTensorViewNV. */
void expect_tensor_addressing(Checker *c, Inst inst, uint32_t word, uint32_t opcode);

#endif
