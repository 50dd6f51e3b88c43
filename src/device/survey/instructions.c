/* The one walk over the functions, and the instructions that need no file of their own. */
#include "device/survey/survey.h"

static void mark(Survey *s, Inst inst) { LIST_ADD(s->arena, s->marked, inst.at); }

static void survey_group_operation(Survey *s, Inst inst, Stages stages) {
  const Traits extended = HAS_INT8 | HAS_INT16 | HAS_INT64 | HAS_FLOAT16;
  need_stages(s, inst, NEED_SUBGROUP_STAGE, stages);
  /* Only AllEqual and the partitions take a type that they do not give back. */
  const Type *value = inst.opcode == OpGroupNonUniformAllEqual       ? type_at(s, inst, 4)
                      : inst.opcode == OpGroupNonUniformPartitionEXT ? type_at(s, inst, 3)
                                                                     : type_at(s, inst, 2);
  if (value->traits & extended) need(s, inst, NEED_SUBGROUP_TYPES);
  const bool is_quad =
      inst.opcode == OpGroupNonUniformQuadBroadcast || inst.opcode == OpGroupNonUniformQuadSwap ||
      inst.opcode == OpGroupNonUniformQuadAllKHR || inst.opcode == OpGroupNonUniformQuadAnyKHR;
  if (is_quad && stages & ~(Stages)(STAGE_FRAGMENT | STAGE_COMPUTE)) need(s, inst, NEED_QUAD_STAGE);
  if (inst.opcode == OpGroupNonUniformQuadBroadcast && !is_constant(s->module, inst.words[5]))
    need(s, inst, NEED_DYNAMIC_QUAD_BROADCAST);
  if (inst.opcode == OpGroupNonUniformBroadcast && !is_constant(s->module, inst.words[5]))
    need(s, inst, NEED_DYNAMIC_BROADCAST);
  if (inst.opcode == OpGroupNonUniformRotateKHR && inst.count > 6)
    need(s, inst, NEED_CLUSTERED_ROTATE);
}

/* Whether `later` runs whenever `earlier` has, with no call between them. */
static bool follows_directly(const Survey *s, Inst earlier, Inst later) {
  FOR_EACH_INST(inst, s->module, ((Span){earlier.at, later.at}))
    if (inst.opcode == OpLabel || inst.opcode == OpFunctionCall) return false;
  return true;
}

static void survey_split_barrier(Survey *s, Inst inst) {
  const Inst last = s->last_barrier;
  uint64_t scope;
  if (last.opcode == inst.opcode && known(s, inst.words[1], &scope) &&
      is_known_as(s, last.words[1], scope) && follows_directly(s, last, inst))
    need(s, inst, inst.opcode == OpControlBarrierWaitEXT ? NEED_SECOND_WAIT : NEED_SECOND_ARRIVAL);
  s->last_barrier = inst;
  survey_memory_scope(s, inst, 2);
  mark(s, inst);
}

static void survey_mesh_outputs(Survey *s, Inst inst) {
  if (s->last_mesh_outputs.at && follows_directly(s, s->last_mesh_outputs, inst))
    need(s, inst, NEED_SECOND_MESH_OUTPUTS);
  s->last_mesh_outputs = inst;
  mark(s, inst);
}

static void survey_clock(Survey *s, Inst inst) {
  if (is_known_as(s, inst.words[3], Scope_Subgroup)) need(s, inst, NEED_SUBGROUP_CLOCK);
  if (is_known_as(s, inst.words[3], Scope_Device)) need(s, inst, NEED_DEVICE_CLOCK);
}

static void survey_tile_pointer(Survey *s, Inst inst, uint32_t word) {
  if (type_at(s, inst, word)->storage_class == StorageClass_TileAttachmentQCOM)
    need(s, inst, NEED_TILE_ATOMIC);
}

static void survey_rare_instruction(Survey *s, Inst inst, Stages stages) {
  switch (inst.opcode) {
  case OpReadClockKHR: survey_clock(s, inst); break;
  case OpExtInstWithForwardRefsKHR: need(s, inst, NEED_FORWARD_REFERENCES); break;
  case OpFmaKHR:
    if (is_ieee(type_at(s, inst, 2)))
      need_by_width(s, inst, NEED_FMA_16, type_at(s, inst, 2)->width);
    break;
  case OpControlBarrierArriveEXT:
  case OpControlBarrierWaitEXT: survey_split_barrier(s, inst); break;
  case OpSetMeshOutputsEXT: survey_mesh_outputs(s, inst); break;
  case OpEmitMeshTasksEXT: mark(s, inst); break;
  case OpUntypedImageTexelPointerEXT: survey_tile_pointer(s, inst, 4); break;
  case OpConstantSizeOfEXT:
    if (type_at(s, inst, 2)->width == 64) need(s, inst, NEED_WIDE_SIZE_OF);
    break;
  case OpTypeNodePayloadArrayAMDX:
    need_size(s, inst, NEED_PAYLOAD_SIZE,
              natural_extent(s, type_named(s->types, inst.words[2])).packed);
    break;
  default:
    if (opcode_is(inst.opcode, CLASS(ATOMIC))) {
      survey_atomic(s, inst);
    } else if (opcode_is(inst.opcode, CLASS(NON_UNIFORM_GROUP))) {
      survey_group_operation(s, inst, stages);
    } else {
      survey_image_access(s, inst);
      survey_image_processing(s, inst);
      if (stages) survey_ray_instruction(s, inst);
    }
  }
}

