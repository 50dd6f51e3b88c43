/* Vulkan's rules for built-ins. Types and storage classes are checked where a built-in is declared,
 * and what depends on the stage is checked where it is used. */
#include "validate/core/id_uses.h"
#include "validate/core/interfaces.h"
#include "validate/stage_limits.h"
#include "validate/vulkan/builtin_table.h"

#include "validate/vulkan/builtins.def"

#define BUILTIN_NAME(row) SPVK_KIND_BuiltIn, (uint32_t)(row)->builtin

enum {
  STAGES_WITH_VERTEX_ARRAYS = STAGES_TESSELLATION | STAGE_GEOMETRY | STAGES_MESH,
  TYPED_BY_STAGE = BUILTIN_PER_VERTEX | BUILTIN_PER_PRIMITIVE
};

/* One built-in, on a variable, a constant or a member. */
typedef struct {
  const Builtin *row;
  Inst target; /* for a member, its struct */
  const Holder *holder;
  const Type *type;
} Site;

/* The built-ins in a variable: its own, or those of the struct that it holds, inside any arrays. */
typedef struct {
  Inst target;
  const Holder *holders;
  uint32_t count;
  const Type *type; /* the variable's data type, or the struct */
} Carrier;

static bool is_member(Site site) { return site.target.opcode == OpTypeStruct; }

static Carrier struct_carrier(const Checker *c, const Type *type) {
  return (Carrier){type_inst(&c->types, type), member_holder(c->module, type->id, 0),
                   is_builtin_struct(c->module, type) ? type->count : 0, type};
}

static Carrier carrier_of_type(Checker *c, const Type *type) {
  if (is_kind(type, ARRAY)) type = type->element;
  const Locations *locations = is_kind(type, ARRAY) ? locations_of(c) : NULL;
  if (locations) type = type_locations(locations, type)->innermost;
  return type->kind == STRUCT ? struct_carrier(c, type) : (Carrier){.count = 0};
}

static inline Carrier carrier_of(Checker *c, Inst variable) {
  const Holder *holder = holder_of(c->module, variable.words[2]);
  const Type *type = variable_data_type(&c->types, variable);
  if (holds(c->module, holder, Decoration_BuiltIn)) return (Carrier){variable, holder, 1, type};
  return type->contains & STRUCT ? carrier_of_type(c, type) : (Carrier){.count = 0};
}

static uint32_t builtin_in(const Checker *c, const Holder *holder) {
  const Decoration *builtin = find_held(c->module, holder, Decoration_BuiltIn);
  return builtin ? builtin->value : UINT32_MAX;
}

/* Its `row` is NULL for a built-in without rules. */
static Site site_in(const Checker *c, const Carrier *carrier, uint32_t index) {
  const bool in_struct = carrier->target.opcode == OpTypeStruct;
  return (Site){find_builtin(builtin_in(c, &carrier->holders[index])), carrier->target,
                &carrier->holders[index],
                in_struct ? member_type(&c->types, carrier->type, index) : carrier->type};
}

/* A struct that is longer than the table repeats a built-in. Stopping there keeps the cost of each
 * variable or pointer that shares the struct bounded. */
static uint32_t sites_to_check(const Carrier *carrier) {
  return carrier->count < BUILTIN_ROW_LIMIT ? carrier->count : BUILTIN_ROW_LIMIT;
}

/* Declarations. */

static void check_type(Checker *c, Site site, bool may_be_array) {
  const Type *type = site.type;
  if (is_fixed_type(type, site.row->type) || !type->kind || type->traits & HAS_BROKEN_PART) return;
  if (type->scalar->kind && c->type_watches[type_index(&c->types, type->scalar)] & WATCH_BROKEN)
    return;
  may_be_array &= !is_member(site);
  if (may_be_array && type->kind == SIZED_ARRAY && is_fixed_type(type->element, site.row->type))
    return;
  report_vuid(c, site.target, RULE_BUILTIN_TYPE, site.row->type_vuid,
              "BuiltIn %E must be %s%s, but is %T", BUILTIN_NAME(site.row),
              fixed_type_text(c, site.row->type), may_be_array ? ", or an array of that" : "",
              type);
}

