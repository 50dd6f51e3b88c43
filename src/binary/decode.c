#include "binary/decode.h"

#include <stdio.h>

#include "binary/zeros.h"

/* Operands bring in lists of their own: a mask, say, then each bit's parameters. An operation in
 * OpSpecConstantOp and a decoration's enumerant nest too, and the grammar goes no deeper. */
enum { MOST_PENDING_LISTS = 40 };

typedef struct {
  const OperandSpec *next, *end;
} PendingList;

typedef struct {
  Decoder *decoder;
  Inst inst;
  uint32_t word;
  bool listing; /* constant in each of the two copies that the compiler makes of this code */
  PendingList list;
  uint32_t depth;
  PendingList *outer;
} Cursor;

static const OperandSpec any_ids = {SPVK_KIND_IdRef, SPVK_REPEATED, 0};
static const OperandSpec one_id = {SPVK_KIND_IdRef, SPVK_ONE, 0};
static const OperandSpec one_integer = {SPVK_KIND_LiteralInteger, SPVK_ONE, 0};

#define FAIL(decoder, inst, word, cause, ...)                                                      \
  (set_error((decoder)->error, cause, (ErrorPlace){(decoder)->number, (inst).at, word},            \
             __VA_ARGS__),                                                                         \
   false)
#define FAIL_HERE(cursor, ...) FAIL((cursor)->decoder, (cursor)->inst, (cursor)->word, __VA_ARGS__)

typedef struct {
  char text[128];
} InstructionName;

/* The opcode's name, and after it that of an extended instruction, once its set is known. */
static COLD InstructionName name_of(const Decoder *decoder, Inst inst) {
  InstructionName name;
  const Symbol *extended = is_ext_inst(inst.opcode) && decoder->ext_set != SPVK_SET_None
                               ? symbol_by_value(DOMAIN_SETS + decoder->ext_set, inst.words[4])
                               : NULL;
  (void)snprintf(name.text, sizeof name.text, "%s%s%s", opcode_name(inst.opcode),
                 extended ? " " : "", extended ? symbol_name(extended) : "");
  return name;
}

#define NAME_HERE(cursor) name_of((cursor)->decoder, (cursor)->inst).text

spvk_status framing_error(const Decoder *decoder, uint32_t at) {
  const Inst inst = binary_inst(decoder->binary, at);
  return set_error(decoder->error, SPVK_CAUSE_CUT_SHORT, (ErrorPlace){decoder->number, at, 0},
                   inst.count ? "%s has a length of %u words, but the module ends after %u"
                              : "%s has a length of 0 words",
                   opcode_index(inst.opcode) ? opcode_name(inst.opcode) : "the instruction",
                   (uint32_t)inst.count, decoder->binary->count - at);
}

void definition_error(const Decoder *decoder, Inst inst, uint32_t word) {
  const uint32_t id = inst.words[word], first = ids_find(decoder->ids, id)->at;
  spvk_error *error = decoder->error;
  if (!error) return;
  if (!id) {
    set_error(error, SPVK_CAUSE_ID_ZERO, (ErrorPlace){decoder->number, inst.at, word},
              "%s defines id 0; ids start at 1", opcode_name(inst.opcode));
    return;
  }
  const uint32_t first_number = binary_place(decoder->binary, first).number;
  set_error(error, SPVK_CAUSE_ID_DEFINED_TWICE, (ErrorPlace){decoder->number, inst.at, word},
            "id %u is defined here and at instruction %u", id, first_number);
  error->other_instruction = first_number;
  error->other_word = first + shape_of(ids_find(decoder->ids, id)->opcode)->result_word;
}

/* Reads `count` specs before what remains of the current list. */
static ALWAYS_INLINE void push_list(Cursor *cursor, const OperandSpec *specs, uint32_t count) {
  if (!count) return;
  if (cursor->list.next != cursor->list.end) cursor->outer[cursor->depth++] = cursor->list;
  cursor->list = (PendingList){specs, specs + count};
}

static ALWAYS_INLINE bool take(Cursor *cursor, spvk_operand operand, uint32_t word_count) {
  if (cursor->listing) {
    operand.offset = (uint16_t)cursor->word;
    operand.word_count = (uint16_t)word_count;
    cursor->decoder->operands[cursor->decoder->operand_count++] = operand;
  }
  cursor->word += word_count;
  return true;
}

