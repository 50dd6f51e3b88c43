/* The control flow of one function: the order of its blocks, their edges, dominators and nesting.
 *
 * Blocks are numbered from 1 in structured order: each comes after those that lead to it, back
 * edges aside, and a construct is the run from its header up to its merge block. That order gives
 * dominators and nesting in one pass each, which is several times quicker than the general method
 * of analysis/, and passes need them again and again.
 *
 * A block is listed if branches, merges or continue targets lead to it. A Flow starts as all zeros
 * and reuses its memory. It uses the marks of labels, and is stale once any edge changes. */
#ifndef IR_FLOW_H
#define IR_FLOW_H

#include "base/scratch.h"
#include "ir/ir.h"

enum { ENTRY_BLOCK = 1 };

/* All numbers are of blocks, or 0. */
typedef struct {
  Node *label;
  uint32_t first_parent, parent_count;       /* in Flow.edges: each that branches here, in order */
  uint32_t first_successor, successor_count; /* each once */
  uint32_t dominator;                        /* the immediate one */
  uint32_t tree_first, tree_size;            /* its subtree's numbers in the tree of dominators */
  uint32_t merge, continue_target;           /* what its own merge instruction names */
  /* The headers of the innermost construct, loop, and loop or switch around it; never itself. */
  uint32_t header, loop, breakable;
  bool is_reached;    /* by branches alone */
  bool has_back_edge; /* from a block that is reached */
  bool is_continuing; /* lies in a continue construct, at any depth */
} FlowBlock;

typedef struct {
  FlowBlock *blocks; /* entry 0 is all zeros */
  uint32_t count;
  uint32_t unlisted_count;
  WordList edges;
  /* A cycle has two ways in, or the graph is too tangled for a single pass. Then only the order and
   * the edges are of use. Structured control flow is never so in practice. */
  bool is_tangled;
  /* A kernel's merge instructions are only hints, and wrong ones can put a block ahead of all its
   * parents. Such a flow is tangled too, and every block counts as reached. */
  bool is_misordered;
  Scratch memory;
  WordList stack, finished;
} Flow;

/* False if memory ran out, or the function has no blocks. */
bool flow_build(Flow *flow, Ir *ir, const Node *function);

/* 0 for whatever is no listed block. */
static inline uint32_t flow_number(const Flow *flow, const Node *label) {
  return label->mark <= flow->count && flow->blocks[label->mark].label == label ? label->mark : 0;
}

/* A block dominates itself. False if either is not reached. */
static inline bool flow_dominates(const Flow *flow, uint32_t above, uint32_t below) {
  return flow->blocks[below].tree_first - flow->blocks[above].tree_first <
         flow->blocks[above].tree_size;
}

#define FOR_EACH_IN_EDGES(name, flow, first, count)                                                \
  for (uint32_t name##_at = (first), name##_end = name##_at + (count), name;                       \
       name##_at < name##_end && ((name) = (flow)->edges.items[name##_at], true); name##_at++)

#define FOR_EACH_PARENT(parent, flow, block)                                                       \
  FOR_EACH_IN_EDGES(parent, flow, (block)->first_parent, (block)->parent_count)

#define FOR_EACH_SUCCESSOR(successor, flow, block)                                                 \
  FOR_EACH_IN_EDGES(successor, flow, (block)->first_successor, (block)->successor_count)

static inline uint32_t first_target(const Node *terminator) {
  return terminator->opcode == OpBranch ? 0
         : terminator->opcode == OpBranchConditional || terminator->opcode == OpSwitch
             ? 1
             : terminator->count;
}

/* The index of each operand of a terminator that is a label. */
#define FOR_EACH_TARGET(index, terminator)                                                         \
  for (uint32_t index = first_target(terminator); (index) < (terminator)->count;                   \
       (index) = ir_next_id(terminator, (index) + 1))

static inline bool is_loop_header(const Node *label) { return label->flags & NODE_LOOP; }
static inline bool is_header(const Node *label) { return label->count; }

/* These set or clear a block's merge instruction. */
void ir_make_selection(Ir *ir, Node *header, const Node *merge);
void ir_move_merge(Node *from, Node *to);
void ir_drop_merge(Node *header);

/* A new, empty block of the same function, just after `block`. */
Node *ir_block_after(Ir *ir, Node *block);

/* Moves the instructions from `first` on to a new block after their own, and gives that. The old
 * block is left without a terminator, and keeps its merge instruction. Phis are not changed. */
Node *ir_split_block(Ir *ir, Node *first);

/* Makes the phis of each successor of `block` name it where they name `former`. */
void ir_retarget_phis(Ir *ir, const Node *block, const Node *former);

/* What a phi takes from a block, or none. */
Node *ir_phi_value(const Ir *ir, const Node *phi, const Node *parent);

static inline void ir_add_to_phi(Ir *ir, Node *phi, const Node *value, const Node *parent) {
  ir_add(ir, phi, as_id(value));
  ir_add(ir, phi, as_id(parent));
}

#endif
