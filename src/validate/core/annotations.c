/* The instructions that decorate. What holds for all of an id's decorations is in decorated.c. */
#include "validate/core/decoration_table.h"
#include "validate/expect.h"

#include "validate/core/annotations.def"

static const char target_names[][52] = {
    [ON_NO_ID] = "a member of a struct",
    [ON_STRUCT] = "a struct type",
    [ON_ARRAY] = "an array type",
    [ON_ARRAY_OR_POINTER] = "an array or pointer type",
    [ON_BYTE_ARRAY] = "an array type with 8-bit integer elements",
    [ON_SPEC_CONSTANT] = "a scalar or data specialization constant",
    [ON_VARIABLE] = "a variable",
    [ON_MEMORY_OBJECT] = "a variable, or a parameter that is a pointer",
    [ON_MATRIX_CONVERSION] = "the conversion of a cooperative matrix"};

static const struct {
  uint16_t vuid;
  char names[58];
} storage_sets[] = {
    [IN_INPUT] = {6777, "Input"},
    [IN_OUTPUT] = {0, "Output"},
    [IN_INPUT_OR_OUTPUT] = {4670, "Input or Output"},
    [IN_LOCATED_STORAGE] = {6672, "Input, Output, TileImageEXT or a ray-tracing one"},
    [IN_BOUND_STORAGE] = {6491, "Uniform, UniformConstant or StorageBuffer"},
    [IN_UNIFORM_CONSTANT] = {6678, "UniformConstant"}};

static bool declares_memory_object(uint32_t opcode) {
  return is_variable(opcode) || opcode == OpFunctionParameter || opcode == OpRawAccessChainNV ||
         opcode == OpBufferPointerEXT;
}

static bool converts_numbers(uint32_t opcode) {
  return in_group(opcode, GROUP_NUMBER_CONVERSION) || opcode == OpCooperativeMatrixConvertUseEXT;
}

static ALWAYS_INLINE bool is_target(const Checker *c, uint32_t id, DecorationTarget target) {
  const uint32_t opcode = opcode_of(c->module, id);
  switch (target) {
  case ON_ANY_ID: return true;
  case ON_NO_ID: return false;
  case ON_STRUCT: return opcode == OpTypeStruct;
  case ON_ARRAY: return is_kind(type_named(&c->types, id), ARRAY);
  case ON_ARRAY_OR_POINTER: return is_kind(type_named(&c->types, id), ARRAY | POINTER);
  case ON_BYTE_ARRAY:
    return is_kind(type_named(&c->types, id), ARRAY) &&
           is_sized(type_named(&c->types, id)->element, INT_SCALAR, 8);
  case ON_SPEC_CONSTANT:
    return opcode_is(opcode, CLASS(SCALAR_SPEC_CONSTANT)) || opcode == OpSpecConstantDataKHR;
  case ON_VARIABLE: return is_variable(opcode);
  case ON_MEMORY_OBJECT:
    return declares_memory_object(opcode) && is_kind(type_of(&c->types, id), POINTER);
  case ON_MATRIX_CONVERSION:
    return converts_numbers(opcode) && is_kind(type_of(&c->types, id), COOP_MATRIX_KHR);
  }
  return false;
}

static bool is_in_storage(uint32_t storage_class, DecorationStorage set) {
  switch (storage_class) {
  case StorageClass_Input:
    return set == IN_INPUT || set == IN_INPUT_OR_OUTPUT || set == IN_LOCATED_STORAGE;
  case StorageClass_Output:
    return set == IN_OUTPUT || set == IN_INPUT_OR_OUTPUT || set == IN_LOCATED_STORAGE;
  case StorageClass_UniformConstant: return set == IN_BOUND_STORAGE || set == IN_UNIFORM_CONSTANT;
  case StorageClass_Uniform:
  case StorageClass_StorageBuffer:
  case StorageClass_TileAttachmentQCOM: return set == IN_BOUND_STORAGE;
  case StorageClass_RayPayloadKHR:
  case StorageClass_IncomingRayPayloadKHR:
  case StorageClass_HitAttributeKHR:
  case StorageClass_CallableDataKHR:
  case StorageClass_IncomingCallableDataKHR:
  case StorageClass_ShaderRecordBufferKHR:
  case StorageClass_HitObjectAttributeNV:
  case StorageClass_HitObjectAttributeEXT:
  case StorageClass_TileImageEXT: return set == IN_LOCATED_STORAGE;
  default: return false;
  }
}

