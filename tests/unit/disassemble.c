/* The disassembler: names, each flag, errors and recovery. */
#include "text.h"

enum { BARE = SPVK_DIS_NO_HEADER | SPVK_DIS_NO_INDENT };

/* SPVK_AS_EXACT keeps the ids, and lets a text spell a damaged module. */
static const char *shown(const char *text, uint32_t flags) {
  return disassemble(assemble(text, SPVK_AS_EXACT), flags);
}

static const char flow[] = "%1 = OpFunction %2 None %3\n"
                           "%10 = OpLabel\nOpLoopMerge %11 %12 None\nOpBranch %13\n"
                           "%11 = OpLabel\nOpReturn\n"
                           "%19 = OpLabel\nOpUnreachable\n"
                           "%12 = OpLabel\nOpBranch %10\n"
                           "%13 = OpLabel\nOpBranchConditional %4 %12 %11\n"
                           "OpFunctionEnd\n";

static const char declarations[] = "OpName %2 \"a \\\"b\\\"\"\n"
                                   "OpDecorate %2 Location 3\n"
                                   "OpDecorate %2 Flat\n"
                                   "%1 = OpTypeInt 32 1\n"
                                   "%2 = OpVariable %1 Input\n";

static void test_names(void) {
  static const char text[] = "OpName %_ \"\"\n"
                             "OpName %float \"float\"\n"
                             "OpDecorate %gl_WorkGroupID BuiltIn WorkgroupId\n"
                             "%float_0 = OpTypeFloat 32\n"
                             "%float_0_n1_5 = OpConstant %float_0 -1.5\n"
                             "%v3float_0 = OpTypeVector %float_0 3\n"
                             "%u24 = OpTypeInt 24 0\n"
                             "%u24_0 = OpConstant %u24 0\n"
                             "%u24_1 = OpTypeInt 24 0\n"
                             "%_arr_u24_u24_0 = OpTypeArray %u24 %u24_0\n"
                             "%_ptr_Input_u24 = OpTypePointer Input %u24\n"
                             "%_struct_12 = OpTypeStruct\n";
  ASSERT_TEXT(disassemble(assemble(text, 0), BARE), text);
  ASSERT_TEXT(shown("OpName %1 \"2\" %2 = OpLabel %3 = OpLabel OpName %4 \"3\"", BARE),
              "OpName %2 \"2\"\n%2_0 = OpLabel\n%3 = OpLabel\nOpName %3_0 \"3\"\n");
  ASSERT_TEXT(shown("%4000000000 = OpTypeBool %1 = OpConstantTrue %4000000000", BARE),
              "%bool = OpTypeBool\n%true = OpConstantTrue %bool\n");
}

static void test_long_names(void) {
  for (int length = 256; length <= 257; length++) {
    char text[400];
    (void)snprintf(text, sizeof text, "OpName %%7 \"a%0*d\" %%8 = OpTypeRuntimeArray %%7",
                   length - 1, 0);
    const char *result = shown(text, BARE);
    ASSERT(strstr(result, length == 256 ? "OpName %a000" : "OpName %7 ") == result);
    ASSERT(strstr(result, length == 256 ? "\n%8 = " : "\n%_runtimearr_7 = ") != NULL);
  }
}

static void test_operands(void) {
  static const char text[] = "%1 = OpExtInstImport \"GLSL.std.450\"\n"
                             "%2 = OpTypeInt 64 1\n"
                             "%3 = OpSpecConstant %2 -5000000000\n"
                             "%4 = OpSpecConstantOp %2 CompositeExtract %3 1 0\n"
                             "%5 = OpExtInst %2 %1 SAbs %3\n"
                             "OpEntryPoint Vertex %6 \"main\" %3 %4\n"
                             "OpDecorate %6 LinkageAttributes \"name\" Export\n"
                             "OpCopyMemory %3 %4 Aligned 4 Volatile|Aligned 8\n"
                             "OpSwitch %3 %7 -1 %8\n";
  ASSERT_TEXT(shown(text, BARE | SPVK_DIS_RAW_ID), text);
  ASSERT_TEXT(shown(text, BARE | SPVK_DIS_RAW_ID | SPVK_DIS_RECOVER), text);
}

