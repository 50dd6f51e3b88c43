/* Nine instructions in ten are short, and go by one of a few routes. Each large section has a loop
 * that takes those with its tables in registers and no walk of the grammar. */
#include "module/indexer.h"

typedef struct {
  Indexer *indexer;
  Module *module;
  Def *defs;
  uint8_t *id_masks;
  uint32_t dense_count;
} Run;

/* Every take_ function is false for what it leaves to index.c, and has then changed nothing that
 * index.c does not set again. Scans cover the eight words that end with the instruction, because
 * there are not always as many after its start. */
static ALWAYS_INLINE const uint32_t *scanned_words(Inst inst) {
  return inst.words + inst.count - SCANNED_WORDS;
}

static ALWAYS_INLINE bool take_ids(const Run *run, Inst inst, uint32_t mask) {
  if (UNLIKELY(zero_words(scanned_words(inst)) << inst.count >> SCANNED_WORDS & mask)) return false;
  run->id_masks[inst.at] = (uint8_t)mask;
  return true;
}

/* For an instruction whose one id is word 1. */
static ALWAYS_INLINE bool take_target(const Run *run, Inst inst) {
  run->id_masks[inst.at] = 1 << 1;
  return inst.words[1];
}

static ALWAYS_INLINE bool take_plain(const Run *run, Inst inst, const ShortForm *form) {
  static const uint8_t up_to[SCANNED_WORDS] = {0x01, 0x03, 0x07, 0x0F, 0x1F, 0x3F, 0x7F, 0xFF};
  const uint32_t operands = inst.count - 1u;
  if (UNLIKELY(operands >= SCANNED_WORDS)) return false;
  if (UNLIKELY(!(form->lengths >> operands & 1))) {
    if (form->gated_lengths >> operands & 1)
      note_symbol(run->module, opcode_index(inst.opcode));
    else if (!is_aligned_access(inst))
      return false;
  }
  return take_ids(run, inst, form->id_words & up_to[operands]);
}

static ALWAYS_INLINE bool take_symbol(const Run *run, Shortcut shortcut) {
  if (UNLIKELY(!shortcut.known)) return false;
  note_symbol(run->module, shortcut.symbol);
  return true;
}

static ALWAYS_INLINE Def *take_result(const Run *run, Inst inst, uint32_t word) {
  const uint32_t id = inst.words[word];
  if (UNLIKELY(!id || id >= run->dense_count || run->defs[id].at)) return NULL;
  Def *def = &run->defs[id];
  def->at = inst.at;
  def->opcode = inst.opcode;
  return def;
}

static ALWAYS_INLINE Def *take_value(const Run *run, Inst inst) {
  const uint32_t type_id = inst.words[1];
  Def *def = LIKELY(type_id < run->dense_count) ? take_result(run, inst, 2) : NULL;
  if (def) def->type = declared_index(&run->defs[type_id]);
  return def;
}

static ALWAYS_INLINE bool take_variable(const Run *run, Inst inst) {
  if (inst.count != 4 && inst.count != 5) return false;
  run->id_masks[inst.at] = inst.count == 4 ? 1 << 1 : 1 << 1 | 1 << 4;
  return take_symbol(run, has_storage_class(inst, 3, 0)) && inst.words[1] &&
         (inst.count == 4 || inst.words[4]);
}

static ALWAYS_INLINE bool take_capability(const Run *run, Inst inst) {
  return inst.opcode == OpCapability &&
         take_symbol(run, ends_in_enumerant(inst, 1, SPVK_KIND_Capability));
}

static ALWAYS_INLINE bool take_name(const Run *run, Inst inst) {
  if (inst.opcode != OpName && inst.opcode != OpMemberName) return false;
  const uint32_t string_words = inst.count - (inst.opcode == OpName ? 2u : 3u);
  return string_words - 1 < SCANNED_WORDS && ends_one_string(scanned_words(inst), string_words) &&
         take_target(run, inst);
}

static ALWAYS_INLINE bool take_decoration(const Run *run, Inst inst) {
  if (inst.opcode != OpDecorate && inst.opcode != OpMemberDecorate) return false;
  return take_symbol(run, ends_in_decoration(inst, inst.opcode == OpDecorate ? 2 : 3)) &&
         take_target(run, inst) &&
         LIST_ADD(run->indexer->arena, run->indexer->annotations, inst.at);
}

static ALWAYS_INLINE bool take_type(const Run *run, Inst inst) {
  Def *def = take_result(run, inst, 1);
  if (def) add_type(run->indexer, inst, def);
  return def;
}

static ALWAYS_INLINE bool take_global(const Run *run, Inst inst) {
  const ShortForm *form = short_form_of(inst.opcode);
  if (form->route == ROUTE_TYPE) return take_plain(run, inst, form) && take_type(run, inst);
  if (form->route == ROUTE_POINTER_TYPE) {
    run->id_masks[inst.at] = 1 << 3;
    return take_symbol(run, has_storage_class(inst, 2, 1)) && inst.words[3] && take_type(run, inst);
  }
  if (form->route == ROUTE_NUMBER)
    return is_one_word_number(&run->indexer->decoder, inst).known && take_target(run, inst) &&
           take_value(run, inst);
  if (form->route == ROUTE_VARIABLE) {
    if (!take_variable(run, inst) || !take_value(run, inst)) return false;
    LIST_ADD(run->indexer->arena, run->module->variables, inst.at);
    return true;
  }
  return form->route == ROUTE_CONSTANT && take_plain(run, inst, form) && take_value(run, inst);
}

