/* SPIRV-Tools, through its C interface. It is loaded at run time, so the project never needs it. */
#include "host.h"
#include "jobs.h"
#include "spirv-tools/libspirv.h"

#define FUNCTIONS(X)                                                                               \
  X(spvSoftwareVersionString)                                                                      \
  X(spvParseTargetEnv)                                                                             \
  X(spvContextCreate)                                                                              \
  X(spvValidateBinary)                                                                             \
  X(spvBinaryParse)                                                                                \
  X(spvBinaryToText)                                                                               \
  X(spvTextToBinary)                                                                               \
  X(spvTextDestroy)                                                                                \
  X(spvBinaryDestroy)

#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
static struct { FUNCTIONS(DECLARE) } tools;

/* Made ahead of the timing, as our options are. */
static spv_context contexts[SPVK_ENV_OPENCL_3_0 + 1];

static bool validate(const Module *module) {
  return contexts[module->env] && tools.spvValidateBinary(contexts[module->env], module->words,
                                                          module->size / 4, NULL) == SPV_SUCCESS;
}

static spv_result_t count_operands(void *count, const spv_parsed_instruction_t *instruction) {
  *(size_t *)count += instruction->num_operands;
  return SPV_SUCCESS;
}

static bool parse(const Module *module) {
  size_t count = 0;
  return tools.spvBinaryParse(contexts[module->env], &count, module->words, module->size / 4, NULL,
                              count_operands, NULL) == SPV_SUCCESS;
}

static bool disassemble(const Module *module) {
  const uint32_t flags =
      SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = NULL;
  const spv_result_t result = tools.spvBinaryToText(contexts[module->env], module->words,
                                                    module->size / 4, flags, &text, NULL);
  tools.spvTextDestroy(text);
  return result == SPV_SUCCESS;
}

static bool assemble(const Module *module) {
  spv_binary binary = NULL;
  const spv_result_t result = tools.spvTextToBinary(contexts[module->env], module->text,
                                                    module->text_length, &binary, NULL);
  tools.spvBinaryDestroy(binary);
  return result == SPV_SUCCESS;
}

const Job *load_reference(const char *path, const char **version_or_error) {
  static const Job jobs[JOB_COUNT] = {validate, parse, NULL, disassemble, assemble, NULL, NULL};
  void *library = dlopen(path ? path : "libSPIRV-Tools-shared.so", RTLD_NOW | RTLD_LOCAL);
#define FIND(name) &&find_function(library, #name, &tools.name)
  if (!(library FUNCTIONS(FIND))) {
    *version_or_error = dlerror();
    return NULL;
  }
  for (size_t i = 0; i < sizeof contexts / sizeof(spv_context); i++) {
    spv_target_env env;
    if (tools.spvParseTargetEnv(spvk_env_name((spvk_env)i), &env))
      contexts[i] = tools.spvContextCreate(env);
  }
  *version_or_error = tools.spvSoftwareVersionString();
  return jobs;
}
