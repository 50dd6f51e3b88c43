#include "analysis/calls.h"

/* In the order of the stage bits. */
static const uint16_t models[] = {
    ExecutionModel_Vertex,
    ExecutionModel_TessellationControl,
    ExecutionModel_TessellationEvaluation,
    ExecutionModel_Geometry,
    ExecutionModel_Fragment,
    ExecutionModel_GLCompute,
    ExecutionModel_Kernel,
    ExecutionModel_TaskNV,
    ExecutionModel_MeshNV,
    ExecutionModel_RayGenerationKHR,
    ExecutionModel_IntersectionKHR,
    ExecutionModel_AnyHitKHR,
    ExecutionModel_ClosestHitKHR,
    ExecutionModel_MissKHR,
    ExecutionModel_CallableKHR,
    ExecutionModel_TaskEXT,
    ExecutionModel_MeshEXT,
};

Stages stage_of_model(uint32_t model) {
  if (model <= ExecutionModel_Kernel) return 1u << model;
  uint32_t bit = 0;
  while (bit < COUNT_OF(models) && models[bit] != model) bit++;
  return 1u << bit;
}

Stages stages_where_volatile(uint32_t builtin) {
  switch (builtin) {
  case BuiltIn_SMIDNV:
  case BuiltIn_WarpIDNV:
  case BuiltIn_SubgroupSize:
  case BuiltIn_SubgroupLocalInvocationId:
  case BuiltIn_SubgroupEqMask:
  case BuiltIn_SubgroupGeMask:
  case BuiltIn_SubgroupGtMask:
  case BuiltIn_SubgroupLeMask:
  case BuiltIn_SubgroupLtMask: return STAGES_RAY & ~STAGE_ANY_HIT;
  case BuiltIn_RayTmaxKHR: return STAGE_INTERSECTION;
  default: return 0;
  }
}

uint32_t model_of_stage(Stages stages) {
  return lowest_bit(stages) < COUNT_OF(models) ? models[lowest_bit(stages)] : UINT32_MAX;
}

typedef struct {
  enum { UNSEEN, OPEN, DONE } state;
  uint32_t caller, calls_seen;
} Visit;

/* A depth-first walk that keeps its stack in `visits`. Returns how long the order then is. */
static uint32_t order_from(CallGraph *graph, Visit *visits, uint32_t root, uint32_t ordered) {
  const Module *module = graph->module;
  visits[root].state = OPEN;
  for (uint32_t current = root; current;) {
    const Function *function = &module->functions.items[current];
    Visit *visit = &visits[current];
    if (visit->calls_seen == function->call_count) {
      visit->state = DONE;
      graph->order[ordered++] = current;
      if (visit->caller) graph->recursive[visit->caller] |= graph->recursive[current];
      current = visit->caller;
      continue;
    }
    const uint32_t callee = callee_of(module, function->first_call + visit->calls_seen++);
    if (visits[callee].state == UNSEEN) {
      visits[callee] = (Visit){OPEN, current, 0};
      current = callee;
    } else if (visits[callee].state == OPEN || graph->recursive[callee]) {
      graph->recursive[current] = true;
    }
  }
  return ordered;
}

/* Hands the stages of `root` down. A function is visited only when it gains a stage. */
static void spread_stages(CallGraph *graph, Arena *arena, WordList *pending, uint32_t root) {
  const Module *module = graph->module;
  for (uint32_t current = root;; current = pending->items[--pending->count]) {
    const Function *function = &module->functions.items[current];
    for (uint32_t i = 0; i < function->call_count; i++) {
      const uint32_t callee = callee_of(module, function->first_call + i);
      if (!callee || !(graph->stages[current] & ~graph->stages[callee])) continue;
      graph->stages[callee] |= graph->stages[current];
      LIST_ADD(arena, *pending, callee);
    }
    if (!pending->count) return;
  }
}

bool calls_build(CallGraph *graph, Arena *arena, const Module *module) {
  const uint32_t count = module->functions.count;
  *graph = (CallGraph){module, ARENA_NEW(arena, Stages, count), ARENA_NEW(arena, bool, count),
                       ARENA_RAW(arena, uint32_t, count)};
  Visit *visits = ARENA_NEW(arena, Visit, count);
  if (arena->failed) return false;
  visits[0].state = DONE;
  for (uint32_t function = 1, ordered = 0; function < count; function++)
    if (visits[function].state == UNSEEN) ordered = order_from(graph, visits, function, ordered);
  WordList pending = {0};
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    const Stages stage = stage_of_model(entry->model);
    if (!entry->function || graph->stages[entry->function] & stage) continue;
    graph->stages[entry->function] |= stage;
    spread_stages(graph, arena, &pending, entry->function);
  }
  return !arena->failed;
}

const Reach *calls_reach(const CallGraph *graph, Arena *arena, EntryFilter *chosen,
                         const void *context) {
  const Module *module = graph->module;
  Reach *reach = ARENA_NEW(arena, Reach, module->functions.count);
  uint32_t *queue = ARENA_RAW(arena, uint32_t, module->functions.count), queued = 0;
  if (!reach || !queue) return NULL;
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    if (!entry->function || reach[entry->function].entry || !chosen(context, entry)) continue;
    reach[entry->function].entry = entry;
    queue[queued++] = entry->function;
  }
  for (uint32_t done = 0; done < queued; done++) {
    const Function *function = &module->functions.items[queue[done]];
    for (uint32_t i = 0; i < function->call_count; i++) {
      const uint32_t callee = callee_of(module, function->first_call + i);
      if (!callee || reach[callee].entry) continue;
      reach[callee] = (Reach){reach[queue[done]].entry, queue[done]};
      queue[queued++] = callee;
    }
  }
  return reach;
}
