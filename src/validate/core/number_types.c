/* The declarations of integers and floats, and of vectors and matrices of them. */
#include "validate/core/id_uses.h"
#include "validate/core/type_parts.h"

/* A capability for storing a small type is enough to declare it. */
static bool may_store(const Checker *c, uint32_t width) {
  if (width == 8)
    return declares(c, Capability_StorageBuffer8BitAccess) ||
           declares(c, Capability_StoragePushConstant8) ||
           declares(c, Capability_WorkgroupMemoryExplicitLayout8BitAccessKHR);
  return declares(c, Capability_StorageBuffer16BitAccess) ||
         declares(c, Capability_StoragePushConstant16) ||
         declares(c, Capability_StorageInputOutput16) ||
         declares(c, Capability_WorkgroupMemoryExplicitLayout16BitAccessKHR);
}

/* Once the lack of the capability is an error, each use of the type would only repeat it. */
static void require_small_type(Checker *c, Inst inst, uint32_t capability) {
  require_type_capability(c, inst, capability);
  if (has_errors(c)) c->storage_traits &= (Traits)~declared_type(c, inst)->traits;
}

static void check_int_width(Checker *c, Inst inst, uint32_t width) {
  if (width == 8 || width == 16) {
    if (!may_store(c, width))
      require_small_type(c, inst, width == 8 ? Capability_Int8 : Capability_Int16);
  } else if (width == 64) {
    require_type_capability(c, inst, Capability_Int64);
  } else if (!width || !declares(c, Capability_ArbitraryPrecisionIntegersALTERA)) {
    if (width == 4) {
      require_type_capability(c, inst, Capability_Int4TypeINTEL);
      return;
    }
    report(c, inst, RULE_TYPE_WIDTH, "an integer must have 8, 16, 32 or 64 bits, but has %u",
           width);
    give_up_type(c, declared_type(c, inst));
  }
}

void check_int_type(Checker *c, Inst inst) {
  const uint32_t width = inst.words[2], signedness = inst.words[3];
  /* SPIRV-Tools looks at the signedness of 32-bit integers alone. */
  const Rule *rule = width == 32 ? RULE_TYPE_SIGNEDNESS : RULE_TYPE_SIGNEDNESS_STRICT;
  if (width != 32) check_int_width(c, inst, width);
  if (signedness > 1)
    report(c, inst, rule, "signedness must be 0 or 1, but is %u", signedness);
  else if (signedness && declares(c, Capability_Kernel))
    report(c, inst, rule,
           "with the Kernel capability integers have no sign, so signedness must be 0");
}

static uint32_t width_of_encoding(uint32_t encoding) {
  switch (encoding) {
  case FPEncoding_BFloat16KHR: return 16;
  case FPEncoding_Float6E2M3EXT:
  case FPEncoding_Float6E3M2EXT: return 6;
  case FPEncoding_Float4E2M1EXT: return 4;
  default: return 8;
  }
}

static bool may_declare_half(const Checker *c) {
  return may_store(c, 16) || declares(c, Capability_Float16Buffer) ||
         has_extension(c->module, SPV_AMD_gpu_shader_half_float) ||
         has_extension(c->module, SPV_AMD_gpu_shader_half_float_fetch);
}

void check_float_type(Checker *c, Inst inst) {
  const uint32_t width = inst.words[2];
  if (inst.count > 3) {
    if (width != width_of_encoding(inst.words[3]))
      report(c, inst, RULE_TYPE_WIDTH, "a %E float has %u bits, but this one has %u",
             SPVK_KIND_FPEncoding, inst.words[3], width_of_encoding(inst.words[3]), width);
  } else if (width == 16) {
    if (!may_declare_half(c)) require_small_type(c, inst, Capability_Float16);
  } else if (width == 64) {
    require_type_capability(c, inst, Capability_Float64);
  } else if (width != 32) {
    report(c, inst, RULE_TYPE_WIDTH,
           "a float that names no encoding must have 16, 32 or 64 bits, but has %u", width);
    give_up_type(c, declared_type(c, inst));
  }
}

void check_vector_type(Checker *c, Inst inst) {
  const Kinds pointers = declares(c, Capability_MaskedGatherScatterINTEL) ? TYPED_POINTER : 0;
  const uint32_t count = inst.words[3];
  expect_type_part(c, inst, 2, SCALAR | pointers);
  if (count >= 2 && count <= 4) return;
  const bool kernel_size = count == 8 || count == 16;
  if (count && declares(c, Capability_LongVectorEXT)) return;
  if (kernel_size && declares(c, Capability_Vector16)) return;
  give_up_type(c, declared_type(c, inst));
  if (!count)
    report(c, inst, RULE_TYPE_VECTOR_SIZE, "a vector must have components, but has 0");
  else if (!kernel_size || first_time(c, RULE_TYPE_VECTOR_SIZE, 0))
    report(c, inst, RULE_TYPE_VECTOR_SIZE,
           "a vector must have 2 to 4 components, but has %u; add OpCapability %s", count,
           kernel_size ? "Vector16 or LongVectorEXT" : "LongVectorEXT");
}

void check_sized_vector_type(Checker *c, Inst inst) {
  expect_type_part(c, inst, 2, declares(c, Capability_LongVectorEXT) ? SCALAR : NUMERIC_SCALAR);
  expect_length(c, inst, 3);
  expect_operand_shape(c, inst, 3, (Shape){INT_SCALAR, 32, 0});
}

void check_matrix_type(Checker *c, Inst inst) {
  const Type *column = expect_type_part(c, inst, 2, FLOAT_VECTOR);
  if (column->opcode != OpTypeVector)
    report(c, inst, RULE_TYPE_PART, "a matrix's column must come from OpTypeVector, but is %P",
           column->opcode);
  if (inst.words[3] >= 2 && inst.words[3] <= 4) return;
  report(c, inst, RULE_TYPE_MATRIX_SIZE, "a matrix must have 2 to 4 columns, but has %u",
         inst.words[3]);
  give_up_type(c, declared_type(c, inst));
}
