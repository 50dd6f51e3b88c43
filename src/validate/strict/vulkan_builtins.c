/* The vendors' built-ins, those that Vulkan lacks, and repeats in arrays of blocks. */
#include "validate/strict/vulkan_builtins.h"

#include "validate/vulkan/builtin_table.h"

#include "validate/strict/vulkan_builtins.def"

enum {
  VERTEX_READERS = STAGES_TESSELLATION | STAGE_GEOMETRY,
  VIEW_WRITERS = STAGE_VERTEX | VERTEX_READERS | STAGE_MESH_NV,
  MESHES_NV = STAGE_TASK_NV | STAGE_MESH_NV,
  HITS = STAGE_ANY_HIT | STAGE_CLOSEST_HIT
};

enum { MOST_VIEWS = 32 };
enum { ARRAY_OF = 1 << 0, NEEDS_PER_VIEW = 1 << 1 };

/* A built-in's VUIDs are consecutive: stage, storage class, PerViewNV if it needs that, and last
 * the type. */
typedef struct {
  uint16_t builtin;
  uint8_t type; /* a FixedType */
  uint8_t flags;
  Stages inputs, outputs;
  uint16_t stage_vuid, type_vuid;
} VendorBuiltin;

static const VendorBuiltin vendor_builtins[] = {
    {BuiltIn_BaryCoordNoPerspAMD, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4157, 4159},
    /* Vulkan asks for three components, and the extension for two. */
    {BuiltIn_BaryCoordNoPerspCentroidAMD, FIXED_ANY, 0, STAGE_FRAGMENT, 0, 4163, 0},
    {BuiltIn_BaryCoordNoPerspSampleAMD, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4166, 4168},
    {BuiltIn_BaryCoordPullModelAMD, FIXED_VEC3, 0, STAGE_FRAGMENT, 0, 4169, 4171},
    {BuiltIn_BaryCoordSmoothAMD, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4172, 4174},
    {BuiltIn_BaryCoordSmoothCentroidAMD, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4175, 4177},
    {BuiltIn_BaryCoordSmoothSampleAMD, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4178, 4180},
    {BuiltIn_ClipDistancePerViewNV, FIXED_FLOAT_ARRAY, ARRAY_OF | NEEDS_PER_VIEW, 0, STAGE_MESH_NV,
     4192, 4195},
    {BuiltIn_CullDistancePerViewNV, FIXED_FLOAT_ARRAY, ARRAY_OF | NEEDS_PER_VIEW, 0, STAGE_MESH_NV,
     4201, 4204},
    {BuiltIn_LayerPerViewNV, FIXED_INT_ARRAY, NEEDS_PER_VIEW, 0, STAGE_MESH_NV, 4277, 4280},
    {BuiltIn_MeshViewCountNV, FIXED_INT, 0, MESHES_NV, 0, 4287, 4289},
    {BuiltIn_MeshViewIndicesNV, FIXED_INT_ARRAY, 0, MESHES_NV, 0, 4290, 4292},
    {BuiltIn_PositionPerViewNV, FIXED_VEC4, ARRAY_OF, VERTEX_READERS, VIEW_WRITERS, 4322, 4325},
    {BuiltIn_PrimitiveCountNV, FIXED_INT, 0, 0, STAGE_MESH_NV, 4327, 4329},
    {BuiltIn_PrimitiveIndicesNV, FIXED_INT_ARRAY, 0, 0, STAGE_MESH_NV, 4338, 4340},
    {BuiltIn_TaskCountNV, FIXED_INT, 0, 0, STAGE_TASK_NV, 4384, 4386},
    {BuiltIn_ViewportMaskNV, FIXED_INT_ARRAY, 0, 0, VIEW_WRITERS & ~STAGE_TESS_CONTROL, 4409, 4411},
    {BuiltIn_ViewportMaskPerViewNV, FIXED_INT_ARRAY, 0, 0, VIEW_WRITERS, 4412, 4414},
    {BuiltIn_CurrentRayTimeNV, FIXED_FLOAT, 0, HITS | STAGE_INTERSECTION | STAGE_MISS, 0, 4942,
     4944},
    {BuiltIn_ShaderIndexAMDX, FIXED_INT, 0, STAGES_ALL, 0, 9174, 9176},
    {BuiltIn_HitIsSphereNV, FIXED_BOOL, 0, HITS, 0, 10513, 10515},
    {BuiltIn_HitIsLSSNV, FIXED_BOOL, 0, HITS, 0, 10516, 10518},
    {BuiltIn_HitSpherePositionNV, FIXED_VEC3, 0, HITS, 0, 10519, 10521},
    {BuiltIn_HitSphereRadiusNV, FIXED_FLOAT, 0, HITS, 0, 10522, 10524},
    {BuiltIn_HitLSSPositionsNV, FIXED_VEC3, ARRAY_OF, HITS, 0, 10525, 10527},
    {BuiltIn_HitLSSRadiiNV, FIXED_TWO_FLOATS, 0, HITS, 0, 10528, 10530},
    {BuiltIn_ClusterIDNV, FIXED_INT, 0, HITS, 0, 10531, 10533},
};

