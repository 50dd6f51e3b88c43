/* The public face of a function's graph, dominators and constructs. */
#include "analysis/constructs.h"
#include "module/handle.h"
#include "spvkit/flow.h"

struct spvk_flow {
  Arena arena;
  const Module *module;
  Cfg cfg;
  Dominators dominators;
  spvk_block *blocks; /* by node; entry 0 is all zeros */
};

static uint32_t label_of(const spvk_flow *flow, uint32_t node) {
  if (!node) return 0;
  return inst_at(flow->module, cfg_block(&flow->cfg, flow->module, node)->label).words[1];
}

/* `room` has two labels for each edge. */
static void describe_blocks(spvk_flow *flow, uint32_t *room) {
  const Cfg *cfg = &flow->cfg;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count; node++) {
    const Block *place = cfg_block(cfg, flow->module, node);
    spvk_block *block = &flow->blocks[node];
    *block = (spvk_block){
        .label = label_of(flow, node),
        .range = {place->label, place->terminator + inst_at(flow->module, place->terminator).count},
        .merge = label_of(flow, cfg->nodes[node].merge),
        .continue_target = label_of(flow, cfg->nodes[node].continue_target),
        .successors = room,
        .predecessor_count = cfg->nodes[node].parent_count,
        .is_reachable = is_reached(&flow->dominators, node),
        .dominator = label_of(flow, flow->dominators.nodes[node].parent)};
    FOR_EACH_EDGE_OUT(edge, cfg, node)
      if (edge->is_branch) room[block->successor_count++] = label_of(flow, edge->to);
    block->predecessors = room + block->successor_count;
    room += block->successor_count + block->predecessor_count;
    uint32_t *predecessor = room; /* the edges in come latest first */
    FOR_EACH_EDGE_IN(edge, cfg, node)
      if (edge->is_branch) *--predecessor = label_of(flow, edge->from);
  }
}

static void describe_constructs(spvk_flow *flow) {
  static const spvk_construct_kind kinds[] = {[CONSTRUCT_SELECTION] = SPVK_CONSTRUCT_SELECTION,
                                              [CONSTRUCT_SWITCH] = SPVK_CONSTRUCT_SWITCH,
                                              [CONSTRUCT_CASE] = SPVK_CONSTRUCT_CASE,
                                              [CONSTRUCT_LOOP] = SPVK_CONSTRUCT_LOOP,
                                              [CONSTRUCT_CONTINUE] = SPVK_CONSTRUCT_CONTINUE};
  Dominators structural = {0};
  Constructs constructs = {0};
  if (!dominators_build(&structural, &flow->arena, &flow->cfg, STRUCTURED_PATHS) ||
      !constructs_build(&constructs, &flow->arena, &flow->cfg, &structural))
    return;
  spvk_construct *shown = ARENA_RAW(&flow->arena, spvk_construct, constructs.count);
  if (!shown) return;
  for (uint32_t i = 1; i < constructs.count; i++) {
    const Construct *construct = &constructs.all[i];
    shown[i] = (spvk_construct){kinds[construct->kind], label_of(flow, construct->header),
                                construct->parent ? &shown[construct->parent] : NULL};
  }
  for (uint32_t node = ENTRY_NODE; node <= flow->cfg.count; node++) {
    const uint32_t innermost = constructs.nesting[node].innermost;
    flow->blocks[node].construct = innermost ? &shown[innermost] : NULL;
  }
}

static spvk_status describe(spvk_flow *flow, uint32_t function, spvk_error *error) {
  const Module *module = flow->module;
  const Function *body = &module->functions.items[function];
  Arena *arena = &flow->arena;
  if (!body->block_count) return SPVK_OK;
  if (!cfg_build(&flow->cfg, arena, module, function) && !arena->failed)
    return set_error(error, SPVK_CAUSE_CONTENT, binary_place(&module->binary, body->span.begin),
                     "the blocks of function %u make no graph; validation tells why", body->id);
  flow->blocks = ARENA_NEW(arena, spvk_block, (size_t)flow->cfg.count + 1);
  uint32_t *room = ARENA_RAW(arena, uint32_t, 2 * (size_t)flow->cfg.edges.count + 1);
  if (arena->failed || !dominators_build(&flow->dominators, arena, &flow->cfg, BRANCH_PATHS))
    return SPVK_OUT_OF_MEMORY;
  describe_blocks(flow, room);
  describe_constructs(flow);
  return arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
}

spvk_status spvk_flow_create(const spvk_module *module, uint32_t function_id, spvk_flow **flow,
                             spvk_error *error) {
  *flow = NULL;
  const uint32_t function = function_index(&module->index, function_id);
  if (!function) return SPVK_BAD_ARGUMENT;
  spvk_flow *created = arena_create_owner(&module->arena.allocator, sizeof *created);
  if (!created) return SPVK_OUT_OF_MEMORY;
  created->module = &module->index;
  const spvk_status status = describe(created, function, error);
  if (status == SPVK_OK)
    *flow = created;
  else
    spvk_flow_destroy(created);
  return status;
}

void spvk_flow_destroy(spvk_flow *flow) {
  if (flow) arena_release(&flow->arena);
}

const spvk_block *spvk_flow_block(const spvk_flow *flow, size_t index) {
  return index < flow->cfg.count ? &flow->blocks[index + ENTRY_NODE] : NULL;
}

const spvk_block *spvk_flow_block_by_label(const spvk_flow *flow, uint32_t label) {
  const uint32_t node = cfg_node_of(&flow->cfg, flow->module, label);
  return node ? &flow->blocks[node] : NULL;
}

bool spvk_flow_dominates(const spvk_flow *flow, uint32_t above, uint32_t below) {
  const uint32_t first = cfg_node_of(&flow->cfg, flow->module, above);
  const uint32_t second = cfg_node_of(&flow->cfg, flow->module, below);
  return first && second && dominates(&flow->dominators, first, second);
}
