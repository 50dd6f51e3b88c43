/* Reads the arguments of moves, and finds the variables that they mean. */
#include "edit/moves.h"

#include "ir/types.h"

/* Each of these two gives the text that follows, or NULL, and passes NULL on. */
static const char *read_number(const char *text, uint32_t *number) {
  if (!text || *text < '0' || *text > '9') return NULL;
  uint64_t value = 0;
  for (; *text >= '0' && *text <= '9' && value <= UINT32_MAX; text++)
    value = 10 * value + (uint64_t)(*text - '0');
  *number = (uint32_t)value;
  return value <= UINT32_MAX ? text : NULL;
}

static const char *read_past(const char *text, const char *word) {
  return text && strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

const char *read_pair(const char *text, uint32_t pair[2]) {
  return read_number(read_past(read_number(text, &pair[0]), ":"), &pair[1]);
}

static const char *read_location(const char *text, uint32_t place[2]) {
  const char *input = read_past(text, "in:");
  place[0] = input ? StorageClass_Input : StorageClass_Output;
  return read_number(input ? input : read_past(text, "out:"), &place[1]);
}

/* `move->name` is left pointing at the whole argument, of which it is the part before the last "=".
 */
static bool read_move(spvk_edit_kind kind, const char *text, Move *move) {
  const char *equals = strrchr(text, '=');
  if (!equals || equals == text) return false;
  const char *source_end, *end;
  if (kind == SPVK_EDIT_REBIND) {
    source_end = read_pair(text, move->from);
    end = read_pair(equals + 1, move->to);
  } else if (kind == SPVK_EDIT_RELOCATE) {
    source_end = read_location(text, move->from);
    end = read_number(equals + 1, &move->to[1]);
  } else {
    const bool has_sign = kind == SPVK_EDIT_SHIFT_SET && (equals[1] == '-' || equals[1] == '+');
    if (read_number(text, &move->from[0]) != equals) return false;
    source_end = equals;
    end = read_number(equals + 1 + has_sign, &move->to[0]);
    move->amount = equals[1] == '-' ? -(int64_t)move->to[0] : move->to[0];
  }
  move->name = source_end == equals ? NULL : text;
  return end && !*end;
}

static bool is_move(spvk_edit_kind kind, const char *argument) {
  return read_move(kind, argument, &(Move){0});
}

bool is_rebinding(const char *argument) { return is_move(SPVK_EDIT_REBIND, argument); }
bool is_move_of_set(const char *argument) { return is_move(SPVK_EDIT_MOVE_SET, argument); }
bool is_shift_of_set(const char *argument) { return is_move(SPVK_EDIT_SHIFT_SET, argument); }
bool is_relocation(const char *argument) { return is_move(SPVK_EDIT_RELOCATE, argument); }

bool is_pair(const char *argument) {
  uint32_t pair[2];
  const char *end = read_pair(argument, pair);
  return end && !*end;
}

void switch_set(Job *job, const char *argument) {
  uint32_t sets[2] = {0};
  read_pair(argument, sets);
  FOR_EACH_IN_SECTION(note, &job->ir, SECTION_DECORATIONS)
    if (note->opcode == OpDecorate && note_decoration(note) == Decoration_DescriptorSet &&
        note_value(note) == sets[0])
      set_note_value(note, sets[1]);
}

/* One pass, as many variables may share a deep type, or a struct with many notes. */
static void find_blocks(Mover *mover) {
  const Ir *ir = mover->ir;
  FOR_EACH_IN_SECTION(type, ir, SECTION_GLOBALS) {
    Ref *block = &mover->blocks[type->self];
    if (type->opcode == OpTypeArray || type->opcode == OpTypeRuntimeArray)
      *block = mover->blocks[ir_operand(ir, type, 0)->self];
    if (type->opcode == OpTypePointer)
      *block = mover->blocks[ir_operand(ir, type, POINTER_POINTEE)->self];
    if (type->opcode != OpTypeStruct) continue;
    *block = type->self;
    FOR_EACH_NOTE(note, ir, type)
      if (note->opcode == OpName) mover->block_names[type->self] = note->self;
  }
}

static bool has_name(const Mover *mover, const Node *variable, const Move *move) {
  const Ir *ir = mover->ir;
  if (!move->names_blocks) return strcmp(ir_name(ir, variable), move->name) == 0;
  const Node *name = ir_node(ir, mover->block_names[block_of(mover, variable)->self]);
  return strcmp(ir_string(ir, name, note_parameters(name)), move->name) == 0;
}

static bool names_a_variable(const Mover *mover, const Move *move) {
  FOR_EACH_IN_SECTION(node, mover->ir, SECTION_GLOBALS)
    if (is_variable(node->opcode) && has_name(mover, node, move) &&
        (move->step->kind == SPVK_EDIT_RELOCATE
             ? is_in_interface(node)
             : ir_has_decoration(mover->ir, node, Decoration_Binding)))
      return true;
  return false;
}

static bool lead_to_one_place(const Move *a, const Move *b) {
  return a->to[0] == b->to[0] && a->to[1] == b->to[1] && a->amount == b->amount;
}

const Move *find_move(Mover *mover, spvk_edit_kind kind, const Node *variable, uint32_t first,
                      uint32_t second) {
  const Move *by_name = NULL, *by_number = NULL;
  for (Move *move = mover->moves; move < mover->moves + mover->move_count; move++) {
    if (move->step->kind != kind ||
        (move->name ? !has_name(mover, variable, move)
                    : move->from[0] != first || move->from[1] != second))
      continue;
    const Move **found = move->name ? &by_name : &by_number;
    if (*found && !lead_to_one_place(*found, move))
      job_error(mover->job, RULE_EDIT_AMBIGUOUS, variable, "both \"%s\" and \"%s\" would move %I",
                (*found)->step->argument, move->step->argument,
                job_origin_id(mover->job, variable));
    move->has_matched = true;
    *found = move;
  }
  return by_name ? by_name : by_number;
}

bool is_in_range(Mover *mover, const Node *variable, uint32_t decoration, int64_t number) {
  if (number >= 0 && number <= UINT32_MAX) return true;
  job_error(mover->job, RULE_EDIT_RANGE, variable, "%I would have the %E %D",
            job_origin_id(mover->job, variable), SPVK_KIND_Decoration, decoration, number);
  return false;
}

static void report_missing(Job *job, const Move *move) {
  const spvk_edit_kind kind = move->step->kind;
  const char *side = move->from[0] == StorageClass_Input ? "input" : "output";
  if (move->name)
    job_error(job, RULE_EDIT_MISSING, NULL, "no %s is named \"%s\"%s",
              kind == SPVK_EDIT_RELOCATE ? "input or output with a location" : "resource",
              move->name,
              ir_section(&job->ir, SECTION_NAMES)->first ? "" : "; the module has no names at all");
  else if (kind == SPVK_EDIT_RELOCATE)
    job_error(job, RULE_EDIT_MISSING, NULL, "no %s starts at location %u", side, move->from[1]);
  else if (kind == SPVK_EDIT_REBIND)
    job_error(job, RULE_EDIT_MISSING, NULL, "no resource is at set %u, binding %u", move->from[0],
              move->from[1]);
  else
    job_error(job, RULE_EDIT_MISSING, NULL, "no resource is in set %u", move->from[0]);
}

/* A variable that shares a decoration through a group could not move alone. */
static bool has_group_with_place(const Ir *ir) {
  FOR_EACH_IN_SECTION(group, ir, SECTION_DECORATIONS)
    if (group->opcode == OpDecorationGroup &&
        (ir_has_decoration(ir, group, Decoration_DescriptorSet) ||
         ir_has_decoration(ir, group, Decoration_Binding) ||
         ir_has_decoration(ir, group, Decoration_Location)))
      return true;
  return false;
}

void make_moves(Job *job, StepRun steps) {
  Ir *ir = &job->ir;
  if (has_group_with_place(ir)) flatten_decorations(job, NULL);
  Mover mover = {.job = job,
                 .ir = ir,
                 .moves = ARENA_NEW(&job->arena, Move, steps.count),
                 .move_count = steps.count,
                 .blocks = ARENA_NEW(&job->arena, Ref, ir->node_count),
                 .block_names = ARENA_NEW(&job->arena, Ref, ir->node_count)};
  if (job_failed(job)) return;
  find_blocks(&mover);
  for (uint32_t i = 0; i < steps.count; i++) {
    Move *move = &mover.moves[i];
    move->step = &steps.items[i];
    read_move(move->step->kind, move->step->argument, move);
    if (!move->name) continue;
    move->name =
        arena_copy_text(&job->arena, move->name, (size_t)(strrchr(move->name, '=') - move->name));
    if (!move->name) return;
    move->names_blocks = !names_a_variable(&mover, move);
  }
  move_bindings(&mover);
  move_locations(&mover);
  for (uint32_t i = 0; i < steps.count && !steps.ignores_missing && !ir_failed(ir); i++)
    if (!mover.moves[i].has_matched) report_missing(job, &mover.moves[i]);
}