static Stages stages_in(const Builtin *row, uint32_t storage_class) {
  return storage_class == StorageClass_Input    ? row->inputs
         : storage_class == StorageClass_Output ? row->outputs
                                                : 0;
}

static void check_storage_class(Checker *c, Inst inst, const Builtin *row, uint32_t storage_class) {
  if (stages_in(row, storage_class)) return;
  report_vuid(c, inst, RULE_BUILTIN_STORAGE_CLASS, row->storage_vuid,
              "BuiltIn %E must be in %s, but is in %E", BUILTIN_NAME(row),
              !row->outputs  ? "Input"
              : !row->inputs ? "Output"
                             : "Input or Output",
              SPVK_KIND_StorageClass, storage_class);
}

static bool is_heap(uint32_t builtin) {
  return builtin == BuiltIn_SamplerHeapEXT || builtin == BuiltIn_ResourceHeapEXT;
}

static void check_unlisted_builtin(Checker *c, Site site) {
  const uint32_t builtin = builtin_in(c, site.holder);
  if (builtin == BuiltIn_VertexId)
    report(c, site.target, RULE_BUILTIN_FORBIDDEN,
           "Vulkan has no BuiltIn VertexId; use VertexIndex");
  if (is_heap(builtin) && is_member(site))
    report(c, site.target, RULE_BUILTIN_FORBIDDEN, "BuiltIn %E must be a variable, not a member",
           SPVK_KIND_BuiltIn, builtin);
  if (is_heap(builtin) && site.target.opcode == OpUntypedVariableKHR &&
      site.target.words[3] != StorageClass_UniformConstant)
    report_vuid(c, site.target, RULE_BUILTIN_STORAGE_CLASS,
                builtin == BuiltIn_SamplerHeapEXT ? 11239 : 11241,
                "BuiltIn %E must be in UniformConstant, but is in %E", SPVK_KIND_BuiltIn, builtin,
                SPVK_KIND_StorageClass, site.target.words[3]);
}

static void check_declaration(Checker *c, Site site) {
  const Builtin *row = site.row;
  if (!row) {
    check_unlisted_builtin(c, site);
    return;
  }
  if (row->flags & BUILTIN_NO_MEMBER && is_member(site))
    report(c, site.target, RULE_BUILTIN_FORBIDDEN, "BuiltIn %E must be a variable, not a member",
           BUILTIN_NAME(row));
  if (row->builtin == BuiltIn_WorkgroupSize && is_member(site))
    report_vuid(c, site.target, RULE_BUILTIN_STORAGE_CLASS, row->storage_vuid,
                "BuiltIn WorkgroupSize must be a constant, not a member");
  if (!(row->flags & TYPED_BY_STAGE)) check_type(c, site, false);
  if (row->flags & BUILTIN_PATCH && !holds(c->module, site.holder, Decoration_Patch))
    report_vuid(c, site.target, RULE_BUILTIN_DECORATION, 10880,
                "BuiltIn %E needs the Patch decoration", BUILTIN_NAME(row));
  if (is_variable(site.target.opcode) && row->builtin != BuiltIn_WorkgroupSize)
    check_storage_class(c, site.target, row, site.target.words[3]);
}

/* A struct of built-ins gets its storage class from each pointer to it. */
static void check_struct_pointers(Checker *c) {
  for (uint32_t i = 1; i < c->module->types.count; i++) {
    const Type *pointer = &c->types.all[i];
    if (pointer->kind != TYPED_POINTER || !(pointer->element->contains & STRUCT)) continue;
    const Carrier carrier = carrier_of_type(c, pointer->element);
    for (uint32_t k = 0; k < sites_to_check(&carrier); k++) {
      const Builtin *row = site_in(c, &carrier, k).row;
      if (row) check_storage_class(c, type_inst(&c->types, pointer), row, pointer->storage_class);
    }
  }
}