static COLD void wrong_storage(Checker *c, Inst inst, DecorationStorage set) {
  const uint32_t id = inst.words[1];
  const Type *type = type_of(&c->types, id);
  const Inst place = set == IN_LOCATED_STORAGE ? inst_of(c->module, id) : inst;
  if (is_kind(type, POINTER))
    report_vuid(c, place, RULE_DECORATION_STORAGE_CLASS, storage_sets[set].vuid,
                "%E needs the storage class %s, but %I is in %E", SPVK_KIND_Decoration,
                inst.words[2], storage_sets[set].names, id, SPVK_KIND_StorageClass,
                type->storage_class);
  else
    report_vuid(c, place, RULE_DECORATION_STORAGE_CLASS, storage_sets[set].vuid,
                "%E needs the storage class %s, but %I is no pointer", SPVK_KIND_Decoration,
                inst.words[2], storage_sets[set].names, id);
}

static COLD void wrong_target(Checker *c, Inst inst, DecorationTarget target) {
  const uint32_t id = inst.words[1];
  report(c, inst, RULE_DECORATION_TARGET, "%E goes on %s, but %I is %P", SPVK_KIND_Decoration,
         inst.words[2], target_names[target], id, opcode_of(c->module, id));
  note_definition(c, id);
}

/* A group takes any decoration, since it only passes it on. SPIRV-Tools does not follow it to its
 * targets, so only a strict rule does. */
static ALWAYS_INLINE void check_target(Checker *c, Inst inst, DecorationRow row) {
  const uint32_t id = inst.words[1];
  if (UNLIKELY(opcode_of(c->module, id) == OpDecorationGroup)) return;
  if (UNLIKELY(!is_target(c, id, (DecorationTarget)row.target)))
    wrong_target(c, inst, (DecorationTarget)row.target);
  else if (row.storage && c->vulkan &&
           !is_in_storage(type_of(&c->types, id)->storage_class, (DecorationStorage)row.storage))
    wrong_storage(c, inst, (DecorationStorage)row.storage);
}

static void check_fast_math(Checker *c, Inst inst) {
  const uint32_t needed = FPFastMathMode_AllowContract | FPFastMathMode_AllowReassoc;
  if (inst.words[3] & FPFastMathMode_AllowTransform && (inst.words[3] & needed) != needed)
    report(c, inst, RULE_DECORATION_FAST_MATH,
           "the mode AllowTransform needs both AllowContract and AllowReassoc beside it");
}

void check_decorate(Checker *c, Inst inst) {
  const uint32_t kind = inst.words[2];
  const DecorationRow row = decoration_row(kind);
  if (UNLIKELY(kind == Decoration_GLSLShared || kind == Decoration_GLSLPacked) && c->vulkan)
    report(c, inst, RULE_DECORATION_GLSL_LAYOUT, "Vulkan has no %E layout; give offsets instead",
           SPVK_KIND_Decoration, kind);
  if (UNLIKELY(row.flags & TAKES_IDS))
    report(c, inst, RULE_DECORATION_INSTRUCTION, "%E takes an id, so it needs OpDecorateId",
           SPVK_KIND_Decoration, kind);
  if (UNLIKELY(kind == Decoration_FPFastMathMode)) check_fast_math(c, inst);
  check_target(c, inst, row);
}

static void forbid_group_target(Checker *c, Inst inst, uint32_t word) {
  if (opcode_of(c->module, inst.words[word]) == OpDecorationGroup)
    report(c, inst, RULE_DECORATION_GROUP, "%N cannot decorate %I, which is a decoration group",
           inst.words[word]);
}

void check_decorate_string(Checker *c, Inst inst) { forbid_group_target(c, inst, 1); }

static void check_id_operands(Checker *c, Inst inst) {
  const uint32_t target = inst.words[1];
  for (uint32_t word = first_parameter_word(inst); word < inst.count; word++) {
    if (def_of(c->module, inst.words[word])->at < def_of(c->module, target)->at) continue;
    report(c, inst, RULE_DECORATION_OPERAND, "%I must be defined before %I, which it decorates",
           inst.words[word], target);
    note_definition(c, inst.words[word]);
  }
}

static bool holds_descriptor(const Type *type) {
  return type->contains &
         (IMAGE | SAMPLER | SAMPLED_IMAGE | ACCELERATION_STRUCTURE | TENSOR | OTHER_OPAQUE);
}

