#include "ir/unused.h"

#include "ir/interfaces.h"
#include "ir/notes.h"
#include "ir/preamble.h"
#include "ir/types.h"

typedef struct {
  Ir *ir;
  uint32_t kinds;
  uint8_t *is_needed;       /* by Ref */
  uint8_t *is_place_needed; /* by place */
  uint8_t *verdicts;        /* by Ref: what has_acting_note has found */
  uint32_t node_count;      /* as far as is_needed goes */
  WordList waiting;
} Reacher;

static NO_INLINE void need_first(Reacher *reacher, Ref ref) {
  const Node *node = ir_resolve(reacher->ir, ref);
  if (!reacher->is_needed[node->self] && ir_is_global(node))
    LIST_ADD(reacher->ir->arena, reacher->waiting, node->self);
  reacher->is_needed[ref] = reacher->is_needed[node->self] = true;
}

static ALWAYS_INLINE void need(Reacher *reacher, Ref ref) {
  if (!reacher->is_needed[ref]) need_first(reacher, ref);
}

static void need_place(Reacher *reacher, uint32_t index) {
  const Place *place = &reacher->ir->places.items[index];
  const Ref parts[] = {place->line, place->debug_line, place->scope};
  reacher->is_place_needed[index] = true;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (!ir_is_removed(ir_node(reacher->ir, parts[i]))) need(reacher, parts[i]);
}

/* A counter buffer is not needed just for being one. */
static void need_ids_of_notes(Reacher *reacher, const Node *target) {
  FOR_EACH_NOTE(note, reacher->ir, target)
    if (note->id_mask > 1 && note_decoration(note) != Decoration_CounterBuffer)
      FOR_EACH_ID(i, note) need(reacher, note->operands[i]);
}

static ALWAYS_INLINE void need_surroundings(Reacher *reacher, const Node *node) {
  need(reacher, node->type);
  if (!reacher->is_place_needed[node->place]) need_place(reacher, node->place);
  if (UNLIKELY(node->traits & TRAIT_OTHER)) need_ids_of_notes(reacher, node);
}

static ALWAYS_INLINE void need_parts(Reacher *reacher, const Node *node) {
  reacher->is_needed[node->self] = true;
  need_surroundings(reacher, node);
  FOR_EACH_ID(i, node) need(reacher, node->operands[i]);
}

static bool is_only_described(const Node *node) {
  return node->opcode == OpFunction || is_variable(node->opcode);
}

static void follow(Reacher *reacher, const Node *node) {
  const Ir *ir = reacher->ir;
  if (ir_is_debug_info(node)) {
    need_surroundings(reacher, node);
    FOR_EACH_ID(i, node)
      if (!is_only_described(ir_operand(ir, node, i))) need(reacher, node->operands[i]);
    return;
  }
  need_parts(reacher, node);
  if (node->opcode != OpFunction) return;
  for (uint32_t i = FUNCTION_PARAMETERS; i < node->count; i++)
    need_surroundings(reacher, ir_operand(ir, node, i));
  FOR_EACH_CHILD(block, ir, node) {
    need_surroundings(reacher, block);
    FOR_EACH_CHILD(step, ir, block) need_parts(reacher, step);
  }
}

static bool is_exported(const Ir *ir, const Node *node) {
  const Node *linkage = ir_find_decoration(ir, node, NO_MEMBER, Decoration_LinkageAttributes);
  return ir_exists(linkage) && ir_literal(linkage, linkage->count - 1u) != LinkageType_Import;
}

/* Sample, SampleId and SamplePosition make a fragment shader run once for each sample, and a
 * geometry shader may hand an input on with no code that uses it. */
static bool is_acting_note(const Node *note) {
  const uint32_t decoration = note_decoration(note);
  return decoration == Decoration_Sample || decoration == Decoration_PassthroughNV ||
         (decoration == Decoration_BuiltIn &&
          (note_value(note) == BuiltIn_SampleId || note_value(note) == BuiltIn_SamplePosition));
}

