/* The descriptors and push constants that an entry point uses. */
#include "device/survey/survey.h"
#include "validate/core/block_structs.h"

/* What a descriptor counts as. The first seven are in the order of their needs. */
typedef enum {
  SAMPLERS,
  UNIFORM_BUFFERS,
  STORAGE_BUFFERS,
  SAMPLED_IMAGES,
  STORAGE_IMAGES,
  INPUT_ATTACHMENTS,
  ACCELERATION_STRUCTURES,
  RESOURCES,
  FRAGMENT_RESOURCES,
  TALLY_COUNT
} Tally;

#define AS(tally) (1u << (tally))

enum { WRITABLE = AS(STORAGE_BUFFERS) | AS(STORAGE_IMAGES) };

typedef struct {
  uint64_t counts[TALLY_COUNT];
  uint32_t last[TALLY_COUNT]; /* the offset of the last variable that added to it */
} Tallies;

static uint32_t tallies_of(const Module *module, uint32_t storage_class, const Type *type) {
  const uint32_t written = AS(RESOURCES) | AS(FRAGMENT_RESOURCES);
  if (storage_class == StorageClass_StorageBuffer || is_buffer_block(module, type))
    return AS(STORAGE_BUFFERS) | written;
  if (storage_class == StorageClass_Uniform) return AS(UNIFORM_BUFFERS) | AS(RESOURCES);
  switch (type->kind) {
  case SAMPLER: return AS(SAMPLERS);
  case ACCELERATION_STRUCTURE: return AS(ACCELERATION_STRUCTURES);
  case SAMPLED_IMAGE: {
    const bool is_buffer = type->element->kind == IMAGE && type->element->words[3] == Dim_Buffer;
    return (is_buffer ? 0 : AS(SAMPLERS)) | AS(SAMPLED_IMAGES) | AS(RESOURCES);
  }
  case IMAGE:
    if (type->words[3] == Dim_SubpassData) return AS(INPUT_ATTACHMENTS) | AS(RESOURCES);
    return type->words[7] == 2 ? AS(STORAGE_IMAGES) | written : AS(SAMPLED_IMAGES) | AS(RESOURCES);
  default: return 0;
  }
}

static bool is_read_only(Survey *s, Inst variable, const Type *type) {
  if (has_decoration(s->module, variable.words[2], Decoration_NonWritable)) return true;
  if (type->kind != STRUCT ||
      !find_member_decoration(s->module, type->id, 0, Decoration_NonWritable))
    return false;
  /* Many variables may share one wide block. */
  uint32_t *read_only = int_map_at(s->arena, &s->read_only_members, type->id);
  while (read_only &&
         find_member_decoration(s->module, type->id, *read_only, Decoration_NonWritable))
    ++*read_only;
  return !read_only || *read_only == type->count;
}

static void survey_stores(Survey *s, Stages stage, Inst variable, const Type *type) {
  if (!(stage & (STAGE_VERTEX | STAGES_TESSELLATION | STAGE_GEOMETRY | STAGE_FRAGMENT))) return;
  if (!is_read_only(s, variable, type))
    need(s, variable, stage == STAGE_FRAGMENT ? NEED_FRAGMENT_STORES : NEED_VERTEX_STORES);
}

static void add_to_tallies(Tallies *tallies, uint32_t which, Inst variable, uint64_t count) {
  for (; which; which &= which - 1) {
    tallies->counts[lowest_bit(which)] += count;
    tallies->last[lowest_bit(which)] = variable.at;
  }
}

/* Variables that share a binding share its descriptors. `longest` has, for each binding and tally,
 * the most that a variable has declared; where it is NULL they are all counted. */
static void count_descriptors(Survey *s, Tallies *tallies, IntMap *longest, Inst variable,
                              uint32_t which) {
  const Type *type = variable_data_type(s->types, variable);
  const uint32_t count = type->kind == SIZED_ARRAY && type->count ? type->count : 1;
  if (!longest) {
    add_to_tallies(tallies, which, variable, count);
    return;
  }
  const Decoration *set = find_decoration(s->module, variable.words[2], Decoration_DescriptorSet);
  const Decoration *binding = find_decoration(s->module, variable.words[2], Decoration_Binding);
  for (; set && binding && which; which &= which - 1) {
    const uint32_t tally = lowest_bit(which);
    uint32_t *most =
        int_map_at(s->arena, longest, pair_key(set->value << 4 | tally, binding->value));
    if (!most || count <= *most) continue;
    add_to_tallies(tallies, AS(tally), variable, count - *most);
    *most = count;
  }
}

