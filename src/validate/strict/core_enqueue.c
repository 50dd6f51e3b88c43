/* The functions that a kernel enqueues, and the ranges that it runs them over. */
#include "validate/strict/core_walk.h"

#include "validate/strict/core_enqueue.def"

enum { FIRST_LOCAL_SIZE_WORD = 13 };

static bool points_to_bytes(const Type *type) {
  return type->kind == UNTYPED_POINTER ||
         (type->kind == TYPED_POINTER && is_sized(type->element, INT_SCALAR, 8));
}

static void check_invoked_type(Checker *c, Inst inst, const Type *signature) {
  bool fits = signature->element->kind == VOID_TYPE &&
              points_to_bytes(parameter_type(&c->types, signature, 0));
  for (uint32_t i = 1; fits && i < signature->count; i++)
    fits = parameter_type(&c->types, signature, i)->storage_class == StorageClass_Workgroup;
  if (!fits)
    report(c, inst, RULE_ENQUEUE_INVOKE,
           "the function of %N must return void and take a pointer to bytes, then only Workgroup "
           "pointers, but is %T",
           signature);
}

static void check_invoke(Checker *c, Inst inst, uint32_t word) {
  const Inst function = inst_of(c->module, inst.words[word]);
  if (function.opcode != OpFunction) {
    report(c, inst, RULE_ENQUEUE_INVOKE, "%O of %N must be a function, but is %P", word,
           function.opcode);
    return;
  }
  const Type *signature = type_named(&c->types, function.words[4]);
  if (signature->kind != FUNCTION_TYPE) return;
  if (first_time(c, RULE_ENQUEUE_INVOKE, signature->id)) check_invoked_type(c, inst, signature);
  if (inst.opcode != OpEnqueueKernel || !signature->count) return;
  const uint32_t sizes = inst.count - (uint32_t)FIRST_LOCAL_SIZE_WORD;
  if (sizes != signature->count - 1)
    report(c, inst, RULE_ENQUEUE_INVOKE, "%I takes %u Workgroup pointers, but %N gives %u sizes",
           function.words[2], signature->count - 1, sizes);
}

static bool is_size(const Checker *c, const Type *type) {
  return is_sized(type, INT_SCALAR, address_width(c));
}

static bool is_size_array(const Checker *c, const Type *type, uint32_t least) {
  return type->kind == SIZED_ARRAY && type->count >= least && type->count <= 3 &&
         is_size(c, type->element);
}

static void check_range(Checker *c, Inst inst) {
  const Type *range = result_type(c, inst), *sizes = operand_type(c, inst, 3);
  bool fits = is_sized(member_type(&c->types, range, 0), INT_SCALAR, 32);
  for (uint32_t i = 1; i < 4; i++) fits &= is_size_array(c, member_type(&c->types, range, i), 3);
  if (!fits)
    report(c, inst, RULE_ENQUEUE_RANGE,
           "the result of %N must hold a 32-bit integer and three arrays of three %u-bit integers, "
           "but is %T",
           (uint32_t)address_width(c), range);
  if (!is_size(c, sizes) && !is_size_array(c, sizes, 2))
    report(c, inst, RULE_ENQUEUE_RANGE,
           "%O of %N must be a %u-bit integer or an array of two or three, but is %T", 3,
           (uint32_t)address_width(c), sizes);
  expect_operand_is(c, inst, 4, sizes, "the type of the global size");
  expect_operand_is(c, inst, 5, sizes, "the type of the global size");
}

static void visit(Checker *c, Inst inst) {
  const uint32_t word = word_of_operand(inst, SPVK_KIND_IdRef, "Invoke");
  if (word) check_invoke(c, inst, word);
  if (inst.opcode == OpBuildNDRange && address_width(c)) check_range(c, inst);
}

void check_strict_enqueue(Checker *c) {
  if (declares(c, Capability_DeviceEnqueue)) walk_sound_instructions(c, visit);
}
