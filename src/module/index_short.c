/* Nine instructions in ten are short, and go by one of a few routes. One loop takes those with its
 * tables in registers and no walk of the grammar. */
#include "module/indexer.h"

typedef struct {
  Indexer *indexer;
  Def *defs;
  uint8_t *id_masks;
  uint32_t dense_count;
  bool minds_id_zero;
} Run;

/* Every take_ function is false for what it leaves to index.c, and has then changed nothing that
 * index.c does not set again. */
static ALWAYS_INLINE bool take_ids(const Run *run, Inst inst, uint32_t mask) {
  if (run->minds_id_zero && UNLIKELY(zero_words(inst.words) & mask)) return false;
  run->id_masks[inst.at] = (uint8_t)mask;
  return true;
}

static ALWAYS_INLINE bool take_plain(const Run *run, Inst inst, const ShortForm *form) {
  static const uint8_t up_to[SCANNED_WORDS] = {0x01, 0x03, 0x07, 0x0F, 0x1F, 0x3F, 0x7F, 0xFF};
  const uint32_t operands = inst.count - 1u;
  if (UNLIKELY(operands >= SCANNED_WORDS)) return false;
  if (UNLIKELY(!(form->lengths >> operands & 1))) {
    if (form->gated_lengths >> operands & 1)
      note_symbol(run->indexer, inst, opcode_index(inst.opcode), GATED_OPCODE);
    else if (!is_aligned_access(inst))
      return false;
  }
  return take_ids(run, inst, form->id_words & up_to[operands]);
}

static ALWAYS_INLINE bool take_shortcut(const Run *run, Inst inst, const ShortForm *form,
                                        Shortcut shortcut) {
  if (UNLIKELY(!shortcut.known)) return false;
  note_shortcut(run->indexer, inst, shortcut);
  return take_ids(run, inst, form->id_words | shortcut.id_words);
}

static ALWAYS_INLINE Def *take_result(const Run *run, Inst inst, uint32_t word) {
  const uint32_t id = inst.words[word];
  if (UNLIKELY(id - 1 >= run->dense_count - 1 || run->defs[id].at)) return NULL;
  Def *def = &run->defs[id];
  def->at = inst.at;
  def->opcode = inst.opcode;
  def->index = run->indexer->block;
  return def;
}

static ALWAYS_INLINE Def *take_value(const Run *run, Inst inst) {
  const uint32_t type_id = inst.words[1];
  Def *def = LIKELY(type_id < run->dense_count) ? take_result(run, inst, 2) : NULL;
  if (def) def->type = declared_index(&run->defs[type_id]);
  return def;
}

static ALWAYS_INLINE bool take_type(const Run *run, Inst inst) {
  Def *def = take_result(run, inst, 1);
  if (!def) return false;
  add_type(run->indexer, inst, def);
  extend_section(run->indexer, SECTION_GLOBALS, inst);
  return true;
}

static ALWAYS_INLINE bool take_constant(const Run *run, Inst inst) {
  if (!take_value(run, inst)) return false;
  extend_section(run->indexer, SECTION_GLOBALS, inst);
  return true;
}

static ALWAYS_INLINE bool take_name(const Run *run, Inst inst) {
  const uint32_t first = inst.opcode == OpName ? 2 : 3;
  if (UNLIKELY(inst.count <= first || inst.count > first + SCANNED_WORDS)) return false;
  const uint32_t last = words_before_zero_byte(inst.words + first);
  if (UNLIKELY(last == SCANNED_WORDS || first + last + 1 != inst.count)) return false;
  extend_section(run->indexer, SECTION_NAMES, inst);
  return take_ids(run, inst, 1 << 1);
}

static ALWAYS_INLINE bool take_decoration(const Run *run, Inst inst, const ShortForm *form) {
  Indexer *indexer = run->indexer;
  if (!take_shortcut(run, inst, form, ends_in_decoration(inst, inst.opcode == OpDecorate ? 2 : 3)))
    return false;
  LIST_ADD(indexer->arena, indexer->annotations, inst.at);
  extend_section(indexer, SECTION_DECORATIONS, inst);
  return true;
}

static ALWAYS_INLINE bool take_variable(const Run *run, Inst inst, const ShortForm *form) {
  if (!take_shortcut(run, inst, form, has_storage_class(inst, 3, 0)) || !take_value(run, inst))
    return false;
  add_global_or_local(run->indexer, inst, true);
  return true;
}

