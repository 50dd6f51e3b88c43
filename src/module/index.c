/* The one pass that indexes a module. */
#include "binary/shortcuts.h"
#include "grammar/common_opcodes.h"
#include "module/build.h"

/* Symbols past this many, in a later grammar, are merely listed at each use. */
enum { TRACKED_SYMBOLS = 4096 };

typedef struct {
  Module *module;
  Arena *arena;
  Decoder decoder;
  uint32_t function;   /* the open function's index, or 0 */
  uint32_t block;      /* what Def.index is for a value defined here */
  uint32_t open_block; /* the block that awaits its terminator, or 0 */
  bool minds_id_zero;
  WordList annotations;
  uint64_t listed[TRACKED_SYMBOLS / 64]; /* the symbols that need not be listed as gated again */
} Indexer;

/* Marks the ids that `mask` gives among an instruction's first eight words. */
static ALWAYS_INLINE void mark_ids(Indexer *indexer, Inst inst, uint32_t mask) {
  for (uint32_t bits = indexer->minds_id_zero ? mask : 0; bits; bits &= bits - 1)
    if (UNLIKELY(!inst.words[lowest_bit(bits)])) indexer->decoder.met_id_zero = true;
  indexer->decoder.id_masks[inst.at] |= (uint8_t)mask;
}

static NO_INLINE void mark_long_run(Indexer *indexer, Inst inst, uint32_t id_words,
                                    uint32_t count) {
  for (uint32_t word = 1; word < count; word++) {
    if (!(id_words >> (word < 31 ? word : 31) & 1)) continue;
    indexer->decoder.id_masks[inst.at + word / 8] |= (uint8_t)(1u << word % 8);
    indexer->decoder.met_id_zero |= !inst.words[word];
  }
}

/* Marks the ids among an instruction's first `count` words, which are plain. */
static ALWAYS_INLINE void mark_plain_ids(Indexer *indexer, Inst inst, const OpcodeShape *shape,
                                         uint32_t count) {
  if (LIKELY(count <= 8))
    mark_ids(indexer, inst, shape->id_words & ((1u << count) - 1));
  else
    mark_long_run(indexer, inst, shape->id_words, count);
}

static void close_function(Indexer *indexer, uint32_t end) {
  Module *module = indexer->module;
  if (!indexer->function) return;
  Function *function = &module->functions.items[indexer->function];
  function->span.end = end;
  function->block_count = module->blocks.count - function->first_block;
  function->call_count = module->calls.count - function->first_call;
  indexer->function = indexer->block = indexer->open_block = 0;
}

static NO_INLINE void open_function(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  close_function(indexer, inst.at);
  const Function function = {.id = inst.words[2],
                             .span = {inst.at, inst.at},
                             .first_block = module->blocks.count,
                             .first_call = module->calls.count};
  if (!LIST_ADD(indexer->arena, module->functions, function)) return;
  def->index = indexer->function = module->functions.count - 1;
}

static ALWAYS_INLINE void open_block(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  const Block block = {.label = inst.at, .function = indexer->function};
  if (!indexer->function || !LIST_ADD(indexer->arena, module->blocks, block)) return;
  def->index = indexer->block = indexer->open_block = module->blocks.count - 1;
}

/* Function structure, for the few opcodes that shape it. */
static ALWAYS_INLINE void index_structure(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  switch (inst.opcode) {
  case OpFunction: open_function(indexer, inst, def); break;
  case OpFunctionEnd: close_function(indexer, inst.at + inst.count); break;
  case OpLabel: open_block(indexer, inst, def); break;
  case OpFunctionCall: LIST_ADD(indexer->arena, module->calls, inst.at); break;
  case OpLoopMerge:
  case OpSelectionMerge:
    if (indexer->open_block) module->blocks.items[indexer->open_block].merge = inst.at;
    break;
  default: /* a terminator */
    if (indexer->open_block) module->blocks.items[indexer->open_block].terminator = inst.at;
    indexer->open_block = 0;
  }
}

