/* What each decoration may be put on. */
#ifndef VALIDATE_CORE_DECORATION_TABLE_H
#define VALIDATE_CORE_DECORATION_TABLE_H

#include "grammar/grammar.h"

typedef enum {
  ON_ANY_ID,
  ON_NO_ID,
  ON_STRUCT,
  ON_ARRAY,
  ON_ARRAY_OR_POINTER,
  ON_BYTE_ARRAY,
  ON_SPEC_CONSTANT,
  ON_VARIABLE,
  ON_MEMORY_OBJECT,
  ON_MATRIX_CONVERSION
} DecorationTarget;

/* The storage classes that Vulkan allows the target. */
typedef enum {
  IN_ANY_STORAGE,
  IN_INPUT,
  IN_OUTPUT,
  IN_INPUT_OR_OUTPUT,
  IN_LOCATED_STORAGE,
  IN_BOUND_STORAGE,
  IN_UNIFORM_CONSTANT
} DecorationStorage;

enum {
  NOT_ON_MEMBERS = 1 << 0,
  TAKES_IDS = 1 << 1, /* so it goes with OpDecorateId */
  MAY_REPEAT = 1 << 2
};

typedef struct {
  uint8_t target, flags, storage;
} DecorationRow;

enum { CORE_DECORATION_LIMIT = Decoration_MaxByteOffsetId + 1 };

extern const DecorationRow core_decoration_rows[CORE_DECORATION_LIMIT];

DecorationRow extension_decoration_row(uint32_t kind);

static inline DecorationRow decoration_row(uint32_t kind) {
  return kind < CORE_DECORATION_LIMIT ? core_decoration_rows[kind] : extension_decoration_row(kind);
}

#endif
