#include "ir/notes.h"

#include "base/int_map.h"
#include "base/limits.h"
#include "module/decorations.h"

uint32_t note_member(const Node *note) {
  if (note->opcode == OpGroupMemberDecorate) return ir_literal(note, GROUP_NOTE_MEMBER);
  return note->opcode == OpMemberName || decorates_member(note->opcode) ? ir_literal(note, 1)
                                                                        : NO_MEMBER;
}

uint32_t note_parameters(const Node *note) {
  if (is_name_note(note)) return note->opcode == OpName ? 1 : 2;
  return decorates_member(note->opcode) ? 3 : 2;
}

uint32_t note_decoration(const Node *note) {
  return is_name_note(note) || is_group_note(note) ? UINT32_MAX
                                                   : ir_literal(note, note_parameters(note) - 1);
}

bool note_applies(const Ir *ir, const Node *note) {
  const Node *target = ir_node(ir, note->operands[NOTE_TARGET]);
  if (ir_is_removed(target) || !target->parent ||
      target->parent == ir_section(ir, SECTION_PLACES)->self)
    return false;
  if (note->id_mask > 1)
    FOR_EACH_ID(i, note)
      if (ir_is_removed(ir_operand(ir, note, i))) return false;
  return true;
}

static uint16_t traits_of_decoration(uint32_t decoration) {
  switch (decoration) {
  case Decoration_RelaxedPrecision: return TRAIT_RELAXED;
  case Decoration_NoContraction: return TRAIT_NO_CONTRACTION;
  case Decoration_NonUniform: return TRAIT_NON_UNIFORM;
  case Decoration_NoSignedWrap:
  case Decoration_NoUnsignedWrap: return TRAIT_NO_WRAP;
  case Decoration_Volatile:
  case Decoration_Coherent: return TRAIT_VOLATILE;
  case Decoration_BuiltIn: return TRAIT_BUILT_IN;
  case Decoration_NonWritable: return TRAIT_NON_WRITABLE;
  case Decoration_Restrict: return TRAIT_RESTRICT;
  case Decoration_Aliased: return TRAIT_ALIASED;
  case Decoration_Block: return TRAIT_BLOCK;
  case Decoration_BufferBlock: return TRAIT_BUFFER_BLOCK;
  case Decoration_LinkageAttributes: return TRAIT_LINKED;
  case Decoration_Offset:
  case Decoration_ArrayStride:
  case Decoration_MatrixStride: return TRAIT_LAID_OUT;
  default: return TRAIT_OTHER;
  }
}

void ir_attach_note(Ir *ir, Node *note) {
  enum { FROM_MEMBERS = TRAIT_VOLATILE | TRAIT_BUILT_IN | TRAIT_LAID_OUT };
  Node *target = ir_operand(ir, note, NOTE_TARGET);
  if (!ir_exists(target)) return;
  note->notes = target->notes;
  target->notes = note->self;
  if (is_name_note(note)) {
    target->traits |= TRAIT_NAMED;
    return;
  }
  const uint16_t traits = is_group_note(note)
                              ? ir_operand(ir, note, GROUP_NOTE_GROUP)->traits
                              : traits_of_decoration(ir_literal(note, note_parameters(note) - 1));
  target->traits |= note_member(note) == NO_MEMBER ? traits : (traits & FROM_MEMBERS) | TRAIT_OTHER;
}

Node *ir_add_note(Ir *ir, Node *note) {
  const Node *target = ir_operand(ir, note, NOTE_TARGET);
  if (!ir_exists(target)) return ir_none(ir);
  /* A group's decorations have to come before the group. */
  Node *before = target->opcode == OpDecorationGroup ? ir_operand(ir, note, NOTE_TARGET) : NULL;
  ir_insert(ir, ir_section(ir, shape_of(note->opcode)->section), before, note);
  ir_attach_note(ir, note);
  return note;
}

static Node *find_own(const Ir *ir, const Node *target, uint32_t member, uint32_t decoration) {
  FOR_EACH_NOTE(note, ir, target)
    if (note_decoration(note) == decoration && note_member(note) == member) return note;
  return ir_none(ir);
}

Node *ir_find_decoration(const Ir *ir, const Node *target, uint32_t member, uint32_t decoration) {
  if (member == NO_MEMBER && !(target->traits & traits_of_decoration(decoration)))
    return ir_none(ir);
  FOR_EACH_NOTE(note, ir, target) {
    if (note_member(note) != member) continue;
    if (note_decoration(note) == decoration) return note;
    if (!is_group_note(note)) continue;
    Node *shared = find_own(ir, ir_operand(ir, note, GROUP_NOTE_GROUP), NO_MEMBER, decoration);
    if (ir_exists(shared)) return shared;
  }
  return ir_none(ir);
}

const char *ir_name(const Ir *ir, const Node *target) {
  if (target->traits & TRAIT_NAMED)
    FOR_EACH_NOTE(note, ir, target)
      if (note->opcode == OpName) return ir_string(ir, note, note_parameters(note));
  return "";
}

