/* Nine instructions in ten are short, and go by one of a few routes. Each part of a module has a
 * loop that takes those with its tables in registers and no walk of the grammar. */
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
  if (UNLIKELY(id >= run->dense_count || run->defs[id].at)) return NULL;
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

static ALWAYS_INLINE bool take_enumerant(const Run *run, Inst inst, uint32_t word, uint16_t kind) {
  const uint32_t symbol = symbol_index(DOMAIN_KINDS + kind, inst.words[word]);
  return take_symbol(run, (Shortcut){takes_integers(symbol, 0), 0, symbol});
}

static ALWAYS_INLINE bool take_entry_point(const Run *run, Inst inst) {
  const uint32_t name_end = next_zero_byte(inst.words, 3, inst.count);
  if (name_end >= inst.count || name_end >= 30 ||
      !take_enumerant(run, inst, 1, SPVK_KIND_ExecutionModel))
    return false;
  mark_words(run->indexer, inst, 1u << 2 | ~0u << (name_end + 1), inst.count);
  return true;
}

static ALWAYS_INLINE bool take_preamble_operands(const Run *run, Inst inst) {
  if (inst.opcode == OpCapability)
    return take_symbol(run, ends_in_enumerant(inst, 1, SPVK_KIND_Capability));
  if (inst.opcode == OpMemoryModel)
    return inst.count == 3 && take_enumerant(run, inst, 1, SPVK_KIND_AddressingModel) &&
           take_enumerant(run, inst, 2, SPVK_KIND_MemoryModel);
  if (inst.opcode == OpEntryPoint) return take_entry_point(run, inst);
  if (inst.opcode == OpExecutionMode)
    return take_symbol(run, ends_in_enumerant(inst, 2, SPVK_KIND_ExecutionMode)) &&
           take_target(run, inst);
  if (inst.opcode == OpSource)
    return inst.count == 3 && take_enumerant(run, inst, 1, SPVK_KIND_SourceLanguage);
  return short_form_of(inst.opcode)->route == ROUTE_PREAMBLE && ends_in_string(inst, 1).known;
}

static ALWAYS_INLINE bool take_preamble(const Run *run, Inst inst) {
  if (!take_preamble_operands(run, inst)) return false;
  extend_section(run->module, (Section)shape_of(inst.opcode)->section,
                 (Span){inst.at, inst.at + inst.count});
  return true;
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

typedef enum { RUN_PREAMBLE, RUN_NAMES, RUN_DECORATIONS, RUN_GLOBALS, RUN_CODE } RunSort;

static ALWAYS_INLINE bool take_in(const Run *run, Inst inst, RunSort sort) {
  switch (sort) {
  case RUN_PREAMBLE: return take_preamble(run, inst);
  case RUN_NAMES: return take_name(run, inst);
  case RUN_DECORATIONS: return take_decoration(run, inst);
  case RUN_GLOBALS: return take_global(run, inst);
  default: return take_code(run, inst);
  }
}

/* `sort` is a constant, so each caller has a loop of its own. It stops short of the module's last
 * instruction: one test then keeps both this instruction and the next word inside the module. */
static ALWAYS_INLINE Span take_run(Indexer *indexer, uint32_t begin, RunSort sort) {
  Module *module = indexer->module;
  const uint32_t *words = module->binary.words;
  const Run run = {indexer, module, module->ids.defs, module->id_masks, module->ids.dense_count};
  const size_t end = module->binary.count;
  size_t at = begin;
  for (;; indexer->decoder.number++) {
    const size_t count = words[at] >> 16;
    PREFETCH(words + at, PREFETCHED_BYTES);
    const Inst inst = {words + at, (uint32_t)at, (uint16_t)words[at], (uint16_t)count};
    if (UNLIKELY(at + count >= end || !take_in(&run, inst, sort))) break;
    at += count;
  }
  return (Span){begin, (uint32_t)at};
}

static ALWAYS_INLINE uint32_t take_section(Indexer *indexer, uint32_t at, RunSort sort,
                                           Section section) {
  const Span taken = take_run(indexer, at, sort);
  if (taken.end > at) extend_section(indexer->module, section, taken);
  return taken.end;
}

static NO_INLINE uint32_t run_preamble(Indexer *indexer, uint32_t at) {
  return take_run(indexer, at, RUN_PREAMBLE).end;
}

static NO_INLINE uint32_t run_names(Indexer *indexer, uint32_t at) {
  return take_section(indexer, at, RUN_NAMES, SECTION_NAMES);
}

static NO_INLINE uint32_t run_decorations(Indexer *indexer, uint32_t at) {
  return take_section(indexer, at, RUN_DECORATIONS, SECTION_DECORATIONS);
}

static NO_INLINE uint32_t run_globals(Indexer *indexer, uint32_t at) {
  return take_section(indexer, at, RUN_GLOBALS, SECTION_GLOBALS);
}

static NO_INLINE uint32_t run_code(Indexer *indexer, uint32_t at) {
  const Binary *binary = &indexer->module->binary;
  at = take_run(indexer, at, RUN_CODE).end;
  if (binary->words[at] != spvk_make_first_word(1, OpFunctionEnd)) return at;
  indexer->decoder.number++; /* the module's last instruction */
  close_function(indexer, at + 1);
  return at + 1;
}

static ALWAYS_INLINE Route route_at(const Module *module, uint32_t at) {
  return (Route)short_form_of(inst_at(module, at).opcode)->route;
}

uint32_t index_short_instructions(Indexer *indexer, uint32_t at) {
  const Module *module = indexer->module;
  if (module->functions.count == 1) {
    const Route route = route_at(module, at);
    if (route == ROUTE_CAPABILITY || route == ROUTE_PREAMBLE) at = run_preamble(indexer, at);
    if (route_at(module, at) == ROUTE_OTHER || at < SCANNED_WORDS) return at;
    if (route_at(module, at) == ROUTE_NAME) at = run_names(indexer, at);
    if (route_at(module, at) == ROUTE_DECORATION) at = run_decorations(indexer, at);
    if (route_at(module, at) == ROUTE_OTHER) return at;
    at = run_globals(indexer, at);
    if (route_at(module, at) != ROUTE_FUNCTION) return at;
  }
  return run_code(indexer, at);
}
