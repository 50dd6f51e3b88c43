/* Chooses a definition for each linked name, and puts it in the place of the others. */
#include "base/string_hash.h"
#include "link/linker.h"

enum { LINKAGE_NAME = 2 };

/* One LinkageAttributes decoration. */
typedef struct {
  Node *note, *target;
  const char *name;
  uint32_t linkage;
  uint32_t first;  /* the index of the first with this name */
  uint32_t chosen; /* in that first one: the index of the one that stands for them all */
} Linked;

typedef LIST(Linked) LinkedList;

/* The strongest is chosen, and the first among equals. */
static uint32_t strength_of(uint32_t linkage) {
  return linkage == LinkageType_Import ? 0 : linkage == LinkageType_WeakAMD ? 1 : 2;
}

static void enter_name(Linker *linker, LinkedList *list, IntMap *firsts, Linked linked) {
  const uint32_t index = list->count;
  for (uint64_t key = hash_string(linked.name);; key++) {
    uint32_t *first = int_map_at(&linker->arena, firsts, key); /* 1 more than an index */
    if (!first) return;
    if (!*first) *first = index + 1;
    linked.first = *first - 1;
    if (linked.first >= index || strcmp(list->items[linked.first].name, linked.name) == 0) break;
  }
  linked.chosen = index;
  if (!LIST_ADD(&linker->arena, *list, linked)) return;
  uint32_t *chosen = &list->items[linked.first].chosen;
  if (strength_of(linked.linkage) > strength_of(list->items[*chosen].linkage)) *chosen = index;
}

/* The decorations are taken off, so that they are not compared. keep_linkage puts one back. */
static LinkedList collect(Linker *linker) {
  Ir *ir = &linker->ir;
  LinkedList list = {0};
  IntMap firsts = {0};
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    if (note->opcode != OpDecorate || note_decoration(note) != Decoration_LinkageAttributes)
      continue;
    Node *target = ir_node(ir, note->operands[NOTE_TARGET]);
    const char *name = ir_string(ir, note, LINKAGE_NAME);
    ir_remove(ir, note);
    if (target->opcode == OpDecorationGroup) continue; /* its targets have copies */
    if (ir_is_global(target) && (target->opcode == OpFunction || is_variable(target->opcode)))
      enter_name(linker, &list, &firsts,
                 (Linked){note, target, name, ir_literal(note, note->count - 1u), 0, 0});
    else
      link_error(linker, target, RULE_LINK_SYMBOL_KIND,
                 "'%s' has LinkageAttributes, but is no function or global variable", name);
  }
  return list;
}

static void keep_linkage(Ir *ir, const Linked *linked) {
  ir_copy_note(ir, linked->note, linked->target);
}

static const Node *symbol_type(const Ir *ir, const Node *symbol) {
  return symbol->opcode == OpFunction ? ir_operand(ir, symbol, FUNCTION_SIGNATURE)
                                      : ir_type(ir, symbol);
}

static bool fits_with_casts(Linker *linker, const Node *mine, const Node *theirs,
                            Difference *difference) {
  const Ir *ir = &linker->ir;
  *difference = (Difference){mine, theirs, false};
  if (mine->opcode != OpTypeFunction || theirs->opcode != OpTypeFunction ||
      mine->count != theirs->count)
    return false;
  for (uint32_t i = 0; i < mine->count; i++) {
    const Node *given = ir_operand(ir, mine, i), *wanted = ir_operand(ir, theirs, i);
    const bool can_cast = can_cast_pointer(linker, given, wanted);
    if ((!can_cast || may_fail_again(linker)) && unify(linker, given, wanted, difference)) continue;
    if (!can_cast) return false;
    linker->needs_casts = true;
  }
  return true;
}

static bool types_fit(Linker *linker, const Node *mine, const Node *theirs,
                      Difference *difference) {
  const Ir *ir = &linker->ir;
  const Node *my_type = symbol_type(ir, mine), *their_type = symbol_type(ir, theirs);
  *difference = (Difference){my_type, their_type, false};
  if (mine->opcode != theirs->opcode) return false;
  if (mine->opcode == OpFunction && link_allows(linker, SPVK_LINK_POINTER_MISMATCH))
    return fits_with_casts(linker, my_type, their_type, difference);
  return unify(linker, my_type, their_type, difference);
}

static const char *verb_for(const Linked *linked) {
  return linked->linkage == LinkageType_Import ? "imported" : "defined";
}

static void report_types(Linker *linker, const Linked *mine, const Linked *theirs,
                         Difference difference) {
  const Node *my_type = symbol_type(&linker->ir, mine->target);
  link_error(linker, mine->target, RULE_LINK_TYPE, "'%s' is %s as %s, but %s defines it as %s",
             mine->name, verb_for(mine), spell_type(linker, my_type),
             file_of(linker, theirs->target),
             spell_type(linker, symbol_type(&linker->ir, theirs->target)));
  if (difference.is_in_decorations)
    link_note(linker, mine->target, "%s has other decorations there",
              spell_type(linker, difference.mine));
  else if (difference.mine != my_type)
    link_note(linker, mine->target, "it has %s where the definition has %s",
              spell_type(linker, difference.mine), spell_type(linker, difference.theirs));
}

