/* A header has an edge to its merge block, its continue target and its cases. So if it dominates
 * one of them it does so immediately, and each block's place follows from its dominator's. */
#include "analysis/constructs.h"

const char *construct_kind_name(ConstructKind kind) {
  static const char names[][10] = {"function", "selection", "switch", "case", "loop", "continue"};
  return names[kind];
}

static uint32_t open_construct(Constructs *constructs, ConstructKind kind, uint32_t header,
                               uint32_t parent) {
  const uint32_t index = constructs->count++;
  const Construct *outer = &constructs->all[parent];
  const bool loops = kind == CONSTRUCT_LOOP || kind == CONSTRUCT_CONTINUE;
  const bool is_part = kind == CONSTRUCT_CASE || kind == CONSTRUCT_CONTINUE;
  constructs->all[index] =
      (Construct){.kind = kind,
                  .header = header,
                  .parent = parent,
                  .loop = loops ? index : outer->loop,
                  .breakable = loops || kind == CONSTRUCT_SWITCH ? index : outer->breakable,
                  .continuing = kind == CONSTRUCT_CONTINUE ? index : outer->continuing,
                  .depth = outer->depth + !is_part};
  return index;
}

static bool branches_to(const Cfg *cfg, uint32_t from, uint32_t to) {
  FOR_EACH_EDGE_IN(edge, cfg, to)
    if (edge->from == from && edge->is_branch) return true;
  return false;
}

static uint32_t construct_around(Constructs *constructs, const Cfg *cfg, uint32_t node,
                                 uint32_t dominator) {
  const CfgNode *above = &cfg->nodes[dominator];
  const Nesting nesting = constructs->nesting[dominator];
  if (!above->merge || node == above->merge) return nesting.around;
  if (node == above->continue_target)
    return open_construct(constructs, CONSTRUCT_CONTINUE, node, nesting.innermost);
  if (above->terminator == OpSwitch && branches_to(cfg, dominator, node))
    return open_construct(constructs, CONSTRUCT_CASE, node, nesting.innermost);
  return nesting.innermost;
}

bool constructs_build(Constructs *constructs, Arena *arena, const Cfg *cfg,
                      const Dominators *tree) {
  const size_t slots = (size_t)cfg->count + 1;
  /* Each block but the entry may open a case or a continue construct; a header opens one more. */
  size_t most = slots;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count; node++) most += cfg->nodes[node].merge != 0;
  constructs->all = SCRATCH_RAW(arena, &constructs->construct_memory, Construct, most);
  constructs->nesting = SCRATCH_RAW(arena, &constructs->nesting_memory, Nesting, slots);
  if (!constructs->all || !constructs->nesting) return false;
  memset(constructs->nesting, 0, slots * sizeof(Nesting));
  constructs->all[0] = (Construct){.kind = CONSTRUCT_FUNCTION, .header = ENTRY_NODE};
  constructs->count = 1;
  for (uint32_t place = tree->reached; place; place--) {
    const uint32_t node = tree->finished[place];
    const CfgNode *block = &cfg->nodes[node];
    const uint32_t around = construct_around(constructs, cfg, node, tree->nodes[node].parent);
    const ConstructKind kind = block->continue_target          ? CONSTRUCT_LOOP
                               : block->terminator == OpSwitch ? CONSTRUCT_SWITCH
                                                               : CONSTRUCT_SELECTION;
    const uint32_t own = block->merge ? open_construct(constructs, kind, node, around) : around;
    constructs->nesting[node] = (Nesting){own, around};
  }
  return true;
}
