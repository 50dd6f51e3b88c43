/* What makes one candidate. A cut walks the module and meets its sites in a fixed order, and acts
 * on a run of them. It need not keep the module valid: mend_module does what it can about that, and
 * the validator has the last word. */
#ifndef REDUCE_CUTTER_H
#define REDUCE_CUTTER_H

#include "ir/flow.h"
#include "ir/job.h"
#include "ir/notes.h"
#include "ir/types.h"

typedef struct {
  Job *job;
  Ir *ir;
  const Node *only_function; /* or NULL */
  uint32_t first, end;       /* the run of sites */
  uint32_t site_count;       /* so far */
  uint32_t cut_count;
  Flow flow;
} Cutter;

typedef void Cut(Cutter *cutter);

/* Counts a site, and says whether to act on it. */
static inline bool takes_site(Cutter *cutter) {
  const bool takes = cutter->site_count >= cutter->first && cutter->site_count < cutter->end;
  cutter->site_count++;
  cutter->cut_count += takes;
  return takes;
}

#define FOR_EACH_BODY(function, cutter)                                                            \
  FOR_EACH_FUNCTION(function, (cutter)->ir)                                                        \
    if ((function)->first && (!(cutter)->only_function || (function) == (cutter)->only_function))

/* Takes out the operands whose `keeps` is false. */
void keep_operands(Node *node, uint32_t first, bool (*keeps)(const void *user, uint32_t index),
                   const void *user);

/* mend.c */

/* Fills in the facts of types, which stand_in needs. */
void classify_types(Cutter *cutter);

/* A value that can take the place of any other of a type: zero, or else undefined. None if the
 * type has no such value. */
Node *stand_in(Ir *ir, const Node *type);

/* After branches have changed: drops the blocks that nothing leads to, and fits the phis. */
void mend_flow(Cutter *cutter, Node *function);

/* Gives each use of a removed value a stand-in, or else removes the user too. */
void mend_module(Ir *ir);

/* declarations.c */
Cut cut_debug_info, cut_unused, cut_entry_points, cut_globals, cut_decorations, cut_preamble,
    cut_id_gaps;

/* members.c */
Cut cut_members;

/* functions.c */
Cut cut_functions, splice_functions, cut_parameters, cut_instructions, bypass_instructions;

/* blocks.c */
Cut cut_constructs, flatten_functions, flatten_constructs, open_loops, choose_branches, cut_cases,
    join_blocks;

#endif
