/* A module in a form that can change: flat SSA with SPIR-V's own opcodes.
 *
 * Everything is a Node. Sections hold the global ones, a function holds its blocks, and a block,
 * which is its OpLabel, holds its instructions. These differ from the binary form:
 *
 *   - Operands are numbered from 0, after the result type and the result.
 *   - A block's merge instruction is the operands of its label.
 *   - A function's parameters are its operands, from FUNCTION_PARAMETERS on.
 *   - Lines and debug scopes are a node's `place`, and stand in no block.
 *   - Names and decorations hang on their targets: see notes.h.
 *   - OpTypeForwardPointer is a flag of its pointer type, and globals may stand in any order.
 *
 * Nodes never move and are never freed, so a pointer to one stays good. Nothing gives NULL for a
 * node. Where there is none, or memory ran out, the answer is the "none" node: it reads as an OpNop
 * with no operands, and every function here leaves it alone. So a pass can follow operands without
 * trusting the module, and needs to look at ir_failed only where it might not otherwise end. */
#ifndef IR_IR_H
#define IR_IR_H

#include "base/arena.h"
#include "grammar/grammar.h"

/* A node's number. 0 is none. */
typedef uint32_t Ref;

enum {
  NODE_REMOVED = 1,
  NODE_LOOP = 2,           /* a label whose merge instruction is OpLoopMerge */
  NODE_DECLARED_AHEAD = 4, /* a pointer type that other types may name before it is defined */
  NODE_ROOMY = 8,          /* its operands have room up to the next power of two */
  NODE_TAKEN = 16 /* a function that was loaded with a use other than a call, an entry point, a
                   * mode, a note or debug information */
};

typedef struct {
  uint16_t opcode;
  uint16_t count; /* of operands */
  Ref self;
  uint32_t *operands; /* an id is a Ref, which may since have been replaced: use ir_operand */
  uint32_t id_mask;   /* of the first 32 operands; the masks of later ones lie before `operands` */
  Ref type;
  Ref parent, previous, next; /* the `previous` of a first child is the last one */
  Ref first;                  /* of a section, a function or a block: its first child */
  Ref notes;       /* the latest name or decoration; in one of those, the one before it */
  Ref forward;     /* what has replaced it */
  uint32_t place;  /* in Ir.places */
  uint32_t origin; /* the offset of the instruction that it was loaded or copied from, or 0 */
  uint32_t mark;   /* for a pass to use. It holds whatever the last one left. */
  uint16_t traits; /* see notes.h */
  uint8_t flags;
  union {
    uint8_t set;   /* of an import or an extended instruction: an spvk_ext_set */
    uint8_t facts; /* of any other node: for the optimizer */
  };
} Node;

/* The operands of the nodes that passes meet most. */
enum { LABEL_MERGE, LABEL_CONTINUE, LABEL_LOOP_CONTROL, LABEL_SELECTION_CONTROL = LABEL_CONTINUE };
enum { FUNCTION_CONTROL, FUNCTION_SIGNATURE, FUNCTION_PARAMETERS };
enum { EXT_IMPORT, EXT_NUMBER, EXT_OPERANDS };
enum { ENTRY_MODEL, ENTRY_FUNCTION, ENTRY_NAME };
enum { VARIABLE_STORAGE, VARIABLE_INITIALIZER };

/* The OpLine, DebugLine and DebugScope that apply to a node. Each may be none, or removed. */
typedef struct {
  Ref line, debug_line, scope;
} Place;

/* One more section, which is not written: it holds the nodes that places name. */
enum { SECTION_PLACES = SECTION_COUNT, FIRST_FREE_REF = 2 + SECTION_PLACES };

typedef struct {
  uint32_t hash;
  Ref node;
} InternSlot;

typedef struct {
  Arena *arena;
  Node **nodes; /* by Ref */
  uint32_t node_count, node_capacity;
  Node *spare, *spare_end; /* room for new nodes, each of which has its entry in `nodes` */
  WordList ids;            /* by Ref, as far as it goes: the id that a node is written with, or 0 */
  LIST(Place) places;      /* entry 0 is no place */
  uint32_t version, generator, bound;
  InternSlot *interned; /* see intern.h; NULL until it is first needed */
  uint32_t interned_count, interned_mask;
  bool is_too_long; /* an instruction outgrew what SPIR-V can hold */
} Ir;

/* Makes an empty module. False if memory ran out, and then the Ir may not be used. */
bool ir_init(Ir *ir, Arena *arena);

static inline bool ir_failed(const Ir *ir) { return ir->arena->failed || ir->is_too_long; }

/* Reading. */

static ALWAYS_INLINE Node *ir_node(const Ir *ir, Ref ref) { return ir->nodes[ref]; }

static inline Node *ir_none(const Ir *ir) { return ir->nodes[0]; }
static inline bool ir_exists(const Node *node) { return node->self; }
static inline bool ir_is_removed(const Node *node) { return node->flags & NODE_REMOVED; }

Node *ir_follow_forward(const Ir *ir, Node *node);

