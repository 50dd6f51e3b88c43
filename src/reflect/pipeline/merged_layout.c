/* Merges what the stages use into one pipeline layout, and checks that they agree on it. */
#include "base/sort.h"
#include "reflect/pipeline/pipeline_checker.h"

typedef struct {
  const Shader *shader;
  const spvk_binding_use *use;
} User;

/* Those that a combined image sampler can stand behind. */
static bool is_sampling_type(spvk_descriptor_type type) {
  return type == SPVK_DESCRIPTOR_SAMPLER || type == SPVK_DESCRIPTOR_SAMPLED_IMAGE ||
         type == SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
}

static bool merge_type(PipelineChecker *checker, spvk_layout_binding *merged, const User *first,
                       const User *user) {
  const spvk_binding *binding = user->use->binding;
  if (binding->type == merged->type) return true;
  if (is_sampling_type(binding->type) && is_sampling_type(merged->type)) {
    merged->type = SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
    return true;
  }
  if (has_room(user->shader, SPVK_SEVERITY_ERROR))
    complain(checker,
             (Fault){.shader = user->shader,
                     .id = binding->id,
                     .rule = RULE_PIPELINE_BINDING_TYPE,
                     .severity = SPVK_SEVERITY_ERROR},
             "set %u, binding %u has descriptor type %s here, but %s in %s", merged->set,
             merged->binding, spvk_descriptor_type_name(binding->type),
             spvk_descriptor_type_name(first->use->binding->type),
             describe_shader(checker, first->shader));
  return false;
}

/* The first trait in which one image view cannot suit both, or NULL. */
static const char *image_difference(const spvk_image_traits *a, const spvk_image_traits *b) {
  if (a->dim != b->dim) return "Dim";
  if (a->arrayed != b->arrayed) return "Arrayed";
  if (a->multisampled != b->multisampled) return "MS";
  if ((a->texel->base == SPVK_TYPE_FLOAT) != (b->texel->base == SPVK_TYPE_FLOAT))
    return "Sampled Type";
  return a->format && b->format && a->format != b->format ? "Image Format" : NULL;
}

static void compare_declarations(PipelineChecker *checker, const User *first, const User *user) {
  const spvk_binding *earlier = first->use->binding, *binding = user->use->binding;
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
    const spvk_binding *binding = users[i].use->binding;
    if (i) compare_declarations(checker, users, &users[i]);
    if (binding->block)
      LIST_ADD(checker->scratch, views, (BlockView){users[i].shader, binding->id, binding->block});
  }
  compare_blocks(checker, &views, RULE_PIPELINE_BINDING_LAYOUT);
}

static void merge_users(PipelineChecker *checker, const User *users, uint32_t count,
                        spvk_layout_binding *merged) {
  const spvk_binding *first = users->use->binding;
  *merged = (spvk_layout_binding){
      .name = "", .set = first->set, .binding = first->binding, .type = first->type};
  bool comparable = count > 1;
  for (uint32_t i = 0; i < count; i++) {
    const spvk_binding *binding = users[i].use->binding;
    if (!*merged->name) merged->name = binding->name;
    if (binding->count > merged->count) merged->count = binding->count;
    merged->runtime_array |= !binding->count;
    merged->stages |= users[i].shader->entry->stage;
    merged->access |= users[i].use->access;
    comparable &= merge_type(checker, merged, users, &users[i]);
    /* A stage that has aliases means to see the binding in several ways. */
    comparable &= !i || users[i].shader != users[i - 1].shader;
  }
  if (comparable) compare_users(checker, users, count);
}

void merge_bindings(PipelineChecker *checker) {
  Arena *scratch = checker->scratch;
  LIST(User) found = {0};
  LIST(SortEntry) order = {0};
  LIST(const spvk_layout_binding *) list = {0};
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++)
    for (uint32_t i = 0; i < shader->entry->binding_count; i++) {
      const spvk_binding_use *use = shader->entry->bindings[i];
      LIST_ADD(scratch, order,
               (SortEntry){pair_key(use->binding->set, use->binding->binding), found.count});
      LIST_ADD(scratch, found, (User){shader, use});
    }
  User *users = ARENA_RAW(scratch, User, order.count);
  if (scratch->failed || !sort_entries(scratch, order.items, order.count)) return;
  for (uint32_t begin = 0, end = 0; begin < order.count; begin = end) {
    for (; end < order.count && order.items[end].key == order.items[begin].key; end++)
      users[end] = found.items[order.items[end].item];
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

void merge_push_constants(PipelineChecker *checker) {
  enum { STAGE_BITS = 16 };
  spvk_layout_range by_stage[STAGE_BITS] = {{0}};
  BlockViews views = {0};
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++) {
    const spvk_entry_point *entry = shader->entry;
    for (uint32_t i = 0; entry->stage && i < entry->push_constant_count; i++) {
      const spvk_push_constants *used = entry->push_constants[i];
      widen(&by_stage[lowest_bit(entry->stage) % STAGE_BITS], entry->stage, used);
      LIST_ADD(checker->scratch, views, (BlockView){shader, used->id, used->block});
    }
  }
  if (views.count) list_ranges(checker, by_stage, STAGE_BITS);
  compare_blocks(checker, &views, RULE_PIPELINE_PUSH_CONSTANTS);
}
