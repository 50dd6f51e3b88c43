/* The one pass that indexes a module. */
#include "module/build.h"
#include "module/indexer.h"

NO_INLINE void mark_words(Indexer *indexer, Inst inst, uint32_t id_words, uint32_t count) {
  uint8_t *masks = &indexer->decoder.id_masks[inst.at];
  for (uint32_t first = 0; first < count; first += 8) {
    const uint32_t ids = first < 32 ? id_words >> first : 0u - (id_words >> 31);
    const uint32_t mask = ids & (count - first < 8 ? (1u << (count - first)) - 1 : 0xFF);
    for (uint32_t bits = mask; bits; bits &= bits - 1)
      if (UNLIKELY(!inst.words[first + lowest_bit(bits)])) indexer->decoder.met_id_zero = true;
    masks[first / 8] |= (uint8_t)mask;
  }
}

void close_function(Indexer *indexer, uint32_t end) {
  Module *module = indexer->module;
  if (!indexer->function) return;
  Function *function = &module->functions.items[indexer->function];
  function->span.end = end;
  function->block_count = module->blocks.count - function->first_block;
  function->call_count = module->calls.count - function->first_call;
  indexer->function = indexer->block = indexer->open_block = 0;
}

NO_INLINE void open_function(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  close_function(indexer, inst.at);
  const Function function = {.id = inst.words[2],
                             .span = {inst.at, inst.at},
                             .first_block = module->blocks.count,
                             .first_call = module->calls.count};
  if (!LIST_ADD(indexer->arena, module->functions, function)) return;
  def->index = indexer->function = module->functions.count - 1;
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
  case OpSelectionMerge: add_merge(indexer, inst); break;
  default: close_block(indexer, inst);
  }
}

static ALWAYS_INLINE void index_global(Indexer *indexer, Inst inst, const OpcodeShape *shape,
                                       Def *def) {
  Module *module = indexer->module;
  const Span span = {inst.at, inst.at + inst.count};
  if (shape->section == SECTION_GLOBALS_OR_FUNCTIONS) {
    if (indexer->function) return;
    if (is_variable(inst.opcode)) LIST_ADD(indexer->arena, module->variables, inst.at);
    if (module->functions.count == 1) extend_section(module, SECTION_GLOBALS, span);
    return;
  }
  if (shape->classes & CLASS(TYPE))
    add_type(indexer, inst, def);
  else if (shape->classes & CLASS(SPEC_CONSTANT))
    module->has_spec_constants = true;
  else if (shape->classes & CLASS(DECORATION))
    LIST_ADD(indexer->arena, indexer->annotations, inst.at);
  extend_section(module, (Section)shape->section, span);
}

/* Marks the words that refer to ids. False if the instruction cannot be decoded. */
static ALWAYS_INLINE bool index_operands(Indexer *indexer, Inst inst, const OpcodeShape *shape) {
  const bool plain = is_plain(inst, shape);
  if (!plain && !decode_for_index(&indexer->decoder, inst, shape)) return false;
  mark_words(indexer, inst, shape->id_words, plain ? inst.count : shape->fixed_words);
  return true;
}

static ALWAYS_INLINE bool index_instruction(Indexer *indexer, Inst inst) {
  Module *module = indexer->module;
  const OpcodeShape *shape = shape_of(inst.opcode);
  if (shape->result_word) indexer->decoder.ext_set = SPVK_SET_None;
  if (shape->gated) note_symbol(module, opcode_index(inst.opcode));
  if (!index_operands(indexer, inst, shape)) return false;
  Def unused, *def = &unused;
  if (shape->result_word) {
    def = define_result(&indexer->decoder, &module->ids, inst, shape->result_word);
    if (UNLIKELY(!def)) return false;
    def->index = indexer->block;
    if (shape->result_word == 2) def->type = declared_index(def_of(module, inst.words[1]));
  }
  if (shape->section != SECTION_FUNCTIONS)
    index_global(indexer, inst, shape, def);
  else if (shape->structural)
    index_structure(indexer, inst, def);
  return true;
}

/* The result of a damaged instruction may decide how later ones read. Those would fail through no
 * fault of their own, so after another error nothing is told of context or of a literal's size. */
static bool may_follow_from_earlier(const spvk_error *error, uint32_t opcode) {
  const bool wrong_length =
      error->cause == SPVK_CAUSE_MISSING_OPERAND || error->cause == SPVK_CAUSE_TOO_MANY_WORDS;
  return error->cause == SPVK_CAUSE_OPERAND_CONTEXT ||
         (wrong_length && (opcode == OpConstant || opcode == OpSpecConstant || opcode == OpSwitch));
}

