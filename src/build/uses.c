/* Replaces the uses of an id. The IR's forwarding would catch later uses too, and a tool that wraps
 * a value needs the old one still, so a builder keeps lists of uses once it is asked. */
#include "build/builder.h"
#include "ir/intern.h"
#include "ir/notes.h"
#include "ir/users.h"

/* NULL if memory ran out. */
static uint32_t *first_use_of(spvk_builder *builder, Ref used) {
  while (builder->first_uses.count <= used)
    if (!LIST_ADD(&builder->arena, builder->first_uses, 0)) return NULL;
  return &builder->first_uses.items[used];
}

static void record_use(spvk_builder *builder, Ref used, const Node *user, uint32_t operand) {
  uint32_t *first = used ? first_use_of(builder, used) : NULL;
  if (first &&
      LIST_ADD(&builder->arena, builder->use_links, (UseLink){user->self, operand, *first}))
    *first = builder->use_links.count - 1;
}

/* A note's target and a function's parameters are no uses. */
void record_uses(spvk_builder *builder, const Node *node, uint32_t first) {
  if (!builder->use_links.count) return;
  if (!first) record_use(builder, node->type, node, USED_AS_TYPE);
  const uint32_t end = node->opcode == OpFunction ? FUNCTION_PARAMETERS : node->count;
  for (uint32_t i = is_note(node) ? NOTE_TARGET + 1 : first; i < end; i++)
    if (ir_is_id(node, i)) record_use(builder, node->operands[i], node, i);
}

/* False if the use is stale. */
static bool redirect(spvk_builder *builder, UseLink use, const Node *old, const Node *replacement) {
  Ir *ir = &builder->ir;
  Node *user = ir_node(ir, use.user);
  const bool is_type = use.operand == USED_AS_TYPE;
  if (ir_is_removed(user) ||
      (is_type ? ir_type(ir, user) : ir_operand(ir, user, use.operand)) != old)
    return false;
  if (is_type)
    ir_set_type(user, replacement);
  else
    ir_set(user, use.operand, as_id(replacement));
  /* So that it is found by what it now says. A struct is never looked for. */
  if (opcode_is(user->opcode, CLASS(TYPE)) && user->opcode != OpTypeStruct) ir_first_twin(ir, user);
  return true;
}

void spvk_build_replace_uses(spvk_builder *builder, uint32_t id, uint32_t replacement) {
  if (has_failed(builder)) return;
  const Node *old = node_of_id(builder, id, __func__);
  const Node *new_node = node_of_id(builder, replacement, __func__);
  if (old->opcode == OpExtInstImport && new_node->set != old->set)
    REFUSE(builder, "import %u can only give way to an import of the same set", id);
  if (has_failed(builder) || old == new_node) return;
  if (!builder->use_links.count && LIST_ADD(&builder->arena, builder->use_links, (UseLink){0}))
    FOR_EACH_NODE(node, &builder->ir) record_uses(builder, node, 0);
  if (!first_use_of(builder, old->self) || !first_use_of(builder, new_node->self) ||
      has_failed(builder))
    return;
  uint32_t *firsts = builder->first_uses.items, next = firsts[old->self];
  firsts[old->self] = 0;
  for (uint32_t link; (link = next);) {
    UseLink *use = &builder->use_links.items[link];
    next = use->next;
    const bool stays = use->user == new_node->self;
    if (!stays && !redirect(builder, *use, old, new_node)) continue;
    uint32_t *first = &firsts[stays ? old->self : new_node->self];
    use->next = *first;
    *first = link;
  }
}
