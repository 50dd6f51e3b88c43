#include "spvkit/pipeline.h"

#include <stdlib.h>

#include "commands/commands.h"
#include "commands/pipeline_devices.h"
#include "support/reflected.h"

static const char help[] =
    "Usage: spvkit pipeline [OPTION]... [--entry NAME]... FILE [[--entry NAME]... FILE]...\n\n"
    "Checks that shaders fit together as one Vulkan pipeline, and prints the layout that they\n"
    "need. The files may come in any order. It does not validate them: 'spvkit val' does.\n\n"
    "  --entry [STAGE:]NAME       take this entry point of the next file, instead of them all\n"
    "  --spec ID=VALUE            set a specialization constant, by its id or its name, in\n"
    "                             every file that has it\n"
    "  --maintenance4             that feature is on, so an output may be a wider vector\n"
    "  --all-bindings             keep unused bindings and push constants in the layout, so\n"
    "                             that variants of a shader can share it\n"
    "  --shader-objects           the stages are linked shader objects, not a pipeline\n"
    "  --format text|json|sarif   JSON has a line for each file, then one for the layout;\n"
    "                             SARIF has only the findings\n" DEVICE_HELP "\nExamples:\n"
    "  spvkit pipeline mesh.vert.spv mesh.frag.spv\n"
    "  spvkit pipeline --entry vs_main --entry fs_shadow shaders.spv\n"
    "  spvkit pipeline --format json --spec LIGHTS=8 mesh.vert.spv mesh.frag.spv\n";

typedef struct {
  const char *path;
  EntryChoice entries;
  Loaded loaded;
  const spvk_reflection *reflection;
} ShaderFile;

/* Each array has room for one item for each argument. */
typedef struct {
  ShaderFile *files;
  SpecSettings settings;
  const char **entries;
  size_t file_count, entry_count;
  spvk_format format;
  uint32_t flags;
  Devices devices;
} Job;

static int out_of_memory(void) {
  return report_trouble("pipeline", spvk_status_text(SPVK_OUT_OF_MEMORY));
}

/* False if help is wanted. */
static bool read_arguments(Arguments *arguments, Job *job) {
  size_t first_entry = 0;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return false;
    if (take_flag(arguments, "--maintenance4")) {
      job->flags |= SPVK_PIPELINE_MAINTENANCE4;
    } else if (take_flag(arguments, "--all-bindings")) {
      job->flags |= SPVK_PIPELINE_ALL_BINDINGS;
    } else if (take_flag(arguments, "--shader-objects")) {
      job->flags |= SPVK_PIPELINE_SHADER_OBJECTS;
    } else if (take_value(arguments, "--entry", &job->entries[job->entry_count])) {
      job->entry_count++;
    } else if (!take_format(arguments, SPVK_FORMAT_SARIF, &job->format) &&
               !take_spec_setting(arguments, &job->settings) &&
               !take_device_flag(arguments, &job->devices)) {
      job->files[job->file_count++] =
          (ShaderFile){.path = take_path(arguments),
                       .entries = {job->entries + first_entry, job->entry_count - first_entry}};
      first_entry = job->entry_count;
    }
  }
  if (!arguments->failed && first_entry < job->entry_count)
    usage_error(arguments, "--entry goes before the file that it is about");
  if (require_path(arguments, job->files[0].path) && open_devices(arguments, &job->devices))
    format_suits_devices(arguments, &job->devices, job->format);
  return true;
}

static int open_file(Job *job, ShaderFile *file) {
  int code = reflect_file(&file->loaded, file->path, &job->settings, &file->reflection);
  if (code == EXIT_VALID)
    code = require_entry_points(&file->loaded, file->reflection, file->entries);
  if (code != EXIT_VALID || file->reflection->entry_point_count) return code;
  (void)snprintf(file->loaded.failure, FAILURE_SIZE, "the module has no entry point");
  return EXIT_INVALID;
}

