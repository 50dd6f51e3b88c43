#include "ir/interfaces.h"

#include "ir/types.h"

enum { STEPS_PER_NODE = 64, SPARE_STEPS = 1 << 22 };

uint32_t ir_interface_start(const Node *entry_point) {
  uint32_t index = entry_point->opcode == OpEntryPoint ? ENTRY_NAME : ENTRY_NAME + 1;
  return ir_next_id(entry_point, index < entry_point->count ? index : entry_point->count);
}

void ir_unlist_removed(Ir *ir) {
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    uint32_t kept = ir_interface_start(entry_point);
    for (uint32_t i = kept; i < entry_point->count; i++)
      if (!ir_is_removed(ir_operand(ir, entry_point, i)))
        ir_set(entry_point, kept++, ir_get(entry_point, i));
    ir_truncate(entry_point, kept);
  }
}

typedef struct {
  uint32_t first, end; /* in Lister.mentions */
} Mentions;

typedef struct {
  Ir *ir;
  Mentions *of_ref; /* the globals that each function or global mentions, each once */
  WordList mentions, reached;
  uint32_t stamp; /* in marks: seen in the present round */
  uint64_t steps;
  bool drops_unused;
} Lister;

static void collect(Lister *lister, const Node *node, bool takes_functions) {
  FOR_EACH_ID(i, node) {
    Node *global = ir_operand(lister->ir, node, i);
    if (!ir_is_global(global) || global->mark == lister->stamp || global->opcode == OpConstant ||
        opcode_is(global->opcode, CLASS(TYPE)) ||
        (global->opcode == OpFunction && !takes_functions))
      continue;
    global->mark = lister->stamp;
    LIST_ADD(lister->ir->arena, lister->mentions, global->self);
  }
}

static void collect_mentions(Lister *lister, const Node *global) {
  const uint32_t first = lister->mentions.count;
  lister->stamp++;
  collect(lister, global, !is_ext_inst(global->opcode));
  if (global->opcode == OpFunction)
    FOR_EACH_CHILD(block, lister->ir, global)
      FOR_EACH_CHILD(node, lister->ir, block) collect(lister, node, true);
  lister->of_ref[global->self] = (Mentions){first, lister->mentions.count};
}

static bool reach_from(Lister *lister, Node *function) {
  Ir *ir = lister->ir;
  function->mark = ++lister->stamp;
  lister->reached.count = 0;
  LIST_ADD(ir->arena, lister->reached, function->self);
  for (uint32_t done = 0; done < lister->reached.count; done++) {
    const Mentions mentions = lister->of_ref[lister->reached.items[done]];
    if (lister->steps < mentions.end - mentions.first) return false;
    lister->steps -= mentions.end - mentions.first;
    for (uint32_t i = mentions.first; i < mentions.end; i++) {
      Node *global = ir_node(ir, lister->mentions.items[i]);
      if (global->mark != lister->stamp) LIST_ADD(ir->arena, lister->reached, global->self);
      global->mark = lister->stamp;
    }
  }
  return true;
}

static bool must_be_listed(const Ir *ir, const Node *global) {
  if (!is_variable(global->opcode)) return false;
  const uint32_t storage = ir_storage(ir, global);
  return ir->version >= SPVK_SPIRV_VERSION(1, 4) || storage == StorageClass_Input ||
         storage == StorageClass_Output;
}

static bool visit_all(Lister *lister, EntryVisitor *visit, void *context) {
  Ir *ir = lister->ir;
  lister->of_ref = ARENA_NEW(ir->arena, Mentions, ir->node_count);
  lister->steps = (uint64_t)STEPS_PER_NODE * ir->node_count + SPARE_STEPS;
  if (!lister->of_ref) return false;
  for (uint32_t section = 0; section < SECTION_COUNT; section++)
    FOR_EACH_IN_SECTION(global, ir, section) global->mark = 0;
  for (uint32_t section = SECTION_GLOBALS; section <= SECTION_FUNCTIONS; section++)
    FOR_EACH_IN_SECTION(global, ir, section) collect_mentions(lister, global);
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) {
    const uint32_t function = ENTRY_FUNCTION + (entry_point->opcode != OpEntryPoint);
    if (!reach_from(lister, ir_operand(ir, entry_point, function))) return false;
    visit(context, entry_point, &lister->reached);
  }
  return !ir_failed(ir);
}

bool ir_visit_entry_points(Ir *ir, EntryVisitor *visit, void *context) {
  return visit_all(&(Lister){.ir = ir}, visit, context);
}

static void relist(void *context, Node *entry_point, const WordList *reached) {
  Lister *lister = context;
  Ir *ir = lister->ir;
  const uint32_t used = lister->stamp, listed = ++lister->stamp;
  uint32_t kept = ir_interface_start(entry_point);
  for (uint32_t i = kept; i < entry_point->count; i++) {
    Node *variable = ir_operand(ir, entry_point, i);
    if (variable->mark == listed || (lister->drops_unused && variable->mark != used)) continue;
    variable->mark = listed;
    ir_set(entry_point, kept++, as_id(variable));
  }
  ir_truncate(entry_point, kept);
  for (uint32_t i = 0; i < reached->count; i++) {
    const Node *global = ir_node(ir, reached->items[i]);
    if (global->mark != listed && must_be_listed(ir, global))
      ir_add(ir, entry_point, as_id(global));
  }
}

bool ir_update_interfaces(Ir *ir, bool drops_unused) {
  Lister lister = {.ir = ir, .drops_unused = drops_unused};
  ir_unlist_removed(ir);
  return visit_all(&lister, relist, &lister);
}