static void test_line_flags(void) {
  ASSERT_TEXT(shown("%1 = OpTypeVoid OpNop", 0),
              "; SPIR-V\n; Version: 1.6\n; Generator: Khronos; 0\n; Bound: 2\n; Schema: 0\n"
              "       %void = OpTypeVoid\n"
              "               OpNop\n");
  ASSERT_TEXT(shown(declarations, BARE | SPVK_DIS_RAW_ID), declarations);
  ASSERT_TEXT(shown(declarations, BARE | SPVK_DIS_COMMENT),
              "\n; Debug Information\n"
              "OpName %a__b_ \"a \\\"b\\\"\"                             ; id %2\n"
              "\n; Annotations\n"
              "OpDecorate %a__b_ Location 3\n"
              "OpDecorate %a__b_ Flat\n"
              "\n; Types, variables and constants\n"
              "%int = OpTypeInt 32 1\n"
              "%a__b_ = OpVariable %int Input                      ; Location 3, Flat\n");
  ASSERT_TEXT(shown("OpNop OpSourceExtension \"long enough to move the comments over\" OpNop",
                    BARE | SPVK_DIS_OFFSETS),
              "OpNop                                               ; 0x00000014\n"
              "OpSourceExtension \"long enough to move the comments over\"   ; 0x00000018\n"
              "OpNop                                                       ; 0x00000044\n");
  ASSERT_TEXT(shown("%1 = OpTypeVector %2 3", BARE | SPVK_DIS_RAW_ID | SPVK_DIS_COLOR),
              "\033[34m%1\033[0m = OpTypeVector \033[33m%2\033[0m \033[31m3\033[0m\033[0m\n");
}

static void test_block_flags(void) {
  ASSERT_TEXT(shown(flow, BARE), flow);
  ASSERT_TEXT(shown(flow, BARE | SPVK_DIS_REORDER_BLOCKS),
              "%1 = OpFunction %2 None %3\n"
              "%10 = OpLabel\nOpLoopMerge %11 %12 None\nOpBranch %13\n"
              "%13 = OpLabel\nOpBranchConditional %4 %12 %11\n"
              "%12 = OpLabel\nOpBranch %10\n"
              "%11 = OpLabel\nOpReturn\n"
              "%19 = OpLabel\nOpUnreachable\n"
              "OpFunctionEnd\n");
  ASSERT_TEXT(shown(flow, BARE | SPVK_DIS_NESTED_INDENT),
              "%1 = OpFunction %2 None %3\n"
              "\n%10 = OpLabel\n  OpLoopMerge %11 %12 None\n  OpBranch %13\n"
              "\n%11 = OpLabel\n  OpReturn\n"
              "\n%19 = OpLabel\n  OpUnreachable\n"
              "\n%12 =   OpLabel\n    OpBranch %10\n"
              "\n%13 =     OpLabel\n      OpBranchConditional %4 %12 %11\n"
              "OpFunctionEnd\n");
}

static void test_unknown_merge_control(void) {
  const char *text =
      "%1 = OpLabel OpLoopMerge %3 %3 !0x40000000 OpBranch %2 %2 = OpLabel OpFunctionEnd";
  ASSERT(strstr(shown(text, BARE | SPVK_DIS_NESTED_INDENT | SPVK_DIS_HANDLE_UNKNOWN_OPCODES),
                "%2 =     OpLabel") != NULL);
}

static void test_refusals(void) {
  const uint32_t tolerant = BARE | SPVK_DIS_HANDLE_UNKNOWN_OPCODES;
  ASSERT_TEXT(shown("OpUnknown(9999, 2) 7", BARE), "unknown opcode 9999");
  ASSERT_TEXT(shown("OpUnknown(9999, 2) 7 OpNop", tolerant),
              "OpUnknown(9999, 2) 7  ; note: ID bound may be incorrect after reassembly\nOpNop\n");
  ASSERT(strstr(shown("OpCapability !9999", tolerant), "OpUnknown(17, 2) 9999") != NULL);
  ASSERT_TEXT(shown("OpBranch %0", tolerant), "word 1 of OpBranch is id 0; ids start at 1");
  ASSERT_TEXT(shown("%1 = OpTypePointer Input %0", BARE),
              "word 3 of OpTypePointer is id 0; ids start at 1");
  Words module = assemble("OpNop", 0);
  module.words[1] = SPVK_SPIRV_VERSION(1, 7);
  ASSERT_TEXT(disassemble(module, BARE), "the version word 0x10700 is none of SPIR-V 1.0 to 1.6");
  ASSERT_TEXT(disassemble(module, BARE | SPVK_DIS_RECOVER), "OpNop\n");
  spvk_disassembly *disassembly;
  ASSERT(spvk_disassemble(module.words, 24, 1u << 31, NULL, &disassembly, NULL) ==
         SPVK_BAD_ARGUMENT);
}

