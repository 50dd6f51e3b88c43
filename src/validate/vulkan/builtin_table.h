/* What Vulkan asks of each built-in. */
#ifndef VALIDATE_VULKAN_BUILTIN_TABLE_H
#define VALIDATE_VULKAN_BUILTIN_TABLE_H

#include "validate/fixed_types.h"

enum {
  /* With these three the type depends on the stage, so it is checked where the built-in is used. */
  BUILTIN_PER_VERTEX = 1 << 0,    /* a variable may be an array of it, where a stage has vertices */
  BUILTIN_PER_PRIMITIVE = 1 << 1, /* MeshEXT has one for each primitive; see MeshBuiltin */
  BUILTIN_MAY_BE_ARRAY = 1 << 2,  /* SPIRV-Tools lets it be an array in any stage */

  BUILTIN_INDICES = 1 << 3, /* the vertices of a mesh's primitives; see MeshBuiltin */
  BUILTIN_PATCH = 1 << 4,   /* it needs the Patch decoration */
  BUILTIN_NO_MEMBER = 1 << 5
};

typedef struct {
  uint16_t builtin;
  uint8_t type; /* a FixedType */
  uint8_t flags;
  Stages inputs, outputs; /* the stages that may have it in each storage class */
  /* The numbers that end the VUIDs for a wrong stage, storage class and type, and for an input or
   * output in a stage that has it only the other way. 0 where there is none. */
  uint16_t stage_vuid, storage_vuid, type_vuid, input_vuid, output_vuid;
} Builtin;

/* More, for the built-ins that are BUILTIN_PER_PRIMITIVE or BUILTIN_INDICES. */
typedef struct {
  uint16_t builtin;
  uint16_t mode; /* the execution mode that indices go with */
  /* For a lack of that mode or of PerPrimitiveEXT, for a wrong type, and for a wrong length of an
   * array of the built-in, or of an array of blocks. */
  uint16_t lack_vuid, type_vuid, length_vuid, block_length_vuid;
} MeshBuiltin;

enum { BUILTIN_ROW_LIMIT = 128 };

/* Both give NULL for a built-in without rules. */
const Builtin *find_builtin(uint32_t builtin);
const MeshBuiltin *find_mesh_builtin(uint32_t builtin);

/* Below BUILTIN_ROW_LIMIT. */
uint32_t builtin_row(const Builtin *builtin);

#endif
