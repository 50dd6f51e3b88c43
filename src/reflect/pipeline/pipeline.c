/* The entry point of the pipeline checks: it orders the stages and gathers the reports. */
#include "base/sort.h"
#include "reflect/pipeline/linker.h"

/* For each module, of errors and of warnings. */
enum { MOST_FINDINGS = 100 };

typedef struct {
  ShaderFile *files;
  spvk_file_report *reports;
  IntMap by_reflection;
} Files;

static ShaderFile *file_of(Linker *linker, Files *files, const spvk_stage *stage) {
  uint32_t *number =
      int_map_at(linker->scratch, &files->by_reflection, pointer_key(stage->reflection));
  if (!number) return NULL;
  if (*number) return &files->files[*number - 1];
  const uint32_t index = linker->shown->file_count++;
  const spvk_module *module = whole_reflection(stage->reflection)->module;
  const char *name = stage->file ? stage->file : "";
  *number = index + 1;
  files->reports[index] = (spvk_file_report){.file = name};
  files->files[index] = (ShaderFile){.findings = {.subject = {.module = &module->index,
                                                              .scratch = linker->scratch,
                                                              .names = module->names,
                                                              .assembly = stage->assembly,
                                                              .file = name},
                                                  .most_errors = MOST_FINDINGS}};
  return &files->files[index];
}

static bool order_shaders(Linker *linker, Files *files, const spvk_stage *stages) {
  const uint32_t count = linker->count;
  spvk_stage *copies = ARENA_RAW(linker->arena, spvk_stage, count);
  const spvk_stage **list = ARENA_RAW(linker->arena, const spvk_stage *, count);
  SortEntry *order = ARENA_RAW(linker->scratch, SortEntry, count);
  linker->shaders = ARENA_RAW(linker->scratch, Shader, count);
  if (!copies || !list || !order || !linker->shaders) return false;
  for (uint32_t i = 0; i < count; i++) {
    order[i] = (SortEntry){running_order(stage_of_model(stages[i].entry_point->model)), i};
    if (!file_of(linker, files, &stages[i])) return false;
  }
  if (!sort_entries(linker->scratch, order, count)) return false;
  for (uint32_t i = 0; i < count; i++) {
    copies[i] = stages[order[i].item];
    list[i] = &copies[i];
    const spvk_entry_point *entry = copies[i].entry_point;
    linker->shaders[i] =
        (Shader){list[i], entry, stage_of_model(entry->model), file_of(linker, files, list[i])};
  }
  linker->shown->stages = list;
  linker->shown->stage_count = count;
  return !linker->scratch->failed;
}

static void check_shaders(Linker *linker) {
  const Stages fed = STAGES_TESSELLATION | STAGE_GEOMETRY | STAGE_FRAGMENT;
  if (check_stage_set(linker))
    for (uint32_t i = 1; i < linker->count; i++)
      if (linker->shaders[i].stage & fed)
        match_interfaces(linker, &linker->shaders[i - 1], &linker->shaders[i]);
  merge_bindings(linker);
  merge_push_constants(linker);
}

static spvk_status check_pipeline(Linker *linker, const spvk_stage *stages) {
  Files files = {.files = ARENA_RAW(linker->scratch, ShaderFile, linker->count),
                 .reports = ARENA_RAW(linker->arena, spvk_file_report, linker->count)};
  if (!files.files || !files.reports) return SPVK_OUT_OF_MEMORY;
  linker->shown->files = files.reports;
  if (order_shaders(linker, &files, stages)) check_shaders(linker);
  spvk_status status = SPVK_OK;
  for (uint32_t i = 0; i < linker->shown->file_count; i++) {
    spvk_report *report = NULL;
    const spvk_status verdict = findings_finish(&files.files[i].findings, &report);
    files.reports[i].report = report;
    if (verdict != SPVK_OK && status != SPVK_OUT_OF_MEMORY) status = verdict;
  }
  linker->shown->valid = status == SPVK_OK;
  return linker->scratch->failed || linker->arena->failed ? SPVK_OUT_OF_MEMORY : status;
}

spvk_status spvk_check_pipeline(const spvk_stage *stages, size_t count, uint32_t flags,
                                const spvk_pipeline **pipeline) {
  *pipeline = NULL;
  if (!count || count > INT32_MAX || flags & ~(uint32_t)SPVK_PIPELINE_MAINTENANCE4)
    return SPVK_BAD_ARGUMENT;
  for (size_t i = 0; i < count; i++)
    if (!stages[i].reflection || !stages[i].entry_point) return SPVK_BAD_ARGUMENT;
  const spvk_allocator *allocator = &whole_reflection(stages->reflection)->arena.allocator;
  Pipeline *result = arena_create_owner(allocator, sizeof *result);
  if (!result) return SPVK_OUT_OF_MEMORY;
  ArenaSeed seed;
  Arena scratch;
  arena_init(&scratch, allocator, &seed);
  Linker linker = {.arena = &result->arena,
                   .scratch = &scratch,
                   .shown = &result->shown,
                   .flags = flags,
                   .count = (uint32_t)count};
  const spvk_status status = check_pipeline(&linker, stages);
  arena_release(&scratch);
  if (status == SPVK_OUT_OF_MEMORY)
    spvk_pipeline_destroy(&result->shown);
  else
    *pipeline = &result->shown;
  return status;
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
