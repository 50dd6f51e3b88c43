/* The edits of a stage's inputs and outputs. */
#ifndef EDIT_PORTS_EDITS_H
#define EDIT_PORTS_EDITS_H

#include "base/limits.h"
#include "edit/edits.h"

/* Fails the job if the module has grown out of proportion to the input. */
static inline bool has_outgrown(Job *job) {
  const uint64_t size = job->module.instruction_count;
  if (!job_failed(job) && job->ir.node_count > LIMIT_EDITING + LIMIT_EDITING_PER_INSTRUCTION * size)
    job_error(job, RULE_CHANGE_LIMIT, NULL, "the edit would make the module too large");
  return job_failed(job);
}

/* split_ports.c */
Edit split_ports;

/* shorten_ports.c */
Edit shorten_inputs, shorten_vertex_inputs, shorten_outputs;

/* live_inputs.c */
Edit drop_output_stores;
bool is_demand(const char *argument);

#endif
