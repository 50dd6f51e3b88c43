/* A first pass gives each instruction its node, so Refs run in the order of the module. Then an
 * operand is checked by comparing its Ref with that of its user, and of its user's function. */
#include "ir/load.h"

#include "analysis/cfg.h"
#include "ir/notes.h"

typedef struct {
  Ir *ir;
  const Module *module;
  Loading *loading;
  const Ref *refs;
  uint32_t *pool;         /* for operands; it has a word for each of the module's */
  Ref first_function;     /* or the end of the module */
  Node *function, *block; /* those that are open, or NULL */
  Node *next_block;       /* holds the debug information that comes before a block, or is NULL */
  bool in_graphs;
  Place place;
  uint32_t place_index; /* of `place`, or STALE_PLACE */
} Loader;

#define STALE_PLACE UINT32_MAX

/* What an instruction may use without more ado: the Refs from 1 up to `globals_end`, and from
 * `locals` up to its own. */
typedef struct {
  Ref globals_end, locals;
} Reach;

static COLD void refuse(Loader *loader, const Node *node, const char *reason) {
  if (loader->loading->refusal) return;
  loader->loading->refusal = reason;
  loader->loading->refused_at = node->origin;
}

static bool may_look_ahead(const Loader *loader, const Node *user, const Node *target) {
  if (is_ext_inst(user->opcode) || user->opcode == OpPhi || target->opcode == OpFunction)
    return true;
  if (loader->function) return target->opcode == OpLabel;
  return target->flags & NODE_DECLARED_AHEAD || loader->in_graphs;
}

/* The first pass has left in each node's mark the function that it lies in. */
static NO_INLINE void check_unusual_use(Loader *loader, const Node *user, Ref ref) {
  Node *target = ir_node(loader->ir, ref);
  if (target->opcode == OpFunction && user->opcode != OpFunctionCall && !ir_is_debug_info(user))
    target->flags |= NODE_TAKEN;
  if (!ref)
    refuse(loader, user, "it uses an id that is not defined");
  else if (ref >= user->self && !may_look_ahead(loader, user, target))
    refuse(loader, user, "it uses an id before its definition");
  else if (target->mark && target->mark != user->mark && (user->mark || !is_ext_inst(user->opcode)))
    refuse(loader, user, "it uses an id of another function");
}

static ALWAYS_INLINE Ref ref_of(Loader *loader, const Node *user, uint32_t id, Reach reach) {
  const Ref ref = loader->refs[slot_of(loader->module, id)];
  if (UNLIKELY(ref - 1 >= reach.globals_end - 1 && ref - reach.locals >= user->self - reach.locals))
    check_unusual_use(loader, user, ref);
  return ref;
}

static NO_INLINE void load_many_operands(Loader *loader, Node *node, Inst inst, uint32_t first,
                                         Reach reach) {
  if (node->count > 32) {
    const uint32_t masks = node->count / 32;
    uint32_t *room = ARENA_NEW(loader->ir->arena, uint32_t, masks + node->count);
    if (!room) node->count = 0;
    if (room) node->operands = room + masks;
  }
  for (uint32_t i = 0; i < node->count; i++) {
    const uint32_t word = inst.words[first + i];
    node->operands[i] = word;
    if (is_id_word(loader->module, inst, first + i))
      ir_set(node, i, (Operand){ref_of(loader, node, word, reach), true});
  }
}

static ALWAYS_INLINE void load_operands(Loader *loader, Node *node, Inst inst, Reach reach) {
  const uint32_t first = 1u + shape_of(inst.opcode)->result_word, count = inst.count - first;
  uint32_t *operands = loader->pool;
  loader->pool += count;
  node->operands = operands;
  node->count = (uint16_t)count;
  if (first == 3) node->type = ref_of(loader, node, inst.words[1], reach);
  if (inst.count > 8) {
    load_many_operands(loader, node, inst, first, reach);
    return;
  }
  uint32_t mask = node->id_mask = loader->module->id_masks[inst.at] >> first;
  for (const uint32_t *word = inst.words + first; word < inst.words + inst.count;
       word++, mask >>= 1)
    *operands++ = mask & 1 ? ref_of(loader, node, *word, reach) : *word;
}

static ALWAYS_INLINE Reach reach_in_function(const Loader *loader) {
  return (Reach){loader->first_function, loader->function->self + 1};
}

static NO_INLINE void load_any_operands(Loader *loader, Node *node, Inst inst) {
  const Ref globals_end = node->self < loader->first_function ? node->self : loader->first_function;
  load_operands(loader, node, inst,
                loader->function ? reach_in_function(loader) : (Reach){globals_end, node->self});
}

