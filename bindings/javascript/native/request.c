#include "request.h"

#include <stdlib.h>
#include <string.h>

spvk_status fail(spvk_status status, const char *format, const char *first, const char *second) {
  char reason[FAILURE_SIZE];
  (void)snprintf(reason, sizeof reason, format, first, second);
  host_write(CHANNEL_FAILURE, reason, strlen(reason));
  return status;
}

spvk_status pass_on(RequestFile *file, spvk_status status, const spvk_error *error) {
  if (note_result(&file->loaded, status, error) == EXIT_VALID) return status;
  return fail(status, "%s", file->loaded.failure, NULL);
}

void EXPORTED(request_destroy)(Request *request) {
  for (size_t i = 0; i < request->file_count; i++) {
    RequestFile *file = &request->files[i];
    spvk_reflection_destroy(file->reflection);
    spvk_specialization_destroy(file->specialization);
    spvk_module_destroy(file->loaded.module);
    close_input(&file->loaded.input);
  }
  spvk_edits_destroy(request->edits);
  spvk_device_destroy(request->device);
  spvk_val_options_destroy(request->validation);
  free(request);
}

/* `flags` has a bit for each spvk_val_flag. NULL if memory ran out. */
Request *EXPORTED(request_create)(size_t most_files, uint32_t flags, uint32_t most_errors,
                                  bool skips_validation) {
  Request *request = calloc(1, sizeof *request + most_files * sizeof(RequestFile));
  if (!request) return NULL;
  request->env = SPVK_ENV_SPV_1_6;
  request->skips_validation = skips_validation;
  request->validation = spvk_val_options_create(NULL);
  request->edits = spvk_edits_create(NULL);
  if (!request->validation || !request->edits) {
    request_destroy(request);
    return NULL;
  }
  for (uint32_t flag = 0; flag < 32; flag++)
    if (flags >> flag & 1) spvk_val_options_set_flag(request->validation, flag, true);
  spvk_val_options_set_limit(request->validation, SPVK_LIMIT_ERRORS, most_errors);
  return request;
}

void EXPORTED(request_add_file)(Request *request, const char *name, unsigned char *data,
                                size_t size, const char *entry) {
  RequestFile *file = &request->files[request->file_count++];
  file->loaded.path = name;
  file->loaded.bytes.data = data;
  file->loaded.bytes.size = size;
  file->entry = entry;
}

/* For the file that was added last. */
spvk_status EXPORTED(request_set_constant)(Request *request, const char *setting) {
  spvk_specialization **settings = &request->files[request->file_count - 1].specialization;
  if (!*settings && !(*settings = spvk_specialization_create(NULL))) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_specialization_parse(*settings, setting);
  return status == SPVK_BAD_ARGUMENT ? fail(status, "'%s' sets no constant", setting, NULL)
                                     : status;
}

spvk_status EXPORTED(request_set_env)(Request *request, const char *name) {
  request->chooses_env = strcmp(name, "auto") == 0;
  if (!request->chooses_env && !spvk_env_by_name(name, &request->env))
    return fail(SPVK_BAD_ARGUMENT, "no environment is named '%s'", name, NULL);
  return spvk_val_options_set_env(request->validation, request->env);
}

spvk_status EXPORTED(request_allow)(Request *request, const char *name) {
  const spvk_rule *rule = spvk_rule_by_name(name);
  if (rule && spvk_val_options_allow(request->validation, rule) == SPVK_OK) return SPVK_OK;
  return fail(SPVK_BAD_ARGUMENT, "'%s' is no rule that can be allowed", name, NULL);
}

static spvk_status use_device(Request *request) {
  spvk_val_options_set_device(request->validation, request->device);
  request->env = spvk_device_env(request->device);
  return SPVK_OK;
}

spvk_status EXPORTED(request_set_device)(Request *request, const char *name) {
  const spvk_status status = spvk_device_create_builtin(name, NULL, &request->device);
  if (status == SPVK_BAD_ARGUMENT) return fail(status, "no device is named '%s'", name, NULL);
  return status == SPVK_OK ? use_device(request) : status;
}

