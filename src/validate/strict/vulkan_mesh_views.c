/* What must be the same in every view of a mesh. The value of ViewIndex is followed through
 * operands, calls, and variables whose last store is known; it is not followed through branches. */
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_mesh_views.def"

/* How much of a value, or of what a pointer leads to, depends on the view. */
typedef enum { INDEPENDENT, IN_PART, WHOLLY } Dependence;

typedef struct {
  uint8_t dependence; /* of a function: that of what it returns */
  uint8_t writers;    /* of a variable; it stops at 2 */
  uint32_t block;     /* the label of the block that last stored to a variable */
} Value;

typedef struct {
  Checker *c;
  Value *values; /* by slot */
  uint32_t block;
} Flow;

static Value *value_of(const Flow *flow, uint32_t id) {
  return &flow->values[slot_of(flow->c->module, id)];
}

static Dependence dependence_of(const Flow *flow, uint32_t id) {
  const Value *value = value_of(flow, id);
  return value->writers < 2 || value->block == flow->block ? (Dependence)value->dependence
                                                           : INDEPENDENT;
}

static Dependence strongest_from(const Flow *flow, Inst inst, uint32_t first) {
  Dependence strongest = INDEPENDENT;
  for (uint32_t word = first; word < inst.count; word++) {
    if (!is_id_word(flow->c->module, inst, word)) continue;
    const Dependence next = dependence_of(flow, inst.words[word]);
    if (next > strongest) strongest = next;
  }
  return strongest;
}

static Dependence dependence_of_result(const Flow *flow, Inst inst) {
  if (inst.opcode == OpFunctionCall) return dependence_of(flow, inst.words[3]);
  const Dependence strongest = strongest_from(flow, inst, 3);
  switch (inst.opcode) {
  case OpCompositeConstruct:
  case OpCompositeInsert: return strongest ? IN_PART : INDEPENDENT;
  case OpVectorShuffle:
    return dependence_of(flow, inst.words[3]) == WHOLLY &&
                   dependence_of(flow, inst.words[4]) == WHOLLY
               ? WHOLLY
               : INDEPENDENT;
  case OpCompositeExtract:
  case OpAccessChain:
  case OpInBoundsAccessChain: return strongest == WHOLLY ? WHOLLY : INDEPENDENT;
  default: return strongest;
  }
}

static bool is_indices(Checker *c, uint32_t pointer) {
  const uint32_t variable = result_id(base_pointer(c, pointer));
  const uint32_t builtin = held_builtin(c->module, holder_of(c->module, variable));
  return builtin == BuiltIn_PrimitivePointIndicesEXT ||
         builtin == BuiltIn_PrimitiveLineIndicesEXT ||
         builtin == BuiltIn_PrimitiveTriangleIndicesEXT;
}

static void check_instruction(const Flow *flow, Inst inst) {
  Checker *c = flow->c;
  if (inst.opcode == OpSetMeshOutputsEXT && strongest_from(flow, inst, 1))
    report_vuid(c, inst, RULE_MESH_VIEW_DEPENDENCE, 7108,
                "all views have the same counts, but %O depends on ViewIndex",
                dependence_of(flow, inst.words[1]) ? 1u : 2u);
  if (inst.opcode == OpStore && dependence_of(flow, inst.words[2]) && is_indices(c, inst.words[1]))
    report_vuid(c, inst, RULE_MESH_VIEW_DEPENDENCE, 7110,
                "all views have the same primitive indices, but %O depends on ViewIndex", 2u);
  if (!opcode_is(inst.opcode, CLASS(ACCESS_CHAIN)) ||
      !strongest_from(flow, inst, base_word(inst.opcode) + 1))
    return;
  const uint32_t storage_class = result_type(c, inst)->storage_class;
  if (is_indices(c, inst.words[2]))
    report_vuid(c, inst, RULE_MESH_VIEW_DEPENDENCE, 7109,
                "%N picks among the primitive indices by a value that depends on ViewIndex");
  else if (storage_class == StorageClass_Workgroup || storage_class == StorageClass_Private)
    report_vuid(c, inst, RULE_MESH_VIEW_DEPENDENCE, 7111,
                "a mesh shader cannot index %E memory by a value that depends on ViewIndex",
                SPVK_KIND_StorageClass, storage_class);
}