/* ArrayStrideIdEXT and OffsetIdEXT. */
static COLD void check_heap_spacing(Checker *c, Inst inst) {
  const uint32_t word = first_parameter_word(inst), kind = inst.words[word - 1];
  const Type *target = type_named(&c->types, inst.words[1]);
  uint32_t bytes;
  if (!is_sized(operand_type(c, inst, word), INT_SCALAR, 32))
    report(c, inst, RULE_DECORATION_OPERAND, "%E takes a 32-bit integer, but %I is %T",
           SPVK_KIND_Decoration, kind, inst.words[word], operand_type(c, inst, word));
  else if (kind == Decoration_ArrayStrideIdEXT &&
           int32_constant(&c->types, inst.words[word], &bytes) && !bytes)
    report(c, inst, RULE_DECORATION_OPERAND, "a stride must be above 0, but %I is 0",
           inst.words[word]);
  if (!holds_descriptor(target))
    report(c, inst, RULE_DECORATION_TARGET, "%E is for types that hold a descriptor, unlike %T",
           SPVK_KIND_Decoration, kind, target);
}

COLD void check_decorate_id(Checker *c, Inst inst) {
  const uint32_t kind = inst.words[2];
  const DecorationRow row = decoration_row(kind);
  forbid_group_target(c, inst, 1);
  if (!(row.flags & TAKES_IDS)) {
    report(c, inst, RULE_DECORATION_INSTRUCTION, "%E goes with OpDecorate, not with %N",
           SPVK_KIND_Decoration, kind);
    return;
  }
  check_target(c, inst, row);
  if (kind == Decoration_ArrayStrideIdEXT) check_heap_spacing(c, inst);
  check_id_operands(c, inst);
}

/* The struct is at `word`, and the member's index after it. */
static ALWAYS_INLINE void check_member_exists(Checker *c, Inst inst, uint32_t word) {
  const uint32_t id = inst.words[word], member = inst.words[word + 1];
  const Type *type = type_named(&c->types, id);
  if (LIKELY(type->kind == STRUCT && member < type->count)) return;
  if (type->kind == STRUCT)
    report(c, inst, RULE_DECORATION_MEMBER, "%I has no member %u; its member count is %u", id,
           member, type->count);
  else if (first_time(c, RULE_DECORATION_MEMBER, id))
    report(c, inst, RULE_DECORATION_MEMBER, "%N needs a struct type, but %I is %P", id,
           opcode_of(c->module, id));
  else
    return;
  note_definition(c, id);
}

void check_member_decorate(Checker *c, Inst inst) {
  check_member_exists(c, inst, 1);
  if (UNLIKELY(decoration_row(inst.words[3]).flags & NOT_ON_MEMBERS))
    report(c, inst, RULE_DECORATION_TARGET, "%E cannot go on a member of a struct",
           SPVK_KIND_Decoration, inst.words[3]);
}

void check_member_decorate_id(Checker *c, Inst inst) {
  check_member_exists(c, inst, 1);
  if (inst.words[3] != Decoration_OffsetIdEXT) {
    report(c, inst, RULE_DECORATION_INSTRUCTION, "%N gives only OffsetIdEXT, not %E",
           SPVK_KIND_Decoration, inst.words[3]);
    return;
  }
  check_heap_spacing(c, inst);
  check_id_operands(c, inst);
}

static void expect_group(Checker *c, Inst inst) {
  const uint32_t opcode = opcode_of(c->module, inst.words[1]);
  if (opcode != OpDecorationGroup)
    report(c, inst, RULE_DECORATION_GROUP, "%N needs a decoration group, but %I is %P",
           inst.words[1], opcode);
}

COLD void check_group_decorate(Checker *c, Inst inst) {
  static const char key = 0;
  expect_group(c, inst);
  /* By slot: the last instruction that named the id as a target. */
  uint32_t *named_at = kept_state(c, &key, c->module->ids.slot_count * sizeof(uint32_t));
  for (uint32_t word = 2; named_at && word < inst.count; word++) {
    uint32_t *last = &named_at[slot_of(c->module, inst.words[word])];
    forbid_group_target(c, inst, word);
    if (*last == inst.at)
      report(c, inst, RULE_DECORATION_GROUP, "%N names the target %I twice", inst.words[word]);
    *last = inst.at;
  }
}

COLD void check_group_member_decorate(Checker *c, Inst inst) {
  expect_group(c, inst);
  for (uint32_t word = 2; word + 1 < inst.count; word += 2) check_member_exists(c, inst, word);
}
