/* The jobs that have a command of the same name. Each takes the flags of the library's function. */
#include <stdlib.h>

#include "request.h"
#include "support/reflected.h"

/* Accepts NULL, and destroys the binary. */
static void write_binary(spvk_binary *binary) {
  if (!binary) return;
  size_t word_count;
  const uint32_t *words = spvk_binary_words(binary, &word_count);
  host_write(CHANNEL_RESULT, words, word_count * sizeof *words);
  const char *name;
  uint64_t count;
  for (size_t i = 0; spvk_binary_tally(binary, i, &name, &count); i++) {
    host_row(name);
    host_number((double)count);
  }
  spvk_binary_destroy(binary);
}

spvk_status EXPORTED(job_validate)(Request *request) {
  RequestFile *file = request->files;
  spvk_status status = open_file(request, file);
  if (status != SPVK_OK) return status;
  spvk_report *report;
  spvk_val_options_set_specialization(request->validation, file->specialization);
  status = validate_file(request, file, &report);
  return write_report(status, request, file, report);
}

spvk_status EXPORTED(job_assemble)(Request *request, uint32_t flags) {
  Loaded *loaded = &request->files->loaded;
  const spvk_status status = open_assembly(&loaded->input, &loaded->bytes, request->env, flags);
  if (status != SPVK_OK) return report_unopened(request, request->files, status);
  host_write(CHANNEL_RESULT, loaded->input.data, loaded->input.size);
  return SPVK_OK;
}

spvk_status EXPORTED(job_disassemble)(Request *request, uint32_t flags) {
  RequestFile *file = request->files;
  spvk_status status = open_file(request, file);
  if (status != SPVK_OK) return status;
  spvk_error error = {0};
  status = spvk_write_disassembly(file->loaded.input.data, file->loaded.input.size, flags, NULL,
                                  write_result, NULL, NULL, &error);
  return pass_on(file, status, &error);
}

static spvk_status reflect(Request *request, RequestFile *file) {
  spvk_status status = index_file(request, file);
  if (status != SPVK_OK) return status;
  spvk_error error = {0};
  status = spvk_reflect(file->loaded.module, file->specialization, &file->reflection, &error);
  return pass_on(file, status, &error);
}

spvk_status EXPORTED(job_reflect)(Request *request) {
  RequestFile *file = request->files;
  const spvk_status status = reflect(request, file);
  if (status != SPVK_OK) return status;
  return spvk_write_entry_points(file->reflection, NULL, 0, file->loaded.path, SPVK_FORMAT_JSON,
                                 write_result, NULL);
}

/* Values may not make a valid module invalid. One that was invalid before is let through. */
static spvk_status require_still_valid(const Request *request, const RequestFile *file,
                                       const spvk_binary *binary) {
  const spvk_status before = spvk_validate_module(file->loaded.module, NULL, NULL);
  if (before != SPVK_OK) return before == SPVK_INVALID ? SPVK_OK : before;
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  spvk_report *report;
  const spvk_status status = spvk_validate(words, count * sizeof *words, NULL, &report);
  return write_report(status, request, file, report);
}

spvk_status EXPORTED(job_specialize)(Request *request) {
  RequestFile *file = request->files;
  spvk_status status = index_file(request, file);
  if (status != SPVK_OK) return status;
  spvk_binary *binary;
  spvk_error error = {0};
  status = spvk_specialize(file->loaded.module, file->specialization, &binary, &error);
  status = binary ? require_still_valid(request, file, binary) : pass_on(file, status, &error);
  write_binary(binary);
  return status;
}

/* The input is validated here, and not by the job, so that findings point at lines of assembly. */
static spvk_status open_valid_file(Request *request, spvk_report **warnings) {
  *warnings = NULL;
  spvk_status status = open_file(request, request->files);
  if (status != SPVK_OK || request->skips_validation) return status;
  status = validate_file(request, request->files, warnings);
  return status == SPVK_OK ? status : write_report(status, request, request->files, *warnings);
}

static spvk_status deliver(spvk_status status, const Request *request, spvk_binary *binary,
                           spvk_report *warnings, spvk_report *report) {
  write_binary(binary);
  status = write_report(status, request, request->files, warnings);
  return write_report(status, request, request->files, report);
}

/* `flags` has a bit for each spvk_opt_flag. */
spvk_status EXPORTED(job_optimize)(Request *request, uint32_t flags, spvk_opt_recipe recipe,
                                   bool legalizes) {
  if (legalizes)
    spvk_val_options_set_flag(request->validation, SPVK_VAL_BEFORE_HLSL_LEGALIZATION, true);
  spvk_report *warnings, *report = NULL;
  spvk_status status = open_valid_file(request, &warnings);
  if (status != SPVK_OK) return status;
  spvk_binary *binary = NULL;
  spvk_opt_options *options = spvk_opt_options_create(NULL);
  if (!options) return deliver(SPVK_OUT_OF_MEMORY, request, binary, warnings, report);
  spvk_opt_options_set_recipe(options, recipe);
  spvk_opt_options_set_pass(options, SPVK_PASS_LEGALIZE, legalizes);
  for (uint32_t flag = 0; flag < 32; flag++)
    if (flags >> flag & 1) spvk_opt_options_set_flag(options, flag, true);
  spvk_opt_options_set_specialization(options, request->files->specialization);
  spvk_opt_options_set_validation(options, false, request->validation);
  const Input *input = &request->files->loaded.input;
  status = spvk_optimize(input->data, input->size, options, &binary, &report);
  spvk_opt_options_destroy(options);
  return deliver(status, request, binary, warnings, report);
}

