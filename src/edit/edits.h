/* The edits, each of which has a row in the table of edit.c. */
#ifndef EDIT_EDITS_H
#define EDIT_EDITS_H

#include "ir/job.h"
#include "spvkit/edit.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "edit/edit.def"
#undef RULE

/* `argument` has passed the row's check, or is NULL. A failure is reported with job_error. */
typedef void Edit(Job *job, const char *argument);

typedef struct {
  spvk_edit_kind kind;
  const char *argument;
} Step;

typedef struct {
  const Step *items;
  uint32_t count;
  bool ignores_missing;
} StepRun;

/* Makes several steps at once, so that each speaks of the module as it was before all of them. */
typedef void JointEdit(Job *job, StepRun steps);

/* An index of the module as it now is, for the analyses that need one. Its ids are not the Ir's. */
typedef struct {
  Arena arena;
  Module module;
  Types types;
} Snapshot;

/* False if memory ran out, or if the module does not parse, as can happen without validation. It
 * wants drop_snapshot either way. */
bool take_snapshot(Job *job, Snapshot *snapshot);
void drop_snapshot(Job *job, Snapshot *snapshot);

/* strip.c */
Edit strip_debug, strip_reflection, strip_non_semantic, strip_all;

/* Removes non-semantic instructions and debug information, with all such that use them, and the
 * declarations that only they needed. */
typedef bool NodeFilter(const Ir *ir, const Node *node);
void remove_descriptions(Ir *ir, NodeFilter *goes);

/* tidy.c */
Edit flatten_decorations, remove_duplicates, unify_constants, trim_interfaces;

/* ir_update_interfaces, and the error for when that or ir_visit_entry_points gives up. */
void update_interfaces(Job *job, bool drops_unused);
void refuse_shared_code(Job *job);

/* Flattens the groups only if one of them has this decoration. */
void flatten_groups_with(Job *job, uint32_t decoration);

/* canonical_ids.c and capabilities.c */
Edit make_ids_canonical, trim_capabilities;

/* entry_points.c */
JointEdit keep_entry_points, rename_entry_points;
bool is_renaming(const char *argument);

/* moves.c */
JointEdit make_moves;
Edit switch_set;
bool is_rebinding(const char *argument);
bool is_move_of_set(const char *argument);
bool is_shift_of_set(const char *argument);
bool is_relocation(const char *argument);
bool is_pair(const char *argument);

/* Reads "N:N", and gives the text that follows, or NULL. It passes NULL on. */
const char *read_pair(const char *text, uint32_t pair[2]);

/* in_place.c: gives the job's input the sets, bindings and locations that its Ir has, or fails. */
void patch_moved_numbers(Job *job, void *input);

#endif
