#include "validate/core/id_uses.h"

#include "module/uses.h"
#include "validate/core/header.h"
#include "validate/flow/ssa.h"

bool start_id_checks(Checker *c) {
  const uint32_t slots = c->module->ids.slot_count, type_count = c->module->types.count;
  c->dense_count = c->module->ids.dense_count;
  c->id_masks = c->module->id_masks;
  c->marks = ARENA_NEW(c->arena, Mark, slots);
  c->last_user = ARENA_NEW(c->arena, uint32_t, slots);
  c->id_watches = ARENA_NEW(c->arena, uint16_t, slots);
  c->type_watches = ARENA_RAW(c->arena, uint16_t, type_count);
  if (c->arena->failed) return false;
  for (uint32_t i = 0; i < type_count; i++)
    c->type_watches[i] = !i || c->types.all[i].traits & HAS_BROKEN_PART ? WATCH_BROKEN : 0;
  return true;
}

static uint16_t watch_bit(Checker *c, UseWatcher *watcher) {
  uint32_t index = 0;
  while (index < MOST_WATCHERS && c->watchers[index] && c->watchers[index] != watcher) index++;
  if (index == MOST_WATCHERS) { /* a fault of ours, which must not pass for a verdict */
    c->arena->failed = true;
    return 0;
  }
  c->watchers[index] = watcher;
  return (uint16_t)(1u << index);
}

void watch_id(Checker *c, uint32_t id, UseWatcher *watcher) {
  const uint32_t slot = slot_of(c->module, id);
  c->id_watches[slot] |= watch_bit(c, watcher);
  if (c->marks[slot] != MARK_TYPE) c->marks[slot] = 0;
}

void watch_values_of(Checker *c, const Type *type, UseWatcher *watcher) {
  c->type_watches[type_index(&c->types, type)] |= watch_bit(c, watcher);
}

static bool is_non_semantic(const Def *def) {
  return is_ext_inst(def->opcode) && set_is_non_semantic(def->ext_set);
}

static bool is_debug_set(uint32_t set) {
  return set == SPVK_SET_DebugInfo || set == SPVK_SET_OpenCLDebugInfo ||
         set == SPVK_SET_ShaderDebugInfo;
}

static uint32_t set_of(const Checker *c, Inst inst) {
  return is_ext_inst(inst.opcode) ? def_of(c->module, inst.words[2])->ext_set : SPVK_SET_None;
}

void mark_result(Checker *c, Inst inst) {
  const uint32_t id = result_id(inst), slot = slot_of(c->module, id);
  const uint32_t bound = c->module->binary.header.bound;
  const Def *def = &c->module->ids.defs[slot];
  if (id >= bound && first_time(c, RULE_ID_BOUND, 0))
    report(c, inst, RULE_ID_BOUND, "id %u is not below the header's bound, %u", id, bound);
  if (def->is_type) {
    if (!(c->type_watches[def->index] & WATCH_BROKEN) && inst.opcode != OpTypeFunction)
      c->marks[slot] = MARK_TYPE;
    return;
  }
  /* The second test also stops an id without a type. */
  if (c->id_watches[slot] || c->type_watches[def->type] || is_non_semantic(def)) return;
  if (c->block)
    c->marks[slot] = c->new_mark;
  else if (!c->function && !is_variable(inst.opcode))
    c->marks[slot] = MARK_GLOBAL;
}

/* A name or decoration says little about a lost id, so the first instruction that needs the id is
 * the better place. It is `inst` if there is none. */
static Inst first_real_user(Checker *c, Inst inst, uint32_t id) {
  static const char key = 0;
  const uint32_t describes = CLASS(DEBUG) | CLASS(DECORATION);
  if (!opcode_is(inst.opcode, describes) || !slot_of(c->module, id)) return inst;
  Uses *uses = kept_state(c, &key, sizeof *uses);
  if (!uses || c->arena->failed || (!uses->module && !uses_build(uses, c->arena, c->module)))
    return inst;
  uint32_t count;
  const Use *use = uses_of(uses, id, &count);
  for (uint32_t i = 0; i < count; i++) {
    const Inst user = inst_at(c->module, use[i].at);
    if (!opcode_is(user.opcode, describes)) return user;
  }
  return inst;
}

static COLD bool report_undefined(Checker *c, Inst inst, uint32_t word) {
  const uint32_t id = inst.words[word];
  if (!id)
    report(c, inst, RULE_ID_ZERO, "word %u of %N is id 0; ids start at 1", word);
  else if (first_time(c, RULE_ID_UNDEFINED, id))
    report(c, first_real_user(c, inst, id), RULE_ID_UNDEFINED, "%N uses %I, which is never defined",
           id);
  return false;
}

