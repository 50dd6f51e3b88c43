/* Non-uniform group instructions: the operations of a subgroup. */
#include "validate/core/group_signatures.h"
#include "validate/core/scopes.h"
#include "validate/expect.h"

#include "validate/core/non_uniform.def"

void check_non_uniform(Checker *c, Inst inst) {
  const uint32_t scope = check_execution_scope(c, inst, 3);
  /* Vulkan's limit came with its subgroup operations, in 1.1. */
  const bool may_span_workgroup =
      inst.opcode == OpGroupNonUniformRotateKHR && !(c->vulkan && c->env->api_version > 10);
  if (UNLIKELY(scope != Scope_Subgroup) && scope != UNKNOWN_SCOPE &&
      !(may_span_workgroup && scope == Scope_Workgroup))
    report(c, inst, RULE_NON_UNIFORM_SCOPE, "the scope of %N must be Subgroup%s, but is %E",
           may_span_workgroup ? " or Workgroup" : "", SPVK_KIND_Scope, scope);
  check_group_signature(c, inst);
}

void check_non_uniform_broadcast(Checker *c, Inst inst) {
  check_non_uniform(c, inst);
  if (c->module->minor_version < 5 && !is_constant(c->module, inst.words[5]))
    report(c, inst, RULE_NON_UNIFORM_DYNAMIC_INDEX,
           "%O of %N comes from %P; make it a constant, or use SPIR-V 1.5", 5,
           opcode_of(c->module, inst.words[5]));
}

void check_non_uniform_quad_swap(Checker *c, Inst inst) {
  check_non_uniform(c, inst);
  expect_constant(c, inst, 5);
}

void check_non_uniform_bit_count(Checker *c, Inst inst) {
  check_non_uniform(c, inst);
  if (c->vulkan && inst.words[4] > GroupOperation_ExclusiveScan)
    report(c, inst, RULE_NON_UNIFORM_BIT_COUNT,
           "in Vulkan, %N takes Reduce, InclusiveScan or ExclusiveScan, but has %E",
           SPVK_KIND_GroupOperation, inst.words[4]);
}

/* The word of a cluster size, or of the ballot of a partition. */
enum { CLUSTER = 6 };

static void check_cluster_size(Checker *c, Inst inst) {
  expect_operand(c, inst, CLUSTER, UINT_SCALAR);
  expect_constant(c, inst, CLUSTER);
}

void check_non_uniform_rotate(Checker *c, Inst inst) {
  check_non_uniform(c, inst);
  if (inst.count <= CLUSTER) return;
  check_cluster_size(c, inst);
  uint64_t size;
  if (int_constant(&c->types, inst.words[CLUSTER], &size) && (!size || size & (size - 1)))
    report(c, inst, RULE_NON_UNIFORM_CLUSTER_SIZE,
           "the cluster size of %N must be a power of two, but is %U", size);
}

void check_non_uniform_arithmetic(Checker *c, Inst inst) {
  check_non_uniform(c, inst);
  const uint32_t operation = inst.words[4];
  const bool partitioned = operation >= GroupOperation_PartitionedReduceEXT &&
                           operation <= GroupOperation_PartitionedExclusiveScanEXT;
  if (inst.count > CLUSTER && partitioned)
    expect_operand_shape(c, inst, CLUSTER, (Shape){INT_VECTOR, 0, 4});
  else if (inst.count > CLUSTER)
    check_cluster_size(c, inst);
  else if (partitioned || operation == GroupOperation_ClusteredReduce)
    report(c, inst, RULE_NON_UNIFORM_CLUSTER, "%N with %E needs a %s as its last operand",
           SPVK_KIND_GroupOperation, operation, partitioned ? "ballot" : "cluster size");
}
