/* Whole lines: the header, headings, instructions and the comments after them. */
#include "text/disassembler/disassembler.h"

enum { FIRST_COMMENT_COLUMN = 50, LAST_SHARED_COLUMN = 256 };

static char *write_text(char *out, const char *text) {
  const size_t length = strlen(text);
  memcpy(out, text, length + 1);
  return out + length;
}

void print_header(Disassembler *dis) {
  const spvk_header *header = &dis->binary.header;
  const char *generator = spvk_generator_name(header->generator);
  char *out = text_room(dis->printer.text, 128 + (generator ? strlen(generator) : 0));
  if (!out) return;
  out = write_unsigned(write_text(out, "; SPIR-V\n; Version: "), header->version >> 16 & 0xFF);
  out = write_unsigned(write_text(out, "."), header->version >> 8 & 0xFF);
  out = write_text(write_text(out, "\n; Generator: "), generator ? generator : "Unknown(");
  if (!generator) out = write_text(write_unsigned(out, header->generator >> 16), ")");
  out = write_unsigned(write_text(out, "; "), header->generator & 0xFFFF);
  out = write_unsigned(write_text(out, "\n; Bound: "), header->bound);
  out = write_unsigned(write_text(out, "\n; Schema: "), header->schema);
  text_end_at(dis->printer.text, write_text(out, "\n"));
}

static void start_heading(Printer *printer, const char *title) {
  text_add_char(printer->text, '\n');
  text_add_repeated(printer->text, ' ', printer->indent);
  text_add(printer->text, title);
}

void print_heading(Disassembler *dis, Inst inst) {
  Printer *printer = &dis->printer;
  if (inst.opcode == OpFunction && inst.count > 2 && is_framed(&dis->binary, inst.at)) {
    if (dis->flags & SPVK_DIS_NESTED_INDENT) text_add_char(printer->text, '\n');
    start_heading(printer, "; Function ");
    print_id_name(printer, inst.words[2]);
    text_add_char(printer->text, '\n');
  }
  const uint32_t fresh = shape_of(inst.opcode)->classes & ~dis->headed_classes;
  dis->headed_classes |= fresh;
  if (fresh & CLASS(DECORATION)) start_heading(printer, "; Annotations\n");
  if (fresh & CLASS(DEBUG)) start_heading(printer, "; Debug Information\n");
  if (fresh & CLASS(TYPE)) start_heading(printer, "; Types, variables and constants\n");
}

static void remember_decoration(Disassembler *dis, Inst inst) {
  uint32_t *last = int_map_at(dis->arena, &dis->last_decorations, inst.words[1]);
  const uint32_t index = dis->decorations.count;
  if (!last || !LIST_ADD(dis->arena, dis->decorations, (SeenDecoration){inst.at, index})) return;
  SeenDecoration *ring = dis->decorations.items;
  if (*last) {
    ring[index].next = ring[*last - 1].next;
    ring[*last - 1].next = index;
  }
  *last = index + 1;
}

static void print_decorations(Disassembler *dis, uint32_t last, bool follows_comment) {
  Printer *printer = &dis->printer;
  uint32_t index = last;
  do {
    index = dis->decorations.items[index].next;
    const Inst decoration = binary_inst(&dis->binary, dis->decorations.items[index].at);
    if (follows_comment) text_add_char(printer->text, ',');
    follows_comment = true;
    decode_operands(&printer->decoder, decoration);
    print_operands(printer, decoration, 1);
  } while (index != last && !must_stop(printer));
}

/* The length of the text from `start`, less its colour escapes. */
static uint32_t shown_length(const Text *text, uint32_t start) {
  uint32_t length = 0;
  for (uint32_t i = start; i < text->length; i++) {
    if (text->chars[i] != '\033')
      length++;
    else
      while (i < text->length && text->chars[i] != 'm') i++;
  }
  return length;
}

/* Comments on neighbouring lines share a column, which only moves right. */
static void start_comment(Disassembler *dis, uint32_t line_start) {
  Text *text = dis->printer.text;
  const uint32_t length = shown_length(text, line_start);
  uint32_t column = length + 2 > FIRST_COMMENT_COLUMN ? length + 2 : FIRST_COMMENT_COLUMN;
  if (column < dis->comment_column) column = dis->comment_column;
  column = (column + 3) & ~3u;
  dis->comment_column = column < LAST_SHARED_COLUMN ? column : LAST_SHARED_COLUMN;
  text_add_repeated(text, ' ', column - length);
  text_add_char(text, ';');
}

