/* What the parts of lint share.
 *
 * Each function, callees first, adds its values, variables and control flow to one graph, and notes
 * the places that rules care about. The rules then follow the graph. Where lint cannot tell, it
 * takes a value for uniform and a variable for written, because a false alarm costs more trust than
 * a warning that is missed. */
#ifndef LINT_LINTER_H
#define LINT_LINTER_H

#include "analysis/constants.h"
#include "lint/flow.h"
#include "report/findings.h"

typedef enum {
#define RULE(id, ...) id,
#include "lint/lint.def"
#undef RULE
  LINT_RULE_COUNT
} LintRule;

/* A variable, or what a pointer parameter points to. Its parts are not told apart. */
typedef struct {
  uint32_t id;
  uint32_t content;     /* a node: at the instruction that is being visited */
  uint32_t writers;     /* a list in the Flow */
  uint32_t replaced_in; /* the latest block seen to write all of it */
  bool spans_blocks;    /* some block needs the content that it had before that block */
  bool is_reported;
} Cell;

/* A cell's content where a block starts, or what it was before a block changed it. */
typedef struct {
  uint32_t cell, node;
  uint32_t block; /* of the change; for a start, the block's next one or 0 */
} Content;

/* Each is a node, or 0 until it is needed. */
typedef struct {
  uint32_t runs;      /* whether an invocation gets here */
  uint32_t branch;    /* which way it leaves */
  uint32_t way_in;    /* by which edge it came */
  uint32_t loop_exit; /* of a header */
  uint32_t survivors; /* who has not been discarded */
  /* These are no nodes. */
  uint32_t starts;  /* a list in Linter.starts */
  uint32_t guard;   /* the nearest block before it that branches, if only one path leads here */
  uint32_t discard; /* the offset of one that it leads to, if it does not go on */
  uint32_t last_merged, last_queued; /* cells */
  uint8_t ways_on, ways_in;          /* up to 2; loops' back edges are no ways in */
  uint8_t long_ways_on;              /* those that do not end the function at once */
} BlockFacts;

typedef struct {
  uint32_t node;
  uint32_t cell;    /* or 0 */
  uint32_t outcome; /* a node: the cell's content on return; 0 if the function never writes it */
} Parameter;

/* What a call needs to know. Most fields are nodes. */
typedef struct {
  uint32_t first_parameter, parameter_count;
  uint32_t result, runs, survivors_before, survivors_after;
  bool is_known, may_discard;
} Summary;

/* A place where a rule warns, if the graph says so of a node. */
typedef struct {
  uint32_t at;
  uint32_t node;
  uint32_t other; /* a derivative's survivors, or a read's cell */
  uint8_t rule;
} Suspect;

typedef struct {
  const Module *module;
  Arena *arena;
  Types types;
  Findings findings;
  uint32_t rules;     /* a bit for each LintRule that is on, and has something to look at */
  uint32_t flat_axes; /* a bit for each axis along which workgroups are one invocation wide */
  Graph graph;
  uint32_t *cell_by_slot; /* what a pointer points into, or 0 */
  LIST(Cell) cells;       /* entry 0 means none */
  LIST(Parameter) parameters;
  Summary *summaries; /* by function index */
  LIST(Suspect) suspects;
  uint32_t last_suspect; /* the latest derivative or barrier, or 0 */

  /* Of the function that is being visited. */
  Summary *summary;
  uint32_t first_cell; /* those before it are global */
  Flow flow;
  BlockFacts *facts;
  LIST(Content) starts, changes;
  uint32_t way_out;          /* a node: by which return it ends */
  uint32_t block, survivors; /* at the instruction that is being visited */
  Scratch fact_memory, order_memory;
} Linter;

enum {
  DIVERGENCE_RULES =
      1 << LINT_DERIVATIVE | 1 << LINT_DISCARD | 1 << LINT_BARRIER | 1 << LINT_DESCRIPTOR
};

