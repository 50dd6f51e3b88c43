/* Every way into the library, in one table, for the tests that must hold for all of them. */
#ifndef TESTS_ENTRIES_H
#define TESTS_ENTRIES_H

#include "digest.h"
#include "edit_entries.h"
#include "link_entries.h"
#include "optimize_entries.h"
#include "resource_entries.h"
#include "stage_entries.h"
#include "toolbox_entries.h"

typedef struct {
  const void *data;
  size_t size;
  const char *text; /* the module as assembly, or NULL */
  spvk_env env;
  const spvk_allocator *allocator;
  const spvk_module *module; /* set for the entries that take one */
  Digest digest;             /* of all the output */
} Call;

static inline spvk_status enter_parser(Call *call) {
  return spvk_parse(call->data, call->size, call->allocator, NULL, digest_parsed, &call->digest,
                    NULL);
}

static inline spvk_status enter_index(Call *call) {
  return digest_module(&call->digest, call->module);
}

/* A copy of some options, so that copying is tried too. NULL if memory ran out. */
static inline spvk_val_options *options_for(const Call *call, bool strict) {
  spvk_val_options *first = spvk_val_options_create(call->allocator);
  if (!first) return NULL;
  spvk_val_options_set_env(first, call->env);
  spvk_val_options_set_flag(first, SPVK_VAL_STRICT, strict);
  spvk_val_options *copy = spvk_val_options_copy(first);
  spvk_val_options_destroy(first);
  return copy;
}

/* Renders and destroys a report. Gives the verdict, unless rendering fails. */
static inline spvk_status close_report(Call *call, spvk_status verdict, spvk_report *report) {
  spvk_status status = SPVK_OK;
  for (int format = 0; report && status == SPVK_OK && format <= SPVK_FORMAT_SARIF; format++)
    status = digest_report(&call->digest, report, (spvk_format)format, call->allocator);
  spvk_report_destroy(report);
  return status == SPVK_OK ? verdict : status;
}

static inline spvk_status enter_verdict(Call *call) {
  spvk_val_options *options = options_for(call, false);
  if (!options) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_validate(call->data, call->size, options, NULL);
  spvk_val_options_destroy(options);
  return status;
}

static inline spvk_status enter_strict_findings(Call *call) {
  spvk_report *report;
  spvk_val_options *options = options_for(call, true);
  if (!options) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_validate(call->data, call->size, options, &report);
  spvk_val_options_destroy(options);
  return close_report(call, status, report);
}

static inline spvk_status enter_choice_of_env(Call *call) {
  spvk_env env = SPVK_ENV_SPV_1_0;
  spvk_val_options *options = options_for(call, false);
  if (!options) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_choose_env(call->data, call->size, options, &env);
  digest_number(&call->digest, env);
  spvk_val_options_destroy(options);
  return status;
}

/* NULL if memory ran out. */
static inline spvk_specialization *values_for(const Call *call) {
  spvk_specialization *values = spvk_specialization_create(call->allocator);
  if (values && spvk_specialization_set(values, 0, 2) == SPVK_OK) return values;
  spvk_specialization_destroy(values);
  return NULL;
}

static inline spvk_status enter_specialized_findings(Call *call) {
  spvk_report *report = NULL;
  spvk_status status = SPVK_OUT_OF_MEMORY;
  spvk_val_options *options = options_for(call, false);
  spvk_specialization *values = values_for(call);
  if (options && values) {
    spvk_val_options_set_specialization(options, values);
    status = spvk_validate_module(call->module, options, &report);
  }
  spvk_val_options_destroy(options);
  spvk_specialization_destroy(values);
  return close_report(call, status, report);
}

static inline spvk_status disassemble_with(Call *call, uint32_t flags) {
  spvk_disassembly *disassembly;
  const spvk_status status =
      spvk_disassemble(call->data, call->size, flags, call->allocator, &disassembly, NULL);
  if (disassembly) digest_text(&call->digest, spvk_disassembly_text(disassembly, NULL));
  spvk_disassembly_destroy(disassembly);
  return status;
}

static inline spvk_status enter_disassembler(Call *call) { return disassemble_with(call, 0); }

static inline spvk_status enter_disassembly_writer(Call *call) {
  return spvk_write_disassembly(call->data, call->size, 0, call->allocator, digest_bytes,
                                &call->digest, NULL, NULL);
}

static inline spvk_status enter_recovery(Call *call) {
  return disassemble_with(call, SPVK_DIS_RECOVER | SPVK_DIS_COMMENT | SPVK_DIS_NESTED_INDENT |
                                    SPVK_DIS_REORDER_BLOCKS | SPVK_DIS_OFFSETS);
}

