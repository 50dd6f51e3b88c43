/* The entry point of the pipeline checks: it orders the stages and gathers the reports. */
#include "base/sort.h"
#include "reflect/pipeline/pipeline_checker.h"

/* For each module, of errors and of warnings. */
enum { MOST_FINDINGS = 100 };

typedef struct {
  ShaderFile *files;
  spvk_file_report *reports;
  IntMap by_reflection;
} Files;

static ShaderFile *file_of(PipelineChecker *checker, Files *files, const spvk_stage *stage) {
  uint32_t *number =
      int_map_at(checker->scratch, &files->by_reflection, pointer_key(stage->reflection));
  if (!number) return NULL;
  if (*number) return &files->files[*number - 1];
  const uint32_t index = checker->shown->file_count++;
  const spvk_module *module = whole_reflection(stage->reflection)->module;
  const char *name = stage->file ? stage->file : "";
  *number = index + 1;
  files->reports[index] = (spvk_file_report){.file = name};
  files->files[index] = (ShaderFile){.findings = {.subject = {.module = &module->index,
                                                              .scratch = checker->scratch,
                                                              .names = module->names,
                                                              .assembly = stage->assembly,
                                                              .file = name},
                                                  .most_errors = MOST_FINDINGS}};
  return &files->files[index];
}

static bool order_shaders(PipelineChecker *checker, Files *files, const spvk_stage *stages) {
  const uint32_t count = checker->count;
  spvk_stage *copies = ARENA_RAW(checker->arena, spvk_stage, count);
  const spvk_stage **list = ARENA_RAW(checker->arena, const spvk_stage *, count);
  SortEntry *order = ARENA_RAW(checker->scratch, SortEntry, count);
  checker->shaders = ARENA_RAW(checker->scratch, Shader, count);
  if (!copies || !list || !order || !checker->shaders) return false;
  for (uint32_t i = 0; i < count; i++) {
    order[i] = (SortEntry){running_order(stage_of_model(stages[i].entry_point->model)), i};
    if (!file_of(checker, files, &stages[i])) return false;
  }
  if (!sort_entries(checker->scratch, order, count)) return false;
  for (uint32_t i = 0; i < count; i++) {
    copies[i] = stages[order[i].item];
    list[i] = &copies[i];
    const spvk_entry_point *entry = copies[i].entry_point;
    ShaderFile *file = file_of(checker, files, list[i]);
    if (!file) return false;
    checker->shaders[i] = (Shader){list[i], entry, stage_of_model(entry->model), file};
    if (!file->first_shader) file->first_shader = &checker->shaders[i];
    file->stages |= entry->stage;
  }
  checker->shown->stages = list;
  checker->shown->stage_count = count;
  return !checker->scratch->failed;
}

static void check_specialization(PipelineChecker *checker, const Shader *shader) {
  const char *warning = shader->shown->reflection->warning;
  if (!*warning || shader != shader->file->first_shader) return;
  /* In a module of several entry points, the fault may lie with one that is not taken. */
  const bool is_certain = shader->shown->reflection->entry_point_count == 1;
  complain(checker,
           (Fault){.shader = shader,
                   .rule = RULE_PIPELINE_SPECIALIZATION,
                   .severity = is_certain ? SPVK_SEVERITY_ERROR : SPVK_SEVERITY_WARNING},
           "%s", warning);
}

static void check_graphics(PipelineChecker *checker) {
  check_modes(checker);
  check_task_payload(checker);
  for (const Shader *shader = checker->shaders + 1; shader < checker->shaders + checker->count;
       shader++) {
    if (!(shader->stage & STAGES_MESH)) match_interfaces(checker, shader - 1, shader);
    match_built_ins(checker, shader - 1, shader);
  }
}

