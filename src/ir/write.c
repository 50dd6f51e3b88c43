#include "ir/write.h"

#include "ir/notes.h"
#include "ir/types.h"

enum { BOUND_WORD = 3, PORTABLE_BOUND = 0x3FFFFF, MOST_WORDS = UINT16_MAX };

/* How far a global, or a node of a place, has got. */
typedef enum { UNWRITTEN, ANNOUNCED, WAITING, WRITTEN } Progress;

typedef struct {
  const Node *node;
  uint32_t next; /* the operand to look at next, plus 1; the type is 0 */
} Waiter;

typedef struct {
  Ir *ir;
  WordList words;
  uint32_t *numbers; /* by Ref; 0 until the node is first mentioned */
  uint8_t *progress; /* by Ref */
  uint64_t next_number;
  bool keeps_ids;
  Place place; /* the one in force */
  uint32_t place_index;
  LIST(Waiter) waiters;
} Writer;

static COLD bool make_room(Writer *writer, uint32_t count) {
  WordList *words = &writer->words;
  while (words->capacity - words->count < count && !writer->ir->arena->failed)
    words->items = arena_grow(writer->ir->arena, words->items, &words->capacity, sizeof(uint32_t));
  return words->capacity - words->count >= count;
}

/* Starts an instruction, and gives the room for its other words, or NULL. */
static ALWAYS_INLINE uint32_t *start(Writer *writer, uint32_t opcode, uint32_t count) {
  if (UNLIKELY(count > MOST_WORDS)) writer->ir->is_too_long = true;
  if (UNLIKELY(writer->words.capacity - writer->words.count < count) && !make_room(writer, count))
    return NULL;
  uint32_t *words = writer->words.items + writer->words.count;
  writer->words.count += count;
  words[0] = count << 16 | opcode;
  return words + 1;
}

static ALWAYS_INLINE uint32_t own_number(Writer *writer, const Node *node) {
  uint32_t *number = &writer->numbers[node->self];
  if (!*number && writer->keeps_ids) *number = ir_id(writer->ir, node);
  if (!*number) *number = (uint32_t)writer->next_number++;
  return *number;
}

static NO_INLINE uint32_t first_mention(Writer *writer, Ref ref) {
  return writer->numbers[ref] = own_number(writer, ir_resolve(writer->ir, ref));
}

static ALWAYS_INLINE uint32_t number_of(Writer *writer, Ref ref) {
  return LIKELY(writer->numbers[ref]) ? writer->numbers[ref] : first_mention(writer, ref);
}

static ALWAYS_INLINE void put_operands(Writer *writer, uint32_t *out, const Node *node,
                                       uint32_t count) {
  const uint32_t *operands = node->operands;
  for (uint32_t i = 0; i < count; i++)
    out[i] = ir_is_id(node, i) ? number_of(writer, operands[i]) : operands[i];
}

/* With only the first `count` operands. */
static ALWAYS_INLINE void put_part(Writer *writer, const Node *node, uint32_t count) {
  const uint32_t result = shape_of(node->opcode)->result_word;
  uint32_t *out = start(writer, node->opcode, 1 + result + count);
  if (UNLIKELY(!out)) return;
  if (result == 2) *out++ = number_of(writer, node->type);
  if (result) *out++ = own_number(writer, node);
  put_operands(writer, out, node, count);
}

static NO_INLINE void put_node(Writer *writer, const Node *node) {
  put_part(writer, node, node->count);
}

/* Places. */

static bool say_the_same(const Node *a, const Node *b) {
  return a == b || (a->count == b->count && a->count &&
                    memcmp(a->operands, b->operands, a->count * sizeof *a->operands) == 0);
}

static void end_place_part(Writer *writer, const Node *part) {
  if (part->opcode == OpLine) {
    start(writer, OpNoLine, 1);
    return;
  }
  uint32_t *out = start(writer, OpExtInst, 5);
  if (!out) return;
  out[0] = number_of(writer, part->type);
  out[1] = (uint32_t)writer->next_number++;
  out[2] = number_of(writer, part->operands[EXT_IMPORT]);
  out[3] = ir_is_debug(part, ShaderDebugInfo_DebugScope) ? ShaderDebugInfo_DebugNoScope
                                                         : ShaderDebugInfo_DebugNoLine;
}

