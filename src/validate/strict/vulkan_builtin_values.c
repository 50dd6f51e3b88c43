/* The values that go into built-ins, and the indices into them. Only constants are known here, so
 * whatever is computed passes. */
#include "validate/strict/vulkan_builtins.h"

#include "validate/strict/vulkan_builtin_values.def"

/* The built-ins that list the vertices of a mesh's primitives. */
typedef struct {
  uint16_t builtin;
  uint16_t primitive_vuid, vertex_vuid;
} IndexList;

static const IndexList index_lists[] = {{BuiltIn_PrimitivePointIndicesEXT, 7045, 12335},
                                        {BuiltIn_PrimitiveLineIndicesEXT, 7051, 12336},
                                        {BuiltIn_PrimitiveTriangleIndicesEXT, 7057, 12337},
                                        {BuiltIn_PrimitiveIndicesNV, 0, 4341}};

/* The most that a mesh may put out. */
typedef struct {
  uint32_t vertices, primitives;
  bool is_set;
} Counts;

typedef struct {
  Checker *c;
  Counts *limits;    /* by function: the loosest of the entry points that reach it */
  uint32_t *largest; /* by slot: the largest constant among a value's components */
} Meshes;

static void widen(Counts *counts, Counts more) {
  if (!more.is_set) return;
  if (more.vertices > counts->vertices) counts->vertices = more.vertices;
  if (more.primitives > counts->primitives) counts->primitives = more.primitives;
  counts->is_set = true;
}

static uint32_t constant_or_most(const Checker *c, uint32_t id) {
  uint32_t value;
  return int32_constant(&c->types, id, &value) ? value : UINT32_MAX;
}

/* What OpSetMeshOutputsEXT sets, or else the execution mode that bounds it. */
static uint32_t bounded_count(const Module *module, const EntryPoint *entry, uint32_t mode,
                              uint32_t set) {
  const Inst bound = find_mode(module, entry->function, mode);
  return bound.at && bound.words[3] < set ? bound.words[3] : set;
}

static Counts entry_counts(const Module *module, const EntryPoint *entry, Counts set) {
  if (!set.is_set) set = (Counts){UINT32_MAX, UINT32_MAX, true};
  return (Counts){bounded_count(module, entry, ExecutionMode_OutputVertices, set.vertices),
                  bounded_count(module, entry, ExecutionMode_OutputPrimitivesEXT, set.primitives),
                  true};
}

/* The counts that are set rise to the entry points, and come down again as limits. */
static void find_limits(const Meshes *meshes, Counts *set) {
  const Checker *c = meshes->c;
  const Module *module = c->module;
  for (uint32_t i = 0; i + 1 < module->functions.count; i++) {
    const uint32_t function = c->calls.order[i];
    FOR_EACH_INST(inst, module, module->functions.items[function].span) {
      if (inst.opcode == OpFunctionCall)
        widen(&set[function], set[function_index(module, inst.words[3])]);
      if (inst.opcode == OpSetMeshOutputsEXT)
        widen(&set[function], (Counts){constant_or_most(c, inst.words[1]),
                                       constant_or_most(c, inst.words[2]), true});
    }
  }
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    if (stage_of_model(entry->model) & STAGES_MESH)
      widen(&meshes->limits[entry->function], entry_counts(module, entry, set[entry->function]));
  }
  for (uint32_t i = module->functions.count - 1; i > 0; i--) {
    const uint32_t caller = c->calls.order[i - 1];
    const Function *function = &module->functions.items[caller];
    for (uint32_t call = 0; call < function->call_count; call++)
      widen(&meshes->limits[callee_of(module, function->first_call + call)],
            meshes->limits[caller]);
  }
}

