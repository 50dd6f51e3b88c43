/* Merges what the stages use into one pipeline layout, and checks that they agree on it. */
#include "base/sort.h"
#include "reflect/pipeline/pipeline_checker.h"

typedef struct {
  const Shader *shader;
  const spvk_binding *binding;
  uint32_t access;
  bool only_declared; /* by the shader's module, for all the stages that come from there */
} User;

typedef struct {
  LIST(User) found;
  LIST(SortEntry) order; /* by set and binding */
} Users;

/* Those that a combined image sampler can stand behind. */
static bool is_sampling_type(spvk_descriptor_type type) {
  return type == SPVK_DESCRIPTOR_SAMPLER || type == SPVK_DESCRIPTOR_SAMPLED_IMAGE ||
         type == SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
}

static bool merge_type(PipelineChecker *checker, spvk_layout_binding *merged, const User *first,
                       const User *user) {
  const spvk_binding *binding = user->binding;
  if (binding->type == merged->type) return true;
  if (is_sampling_type(binding->type) && is_sampling_type(merged->type)) {
    merged->type = SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
    return true;
  }
  const spvk_severity severity = user->only_declared ? SPVK_SEVERITY_WARNING : SPVK_SEVERITY_ERROR;
  if (has_room(user->shader, severity))
    complain(checker,
             (Fault){.shader = user->shader,
                     .id = binding->id,
                     .rule = RULE_PIPELINE_BINDING_TYPE,
                     .severity = severity},
             "set %u, binding %u has descriptor type %s here, but %s in %s", merged->set,
             merged->binding, spvk_descriptor_type_name(binding->type),
             spvk_descriptor_type_name(first->binding->type),
             describe_shader(checker, first->shader));
  return false;
}

/* The first trait in which one image view cannot suit both, or NULL. */
static const char *image_difference(const spvk_image_traits *a, const spvk_image_traits *b) {
  if (a->dim != b->dim) return "Dim";
  if (a->arrayed != b->arrayed) return "Arrayed";
  if (a->multisampled != b->multisampled) return "MS";
  if ((a->texel->base == SPVK_TYPE_FLOAT) != (b->texel->base == SPVK_TYPE_FLOAT) ||
      (a->texel->width > 32) != (b->texel->width > 32))
    return "Sampled Type";
  if (a->texel->base != b->texel->base) return "signedness";
  return a->format && b->format && a->format != b->format ? "Image Format" : NULL;
}

static void compare_declarations(PipelineChecker *checker, const User *first, const User *user) {
  const spvk_binding *earlier = first->binding, *binding = user->binding;
  if (!has_room(user->shader, SPVK_SEVERITY_WARNING)) return;
  Fault fault = {.shader = user->shader,
                 .id = binding->id,
                 .rule = RULE_PIPELINE_BINDING_COUNT,
                 .severity = SPVK_SEVERITY_WARNING};
  if (binding->count && earlier->count && binding->count != earlier->count)
    complain(checker, fault,
             "set %u, binding %u has a descriptor count of %u here, but of %u in %s", binding->set,
             binding->binding, binding->count, earlier->count,
             describe_shader(checker, first->shader));
  /* The elements of an array may be views of different sorts. */
  if (!binding->image || !earlier->image || binding->count != 1 || earlier->count != 1) return;
  const char *difference = image_difference(earlier->image, binding->image);
  fault.rule = RULE_PIPELINE_BINDING_IMAGE;
  if (difference)
    complain(checker, fault, "the image at set %u, binding %u differs in its %s from that in %s",
             binding->set, binding->binding, difference, describe_shader(checker, first->shader));
}

static void compare_users(PipelineChecker *checker, const User *users, uint32_t count) {
  BlockViews views = {0};
  for (uint32_t i = 0; i < count; i++) {
    const spvk_binding *binding = users[i].binding;
    if (i) compare_declarations(checker, users, &users[i]);
    if (binding->block)
      LIST_ADD(checker->scratch, views, (BlockView){users[i].shader, binding->id, binding->block});
  }
  compare_blocks(checker, &views, RULE_PIPELINE_BINDING_LAYOUT);
}

