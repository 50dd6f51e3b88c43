/* Instructions that make a pointer to a part of what another points to. */
#include "validate/core/componentwise.h"
#include "validate/core/memory.h"

#include "validate/core/access_chains.def"

static COLD const Type *report_index(Checker *c, Inst inst, uint32_t word, const Type *type) {
  uint64_t member;
  if (type->kind != STRUCT)
    report(c, inst, RULE_ACCESS_CHAIN_DEPTH, "index %I goes into %T, which is not a composite",
           inst.words[word], type);
  else if (!int_constant(&c->types, inst.words[word], &member))
    report(c, inst, RULE_ACCESS_CHAIN_MEMBER,
           "index %I goes into %T, so it must be OpConstant, but comes from %P", inst.words[word],
           type, opcode_of(c->module, inst.words[word]));
  else
    report(c, inst, RULE_ACCESS_CHAIN_MEMBER, "index %U is outside %T, which has %u members",
           member, type, type->count);
  note_definition(c, inst.words[base_word(inst.opcode)]);
  mute(c, inst);
  return c->types.all;
}

static COLD void check_negative_index(Checker *c, Inst inst, uint32_t word) {
  if (c->memory->restricted && is_logical_pointer(result_type(c, inst)))
    report(c, inst, RULE_ACCESS_CHAIN_NEGATIVE,
           "index %I is negative, so it leads outside what a logical pointer can reach",
           inst.words[word]);
}

static inline bool is_negative(const Checker *c, uint32_t id) {
  const Def *def = def_of(c->module, id);
  if (def->opcode != OpConstant) return false;
  const Inst constant = inst_at(c->module, def->at);
  return constant.words[constant.count - 1] >> 31;
}

/* The type that the indices from word `first` on lead to, starting in `type`. */
static inline const Type *walk_indices(Checker *c, Inst inst, uint32_t first, const Type *type) {
  const uint32_t limit = c->options->limits[SPVK_LIMIT_ACCESS_CHAIN_INDEXES];
  if (UNLIKELY(inst.count - first > limit))
    report(c, inst, RULE_LIMIT_ACCESS_CHAIN,
           "%N has %u indices, but the limit is %u; --max-access-chain-indexes raises it",
           inst.count - first, limit);
  for (uint32_t word = first; word < inst.count; word++) {
    const Type *index = expect_operand(c, inst, word, INT_SCALAR);
    if (type->kind == STRUCT) {
      uint64_t member;
      if (UNLIKELY(!int_constant(&c->types, inst.words[word], &member) || member >= type->count))
        return report_index(c, inst, word, type);
      type = member_type(&c->types, type, (uint32_t)member);
    } else if (LIKELY(is_kind(type, COMPOSITE)) || type->opcode == OpTypeNodePayloadArrayAMDX) {
      if (index->kind == SINT_SCALAR && UNLIKELY(is_negative(c, inst.words[word])))
        check_negative_index(c, inst, word);
      type = type->element;
    } else {
      return report_index(c, inst, word, type);
    }
  }
  return type;
}

static inline void expect_same_class(Checker *c, Inst inst, const Type *result, const Type *base) {
  if (UNLIKELY(result->storage_class != base->storage_class))
    report(c, inst, RULE_ACCESS_CHAIN_RESULT,
           "%N must stay in its base's storage class, %E, but its result is in %E",
           SPVK_KIND_StorageClass, base->storage_class, SPVK_KIND_StorageClass,
           result->storage_class);
}

static inline void check_typed_chain(Checker *c, Inst inst, uint32_t first_index) {
  const Type *result = expect_result(c, inst, TYPED_POINTER);
  const Type *base = expect_operand(c, inst, 3, TYPED_POINTER);
  expect_same_class(c, inst, result, base);
  const Type *part = walk_indices(c, inst, first_index, base->element);
  if (UNLIKELY(part != result->element))
    report(c, inst, RULE_ACCESS_CHAIN_RESULT,
           "the indices of %N lead to %T, but its result points to %T", part, result->element);
}

void check_access_chain(Checker *c, Inst inst) { check_typed_chain(c, inst, 4); }

static bool has_explicit_layout(const Checker *c, uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case StorageClass_PushConstant: return declares(c, Capability_Shader);
  case StorageClass_Workgroup: return declares(c, Capability_WorkgroupMemoryExplicitLayoutKHR);
  default: return false;
  }
}

static void check_vulkan_element(Checker *c, Inst inst, const Type *base) {
  const uint32_t capability = variable_pointer_capability(base->storage_class);
  if (!is_logical_pointer(base)) return;
  if (!capability)
    report_vuid(c, inst, RULE_ACCESS_CHAIN_ELEMENT_STORAGE_CLASS, 7650,
                "%N must step through Workgroup, StorageBuffer or PhysicalStorageBuffer, not %E",
                SPVK_KIND_StorageClass, base->storage_class);
  else if (!declares(c, capability))
    report_vuid(c, inst, RULE_ACCESS_CHAIN_ELEMENT_STORAGE_CLASS,
                capability == Capability_VariablePointers ? 7651 : 7652,
                "%N steps through %E memory; add OpCapability %E", SPVK_KIND_StorageClass,
                base->storage_class, SPVK_KIND_Capability, capability);
}