static void find_largest_constants(const Meshes *meshes) {
  const Module *module = meshes->c->module;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    uint32_t *largest = &meshes->largest[slot_of(module, result_id(inst))];
    if (inst.opcode == OpConstant) int32_constant(&meshes->c->types, inst.words[2], largest);
    if (inst.opcode != OpConstantComposite && inst.opcode != OpSpecConstantComposite &&
        inst.opcode != OpCompositeConstruct && inst.opcode != OpCopyObject)
      continue;
    for (uint32_t word = 3; word < inst.count; word++) {
      const uint32_t part = meshes->largest[slot_of(module, inst.words[word])];
      if (part > *largest) *largest = part;
    }
  }
}

static const IndexList *find_index_list(uint32_t builtin) {
  for (size_t i = 0; i < COUNT_OF(index_lists); i++)
    if (index_lists[i].builtin == builtin) return &index_lists[i];
  return NULL;
}

static void check_vertices(const Meshes *meshes, Inst store, BuiltinUse use, Counts limits) {
  const IndexList *list = find_index_list(use.builtin);
  const uint32_t vertex = meshes->largest[slot_of(meshes->c->module, store.words[2])];
  if (list && vertex && vertex >= limits.vertices)
    report_vuid(meshes->c, store, RULE_MESH_INDEX_RANGE, list->vertex_vuid,
                "%I names vertex %u, but the mesh has no more than %u, counted from 0",
                store.words[2], vertex, limits.vertices);
}

static void check_primitive(Checker *c, Inst chain, BuiltinUse use, Counts limits) {
  const IndexList *list = find_index_list(use.builtin);
  uint64_t primitive;
  if (list && list->primitive_vuid && original_pointer(c, chain.words[3]).at == use.variable.at &&
      int_constant(&c->types, chain.words[4], &primitive) && primitive >= limits.primitives)
    report_vuid(c, chain, RULE_MESH_INDEX_RANGE, list->primitive_vuid,
                "%N picks primitive %U, but the mesh has no more than %u, counted from 0",
                primitive, limits.primitives);
}

static void check_shading_rate(Checker *c, Inst store) {
  enum {
    VERTICAL = FragmentShadingRate_Vertical2Pixels | FragmentShadingRate_Vertical4Pixels,
    HORIZONTAL = FragmentShadingRate_Horizontal2Pixels | FragmentShadingRate_Horizontal4Pixels
  };
  uint32_t rate;
  if (!int32_constant(&c->types, store.words[2], &rate)) return;
  const bool is_vertical = (rate & VERTICAL) == VERTICAL;
  if (rate & ~(uint32_t)(VERTICAL | HORIZONTAL))
    report_vuid(c, store, RULE_SHADING_RATE_VALUE, 4489,
                "the shading rate %x has bits that mean nothing", rate);
  else if (is_vertical || (rate & HORIZONTAL) == HORIZONTAL)
    report_vuid(c, store, RULE_SHADING_RATE_VALUE, is_vertical ? 4487 : 4488,
                "the shading rate %x asks for fragments that are both 2 and 4 pixels %s", rate,
                is_vertical ? "high" : "wide");
}

/* The views are the innermost array. Any around it is of vertices. */
static void check_view_index(Checker *c, Inst chain, uint32_t builtin) {
  const Type *type = operand_type(c, chain, 3)->element;
  for (uint32_t word = 4; word < chain.count; word++) {
    uint32_t member = 0;
    if (is_kind(type, ARRAY) && is_kind(type->element, SCALAR | VECTOR) &&
        !is_constant(c->module, chain.words[word]))
      report_vuid(c, chain, RULE_VIEW_INDEX_CONSTANT,
                  builtin == BuiltIn_PositionPerViewNV ? 4326 : 4417,
                  "%I picks a view of BuiltIn %E, so it must be a constant", chain.words[word],
                  SPVK_KIND_BuiltIn, builtin);
    int32_constant(&c->types, chain.words[word], &member);
    type = member_type(&c->types, type, member);
  }
}

