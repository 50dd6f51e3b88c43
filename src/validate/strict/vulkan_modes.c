/* Execution modes: counts of vertices, derivative groups, reconvergence and tile shading. */
#include "validate/core/entry_points.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_modes.def"

static void check_count(Checker *c, const EntryPoint *entry, uint32_t mode, uint32_t vuid) {
  const Inst given = find_mode(c->module, entry->function, mode);
  if (given.at && !given.words[3])
    report_vuid(c, given, RULE_MODE_STAGE_COUNTS, vuid, "%E must be at least 1",
                SPVK_KIND_ExecutionMode, mode);
  if (!given.at && entry->model == ExecutionModel_Geometry)
    report_vuid(c, inst_at(c->module, entry->at), RULE_MODE_STAGE_COUNTS, vuid,
                "under Vulkan the Geometry entry point \"%s\" needs the %E execution mode",
                entry->name, SPVK_KIND_ExecutionMode, mode);
}

/* Either tessellation stage may give the size of a patch. */
static void check_counts(Checker *c) {
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    const EntryPoint *entry = &c->module->entry_points.items[i];
    if (stage_of_model(entry->model) & STAGES_TESSELLATION)
      check_count(c, entry, ExecutionMode_OutputVertices, 8453);
    if (entry->model != ExecutionModel_Geometry || !entry->function) continue;
    check_count(c, entry, ExecutionMode_OutputVertices, 8454);
    check_count(c, entry, ExecutionMode_Invocations, 8455);
  }
}

/* The default rule needs all three sides to be plain. Here a side that is not known counts as 4,
 * which suits either sort of group. */
static void check_derivative_groups(Checker *c, uint32_t function, Inst size) {
  uint64_t sides[3];
  bool is_plain = size.opcode != OpSpecConstantComposite;
  if (size.count != 6) return;
  for (uint32_t i = 0; i < 3; i++) {
    if (int_constant(&c->types, size.words[3 + i], &sides[i])) continue;
    sides[i] = 4;
    is_plain = false;
  }
  if (is_plain) return;
  if ((sides[0] | sides[1]) % 2 &&
      find_mode(c->module, function, ExecutionMode_DerivativeGroupQuadsKHR).at)
    report_vuid(c, size, RULE_WORKGROUP_SIZE_FIXED_SIDES, 4684,
                "DerivativeGroupQuadsKHR needs an even %s, but it is %U however the module is "
                "specialized",
                sides[0] % 2 ? "width" : "height", sides[sides[0] % 2 ? 0 : 1]);
  if (sides[0] * sides[1] * sides[2] % 4 &&
      find_mode(c->module, function, ExecutionMode_DerivativeGroupLinearKHR).at)
    report_vuid(c, size, RULE_WORKGROUP_SIZE_FIXED_SIDES, 4778,
                "DerivativeGroupLinearKHR needs a multiple of 4 invocations, but there are %U "
                "however the module is specialized",
                sides[0] * sides[1] * sides[2]);
}

static void check_workgroup_sides(Checker *c) {
  const Module *module = c->module;
  Inst built_in = no_inst(module);
  for (uint32_t i = 0; i < module->decorated.count; i++)
    if (is_built_in(c, module->decorated.items[i], BuiltIn_WorkgroupSize))
      built_in = inst_of(module, module->decorated.items[i]);
  if (built_in.at && built_in.opcode != OpSpecConstantComposite) return;
  FOR_EACH_ENTRY_FUNCTION(entry, module)
    check_derivative_groups(
        c, entry->function,
        built_in.at ? built_in : find_mode(module, entry->function, ExecutionMode_LocalSizeId));
}

static bool repacks_invocations(uint32_t opcode) {
  switch (opcode) {
  case OpTraceRayKHR:
  case OpExecuteCallableKHR:
  case OpReportIntersectionKHR:
  case OpReorderThreadWithHintEXT:
  case OpReorderThreadWithHitObjectEXT:
  case OpHitObjectTraceRayEXT:
  case OpHitObjectTraceRayMotionEXT:
  case OpHitObjectReorderExecuteShaderEXT:
  case OpHitObjectTraceReorderExecuteEXT:
  case OpHitObjectTraceMotionReorderExecuteEXT: return true;
  default: return false;
  }
}

static bool reconverges(const void *checker, const EntryPoint *entry) {
  const Checker *c = checker;
  return find_mode(c->module, entry->function, ExecutionMode_MaximallyReconvergesKHR).at;
}

static void check_repacking(Checker *c) {
  for (uint32_t function = 1; function < c->module->functions.count; function++) {
    if (!(c->calls.stages[function] & STAGES_RAY)) continue;
    FOR_EACH_INST(inst, c->module, c->module->functions.items[function].span) {
      if (!repacks_invocations(inst.opcode)) continue;
      const EntryPoint *entry = find_entry_reaching(c, function, reconverges);
      if (!entry || !first_time(c, RULE_MODE_RECONVERGENCE_REPACK, entry->at)) break;
      report(c, inst, RULE_MODE_RECONVERGENCE_REPACK,
             "%N may regroup invocations, so \"%s\" cannot be MaximallyReconvergesKHR",
             entry->name);
      note_path_from_entry(c, function, reconverges);
    }
  }
}

static uint32_t tile_shading_vuid(Inst inst) {
  switch (inst.opcode) {
  case OpTypePointer:
  case OpTypeUntypedPointerKHR: return inst.words[2] == StorageClass_TileAttachmentQCOM ? 10689 : 0;
  case OpExecutionMode:
    return inst.words[2] == ExecutionMode_NonCoherentTileAttachmentReadQCOM ? 10690
           : inst.words[2] == ExecutionMode_TileShadingRateQCOM             ? 10691
                                                                            : 0;
  default: return 0;
  }
}

/* The grammar asks for the capability too, but its finding has no VUID. */
static void check_tile_shading(Checker *c) {
  if (declares(c, Capability_TileShadingQCOM)) return;
  FOR_EACH_INST(inst, c->module, whole_module(c->module)) {
    const uint32_t vuid = tile_shading_vuid(inst);
    if (vuid && first_time(c, RULE_TILE_SHADING_CAPABILITY, vuid))
      report_vuid(c, inst, RULE_TILE_SHADING_CAPABILITY, vuid,
                  "Vulkan has %E only for tile shading; add OpCapability TileShadingQCOM",
                  inst.opcode == OpExecutionMode ? SPVK_KIND_ExecutionMode : SPVK_KIND_StorageClass,
                  inst.words[2]);
  }
}

void check_strict_vulkan_modes(Checker *c) {
  if (!c->vulkan) return;
  check_counts(c);
  check_workgroup_sides(c);
  check_repacking(c);
  check_tile_shading(c);
}