/* The Element operand, which follows the base and steps over whole objects of type `data`. */
static COLD void check_element(Checker *c, Inst inst, uint32_t word, const Type *data) {
  const Type *base = operand_type(c, inst, word - 1);
  uint64_t steps;
  expect_operand(c, inst, word, INT_SCALAR);
  if (is_any_block(c->module, data) && int_constant(&c->types, inst.words[word], &steps) && steps)
    report(c, inst, RULE_ACCESS_CHAIN_BLOCK_ARRAY, "%O must be 0, since %T is a block", word, data);
  if (has_explicit_layout(c, base->storage_class) &&
      !has_decoration(c->module, base->id, Decoration_ArrayStride) &&
      !has_decoration(c->module, base->id, Decoration_ArrayStrideIdEXT)) {
    report(c, inst, RULE_ACCESS_CHAIN_STRIDE,
           "%N needs a stride for %O; decorate the base's type %I with ArrayStride", word,
           base->id);
    note_definition(c, base->id);
  }
  if (c->vulkan) check_vulkan_element(c, inst, base);
}

/* SPIRV-Tools lets any value be the Element of OpInBoundsPtrAccessChain, and even a string or an
 * import. */
static bool passes_as_element(uint32_t opcode) {
  return shape_of(opcode)->result_word == 2 || opcode == OpString || opcode == OpExtInstImport;
}

void check_element_chain(Checker *c, Inst inst) {
  check_typed_chain(c, inst, 5);
  if (inst.opcode == OpPtrAccessChain)
    check_element(c, inst, 4, operand_type(c, inst, 3)->element);
  else if (UNLIKELY(!passes_as_element(opcode_of(c->module, inst.words[4]))))
    expect_operand(c, inst, 4, INT_SCALAR);
  else
    expect_strictly(c, inst, 4, is_kind(operand_type(c, inst, 4), INT_SCALAR), "an integer scalar");
}

/* Blocks in an array are separate buffers, so the array has no bytes to reinterpret. */
static void check_reinterpretation(Checker *c, Inst inst, const Type *seen_as) {
  const Inst base = original_pointer(c, inst.words[4]);
  if (opcode_is(base.opcode, CLASS(ACCESS_CHAIN))) return;
  const Type *declared = is_variable(base.opcode) ? variable_data_type(&c->types, base)
                                                  : operand_type(c, inst, 4)->element;
  if (declared->kind && seen_as != declared &&
      (is_block_array(c, seen_as) || is_block_array(c, declared)))
    report(c, inst, RULE_ACCESS_CHAIN_BLOCK_ARRAY,
           "an array of blocks can only be indexed as its own type, but %N takes %O as %T", 4,
           seen_as);
}

COLD void check_untyped_chain(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, UNTYPED_POINTER);
  const Type *data = type_named(&c->types, inst.words[3]);
  if (!is_kind(data, ANY_TYPE & ~POINTER)) {
    report(c, inst, RULE_ACCESS_CHAIN_BASE_TYPE,
           "%O must be a type other than a pointer, but is %P", 3,
           opcode_of(c->module, inst.words[3]));
    mute(c, inst);
  }
  expect_same_class(c, inst, result, expect_operand(c, inst, 4, POINTER));
  check_reinterpretation(c, inst, data);
  walk_indices(c, inst, first_index_word(inst), data);
  if (is_element_chain(inst.opcode)) check_element(c, inst, 5, data);
}

/* The words of OpRawAccessChainNV. */
enum { RAW_STRIDE = 4, RAW_INDEX, RAW_OFFSET, RAW_MASK };

static void check_robustness(Checker *c, Inst inst, uint32_t storage_class) {
  const uint32_t mask = inst.count > RAW_MASK ? inst.words[RAW_MASK] : 0;
  const bool per_element = mask & RawAccessChainOperands_RobustnessPerElementNV;
  const bool per_component = mask & RawAccessChainOperands_RobustnessPerComponentNV;
  uint64_t stride;
  if (per_element && per_component)
    report(c, inst, RULE_ACCESS_CHAIN_ROBUSTNESS,
           "%N can check bounds per component or per element, but asks for both");
  else if (per_element && int_constant(&c->types, inst.words[RAW_STRIDE], &stride) && !stride)
    report(c, inst, RULE_ACCESS_CHAIN_ROBUSTNESS, "%O is 0, so there are no elements to check",
           RAW_STRIDE);
  else if (mask && storage_class == StorageClass_PhysicalStorageBuffer)
    report(c, inst, RULE_ACCESS_CHAIN_ROBUSTNESS, "PhysicalStorageBuffer has no bounds to check");
}

COLD void check_raw_chain(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, TYPED_POINTER);
  const uint32_t storage_class = result->storage_class;
  if (storage_class != StorageClass_StorageBuffer && storage_class != StorageClass_Uniform &&
      storage_class != StorageClass_PhysicalStorageBuffer)
    report(c, inst, RULE_ACCESS_CHAIN_RAW, "%N must point into a buffer, but its result is %T",
           result);
  if (is_kind(result->element, SIZED_ARRAY | MATRIX | STRUCT))
    report(c, inst, RULE_ACCESS_CHAIN_RAW,
           "%N cannot point to an array, matrix or struct, but its result is %T", result);
  if (opcode_of(c->module, inst.words[RAW_STRIDE]) != OpConstant)
    report(c, inst, RULE_ACCESS_CHAIN_RAW, "%O must be OpConstant, but comes from %P", RAW_STRIDE,
           opcode_of(c->module, inst.words[RAW_STRIDE]));
  expect_operand(c, inst, RAW_STRIDE, INT_SCALAR);
  expect_operand_shape(c, inst, RAW_INDEX, (Shape){INT_SCALAR, 32, 0});
  expect_operand_shape(c, inst, RAW_OFFSET, (Shape){INT_SCALAR, 32, 0});
  check_robustness(c, inst, storage_class);
}
