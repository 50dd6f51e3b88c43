#include "ir/load.h"

#include "analysis/cfg.h"
#include "ir/notes.h"

typedef struct {
  Ir *ir;
  const Module *module;
  Loading *loading;
  Ref *refs;
  uint32_t *pool;         /* for operands; it has a word for each of the module's */
  Node *function, *block; /* those that are open, or NULL */
  Node *next_block;       /* holds the debug information that comes before a block, or is NULL */
  Span span;              /* of the open function */
  uint32_t globals_end;   /* the offset of the first function */
  bool in_graphs;
  Place place;
  uint32_t place_index; /* of `place`, or STALE_PLACE */
} Loader;

#define STALE_PLACE UINT32_MAX

static COLD void refuse(Loader *loader, Inst inst, const char *reason) {
  if (loader->loading->refusal) return;
  loader->loading->refusal = reason;
  loader->loading->refused_at = inst.at;
}

/* An id gets its node when it is first mentioned. */
static ALWAYS_INLINE Node *node_of_slot(Loader *loader, uint32_t slot) {
  if (loader->refs[slot]) return ir_node(loader->ir, loader->refs[slot]);
  Node *node = ir_allocate(loader->ir);
  loader->refs[slot] = node->self;
  return node;
}

static bool is_in_function(const Module *module, const Def *def) {
  return def->opcode != OpFunction && function_holding(module, def->at);
}

static bool may_look_ahead(const Loader *loader, Inst inst, const Def *def, const Node *target) {
  if (is_ext_inst(inst.opcode) || inst.opcode == OpPhi || def->opcode == OpFunction) return true;
  if (loader->function) return def->opcode == OpLabel;
  return inst.opcode == OpTypeForwardPointer || target->flags & NODE_DECLARED_AHEAD ||
         shape_of(inst.opcode)->section < SECTION_GLOBALS || loader->in_graphs;
}

static NO_INLINE Ref unusual_ref(Loader *loader, Inst inst, uint32_t slot) {
  const Def *def = &loader->module->ids.defs[slot];
  if (!def->at) {
    refuse(loader, inst, "it uses an id that is not defined");
    return 0;
  }
  const Node *target = node_of_slot(loader, slot);
  if (def->at >= inst.at && !may_look_ahead(loader, inst, def, target))
    refuse(loader, inst, "it uses an id before its definition");
  const bool is_near = def->at - loader->span.begin < loader->span.end - loader->span.begin;
  if (!is_near && def->at > loader->globals_end &&
      shape_of(inst.opcode)->section >= SECTION_GLOBALS &&
      !(is_ext_inst(inst.opcode) && !loader->function) && is_in_function(loader->module, def))
    refuse(loader, inst, "it uses an id of another function");
  return target->self;
}

static ALWAYS_INLINE Ref ref_of(Loader *loader, Inst inst, uint32_t id) {
  const uint32_t slot = slot_of(loader->module, id), at = loader->module->ids.defs[slot].at;
  const bool is_earlier = at - 1 < inst.at - 1;
  if (LIKELY(is_earlier && (at < loader->globals_end || at >= loader->span.begin)))
    return loader->refs[slot];
  return unusual_ref(loader, inst, slot);
}

static NO_INLINE void load_many_operands(Loader *loader, Node *node, Inst inst, uint32_t first) {
  if (node->count > 32) {
    const uint32_t masks = node->count / 32;
    uint32_t *room = ARENA_NEW(loader->ir->arena, uint32_t, masks + node->count);
    if (!room) node->count = 0;
    if (room) node->operands = room + masks;
  }
  for (uint32_t i = 0; i < node->count; i++) {
    const uint32_t word = inst.words[first + i];
    const bool is_id = is_id_word(loader->module, inst, first + i);
    ir_set(node, i, (Operand){is_id ? ref_of(loader, inst, word) : word, is_id});
  }
}

/* The node's operands are the instruction's words from `first` on. */
static ALWAYS_INLINE void load_operands(Loader *loader, Node *node, Inst inst, uint32_t first) {
  uint32_t *operands = loader->pool;
  const uint32_t count = inst.count - first;
  loader->pool += count;
  node->operands = operands;
  node->count = (uint16_t)count;
  if (inst.count > 8) {
    load_many_operands(loader, node, inst, first);
    return;
  }
  const uint32_t mask = loader->module->id_masks[inst.at] >> first;
  node->id_mask = mask;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t word = inst.words[first + i];
    operands[i] = mask >> i & 1 ? ref_of(loader, inst, word) : word;
  }
}

static ALWAYS_INLINE uint32_t current_place(Loader *loader) {
  if (UNLIKELY(loader->place_index == STALE_PLACE))
    loader->place_index = ir_add_place(loader->ir, loader->place);
  return loader->place_index;
}

