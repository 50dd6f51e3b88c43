/* The sizes of a stage's inputs and outputs. */
#include "device/survey/survey.h"

/* What the inputs, or the outputs, of an entry point add up to. */
typedef struct {
  uint64_t components; /* up to the last one that a variable takes */
  uint64_t built_in_components;
  uint64_t distances;
  Inst last, last_distance;
} Side;

/* The index of a block's member that is a built-in, or the count of its members. */
static uint32_t built_in_member(const Module *module, const Type *block, uint32_t built_in) {
  uint32_t index = 0;
  for (; index < block->count; index++) {
    const Decoration *found = find_member_decoration(module, block->id, index, Decoration_BuiltIn);
    if (found && found->value == built_in) break;
  }
  return index;
}

/* Any use but an access chain to another member counts. */
static bool reaches_member(Survey *s, Inst variable, uint32_t word, uint32_t member) {
  const Module *module = s->module;
  if (!spend_work(s, module->binary.count)) return true;
  FOR_EACH_INST(inst, module, module->sections[SECTION_FUNCTIONS])
    FOR_EACH_ID_WORD(used, module, inst) {
      if (inst.words[used] != variable.words[2]) continue;
      uint64_t index;
      const bool is_chain = inst.opcode == OpAccessChain || inst.opcode == OpInBoundsAccessChain;
      if (!is_chain || inst.count <= word || !known(s, inst.words[word], &index) || index == member)
        return true;
    }
  return false;
}

bool accesses_built_in(Survey *s, Inst variable, uint32_t built_in) {
  const Decoration *own = find_decoration(s->module, variable.words[2], Decoration_BuiltIn);
  if (own) return own->value == built_in;
  const Type *type = variable_data_type(s->types, variable);
  const Type *block = is_kind(type, ARRAY) ? type->element : type;
  if (block->kind != STRUCT || !spend_work(s, block->count)) return false;
  const uint32_t member = built_in_member(s->module, block, built_in);
  return member < block->count && reaches_member(s, variable, block == type ? 4 : 5, member);
}

static bool is_used(Survey *s, const Shading *shading, Inst variable) {
  if (!spend_work(s, shading->variables.count)) return false;
  for (uint32_t i = 0; i < shading->variables.count; i++)
    if (shading->variables.items[i] == variable.at) return true;
  return false;
}

/* A limit of 0 lets a shader declare the distances, as compilers do unasked, but not use them. */
static bool is_zero_limit(const Survey *s, Need limit) {
  return !device_meets(s->device, vulkan_needs[limit].ways, 1);
}

static void survey_built_in(Survey *s, const Shading *shading, Side *side, Inst variable,
                            uint32_t built_in, const Type *type) {
  if (type->kind != SIZED_ARRAY) return;
  if (built_in == BuiltIn_SampleMask) need_figure(s, variable, NEED_SAMPLE_MASK, type->count);
  if (built_in != BuiltIn_ClipDistance && built_in != BuiltIn_CullDistance) return;
  const bool clips = built_in == BuiltIn_ClipDistance;
  const Need limit = clips ? NEED_CLIP_DISTANCES : NEED_CULL_DISTANCES;
  side->distances += type->count;
  side->last_distance = variable;
  if (!is_zero_limit(s, limit))
    need_figure(s, variable, limit, type->count);
  else if (is_used(s, shading, variable) && accesses_built_in(s, variable, built_in))
    need_figure(s, variable, clips ? NEED_CLIP_ACCESS : NEED_CULL_ACCESS, type->count);
}

/* Gives the location after those that it takes. */
static uint32_t add_located(Side *side, Inst variable, LocationSpan span) {
  if (!span.count) return span.first;
  const uint64_t last = (uint64_t)span.first + span.count - 1;
  uint64_t end = last * LOCATION_COMPONENTS;
  for (uint32_t taken = span.components >> (span.count - 1) % 2 * 4 & 15; taken; taken >>= 1) end++;
  if (end > side->components) {
    side->components = end;
    side->last = variable;
  }
  return (uint32_t)(last + 1);
}

