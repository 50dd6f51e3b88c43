/* The validator's entry points: set up, run the checks, hand over the findings. */
#include "module/handle.h"
#include "validate/core/header.h"
#include "validate/core/ids.h"
#include "validate/dispatch.h"
#include "validate/pass.h"

static void start(Checker *c, Arena *arena, const Module *module, const Options *options,
                  bool verdict_only) {
  const Environment *env = environment_of(options->env);
  *c = (Checker){.module = module,
                 .arena = arena,
                 .options = options,
                 .env = env,
                 .vulkan = env->api == API_VULKAN,
                 .opencl = env->api == API_OPENCL,
                 .flags = options->flags};
  c->findings = (Findings){.subject = {.module = module, .scratch = arena},
                           .verdict_only = verdict_only,
                           .most_errors = verdict_only ? 1 : options->limits[SPVK_LIMIT_ERRORS]};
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
  c->previous = no_inst(c->module);
  run_module_setups(c);
  if (c->arena->failed) return;
  check_instructions(c);
  run_module_checks(c);
  if (has_option(c, SPVK_VAL_STRICT)) run_strict_checks(c);
}

/* Checks `indexed` if it is not NULL, and otherwise the bytes. */
static spvk_status validate(const Module *indexed, const void *data, size_t size,
                            const Options *options, spvk_report **report) {
  ArenaSeed seed;
  Arena arena;
  Module built;
  Checker c;
  if (report) *report = NULL;
  if (!indexed && !data && size) return SPVK_BAD_ARGUMENT;
  arena_init(&arena, &options->arena.allocator, &seed);
  start(&c, &arena, indexed ? indexed : &built, options, !report);
  const ErrorListener listener = {report_binary_error, &c};
  if (indexed || module_build(&built, &arena, data, size, listener) == SPVK_OK) check_module(&c);
  const spvk_status status = findings_finish(&c.findings, report);
  arena_release(&arena);
  return status;
}

spvk_status spvk_validate(const void *data, size_t size, const spvk_val_options *options,
                          spvk_report **report) {
  if (options) return validate(NULL, data, size, options, report);
  const Options defaults = default_options(NULL);
  return validate(NULL, data, size, &defaults, report);
}

spvk_status spvk_validate_module(const spvk_module *module, const spvk_val_options *options,
                                 spvk_report **report) {
  const Options defaults = default_options(&module->arena.allocator);
  return validate(&module->index, NULL, 0, options ? options : &defaults, report);
}
