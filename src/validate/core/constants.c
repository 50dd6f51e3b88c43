/* Constants, specialization constants and undefined values. */
#include "validate/core/componentwise.h"
#include "validate/core/small_types.h"
#include "validate/core/type_facts.h"
#include "validate/expect.h"
#include "validate/pass.h"

#include "validate/core/constants.def"

static void forbid_storage_only(Checker *c, Inst inst, const Type *type) {
  const Traits small = type->reaches & c->storage_traits;
  if (LIKELY(!small) || is_kind(type, POINTER)) return;
  if (first_time(c, RULE_SMALL_TYPE_USE, type->scalar->id))
    report(c, inst, RULE_SMALL_TYPE_USE,
           "%N cannot make %T, which may only be stored; add OpCapability %s", type,
           full_capability(small));
}

void check_undefined_value(Checker *c, Inst inst) {
  forbid_storage_only(c, inst, expect_result(c, inst, ANY_TYPE & ~VOID_TYPE));
}

void check_boolean_constant(Checker *c, Inst inst) { expect_result(c, inst, BOOL_SCALAR); }

/* `high` is the last word of a literal whose type does not fill it. */
static void check_spare_bits(Checker *c, Inst inst, const Type *type, uint32_t high) {
  const uint32_t used = type->width % 32, spare = UINT32_MAX << used;
  const bool negative = type->kind == SINT_SCALAR && high >> (used - 1) & 1;
  const uint32_t wanted = negative ? high | spare : high & ~spare;
  if (high != wanted)
    report(c, inst, RULE_LITERAL_HIGH_BITS,
           "a literal of %T must %s its word, as in %x, but it is %x", type,
           negative ? "extend its sign through" : "leave 0 in the rest of", wanted, high);
}

void check_number_constant(Checker *c, Inst inst) {
  const Type *type = result_type(c, inst);
  if (LIKELY(type->width % 32 == 0)) return;
  forbid_storage_only(c, inst, type);
  check_spare_bits(c, inst, type, inst.words[inst.count - 1]);
}

static bool has_narrow_integers(const Checker *c) {
  for (uint32_t i = 1; i < c->module->types.count; i++)
    if (is_kind(&c->types.all[i], INT_SCALAR) && c->types.all[i].width % 32) return true;
  return false;
}

void check_case_literals(Checker *c) {
  const Module *module = c->module;
  if (module->blocks.count <= 2 || !has_narrow_integers(c)) return;
  for (uint32_t block = 1; block < module->blocks.count; block++) {
    const uint32_t at = module->blocks.items[block].terminator;
    const Inst inst = at ? inst_at(module, at) : no_inst(module);
    if (inst.opcode != OpSwitch) continue;
    const Type *selector = operand_type(c, inst, 1);
    if (!is_kind(selector, INT_SCALAR) || selector->width % 32 == 0) continue;
    const uint32_t literal_words = selector->width / 32 + 1;
    for (uint32_t word = 2 + literal_words; word < inst.count; word += literal_words + 1)
      check_spare_bits(c, inst, selector, inst.words[word]);
  }
}

static void check_constant_parts(Checker *c, Inst inst) {
  const bool may_vary = opcode_is(inst.opcode, CLASS(SPEC_CONSTANT));
  for (uint32_t word = 3; word < inst.count; word++) {
    const uint32_t opcode = opcode_of(c->module, inst.words[word]);
    if (!opcode_is(opcode, CLASS(CONSTANT_OR_UNDEF)))
      report(c, inst, RULE_CONSTANT_PART, "%O of %N must be a constant, but comes from %P", word,
             opcode);
    else if (!may_vary && opcode_is(opcode, CLASS(SPEC_CONSTANT)))
      report(c, inst, RULE_CONSTANT_PART,
             "%O is a specialization constant, so %N must be its OpSpecConstant counterpart", word);
    else
      continue;
    note_definition(c, inst.words[word]);
    mute(c, inst);
  }
}

static void expect_given(Checker *c, Inst inst, const Type *result, uint64_t wanted) {
  if (inst.count - 3u == wanted) return;
  /* SPIRV-Tools counts the parts of an array only if its length has 32 bits. */
  const bool odd_length =
      result->kind == SIZED_ARRAY && type_of(&c->types, result->words[3])->width != 32;
  report(c, inst, odd_length ? RULE_CONSTANT_PART_COUNT_STRICT : RULE_CONSTANT_PART_COUNT,
         "%T has %U parts, but %N is given %u", result, wanted, inst.count - 3u);
  mute(c, inst);
}