static bool report_forward(Checker *c, Inst inst, uint32_t id) {
  if (first_time(c, RULE_ID_FORWARD, id)) {
    report(c, inst, RULE_ID_FORWARD, "%N uses %I before its definition", id);
    note_definition(c, id);
  }
  return false;
}

static bool report_function_type(Checker *c, Inst inst, uint32_t id) {
  if (first_time(c, RULE_ID_FUNCTION_TYPE, id)) {
    report(c, inst, RULE_ID_FUNCTION_TYPE, "%N uses %I, but a function type is only for OpFunction",
           id);
    note_definition(c, id);
  }
  return false;
}

static NO_INLINE bool check_result_type_id(Checker *c, Inst inst) {
  const Def *def = def_of(c->module, inst.words[1]);
  if (c->marks[slot_of(c->module, inst.words[1])] == MARK_TYPE) return true;
  if (!def->at) return report_undefined(c, inst, 1);
  if (def->at >= inst.at) return report_forward(c, inst, inst.words[1]);
  if (def->opcode == OpTypeFunction)
    return !set_is_non_semantic(set_of(c, inst)) && report_function_type(c, inst, inst.words[1]);
  if (!opcode_is(def->opcode, CLASS(TYPE)) && first_time(c, RULE_ID_NOT_A_TYPE, inst.words[1])) {
    report(c, inst, RULE_ID_NOT_A_TYPE, "the result type of %N is %I, which is %P and not a type",
           inst.words[1], def->opcode);
    note_definition(c, inst.words[1]);
  }
  return false;
}

static bool debug_may_refer_forward(Inst inst, uint32_t set, uint32_t word) {
  if (set == SPVK_SET_ShaderDebugInfo) return inst.opcode == OpExtInstWithForwardRefsKHR;
  enum { FUNCTION = 14, FIRST_MEMBER = 14 }; /* in DebugInfo, members start a word earlier */
  if (inst.words[4] == DebugInfo_DebugFunction) return word == FUNCTION;
  const uint32_t first_member = FIRST_MEMBER - (set == SPVK_SET_DebugInfo);
  return inst.words[4] == DebugInfo_DebugTypeComposite && word >= first_member;
}

static bool is_announced(const Checker *c, Inst user, uint32_t pointer) {
  const uint32_t at = int_map_get(&c->forward_pointers, pointer);
  return at && at < user.at;
}

static bool may_refer_forward(const Checker *c, Inst inst, uint32_t word) {
  enum { ENQUEUED_FUNCTION = 9 };
  switch (inst.opcode) {
  case OpEntryPoint:
  case OpExecutionMode:
  case OpExecutionModeId:
  case OpName:
  case OpMemberName:
  case OpDecorate:
  case OpDecorateId:
  case OpDecorateString:
  case OpMemberDecorate:
  case OpMemberDecorateString:
  case OpMemberDecorateIdEXT:
  case OpTypeForwardPointer:
  case OpSelectionMerge:
  case OpLoopMerge:
  case OpBranch:
  case OpPhi:
  case OpConditionalCapabilityINTEL:
  case OpConditionalExtensionINTEL:
  case OpConditionalEntryPointINTEL:
  case OpGraphEntryPointARM:
  case OpConstantFunctionPointerINTEL: return true;
  case OpCooperativeMatrixLoadTensorNV: return opcode_of(c->module, inst.words[word]) == OpFunction;
  case OpGroupDecorate:
  case OpGroupMemberDecorate:
  case OpBranchConditional:
  case OpSwitch: return word > 1;
  case OpFunctionCall:
  case OpGetKernelWorkGroupSize:
  case OpGetKernelPreferredWorkGroupSizeMultiple: return word == 3;
  case OpGetKernelNDrangeSubGroupCount:
  case OpGetKernelNDrangeMaxSubGroupSize:
  case OpCooperativeMatrixPerElementOpEXT: return word == 4;
  case OpCooperativeMatrixReduceEXT: return word == 5;
  case OpEnqueueKernel: return word == ENQUEUED_FUNCTION;
  case OpExtInst:
  case OpExtInstWithForwardRefsKHR:
    return is_debug_set(set_of(c, inst)) ? debug_may_refer_forward(inst, set_of(c, inst), word)
                                         : inst.opcode != OpExtInst;
  default:
    return opcode_is(inst.opcode, CLASS(TYPE)) &&
           is_kind(type_named(&c->types, inst.words[word]), POINTER) &&
           is_announced(c, inst, inst.words[word]);
  }
}