static ALWAYS_INLINE bool take_id(Cursor *cursor, spvk_operand operand) {
  if (!cursor->listing) {
    cursor->decoder->id_masks[cursor->inst.at + cursor->word / 8] |=
        (uint8_t)(1u << cursor->word % 8);
    cursor->decoder->met_id_zero |= !cursor->inst.words[cursor->word];
  } else if (UNLIKELY(!cursor->inst.words[cursor->word]))
    return FAIL_HERE(cursor, SPVK_CAUSE_ID_ZERO, "word %u of %s is id 0; ids start at 1",
                     cursor->word, NAME_HERE(cursor));
  if (operand.kind == SPVK_KIND_PairIdRefIdRef || operand.kind == SPVK_KIND_PairIdRefLiteralInteger)
    operand.kind = SPVK_KIND_IdRef;
  return take(cursor, operand, 1);
}

static ALWAYS_INLINE bool take_word_number(Cursor *cursor, spvk_operand operand,
                                           spvk_number_kind kind) {
  operand.number_kind = (uint16_t)kind;
  operand.number_width = 32;
  operand.number_encoding = kind == SPVK_NUMBER_FLOAT ? SPVK_ENCODING_IEEE : 0;
  return take(cursor, operand, 1);
}

static ALWAYS_INLINE bool take_string(Cursor *cursor, spvk_operand operand) {
  const Inst inst = cursor->inst;
  const uint32_t last = next_zero_byte(inst.words, cursor->word, inst.count);
  if (UNLIKELY(last == inst.count))
    return FAIL_HERE(cursor, SPVK_CAUSE_UNTERMINATED_STRING,
                     "the string in %s has no terminating zero", opcode_name(inst.opcode));
  if (inst.opcode == OpExtInstImport) {
    const char *name = binary_string(cursor->decoder->binary, inst, cursor->word);
    cursor->decoder->ext_set = spvk_ext_set_by_name(name);
    if (cursor->decoder->ext_set == SPVK_SET_None)
      return FAIL_HERE(cursor, SPVK_CAUSE_UNKNOWN_OPCODE, "unknown extended instruction set \"%s\"",
                       name);
  }
  return take(cursor, operand, last + 1 - cursor->word);
}

/* A literal whose size and meaning come from the type `type_id`. */
static ALWAYS_INLINE bool take_typed_number(Cursor *cursor, spvk_operand operand,
                                            uint32_t type_id) {
  const Def *def = ids_find(cursor->decoder->ids, type_id);
  if (UNLIKELY(def->opcode != OpTypeInt && def->opcode != OpTypeFloat))
    return FAIL_HERE(cursor, SPVK_CAUSE_OPERAND_CONTEXT,
                     "%s needs an integer or float type declared before it, which id %u is not",
                     opcode_name(cursor->inst.opcode), type_id);
  const Inst type = binary_inst(cursor->decoder->binary, def->at);
  operand.kind = SPVK_KIND_LiteralContextDependentNumber;
  operand.number_width = type.words[2];
  if (type.opcode == OpTypeInt) {
    operand.number_kind = type.words[3] ? SPVK_NUMBER_SIGNED : SPVK_NUMBER_UNSIGNED;
  } else {
    operand.number_kind = SPVK_NUMBER_FLOAT;
    operand.number_encoding = (uint16_t)(type.count > 3 ? type.words[3] : SPVK_ENCODING_IEEE);
  }
  const uint32_t word_count = (operand.number_width - 1) / 32 + 1;
  if (UNLIKELY(word_count > cursor->inst.count - cursor->word))
    return FAIL_HERE(cursor, SPVK_CAUSE_MISSING_OPERAND, "%s has no room for a %u-bit literal",
                     opcode_name(cursor->inst.opcode), operand.number_width);
  return take(cursor, operand, word_count);
}

