/* The optimizer's state, and its passes. optimize.c and function.c say in what order they run. */
#ifndef OPTIMIZE_OPTIMIZER_H
#define OPTIMIZE_OPTIMIZER_H

#include "base/int_map.h"
#include "fold/fold.h"
#include "grammar/effects.h"
#include "ir/flow.h"
#include "ir/notes.h"
#include "ir/types.h"
#include "optimize/options.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "optimize/optimize.def"
#undef RULE

typedef enum {
  CALLS_INLINED,
  VARIABLES_LOCALIZED,
  VARIABLES_SPLIT,
  VARIABLES_PROMOTED,
  COPIES_PROPAGATED,
  VALUES_SIMPLIFIED,
  VALUES_SHARED,
  LOADS_FORWARDED,
  LOADS_NARROWED,
  BRANCHES_DECIDED,
  LOOPS_UNROLLED,
  INSTRUCTIONS_REMOVED,
  BLOCKS_MERGED,
  BRANCHES_FLATTENED,
  GLOBALS_REMOVED,
  MEMBERS_REMOVED,
  TALLY_COUNT
} TallyKind;

/* Node.facts of a type, which holds for its parts too, and of a variable. */
enum {
  FACT_VOLATILE = 1 << 0,
  FACT_HANDLE = 1 << 1, /* an image, a sampler or a logical pointer: not for a phi or select */
  FACT_STORAGE_ONLY = 1 << 2, /* a number that may only be loaded, stored and converted */
  FACT_EXOTIC = 1 << 3,       /* anything else but plain numbers */
  FACT_BLOCK = 1 << 4,
  FACT_BUFFER_BLOCK = 1 << 5,
  FACT_READ_ONLY = 1 << 6, /* of a variable: it never changes while an invocation runs */
  FACT_SHARED = 1 << 7     /* of a global variable: more than an entry point's own code uses it */
};

/* What a copy of some blocks puts in place of a node. */
typedef struct {
  uint32_t stamp;
  Ref copy;
} Substitute;

typedef struct {
  Job *job;
  Ir *ir;
  Arena scratch; /* each pass resets it as it starts */
  uint32_t passes, flags;

  /* What the module allows. */
  bool is_structured;
  bool has_physical_pointers;
  bool has_debug_info;   /* from any of the three sets */
  bool has_volatile;     /* anywhere, as a decoration or by a built-in's nature */
  bool has_loose_floats; /* it may be assumed that there is no NaN, infinity or signed zero */
  bool doubts_rounding;  /* some arithmetic may round toward zero */
  FoldMode fold_mode;

  /* The function at hand. */
  Node *function;
  bool owns_globals;    /* it is an entry point, and FACT_SHARED is up to date */
  bool has_own_globals; /* and some Private variable may be its alone */
  const char *unverified_pass;
  Flow flow;
  bool is_flow_stale;   /* a pass has changed an edge */
  bool wants_simplify;  /* a pass has left something that another walk would simplify */
  bool wants_repair;    /* or a use that its definition may not dominate */
  bool wants_promotion; /* or something that may let another variable be promoted */

  bool may_have_copies; /* a variable that stays in memory is stored at most once */

  /* Budgets, which keep time, memory and output in proportion to the input. */
  uint64_t inlining_left, unrolling_left, splits_left; /* nodes that each may still make */
  uint64_t junctions_left; /* operands of the phis that promotion may consider */
  uint64_t steps_left;     /* of searches that may come to nothing */

  Substitute *substitutes; /* by Ref */
  uint32_t substitute_count, copy_stamp;
  Tally *tallies; /* by TallyKind */
} Optimizer;

static inline bool runs(const Optimizer *o, uint32_t passes) { return o->passes & passes; }
static inline void tally(Optimizer *o, TallyKind kind) { o->tallies[kind].count++; }

static inline bool has_failed(const Optimizer *o) {
  return o->scratch.failed || job_failed(o->job);
}

/* Takes from a budget, unless that has too little. */
static inline bool spend(uint64_t *budget, uint64_t amount) {
  if (*budget < amount) return false;
  *budget -= amount;
  return true;
}

/* Facts about nodes. survey.c */

void survey_globals(Optimizer *o);
void survey_variable(const Optimizer *o, Node *variable);

static inline uint32_t type_facts(const Optimizer *o, const Node *type) {
  if (!is_pointer_type(type)) return type->facts;
  return o->has_physical_pointers ||
                 ir_literal(type, POINTER_STORAGE) == StorageClass_PhysicalStorageBuffer
             ? FACT_EXOTIC
             : FACT_HANDLE;
}

static inline uint32_t value_facts(const Optimizer *o, const Node *value) {
  return type_facts(o, ir_type(o->ir, value));
}

static ALWAYS_INLINE Effects node_effects(const Node *node) {
  return is_ext_inst(node->opcode) ? ext_effects_of(node->set, ir_literal(node, EXT_NUMBER))
                                   : effects_of(node->opcode);
}

static inline bool is_chain(const Node *node) {
  return node->opcode == OpAccessChain || node->opcode == OpInBoundsAccessChain;
}