static void change_place_part(Writer *writer, Ref *in_force, Ref wanted, bool may_end) {
  const Node *old = ir_node(writer->ir, *in_force), *part = ir_node(writer->ir, wanted);
  if (ir_is_removed(part)) part = ir_none(writer->ir);
  if (say_the_same(old, part) || (!ir_exists(part) && !may_end)) return;
  *in_force = part->self;
  if (!ir_exists(part)) {
    end_place_part(writer, old);
    return;
  }
  /* Each time that it is written, it needs an id of its own. */
  if (writer->progress[part->self] == WRITTEN && is_ext_inst(part->opcode))
    writer->numbers[part->self] = (uint32_t)writer->next_number++;
  writer->progress[part->self] = WRITTEN;
  put_node(writer, part);
}

static NO_INLINE void change_place(Writer *writer, const Node *node) {
  const Place *wanted = &writer->ir->places.items[node->place];
  const bool is_global = ir_is_global(node);
  /* These do no work, and only OpLine may come before them. */
  const bool is_leading = node->opcode == OpLabel || node->opcode == OpPhi ||
                          node->opcode == OpFunctionParameter || is_variable(node->opcode);
  if (!is_leading && !is_global) {
    change_place_part(writer, &writer->place.scope, wanted->scope, true);
    change_place_part(writer, &writer->place.debug_line, wanted->debug_line, true);
  }
  change_place_part(writer, &writer->place.line, wanted->line, is_global || !is_leading);
  writer->place_index = is_leading || is_global ? UINT32_MAX : node->place;
}

static ALWAYS_INLINE void move_to_place(Writer *writer, const Node *node) {
  if (node->place != writer->place_index) change_place(writer, node);
}

/* Functions. */

static void put_block(Writer *writer, const Node *block) {
  const Ir *ir = writer->ir;
  move_to_place(writer, block);
  put_part(writer, block, 0);
  for (const Node *node = ir_first(ir, block); ir_exists(node); node = ir_node(ir, node->next)) {
    move_to_place(writer, node);
    if (!node->next && block->count) {
      const uint32_t merge = block->flags & NODE_LOOP ? OpLoopMerge : OpSelectionMerge;
      uint32_t *out = start(writer, merge, 1u + block->count);
      if (out) put_operands(writer, out, block, block->count);
    }
    put_part(writer, node, node->count);
  }
  writer->place = (Place){0};
  writer->place_index = 0;
}

static void put_function(Writer *writer, const Node *function) {
  move_to_place(writer, function);
  put_part(writer, function, function->count < FUNCTION_PARAMETERS ? 0 : FUNCTION_PARAMETERS);
  for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++) {
    const Node *parameter = ir_node(writer->ir, function->operands[i]);
    move_to_place(writer, parameter);
    put_node(writer, parameter);
  }
  FOR_EACH_CHILD(block, writer->ir, function) put_block(writer, block);
  start(writer, OpFunctionEnd, 1);
}

/* Globals. */

static void announce_pointer(Writer *writer, const Node *pointer) {
  uint32_t *out = start(writer, OpTypeForwardPointer, 3);
  if (!out) return;
  out[0] = own_number(writer, pointer);
  out[1] = ir_literal(pointer, POINTER_STORAGE);
}

/* Whether `needed` has to be written before `user` can be. */
static bool must_wait_for(Writer *writer, const Node *user, const Node *needed) {
  const Ir *ir = writer->ir;
  uint8_t *progress = &writer->progress[needed->self];
  if (needed->parent != ir_section(ir, SECTION_GLOBALS)->self || ir_is_removed(needed))
    return false;
  if (needed->flags & NODE_DECLARED_AHEAD && opcode_is(user->opcode, CLASS(TYPE))) {
    if (*progress == UNWRITTEN) announce_pointer(writer, needed);
    if (*progress == UNWRITTEN) *progress = ANNOUNCED;
    return false;
  }
  /* Debug information has cycles, which the order that it came in breaks in the allowed way. */
  if (is_ext_inst(user->opcode) && is_ext_inst(needed->opcode) && needed->origin &&
      needed->count > EXT_OPERANDS)
    return false;
  return *progress < WAITING;
}

static void start_waiting(Writer *writer, const Node *node) {
  /* A type that the pointer waits for may lead back to the pointer. */
  if (node->flags & NODE_DECLARED_AHEAD && writer->progress[node->self] == UNWRITTEN &&
      writer->progress[ir_operand(writer->ir, node, POINTER_POINTEE)->self] != WRITTEN)
    announce_pointer(writer, node);
  writer->progress[node->self] = WAITING;
  LIST_ADD(writer->ir->arena, writer->waiters, (Waiter){node, 0});
}