/* The node that now stands for `ref`. */
static ALWAYS_INLINE Node *ir_resolve(const Ir *ir, Ref ref) {
  Node *node = ir_node(ir, ref);
  return LIKELY(!node->forward) ? node : ir_follow_forward(ir, node);
}

static ALWAYS_INLINE bool ir_is_id(const Node *node, uint32_t index) {
  if (LIKELY(index < 32)) return node->id_mask >> index & 1;
  return index < node->count && *(node->operands - index / 32) >> index % 32 & 1;
}

/* None if the node has no such operand, or if that is no id. */
static ALWAYS_INLINE Node *ir_operand(const Ir *ir, const Node *node, uint32_t index) {
  return ir_resolve(ir, ir_is_id(node, index) ? node->operands[index] : 0);
}

/* 0 if the node has no such operand. */
static ALWAYS_INLINE uint32_t ir_literal(const Node *node, uint32_t index) {
  return index < node->count ? node->operands[index] : 0;
}

/* The string that starts at an operand, or "" if none ends within the node. */
const char *ir_string(const Ir *ir, const Node *node, uint32_t index);

static ALWAYS_INLINE Node *ir_type(const Ir *ir, const Node *node) {
  return ir_resolve(ir, node->type);
}

/* The first id operand at or after `index`, or the count of operands if there is none. */
static ALWAYS_INLINE uint32_t ir_next_id(const Node *node, uint32_t index) {

  while (index < node->count && !ir_is_id(node, index)) index++;
  return index;
}

#define FOR_EACH_ID(index, node)                                                                   \
  for (uint32_t index = 0; (index) < (node)->count; (index)++)                                     \
    if (ir_is_id(node, index))

static inline bool ir_is_ext(const Node *node, uint32_t set, uint32_t number) {
  return node->set == set && is_ext_inst(node->opcode) && ir_literal(node, EXT_NUMBER) == number;
}

/* The three sets of debug information share the numbers that ShaderDebugInfo_ names, as far as each
 * goes. */
static inline bool is_debug_set(uint32_t set) {
  return set == SPVK_SET_DebugInfo || set == SPVK_SET_OpenCLDebugInfo ||
         set == SPVK_SET_ShaderDebugInfo;
}

static inline bool ir_is_debug_info(const Node *node) {
  return is_ext_inst(node->opcode) && is_debug_set(node->set);
}

static inline bool ir_is_debug(const Node *node, uint32_t number) {
  return ir_is_debug_info(node) && ir_literal(node, EXT_NUMBER) == number;
}

/* Lists. */

static inline Node *ir_section(const Ir *ir, uint32_t section) { return ir->nodes[1 + section]; }
static inline Node *ir_parent(const Ir *ir, const Node *node) { return ir_node(ir, node->parent); }
static inline Node *ir_first(const Ir *ir, const Node *node) { return ir_node(ir, node->first); }

/* Whether it stands in a section, as a function does too. */
static inline bool ir_is_global(const Node *node) { return node->parent - 1 <= SECTION_PLACES; }

/* Of a block, this is its terminator. */
static inline Node *ir_last(const Ir *ir, const Node *parent) {
  return ir_node(ir, ir_first(ir, parent)->previous);
}

/* A removed node still leads on to what followed it. */
static ALWAYS_INLINE Node *ir_next(const Ir *ir, const Node *node) {
  Node *next = ir_node(ir, node->next);
  while (UNLIKELY(ir_is_removed(next))) next = ir_node(ir, next->next);
  return next;
}

static inline Node *ir_previous(const Ir *ir, const Node *node) {
  return ir_node(ir, ir_parent(ir, node)->first == node->self ? 0 : node->previous);
}

/* The body may remove or replace any node, and insert others, but not move the current one. */
#define FOR_EACH_CHILD(node, ir, parent)                                                           \
  for (Node *node = ir_first(ir, parent); ir_exists(node); (node) = ir_next(ir, node))

#define FOR_EACH_IN_SECTION(node, ir, section) FOR_EACH_CHILD(node, ir, ir_section(ir, section))

/* Non-semantic instructions may stand between functions. */
#define FOR_EACH_FUNCTION(function, ir)                                                            \
  FOR_EACH_IN_SECTION(function, ir, SECTION_FUNCTIONS)                                             \
    if ((function)->opcode == OpFunction)

#define FOR_EACH_PHI(phi, ir, block)                                                               \
  for (Node *phi = ir_first(ir, block); (phi)->opcode == OpPhi; (phi) = ir_next(ir, phi))

/* The first node of the module at or after `ref`, or none. */
Node *ir_node_from(const Ir *ir, Ref ref);

/* Every node of the module, in the order of their making, new ones included. */
#define FOR_EACH_NODE(node, ir)                                                                    \
  for (Node *node = ir_node_from(ir, 0); ir_exists(node);                                          \
       (node) = ir_node_from(ir, (node)->self + 1))

/* Making and changing. */

typedef struct {
  uint32_t word;
  bool is_id;
} Operand;