static bool has_vendor_type(const VendorBuiltin *row, const Type *type) {
  if (!(row->flags & ARRAY_OF)) return is_fixed_type(type, row->type);
  if (row->builtin == BuiltIn_HitLSSPositionsNV && type->count != 2) return false;
  return type->kind == SIZED_ARRAY && is_fixed_type(type->element, row->type);
}

static uint32_t view_count(const Type *masks) {
  return is_kind(masks->element, ARRAY) ? masks->element->count : masks->count;
}

static void check_vendor_row(Checker *c, const VendorBuiltin *row, BuiltinUse use) {
  const uint32_t builtin = row->builtin, storage_class = use.variable.words[3];
  const Stages allowed = storage_class == StorageClass_Input ? row->inputs : row->outputs;
  const Stages strangers = use.stages & ~(row->inputs | row->outputs);
  const bool may_be_arrayed = !use.is_member && is_kind(use.type, ARRAY) &&
                              use.stages & (VERTEX_READERS | STAGE_MESH_NV) &&
                              row->builtin != BuiltIn_PrimitiveIndicesNV && row->outputs;
  if (strangers)
    report_vuid(c, use.variable, RULE_BUILTIN_VENDOR, row->stage_vuid,
                "the %S stage has no BuiltIn %E", strangers, SPVK_KIND_BuiltIn, builtin);
  else if (use.stages & ~allowed)
    report_vuid(c, use.variable, RULE_BUILTIN_VENDOR, row->stage_vuid + 1u,
                "the %S stage cannot have BuiltIn %E in %E", use.stages & ~allowed,
                SPVK_KIND_BuiltIn, builtin, SPVK_KIND_StorageClass, storage_class);
  else if (row->flags & NEEDS_PER_VIEW && !holds(c->module, use.holder, Decoration_PerViewNV))
    report_vuid(c, use.variable, RULE_BUILTIN_VENDOR, row->stage_vuid + 2u,
                "BuiltIn %E needs the PerViewNV decoration", SPVK_KIND_BuiltIn, builtin);
  else if (use.type->kind && !has_vendor_type(row, use.type) &&
           !(may_be_arrayed && has_vendor_type(row, use.type->element)))
    report_vuid(c, use.variable, RULE_BUILTIN_VENDOR, row->type_vuid,
                "BuiltIn %E must be %s%s, but is %T", SPVK_KIND_BuiltIn, builtin,
                builtin == BuiltIn_HitLSSPositionsNV ? "an array of 2 elements, each "
                : row->flags & ARRAY_OF              ? "an array of elements, each "
                                                     : "",
                fixed_type_text(c, row->type), use.type);
  else if (builtin == BuiltIn_ViewportMaskPerViewNV && view_count(use.type) > MOST_VIEWS)
    report_vuid(c, use.variable, RULE_BUILTIN_VENDOR, 4415,
                "BuiltIn %E has a mask for %u views, and there are %u at most", SPVK_KIND_BuiltIn,
                builtin, view_count(use.type), MOST_VIEWS);
}

static const VendorBuiltin *find_vendor_builtin(uint32_t builtin) {
  for (uint32_t i = 0; i < COUNT_OF(vendor_builtins); i++)
    if (vendor_builtins[i].builtin == builtin) return &vendor_builtins[i];
  return NULL;
}

static void check_vendor_storage(Checker *c, Inst variable) {
  const uint32_t builtin = held_builtin(c->module, holder_of(c->module, variable.words[2]));
  const VendorBuiltin *row = find_vendor_builtin(builtin);
  if (row && !is_input_or_output(variable.words[3]))
    report_vuid(c, variable, RULE_BUILTIN_VENDOR,
                builtin == BuiltIn_PositionPerViewNV ? 4324 : row->stage_vuid + 1u,
                "BuiltIn %E cannot be in %E", SPVK_KIND_BuiltIn, builtin, SPVK_KIND_StorageClass,
                variable.words[3]);
}

void check_vendor_builtin(Checker *c, BuiltinUse use) {
  const VendorBuiltin *row = find_vendor_builtin(use.builtin);
  if (row) check_vendor_row(c, row, use);
}

