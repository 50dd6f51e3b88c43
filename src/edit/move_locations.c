/* Gives inputs and outputs new locations. A block moves as a whole, by its lowest location. */
#include "edit/moves.h"

/* What is known of a struct. Its members' locations belong to every variable of its type. */
typedef struct {
  int64_t lowest, shift;
  const Node *first_user;
} BlockMove;

typedef struct {
  Mover *mover;
  IntMap by_struct; /* 1 more than an index in `blocks` */
  LIST(BlockMove) blocks;
} Relocator;

#define NO_LOCATION INT64_MAX

static int64_t lowest_location(const Ir *ir, const Node *target) {
  int64_t lowest = NO_LOCATION;
  FOR_EACH_NOTE(note, ir, target)
    if (note_decoration(note) == Decoration_Location && note_value(note) < lowest)
      lowest = note_value(note);
  return lowest;
}

static void shift_locations(Mover *mover, const Node *variable, const Node *target, int64_t shift) {
  FOR_EACH_NOTE(note, mover->ir, target)
    if (note_decoration(note) == Decoration_Location &&
        is_in_range(mover, variable, Decoration_Location, note_value(note) + shift))
      set_note_value(note, (uint32_t)(note_value(note) + shift));
}

/* NULL if memory ran out. */
static BlockMove *block_move_of(Relocator *relocator, const Node *block) {
  const Ir *ir = relocator->mover->ir;
  uint32_t *number = int_map_at(ir->arena, &relocator->by_struct, block->self);
  if (number && !*number &&
      LIST_ADD(ir->arena, relocator->blocks, (BlockMove){lowest_location(ir, block), 0, NULL}))
    *number = relocator->blocks.count;
  return number && *number ? &relocator->blocks.items[*number - 1] : NULL;
}

/* Gives how far it has moved. */
static int64_t move_variable(Relocator *relocator, const Node *variable) {
  Mover *mover = relocator->mover;
  const Node *type = block_of(mover, variable);
  BlockMove *block = block_move_of(relocator, type);
  if (!block) return 0;
  const int64_t own = lowest_location(mover->ir, variable);
  const int64_t old = own < block->lowest ? own : block->lowest;
  if (old == NO_LOCATION) return 0;
  const Move *move = find_move(mover, SPVK_EDIT_RELOCATE, variable,
                               ir_literal(variable, VARIABLE_STORAGE), (uint32_t)old);
  const int64_t shift = move ? move->to[1] - old : 0;
  shift_locations(mover, variable, variable, shift);
  if (!block->first_user) {
    shift_locations(mover, variable, type, shift);
    *block = (BlockMove){block->lowest, shift, variable};
  } else if (block->lowest != NO_LOCATION && block->shift != shift) {
    job_error(mover->job, RULE_EDIT_AMBIGUOUS, variable,
              "%I and %I take their locations from one type, so they can only move together",
              job_origin_id(mover->job, block->first_user), job_origin_id(mover->job, variable));
  }
  return shift;
}

void move_locations(Mover *mover) {
  Relocator relocator = {.mover = mover};
  uint32_t *shifts = ARENA_NEW(mover->ir->arena, uint32_t, mover->ir->node_count);
  if (!shifts) return;
  bool has_moved = false;
  FOR_EACH_IN_SECTION(node, mover->ir, SECTION_GLOBALS)
    if (is_variable(node->opcode) && is_in_interface(node)) {
      shifts[node->self] = (uint32_t)move_variable(&relocator, node);
      has_moved |= shifts[node->self] != 0;
    }
  if (has_moved && !job_failed(mover->job)) check_locations(mover->job, shifts);
}