Node *ir_decorate(Ir *ir, const Node *target, uint32_t member, uint32_t decoration,
                  Operands parameters) {
  Node *note = member == NO_MEMBER
                   ? ir_make(ir, OpDecorate, NULL, OPERANDS(as_id(target), as_literal(decoration)))
                   : ir_make(ir, OpMemberDecorate, NULL,
                             OPERANDS(as_id(target), as_literal(member), as_literal(decoration)));
  for (uint32_t i = 0; i < parameters.count; i++) ir_add(ir, note, parameters.items[i]);
  return ir_add_note(ir, note);
}

void ir_undecorate(Ir *ir, const Node *target, uint32_t member, uint32_t decoration) {
  FOR_EACH_NOTE(note, ir, target)
    if (note_decoration(note) == decoration && note_member(note) == member) ir_remove(ir, note);
}

void ir_set_name(Ir *ir, const Node *target, const char *name) {
  FOR_EACH_NOTE(note, ir, target)
    if (note->opcode == OpName) ir_remove(ir, note);
  Node *note = ir_make(ir, OpName, NULL, OPERANDS(as_id(target)));
  ir_add_string(ir, note, name);
  ir_add_note(ir, note);
}

Node *ir_copy_note(Ir *ir, const Node *note, const Node *target) {
  Node *copy = ir_copy(ir, note);
  ir_set(copy, NOTE_TARGET, as_id(target));
  return ir_add_note(ir, copy);
}

void ir_copy_decorations(Ir *ir, const Node *source, const Node *target) {
  if (source->traits & TRAITS_OF_DECORATIONS)
    FOR_EACH_NOTE(note, ir, source)
      if (!is_name_note(note)) ir_copy_note(ir, note, target);
}

static void copy_to_member(Ir *ir, const Node *note, const Node *target, uint32_t member) {
  const uint32_t opcode = note->opcode == OpDecorateString ? OpMemberDecorateString
                          : note->opcode == OpDecorateId   ? OpMemberDecorateIdEXT
                                                           : OpMemberDecorate;
  Node *copy = ir_make(ir, opcode, NULL, OPERANDS(as_id(target), as_literal(member)));
  ir_add_from(ir, copy, note, 1);
  if (ir_exists(copy)) copy->origin = note->origin;
  ir_add_note(ir, copy);
}

/* One that is still used, or that a non-semantic instruction names, stays. */
static void remove_groups(Ir *ir) {
  bool has_groups = false;
  FOR_EACH_IN_SECTION(group, ir, SECTION_DECORATIONS) {
    has_groups |= group->opcode == OpDecorationGroup;
    group->mark = false;
  }
  if (!has_groups) return;
  FOR_EACH_NODE(node, ir)
    if (is_ext_inst(node->opcode) || is_group_note(node))
      FOR_EACH_ID(i, node)
        if (ir_operand(ir, node, i)->opcode == OpDecorationGroup)
          ir_operand(ir, node, i)->mark = true;
  FOR_EACH_IN_SECTION(group, ir, SECTION_DECORATIONS)
    if (group->opcode == OpDecorationGroup && !group->mark) ir_remove(ir, group);
}

/* Groups may bring a decoration that its target has already, which it may not have twice. */
static void remove_repeats(Ir *ir, Ref first_new) {
  IntMap firsts = {0};
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    uint64_t key = note->opcode;
    for (uint32_t i = 0; i < note->count; i++) key = hash_word(key, note->operands[i]);
    Ref *first = int_map_at(ir->arena, &firsts, key);
    if (!first) return;
    const Node *other = ir_node(ir, *first);
    if (!ir_exists(other))
      *first = note->self;
    else if (note->self >= first_new && note->opcode == other->opcode &&
             note->count == other->count &&
             memcmp(note->operands, other->operands, note->count * sizeof *note->operands) == 0)
      ir_remove(ir, note);
  }
}

bool ir_flatten_groups_of(Ir *ir, bool (*is_wanted)(const Node *target)) {
  const Ref first_new = ir->node_count;
  const uint64_t most_nodes = 2 * (uint64_t)ir->node_count + LIMIT_GROUP_DECORATIONS;
  FOR_EACH_IN_SECTION(use, ir, SECTION_DECORATIONS) {
    if (!is_group_note(use)) continue;
    if (ir->node_count > most_nodes) return false;
    const Node *target = ir_node(ir, use->operands[NOTE_TARGET]);
    if (is_wanted && !is_wanted(target)) continue;
    if (!ir_is_removed(target))
      FOR_EACH_NOTE(note, ir, ir_operand(ir, use, GROUP_NOTE_GROUP)) {
        if (is_name_note(note) || is_group_note(note)) continue;
        if (note_member(use) == NO_MEMBER)
          ir_copy_note(ir, note, target);
        else
          copy_to_member(ir, note, target, note_member(use));
      }
    ir_remove(ir, use);
  }
  if (ir->node_count != first_new) remove_repeats(ir, first_new);
  remove_groups(ir);
  return true;
}

bool ir_flatten_groups(Ir *ir) { return ir_flatten_groups_of(ir, NULL); }
