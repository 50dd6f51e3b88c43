/* The disassembler's public interface. */
#include "base/limits.h"
#include "text/disassembler/disassembler.h"

struct spvk_disassembly {
  Arena arena;
  Text text;
  size_t damage_count;
};

enum { KNOWN_FLAGS = SPVK_DIS_RECOVER * 2 - 1 };

static bool is_known_version(uint32_t version) {
  return (version & 0xFFFF00FF) == SPVK_SPIRV_VERSION(1, 0) &&
         version <= spvk_env_spirv_version(SPVK_ENV_SPV_1_6);
}

static spvk_status open_module(Disassembler *dis, const void *data, size_t size,
                               spvk_error *error) {
  if (dis->flags & ~(uint32_t)KNOWN_FLAGS) return SPVK_BAD_ARGUMENT;
  const bool recover = dis->flags & SPVK_DIS_RECOVER;
  const spvk_status status =
      binary_open(&dis->binary, dis->arena, data, recover ? size - size % 4 : size, error);
  if (status != SPVK_OK) return status;
  if (!recover && !is_known_version(dis->binary.header.version))
    return set_error(error, SPVK_CAUSE_HEADER, (ErrorPlace){0, 0, 1},
                     "the version word %x is none of SPIR-V 1.0 to 1.6",
                     dis->binary.header.version);
  if (!ids_init(&dis->ids, dis->arena, &dis->binary)) return SPVK_OUT_OF_MEMORY;
  if (!(dis->flags & SPVK_DIS_RAW_ID) &&
      !friendly_names_init(&dis->names, dis->arena, &dis->binary, &dis->ids))
    return SPVK_OUT_OF_MEMORY;
  dis->printer =
      (Printer){.decoder = {.binary = &dis->binary, .ids = &dis->ids, .arena = dis->arena},
                .names = &dis->names,
                .indent = dis->flags & SPVK_DIS_NO_INDENT ? 0 : OPCODE_COLUMN,
                .color = dis->flags & SPVK_DIS_COLOR,
                .lossless = recover};
  return survey_module(dis, error);
}

static void print_stray_bytes(Text *text, const unsigned char *bytes, size_t count) {
  text_add(text, "; damaged: the input ends in part of a word:");
  for (size_t i = 0; i < count; i++) {
    text_add_char(text, ' ');
    text_add_hex(text, bytes[i]);
  }
  text_add_char(text, '\n');
}

/* `text` starts empty, with room for `likely` bytes. */
static spvk_status print_module(Disassembler *dis, Text *text, uint64_t likely,
                                const unsigned char *data, size_t size, spvk_error *error) {
  const uint64_t limit = LIMIT_TEXT_BYTES + (uint64_t)size * LIMIT_TEXT_PER_BYTE;
  dis->printer.text = text;
  dis->printer.limit = (uint32_t)(limit < INT32_MAX ? limit : INT32_MAX);
  text->capacity = (uint32_t)(likely < INT32_MAX ? likely : INT32_MAX);
  if (!(text->chars = ARENA_RAW(text->arena, char, text->capacity))) return SPVK_OUT_OF_MEMORY;
  if (!(dis->flags & SPVK_DIS_NO_HEADER)) print_header(dis);
  if (dis->flags & (SPVK_DIS_NESTED_INDENT | SPVK_DIS_REORDER_BLOCKS))
    print_structured(dis);
  else
    print_lines(dis, SPVK_HEADER_WORDS, dis->binary.count, outside_blocks(dis));
  if (size % 4) print_stray_bytes(text, data + size - size % 4, size % 4);
  text_string(text);
  if (dis->arena->failed || text->arena->failed) return SPVK_OUT_OF_MEMORY;
  if (text->stopped) return SPVK_STOPPED;
  if (!must_stop(&dis->printer)) return SPVK_OK;
  return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE,
                   "the text would be over the limit of %u bytes", dis->printer.limit);
}

static size_t count_damage(const Disassembler *dis, size_t size) {
  return dis->damages.count + (size % 4 != 0);
}

spvk_status spvk_disassemble(const void *data, size_t size, uint32_t flags,
                             const spvk_allocator *allocator, spvk_disassembly **disassembly,
                             spvk_error *error) {
  *disassembly = NULL;
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, allocator, &seed);
  Disassembler dis = {.arena = &arena, .flags = flags};
  spvk_disassembly *result = NULL;
  spvk_status status = open_module(&dis, data, size, error);
  if (status == SPVK_OK && !(result = arena_create_owner(allocator, sizeof *result)))
    status = SPVK_OUT_OF_MEMORY;
  if (result) {
    result->text = text_in(&result->arena);
    result->damage_count = count_damage(&dis, size);
    status = print_module(&dis, &result->text, (uint64_t)size * 5 + 3072, data, size, error);
  }
  arena_release(&arena);
  if (status == SPVK_OK)
    *disassembly = result;
  else
    spvk_disassembly_destroy(result);
  return status;
}

spvk_status spvk_write_disassembly(const void *data, size_t size, uint32_t flags,
                                   const spvk_allocator *allocator, spvk_writer writer, void *user,
                                   size_t *damage_count, spvk_error *error) {
  enum { PIECE_SIZE = 64 << 10 };
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, allocator, &seed);
  Disassembler dis = {.arena = &arena, .flags = flags};
  Text text = {.arena = &arena, .drain = writer, .user = user};
  spvk_status status = open_module(&dis, data, size, error);
  if (damage_count) *damage_count = status == SPVK_OK ? count_damage(&dis, size) : 0;
  if (status == SPVK_OK) status = print_module(&dis, &text, PIECE_SIZE, data, size, error);
  if (status == SPVK_OK) status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}

void spvk_disassembly_destroy(spvk_disassembly *disassembly) {
  if (disassembly) arena_release(&disassembly->arena);
}

const char *spvk_disassembly_text(const spvk_disassembly *disassembly, size_t *length) {
  if (length) *length = disassembly->text.length;
  return disassembly->text.chars;
}

size_t spvk_disassembly_damage_count(const spvk_disassembly *disassembly) {
  return disassembly->damage_count;
}