/* None if memory ran out. */
static ALWAYS_INLINE Node *load_node(Loader *loader, Inst inst, const OpcodeShape *shape) {
  const uint32_t result = shape->result_word;
  Node *node = result ? node_of_slot(loader, slot_of(loader->module, inst.words[result]))
                      : ir_allocate(loader->ir);
  if (UNLIKELY(!ir_exists(node))) return node;
  node->opcode = inst.opcode;
  node->origin = inst.at;
  if (result == 2) node->type = ref_of(loader, inst, inst.words[1]);
  load_operands(loader, node, inst, 1 + result);
  return node;
}

static ALWAYS_INLINE void append(Loader *loader, Node *parent, Node *node) {
  if (UNLIKELY(!ir_exists(node))) return;
  node->parent = parent->self;
  if (!parent->first) {
    parent->first = node->previous = node->self;
    return;
  }
  Node *first = ir_first(loader->ir, parent);
  node->previous = first->previous;
  first->previous = ir_node(loader->ir, node->previous)->next = node->self;
}

static ALWAYS_INLINE Node *load_into(Loader *loader, Node *parent, Inst inst,
                                     const OpcodeShape *shape) {
  Node *node = load_node(loader, inst, shape);
  if (LIKELY(ir_exists(node))) node->place = current_place(loader);
  append(loader, parent, node);
  return node;
}

static NO_INLINE Node *load_rare(Loader *loader, Node *parent, Inst inst) {
  return load_into(loader, parent, inst, shape_of(inst.opcode));
}

static void set_place(Loader *loader, Ref *part, Inst inst, bool clears) {
  Node *node = clears ? ir_none(loader->ir)
                      : load_rare(loader, ir_section(loader->ir, SECTION_PLACES), inst);
  if (ir_exists(node)) node->place = 0;
  if (ir_exists(node) && is_ext_inst(inst.opcode))
    node->set = ir_operand(loader->ir, node, EXT_IMPORT)->set;
  *part = node->self;
  loader->place_index = STALE_PLACE;
}

/* Whether the instruction only says where later ones come from. */
static bool load_debug_place(Loader *loader, Inst inst, uint32_t set) {
  const uint32_t number = inst.words[4];
  if (!is_debug_set(set)) return false;
  Ref *part = number == ShaderDebugInfo_DebugScope || number == ShaderDebugInfo_DebugNoScope
                  ? &loader->place.scope
              : number == ShaderDebugInfo_DebugLine || number == ShaderDebugInfo_DebugNoLine
                  ? &loader->place.debug_line
                  : NULL;
  if (!part) return false;
  const bool clears =
      number == ShaderDebugInfo_DebugNoScope || number == ShaderDebugInfo_DebugNoLine;
  set_place(loader, part, inst, clears);
  /* Its node stands for many instructions or for none, so a note on it has no one target. */
  if (clears) ir_remove(loader->ir, node_of_slot(loader, slot_of(loader->module, inst.words[2])));
  return true;
}

static void load_ext_inst(Loader *loader, Inst inst) {
  const uint32_t set = def_of(loader->module, inst.words[2])->ext_set;
  if (loader->function && load_debug_place(loader, inst, set)) return;
  Ir *ir = loader->ir;
  if (loader->function && !loader->block && !loader->next_block)
    loader->next_block = ir_allocate(ir);
  const uint32_t section = loader->in_graphs               ? SECTION_GRAPHS
                           : inst.at > loader->globals_end ? SECTION_FUNCTIONS
                                                           : SECTION_GLOBALS;
  Node *parent = loader->block ? loader->block : loader->next_block;
  if (parent && !ir_exists(parent)) return;
  Node *node = load_rare(loader, parent ? parent : ir_section(ir, section), inst);
  if (ir_exists(node)) node->set = (uint8_t)set;
  if (loader->next_block && !ir_is_debug_info(node))
    refuse(loader, inst, "it stands outside any block");
}

static void require_labels(Loader *loader, Inst inst, uint32_t word, uint32_t end,
                           uint32_t stride) {
  for (; word < end; word += stride)
    if (opcode_of(loader->module, inst.words[word]) != OpLabel)
      refuse(loader, inst, "it needs a label where it has another id");
}

static void load_merge(Loader *loader, Inst inst) {
  const bool loops = inst.opcode == OpLoopMerge;
  Node *label = loader->block;
  if (label->count) refuse(loader, inst, "its block has a merge instruction already");
  require_labels(loader, inst, 1, loops ? 3 : 2, 1);
  label->id_mask = 0;
  load_operands(loader, label, inst, 1);
  if (loops) label->flags |= NODE_LOOP;
}

