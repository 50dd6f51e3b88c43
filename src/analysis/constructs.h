/* The structured constructs of a function, as a tree, and the innermost one of each block.
 *
 * Any graph gives a tree, but it is the specification's only if the graph keeps the rules of
 * structured control flow. Here a continue construct lies inside its loop, and a case inside its
 * switch. A Constructs starts as all zeros, and reuses its memory for each function. */
#ifndef ANALYSIS_CONSTRUCTS_H
#define ANALYSIS_CONSTRUCTS_H

#include "analysis/dominators.h"

typedef enum {
  CONSTRUCT_FUNCTION,
  CONSTRUCT_SELECTION,
  CONSTRUCT_SWITCH,
  CONSTRUCT_CASE,
  CONSTRUCT_LOOP,
  CONSTRUCT_CONTINUE
} ConstructKind;

typedef struct {
  ConstructKind kind;
  uint32_t header;     /* a node: the first block */
  uint32_t parent;     /* these four are constructs, or 0 */
  uint32_t loop;       /* the innermost loop or continue construct; it may be this one */
  uint32_t breakable;  /* the same, but a switch counts too */
  uint32_t continuing; /* the innermost continue construct */
  uint32_t depth;      /* of selections, switches and loops, this one included */
} Construct;

/* Both are 0, the function, for a block that no structured path reaches. */
typedef struct {
  uint32_t innermost;
  uint32_t around; /* the same, but not the one that the block's own merge instruction declares */
} Nesting;

typedef struct {
  Construct *all; /* each after its parent; entry 0 is the function itself */
  uint32_t count;
  Nesting *nesting; /* by node */
  Scratch construct_memory, nesting_memory;
} Constructs;

/* `tree` is over STRUCTURED_PATHS. False if memory ran out. */
bool constructs_build(Constructs *constructs, Arena *arena, const Cfg *cfg, const Dominators *tree);

static inline const Construct *innermost_construct(const Constructs *constructs, uint32_t node) {
  return &constructs->all[constructs->nesting[node].innermost];
}

/* "selection", "loop" and so on. */
const char *construct_kind_name(ConstructKind kind);

#endif
