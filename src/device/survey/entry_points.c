/* Follows each entry point through its calls, and surveys it with all that it reaches. */
#include "device/survey/survey.h"

/* Where a function's part starts in the lists of global uses and of marked instructions. */
typedef struct {
  uint32_t first_use, first_mark;
  uint32_t visitor; /* the number of the last entry point that reached it */
} Part;

typedef struct {
  Survey *s;
  Part *parts;        /* by function, and one more */
  uint32_t *visitors; /* by slot, for variables */
  uint32_t *pending;  /* functions */
} Follower;

static void find_global_uses(Follower *follower) {
  Survey *s = follower->s;
  const Module *module = s->module;
  LIST(GlobalUse) uses = {0};
  for (uint32_t function = 1; function < module->functions.count; function++)
    FOR_EACH_INST(inst, module, module->functions.items[function].span)
      FOR_EACH_ID_WORD(word, module, inst) {
        const uint32_t id = inst.words[word], slot = slot_of(module, id);
        if (!is_variable(opcode_of(module, id)) || follower->visitors[slot] == function ||
            inst_of(module, id).words[3] == StorageClass_Function)
          continue;
        follower->visitors[slot] = function;
        LIST_ADD(s->arena, uses, (GlobalUse){inst.at, id, function});
      }
  memset(follower->visitors, 0, module->ids.slot_count * sizeof *follower->visitors);
  s->uses = uses.items;
  s->use_count = uses.count;
}

static bool prepare(Follower *follower) {
  Survey *s = follower->s;
  const Module *module = s->module;
  follower->parts = ARENA_RAW(s->arena, Part, module->functions.count + 1);
  follower->pending = ARENA_RAW(s->arena, uint32_t, module->functions.count);
  follower->visitors = ARENA_NEW(s->arena, uint32_t, module->ids.slot_count);
  if (s->arena->failed) return false;
  if (s->validator && !has_errors(s->validator)) {
    s->uses = s->validator->global_uses.items;
    s->use_count = s->validator->global_uses.count;
  } else {
    find_global_uses(follower);
  }
  uint32_t use = 0, mark = 0;
  for (uint32_t i = 0; i < module->functions.count; i++) {
    const uint32_t begin = module->functions.items[i].span.begin;
    while (use < s->use_count && s->uses[use].at < begin) use++;
    while (mark < s->marked.count && s->marked.items[mark] < begin) mark++;
    follower->parts[i] = (Part){use, mark, 0};
  }
  follower->parts[module->functions.count] = (Part){s->use_count, s->marked.count, 0};
  return true;
}

static bool gather_function(Follower *follower, Shading *shading, uint32_t function,
                            uint32_t visitor) {
  Survey *s = follower->s;
  const Part *part = &follower->parts[function];
  if (!spend_work(s, 1 + (uint64_t)s->module->functions.items[function].call_count +
                         (part[1].first_use - part->first_use) +
                         (part[1].first_mark - part->first_mark)))
    return false;
  for (uint32_t i = part->first_use; i < part[1].first_use; i++) {
    const uint32_t slot = slot_of(s->module, s->uses[i].variable);
    if (follower->visitors[slot] == visitor) continue;
    follower->visitors[slot] = visitor;
    LIST_ADD(s->arena, shading->variables, s->module->ids.defs[slot].at);
  }
  for (uint32_t i = part->first_mark; i < part[1].first_mark; i++)
    LIST_ADD(s->arena, shading->marked, s->marked.items[i]);
  return true;
}

/* False if the work has run out. `visitor` is not 0, and is new for each call. */
static bool gather(Follower *follower, Shading *shading, uint32_t visitor) {
  const Module *module = follower->s->module;
  uint32_t count = 0;
  shading->variables.count = shading->marked.count = 0;
  follower->pending[count++] = shading->entry->function;
  follower->parts[shading->entry->function].visitor = visitor;
  while (count) {
    const uint32_t index = follower->pending[--count];
    const Function *function = &module->functions.items[index];
    if (!gather_function(follower, shading, index, visitor)) return false;
    for (uint32_t i = 0; i < function->call_count; i++) {
      const uint32_t callee = callee_of(module, function->first_call + i);
      if (!callee || follower->parts[callee].visitor == visitor) continue;
      follower->parts[callee].visitor = visitor;
      follower->pending[count++] = callee;
    }
  }
  return spend_work(follower->s, modes_of(module, shading->entry).count);
}

static void survey_stage(Survey *s, const Shading *shading) {
  const Stages stage = shading->stage, nodes = STAGE_COMPUTE | STAGE_MESH_EXT;
  if (can(s, Capability_TileShadingQCOM) && stage & (STAGE_COMPUTE | STAGE_FRAGMENT))
    need(s, shading->inst, stage == STAGE_COMPUTE ? NEED_TILE_COMPUTE : NEED_TILE_FRAGMENT);
  if (!can(s, Capability_ShaderEnqueueAMDX) || stage & nodes) return;
  need(s, shading->inst, NEED_ENQUEUE_STAGE);
  FOR_EACH_LISTED(variable, s->module, shading->variables)
  if (variable.words[3] == StorageClass_NodePayloadAMDX) need(s, variable, NEED_PAYLOAD_STAGE);
}

static void survey_entry_point(Survey *s, const Shading *shading) {
  survey_stage(s, shading);
  survey_modes(s, shading);
  survey_resources(s, shading);
  if (shading->stage & (STAGE_COMPUTE | STAGES_TASK | STAGES_MESH)) survey_workgroup(s, shading);
  if (shading->stage & (STAGES_TASK | STAGES_MESH)) survey_mesh(s, shading);
  if (!(shading->stage & (STAGE_COMPUTE | STAGES_TASK | STAGES_RAY))) survey_interface(s, shading);
  if (can(s, Capability_TransformFeedback) || can(s, Capability_GeometryStreams))
    survey_feedback(s, shading);
}

void survey_entry_points(Survey *s) {
  const Module *module = s->module;
  Follower follower = {.s = s};
  uint32_t room[64];
  Shading shading = {0};
  LIST_START(shading.variables, room);
  if (!prepare(&follower)) return;
  for (uint32_t i = 0; i < module->entry_points.count && !s->arena->failed; i++) {
    shading.entry = &module->entry_points.items[i];
    shading.inst = inst_at(module, shading.entry->at);
    shading.stage = stage_of_model(shading.entry->model);
    if ((s->chosen && !s->chosen[i]) || !shading.entry->function ||
        shading.stage & (STAGE_KERNEL | STAGE_OTHER))
      continue;
    if (!gather(&follower, &shading, i + 1)) return;
    survey_entry_point(s, &shading);
  }
}

Inst first_use_of(Survey *s, Inst variable) {
  const bool is_indexed = s->first_uses.nodes.count;
  for (uint32_t i = 0; !is_indexed && i < s->use_count; i++) {
    uint32_t *at = int_map_at(s->arena, &s->first_uses, s->uses[i].variable);
    if (at && !*at) *at = s->uses[i].at;
  }
  const uint32_t at = int_map_get(&s->first_uses, variable.words[2]);
  return at ? inst_at(s->module, at) : no_inst(s->module);
}