static void load_terminator(Loader *loader, Inst inst, const OpcodeShape *shape) {
  const Node *label = loader->block;
  if (inst.opcode == OpBranch) require_labels(loader, inst, 1, 2, 1);
  if (inst.opcode == OpBranchConditional) require_labels(loader, inst, 2, 4, 1);
  if (inst.opcode == OpSwitch)
    require_labels(loader, inst, 2, inst.count, switch_stride(loader->module, inst));
  const uint32_t merge = label->flags & NODE_LOOP ? OpLoopMerge : OpSelectionMerge;
  if (label->count && !merge_suits(merge, inst.opcode))
    refuse(loader, inst, "it does not suit the merge instruction of its block");
  load_into(loader, loader->block, inst, shape);
  loader->block = NULL;
  loader->place = (Place){0};
  loader->place_index = 0;
}

static void load_phi(Loader *loader, Inst inst) {
  const Node *last = ir_last(loader->ir, loader->block);
  if ((ir_exists(last) && last->opcode != OpPhi && !ir_is_debug_info(last)) || inst.count % 2 == 0)
    refuse(loader, inst, "it is a phi that is out of place or out of shape");
  require_labels(loader, inst, 4, inst.count, 2);
  load_rare(loader, loader->block, inst);
}

/* Debug information may stand among the phis and variables of a block, but here those come first.
 */
static void move_before_debug_info(Loader *loader) {
  Ir *ir = loader->ir;
  Node *node = ir_last(ir, loader->block), *before = node;
  while (ir_is_debug_info(ir_previous(ir, before))) before = ir_previous(ir, before);
  ir_insert(ir, loader->block, before, node);
}

static void load_in_block(Loader *loader, Inst inst, const OpcodeShape *shape) {
  if (inst.opcode == OpLoopMerge || inst.opcode == OpSelectionMerge) {
    load_merge(loader, inst);
  } else if (shape->classes & CLASS(BLOCK_TERMINATOR)) {
    load_terminator(loader, inst, shape);
  } else if (inst.opcode == OpPhi) {
    load_phi(loader, inst);
    move_before_debug_info(loader);
  } else if (is_variable(inst.opcode)) {
    load_rare(loader, loader->block, inst);
    move_before_debug_info(loader);
  } else if (inst.opcode == OpFunctionCall) {
    if (!function_index(loader->module, inst.words[3]))
      refuse(loader, inst, "what it calls is no function");
    load_rare(loader, loader->block, inst);
  } else if (shape->section == SECTION_GLOBALS_OR_FUNCTIONS) {
    load_rare(loader, loader->block, inst);
  } else {
    refuse(loader, inst, "it may not stand in a block");
  }
}

static void load_between_blocks(Loader *loader, Inst inst) {
  Ir *ir = loader->ir;
  if (inst.opcode == OpLabel) {
    loader->block = load_rare(loader, loader->function, inst);
    while (loader->next_block && loader->next_block->first && ir_exists(loader->block))
      ir_append(ir, loader->block, ir_first(ir, loader->next_block));
    loader->next_block = NULL;
    if (!ir_exists(loader->block)) loader->block = NULL;
  } else if (inst.opcode == OpFunctionParameter && !loader->function->first) {
    Node *parameter = load_node(loader, inst, shape_of(inst.opcode));
    if (!ir_exists(parameter)) return;
    parameter->parent = loader->function->self;
    parameter->place = current_place(loader);
    ir_add(ir, loader->function, as_id(parameter));
  } else if (inst.opcode == OpFunctionEnd) {
    while (loader->next_block && loader->next_block->first)
      ir_remove(ir, ir_first(ir, loader->next_block));
    loader->function = loader->next_block = NULL;
    loader->span = (Span){UINT32_MAX, UINT32_MAX};
  } else {
    refuse(loader, inst, "it stands outside any block");
  }
}

static void load_group_use(Loader *loader, Inst inst) {
  const uint32_t stride = inst.opcode == OpGroupDecorate ? 1 : 2;
  const Operand group = {ref_of(loader, inst, inst.words[1]), true};
  for (uint32_t word = 2; word + stride <= inst.count; word += stride) {
    const Operand operands[] = {{ref_of(loader, inst, inst.words[word]), true},
                                group,
                                as_literal(inst.words[word + stride - 1])};
    Node *note = ir_make(loader->ir, inst.opcode, NULL, (Operands){operands, 1 + stride});
    if (ir_exists(note)) note->origin = inst.at;
    append(loader, ir_section(loader->ir, SECTION_DECORATIONS), note);
    ir_attach_note(loader->ir, note);
  }
}

static void load_function(Loader *loader, Inst inst) {
  const Module *module = loader->module;
  Node *function = load_rare(loader, ir_section(loader->ir, SECTION_FUNCTIONS), inst);
  loader->function = ir_exists(function) ? function : NULL;
  loader->span = module->functions.items[function_index(module, inst.words[2])].span;
}

