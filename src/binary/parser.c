#include "binary/parser.h"

struct spvk_parser {
  Arena arena;
  Parser parser;
};

spvk_status parser_open(Parser *parser, Arena *arena, const void *data, size_t size,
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

static ALWAYS_INLINE spvk_status step(Parser *parser, spvk_error *error) {
  Decoder *decoder = &parser->decoder;
  if (parser->next == parser->binary.count) return SPVK_END;
  decoder->error = error;
  decoder->number = parser->current.number + 1;
  if (!is_framed(&parser->binary, parser->next)) return framing_error(decoder, parser->next);
  const Inst inst = binary_inst(&parser->binary, parser->next);
  if (inst.count > parser->operand_capacity && !make_room_for_operands(parser, inst.count))
    return SPVK_OUT_OF_MEMORY;
  if (!decode_operands(decoder, inst)) return SPVK_INVALID;
  const uint32_t result_word = shape_of(inst.opcode)->result_word;
  if (result_word && !define_result(decoder, &parser->ids, inst, result_word))
    return decoder->arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_INVALID;
  parser->current = (spvk_parsed_instruction){
      .words = inst.words,
      .operands = decoder->operands,
      .number = decoder->number,
      .offset = inst.at,
      .type_id = result_word == 2 ? inst.words[1] : 0,
      .result_id = result_word ? inst.words[result_word] : 0,
      .opcode = inst.opcode,
      .word_count = inst.count,
      .operand_count = (uint16_t)decoder->operand_count,
      .ext_set = inst.opcode == OpExtInstImport ? SPVK_SET_None : decoder->ext_set,
  };
  parser->next += inst.count;
  return SPVK_OK;
}

spvk_status parser_next(Parser *parser, spvk_error *error) { return step(parser, error); }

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
      parser->arena.failed ? SPVK_OUT_OF_MEMORY : parser_next(&parser->parser, error);
  *instruction = status == SPVK_OK ? &parser->parser.current : NULL;
  return status;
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
  while (status == SPVK_OK) {
    status = step(&parser, error);
    if (status == SPVK_OK && on_instruction && !on_instruction(user, &parser.current))
      status = SPVK_STOPPED;
  }
  arena_release(&arena);
  return status == SPVK_END ? SPVK_OK : status;
}
