/* Turns the lacks of a survey into a list that stands by itself, and merges such lists. */
#include "device/requirements.h"

#include "base/sort.h"
#include "module/handle.h"

typedef struct {
  Requirements *result;
  LIST(const spvk_requirement *) items;
} Lister;

static const char *copy_of(Arena *arena, const char *text) {
  return text ? arena_copy_text(arena, text, strlen(text)) : NULL;
}

static void list_alternatives(Arena *arena, Requirement *item) {
  const Ways ways = item->lack.ways;
  spvk_enabler *enablers = ARENA_RAW(arena, spvk_enabler, ways.count);
  const spvk_enabler **list = ARENA_RAW(arena, const spvk_enabler *, ways.count);
  uint32_t count = 0;
  for (uint32_t i = 0; enablers && list && i < ways.count; i++) {
    if (!is_shown(&vulkan_ways[ways.first + i])) continue;
    enablers[count] = enabler_of(arena, &vulkan_ways[ways.first + i], item->lack.figure);
    list[count] = &enablers[count];
    count++;
  }
  item->shown.alternatives = list;
  item->shown.alternative_count = count;
}

/* `draft` may point into any memory. */
static void add_requirement(Lister *lister, const spvk_requirement *draft, const Lack *lack) {
  Arena *arena = &lister->result->arena;
  Requirement *item = ARENA_RAW(arena, Requirement, 1);
  if (!item) return;
  *item = (Requirement){*draft, *lack};
  spvk_requirement *shown = &item->shown;
  shown->name = item->lack.name = copy_of(arena, draft->name);
  shown->vuid = copy_of(arena, draft->vuid);
  shown->file = copy_of(arena, draft->file);
  shown->instruction_text = copy_of(arena, draft->instruction_text);
  shown->source.file = copy_of(arena, draft->source.file);
  shown->source.text = copy_of(arena, draft->source.text);
  list_alternatives(arena, item);
  LIST_ADD(arena, lister->items, shown);
}

static spvk_status finish_list(Lister *lister, spvk_status status,
                               const spvk_requirements **requirements) {
  Requirements *result = lister->result;
  if (status == SPVK_OK && result->arena.failed) status = SPVK_OUT_OF_MEMORY;
  result->shown.count = lister->items.count;
  result->shown.items = lister->items.items;
  if (status == SPVK_OK)
    *requirements = &result->shown;
  else
    arena_release(&result->arena);
  return status;
}

/* By kind; capabilities by number, extensions as they come, and the rest as in needs.txt. */
static uint64_t rank_of(const Lack *lack) {
  const spvk_requirement_kind kind = kind_of_lack(lack);
  return pair_key(kind, kind == SPVK_REQUIREMENT_CAPABILITY ? (uint32_t)lack->figure
                        : kind >= SPVK_REQUIREMENT_USE      ? lack->need
                                                            : 0);
}

/* The findings' own machinery works out the places. `order` gets, for each lack, its rank and the
 * index of its finding. */
static spvk_status place_lacks(Survey *s, const spvk_shader *shader, SortEntry *order,
                               spvk_report **report) {
  Findings findings = {.subject = {.module = s->module,
                                   .types = s->types,
                                   .scratch = s->arena,
                                   .names = shader->module->names,
                                   .assembly = shader->assembly,
                                   .file = shader->file ? shader->file : ""},
                       .most_errors = UINT32_MAX};
  for (uint32_t i = 0; i < s->lacks.count; i++) order[i] = (SortEntry){s->lacks.items[i].at, i};
  sort_entries(s->arena, order, s->lacks.count);
  for (uint32_t i = 0; i < s->lacks.count; i++)
    report_lack(s, &s->lacks.items[order[i].item], &findings, NULL);
  return findings_finish(&findings, report) == SPVK_OUT_OF_MEMORY ? SPVK_OUT_OF_MEMORY : SPVK_OK;
}

static spvk_status list_lacks(Lister *lister, Survey *s, const spvk_shader *shader) {
  const uint32_t count = s->lacks.count;
  SortEntry *by_place = ARENA_RAW(s->arena, SortEntry, count);
  SortEntry *by_rank = ARENA_RAW(s->arena, SortEntry, count);
  spvk_report *report = NULL;
  if (!by_place || !by_rank || place_lacks(s, shader, by_place, &report) != SPVK_OK)
    return SPVK_OUT_OF_MEMORY;
  for (uint32_t i = 0; i < count; i++)
    by_rank[i] = (SortEntry){rank_of(&s->lacks.items[by_place[i].item]), i};
  sort_entries(s->arena, by_rank, count);
  for (uint32_t i = 0; i < count; i++) {
    const Lack *lack = &s->lacks.items[by_place[by_rank[i].item].item];
    const spvk_finding *finding = spvk_report_finding(report, by_rank[i].item);
    const spvk_note *use = spvk_finding_note(finding, 0);
    const spvk_requirement draft = {
        .kind = kind_of_lack(lack),
        .name = lack->name ? lack->name : vulkan_text + vulkan_needs[lack->need].condition,
        .implied = lack->implied,
        .rule = finding->rule,
        .vuid = finding->vuid,
        .file = shader->file,
        .instruction = finding->instruction,
        .instruction_text = finding->instruction_text,
        .source = use && !finding->source.line ? use->source : finding->source};
    add_requirement(lister, &draft, lack);
  }
  spvk_report_destroy(report);
  return s->arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
}