/* The answer is kept, as many entry points may list one variable. */
static bool has_acting_note(Reacher *reacher, const Node *target) {
  enum { UNJUDGED, IDLE, ACTING };
  const Ir *ir = reacher->ir;
  uint8_t *verdict = &reacher->verdicts[target->self];
  if (*verdict != UNJUDGED) return *verdict == ACTING;
  *verdict = IDLE;
  FOR_EACH_NOTE(note, ir, target) {
    const Node *group = is_group_note(note) ? ir_operand(ir, note, GROUP_NOTE_GROUP) : ir_none(ir);
    const bool looks_into_group =
        group->opcode == OpDecorationGroup && target->opcode != OpDecorationGroup;
    if (looks_into_group ? has_acting_note(reacher, group) : is_acting_note(note))
      *verdict = ACTING;
  }
  return *verdict == ACTING;
}

/* By a note on the variable, or on a member of its block or array of blocks. */
static bool acts_unread(Reacher *reacher, const Node *input) {
  const Node *pointee = ir_pointee(reacher->ir, input);
  if (pointee->opcode == OpTypeArray) pointee = ir_operand(reacher->ir, pointee, 0);
  return has_acting_note(reacher, input) ||
         (pointee->opcode == OpTypeStruct && has_acting_note(reacher, pointee));
}

static bool may_remove_variable(const Reacher *reacher, const Node *variable) {
  const Ir *ir = reacher->ir;
  if (!(reacher->kinds & UNUSED_BINDINGS) &&
      (ir_has_decoration(ir, variable, Decoration_Binding) ||
       ir_has_decoration(ir, variable, Decoration_DescriptorSet)))
    return false;
  switch (ir_literal(variable, VARIABLE_STORAGE)) {
  case StorageClass_CrossWorkgroup: /* the host may find a decorated one by other means */
    if (variable->traits & TRAIT_OTHER && !ir_has_decoration(ir, variable, Decoration_Alignment))
      return false;
    break;
  case StorageClass_UniformConstant:
  case StorageClass_Input:
  case StorageClass_Uniform:
  case StorageClass_Output:
  case StorageClass_Workgroup:
  case StorageClass_Private:
  case StorageClass_PushConstant:
  case StorageClass_AtomicCounter:
  case StorageClass_StorageBuffer: break;
  default: return false; /* a ray payload, for one, may be named by its location alone */
  }
  return reacher->kinds & UNUSED_VARIABLES;
}

/* The others describe the module as a whole. */
static bool matters_only_if_named(uint32_t number) {
  return number == ShaderDebugInfo_DebugInfoNone || number == ShaderDebugInfo_DebugTypeMatrix ||
         (number >= ShaderDebugInfo_DebugTypeBasic && number <= ShaderDebugInfo_DebugExpression &&
          number != ShaderDebugInfo_DebugGlobalVariable);
}

static bool may_remove(const Reacher *reacher, const Node *node) {
  const Ir *ir = reacher->ir;
  const uint32_t classes = shape_of(node->opcode)->classes, kinds = reacher->kinds;
  if (node->traits & TRAIT_LINKED && is_exported(ir, node)) return false;
  if (classes & CLASS(TYPE)) return kinds & UNUSED_TYPES;
  if (classes & CLASS(CONSTANT_OR_UNDEF))
    return !(node->traits & TRAIT_BUILT_IN) && kinds & UNUSED_CONSTANTS &&
           (!(classes & CLASS(SCALAR_SPEC_CONSTANT)) || kinds & UNUSED_SPEC_CONSTANTS);
  if (is_variable(node->opcode)) return may_remove_variable(reacher, node);
  if (node->opcode == OpFunction)
    return kinds & UNUSED_FUNCTIONS &&
           !ir_has_decoration(ir, node, Decoration_ReferencedIndirectlyINTEL);
  if (ir_is_debug_info(node))
    return kinds & UNUSED_TYPES && matters_only_if_named(ir_literal(node, EXT_NUMBER));
  /* Importing an unknown set may be a message in itself. */
  return kinds & UNUSED_TYPES && (node->opcode == OpString || (node->opcode == OpExtInstImport &&
                                                               !set_is_non_semantic(node->set)));
}

