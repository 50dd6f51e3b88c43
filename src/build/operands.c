/* Checks the words of a call against the grammar, and turns the ids among them into nodes.
 *
 * The decoder reads modules, so it is given a tiny one: the instruction, after the few definitions
 * that decide how its words read. */
#include "build/builder.h"

/* The ids of the tiny module, and where their definitions are. */
enum { CONTEXT_ID = 1, SELECTOR_ID, RESULT_ID, ID_COUNT };
enum { CONTEXT_AT = SPVK_HEADER_WORDS, SELECTOR_AT = CONTEXT_AT + 4, START = SELECTOR_AT + 2 };

typedef struct {
  uint32_t *words;
  Def defs[ID_COUNT];
} Tiny;

static void define_number_type(spvk_builder *builder, Tiny *tiny, const Node *type,
                               uint32_t opcode) {
  if (type->opcode != OpTypeInt && (type->opcode != OpTypeFloat || opcode == OpSwitch))
    REFUSE(builder, "%s needs %s that is defined already", opcode_name(opcode),
           opcode == OpSwitch ? "an integer selector" : "an integer or float type");
  uint32_t *words = tiny->words + CONTEXT_AT;
  words[0] = spvk_make_first_word(type->count > 1 ? 4 : 3, type->opcode);
  words[2] = ir_literal(type, 0);
  words[3] = ir_literal(type, 1);
  tiny->defs[CONTEXT_ID] = (Def){.at = CONTEXT_AT, .opcode = type->opcode};
}

static bool has_typed_number(uint32_t opcode) {
  const Symbol *symbol = symbol_by_value(DOMAIN_OPCODES, opcode);
  return symbol->operand_count > 2 && form_of(symbol_operands(symbol)[2].kind) == FORM_TYPED_NUMBER;
}

static void define_context(spvk_builder *builder, Tiny *tiny, Spelling spelling, const Node *type) {
  const uint32_t opcode = spelling.opcode;
  uint32_t *words = tiny->words + START;
  if (has_typed_number(opcode)) {
    define_number_type(builder, tiny, type, opcode);
  } else if (opcode == OpSwitch && spelling.count > 2) {
    const Node *selector = node_of_id(builder, words[1], opcode_name(opcode));
    define_number_type(builder, tiny, ir_type(&builder->ir, selector), opcode);
    tiny->defs[SELECTOR_ID] = (Def){.at = SELECTOR_AT, .opcode = OpUndef};
    tiny->words[SELECTOR_AT + 1] = CONTEXT_ID;
    words[1] = SELECTOR_ID;
  } else if (is_ext_inst(opcode) && spelling.count) {
    const Node *import = defined_as(builder, words[3], OpExtInstImport, opcode_name(opcode));
    tiny->defs[CONTEXT_ID] = (Def){.opcode = OpExtInstImport, .ext_set = import->set};
    words[3] = CONTEXT_ID;
  }
}

static bool decode_spelling(spvk_builder *builder, Spelling spelling, const Node *type,
                            Decoder *decoder) {
  const uint32_t first = 1u + shape_of(spelling.opcode)->result_word;
  const uint32_t count = first + (uint32_t)spelling.count;
  Tiny tiny = {.words =
                   SCRATCH_RAW(&builder->arena, &builder->word_room, uint32_t, START + count + 2)};
  decoder->operands = SCRATCH_RAW(&builder->arena, &builder->decoded_room, spvk_operand, count);
  if (!tiny.words || !decoder->operands) return false;
  memset(tiny.words, 0, START * sizeof *tiny.words);
  tiny.words[0] = SPVK_MAGIC;
  tiny.words[START] = spvk_make_first_word((uint16_t)count, (uint16_t)spelling.opcode);
  tiny.words[START + 1] = CONTEXT_ID;
  tiny.words[START + 2] = RESULT_ID;
  if (spelling.count)
    memcpy(tiny.words + START + first, spelling.words, spelling.count * sizeof *tiny.words);
  define_context(builder, &tiny, spelling, type);
  Binary binary;
  const IdTable ids = {.defs = tiny.defs, .dense_count = ID_COUNT};
  if (has_failed(builder) || binary_open(&binary, &builder->arena, tiny.words,
                                         (START + count) * sizeof *tiny.words, NULL) != SPVK_OK)
    return false;
  Decoder own = {&binary, &ids, &builder->arena, &builder->error, .operands = decoder->operands};
  if (!decode_operands(&own, binary_inst(&binary, START))) return false;
  decoder->operand_count = own.operand_count;
  decoder->ext_set = own.ext_set;
  return true;
}

static Node *check_type(spvk_builder *builder, Spelling spelling) {
  const char *name = opcode_name(spelling.opcode);
  const bool wants_type = shape_of(spelling.opcode)->result_word == 2;
  if (wants_type != (spelling.type != 0))
    REFUSE(builder, wants_type ? "%s needs a result type" : "%s has no result type, so give it 0",
           name);
  Node *type = wants_type ? node_of_id(builder, spelling.type, name) : ir_none(&builder->ir);
  if (is_defined(type) && !opcode_is(type->opcode, CLASS(TYPE)))
    REFUSE(builder, "%s needs a result type, but id %u is %s", name, spelling.type,
           opcode_name(type->opcode));
  return type;
}

bool check_spelling(spvk_builder *builder, Spelling spelling, Checked *checked) {
  if (has_failed(builder)) return false;
  const char *name = opcode_name(spelling.opcode);
  const uint32_t first = 1u + shape_of(spelling.opcode)->result_word;
  if (!opcode_index(spelling.opcode))
    REFUSE(builder, "%u is no opcode", spelling.opcode);
  else if (spelling.count > UINT16_MAX - first)
    REFUSE(builder, "%s would take more than 65535 words", name);
  else if (spelling.count && !spelling.words)
    REFUSE(builder, "%s is given a count of words, but NULL for the words", name);
  Node *type = check_type(builder, spelling);
  Decoder decoder = {0};
  if (has_failed(builder) || !decode_spelling(builder, spelling, type, &decoder)) return false;
  Operand *operands =
      SCRATCH_RAW(&builder->arena, &builder->operand_room, Operand, spelling.count + 1);
  if (!operands) return false;
  for (size_t i = 0; i < spelling.count; i++) operands[i] = as_literal(spelling.words[i]);
  for (uint32_t i = 0; i < decoder.operand_count; i++) {
    const spvk_operand *operand = &decoder.operands[i];
    if (operand->offset < first || form_of(operand->kind) != FORM_ID) continue;
    Operand *slot = &operands[operand->offset - first];
    *slot = as_id(node_of_id(builder, slot->word, name));
  }
  *checked =
      (Checked){spelling.opcode, type, {operands, (uint32_t)spelling.count}, decoder.ext_set};
  return !has_failed(builder);
}