static void check_shaders(PipelineChecker *checker) {
  for (uint32_t i = 0; i < checker->count; i++) check_specialization(checker, &checker->shaders[i]);
  const bool is_pipeline = check_stage_set(checker);
  if (is_pipeline && checker->shaders->stage & STAGES_RAY)
    check_ray_payloads(checker);
  else if (is_pipeline && checker->shaders->stage != STAGE_COMPUTE)
    check_graphics(checker);
  merge_bindings(checker);
  merge_push_constants(checker);
  if (checker->more.check) checker->more.check(checker, checker->more.context);
}

static spvk_status check_pipeline(PipelineChecker *checker, const spvk_stage *stages) {
  Files files = {.files = ARENA_RAW(checker->scratch, ShaderFile, checker->count),
                 .reports = ARENA_RAW(checker->arena, spvk_file_report, checker->count)};
  if (!files.files || !files.reports) return SPVK_OUT_OF_MEMORY;
  checker->shown->files = files.reports;
  if (order_shaders(checker, &files, stages)) check_shaders(checker);
  spvk_status status = SPVK_OK;
  for (uint32_t i = 0; i < checker->shown->file_count; i++) {
    spvk_report *report = NULL;
    const spvk_status verdict = findings_finish(&files.files[i].findings, &report);
    files.reports[i].report = report;
    if (verdict != SPVK_OK && status != SPVK_OUT_OF_MEMORY) status = verdict;
  }
  checker->shown->valid = status == SPVK_OK;
  return checker->scratch->failed || checker->arena->failed ? SPVK_OUT_OF_MEMORY : status;
}

spvk_status check_pipeline_and(const spvk_stage *stages, size_t count, uint32_t flags,
                               MoreChecks more, const spvk_pipeline **pipeline) {
  const uint32_t known_flags =
      SPVK_PIPELINE_MAINTENANCE4 | SPVK_PIPELINE_ALL_BINDINGS | SPVK_PIPELINE_SHADER_OBJECTS;
  *pipeline = NULL;
  if (!count || count > INT32_MAX || flags & ~known_flags) return SPVK_BAD_ARGUMENT;
  for (size_t i = 0; i < count; i++)
    if (!stages[i].reflection || !stages[i].entry_point) return SPVK_BAD_ARGUMENT;
  const spvk_allocator *allocator = &whole_reflection(stages->reflection)->arena.allocator;
  Pipeline *result = arena_create_owner(allocator, sizeof *result);
  if (!result) return SPVK_OUT_OF_MEMORY;
  ArenaSeed seed;
  Arena scratch;
  arena_init(&scratch, allocator, &seed);
  PipelineChecker checker = {.arena = &result->arena,
                             .scratch = &scratch,
                             .shown = &result->shown,
                             .flags = flags,
                             .more = more,
                             .count = (uint32_t)count};
  const spvk_status status = check_pipeline(&checker, stages);
  arena_release(&scratch);
  if (status == SPVK_OUT_OF_MEMORY)
    spvk_pipeline_destroy(&result->shown);
  else
    *pipeline = &result->shown;
  return status;
}

spvk_status spvk_check_pipeline(const spvk_stage *stages, size_t count, uint32_t flags,
                                const spvk_pipeline **pipeline) {
  return check_pipeline_and(stages, count, flags, (MoreChecks){0}, pipeline);
}

void spvk_pipeline_destroy(const spvk_pipeline *pipeline) {
  if (!pipeline) return;
  for (uint32_t i = 0; i < pipeline->file_count; i++) {
    if (!pipeline->files[i].report) continue;
    Arena report_arena = pipeline->files[i].report->arena;
    arena_release(&report_arena);
  }
  Arena arena = whole_pipeline(pipeline)->arena;
  arena_release(&arena);
}

const spvk_layout_binding *spvk_find_layout_binding(const spvk_pipeline *pipeline, uint32_t set,
                                                    uint32_t binding) {
  for (uint32_t i = 0; i < pipeline->binding_count; i++)
    if (pipeline->bindings[i]->set == set && pipeline->bindings[i]->binding == binding)
      return pipeline->bindings[i];
  return NULL;
}
