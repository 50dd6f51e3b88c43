/* What the rules of control flow know of the function that the pass is in. */
#ifndef VALIDATE_FLOW_STATE_H
#define VALIDATE_FLOW_STATE_H

#include "analysis/constructs.h"
#include "validate/checker.h"

/* What the checks note about a block as they go. All are nodes unless they say otherwise. */
typedef struct {
  uint32_t merged_by;  /* the header that has it as its merge block */
  uint32_t back_edge;  /* of a loop header: the block that branches back to it */
  uint32_t falls_into; /* of a case: the other case that it branches to */
  uint32_t child;      /* the latest block with an OpPhi that this one is a parent of */
  uint32_t named_at;   /* the offset of the latest OpPhi that names it */
  uint32_t found_from, edges_taken; /* for the search of dead blocks */
  bool is_on_path;
  bool is_fallen_into;
  bool is_announced; /* a merge instruction or a conditional branch has named it */
} BlockNotes;

typedef struct FlowState {
  /* Whether the graph, `structural` and `notes` are this function's. A function with a broken
   * graph has none, nor has one whose only block branches nowhere. */
  bool has_graph;
  bool has_plain;
  bool has_false_nesting; /* a stray branch has drawn blocks into a construct that is not theirs */
  Cfg cfg;                /* `base` and `count` hold even without a graph */
  Dominators structural, plain;
  Constructs constructs;
  BlockNotes *notes;
  Scratch note_memory;

  uint32_t phi_block, phis_end; /* the latest block with an OpPhi, and where those must end */
  uint32_t *variables_end;      /* by function: the offset where its variables must end */
} FlowState;

/* Dominance over branches alone. Structural dominance settles most questions, so this tree is
 * built on demand. NULL if memory ran out. */
const Dominators *plain_dominators(Checker *c);

static inline uint32_t current_node(const Checker *c) { return c->block - c->flow->cfg.base; }

static inline Inst label_inst(const Checker *c, uint32_t node) {
  return inst_at(c->module, cfg_block(&c->flow->cfg, c->module, node)->label);
}

static inline uint32_t label_id(const Checker *c, uint32_t node) {
  return label_inst(c, node).words[1];
}

static inline Inst terminator_inst(const Checker *c, uint32_t node) {
  return inst_at(c->module, cfg_block(&c->flow->cfg, c->module, node)->terminator);
}

/* The rules of structured control flow, for a function that has a graph. */
void check_structure(Checker *c);

/* Where the run of instructions like `opcode`, an OpPhi or an OpVariable, that follows a label
 * ends. */
uint32_t end_of_leading(const Checker *c, Inst label, uint32_t opcode);

#endif
