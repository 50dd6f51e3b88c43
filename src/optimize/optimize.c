/* The optimizer's plan for a module. */
#include "base/limits.h"
#include "ir/unused.h"
#include "optimize/optimizer.h"
#include "rewrite/rewrite.h"

static uint32_t unused_kinds(const Optimizer *o) {
  const uint32_t passes = o->passes, flags = o->flags;
  return (passes & PASS(UNUSED_FUNCTIONS) ? UNUSED_FUNCTIONS : 0) |
         (passes & PASS(UNUSED_CONSTANTS) ? UNUSED_CONSTANTS : 0) |
         (passes & PASS(UNUSED_TYPES) ? UNUSED_TYPES : 0) |
         (passes & PASS(UNUSED_VARIABLES) ? UNUSED_VARIABLES : 0) |
         (flags & OPT_FLAG(KEEP_SPEC_CONSTANTS) ? 0 : UNUSED_SPEC_CONSTANTS) |
         (flags & OPT_FLAG(KEEP_BINDINGS) ? 0 : UNUSED_BINDINGS) |
         (flags & OPT_FLAG(KEEP_INTERFACE) ? 0 : UNUSED_LISTED);
}

static const char *const tally_names[TALLY_COUNT] = {
    [CALLS_INLINED] = "calls-inlined",         [VARIABLES_LOCALIZED] = "variables-localized",
    [VARIABLES_SPLIT] = "variables-split",     [VARIABLES_PROMOTED] = "variables-promoted",
    [COPIES_PROPAGATED] = "copies-propagated", [VALUES_SIMPLIFIED] = "values-simplified",
    [VALUES_SHARED] = "values-shared",         [LOADS_FORWARDED] = "loads-forwarded",
    [LOADS_NARROWED] = "loads-narrowed",       [BRANCHES_DECIDED] = "branches-decided",
    [LOOPS_UNROLLED] = "loops-unrolled",       [INSTRUCTIONS_REMOVED] = "instructions-removed",
    [BLOCKS_MERGED] = "blocks-merged",         [BRANCHES_FLATTENED] = "branches-flattened",
    [GLOBALS_REMOVED] = "globals-removed",     [MEMBERS_REMOVED] = "members-removed",
};

enum {
  FUNCTION_PASSES = (PASS(UNUSED_FUNCTIONS) - 1) | PASS(MERGE_RETURNS),
  PASSES_TO_LEGALIZE = PASSES_FOR_SPEED & ~PASS(SELECTS),
  GLOBAL_KINDS = UNUSED_FUNCTIONS | UNUSED_CONSTANTS | UNUSED_TYPES | UNUSED_VARIABLES
};

static void set_budgets(Optimizer *o) {
  const uint64_t size = o->job->module.instruction_count;
  const uint64_t spare = runs(o, PASS(LEGALIZE)) ? LIMIT_LEGALIZING : 0;
  const uint64_t growth = spare + LIMIT_GROWTH + LIMIT_GROWTH_PER_INSTRUCTION * size;
  o->inlining_left = spare + LIMIT_INLINING + LIMIT_INLINING_PER_INSTRUCTION * size;
  o->unrolling_left = o->splits_left = growth;
  o->junctions_left = 8 * growth;
  o->steps_left = 32 * growth;
}

/* In these, one instruction goes on in the next, or exists only under some specialization. */
static bool is_beyond_passes(const Module *module) {
  return has_capability(module, Capability_LongCompositesINTEL) ||
         has_capability(module, Capability_SpecConditionalINTEL);
}

static void explain(Optimizer *o) {
  IntMap told_calls = {0};
  FOR_EACH_FUNCTION(function, o->ir) {
    if (!function->first) continue;
    start_function(o, function);
    if (!flow_build(&o->flow, o->ir, function)) return;
    explain_calls(o, &told_calls);
    if (o->flow.is_tangled)
      job_warning(o->job, RULE_OPTIMIZE_FUNCTION, function,
                  "the function was left as it is: a cycle in it has more than one way in");
    else if (runs(o, PASS(UNROLL)))
      explain_loops(o);
  }
}

static void run_passes(Optimizer *o, const spvk_opt_options *options) {
  specialize_constants(o, options->specialization);
  if (has_failed(o)) return;
  if (is_beyond_passes(&o->job->module)) {
    if (o->flags & OPT_FLAG(EXPLAIN))
      job_warning(o->job, RULE_OPTIMIZE_FUNCTION, NULL,
                  "the module was left as it is: it has continued or conditional instructions");
    return;
  }
  survey_globals(o);
  if (runs(o, PASS(SIMPLIFY))) ir_merge_twins(o->ir, false);
  if (runs(o, FUNCTION_PASSES)) optimize_functions(o);
  if (runs(o, PASS(LEGALIZE))) legalize_module(o);
  if (runs(o, PASS(UNUSED_MEMBERS)) && !has_failed(o)) remove_unused_members(o);
  const uint32_t kinds = unused_kinds(o);
  if (kinds & GLOBAL_KINDS && !has_failed(o))
    o->tallies[GLOBALS_REMOVED].count += ir_remove_unused(o->ir, kinds);
  if (!has_failed(o)) hide_unfit_constants(o);
  /* An instruction whose forward reference has gone may not keep the opcode for that. */
  if (runs(o, PASS(LEGALIZE)) ||
      has_extension(&o->job->module, SPV_KHR_relaxed_extended_instruction))
    mend_forward_references(o->ir);
  job_verify(o->job, NULL, "removing what is unused");
  if (runs(o, PASS(LEGALIZE))) report_unresolved(o);
  if (o->flags & OPT_FLAG(EXPLAIN) && !has_failed(o)) explain(o);
}

void optimize_job(Job *job, const spvk_opt_options *options) {
  enum { SCRATCH_PER_WORD = 16 };
  Optimizer o = {.job = job, .ir = &job->ir, .passes = options->passes, .flags = options->flags};
  o.tallies = ARENA_RAW(&job->arena, Tally, TALLY_COUNT);
  if (!o.tallies) return;
  for (size_t i = 0; i < TALLY_COUNT; i++) o.tallies[i] = (Tally){tally_names[i], 0};
  job->tallies = o.tallies;
  job->tally_count = TALLY_COUNT;
  job->numbering = o.flags & OPT_FLAG(KEEP_IDS) ? KEEP_IDS : COMPACT_IDS;
  if (runs(&o, PASS(LEGALIZE))) o.passes |= PASSES_TO_LEGALIZE;
  set_budgets(&o);
  arena_init(&o.scratch, &job->arena.allocator, NULL);
  arena_expect(&o.scratch, (size_t)job->module.binary.count * SCRATCH_PER_WORD);
  run_passes(&o, options);
  job->arena.failed |= o.scratch.failed;
  arena_release(&o.scratch);
}

spvk_status spvk_optimize(const void *data, size_t size, const spvk_opt_options *options,
                          spvk_binary **binary, spvk_report **report) {
  const spvk_opt_options defaults = default_opt_options(NULL);
  if (!options) options = &defaults;
  ArenaSeed seed;
  Job job;
  if (job_open(&job, &options->allocator, &seed, data, size, options->validation))
    optimize_job(&job, options);
  return job_close(&job, binary, report);
}