spvk_status EXPORTED(job_edit)(Request *request, bool ignores_missing) {
  spvk_report *warnings, *report;
  spvk_status status = open_valid_file(request, &warnings);
  if (status != SPVK_OK) return status;
  spvk_edits_set_validation(request->edits, false, request->validation);
  spvk_edits_set_ignore_missing(request->edits, ignores_missing);
  const Input *input = &request->files->loaded.input;
  spvk_binary *binary;
  status = spvk_edit(input->data, input->size, request->edits, &binary, &report);
  return deliver(status, request, binary, warnings, report);
}

static spvk_status link_inputs(Request *request, spvk_link_input *inputs,
                               const spvk_link_options *options) {
  for (size_t i = 0; i < request->file_count; i++) {
    const spvk_status status = open_file(request, &request->files[i]);
    if (status != SPVK_OK) return status;
    const Loaded *loaded = &request->files[i].loaded;
    inputs[i] = (spvk_link_input){.data = loaded->input.data,
                                  .size = loaded->input.size,
                                  .file = loaded->path,
                                  .assembly = loaded->input.assembly};
  }
  spvk_binary *binary;
  const spvk_link_report *report;
  spvk_status status = spvk_link(inputs, request->file_count, options, &binary, &report);
  write_binary(binary);
  if (report) status = write_reports(status, report->files, report->file_count);
  spvk_link_report_destroy(report);
  return status;
}

/* `flags` has a bit for each spvk_link_flag. */
spvk_status EXPORTED(job_link)(Request *request, uint32_t flags) {
  spvk_link_options *options = spvk_link_options_create(NULL);
  spvk_link_input *inputs = calloc(request->file_count, sizeof *inputs);
  spvk_status status = SPVK_OUT_OF_MEMORY;
  if (options && inputs) {
    for (uint32_t flag = 0; flag < 32; flag++)
      if (flags >> flag & 1) spvk_link_options_set_flag(options, flag, true);
    spvk_link_options_set_validation(options, !request->skips_validation, request->validation);
    status = link_inputs(request, inputs, options);
  }
  free(inputs);
  spvk_link_options_destroy(options);
  return status;
}

/* Merges what one more file needs into `*all`. */
static spvk_status add_requirements(Request *request, RequestFile *file,
                                    const spvk_requirements **all) {
  spvk_status status = index_file(request, file);
  if (status != SPVK_OK) return status;
  const spvk_shader shader = {.module = file->loaded.module,
                              .specialization = file->specialization,
                              .file = file->loaded.path,
                              .assembly = file->loaded.input.assembly};
  const spvk_requirements *own, *merged;
  spvk_error error = {0};
  status = spvk_list_shader_requirements(&shader, request->device, &own, &error);
  if (status != SPVK_OK) return pass_on(file, status, &error);
  status = spvk_merge_requirements(*all ? *all : own, own, &merged);
  spvk_requirements_destroy(own);
  spvk_requirements_destroy(*all);
  *all = status == SPVK_OK ? merged : NULL;
  return status;
}

spvk_status EXPORTED(job_requires)(Request *request) {
  const spvk_requirements *all = NULL;
  spvk_status status = SPVK_OK;
  for (size_t i = 0; i < request->file_count && status == SPVK_OK; i++)
    status = add_requirements(request, &request->files[i], &all);
  if (status == SPVK_OK)
    status = spvk_write_requirements(all, SPVK_FORMAT_JSON, write_result, NULL);
  spvk_requirements_destroy(all);
  return status;
}

static EntryChoice choice_of(RequestFile *file) {
  return (EntryChoice){&file->entry, file->entry != NULL};
}

static spvk_status open_stage_file(Request *request, RequestFile *file) {
  const spvk_status status = reflect(request, file);
  if (status != SPVK_OK) return status;
  if (require_entry_points(&file->loaded, file->reflection, choice_of(file)) != EXIT_VALID)
    return fail(SPVK_BAD_ARGUMENT, "%s", file->loaded.failure, NULL);
  if (file->reflection->entry_point_count) return SPVK_OK;
  return fail(SPVK_INVALID, "%s has no entry point", file->loaded.path, NULL);
}

static spvk_status check_stages(Request *request, spvk_stage *stages, uint32_t flags,
                                spvk_pipeline_options *options) {
  size_t count = 0;
  for (RequestFile *file = request->files; file < request->files + request->file_count; file++)
    for (uint32_t i = 0; i < file->reflection->entry_point_count; i++)
      if (is_chosen(choice_of(file), file->reflection->entry_points[i]))
        stages[count++] = (spvk_stage){.reflection = file->reflection,
                                       .entry_point = file->reflection->entry_points[i],
                                       .file = file->loaded.path,
                                       .assembly = file->loaded.input.assembly};
  spvk_pipeline_options_set_device(options, request->device);
  const spvk_pipeline *pipeline;
  spvk_status status = spvk_check_pipeline_with(stages, count, flags, options, &pipeline);
  if (!pipeline) return status;
  status = spvk_write_pipeline(pipeline, SPVK_FORMAT_JSON, write_result, NULL);
  status = write_reports(status, pipeline->files, pipeline->file_count);
  spvk_pipeline_destroy(pipeline);
  return status;
}

spvk_status EXPORTED(job_pipeline)(Request *request, uint32_t flags) {
  size_t most = 1;
  for (size_t i = 0; i < request->file_count; i++) {
    const spvk_status status = open_stage_file(request, &request->files[i]);
    if (status != SPVK_OK) return status;
    most += request->files[i].reflection->entry_point_count;
  }
  spvk_stage *stages = calloc(most, sizeof *stages);
  spvk_pipeline_options *options = spvk_pipeline_options_create(NULL);
  const spvk_status status =
      stages && options ? check_stages(request, stages, flags, options) : SPVK_OUT_OF_MEMORY;
  spvk_pipeline_options_destroy(options);
  free(stages);
  return status;
}