static uint32_t stages_of(const User *user) {
  return user->only_declared ? user->shader->file->stages : user->shader->entry->stage;
}

typedef LIST(spvk_layout_declaration *) Declarations;

/* Entry points of one module share its variables. */
static void add_declaration(PipelineChecker *checker, Declarations *list, const User *user) {
  uint32_t *number = int_map_at(checker->scratch, &checker->declared, pointer_key(user->binding));
  if (number && !*number) {
    spvk_layout_declaration *declaration = ARENA_RAW(checker->arena, spvk_layout_declaration, 1);
    if (!declaration || !LIST_ADD(checker->arena, *list, declaration)) return;
    *declaration =
        (spvk_layout_declaration){user->binding, user->shader->file->findings.subject.file, 0};
    *number = list->count;
  }
  if (number) list->items[*number - 1]->stages |= stages_of(user);
}

/* Those that only declare the binding come last, and are not compared with the others. */
static void merge_users(PipelineChecker *checker, const User *users, uint32_t count,
                        spvk_layout_binding *merged) {
  const spvk_binding *first = users->binding;
  *merged = (spvk_layout_binding){
      .name = "", .set = first->set, .binding = first->binding, .type = first->type};
  spvk_layout_declaration **room = ARENA_RAW(checker->arena, spvk_layout_declaration *, count);
  if (!room) return;
  Declarations declarations = {room, 0, count};
  uint32_t in_use = 0;
  bool comparable = true;
  for (const User *user = users; user < users + count; user++) {
    const bool is_new = !int_map_get(&checker->declared, pointer_key(user->binding));
    const bool fits = (user->only_declared && !is_new) || merge_type(checker, merged, users, user);
    if (!fits && user->only_declared) continue;
    if (!*merged->name) merged->name = user->binding->name;
    if (user->binding->count > merged->count) merged->count = user->binding->count;
    merged->runtime_array |= !user->binding->count;
    merged->stages |= stages_of(user);
    merged->access |= user->access;
    add_declaration(checker, &declarations, user);
    if (user->only_declared) continue;
    /* A stage that has aliases means to see the binding in several ways. */
    comparable &= fits && (!in_use || user->shader != user[-1].shader);
    in_use++;
  }
  merged->declarations = (const spvk_layout_declaration *const *)declarations.items;
  merged->declaration_count = declarations.count;
  if (comparable && in_use > 1) compare_users(checker, users, in_use);
}

static void add_user(Arena *scratch, Users *users, User user) {
  const uint64_t place = pair_key(user.binding->set, user.binding->binding);
  LIST_ADD(scratch, users->order, (SortEntry){place, users->found.count});
  LIST_ADD(scratch, users->found, user);
}

/* Whether this is the shader that brings in all that its module declares. */
static bool brings_declarations(const PipelineChecker *checker, const Shader *shader) {
  return checker->flags & SPVK_PIPELINE_ALL_BINDINGS && shader == shader->file->first_shader;
}

static void find_users(PipelineChecker *checker, Users *users) {
  const Shader *end = checker->shaders + checker->count;
  for (const Shader *shader = checker->shaders; shader < end; shader++) {
    const spvk_entry_point *entry = shader->entry;
    for (uint32_t i = 0; i < entry->binding_count; i++)
      add_user(checker->scratch, users,
               (User){shader, entry->bindings[i]->binding, entry->bindings[i]->access, false});
    for (uint32_t i = 0; i < entry->untouched_binding_count; i++)
      add_user(checker->scratch, users, (User){shader, entry->untouched_bindings[i], 0, false});
  }
  for (const Shader *shader = checker->shaders; shader < end; shader++) {
    const spvk_reflection *reflection = shader->shown->reflection;
    for (uint32_t i = 0; brings_declarations(checker, shader) && i < reflection->binding_count; i++)
      add_user(checker->scratch, users, (User){shader, reflection->bindings[i], 0, true});
  }
}

