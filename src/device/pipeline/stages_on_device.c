/* Surveys each module of a pipeline, for the entry points that are its stages. */
#include "device/pipeline/options.h"

#include "device/lacks.h"

/* What is gathered for one module. */
typedef struct {
  const Shader *first;
  bool *chosen;   /* by entry point */
  Stages *stages; /* by function */
} Choice;

typedef LIST(Choice) Choices;

/* The values that the reflection was made with. NULL if memory ran out. */
static spvk_specialization *specialization_of(const spvk_reflection *reflection, Arena *scratch) {
  spvk_specialization *values = spvk_specialization_create(&scratch->allocator);
  for (uint32_t i = 0; values && i < reflection->spec_constant_count; i++) {
    const spvk_spec_constant *constant = reflection->spec_constants[i];
    if (constant->bits == constant->default_bits ||
        spvk_specialization_set(values, constant->spec_id, constant->bits) == SPVK_OK)
      continue;
    spvk_specialization_destroy(values);
    return NULL;
  }
  return values;
}

/* Callers come before their callees, so one pass hands each function's stages on. */
static void spread_stages(const Module *module, const CallGraph *calls, Stages *stages) {
  for (uint32_t i = module->functions.count - 1; i-- > 0;) {
    const Function *function = &module->functions.items[calls->order[i]];
    for (uint32_t n = 0; n < function->call_count; n++)
      stages[callee_of(module, function->first_call + n)] |= stages[calls->order[i]];
  }
}

static void survey_choice(PipelineChecker *checker, const spvk_device *device,
                          const Choice *choice) {
  ShaderFile *file = choice->first->file;
  Subject *subject = &file->findings.subject;
  Arena *scratch = checker->scratch;
  CallGraph calls;
  if (!types_build(&file->types, scratch, subject->module) ||
      !calls_build(&calls, scratch, subject->module))
    return;
  subject->types = &file->types;
  spread_stages(subject->module, &calls, choice->stages);
  Survey survey = {.module = subject->module,
                   .types = &file->types,
                   .arena = scratch,
                   .device = device,
                   .stages = choice->stages,
                   .chosen = choice->chosen};
  spvk_specialization *values = specialization_of(choice->first->shown->reflection, scratch);
  spvk_error error;
  if (!values) scratch->failed = true;
  if (values && run_survey(&survey, values, &error) == SPVK_OK)
    for (uint32_t i = 0; i < survey.lacks.count; i++)
      report_lack(&survey, &survey.lacks.items[i], &file->findings, NULL);
  spvk_specialization_destroy(values);
}

/* `numbers` has 1 more than an index: for a file that of its choice, and for an entry point its
 * own. */
static Choice *choice_for(Arena *scratch, Choices *choices, IntMap *numbers, const Shader *shader) {
  const uint32_t number = int_map_get(numbers, pointer_key(shader->file));
  if (number) return &choices->items[number - 1];
  const spvk_reflection *reflection = shader->shown->reflection;
  const Module *module = shader->file->findings.subject.module;
  for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
    uint32_t *index = int_map_at(scratch, numbers, pointer_key(reflection->entry_points[i]));
    if (index) *index = i + 1;
  }
  uint32_t *own = int_map_at(scratch, numbers, pointer_key(shader->file));
  bool *chosen = ARENA_NEW(scratch, bool, module->entry_points.count);
  Stages *stages = ARENA_NEW(scratch, Stages, module->functions.count);
  if (scratch->failed || !LIST_ADD(scratch, *choices, (Choice){shader, chosen, stages}))
    return NULL;
  *own = choices->count;
  return &choices->items[choices->count - 1];
}

void check_stages_on_device(PipelineChecker *checker, const spvk_device *device) {
  Choices choices = {0};
  IntMap numbers = {{0}};
  for (const Shader *shader = checker->shaders; shader < checker->shaders + checker->count;
       shader++) {
    const Choice *choice = choice_for(checker->scratch, &choices, &numbers, shader);
    if (!choice) return;
    const uint32_t number = int_map_get(&numbers, pointer_key(shader->entry));
    if (!number) continue;
    choice->chosen[number - 1] = true;
    const Module *module = shader->file->findings.subject.module;
    const EntryPoint *entry = &module->entry_points.items[number - 1];
    choice->stages[entry->function] |= shader->stage;
  }
  for (uint32_t i = 0; i < choices.count && !checker->scratch->failed; i++)
    survey_choice(checker, device, &choices.items[i]);
}