static bool is_ready(const Writer *writer, const Node *node) {
  if (writer->progress[node->type] != WRITTEN) return false;
  FOR_EACH_ID(i, node)
    if (writer->progress[node->operands[i]] != WRITTEN) return false;
  return true;
}

static void put_ready_global(Writer *writer, const Node *node) {
  move_to_place(writer, node);
  put_node(writer, node);
  writer->progress[node->self] = WRITTEN;
}

static void put_global(Writer *writer, const Node *global) {
  if (is_ready(writer, global)) {
    put_ready_global(writer, global);
    return;
  }
  for (start_waiting(writer, global); writer->waiters.count;) {
    Waiter *waiter = &writer->waiters.items[writer->waiters.count - 1];
    const Node *node = waiter->node;
    if (waiter->next > node->count) {
      put_ready_global(writer, node);
      writer->waiters.count--;
      continue;
    }
    const uint32_t next = waiter->next++;
    const Node *needed = next ? ir_operand(writer->ir, node, next - 1) : ir_type(writer->ir, node);
    if (must_wait_for(writer, node, needed)) start_waiting(writer, needed);
  }
}

/* Notes. */

/* Puts the notes that came from one use of a group back together, and gives the last of them. */
static Node *put_group_use(Writer *writer, Node *first) {
  const Ir *ir = writer->ir;
  const uint32_t head = writer->words.count;
  Node *last = first;
  uint32_t *out = start(writer, first->opcode, 2);
  if (!out) return last;
  *out = number_of(writer, first->operands[GROUP_NOTE_GROUP]);
  for (Node *note = first; note->opcode == first->opcode && note->origin == first->origin &&
                           note->operands[GROUP_NOTE_GROUP] == first->operands[GROUP_NOTE_GROUP] &&
                           writer->words.count - head < MOST_WORDS - 1;
       last = note, note = ir_next(ir, note)) {
    if (!note_applies(ir, note)) continue;
    LIST_ADD(ir->arena, writer->words, number_of(writer, note->operands[NOTE_TARGET]));
    if (note->opcode == OpGroupMemberDecorate)
      LIST_ADD(ir->arena, writer->words, note_member(note));
  }
  writer->words.items[head] = (writer->words.count - head) << 16 | first->opcode;
  return last;
}

static void put_section(Writer *writer, Section section) {
  const Ir *ir = writer->ir;
  FOR_EACH_IN_SECTION(node, ir, section) {
    if (section == SECTION_GLOBALS) {
      if (writer->progress[node->self] != WRITTEN) put_global(writer, node);
    } else if (node->opcode == OpFunction) {
      put_function(writer, node);
    } else if (section > SECTION_GLOBALS) {
      put_ready_global(writer, node);
    } else if (section < SECTION_NAMES || !is_note(node)) {
      put_node(writer, node);
      writer->progress[node->self] = WRITTEN;
    } else if (note_applies(ir, node)) {
      if (is_group_note(node))
        node = put_group_use(writer, node);
      else
        put_part(writer, node, node->count);
    }
  }
}

bool ir_write(Ir *ir, Numbering numbering, WordList *words) {
  enum { WORDS_PER_NODE = 5 }; /* a guess, which is seldom too low */
  const bool keeps_ids = numbering == KEEP_IDS;
  Writer writer = {.ir = ir,
                   .numbers = ARENA_NEW(ir->arena, uint32_t, ir->node_count),
                   .progress = ARENA_NEW(ir->arena, uint8_t, ir->node_count),
                   .next_number = keeps_ids && ir->bound ? ir->bound : 1,
                   .keeps_ids = keeps_ids};
  const uint64_t room = (uint64_t)ir->node_count * WORDS_PER_NODE + 256;
  writer.words.capacity = room < INT32_MAX ? (uint32_t)room : INT32_MAX;
  writer.words.items = ARENA_RAW(ir->arena, uint32_t, writer.words.capacity);
  if (ir_failed(ir)) return false;
  const uint32_t header[SPVK_HEADER_WORDS] = {SPVK_MAGIC, ir->version, ir->generator};
  memcpy(writer.words.items, header, sizeof header);
  writer.words.count = SPVK_HEADER_WORDS;
  writer.progress[0] = WRITTEN;
  for (uint32_t section = 0; section < SECTION_COUNT; section++)
    put_section(&writer, (Section)section);
  if (ir_failed(ir)) return false;
  if (keeps_ids && writer.next_number > PORTABLE_BOUND && writer.next_number > ir->bound)
    return ir_write(ir, COMPACT_IDS, words);
  writer.words.items[BOUND_WORD] = (uint32_t)writer.next_number;
  *words = writer.words;
  return true;
}
