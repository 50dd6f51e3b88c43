/* The size of a workgroup, from LocalSize, LocalSizeId or the WorkgroupSize built-in. */
#include "validate/core/entry_points.h"
#include "validate/core/memory.h"

#include "validate/core/workgroup_size.def"

enum { STAGES_WITH_SIZES = STAGE_COMPUTE | STAGES_TASK | STAGES_MESH };

typedef struct {
  Inst source; /* no_inst if the size is not given, or specialization decides it */
  uint64_t sides[3];
} Size;

/* Both modes and OpConstantComposite hold the sides in words 3 to 5. */
static Size size_in(const Checker *c, Inst inst) {
  Size size = {inst, {0}};
  bool known = inst.count == 6;
  for (uint32_t i = 0; i < 3 && known; i++) {
    if (is_id_word(c->module, inst, 3 + i))
      known = int_constant(&c->types, inst.words[3 + i], &size.sides[i]);
    else
      size.sides[i] = inst.words[3 + i];
  }
  if (!known) size.source = no_inst(c->module);
  return size;
}

/* Invocations are counted in 32 bits, as LocalInvocationIndex is. */
static uint32_t invocations(Size size) {
  return (uint32_t)(size.sides[0] * size.sides[1] * size.sides[2]);
}

static void forbid_empty(Checker *c, Size size) {
  if (size.source.at && !invocations(size))
    report(c, size.source, RULE_WORKGROUP_SIZE_ZERO,
           "a workgroup needs invocations, but %U by %U by %U makes a count of 0", size.sides[0],
           size.sides[1], size.sides[2]);
}

static void check_derivative_groups(Checker *c, uint32_t function, Size size) {
  if (!size.source.at) return;
  if ((size.sides[0] | size.sides[1]) % 2 &&
      find_mode(c->module, function, ExecutionMode_DerivativeGroupQuadsKHR).at)
    report_vuid(c, size.source, RULE_WORKGROUP_SIZE_DERIVATIVES, 10151,
                "DerivativeGroupQuadsKHR needs an even width and height, but they are %U and %U",
                size.sides[0], size.sides[1]);
  if (invocations(size) % 4 &&
      find_mode(c->module, function, ExecutionMode_DerivativeGroupLinearKHR).at)
    report_vuid(c, size.source, RULE_WORKGROUP_SIZE_DERIVATIVES, 10152,
                "DerivativeGroupLinearKHR needs a multiple of 4 invocations, but there are %u",
                invocations(size));
}

static void check_size_modes(Checker *c, uint32_t function) {
  const Module *module = c->module;
  const Inst by_literals = find_mode(module, function, ExecutionMode_LocalSize);
  const Inst by_ids = find_mode(module, function, ExecutionMode_LocalSizeId);
  const Inst last = by_literals.at > by_ids.at ? by_literals : by_ids;
  const Size size = size_in(c, last);
  forbid_empty(c, size);
  check_derivative_groups(c, function, size);
  if (!c->vulkan || last.at) return;
  const Stages stages = entry_stages_of(module, function) & STAGES_WITH_SIZES;
  if (stages && !find_mode(module, function, ExecutionMode_TileShadingRateQCOM).at)
    report(c, entry_point_of_stage(module, function, stages), RULE_WORKGROUP_SIZE_MISSING,
           "a %S entry point needs a workgroup size; add the LocalSize or LocalSizeId mode",
           stages);
}

void check_workgroup_sizes(Checker *c) {
  const Module *module = c->module;
  Size built_in = {no_inst(module), {0}};
  bool has_built_in = false;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    if (!is_built_in(c, module->decorated.items[i], BuiltIn_WorkgroupSize)) continue;
    const Inst inst = inst_of(module, module->decorated.items[i]);
    has_built_in = true;
    if (inst.opcode == OpConstantComposite) forbid_empty(c, built_in = size_in(c, inst));
  }
  FOR_EACH_ENTRY_FUNCTION(entry, module) {
    if (has_built_in) /* it overrides the modes */
      check_derivative_groups(c, entry->function, built_in);
    else
      check_size_modes(c, entry->function);
  }
}
