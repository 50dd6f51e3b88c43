/* Where invocations come to differ, and where they come to agree again.
 *
 * Memory that they share is no origin: all who read one place at once get one value. */
#include "lint/linter.h"
#include "module/decorations.h"

enum { AXIS_COUNT = 3, ALL_AXES = (1 << AXIS_COUNT) - 1 };

/* A quad lies in one primitive, and so does the workgroup of a tessellation control shader. */
enum { PER_PRIMITIVE = IN_SUBGROUP };

static Groups built_in_groups(uint32_t built_in) {
  switch (built_in) {
  case BuiltIn_BaseInstance:
  case BuiltIn_BaseVertex:
  case BuiltIn_CoreCountARM:
  case BuiltIn_CoreMaxIDARM:
  case BuiltIn_DeviceIndex:
  case BuiltIn_DrawIndex:
  case BuiltIn_EnqueuedWorkgroupSize:
  case BuiltIn_GlobalOffset:
  case BuiltIn_GlobalSize:
  case BuiltIn_LaunchSizeKHR:
  case BuiltIn_MeshViewCountNV:
  case BuiltIn_MeshViewIndicesNV:
  case BuiltIn_NumEnqueuedSubgroups:
  case BuiltIn_NumSubgroups:
  case BuiltIn_NumWorkgroups:
  case BuiltIn_PatchVertices:
  case BuiltIn_SMCountNV:
  case BuiltIn_SMIDNV:
  case BuiltIn_SubgroupMaxSize:
  case BuiltIn_SubgroupSize:
  case BuiltIn_TileApronSizeQCOM:
  case BuiltIn_TileDimensionQCOM:
  case BuiltIn_TileOffsetQCOM:
  case BuiltIn_ViewIndex:
  case BuiltIn_WarpMaxIDARM:
  case BuiltIn_WarpsPerSMNV:
  case BuiltIn_WorkDim:
  case BuiltIn_WorkgroupId:
  case BuiltIn_WorkgroupSize: return 0;
  case BuiltIn_CoreIDARM:
  case BuiltIn_SubgroupId:
  case BuiltIn_WarpIDARM:
  case BuiltIn_WarpIDNV: return IN_WORKGROUP;
  case BuiltIn_FragInvocationCountEXT:
  case BuiltIn_FragSizeEXT:
  case BuiltIn_FrontFacing:
  case BuiltIn_Layer:
  case BuiltIn_PrimitiveId:
  case BuiltIn_ShadingRateKHR:
  case BuiltIn_ViewportIndex: return PER_PRIMITIVE;
  default: return EVERYWHERE;
  }
}

static Groups input_groups(const Module *module, const Holder *holder) {
  const Decoration *built_in = find_held(module, holder, Decoration_BuiltIn);
  if (built_in) return built_in_groups(built_in->value);
  return holds(module, holder, Decoration_Flat) || holds(module, holder, Decoration_Patch) ||
                 holds(module, holder, Decoration_PerPrimitiveEXT) ||
                 holds(module, holder, Decoration_PerVertexKHR)
             ? PER_PRIMITIVE
             : EVERYWHERE;
}

/* The axes of a size that are 1. Its three words are literals, or else the ids of constants. */
static uint32_t axes_of_one(const Linter *linter, Inst inst, bool are_ids) {
  uint32_t axes = 0;
  for (uint32_t axis = 0; axis < AXIS_COUNT && inst.count == 3 + AXIS_COUNT; axis++) {
    uint32_t size = inst.words[3 + axis];
    if ((!are_ids || int32_constant(&linter->types, size, &size)) && size == 1) axes |= 1u << axis;
  }
  return axes;
}