static ALWAYS_INLINE bool take_case(Cursor *cursor, spvk_operand operand) {
  const Decoder *decoder = cursor->decoder;
  const Def *selector = ids_find(decoder->ids, cursor->inst.words[1]);
  const bool typed = shape_of(selector->opcode)->result_word == 2;
  const uint32_t type_id = typed ? decoder->binary->words[selector->at + 1] : 0;
  if (UNLIKELY(ids_find(decoder->ids, type_id)->opcode != OpTypeInt))
    return FAIL_HERE(cursor, SPVK_CAUSE_OPERAND_CONTEXT,
                     "OpSwitch needs an integer selector defined before it, which id %u is not",
                     cursor->inst.words[1]);
  push_list(cursor, &one_id, 1);
  return take_typed_number(cursor, operand, type_id);
}

static ALWAYS_INLINE void use_symbol(Cursor *cursor, uint32_t index) {
  Decoder *decoder = cursor->decoder;
  if (!cursor->listing) {
    if (UNLIKELY(decoder->first_uses) && !bitset_has(decoder->used->bits, index))
      LIST_ADD(decoder->arena, *decoder->first_uses, index);
    bitset_add(decoder->used->bits, index);
  }
  const Symbol *symbol = &grammar_symbols[index];
  push_list(cursor, symbol_operands(symbol), symbol->operand_count);
}

static ALWAYS_INLINE bool use_enumerant(Cursor *cursor, uint16_t kind, uint32_t value) {
  const uint32_t symbol = symbol_index(DOMAIN_KINDS + kind, value);
  if (UNLIKELY(!symbol))
    return FAIL_HERE(cursor, SPVK_CAUSE_UNKNOWN_ENUMERANT,
                     form_of(kind) == FORM_MASK ? "%s has the unknown %s bit %x"
                                                : "%s has the unknown %s %u",
                     NAME_HERE(cursor), spvk_operand_kind_name((spvk_operand_kind)kind), value);
  use_symbol(cursor, symbol);
  return true;
}

static ALWAYS_INLINE bool take_mask(Cursor *cursor, spvk_operand operand) {
  /* The highest bit goes first, so that the lowest bit's parameters end on top. */
  uint32_t bit = 1u << 31;
  for (uint32_t bits = cursor->inst.words[cursor->word]; bits; bits ^= bit) {
    if (bits < 16) bit = 8;
    while (!(bits & bit)) bit >>= 1;
    if (!use_enumerant(cursor, operand.kind, bit)) return false;
  }
  return take(cursor, operand, 1);
}

static ALWAYS_INLINE bool take_ext_inst(Cursor *cursor, spvk_operand operand) {
  const uint32_t *words = cursor->inst.words;
  const Def *import = ids_find(cursor->decoder->ids, words[3]);
  if (UNLIKELY(import->opcode != OpExtInstImport))
    return FAIL_HERE(cursor, SPVK_CAUSE_OPERAND_CONTEXT,
                     "%s needs a set imported before it, which id %u is not",
                     opcode_name(cursor->inst.opcode), words[3]);
  const spvk_ext_set set = cursor->decoder->ext_set = (spvk_ext_set)import->ext_set;
  const uint32_t symbol = symbol_index(DOMAIN_SETS + set, words[4]);
  cursor->list.next = cursor->list.end; /* the set's grammar replaces OpExtInst's open list */
  /* A later revision of a non-semantic set may add instructions and operands, all of them ids. */
  if (set_is_non_semantic(set))
    push_list(cursor, &any_ids, 1);
  else if (UNLIKELY(!symbol))
    return FAIL_HERE(cursor, SPVK_CAUSE_UNKNOWN_OPCODE, "%s has no instruction %u",
                     grammar_text + grammar_domains[DOMAIN_SETS + set].name, words[4]);
  if (symbol) use_symbol(cursor, symbol);
  return take(cursor, operand, 1);
}

static ALWAYS_INLINE bool take_spec_operation(Cursor *cursor, spvk_operand operand) {
  const uint32_t opcode = cursor->inst.words[cursor->word];
  if (UNLIKELY(!opcode_is(opcode, CLASS(SPEC_OPERATION))))
    return FAIL_HERE(cursor, SPVK_CAUSE_UNKNOWN_OPCODE,
                     "opcode %u is not one that OpSpecConstantOp can hold", opcode);
  const Symbol *symbol = &grammar_symbols[opcode_index(opcode)];
  push_list(cursor, symbol_operands(symbol) + 2, symbol->operand_count - 2u);
  return take(cursor, operand, 1);
}

