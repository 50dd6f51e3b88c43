/* The validator's entry points: set up, run the checks, hand over the findings. */
#include "base/limits.h"
#include "module/handle.h"
#include "specialize/freeze.h"
#include "validate/core/header.h"
#include "validate/core/id_uses.h"
#include "validate/dispatch.h"
#include "validate/input.def"
#include "validate/pass.h"

/* A finding takes many times the room of its instruction. */
static uint32_t most_errors(const Options *options, size_t size) {
  const uint32_t asked = options->limits[SPVK_LIMIT_ERRORS];
  const uint32_t affordable = LIMIT_FINDINGS + (uint32_t)(size >> 10 & 0xFFFFFF);
  return asked && asked < affordable ? asked : affordable;
}

static void start(Checker *c, Arena *arena, const Module *module, size_t size,
                  const Options *options, bool verdict_only) {
  const Environment *env = environment_of(options->env);
  *c = (Checker){.module = module,
                 .arena = arena,
                 .options = options,
                 .env = env,
                 .vulkan = env->api == API_VULKAN,
                 .opencl = env->api == API_OPENCL,
                 .flags = options->flags,
                 .findings = {.subject = {.module = module, .scratch = arena},
                              .verdict_only = verdict_only,
                              .most_errors = verdict_only ? 1 : most_errors(options, size)}};
  if (has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION))
    c->flags |= 1u << SPVK_VAL_RELAX_LOGICAL_POINTER;
  if (c->vulkan && env->api_version >= 11) c->flags |= 1u << SPVK_VAL_RELAX_BLOCK_LAYOUT;
}

static Traits storage_only_traits(const Checker *c) {
  if (!declares(c, Capability_Shader)) return 0;
  return (declares(c, Capability_Int8) ? 0 : HAS_INT8) |
         (declares(c, Capability_Int16) ? 0 : HAS_INT16) |
         (declares(c, Capability_Float16) ? 0 : HAS_FLOAT16);
}

static void check_module(Checker *c) {
  if (!types_build(&c->types, c->arena, c->module) ||
      !calls_build(&c->calls, c->arena, c->module) || !start_id_checks(c))
    return;
  c->findings.subject.types = &c->types;
  c->matching = (Matching){.types = &c->types, .arena = c->arena};
  c->storage_traits = storage_only_traits(c);
  run_module_setups(c);
  /* Once the report is full, later setups do not run, so their state is not there. */
  if (c->arena->failed || findings_are_full(&c->findings)) return;
  check_instructions(c);
  run_module_checks(c);
  if (has_option(c, SPVK_VAL_STRICT)) run_strict_checks(c);
}

/* What to check: `indexed` if it is not NULL, and otherwise the bytes. */
typedef struct {
  const Module *indexed;
  const void *data;
  size_t size;
  const spvk_assembly *assembly;
  const char *file;
  const uint32_t *origins; /* if it is a specialized copy */
} Input;

static void report_assembly_errors(Checker *c, const Input *input) {
  const spvk_text_error *error;
  for (size_t i = 0; (error = spvk_assembly_error(input->assembly, i)); i++) {
    add_plain_finding(&c->findings, RULE_ASSEMBLY_SYNTAX, error->message,
                      (spvk_source){input->file, error->line_text, error->line, error->column});
    if (findings_are_full(&c->findings)) return;
  }
}

static void check_input(Checker *c, Arena *arena, Module *built, const Input *input,
                        const Options *options, bool verdict_only) {
  start(c, arena, input->indexed ? input->indexed : built, input->size, options, verdict_only);
  c->findings.subject.assembly = input->assembly;
  c->findings.subject.file = input->file;
  c->findings.subject.origins = input->origins;
  const ErrorListener listener = {report_binary_error, c};
  if (!input->indexed) *built = (Module){0};
  if (input->assembly && !input->data)
    report_assembly_errors(c, input);
  else if (input->indexed ||
           module_build(built, arena, input->data, input->size, listener) == SPVK_OK)
    check_module(c);
}

/* Starts afresh on the specialized module, which has all of the first one's warnings again. */
static NO_INLINE void check_specialized(Checker *c, Module *built, Input input) {
  Frozen frozen;
  spvk_error error;
  const spvk_status status =
      freeze_module(&frozen, c->arena, c->module, c->options->specialization, &error);
  if (status == SPVK_OUT_OF_MEMORY) return;
  if (status != SPVK_OK) {
    report(c, no_inst(c->module), RULE_SPECIALIZATION_SETTING, "%s", error.message);
    return;
  }
  spvk_report_destroy(c->findings.report);
  input.indexed = NULL;
  input.data = frozen.words.items;
  input.size = (size_t)4 * frozen.words.count;
  input.origins = frozen.origins.items;
  check_input(c, c->arena, built, &input, c->options, c->findings.verdict_only);
}

static spvk_status validate(const Input *input, const Options *options, spvk_report **report) {
  ArenaSeed seed;
  Arena arena;
  Module built;
  Checker c;
  if (report) *report = NULL;
  if (!input->data && input->size) return SPVK_BAD_ARGUMENT;
  prefetch_start(input->data);
  arena_init(&arena, &options->arena.allocator, &seed);
  arena_expect(&arena, (input->indexed ? 3 : 6) * input->size);
  check_input(&c, &arena, &built, input, options, !report);
  if (options->specialization && input->data && !has_errors(&c) && !arena.failed)
    check_specialized(&c, &built, *input);
  if (options->check_device && c.findings.subject.types && !arena.failed) options->check_device(&c);
  const spvk_status status = findings_finish(&c.findings, report);
  arena_release(&arena);
  return status;
}

static spvk_status validate_by_default(const Input *input, const spvk_allocator *allocator,
                                       spvk_report **report) {
  const Options defaults = default_options(allocator);
  return validate(input, &defaults, report);
}

spvk_status spvk_validate(const void *data, size_t size, const spvk_val_options *options,
                          spvk_report **report) {
  const Input input = {.data = data, .size = size};
  return options ? validate(&input, options, report) : validate_by_default(&input, NULL, report);
}

spvk_status spvk_validate_module(const spvk_module *module, const spvk_val_options *options,
                                 spvk_report **report) {
  const Binary *binary = &module->index.binary;
  const Input input = {
      .indexed = &module->index, .data = binary->words, .size = (size_t)4 * binary->count};
  return options ? validate(&input, options, report)
                 : validate_by_default(&input, &module->arena.allocator, report);
}

spvk_status spvk_validate_assembly(const spvk_assembly *assembly, const char *file,
                                   const spvk_val_options *options, spvk_report **report) {
  size_t count = 0;
  const uint32_t *words = spvk_assembly_words(assembly, &count);
  const Input input = {
      .data = words, .size = words ? 4 * count : 0, .assembly = assembly, .file = file ? file : ""};
  return options ? validate(&input, options, report) : validate_by_default(&input, NULL, report);
}
