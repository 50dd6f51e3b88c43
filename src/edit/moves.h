/* What the moves of bindings and of locations share. */
#ifndef EDIT_MOVES_H
#define EDIT_MOVES_H

#include "edit/edits.h"
#include "ir/notes.h"

typedef struct {
  const Step *step;
  const char *name; /* of the variable to move; if NULL, it goes by `from` */
  /* A set and a binding, or a storage class and a location, as far as the kind has them. */
  uint32_t from[2], to[2];
  int64_t amount;    /* of a shift */
  bool names_blocks; /* no variable has the name, so the name of a block's type will do */
  bool has_matched;
} Move;

typedef struct {
  Job *job;
  Ir *ir;
  Move *moves;
  uint32_t move_count;
  /* By the Ref of a type: the struct that it is, holds in arrays, or points to. */
  Ref *blocks;
  Ref *block_names; /* by the Ref of a struct: its OpName */
} Mover;

static inline const Node *block_of(const Mover *mover, const Node *variable) {
  const Node *type = variable->opcode == OpVariable ? ir_type(mover->ir, variable)
                                                    : ir_operand(mover->ir, variable, 1);
  return ir_node(mover->ir, mover->blocks[type->self]);
}

static inline bool is_in_interface(const Node *variable) {
  const uint32_t storage = ir_literal(variable, VARIABLE_STORAGE);
  return storage == StorageClass_Input || storage == StorageClass_Output;
}

/* The move of a kind that applies to a variable at a place, or NULL. One by name wins over one by
 * number. It is an error if two of the same sort disagree. */
const Move *find_move(Mover *mover, spvk_edit_kind kind, const Node *variable, uint32_t first,
                      uint32_t second);

/* Whether the number fits a decoration. It is an error if not. */
bool is_in_range(Mover *mover, const Node *variable, uint32_t decoration, int64_t number);

/* Gives a decoration that exists a new number. */
static inline void set_note_value(Node *note, uint32_t value) {
  ir_set(note, note_parameters(note), as_literal(value));
}

void move_bindings(Mover *mover);
void move_locations(Mover *mover);

/* `shifts` has, by Ref, what has been added to each variable's locations. Two that overlap are an
 * error unless they have moved together. */
void check_locations(Job *job, const uint32_t *shifts);

#endif
