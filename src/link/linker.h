/* What the steps of a link share. All inputs are loaded into one Ir, one after another. */
#ifndef LINK_LINKER_H
#define LINK_LINKER_H

#include "ir/job.h"
#include "ir/notes.h"
#include "ir/types.h"
#include "spvkit/link.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "link/link.def"
#undef RULE

/* An input is indexed again for its first finding, so that a link keeps no index. */
typedef struct {
  Arena arena; /* its own, so that the names of all inputs are never held at once */
  Module module;
  Types types;
  Findings findings;
} Complaints;

typedef struct {
  const spvk_link_input *given;
  Ref first; /* its nodes run from here to the next input's */
  uint32_t version;
  Complaints *complaints; /* or NULL */
  spvk_report *refusal;   /* the validator's findings, or NULL */
} LinkInput;

/* Types that have been found equal, though they are not yet one node. See unify.c. */
typedef struct {
  Ref *leaders; /* by Ref; 0 for a node that leads itself */
  uint32_t count;
  WordList trail; /* each change of the present comparison: a Ref, and its leader before */
  WordList pairs; /* those that are still to be compared */
  uint64_t failed_steps;
} Unifier;

typedef struct {
  Arena arena;
  Ir ir;
  LinkInput *inputs;
  uint32_t count;
  uint32_t flags; /* a bit for each spvk_link_flag */
  uint32_t error_count;
  Unifier unifier;
  bool needs_casts, has_dropped_definitions;
  bool needs_new_interfaces; /* an entry point may reach, or have to list, other variables now */
} Linker;

static inline bool link_allows(const Linker *linker, spvk_link_flag flag) {
  return linker->flags >> flag & 1;
}

static inline bool link_failed(const Linker *linker) {
  return linker->error_count || ir_failed(&linker->ir);
}

/* complaints.c */

/* The input that a node was loaded from. Takes log n steps. */
LinkInput *input_of(const Linker *linker, const Node *node);
const char *input_name(Linker *linker, const LinkInput *input);

static inline const char *file_of(Linker *linker, const Node *node) {
  return input_name(linker, input_of(linker, node));
}

/* A finding in an input, at an offset or 0, and one at the instruction that a node came from. See
 * add_message for the format. */
void input_error(Linker *linker, LinkInput *input, uint32_t at, const Rule *rule,
                 const char *format, ...);
void link_error(Linker *linker, const Node *node, const Rule *rule, const char *format, ...);

/* Adds to the latest finding of the node's input. */
void link_note(Linker *linker, const Node *node, const char *format, ...);

/* A type in words, with a function's parameters or a struct's members. */
const char *spell_type(Linker *linker, const Node *type);

/* inputs.c: false if an input is no module that can be loaded. */
bool load_inputs(Linker *linker);
void check_inputs_agree(Linker *linker);

/* versions.c: rewrites what the result's version no longer has. False if nothing can need it. */
bool raise_version(Linker *linker);

/* unify.c */

/* The innermost parts in which two types differ. */
typedef struct {
  const Node *mine, *theirs;
  bool is_in_decorations;
} Difference;

/* Whether two types or constants are the same but for names. If so, join_unified makes them one. */
bool unify(Linker *linker, const Node *mine, const Node *theirs, Difference *difference);
bool join_unified(Linker *linker); /* false if there were none */

/* False once so much time has gone into comparisons that failed that no more should be tried. */
bool may_fail_again(const Linker *linker);

/* symbols.c */
void resolve_symbols(Linker *linker);

/* calls.c */
bool can_cast_pointer(const Linker *linker, const Node *from, const Node *to);
void cast_at_calls(Linker *linker);

/* workgroups.c */
void keep_workgroup_sizes(Linker *linker);

/* merge.c */
void merge_preambles(Linker *linker);
void merge_types(Linker *linker);
void merge_variables(Linker *linker);
void tidy_linked(Linker *linker);

#endif
