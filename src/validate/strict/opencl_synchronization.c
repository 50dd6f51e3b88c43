/* What OpenCL asks of barriers, atomics and group operations. A device's optional features and
 * extensions are taken as present, since the module cannot tell. */
#include "validate/strict/core_walk.h"

#include "validate/strict/opencl_synchronization.def"

/* A set of scopes. */
#define SCOPE(name) (1u << Scope_##name)

enum {
  ORDERS = MemorySemantics_Acquire | MemorySemantics_Release | MemorySemantics_AcquireRelease |
           MemorySemantics_SequentiallyConsistent
};

static void expect_scope(Checker *c, Inst inst, uint32_t word, const Rule *rule, uint32_t allowed,
                         const char *names) {
  uint32_t scope;
  if (!word || !int32_constant(&c->types, inst.words[word], &scope)) return;
  if (scope < 32 && allowed >> scope & 1) return;
  report(c, inst, rule, "in %s, %O of %N must be %s, but is %E", c->env->name, word, names,
         SPVK_KIND_Scope, scope);
}

static void check_execution(Checker *c, Inst inst) {
  const bool copies = inst.opcode == OpGroupAsyncCopy || inst.opcode == OpGroupWaitEvents ||
                      inst.opcode == OpUntypedGroupAsyncCopyKHR;
  expect_scope(c, inst, word_of_operand(inst, SPVK_KIND_IdScope, "Execution"),
               RULE_OPENCL_EXECUTION_SCOPE, SCOPE(Workgroup) | (copies ? 0 : SCOPE(Subgroup)),
               copies ? "Workgroup" : "Workgroup or Subgroup");
}

static void expect_order(Checker *c, Inst inst, uint32_t word, uint32_t order) {
  uint32_t semantics;
  if (int32_constant(&c->types, inst.words[word], &semantics) && (semantics & ORDERS) != order)
    report(c, inst, RULE_OPENCL_MEMORY_ORDER, "in %s, the order of %N must be %E, but is %E",
           c->env->name, SPVK_KIND_MemorySemantics, order, SPVK_KIND_MemorySemantics,
           semantics & ORDERS);
}

/* The scope is at `word`, and the semantics follow it. */
static void check_memory(Checker *c, Inst inst, uint32_t word, bool is_atomic) {
  const Rule *rule = RULE_OPENCL_MEMORY_SCOPE;
  const uint32_t shared = SCOPE(CrossDevice) | SCOPE(Device) | SCOPE(Workgroup) | SCOPE(Subgroup);
  if (c->env->api_version > 12 && is_atomic) {
    expect_scope(c, inst, word, rule, shared, "CrossDevice, Device, Workgroup or Subgroup");
  } else if (c->env->api_version > 12) {
    expect_scope(c, inst, word, rule, shared | SCOPE(Invocation),
                 "CrossDevice, Device, Workgroup, Subgroup or Invocation");
  } else if (is_atomic) {
    expect_scope(c, inst, word, rule, SCOPE(Device), "Device");
    expect_order(c, inst, word + 1, 0);
    if (inst.opcode == OpAtomicCompareExchange || inst.opcode == OpAtomicCompareExchangeWeak)
      expect_order(c, inst, word + 2, 0);
  } else {
    expect_scope(c, inst, word, rule, SCOPE(Workgroup) | SCOPE(Subgroup), "Workgroup or Subgroup");
    if (inst.opcode == OpControlBarrier || inst.opcode == OpMemoryBarrier)
      expect_order(c, inst, word + 1, MemorySemantics_SequentiallyConsistent);
  }
}

static bool has_float_atomics(const Checker *c) {
  return has_extension(c->module, SPV_EXT_shader_atomic_float_add) ||
         has_extension(c->module, SPV_EXT_shader_atomic_float16_add) ||
         has_extension(c->module, SPV_EXT_shader_atomic_float_min_max);
}

/* The default rules ask for Int64Atomics. */
static void check_atomic_type(Checker *c, Inst inst) {
  if (inst.opcode == OpAtomicFlagTestAndSet || inst.opcode == OpAtomicFlagClear) return;
  const Type *type = inst.opcode == OpAtomicStore ? operand_type(c, inst, 4) : result_type(c, inst);
  if (is_kind(type, FLOATS) ? !has_float_atomics(c) : type->width < 32)
    report(c, inst, RULE_OPENCL_ATOMIC_TYPE,
           "in OpenCL, %N works on integers of 32 or 64 bits, but has %T", type);
}

/* The types that an extension gives a group operation, or 0 if it sets no limit. */
static Kinds group_kinds(uint32_t opcode) {
  if (opcode == OpGroupNonUniformBroadcast) return INTS | FLOATS;
  if (opcode == OpGroupNonUniformAllEqual || opcode == OpGroupNonUniformBroadcastFirst ||
      in_group(opcode, GROUP_SUBGROUP_SHUFFLE | GROUP_SUBGROUP_NUMBERS | GROUP_UNIFORM_NUMBERS))
    return NUMERIC_SCALAR;
  return in_group(opcode, GROUP_SUBGROUP_BOOLEANS | GROUP_UNIFORM_BOOLEANS) ? BOOL_SCALAR : 0;
}

static void check_group_type(Checker *c, Inst inst, Kinds kinds) {
  const Type *type =
      inst.opcode == OpGroupNonUniformAllEqual ? operand_type(c, inst, 4) : result_type(c, inst);
  if (!is_kind(type, kinds))
    report(c, inst, RULE_OPENCL_GROUP_TYPE, "in OpenCL, %N works on %K, but has %T", kinds, type);
  else if (in_group(inst.opcode, GROUP_UNIFORM_NUMBERS) && is_kind(type, INTS) && type->width < 32)
    report(c, inst, RULE_OPENCL_GROUP_TYPE,
           "in OpenCL, %N works on integers of 32 or 64 bits, but has %T", type);
}

static void visit(Checker *c, Inst inst) {
  const bool is_atomic = opcode_is(inst.opcode, CLASS(ATOMIC));
  const uint32_t semantics = word_of_operand(inst, SPVK_KIND_IdMemorySemantics, NULL);
  const Kinds kinds = group_kinds(inst.opcode);
  check_execution(c, inst);
  if (is_atomic) check_atomic_type(c, inst);
  if (semantics) check_memory(c, inst, semantics - 1, is_atomic);
  if (kinds) check_group_type(c, inst, kinds);
}

void check_opencl_synchronization(Checker *c) {
  if (c->opencl && declares(c, Capability_Kernel)) walk_sound_instructions(c, visit);
}
