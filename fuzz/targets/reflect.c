/* What is worked out from a module: reflection, specialization, pipelines, requirements and graphs.
 */
#include "fuzz.h"

typedef struct {
  const uint8_t *data;
  size_t size;
  const spvk_module *module;
  const spvk_specialization *values;
  Settings settings;
  bool valid;
  Ledger *ledger;
} Subject;

static spvk_format format_of(const Subject *subject) {
  return subject->settings.choices & 2 ? SPVK_FORMAT_JSON : SPVK_FORMAT_TEXT;
}

/* What validates can be worked on, unless it is past a limit. */
static void require_fit(const Subject *subject, spvk_status status, const spvk_error *error) {
  REQUIRE(is_fit(status, subject->ledger));
  if (status != SPVK_INVALID) return;
  REQUIRE(*error->message);
  if (subject->valid && error->cause != SPVK_CAUSE_LIMIT) fprintf(stderr, "%s\n", error->message);
  REQUIRE(!subject->valid || error->cause == SPVK_CAUSE_LIMIT);
}

/* Values may leave a valid module with an empty array, or with members that overlap. */
static void require_fit_values(const Subject *subject, spvk_status status,
                               const spvk_error *error) {
  if (status == SPVK_INVALID && strstr(error->message, "as specialized"))
    REQUIRE(is_fit(status, subject->ledger));
  else
    require_fit(subject, status, error);
}

static void look_up(const spvk_reflection *reflection) {
  if (!reflection->binding_count) return;
  const spvk_binding *last = reflection->bindings[reflection->binding_count - 1];
  REQUIRE(spvk_find_binding(reflection, last->set, last->binding));
  REQUIRE(!*last->name || spvk_find_binding_by_name(reflection, last->name));
  if (!last->block || !last->block->member_count) return;
  const char *name = last->block->members[0]->name;
  REQUIRE(!*name || spvk_find_member(last->block, name));
}

static void reflect(const Subject *subject) {
  const spvk_reflection *reflection;
  spvk_error error = {0};
  Digest digest = 0;
  const spvk_format format = format_of(subject);
  require_fit_values(subject, spvk_reflect(subject->module, subject->values, &reflection, &error),
                     &error);
  if (!reflection) return;
  look_up(reflection);
  const bool first_only = subject->settings.choices & 4 && reflection->entry_point_count;
  require_fit(subject,
              spvk_write_entry_points(reflection, first_only ? reflection->entry_points : NULL, 1,
                                      "file", format, digest_bytes, &digest),
              &error);
  spvk_reflection_destroy(reflection);
}

static void specialize(const Subject *subject) {
  spvk_binary *binary;
  spvk_error error = {0};
  require_fit_values(subject, spvk_specialize(subject->module, subject->values, &binary, &error),
                     &error);
  if (!binary) return;
  size_t count;
  const uint32_t *words = spvk_binary_words(binary, &count);
  const spvk_status parsed = spvk_parse(words, 4 * count, NULL, NULL, NULL, NULL, NULL);
  REQUIRE(parsed == SPVK_OK || !subject->valid);
  spvk_binary_destroy(binary);
}

/* The module as another stage, with its inputs and outputs exchanged and one word a little off. */
static uint32_t *mirror_of(const Subject *subject) {
  static const uint32_t models[] = {
      SPVK_ExecutionModel_Fragment, SPVK_ExecutionModel_Vertex,
      SPVK_ExecutionModel_Geometry, SPVK_ExecutionModel_TessellationControl,
      SPVK_ExecutionModel_MeshEXT,  SPVK_ExecutionModel_TessellationEvaluation,
      SPVK_ExecutionModel_TaskEXT,  SPVK_ExecutionModel_ClosestHitKHR};
  uint32_t *words = memcpy(malloc(subject->size), subject->data, subject->size);
  spvk_instruction inst;
  for (spvk_range all = spvk_module_section(subject->module, SPVK_SECTION_ALL);
       spvk_module_next(subject->module, &all, &inst);) {
    const uint32_t word = inst.opcode == SPVK_OpVariable      ? 3
                          : inst.opcode == SPVK_OpTypePointer ? 2
                                                              : 0;
    if (inst.opcode == SPVK_OpEntryPoint)
      words[inst.offset + 1] = models[subject->settings.choices >> 2 & 7];
    if (word && (inst.words[word] == SPVK_StorageClass_Input ||
                 inst.words[word] == SPVK_StorageClass_Output))
      words[inst.offset + word] ^= SPVK_StorageClass_Input ^ SPVK_StorageClass_Output;
  }
  words[subject->settings.flags % (subject->size / 4)] ^= subject->settings.choices >> 5;
  return words;
}

