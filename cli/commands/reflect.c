#include <stdlib.h>

#include "commands/commands.h"
#include "support/messages.h"
#include "support/reflected.h"
#include "support/system.h"

static const char help[] =
    "Usage: spvkit reflect [OPTION]... FILE|FOLDER|-...\n\n"
    "Lists a module's bindings and specialization constants, and for each entry point what it\n"
    "uses, takes in and gives out. A folder stands for each .spv file under it.\n\n"
    "  --entry [STAGE:]NAME    show only this entry point, and the bindings that it uses\n"
    "  --format text|json      tables (the default), or one line of JSON for each file\n"
    "  --spec ID=VALUE         set a specialization constant, by its id or its name, in every\n"
    "                          file that has it\n\n"
    "Examples:\n"
    "  spvkit reflect lighting.frag.spv\n"
    "  spvkit reflect --entry fs_shadow shaders.spv\n"
    "  spvkit reflect --format json --spec LIGHTS=8 shader-cache/\n";

typedef struct {
  PathList inputs;
  SpecSettings settings;
  EntryChoice entries;
  spvk_format format;
  bool has_several, has_printed;
} Job;

static int out_of_memory(void) {
  return report_trouble("reflect", spvk_status_text(SPVK_OUT_OF_MEMORY));
}

static spvk_status print_reflection(Job *job, const char *path, const spvk_reflection *reflection) {
  const spvk_entry_point **chosen = NULL;
  size_t count = 0;
  if (job->entries.count) {
    chosen = (const spvk_entry_point **)calloc(reflection->entry_point_count, sizeof(void *));
    if (!chosen) return SPVK_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
      if (is_chosen(job->entries, reflection->entry_points[i]))
        chosen[count++] = reflection->entry_points[i];
  }
  const bool is_text = job->format == SPVK_FORMAT_TEXT;
  if (is_text && job->has_printed) putchar('\n');
  job->has_printed = true;
  if (*reflection->warning) print_message("%s: warning: %s", path, reflection->warning);
  const spvk_status status =
      spvk_write_entry_points(reflection, chosen, count, is_text && !job->has_several ? NULL : path,
                              job->format, write_to_stream, stdout);
  free((void *)chosen);
  return status;
}

static int show_file(Job *job, const char *path) {
  Loaded loaded;
  const spvk_reflection *reflection;
  int code = reflect_file(&loaded, path, &job->settings, &reflection);
  if (code == EXIT_VALID) code = require_entry_points(&loaded, reflection, job->entries);
  if (code == EXIT_VALID) {
    code = exit_code_for(loaded.path, print_reflection(job, loaded.path, reflection),
                         &(const spvk_error){0});
  } else {
    const spvk_file_report report = {.file = loaded.path, .failure = loaded.failure};
    print_failure(&loaded);
    if (job->format == SPVK_FORMAT_JSON && !print_reports(&report, 1, job->format))
      code = EXIT_TROUBLE;
  }
  spvk_reflection_destroy(reflection);
  unload_module(&loaded);
  return code;
}

static int show_files(Job *job) {
  int code = EXIT_VALID;
  job->settings.required = !job->has_several;
  for (size_t i = 0; i < job->inputs.count && !ferror(stdout); i++) {
    const int own = show_file(job, job->inputs.paths[i]);
    if (own > code) code = own;
  }
  return code == EXIT_VALID ? report_unused_settings(&job->settings) : code;
}

static int run_job(Arguments *arguments, Job *job) {
  const char *path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_value(arguments, "--entry", &job->entries.names[job->entries.count])) {
      job->entries.count++;
    } else if (!take_format(arguments, SPVK_FORMAT_JSON, &job->format) &&
               !take_spec_setting(arguments, &job->settings)) {
      job->has_several |= path != NULL;
      if (!(path = take_path(arguments))) break;
      job->has_several |= is_folder(path);
      if (!add_inputs(&job->inputs, path)) return out_of_memory();
    }
  }
  if (!require_path(arguments, path)) return EXIT_TROUBLE;
  return job->inputs.count ? show_files(job) : report_trouble(path, "the folder has no .spv file");
}

int run_reflect(Arguments *arguments) {
  size_t room = 1;
  while (arguments->next[room - 1]) room++;
  Job job = {.settings.items = calloc(room, sizeof(SpecSetting)),
             .entries.names = (const char **)calloc(room, sizeof(const char *))};
  const int code =
      job.settings.items && job.entries.names ? run_job(arguments, &job) : out_of_memory();
  free_paths(&job.inputs);
  free(job.settings.items);
  free((void *)job.entries.names);
  return code;
}
