/* Optimizes the stages of a pipeline together: constants go forward, and then demand goes back. */
#include "optimize/optimizer.h"
#include "optimize/stages.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "optimize/pipeline.def"
#undef RULE

enum {
  CONSTANTS_FORWARDED,
  OUTPUT_STORES_REMOVED,
  COMPONENTS_REMOVED,
  OUTPUTS_REMOVED,
  OWN_TALLIES
};

static const char *const tally_names[OWN_TALLIES] = {
    [CONSTANTS_FORWARDED] = "constant-inputs-forwarded",
    [OUTPUT_STORES_REMOVED] = "output-stores-removed",
    [COMPONENTS_REMOVED] = "output-components-removed",
    [OUTPUTS_REMOVED] = "outputs-removed"};

/* In running order. */
typedef enum { VERTEX, CONTROL, EVALUATION, GEOMETRY, TASK, MESH, FRAGMENT, NO_RANK } Rank;

/* For each stage, a bit for those that may come just before it. */
static const uint8_t may_follow[NO_RANK] = {[CONTROL] = 1 << VERTEX,
                                            [EVALUATION] = 1 << CONTROL,
                                            [GEOMETRY] = 1 << VERTEX | 1 << EVALUATION,
                                            [MESH] = 1 << TASK,
                                            [FRAGMENT] = 1 << VERTEX | 1 << EVALUATION |
                                                         1 << GEOMETRY | 1 << MESH};

/* The optimizer runs once on a job, as it relies on the index of the input. A stage is optimized
 * alone, after it is given constants, and after a change to its outputs and to its inputs. */
enum { MOST_RUNS = 4 };

typedef struct {
  Job runs[MOST_RUNS]; /* each has the result of the one before as its input */
  Job *job;            /* the latest */
  spvk_opt_options options;
  Tally tallies[TALLY_COUNT + OWN_TALLIES]; /* over all runs of the optimizer */
} Stage;

typedef struct {
  Stage *stages[NO_RANK]; /* in running order */
  uint32_t count;
} Chain;

static Rank rank_of(uint32_t model) {
  switch (model) {
  case ExecutionModel_Vertex: return VERTEX;
  case ExecutionModel_TessellationControl: return CONTROL;
  case ExecutionModel_TessellationEvaluation: return EVALUATION;
  case ExecutionModel_Geometry: return GEOMETRY;
  case ExecutionModel_TaskNV:
  case ExecutionModel_TaskEXT: return TASK;
  case ExecutionModel_MeshNV:
  case ExecutionModel_MeshEXT: return MESH;
  case ExecutionModel_Fragment: return FRAGMENT;
  default: return NO_RANK;
  }
}

static Node *entry_point_of(const Stage *stage) {
  return ir_first(&stage->job->ir, ir_section(&stage->job->ir, SECTION_ENTRY_POINTS));
}

static bool refuse(Stage *stage, const char *reason) {
  job_error(stage->job, RULE_OPTIMIZE_STAGES, entry_point_of(stage), "%s", reason);
  return false;
}

static bool put_in_order(Chain *chain, Stage *stages, size_t count) {
  Stage *by_rank[NO_RANK] = {0};
  for (Stage *stage = stages; stage < stages + count; stage++) {
    const Rank rank = rank_of(common_model(&stage->job->ir));
    if (!ir_exists(entry_point_of(stage))) return refuse(stage, "the module has no entry point");
    if (entry_point_of(stage)->next)
      return refuse(stage, "the module has several entry points; choose one first, with the edit "
                           "keep-entry");
    if (rank == NO_RANK) return refuse(stage, "this is no stage of a graphics pipeline");
    if (by_rank[rank]) return refuse(stage, "an earlier module is for the same stage");
    by_rank[rank] = stage;
  }
  for (uint32_t rank = 0, previous = 0; rank < NO_RANK; rank++) {
    if (!by_rank[rank]) continue;
    if (chain->count && !(may_follow[rank] >> previous & 1))
      return refuse(by_rank[rank], "this stage cannot come straight after the one before it");
    chain->stages[chain->count++] = by_rank[rank];
    previous = rank;
  }
  return true;
}

static bool all_is_well(const Chain *chain) {
  for (uint32_t i = 0; i < chain->count; i++)
    if (job_failed(chain->stages[i]->job)) return false;
  return true;
}

/* Specializing, legalizing and explaining are for the first run alone. */
static void optimize_stage(Stage *stage) {
  Job *job = stage->job;
  optimize_job(job, &stage->options);
  if (job_failed(job)) return;
  for (size_t i = 0; i < TALLY_COUNT; i++)
    stage->tallies[i] =
        (Tally){job->tallies[i].name, stage->tallies[i].count + job->tallies[i].count};
  job->tallies = stage->tallies;
  job->tally_count = COUNT_OF(stage->tallies);
  stage->options.specialization = NULL;
  stage->options.flags &= ~(OPT_FLAG(FREEZE) | OPT_FLAG(EXPLAIN));
  stage->options.passes &= ~PASS(LEGALIZE);
}

