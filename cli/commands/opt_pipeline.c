/* spvkit opt --pipeline: optimizes the stages of one pipeline together. */
#include <stdlib.h>

#include "commands/opt.h"
#include "support/output.h"

enum { MOST_STAGES = 5 };

typedef struct {
  Loaded loaded;
  spvk_specialization *specialization;
  spvk_val_options *validation;
  spvk_opt_options *options;
  FileTask task;
} StageFile;

static spvk_status choose_settings(OptRun *opt, StageFile *file, spvk_error *error) {
  const spvk_reflection *reflection;
  spvk_status status = spvk_reflect(file->loaded.module, NULL, &reflection, error);
  if (status == SPVK_OK) status = own_settings(&opt->settings, reflection, &file->specialization);
  spvk_reflection_destroy(reflection);
  return status;
}

static spvk_status make_stage_options(const OptRun *opt, StageFile *file) {
  const Input *input = &file->loaded.input;
  spvk_env env = opt->run.env;
  file->validation = spvk_val_options_copy(opt->run.options);
  file->options = make_opt_options(opt);
  if (!file->validation || !file->options) return SPVK_OUT_OF_MEMORY;
  spvk_val_options_set_specialization(file->validation, file->specialization);
  spvk_opt_options_set_specialization(file->options, file->specialization);
  spvk_opt_options_set_validation(file->options, !opt->skips_validation, file->validation);
  const spvk_status status = opt->run.choose_env
                                 ? spvk_choose_env(input->data, input->size, file->validation, &env)
                                 : SPVK_OK;
  return status == SPVK_OK ? spvk_val_options_set_env(file->validation, env) : status;
}

/* Gives an exit code, with the reason for a failure in `loaded`. */
static int open_stage(OptRun *opt, StageFile *file, const char *path) {
  const bool has_settings = opt->settings.count;
  const int code = (has_settings ? read_module : read_input)(&file->loaded, path, opt->run.env);
  if (code != EXIT_VALID) return code;
  spvk_error error = {0};
  spvk_status status = has_settings ? choose_settings(opt, file, &error) : SPVK_OK;
  if (status == SPVK_OK) status = make_stage_options(opt, file);
  return note_result(&file->loaded, status, &error);
}

static int optimize_stages(const OptRun *opt, StageFile *files, size_t count) {
  spvk_stage_module modules[MOST_STAGES];
  spvk_binary *binaries[MOST_STAGES];
  spvk_report *reports[MOST_STAGES];
  for (size_t i = 0; i < count; i++)
    modules[i] = (spvk_stage_module){.data = files[i].loaded.input.data,
                                     .size = files[i].loaded.input.size,
                                     .options = files[i].options};
  spvk_status status = spvk_optimize_pipeline(modules, count, binaries, reports);
  for (size_t i = 0; i < count; i++) {
    files[i].task = (FileTask){.index = i, .input = &files[i].loaded.input, .report = reports[i]};
    if (status == SPVK_OK) status = deliver_optimized(opt, &files[i].task, binaries[i]);
    spvk_binary_destroy(binaries[i]);
  }
  if (status == SPVK_OUT_OF_MEMORY) return report_trouble("--pipeline", "out of memory");
  return status == SPVK_OK ? EXIT_VALID : status == SPVK_INVALID ? EXIT_INVALID : EXIT_TROUBLE;
}

static bool print_stages(const StageFile *files, size_t count, spvk_format format) {
  spvk_file_report reports[MOST_STAGES];
  bool printed = true;
  for (size_t i = 0; i < count; i++) {
    const StageFile *file = &files[i];
    const char *failure = *file->loaded.failure ? file->loaded.failure : file->task.trouble;
    reports[i] = (spvk_file_report){.file = file->loaded.path,
                                    .report = file->task.report,
                                    .failure = *failure ? failure : NULL};
    if (format == SPVK_FORMAT_TEXT && *file->loaded.failure)
      print_failure(&file->loaded);
    else if (format != SPVK_FORMAT_SARIF)
      printed &= print_file_report(&reports[i], file->task.remarks, format);
  }
  return format == SPVK_FORMAT_SARIF ? print_reports(reports, count, format) : printed;
}

static void close_stage(StageFile *file) {
  spvk_report_destroy(file->task.report);
  free(file->task.remarks);
  spvk_opt_options_destroy(file->options);
  spvk_val_options_destroy(file->validation);
  spvk_specialization_destroy(file->specialization);
  unload_module(&file->loaded);
}

int optimize_pipeline(OptRun *opt) {
  const PathList *inputs = &opt->run.inputs;
  if (!inputs->count || inputs->count > MOST_STAGES)
    return report_trouble("--pipeline", "a pipeline has from one to five modules");
  StageFile files[MOST_STAGES] = {0};
  int code = EXIT_VALID;
  for (size_t i = 0; i < inputs->count; i++) {
    const int opened = open_stage(opt, &files[i], inputs->paths[i]);
    if (opened > code) code = opened;
  }
  if (code == EXIT_VALID) code = report_unused_settings(&opt->settings);
  if (code == EXIT_VALID) code = optimize_stages(opt, files, inputs->count);
  if (!print_stages(files, inputs->count, opt->run.format)) code = EXIT_TROUBLE;
  for (size_t i = 0; i < inputs->count; i++) close_stage(&files[i]);
  return code;
}