static void test_recovery(void) {
  static const char *const texts[] = {
      "%0 = OpLabel  ; damaged: OpLabel defines id 0; ids start at 1\nOpReturn\n",
      "%1 = OpTypeVoid\n%1 = OpTypeBool  ; damaged: id 1 is defined a second time\n",
      "OpDecorate %1 !9999 !4  ; damaged: OpDecorate has the unknown Decoration 9999\n",
      "OpUnknown(9999, 2) 7  ; damaged: unknown opcode 9999\nOpNop\n",
      ("%1 = OpExtInstImport \"New\"  ; damaged: unknown extended instruction set \"New\"\n"
       "%3 = OpExtInst %2 %1 !7 !4  ; damaged: an instruction of an unknown set\n"),
      "OpUnknown(249, 0) 4000000  ; damaged: OpBranch has a length of 0 words\nOpReturn\n",
      "OpUnknown(5, 9) 1  ; damaged: OpName has a length of 9 words, but the module ends after 2\n",
      "OpName %1 !1627390049\n",
      "OpName %1 !1633771873 !256\n",
      "%1 = OpTypeInt 128 0\n%2 = OpConstant %1 !1 !2 !3 !4\n",
      "%1 = OpTypeFloat 16\n%2 = OpConstant %1 !65536\n",
  };
  for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
    ASSERT_TEXT(shown(texts[i], BARE | SPVK_DIS_RAW_ID | SPVK_DIS_RECOVER), texts[i]);

  const Words module = assemble("OpNop OpNop", 0);
  spvk_disassembly *disassembly;
  if (!ASSERT(spvk_disassemble(module.words, 25, BARE | SPVK_DIS_RECOVER, NULL, &disassembly,
                               NULL) == SPVK_OK))
    return;
  ASSERT(strstr(spvk_disassembly_text(disassembly, NULL),
                "OpNop\n; damaged: the input ends in part") != NULL);
  ASSERT(spvk_disassembly_damage_count(disassembly) == 1);
  spvk_disassembly_destroy(disassembly);
}

/* Whatever the damage, recovery gives a text, and leaves no word out. */
static void test_random_damage(void) {
  const Words sound = assemble(flow, 0);
  uint64_t seed = 3;
  for (int round = 0; round < 20000; round++) {
    Words module = sound;
    for (uint32_t left = 1 + random_below(&seed, 3); left; left--) {
      uint32_t *word = &module.words[5 + random_below(&seed, (uint32_t)module.count - 5)];
      *word =
          random_below(&seed, 2) ? *word ^ 1u << random_below(&seed, 20) : random_below(&seed, 12);
    }
    ASSERT(survives_round_trip(module, SPVK_DIS_RECOVER));
    ASSERT(strstr(disassemble(module, (random_below(&seed, 512) | SPVK_DIS_RECOVER)), "Op") !=
           NULL);
  }
}

static void test_byte_order(void) {
  Words module = assemble(declarations, SPVK_AS_EXACT);
  for (size_t i = 0; i < module.count; i++) {
    const uint32_t word = module.words[i];
    module.words[i] = word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
  }
  ASSERT_TEXT(disassemble(module, BARE | SPVK_DIS_RAW_ID), declarations);
}

/* For an allocator that fails one request, and keeps count of what is held. */
typedef struct {
  int until_failure;
  size_t held;
} Budget;

static void *allocate(void *user, size_t size) {
  Budget *budget = user;
  if (budget->until_failure-- == 0) return NULL;
  budget->held += size;
  return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
  ((Budget *)user)->held -= size;
  free(memory);
}

static void test_out_of_memory(void) {
  static char text[200000];
  size_t length = 0;
  for (int i = 0; i < 2000; i++)
    length += (size_t)sprintf(
        text + length, "OpDecorate %%n%d Flat %%n%d = OpTypeBool %%%d = OpLabel OpFunctionEnd\n", i,
        i, i + 1);
  spvk_status status = SPVK_OUT_OF_MEMORY;
  for (int failing = 0; status == SPVK_OUT_OF_MEMORY; failing++) {
    Budget budget = {failing, 0};
    const spvk_allocator allocator = {allocate, release, &budget};
    spvk_assembly *assembly;
    spvk_disassembly *disassembly = NULL;
    size_t count;
    status = spvk_assemble(text, length, SPVK_ENV_SPV_1_6, SPVK_AS_PRESERVE_NUMERIC_IDS, &allocator,
                           &assembly);
    const uint32_t *words = assembly ? spvk_assembly_words(assembly, &count) : NULL;
    if (words)
      status = spvk_disassemble(words, count * 4, SPVK_DIS_COMMENT | SPVK_DIS_NESTED_INDENT,
                                &allocator, &disassembly, NULL);
    ASSERT(status == (budget.until_failure < 0 ? SPVK_OUT_OF_MEMORY : SPVK_OK));
    spvk_disassembly_destroy(disassembly);
    spvk_assembly_destroy(assembly);
    ASSERT(budget.held == 0);
  }
}