static bool describes_anything(uint32_t opcode) {
  return opcode_is(opcode, CLASS(TYPE) | CLASS(DEBUG) | CLASS(DECORATION));
}

static bool may_take_types(const Checker *c, Inst inst) {
  switch (inst.opcode == OpSpecConstantOp ? inst.words[3] : inst.opcode) {
  case OpFunction:
  case OpCooperativeMatrixLengthNV:
  case OpCooperativeMatrixLengthKHR:
  case OpUntypedVariableKHR:
  case OpUntypedAccessChainKHR:
  case OpUntypedInBoundsAccessChainKHR:
  case OpUntypedPtrAccessChainKHR:
  case OpUntypedInBoundsPtrAccessChainKHR:
  case OpUntypedArrayLengthKHR:
  case OpUntypedImageTexelPointerEXT:
  case OpSizeOf:
  case OpTypeStructContinuedINTEL:
  case OpConstantSizeOfEXT:
  case OpAbortKHR:
  case OpAsmINTEL: return true;
  case OpExtInst:
  case OpExtInstWithForwardRefsKHR:
    return set_is_non_semantic(set_of(c, inst)) || is_debug_set(set_of(c, inst));
  default: return describes_anything(inst.opcode);
  }
}

static bool may_take_function_types(const Checker *c, Inst inst) {
  if (inst.opcode == OpTypePointer) return declares(c, Capability_FunctionPointersINTEL);
  return inst.opcode == OpFunction || inst.opcode == OpAsmINTEL || is_ext_inst(inst.opcode) ||
         opcode_is(inst.opcode, CLASS(DEBUG) | CLASS(DECORATION));
}

static bool declares_alias_scopes(uint32_t opcode) {
  return opcode == OpAliasScopeDeclINTEL || opcode == OpAliasScopeListDeclINTEL;
}

/* Labels, strings, imports and the like. */
static bool may_take_typeless_ids(Inst inst, uint32_t word) {
  switch (inst.opcode) {
  case OpInBoundsPtrAccessChain: return word == 4; /* its own check sees to that one */
  case OpTypeNodePayloadArrayAMDX: return false;
  case OpPhi:
  case OpSelectionMerge:
  case OpLoopMerge:
  case OpFunction:
  case OpSizeOf:
  case OpAsmINTEL:
  case OpAliasScopeDeclINTEL:
  case OpAliasScopeListDeclINTEL: return true;
  default:
    return describes_anything(inst.opcode) || opcode_is(inst.opcode, CLASS(BRANCH)) ||
           is_ext_inst(inst.opcode);
  }
}

/* An id that is defined earlier must be of a sort that the instruction can take. */
static bool check_sort(Checker *c, Inst inst, uint32_t word, const Def *def) {
  const OpcodeShape *shape = shape_of(def->opcode);
  const bool fits = shape->result_word == 2 || declares_alias_scopes(def->opcode) ? true
                    : shape->classes & CLASS(TYPE) ? may_take_types(c, inst)
                                                   : may_take_typeless_ids(inst, word);
  if (!fits) {
    report(c, inst, RULE_ID_NOT_A_VALUE, "%O of %N must be a value, but is %P", word, def->opcode);
  } else if (def->opcode == OpTypeFunction && !may_take_function_types(c, inst)) {
    return report_function_type(c, inst, inst.words[word]);
  } else if (is_non_semantic(def) && !set_is_non_semantic(set_of(c, inst))) {
    report(c, inst, RULE_ID_NON_SEMANTIC, "%O is non-semantic, so %N cannot use it", word);
  } else {
    return true;
  }
  note_definition(c, inst.words[word]);
  return false;
}

/* A name, a decoration or an entry point is no part of a function that it has strayed into. */
static bool is_code(const Checker *c, Inst inst) {
  return c->function && shape_of(inst.opcode)->section >= SECTION_GLOBALS;
}

static void note_global_use(Checker *c, Inst inst, uint32_t id) {
  uint32_t *last_user = &c->last_user[slot_of(c->module, id)];
  if (*last_user == c->function) return;
  *last_user = c->function;
  LIST_ADD(c->arena, c->global_uses, (GlobalUse){inst.at, id, c->function});
}

