/* The short way to write a line, which nearly every instruction takes when there is no colour,
 * comment or nesting. The first pass has found the instruction sound, so this needs no decoder and
 * makes room only once. It leaves operands that nest to the printer. */
#include "text/disassembler/disassembler.h"
#include "text/disassembler/pieces.h"

enum { WORD_ROOM = LONGEST_NAME + NUMBER_ROOM }; /* no word takes more as text */

/* A copy of what the loops need, which the compiler then knows that the text cannot overwrite. */
typedef struct {
  const FriendlyNames *names;
  const NameSpan *of_id;
  const char *pool;
  uint32_t dense_count, indent;
} Style;

static inline NameSpan name_in(const Style *style, uint32_t id) {
  return LIKELY(id < style->dense_count) ? style->of_id[id] : find_sparse_name(style->names, id);
}

static ALWAYS_INLINE char *write_id_operand(char *out, const Style *style, uint32_t id) {
  memcpy(out, " %", 2);
  return write_id_name(out + 2, style->pool, name_in(style, id), id);
}

static ALWAYS_INLINE char *write_start(char *out, const Style *style, Inst inst,
                                       uint32_t result_word) {
  memset(out, ' ', OPCODE_COLUMN + 1);
  if (!result_word) return out + style->indent;
  const uint32_t id = inst.words[result_word];
  const NameSpan name = name_in(style, id);
  out += result_padding(style->indent, name, id);
  *out = '%';
  out = write_id_name(out + 1, style->pool, name, id);
  memcpy(out, " = ", 4);
  return out + 3;
}

/* The operands from `word` on, each of which is one word until a string or a constant. NULL if
 * they are not all of the common sorts. */
static ALWAYS_INLINE char *write_tail(char *out, const Disassembler *dis, const Style *style,
                                      Inst inst, const Symbol *owner, uint32_t word) {
  const OperandSpec *spec = symbol_operands(owner) + word - 1;
  while (word < inst.count) {
    const OperandSpec operand = *spec;
    const Form form = form_of(operand.kind);
    const uint32_t value = inst.words[word++];
    spec += operand.quantifier != SPVK_REPEATED;
    *out++ = ' ';
    if (form == FORM_ENUM || form == FORM_MASK) {
      const Symbol *symbol =
          form == FORM_MASK && (value & (value - 1)) ? NULL : find_enumerant(operand.kind, value);
      if (!symbol) return NULL;
      out = write_symbol(out, symbol, 0);
      if (!symbol->operand_count) continue;
      if (spec != symbol_operands(owner) + owner->operand_count) return NULL;
      spec = symbol_operands(owner = symbol);
    } else if (form == FORM_INTEGER) {
      out = write_unsigned(out, value);
    } else if (form == FORM_ID) {
      out = write_id_operand(out - 1, style, value);
    } else if (form == FORM_STRING) {
      const char *start = binary_string(&dis->binary, inst, word - 1), *end = start;
      *out = '"';
      out = write_escaped(out + 1, &end);
      *out++ = '"';
      word += (uint32_t)(end - start) / 4;
    } else {
      return form == FORM_TYPED_NUMBER && inst.count <= 5
                 ? write_constant(out, &dis->binary, &dis->ids, inst)
                 : NULL;
    }
  }
  return out;
}

static ALWAYS_INLINE char *write_line(char *out, const Disassembler *dis, const Style *style,
                                      Inst inst) {
  const uint32_t index = opcode_index(inst.opcode);
  const OpcodeShape shape = opcode_shapes[shape_by_symbol[index]];
  const uint32_t plain_words = inst.count <= shape.plain_words ? inst.count : shape.fixed_words;
  out = write_symbol(write_start(out, style, inst, shape.result_word), &grammar_symbols[index], 0);
  if (shape.result_word == 2) out = write_id_operand(out, style, inst.words[1]);
  for (uint32_t word = shape.result_word + 1u; word < plain_words; word++) {
    if (shape.id_words >> (word < 31 ? word : 31) & 1) {
      out = write_id_operand(out, style, inst.words[word]);
    } else {
      *out = ' ';
      out = write_unsigned(out + 1, inst.words[word]);
    }
  }
  return plain_words == inst.count
             ? out
             : write_tail(out, dis, style, inst, &grammar_symbols[index], plain_words);
}

uint32_t print_common_lines(Disassembler *dis, uint32_t at, uint32_t end) {
  const FriendlyNames *names = &dis->names;
  const Style style = {names, names->of_id, names->pool.chars, names->dense_count,
                       dis->printer.indent};

  const Binary binary = dis->binary;
  Text *text = dis->printer.text;
  char *out = text->chars + text->length;
  const char *limit = text->chars + text->capacity;
  while (at < end) {
    const Inst inst = binary_inst(&binary, at);
    if ((inst.count + 1) * WORD_ROOM > limit - out) break;
    char *line_end = write_line(out, dis, &style, inst);
    if (!line_end) break;
    *line_end = '\n';
    out = line_end + 1;
    at += inst.count;
  }
  text_end_at(text, out);
  return at;
}
