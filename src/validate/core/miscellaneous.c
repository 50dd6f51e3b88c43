/* Hints for the optimizer, clocks, fragment interlocks and helper invocations. */
#include "validate/core/entry_points.h"
#include "validate/core/scopes.h"
#include "validate/expect.h"
#include "validate/stage_limits.h"

#include "validate/core/miscellaneous.def"

void check_assumption(Checker *c, Inst inst) { expect_operand(c, inst, 1, BOOL_SCALAR); }

void check_expectation(Checker *c, Inst inst) {
  expect_result(c, inst, BOOLS | INTS);
  expect_like_result(c, inst, 3);
  expect_like_result(c, inst, 4);
}

void check_read_clock(Checker *c, Inst inst) {
  const Type *result = result_type(c, inst);
  uint32_t scope;
  check_scope(c, inst, 3);
  if ((c->vulkan || c->opencl) && int32_constant(&c->types, inst.words[3], &scope) &&
      scope != Scope_Subgroup && scope != Scope_Device && !(c->opencl && scope == Scope_Workgroup))
    report(c, inst, RULE_CLOCK_SCOPE, "%s has clocks for the %s scopes, but not for %E",
           c->env->name, c->vulkan ? "Subgroup and Device" : "Subgroup, Workgroup and Device",
           SPVK_KIND_Scope, scope);
  if (!is_sized(result, UINT_SCALAR, 64) && !has_shape(result, (Shape){UINT_VECTOR, 32, 2}))
    report(c, inst, RULE_RESULT_TYPE,
           "the result of %N must be a 64-bit unsigned integer or two 32-bit ones, but is %T",
           result);
}

static bool lacks_interlock_mode(const void *checker, const EntryPoint *entry) {
  const Module *module = ((const Checker *)checker)->module;
  if (!is_first_of_function(module, entry)) return false;
  for (uint32_t mode = ExecutionMode_PixelInterlockOrderedEXT;
       mode <= ExecutionMode_ShadingRateInterlockUnorderedEXT; mode++)
    if (find_mode(module, entry->function, mode).at) return false;
  return true;
}

void check_interlock(Checker *c, Inst inst) {
  require_stages(c, inst, STAGE_FRAGMENT);
  if (c->stages != STAGE_FRAGMENT) return;
  const EntryPoint *entry = find_entry_reaching(c, c->function, lacks_interlock_mode);
  if (!entry || !first_time(c, RULE_INTERLOCK_MODE, entry->at)) return;
  report(c, inst, RULE_INTERLOCK_MODE,
         "%N needs an interlock mode on entry point \"%s\"; add one, such as "
         "PixelInterlockOrderedEXT",
         entry->name);
  note_path_from_entry(c, c->function, lacks_interlock_mode);
}

void check_demote(Checker *c, Inst inst) { require_stages(c, inst, STAGE_FRAGMENT); }

void check_is_helper(Checker *c, Inst inst) {
  expect_result(c, inst, BOOL_SCALAR);
  require_stages(c, inst, STAGE_FRAGMENT);
}
