#include "ir/job.h"

enum { MOST_FINDINGS = 100, ROOM_PER_INPUT_BYTE = 24 };

static Inst origin_of(const Job *job, const Node *node) {
  return node && node->origin ? inst_at(&job->module, node->origin) : no_inst(&job->module);
}

uint32_t job_origin_id(const Job *job, const Node *node) { return result_id(origin_of(job, node)); }

static void add_finding(Job *job, FindingKind kind, const Node *node, const char *format,
                        va_list arguments) {
  Subject *subject = &job->findings.subject;
  if (!subject->types && !types_build(&job->types, &job->arena, &job->module)) return;
  subject->types = &job->types;
  findings_add(&job->findings, &kind, origin_of(job, node), format, arguments);
}

void job_error(Job *job, const Rule *rule, const Node *node, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_finding(job, (FindingKind){.rule = rule}, node, format, arguments);
  va_end(arguments);
}

void job_warning(Job *job, const Rule *rule, const Node *node, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_finding(job, (FindingKind){.rule = rule, .severity = SPVK_SEVERITY_WARNING}, node, format,
              arguments);
  va_end(arguments);
}

void job_note(Job *job, const Node *node, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_note(&job->findings, origin_of(job, node), format, arguments);
  va_end(arguments);
}

/* The validator's defaults have no allocator of the caller's. */
spvk_status validate_with(const spvk_allocator *allocator, const void *data, size_t size,
                          const spvk_val_options *options, spvk_report **report) {
  spvk_val_options *defaults = options ? NULL : spvk_val_options_create(allocator);
  if (!options && !defaults) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = spvk_validate(data, size, options ? options : defaults, report);
  spvk_val_options_destroy(defaults);
  return status;
}

static spvk_status validate(Job *job, const void *data, size_t size,
                            const spvk_val_options *options) {
  return validate_with(&job->arena.allocator, data, size, options, &job->refusal);
}

static void start(Job *job, const spvk_allocator *allocator, ArenaSeed *seed, size_t size) {
  *job = (Job){0};
  arena_init(&job->arena, allocator, seed);
  arena_expect(&job->arena, size < SIZE_MAX / ROOM_PER_INPUT_BYTE ? size * ROOM_PER_INPUT_BYTE : 0);
  job->ir.arena = &job->arena;
  job->findings = (Findings){.subject = {.module = &job->module, .scratch = &job->arena},
                             .most_errors = MOST_FINDINGS};
}

static bool load(Job *job) {
  if (job->status != SPVK_OK || !ir_init(&job->ir, &job->arena)) return false;
  if (ir_load(&job->ir, &job->module, &job->loading) == SPVK_INVALID)
    job_error(job, RULE_CHANGE_INPUT, &(const Node){.origin = job->loading.refused_at},
              "the module cannot be changed because of this instruction: %s", job->loading.refusal);
  if (!job_failed(job)) job_verify(job, NULL, "loading");
  return !job_failed(job);
}

bool job_open(Job *job, const spvk_allocator *allocator, ArenaSeed *seed, const void *data,
              size_t size, Validation validation) {
  prefetch_start(data);
  start(job, allocator, seed, size);
  job->is_validated = !validation.is_skipped;
  job->target = validation.options;
  if (job->is_validated) job->status = validate(job, data, size, validation.options);
  if (job->status != SPVK_OK) return false;
  job->status = module_build(&job->module, &job->arena, data, size, first_error_into(NULL));
  /* What cannot even be indexed is explained best by the validator. */
  if (job->status == SPVK_INVALID) job->status = validate(job, data, size, validation.options);
  return load(job);
}

bool job_open_indexed(Job *job, const spvk_allocator *allocator, const Module *module,
                      bool is_valid) {
  start(job, allocator, NULL, module->binary.count * sizeof(uint32_t));
  job->is_validated = is_valid;
  job->module = *module;
  return load(job);
}

void job_verify(Job *job, const Node *function, const char *pass) {
#ifdef SPVKIT_VERIFY
  const bool verifies = true;
#else
  const bool verifies = false;
#endif
  if (!verifies || !job->is_validated || job_failed(job)) return;
  const Verdict verdict = function ? ir_verify_function(&job->ir, function) : ir_verify(&job->ir);
  if (verdict.fault)
    job_error(job, RULE_CHANGE_FAULT, verdict.node, "%s broke an %P: %s", pass,
              verdict.node->opcode, verdict.fault);
}

static spvk_status finish(Job *job, spvk_binary **binary, spvk_report **report) {
  WordList words;
  if (job->status != SPVK_OK) {
    *report = job->refusal;
    return job->status;
  }
  spvk_report_destroy(job->refusal); /* it can hold only warnings */
  if (binary && !job_failed(job) && ir_write(&job->ir, job->numbering, &words)) {
    *binary = binary_from(&job->arena.allocator, words.items, words.count, job->tallies,
                          job->tally_count);
    if (!*binary) job->arena.failed = true;
  }
  if (job->ir.is_too_long)
    job_error(job, RULE_CHANGE_LIMIT, NULL, "an instruction would take more than 65535 words");
  return findings_finish(&job->findings, report);
}

spvk_status job_close(Job *job, spvk_binary **binary, spvk_report **report) {
  spvk_report *findings = NULL;
  if (binary) *binary = NULL;
  const spvk_status status = finish(job, binary, &findings);
  arena_release(&job->arena);
  if (binary && status != SPVK_OK) {
    spvk_binary_destroy(*binary);
    *binary = NULL;
  }
  if (report)
    *report = findings;
  else
    spvk_report_destroy(findings);
  return status;
}
