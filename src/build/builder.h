/* What a public spvk_builder holds, and what its files share. */
#ifndef BUILD_BUILDER_H
#define BUILD_BUILDER_H

#include "base/scratch.h"
#include "ir/job.h"
#include "spvkit/build.h"

#define RULE(id, ...) extern const Rule RULE_##id[];
#include "build/build.def"
#undef RULE

/* A handle is a Ref. With this bit, it is the merge instruction of that label. */
#define MERGE_HANDLE 0x80000000u

/* One link in the list of a node's uses. The user may since have changed. */
typedef struct {
  Ref user;
  uint32_t operand; /* an index, or USED_AS_TYPE */
  uint32_t next;
} UseLink;

/* A reserved id has a node with no parent, which becomes its definition. */
struct spvk_builder {
  Arena arena;
  Ir ir;
  Validation validation;
  spvk_error error; /* its cause is set by the first wrong call */

  /* The node of each id. Those of a module that was loaded are kept as its index keeps them. */
  Ref *loaded;
  uint32_t loaded_count, first_new_id;
  IntMap high_loaded;
  WordList new_ids;
  uint32_t *originals; /* handles, by offset in that module */
  uint32_t original_count;

  Node *function; /* the current one, or none */
  Cursor cursor;  /* its block is none if there is none */
  Node *last_variable;
  bool in_graph;
  uint32_t latest; /* a handle */

  /* Kept from the first replacing of uses on. Entry 0 of the links is none. */
  WordList first_uses; /* by Ref */
  LIST(UseLink) use_links;

  WordList draft; /* the words that shorthand puts together */
  Scratch word_room, decoded_room, operand_room;
};

static inline bool has_failed(const spvk_builder *builder) {
  return !builder || builder->error.cause || ir_failed(&builder->ir);
}

/* The format is that of set_error. Only the first error is kept. */
#define REFUSE(builder, ...)                                                                       \
  ((void)(has_failed(builder) ||                                                                   \
          set_error(&(builder)->error, SPVK_CAUSE_CONTENT, NO_PLACE, __VA_ARGS__)))

static inline bool is_defined(const Node *node) { return node->parent && !ir_is_removed(node); }

/* builder.c */

/* The node of an id, reserved or defined. Otherwise none, with an error that names `user`. */
Node *node_of_id(spvk_builder *builder, uint32_t id, const char *user);

/* The same for an id that has to be defined with an opcode. */
Node *defined_as(spvk_builder *builder, uint32_t id, uint32_t opcode, const char *user);

/* The node's id, which it is given if it has none. 0 after an error, or if it has no result. */
uint32_t id_of_node(spvk_builder *builder, const Node *node);

/* operands.c */

/* An instruction as the caller spells it. */
typedef struct {
  uint32_t opcode, type;
  const uint32_t *words;
  size_t count;
} Spelling;

/* One that has been checked against the grammar. The operands last until the next is read. */
typedef struct {
  uint32_t opcode;
  Node *type; /* may be none */
  Operands operands;
  spvk_ext_set set; /* that it imports or belongs to */
} Checked;

bool check_spelling(spvk_builder *builder, Spelling spelling, Checked *checked);

/* emit.c */

static inline bool is_merge(uint32_t opcode) {
  return opcode == OpLoopMerge || opcode == OpSelectionMerge;
}

static inline bool is_terminator(uint32_t opcode) {
  return opcode_is(opcode, CLASS(BLOCK_TERMINATOR));
}

/* SECTION_FUNCTIONS stands for a block. */
uint32_t section_for(const spvk_builder *builder, const Checked *checked);

void set_merge(spvk_builder *builder, Node *label, const Checked *merge);

/* uses.c: to be called for a node that has got new operands, from `first` on. */
void record_uses(spvk_builder *builder, const Node *node, uint32_t first);

#endif
