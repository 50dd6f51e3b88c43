#include "samples.h"

static const char module_text[] = "%1 = OpExtInstImport \"NonSemantic.Mine\"\n"
                                  "%2 = OpTypeInt 64 1\n"
                                  "%3 = OpConstant %2 -5\n"
                                  "%4 = OpSpecConstantOp %2 CompositeExtract %3 7\n"
                                  "%5 = OpExtInst %2 %1 99 %3 %4\n"
                                  "OpSwitch %3 %6 -1 %7\n"
                                  "OpStore %3 %4 Aligned|MakePointerAvailable 16 %3\n";

typedef struct {
  uint16_t kind, word_count;
} Expected;

static bool has_operands(const spvk_parsed_instruction *instruction, const Expected *expected) {
  uint32_t offset = 1, count = 0;
  for (; expected[count].word_count; offset += expected[count++].word_count) {
    const spvk_operand *operand = &instruction->operands[count];
    if (count == instruction->operand_count || operand->kind != expected[count].kind ||
        operand->offset != offset || operand->word_count != expected[count].word_count)
      return false;
  }
  return count == instruction->operand_count && offset == instruction->word_count;
}

#define ONE(kind)                                                                                  \
  { SPVK_KIND_##kind, 1 }
#define WIDE                                                                                       \
  { SPVK_KIND_LiteralContextDependentNumber, 2 }

static void check_parse(const void *data, size_t size, bool big_endian) {
  static const Expected expected[][8] = {
      {ONE(IdResult), {SPVK_KIND_LiteralString, 5}},
      {ONE(IdResult), ONE(LiteralInteger), ONE(LiteralInteger)},
      {ONE(IdResultType), ONE(IdResult), WIDE},
      {ONE(IdResultType), ONE(IdResult), ONE(LiteralSpecConstantOpInteger), ONE(IdRef),
       ONE(LiteralInteger)},
      {ONE(IdResultType), ONE(IdResult), ONE(IdRef), ONE(LiteralExtInstInteger), ONE(IdRef),
       ONE(IdRef)},
      {ONE(IdRef), ONE(IdRef), WIDE, ONE(IdRef)},
      {ONE(IdRef), ONE(IdRef), ONE(MemoryAccess), ONE(LiteralInteger), ONE(IdScope)},
  };
  spvk_parser *parser;
  const spvk_parsed_instruction *instruction;
  if (!ASSERT(spvk_parser_create(data, size, NULL, &parser, NULL) == SPVK_OK)) return;
  ASSERT(spvk_parser_header(parser)->bound == 8);
  ASSERT(spvk_parser_header(parser)->big_endian == big_endian);
  for (uint32_t i = 0; i < 7 && ASSERT(spvk_parser_next(parser, &instruction, NULL) == SPVK_OK);
       i++) {
    ASSERT(instruction->number == i + 1 && has_operands(instruction, expected[i]));
    ASSERT(instruction->result_id == (i < 5 ? i + 1 : 0));
    ASSERT(instruction->type_id == (i >= 2 && i < 5 ? 2u : 0));
    ASSERT(instruction->ext_set == (i == 4 ? SPVK_SET_UnknownNonSemantic : SPVK_SET_None));
    if (i == 0)
      ASSERT_TEXT(spvk_parser_string(parser, &instruction->operands[1]), "NonSemantic.Mine");
    if (i == 2)
      ASSERT(instruction->operands[2].number_kind == SPVK_NUMBER_SIGNED &&
             instruction->operands[2].number_width == 64 && instruction->words[3] == 0xFFFFFFFBu);
  }
  ASSERT(spvk_parser_next(parser, &instruction, NULL) == SPVK_END && !instruction);
  spvk_parser_destroy(parser);
}

static void test_byte_orders_and_alignments(void) {
  Sample sample = sample_from(module_text);
  unsigned char bytes[512];
  for (size_t start = 0; start < 4; start++)
    for (int big_endian = 0; big_endian < 2; big_endian++) {
      for (size_t i = 0; i < sample.size; i++)
        bytes[start + i] =
            (unsigned char)(sample.words[i / 4] >> 8 * (big_endian ? 3 - i % 4 : i % 4));
      check_parse(bytes + start, sample.size, big_endian);
    }
  free_sample(&sample);
}

static bool stop_at_third(void *count, const spvk_parsed_instruction *instruction) {
  ++*(int *)count;
  return instruction->number < 3;
}

static bool refuse_header(void *user, const spvk_header *header) { return !user || !header; }

static void test_callbacks(void) {
  Sample sample = sample_from(module_text);
  int count = 0;
  ASSERT(spvk_parse(sample.words, sample.size, NULL, NULL, NULL, NULL, NULL) == SPVK_OK);
  ASSERT(spvk_parse(sample.words, sample.size, NULL, refuse_header, stop_at_third, &count, NULL) ==
         SPVK_STOPPED);
  ASSERT(spvk_parse(sample.words, sample.size, NULL, NULL, stop_at_third, &count, NULL) ==
         SPVK_STOPPED);
  ASSERT(count == 3);
  ASSERT(spvk_parse(NULL, 20, NULL, NULL, NULL, NULL, NULL) == SPVK_BAD_ARGUMENT);
  free_sample(&sample);
}

#define OP(name, count) ((uint32_t)(count) << 16 | SPVK_Op##name)

/* Each is the second instruction of a module, at word 7. */
static void test_errors(void) {
  static const struct {
    spvk_cause cause;
    uint32_t word, count, words[5];
  } rows[] = {
      {SPVK_CAUSE_CUT_SHORT, 0, 2, {OP(TypeInt, 4), 2}},
      {SPVK_CAUSE_CUT_SHORT, 0, 1, {OP(Nop, 0)}},
      {SPVK_CAUSE_MISSING_OPERAND, 3, 3, {OP(TypeInt, 3), 2, 32}},
      {SPVK_CAUSE_MISSING_OPERAND, 4, 4, {OP(Store, 4), 2, 3, SPVK_MemoryAccess_Aligned}},
      {SPVK_CAUSE_TOO_MANY_WORDS, 2, 3, {OP(TypeBool, 3), 2, 0}},
      {SPVK_CAUSE_UNKNOWN_OPCODE, 0, 1, {1 << 16 | 9}},
      {SPVK_CAUSE_UNKNOWN_OPCODE, 2, 3, {OP(ExtInstImport, 3), 2, 'x'}},
      {SPVK_CAUSE_UNKNOWN_ENUMERANT, 1, 2, {OP(Capability, 2), 99999}},
      {SPVK_CAUSE_UNKNOWN_ENUMERANT, 2, 3, {OP(SelectionMerge, 3), 2, 0x80000001}},
      {SPVK_CAUSE_ID_ZERO, 1, 2, {OP(TypeBool, 2), 0}},
      {SPVK_CAUSE_ID_ZERO, 1, 2, {OP(Branch, 2), 0}},
      {SPVK_CAUSE_ID_DEFINED_TWICE, 1, 2, {OP(TypeBool, 2), 1}},
      {SPVK_CAUSE_UNTERMINATED_STRING, 2, 3, {OP(String, 3), 2, 0x61616161}},
      {SPVK_CAUSE_OPERAND_CONTEXT, 3, 4, {OP(Constant, 4), 1, 2, 0}},
      {SPVK_CAUSE_OPERAND_CONTEXT, 3, 5, {OP(Switch, 5), 1, 2, 0, 2}},
      {SPVK_CAUSE_OPERAND_CONTEXT, 4, 5, {OP(ExtInst, 5), 1, 2, 1, 0}},
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
    uint32_t words[12] = {SPVK_MAGIC, 0x10000, 0, 9, 0, OP(TypeVoid, 2), 1};
    memcpy(words + 7, rows[i].words, sizeof rows[i].words);
    const size_t size = (size_t)4 * (7 + rows[i].count);
    spvk_error parsed, indexed;
    spvk_module *module;
    ASSERT(spvk_parse(words, size, NULL, NULL, NULL, NULL, &parsed) == SPVK_INVALID);
    ASSERT(parsed.cause == rows[i].cause && parsed.instruction == 2 && *parsed.message);
    ASSERT(parsed.instruction_offset == 7 && parsed.word == 7 + rows[i].word);
    ASSERT(spvk_module_create(words, size, NULL, &module, &indexed) == SPVK_INVALID && !module);
    ASSERT(indexed.cause == parsed.cause && indexed.word == parsed.word);
    if (parsed.cause == SPVK_CAUSE_ID_DEFINED_TWICE)
      ASSERT(parsed.other_instruction == 1 && parsed.other_word == 6);
  }
}

static void test_header_errors(void) {
  const uint32_t words[6] = {SPVK_MAGIC + 1};
  spvk_error error;
  for (size_t size = 19; size <= 21; size++)
    ASSERT(spvk_parse(words, size, NULL, NULL, NULL, NULL, &error) == SPVK_INVALID &&
           error.cause == SPVK_CAUSE_HEADER && error.instruction == 0);
}

typedef struct {
  spvk_status status;
  uint32_t count;
  spvk_operand operands[16];
} Listing;

static bool keep_operands(void *user, const spvk_parsed_instruction *instruction) {
  Listing *listing = user;
  *listing = (Listing){.count = instruction->operand_count};
  for (uint32_t i = 0; i < listing->count; i++) {
    listing->operands[i] = instruction->operands[i];
    listing->operands[i].reserved = 0;
  }
  return true;
}

/* An instruction of ones, but for a zero at `zero_word`, after some OpNop. */
static Listing list_after(uint32_t nops, uint32_t opcode, uint32_t count, uint32_t zero_word) {
  uint32_t words[32] = {SPVK_MAGIC, SPVK_SPIRV_VERSION(1, 6), 0, 2, 0}, at = SPVK_HEADER_WORDS;
  while (nops--) words[at++] = 1u << 16;
  words[at++] = count << 16 | opcode;
  for (uint32_t word = 1; word < count; word++) words[at++] = word != zero_word;
  Listing listing = {0};
  listing.status = spvk_parse(words, (size_t)4 * at, NULL, NULL, keep_operands, &listing, NULL);
  return listing;
}

/* A module's first instruction always goes to the decoder. A later one may get a ready list. */
static void test_ready_lists_match_the_decoder(void) {
  uint32_t accepted = 0;
  for (uint32_t opcode = 0; opcode < 512; opcode++)
    for (uint32_t count = 1; count <= 10; count++)
      for (uint32_t zero_word = 0; zero_word < count; zero_word++) {
        const Listing first = list_after(0, opcode, count, zero_word);
        const Listing later = list_after(3, opcode, count, zero_word);
        accepted += first.status == SPVK_OK;
        if (!ASSERT(first.status == later.status && first.count == later.count &&
                    !memcmp(first.operands, later.operands, sizeof first.operands)))
          fprintf(stderr, "  opcode %u in %u words\n", (unsigned)opcode, (unsigned)count);
      }
  ASSERT(accepted > 500);
}

int main(void) {
  test_ready_lists_match_the_decoder();
  test_byte_orders_and_alignments();
  test_callbacks();
  test_errors();
  test_header_errors();
  return test_result();
}
