/* What reflection wants of the decorations of an id or a member, from one pass over them. */
#ifndef REFLECT_SUMMARY_H
#define REFLECT_SUMMARY_H

#include "base/int_map.h"
#include "module/module.h"

typedef struct {
  uint32_t location, built_in, offset, matrix_stride; /* these are SPVK_NONE if not given */
  uint32_t xfb_buffer, xfb_stride, stream;            /* and so are these */
  uint32_t component, index;
  uint32_t qualifiers;        /* a set of spvk_qualifier */
  uint32_t memory_qualifiers; /* a set of spvk_memory_qualifier */
  uint32_t semantic_at;       /* the instruction that gives one, or 0 */
  bool row_major, relaxed_precision, per_view, per_task, passthrough;
} Summary;

/* Many variables may share a member, and many entry points a variable, so the summary of a long
 * list of decorations is kept. */
typedef struct {
  const Module *module;
  Arena *arena;
  LIST(Summary) kept;
  IntMap by_holder;
} Summaries;

Summary summary_of(Summaries *summaries, const Holder *holder);

#endif
