#include "analysis/types.h"

#include "analysis/constants.h"

static Kinds kind_of_opcode(uint32_t opcode) {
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
  if (LIKELY(opcode < COUNT_OF(core_kinds))) return core_kinds[opcode];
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

static void describe_scalar(Type *type, Inst inst) {
  type->scalar = type;
  type->count = 1;
  if (inst.opcode == OpTypeBool) return;
  const uint32_t width = type->width = inst.words[2];
  if (inst.opcode == OpTypeFloat) {
    type->encoding = (uint16_t)(inst.count > 3 ? inst.words[3] : SPVK_ENCODING_IEEE);
    type->traits = float_traits(type);
    return;
  }
  if (inst.words[3]) type->kind = SINT_SCALAR;
  type->traits = width == 8 ? HAS_INT8 : width == 16 ? HAS_INT16 : width == 64 ? HAS_INT64 : 0;
}

/* What needs no other type. Pointers may be used ahead of their declarations, so this comes first
 * for all types. */
static void describe_alone(const Types *types, Type *type, Inst inst) {
  *type = (Type){.words = inst.words,
                 .element = types->all,
                 .scalar = types->all,
                 .id = inst.words[1],
                 .kind = kind_of_opcode(inst.opcode),
                 .storage_class = NO_STORAGE_CLASS,
                 .opcode = inst.opcode};
  if (type->kind & SCALAR) describe_scalar(type, inst);
  if (type->kind & POINTER) {
    type->storage_class = inst.words[2];
    if (inst.words[2] != StorageClass_PhysicalStorageBuffer) type->traits = HAS_LOGICAL_POINTER;
  }
  if (type->kind & COOP_MATRIX) type->traits = HAS_COOP_MATRIX;
  type->contains = type->kind;
  type->reaches = type->traits;
}

/* Takes in the facts of the type that a word names: all of them if it is held by value. */
static ALWAYS_INLINE const Type *add_part(const Types *types, Type *type, uint32_t word,
                                          bool by_value) {
  const Type *part = part_type(types, type, word);
  type->traits |= part->kind ? part->traits & HAS_BROKEN_PART : HAS_BROKEN_PART;
  type->reaches |= part->reaches;
  if (!by_value) return part;
  type->traits |= part->traits;
  type->contains |= part->contains;
  if (type->kind == STRUCT && part->depth > type->depth) type->depth = part->depth;
  return part;
}

static void set_length(const Types *types, Type *type, uint32_t length_id) {
  uint64_t length;
  if (int_constant(types, length_id, &length))
    type->count = length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
  else
    type->traits |= HAS_UNKNOWN_LENGTH;
}

static void describe_elements(const Types *types, Type *type) {
  const Type *element = type->element = add_part(types, type, 2, true);
  if (type->opcode == OpTypeVector || type->kind == MATRIX) type->count = type->words[3];
  if (type->opcode == OpTypeVectorIdEXT || type->kind == SIZED_ARRAY)
    set_length(types, type, type->words[3]);
  if (type->kind & (VECTOR | MATRIX | COOP_MATRIX)) {
    type->scalar = element->scalar;
    type->width = element->width;
    type->encoding = element->encoding;
  }
  if (type->kind == OTHER_VECTOR && element->kind & SCALAR) {
    type->kind = element->kind * (BOOL_VECTOR / BOOL_SCALAR);
    type->contains = type->kind | element->kind;
  }
}

static void describe_parts(const Types *types, Type *type) {
  const uint32_t word_count = type->words[0] >> 16;
  if (type->kind == TYPED_POINTER) {
    type->element = add_part(types, type, 3, false);
  } else if (type->kind == STRUCT) {
    type->count = word_count - 2;
    for (uint32_t word = 2; word < word_count; word++) add_part(types, type, word, true);
    type->depth++;
  } else if (type->kind == FUNCTION_TYPE) {
    type->count = word_count - 3;
    type->element = add_part(types, type, 2, false);
    for (uint32_t word = 3; word < word_count; word++) add_part(types, type, word, false);
  } else if (type->kind & (COMPOSITE | IMAGE | SAMPLED_IMAGE | TENSOR) ||
             type->opcode == OpTypeNodePayloadArrayAMDX) {
    describe_elements(types, type);
  }
}

bool types_build(Types *types, Arena *arena, const Module *module) {
  static const uint32_t no_words[16] = {0};
  Type *all = ARENA_RAW(arena, Type, module->types.count);
  if (!all) return false;
  *types = (Types){module, all};
  all[0] =
      (Type){.words = no_words, .element = all, .scalar = all, .storage_class = NO_STORAGE_CLASS};
  for (uint32_t i = 1; i < module->types.count; i++)
    describe_alone(types, &all[i], inst_at(module, module->types.items[i]));
  for (uint32_t i = 1; i < module->types.count; i++) describe_parts(types, &all[i]);
  return true;
}
