#include "text/disassembler/printer.h"

#include "text/disassembler/pieces.h"

void print_color(Printer *printer, const char *color) {
  if (UNLIKELY(printer->color)) text_add(printer->text, color);
}

static void print_char(Printer *printer, char character) {
  char *out = text_room(printer->text, 1);
  if (!out) return;
  *out = character;
  printer->text->length++;
}

void print_id_name(Printer *printer, uint32_t id) {
  const NameSpan name = friendly_name(printer->names, id);
  char *out = text_room(printer->text, name.length);
  if (out) text_end_at(printer->text, write_id_name(out, printer->names->pool.chars, name, id));
}

static void print_id(Printer *printer, uint32_t id) {
  if (printer->namer.add_name) {
    printer->namer.add_name(printer->namer.user, printer->text, id);
  } else {
    print_char(printer, '%');
    print_id_name(printer, id);
  }
  print_color(printer, COLOR_RESET);
}

static void print_symbol(Printer *printer, const Symbol *symbol, uint32_t skipped) {
  char *out = text_room(printer->text, SYMBOL_ROOM);
  if (out) text_end_at(printer->text, write_symbol(out, symbol, skipped));
}

void print_start(Printer *printer, Inst inst, uint32_t nesting) {
  const uint32_t index = opcode_index(inst.opcode),
                 result_word = shape_of(inst.opcode)->result_word;
  if (result_word) {
    const uint32_t id = inst.words[result_word];
    print_color(printer, COLOR_BLUE);
    text_add_repeated(printer->text, ' ',
                      result_padding(printer->indent, friendly_name(printer->names, id), id));
    print_id(printer, id);
    text_add(printer->text, " = ");
  }
  text_add_repeated(printer->text, ' ', nesting + (result_word ? 0 : printer->indent));
  print_symbol(printer, &grammar_symbols[index], 0);
}

static void print_string(Printer *printer, Inst inst, const spvk_operand *operand) {
  print_char(printer, '"');
  print_color(printer, COLOR_GREEN);
  char *out = text_room(printer->text, (size_t)operand->word_count * 8);
  if (!out) return;
  const char *string = binary_string(printer->decoder.binary, inst, operand->offset);
  text_end_at(printer->text, write_escaped(out, &string));
  print_color(printer, COLOR_RESET);
  print_char(printer, '"');
}

static bool has_bytes_after_end(const Printer *printer, Inst inst, const spvk_operand *operand) {
  const char *string = binary_string(printer->decoder.binary, inst, operand->offset);
  for (size_t i = strlen(string); i < (size_t)operand->word_count * 4; i++)
    if (string[i]) return true;
  return false;
}

static void print_mask(Printer *printer, uint32_t kind, uint32_t mask) {
  const Symbol *none = mask ? NULL : find_enumerant(kind, 0);
  if (none) print_symbol(printer, none, 0);
  for (; mask; mask &= mask - 1) {
    print_symbol(printer, find_enumerant(kind, 1u << lowest_bit(mask)), 0);
    if (mask & (mask - 1)) print_char(printer, '|');
  }
}

static bool reads_back(const char *at, const char *end, const uint32_t *words, NumberType type) {
  uint64_t bits;
  const NumberStatus status = type.kind == SPVK_NUMBER_FLOAT ? read_float(at, end, type, &bits)
                                                             : read_integer(at, end, type, &bits);
  return status == NUMBER_OK && (uint32_t)bits == words[0] &&
         (type.width <= 32 || bits >> 32 == words[1]);
}

/* False, with nothing printed, if it takes raw words to keep the number's bits. */
static bool print_number(Printer *printer, const uint32_t *words, NumberType type) {
  if (type.width > 64) return false;
  char *out = text_room(printer->text, NUMBER_ROOM);
  if (!out) return true;
  const char *end = write_number(out, words, type);
  if (UNLIKELY(printer->lossless) && !reads_back(out, end, words, type)) return false;
  text_end_at(printer->text, end);
  return true;
}

