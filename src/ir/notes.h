/* Names and decorations, which are called notes here.
 *
 * A note is a node of its section whose operand 0 is its target. It is chained to that target too,
 * and is not written once the target, or any other id in it, is removed or replaced.
 *
 * Each target of an OpGroupDecorate or OpGroupMemberDecorate has a note of that opcode to itself,
 * with the operands target, group and, for the second, member. */
#ifndef IR_NOTES_H
#define IR_NOTES_H

#include "ir/ir.h"

/* Node.traits says what sorts of notes a node has, or once had. Those of groups count. */
enum {
  TRAIT_NAMED = 1 << 0,
  TRAIT_RELAXED = 1 << 1,
  TRAIT_NO_CONTRACTION = 1 << 2,
  TRAIT_NON_UNIFORM = 1 << 3,
  TRAIT_NO_WRAP = 1 << 4,
  TRAIT_VOLATILE = 1 << 5, /* or Coherent; on a member too */
  TRAIT_BUILT_IN = 1 << 6, /* on a member too */
  TRAIT_NON_WRITABLE = 1 << 7,
  TRAIT_RESTRICT = 1 << 8,
  TRAIT_ALIASED = 1 << 9,
  TRAIT_BLOCK = 1 << 10,
  TRAIT_BUFFER_BLOCK = 1 << 11,
  TRAIT_LINKED = 1 << 12,
  TRAIT_LAID_OUT = 1 << 13, /* has a stride, or a member with an offset */
  TRAIT_OTHER = 1 << 14,
  TRAITS_OF_DECORATIONS = UINT16_MAX & ~TRAIT_NAMED
};

enum { NOTE_TARGET, GROUP_NOTE_GROUP, GROUP_NOTE_MEMBER };

/* In place of a member's number, for a note on the target as a whole. */
#define NO_MEMBER UINT32_MAX

static inline bool is_name_note(const Node *note) {
  return note->opcode == OpName || note->opcode == OpMemberName;
}

static inline bool is_group_note(const Node *note) {
  return note->opcode == OpGroupDecorate || note->opcode == OpGroupMemberDecorate;
}

static inline bool is_note(const Node *node) {
  return is_name_note(node) || opcode_is(node->opcode, CLASS(DECORATION));
}

/* The member that a note is about, or NO_MEMBER. */
uint32_t note_member(const Node *note);

/* Where a decoration's parameters, or a name's string, start. The decoration is just before. */
uint32_t note_parameters(const Node *note);

/* A decoration's kind; UINT32_MAX for a name or a group's note. */
uint32_t note_decoration(const Node *note);

static inline uint32_t note_value(const Node *note) {
  return ir_literal(note, note_parameters(note));
}

/* False for a note that is still in its section, but will not be written. */
bool note_applies(const Ir *ir, const Node *note);

static inline Node *first_note_from(const Ir *ir, Ref ref) {
  Node *note = ir_node(ir, ref);
  while (ir_is_removed(note)) note = ir_node(ir, note->notes);
  return note;
}

/* The latest comes first. Remove one with ir_remove. */
#define FOR_EACH_NOTE(note, ir, target)                                                            \
  for (Node *note = first_note_from(ir, (target)->notes); ir_exists(note);                         \
       (note) = first_note_from(ir, (note)->notes))

/* Chains a note that is in its section already. */
void ir_attach_note(Ir *ir, Node *note);

/* Adds a note that has been made to its section and its target, and gives it. */
Node *ir_add_note(Ir *ir, Node *note);

/* These scan the target's notes. A decoration that is found may be a group's, and so shared. */
Node *ir_find_decoration(const Ir *ir, const Node *target, uint32_t member, uint32_t decoration);
const char *ir_name(const Ir *ir, const Node *target); /* "" if it has none */

static inline bool ir_has_decoration(const Ir *ir, const Node *target, uint32_t decoration) {
  return ir_exists(ir_find_decoration(ir, target, NO_MEMBER, decoration));
}

/* Adds an OpDecorate or OpMemberDecorate, whether or not the target has one like it. */
Node *ir_decorate(Ir *ir, const Node *target, uint32_t member, uint32_t decoration,
                  Operands parameters);

/* Removes a target's own decorations of a kind. Flatten the groups first, to reach theirs. */
void ir_undecorate(Ir *ir, const Node *target, uint32_t member, uint32_t decoration);

void ir_set_name(Ir *ir, const Node *target, const char *name);

/* Gives `target` a note like another's. */
Node *ir_copy_note(Ir *ir, const Node *note, const Node *target);
void ir_copy_decorations(Ir *ir, const Node *source, const Node *target);

/* Gives each target its groups' decorations as its own, and removes the groups. False, with the
 * work half done, if that would pass LIMIT_GROUP_DECORATIONS. */
bool ir_flatten_groups(Ir *ir);

/* The same for some targets. The others keep their groups. */
bool ir_flatten_groups_of(Ir *ir, bool (*is_wanted)(const Node *target));

#endif
