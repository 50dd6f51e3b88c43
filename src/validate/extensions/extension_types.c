/* The declarations of cooperative matrices, tensor layouts and views, and buffer descriptors. */
#include "validate/core/entry_points.h"
#include "validate/core/type_parts.h"

#include "validate/extensions/extension_types.def"

enum { MOST_TENSOR_DIMENSIONS = 5 };

/* What the entry points, taken together, say about the size of a workgroup. */
typedef struct {
  bool gathered;
  const EntryPoint *unsized;
  uint32_t latest_id; /* of the LocalSizeId operands, the one that is defined last */
} WorkgroupSizes;

static void gather_workgroup_sizes(const Module *module, WorkgroupSizes *sizes) {
  sizes->gathered = true;
  FOR_EACH_ENTRY_FUNCTION(entry, module) {
    const Inst by_id = find_mode(module, entry->function, ExecutionMode_LocalSizeId);
    if (!by_id.at && !find_mode(module, entry->function, ExecutionMode_LocalSize).at)
      sizes->unsized = entry;
    for (uint32_t word = 3; word < by_id.count; word++)
      if (def_of(module, by_id.words[word])->at > def_of(module, sizes->latest_id)->at)
        sizes->latest_id = by_id.words[word];
  }
}

static void require_workgroup_size(Checker *c, Inst inst) {
  static const char key = 0;
  WorkgroupSizes *sizes = kept_state(c, &key, sizeof *sizes);
  if (!sizes) return;
  if (!sizes->gathered) gather_workgroup_sizes(c->module, sizes);
  if (sizes->unsized) {
    if (first_time(c, RULE_COOP_MATRIX_WORKGROUP, 0))
      report(c, inst, RULE_COOP_MATRIX_WORKGROUP,
             "a workgroup shares this matrix, so entry point \"%s\" needs LocalSize or LocalSizeId",
             sizes->unsized->name);
  } else if (def_of(c->module, sizes->latest_id)->at > inst.at) {
    report(c, inst, RULE_COOP_MATRIX_WORKGROUP,
           "a workgroup shares this matrix, so it must come after %I, which LocalSizeId uses",
           sizes->latest_id);
    note_definition(c, sizes->latest_id);
  }
}

void check_cooperative_matrix_type(Checker *c, Inst inst) {
  const Type *component = expect_type_part(c, inst, 2, NUMERIC_SCALAR);
  if (component->traits & HAS_BFLOAT16)
    require_type_capability(c, inst, Capability_BFloat16CooperativeMatrixKHR);
  if (component->traits & HAS_FLOAT8)
    require_type_capability(c, inst, Capability_Float8CooperativeMatrixEXT);
  for (uint32_t word = 3; word < inst.count; word++) {
    expect_constant(c, inst, word);
    expect_operand(c, inst, word, INT_SCALAR);
  }
  uint64_t scope;
  if (!int_constant(&c->types, inst.words[3], &scope)) return;
  if (scope == Scope_Workgroup)
    require_workgroup_size(c, inst);
  else if (scope != Scope_Subgroup)
    report(c, inst, RULE_COOP_MATRIX_SCOPE,
           "a cooperative matrix's scope must be Subgroup or Workgroup, but is %E", SPVK_KIND_Scope,
           (uint32_t)scope);
}

/* A 32-bit integer operand. True if its value is known, and is from `least` to `most`. */
static bool expect_in_range(Checker *c, Inst inst, uint32_t word, uint32_t least, uint32_t most,
                            uint32_t *value) {
  expect_operand_shape(c, inst, word, (Shape){INT_SCALAR, 32, 0});
  if (!int32_constant(&c->types, inst.words[word], value)) return false;
  if (*value >= least && *value <= most) return true;
  report(c, inst, RULE_TYPE_TENSOR_ADDRESSING, "%O of %N must be from %u to %u, but is %u", word,
         least, most, *value);
  return false;
}

void check_tensor_layout_type(Checker *c, Inst inst) {
  uint32_t value;
  expect_in_range(c, inst, 2, 1, MOST_TENSOR_DIMENSIONS, &value);
  expect_in_range(c, inst, 3, TensorClampMode_Undefined, TensorClampMode_RepeatMirrored, &value);
}

void check_tensor_view_type(Checker *c, Inst inst) {
  const uint32_t given = inst.count - 4u;
  uint32_t dimensions, dimension, seen = 0;
  if (expect_in_range(c, inst, 2, 1, MOST_TENSOR_DIMENSIONS, &dimensions) && given != dimensions)
    report(c, inst, RULE_TYPE_TENSOR_ADDRESSING, "the view has %u dimensions, but permutes %u",
           dimensions, given);
  expect_operand(c, inst, 3, BOOL_SCALAR);
  for (uint32_t word = 4; word < inst.count; word++) {
    if (!expect_in_range(c, inst, word, 0, given - 1, &dimension) || dimension >= 32) continue;
    if (seen >> dimension & 1)
      report(c, inst, RULE_TYPE_TENSOR_ADDRESSING, "the permutation names dimension %u twice",
             dimension);
    seen |= 1u << dimension;
  }
}

void check_buffer_type(Checker *c, Inst inst) {
  if (inst.words[2] != StorageClass_Uniform && inst.words[2] != StorageClass_StorageBuffer)
    report(c, inst, RULE_TYPE_BUFFER_STORAGE, "%N must be for Uniform or StorageBuffer, but has %E",
           SPVK_KIND_StorageClass, inst.words[2]);
}