static NO_INLINE bool check_id_in_full(Checker *c, Inst inst, uint32_t word, uint32_t slot) {
  const uint32_t id = inst.words[word];
  const Def *def = &c->module->ids.defs[slot];
  if (UNLIKELY(!def->at)) return report_undefined(c, inst, word);
  const OpcodeShape *shape = shape_of(def->opcode);
  const bool is_type = shape->classes & CLASS(TYPE);
  if (def->at >= inst.at) {
    if (UNLIKELY(!may_refer_forward(c, inst, word))) return report_forward(c, inst, id);
    if (UNLIKELY(def->opcode == OpTypeFunction && !may_take_function_types(c, inst)))
      return report_function_type(c, inst, id);
  } else if (UNLIKELY(!check_sort(c, inst, word, def))) {
    return false;
  } else if (!is_type && def->opcode != OpFunction && def->opcode != OpLabel) {
    if (def->index && !check_local_use(c, inst, word, def->index)) return false;
    if (def->opcode == OpFunctionParameter && !check_parameter_use(c, inst, word)) return false;
  }
  if (!def->index && is_variable(def->opcode) && is_code(c, inst)) note_global_use(c, inst, id);
  uint32_t watches = c->id_watches[slot];
  if (shape->result_word == 2) watches |= c->type_watches[def->type];
  if (is_type) watches |= c->type_watches[def->index] & WATCH_BROKEN;
  for (uint32_t bits = watches & ~(uint32_t)WATCH_BROKEN; bits; bits &= bits - 1)
    c->watchers[lowest_bit(bits)](c, inst, word);
  return !(watches & WATCH_BROKEN);
}

/* A function that may use a parameter or a global variable once may use it anywhere. */
static bool settle_for_function(Checker *c, uint32_t slot) {
  c->marks[slot] = c->function_mark;
  return true;
}

/* The commonest uses that no mark settles, where nothing watches and nothing is broken. */
static bool settle_plain_use(Checker *c, Inst inst, uint32_t word, uint32_t slot) {
  const Def *def = &c->module->ids.defs[slot];
  if (def->opcode == OpLabel) return inst.opcode == OpPhi;
  if (inst.opcode == OpName || inst.opcode == OpDecorate)
    return is_plain_target(c, inst, inst.words[word]);
  if (def->opcode == OpExtInstImport) return inst.opcode == OpExtInst && word == 3;
  if (c->marks[slot] == MARK_TYPE) return opcode_is(inst.opcode, CLASS(TYPE));
  if (def->opcode == OpTypeFunction && inst.opcode == OpFunction)
    return def->at < inst.at && !(c->type_watches[def->index] & WATCH_BROKEN);
  /* The second test also stops an id without a type. */
  if (c->id_watches[slot] || c->type_watches[def->type]) return false;
  if (def->at >= inst.at) return inst.opcode == OpEntryPoint;
  if (def->index) return false;
  if (def->opcode == OpFunctionParameter)
    return c->function && def->at > c->module->functions.items[c->function].span.begin &&
           settle_for_function(c, slot);
  if (def->opcode != OpVariable)
    return is_non_semantic(def) && set_is_non_semantic(set_of(c, inst));
  if (!is_code(c, inst)) return true;
  note_global_use(c, inst, inst.words[word]);
  return settle_for_function(c, slot);
}

static ALWAYS_INLINE bool check_operand_id(Checker *c, Inst inst, uint32_t word) {
  const uint32_t slot = slot_of(c->module, inst.words[word]);
  const Mark mark = c->marks[slot];
  if (SHORT_ROUTE(mark >= c->least_mark)) return true;
  /* It comes from an earlier block of this function. OpPhi's own check sees to dominance. */
  if (SHORT_ROUTE(c->block && mark >= (Mark)c->first_block))
    return inst.opcode == OpPhi || check_local_use(c, inst, word, (uint32_t)mark);
  return SHORT_ROUTE(settle_plain_use(c, inst, word, slot)) ||
         check_id_in_full(c, inst, word, slot);
}

bool check_ids(Checker *c, Inst inst) {
  const bool is_typed = shape_of(inst.opcode)->result_word == 2;
  bool sound = !is_typed || mark_of(c, inst.words[1]) == MARK_TYPE || check_result_type_id(c, inst);
  FOR_EACH_ID_WORD(word, c->module, inst)
    if (word > is_typed) sound &= check_operand_id(c, inst, word);
  return LIKELY(sound) || !has_errors(c);
}

void find_forward_pointers(Checker *c) {
  if (!declares(c, Capability_Addresses) && !declares(c, Capability_PhysicalStorageBufferAddresses))
    return;
  FOR_EACH_INST(inst, c->module, c->module->sections[SECTION_GLOBALS]) {
    if (inst.opcode != OpTypeForwardPointer) continue;
    uint32_t *first = int_map_at(c->arena, &c->forward_pointers, inst.words[1]);
    if (first && !*first) *first = inst.at;
  }
}
