/* The size and the memory of a workgroup. */
#include "device/survey/survey.h"
#include "validate/core/block_structs.h"

/* The WorkgroupSize built-in, which overrides every entry point's modes; or no_inst. */
static Inst size_built_in(Survey *s) {
  const Module *module = s->module;
  if (s->has_sought_size) return s->size_built_in;
  s->has_sought_size = true;
  s->size_built_in = no_inst(module);
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Decoration *built_in = find_decoration(module, id, Decoration_BuiltIn);
    if (built_in && built_in->value == BuiltIn_WorkgroupSize && is_constant(module, id))
      s->size_built_in = inst_of(module, id);
  }
  return s->size_built_in;
}

static bool known_side(const Survey *s, Inst source, uint32_t axis, uint64_t *side) {
  if (source.opcode != OpExecutionMode && source.opcode != OpExecutionModeId) {
    const Value size = value_of(&s->folder, source.words[2]);
    return scalar_bits(part_of(&s->folder, &size, axis), side);
  }
  *side = source.words[3 + axis];
  return source.words[2] == ExecutionMode_LocalSize || known(s, source.words[3 + axis], side);
}

/* `first` starts a run of needs: the width, the height, the depth and their product. */
static void survey_size(Survey *s, const Shading *shading, Need first) {
  const uint32_t function = shading->entry->function;
  Inst source = size_built_in(s);
  if (!source.at) source = find_mode(s->module, function, ExecutionMode_LocalSize);
  if (!source.at) source = find_mode(s->module, function, ExecutionMode_LocalSizeId);
  uint64_t side, invocations = 1;
  for (uint32_t axis = 0; source.at && axis < 3; axis++) {
    if (!known_side(s, source, axis, &side)) continue;
    need_size(s, source, need_after(first, axis), side);
    invocations = multiply_sizes(invocations, side);
  }
  need_size(s, source, need_after(first, 3), invocations);
}

/* Workgroup blocks all start at one address. Other variables follow each other, in an order that
 * the driver chooses, so the padding between them is left out. */
static uint64_t storage_size(Survey *s, const Shading *shading, uint32_t storage_class,
                             Inst *largest) {
  uint64_t total = 0, blocks = 0, most = 0;
  *largest = shading->inst;
  FOR_EACH_LISTED(variable, s->module, shading->variables) {
    if (variable.words[3] != storage_class) continue;
    const Type *type = variable_data_type(s->types, variable);
    Extent extent = natural_extent(s, type);
    if (storage_class == StorageClass_Workgroup && is_plain_block(s->module, type)) {
      const Layouts *layouts = survey_layouts(s);
      extent.size = layouts ? layout_of(layouts, type)->size : 0;
      if (extent.size > blocks) blocks = extent.size;
    } else {
      total = add_sizes(total, extent.size);
    }
    if (extent.size <= most) continue;
    most = extent.size;
    *largest = variable;
  }
  return add_sizes(total, blocks);
}

static void need_beside(Survey *s, Inst inst, Need need, uint64_t size, uint32_t reserved_slot) {
  const int64_t reserved = device_value(s->device, reserved_slot);
  if (reserved > 0) need_size(s, inst, need, add_sizes(size, (uint64_t)reserved));
}

static void survey_compute_memory(Survey *s, Inst largest, uint64_t size) {
  need_size(s, largest, NEED_COMPUTE_MEMORY, size);
  if (s->has_workgroup_matrices)
    need_beside(s, largest, NEED_MEMORY_BESIDE_MATRICES, size,
                SLOT_cooperativeMatrixWorkgroupScopeReservedSharedMemory);
  if (s->last_barrier.at)
    need_beside(s, largest, NEED_MEMORY_BESIDE_BARRIERS, size,
                SLOT_splitBarrierReservedSharedMemory);
}

/* The count of a mode, rounded up to the granularity that the device gives out. */
static uint64_t allotted(Survey *s, const Shading *shading, uint32_t mode, uint32_t slot) {
  const Inst inst = find_mode(s->module, shading->entry->function, mode);
  const int64_t granularity = device_value(s->device, slot);
  const uint32_t count = inst.at ? inst.words[3] : 0;
  return granularity > 0 && granularity <= UINT32_MAX ? round_up(count, (uint32_t)granularity)
                                                      : count;
}

/* Each location of each vertex or primitive takes 16 bytes. The indices take none. */
static uint64_t mesh_output_size(Survey *s, const Shading *shading) {
  const Module *module = s->module;
  const Locations *locations = survey_locations(s);
  uint64_t sizes[2] = {0}; /* for a vertex, and for a primitive */
  for (uint32_t i = 0; locations && i < shading->entry->interface_count; i++) {
    const Inst variable = interface_variable(module, shading->entry, i, StorageClass_Output);
    if (!variable.at) continue;
    const Type *type = interface_type(s->types, shading->stage, variable);
    const Holder *own = holder_of(module, variable.words[2]),
                 *member = member_holder(module, type->id, 0);
    const Decoration *built_in = find_held(module, own, Decoration_BuiltIn);
    if (built_in && built_in->value >= BuiltIn_PrimitivePointIndicesEXT &&
        built_in->value <= BuiltIn_PrimitiveTriangleIndicesEXT)
      continue;
    const uint64_t size = built_in || holds(module, member, Decoration_BuiltIn)
                              ? natural_extent(s, type).packed
                              : (uint64_t)16 * type_locations(locations, type)->count;
    const bool per_primitive = holds(module, own, Decoration_PerPrimitiveEXT) ||
                               holds(module, member, Decoration_PerPrimitiveEXT);
    sizes[per_primitive] = add_sizes(sizes[per_primitive], size);
  }
  const uint64_t vertices =
      allotted(s, shading, ExecutionMode_OutputVertices, SLOT_meshOutputPerVertexGranularity);
  const uint64_t primitives = allotted(s, shading, ExecutionMode_OutputPrimitivesEXT,
                                       SLOT_meshOutputPerPrimitiveGranularity);
  return add_sizes(multiply_sizes(sizes[0], vertices), multiply_sizes(sizes[1], primitives));
}

void survey_workgroup(Survey *s, const Shading *shading) {
  Inst largest, payload_variable;
  const uint64_t memory = storage_size(s, shading, StorageClass_Workgroup, &largest);
  if (shading->stage == STAGE_COMPUTE) {
    survey_size(s, shading, NEED_COMPUTE_X);
    survey_compute_memory(s, largest, memory);
    return;
  }
  const uint64_t payload =
      storage_size(s, shading, StorageClass_TaskPayloadWorkgroupEXT, &payload_variable);
  const Inst larger = payload > memory ? payload_variable : largest;
  if (shading->stage == STAGE_TASK_EXT) {
    survey_size(s, shading, NEED_TASK_X);
    need_size(s, payload_variable, NEED_TASK_PAYLOAD, payload);
    need_size(s, largest, NEED_TASK_MEMORY, memory);
    need_size(s, larger, NEED_TASK_PAYLOAD_AND_MEMORY, add_sizes(payload, memory));
  } else if (shading->stage == STAGE_MESH_EXT) {
    const uint64_t output = mesh_output_size(s, shading);
    survey_size(s, shading, NEED_MESH_X);
    need_size(s, largest, NEED_MESH_MEMORY, memory);
    need_size(s, larger, NEED_MESH_PAYLOAD_AND_MEMORY, add_sizes(payload, memory));
    need_size(s, shading->inst, NEED_MESH_OUTPUT, output);
    need_size(s, shading->inst, NEED_MESH_PAYLOAD_AND_OUTPUT, add_sizes(payload, output));
  }
}