static void extend_section(Module *module, Section section, Inst inst) {
  Span *span = &module->sections[section];
  if (!span->begin) span->begin = inst.at;
  span->end = inst.at + inst.count;
}

static ALWAYS_INLINE void index_global(Indexer *indexer, Inst inst, const OpcodeShape *shape,
                                       Def *def) {
  Module *module = indexer->module;
  Section section = (Section)shape->section;
  if (section == SECTION_GLOBALS_OR_FUNCTIONS) {
    if (indexer->function) return;
    if (is_variable(inst.opcode)) LIST_ADD(indexer->arena, module->variables, inst.at);
    if (module->functions.count > 1) return;
    section = SECTION_GLOBALS;
  } else if (shape->classes & CLASS(TYPE)) {
    def->is_type = true;
    def->index = LIST_ADD(indexer->arena, module->types, inst.at) ? module->types.count - 1 : 0;
  } else if (shape->classes & CLASS(SPEC_CONSTANT)) {
    module->has_spec_constants = true;
  } else if (shape->classes & CLASS(DECORATION)) {
    LIST_ADD(indexer->arena, indexer->annotations, inst.at);
  }
  extend_section(module, section, inst);
}

static NO_INLINE void list_if_gated(Indexer *indexer, uint32_t at, uint32_t symbol, uint16_t kind) {
  if (symbol < TRACKED_SYMBOLS) bitset_add(indexer->listed, symbol);
  if (symbol_is_gated(&grammar_symbols[symbol]))
    LIST_ADD(indexer->arena, indexer->module->gated, (GatedUse){at, (uint16_t)symbol, kind});
}

static ALWAYS_INLINE void note_symbol(Indexer *indexer, Inst inst, uint32_t symbol, uint16_t kind) {
  if (symbol >= TRACKED_SYMBOLS || !bitset_has(indexer->listed, symbol))
    list_if_gated(indexer, inst.at, symbol, kind);
}

/* Marks the words that refer to ids. False if the instruction cannot be decoded. */
static ALWAYS_INLINE bool index_operands(Indexer *indexer, Inst inst, const OpcodeShape *shape) {
  if (is_plain(inst, shape)) {
    mark_plain_ids(indexer, inst, shape, inst.count);
    return true;
  }
  const Shortcut shortcut = find_shortcut(&indexer->decoder, inst);
  if (shortcut.known) {
    if (shortcut.enumerant)
      note_symbol(indexer, inst, (uint32_t)(shortcut.enumerant - grammar_symbols), shortcut.kind);
    mark_ids(indexer, inst, shape->id_words | shortcut.id_words);
    return true;
  }
  if (!decode_for_index(&indexer->decoder, inst, shape)) return false;
  mark_plain_ids(indexer, inst, shape, shape->fixed_words);
  return true;
}

static ALWAYS_INLINE bool index_instruction(Indexer *indexer, Inst inst) {
  Module *module = indexer->module;
  const OpcodeShape *shape = shape_of(inst.opcode);
  if (shape->result_word) indexer->decoder.ext_set = SPVK_SET_None;
  if (shape->gated) note_symbol(indexer, inst, opcode_index(inst.opcode), GATED_OPCODE);
  if (!index_operands(indexer, inst, shape)) return false;
  Def unused, *def = &unused;
  if (shape->result_word) {
    def = define_result(&indexer->decoder, &module->ids, inst, shape->result_word);
    if (UNLIKELY(!def)) return false;
    def->index = indexer->block;
    if (shape->result_word == 2) {
      const Def *type = def_of(module, inst.words[1]);
      def->type = type->is_type ? type->index : 0;
    }
  }
  if (shape->section != SECTION_FUNCTIONS)
    index_global(indexer, inst, shape, def);
  else if (shape->structural)
    index_structure(indexer, inst, def);
  return true;
}