static bool is_shaped_tensor(const Type *type) {
  return type->kind == TENSOR && type->words[0] >> 16 > 4;
}

/* The constant that lists a shaped tensor's dimensions, from word 3 on; otherwise no_inst. */
static Inst tensor_shape(const Checker *c, const Type *tensor) {
  const Inst shape = inst_of(c->module, tensor->words[4]);
  const bool lists = shape.opcode == OpConstantComposite || shape.opcode == OpSpecConstantComposite;
  return lists && shape.count > 3 ? shape : no_inst(c->module);
}

static bool is_inner_shape(const Checker *c, Inst outer, Inst inner) {
  if (inner.count + 1 != outer.count) return false;
  for (uint32_t word = 3; word < inner.count; word++) {
    uint64_t wanted, found;
    if (int_constant(&c->types, outer.words[word + 1], &wanted) &&
        int_constant(&c->types, inner.words[word], &found) && wanted != found)
      return false;
  }
  return true;
}

/* Whether `part` is `tensor` without its outermost dimension, as far as that is known. */
static bool is_tensor_slice(Checker *c, const Type *tensor, const Type *part) {
  enum { UNKNOWN, SLICE, NO_SLICE };
  static const char key = 0;
  if (!is_shaped_tensor(part) || part->element != tensor->element) return false;
  const Inst outer = tensor_shape(c, tensor), inner = tensor_shape(c, part);
  IntMap *answers = kept_state(c, &key, sizeof *answers); /* shapes may be long */
  if (outer.opcode != OpConstantComposite || inner.opcode != OpConstantComposite || !answers)
    return true;
  uint32_t *answer = int_map_at(c->arena, answers, pair_key(outer.at, inner.at));
  if (answer && *answer == UNKNOWN) *answer = is_inner_shape(c, outer, inner) ? SLICE : NO_SLICE;
  return !answer || *answer == SLICE;
}

static void check_tensor_parts(Checker *c, Inst inst, const Type *tensor) {
  uint64_t rank, outermost;
  if (!is_shaped_tensor(tensor)) {
    report(c, inst, RULE_CONSTANT_PART_COUNT, "%N needs a tensor with a shape, but %T has none",
           tensor);
    return;
  }
  const Inst shape = tensor_shape(c, tensor);
  if (shape.at && int_constant(&c->types, shape.words[3], &outermost))
    expect_given(c, inst, tensor, outermost);
  if (!int_constant(&c->types, tensor->words[3], &rank)) return;
  for (uint32_t word = 3; word < inst.count; word++) {
    const Type *part = operand_type(c, inst, word);
    if (rank == 1)
      expect_operand_is(c, inst, word, tensor->element, "the tensor's element type");
    else if (!is_tensor_slice(c, tensor, part))
      report(c, inst, RULE_TYPE_MISMATCH,
             "%O of %N must be %T without its outermost dimension, but is %T", word, tensor, part);
  }
}

void check_composite_constant(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, COMPOSITE | TENSOR);
  check_constant_parts(c, inst);
  if (result->kind == TENSOR) {
    check_tensor_parts(c, inst, result);
  } else if (result->kind != RUNTIME_ARRAY) {
    if (is_kind(result, COOP_MATRIX))
      expect_given(c, inst, result, 1);
    else if (result->count || result->kind == STRUCT)
      expect_given(c, inst, result, result->count);
    for (uint32_t word = 3; word < inst.count; word++)
      expect_operand_is(c, inst, word, member_type(&c->types, result, word - 3),
                        "the type of its place in the result");
  }
  forbid_storage_only(c, inst, result);
}

COLD void check_replicated_constant(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, COMPOSITE | TENSOR);
  check_constant_parts(c, inst);
  if (result->kind == STRUCT && facts_of_type(c, result) & MEMBERS_DIFFER)
    report(c, inst, RULE_TYPE_MISMATCH, "%N needs parts of one type, but those of %T differ",
           result);
  else if (result->kind != STRUCT || result->count)
    expect_operand_is(c, inst, 3, member_type(&c->types, result, 0),
                      "the type of each part of the result");
  forbid_storage_only(c, inst, result);
}

void check_sampler_constant(Checker *c, Inst inst) { expect_result(c, inst, SAMPLER); }

void check_null_constant(Checker *c, Inst inst) {
  const Type *type = result_type(c, inst);
  if (type->contains & ~(SCALAR | VECTOR | MATRIX | SIZED_ARRAY | STRUCT) &&
      facts_of_type(c, type) & LACKS_NULL)
    report(c, inst, RULE_CONSTANT_NULL, "%T has no null value", type);
  forbid_storage_only(c, inst, type);
}