static ALWAYS_INLINE void give_place(Loader *loader, Node *node) {
  if (UNLIKELY(loader->place_index == STALE_PLACE))
    loader->place_index = ir_add_place(loader->ir, loader->place);
  node->place = loader->place_index;
}

static void load_into(Loader *loader, Node *parent, Node *node, Inst inst) {
  load_any_operands(loader, node, inst);
  give_place(loader, node);
  ir_append_new(loader->ir, parent, node);
}

static void set_place(Loader *loader, Ref *part, Node *node, Inst inst, bool clears) {
  if (!clears) {
    load_any_operands(loader, node, inst);
    ir_append_new(loader->ir, ir_section(loader->ir, SECTION_PLACES), node);
  }
  *part = clears ? 0 : node->self;
  loader->place_index = STALE_PLACE;
}

/* Whether the instruction only says where later ones come from. */
static bool load_debug_place(Loader *loader, Node *node, Inst inst) {
  const uint32_t number = inst.words[4];
  if (!is_debug_set(node->set)) return false;
  if (number == ShaderDebugInfo_DebugScope || number == ShaderDebugInfo_DebugNoScope)
    set_place(loader, &loader->place.scope, node, inst, number == ShaderDebugInfo_DebugNoScope);
  else if (number == ShaderDebugInfo_DebugLine || number == ShaderDebugInfo_DebugNoLine)
    set_place(loader, &loader->place.debug_line, node, inst, number == ShaderDebugInfo_DebugNoLine);
  else
    return false;
  return true;
}

static void load_ext_inst(Loader *loader, Node *node, Inst inst) {
  Ir *ir = loader->ir;
  node->set = def_of(loader->module, inst.words[2])->ext_set;
  if (!loader->function) {
    const uint32_t section = loader->in_graphs                     ? SECTION_GRAPHS
                             : node->self > loader->first_function ? SECTION_FUNCTIONS
                                                                   : SECTION_GLOBALS;
    load_into(loader, ir_section(ir, section), node, inst);
  } else if (!load_debug_place(loader, node, inst)) {
    if (!loader->block && !is_debug_set(node->set))
      refuse(loader, node, "it stands outside any block");
    if (!loader->block && !loader->next_block) loader->next_block = ir_allocate(ir);
    Node *parent = loader->block ? loader->block : loader->next_block;
    if (ir_exists(parent)) load_into(loader, parent, node, inst);
  }
}

static void require_labels(Loader *loader, const Node *node, uint32_t first, uint32_t stride) {
  for (uint32_t i = first; i < node->count; i += stride)
    if (ir_is_id(node, i) && ir_node(loader->ir, node->operands[i])->opcode != OpLabel)
      refuse(loader, node, "it needs a label where it has another id");
}

static void load_merge(Loader *loader, Node *merge, Inst inst) {
  Node *label = loader->block;
  if (label->count) refuse(loader, merge, "its block has a merge instruction already");
  load_any_operands(loader, merge, inst);
  require_labels(loader, merge, 0, 1);
  label->operands = merge->operands;
  label->count = merge->count;
  label->id_mask = merge->id_mask;
  if (merge->opcode == OpLoopMerge) label->flags |= NODE_LOOP;
}

static void load_terminator(Loader *loader, Node *node, Inst inst) {
  const Node *label = loader->block;
  load_into(loader, loader->block, node, inst);
  if (opcode_is(node->opcode, CLASS(BRANCH)))
    require_labels(loader, node, node->opcode != OpBranch, 1);
  const uint32_t merge = label->flags & NODE_LOOP ? OpLoopMerge : OpSelectionMerge;
  if (label->count && !merge_suits(merge, node->opcode))
    refuse(loader, node, "it does not suit the merge instruction of its block");
  loader->block = NULL;
  loader->place = (Place){0};
  loader->place_index = 0;
}

/* Debug information may stand among the phis and variables of a block, but here those come first.
 */
static void load_leading(Loader *loader, Node *node, Inst inst) {
  Ir *ir = loader->ir;
  Node *before = node;
  load_into(loader, loader->block, node, inst);
  while (ir_is_debug_info(ir_previous(ir, before))) before = ir_previous(ir, before);
  if (before != node) ir_insert(ir, loader->block, before, node);
  const Node *previous = ir_previous(ir, node);
  if (ir_exists(previous) &&
      (node->opcode == OpPhi ? previous->opcode != OpPhi : !is_variable(previous->opcode)))
    refuse(loader, node, "it comes too late in its block");
  if (node->opcode != OpPhi && loader->function->first != loader->block->self)
    refuse(loader, node, "it stands outside the first block");
  if (node->opcode == OpPhi && node->count % 2) refuse(loader, node, "a value of it has no parent");
  if (node->opcode == OpPhi) require_labels(loader, node, 1, 2);
}

