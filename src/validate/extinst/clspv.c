/* The NonSemantic.ClspvReflection set. */
#include "base/string_hash.h"
#include "validate/extinst/references.h"

#include "validate/extinst/clspv.def"

/* A kernel, and the ordinal of one of its arguments. */
#define ARGUMENT CLSPV_KERNEL, NUMBER
#define INFO CLSPV_ARGUMENT_INFO

static const References operands[] = {
    [Clspv_Kernel] = {{FUNCTION, STRING, NUMBER, NUMBER, STRING}, 0},
    [Clspv_ArgumentInfo] = {{STRING, STRING, NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_ArgumentStorageBuffer] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentUniform] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentPodStorageBuffer] = {{ARGUMENT, NUMBER, NUMBER, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentPodUniform] = {{ARGUMENT, NUMBER, NUMBER, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentPodPushConstant] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentSampledImage] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentStorageImage] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentSampler] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentWorkgroup] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_SpecConstantWorkgroupSize] = {{NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_SpecConstantGlobalOffset] = {{NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_SpecConstantWorkDim] = {{NUMBER}, 0},
    [Clspv_PushConstantGlobalOffset] = {{NUMBER, NUMBER}, 0},
    [Clspv_PushConstantEnqueuedLocalSize] = {{NUMBER, NUMBER}, 0},
    [Clspv_PushConstantGlobalSize] = {{NUMBER, NUMBER}, 0},
    [Clspv_PushConstantRegionOffset] = {{NUMBER, NUMBER}, 0},
    [Clspv_PushConstantNumWorkgroups] = {{NUMBER, NUMBER}, 0},
    [Clspv_PushConstantRegionGroupOffset] = {{NUMBER, NUMBER}, 0},
    [Clspv_ConstantDataStorageBuffer] = {{NUMBER, NUMBER, STRING}, 0},
    [Clspv_ConstantDataUniform] = {{NUMBER, NUMBER, STRING}, 0},
    [Clspv_LiteralSampler] = {{NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_PropertyRequiredWorkgroupSize] = {{CLSPV_KERNEL, NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_SpecConstantSubgroupMaxSize] = {{NUMBER}, 0},
    [Clspv_ArgumentPointerPushConstant] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentPointerUniform] = {{ARGUMENT, NUMBER, NUMBER, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ProgramScopeVariablesStorageBuffer] = {{NUMBER, NUMBER, STRING}, 0},
    [Clspv_ProgramScopeVariablePointerRelocation] = {{NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_ImageArgumentInfoChannelOrderPushConstant] = {{ARGUMENT, NUMBER, NUMBER}, 0},
    [Clspv_ImageArgumentInfoChannelDataTypePushConstant] = {{ARGUMENT, NUMBER, NUMBER}, 0},
    [Clspv_ImageArgumentInfoChannelOrderUniform] = {{ARGUMENT, NUMBER, NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_ImageArgumentInfoChannelDataTypeUniform] = {{ARGUMENT, NUMBER, NUMBER, NUMBER, NUMBER},
                                                       0},
    [Clspv_ArgumentStorageTexelBuffer] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ArgumentUniformTexelBuffer] = {{ARGUMENT, NUMBER, NUMBER, INFO}, 0},
    [Clspv_ConstantDataPointerPushConstant] = {{NUMBER, NUMBER, STRING}, 0},
    [Clspv_ProgramScopeVariablePointerPushConstant] = {{NUMBER, NUMBER, STRING}, 0},
    [Clspv_PrintfInfo] = {{NUMBER, STRING, NUMBER}, .loop = 3},
    [Clspv_PrintfBufferStorageBuffer] = {{NUMBER, NUMBER, NUMBER}, 0},
    [Clspv_PrintfBufferPointerPushConstant] = {{NUMBER, NUMBER, NUMBER}, 0},
};

enum { FIRST_VERSION_WITH_KERNEL_PROPERTIES = 5 };

static uint32_t first_version_with(uint32_t number) {
  if (number >= Clspv_ConstantDataPointerPushConstant) return 5;
  if (number >= Clspv_ArgumentStorageTexelBuffer) return 4;
  if (number >= Clspv_ArgumentPointerPushConstant) return 3;
  return number >= Clspv_SpecConstantSubgroupMaxSize ? 2 : 1;
}

/* The entry points, arranged so that no Kernel goes through them all, or reads a string again. A
 * name's number is 1 more than the index of the first entry point that has it. */
typedef struct {
  IntMap by_hash, by_string_id; /* the numbers of names */
  IntMap named;                 /* 1 for each function and number that an entry point joins */
  Stages *stages;               /* by function index: of the entry points that start there */
} Kernels;

#define UNKNOWN_NAME UINT32_MAX

static Kernels *kernels_of(Checker *c) {
  static const char key = 0;
  Kernels *kernels = kept_state(c, &key, sizeof(Kernels));
  if (!kernels || kernels->stages) return kernels;
  kernels->stages = ARENA_NEW(c->arena, Stages, c->module->functions.count);
  if (!kernels->stages) return NULL;
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    const EntryPoint *entry = &c->module->entry_points.items[i];
    kernels->stages[entry->function] |= stage_of_model(entry->model);
    uint32_t *number = int_map_at(c->arena, &kernels->by_hash, hash_string(entry->name));
    if (!number) return NULL;
    if (!*number) *number = i + 1;
    uint32_t *named = int_map_at(c->arena, &kernels->named, pair_key(entry->function, *number));
    if (named) *named = 1;
  }
  return kernels;
}

static bool is_entry_name(Checker *c, Kernels *kernels, uint32_t function, Inst string) {
  uint32_t *number = int_map_at(c->arena, &kernels->by_string_id, string.words[1]);
  if (!number) return true;
  if (!*number) {
    const char *name = string_at(c->module, string, 2);
    const uint32_t found = int_map_get(&kernels->by_hash, hash_string(name));
    const bool same = found && !strcmp(c->module->entry_points.items[found - 1].name, name);
    *number = same ? found : UNKNOWN_NAME;
  }
  return int_map_get(&kernels->named, pair_key(function, *number));
}

static void check_kernel(Checker *c, Inst inst) {
  enum { KERNEL = FIRST_OPERAND, NAME, PROPERTIES };
  if (inst.count > PROPERTIES)
    require_set_version(c, inst, FIRST_VERSION_WITH_KERNEL_PROPERTIES,
                        " with more than two operands");
  Kernels *kernels = kernels_of(c);
  if (!kernels) return;
  const uint32_t function = function_index(c->module, inst.words[KERNEL]);
  const Stages stages = kernels->stages[function];
  const Inst name = inst_of(c->module, inst.words[NAME]);
  if (!stages)
    report(c, inst, RULE_CLSPV_KERNEL, "%O must be an entry point, but no OpEntryPoint names it",
           5);
  else if (stages != STAGE_COMPUTE)
    report(c, inst, RULE_CLSPV_KERNEL,
           "%O must be an entry point for GLCompute only, but is one for %S", KERNEL,
           stages & ~(Stages)STAGE_COMPUTE);
  else if (!is_entry_name(c, kernels, function, name))
    report(c, inst, RULE_CLSPV_KERNEL, "no entry point of %I is named \"%s\"", inst.words[KERNEL],
           string_at(c->module, name, 2));
}

void check_clspv_inst(Checker *c, Inst inst) {
  const uint32_t number = inst.words[NUMBER_WORD];
  const bool is_listed = number < sizeof operands / sizeof *operands;
  require_set_version(c, inst, is_listed ? first_version_with(number) : 1, "");
  expect_result(c, inst, VOID_TYPE);
  if (is_listed && expect_references(c, inst, &operands[number]) && number == Clspv_Kernel)
    check_kernel(c, inst);
}