static void check_stages(const Subject *subject, const spvk_stage *stages, size_t count) {
  const spvk_pipeline *pipeline;
  Digest digest = 0;
  const spvk_format format = format_of(subject);
  const spvk_status status =
      spvk_check_pipeline(stages, count, subject->settings.flags & 7, &pipeline);
  REQUIRE(is_fit(status, subject->ledger) && !pipeline == !is_verdict(status));
  if (!pipeline) return;
  REQUIRE(pipeline->valid == (status == SPVK_OK));
  for (uint32_t i = 0; i < pipeline->file_count; i++)
    require_sound_report(pipeline->files[i].report);
  REQUIRE(spvk_write_reports(pipeline->files, pipeline->file_count, format, NULL, digest_bytes,
                             &digest) == SPVK_OK);
  REQUIRE(is_fit(spvk_write_pipeline(pipeline, format, digest_bytes, &digest), subject->ledger));
  spvk_pipeline_destroy(pipeline);
}

static void check_pipeline(const Subject *subject) {
  enum { STAGES_EACH = 3 };
  uint32_t *words = mirror_of(subject);
  spvk_module *mirror;
  const spvk_reflection *sides[2] = {NULL, NULL};
  spvk_stage stages[2 * STAGES_EACH];
  size_t count = 0;
  if (spvk_reflect(subject->module, subject->values, &sides[0], NULL) == SPVK_OK &&
      spvk_module_create(words, subject->size, NULL, &mirror, NULL) == SPVK_OK) {
    spvk_reflect(mirror, NULL, &sides[1], NULL);
    for (int side = 0; side < 2 && sides[side]; side++)
      for (uint32_t i = 0; i < sides[side]->entry_point_count && i < STAGES_EACH; i++)
        stages[count++] =
            (spvk_stage){.reflection = sides[side], .entry_point = sides[side]->entry_points[i]};
    if (count) check_stages(subject, stages, count);
    spvk_reflection_destroy(sides[1]);
    spvk_module_destroy(mirror);
  }
  spvk_reflection_destroy(sides[0]);
  free(words);
}

static void list_requirements(const Subject *subject) {
  const spvk_requirements *requirements;
  Digest digest = 0;
  const uint32_t choices = subject->settings.choices;
  spvk_device *device =
      choices & 4 ? spvk_device_create(SPVK_VULKAN_VERSION(1, choices >> 4), NULL) : NULL;
  if (device) spvk_device_add(device, "shaderInt64");
  spvk_status status = spvk_list_requirements(subject->module, device, &requirements);
  if (status == SPVK_OK)
    status = spvk_write_requirements(requirements, format_of(subject), digest_bytes, &digest);
  REQUIRE(status == (has_refused(subject->ledger) ? SPVK_OUT_OF_MEMORY : SPVK_OK));
  spvk_requirements_destroy(requirements);
  spvk_device_destroy(device);
}

static void draw_graph(const Subject *subject) {
  spvk_error error = {0};
  Digest digest = 0;
  const char *function = subject->settings.choices & 8 ? "main" : NULL;
  const uint32_t flags = subject->settings.flags & SPVK_CFG_INSTRUCTIONS;
  const spvk_status status =
      spvk_write_cfg(subject->module, NULL, function, flags, digest_bytes, &digest, &error);
  if (!function || status != SPVK_BAD_ARGUMENT) require_fit(subject, status, &error);
}

static void (*const jobs[])(const Subject *) = {reflect, specialize, check_pipeline,
                                                list_requirements, draw_graph};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Ledger ledger = {0};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  if (spvk_module_create(data, size, &allocator, &module, NULL) != SPVK_OK) return 0;
  const Settings settings = settings_of(data, size);
  spvk_specialization *values = settings.choices & 1 ? edge_values(settings.flags) : NULL;
  const Subject subject = {
      data, size, module, values, settings, is_valid(data, size, settings.env), &ledger};
  for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
    ledger.refuse = settings.refuse ? ledger.requests + settings.refuse : 0;
    jobs[i](&subject);
  }
  spvk_specialization_destroy(values);
  spvk_module_destroy(module);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
