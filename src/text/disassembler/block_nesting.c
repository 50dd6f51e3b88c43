/* Nests and orders a function's blocks by its structured control flow. The module need not be
 * valid, so this trusts nothing about branches and merges. */
#include "text/disassembler/disassembler.h"

enum { NESTING_STEP = 2 }; /* spaces */

typedef struct {
  uint32_t begin, end;        /* offsets: its label, and the next label or OpFunctionEnd */
  uint32_t last, before_last; /* instructions, or 0 */
  uint32_t depth;
  bool has_depth, visited;
} ShownBlock;

typedef struct {
  uint32_t block;
  bool leaving;
} Visit;

typedef struct {
  Disassembler *dis;
  LIST(ShownBlock) blocks;
  LIST(Visit) stack;
  WordList finished; /* blocks in postorder */
} Walk;

/* The index of the block with a label; for one outside the function, the first block's. */
static uint32_t find_block(const Walk *walk, uint32_t label) {
  const Def *def = ids_find(&walk->dis->ids, label);
  const bool inside =
      def->index < walk->blocks.count && walk->blocks.items[def->index].begin == def->at;
  return inside ? def->index : 0;
}

static void set_depth(Walk *walk, uint32_t label, uint32_t depth) {
  ShownBlock *block = &walk->blocks.items[find_block(walk, label)];
  if (!block->has_depth) block->depth = depth;
  block->has_depth = true;
}

static void follow(Walk *walk, uint32_t label, uint32_t depth) {
  set_depth(walk, label, depth);
  LIST_ADD(walk->dis->arena, walk->stack, (Visit){find_block(walk, label), false});
}

static void follow_cases(Walk *walk, Inst inst, uint32_t depth) {
  Decoder *decoder = &walk->dis->printer.decoder;
  decode_operands(decoder, inst);
  for (uint32_t i = 1; i < decoder->operand_count; i += 2)
    follow(walk, inst.words[decoder->operands[i].offset], depth);
}

static Inst inst_or_none(const Walk *walk, uint32_t at) {
  return at ? binary_inst(&walk->dis->binary, at)
            : (Inst){.words = walk->dis->binary.words, .opcode = OpNop};
}

/* What is stacked first is finished last, and so is shown first. */
static void follow_successors(Walk *walk, ShownBlock block) {

  const Inst last = inst_or_none(walk, block.last), merge = inst_or_none(walk, block.before_last);
  const bool loops = merge.opcode == OpLoopMerge;
  const bool merges = loops || merge.opcode == OpSelectionMerge;

  if (merges) set_depth(walk, merge.words[1], block.depth);
  if (loops) set_depth(walk, merge.words[2], block.depth + 1);
  if (last.opcode == OpBranch) follow(walk, last.words[1], block.depth + (loops ? 2 : 0));
  if (last.opcode == OpSwitch) follow_cases(walk, last, block.depth + 2);
  if (last.opcode == OpBranchConditional) {
    follow(walk, last.words[2], block.depth + 2);
    follow(walk, last.words[3], block.depth + 2);
  }
  if (loops) follow(walk, merge.words[2], 0);
  if (merges) follow(walk, merge.words[1], 0);
}

static void walk_blocks(Walk *walk) {
  Arena *arena = walk->dis->arena;
  walk->finished.count = 0;
  walk->blocks.items[0].has_depth = true;
  LIST_ADD(arena, walk->stack, (Visit){0, false});
  while (walk->stack.count) {
    const Visit visit = walk->stack.items[--walk->stack.count];
    ShownBlock *block = &walk->blocks.items[visit.block];
    if (visit.leaving) LIST_ADD(arena, walk->finished, visit.block);
    if (block->visited) continue;
    block->visited = true;
    LIST_ADD(arena, walk->stack, (Visit){visit.block, true});
    follow_successors(walk, *block);
  }
}

static void print_block(Disassembler *dis, const ShownBlock *block) {
  const uint32_t step = dis->flags & SPVK_DIS_NESTED_INDENT ? NESTING_STEP : 0;
  print_lines(dis, block->begin, block->end,
              (LinePlace){block->depth * step, (block->depth + 1) * step, false});
}

static void print_blocks(Walk *walk) {
  const bool reorder = walk->dis->flags & SPVK_DIS_REORDER_BLOCKS;
  const ShownBlock *blocks = walk->blocks.items;
  walk_blocks(walk);
  for (uint32_t i = walk->finished.count; reorder && i--;)
    print_block(walk->dis, &blocks[walk->finished.items[i]]);
  for (uint32_t i = 0; i < walk->blocks.count; i++)
    if (!reorder || !blocks[i].visited) print_block(walk->dis, &blocks[i]);
  walk->blocks.count = 0;
}

static bool add_block(Walk *walk, Inst label) {
  Def *def = ids_add(&walk->dis->ids, walk->dis->arena, label.words[1]);
  if (def) def->index = walk->blocks.count;
  return LIST_ADD(walk->dis->arena, walk->blocks, (ShownBlock){.begin = label.at});
}

void print_structured(Disassembler *dis) {
  Walk walk = {.dis = dis};
  for (uint32_t at = SPVK_HEADER_WORDS, next; at < dis->binary.count; at = next) {
    const Inst inst = binary_inst(&dis->binary, at);
    const bool sound = !damage_at(dis, at);
    next = offset_after(dis, at);
    if (sound && inst.opcode == OpLabel && !add_block(&walk, inst)) return;
    if (sound && inst.opcode == OpFunctionEnd && walk.blocks.count) print_blocks(&walk);
    if (!walk.blocks.count) {
      print_lines(dis, at, next, outside_blocks(dis));
      continue;
    }
    if (dis->flags & SPVK_DIS_COMMENT) print_heading(dis, inst); /* ahead of all the blocks */
    ShownBlock *block = &walk.blocks.items[walk.blocks.count - 1];
    block->end = next;
    block->before_last = block->last;
    /* A merge with unknown controls still names its blocks. */
    const bool merges =
        (inst.opcode == OpLoopMerge || inst.opcode == OpSelectionMerge) && next - at >= 3;
    block->last = sound || merges ? at : 0;
  }
  /* SPIRV-Tools leaves out the blocks of a function that never ends. */
  if (walk.blocks.count && (dis->flags & SPVK_DIS_RECOVER)) print_blocks(&walk);
}