typedef struct {
  const Operand *items;
  uint32_t count;
} Operands;

static inline Operand as_id(const Node *node) { return (Operand){node->self, true}; }
static inline Operand as_literal(uint32_t word) { return (Operand){word, false}; }

#define OPERANDS(...)                                                                              \
  ((Operands){(const Operand[]){__VA_ARGS__},                                                      \
              sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand)})
#define NO_OPERANDS ((Operands){NULL, 0})

/* An operand as it stands, for putting in another node. */
static inline Operand ir_get(const Node *node, uint32_t index) {
  return (Operand){ir_literal(node, index), ir_is_id(node, index)};
}

/* Makes room for `count` nodes in a row at `spare`. False if memory ran out. */
bool ir_reserve(Ir *ir, uint32_t count);

/* A node with nothing set but `self`. */
static ALWAYS_INLINE Node *ir_allocate(Ir *ir) {
  if (UNLIKELY(ir->spare == ir->spare_end) && !ir_reserve(ir, 1)) return ir_none(ir);
  Node *node = ir->nodes[ir->node_count] = ir->spare++;
  *node = (Node){.self = ir->node_count++};
  return node;
}

/* A node that is in no list yet. `type` is NULL or none for an opcode that has no result type. */
Node *ir_make(Ir *ir, uint32_t opcode, const Node *type, Operands operands);

/* The same with another's opcode, type, operands, place and origin, but no notes or children. */
Node *ir_copy(Ir *ir, const Node *node);

/* Turns a node into another instruction of the same type, where it stands. */
void ir_rewrite(Ir *ir, Node *node, uint32_t opcode, Operands operands);

/* This does nothing if the node has no such operand. */
void ir_set(Node *node, uint32_t index, Operand operand);

/* These add at the end. Many calls take time in proportion to their number. */
void ir_add(Ir *ir, Node *node, Operand operand);
void ir_add_string(Ir *ir, Node *node, const char *string);

/* Adds another node's operands, from `first` on. */
void ir_add_from(Ir *ir, Node *node, const Node *other, uint32_t first);

/* Keeps only the first `count` operands. */
void ir_truncate(Node *node, uint32_t count);

static inline void ir_set_type(Node *node, const Node *type) {
  if (ir_exists(node)) node->type = type->self;
}

/* Puts a node in a list, before another or, if that is NULL or none, at the end. It is taken from
 * the list that it was in. Gives the node. */
Node *ir_insert(Ir *ir, Node *parent, Node *before, Node *node);

static inline Node *ir_append(Ir *ir, Node *parent, Node *node) {
  return ir_insert(ir, parent, NULL, node);
}

/* The same for a node that exists and has never been in a list, and a parent that exists. */
static ALWAYS_INLINE void ir_append_new(Ir *ir, Node *parent, Node *node) {
  node->parent = parent->self;
  if (!parent->first) {
    parent->first = node->previous = node->self;
    return;
  }
  Node *first = ir_first(ir, parent);
  node->previous = first->previous;
  first->previous = ir_node(ir, node->previous)->next = node->self;
}

/* Moves `first` and the nodes after it, up to `end` or, if that is NULL, to the end of their list.
 * They go into another list as by ir_insert. */
void ir_move_run(Ir *ir, Node *first, const Node *end, Node *parent, const Node *before);

/* Takes a node and all that it holds out of the module for good. Its notes go with it. */
void ir_remove(Ir *ir, Node *node);

/* Removes a node, and makes every use of it, past or future, a use of `value`. */
void ir_replace(Ir *ir, Node *node, Node *value);

/* Adds a parameter to a function, and gives it. The function's type is the caller's concern. */
Node *ir_add_parameter(Ir *ir, Node *function, const Node *type);

/* SPIR-V wants the functions that have no blocks before those that do. */
void ir_put_declarations_first(Ir *ir);

/* The id that a node was loaded with or has been given, or 0. */
static inline uint32_t ir_id(const Ir *ir, const Node *node) {
  return node->self < ir->ids.count ? ir->ids.items[node->self] : 0;
}

/* No two nodes that are written may have one id. */
void ir_set_id(Ir *ir, const Node *node, uint32_t id);

/* For Node.place. 0 if memory ran out. */
uint32_t ir_add_place(Ir *ir, Place place);

/* Where new instructions go, and the place in the source that they are given. */
typedef struct {
  Ir *ir;
  Node *block, *before;
  uint32_t place;
} Cursor;

static inline Cursor cursor_before(Ir *ir, Node *node) {
  return (Cursor){ir, ir_parent(ir, node), node, node->place};
}

/* After the last phi or variable, if the node is one of those. */
Cursor cursor_after(Ir *ir, const Node *node);

static inline Cursor cursor_at_end(Ir *ir, Node *block) { return (Cursor){ir, block, NULL, 0}; }

/* Inserts a node that has been made, or makes one too. */
Node *ir_put(Cursor cursor, Node *node);
Node *ir_emit(Cursor cursor, uint32_t opcode, const Node *type, Operands operands);

#endif