static ALWAYS_INLINE bool index_any(Indexer *indexer, Inst inst) {
  switch (inst.opcode) {
#define INDEX_AS(op)                                                                               \
  case op: return index_instruction(indexer, (Inst){inst.words, inst.at, op, inst.count});
    COMMON_OPCODES(INDEX_AS)
  default: return index_instruction(indexer, inst);
  }
}

/* The result of a damaged instruction may decide how later ones read. Those would fail through no
 * fault of their own, so after another error nothing is told of context or of a literal's size. */
static bool may_follow_from_earlier(const spvk_error *error, uint32_t opcode) {
  const bool wrong_length =
      error->cause == SPVK_CAUSE_MISSING_OPERAND || error->cause == SPVK_CAUSE_TOO_MANY_WORDS;
  return error->cause == SPVK_CAUSE_OPERAND_CONTEXT ||
         (wrong_length && (opcode == OpConstant || opcode == OpSpecConstant || opcode == OpSwitch));
}

static NO_INLINE spvk_status index_instructions(Indexer *indexer, ErrorListener listener) {
  const Binary binary = indexer->module->binary;
  Decoder *decoder = &indexer->decoder;
  spvk_status status = SPVK_OK;
  for (uint32_t at = SPVK_HEADER_WORDS; at < binary.count;) {
    decoder->number++;
    if (UNLIKELY(!is_framed(&binary, at))) {
      framing_error(decoder, at);
      listener.hear(listener.user, decoder->error);
      return SPVK_INVALID;
    }
    const Inst inst = binary_inst(&binary, at);
    at += inst.count;
    if (LIKELY(index_any(indexer, inst))) continue;
    if (indexer->arena->failed) return SPVK_INVALID;
    if (status != SPVK_OK && may_follow_from_earlier(decoder->error, inst.opcode)) continue;
    if (!listener.hear(listener.user, decoder->error)) return SPVK_INVALID;
    status = SPVK_INVALID;
  }
  close_function(indexer, binary.count);
  indexer->module->uses_id_zero = decoder->met_id_zero;
  indexer->module->instruction_count = decoder->number;
  return status;
}

static bool start_tables(Module *module, Arena *arena) {
  module->id_masks = ARENA_NEW(arena, uint8_t, module->binary.count);
  return module->id_masks && ids_init(&module->ids, arena, &module->binary) &&
         LIST_ADD(arena, module->types, 0) && LIST_ADD(arena, module->blocks, (Block){0}) &&
         LIST_ADD(arena, module->functions, (Function){0}) &&
         LIST_ADD(arena, module->holders, (Holder){0});
}

spvk_status module_build(Module *module, Arena *arena, const void *data, size_t size,
                         ErrorListener listener) {
  spvk_error error;
  *module = (Module){0};
  spvk_status status = binary_open(&module->binary, arena, data, size, &error);
  if (status == SPVK_INVALID) listener.hear(listener.user, &error);
  if (status != SPVK_OK) return status;
  if (!start_tables(module, arena)) return SPVK_OUT_OF_MEMORY;
  Indexer indexer = {.module = module, .arena = arena, .minds_id_zero = listener.minds_id_zero};
  indexer.decoder = (Decoder){.binary = &module->binary,
                              .ids = &module->ids,
                              .arena = arena,
                              .error = &error,
                              .id_masks = module->id_masks,
                              .gated = &module->gated};
  status = index_instructions(&indexer, listener);
  if (status == SPVK_OK && !arena->failed) {
    index_declarations(module, arena);
    status = index_decorations(module, arena, &indexer.annotations, &error);
    if (status == SPVK_INVALID) listener.hear(listener.user, &error);
  }
  return arena->failed ? SPVK_OUT_OF_MEMORY : status;
}

static bool keep_first_error(void *user, const spvk_error *error) {
  if (user) *(spvk_error *)user = *error;
  return false;
}

ErrorListener first_error_into(spvk_error *error) {
  return (ErrorListener){keep_first_error, error, true};
}