static bool print_literal(Printer *printer, Inst inst, const spvk_operand *operand, Form form) {
  const uint32_t word = inst.words[operand->offset];
  print_color(printer, COLOR_RED);
  if (form == FORM_SPEC_OPERATION) {
    print_symbol(printer, &grammar_symbols[opcode_index(word)], sizeof "Op" - 1);
  } else if (form == FORM_EXT_INST) {
    const Symbol *symbol = symbol_by_value(DOMAIN_SETS + printer->decoder.ext_set, word);
    /* SPIRV-Tools has no names for this one set. */
    if (symbol && printer->decoder.ext_set != SPVK_SET_DebugBreak)
      print_symbol(printer, symbol, 0);
    else
      text_add_unsigned(printer->text, word);
  } else {
    const NumberType type = {(spvk_number_kind)operand->number_kind, operand->number_width,
                             operand->number_encoding};
    if (!print_number(printer, inst.words + operand->offset, type)) return false;
    print_color(printer, COLOR_RESET);
  }
  return true;
}

/* False if it takes raw words to keep the operand's bits. */
static bool print_operand(Printer *printer, Inst inst, const spvk_operand *operand, Form form) {
  const uint32_t word = inst.words[operand->offset];
  switch (form) {
  case FORM_ID:
    print_color(printer, COLOR_YELLOW);
    print_id(printer, word);
    return true;
  case FORM_ENUM: print_symbol(printer, find_enumerant(operand->kind, word), 0); break;
  case FORM_MASK: print_mask(printer, operand->kind, word); break;
  case FORM_STRING:
    if (printer->lossless && inst.opcode != OpExtInstImport &&
        has_bytes_after_end(printer, inst, operand))
      return false;
    print_string(printer, inst, operand);
    break;
  default:
    if (!print_literal(printer, inst, operand, form)) return false;
  }
  print_color(printer, COLOR_RESET);
  return true;
}

bool print_operands(Printer *printer, Inst inst, uint32_t first) {
  const Decoder *decoder = &printer->decoder;
  for (uint32_t i = first; i < decoder->operand_count && !must_stop(printer); i++) {
    const spvk_operand *operand = &decoder->operands[i];
    const uint32_t start = printer->text->length;
    const Form form = form_of(operand->kind);
    if (form == FORM_RESULT) continue;
    print_char(printer, ' ');
    if (print_operand(printer, inst, operand, form)) continue;
    printer->text->length = start;
    print_raw_words(printer, inst, operand->offset);
    return false;
  }
  return true;
}

void print_instruction(Printer *printer, Inst inst, uint32_t nesting) {
  print_start(printer, inst, nesting);
  decode_operands(&printer->decoder, inst);
  print_operands(printer, inst, 0);
}

void print_raw_words(Printer *printer, Inst inst, uint32_t first) {
  for (uint32_t word = first; word < inst.count; word++) {
    text_add(printer->text, " !");
    text_add_unsigned(printer->text, inst.words[word]);
  }
}

void print_unknown(Printer *printer, const uint32_t *words, uint32_t count) {
  text_add_repeated(printer->text, ' ', printer->indent);
  text_add(printer->text, "OpUnknown(");
  text_add_unsigned(printer->text, words[0] & 0xFFFF);
  text_add(printer->text, ", ");
  text_add_unsigned(printer->text, words[0] >> 16);
  text_add_char(printer->text, ')');
  for (uint32_t word = 1; word < count; word++) {
    print_char(printer, ' ');
    text_add_unsigned(printer->text, words[word]);
  }
}

void text_add_instruction(Text *text, const Module *module, Inst inst, IdNamer namer) {
  static const FriendlyNames no_names;
  Printer printer = {
      .text = text, .names = &no_names, .namer = namer, .limit = UINT32_MAX, .lossless = true};
  printer.decoder = (Decoder){.binary = &module->binary, .ids = &module->ids, .arena = text->arena};
  spvk_operand few[64];
  printer.decoder.operands =
      inst.count < COUNT_OF(few) ? few : ARENA_RAW(text->arena, spvk_operand, inst.count + 1u);
  if (!printer.decoder.operands) return;
  if (decode_operands(&printer.decoder, inst))
    print_instruction(&printer, inst, 0);
  else
    print_unknown(&printer, inst.words, inst.count);
}