static uint32_t find_flat_axes(const Linter *linter) {
  const Module *module = linter->module;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Decoration *built_in = find_decoration(module, id, Decoration_BuiltIn);
    if (built_in && built_in->value == BuiltIn_WorkgroupSize && is_constant(module, id))
      return axes_of_one(linter, inst_of(module, id), true);
  }
  uint32_t axes = module->entry_points.count ? ALL_AXES : 0;
  for (uint32_t function = 1; function < module->functions.count; function++)
    if (module->functions.items[function].first_entry_point)
      axes &= axes_of_one(linter, find_mode(module, function, ExecutionMode_LocalSize), false) |
              axes_of_one(linter, find_mode(module, function, ExecutionMode_LocalSizeId), true);
  return axes;
}

static void mark_global(Linter *linter, Inst variable) {
  const uint32_t id = variable.words[2];
  Node *node = node_at(linter, value_node(linter, id));
  switch (variable.words[3]) {
  case StorageClass_Input:
    node->arises = input_groups(linter->module, holder_of(linter->module, id));
    break;
  case StorageClass_CallableDataKHR:
  case StorageClass_HitAttributeKHR:
  case StorageClass_IncomingCallableDataKHR:
  case StorageClass_IncomingRayPayloadKHR:
  case StorageClass_RayPayloadKHR:
  case StorageClass_TileImageEXT: node->arises = EVERYWHERE; break;
  case StorageClass_Output:
  case StorageClass_Private:
    node->role = ROLE_SHARED;
    add_cell(linter, id, value_node(linter, id));
    break;
  default: return;
  }
  node->at = variable.at;
}

void mark_global_origins(Linter *linter) {
  const Module *module = linter->module;
  linter->flat_axes = find_flat_axes(linter);
  if (linter->flat_axes == ALL_AXES) linter->rules &= ~(1u << LINT_BARRIER | 1u << LINT_DESCRIPTOR);
  for (uint32_t i = 0; i < module->variables.count; i++)
    mark_global(linter, inst_at(module, module->variables.items[i]));
}

/* One part of an input may differ less than the whole does. True if it does not differ at all. */
static bool mark_part_of_input(const Linter *linter, Node *node, uint32_t variable, uint32_t part) {
  const Module *module = linter->module;
  const Type *pointer = type_of(&linter->types, variable);
  if (opcode_of(module, variable) != OpVariable || pointer->storage_class != StorageClass_Input)
    return false;
  const Decoration *built_in = find_decoration(module, variable, Decoration_BuiltIn);
  if (built_in)
    return (built_in->value == BuiltIn_LocalInvocationId ||
            built_in->value == BuiltIn_GlobalInvocationId) &&
           part < AXIS_COUNT && linter->flat_axes >> part & 1;
  const Groups groups = input_groups(module, member_holder(module, pointer->element->id, part));
  node->stops = EVERYWHERE & ~groups;
  return !groups;
}

/* Among whom an operation of a group gives all the same result. */
static Groups agreed_by(const Linter *linter, Inst inst) {
  uint32_t scope = 0;
  const bool is_wide =
      inst.count > 3 && !opcode_is(inst.opcode, CLASS(NON_UNIFORM_GROUP)) &&
      symbol_operands(symbol_by_value(DOMAIN_OPCODES, inst.opcode))[2].kind == SPVK_KIND_IdScope &&
      int32_constant(&linter->types, inst.words[3], &scope) && scope == Scope_Workgroup;
  return is_wide ? EVERYWHERE : IN_QUAD | IN_SUBGROUP;
}

static bool has_group_operation(Inst inst) {
  const Symbol *symbol = symbol_by_value(DOMAIN_OPCODES, inst.opcode);
  return symbol->operand_count > 3 && symbol_operands(symbol)[3].kind == SPVK_KIND_GroupOperation;
}

static void mark_group_operation(const Linter *linter, Node *node, Inst inst) {
  if (inst.words[4] == GroupOperation_ClusteredReduce)
    node->stops = IN_QUAD;
  else if (inst.words[4] != GroupOperation_Reduce)
    node->arises = EVERYWHERE;
  else if (inst.opcode != OpGroupNonUniformBallotBitCount) /* which counts only its own operand */
    node->stops = agreed_by(linter, inst);
}