COLD void check_data_constant(Checker *c, Inst inst) {
  const Type *array = expect_result(c, inst, SIZED_ARRAY);
  const uint64_t wanted = ((uint64_t)array->count * array->element->width + 31) / 32;
  const uint32_t given = inst.count - 3u;
  if (!is_kind(array->element, INT_SCALAR))
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must be an array of integers, but is %T",
           array);
  else if (!given)
    report(c, inst, RULE_CONSTANT_PART_COUNT, "%N has no data, but no array is empty");
  else if (array->count && given != wanted)
    report(c, inst, RULE_CONSTANT_PART_COUNT, "%T takes %U words of data, but %N has %u", array,
           wanted, given);
  forbid_storage_only(c, inst, array);
}

COLD void check_size_constant(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, INT_SCALAR);
  const Type *subject = type_named(&c->types, inst.words[3]);
  if (result->width != 32 && result->width != 64)
    report(c, inst, RULE_RESULT_TYPE, "the result of %N must have 32 or 64 bits, but is %T",
           result);
  if (!is_kind(subject, IMAGE | SAMPLER | ACCELERATION_STRUCTURE | TENSOR) &&
      subject->opcode != OpTypeBufferEXT)
    report(c, inst, RULE_CONSTANT_SUBJECT, "%O of %N must be a descriptor's type, but is %P", 3,
           opcode_of(c->module, inst.words[3]));
}

COLD void check_function_pointer_constant(Checker *c, Inst inst) {
  const Type *pointer = expect_result(c, inst, POINTER);
  const Inst function = inst_of(c->module, inst.words[3]);
  if (function.opcode != OpFunction)
    report(c, inst, RULE_CONSTANT_SUBJECT, "%O of %N must be a function, but comes from %P", 3,
           function.opcode);
  else if (expect_strictly(c, inst, 1, pointer->kind == TYPED_POINTER, "a typed pointer") &&
           function.words[4] != pointer->element->id)
    report(c, inst, RULE_TYPE_MISMATCH, "the result of %N must point to %T, but is %T",
           type_named(&c->types, function.words[4]), pointer);
}

static bool is_kernel_operation(uint32_t opcode) {
  switch (opcode) {
  case OpConvertFToU:
  case OpConvertFToS:
  case OpConvertSToF:
  case OpConvertUToF:
  case OpConvertPtrToU:
  case OpConvertUToPtr:
  case OpGenericCastToPtr:
  case OpPtrCastToGeneric:
  case OpBitcast:
  case OpFNegate:
  case OpFAdd:
  case OpFSub:
  case OpFMul:
  case OpFDiv:
  case OpFRem:
  case OpFMod: return true;
  default: return opcode_is(opcode, CLASS(ACCESS_CHAIN));
  }
}

/* What the module lacks for an operation on constants, or NULL. */
static const char *lack_for_operation(const Checker *c, uint32_t opcode) {
  if (opcode == OpQuantizeToF16)
    return declares(c, Capability_Shader) ? NULL : "OpCapability Shader";
  if (declares(c, Capability_Kernel)) return NULL;
  if (opcode == OpUConvert && c->module->minor_version < 4 &&
      !has_extension(c->module, SPV_AMD_gpu_shader_int16))
    return "SPIR-V 1.4, OpCapability Kernel or SPV_AMD_gpu_shader_int16";
  return is_kernel_operation(opcode) ? "OpCapability Kernel" : NULL;
}

/* Runs the operation's own check, on the instruction that it would be by itself. */
static void check_as_instruction(Checker *c, Inst inst) {
  const uint32_t opcode = inst.words[3], count = inst.count - 1u;
  uint32_t *words = ARENA_RAW(c->arena, uint32_t, count);
  if (!words) return;
  memcpy(words, inst.words, 3 * sizeof *words);
  memcpy(words + 3, inst.words + 4, (count - 3) * sizeof *words);
  words[0] = count << 16 | opcode;
  run_instruction_check(c, (Inst){words, inst.at, (uint16_t)opcode, (uint16_t)count});
}

void check_constant_operation(Checker *c, Inst inst) {
  const uint32_t opcode = inst.words[3];
  const char *lack = lack_for_operation(c, opcode);
  if (lack) report(c, inst, RULE_CONSTANT_OPERATION, "%P in %N needs %s", opcode, lack);
  forbid_storage_only(c, inst, result_type(c, inst));
  if (!opcode_is(opcode, CLASS(ACCESS_CHAIN))) check_as_instruction(c, inst);
}