static const char *list_decorations(Linker *linker, const Node *target) {
  Text text = text_in(&linker->arena);
  FOR_EACH_NOTE(note, &linker->ir, target) {
    if (is_name_note(note)) continue;
    if (text.length > LIMIT_SHOWN_NAME) break;
    if (text.length) text_add(&text, ", ");
    text_add(&text, enumerant_name(SPVK_KIND_Decoration, note_decoration(note)));
    if (note->opcode != OpDecorate || note->count != note_parameters(note) + 1) continue;
    text_add_char(&text, ' ');
    text_add_unsigned(&text, note_value(note));
  }
  return text.length ? text_string(&text) : "no decorations";
}

/* The attributes of a function's result are those of its definition. */
static bool decorations_fit(Linker *linker, const Node *import, const Node *definition) {
  Ir *ir = &linker->ir;
  if (ir_same_decorations(ir, import, definition)) return true;
  ir_undecorate(ir, import, NO_MEMBER, Decoration_FuncParamAttr);
  FOR_EACH_NOTE(note, ir, definition)
    if (note_decoration(note) == Decoration_FuncParamAttr) ir_copy_note(ir, note, import);
  return ir_same_decorations(ir, import, definition);
}

static void resolve_import(Linker *linker, const Linked *import, const Linked *definition) {
  Difference difference;
  if (!types_fit(linker, import->target, definition->target, &difference))
    report_types(linker, import, definition, difference);
  else if (!decorations_fit(linker, import->target, definition->target))
    link_error(linker, import->target, RULE_LINK_DECORATIONS,
               "'%s' is imported with %s, but %s defines it with %s", import->name,
               list_decorations(linker, import->target), file_of(linker, definition->target),
               list_decorations(linker, definition->target));
  else
    ir_replace(&linker->ir, import->target, definition->target);
}

/* The environment supplies a built-in. In a partial link, imports that agree become one. */
static void leave_unresolved(Linker *linker, const Linked *import, const Linked *first) {
  Ir *ir = &linker->ir;
  Difference difference;
  if (!link_allows(linker, SPVK_LINK_PARTIAL)) {
    if (!(import->target->traits & TRAIT_BUILT_IN))
      link_error(linker, import->target, RULE_LINK_UNRESOLVED,
                 "'%s' is imported as %s, but no module exports it", import->name,
                 spell_type(linker, symbol_type(ir, import->target)));
  } else if (import != first && import->target->opcode == first->target->opcode &&
             may_fail_again(linker) && ir_same_decorations(ir, import->target, first->target) &&
             unify(linker, symbol_type(ir, import->target), symbol_type(ir, first->target),
                   &difference)) {
    ir_replace(ir, import->target, first->target);
  }
}

static void drop_definition(Linker *linker, const Linked *mine, const Linked *chosen) {
  const bool is_copy = mine->linkage == LinkageType_LinkOnceODR && mine->linkage == chosen->linkage;
  Difference difference;
  if (!is_copy && mine->linkage != LinkageType_WeakAMD) {
    link_error(linker, mine->target, RULE_LINK_DEFINED_TWICE,
               "'%s' is defined here with %E, and in %s with %E", mine->name, SPVK_KIND_LinkageType,
               mine->linkage, file_of(linker, chosen->target), SPVK_KIND_LinkageType,
               chosen->linkage);
    return;
  }
  /* Compilers guess the types of pointers, so copies of one function may differ in them. Such a
   * copy stays, as its module's own. */
  const bool may_stay =
      is_copy && mine->target->opcode == OpFunction && chosen->target->opcode == OpFunction;
  if (may_stay && !may_fail_again(linker)) return;
  if (types_fit(linker, mine->target, chosen->target, &difference)) {
    ir_replace(&linker->ir, mine->target, chosen->target);
    linker->has_dropped_definitions = true;
  } else if (!may_stay) {
    report_types(linker, mine, chosen, difference);
  }
}

void resolve_symbols(Linker *linker) {
  const LinkedList list = collect(linker);
  for (uint32_t i = 0; i < list.count && !ir_failed(&linker->ir); i++) {
    const Linked *linked = &list.items[i];
    const Linked *chosen = &list.items[list.items[linked->first].chosen];
    if (linker->error_count && !may_fail_again(linker)) return;
    if (chosen->linkage == LinkageType_Import)
      leave_unresolved(linker, linked, chosen);
    else if (linked->linkage == LinkageType_Import)
      resolve_import(linker, linked, chosen);
    else if (linked != chosen)
      drop_definition(linker, linked, chosen);
  }
  for (uint32_t i = 0; i < list.count; i++) {
    const Linked *linked = &list.items[i];
    const bool is_chosen = list.items[linked->first].chosen == i;
    linker->needs_new_interfaces |= ir_is_removed(linked->target);
    if (ir_is_removed(linked->target)) continue;
    if (linked->linkage == LinkageType_Import ? link_allows(linker, SPVK_LINK_PARTIAL)
                                              : link_allows(linker, SPVK_LINK_LIBRARY) && is_chosen)
      keep_linkage(&linker->ir, linked);
  }
}
