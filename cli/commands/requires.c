#include <stdlib.h>

#include "commands/commands.h"
#include "spvkit/requirements.h"
#include "support/loaded.h"
#include "support/messages.h"

static const char help[] =
    "Usage: spvkit requires [OPTION]... FILE|-\n\n"
    "Lists the Vulkan version, extensions, features and properties that a module needs, with\n"
    "their alternatives. With --vulkan or --has it lists only what that device lacks, and exits\n"
    "with 1 if it lacks anything.\n\n"
    "  --format text|json    a list (the default), or one line of JSON\n"
    "  --vulkan VERSION      the device's version, such as 1.2; by default 1.0\n"
    "  --has NAME            an extension, feature, property or subgroup bit of the device\n\n"
    "Examples:\n"
    "  spvkit requires shadows.rgen.spv\n"
    "  spvkit requires --vulkan 1.1 --has VK_KHR_spirv_1_4 --has shaderInt64 sum.comp.spv\n";

typedef struct {
  const char *path;
  spvk_format format;
  uint32_t version; /* 0 if none is given */
  const char **names;
  size_t name_count;
} Job;

static bool take_version(Arguments *arguments, uint32_t *version) {
  const char *text;
  if (!take_value(arguments, "--vulkan", &text)) return false;
  if (arguments->failed) return true;
  uint32_t major = 0, minor = 0, patch;
  const char *rest = parse_number(text, &major);
  rest = rest && *rest == '.' ? parse_number(rest + 1, &minor) : NULL;
  if (rest && *rest == '.') rest = parse_number(rest + 1, &patch);
  if (!rest || *rest || major != 1 || minor > 0x3FF)
    usage_error(arguments, "--vulkan needs a version such as 1.2, not '%s'", text);
  *version = SPVK_VULKAN_VERSION(major, minor);
  return true;
}

static int list_requirements(const Job *job, const spvk_device *device) {
  Loaded loaded;
  int code = load_module(&loaded, job->path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID) {
    const spvk_requirements *requirements;
    spvk_status status = spvk_list_requirements(loaded.module, device, &requirements);
    if (status == SPVK_OK)
      status = spvk_write_requirements(requirements, job->format, write_to_stream, stdout);
    code = exit_code_for(loaded.path, status, &(const spvk_error){0});
    if (status == SPVK_OK && (device ? requirements->count : !requirements->vulkan_version))
      code = EXIT_INVALID;
    spvk_requirements_destroy(requirements);
  }
  unload_module(&loaded);
  return code;
}

static int run_job(const Job *job) {
  if (!job->version && !job->name_count) return list_requirements(job, NULL);
  spvk_device *device =
      spvk_device_create(job->version ? job->version : SPVK_VULKAN_VERSION(1, 0), NULL);
  if (!device) return report_trouble(job->path, spvk_status_text(SPVK_OUT_OF_MEMORY));
  for (size_t i = 0; i < job->name_count; i++)
    if (!spvk_device_add(device, job->names[i]))
      print_message("spvkit requires: warning: no module depends on '%s'", job->names[i]);
  const int code = list_requirements(job, device);
  spvk_device_destroy(device);
  return code;
}

int run_requires(Arguments *arguments) {
  size_t room = 1;
  while (arguments->next[room - 1]) room++;
  Job job = {.names = (const char **)calloc(room, sizeof *job.names)};
  if (!job.names) return report_trouble("requires", spvk_status_text(SPVK_OUT_OF_MEMORY));
  bool wants_help = false;
  while (more_arguments(arguments) && !(wants_help = take_help(arguments))) {
    if (take_value(arguments, "--has", &job.names[job.name_count]))
      job.name_count++;
    else if (!take_format(arguments, SPVK_FORMAT_JSON, &job.format) &&
             !take_version(arguments, &job.version))
      take_only_path(arguments, &job.path);
  }
  const int code = wants_help                          ? show_help(help)
                   : require_path(arguments, job.path) ? run_job(&job)
                                                       : EXIT_TROUBLE;
  free((void *)job.names);
  return code;
}