static ALWAYS_INLINE Def *take_local(const Run *run, Inst inst) {
  Def *def = take_value(run, inst);
  if (def) def->index = run->indexer->block;
  return def;
}

static ALWAYS_INLINE bool take_shortcut(const Run *run, Inst inst, const ShortForm *form,
                                        Shortcut shortcut) {
  return shortcut.known && take_ids(run, inst, form->id_words | shortcut.id_words);
}

static ALWAYS_INLINE bool take_ext_inst(const Run *run, Inst inst, const ShortForm *form) {
  const Shortcut shortcut = is_glsl_instruction(&run->indexer->decoder, inst);
  if (!take_symbol(run, shortcut) || !take_shortcut(run, inst, form, shortcut)) return false;
  Def *def = take_local(run, inst);
  if (def) def->ext_set = SPVK_SET_Glsl;
  return def;
}

static ALWAYS_INLINE bool take_call(const Run *run, Inst inst, const ShortForm *form) {
  if (!take_plain(run, inst, form) || !take_local(run, inst)) return false;
  LIST_ADD(run->indexer->arena, run->module->calls, inst.at);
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

static ALWAYS_INLINE bool take_code(const Run *run, Inst inst) {
  const ShortForm *form = short_form_of(inst.opcode);
  Indexer *indexer = run->indexer;
  if (LIKELY(form->route == ROUTE_VALUE))
    return take_plain(run, inst, form) && take_local(run, inst);
  if (form->route == ROUTE_STATEMENT) return take_plain(run, inst, form);
  switch ((Route)form->route) {
  case ROUTE_VARIABLE:
    return indexer->function && take_variable(run, inst) && take_local(run, inst);
  case ROUTE_EXT_INST: return indexer->function && take_ext_inst(run, inst, form);
  case ROUTE_CALL: return take_call(run, inst, form);
  case ROUTE_PARAMETER: return take_plain(run, inst, form) && take_local(run, inst);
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

static ALWAYS_INLINE bool take_in(const Run *run, Inst inst, Section section) {
  switch (section) {
  case SECTION_CAPABILITIES: return take_capability(run, inst);
  case SECTION_NAMES: return take_name(run, inst);
  case SECTION_DECORATIONS: return take_decoration(run, inst);
  case SECTION_GLOBALS: return take_global(run, inst);
  default: return take_code(run, inst);
  }
}

/* `section` is a constant, so each caller has a loop of its own. */
static ALWAYS_INLINE uint32_t take_run(Indexer *indexer, uint32_t begin, Section section) {
  Module *module = indexer->module;
  const Binary binary = {.words = module->binary.words, .count = module->binary.count};
  const Run run = {indexer, module, module->ids.defs, module->id_masks, module->ids.dense_count};
  uint32_t at = begin;
  for (;; indexer->decoder.number++) {
    const Inst inst = binary_inst(&binary, at);
    if (UNLIKELY(at + inst.count >= binary.count || !take_in(&run, inst, section))) break;
    at += inst.count;
  }
  if (section != SECTION_FUNCTIONS && at > begin)
    extend_section(module, section, (Span){begin, at});
  return at;
}

static NO_INLINE uint32_t take_names(Indexer *indexer, uint32_t at) {
  return take_run(indexer, at, SECTION_NAMES);
}

static NO_INLINE uint32_t take_decorations(Indexer *indexer, uint32_t at) {
  return take_run(indexer, at, SECTION_DECORATIONS);
}

static NO_INLINE uint32_t take_globals(Indexer *indexer, uint32_t at) {
  return take_run(indexer, at, SECTION_GLOBALS);
}

static NO_INLINE uint32_t take_functions(Indexer *indexer, uint32_t at) {
  return take_run(indexer, at, SECTION_FUNCTIONS);
}

static ALWAYS_INLINE Route route_at(const Module *module, uint32_t at) {
  return (Route)short_form_of(inst_at(module, at).opcode)->route;
}

uint32_t index_short_instructions(Indexer *indexer, uint32_t at) {
  const Module *module = indexer->module;
  if (route_at(module, at) == ROUTE_CAPABILITY) return take_run(indexer, at, SECTION_CAPABILITIES);
  if (at < SCANNED_WORDS) return at;
  if (module->functions.count == 1) {
    if (route_at(module, at) == ROUTE_NAME) at = take_names(indexer, at);
    if (route_at(module, at) == ROUTE_DECORATION) at = take_decorations(indexer, at);
    at = take_globals(indexer, at);
    if (route_at(module, at) != ROUTE_FUNCTION) return at;
  }
  return take_functions(indexer, at);
}