/* Without a text, the assembler is given the module's bytes. */
static inline spvk_status enter_assembler(Call *call) {
  spvk_assembly *assembly;
  spvk_report *report = NULL;
  spvk_status status = spvk_assemble(call->text ? call->text : call->data,
                                     call->text ? strlen(call->text) : call->size, call->env, 0,
                                     call->allocator, &assembly);
  if (!assembly) return status;
  spvk_val_options *options = options_for(call, false);
  status =
      options ? spvk_validate_assembly(assembly, "text", options, &report) : SPVK_OUT_OF_MEMORY;
  spvk_val_options_destroy(options);
  spvk_assembly_destroy(assembly);
  return close_report(call, status, report);
}

static inline spvk_status enter_reflection(Call *call) {
  const spvk_reflection *reflection;
  spvk_status status = spvk_reflect(call->module, NULL, &reflection, NULL);
  if (status == SPVK_OK)
    status = spvk_write_reflection(reflection, SPVK_FORMAT_TEXT, digest_bytes, &call->digest);
  if (status == SPVK_OK)
    status = spvk_write_reflection(reflection, SPVK_FORMAT_JSON, digest_bytes, &call->digest);
  if (status == SPVK_OK)
    status =
        spvk_write_entry_points(reflection, reflection->entry_points, reflection->entry_point_count,
                                "file", SPVK_FORMAT_TEXT, digest_bytes, &call->digest);
  spvk_reflection_destroy(reflection);
  return status;
}

static inline spvk_status enter_specializer(Call *call) {
  spvk_binary *binary;
  spvk_specialization *values = values_for(call);
  if (!values) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_specialize(call->module, values, &binary, NULL);
  if (binary) {
    size_t count;
    const uint32_t *words = spvk_binary_words(binary, &count);
    digest_bytes(&call->digest, (const char *)words, 4 * count);
  }
  spvk_binary_destroy(binary);
  spvk_specialization_destroy(values);
  return status;
}

/* The module's first entry points make the pipeline. */
static inline spvk_status enter_pipeline(Call *call) {
  enum { MOST_STAGES = 4 };
  const spvk_reflection *reflection;
  const spvk_pipeline *pipeline = NULL;
  spvk_stage stages[MOST_STAGES];
  size_t count = 0;
  spvk_status status = spvk_reflect(call->module, NULL, &reflection, NULL);
  for (; reflection && count < reflection->entry_point_count && count < MOST_STAGES; count++)
    stages[count] = (spvk_stage){reflection, reflection->entry_points[count], .file = "stage"};
  if (count) status = spvk_check_pipeline(stages, count, SPVK_PIPELINE_ALL_BINDINGS, &pipeline);
  for (int json = 0; pipeline && json < 2; json++) {
    const spvk_status written = spvk_write_pipeline(
        pipeline, json ? SPVK_FORMAT_JSON : SPVK_FORMAT_TEXT, digest_bytes, &call->digest);
    if (written != SPVK_OK) status = written;
  }
  spvk_pipeline_destroy(pipeline);
  spvk_reflection_destroy(reflection);
  return status;
}

static inline spvk_status enter_requirements(Call *call) {
  const spvk_requirements *requirements;
  spvk_device *device = spvk_device_create(SPVK_VULKAN_VERSION(1, 0), call->allocator);
  if (!device) return SPVK_OUT_OF_MEMORY;
  spvk_status status = spvk_list_requirements(call->module, device, &requirements);
  if (status == SPVK_OK)
    status = spvk_write_requirements(requirements, SPVK_FORMAT_JSON, digest_bytes, &call->digest);
  spvk_requirements_destroy(requirements);
  spvk_device_destroy(device);
  return status;
}

#include "device_entries.h"

static inline spvk_status enter_graph(Call *call) {
  return spvk_write_cfg(call->module, NULL, NULL, SPVK_CFG_INSTRUCTIONS, digest_bytes,
                        &call->digest, NULL);
}

static inline spvk_status enter_lint(Call *call) {
  spvk_report *report;
  spvk_lint_options *options = spvk_lint_options_create(call->allocator);
  if (!options) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_lint(call->module, NULL, NULL, options, &report, NULL);
  spvk_lint_options_destroy(options);
  return close_report(call, status, report);
}

static inline spvk_status enter_diff(Call *call) {
  return digest_diffs(&call->digest, call->module, call->allocator, 0);
}

static inline spvk_status enter_interface_diff(Call *call) {
  return digest_diffs(&call->digest, call->module, call->allocator, SPVK_DIFF_INTERFACE);
}

static inline spvk_status enter_sources(Call *call) {
  return digest_sources(&call->digest, call->module);
}

static inline spvk_status enter_linker(Call *call) {
  return digest_link(&call->digest, call->data, call->size, 1, call->allocator);
}

static inline spvk_status enter_linker_twice(Call *call) {
  return digest_link(&call->digest, call->data, call->size, 2, call->allocator);
}

static inline spvk_status enter_reducer(Call *call) {
  return digest_reduction(&call->digest, call->data, call->size, call->allocator);
}

static inline spvk_status enter_edits(Call *call) {
  return digest_edits(&call->digest, call->data, call->size, call->allocator);
}