static void print_offset(Printer *printer, uint32_t at) {
  char digits[8];
  write_hex(digits, (uint64_t)at * 4, sizeof digits);
  text_add_char(printer->text, ' ');
  print_color(printer, COLOR_GREY);
  text_add(printer->text, "0x");
  text_add_chars(printer->text, digits, sizeof digits);
  print_color(printer, COLOR_RESET);
}

static void print_comments(Disassembler *dis, Inst inst, uint32_t line_start) {
  const bool offset = dis->flags & SPVK_DIS_OFFSETS, comment = dis->flags & SPVK_DIS_COMMENT;
  const bool named_id = comment && inst.opcode == OpName;
  const uint32_t result_word = shape_of(inst.opcode)->result_word;
  const uint32_t last =
      result_word ? int_map_get(&dis->last_decorations, inst.words[result_word]) : 0;
  if (comment && inst.opcode == OpDecorate) remember_decoration(dis, inst);
  if (!offset && !named_id && !last) {
    dis->comment_column = 0;
    return;
  }
  start_comment(dis, line_start);
  if (offset) print_offset(&dis->printer, inst.at);
  if (named_id) {
    text_add(dis->printer.text, offset ? ", id %" : " id %");
    text_add_unsigned(dis->printer.text, inst.words[1]);
  }
  if (last) print_decorations(dis, last - 1, offset);
}

static void print_readable_part(Printer *printer, Inst inst, uint32_t word_count,
                                uint32_t nesting) {
  Decoder *decoder = &printer->decoder;
  decode_operands(decoder, inst);
  if (inst.opcode == OpExtInstImport && word_count == inst.count) {
    decoder->operands[0] =
        (spvk_operand){.offset = 2, .word_count = inst.count, .kind = SPVK_KIND_LiteralString};
    decoder->operand_count = 1;
  }
  /* Ids defined since the first pass came by may let the decoder go further now. */
  while (decoder->operand_count &&
         decoder->operands[decoder->operand_count - 1].offset >= word_count)
    decoder->operand_count--;
  print_start(printer, inst, nesting);
  if (print_operands(printer, inst, 0)) print_raw_words(printer, inst, word_count);
}

static COLD void print_damage(Disassembler *dis, Inst inst, const Damage *damage,
                              uint32_t nesting) {
  Printer *printer = &dis->printer;
  if (damage->readable_words)
    print_readable_part(printer, inst, damage->readable_words, nesting);
  else
    print_unknown(printer, inst.words, damage->count);
  text_add(printer->text, "  ;");
  if (damage->reason && (dis->flags & SPVK_DIS_OFFSETS)) {
    print_offset(printer, inst.at);
    text_add_char(printer->text, ',');
  }
  /* The note is part of the format that OpUnknown has in SPIRV-Tools. */
  text_add(printer->text,
           damage->reason ? " damaged: " : " note: ID bound may be incorrect after reassembly");
  if (damage->reason) text_add(printer->text, damage->reason);
}

void print_lines(Disassembler *dis, uint32_t begin, uint32_t end, LinePlace place) {
  Text *text = dis->printer.text;
  const uint32_t elaborate = SPVK_DIS_OFFSETS | SPVK_DIS_COMMENT | SPVK_DIS_NESTED_INDENT |
                             SPVK_DIS_COLOR | SPVK_DIS_RECOVER;
  const bool common = SHORT_ROUTE(!(dis->flags & elaborate) && !dis->damages.count);
  for (uint32_t at = begin; at < end && !must_stop(&dis->printer); at = offset_after(dis, at)) {
    if (text->drain) text_drain_some(text);
    if (common && (at = print_common_lines(dis, at, end)) == end) return;
    const Inst inst = binary_inst(&dis->binary, at);
    const Damage *damage = damage_at(dis, at);
    const uint32_t nesting = inst.opcode == OpLabel ? place.label_nesting : place.body_nesting;
    if (place.with_headings) print_heading(dis, inst);
    if (UNLIKELY(damage)) {
      dis->comment_column = 0;
      print_damage(dis, inst, damage, nesting);
    } else {
      if (inst.opcode == OpLabel && (dis->flags & SPVK_DIS_NESTED_INDENT))
        text_add_char(text, '\n');
      const uint32_t line_start = text->length;
      print_instruction(&dis->printer, inst, nesting);
      if (dis->flags & (SPVK_DIS_COMMENT | SPVK_DIS_OFFSETS)) print_comments(dis, inst, line_start);
    }
    char *out = text_room(text, 1);
    if (!out) return;
    *out = '\n';
    text->length++;
  }
}
