#include "reduce/steps.h"

#include "reduce/cutter.h"
#include "spvkit/optimize.h"

#define PASS(name) (1u << SPVK_PASS_##name)

typedef struct {
  const char *description;
  Cut *cut;
  bool is_local;   /* it can keep to one function */
  uint32_t passes; /* of the optimizer, for a step that has no cut. That is one site. */
} Step;

/* Large cuts come first, and among them those that a test is least likely to mind. */
static const Step steps[] = {
    {"removing debug information", .cut = cut_debug_info},
    {"removing entry points", .cut = cut_entry_points},
    {"removing functions", .cut = cut_functions},
    {"flattening functions", .cut = flatten_functions, .is_local = true},
    {"removing constructs", .cut = cut_constructs, .is_local = true},
    {"removing dead code", .passes = PASS(DEAD_CODE)},
    {"removing instructions", .cut = cut_instructions, .is_local = true},
    {"removing unused declarations", .cut = cut_unused},
    {"flattening constructs", .cut = flatten_constructs, .is_local = true},
    {"choosing branches", .cut = choose_branches, .is_local = true},
    {"opening loops", .cut = open_loops, .is_local = true},
    {"removing cases", .cut = cut_cases, .is_local = true},
    {"joining blocks", .cut = join_blocks, .is_local = true},
    {"moving functions into their callers", .cut = splice_functions},
    {"inlining", .passes = PASS(INLINE) | PASS(UNUSED_FUNCTIONS)},
    {"turning variables into values", .passes = PASS(LOCALIZE) | PASS(PROMOTE)},
    {"simplifying", .passes = PASS(SIMPLIFY)},
    {"bypassing instructions", .cut = bypass_instructions, .is_local = true},
    {"removing parameters", .cut = cut_parameters},
    {"removing declarations", .cut = cut_globals},
    {"removing members", .cut = cut_members},
    {"removing decorations", .cut = cut_decorations},
    {"removing capabilities and modes", .cut = cut_preamble},
    {"compacting ids", .cut = cut_id_gaps},
};

const uint32_t step_count = COUNT_OF(steps);

const char *step_description(uint32_t step) { return steps[step].description; }

static uint64_t fingerprint_of(const uint32_t *words, size_t count) {
  uint64_t hash = 0;
  for (size_t i = 0; i < count; i++) hash = hash_word(hash, words[i]);
  return hash;
}

static NO_INLINE spvk_status cut(const ReduceOptions *options, const spvk_binary *from, Order order,
                                 Attempt *attempt) {
  ArenaSeed seed;
  Job job;
  Cutter cutter = {.job = &job, .ir = &job.ir, .first = order.first, .end = order.end};
  WordList compact;
  if (job_open(&job, &options->allocator, &seed, from->words, 4 * from->word_count,
               (Validation){.is_skipped = true})) {
    if (options->function) cutter.only_function = job_node_of(&job, options->function);
    classify_types(&cutter);
    steps[order.step].cut(&cutter);
  }
  attempt->site_count = cutter.site_count;
  if (cutter.cut_count) {
    mend_module(&job.ir);
    if (ir_write(&job.ir, COMPACT_IDS, &compact))
      attempt->fingerprint = fingerprint_of(compact.items, compact.count);
  } else if (job.status == SPVK_OK && !job.arena.failed) {
    job.status = SPVK_END; /* so that nothing is written */
  }
  return job_close(&job, &attempt->binary, NULL);
}

static spvk_status optimize(const ReduceOptions *options, const spvk_binary *from, uint32_t passes,
                            Attempt *attempt) {
  spvk_opt_options *chosen = spvk_opt_options_create(&options->allocator);
  if (!chosen) return SPVK_OUT_OF_MEMORY;
  spvk_opt_options_set_recipe(chosen, SPVK_OPT_NO_PASSES);
  for (; passes; passes &= passes - 1)
    spvk_opt_options_set_pass(chosen, (spvk_opt_pass)lowest_bit(passes), true);
  spvk_opt_options_set_flag(chosen, SPVK_OPT_KEEP_IDS, true);
  spvk_opt_options_set_validation(chosen, false, NULL);
  const spvk_status status =
      spvk_optimize(from->words, 4 * from->word_count, chosen, &attempt->binary, NULL);
  spvk_opt_options_destroy(chosen);
  if (attempt->binary)
    attempt->fingerprint = fingerprint_of(attempt->binary->words, attempt->binary->word_count);
  return status;
}

bool attempt_step(const ReduceOptions *options, const spvk_binary *from, Order order,
                  Attempt *attempt) {
  const Step *step = &steps[order.step];
  *attempt = (Attempt){0};
  if (options->function && !step->is_local) return true;
  if (step->cut) return cut(options, from, order, attempt) != SPVK_OUT_OF_MEMORY;
  attempt->site_count = 1;
  return order.first == order.end ||
         optimize(options, from, step->passes, attempt) != SPVK_OUT_OF_MEMORY;
}
