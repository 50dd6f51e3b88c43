#include "report/message.h"

#include "base/limits.h"

const Names *subject_names(Subject *subject) {
  if (!subject->names.module) names_build(&subject->names, subject->scratch, subject->module);
  return subject->scratch->failed ? NULL : &subject->names;
}

void add_id(Text *text, Subject *subject, uint32_t id) {
  size_t length = 0;
  const char *name =
      subject->assembly ? spvk_assembly_id_name(subject->assembly, id, &length) : NULL;
  if (!name && subject_names(subject) && (name = name_of(&subject->names, id)))
    while (length <= LIMIT_SHOWN_NAME && name[length]) length++;
  text_add_char(text, '%');
  if (name && length)
    text_add_printable(text, name, length, LIMIT_SHOWN_NAME);
  else
    text_add_unsigned(text, id);
}

void add_list_separator(Text *text, uint32_t index, uint32_t count) {
  if (index) text_add(text, index + 1 == count ? " or " : ", ");
}

/* The grammar's name for the operand at a word, or "". */
static const char *operand_label(Subject *subject, Inst inst, uint32_t word) {
  if (inst.count > subject->operand_capacity) {
    subject->operand_capacity = 2u * inst.count;
    subject->operands = ARENA_RAW(subject->scratch, spvk_operand, subject->operand_capacity);
  }
  Decoder decoder = {.binary = &subject->module->binary,
                     .ids = &subject->module->ids,
                     .operands = subject->operands};
  if (!decoder.operands) return "";
  decode_operands(&decoder, inst);
  for (uint32_t i = 0; i < decoder.operand_count; i++)
    if (decoder.operands[i].offset == word) return grammar_text + decoder.operands[i].reserved;
  return "";
}

static void add_operand(Text *text, Subject *subject, Inst inst, uint32_t word) {
  const char *label = operand_label(subject, inst, word);
  text_add(text, *label ? label : "the operand");
  text_add(text, " (");
  add_id(text, subject, inst.words[word]);
  text_add_char(text, ')');
}

static const char *instruction_name(const Module *module, Inst inst) {
  if (!is_ext_inst(inst.opcode)) return opcode_name(inst.opcode);
  const Symbol *symbol =
      symbol_by_value(DOMAIN_SETS + def_of(module, inst.words[2])->ext_set, inst.words[4]);
  return symbol ? symbol_name(symbol) : opcode_name(inst.opcode);
}

static void add_enumerant(Text *text, uint32_t kind, uint32_t value) {
  const Symbol *symbol = find_enumerant(kind, value);
  if (symbol)
    text_add(text, symbol_name(symbol));
  else
    text_add_unsigned(text, value);
}

static void add_stages(Text *text, Stages stages) {
  stages &= STAGE_OTHER - 1;
  for (uint32_t i = 0, count = count_bits(stages); stages; stages &= stages - 1) {
    add_list_separator(text, i++, count);
    add_enumerant(text, SPVK_KIND_ExecutionModel, model_of_stage(stages));
  }
}

static void add_string(Text *text, const char *string) {
  text_add_printable(text, string, strlen(string), (size_t)4 * LIMIT_SHOWN_NAME);
}

/* The directives that take one 32-bit argument. */
static void add_word(Text *text, Subject *subject, Inst inst, char directive, uint32_t value) {
  switch (directive) {
  case 'x': text_add_hex(text, value); break;
  case 'I': add_id(text, subject, value); break;
  case 'K': add_kinds(text, value); break;
  case 'O': add_operand(text, subject, inst, value); break;
  case 'P': text_add(text, opcode_name(value)); break;
  case 'S': add_stages(text, value); break;
  default: text_add_unsigned(text, value);
  }
}

void add_message(Text *text, Subject *subject, Inst inst, const char *format, va_list arguments) {
  for (; *format; format++) {
    if (*format != '%') {
      text_add_char(text, *format);
      continue;
    }
    switch (*++format) {
    case 'U': text_add_unsigned(text, va_arg(arguments, uint64_t)); break;
    case 'D': text_add_signed(text, va_arg(arguments, int64_t)); break;
    case 's': add_string(text, va_arg(arguments, const char *)); break;
    case 'T': add_type(text, subject, va_arg(arguments, const Type *)); break;
    case 'N': text_add(text, instruction_name(subject->module, inst)); break;
    case 'E': {
      const uint32_t kind = va_arg(arguments, uint32_t);
      add_enumerant(text, kind, va_arg(arguments, uint32_t));
      break;
    }
    default: add_word(text, subject, inst, *format, va_arg(arguments, uint32_t));
    }
  }
}
