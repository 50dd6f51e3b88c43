/* Finds the layout features that a module relies on, by running the validator's own rules on
 * explicit layout with more and more of them. */
#include "device/survey/survey.h"

#include "validate/vulkan/explicit_layout.def"

enum {
  RELAXED = 1 << SPVK_VAL_RELAX_BLOCK_LAYOUT,
  STANDARD_UNIFORM = 1 << SPVK_VAL_UNIFORM_BUFFER_STANDARD_LAYOUT,
  SCALAR_BLOCKS = 1 << SPVK_VAL_SCALAR_BLOCK_LAYOUT,
  SCALAR_WORKGROUP = 1 << SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT
};

/* The instruction of the first fault under a set of flags, or no_inst. */
static Inst first_fault(Survey *s, uint32_t flags) {
  const Options options = default_options(&s->arena->allocator);
  Checker c = {
      .module = s->module,
      .types = *s->types,
      .arena = s->arena,
      .options = &options,
      .env = environment_of(SPVK_ENV_VULKAN_1_0),
      .vulkan = true,
      .flags = flags,
      .findings = {.subject = {.module = s->module, .types = s->types, .scratch = s->arena},
                   .most_errors = 1}};
  if (!s->arena->failed) check_explicit_layouts(&c);
  const spvk_finding *finding = spvk_report_finding(c.findings.report, 0);
  const Inst inst = finding ? inst_at(s->module, finding->offset) : no_inst(s->module);
  if (c.findings.report && c.findings.report->arena.failed) s->arena->failed = true;
  spvk_report_destroy(c.findings.report);
  return inst;
}

void survey_block_layouts(Survey *s) {
  if (!can(s, Capability_Shader) || !first_fault(s, 0).at) return;
  /* A layout that no feature allows is for the validator to refuse. */
  if (first_fault(s, RELAXED | STANDARD_UNIFORM | SCALAR_BLOCKS | SCALAR_WORKGROUP).at) return;
  const Inst in_workgroup = first_fault(s, RELAXED | STANDARD_UNIFORM | SCALAR_BLOCKS);
  if (in_workgroup.at) need(s, in_workgroup, NEED_WORKGROUP_SCALAR_LAYOUT);
  const uint32_t base = in_workgroup.at ? SCALAR_WORKGROUP : 0;
  const Inst scalar = first_fault(s, base | RELAXED | STANDARD_UNIFORM);
  if (scalar.at) {
    need(s, scalar, NEED_SCALAR_LAYOUT);
    return;
  }
  const Inst standard = first_fault(s, base | RELAXED);
  const Inst relaxed = first_fault(s, base | STANDARD_UNIFORM);
  if (standard.at) need(s, standard, NEED_STANDARD_UNIFORM_LAYOUT);
  if (relaxed.at) need(s, relaxed, NEED_RELAXED_LAYOUT);
}