/* Returns whether the module has any built-in. */
static bool check_declarations(Checker *c) {
  bool in_structs = false, in_others = false;
  for (uint32_t i = 0; i < c->module->decorated.count; i++) {
    const uint32_t id = c->module->decorated.items[i];
    const Holder *holder = holder_of(c->module, id);
    const bool is_struct = opcode_of(c->module, id) == OpTypeStruct;
    if (!is_struct && !holds(c->module, holder, Decoration_BuiltIn)) continue;
    const Inst target = inst_of(c->module, id);
    if (!is_struct && !is_variable(target.opcode) && !is_constant(c->module, id)) continue;
    const Carrier carrier = is_struct ? struct_carrier(c, type_named(&c->types, id))
                            : is_variable(target.opcode)
                                ? carrier_of(c, target)
                                : (Carrier){target, holder, 1, type_of(&c->types, id)};
    for (uint32_t k = 0; k < carrier.count; k++) check_declaration(c, site_in(c, &carrier, k));
    in_structs |= is_struct && carrier.count;
    in_others |= !is_struct;
  }
  if (in_structs) check_struct_pointers(c);
  return in_structs || in_others;
}

/* Uses. */

static void report_stage(Checker *c, Inst inst, uint32_t function, const Builtin *row,
                         Stages found) {
  report_vuid(c, inst, RULE_BUILTIN_STAGE, row->stage_vuid, "the %S stage has no BuiltIn %E", found,
              BUILTIN_NAME(row));
  note_path_from_stage(c, function, found);
}

static bool lacks_depth_replacing(const void *checker, const EntryPoint *entry) {
  const Checker *c = checker;
  return entry->model == ExecutionModel_Fragment &&
         !find_mode(c->module, entry->function, ExecutionMode_DepthReplacing).at;
}

static void check_needs(Checker *c, GlobalUse use, const Builtin *row, Stages stages) {
  const Inst inst = inst_at(c->module, use.at);
  const bool is_layer = row->builtin == BuiltIn_Layer;
  if (is_layer || row->builtin == BuiltIn_ViewportIndex) {
    const uint32_t capability = is_layer ? Capability_ShaderLayer : Capability_ShaderViewportIndex;
    const Stages early = stages & (STAGE_VERTEX | STAGE_TESS_EVALUATION);
    if (early && !declares(c, capability) && !declares(c, Capability_ShaderViewportIndexLayerEXT))
      report_vuid(
          c, inst, RULE_BUILTIN_CAPABILITY, is_layer ? 4273 : 4405,
          "the %S stage uses BuiltIn %E; add OpCapability %E or ShaderViewportIndexLayerEXT", early,
          BUILTIN_NAME(row), SPVK_KIND_Capability, capability);
  }
  if (row->builtin == BuiltIn_PrimitiveId && stages & STAGE_FRAGMENT &&
      !declares(c, Capability_Geometry) && !declares(c, Capability_Tessellation) &&
      !declares(c, Capability_MeshShadingEXT) && !declares(c, Capability_MeshShadingNV))
    report_vuid(c, inst, RULE_BUILTIN_CAPABILITY, 4333,
                "the Fragment stage uses BuiltIn PrimitiveId; add OpCapability Geometry, "
                "Tessellation or MeshShadingEXT");
  if (row->builtin == BuiltIn_FragDepth &&
      find_entry_reaching(c, use.function, lacks_depth_replacing)) {
    report_vuid(c, inst, RULE_BUILTIN_MODE, 4216,
                "BuiltIn FragDepth is used; add the DepthReplacing execution mode");
    note_path_from_entry(c, use.function, lacks_depth_replacing);
  }
}

static void check_per_primitive(Checker *c, Site site) {
  const MeshBuiltin *mesh = find_mesh_builtin(site.row->builtin);
  const bool is_array = site.type->kind == SIZED_ARRAY;
  const Kinds kinds = site.row->type == FIXED_BOOL ? BOOL_SCALAR : INT_SCALAR;
  const bool in_block =
      is_member(site) && has_decoration(c->module, site.target.words[1], Decoration_Block);
  if (!is_kind(is_array ? site.type->element : site.type, kinds) || !(is_array || in_block))
    report_vuid(c, site.target, RULE_BUILTIN_TYPE, mesh->type_vuid,
                "in MeshEXT, BuiltIn %E must be %K in a Block or in an array, but is %T",
                BUILTIN_NAME(site.row), kinds, site.type);
  if (!holds(c->module, site.holder, Decoration_PerPrimitiveEXT) &&
      !has_decoration(c->module, result_id(site.target), Decoration_PerPrimitiveEXT))
    report_vuid(c, site.target, RULE_BUILTIN_DECORATION, mesh->lack_vuid,
                "in MeshEXT, BuiltIn %E needs the PerPrimitiveEXT decoration",
                BUILTIN_NAME(site.row));
}