/* The result is another invocation's value, so only the choice of that one can split a subgroup. */
static void link_shuffle(Linter *linter, Inst inst) {
  const uint32_t result = value_node(linter, inst.words[2]);
  const uint32_t value = add_node_here(linter, ROLE_PLAIN, inst.at);
  if (!value) return;
  node_at(linter, value)->stops = IN_QUAD | IN_SUBGROUP;
  link_operand(linter, inst.words[4], value);
  link_nodes(&linter->graph, value, result);
  link_operand(linter, inst.words[5], result);
}

static bool reads_own_pixel(const Linter *linter, Inst inst) {
  const Type *image = type_of(&linter->types, inst.words[3]);
  return image->kind == IMAGE && image->words[3] == Dim_SubpassData;
}

/* Older GLSL has no atomic load, so shaders add zero instead. */
static bool only_loads(const Linter *linter, Inst atomic) {
  uint64_t value = 0;
  if (atomic.opcode != OpAtomicOr && atomic.opcode != OpAtomicIAdd)
    return atomic.opcode == OpAtomicLoad;
  return int_constant(&linter->types, atomic.words[6], &value) && !value;
}

bool mark_origin(Linter *linter, Inst inst) {
  Node *node = node_at(linter, value_node(linter, result_id(inst)));
  uint32_t part = 0;
  switch (inst.opcode) {
  case OpLoad:
    if (type_of(&linter->types, inst.words[3])->storage_class == StorageClass_Input)
      node->role = ROLE_INPUT;
    break;
  case OpAccessChain:
  case OpInBoundsAccessChain:
    return inst.count < 5 || !int32_constant(&linter->types, inst.words[4], &part) ||
           !mark_part_of_input(linter, node, inst.words[3], part);
  case OpCompositeExtract: {
    const Inst load = inst_of(linter->module, inst.words[3]);
    return inst.count < 5 || load.opcode != OpLoad ||
           !mark_part_of_input(linter, node, load.words[3], inst.words[4]);
  }
  case OpImageRead: node->arises = reads_own_pixel(linter, inst) ? EVERYWHERE : 0; break;
  case OpDepthAttachmentReadEXT:
  case OpGroupNonUniformElect:
  case OpGroupNonUniformInverseBallot:
  case OpIsHelperInvocationEXT:
  case OpReportIntersectionKHR:
  case OpStencilAttachmentReadEXT:
  case OpSubgroupBlockReadINTEL: node->arises = EVERYWHERE; break;
  case OpDPdxCoarse:
  case OpDPdyCoarse:
  case OpFwidthCoarse:
  case OpGroupNonUniformQuadAllKHR:
  case OpGroupNonUniformQuadAnyKHR:
  case OpGroupNonUniformQuadBroadcast: node->stops = IN_QUAD; break;
  case OpGroupAll:
  case OpGroupAny:
  case OpGroupBroadcast:
  case OpGroupNonUniformAll:
  case OpGroupNonUniformAllEqual:
  case OpGroupNonUniformAny:
  case OpGroupNonUniformBallot:
  case OpGroupNonUniformBroadcast:
  case OpGroupNonUniformBroadcastFirst:
  case OpSubgroupAllEqualKHR:
  case OpSubgroupAllKHR:
  case OpSubgroupAnyKHR:
  case OpSubgroupBallotKHR:
  case OpSubgroupFirstInvocationKHR:
  case OpSubgroupReadInvocationKHR: node->stops = agreed_by(linter, inst); break;
  case OpGroupNonUniformShuffle: link_shuffle(linter, inst); return false;
  default:
    if (opcode_is(inst.opcode, CLASS(ATOMIC)) && !only_loads(linter, inst))
      node->arises = EVERYWHERE;
    if (has_group_operation(inst)) mark_group_operation(linter, node, inst);
  }
  return true;
}
