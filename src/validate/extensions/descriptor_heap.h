/* Descriptors that are read from a heap. */
#ifndef VALIDATE_EXTENSIONS_DESCRIPTOR_HEAP_H
#define VALIDATE_EXTENSIONS_DESCRIPTOR_HEAP_H

#include "validate/checker.h"
#include "validate/extensions/descriptor_heap.def"

/* For an OpLoad of `data` in a Vulkan module that may have heaps. */
void check_descriptor_load(Checker *c, Inst inst, const Type *data);

#endif