static void check_chain(Checker *c, Inst chain, Stages stages, Counts limits) {
  BuiltinUse use = use_through(c, chain.words[2]);
  if (use.builtin == UINT32_MAX) use = use_through(c, chain.words[3]);
  if (limits.is_set) check_primitive(c, chain, use, limits);
  /* A mesh shader has MeshViewIndicesNV for the very purpose of picking views at run time. */
  if (stages & ~STAGES_MESH &&
      (use.builtin == BuiltIn_PositionPerViewNV || use.builtin == BuiltIn_ViewportMaskPerViewNV))
    check_view_index(c, chain, use.builtin);
}

static void check_function(const Meshes *meshes, uint32_t function) {
  Checker *c = meshes->c;
  const Counts limits = meshes->limits ? meshes->limits[function] : (Counts){0};
  FOR_EACH_INST(inst, c->module, c->module->functions.items[function].span) {
    if ((inst.opcode == OpAccessChain || inst.opcode == OpInBoundsAccessChain) && inst.count > 4)
      check_chain(c, inst, c->calls.stages[function], limits);
    if (inst.opcode != OpStore) continue;
    const BuiltinUse use = use_through(c, inst.words[1]);
    if (use.builtin == BuiltIn_PrimitiveShadingRateKHR) check_shading_rate(c, inst);
    if (limits.is_set) check_vertices(meshes, inst, use, limits);
  }
}

static void check_index_count(Checker *c, const EntryPoint *entry, Inst variable) {
  static const uint16_t modes[] = {ExecutionMode_OutputPoints, ExecutionMode_OutputLinesEXT,
                                   ExecutionMode_OutputTrianglesEXT};
  const Inst limit = find_mode(c->module, entry->function, ExecutionMode_OutputPrimitivesEXT);
  const Type *type = variable_data_type(&c->types, variable);
  if (!limit.at || type->kind != SIZED_ARRAY || !type->count) return;
  for (uint32_t corners = 1; corners <= COUNT_OF(modes); corners++) {
    const uint64_t needed = (uint64_t)corners * limit.words[3];
    if (!find_mode(c->module, entry->function, modes[corners - 1]).at || type->count == needed)
      continue;
    report_vuid(c, variable, RULE_MESH_INDEX_COUNT, 4341 + corners,
                "%I has %u indices, but %u primitives of %E need %U", variable.words[2],
                type->count, limit.words[3], SPVK_KIND_ExecutionMode, (uint32_t)modes[corners - 1],
                needed);
    note(c, limit, "the number is set");
  }
}

static void check_index_counts(Checker *c) {
  const Interface *interfaces = interfaces_of(c);
  for (uint32_t i = 0; interfaces && i < c->module->entry_points.count; i++) {
    const EntryPoint *entry = &c->module->entry_points.items[i];
    for (uint32_t k = 0; entry->model == ExecutionModel_MeshNV && k < interfaces[i].count; k++) {
      const Inst variable = inst_at(c->module, interfaces[i].variables[k]);
      if (is_built_in(c, variable.words[2], BuiltIn_PrimitiveIndicesNV))
        check_index_count(c, entry, variable);
    }
  }
}

void check_builtin_values(Checker *c) {
  const Module *module = c->module;
  Meshes meshes = {.c = c};
  if (!c->vulkan) return;
  if (declares(c, Capability_MeshShadingEXT) || declares(c, Capability_MeshShadingNV)) {
    Counts *set = ARENA_NEW(c->arena, Counts, module->functions.count);
    meshes.limits = ARENA_NEW(c->arena, Counts, module->functions.count);
    meshes.largest = ARENA_NEW(c->arena, uint32_t, module->ids.slot_count);
    if (!set || !meshes.limits || !meshes.largest) return;
    find_limits(&meshes, set);
    find_largest_constants(&meshes);
    check_index_counts(c);
  }
  for (uint32_t function = 1; function < module->functions.count; function++)
    if (c->calls.stages[function]) check_function(&meshes, function);
}
