/* Turns the words that say what a case runs into calls of the public interface. */
#ifndef TESTS_CHANGE_RUNNER_PLAN_H
#define TESTS_CHANGE_RUNNER_PLAN_H

#include "lines.h"
#include "spvkit/spvkit.h"

typedef struct {
  const uint32_t *words;
  size_t count;
  const spvk_val_options *validation; /* NULL to go without */
  const spvk_allocator *allocator;
  spvk_binary *binary; /* these two are for the caller to destroy */
  spvk_report *report;
} Change;

/* Gives SPVK_BAD_ARGUMENT for a word that means nothing. */
spvk_status run_plan(Lines plan, Change *change);

#endif
