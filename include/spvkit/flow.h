/* The control flow of one function: its blocks, their edges, dominators and constructs. */
#ifndef SPVKIT_FLOW_H
#define SPVKIT_FLOW_H

#include "spvkit/module.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values. */
typedef enum spvk_construct_kind {
  SPVK_CONSTRUCT_SELECTION = 1,
  SPVK_CONSTRUCT_SWITCH = 2,
  SPVK_CONSTRUCT_CASE = 3, /* lies in its switch */
  SPVK_CONSTRUCT_LOOP = 4,
  SPVK_CONSTRUCT_CONTINUE =
      5 /* lies in its loop; a loop that is its own continue target has none */
} spvk_construct_kind;

/* Constructs are the specification's only where the function keeps its rules of structure. Later
 * releases may add fields at the end. */
typedef struct spvk_construct {
  spvk_construct_kind kind;
  uint32_t header;                     /* the label of its first block */
  const struct spvk_construct *parent; /* the one around it, or NULL */
} spvk_construct;

/* Other blocks go by their labels, and 0 is none. Later releases may add fields at the end. */
typedef struct spvk_block {
  uint32_t label;
  spvk_range range;                /* from its OpLabel through its terminator */
  uint32_t merge, continue_target; /* what its merge instruction names */
  const uint32_t *successors;      /* each once, in the terminator's order */
  const uint32_t *predecessors;    /* each once, in module order */
  uint32_t successor_count, predecessor_count;
  bool is_reachable;               /* from the entry, by branches */
  uint32_t dominator;              /* the immediate one, by branches */
  const spvk_construct *construct; /* the innermost, which may be one that it heads; or NULL */
} spvk_block;

/* It uses the module's allocator, and must not outlive the module. Pointers last as long as it. */
typedef struct spvk_flow spvk_flow;

/* Gives SPVK_BAD_ARGUMENT if the id is no function, and SPVK_INVALID if the blocks make no graph.
 * `*flow` is NULL unless the result is SPVK_OK. Takes n log n steps for a function of size n. */
SPVK_API spvk_status spvk_flow_create(const spvk_module *module, uint32_t function_id,
                                      spvk_flow **flow, spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_flow_destroy(spvk_flow *flow);

/* The blocks in module order, from 0; NULL past the last. A declaration has none. */
SPVK_API const spvk_block *spvk_flow_block(const spvk_flow *flow, size_t index);

/* NULL if the id is no label of this function. */
SPVK_API const spvk_block *spvk_flow_block_by_label(const spvk_flow *flow, uint32_t label);

/* Whether every path to the second block goes through the first. A block dominates itself. False if
 * either is not reachable. Takes constant time. */
SPVK_API bool spvk_flow_dominates(const spvk_flow *flow, uint32_t above, uint32_t below);

#ifdef __cplusplus
}
#endif

#endif
