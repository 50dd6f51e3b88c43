/* A list of spirv-opt's flags, and running it in as few calls of the library as will do. */
#ifndef COMPAT_PASSES_PLAN_H
#define COMPAT_PASSES_PLAN_H

#include "common/listener.h"
#include "passes/flags.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  const PassFlag *flag;
  char *argument; /* NULL if there is none */
  bool keeps_interface;
} Step;

/* All zeros is empty. */
typedef struct {
  Step *steps;
  size_t count, capacity;
  bool lost_a_step; /* for callers that cannot be told when they add one: running then fails */
} Plan;

/* `argument` is copied, and may be NULL. False, having told the listener why, if it is refused. */
bool dropin_plan_add(Plan *plan, const PassFlag *flag, const char *argument, bool keeps_interface,
                     Listener listener);

/* The same for text such as "--scalar-replacement=100". */
bool dropin_plan_add_text(Plan *plan, const char *text, bool keeps_interface, Listener listener);

void dropin_plan_free(Plan *plan);

typedef struct {
  const spvk_val_options *validation; /* gives the environment, even if nothing is validated */
  bool validates_input, validates_results;
  bool keeps_bindings, keeps_interface, keeps_spec_constants;
  uint32_t max_id_bound;
  Listener listener;
  /* Each may be NULL. They take text: the module before each call and after the last, and the time
   * of each call. */
  spvk_writer print_modules, print_times;
  void *modules_user, *times_user;
} RunSettings;

/* `size` is in bytes. `*binary` is NULL unless the result is SPVK_OK; the listener hears why. */
spvk_status dropin_plan_run(const Plan *plan, const void *data, size_t size,
                            const RunSettings *settings, spvk_binary **binary);

#ifdef __cplusplus
}
#endif

#endif