static void optimize_again(Stage *stage) {
  WordList words;
  job_verify(stage->job, NULL, "joining stages");
  if (job_failed(stage->job) || !ir_write(&stage->job->ir, KEEP_IDS, &words)) return;
  if (!job_open(++stage->job, &stage->options.allocator, NULL, words.items,
                words.count * sizeof *words.items, (Validation){.is_skipped = true}))
    return;
  stage->job->is_validated = stage->runs[0].is_validated;
  optimize_stage(stage);
}

static uint32_t count_up(Stage *stage, size_t kind, uint32_t count) {
  stage->tallies[TALLY_COUNT + kind].count += count;
  return count;
}

static bool find_boundary(Boundary *boundary, Stage *before, Stage *after) {
  return find_ports(&boundary->outputs, &before->job->ir, StorageClass_Output) &&
         find_ports(&boundary->inputs, &after->job->ir, StorageClass_Input);
}

static void carry_forward(Stage *before, Stage *after) {
  Boundary boundary;
  if (find_boundary(&boundary, before, after) &&
      count_up(after, CONSTANTS_FORWARDED, forward_constants(&boundary)))
    optimize_again(after);
}

static void carry_back(Stage *before, Stage *after) {
  Boundary boundary;
  if (!find_boundary(&boundary, before, after)) return;
  Demand demand = demand_of(&boundary.inputs);
  demand.built_ins = OPTIONAL_BUILT_INS;
  uint32_t narrowed = 0, removed = count_up(before, OUTPUT_STORES_REMOVED,
                                            remove_undemanded_stores(&boundary.outputs, &demand));
  if (!((before->options.flags | after->options.flags) & OPT_FLAG(KEEP_INTERFACE))) {
    narrowed = count_up(before, COMPONENTS_REMOVED, narrow_vectors(&boundary));
    removed += count_up(before, OUTPUTS_REMOVED, unlist_unmatched_outputs(&boundary));
  }
  if (narrowed) optimize_again(after);
  if (narrowed || removed) optimize_again(before);
}

static void optimize_chain(const Chain *chain) {
  Stage *const *stages = chain->stages;
  for (uint32_t i = 0; i < chain->count; i++) optimize_stage(stages[i]);
  for (uint32_t i = 1; i < chain->count && all_is_well(chain); i++)
    carry_forward(stages[i - 1], stages[i]);
  for (uint32_t i = chain->count; i > 1 && all_is_well(chain); i--)
    carry_back(stages[i - 2], stages[i - 1]);
}

static bool open_stage(Stage *stage, const spvk_stage_module *module) {
  stage->options = module->options ? *module->options : default_opt_options(NULL);
  for (size_t i = 0; i < OWN_TALLIES; i++) stage->tallies[TALLY_COUNT + i].name = tally_names[i];
  stage->job = stage->runs;
  return job_open(stage->job, &stage->options.allocator, NULL, module->data, module->size,
                  stage->options.validation);
}

/* The findings are those about the caller's module, unless a later run has failed. */
static spvk_status close_stage(Stage *stage, spvk_binary **binary, spvk_report **report) {
  spvk_status status = job_close(stage->job, binary, report);
  while (stage->job != stage->runs) {
    const bool takes_findings = --stage->job == stage->runs && status == SPVK_OK && report;
    if (takes_findings) spvk_report_destroy(*report);
    const spvk_status earlier = job_close(stage->job, NULL, takes_findings ? report : NULL);
    if (earlier != SPVK_OK) status = earlier;
  }
  return status;
}

/* A stage may depend on any change to another, so there are results for all or for none. */
static spvk_status close_stages(Stage *stages, size_t count, spvk_binary **binaries,
                                spvk_report **reports) {
  spvk_status status = SPVK_OK;
  for (size_t i = 0; i < count; i++) {
    const spvk_status own = close_stage(&stages[i], &binaries[i], reports ? &reports[i] : NULL);
    if (own != SPVK_OK && status != SPVK_OUT_OF_MEMORY) status = own;
  }
  for (size_t i = 0; i < count && status != SPVK_OK; i++) {
    spvk_binary_destroy(binaries[i]);
    binaries[i] = NULL;
    if (!reports || status == SPVK_INVALID) continue;
    spvk_report_destroy(reports[i]);
    reports[i] = NULL;
  }
  return status;
}

spvk_status spvk_optimize_pipeline(const spvk_stage_module *modules, size_t count,
                                   spvk_binary **binaries, spvk_report **reports) {
  for (size_t i = 0; i < count; i++) {
    binaries[i] = NULL;
    if (reports) reports[i] = NULL;
  }
  if (!count) return SPVK_BAD_ARGUMENT;
  Arena arena;
  arena_init(&arena, modules->options ? &modules->options->allocator : NULL, NULL);
  Stage *stages = ARENA_NEW(&arena, Stage, count);
  Chain chain = {0};
  bool are_open = stages;
  for (size_t i = 0; stages && i < count; i++) are_open &= open_stage(&stages[i], &modules[i]);
  if (are_open && put_in_order(&chain, stages, count)) optimize_chain(&chain);
  const spvk_status status =
      stages ? close_stages(stages, count, binaries, reports) : SPVK_OUT_OF_MEMORY;
  arena_release(&arena);
  return status;
}
