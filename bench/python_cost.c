/* The C side of python_cost.py, which loads it: the library called in a plain loop. */
#include "spvkit/validate.h"

typedef struct {
  const void *data;
  size_t size;
  size_t env;
} Module;

/* Gives how many are valid. */
size_t validate_all(const Module *modules, size_t count) {
  enum { MOST_ENVS = 64 };
  spvk_val_options *by_env[MOST_ENVS] = {0};
  size_t valid = 0;
  for (const Module *module = modules; module < modules + count; module++) {
    spvk_val_options **options = &by_env[module->env];
    if (!*options && (*options = spvk_val_options_create(NULL)))
      spvk_val_options_set_env(*options, (spvk_env)module->env);
    spvk_report *report;
    valid += spvk_validate(module->data, module->size, *options, &report) == SPVK_OK;
    spvk_report_destroy(report);
  }
  for (size_t env = 0; env < MOST_ENVS; env++) spvk_val_options_destroy(by_env[env]);
  return valid;
}
