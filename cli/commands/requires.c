#include <string.h>

#include "commands/commands.h"
#include "commands/val_devices.h"
#include "spvkit/requirements.h"
#include "support/loaded.h"
#include "support/messages.h"
#include "support/output.h"

static const char help[] =
    "Usage: spvkit requires [OPTION]... FILE|FOLDER|-...\n\n"
    "Lists the Vulkan version, extensions, features and limits that modules need between them,\n"
    "with their alternatives and the instruction behind each. With --vulkan or --has it lists\n"
    "only what that device lacks. With --device it gives findings, as 'spvkit val' does. Either\n"
    "way it exits with 1 if a module cannot run.\n\n"
    "  --format text|json    a list (the default), or one line of JSON\n"
    "  --profile NAME        write the list as a Vulkan Profiles file, with a profile of that "
    "name\n"
    "  --spec ID=VALUE       set a specialization constant, by its id or its name\n" DEVICE_HELP
    "\nExamples:\n"
    "  spvkit requires shadows.rgen.spv\n"
    "  spvkit requires --profile VP_GAME_shaders shaders/ > VP_GAME_shaders.json\n"
    "  spvkit requires --device VP_KHR_roadmap_2022 --device phone.json shaders/\n"
    "  spvkit requires --vulkan 1.1 --has VK_KHR_spirv_1_4 --has shaderInt64 sum.comp.spv\n";

typedef struct {
  ValRun run; /* the inputs, the format, and options to validate with */
  Devices devices;
  spvk_specialization *specialization;
  const char *profile;
  const spvk_device *device;    /* the one that --vulkan and --has describe, or NULL */
  const spvk_requirements *all; /* of the files so far */
} Job;

static int out_of_memory(void) {
  return report_trouble("requires", spvk_status_text(SPVK_OUT_OF_MEMORY));
}

/* No device runs an invalid module, whatever features it has. */
static int validate_for_device(const Job *job, const Loaded *loaded) {
  spvk_report *report;
  const spvk_status status =
      loaded->input.assembly
          ? spvk_validate_assembly(loaded->input.assembly, loaded->path, job->run.options, &report)
          : spvk_validate_module(loaded->module, job->run.options, &report);
  if (status != SPVK_OK && status != SPVK_INVALID) return out_of_memory();
  print_reports(&(const spvk_file_report){.file = loaded->path, .report = report}, 1,
                SPVK_FORMAT_TEXT);
  spvk_report_destroy(report);
  return status == SPVK_OK ? EXIT_VALID : EXIT_INVALID;
}

/* A limit that no flag gave cannot fail a module, but one beyond what Vulkan guarantees may. */
static void warn_of_unknown_limits(const Job *job, const spvk_shader *shader) {
  const spvk_requirements *needs;
  if (spvk_list_shader_requirements(shader, NULL, &needs, NULL) != SPVK_OK) return;
  spvk_device *guaranteed = spvk_device_create(0, NULL);
  const bool is_made = guaranteed && spvk_device_merge(guaranteed, job->device) == SPVK_OK;
  if (is_made) spvk_device_assume_guarantees(guaranteed);
  for (uint32_t i = 0; is_made && i < needs->count; i++) {
    if (needs->items[i]->kind != SPVK_REQUIREMENT_LIMIT) continue;
    const spvk_enabler *limit = needs->items[i]->alternatives[0];
    int64_t value;
    if (spvk_device_get(guaranteed, limit->name, limit->index, &value) &&
        (limit->kind == SPVK_ENABLER_AT_MOST ? value <= limit->figure : value >= limit->figure))
      continue;
    print_message(
        "%s: warning: %s needs %s to reach %s, which is not guaranteed, and no --has gives it",
        shader->file, needs->items[i]->name, limit->name, limit->value);
  }
  spvk_device_destroy(guaranteed);
  spvk_requirements_destroy(needs);
}