static void forbid_foreign(Checker *c, Inst target, const Holder *holder) {
  const uint32_t builtin = held_builtin(c->module, holder);
  switch (builtin) {
  case BuiltIn_VertexId:
  case BuiltIn_WorkDim:
  case BuiltIn_GlobalSize:
  case BuiltIn_EnqueuedWorkgroupSize:
  case BuiltIn_GlobalOffset:
  case BuiltIn_GlobalLinearId:
  case BuiltIn_SubgroupMaxSize:
  case BuiltIn_NumEnqueuedSubgroups:
  case BuiltIn_SecondaryPositionNV:
  case BuiltIn_SecondaryViewportMaskNV:
    report(c, target, RULE_BUILTIN_FOREIGN, "BuiltIn %E belongs to another API than Vulkan",
           SPVK_KIND_BuiltIn, builtin);
    break;
  default: break;
  }
}

static void check_listed(Checker *c, const EntryPoint *entry, Inst variable, Stages users) {
  const Holder *holder = holder_of(c->module, variable.words[2]);
  const uint32_t builtin = held_builtin(c->module, holder);
  const Stages stage = stage_of_model(entry->model);
  if (builtin == UINT32_MAX || !is_input_or_output(variable.words[3]) || users & stage) return;
  check_vendor_builtin(c, (BuiltinUse){variable, holder, variable_data_type(&c->types, variable),
                                       builtin, stage, false});
}

static bool is_array_of_builtin_blocks(Checker *c, uint32_t variable) {
  const Type *type = variable_data_type(&c->types, inst_of(c->module, variable));
  return is_kind(type, ARRAY) && is_builtin_struct(c->module, innermost_type(c, type));
}

/* The default rule does not look into arrays of blocks. `holders` has, by direction and row, the
 * variable that has each built-in. A block longer than the table repeats one within that length. */
static void check_repeats(Checker *c, const EntryPoint *entry, Inst variable,
                          uint32_t holders[2][BUILTIN_ROW_LIMIT]) {
  const uint32_t id = variable.words[2];
  const Type *data = variable_data_type(&c->types, variable), *block = innermost_type(c, data);
  const bool is_block_of_them = is_builtin_struct(c->module, block);
  const bool is_output = variable.words[3] == StorageClass_Output;
  if (!is_input_or_output(variable.words[3])) return;
  for (uint32_t i = 0; i < (is_block_of_them ? block->count : 1) && i < BUILTIN_ROW_LIMIT; i++) {
    const Holder *holder =
        is_block_of_them ? member_holder(c->module, block->id, i) : holder_of(c->module, id);
    const Builtin *row = find_builtin(held_builtin(c->module, holder));
    if (!row) continue;
    uint32_t *earlier = &holders[is_output][builtin_row(row)];
    if (*earlier && (is_array_of_builtin_blocks(c, id) || is_array_of_builtin_blocks(c, *earlier)))
      report_vuid(c, variable, RULE_BUILTIN_ARRAYED_REPEATED, is_output ? 9659 : 9658,
                  "entry point \"%s\" has BuiltIn %E twice in %E: in %I and in %I", entry->name,
                  SPVK_KIND_BuiltIn, (uint32_t)row->builtin, SPVK_KIND_StorageClass,
                  variable.words[3], *earlier, id);
    *earlier = id;
  }
}

void check_declared_builtins(Checker *c) {
  const Module *module = c->module;
  if (!c->vulkan) return;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Inst target = inst_of(module, id);
    if (is_variable(target.opcode)) {
      forbid_foreign(c, target, holder_of(module, id));
      check_vendor_storage(c, target);
    }
    for (uint32_t k = 0; target.opcode == OpTypeStruct && k + 2 < target.count; k++)
      forbid_foreign(c, target, member_holder(module, id, k));
  }
  const Interface *interfaces = interfaces_of(c);
  Stages *users = ARENA_NEW(c->arena, Stages, module->ids.slot_count);
  if (!interfaces || !users) return;
  for (uint32_t i = 0; i < c->global_uses.count; i++) {
    const GlobalUse use = c->global_uses.items[i];
    users[slot_of(module, use.variable)] |= c->calls.stages[use.function];
  }
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    uint32_t holders[2][BUILTIN_ROW_LIMIT] = {{0}};
    for (uint32_t k = 0; k < interfaces[i].count; k++) {
      const Inst variable = inst_at(module, interfaces[i].variables[k]);
      check_listed(c, &module->entry_points.items[i], variable,
                   users[slot_of(module, variable.words[2])]);
      check_repeats(c, &module->entry_points.items[i], variable, holders);
    }
  }
}
