/* The steps of legalization, each by itself. */
#include "edit/resources/edits.h"
#include "rewrite/rewrite.h"

void flatten_arrays(Job *job, const char *argument) {
  (void)argument;
  flatten_resource_arrays(&job->ir);
  FOR_EACH_IN_SECTION(global, &job->ir, SECTION_GLOBALS)
    if (is_nested_resource_array(&job->ir, global))
      job_error(job, RULE_EDIT_UNSUITED, global, STAYS_NESTED, job_origin_id(job, global));
}

void mend_all_pointer_types(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  uint64_t budget = edit_budget(ir);
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) mend_pointer_types(ir, node, &budget);
}

void mend_all_interpolants(Job *job, const char *argument) {
  (void)argument;
  FOR_EACH_FUNCTION(function, &job->ir) mend_interpolants(&job->ir, function);
}

void merge_interlocks(Job *job, const char *argument) {
  (void)argument;
  place_interlocks(&job->ir);
}

void mend_all_forward_references(Job *job, const char *argument) {
  (void)argument;
  mend_forward_references(&job->ir);
}

void drop_invalid_opcodes(Job *job, const char *argument) {
  (void)argument;
  replace_invalid_opcodes(job);
}