static inline spvk_status enter_resource_edits(Call *call) {
  return digest_resource_edits(&call->digest, call->data, call->size, call->allocator);
}

static inline spvk_status enter_edits_in_place(Call *call) {
  return digest_edits_in_place(&call->digest, call->data, call->size, call->allocator);
}

static inline spvk_status enter_optimizer(Call *call) {
  return digest_optimized(&call->digest, call->data, call->size, call->allocator);
}

static inline spvk_status enter_variant(Call *call) {
  return digest_variant(&call->digest, call->data, call->size, call->allocator);
}

static inline spvk_status enter_new_builder(Call *call) {
  return digest_builder(&call->digest, replay(call->module, call->allocator));
}

static inline spvk_status enter_loaded_builder(Call *call) {
  return digest_builder(&call->digest, instrument(call->module));
}

static inline spvk_status enter_flows(Call *call) {
  return digest_flows(&call->digest, call->module);
}

static inline spvk_status enter_stage_edits(Call *call) {
  return digest_stage_edits(&call->digest, call->data, call->size, UINT32_MAX, call->allocator);
}

static inline spvk_status enter_live_inputs(Call *call) {
  return spvk_list_live_inputs(call->data, call->size, call->allocator, digest_live_input,
                               &call->digest);
}

static inline spvk_status enter_whole_pipeline(Call *call) {
  return digest_with_neighbour(&call->digest, call->data, call->size, true, call->allocator);
}

typedef enum {
  NEEDS_NOTHING, /* has an answer for bytes that do not parse */
  NEEDS_PARSING,
  NEEDS_MODULE,
  NEEDS_VALID /* gives the validator's verdict */
} Needs;

typedef struct {
  const char *name;
  spvk_status (*run)(Call *call);
  Needs needs;
} Entry;

static const Entry entries[] = {
    {"parser", enter_parser, NEEDS_PARSING},
    {"index", enter_index, NEEDS_MODULE},
    {"verdict", enter_verdict, NEEDS_VALID},
    {"strict findings", enter_strict_findings, NEEDS_PARSING},
    {"specialized findings", enter_specialized_findings, NEEDS_MODULE},
    {"choice of environment", enter_choice_of_env, NEEDS_NOTHING},
    {"disassembler", enter_disassembler, NEEDS_PARSING},
    {"disassembly writer", enter_disassembly_writer, NEEDS_PARSING},
    {"recovery", enter_recovery, NEEDS_NOTHING},
    {"assembler", enter_assembler, NEEDS_VALID},
    {"reflection", enter_reflection, NEEDS_MODULE},
    {"specializer", enter_specializer, NEEDS_MODULE},
    {"pipeline", enter_pipeline, NEEDS_MODULE},
    {"requirements", enter_requirements, NEEDS_MODULE},
    {"validator on a device", enter_validator_on_device, NEEDS_NOTHING},
    {"profile", enter_profile, NEEDS_MODULE},
    {"pipeline on a device", enter_pipeline_on_device, NEEDS_MODULE},
    {"edits", enter_edits, NEEDS_PARSING},
    {"edits of resources", enter_resource_edits, NEEDS_PARSING},
    {"edits in place", enter_edits_in_place, NEEDS_PARSING},
    {"edits of stages", enter_stage_edits, NEEDS_PARSING},
    {"live inputs", enter_live_inputs, NEEDS_PARSING},
    {"whole pipeline", enter_whole_pipeline, NEEDS_MODULE},
    {"optimizer", enter_optimizer, NEEDS_PARSING},
    {"variant", enter_variant, NEEDS_PARSING},
    {"new builder", enter_new_builder, NEEDS_MODULE},
    {"loaded builder", enter_loaded_builder, NEEDS_MODULE},
    {"flows", enter_flows, NEEDS_MODULE},
    {"graph", enter_graph, NEEDS_MODULE},
    {"lint", enter_lint, NEEDS_MODULE},
    {"diff", enter_diff, NEEDS_MODULE},
    {"interface diff", enter_interface_diff, NEEDS_MODULE},
    {"linker", enter_linker, NEEDS_PARSING},
    {"linker with a copy", enter_linker_twice, NEEDS_MODULE},
    {"reducer", enter_reducer, NEEDS_PARSING},
    {"sources", enter_sources, NEEDS_MODULE},
};

enum { ENTRY_COUNT = sizeof entries / sizeof *entries };

/* Runs an entry, on a module of its own if it takes one and the call has none. */
static inline spvk_status enter(const Entry *entry, Call *call) {
  if (entry->needs != NEEDS_MODULE || call->module) return entry->run(call);
  spvk_module *module;
  spvk_status status = spvk_module_create(call->data, call->size, call->allocator, &module, NULL);
  call->module = module;
  if (module) status = entry->run(call);
  call->module = NULL;
  spvk_module_destroy(module);
  return status;
}

#endif
