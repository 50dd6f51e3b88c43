/* Tarjan's search for strongly connected components, with its stack of calls in the visits. */
#include "analysis/call_cycles.h"

typedef struct {
  uint32_t place; /* from 1, among the functions that await their group; 0 before the visit */
  uint32_t least; /* the lowest such place that it reaches */
  uint32_t caller, calls_seen;
} Visit;

typedef struct {
  const Module *module;
  CallGroups *groups;
  Visit *visits;
  uint32_t *waiting, waiting_count;
} Search;

static uint32_t enter(Search *search, uint32_t function, uint32_t caller) {
  search->waiting[search->waiting_count++] = function;
  search->visits[function] = (Visit){search->waiting_count, search->waiting_count, caller, 0};
  return function;
}

static void lower(Visit *visit, uint32_t place) {
  if (place < visit->least) visit->least = place;
}

static uint32_t leave(Search *search, uint32_t function) {
  const Visit *visit = &search->visits[function];
  CallGroups *groups = search->groups;
  lower(&search->visits[visit->caller], visit->least);
  if (visit->least != visit->place) return visit->caller;
  for (uint32_t i = visit->place - 1; i < search->waiting_count; i++) {
    groups->leaders[search->waiting[i]] = function;
    groups->order.items[groups->order.count++] = search->waiting[i];
  }
  search->waiting_count = visit->place - 1;
  return visit->caller;
}

static void search_from(Search *search, uint32_t root) {
  for (uint32_t current = enter(search, root, 0); current;) {
    const Function *function = &search->module->functions.items[current];
    Visit *visit = &search->visits[current];
    if (visit->calls_seen == function->call_count) {
      current = leave(search, current);
      continue;
    }
    const uint32_t callee = callee_of(search->module, function->first_call + visit->calls_seen++);
    if (!callee || search->groups->leaders[callee]) continue;
    if (search->visits[callee].place)
      lower(visit, search->visits[callee].place);
    else
      current = enter(search, callee, current);
  }
}

bool call_groups_build(CallGroups *groups, Arena *arena, const Module *module) {
  const uint32_t count = module->functions.count;
  *groups = (CallGroups){{ARENA_RAW(arena, uint32_t, count), 0, count},
                         ARENA_NEW(arena, uint32_t, count)};
  Search search = {module, groups, ARENA_NEW(arena, Visit, count),
                   ARENA_RAW(arena, uint32_t, count), 0};
  if (arena->failed) return false;
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const uint32_t root = module->entry_points.items[i].function;
    if (root && !groups->leaders[root]) search_from(&search, root);
  }
  return true;
}
