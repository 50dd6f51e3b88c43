/* The streaming parser: one instruction at a time, with its operands told apart. */
#include "binary/decode.h"
#include "binary/zeros.h"

/* It points into itself, so it must not be copied. */
typedef struct {
  Binary binary;
  IdTable ids;
  Decoder decoder;
  uint32_t next; /* the offset of the next instruction */
  uint32_t operand_capacity;
  spvk_parsed_instruction current;
} Parser;

struct spvk_parser {
  Arena arena;
  Parser parser;
};

static spvk_status parser_open(Parser *parser, Arena *arena, const void *data, size_t size,
                               spvk_error *error) {
  *parser = (Parser){.next = SPVK_HEADER_WORDS};
  parser->decoder = (Decoder){.binary = &parser->binary, .ids = &parser->ids, .arena = arena};
  const spvk_status status = binary_open(&parser->binary, arena, data, size, error);
  if (status != SPVK_OK) return status;
  return ids_init(&parser->ids, arena, &parser->binary) ? SPVK_OK : SPVK_OUT_OF_MEMORY;
}

static NO_INLINE bool make_room_for_operands(Parser *parser, uint32_t count) {
  const uint32_t capacity = count < 32 ? 64 : 2 * count;
  spvk_operand *operands = ARENA_RAW(parser->decoder.arena, spvk_operand, capacity);
  if (!operands) return false;
  parser->decoder.operands = operands;
  parser->operand_capacity = capacity;
  return true;
}

/* Most instructions share a few constant lists of operands. NULL leaves one to the decoder. The
 * scan for id 0 looks back from the instruction's end, as there may be too few words after it. */
static ALWAYS_INLINE const spvk_operand *find_ready_operands(Inst inst) {
  const uint32_t count = inst.count - 1u;
  if (inst.opcode >= DIRECT_OPCODES || count > SHORT_OPERANDS || inst.at < SCANNED_WORDS)
    return NULL;
  const ShortForm *form = &short_forms[inst.opcode];
  if (!((form->lengths | form->gated_lengths) >> count & 1) || !ready_list[inst.opcode])
    return NULL;
  const uint32_t zeros = zero_words(inst.words + inst.count - SCANNED_WORDS);
  if (UNLIKELY(zeros << inst.count >> SCANNED_WORDS & form->id_words)) return NULL;
  return &ready_operands[ready_list[inst.opcode]];
}

static ALWAYS_INLINE spvk_status list_operands(Parser *parser, Inst inst) {
  Decoder *decoder = &parser->decoder;
  spvk_parsed_instruction *current = &parser->current;
  current->operands = find_ready_operands(inst);
  if (SHORT_ROUTE(current->operands)) {
    current->operand_count = (uint16_t)(inst.count - 1);
    current->ext_set = decoder->ext_set = SPVK_SET_None;
    return SPVK_OK;
  }
  if (inst.count > parser->operand_capacity && !make_room_for_operands(parser, inst.count))
    return SPVK_OUT_OF_MEMORY;
  if (!decode_operands(decoder, inst)) return SPVK_INVALID;
  current->operands = decoder->operands;
  current->operand_count = (uint16_t)decoder->operand_count;
  current->ext_set = inst.opcode == OpExtInstImport ? SPVK_SET_None : decoder->ext_set;
  return SPVK_OK;
}

/* Goes on until the end, a failure, or a false from `visit`. A failure leaves the parser at the
 * same instruction. */
static NO_INLINE spvk_status run(Parser *parser, spvk_instruction_callback visit, void *user,
                                 spvk_error *error) {
  Decoder *decoder = &parser->decoder;
  spvk_parsed_instruction *current = &parser->current;
  decoder->error = error;
  for (uint32_t at = parser->next; at < parser->binary.count;) {
    decoder->number = current->number + 1;
    if (!is_framed(&parser->binary, at)) return framing_error(decoder, at);
    const Inst inst = binary_inst(&parser->binary, at);
    PREFETCH(inst.words, PREFETCHED_BYTES);
    const spvk_status status = list_operands(parser, inst);
    if (status != SPVK_OK) return status;
    const uint32_t result_word = shape_of(inst.opcode)->result_word;
    if (result_word && !define_result(decoder, &parser->ids, inst, result_word))
      return decoder->arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_INVALID;
    current->words = inst.words;
    current->number = decoder->number;
    current->offset = at;
    current->type_id = result_word == 2 ? inst.words[1] : 0;
    current->result_id = result_word ? inst.words[result_word] : 0;
    current->opcode = inst.opcode;
    current->word_count = inst.count;
    parser->next = at += inst.count;
    if (visit && !visit(user, current)) return SPVK_STOPPED;
  }
  return SPVK_END;
}

static bool stop(void *user, const spvk_parsed_instruction *instruction) {
  (void)user, (void)instruction;
  return false;
}

spvk_status spvk_parser_create(const void *data, size_t size, const spvk_allocator *allocator,
                               spvk_parser **parser, spvk_error *error) {
  *parser = NULL;
  spvk_parser *created = arena_create_owner(allocator, sizeof *created);
  if (!created) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = parser_open(&created->parser, &created->arena, data, size, error);
  if (status == SPVK_OK)
    *parser = created;
  else
    spvk_parser_destroy(created);
  return status;
}

void spvk_parser_destroy(spvk_parser *parser) {
  if (parser) arena_release(&parser->arena);
}

const spvk_header *spvk_parser_header(const spvk_parser *parser) {
  return &parser->parser.binary.header;
}

spvk_status spvk_parser_next(spvk_parser *parser, const spvk_parsed_instruction **instruction,
                             spvk_error *error) {
  const spvk_status status =
      parser->arena.failed ? SPVK_OUT_OF_MEMORY : run(&parser->parser, stop, NULL, error);
  *instruction = status == SPVK_STOPPED ? &parser->parser.current : NULL;
  return status == SPVK_STOPPED ? SPVK_OK : status;
}

const char *spvk_parser_string(const spvk_parser *parser, const spvk_operand *operand) {
  if (operand->kind != SPVK_KIND_LiteralString) return NULL;
  const Binary *binary = &parser->parser.binary;
  return binary_string(binary, binary_inst(binary, parser->parser.current.offset), operand->offset);
}

spvk_status spvk_parse(const void *data, size_t size, const spvk_allocator *allocator,
                       spvk_header_callback on_header, spvk_instruction_callback on_instruction,
                       void *user, spvk_error *error) {
  ArenaSeed seed;
  Arena arena;
  Parser parser;
  arena_init(&arena, allocator, &seed);
  spvk_status status = parser_open(&parser, &arena, data, size, error);
  if (status == SPVK_OK && on_header && !on_header(user, &parser.binary.header))
    status = SPVK_STOPPED;
  if (status == SPVK_OK) status = run(&parser, on_instruction, user, error);
  arena_release(&arena);
  return status == SPVK_END ? SPVK_OK : status;
}