static void load_in_block(Loader *loader, Node *node, Inst inst, const OpcodeShape *shape) {
  if (shape->classes & CLASS(BLOCK_TERMINATOR)) {
    load_terminator(loader, node, inst);
  } else if (inst.opcode == OpLoopMerge || inst.opcode == OpSelectionMerge) {
    load_merge(loader, node, inst);
  } else if (inst.opcode == OpPhi || is_variable(inst.opcode)) {
    load_leading(loader, node, inst);
  } else if (inst.opcode == OpFunctionCall || shape->section == SECTION_GLOBALS_OR_FUNCTIONS) {
    load_into(loader, loader->block, node, inst);
    if (inst.opcode == OpFunctionCall && ir_operand(loader->ir, node, 0)->opcode != OpFunction)
      refuse(loader, node, "what it calls is no function");
  } else {
    refuse(loader, node, "it may not stand in a block");
  }
}

static void load_between_blocks(Loader *loader, Node *node, Inst inst) {
  Ir *ir = loader->ir;
  if (inst.opcode == OpLabel) {
    give_place(loader, node);
    ir_append_new(ir, loader->function, loader->block = node);
    while (loader->next_block && loader->next_block->first)
      ir_append(ir, node, ir_first(ir, loader->next_block));
    loader->next_block = NULL;
  } else if (inst.opcode == OpFunctionParameter && !loader->function->first) {
    load_any_operands(loader, node, inst);
    give_place(loader, node);
    node->parent = loader->function->self;
    ir_add(ir, loader->function, as_id(node));
  } else if (inst.opcode == OpFunctionEnd) {
    while (loader->next_block && loader->next_block->first)
      ir_remove(ir, ir_first(ir, loader->next_block));
    loader->function = loader->next_block = NULL;
  } else {
    refuse(loader, node, "it stands outside any block");
  }
}

/* What comes before the globals may name anything that is defined. */
static ALWAYS_INLINE void load_early_operands(Loader *loader, Node *node, Inst inst) {
  load_operands(loader, node, inst, (Reach){UINT32_MAX, node->self});
}

static NO_INLINE void load_group_use(Loader *loader, Node *use, Inst inst) {
  const uint32_t stride = inst.opcode == OpGroupDecorate ? 1 : 2;
  load_early_operands(loader, use, inst);
  for (uint32_t i = 1; i + stride <= use->count; i += stride) {
    const Operand operands[] = {ir_get(use, i), ir_get(use, 0), ir_get(use, i + 1)};
    Node *note = ir_make(loader->ir, inst.opcode, NULL, (Operands){operands, 1 + stride});
    if (!ir_exists(note)) return;
    note->origin = inst.at;
    ir_append_new(loader->ir, ir_section(loader->ir, SECTION_DECORATIONS), note);
    ir_attach_note(loader->ir, note);
  }
}

static void load_forward_pointer(Loader *loader, const Node *node, Inst inst) {
  Node *pointer = ir_node(loader->ir, loader->refs[slot_of(loader->module, inst.words[1])]);
  if (pointer->opcode == OpTypePointer || pointer->opcode == OpTypeUntypedPointerKHR)
    pointer->flags |= NODE_DECLARED_AHEAD;
  else
    refuse(loader, node, "it names no pointer type");
}

static void load_global(Loader *loader, Node *node, Inst inst, const OpcodeShape *shape) {
  Ir *ir = loader->ir;
  loader->in_graphs |= shape->section == SECTION_GRAPHS;
  if (is_group_note(node)) {
    load_group_use(loader, node, inst);
  } else if (shape->section < SECTION_GLOBALS) {
    load_early_operands(loader, node, inst);
    ir_append_new(ir, ir_section(ir, shape->section), node);
    if (shape->section == SECTION_NAMES || shape->classes & CLASS(DECORATION))
      ir_attach_note(ir, node);
    if (node->opcode == OpExtInstImport) node->set = def_of(loader->module, inst.words[1])->ext_set;
  } else if (inst.opcode == OpFunction) {
    load_into(loader, ir_section(ir, SECTION_FUNCTIONS), node, inst);
    loader->function = node;
  } else if (shape->structural || inst.opcode == OpFunctionParameter || inst.opcode == OpPhi) {
    refuse(loader, node, "it stands outside any function");
  } else if (inst.opcode == OpTypeForwardPointer) {
    load_forward_pointer(loader, node, inst);
  } else {
    load_into(loader, ir_section(ir, loader->in_graphs ? SECTION_GRAPHS : SECTION_GLOBALS), node,
              inst);
  }
}

