/* Files told apart by their content. */
#include "support/input.h"

#include "text.h"

static Input input;

static spvk_status open_bytes(const void *data, size_t size) {
  const Bytes bytes = {(unsigned char *)data, size, size};
  close_input(&input);
  return open_input(&input, &bytes, SPVK_ENV_VULKAN_1_1);
}

/* Whether the text holds a SPIR-V 1.3 module of one OpNop. */
static bool opens_as_nop(const void *data, size_t size) {
  if (open_bytes(data, size) != SPVK_OK || input.size != 24) return false;
  Words module = {.count = 6};
  memcpy(module.words, input.data, input.size);
  const char *text = disassemble(module, 0);
  return strstr(text, "; Version: 1.3") && strstr(text, "OpNop");
}

static void test_modules(void) {
  static const char *const texts[] = {
      "OpNop",
      "\xEF\xBB\xBF; a comment\r\n  OpNop",
      "0x07230203, 0x10300, 0x0, 0x1, 0x0, 0x10000",
      "x03 x02 x23 x07 x0 x3 x1 x0 x0 x0 x0 x0 x1 x0 x0 x0 x0 x0 x0 x0 x0 x0 x1 x0",
      "07230203 00010300 00000000\n00000001 00000000 00010000\n",
      ("// {\n#pragma once\nconst uint32_t a[] = { /* } */ "
       "0x07230203u,0x00010300,0x0,0x1,0x0,0x10000\n};\n"),
      "0x07230203, 0x10300, 0x0, 0x1, 0x0, // old line ends\r0x10000",
      "extern \"C\" {\nconst uint32_t a[6] = {0x07230203, 0x10300, 0, 1, 0, 0x10000UL};\n}",
      "#include <array>\nnamespace s {\nstd::array<int, 6> a = {{119734787, 66304, 0, 1, 0, "
      "65536}};}",
      "const char *url = \"a://{\"; int a[] = {0x07230203, 0x10300, -1, 1, 0, 0200000};",
      "char a[] = {3, 2, 35, 7, 0, 3, 1, 0, -128, 255, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0};",
      "pub const A: [u32; 6] = [0x07230203, 0x10300, 0, 1, 0, 0x10000];",
      ("#if 0\n%1 = OpTypeImage %2 2D 2 0 0 1 Unknown\n#endif\n"
       "int a[] = {0x07230203, 0x10300, 0, 1, 0, 0x10000};"),
      "119734787, 66304, 0, 1, 0, 65536,",
      "int a[] = {0x07230203, 0x10300, 0, 1, 0, 0x10000};\nint a_len = 24, size[] = {8, 8, 1};",
  };
  for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
    ASSERT(opens_as_nop(texts[i], strlen(texts[i])) && (input.assembly != NULL) == (i < 2));
    unsigned char wide[512] = {0xFF, 0xFE};
    for (size_t n = 0; texts[i][n]; n++) wide[2 + 2 * n] = (unsigned char)texts[i][n];
    if (i != 1) ASSERT(opens_as_nop(wide, 2 + 2 * strlen(texts[i])));
  }
  const uint32_t binary[] = {SPVK_MAGIC, 0x10300, 0, 1, 0, 0x10000};
  ASSERT(opens_as_nop(binary, sizeof binary) && input.data == binary);
  ASSERT(open_bytes("; Version: 1.5\n", 15) == SPVK_OK &&
         ((const uint32_t *)input.data)[1] == 0x10500);
}

static void test_wrong_kinds(void) {
#define ROW(bytes, named)                                                                          \
  { bytes, sizeof(bytes) - 1, named }
  static const struct {
    const char *bytes;
    size_t size;
    const char *named;
  } rows[] = {
      ROW("", "empty file"),
      ROW(" \r\n", "empty file"),
      ROW("// licence\n#version 450\nvoid main() {}", "GLSL"),
      ROW("float4 ps() : SV_Target { return 0; }", "HLSL"),
      ROW("@compute fn f() {}", "WGSL"),
      ROW("DXBC\0\1\2\3", "DXBC or DXIL"),
      ROW("BC\xC0\xDE\0\0", "LLVM bitcode"),
      ROW("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
      ROW("\xFF\xFE\3\0\2\0#\0\7\0", "re-encoded"),
      ROW("\1\2\3\0\5", "no multiple of four"),
      ROW("OpNop\0\0\0OpNop\0\0\0", "binary data"),
      ROW("hello", "neither assembly"),
      ROW("0x07230203,\n0x10000, 0", "line 2"),
      ROW("0x07230203,\r0x10000,\r\n0x100000000", "line 3"),
      ROW("int a[] = {0x07230203};\nint b[] = {0x07230203, 0x1};", "line 2: a second module"),
      ROW("int a[] = {0x07230203};\nint b[] = {7, 1, 0, 1, 0};", "line 2: a second array"),
      ROW("int b[] = {7, 1, 0, 1, 0};\nint a[] = {0x07230203};", "line 1: a second array"),
      ROW("int a[] = {0x07230203, 0x1}, 0x2};", "outside the module's array"),
      ROW("int a[] = {0x07230203, 0x1", "the array has no end"),
      ROW("int a[] = {0x07230203, 2-1};", "do not go on"),
      ROW("int a[] = {0x07230203, 09};", "do not go on"),
      ROW("char a[] = {3, 2, 35, 7, 256};", "do not go on"),
      ROW("int a[] = {0x07230203,\n#if 0\n0x1,\n#endif\n};", "line 2: a preprocessor"),
      ROW("0x07230203, /* 0x1", "the comment has no end"),
      ROW("opCapability Shader\rOpNop", "line 1, column 1"),
      ROW("opCapability Shader\nOpNop", "line 1, column 1"),
  };
  for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++)
    if (!ASSERT(open_bytes(rows[i].bytes, rows[i].size) == SPVK_INVALID &&
                strstr(input.failure, rows[i].named)))
      fprintf(stderr, "  wanted '%s' in '%s'\n", rows[i].named, input.failure);
}

static void test_one_form_only(void) {
  const Bytes binary = {(unsigned char *)"\3\2#\7", 4, 4}, text = {(unsigned char *)"OpNop", 5, 5};
  close_input(&input);
  ASSERT(open_assembly(&input, &binary, SPVK_ENV_SPV_1_6, 0) == SPVK_INVALID);
  ASSERT_TEXT(input.failure, "expected SPIR-V assembly, but this is a SPIR-V binary");
  ASSERT(open_binary(&input, &text) == SPVK_INVALID && strstr(input.failure, "assembly"));
}

int main(void) {
  test_modules();
  test_wrong_kinds();
  test_one_form_only();
  close_input(&input);
  return test_result();
}
