/* The list of edits, and the run through it. */
#include "spvkit/edit.h"

#include "edit/edits.h"

static void compact_ids(Job *job, const char *argument) {
  (void)argument;
  job->numbering = COMPACT_IDS;
}

static const struct {
  const char *name;
  Edit *make;
  bool (*takes)(const char *argument); /* NULL if it takes none */
} kinds[] = {
    [SPVK_EDIT_STRIP_DEBUG] = {"stripping debug information", strip_debug, NULL},
    [SPVK_EDIT_COMPACT_IDS] = {"compacting ids", compact_ids, NULL},
};

typedef struct {
  spvk_edit_kind kind;
  const char *argument;
} Step;

struct spvk_edits {
  Arena arena;
  LIST(Step) steps;
  Validation validation;
};

spvk_edits *spvk_edits_create(const spvk_allocator *allocator) {
  return arena_create_owner(allocator, sizeof(spvk_edits));
}

void spvk_edits_destroy(spvk_edits *edits) {
  if (edits) arena_release(&edits->arena);
}

spvk_status spvk_edits_add(spvk_edits *edits, spvk_edit_kind kind, const char *argument) {
  if ((size_t)kind >= COUNT_OF(kinds) || !kinds[kind].make ||
      (kinds[kind].takes ? !argument || !kinds[kind].takes(argument) : argument != NULL))
    return SPVK_BAD_ARGUMENT;
  const Step step = {kind,
                     argument ? arena_copy_text(&edits->arena, argument, strlen(argument)) : NULL};
  return (!argument || step.argument) && LIST_ADD(&edits->arena, edits->steps, step)
             ? SPVK_OK
             : SPVK_OUT_OF_MEMORY;
}

void spvk_edits_set_validation(spvk_edits *edits, bool on, const spvk_val_options *options) {
  edits->validation = (Validation){options, !on};
}

spvk_status spvk_edit(const void *data, size_t size, const spvk_edits *edits, spvk_binary **binary,
                      spvk_report **report) {
  ArenaSeed seed;
  Job job;
  job_open(&job, &edits->arena.allocator, &seed, data, size, edits->validation);
  for (uint32_t i = 0; i < edits->steps.count && !job_failed(&job); i++) {
    const Step *step = &edits->steps.items[i];
    kinds[step->kind].make(&job, step->argument);
    job_verify(&job, NULL, kinds[step->kind].name);
  }
  return job_close(&job, binary, report);
}