/* What a pointer is derived from by access chains: a variable, if all goes well. */
Node *root_of(const Optimizer *o, Node *pointer);

/* Whether a load or store has no memory operand but hints. */
static inline bool has_plain_operands(const Node *access) {
  return !(ir_literal(access, access->opcode == OpLoad ? 1 : 2) &
           ~(uint32_t)(MemoryAccess_Aligned | MemoryAccess_Nontemporal));
}

/* Whether a load or store must happen just as it is written. */
bool is_volatile_access(const Optimizer *o, const Node *access);
bool is_read_only(const Optimizer *o, Node *pointer);

/* Constants. constants.c */

/* The shape of a type, or all of a fixed constant, if it is a scalar, a vector or a matrix. */
bool shape_of_type(const Ir *ir, const Node *type, Numbers *shape);
bool read_constant(const Ir *ir, const Node *constant, Numbers *numbers);
Node *constant_of(Ir *ir, const Node *type, const Numbers *numbers);

/* Whether a node is a scalar constant, or a vector whose components are all one constant. */
bool splat_bits(const Ir *ir, const Node *node, uint64_t *bits);
Node *splat_of(Ir *ir, Node *type, uint64_t bits);

/* A part of a constant composite, a null or an OpUndef. NULL for anything else. */
Node *constant_part(Ir *ir, const Node *composite, uint64_t index);

/* What an instruction gives for these operands, in `result`, whose shape is filled in. */
bool fold_node(const Optimizer *o, const Node *node, const Numbers *operands, uint32_t count,
               Numbers *result);

/* Shared steps. */

/* Replaces a node by a value of its type, but keeps a NonUniform that the value lacks. False if the
 * node stays, as a copy of the value. simplify.c */
bool forward_value(Optimizer *o, Node *node, Node *value);

/* Makes an access chain start from the base of the chain that is its base. memory.c */
void join_chains(Ir *ir, Node *chain, const Node *base);

/* The one value that a phi takes from the parents that are reached, or NULL. prune.c */
Node *sole_value(const Optimizer *o, const Node *phi);

/* Makes `flow` fit the function. On the way it drops the blocks that nothing reaches and the
 * constructs that no longer branch, and mends phis. False if no pass may run. prune.c */
bool refresh_flow(Optimizer *o);

/* Checks the function in a build that verifies, where the output must be the same as in any other.
 * So after a pass that leaves the flow stale, this waits for the next refresh. */
static inline void verify_function(Optimizer *o) {
#ifdef SPVKIT_VERIFY
  if (!o->unverified_pass) return;
  job_verify(o->job, o->function, o->unverified_pass);
  o->unverified_pass = NULL;
  flow_build(&o->flow, o->ir, o->function); /* the verifier has taken its marks */
#else
  (void)o;
#endif
}

/* A new variable of the function. repair.c */
Node *add_variable(Optimizer *o, const Node *type);

/* After new edges: carries each value that no longer dominates a use there some other way. */
void repair_dominance(Optimizer *o);

/* Copying blocks. cloning.c */
void start_copy(Optimizer *o);
void substitute(Optimizer *o, const Node *node, const Node *copy);
Node *substitute_for(const Optimizer *o, Node *node); /* the node itself, if it has none */

/* Copies blocks, dominators first, into `function` before `before`. An instruction that has a
 * substitute already is left out. */
void copy_blocks(Optimizer *o, Node *const *blocks, uint32_t count, Node *function, Node *before);

/* The passes over the function at hand. */

void start_function(Optimizer *o, Node *function);
void optimize_function(Optimizer *o);
void order_blocks(Optimizer *o);

/* Leaves at most one return, outside every construct. False if that cannot be done. */
bool merge_returns(Optimizer *o);
void promote_variables(Optimizer *o);
void propagate_copies(Optimizer *o);
void simplify(Optimizer *o);
void unroll_loops(Optimizer *o);
void sweep(Optimizer *o);
void flatten_branches(Optimizer *o);
void merge_blocks(Optimizer *o);

/* For legalization. The other passes trust the types of pointers, so this runs whenever inlining or
 * promotion may have made some wrong. */
void mend_pointers(Optimizer *o);

/* The passes over the module. */

/* Applies the settings, and freezes if asked. specialize.c */
void specialize_constants(Optimizer *o, const spvk_specialization *settings);

/* Inlines, and optimizes each function that is left. calls.c */
void optimize_functions(Optimizer *o);

/* Keeps the module valid where an operand has become a constant that may not stand there. */
void hide_unfit_constants(Optimizer *o);

/* members.c */
void remove_unused_members(Optimizer *o);

/* Does what is left of legalization after that. The second tells of what it could not do, once
 * all that is unused has gone. legalize/ */
void legalize_module(Optimizer *o);
void report_unresolved(Optimizer *o);

/* Warnings for SPVK_OPT_EXPLAIN, about the function at hand. */
void explain_calls(Optimizer *o, IntMap *told);
void explain_loops(Optimizer *o);

/* Runs all that the options ask for on a job that has just been opened. optimize.c */
void optimize_job(Job *job, const spvk_opt_options *options);

#endif