/* Says which files did not open, in the shape that a program expects of any other run. */
static bool print_failures(const Job *job) {
  for (size_t i = 0; i < job->file_count; i++) print_failure(&job->files[i].loaded);
  if (job->format == SPVK_FORMAT_TEXT) return true;
  spvk_file_report *reports = calloc(job->file_count + 1, sizeof *reports);
  for (size_t i = 0; reports && i < job->file_count; i++) {
    const Loaded *loaded = &job->files[i].loaded;
    reports[i].file = loaded->path;
    reports[i].failure = *loaded->failure ? loaded->failure : NULL;
  }
  const bool printed = reports && print_reports(reports, job->file_count, job->format);
  free(reports);
  if (job->format == SPVK_FORMAT_JSON)
    puts("{\"valid\": false, \"stages\": [], \"bindings\": [], \"push_constants\": []}");
  return printed;
}

static size_t choose_stages(const ShaderFile *file, spvk_stage *stages) {
  size_t count = 0;
  for (uint32_t n = 0; n < file->reflection->entry_point_count; n++) {
    const spvk_entry_point *entry = file->reflection->entry_points[n];
    if (is_chosen(file->entries, entry))
      stages[count++] = (spvk_stage){.reflection = file->reflection,
                                     .entry_point = entry,
                                     .file = file->loaded.path,
                                     .assembly = file->loaded.input.assembly};
  }
  return count;
}

static int check_stages(const Job *job, const spvk_stage *stages, size_t count) {
  if (job->devices.count)
    return check_pipeline_on_devices(stages, count, job->flags, job->format, &job->devices);
  const spvk_pipeline *pipeline;
  spvk_check_pipeline(stages, count, job->flags, &pipeline);
  if (!pipeline) return out_of_memory();
  const bool printed =
      print_reports(pipeline->files, pipeline->file_count, job->format) &&
      (job->format == SPVK_FORMAT_SARIF ||
       spvk_write_pipeline(pipeline, job->format, write_to_stream, stdout) == SPVK_OK);
  const int code = !printed ? EXIT_TROUBLE : pipeline->valid ? EXIT_VALID : EXIT_INVALID;
  spvk_pipeline_destroy(pipeline);
  return code;
}

static int run_job(Job *job) {
  int code = EXIT_VALID;
  size_t most = 1, count = 0;
  for (size_t i = 0; i < job->file_count; i++) {
    const int opened = open_file(job, &job->files[i]);
    if (opened > code) code = opened;
    if (opened == EXIT_VALID) most += job->files[i].reflection->entry_point_count;
  }
  if (code != EXIT_VALID) return print_failures(job) ? code : EXIT_TROUBLE;
  if (report_unused_settings(&job->settings) != EXIT_VALID) return EXIT_TROUBLE;
  spvk_stage *stages = calloc(most, sizeof *stages);
  if (!stages) return out_of_memory();
  for (size_t i = 0; i < job->file_count; i++)
    count += choose_stages(&job->files[i], stages + count);
  code = check_stages(job, stages, count);
  free(stages);
  return code;
}

int run_pipeline(Arguments *arguments) {
  size_t room = 1;
  while (arguments->next[room - 1]) room++;
  Job job = {.files = calloc(room, sizeof *job.files),
             .settings.items = calloc(room, sizeof(SpecSetting)),
             .entries = (const char **)calloc(room, sizeof *job.entries)};
  const int code = !job.files || !job.settings.items || !job.entries ? out_of_memory()
                   : !read_arguments(arguments, &job)                ? show_help(help)
                   : arguments->failed                               ? EXIT_TROUBLE
                                                                     : run_job(&job);
  for (size_t i = 0; i < job.file_count; i++) {
    spvk_reflection_destroy(job.files[i].reflection);
    unload_module(&job.files[i].loaded);
  }
  close_devices(&job.devices);
  free(job.files);
  free(job.settings.items);
  free((void *)job.entries);
  return code;
}
