/* Task and mesh shaders: their instructions, and the shape of their interfaces. */
#include "validate/fixed_types.h"
#include "validate/stage_limits.h"

#include "validate/extensions/mesh.def"

/* The modes that limit the operands of OpSetMeshOutputsEXT, in the same order. */
static const uint16_t limit_modes[] = {ExecutionMode_OutputVertices,
                                       ExecutionMode_OutputPrimitivesEXT};

/* The offsets of the tightest such modes among the entry points that reach a function, or 0. */
typedef struct {
  uint32_t modes[COUNT_OF(limit_modes)];
} OutputLimits;

void check_emit_mesh_tasks(Checker *c, Inst inst) {
  for (uint32_t word = 1; word <= 3; word++) expect_fixed_type(c, inst, word, FIXED_UINT);
  require_stages(c, inst, STAGE_TASK_EXT);
  if (inst.count < 5) return;
  const Inst payload = inst_of(c->module, inst.words[4]);
  if (payload.opcode == OpVariable && payload.words[3] == StorageClass_TaskPayloadWorkgroupEXT)
    return;
  report(c, inst, RULE_MESH_PAYLOAD,
         "%O of %N must be a variable in TaskPayloadWorkgroupEXT, but is %T from %P", 4,
         operand_type(c, inst, 4), payload.opcode);
  note_definition(c, inst.words[4]);
}

static void tighten(const Module *module, uint32_t *mode, uint32_t other) {
  if (other && (!*mode || inst_at(module, other).words[3] < inst_at(module, *mode).words[3]))
    *mode = other;
}

/* Hands the limits down the call graph. Gives a table by function, or NULL if memory ran out. */
static const OutputLimits *find_output_limits(Checker *c) {
  const Module *module = c->module;
  OutputLimits *limits = ARENA_NEW(c->arena, OutputLimits, module->functions.count);
  for (uint32_t left = module->functions.count - 1; limits && left > 0; left--) {
    const uint32_t index = c->calls.order[left - 1];
    const Function *function = &module->functions.items[index];
    for (uint32_t i = 0; i < COUNT_OF(limit_modes); i++) {
      tighten(module, &limits[index].modes[i], find_mode(module, index, limit_modes[i]).at);
      for (uint32_t call = 0; call < function->call_count; call++)
        tighten(module, &limits[callee_of(module, function->first_call + call)].modes[i],
                limits[index].modes[i]);
    }
  }
  return limits;
}

static void check_output_count(Checker *c, Inst inst, uint32_t word) {
  uint32_t count;
  if (!c->function || !int32_constant(&c->types, inst.words[word], &count)) return;
  const OutputLimits **limits = kept_state(c, limit_modes, sizeof *limits);
  if (limits && !*limits) *limits = find_output_limits(c);
  if (!limits || !*limits || !(*limits)[c->function].modes[word - 1]) return;
  const Inst mode = inst_at(c->module, (*limits)[c->function].modes[word - 1]);
  if (count <= mode.words[3]) return;
  report(c, inst, RULE_MESH_OUTPUT_COUNT, "%O of %N is %u, but %E allows at most %u", word, count,
         SPVK_KIND_ExecutionMode, mode.words[2], mode.words[3]);
  note(c, mode, "the limit is set");
}

void check_set_mesh_outputs(Checker *c, Inst inst) {
  require_stages(c, inst, STAGE_MESH_EXT);
  for (uint32_t word = 1; word <= 2; word++) {
    expect_fixed_type(c, inst, word, FIXED_UINT);
    if (c->stages == STAGE_MESH_EXT) check_output_count(c, inst, word);
  }
}

static void check_mesh_variable(Checker *c, const EntryPoint *entry, Inst variable) {
  const uint32_t id = variable.words[2], storage_class = variable.words[3];
  const bool is_mesh = entry->model == ExecutionModel_MeshEXT;
  const uint32_t wanted = is_mesh ? StorageClass_Output : StorageClass_Input;
  if (storage_class != wanted && has_decoration(c->module, id, Decoration_PerPrimitiveEXT))
    report_vuid(c, variable, RULE_MESH_PER_PRIMITIVE, is_mesh ? 4336 : 0,
                "%I is PerPrimitiveEXT, so the %E stage needs it in %E, but it is in %E", id,
                SPVK_KIND_ExecutionModel, entry->model, SPVK_KIND_StorageClass, wanted,
                SPVK_KIND_StorageClass, storage_class);
  const Type *type = variable_data_type(&c->types, variable);
  if (is_mesh && storage_class == StorageClass_Output && is_kind(type, ANY_TYPE & ~SIZED_ARRAY) &&
      !has_decoration(c->module, id, Decoration_BuiltIn))
    report(c, variable, RULE_MESH_OUTPUT_ARRAY,
           "%I is an output of a mesh shader, so it must be an array, but is %T", id, type);
}

void check_mesh_interfaces(Checker *c) {
  if (!declares(c, Capability_MeshShadingEXT)) return;
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    const EntryPoint *entry = &c->module->entry_points.items[i];
    if (entry->model != ExecutionModel_MeshEXT && entry->model != ExecutionModel_Fragment) continue;
    for (uint32_t k = 0; k < entry->interface_count; k++) {
      const Inst variable = inst_of(c->module, entry->interface[k]);
      if (variable.opcode == OpVariable) check_mesh_variable(c, entry, variable);
    }
  }
}