/* The direction and the type that a built-in has in some stages. */
static void check_form(Checker *c, GlobalUse use, Site site, uint32_t storage_class,
                       Stages stages) {
  const Builtin *row = site.row;
  const Stages allowed = stages_in(row, storage_class), either = row->inputs | row->outputs;
  if (UNLIKELY(allowed && stages & either & ~allowed)) {
    const bool is_input = storage_class == StorageClass_Input;
    report_vuid(c, inst_at(c->module, use.at), RULE_BUILTIN_DIRECTION,
                is_input ? row->input_vuid : row->output_vuid,
                "the %S stage has BuiltIn %E only as an %s, but %I is in %E",
                stages & either & ~allowed, BUILTIN_NAME(row), is_input ? "output" : "input",
                use.variable, SPVK_KIND_StorageClass, storage_class);
    note_path_from_stage(c, use.function, stages & either & ~allowed);
  }
  if (row->flags & BUILTIN_PER_VERTEX)
    check_type(c, site, !(stages & either & ~STAGES_WITH_VERTEX_ARRAYS));
  if (row->flags & BUILTIN_PER_PRIMITIVE && stages & STAGE_MESH_EXT) check_per_primitive(c, site);
  if (row->flags & BUILTIN_PER_PRIMITIVE && stages & ~STAGE_MESH_EXT)
    check_type(c, site, row->flags & BUILTIN_MAY_BE_ARRAY);
}

static void check_use(Checker *c, GlobalUse use, Site site, uint32_t storage_class, Stages stages) {
  const Stages strangers = stages & ~(site.row->inputs | site.row->outputs);
  if (UNLIKELY(strangers))
    report_stage(c, inst_at(c->module, use.at), use.function, site.row, strangers);
  check_form(c, use, site, storage_class, stages);
  check_needs(c, use, site.row, stages);
}

/* Gives, by slot, the stages that use each variable; NULL if memory ran out. */
static Stages *check_uses(Checker *c) {
  Stages *users = ARENA_NEW(c->arena, Stages, c->module->ids.slot_count);
  for (uint32_t i = 0; users && i < c->global_uses.count; i++) {
    const GlobalUse use = c->global_uses.items[i];
    const Inst variable = inst_of(c->module, use.variable);
    if (!is_input_or_output(variable.words[3])) continue;
    Stages *known = &users[slot_of(c->module, use.variable)];
    const Stages stages = c->calls.stages[use.function], added_stages = stages & ~*known;
    *known |= stages;
    if (!added_stages) continue;
    const Carrier carrier = carrier_of(c, variable);
    for (uint32_t k = 0; k < sites_to_check(&carrier); k++) {
      const Site site = site_in(c, &carrier, k);
      if (site.row) check_use(c, use, site, variable.words[3], added_stages);
    }
  }
  return users;
}

/* Variables that a stage does not access. Vulkan's rules hold for them too, but SPIRV-Tools goes by
 * accesses, so only strict validation comes here. */

static void check_unused(Checker *c, const EntryPoint *entry, Inst variable, Site site) {
  const Stages stage = stage_of_model(entry->model);
  if (stage & (site.row->inputs | site.row->outputs)) {
    check_form(c, (GlobalUse){variable.at, variable.words[2], 0}, site, variable.words[3], stage);
  } else if (first_time(c, RULE_BUILTIN_UNUSED_STAGE, variable.words[2])) {
    report_vuid(c, variable, RULE_BUILTIN_UNUSED_STAGE, site.row->stage_vuid,
                "the %S stage has no BuiltIn %E, so \"%s\" cannot list %I, even unused", stage,
                BUILTIN_NAME(site.row), entry->name, variable.words[2]);
    note_entry_point(c, entry);
  }
}

