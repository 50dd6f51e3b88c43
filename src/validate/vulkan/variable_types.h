/* What Vulkan lets a variable of each storage class hold. */
#ifndef VALIDATE_VULKAN_VARIABLE_TYPES_H
#define VALIDATE_VULKAN_VARIABLE_TYPES_H

#include "validate/checker.h"
#include "validate/vulkan/variable_types.def"

void check_vulkan_variable(Checker *c, Inst inst, const Type *data);

/* For an untyped variable that names no data type. */
void check_vulkan_typeless_variable(Checker *c, Inst inst);

#endif