static void load_other(Loader *loader, Node *node, Inst inst, const OpcodeShape *shape) {
  if (inst.opcode == OpLine || inst.opcode == OpNoLine)
    set_place(loader, &loader->place.line, node, inst, inst.opcode == OpNoLine);
  else if (is_ext_inst(inst.opcode))
    load_ext_inst(loader, node, inst);
  else if (loader->block)
    load_in_block(loader, node, inst, shape);
  else if (loader->function)
    load_between_blocks(loader, node, inst);
  else
    load_global(loader, node, inst, shape);
}

static void load_instructions(Loader *loader, Node *node, const Node *end) {
  for (; node < end; node++) {
    const Inst inst = inst_at(loader->module, node->origin);
    const OpcodeShape *shape = shape_of(inst.opcode);
    if (loader->block && shape->section == SECTION_FUNCTIONS && !shape->structural &&
        inst.opcode != OpPhi && inst.opcode != OpFunctionParameter) {
      load_operands(loader, node, inst, reach_in_function(loader));
      give_place(loader, node);
      ir_append_new(loader->ir, loader->block, node);
      continue;
    }
    load_other(loader, node, inst, shape);
    if (UNLIKELY(loader->loading->refusal)) return;
  }
  if (loader->function) refuse(loader, loader->function, "its function has no end");
}

/* Gives the first function's Ref, or the end. `ids` gets the result of each instruction. */
static Ref number_instructions(Ir *ir, const Module *module, Node *node, Ref *refs, uint32_t *ids) {
  Ref ref = ir->node_count, function = 0, first_function = 0;
  for (uint32_t at = SPVK_HEADER_WORDS; at < module->binary.count; node++, ref++) {
    const Inst inst = inst_at(module, at);
    const uint32_t id = ids[ref - ir->node_count] = result_id(inst);
    *node = (Node){.opcode = inst.opcode, .self = ref, .origin = at, .mark = function};
    ir->nodes[ref] = node;
    refs[slot_of(module, id)] = ref;
    if (UNLIKELY(inst.opcode == OpFunction || inst.opcode == OpFunctionEnd)) {
      function = inst.opcode == OpFunction ? ref : 0;
      if (!first_function) first_function = function;
    }
    at += inst.count;
  }
  refs[0] = 0;
  ir->node_count = ref;
  return first_function ? first_function : ref;
}

static void keep_header(Ir *ir, const Module *module, uint32_t *ids) {
  ir->version = module->binary.header.version;
  ir->generator = module->binary.header.generator;
  ir->bound = module->binary.header.bound;
  ir->ids = (WordList){ids, ir->node_count, ir->node_count};
  /* Only an id that the index has had to put in its map can be past the bound. */
  for (uint32_t i = 0; module->ids.slot_count > module->ids.dense_count && i < ir->ids.count; i++)
    if (ids[i] >= ir->bound) ir->bound = ids[i] + (ids[i] < UINT32_MAX);
}

spvk_status ir_load(Ir *ir, const Module *module, Loading *loading) {
  const uint32_t count = module->instruction_count;
  const uint32_t earlier = ir->node_count == FIRST_FREE_REF ? FIRST_FREE_REF : 0;
  *loading = (Loading){.refs = ARENA_NEW(ir->arena, Ref, module->ids.slot_count)};
  uint32_t *ids = ARENA_RAW(ir->arena, uint32_t, (size_t)earlier + count);
  Loader loader = {.ir = ir,
                   .module = module,
                   .loading = loading,
                   .refs = loading->refs,
                   .pool = ARENA_RAW(ir->arena, uint32_t, module->binary.count)};
  if (ir->arena->failed || !ir_reserve(ir, count)) return SPVK_OUT_OF_MEMORY;
  Node *nodes = ir->spare;
  ir->spare += count;
  ir->interned = NULL;
  memset(ids, 0, earlier * sizeof *ids);
  loader.first_function = number_instructions(ir, module, nodes, loading->refs, ids + earlier);
  if (earlier) keep_header(ir, module, ids);
  load_instructions(&loader, nodes, nodes + count);
  return ir->arena->failed ? SPVK_OUT_OF_MEMORY : loading->refusal ? SPVK_INVALID : SPVK_OK;
}