/* Afterwards each stage counts as a user of all that it lists. */
static COLD void check_unused_variables(Checker *c, const Interface *interfaces, Stages *users) {
  const Module *module = c->module;
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    for (uint32_t n = 0; n < interfaces[i].count; n++) {
      const Inst variable = inst_at(module, interfaces[i].variables[n]);
      Stages *known = &users[slot_of(module, variable.words[2])];
      if (!is_input_or_output(variable.words[3]) || *known & stage_of_model(entry->model)) continue;
      *known |= stage_of_model(entry->model);
      const Carrier carrier = carrier_of(c, variable);
      for (uint32_t k = 0; k < sites_to_check(&carrier); k++)
        if (site_in(c, &carrier, k).row) check_unused(c, entry, variable, site_in(c, &carrier, k));
    }
  }
  /* What belongs to no stage must have a type that suits some stage. */
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Inst variable = inst_at(module, module->variables.items[i]);
    if (users[slot_of(module, variable.words[2])]) continue;
    const Carrier carrier = carrier_of(c, variable);
    for (uint32_t k = 0; k < sites_to_check(&carrier); k++) {
      const Site site = site_in(c, &carrier, k);
      if (site.row && site.row->flags & TYPED_BY_STAGE) check_type(c, site, true);
    }
  }
}

/* Interfaces. */

static void check_mesh_output(Checker *c, const EntryPoint *entry, Inst variable, Site site) {
  const MeshBuiltin *mesh = find_mesh_builtin(site.row->builtin);
  if (!mesh) return;
  if (mesh->mode && !find_mode(c->module, entry->function, mesh->mode).at) {
    report_vuid(c, site.target, RULE_BUILTIN_MODE, mesh->lack_vuid,
                "BuiltIn %E goes only with the %E execution mode", BUILTIN_NAME(mesh),
                SPVK_KIND_ExecutionMode, (uint32_t)mesh->mode);
    note_entry_point(c, entry);
  }
  const Inst limit = find_mode(c->module, entry->function, ExecutionMode_OutputPrimitivesEXT);
  const Type *array = mesh->mode ? site.type : variable_data_type(&c->types, variable);
  if (!limit.at || array->kind != SIZED_ARRAY || !array->count || array->count == limit.words[3])
    return;
  report_vuid(c, site.target, RULE_BUILTIN_ARRAY_LENGTH,
              site.type->kind == SIZED_ARRAY ? mesh->length_vuid : mesh->block_length_vuid,
              "%I has BuiltIn %E for %u primitives, but OutputPrimitivesEXT is %u",
              variable.words[2], BUILTIN_NAME(mesh), array->count, limit.words[3]);
  note(c, limit, "the number is set");
}

static void check_mesh_interface(Checker *c, const EntryPoint *entry, Interface interface,
                                 const Stages *users) {
  uint32_t culling = 0; /* the variable that has CullPrimitiveEXT */
  for (uint32_t i = 0; i < interface.count; i++) {
    const Inst variable = inst_at(c->module, interface.variables[i]);
    const Carrier carrier = carrier_of(c, variable);
    const bool is_used = users[slot_of(c->module, variable.words[2])] & STAGE_MESH_EXT;
    for (uint32_t k = 0; k < sites_to_check(&carrier); k++) {
      const Site site = site_in(c, &carrier, k);
      if (!site.row) continue;
      if (is_used) check_mesh_output(c, entry, variable, site);
      if (site.row->builtin != BuiltIn_CullPrimitiveEXT) continue;
      if (culling && (is_used || users[slot_of(c->module, culling)] & STAGE_MESH_EXT))
        report_vuid(c, site.target, RULE_BUILTIN_REPEATED, 10591,
                    "%I and %I both have BuiltIn CullPrimitiveEXT", culling, variable.words[2]);
      culling = variable.words[2];
    }
  }
}