void merge_bindings(PipelineChecker *checker) {
  Arena *scratch = checker->scratch;
  Users all = {0};
  find_users(checker, &all);
  const SortEntry *order = all.order.items;
  const uint32_t count = all.order.count;
  User *users = ARENA_RAW(scratch, User, count);
  if (scratch->failed || !sort_entries(scratch, all.order.items, count)) return;
  LIST(const spvk_layout_binding *) list = {0};
  for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
    for (; end < count && order[end].key == order[begin].key; end++)
      users[end] = all.found.items[order[end].item];
    spvk_layout_binding *merged = ARENA_RAW(checker->arena, spvk_layout_binding, 1);
    if (!merged || !LIST_ADD(checker->arena, list, merged)) return;
    merge_users(checker, users + begin, end - begin, merged);
  }
  checker->shown->bindings = list.items;
  checker->shown->binding_count = list.count;
}

/* Several shaders of one stage, as in ray tracing, must do with one range. */
static void widen(spvk_layout_range *range, uint32_t stage, const spvk_push_constants *used) {
  if (!range->stages) *range = (spvk_layout_range){stage, used->offset, 0};
  const uint64_t old_end = (uint64_t)range->offset + range->size;
  const uint64_t new_end = (uint64_t)used->offset + used->size;
  if (used->offset < range->offset) range->offset = used->offset;
  const uint64_t size = (new_end > old_end ? new_end : old_end) - range->offset;
  range->size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}

/* Stages with equal ranges share one. */
static void list_ranges(PipelineChecker *checker, const spvk_layout_range *by_stage,
                        uint32_t stage_count) {
  spvk_layout_range *ranges = ARENA_NEW(checker->arena, spvk_layout_range, stage_count);
  const spvk_layout_range **list =
      ARENA_RAW(checker->arena, const spvk_layout_range *, stage_count);
  if (!ranges || !list) return;
  uint32_t count = 0;
  for (const spvk_layout_range *range = by_stage; range < by_stage + stage_count; range++) {
    if (!range->size) continue;
    uint32_t i = 0;
    while (i < count && (ranges[i].offset != range->offset || ranges[i].size != range->size)) i++;
    ranges[i] = (spvk_layout_range){ranges[i].stages | range->stages, range->offset, range->size};
    list[i] = &ranges[i];
    count += i == count;
  }
  checker->shown->push_constants = list;
  checker->shown->push_constant_count = count;
}

enum { STAGE_BITS = 16 };

static void widen_stages(spvk_layout_range *by_stage, uint32_t stages,
                         const spvk_push_constants *const *blocks, uint32_t count) {
  for (; stages; stages &= stages - 1)
    for (uint32_t i = 0; i < count; i++)
      widen(&by_stage[lowest_bit(stages) % STAGE_BITS], 1u << lowest_bit(stages), blocks[i]);
}

void merge_push_constants(PipelineChecker *checker) {
  spvk_layout_range by_stage[STAGE_BITS] = {{0}};
  BlockViews views = {0};
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++) {
    const spvk_entry_point *entry = shader->entry;
    const spvk_reflection *reflection = shader->shown->reflection;
    widen_stages(by_stage, entry->stage, entry->push_constants, entry->push_constant_count);
    widen_stages(by_stage, entry->stage, entry->untouched_push_constants,
                 entry->untouched_push_constant_count);
    if (brings_declarations(checker, shader))
      widen_stages(by_stage, shader->file->stages, reflection->push_constants,
                   reflection->push_constant_count);
    for (uint32_t i = 0; entry->stage && i < entry->push_constant_count; i++) {
      const spvk_push_constants *used = entry->push_constants[i];
      LIST_ADD(checker->scratch, views, (BlockView){shader, used->id, used->block});
    }
  }
  list_ranges(checker, by_stage, STAGE_BITS);
  compare_blocks(checker, &views, RULE_PIPELINE_PUSH_CONSTANTS);
}