/* For a module with untyped pointers. */
static void survey_transfer(Survey *s, Inst inst) {
  const Type *type = type_at(s, inst, 2);
  uint64_t size;
  if (inst.opcode == OpCopyMemorySized) {
    for (uint32_t word = 1; word <= 2 && known(s, inst.words[3], &size); word++)
      survey_small_access(s, inst, word, size);
  } else if (type->traits & (HAS_INT8 | HAS_INT16 | HAS_FLOAT16)) {
    survey_small_access(s, inst, inst.opcode == OpLoad ? 3 : 1, natural_extent(s, type).packed);
  }
}

static NO_INLINE void survey_instruction(Survey *s, Inst inst, Stages stages) {
  switch (inst.opcode) {
  case OpLoad:
  case OpStore:
  case OpCopyMemorySized: survey_transfer(s, inst); break;
  case OpImageTexelPointer: survey_tile_pointer(s, inst, 3); break;
  case OpArrayLength:
  case OpUntypedArrayLengthKHR:
    if (type_at(s, inst, 2)->width == 64) need(s, inst, NEED_WIDE_ARRAY_LENGTH);
    break;
  case OpBitFieldInsert:
  case OpBitFieldSExtract:
  case OpBitFieldUExtract:
  case OpBitReverse:
  case OpBitCount:
    if (is_kind(type_at(s, inst, 3), INTS) && type_at(s, inst, 3)->width != 32)
      need(s, inst, NEED_BIT_WIDTH);
    break;
  case OpEmitVertex:
  case OpEmitStreamVertex:
  case OpEndStreamPrimitive: mark(s, inst); break;
  case OpControlBarrier:
    if (is_known_as(s, inst.words[1], Scope_Subgroup))
      need_stages(s, inst, NEED_SUBGROUP_STAGE, stages);
    survey_memory_scope(s, inst, 2);
    break;
  case OpMemoryBarrier: survey_memory_scope(s, inst, 1); break;
  case OpLoopMerge: /* the control's bit is the highest, so its operand is the last */
    if (inst.words[3] & LoopControl_MultipleWaitQueuesQCOM)
      need_figure(s, inst, NEED_WAIT_QUEUES, inst.words[inst.count - 1]);
    break;
  default:
    if (inst.opcode <= OpImageWrite)
      survey_image_access(s, inst);
    else
      survey_rare_instruction(s, inst, stages);
  }
}

#define BIT(opcode) ((uint64_t)1 << (opcode) % 64)
#define BITS(first, last) ((BIT(last) - BIT(first)) | BIT(last))

static void survey_span(Survey *s, Span span, Stages stages) {
  /* The opcodes below 256 that can need anything. All the common ones are there. */
  const uint64_t wanted[4] = {
      BIT(OpImageTexelPointer) |
          (can(s, Capability_UntypedPointersKHR) ? BIT(OpLoad) | BIT(OpStore) : 0),
      BIT(OpCopyMemorySized) | BIT(OpArrayLength) | BITS(OpImageSampleImplicitLod, OpImageWrite), 0,
      BITS(OpBitFieldInsert, OpBitCount) | BITS(OpEmitVertex, OpAtomicXor) | BIT(OpLoopMerge)};
  const Binary binary = s->module->binary;
  for (uint32_t at = span.begin; at < span.end;) {
    const Inst inst = binary_inst(&binary, at);
    at += inst.count;
    if (UNLIKELY(inst.opcode >= 256 || bitset_has(wanted, inst.opcode)))
      survey_instruction(s, inst, stages);
  }
}

void survey_instructions(Survey *s) {
  const Module *module = s->module;
  if (can(s, Capability_DescriptorHeapEXT) || can(s, Capability_ShaderEnqueueAMDX) ||
      has_extension(module, SPV_KHR_relaxed_extended_instruction))
    FOR_EACH_INST(inst, module, whole_module(module)) {
      if (inst.opcode == OpFunction) break;
      if (inst.opcode >= 256) survey_rare_instruction(s, inst, 0);
    }
  for (uint32_t i = 1; i < module->functions.count; i++)
    survey_span(s, module->functions.items[i].span, s->stages[i]);
}

void survey_each_instruction(Survey *s, void (*survey)(Survey *s, Inst inst, Stages stages)) {
  const Module *module = s->module;
  for (uint32_t i = 1; i < module->functions.count; i++)
    FOR_EACH_INST(inst, module, module->functions.items[i].span) survey(s, inst, s->stages[i]);
}