/* As in SPIRV-Tools, a variable that is listed twice counts twice, and arrays of blocks do not
 * count. The list ends at the first repeat, so it never outgrows the grammar's built-ins. */
static void check_duplicates(Checker *c, const EntryPoint *entry) {
  struct {
    uint32_t builtin, storage_class, variable;
  } seen[4 * BUILTIN_ROW_LIMIT];
  uint32_t seen_count = 0;
  for (uint32_t i = 0; i < entry->interface_count; i++) {
    const Inst variable = inst_of(c->module, entry->interface[i]);
    if (!is_variable(variable.opcode) || !is_input_or_output(variable.words[3])) continue;
    const uint32_t storage_class = variable.words[3];
    const Carrier carrier = carrier_of(c, variable);
    if (carrier.type != variable_data_type(&c->types, variable)) continue;
    for (uint32_t k = 0; k < sites_to_check(&carrier) && seen_count < COUNT_OF(seen); k++) {
      const uint32_t builtin = builtin_in(c, &carrier.holders[k]);
      if (builtin == UINT32_MAX) continue;
      for (uint32_t earlier = 0; earlier < seen_count; earlier++) {
        if (seen[earlier].builtin != builtin || seen[earlier].storage_class != storage_class)
          continue;
        report_vuid(c, variable, RULE_BUILTIN_REPEATED,
                    storage_class == StorageClass_Input ? 9658 : 9659,
                    "entry point \"%s\" has BuiltIn %E twice in %E: in %I and in %I", entry->name,
                    SPVK_KIND_BuiltIn, builtin, SPVK_KIND_StorageClass, storage_class,
                    seen[earlier].variable, variable.words[2]);
        return;
      }
      seen[seen_count].builtin = builtin;
      seen[seen_count].storage_class = storage_class;
      seen[seen_count++].variable = variable.words[2];
    }
  }
}

void check_vulkan_builtins(Checker *c) {
  if (!c->vulkan || !check_declarations(c)) return;
  Stages *users = check_uses(c);
  const Interface *interfaces = interfaces_of(c);
  if (!users || !interfaces) return;
  if (has_option(c, SPVK_VAL_STRICT)) check_unused_variables(c, interfaces, users);
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    const EntryPoint *entry = &c->module->entry_points.items[i];
    check_duplicates(c, entry);
    if (entry->model == ExecutionModel_MeshEXT)
      check_mesh_interface(c, entry, interfaces[i], users);
  }
}

/* WorkgroupSize is a constant, so no interface lists it. A function uses it through any constant,
 * type or variable that is made from it. `derived` marks those by slot. */
static COLD void follow_workgroup_size(Checker *c, bool *derived) {
  const Module *module = c->module;
  const Builtin *row = find_builtin(BuiltIn_WorkgroupSize);
  FOR_EACH_INST(inst, module, whole_module(module)) {
    bool uses_it = false;
    FOR_EACH_ID_WORD(word, module, inst) uses_it |= derived[slot_of(module, inst.words[word])];
    if (!uses_it) continue;
    const uint32_t function = function_holding(module, inst.at);
    if (!function && result_id(inst)) derived[slot_of(module, result_id(inst))] = true;
    const Stages found = c->calls.stages[function] & ~row->inputs;
    if (found && first_time(c, RULE_BUILTIN_STAGE, found))
      report_stage(c, inst, function, row, found);
  }
}

void check_workgroup_size_stages(Checker *c) {
  const Module *module = c->module;
  if (!c->vulkan) return;
  Stages stages = 0;
  for (uint32_t i = 0; i < module->entry_points.count; i++)
    stages |= stage_of_model(module->entry_points.items[i].model);
  if (!(stages & ~(STAGE_COMPUTE | STAGES_TASK | STAGES_MESH))) return;
  bool *derived = NULL;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    if (builtin_in(c, holder_of(module, id)) != BuiltIn_WorkgroupSize || !is_constant(module, id))
      continue;
    if (!derived && !(derived = ARENA_NEW(c->arena, bool, module->ids.slot_count))) return;
    derived[slot_of(module, id)] = true;
  }
  if (derived) follow_workgroup_size(c, derived);
}