spvk_status EXPORTED(request_change_device)(Request *request, const char *name, uint32_t index,
                                            int64_t value) {
  const bool is_bit = !index && value == 1 && spvk_device_add(request->device, name);
  if (!is_bit && !spvk_device_set(request->device, name, index, value) &&
      spvk_vulkan_name_kind(name) == SPVK_NAME_UNKNOWN)
    return fail(SPVK_BAD_ARGUMENT, "Vulkan has nothing named '%s'", name, NULL);
  return use_device(request);
}

spvk_status EXPORTED(request_add_edit)(Request *request, const char *name, const char *argument) {
  spvk_edit_kind kind;
  if (!spvk_edit_kind_by_name(name, &kind))
    return fail(SPVK_BAD_ARGUMENT, "no edit is named '%s'", name, NULL);
  const spvk_status status = spvk_edits_add(request->edits, kind, argument);
  const char *form = spvk_edit_kind_argument(kind);
  return status == SPVK_BAD_ARGUMENT
             ? fail(status, "%s takes %s", name, form ? form : "no argument")
             : status;
}

spvk_status validate_file(const Request *request, const RequestFile *file, spvk_report **report) {
  const Input *input = &file->loaded.input;
  return input->assembly ? spvk_validate_assembly(input->assembly, file->loaded.path,
                                                  request->validation, report)
                         : spvk_validate(input->data, input->size, request->validation, report);
}

spvk_status report_unopened(const Request *request, const RequestFile *file, spvk_status status) {
  const Input *input = &file->loaded.input;
  spvk_report *report = NULL;
  if (input->assembly) validate_file(request, file, &report);
  const spvk_file_report unopened = {
      .file = file->loaded.path, .report = report, .failure = report ? NULL : input->failure};
  status = write_reports(status, &unopened, 1);
  spvk_report_destroy(report);
  return fail(status, "%s", input->failure, NULL);
}

spvk_status open_file(Request *request, RequestFile *file) {
  Input *input = &file->loaded.input;
  spvk_status status = open_input(input, &file->loaded.bytes, request->env);
  if (status != SPVK_OK) return report_unopened(request, file, status);
  if (!request->chooses_env) return SPVK_OK;
  status = spvk_choose_env(input->data, input->size, request->validation, &request->env);
  return status == SPVK_OK ? spvk_val_options_set_env(request->validation, request->env) : status;
}

spvk_status index_file(Request *request, RequestFile *file) {
  spvk_status status = open_file(request, file);
  if (status != SPVK_OK) return status;
  Loaded *loaded = &file->loaded;
  spvk_error error = {0};
  status =
      spvk_module_create(loaded->input.data, loaded->input.size, NULL, &loaded->module, &error);
  return pass_on(file, status, &error);
}

bool write_result(void *user, const char *text, size_t length) {
  (void)user;
  host_write(CHANNEL_RESULT, text, length);
  return true;
}

static bool write_report_text(void *user, const char *text, size_t length) {
  (void)user;
  host_write(CHANNEL_REPORTS, text, length);
  return true;
}

spvk_status write_reports(spvk_status status, const spvk_file_report *files, size_t count) {
  const spvk_status written =
      spvk_write_reports(files, count, SPVK_FORMAT_JSON, NULL, write_report_text, NULL);
  return written == SPVK_OK ? status : written;
}

spvk_status write_report(spvk_status status, const Request *request, const RequestFile *file,
                         spvk_report *report) {
  const char *chosen = request->chooses_env ? spvk_env_name(request->env) : NULL;
  const spvk_file_report one = {.file = file->loaded.path, .report = report, .chosen_env = chosen};
  status = write_reports(status, &one, 1);
  spvk_report_destroy(report);
  return status;
}

void add_string(const char *text) { host_string(text, text ? strlen(text) : 0); }
