#include "analysis/types.h"

#include "analysis/constants.h"

static NO_INLINE Kinds kind_of_later_opcode(uint32_t opcode) {
  switch (opcode) {
  case OpTypeVectorIdEXT: return OTHER_VECTOR;
  case OpTypeUntypedPointerKHR: return UNTYPED_POINTER;
  case OpTypeCooperativeMatrixKHR: return COOP_MATRIX_KHR;
  case OpTypeCooperativeMatrixNV: return COOP_MATRIX_NV;
  case OpTypeTensorARM: return TENSOR;
  case OpTypeAccelerationStructureKHR: return ACCELERATION_STRUCTURE;
  case OpTypeRayQueryKHR: return RAY_QUERY;
  default: return opcode_is(opcode, CLASS(OPAQUE_TYPE)) ? OTHER_OPAQUE : OTHER_TYPE;
  }
}

static ALWAYS_INLINE Kinds kind_of_opcode(uint32_t opcode) {
  static const Kinds core_kinds[] = {[OpTypeVoid] = VOID_TYPE,
                                     [OpTypeBool] = BOOL_SCALAR,
                                     [OpTypeInt] = UINT_SCALAR,
                                     [OpTypeFloat] = FLOAT_SCALAR,
                                     [OpTypeVector] = OTHER_VECTOR,
                                     [OpTypeMatrix] = MATRIX,
                                     [OpTypeImage] = IMAGE,
                                     [OpTypeSampler] = SAMPLER,
                                     [OpTypeSampledImage] = SAMPLED_IMAGE,
                                     [OpTypeArray] = SIZED_ARRAY,
                                     [OpTypeRuntimeArray] = RUNTIME_ARRAY,
                                     [OpTypeStruct] = STRUCT,
                                     [OpTypeOpaque] = OTHER_OPAQUE,
                                     [OpTypePointer] = TYPED_POINTER,
                                     [OpTypeFunction] = FUNCTION_TYPE};
  return LIKELY(opcode < COUNT_OF(core_kinds)) ? core_kinds[opcode] : kind_of_later_opcode(opcode);
}

static Traits float_traits(const Type *type) {
  switch (type->encoding) {
  case SPVK_ENCODING_IEEE:
    return type->width == 16 ? HAS_FLOAT16 : type->width == 64 ? HAS_FLOAT64 : 0;
  case FPEncoding_BFloat16KHR: return HAS_BFLOAT16;
  case FPEncoding_Float8E4M3EXT:
  case FPEncoding_Float8E5M2EXT: return HAS_FLOAT8;
  default: return HAS_MICRO_FLOAT;
  }
}

static ALWAYS_INLINE void start_type(Type *type, const Type *none, const uint32_t *words,
                                     Kinds kind) {
  *type = (Type){.words = words,
                 .element = none,
                 .scalar = none,
                 .id = words[1],
                 .kind = kind,
                 .contains = kind,
                 .storage_class = NO_STORAGE_CLASS,
                 .opcode = (uint16_t)words[0]};
}

static ALWAYS_INLINE void describe_scalar(Type *type) {
  const uint32_t *words = type->words;
  type->scalar = type;
  type->count = 1;
  if (type->kind == BOOL_SCALAR) return;
  const uint32_t width = type->width = words[2];
  if (type->kind == FLOAT_SCALAR) {
    type->encoding = (uint16_t)(words[0] >> 16 > 3 ? words[3] : SPVK_ENCODING_IEEE);
    type->reaches = type->traits = float_traits(type);
    return;
  }
  type->contains = type->kind = words[3] ? SINT_SCALAR : UINT_SCALAR;
  if (width == 32) return;
  type->traits = width == 8 ? HAS_INT8 : width == 16 ? HAS_INT16 : width == 64 ? HAS_INT64 : 0;
  type->reaches = type->traits;
}

static ALWAYS_INLINE void describe_pointer(Type *type) {
  type->storage_class = type->words[2];
  type->reaches = type->traits =
      type->storage_class == StorageClass_PhysicalStorageBuffer ? 0 : HAS_LOGICAL_POINTER;
}

/* Types are described in order, but one may name a later pointer, or a length whose type is later.
 * This fills in as much of such a type as needs no other. */
