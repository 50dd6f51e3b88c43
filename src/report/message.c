#include "report/message.h"

#include "text/assembly_places.h"

const Names *subject_names(Subject *subject) {
  if (!subject->names.module) names_build(&subject->names, subject->scratch, subject->module);
  return subject->scratch->failed ? NULL : &subject->names;
}

void mention_id(Subject *subject, uint32_t id) {
  WordList *mentions = subject->mentions;
  if (!mentions || !id || mentions->count == LIMIT_FINDING_IDS) return;
  for (uint32_t i = 0; i < mentions->count; i++)
    if (mentions->items[i] == id) return;
  LIST_ADD(subject->scratch, *mentions, id);
}

static const char *disassembled_name(Subject *subject, uint32_t id, size_t *length) {
  if (!subject->id_names && !subject->scratch->failed)
    subject->id_names =
        friendly_names_of(subject->scratch, &subject->module->binary, &subject->module->ids);
  if (!subject->id_names) return NULL;
  const NameSpan name = friendly_name(subject->id_names, id);
  *length = name.length;
  return subject->id_names->pool.chars + name.start;
}

void add_id(Text *text, Subject *subject, uint32_t id) {
  size_t length = 0;
  const char *name = subject->assembly
                         ? assembly_id_name(subject->assembly, id, LIMIT_SHOWN_ID + 1, &length)
                         : disassembled_name(subject, id, &length);
  mention_id(subject, id);
  text_add_char(text, '%');
  if (length) text_add_printable(text, name, length, LIMIT_SHOWN_ID);
  /* A name that is cut short needs the number too, to stay apart from others. */
  if (!length || length > LIMIT_SHOWN_ID) text_add_unsigned(text, id);
}

static void add_steps(Text *text, Subject *subject, const Steps *steps) {
  for (uint32_t i = 0; i < steps->count && i < LIMIT_SHOWN_STEPS; i++) {
    if (i) text_add(text, " -> ");
    if (i + 1 == LIMIT_SHOWN_STEPS && steps->count > LIMIT_SHOWN_STEPS) text_add(text, "... -> ");
    add_id(text, subject, steps->ids[i]);
  }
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
  const size_t most = (size_t)4 * LIMIT_SHOWN_NAME;
  text_add_printable(text, string, length_up_to(string, most + sizeof(uint32_t)), most);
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

/* The types that a message has named so far. */
typedef struct {
  const Type *types[4];
  uint32_t count;
  bool with_ids;
} NamedTypes;

static void name_type(Text *text, Subject *subject, NamedTypes *named, const Type *type) {
  add_type(text, subject, type, named->with_ids);
  if (named->count < COUNT_OF(named->types)) named->types[named->count++] = type;
}

static bool has_lookalikes(Subject *subject, const NamedTypes *named) {
  for (uint32_t i = 1; i < named->count; i++)
    for (uint32_t earlier = 0; earlier < i; earlier++)
      if (are_spelt_alike(subject, named->types[earlier], named->types[i])) return true;
  return false;
}

static void fill_in(Text *text, Subject *subject, Inst inst, NamedTypes *named, const char *format,
                    va_list arguments) {
  for (; *format; format++) {
    if (*format != '%') {
      text_add_char(text, *format);
      continue;
    }
    switch (*++format) {
    case 'U': text_add_unsigned(text, va_arg(arguments, uint64_t)); break;
    case 'D': text_add_signed(text, va_arg(arguments, int64_t)); break;
    case 's': add_string(text, va_arg(arguments, const char *)); break;
    case 'T': name_type(text, subject, named, va_arg(arguments, const Type *)); break;
    case 'L': add_steps(text, subject, va_arg(arguments, const Steps *)); break;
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

void add_message(Text *text, Subject *subject, Inst inst, const char *format, va_list arguments) {
  const uint32_t start = text->length;
  NamedTypes named = {0};
  va_list again;
  va_copy(again, arguments);
  fill_in(text, subject, inst, &named, format, arguments);
  if (has_lookalikes(subject, &named)) {
    text->length = start;
    fill_in(text, subject, inst, &(NamedTypes){.with_ids = true}, format, again);
  }
  va_end(again);
}