static ALWAYS_INLINE bool take_operand(Cursor *cursor, OperandSpec spec) {
  const spvk_operand operand = {.kind = spec.kind, .reserved = spec.label};
  const Form form = form_of(spec.kind);
  if (form == FORM_ID) return take_id(cursor, operand);
  if (form == FORM_ENUM)
    return use_enumerant(cursor, spec.kind, cursor->inst.words[cursor->word]) &&
           take(cursor, operand, 1);
  if (form == FORM_INTEGER) return take_word_number(cursor, operand, SPVK_NUMBER_UNSIGNED);
  switch (form) {
  case FORM_FLOAT: return take_word_number(cursor, operand, SPVK_NUMBER_FLOAT);
  case FORM_STRING: return take_string(cursor, operand);
  case FORM_TYPED_NUMBER: return take_typed_number(cursor, operand, cursor->inst.words[1]);
  case FORM_EXT_INST: return take_ext_inst(cursor, operand);
  case FORM_SPEC_OPERATION: return take_spec_operation(cursor, operand);
  case FORM_CASE: return take_case(cursor, operand);
  case FORM_MASK: return take_mask(cursor, operand);
  case FORM_ID_AND_INTEGER: push_list(cursor, &one_integer, 1); return take_id(cursor, operand);
  default: return take(cursor, operand, 1); /* the result id, which define_result checks */
  }
}

static COLD const char *operand_name(OperandSpec spec) {
  return grammar_text[spec.label] ? grammar_text + spec.label
                                  : spvk_operand_kind_name((spvk_operand_kind)spec.kind);
}

/* Makes sure that the current list is not at its end. False if every list is. */
static ALWAYS_INLINE bool has_next_spec(Cursor *cursor) {
  if (cursor->list.next != cursor->list.end) return true;
  if (!cursor->depth) return false;
  cursor->list = cursor->outer[--cursor->depth];
  return true;
}

static ALWAYS_INLINE bool decode(Decoder *decoder, Inst inst, uint32_t first_word, bool listing) {
  const Symbol *symbol = &grammar_symbols[opcode_index(inst.opcode)];
  if (UNLIKELY(symbol == grammar_symbols))
    return FAIL(decoder, inst, 0, SPVK_CAUSE_UNKNOWN_OPCODE, "unknown opcode %u",
                (uint32_t)inst.opcode);
  PendingList outer[MOST_PENDING_LISTS];
  const OperandSpec *specs = symbol_operands(symbol);
  const PendingList own = {specs + first_word - 1, specs + symbol->operand_count};
  Cursor cursor = {decoder, inst, first_word, listing, own, 0, outer};
  decoder->ext_set = SPVK_SET_None;
  while (cursor.word < inst.count) {
    if (UNLIKELY(!has_next_spec(&cursor)))
      return FAIL_HERE(&cursor, SPVK_CAUSE_TOO_MANY_WORDS,
                       "%s has %u words, but its operands end after %u", NAME_HERE(&cursor),
                       (uint32_t)inst.count, cursor.word);
    const OperandSpec spec = *cursor.list.next;
    if (spec.quantifier != SPVK_REPEATED) cursor.list.next++;
    if (!take_operand(&cursor, spec)) return false;
  }
  if (UNLIKELY(has_next_spec(&cursor) && cursor.list.next->quantifier == SPVK_ONE))
    return FAIL_HERE(&cursor, SPVK_CAUSE_MISSING_OPERAND,
                     "%s ends after %u words, where its operand %s must follow", NAME_HERE(&cursor),
                     cursor.word, operand_name(*cursor.list.next));
  return true;
}

NO_INLINE bool decode_operands(Decoder *decoder, Inst inst) {
  decoder->operand_count = 0;
  return decode(decoder, inst, 1, true);
}

bool decode_for_index(Decoder *decoder, Inst inst, const OpcodeShape *shape) {
  const uint32_t first_word = inst.count < shape->fixed_words ? inst.count : shape->fixed_words;
  return decode(decoder, inst, first_word, false);
}
