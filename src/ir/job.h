/* What every public function that turns one module into another does: validate, load, hear of
 * faults, write. */
#ifndef IR_JOB_H
#define IR_JOB_H

#include "binary/made.h"
#include "ir/load.h"
#include "ir/verify.h"
#include "ir/write.h"
#include "report/findings.h"
#include "spvkit/validate.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "ir/job.def"
#undef RULE

/* How the input is checked. All zeros is by the validator's defaults. */
typedef struct {
  const spvk_val_options *options;
  bool is_skipped;
} Validation;

/* Like spvk_validate, but NULL options are the defaults with this allocator. */
spvk_status validate_with(const spvk_allocator *allocator, const void *data, size_t size,
                          const spvk_val_options *options, spvk_report **report);

typedef struct {
  Arena arena;
  Module module; /* the input, as it was */
  Ir ir;
  Loading loading;
  Numbering numbering; /* KEEP_IDS to start with */
  Findings findings;
  Types types; /* of the input; built for the first finding */
  bool is_validated;
  const spvk_val_options *target; /* has the environment; may be NULL */
  spvk_status status;             /* of opening */
  spvk_report *refusal;           /* the validator's findings */
  const Tally *tallies;
  size_t tally_count;
} Job;

/* Whether the module is loaded. Wants job_close either way. `seed` may be NULL. */
bool job_open(Job *job, const spvk_allocator *allocator, ArenaSeed *seed, const void *data,
              size_t size, Validation validation);

/* The same for an index that outlives the job, which only reads it. */
bool job_open_indexed(Job *job, const spvk_allocator *allocator, const Module *module,
                      bool is_valid);

/* Whether there is no point in going on. */
static inline bool job_failed(const Job *job) {
  return job->status != SPVK_OK || ir_failed(&job->ir) || job->findings.error_count;
}

/* The node of one of the input's ids, or none. */
static inline Node *job_node_of(const Job *job, uint32_t id) {
  return ir_resolve(&job->ir, job->loading.refs[slot_of(&job->module, id)]);
}

/* The id, for %I, of the input's instruction that a node comes from; 0 if there is none. */
uint32_t job_origin_id(const Job *job, const Node *node);

/* A finding at the instruction that `node`, which may be NULL, comes from. After an error no module
 * is written. See add_message for the format. */
void job_error(Job *job, const Rule *rule, const Node *node, const char *format, ...);
void job_warning(Job *job, const Rule *rule, const Node *node, const char *format, ...);
void job_note(Job *job, const Node *node, const char *format, ...);

/* Runs the verifier on a function, or on everything if that is NULL, in the builds that have it. */
void job_verify(Job *job, const Node *function, const char *pass);

/* Writes the module, unless the job has failed, hands over the results, and frees the rest.
 * `binary` and `report` may be NULL. */
spvk_status job_close(Job *job, spvk_binary **binary, spvk_report **report);

#endif
