#include "text/disassembler/printer.h"

enum { SHORT_NAME = 128 }; /* no name in the grammar is this long */

void print_color(Printer *printer, const char *color) {
  if (UNLIKELY(printer->color)) text_add(printer->text, color);
}

/* It may write up to NAME_PADDING bytes past the name's end. */
static inline char *write_id_name(char *out, const FriendlyNames *names, NameSpan name,
                                  uint32_t id) {
  if (!name.length) return write_unsigned(out, id);
  const char *chars = names->pool.chars + name.start;
  uint32_t copied = 0;
  do memcpy(out + copied, chars + copied, 16);
  while ((copied += 16) < name.length);
  return out + name.length;
}

void print_id_name(Printer *printer, uint32_t id) {
  const NameSpan name = friendly_name(printer->names, id);
  char *out = text_room(printer->text, name.length);
  if (out) text_end_at(printer->text, write_id_name(out, printer->names, name, id));
}

static COLD void print_id_with_style(Printer *printer, uint32_t id, const char *color) {
  print_color(printer, color);
  if (printer->namer.add_name) {
    printer->namer.add_name(printer->namer.user, printer->text, id);
  } else {
    text_add_char(printer->text, '%');
    print_id_name(printer, id);
  }
  print_color(printer, COLOR_RESET);
}

static bool has_style(const Printer *printer) { return printer->color || printer->namer.add_name; }

static inline void print_id_operand(Printer *printer, uint32_t id) {
  const NameSpan name = friendly_name(printer->names, id);
  char *out = text_room(printer->text, name.length + 2);
  if (!out) return;
  out[0] = ' ';
  out[1] = '%';
  text_end_at(printer->text, write_id_name(out + 2, printer->names, name, id));
}

static inline void print_integer_operand(Printer *printer, uint32_t value) {
  char *out = text_room(printer->text, NUMBER_ROOM);
  if (!out) return;
  *out = ' ';
  text_end_at(printer->text, write_unsigned(out + 1, value));
}

static inline char *write_symbol(char *out, const Symbol *symbol, uint32_t skipped) {
  const SymbolName *name = &grammar_names[symbol->names];
  memcpy(out, grammar_text + name->text + skipped, name->length - skipped);
  return out + name->length - skipped;
}

static void print_symbol(Printer *printer, const Symbol *symbol, uint32_t skipped) {
  char *out = text_room(printer->text, SHORT_NAME);
  if (out) text_end_at(printer->text, write_symbol(out, symbol, skipped));
}

static void print_char(Printer *printer, char character) {
  char *out = text_room(printer->text, 1);
  if (!out) return;
  *out = character;
  printer->text->length++;
}

/* How far a result id must move right for its opcode to line up. */
static uint32_t result_padding(const Printer *printer, uint32_t id, NameSpan name) {
  char digits[NUMBER_ROOM];
  const size_t length = name.length ? name.length : (size_t)(write_unsigned(digits, id) - digits);
  const size_t width = length + sizeof "% = " - 1;
  return width < printer->indent ? printer->indent - (uint32_t)width : 0;
}

void print_start(Printer *printer, Inst inst, uint32_t nesting) {
  Text *text = printer->text;
  const uint32_t index = opcode_index(inst.opcode), result_word = opcode_shapes[index].result_word;
  const uint32_t id = inst.words[result_word];
  const NameSpan name = result_word ? friendly_name(printer->names, id) : (NameSpan){0, 0};
  const uint32_t padding = result_word ? result_padding(printer, id, name) : printer->indent;
  const bool styled = result_word && has_style(printer);
  if (UNLIKELY(styled)) {
    print_color(printer, COLOR_BLUE);
    text_add_repeated(text, ' ', padding);
    print_id_with_style(printer, id, "");
    text_add(text, " = ");
  }
  char *out = text_room(text, (size_t)name.length + nesting + 2 * SHORT_NAME);
  if (!out) return;
  if (!styled) {
    memset(out, ' ', OPCODE_COLUMN + 1);
    out += padding;
  }
  if (!styled && result_word) {
    *out = '%';
    out = write_id_name(out + 1, printer->names, name, id);
    memcpy(out, " = ", 4);
    out += 3;
  }
  if (nesting) memset(out, ' ', nesting);
  text_end_at(text, write_symbol(out + nesting, &grammar_symbols[index], 0));
}

static void print_string(Printer *printer, Inst inst, const spvk_operand *operand) {
  print_char(printer, '"');
  print_color(printer, COLOR_GREEN);
  char *out = text_room(printer->text, (size_t)operand->word_count * 8);
  if (!out) return;
  for (const char *at = binary_string(printer->decoder.binary, inst, operand->offset); *at; at++) {
    if (*at == '"' || *at == '\\') *out++ = '\\';
    *out++ = *at;
  }
  text_end_at(printer->text, out);
  print_color(printer, COLOR_RESET);
  print_char(printer, '"');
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
    if (!print_number(printer, inst.words + operand->offset, operand_number_type(operand)))
      return false;
    print_color(printer, COLOR_RESET);
  }
  return true;
}

bool print_operands(Printer *printer, Inst inst, uint32_t first) {
  const Decoder *decoder = &printer->decoder;
  for (uint32_t i = first; i < decoder->operand_count; i++) {
    const spvk_operand *operand = &decoder->operands[i];
    const uint32_t word = inst.words[operand->offset], start = printer->text->length;
    const Form form = form_of(operand->kind);
    if (form == FORM_RESULT) continue;
    if (form == FORM_ID && !has_style(printer)) {
      print_id_operand(printer, word);
      continue;
    }
    print_char(printer, ' ');
    switch (form) {
    case FORM_ID: print_id_with_style(printer, word, COLOR_YELLOW); continue;
    case FORM_ENUM: print_symbol(printer, find_enumerant(operand->kind, word), 0); break;
    case FORM_MASK: print_mask(printer, operand->kind, word); break;
    case FORM_STRING: print_string(printer, inst, operand); break;
    default:
      if (print_literal(printer, inst, operand, form)) break;
      printer->text->length = start;
      print_raw_words(printer, inst, operand->offset);
      return false;
    }
    print_color(printer, COLOR_RESET);
  }
  return true;
}

void print_instruction(Printer *printer, Inst inst, uint32_t nesting) {
  const OpcodeShape *shape = shape_of(inst.opcode);
  print_start(printer, inst, nesting);
  if (!is_plain(inst, shape) || UNLIKELY(has_style(printer))) {
    decode_operands(&printer->decoder, inst);
    print_operands(printer, inst, 0);
    return;
  }
  for (uint32_t word = 1; word < inst.count; word++) {
    if (shape->id_words >> (word < 31 ? word : 31) & 1)
      print_id_operand(printer, inst.words[word]);
    else if (word != shape->result_word)
      print_integer_operand(printer, inst.words[word]);
  }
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
  for (uint32_t word = 1; word < count; word++) print_integer_operand(printer, words[word]);
}

void text_add_instruction(Text *text, const Module *module, Inst inst, IdNamer namer) {
  static const FriendlyNames no_names;
  Printer printer = {.text = text, .names = &no_names, .namer = namer, .lossless = true};
  printer.decoder = (Decoder){.binary = &module->binary, .ids = &module->ids, .arena = text->arena};
  printer.decoder.operands = ARENA_RAW(text->arena, spvk_operand, inst.count + 1u);
  if (!printer.decoder.operands) return;
  if (decode_operands(&printer.decoder, inst))
    print_instruction(&printer, inst, 0);
  else
    print_unknown(&printer, inst.words, inst.count);
}
