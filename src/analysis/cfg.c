#include "analysis/cfg.h"

bool cfg_start(Cfg *cfg, Arena *arena, uint32_t count) {
  cfg->count = count;
  cfg->edges.count = 0;
  cfg->nodes = SCRATCH_RAW(arena, &cfg->memory, CfgNode, (size_t)count + 1);
  if (!cfg->nodes) return false;
  memset(cfg->nodes, 0, ((size_t)count + 1) * sizeof(CfgNode));
  return LIST_ADD(arena, cfg->edges, (CfgEdge){0});
}

static ALWAYS_INLINE bool add_edge(Cfg *cfg, Arena *arena, uint32_t from, uint32_t to,
                                   bool is_branch) {
  CfgNode *source = &cfg->nodes[from], *target = &cfg->nodes[to];
  if (is_branch) {
    if (target->last_parent == from) return true;
    target->last_parent = from;
    target->parent_count++;
  }
  const uint32_t edge = cfg->edges.count;
  if (!LIST_ADD(arena, cfg->edges, (CfgEdge){from, to, target->first_in, is_branch})) return false;
  target->first_in = edge;
  if (!source->first_out) source->first_out = edge;
  source->end_out = edge + 1;
  return true;
}

bool cfg_add_edge(Cfg *cfg, Arena *arena, uint32_t from, uint32_t to, bool is_branch) {
  return add_edge(cfg, arena, from, to, is_branch);
}

/* Gives the label's node, or 0 on failure. */
static ALWAYS_INLINE uint32_t link_label(Cfg *cfg, Arena *arena, const Module *module,
                                         uint32_t from, uint32_t label, bool is_branch) {
  const uint32_t to = cfg_node_of(cfg, module, label);
  return to && add_edge(cfg, arena, from, to, is_branch) ? to : 0;
}

static bool link_merge(Cfg *cfg, Arena *arena, const Module *module, uint32_t from,
                       const Block *block) {
  const Inst merge = inst_at(module, block->merge);
  CfgNode *node = &cfg->nodes[from];
  if (merge.at + merge.count != block->terminator || !merge_suits(merge.opcode, node->terminator))
    return false;
  node->merge = link_label(cfg, arena, module, from, merge.words[1], false);
  if (!node->merge || merge.opcode != OpLoopMerge) return node->merge;
  node->continue_target = link_label(cfg, arena, module, from, merge.words[2], false);
  return node->continue_target;
}

static bool link_block(Cfg *cfg, Arena *arena, const Module *module, uint32_t from) {
  const Block *block = cfg_block(cfg, module, from);
  if (!block->terminator) return false;
  const Inst last = inst_at(module, block->terminator);
  cfg->nodes[from].terminator = last.opcode;
  if (block->merge && !link_merge(cfg, arena, module, from, block)) return false;
  uint32_t word = 2, end = 4, stride = 1;
  switch (last.opcode) {
  case OpBranch: word = 1, end = 2; break;
  case OpBranchConditional: break;
  case OpSwitch: end = last.count, stride = switch_stride(module, last); break;
  default: return true;
  }
  for (; word < end; word += stride)
    if (!link_label(cfg, arena, module, from, last.words[word], true)) return false;
  return true;
}

bool cfg_build(Cfg *cfg, Arena *arena, const Module *module, uint32_t function) {
  const Function *body = &module->functions.items[function];
  cfg->base = body->first_block - 1;
  if (!body->block_count || !cfg_start(cfg, arena, body->block_count)) return false;
  for (uint32_t node = ENTRY_NODE; node <= cfg->count; node++)
    if (!link_block(cfg, arena, module, node)) return false;
  return true;
}
