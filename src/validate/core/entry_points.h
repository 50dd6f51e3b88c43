/* Entry points by their function. Execution modes belong to the function, so all of a function's
 * entry points share them, and they are looked at once. */
#ifndef VALIDATE_CORE_ENTRY_POINTS_H
#define VALIDATE_CORE_ENTRY_POINTS_H

#include "validate/checker.h"

static inline bool is_first_of_function(const Module *module, const EntryPoint *entry) {
  const uint32_t link = (uint32_t)(entry - module->entry_points.items) + 1;
  return module->functions.items[entry->function].first_entry_point == link;
}

/* Visits the first entry point of each function that has any. */
#define FOR_EACH_ENTRY_FUNCTION(entry, module)                                                     \
  for (uint32_t entry##_index = 0; entry##_index < (module)->entry_points.count; entry##_index++)  \
    for (const EntryPoint *entry = &(module)->entry_points.items[entry##_index];                   \
         (entry) && is_first_of_function(module, entry); (entry) = NULL)

/* The stages of a function's own entry points, bar conditional ones. */
Stages entry_stages_of(const Module *module, uint32_t function);

/* A function's first entry point of one of some stages. It must have one. */
Inst entry_point_of_stage(const Module *module, uint32_t function, Stages stages);

#endif
