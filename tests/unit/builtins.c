/* The table of built-ins and the rules' lists of VUIDs must agree. */
#include "check.h"
#include "validate/vulkan/builtin_table.h"

#include "validate/vulkan/builtins.def"

/* Whether a rule has a VUID that ends in `number` and is about the built-in. 0 asks for none. */
static bool has_vuid(const Rule *rule, uint32_t builtin, uint32_t number) {
  if (!number) return true;
  char expected[128];
  const char *name = enumerant_name(SPVK_KIND_BuiltIn, builtin);
  snprintf(expected, sizeof expected, "VUID-%s-%s-%05u", name, name, (unsigned)number);
  char vuid[SPVK_VUID_SIZE];
  find_vuid(rule, number, vuid);
  return strcmp(vuid, expected) == 0;
}

static void test_mesh_row(const Builtin *row) {
  const MeshBuiltin *mesh = find_mesh_builtin(row->builtin);
  ASSERT(!mesh == !(row->flags & (BUILTIN_PER_PRIMITIVE | BUILTIN_INDICES)));
  if (!mesh) return;
  const Rule *lack = mesh->mode ? RULE_BUILTIN_MODE : RULE_BUILTIN_DECORATION;
  ASSERT(has_vuid(lack, row->builtin, mesh->lack_vuid));
  ASSERT(has_vuid(RULE_BUILTIN_TYPE, row->builtin, mesh->type_vuid));
  ASSERT(has_vuid(RULE_BUILTIN_ARRAY_LENGTH, row->builtin, mesh->length_vuid));
  ASSERT(has_vuid(RULE_BUILTIN_ARRAY_LENGTH, row->builtin, mesh->block_length_vuid));
}

int main(void) {
  uint32_t rows_found = 0;
  for (uint32_t builtin = 0; builtin <= UINT16_MAX; builtin++) {
    const Builtin *row = find_builtin(builtin);
    if (!row) continue;
    ASSERT(builtin_row(row) == rows_found++); /* a row out of order would be passed over */
    ASSERT(has_vuid(RULE_BUILTIN_STAGE, builtin, row->stage_vuid));
    ASSERT(has_vuid(RULE_BUILTIN_STORAGE_CLASS, builtin, row->storage_vuid));
    ASSERT(has_vuid(RULE_BUILTIN_TYPE, builtin, row->type_vuid));
    ASSERT(has_vuid(RULE_BUILTIN_DIRECTION, builtin, row->input_vuid));
    ASSERT(has_vuid(RULE_BUILTIN_DIRECTION, builtin, row->output_vuid));
    test_mesh_row(row);
  }
  ASSERT(find_builtin(BuiltIn_Position) && find_builtin(BuiltIn_CullMaskKHR));
  ASSERT(!find_builtin(BuiltIn_WorkDim) && !find_builtin(UINT32_MAX));
  return test_result();
}
