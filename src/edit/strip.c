/* Removes what does not change what a module does. */
#include "edit/edits.h"
#include "ir/notes.h"
#include "ir/users.h"

static void remove_section(Ir *ir, uint32_t section) {
  FOR_EACH_IN_SECTION(node, ir, section) ir_remove(ir, node);
}

static void remove_extension(Ir *ir, uint32_t extension) {
  FOR_EACH_IN_SECTION(node, ir, SECTION_EXTENSIONS)
    if (strcmp(ir_string(ir, node, 0), extension_name(extension)) == 0) ir_remove(ir, node);
}

static bool is_description(const Node *node) {
  return is_debug_set(node->set) || (node->set != SPVK_SET_None && set_is_non_semantic(node->set));
}

/* Whether it does nothing for a module once nothing uses it. */
static bool is_mere_declaration(const Node *node) {
  return node->opcode == OpString || node->opcode == OpExtInstImport ||
         (opcode_is(node->opcode, CLASS(TYPE) | CLASS(CONSTANT)) &&
          !opcode_is(node->opcode, CLASS(SPEC_CONSTANT)) &&
          !(node->traits & TRAITS_OF_DECORATIONS));
}

typedef struct {
  Ir *ir;
  Users users;
  uint32_t *lost_uses; /* by Ref */
  WordList removed;    /* those whose users and operands are yet to be looked at */
} Stripper;

static void strip(Stripper *stripper, Node *node) {
  if (ir_is_removed(node)) return;
  ir_remove(stripper->ir, node);
  LIST_ADD(stripper->ir->arena, stripper->removed, node->self);
}

static void lose_use(Stripper *stripper, Node *used) {
  if (++stripper->lost_uses[used->self] == user_count(&stripper->users, used) &&
      is_mere_declaration(used))
    strip(stripper, used);
}

static void remove_idle_extensions(Ir *ir) {
  bool has_non_semantic_set = false;
  FOR_EACH_IN_SECTION(import, ir, SECTION_IMPORTS)
    has_non_semantic_set |= set_is_non_semantic(import->set);
  if (has_non_semantic_set) return;
  remove_extension(ir, SPV_KHR_non_semantic_info);
  remove_extension(ir, SPV_KHR_relaxed_extended_instruction);
}

/* Most modules have none of this, and are spared the search for users. */
static bool may_have_descriptions(const Ir *ir) {
  FOR_EACH_IN_SECTION(import, ir, SECTION_IMPORTS)
    if (is_description(import)) return true;
  return ir_section(ir, SECTION_SOURCE)->first;
}

void remove_descriptions(Ir *ir, NodeFilter *goes) {
  if (!may_have_descriptions(ir)) return;
  Stripper stripper = {.ir = ir, .lost_uses = ARENA_NEW(ir->arena, uint32_t, ir->node_count)};
  if (!stripper.lost_uses || !ir_find_users(&stripper.users, ir)) return;
  FOR_EACH_NODE(node, ir)
    if (node->opcode == OpString ? goes(ir, node) && !user_count(&stripper.users, node)
                                 : is_description(node) && goes(ir, node))
      strip(&stripper, node);
  while (stripper.removed.count) {
    const Node *node = ir_node(ir, stripper.removed.items[--stripper.removed.count]);
    lose_use(&stripper, ir_type(ir, node));
    FOR_EACH_ID(i, node) lose_use(&stripper, ir_operand(ir, node, i));
    FOR_EACH_USER(use, &stripper.users, node)
      if (is_description(ir_node(ir, use->node))) strip(&stripper, ir_node(ir, use->node));
  }
}

/* A string stays while it is used, as the format of a DebugPrintf is. */
static bool is_for_debugging(const Ir *ir, const Node *node) {
  (void)ir;
  return node->opcode == OpString || is_debug_set(node->set);
}

void strip_debug(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  remove_section(ir, SECTION_NAMES);
  remove_section(ir, SECTION_PROCESSES);
  FOR_EACH_IN_SECTION(node, ir, SECTION_PLACES)
    if (node->opcode == OpLine) ir_remove(ir, node);
  FOR_EACH_IN_SECTION(node, ir, SECTION_SOURCE)
    if (node->opcode != OpString) ir_remove(ir, node);
  remove_descriptions(ir, is_for_debugging);
  remove_idle_extensions(ir);
}

static bool is_reflection(const Node *note) {
  const uint32_t decoration = is_note(note) ? note_decoration(note) : UINT32_MAX;
  return decoration == Decoration_UserSemantic || decoration == Decoration_UserTypeGOOGLE ||
         decoration == Decoration_CounterBuffer;
}

void strip_reflection(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  /* In an old version these extensions are also what allows strings and ids in decorations. */
  bool needs_strings = false, needs_ids = false;
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    if (is_reflection(note))
      ir_remove(ir, note);
    else if (note->opcode == OpDecorateString || note->opcode == OpMemberDecorateString)
      needs_strings = ir->version < SPVK_SPIRV_VERSION(1, 4);
    else if (note->opcode == OpDecorateId)
      needs_ids = ir->version < SPVK_SPIRV_VERSION(1, 2);
  }
  remove_extension(ir, SPV_GOOGLE_user_type);
  if (!needs_strings) remove_extension(ir, SPV_GOOGLE_decorate_string);
  if (!needs_strings && !needs_ids) remove_extension(ir, SPV_GOOGLE_hlsl_functionality1);
}

static bool is_non_semantic(const Ir *ir, const Node *node) {
  (void)ir;
  return node->opcode != OpString && set_is_non_semantic(node->set);
}

void strip_non_semantic(Job *job, const char *argument) {
  strip_reflection(job, argument);
  remove_descriptions(&job->ir, is_non_semantic);
  remove_idle_extensions(&job->ir);
}

void strip_all(Job *job, const char *argument) {
  strip_debug(job, argument);
  strip_non_semantic(job, argument);
}