static spvk_status survey_shader(Lister *lister, Arena *scratch, const spvk_shader *shader,
                                 const spvk_device *device, spvk_error *error) {
  const Module *module = &shader->module->index;
  spvk_device *baseline = device ? NULL : ARENA_NEW(scratch, spvk_device, 1);
  Types types;
  CallGraph calls;
  if (scratch->failed || !types_build(&types, scratch, module) ||
      !calls_build(&calls, scratch, module))
    return SPVK_OUT_OF_MEMORY;
  if (baseline) make_baseline(baseline);
  Survey survey = {.module = module,
                   .types = &types,
                   .arena = scratch,
                   .device = device ? device : baseline,
                   .stages = calls.stages,
                   .is_listing = true};
  const spvk_status status = run_survey(&survey, shader->specialization, error);
  spvk_requirements *shown = &lister->result->shown;
  shown->spirv_version = module->binary.words[1];
  shown->vulkan_version =
      survey.lowest == NO_VULKAN_VERSION ? 0 : SPVK_VULKAN_VERSION(1, survey.lowest);
  return status == SPVK_OK ? list_lacks(lister, &survey, shader) : status;
}

spvk_status spvk_list_shader_requirements(const spvk_shader *shader, const spvk_device *device,
                                          const spvk_requirements **requirements,
                                          spvk_error *error) {
  *requirements = NULL;
  if (!shader->module) return SPVK_BAD_ARGUMENT;
  const spvk_allocator *allocator = &shader->module->arena.allocator;
  Lister lister = {.result = arena_create_owner(allocator, sizeof *lister.result)};
  if (!lister.result) return SPVK_OUT_OF_MEMORY;
  Arena scratch;
  spvk_error unwanted;
  arena_init(&scratch, allocator, NULL);
  const spvk_status status =
      survey_shader(&lister, &scratch, shader, device, error ? error : &unwanted);
  arena_release(&scratch);
  return finish_list(&lister, status, requirements);
}

spvk_status spvk_list_requirements(const spvk_module *module, const spvk_device *device,
                                   const spvk_requirements **requirements) {
  return spvk_list_shader_requirements(&(const spvk_shader){.module = module}, device, requirements,
                                       NULL);
}

/* Merging. */

/* Requirements that differ only in their figure, or in their version of SPIR-V, are one. */
static uint64_t identity_of(const spvk_requirement *item) {
  const Lack *lack = lack_of(item);
  uint64_t hash =
      hash_word(lack->need, item->kind == SPVK_REQUIREMENT_LIMIT ? 0 : (uint32_t)lack->figure);
  for (const char *letter = item->name; item->kind == SPVK_REQUIREMENT_EXTENSION && *letter;
       letter++)
    hash = hash_word(hash, (unsigned char)*letter);
  return hash;
}

static bool says_more(const spvk_requirement *item, const spvk_requirement *kept) {
  const int64_t figure = lack_of(item)->figure, other = lack_of(kept)->figure;
  if (item->kind == SPVK_REQUIREMENT_SPIRV_VERSION) return strcmp(item->name, kept->name) > 0;
  return (kept->implied && !item->implied) || (figure < 0 ? figure < other : figure > other);
}

static void merge_lists(Lister *lister, Arena *scratch, const spvk_requirements *const lists[2]) {
  LIST(const spvk_requirement *) kept = {0};
  IntMap numbers = {{0}};
  for (uint32_t n = 0; n < 2; n++)
    for (uint32_t i = 0; i < lists[n]->count; i++) {
      const spvk_requirement *item = lists[n]->items[i];
      uint32_t *number = int_map_at(scratch, &numbers, identity_of(item));
      if (!number) return;
      if (!*number && LIST_ADD(scratch, kept, item)) *number = kept.count;
      if (!*number || !kept.items) return;
      if (says_more(item, kept.items[*number - 1])) kept.items[*number - 1] = item;
    }
  SortEntry *order = ARENA_RAW(scratch, SortEntry, kept.count);
  if (!order) return;
  for (uint32_t i = 0; i < kept.count; i++)
    order[i] = (SortEntry){rank_of(lack_of(kept.items[i])), i};
  sort_entries(scratch, order, kept.count);
  for (uint32_t i = 0; i < kept.count; i++)
    add_requirement(lister, kept.items[order[i].item], lack_of(kept.items[order[i].item]));
}

static uint32_t later(uint32_t one, uint32_t other) { return one > other ? one : other; }

spvk_status spvk_merge_requirements(const spvk_requirements *first, const spvk_requirements *second,
                                    const spvk_requirements **merged) {
  const spvk_allocator *allocator = &whole_requirements(first)->arena.allocator;
  Lister lister = {.result = arena_create_owner(allocator, sizeof *lister.result)};
  *merged = NULL;
  if (!lister.result) return SPVK_OUT_OF_MEMORY;
  spvk_requirements *shown = &lister.result->shown;
  shown->spirv_version = later(first->spirv_version, second->spirv_version);
  if (first->vulkan_version && second->vulkan_version)
    shown->vulkan_version = later(first->vulkan_version, second->vulkan_version);
  Arena scratch;
  arena_init(&scratch, allocator, NULL);
  merge_lists(&lister, &scratch, (const spvk_requirements *const[]){first, second});
  const spvk_status status = scratch.failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
  arena_release(&scratch);
  return finish_list(&lister, status, merged);
}

void spvk_requirements_destroy(const spvk_requirements *requirements) {
  if (!requirements) return;
  Arena arena = whole_requirements(requirements)->arena;
  arena_release(&arena);
}
