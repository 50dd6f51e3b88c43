#ifndef REFLECT_VERTEX_FORMATS_H
#define REFLECT_VERTEX_FORMATS_H

#include "spvkit/reflect.h"

/* The VkFormat of a type's scalar, vector or column, or 0 if there is none. */
uint32_t vertex_format(const spvk_data_type *type);

#endif