static ALWAYS_INLINE bool take_capability(const Run *run, Inst inst, const ShortForm *form) {
  if (!take_shortcut(run, inst, form, ends_in_enumerant(inst, 1, SPVK_KIND_Capability)))
    return false;
  extend_section(run->indexer, SECTION_CAPABILITIES, inst);
  return true;
}

static ALWAYS_INLINE bool take_ext_inst(const Run *run, Inst inst, const ShortForm *form) {
  if (!run->indexer->function ||
      !take_shortcut(run, inst, form, is_glsl_instruction(&run->indexer->decoder, inst)))
    return false;
  Def *def = take_value(run, inst);
  if (def) def->ext_set = SPVK_SET_Glsl;
  return def;
}

static ALWAYS_INLINE bool take_call(const Run *run, Inst inst, const ShortForm *form) {
  if (!take_plain(run, inst, form) || !take_value(run, inst)) return false;
  LIST_ADD(run->indexer->arena, run->indexer->module->calls, inst.at);
  return true;
}

static ALWAYS_INLINE bool take_function(const Run *run, Inst inst, const ShortForm *form) {
  Def *def =
      take_shortcut(run, inst, form, has_plain_control(inst, 3, 1)) ? take_value(run, inst) : NULL;
  if (def) open_function(run->indexer, inst, def);
  return def;
}

static ALWAYS_INLINE bool take_label(const Run *run, Inst inst) {
  Def *def = inst.count == 2 ? take_result(run, inst, 1) : NULL;
  if (def) open_block(run->indexer, inst, def);
  return def;
}

static ALWAYS_INLINE bool take_merge(const Run *run, Inst inst, const ShortForm *form) {
  const uint32_t control = inst.opcode == OpLoopMerge ? 3 : 2;
  if (!take_shortcut(run, inst, form, has_plain_control(inst, control, 0))) return false;
  add_merge(run->indexer, inst);
  return true;
}

static ALWAYS_INLINE bool take_instruction(const Run *run, Inst inst) {
  const ShortForm *form = short_form_of(inst.opcode);
  Indexer *indexer = run->indexer;
  if (form->route == ROUTE_VALUE) return take_plain(run, inst, form) && take_value(run, inst);
  switch ((Route)form->route) {
  case ROUTE_STATEMENT: return take_plain(run, inst, form);
  case ROUTE_NAME: return take_name(run, inst);
  case ROUTE_DECORATION: return take_decoration(run, inst, form);
  case ROUTE_TYPE: return take_plain(run, inst, form) && take_type(run, inst);
  case ROUTE_POINTER_TYPE:
    return take_shortcut(run, inst, form, has_storage_class(inst, 2, 1)) && take_type(run, inst);
  case ROUTE_CONSTANT: return take_plain(run, inst, form) && take_constant(run, inst);
  case ROUTE_NUMBER:
    return take_shortcut(run, inst, form, is_one_word_number(&indexer->decoder, inst)) &&
           take_constant(run, inst);
  case ROUTE_VARIABLE: return take_variable(run, inst, form);
  case ROUTE_CAPABILITY: return take_capability(run, inst, form);
  case ROUTE_EXT_INST: return take_ext_inst(run, inst, form);
  case ROUTE_CALL: return take_call(run, inst, form);
  case ROUTE_PARAMETER: return take_plain(run, inst, form) && take_value(run, inst);
  case ROUTE_FUNCTION: return take_function(run, inst, form);
  case ROUTE_LABEL: return take_label(run, inst);
  case ROUTE_MERGE: return take_merge(run, inst, form);
  case ROUTE_TERMINATOR:
    if (!take_plain(run, inst, form)) return false;
    close_block(indexer, inst);
    return true;
  case ROUTE_FUNCTION_END:
    if (inst.count == 1) close_function(indexer, inst.at + 1);
    return inst.count == 1;
  default: return false;
  }
}

uint32_t index_short_instructions(Indexer *indexer, uint32_t at) {
  const Module *module = indexer->module;
  const Binary binary = {.words = module->binary.words};
  const uint32_t end = module->binary.count - SHORT_MARGIN;
  const Run run = {indexer, module->ids.defs, module->id_masks, module->ids.dense_count,
                   indexer->minds_id_zero};
  uint32_t number = indexer->decoder.number;
  for (; at <= end; number++) {
    const Inst inst = binary_inst(&binary, at);
    if (!take_instruction(&run, inst)) break;
    at += inst.count;
  }
  indexer->decoder.number = number;
  return at;
}
