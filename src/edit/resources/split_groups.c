/* Gives each resource in an array or a struct a variable of its own. The resources take bindings in
 * order, from that of the whole, but only those that are used or listed get a variable.
 *
 * The types to split are marked, and so are the variables of those types, new ones included. */
#include "base/int_map.h"
#include "base/text.h"
#include "edit/resources/edits.h"
#include "ir/interfaces.h"
#include "ir/preamble.h"
#include "ir/users.h"

enum { WORDS_PER_STEP = 16 };

typedef struct {
  uint64_t bindings_before;
  Ref notes; /* the first of its own, whose marks lead on to the others */
} Part;

typedef struct {
  Job *job;
  Ir *ir;
  uint64_t *binding_counts; /* by the Ref of a type; they stop just past 32 bits */
  IntMap first_members;     /* by a struct type: 1 more than its start in `members` */
  LIST(Part) members;
  IntMap parts; /* by variable and index */
  uint64_t steps_left;
} Splitter;

/* A struct with a layout is the contents of one buffer. */
static bool is_struct_of_resources(const Node *type) {
  return type->opcode == OpTypeStruct &&
         !(type->traits & (TRAIT_BLOCK | TRAIT_BUFFER_BLOCK | TRAIT_LAID_OUT));
}

static uint64_t capped(uint64_t count) { return count > UINT32_MAX ? UINT32_MAX + 1ull : count; }

/* How many bindings the parts of a type before `end` take. */
static uint64_t bindings_before(const Splitter *splitter, const Node *type, uint64_t end) {
  const Ir *ir = splitter->ir;
  if (type->opcode == OpTypeArray)
    return capped((end < UINT32_MAX ? end : UINT32_MAX) *
                  splitter->binding_counts[ir_operand(ir, type, 0)->self]);
  uint64_t count = 0;
  for (uint32_t i = 0; i < end; i++)
    count += splitter->binding_counts[ir_operand(ir, type, i)->self];
  return capped(count);
}

/* Whether there is anything to split. An array is split to get at the structs in it, too. */
static bool mark_groups(Splitter *splitter, bool takes_arrays, bool takes_structs) {
  const Ir *ir = splitter->ir;
  bool has_any = false;
  clear_marks(ir);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS) {
    const uint64_t length = ir_part_count(ir, global);
    const bool is_array = global->opcode == OpTypeArray && length;
    const bool is_struct = is_struct_of_resources(global);
    splitter->binding_counts[global->self] =
        is_array || is_struct ? bindings_before(splitter, global, length) : 1;
    if (is_array) global->mark = takes_arrays || ir_operand(ir, global, 0)->mark;
    if (is_struct) global->mark = takes_structs;
    if (global->opcode == OpVariable && global->count == VARIABLE_INITIALIZER &&
        ir_pointee(ir, global)->mark && is_bound(ir, global))
      global->mark = has_any = true;
  }
  return has_any;
}

static void take_steps(Splitter *splitter, uint64_t count) {
  if (splitter->steps_left < count && !job_failed(splitter->job))
    job_error(splitter->job, RULE_CHANGE_LIMIT, NULL, "the resources have too many parts");
  splitter->steps_left -= splitter->steps_left < count ? splitter->steps_left : count;
}

static void list_members(Splitter *splitter, const Node *type) {
  const Ir *ir = splitter->ir;
  const uint32_t first = splitter->members.count;
  uint64_t count = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    if (!LIST_ADD(ir->arena, splitter->members, (Part){count, 0})) return;
    count += splitter->binding_counts[ir_operand(ir, type, i)->self];
  }
  FOR_EACH_NOTE(note, ir, type) {
    if (note_member(note) >= type->count) continue;
    Ref *notes = &splitter->members.items[first + note_member(note)].notes;
    note->mark = *notes;
    *notes = note->self;
  }
}

static Part part_of_type(Splitter *splitter, const Node *type, uint32_t index) {
  if (type->opcode == OpTypeArray) return (Part){bindings_before(splitter, type, index), 0};
  uint32_t *first = int_map_at(splitter->ir->arena, &splitter->first_members, type->self);
  if (first && !*first) {
    *first = 1 + splitter->members.count;
    list_members(splitter, type);
  }
  return first && !ir_failed(splitter->ir) ? splitter->members.items[*first - 1 + index]
                                           : (Part){0};
}

/* A member's decorations become the variable's. Gives the member's name, or "". */
static const char *take_member_notes(Splitter *splitter, Ref notes, const Node *variable) {
  Ir *ir = splitter->ir;
  const char *name = "";
  for (const Node *note = ir_node(ir, notes); ir_exists(note); note = ir_node(ir, note->mark)) {
    take_steps(splitter, 1u + note->count / WORDS_PER_STEP);
    if (note->opcode == OpMemberName) name = ir_string(ir, note, note_parameters(note));
    if (note->opcode != OpMemberDecorate) continue;
    Node *own = ir_decorate(ir, variable, NO_MEMBER, note_decoration(note), NO_OPERANDS);
    ir_add_from(ir, own, note, note_parameters(note));
  }
  return name;
}

