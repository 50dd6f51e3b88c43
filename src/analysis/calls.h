/* The static call graph: which entry points reach which functions. */
#ifndef ANALYSIS_CALLS_H
#define ANALYSIS_CALLS_H

#include "module/module.h"

/* A set of execution models. */
typedef uint32_t Stages;
enum {
  STAGE_VERTEX = 1 << 0,
  STAGE_TESS_CONTROL = 1 << 1,
  STAGE_TESS_EVALUATION = 1 << 2,
  STAGE_GEOMETRY = 1 << 3,
  STAGE_FRAGMENT = 1 << 4,
  STAGE_COMPUTE = 1 << 5,
  STAGE_KERNEL = 1 << 6,
  STAGE_TASK_NV = 1 << 7,
  STAGE_MESH_NV = 1 << 8,
  STAGE_RAY_GENERATION = 1 << 9,
  STAGE_INTERSECTION = 1 << 10,
  STAGE_ANY_HIT = 1 << 11,
  STAGE_CLOSEST_HIT = 1 << 12,
  STAGE_MISS = 1 << 13,
  STAGE_CALLABLE = 1 << 14,
  STAGE_TASK_EXT = 1 << 15,
  STAGE_MESH_EXT = 1 << 16,
  STAGE_OTHER = 1 << 17, /* a model newer than this list */

  STAGES_TESSELLATION = STAGE_TESS_CONTROL | STAGE_TESS_EVALUATION,
  STAGES_TASK = STAGE_TASK_NV | STAGE_TASK_EXT,
  STAGES_MESH = STAGE_MESH_NV | STAGE_MESH_EXT,
  STAGES_RAY = STAGE_RAY_GENERATION | STAGE_INTERSECTION | STAGE_ANY_HIT | STAGE_CLOSEST_HIT |
               STAGE_MISS | STAGE_CALLABLE,
  STAGES_ALL = (1 << 18) - 1
};

Stages stage_of_model(uint32_t model);

/* The execution model of the lowest stage in a set that is not empty. */
uint32_t model_of_stage(Stages stages);

/* The ray stages in which a built-in may change while an invocation runs, as when calling another
 * shader moves it to another subgroup. */
Stages stages_where_volatile(uint32_t builtin);

/* The tables are by function index. */
typedef struct {
  const Module *module;
  Stages *stages;  /* of the entry points that reach it */
  bool *recursive; /* whether it can reach a cycle of calls */
  uint32_t *order; /* every function but 0, each after its callees unless there is a cycle */
} CallGraph;

/* False if memory ran out. */
bool calls_build(CallGraph *graph, Arena *arena, const Module *module);

/* The index of the function that an entry of Module.calls names, or 0. */
static inline uint32_t callee_of(const Module *module, uint32_t call) {
  return function_index(module, inst_at(module, module->calls.items[call]).words[3]);
}

/* How one function is reached from a chosen entry point, by a shortest path. */
typedef struct {
  const EntryPoint *entry; /* NULL if no chosen entry point reaches it */
  uint32_t caller;         /* the function before it on the path, or 0 */
} Reach;

typedef bool EntryFilter(const void *context, const EntryPoint *entry);

/* One walk of the graph from all the entry points that `chosen` accepts. Gives a table by function
 * index, or NULL if memory ran out. */
const Reach *calls_reach(const CallGraph *graph, Arena *arena, EntryFilter *chosen,
                         const void *context);

#endif