/* Validates with every flag that a feature can set, since the list names those features. */
static void warn_if_invalid(const Job *job, const Loaded *loaded, uint32_t version) {
  static const spvk_val_flag flags[] = {
      SPVK_VAL_SCALAR_BLOCK_LAYOUT, SPVK_VAL_WORKGROUP_SCALAR_BLOCK_LAYOUT,
      SPVK_VAL_ALLOW_LOCAL_SIZE_ID, SPVK_VAL_ALLOW_OFFSET_TEXTURE_OPERAND,
      SPVK_VAL_ALLOW_VULKAN_32_BIT_BITWISE};
  spvk_device *device = spvk_device_create(version, NULL);
  if (!device) return;
  spvk_device_add(device, "VK_KHR_spirv_1_4");
  const spvk_env env = spvk_device_env(device);
  spvk_device_destroy(device);
  spvk_val_options_set_env(job->run.options, env);
  for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
    spvk_val_options_set_flag(job->run.options, flags[i], true);
  if (spvk_validate_module(loaded->module, job->run.options, NULL) == SPVK_INVALID)
    print_message("%s: warning: no feature makes it valid; 'spvkit val --target-env %s' says why",
                  loaded->path, spvk_env_name(env));
}

static int add_shader(Job *job, const Loaded *loaded) {
  const spvk_shader shader = {.module = loaded->module,
                              .specialization = job->specialization,
                              .file = loaded->path,
                              .assembly = loaded->input.assembly};
  const spvk_requirements *own, *merged;
  spvk_error error = {0};
  const spvk_status status = spvk_list_shader_requirements(&shader, job->device, &own, &error);
  if (status != SPVK_OK) return exit_code_for(loaded->path, status, &error);
  int code = (job->device ? own->count : !own->vulkan_version) ? EXIT_INVALID : EXIT_VALID;
  if (job->device && code == EXIT_VALID) {
    code = validate_for_device(job, loaded);
    warn_of_unknown_limits(job, &shader);
  }
  if (!job->device && code == EXIT_VALID) warn_if_invalid(job, loaded, own->vulkan_version);
  if (spvk_merge_requirements(job->all ? job->all : own, own, &merged) == SPVK_OK) {
    spvk_requirements_destroy(job->all);
    job->all = merged;
  } else {
    code = out_of_memory();
  }
  spvk_requirements_destroy(own);
  return code;
}

static int write_list(const Job *job) {
  const spvk_status status =
      job->profile ? spvk_write_profile(job->all, job->profile, write_to_stream, stdout)
                   : spvk_write_requirements(job->all, job->run.format, write_to_stream, stdout);
  const spvk_error error = {.message = "no version of Vulkan takes all of these modules"};
  return exit_code_for("spvkit requires", status, &error);
}

static int list_requirements(Job *job) {
  int code = EXIT_VALID;
  job->device = job->devices.count ? job->devices.devices[0] : NULL;
  spvk_val_options_set_device(job->run.options, job->device);
  for (size_t i = 0; i < job->run.inputs.count; i++) {
    Loaded loaded;
    int own = load_module(&loaded, job->run.inputs.paths[i], SPVK_ENV_SPV_1_6);
    if (own == EXIT_VALID) own = add_shader(job, &loaded);
    unload_module(&loaded);
    if (own > code) code = own;
  }
  if (!job->run.inputs.count) return report_trouble("requires", "there is no .spv file to read");
  /* A profile that leaves a module out would promise too much. */
  if (!job->all || (job->profile && code == EXIT_TROUBLE)) return code;
  const int written = write_list(job);
  return written > code ? written : code;
}

static int parse_and_run(Arguments *arguments, Job *job) {
  const char *last_path = NULL;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_device_flag(arguments, &job->devices) || take_spec(arguments, &job->specialization) ||
        take_value(arguments, "--profile", &job->profile) ||
        take_format(arguments, SPVK_FORMAT_JSON, &job->run.format))
      continue;
    last_path = take_path(arguments);
    if (last_path && !add_inputs(&job->run.inputs, last_path)) return out_of_memory();
  }
  if (!require_path(arguments, last_path) || !open_devices(arguments, &job->devices))
    return EXIT_TROUBLE;
  if (job->profile && job->devices.count) {
    usage_error(arguments, "--profile writes all that the modules need, so it takes no device");
    return EXIT_TROUBLE;
  }
  spvk_val_options_set_specialization(job->run.options, job->specialization);
  return job->devices.sources.count ? validate_on_devices(arguments, &job->run, &job->devices)
                                    : list_requirements(job);
}

int run_requires(Arguments *arguments) {
  Job job = {.run.options = spvk_val_options_create(NULL)};
  const int code = job.run.options ? parse_and_run(arguments, &job) : out_of_memory();
  spvk_requirements_destroy(job.all);
  spvk_specialization_destroy(job.specialization);
  spvk_val_options_destroy(job.run.options);
  close_devices(&job.devices);
  free_paths(&job.run.inputs);
  return code;
}
