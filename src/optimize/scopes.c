/* The debug scopes of inlined code. Each gains a chain of DebugInlinedAt that ends at the call. */
#include "base/int_map.h"
#include "optimize/inline.h"

enum { SCOPE_LEXICAL = EXT_OPERANDS, SCOPE_INLINED_AT };
enum { INLINED_LINE = EXT_OPERANDS, INLINED_SCOPE, INLINED_OUTER };
enum { LINE_NUMBER = 1, DEBUG_LINE_START = EXT_OPERANDS + 1, MOST_CHAIN_LENGTH = 1024 };

typedef struct {
  Optimizer *o;
  Ir *ir;
  Node *site;             /* the DebugInlinedAt of the call */
  IntMap made, places;    /* the new node for each old scope or link, and the new place for each */
  LIST(Node *) old_links; /* those of a chain that have no new one yet */
} Rescoper;

static Node *make_site(Ir *ir, Place place) {
  const Node *scope = ir_node(ir, place.scope);
  const Node *line = ir_operand(ir, ir_node(ir, place.debug_line), DEBUG_LINE_START);
  const uint32_t number = ir_literal(ir_node(ir, place.line), LINE_NUMBER);
  const Operand line_operand = scope->set != SPVK_SET_ShaderDebugInfo ? as_literal(number)
                               : ir_exists(line)                      ? as_id(line)
                                                                      : as_id(ir_uint(ir, number));
  Node *site =
      ir_make(ir, OpExtInst, ir_type(ir, scope),
              OPERANDS(ir_get(scope, EXT_IMPORT), as_literal(ShaderDebugInfo_DebugInlinedAt),
                       line_operand, ir_get(scope, SCOPE_LEXICAL)));
  if (scope->count > SCOPE_INLINED_AT) ir_add(ir, site, ir_get(scope, SCOPE_INLINED_AT));
  return ir_append(ir, ir_section(ir, SECTION_GLOBALS), site);
}

/* A copy of `node` that has `outer` as its last operand, which is at `index`. */
static Node *copy_with_outer(Rescoper *rescoper, const Node *node, uint32_t index,
                             const Node *outer) {
  Ir *ir = rescoper->ir;
  Node *copy = ir_copy(ir, node);
  ir_truncate(copy, index);
  ir_add(ir, copy, as_id(outer));
  uint32_t *made = int_map_at(&rescoper->o->scratch, &rescoper->made, node->self);
  if (made) *made = copy->self;
  return ir_append(ir, ir_parent(ir, node), copy);
}

static Node *rescoped(Rescoper *rescoper, const Node *scope) {
  Ir *ir = rescoper->ir;
  const Ref made = int_map_get(&rescoper->made, scope->self);
  if (made) return ir_node(ir, made);
  const Node *outer = rescoper->site;
  rescoper->old_links.count = 0;
  for (Node *link = ir_operand(ir, scope, SCOPE_INLINED_AT);
       ir_is_debug(link, ShaderDebugInfo_DebugInlinedAt) && ir_is_global(link) &&
       rescoper->old_links.count < MOST_CHAIN_LENGTH;
       link = ir_operand(ir, link, INLINED_OUTER)) {
    const Ref known = int_map_get(&rescoper->made, link->self);
    if (known) outer = ir_node(ir, known);
    if (known || !LIST_ADD(&rescoper->o->scratch, rescoper->old_links, link)) break;
  }
  while (rescoper->old_links.count)
    outer = copy_with_outer(rescoper, rescoper->old_links.items[--rescoper->old_links.count],
                            INLINED_OUTER, outer);
  return copy_with_outer(rescoper, scope, SCOPE_INLINED_AT, outer);
}

static uint32_t inlined_place(Rescoper *rescoper, uint32_t index) {
  Ir *ir = rescoper->ir;
  Place place = ir->places.items[index];
  const Node *scope = ir_node(ir, place.scope);
  if (scope->set != rescoper->site->set || !ir_exists(scope)) return index;
  uint32_t *known = int_map_at(&rescoper->o->scratch, &rescoper->places, index);
  if (known && !*known) {
    place.scope = rescoped(rescoper, scope)->self;
    *known = ir_add_place(ir, place);
  }
  return known ? *known : index;
}

void mark_inlined_scopes(Optimizer *o, const Node *body, const Node *call) {
  Ir *ir = o->ir;
  const Place place = ir->places.items[call->place];
  Rescoper rescoper = {.o = o, .ir = ir, .site = place.scope ? make_site(ir, place) : NULL};
  FOR_EACH_CHILD(block, ir, body)
    FOR_EACH_CHILD(node, ir, block) {
      if (ir_is_debug(node, ShaderDebugInfo_DebugFunctionDefinition))
        ir_remove(ir, node);
      else if (rescoper.site)
        node->place = inlined_place(&rescoper, node->place);
    }
}
