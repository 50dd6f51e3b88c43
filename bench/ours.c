#include "jobs.h"

static bool validate(const Module *module) {
  spvk_report *report;
  const spvk_status status = spvk_validate(module->words, module->size, module->options, &report);
  spvk_report_destroy(report);
  return status == SPVK_OK;
}

static bool count_operands(void *count, const spvk_parsed_instruction *instruction) {
  *(size_t *)count += instruction->operand_count;
  return true;
}

static bool parse(const Module *module) {
  size_t count = 0;
  return spvk_parse(module->words, module->size, NULL, NULL, count_operands, &count, NULL) ==
         SPVK_OK;
}

static bool reflect(const Module *module) {
  spvk_module *index;
  const spvk_reflection *reflection = NULL;
  spvk_status status = spvk_module_create(module->words, module->size, NULL, &index, NULL);
  if (status == SPVK_OK) status = spvk_reflect(index, NULL, &reflection, NULL);
  spvk_reflection_destroy(reflection);
  spvk_module_destroy(index);
  return status == SPVK_OK;
}

static bool disassemble(const Module *module) {
  spvk_disassembly *text;
  const spvk_status status = spvk_disassemble(module->words, module->size, 0, NULL, &text, NULL);
  spvk_disassembly_destroy(text);
  return status == SPVK_OK;
}

static bool assemble(const Module *module) {
  spvk_assembly *assembly;
  const spvk_status status =
      spvk_assemble(module->text, module->text_length, module->env, 0, NULL, &assembly);
  spvk_assembly_destroy(assembly);
  return status == SPVK_OK;
}

/* Into the IR and out again: what every change costs, validation aside. */
static bool rewrite(const Module *module) {
  static spvk_edits *no_edits;
  if (!no_edits && (no_edits = spvk_edits_create(NULL)))
    spvk_edits_set_validation(no_edits, false, NULL);
  spvk_binary *binary = NULL;
  const bool works =
      no_edits && spvk_edit(module->words, module->size, no_edits, &binary, NULL) == SPVK_OK;
  spvk_binary_destroy(binary);
  return works;
}

/* With -O, and validation aside too. */
static bool optimize(const Module *module) {
  spvk_opt_options *options = spvk_opt_options_create(NULL);
  spvk_binary *binary = NULL;
  if (options) spvk_opt_options_set_validation(options, false, NULL);
  const bool works =
      options && spvk_optimize(module->words, module->size, options, &binary, NULL) == SPVK_OK;
  spvk_binary_destroy(binary);
  spvk_opt_options_destroy(options);
  return works;
}

const Job our_jobs[JOB_COUNT] = {validate, parse,   reflect, disassemble,
                                 assemble, rewrite, optimize};
