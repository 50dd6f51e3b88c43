/* Conversions that keep the bits, and conversions of pointers. */
#include "validate/core/componentwise.h"
#include "validate/core/memory.h"
#include "validate/extensions/cooperative_matrices.h"

#include "validate/core/casts.def"

/* A pointer, or the integer that stands for it, comes in vectors only for gathers and scatters. */
static Kinds with_lanes(const Checker *c, Kinds scalars, Kinds vectors) {
  return declares(c, Capability_MaskedGatherScatterINTEL) ? scalars | vectors : scalars;
}

static void check_address(Checker *c, Inst inst, const Type *pointers, const Type *integers) {
  const Type *pointer = is_kind(pointers, VECTOR) ? pointers->element : pointers;
  const uint32_t model = c->module->addressing_model;
  /* SPIRV-Tools lets a vector turn into a scalar. */
  if (is_kind(pointers, VECTOR) != is_kind(integers, VECTOR))
    report(c, inst,
           is_kind(result_type(c, inst), VECTOR) ? RULE_POINTER_ADDRESS : RULE_OPERAND_TYPE_STRICT,
           "%N needs one pointer for each integer, but has %T and %T", pointers, integers);
  else if (is_kind(pointers, VECTOR))
    expect_count_of(c, inst, 3, result_type(c, inst), "the result");
  if (!is_kind(pointer, POINTER))
    report(c, inst, RULE_POINTER_ADDRESS, "%N needs pointers, but has %T", pointers);
  else if (model == AddressingModel_Logical && c->memory->logical)
    report(c, inst, RULE_POINTER_ADDRESS, "%N needs a physical addressing model, not Logical");
  else if (model != AddressingModel_PhysicalStorageBuffer64)
    return;
  else if (pointer->storage_class != StorageClass_PhysicalStorageBuffer)
    report(c, inst, RULE_POINTER_ADDRESS,
           "only PhysicalStorageBuffer pointers have addresses here, but %N has %T", pointer);
  else if (c->vulkan && integers->width != 64)
    report(c, inst, RULE_POINTER_ADDRESS_WIDTH, "an address must be 64 bits wide, but %N has %T",
           integers);
}

void check_pointer_to_integer(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, with_lanes(c, UINT_SCALAR, UINT_VECTOR));
  check_address(c, inst, expect_operand(c, inst, 3, with_lanes(c, POINTER, OTHER_VECTOR)), result);
}

void check_integer_to_pointer(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, with_lanes(c, POINTER, OTHER_VECTOR));
  check_address(c, inst, result, expect_operand(c, inst, 3, with_lanes(c, INT_SCALAR, INT_VECTOR)));
}

static bool has_generic_form(uint32_t storage_class) {
  return storage_class == StorageClass_Workgroup || storage_class == StorageClass_CrossWorkgroup ||
         storage_class == StorageClass_Function || storage_class == StorageClass_CodeSectionINTEL;
}

void check_generic_cast(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, POINTER),
             *source = expect_operand(c, inst, 3, POINTER);
  const Type *generic = inst.opcode == OpPtrCastToGeneric ? result : source;
  const Type *specific = inst.opcode == OpPtrCastToGeneric ? source : result;
  if (generic->storage_class != StorageClass_Generic || !has_generic_form(specific->storage_class))
    report(c, inst, RULE_POINTER_GENERIC_CAST,
           "%N casts %s Generic, %s Workgroup, CrossWorkgroup, Function or CodeSectionINTEL, but "
           "turns %T into %T",
           generic == result ? "to" : "from", generic == result ? "from" : "to", source, result);
  else if (inst.count > 4 && inst.words[4] != result->storage_class)
    report(c, inst, RULE_POINTER_GENERIC_CAST, "%N casts to %E, but its result is %T",
           SPVK_KIND_StorageClass, inst.words[4], result);
  else if (result->element != source->element)
    report(c, inst, RULE_POINTER_GENERIC_CAST, "%N must keep the pointee, but turns %T into %T",
           source, result);
}

static void check_pointer_bitcast(Checker *c, Inst inst, const Type *other) {
  const bool takes_vectors =
      c->module->minor_version >= 5 || has_extension(c->module, SPV_KHR_physical_storage_buffer);
  if (is_kind(other, POINTER | INT_SCALAR) || (takes_vectors && is_sized(other, INT_VECTOR, 32)))
    return;
  report(c, inst, RULE_BITCAST_POINTER,
         "%N pairs a pointer with a pointer, an integer or, from SPIR-V 1.5 or with "
         "SPV_KHR_physical_storage_buffer, a vector of 32-bit integers; but has %T",
         other);
}

void check_bitcast(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, INTS | FLOATS | POINTER | COOP_MATRIX);
  const Type *source = expect_operand(
      c, inst, 3, is_kind(result, COOP_MATRIX) ? result->kind : INTS | FLOATS | POINTER);
  if (UNLIKELY((result->kind | source->kind) & POINTER)) {
    check_pointer_bitcast(c, inst, is_kind(result, POINTER) ? source : result);
  } else {
    const bool is_matrix = is_kind(result, COOP_MATRIX);
    const uint64_t result_bits = (uint64_t)result->width * (is_matrix ? 1 : result->count);
    const uint64_t source_bits = (uint64_t)source->width * (is_matrix ? 1 : source->count);

    if (is_matrix) expect_matrix_shape(c, inst, 3, false);
    if (result_bits != source_bits)
      report(c, inst, RULE_BITCAST_SIZE, "%N must keep the size, but %T has %U bits and %T has %U",
             source, source_bits, result, result_bits);
  }
  forbid_storage_only_conversion(c, inst);
}

void check_bitcast_extract(Checker *c, Inst inst) {
  const Type *result = result_type(c, inst), *base = operand_type(c, inst, 3);
  if (c->vulkan && (!is_kind(result, FLOATS) || result->width >= 8))
    report_vuid(c, inst, RULE_BITCAST_EXTRACT, 12468,
                "in Vulkan the result of %N must be of 4- or 6-bit floats, but is %T", result);
  if (c->vulkan && !is_kind(base, INTS))
    report_vuid(c, inst, RULE_BITCAST_EXTRACT, 12469,
                "in Vulkan %O of %N must be of integers, but is %T", 3, base);
  expect_result(c, inst, INTS | FLOATS);
  expect_operand(c, inst, 3, INTS | FLOATS);
  expect_count_of(c, inst, 3, result, "the result");
  expect_operand(c, inst, 4, INT_SCALAR);
  if (base->width <= result->width)
    report(c, inst, RULE_OPERAND_COMPONENT_WIDTH,
           "%O of %N must be wider than the result, %T, but is %T", 3, result, base);
}

void check_address_to_acceleration_structure(Checker *c, Inst inst) {
  expect_result(c, inst, ACCELERATION_STRUCTURE);
  const bool is_pair = is_kind(operand_type(c, inst, 3), VECTOR);
  expect_operand_shape(c, inst, 3,
                       is_pair ? (Shape){UINT_VECTOR, 32, 2} : (Shape){UINT_SCALAR, 64, 0});
}