static void need_entry_point(Reacher *reacher, const Node *entry_point) {
  const Ir *ir = reacher->ir;
  FOR_EACH_ID(i, entry_point) {
    const Node *listed = ir_operand(ir, entry_point, i);
    const uint32_t storage = is_variable(listed->opcode) ? ir_storage(ir, listed) : NO_STORAGE;
    if (storage == NO_STORAGE || storage == StorageClass_Output ||
        !(reacher->kinds & UNUSED_LISTED) ||
        (storage == StorageClass_Input && acts_unread(reacher, listed)))
      need(reacher, listed->self);
  }
}

static void need_roots(Reacher *reacher) {
  const Ir *ir = reacher->ir;
  for (uint32_t section = SECTION_CAPABILITIES; section < SECTION_COUNT; section++) {
    if (section == SECTION_NAMES) continue;
    FOR_EACH_IN_SECTION(node, ir, section) {
      if (section == SECTION_ENTRY_POINTS) {
        reacher->is_needed[node->self] = true;
        need_entry_point(reacher, node);
      } else if (section == SECTION_DECORATIONS
                     ? !is_note(node)
                     : section == SECTION_GRAPHS || !may_remove(reacher, node)) {
        need(reacher, node->self);
      }
    }
  }
}

static bool is_needed(const Reacher *reacher, const Node *node) {
  return node->self >= reacher->node_count || reacher->is_needed[node->self];
}

static void forget_what_is_gone(Reacher *reacher, Node *description) {
  Ir *ir = reacher->ir;
  FOR_EACH_ID(i, description) {
    if (is_needed(reacher, ir_operand(ir, description, i))) continue;
    const Node *nothing = ir_debug_none(ir, description);
    if (!is_needed(reacher, nothing)) reacher->is_needed[nothing->self] = true;
    ir_set(description, i, as_id(nothing));
  }
}

static uint32_t remove_the_rest(Reacher *reacher) {
  static const uint8_t sections[] = {SECTION_IMPORTS, SECTION_SOURCE, SECTION_GLOBALS,
                                     SECTION_FUNCTIONS, SECTION_PLACES};
  Ir *ir = reacher->ir;
  uint32_t removed = 0;
  for (size_t i = 0; i < COUNT_OF(sections); i++)
    FOR_EACH_IN_SECTION(node, ir, sections[i]) {
      if (!is_needed(reacher, node)) {
        ir_remove(ir, node);
        removed += sections[i] != SECTION_PLACES;
      } else if (ir_is_debug_info(node)) {
        forget_what_is_gone(reacher, node);
      }
    }
  ir_unlist_removed(ir);
  return removed;
}

uint32_t ir_remove_unused(Ir *ir, uint32_t kinds) {
  Reacher reacher = {.ir = ir,
                     .kinds = kinds,
                     .is_needed = ARENA_NEW(ir->arena, uint8_t, ir->node_count),
                     .is_place_needed = ARENA_NEW(ir->arena, uint8_t, ir->places.count),
                     .verdicts = ARENA_NEW(ir->arena, uint8_t, ir->node_count),
                     .node_count = ir->node_count};
  if (ir_failed(ir)) return 0;
  reacher.is_needed[0] = reacher.is_place_needed[0] = true;
  need_roots(&reacher);
  while (reacher.waiting.count)
    follow(&reacher, ir_node(ir, reacher.waiting.items[--reacher.waiting.count]));
  return ir_failed(ir) ? 0 : remove_the_rest(&reacher);
}
