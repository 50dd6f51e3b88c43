/* Atomic instructions. */
#include "validate/core/memory_semantics.h"
#include "validate/expect.h"

#include "validate/core/atomics.def"

/* Where atomics may work on a storage class. */
enum { IN_CORE = 1, IN_SHADER = 2, IN_VULKAN = 4, IN_OPENCL = 8, IN_OPENCL_1 = 16 };

static uint32_t places_with_atomics(uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case StorageClass_Image:
  case StorageClass_TaskPayloadWorkgroupEXT: return IN_CORE | IN_SHADER | IN_VULKAN;
  case StorageClass_Workgroup: return IN_CORE | IN_SHADER | IN_VULKAN | IN_OPENCL | IN_OPENCL_1;
  case StorageClass_CrossWorkgroup: return IN_CORE | IN_SHADER | IN_OPENCL | IN_OPENCL_1;
  case StorageClass_Generic: return IN_CORE | IN_SHADER | IN_OPENCL;
  case StorageClass_AtomicCounter: return IN_CORE | IN_SHADER;
  case StorageClass_Function: return IN_CORE | IN_OPENCL | IN_OPENCL_1;
  default: return 0;
  }
}

static void check_storage_class(Checker *c, Inst inst, uint32_t word, uint32_t storage_class) {
  uint32_t needed = IN_CORE;
  if (declares(c, Capability_Shader)) needed |= c->vulkan ? IN_VULKAN : IN_SHADER;
  if (c->opencl) needed |= c->env->api_version == 12 ? IN_OPENCL_1 : IN_OPENCL;
  const uint32_t missing = needed & ~places_with_atomics(storage_class);
  if (LIKELY(!missing)) return;
  report(c, inst, RULE_ATOMIC_STORAGE_CLASS, "%O points into %E, where %s has no atomics", word,
         SPVK_KIND_StorageClass, storage_class,
         missing & IN_CORE     ? "SPIR-V"
         : missing & IN_SHADER ? "a shader"
                               : c->env->name);
  note_definition(c, inst.words[word]);
}

/* `data` is the type that the instruction reads or writes. */
static void check_pointer(Checker *c, Inst inst, uint32_t word, const Type *data) {
  const Type *pointer = expect_operand(c, inst, word, POINTER);
  check_storage_class(c, inst, word, pointer->storage_class);
  if (pointer->kind == TYPED_POINTER && pointer->element != data) {
    report(c, inst, RULE_ATOMIC_POINTEE, "%N works on %T, but %O points to %T", data, word,
           pointer->element);
    note_definition(c, inst.words[word]);
  }
  if (is_sized(data, INT_SCALAR, 64) && !declares(c, Capability_Int64Atomics))
    report(c, inst, RULE_ATOMIC_CAPABILITY, "%N works on %T; add OpCapability Int64Atomics", data);
}

/* For the usual form: a result, a pointer, a scope, semantics, and perhaps a value. */
static void check_operands(Checker *c, Inst inst, const Type *result) {
  enum { VALUE = 6 };
  check_pointer(c, inst, 3, result);
  check_scope_and_semantics(c, inst, 4);
  if (inst.count > VALUE) expect_like_result(c, inst, VALUE);
}

static const Type *expect_scalar_or_half_vector(Checker *c, Inst inst, Kinds scalars) {
  const Type *result = result_type(c, inst);
  if (!is_sized(result, FLOAT_VECTOR, 16) || (result->count != 2 && result->count != 4))
    return expect_result(c, inst, scalars);
  if (!declares(c, Capability_AtomicFloat16VectorNV))
    report(c, inst, RULE_ATOMIC_CAPABILITY,
           "%N works on %T; add OpCapability AtomicFloat16VectorNV", result);
  return result;
}

void check_atomic_load(Checker *c, Inst inst) {
  check_operands(c, inst, expect_result(c, inst, NUMERIC_SCALAR));
}

void check_atomic_store(Checker *c, Inst inst) {
  check_pointer(c, inst, 1, operand_type(c, inst, 4));
  check_scope_and_semantics(c, inst, 2);
  expect_operand(c, inst, 4, NUMERIC_SCALAR);
}

void check_atomic_exchange(Checker *c, Inst inst) {
  check_operands(c, inst, expect_scalar_or_half_vector(c, inst, NUMERIC_SCALAR));
}

void check_atomic_compare_exchange(Checker *c, Inst inst) {
  enum { VALUE = 7, COMPARATOR };
  check_pointer(c, inst, 3, expect_result(c, inst, INT_SCALAR));
  check_scope_and_both_semantics(c, inst, 4);
  expect_like_result(c, inst, VALUE);
  expect_like_result(c, inst, COMPARATOR);
}

void check_integer_atomic(Checker *c, Inst inst) {
  check_operands(c, inst, expect_result(c, inst, INT_SCALAR));
}

void check_float_atomic(Checker *c, Inst inst) {
  static const struct {
    uint16_t width, add, min_max;
  } needs[] = {{16, Capability_AtomicFloat16AddEXT, Capability_AtomicFloat16MinMaxEXT},
               {32, Capability_AtomicFloat32AddEXT, Capability_AtomicFloat32MinMaxEXT},
               {64, Capability_AtomicFloat64AddEXT, Capability_AtomicFloat64MinMaxEXT}};
  const Type *result = expect_scalar_or_half_vector(c, inst, FLOAT_SCALAR);
  check_operands(c, inst, result);
  if (!declares(c, Capability_Shader)) return;
  for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
    const uint32_t capability = inst.opcode == OpAtomicFAddEXT ? needs[i].add : needs[i].min_max;
    if (is_sized(result, FLOAT_SCALAR, needs[i].width) && !declares(c, capability))
      report(c, inst, RULE_ATOMIC_CAPABILITY, "%N works on %T; add OpCapability %E", result,
             SPVK_KIND_Capability, capability);
  }
}

void check_atomic_flag(Checker *c, Inst inst) {
  const bool has_result = inst.opcode == OpAtomicFlagTestAndSet;
  const uint32_t word = has_result ? 3 : 1;
  if (has_result) expect_result(c, inst, BOOL_SCALAR);
  const Type *pointer = expect_operand(c, inst, word, TYPED_POINTER);
  check_storage_class(c, inst, word, pointer->storage_class);
  if (!is_sized(pointer->element, INT_SCALAR, 32))
    report(c, inst, RULE_ATOMIC_POINTEE, "a flag is a 32-bit integer, but %O points to %T", word,
           pointer->element);
  check_scope_and_semantics(c, inst, word + 1);
}
