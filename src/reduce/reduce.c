/* The reducer's search. Each step tries all its sites at once, then halves, quarters and so on,
 * from the last site to the first. The steps come round until none of them helps. */
#include "spvkit/reduce.h"

#include "reduce/steps.h"

enum { BOUND_WORD = 3 };

typedef struct {
  uint32_t step;
  uint32_t run_length; /* 0 before the step has begun */
  uint32_t left;       /* the sites before this one are still to be tried at this length */
  uint32_t steps_left; /* before the search ends, if nothing more is accepted */
} Position;

struct spvk_candidate {
  spvk_candidate *previous, *next; /* among those that are out */
  spvk_binary *binary;
  uint64_t fingerprint;
  Position after;
  uint64_t generation;
};

struct spvk_reducer {
  Arena arena;
  ReduceOptions options;
  spvk_binary *best;
  uint64_t generation; /* counts the changes of `best` */
  Position position;
  IntMap rejected; /* by fingerprint */
  spvk_candidate *out;
};

spvk_reduce_options *spvk_reduce_options_create(const spvk_allocator *allocator) {
  const ReduceOptions defaults = {.allocator = allocator_or_default(allocator)};
  ReduceOptions *options = defaults.allocator.allocate(defaults.allocator.user, sizeof *options);
  if (options) *options = defaults;
  return options;
}

void spvk_reduce_options_destroy(spvk_reduce_options *options) {
  if (options) options->allocator.release(options->allocator.user, options, sizeof *options);
}

void spvk_reduce_options_set_validation(spvk_reduce_options *options, bool on,
                                        const spvk_val_options *validation) {
  options->validation = (Validation){validation, !on};
}

void spvk_reduce_options_set_function(spvk_reduce_options *options, uint32_t id) {
  options->function = id;
}

/* Checks that a module can be cut. If so, `*copy` receives it in the host's byte order. */
static NO_INLINE spvk_status admit(const ReduceOptions *options, const void *data, size_t size,
                                   spvk_binary **copy, spvk_report **report) {
  ArenaSeed seed;
  Job job;
  spvk_binary *unwritten;
  if (job_open(&job, &options->allocator, &seed, data, size, options->validation)) {
    const Binary *binary = &job.module.binary;
    const bool has_function = !options->function || function_index(&job.module, options->function);
    spvk_report_destroy(job.refusal);
    job.refusal = NULL;
    job.status = has_function ? SPVK_END : SPVK_BAD_ARGUMENT;
    if (has_function && copy &&
        !(*copy = binary_from(&options->allocator, binary->words, binary->count, NULL, 0)))
      job.status = SPVK_OUT_OF_MEMORY;
  }
  const spvk_status status = job_close(&job, &unwritten, report);
  return status == SPVK_END ? SPVK_OK : status;
}

spvk_status spvk_reducer_create(const void *data, size_t size, const spvk_reduce_options *options,
                                spvk_reducer **reducer, spvk_report **report) {
  const ReduceOptions defaults = {.allocator = allocator_or_default(NULL)};
  spvk_binary *best = NULL;
  if (!options) options = &defaults;
  *reducer = NULL;
  const spvk_status status = admit(options, data, size, &best, report);
  if (status != SPVK_OK) return status;
  if (!(*reducer = arena_create_owner(&options->allocator, sizeof **reducer))) {
    spvk_binary_destroy(best);
    return SPVK_OUT_OF_MEMORY;
  }
  (*reducer)->options = *options;
  (*reducer)->best = best;
  (*reducer)->position.steps_left = step_count;
  return SPVK_OK;
}

static void destroy_candidate(spvk_reducer *reducer, spvk_candidate *candidate) {
  const spvk_allocator *allocator = &reducer->arena.allocator;
  *(candidate->previous ? &candidate->previous->next : &reducer->out) = candidate->next;
  if (candidate->next) candidate->next->previous = candidate->previous;
  spvk_binary_destroy(candidate->binary);
  allocator->release(allocator->user, candidate, sizeof *candidate);
}

void spvk_reducer_destroy(spvk_reducer *reducer) {
  if (!reducer) return;
  while (reducer->out) destroy_candidate(reducer, reducer->out);
  spvk_binary_destroy(reducer->best);
  arena_release(&reducer->arena);
}

const spvk_binary *spvk_reducer_best(const spvk_reducer *reducer) { return reducer->best; }