static Node *make_part(Splitter *splitter, Node *whole, uint32_t index) {
  Ir *ir = splitter->ir;
  const Node *type = ir_pointee(ir, whole), *part_type = ir_part_type(ir, type, index);
  const bool is_member = type->opcode == OpTypeStruct;
  const Part known = part_of_type(splitter, type, index);
  FOR_EACH_NOTE(note, ir, whole) take_steps(splitter, 1u + note->count / WORDS_PER_STEP);
  Node *part = add_variable_like(ir, whole, part_type);
  if (ir_exists(part)) part->mark = part_type->mark;
  set_binding(splitter->job, part,
              decoration_value(ir, whole, Decoration_Binding) + known.bindings_before);
  const char *member = take_member_notes(splitter, known.notes, part);
  Text suffix = text_in(ir->arena);
  text_add_char(&suffix, is_member ? '.' : '[');
  text_add_chars(&suffix, member, length_up_to(member, LIMIT_MADE_NAME));
  if (!*member) text_add_unsigned(&suffix, index);
  if (!is_member) text_add_char(&suffix, ']');
  name_after(ir, part, whole, text_string(&suffix));
  return part;
}

static Node *part_at(Splitter *splitter, Node *whole, uint32_t index) {
  uint32_t *part = int_map_at(splitter->ir->arena, &splitter->parts, pair_key(whole->self, index));
  if (part && !*part) *part = make_part(splitter, whole, index)->self;
  return ir_node(splitter->ir, part ? *part : 0);
}

/* An entry point that lists a whole lists each of its parts too, used or not. */
static void list_parts(Splitter *splitter, Node *entry_point) {
  Ir *ir = splitter->ir;
  for (uint32_t i = ir_interface_start(entry_point); i < entry_point->count; i++) {
    Node *whole = ir_operand(ir, entry_point, i);
    const uint64_t count =
        whole->opcode == OpVariable && whole->mark ? ir_part_count(ir, ir_pointee(ir, whole)) : 0;
    for (uint32_t index = 0; index < count && !job_failed(splitter->job); index++) {
      take_steps(splitter, 1);
      ir_add(ir, entry_point, as_id(part_at(splitter, whole, index)));
    }
  }
}

/* None, after an error, unless the index is a constant that is in range. */
static Node *indexed_part(Splitter *splitter, Node *whole, const Node *chain, uint32_t operand) {
  Job *job = splitter->job;
  Ir *ir = splitter->ir;
  uint64_t index;
  const bool is_fixed = ir_scalar_bits(ir, ir_operand(ir, chain, operand), &index);
  if (!is_fixed || index >= ir_part_count(ir, ir_pointee(ir, whole)) || index > UINT32_MAX) {
    job_error(job, RULE_EDIT_UNSUITED, chain->origin ? chain : whole, "%I cannot be split: %s",
              job_origin_id(job, whole),
              is_fixed ? "an index is out of range" : "an index is not a constant");
    return ir_none(ir);
  }
  return part_at(splitter, whole, (uint32_t)index);
}

/* False if the chain leads to a group. */
static bool redirect_chain(Splitter *splitter, Node *chain, Node *variable) {
  uint32_t next = 1, kept = 0;
  while (variable->mark && next < chain->count)
    variable = indexed_part(splitter, variable, chain, next++);
  if (variable->mark) return false;
  ir_set(chain, kept++, as_id(variable));
  while (next < chain->count) ir_set(chain, kept++, ir_get(chain, next++));
  ir_truncate(chain, kept);
  if (kept == 1) ir_replace(splitter->ir, chain, variable);
  return true;
}

static void redirect_use(Splitter *splitter, Node *variable, User use) {
  Ir *ir = splitter->ir;
  Node *user = ir_node(ir, use.node);
  if (ir_is_debug_info(user) && ir_is_global(user))
    ir_set(user, use.operand, as_id(ir_debug_none(ir, user)));
  else if (ir_is_debug_info(user))
    ir_remove(ir, user);
  else if (!only_mentions(user) && !is_note(user) &&
           !(is_typed_chain(user) && !use.operand && redirect_chain(splitter, user, variable)))
    job_error(splitter->job, RULE_EDIT_UNSUITED, user->origin ? user : variable,
              "%I cannot be split: several of its resources are used as one",
              job_origin_id(splitter->job, variable));
}

static void split_groups(Job *job, bool takes_arrays, bool takes_structs) {
  Ir *ir = &job->ir;
  Splitter splitter = {job, ir, ARENA_NEW(ir->arena, uint64_t, ir->node_count),
                       .steps_left = edit_budget(ir)};
  if (!splitter.binding_counts || !mark_groups(&splitter, takes_arrays, takes_structs)) return;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable && global->mark) own_decorations(job, global);
  straighten_accesses(ir);
  Users users;
  if (!ir_find_users(&users, ir)) return;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable && global->mark)
      FOR_EACH_USER(use, &users, global)
        if (!job_failed(job)) redirect_use(&splitter, global, *use);
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) list_parts(&splitter, entry_point);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable && global->mark) ir_remove(ir, global);
  ir_unlist_removed(ir);
}

void split_resources(Job *job, const char *argument) {
  (void)argument;
  split_groups(job, true, true);
}

void split_resource_arrays(Job *job, const char *argument) {
  (void)argument;
  split_groups(job, true, false);
}

void split_resource_structs(Job *job, const char *argument) {
  (void)argument;
  split_groups(job, false, true);
}
