/* The list of edits, and the run through it. */
#include "spvkit/edit.h"

#include "edit/edits.h"

static void compact_ids(Job *job, const char *argument) {
  (void)argument;
  job->numbering = COMPACT_IDS;
}

typedef struct {
  const char *name;
  Edit *make;
  const char *form;                    /* of the argument; NULL if it takes none */
  bool (*takes)(const char *argument); /* NULL if any text will do */
} Kind;

static const Kind kinds[] = {
    [SPVK_EDIT_STRIP_DEBUG] = {"strip-debug", .make = strip_debug},
    [SPVK_EDIT_COMPACT_IDS] = {"compact-ids", .make = compact_ids},
};

const char *spvk_edit_kind_name(spvk_edit_kind kind) {
  return (size_t)kind < COUNT_OF(kinds) ? kinds[kind].name : NULL;
}

const char *spvk_edit_kind_argument(spvk_edit_kind kind) {
  return (size_t)kind < COUNT_OF(kinds) ? kinds[kind].form : NULL;
}

bool spvk_edit_kind_at(size_t index, spvk_edit_kind *kind) {
  for (size_t value = 0; value < COUNT_OF(kinds); value++) {
    if (!kinds[value].name || index--) continue;
    *kind = (spvk_edit_kind)value;
    return true;
  }
  return false;
}

bool spvk_edit_kind_by_name(const char *name, spvk_edit_kind *kind) {
  for (size_t value = 0; value < COUNT_OF(kinds); value++) {
    if (!kinds[value].name || strcmp(kinds[value].name, name) != 0) continue;
    *kind = (spvk_edit_kind)value;
    return true;
  }
  return false;
}

static bool suits(const Kind *kind, const char *argument) {
  return kind->form ? argument && (!kind->takes || kind->takes(argument)) : !argument;
}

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
  if (!spvk_edit_kind_name(kind) || !suits(&kinds[kind], argument)) return SPVK_BAD_ARGUMENT;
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
