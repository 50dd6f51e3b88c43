/* Picks the target environment that a module is most likely meant for. */
#include "binary/words.h"
#include "grammar/environment.h"
#include "validate/options.h"

/* Each API's versions, rising. */
static const spvk_env candidates[] = {
    SPVK_ENV_VULKAN_1_0, SPVK_ENV_VULKAN_1_1, SPVK_ENV_VULKAN_1_1_SPV_1_4, SPVK_ENV_VULKAN_1_2,
    SPVK_ENV_VULKAN_1_3, SPVK_ENV_VULKAN_1_4, SPVK_ENV_OPENCL_1_2,         SPVK_ENV_OPENCL_2_0,
    SPVK_ENV_OPENCL_2_1, SPVK_ENV_OPENCL_2_2, SPVK_ENV_OPENCL_3_0};

typedef struct {
  uint32_t version;
  Api api;
} Preamble;

static bool read_version(void *preamble, const spvk_header *header) {
  ((Preamble *)preamble)->version = header->version;
  return true;
}

static bool read_capability(void *preamble, const spvk_parsed_instruction *instruction) {
  if (instruction->opcode != OpCapability) return false;
  if (instruction->words[1] == Capability_Kernel) ((Preamble *)preamble)->api = API_OPENCL;
  return true;
}

spvk_status spvk_choose_env(const void *data, size_t size, const spvk_val_options *options,
                            spvk_env *env) {
  Options trial = options ? *options : default_options(NULL);
  Preamble preamble = {0, API_VULKAN};
  if (spvk_parse(data, size, &trial.arena.allocator, read_version, read_capability, &preamble,
                 NULL) == SPVK_OUT_OF_MEMORY)
    return SPVK_OUT_OF_MEMORY;
  trial.limits[SPVK_LIMIT_ERRORS] = default_options(NULL).limits[SPVK_LIMIT_ERRORS];
  *env = preamble.api == API_VULKAN ? SPVK_ENV_VULKAN_1_4 : SPVK_ENV_OPENCL_3_0;
  size_t fewest = SIZE_MAX;
  for (size_t i = 0; i < COUNT_OF(candidates) && fewest; i++) {
    trial.env = candidates[i];
    if (environment_of(trial.env)->api != preamble.api ||
        spvk_env_spirv_version(trial.env) < preamble.version)
      continue;
    spvk_report *report;
    const spvk_status status = spvk_validate(data, size, &trial, &report);
    const size_t count = status == SPVK_OK ? 0 : spvk_report_count(report);
    spvk_report_destroy(report);
    if (status != SPVK_OK && status != SPVK_INVALID) return status;
    if (count >= fewest) continue;
    fewest = count;
    *env = trial.env;
  }
  return SPVK_OK;
}