static void survey_members(Survey *s, const Shading *shading, Side *side, Inst variable,
                           const Type *block, uint32_t next) {
  if (!spend_work(s, block->count)) return;
  for (uint32_t i = 0; i < block->count; i++) {
    const Holder *holder = member_holder(s->module, block->id, i);
    const Type *type = member_type(s->types, block, i);
    const Decoration *built_in = find_held(s->module, holder, Decoration_BuiltIn);
    if (built_in) {
      side->built_in_components += type->count;
      if (type->kind == SIZED_ARRAY)
        survey_built_in(s, shading, side, variable, built_in->value, type);
    } else if (survey_locations(s)) {
      next = add_located(side, variable, held_location_span(s->locations, holder, type, next));
    }
  }
}

static void survey_stage_variable(Survey *s, const Shading *shading, Side *side, Inst variable) {
  const Holder *holder = holder_of(s->module, variable.words[2]);
  const Decoration *built_in = find_held(s->module, holder, Decoration_BuiltIn);
  const Type *type = interface_type(s->types, shading->stage, variable);
  if (built_in) {
    survey_built_in(s, shading, side, variable, built_in->value, type);
  } else if (type->kind == STRUCT) {
    const Decoration *location = find_held(s->module, holder, Decoration_Location);
    survey_members(s, shading, side, variable, type, location ? location->value : 0);
  } else if (survey_locations(s)) {
    add_located(side, variable, held_location_span(s->locations, holder, type, 0));
  }
}

/* The need for the inputs, which that for the outputs follows. */
static Need inputs_need(Stages stage) {
  switch (stage) {
  case STAGE_VERTEX: return NEED_VERTEX_INPUTS;
  case STAGE_TESS_CONTROL: return NEED_CONTROL_INPUTS;
  case STAGE_TESS_EVALUATION: return NEED_EVALUATION_INPUTS;
  case STAGE_GEOMETRY: return NEED_GEOMETRY_INPUTS;
  default: return NEED_FRAGMENT_INPUTS;
  }
}

static void survey_side(Survey *s, const Side *side, Need limit) {
  if (side->distances && !is_zero_limit(s, NEED_ALL_DISTANCES))
    need_size(s, side->last_distance, NEED_ALL_DISTANCES, side->distances);
  if (!side->components || limit == NEED_COUNT) return;
  if (limit == NEED_VERTEX_INPUTS || limit == NEED_FRAGMENT_OUTPUTS) {
    need_size(s, side->last, limit,
              round_up(side->components, LOCATION_COMPONENTS) / LOCATION_COMPONENTS);
    return;
  }
  /* The block of built-ins counts too, and a location is there whole or not at all. */
  const uint64_t whole = round_up(side->components, LOCATION_COMPONENTS);
  const uint64_t all = side->components + side->built_in_components;
  need_size(s, side->last, limit, all > whole ? all : whole);
}

void survey_interface(Survey *s, const Shading *shading) {
  const EntryPoint *entry = shading->entry;
  Side inputs = {0}, outputs = {0};
  for (uint32_t i = 0; i < entry->interface_count; i++) {
    const Inst variable = inst_of(s->module, entry->interface[i]);
    if (!is_variable(variable.opcode)) continue;
    if (variable.words[3] == StorageClass_Input)
      survey_stage_variable(s, shading, &inputs, variable);
    if (variable.words[3] == StorageClass_Output)
      survey_stage_variable(s, shading, &outputs, variable);
  }
  if (shading->stage & STAGES_MESH) {
    survey_side(s, &outputs, shading->stage == STAGE_MESH_EXT ? NEED_MESH_OUTPUTS : NEED_COUNT);
    return;
  }
  survey_side(s, &inputs, inputs_need(shading->stage));
  survey_side(s, &outputs, need_after(inputs_need(shading->stage), 1));
}