static void follow_write(const Flow *flow, Inst inst, uint32_t pointer) {
  const Inst variable = base_pointer(flow->c, pointer);
  if (!is_variable(variable.opcode)) return;
  const bool is_whole =
      (inst.opcode == OpStore || inst.opcode == OpCopyMemory) && pointer == variable.words[2];
  Value *value = value_of(flow, variable.words[2]);
  value->dependence = (uint8_t)(is_whole ? dependence_of(flow, inst.words[2]) : INDEPENDENT);
  value->block = flow->block;
}

/* Parameters stand right after their OpFunction. */
static void follow_arguments(const Flow *flow, Inst call) {
  const Module *module = flow->c->module;
  Inst parameter = inst_of(module, call.words[3]);
  if (parameter.opcode != OpFunction) return;
  for (uint32_t word = 4; word < call.count; word++) {
    parameter = next_inst(module, parameter);
    if (parameter.opcode != OpFunctionParameter) return;
    Value *value = value_of(flow, parameter.words[2]);
    const Dependence given = dependence_of(flow, call.words[word]);
    if (given > value->dependence) value->dependence = (uint8_t)given;
  }
}

/* The first round finds what functions return whatever their arguments. The second brings in the
 * arguments and reports. So one call's arguments never taint another call's result. */
static void follow_function(Flow *flow, uint32_t index, bool is_second_round) {
  const Function *function = &flow->c->module->functions.items[index];
  if (!(flow->c->calls.stages[index] & STAGE_MESH_EXT)) return;
  FOR_EACH_INST(inst, flow->c->module, function->span) {
    if (inst.opcode == OpLabel) flow->block = inst.words[1];
    if (is_second_round) check_instruction(flow, inst);
    if (is_second_round && inst.opcode == OpFunctionCall) follow_arguments(flow, inst);
    if (!is_second_round && inst.opcode == OpReturnValue)
      value_of(flow, function->id)->dependence = (uint8_t)dependence_of(flow, inst.words[1]);
    if (shape_of(inst.opcode)->result_word == 2 && inst.opcode != OpFunction &&
        inst.opcode != OpFunctionParameter)
      value_of(flow, inst.words[2])->dependence = (uint8_t)dependence_of_result(flow, inst);
    const uint32_t word = written_pointer_word(flow->c->module, inst);
    if (word) follow_write(flow, inst, inst.words[word]);
  }
}

static void count_writer(const Flow *flow, uint32_t pointer) {
  Value *value = value_of(flow, result_id(base_pointer(flow->c, pointer)));
  value->writers += value->writers < 2;
}

void check_mesh_views(Checker *c) {
  const Module *module = c->module;
  if (!c->vulkan || !declares(c, Capability_MeshShadingEXT) || !declares(c, Capability_MultiView))
    return;
  Flow flow = {.c = c, .values = ARENA_NEW(c->arena, Value, module->ids.slot_count)};
  if (!flow.values) return;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    const uint32_t word = written_pointer_word(module, inst);
    if (word) count_writer(&flow, inst.words[word]);
    if (inst.opcode != OpVariable) continue;
    if (inst.count > 4) count_writer(&flow, inst.words[2]);
    if (is_built_in(c, inst.words[2], BuiltIn_ViewIndex))
      value_of(&flow, inst.words[2])->dependence = WHOLLY;
  }
  const uint32_t count = module->functions.count - 1;
  for (uint32_t i = 0; i < count; i++) follow_function(&flow, c->calls.order[i], false);
  for (uint32_t i = 0; i < module->ids.slot_count; i++) flow.values[i].block = 0;
  for (uint32_t i = count; i-- > 0;) follow_function(&flow, c->calls.order[i], true);
}