/* After an instruction whose length may be what is wrong, words that do not look like another one
 * are most likely the middle of one. Nothing after them can be read. */
static COLD bool has_lost_the_thread(const Binary *binary, const spvk_error *error, uint32_t next) {
  const bool wrong_length = error->cause == SPVK_CAUSE_MISSING_OPERAND ||
                            error->cause == SPVK_CAUSE_TOO_MANY_WORDS ||
                            error->cause == SPVK_CAUSE_UNTERMINATED_STRING;
  return next < binary->count &&
         (!is_framed(binary, next) ||
          (wrong_length && !opcode_index(binary_inst(binary, next).opcode)));
}

static NO_INLINE spvk_status index_instructions(Indexer *indexer, ErrorListener listener) {
  const Binary binary = indexer->module->binary;
  Decoder *decoder = &indexer->decoder;
  spvk_status status = SPVK_OK;
  for (uint32_t at = SPVK_HEADER_WORDS; at < binary.count;) {
    if (SHORT_ROUTE(true)) at = index_short_instructions(indexer, at);
    if (at == binary.count) break;
    decoder->number++;
    if (UNLIKELY(!is_framed(&binary, at))) {
      framing_error(decoder, at);
      listener.hear(listener.user, decoder->error);
      return SPVK_INVALID;
    }
    const Inst inst = binary_inst(&binary, at);
    at += inst.count;
    if (LIKELY(index_instruction(indexer, inst))) continue;
    if (indexer->arena->failed) return SPVK_INVALID;
    const bool is_news = status == SPVK_OK || !may_follow_from_earlier(decoder->error, inst.opcode);
    if (is_news && !listener.hear(listener.user, decoder->error)) return SPVK_INVALID;
    if (has_lost_the_thread(&indexer->module->binary, decoder->error, at)) return SPVK_INVALID;
    status = SPVK_INVALID;
  }
  close_function(indexer, binary.count);
  indexer->module->uses_id_zero = decoder->met_id_zero;
  indexer->module->instruction_count = decoder->number;
  return status;
}

/* The room that the lists start with, which is all that most modules need. */
typedef struct {
  uint32_t types[64], variables[32], calls[16], modes[8], decorated[32], annotations[64];
  Block blocks[32];
  Function functions[8];
  EntryPoint entry_points[2];
  Holder holders[64];
} FirstRoom;

static bool start_tables(Indexer *indexer) {
  Module *module = indexer->module;
  FirstRoom *room = ARENA_RAW(indexer->arena, FirstRoom, 1);
  module->id_masks = ARENA_NEW(indexer->arena, uint8_t, module->binary.count);
  if (!room || !module->id_masks) return false;
  LIST_START(indexer->annotations, room->annotations);
  LIST_START(module->types, room->types);
  LIST_START(module->variables, room->variables);
  LIST_START(module->calls, room->calls);
  LIST_START(module->modes, room->modes);
  LIST_START(module->decorated, room->decorated);
  LIST_START(module->blocks, room->blocks);
  LIST_START(module->functions, room->functions);
  LIST_START(module->entry_points, room->entry_points);
  LIST_START(module->holders, room->holders);
  room->types[0] = 0;
  room->blocks[0] = (Block){0};
  room->functions[0] = (Function){0};
  room->holders[0] = (Holder){0};
  module->types.count = module->blocks.count = module->functions.count = module->holders.count = 1;
  return ids_init(&module->ids, indexer->arena, &module->binary);
}

spvk_status module_build(Module *module, Arena *arena, const void *data, size_t size,
                         ErrorListener listener) {
  spvk_error error;
  spvk_status status = binary_open(&module->binary, arena, data, size, &error);
  if (status == SPVK_INVALID) listener.hear(listener.user, &error);
  if (status != SPVK_OK) return status;
  Indexer indexer = {.module = module, .arena = arena};
  if (!start_tables(&indexer)) return SPVK_OUT_OF_MEMORY;
  indexer.decoder = (Decoder){.binary = &module->binary,
                              .ids = &module->ids,
                              .arena = arena,
                              .error = &error,
                              .id_masks = module->id_masks,
                              .used = &module->used};
  module->ids.defs[0].at = 1; /* so that one test finds both id 0 and a second definition */
  status = index_instructions(&indexer, listener);
  module->ids.defs[0].at = 0;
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
  return (ErrorListener){keep_first_error, error};
}