/* Starts on the next length of run, or on the next step. */
static bool start_sweep(spvk_reducer *reducer) {
  Position *at = &reducer->position;
  Attempt counted = {0};
  if (at->run_length != 1 &&
      !attempt_step(&reducer->options, reducer->best, (Order){.step = at->step}, &counted))
    return false;
  const uint32_t count = counted.site_count;
  if (!count) {
    *at = (Position){.step = (at->step + 1) % step_count, .steps_left = at->steps_left - 1};
    return true;
  }
  at->run_length =
      at->run_length ? ((at->run_length < count ? at->run_length : count) + 1) / 2 : count;
  at->left = count;
  return true;
}

static bool is_smaller(const spvk_binary *binary, const spvk_binary *best) {
  return binary->word_count != best->word_count
             ? binary->word_count < best->word_count
             : binary->words[BOUND_WORD] < best->words[BOUND_WORD];
}

/* SPVK_INVALID if it is not worth a test. */
static spvk_status vet(const spvk_reducer *reducer, const Attempt *attempt) {
  const spvk_binary *binary = attempt->binary;
  const ReduceOptions *options = &reducer->options;
  if (!binary || !is_smaller(binary, reducer->best) ||
      int_map_get(&reducer->rejected, attempt->fingerprint))
    return SPVK_INVALID;
  const size_t size = 4 * binary->word_count;
  return options->validation.is_skipped ? admit(options, binary->words, size, NULL, NULL)
                                        : validate_with(&options->allocator, binary->words, size,
                                                        options->validation.options, NULL);
}

static spvk_status try_next_run(spvk_reducer *reducer, spvk_candidate **candidate) {
  const spvk_allocator *allocator = &reducer->arena.allocator;
  Position after = reducer->position;
  after.left -= after.left < after.run_length ? after.left : after.run_length;
  const Order order = {after.step, after.left, reducer->position.left};
  Attempt attempt;
  if (!attempt_step(&reducer->options, reducer->best, order, &attempt)) return SPVK_OUT_OF_MEMORY;
  spvk_status status = vet(reducer, &attempt);
  if (status == SPVK_OK && !(*candidate = allocator->allocate(allocator->user, sizeof **candidate)))
    status = SPVK_OUT_OF_MEMORY;
  if (status != SPVK_OUT_OF_MEMORY) reducer->position = after;
  if (status != SPVK_OK) {
    spvk_binary_destroy(attempt.binary);
    return status;
  }
  **candidate = (spvk_candidate){NULL,  reducer->out,       attempt.binary, attempt.fingerprint,
                                 after, reducer->generation};
  if (reducer->out) reducer->out->previous = *candidate;
  reducer->out = *candidate;
  return SPVK_OK;
}

spvk_status spvk_reducer_propose(spvk_reducer *reducer, spvk_candidate **candidate) {
  *candidate = NULL;
  if (reducer->arena.failed) return SPVK_OUT_OF_MEMORY;
  while (reducer->position.steps_left) {
    if (!reducer->position.left) {
      if (!start_sweep(reducer)) return SPVK_OUT_OF_MEMORY;
      continue;
    }
    const spvk_status status = try_next_run(reducer, candidate);
    if (status == SPVK_OK || status == SPVK_OUT_OF_MEMORY) return status;
  }
  return SPVK_END;
}

bool spvk_reducer_judge(spvk_reducer *reducer, spvk_candidate *candidate, bool is_interesting) {
  const bool is_current = candidate->generation == reducer->generation;
  if (is_current && is_interesting) {
    spvk_binary *former = reducer->best;
    reducer->best = candidate->binary;
    candidate->binary = former;
    reducer->generation++;
    reducer->position = candidate->after;
    reducer->position.steps_left = step_count + 1; /* the rest of this one, and each once more */
  } else if (is_current) {
    uint32_t *is_rejected = int_map_at(&reducer->arena, &reducer->rejected, candidate->fingerprint);
    if (is_rejected) *is_rejected = true;
  }
  destroy_candidate(reducer, candidate);
  return is_current && is_interesting;
}

const spvk_binary *spvk_candidate_binary(const spvk_candidate *candidate) {
  return candidate->binary;
}

const char *spvk_candidate_description(const spvk_candidate *candidate) {
  return step_description(candidate->after.step);
}