static COLD void describe_ahead(const Types *types, uint32_t index) {
  const Inst inst = inst_at(types->module, types->module->types.items[index]);
  Type *type = &types->all[index];
  start_type(type, types->all, inst.words, kind_of_opcode(inst.opcode));
  if (type->kind & SCALAR) describe_scalar(type);
  if (type->kind & POINTER) describe_pointer(type);
}

static COLD const Type *later_part(const Types *types, const Type *type, uint32_t word) {
  const Type *part = type_named(types, type->words[word]);
  if (part > type) describe_ahead(types, type_index(types, part));
  return part_type(types, type, word);
}

/* Takes in the facts of the type that a word names: all of them if it is held by value. */
static ALWAYS_INLINE const Type *add_part(const Types *types, Type *type, uint32_t word,
                                          bool by_value) {
  const Type *part = type_named(types, type->words[word]);
  if (UNLIKELY(part >= type)) part = later_part(types, type, word);
  if (UNLIKELY(!part->kind)) type->traits |= HAS_BROKEN_PART;
  type->traits |= by_value ? part->traits : part->traits & HAS_BROKEN_PART;
  type->reaches |= part->reaches;
  if (by_value) type->contains |= part->contains;
  return part;
}

static void set_length(const Types *types, Type *type, uint32_t length_id) {
  const uint32_t length_type = def_of(types->module, length_id)->type;
  if (length_type > type_index(types, type)) describe_ahead(types, length_type);
  uint64_t length;
  if (int_constant(types, length_id, &length))
    type->count = length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
  else
    type->traits |= HAS_UNKNOWN_LENGTH;
}

static ALWAYS_INLINE void describe_elements(const Types *types, Type *type) {
  const Type *element = type->element = add_part(types, type, 2, true);
  if (type->opcode == OpTypeVector || type->kind == MATRIX)
    type->count = type->words[3];
  else if (type->opcode == OpTypeVectorIdEXT || type->kind == SIZED_ARRAY)
    set_length(types, type, type->words[3]);
  if (!(type->kind & (VECTOR | MATRIX | COOP_MATRIX))) return;
  type->scalar = element->scalar;
  type->width = element->width;
  type->encoding = element->encoding;
  if (type->kind == OTHER_VECTOR && element->kind & SCALAR) {
    type->kind = element->kind * (BOOL_VECTOR / BOOL_SCALAR);
    type->contains = type->kind | element->kind;
  }
}

static ALWAYS_INLINE void describe_struct(const Types *types, Type *type) {
  const uint32_t word_count = type->words[0] >> 16;
  uint32_t depth = 0;
  for (uint32_t word = 2; word < word_count; word++) {
    const Type *member = add_part(types, type, word, true);
    if (member->depth > depth) depth = member->depth;
  }
  type->count = word_count - 2;
  type->depth = depth + 1;
}

static ALWAYS_INLINE void describe_function(const Types *types, Type *type) {
  const uint32_t word_count = type->words[0] >> 16;
  type->count = word_count - 3;
  type->element = add_part(types, type, 2, false);
  for (uint32_t word = 3; word < word_count; word++) add_part(types, type, word, false);
}

static ALWAYS_INLINE void describe_type(const Types *types, Type *type, Inst inst) {
  const Kinds kind = kind_of_opcode(inst.opcode);
  start_type(type, types->all, inst.words, kind);
  if (kind & POINTER) {
    describe_pointer(type);
    if (kind == TYPED_POINTER) type->element = add_part(types, type, 3, false);
  } else if (kind & SCALAR) {
    describe_scalar(type);
  } else if (kind == STRUCT) {
    describe_struct(types, type);
  } else if (kind == FUNCTION_TYPE) {
    describe_function(types, type);
  } else if (kind & (COMPOSITE | IMAGE | SAMPLED_IMAGE | TENSOR) ||
             inst.opcode == OpTypeNodePayloadArrayAMDX) {
    if (kind & COOP_MATRIX) type->reaches = type->traits = HAS_COOP_MATRIX;
    describe_elements(types, type);
  }
}

bool types_build(Types *types, Arena *arena, const Module *module) {
  static const uint32_t no_words[16] = {0};
  Type *all = ARENA_RAW(arena, Type, module->types.count);
  if (!all) return false;
  *types = (Types){module, all, 0};
  start_type(all, all, no_words, 0);
  for (uint32_t i = 1; i < module->types.count; i++) {
    describe_type(types, &all[i], inst_at(module, module->types.items[i]));
    types->traits |= all[i].traits;
  }
  return true;
}