/* Each block nests in the one before, so that indenting them takes quadratic room. */
static void test_text_limit(void) {
  enum { DEPTH = 8000, COUNT = 5 + 6 * DEPTH + 1 };
  static uint32_t words[COUNT] = {SPVK_MAGIC, 0x10000, 0, DEPTH + 2, 0};
  for (uint32_t id = 1; id <= DEPTH; id++) {
    const uint32_t block[] = {
        2 << 16 | SPVK_OpLabel, id, 4 << 16 | SPVK_OpBranchConditional, 1, id + 1, id + 1};
    memcpy(words + 5 + 6 * (size_t)(id - 1), block, sizeof block);
  }
  words[COUNT - 1] = 1 << 16 | SPVK_OpFunctionEnd;
  spvk_disassembly *disassembly;
  spvk_error error;
  ASSERT(spvk_disassemble(words, sizeof words, SPVK_DIS_NESTED_INDENT, NULL, &disassembly,
                          &error) == SPVK_INVALID &&
         error.cause == SPVK_CAUSE_LIMIT);
  ASSERT(spvk_disassemble(words, sizeof words, SPVK_DIS_REORDER_BLOCKS, NULL, &disassembly, NULL) ==
         SPVK_OK);
  spvk_disassembly_destroy(disassembly);
}

typedef struct {
  const char *expected;
  size_t pieces, most_pieces;
} Reader;

static bool read_piece(void *user, const char *piece, size_t length) {
  Reader *reader = user;
  if (!ASSERT(strncmp(reader->expected, piece, length) == 0)) return false;
  reader->expected += length;
  return ++reader->pieces < reader->most_pieces;
}

static void test_pieces(uint32_t flags) {
  enum { LINES = 20000, COUNT = 5 + 2 * LINES };
  static uint32_t words[COUNT] = {SPVK_MAGIC, 0x10000, 0, LINES + 1, 0};
  for (uint32_t id = 1; id <= LINES; id++) {
    words[3 + 2 * id] = 2 << 16 | SPVK_OpTypeSampler;
    words[4 + 2 * id] = id;
  }
  spvk_disassembly *whole;
  if (!ASSERT(spvk_disassemble(words, sizeof words, flags, NULL, &whole, NULL) == SPVK_OK)) return;
  const char *text = spvk_disassembly_text(whole, NULL);
  Reader all = {text, 0, SIZE_MAX}, some = {text, 0, 2}, none = {text, 0, SIZE_MAX};
  size_t damage = 1;
  ASSERT(spvk_write_disassembly(words, sizeof words, flags, NULL, read_piece, &all, &damage,
                                NULL) == SPVK_OK);
  ASSERT(!*all.expected && all.pieces > 4 && !damage);
  ASSERT(spvk_write_disassembly(words, sizeof words, flags, NULL, read_piece, &some, NULL, NULL) ==
         SPVK_STOPPED);
  ASSERT(some.pieces == 2);
  ASSERT(spvk_write_disassembly(words, sizeof words - 4, flags, NULL, read_piece, &none, NULL,
                                NULL) == SPVK_INVALID);
  ASSERT(!none.pieces);
  spvk_disassembly_destroy(whole);
}

static void test_wide_number(void) {
  const uint32_t words[] = {
      SPVK_MAGIC, 0x10000, 0, 3, 0, 4 << 16 | SPVK_OpTypeInt, 1, 96, 0, 6 << 16 | SPVK_OpConstant,
      1,          2,       7, 8, 9};
  spvk_disassembly *text;
  spvk_assembly *assembly;
  size_t length, count;
  if (!ASSERT(spvk_disassemble(words, sizeof words, SPVK_DIS_RAW_ID, NULL, &text, NULL) == SPVK_OK))
    return;
  const char *chars = spvk_disassembly_text(text, &length);
  if (ASSERT(spvk_assemble(chars, length, SPVK_ENV_SPV_1_0, SPVK_AS_EXACT, NULL, &assembly) ==
             SPVK_OK)) {
    const uint32_t *again = spvk_assembly_words(assembly, &count);
    ASSERT(4 * count == sizeof words && memcmp(again, words, sizeof words) == 0);
  }
  spvk_assembly_destroy(assembly);
  spvk_disassembly_destroy(text);
}

int main(void) {
  test_pieces(0);
  test_pieces(SPVK_DIS_OFFSETS);
  test_wide_number();
  test_names();
  test_long_names();
  test_operands();
  test_line_flags();
  test_block_flags();
  test_unknown_merge_control();
  test_refusals();
  test_recovery();
  test_random_damage();
  test_byte_order();
  test_out_of_memory();
  test_text_limit();
  return test_result();
}