static void load_global(Loader *loader, Inst inst, const OpcodeShape *shape) {
  Ir *ir = loader->ir;
  loader->in_graphs |= shape->section == SECTION_GRAPHS;
  if (inst.opcode == OpFunction) {
    load_function(loader, inst);
  } else if (shape->structural || inst.opcode == OpFunctionParameter || inst.opcode == OpPhi) {
    refuse(loader, inst, "it stands outside any function");
  } else if (inst.opcode == OpGroupDecorate || inst.opcode == OpGroupMemberDecorate) {
    load_group_use(loader, inst);
  } else if (inst.opcode == OpTypeForwardPointer) {
    Node *pointer = ir_node(ir, ref_of(loader, inst, inst.words[1]));
    const uint32_t opcode = opcode_of(loader->module, inst.words[1]);
    if (opcode != OpTypePointer && opcode != OpTypeUntypedPointerKHR)
      refuse(loader, inst, "it names no pointer type");
    else if (ir_exists(pointer))
      pointer->flags |= NODE_DECLARED_AHEAD;
  } else if (shape->section < SECTION_GLOBALS) {
    Node *node = load_node(loader, inst, shape);
    append(loader, ir_section(ir, shape->section), node);
    if (shape->section == SECTION_NAMES || shape->classes & CLASS(DECORATION))
      ir_attach_note(ir, node);
    if (node->opcode == OpExtInstImport) node->set = def_of(loader->module, inst.words[1])->ext_set;
  } else {
    load_into(loader, ir_section(ir, loader->in_graphs ? SECTION_GRAPHS : SECTION_GLOBALS), inst,
              shape);
  }
}

static NO_INLINE void load_unusual(Loader *loader, Inst inst, const OpcodeShape *shape) {
  if (inst.opcode == OpLine || inst.opcode == OpNoLine)
    set_place(loader, &loader->place.line, inst, inst.opcode == OpNoLine);
  else if (is_ext_inst(inst.opcode))
    load_ext_inst(loader, inst);
  else if (loader->block)
    load_in_block(loader, inst, shape);
  else if (loader->function)
    load_between_blocks(loader, inst);
  else
    load_global(loader, inst, shape);
}

static void keep_ids(Loader *loader) {
  Ir *ir = loader->ir;
  const Module *module = loader->module;
  ir->version = module->binary.header.version;
  ir->generator = module->binary.header.generator;
  ir->bound = module->binary.header.bound;
  ir->ids.items = ARENA_NEW(ir->arena, uint32_t, ir->node_count);
  if (!ir->ids.items) return;
  ir->ids.count = ir->ids.capacity = ir->node_count;
  for (uint32_t slot = 1; slot < module->ids.slot_count; slot++) {
    if (!loader->refs[slot]) continue;
    const uint32_t id = slot < module->ids.dense_count
                            ? slot
                            : result_id(inst_at(module, module->ids.defs[slot].at));
    ir->ids.items[loader->refs[slot]] = id;
    if (id >= ir->bound) ir->bound = id + (id < UINT32_MAX);
  }
}

spvk_status ir_load(Ir *ir, const Module *module, Loading *loading) {
  const bool is_first = ir->node_count == 2 + SECTION_PLACES;
  *loading = (Loading){.refs = ARENA_NEW(ir->arena, Ref, module->ids.slot_count)};
  Loader loader = {.ir = ir,
                   .module = module,
                   .loading = loading,
                   .refs = loading->refs,
                   .pool = ARENA_RAW(ir->arena, uint32_t, module->binary.count),
                   .span = {UINT32_MAX, UINT32_MAX},
                   .globals_end = module->functions.count > 1
                                      ? module->functions.items[1].span.begin
                                      : module->binary.count};
  if (!loader.refs || !loader.pool) return SPVK_OUT_OF_MEMORY;
  ir->interned = NULL;
  Inst last = no_inst(module);
  FOR_EACH_INST(inst, module, whole_module(module)) {
    const OpcodeShape *shape = shape_of(inst.opcode);
    const bool is_plain_step = shape->section == SECTION_FUNCTIONS && !shape->structural &&
                               inst.opcode != OpPhi && inst.opcode != OpFunctionParameter;
    if (loader.block && is_plain_step) {
      load_into(&loader, loader.block, inst, shape);
      continue;
    }
    load_unusual(&loader, inst, shape);
    last = inst;
    if (UNLIKELY(loading->refusal || ir->arena->failed)) break;
  }
  if (ir->arena->failed) return SPVK_OUT_OF_MEMORY;
  if (loader.function) refuse(&loader, last, "its function has no end");
  if (is_first) keep_ids(&loader);
  return ir->arena->failed ? SPVK_OUT_OF_MEMORY : loading->refusal ? SPVK_INVALID : SPVK_OK;
}