static inline bool is_on(const Linter *linter, LintRule rule) { return linter->rules >> rule & 1; }
static inline bool tracks_divergence(const Linter *linter) {
  return linter->rules & DIVERGENCE_RULES;
}

static inline uint32_t value_node(const Linter *linter, uint32_t id) {
  return slot_of(linter->module, id);
}

static inline Node *node_at(const Linter *linter, uint32_t node) {
  return &linter->graph.nodes.items[node];
}

static inline uint32_t cell_of(const Linter *linter, uint32_t id) {
  return linter->cell_by_slot[slot_of(linter->module, id)];
}

/* A node that is made in the present block. */
static inline uint32_t add_node_here(Linter *linter, Role role, uint32_t at) {
  return graph_add_node(&linter->graph, role, at, linter->flow.cfg.base + linter->block);
}

/* From its label through its terminator. */
static inline Span block_span(const Linter *linter, uint32_t block) {
  const Block *found = cfg_block(&linter->flow.cfg, linter->module, block);
  return (Span){found->label, found->terminator + 1};
}

/* The word of an access chain that holds its base: an untyped one names a type before that. */
static inline uint32_t chain_base_word(const Module *module, Inst chain) {
  return chain.count > 4 && def_of(module, chain.words[3])->is_type ? 4 : 3;
}

static inline bool is_non_semantic(const Module *module, Inst inst) {
  if (!is_ext_inst(inst.opcode)) return false;
  const uint32_t set = def_of(module, inst.words[2])->ext_set;
  return set_is_non_semantic(set) || set == SPVK_SET_OpenCLDebugInfo || set == SPVK_SET_DebugInfo;
}

/* lint.c. A note goes to the latest warning. */
COLD void lint_warn(Linter *linter, LintRule rule, Inst inst, const char *format, ...);
COLD void lint_note(Linter *linter, Inst inst, const char *format, ...);

/* origins.c: where differences arise, and where they stop. */
void mark_global_origins(Linter *linter);

/* False if the instruction's result does not depend on its operands at all. */
bool mark_origin(Linter *linter, Inst inst);

/* control.c. These do nothing, or give 0, unless divergence is tracked. */
void link_control(Linter *linter);
uint32_t way_in(Linter *linter, uint32_t block);

/* Links a node to one that uses it in a block, maybe after a loop that made it. */
void link_use(Linter *linter, uint32_t from, uint32_t to, uint32_t block);

/* Links the present block's terminator. */
void leave_block(Linter *linter, Inst terminator);

/* cells.c: variables, in static single assignment form. */
typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_REPLACE = 4 } Access;

/* What an instruction does to the cell that one of its words points into: a set of Access. */
uint32_t access_at(const Linter *linter, Inst inst, uint32_t word);
uint32_t add_cell(Linter *linter, uint32_t id, uint32_t content);
void place_contents(Linter *linter);
void enter_contents(Linter *linter);
void pass_contents_on(Linter *linter);

/* Makes a node the content of a cell. Unless it replaces all of that, it depends on the rest. */
void write_cell(Linter *linter, uint32_t cell, uint32_t node, bool replaces);

/* functions.c. False if the function has no sound graph. */
bool lint_function(Linter *linter, uint32_t function);

/* Links an operand of an instruction in the present block to a node. */
void link_operand(Linter *linter, uint32_t id, uint32_t to);

/* calls.c */
const Parameter *parameter_for(const Linter *linter, Inst call, uint32_t word);
void link_call(Linter *linter, Inst call);

/* The rules. Each `suspect_` function sees every instruction that can run. */
void drop_idle_rules(Linter *linter);
void suspect_divergence(Linter *linter, Inst inst);
void check_divergence(Linter *linter);
void suspect_unwritten(Linter *linter, Inst inst);
bool is_update(const Linter *linter, Inst inst);
void check_unwritten(Linter *linter);
void check_constant_indexes(Linter *linter, Inst inst);

#endif