static void survey_push_constants(Survey *s, Inst variable, const Type *type) {
  const Layouts *layouts = survey_layouts(s);
  if (layouts)
    need_size(s, variable,
              can(s, Capability_DescriptorHeapEXT) ? NEED_PUSH_DATA : NEED_PUSH_CONSTANTS,
              round_up(layout_of(layouts, type)->size, 4));
}

/* Depth and stencil can be two variables with one index, and nothing else can. */
static void survey_attachment(Survey *s, Inst variable) {
  const Decoration *index =
      find_decoration(s->module, variable.words[2], Decoration_InputAttachmentIndex);
  uint32_t *count = index ? int_map_at(s->arena, &s->attachments, index->value) : NULL;
  if (count && ++*count == 3) need(s, variable, NEED_CROWDED_ATTACHMENT);
}

static void count_fragment_output(Survey *s, Tallies *tallies, Inst variable, const Type *type) {
  const Holder *holder = holder_of(s->module, variable.words[2]);
  const Decoration *index = find_held(s->module, holder, Decoration_Index);
  const Decoration *component = find_held(s->module, holder, Decoration_Component);
  /* The others share an attachment with one that is counted. */
  if (holds(s->module, holder, Decoration_Location) && !(index && index->value) &&
      !(component && component->value))
    add_to_tallies(tallies, AS(FRAGMENT_RESOURCES) | AS(RESOURCES), variable,
                   type->kind == SIZED_ARRAY ? type->count : 1);
}

static bool holds_descriptors(uint32_t storage_class) {
  return storage_class == StorageClass_UniformConstant || storage_class == StorageClass_Uniform ||
         storage_class == StorageClass_StorageBuffer;
}

static Tallies survey_used_variables(Survey *s, const Shading *shading, IntMap *longest) {
  Tallies tallies = {0};
  s->attachments.nodes.count = 0;
  FOR_EACH_LISTED(variable, s->module, shading->variables) {
    const uint32_t storage_class = variable.words[3];
    const Type *whole = variable_data_type(s->types, variable);
    if (storage_class == StorageClass_PushConstant) survey_push_constants(s, variable, whole);
    if (storage_class == StorageClass_Output && shading->stage == STAGE_FRAGMENT)
      count_fragment_output(s, &tallies, variable, whole);
    if (!holds_descriptors(storage_class)) continue;
    const Type *type = without_descriptor_array(whole);
    const uint32_t which = tallies_of(s->module, storage_class, type);
    const Decoration *set = find_decoration(s->module, variable.words[2], Decoration_DescriptorSet);
    if (which & WRITABLE || type->kind == TENSOR) survey_stores(s, shading->stage, variable, type);
    if (which & AS(INPUT_ATTACHMENTS)) survey_attachment(s, variable);
    /* With heaps there is no pipeline layout, and so none of its limits. */
    if (!set || can(s, Capability_DescriptorHeapEXT)) continue;
    need_size(s, variable, NEED_SETS, (uint64_t)set->value + 1);
    count_descriptors(s, &tallies, longest, variable, which);
  }
  if (shading->stage != STAGE_FRAGMENT) tallies.counts[FRAGMENT_RESOURCES] = 0;
  return tallies;
}

static Need need_of(Tally tally, Stages stage) {
  if (tally == FRAGMENT_RESOURCES) return NEED_FRAGMENT_RESOURCES;
  if (tally != RESOURCES) return need_after(NEED_SAMPLERS, tally);
  return stage == STAGE_COMPUTE ? NEED_COMPUTE_RESOURCES : NEED_GRAPHICS_RESOURCES;
}

void survey_resources(Survey *s, const Shading *shading) {
  Tallies tallies = survey_used_variables(s, shading, NULL);
  bool fits = true;
  for (Tally tally = 0; tally < TALLY_COUNT; tally++)
    fits &= !tallies.counts[tally] ||
            device_meets(s->device, vulkan_needs[need_of(tally, shading->stage)].ways,
                         (int64_t)tallies.counts[tally]);
  /* Only now is it worth finding out which variables share a binding. */
  if (fits || !spend_work(s, (uint64_t)8 * shading->variables.count)) return;
  s->bindings.nodes.count = 0;
  tallies = survey_used_variables(s, shading, &s->bindings);
  for (Tally tally = 0; tally < TALLY_COUNT; tally++)
    if (tallies.counts[tally])
      need_size(s, inst_at(s->module, tallies.last[tally]), need_of(tally, shading->stage),
                tallies.counts[tally]);
}
