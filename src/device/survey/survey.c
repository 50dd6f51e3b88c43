#include "device/survey/survey.h"

#include "base/limits.h"
#include "reflect/reflector.h"

/* A limit is kept once, with its most extreme figure, and a stage once for each bit. A fault that
 * no device allows is a mistake of its own in each place. */
static uint64_t key_of(const Survey *s, const Lack *lack) {
  const WayTest test = lack->ways.count ? vulkan_ways[lack->ways.first].test : WAY_LISTED;
  if (lack->name) return pair_key(lack->need, s->lacks.count);
  if (test == WAY_STAGE) return pair_key(lack->need, (uint32_t)lack->figure);
  return pair_key(lack->need, test == WAY_LISTED && !s->is_listing ? lack->at : 0);
}

static void keep_lack(Survey *s, const Lack *lack) {
  uint32_t *number = int_map_at(s->arena, &s->kept, key_of(s, lack));
  if (!number) return;
  if (!*number) {
    if (LIST_ADD(s->arena, s->lacks, *lack)) *number = s->lacks.count;
    return;
  }
  Lack *kept = &s->lacks.items[*number - 1];
  if (lack->figure < 0 ? lack->figure < kept->figure : lack->figure > kept->figure) *kept = *lack;
}

static void raise_lowest(Survey *s, Ways ways) {
  uint32_t lowest = NO_VULKAN_VERSION;
  for (const Way *way = vulkan_ways + ways.first, *end = way + ways.count; way < end; way++) {
    const uint32_t own = way->test == WAY_ABSENT ? 0 : way->lowest;
    if (own < lowest) lowest = own;
  }
  if (lowest > s->lowest) s->lowest = lowest;
}

void need_ways(Survey *s, Lack lack) {
  if (s->is_listing) raise_lowest(s, lack.ways);
  if (!device_meets(s->device, lack.ways, lack.figure)) keep_lack(s, &lack);
}

void need_figure(Survey *s, Inst inst, Need need, int64_t figure) {
  const Ways ways = vulkan_needs[need].ways;
  const Way *way = &vulkan_ways[ways.first];
  /* Most needs are limits that hold. */
  if (ways.count && way->test == WAY_AT_LEAST && device_value(s->device, way->slot) >= figure)
    return;
  need_ways(s, (Lack){.need = need, .ways = ways, .at = inst.at, .figure = figure});
}

void need_size(Survey *s, Inst inst, Need need, uint64_t size) {
  need_figure(s, inst, need, (int64_t)(size < MOST_BYTES ? size : MOST_BYTES));
}

void need_stages(Survey *s, Inst inst, Need need, Stages stages) {
  for (; stages; stages &= stages - 1) {
    const uint32_t bit = vulkan_stage_of(stages);
    if (bit) need_figure(s, inst, need, bit);
  }
}

bool is_known_float(Value value, float *number) {
  uint64_t bits;
  if (!is_sized(value.type, FLOAT_SCALAR, 32) || !scalar_bits(value, &bits)) return false;
  const uint32_t word = (uint32_t)bits;
  memcpy(number, &word, sizeof word);
  return true;
}

bool spend_work(Survey *s, uint64_t steps) {
  if (LIKELY(steps < s->work)) {
    s->work -= steps;
    return true;
  }
  if (s->work) need(s, no_inst(s->module), NEED_TOO_MUCH_WORK);
  s->work = 0;
  return false;
}

spvk_status run_survey(Survey *s, const spvk_specialization *specialization, spvk_error *error) {
  const Module *module = s->module;
  const spvk_status status = fold_module(&s->folder, s->arena, s->types, specialization, error);
  if (status != SPVK_OK) return status;
  s->work = LIMIT_SURVEY_STEPS + (uint64_t)LIMIT_SURVEY_STEPS_PER_WORD * module->binary.count;
  for (uint32_t i = 0; i < module->entry_points.count; i++)
    if (!s->chosen || s->chosen[i])
      s->all_stages |= stage_of_model(module->entry_points.items[i].model);
  survey_declarations(s);
  if (!s->validator) survey_block_layouts(s);
  survey_nested_structs(s);
  survey_variables(s);
  survey_instructions(s);
  if (s->types->traits & HAS_COOP_MATRIX || can(s, Capability_CooperativeMatrixConversionQCOM))
    survey_cooperative_matrices(s);
  if (can(s, Capability_CooperativeVectorNV) || can(s, Capability_LongVectorEXT))
    survey_cooperative_vectors(s);
  if (can(s, Capability_TensorsARM)) survey_tensors(s);
  if (can(s, Capability_FloatControls2)) survey_fast_math(s);
  survey_entry_points(s);
  return s->arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
}
