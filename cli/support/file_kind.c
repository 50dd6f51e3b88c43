#include "support/file_kind.h"

#include "support/hex_text.h"

typedef struct {
  const char *mark, *description;
} Sign;

#define COMPILE_IT "; compile it to SPIR-V first"

/* What files begin with. */
static const Sign signatures[] = {
    {"DXBC", "a DXBC or DXIL container, for Direct3D; compile with 'dxc -spirv' to get SPIR-V"},
    {"DXIL", "DXIL, for Direct3D; compile with 'dxc -spirv' to get SPIR-V"},
    {"BC\xC0\xDE", "LLVM bitcode, such as DXIL or the older SPIR"},
    {"version https://git-lfs", "a Git LFS pointer; run 'git lfs pull' to fetch the file itself"},
    {"\x03\x02\x23\x07", "a SPIR-V binary that was re-encoded as text, as by '>' in PowerShell; "
                         "write it again with -o"},
    {"MTLB", "a Metal library"},
    {"\177ELF", "an ELF object file"},
    {"\x1F\x8B", "a gzip file; unpack it first"},
    {"PK\x03\x04", "a zip archive; unpack it first"},
};

/* What source code has somewhere in it. */
static const Sign source_marks[] = {
    {"#version", "GLSL shader source" COMPILE_IT},
    {"metal_stdlib", "Metal shader source"},
    {"@vertex", "WGSL shader source" COMPILE_IT},
    {"@fragment", "WGSL shader source" COMPILE_IT},
    {"@compute", "WGSL shader source" COMPILE_IT},
    {"SV_", "HLSL or Slang shader source" COMPILE_IT},
    {"numthreads", "HLSL or Slang shader source" COMPILE_IT},
    {"kernel void", "OpenCL C kernel source" COMPILE_IT},
    {"main(", "shader source" COMPILE_IT},
    {"float4", "shader source" COMPILE_IT},
    {"vec4", "shader source" COMPILE_IT},
    {"#include", "shader source, or other source code"},
};

enum {
  SIGNATURE_COUNT = sizeof signatures / sizeof signatures[0],
  SOURCE_MARK_COUNT = sizeof source_marks / sizeof source_marks[0],
  SEARCHED_CHARACTERS = 64 << 10
};

static bool has_magic_number(const Bytes *bytes) {
  return bytes->size >= 4 && (memcmp(bytes->data, "\x03\x02\x23\x07", 4) == 0 ||
                              memcmp(bytes->data, "\x07\x23\x02\x03", 4) == 0);
}

/* Zeros may pad the end of a text, but do not stand inside one. */
static bool has_inner_zero(Characters text) {
  while (text.count && !character_at(text, text.count - 1)) text.count--;
  if (!text.utf16) return memchr(text.bytes, 0, text.count) != NULL;
  for (size_t i = 0; i < text.count; i++)
    if (!character_at(text, i)) return true;
  return false;
}

static bool has_opcode_at(Characters text, size_t at) {
  return has_text_at(text, at, "Op") && character_at(text, at + 2) >= 'A' &&
         character_at(text, at + 2) <= 'Z';
}

static size_t skip_spaces(Characters text, size_t at) {
  while (is_space(character_at(text, at))) at++;
  return at;
}

static bool begins_as_assembly(Characters text) {
  const size_t at = skip_spaces(text, 0);
  const int first = character_at(text, at);
  return first == ';' || first == '%' || first == '!' || has_opcode_at(text, at);
}

/* Assembly whose first line has a mistake still has opcodes at the start of others. */
static bool has_instruction_line(Characters text) {
  bool starts_line = false;
  for (size_t at = 0; at < text.count; at++) {
    if (starts_line && has_opcode_at(text, at)) return true;
    const int character = character_at(text, at);
    starts_line = character == '\n' || character == '\r' || (starts_line && is_space(character));
  }
  return false;
}

FileKind file_kind(const Bytes *bytes) {
  if (has_magic_number(bytes)) return (FileKind){FILE_BINARY, "a SPIR-V binary"};
  Characters text = characters_of(bytes);
  if (skip_spaces(text, 0) == text.count) return (FileKind){FILE_OTHER, "an empty file"};
  for (size_t i = 0; i < SIGNATURE_COUNT; i++)
    if (has_text_at(text, 0, signatures[i].mark))
      return (FileKind){FILE_OTHER, signatures[i].description};
  if (has_inner_zero(text) || !character_at(text, 0))
    return (FileKind){
        FILE_OTHER,
        bytes->size % 4
            ? "binary data with no SPIR-V magic number, of a size that is no multiple of four"
            : "binary data that does not begin with SPIR-V's magic number"};
  const FileKind assembly = {FILE_ASSEMBLY, "SPIR-V assembly"};
  if (begins_as_assembly(text)) return assembly;
  if (is_hex_text(text)) return (FileKind){FILE_HEX_TEXT, "a SPIR-V binary as hex text"};
  if (text.count > SEARCHED_CHARACTERS) text.count = SEARCHED_CHARACTERS;
  if (has_instruction_line(text)) return assembly;
  for (size_t i = 0; i < SOURCE_MARK_COUNT; i++)
    if (find_text(text, 0, source_marks[i].mark) < text.count)
      return (FileKind){FILE_OTHER, source_marks[i].description};
  return (FileKind){FILE_UNKNOWN_TEXT, "neither assembly nor anything with SPIR-V's magic number"};
}
