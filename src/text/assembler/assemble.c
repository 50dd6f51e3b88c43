/* The assembler's public interface. */
#include "base/limits.h"
#include "text/assembler/assembler.h"
#include "text/assembly_places.h"
#include "text/encoding.h"

enum {
  KNOWN_FLAGS = SPVK_AS_PRESERVE_NUMERIC_IDS | SPVK_AS_EXACT | SPVK_AS_VERSION_FROM_COMMENT |
                SPVK_AS_NORMALIZE_LINE_ENDS
};

/* Sizes the lists for typical text, so that they seldom grow. */
static bool reserve(spvk_assembly *result, size_t text_length) {
  result->words.capacity = (uint32_t)(text_length / 6 + 16);
  result->places.capacity = (uint32_t)(text_length / 28 + 16);
  result->words.items = ARENA_RAW(&result->arena, uint32_t, result->words.capacity);
  result->places.items = ARENA_RAW(&result->arena, TextPlace, result->places.capacity);
  result->words.count = SPVK_HEADER_WORDS;
  return !result->arena.failed;
}

static void choose_header(Assembler *as, const char *text, spvk_env env, uint32_t flags) {
  spvk_header header = {.version = spvk_env_spirv_version(env)}, stated = header;
  if (flags & (SPVK_AS_EXACT | SPVK_AS_VERSION_FROM_COMMENT))
    as->keeps_bound = read_header_comment(text, &stated) && as->exact;
  if (flags & SPVK_AS_EXACT) header = stated;
  if (stated.version >> 16 == 1 && stated.version <= spvk_env_spirv_version(SPVK_ENV_SPV_1_6))
    header.version = stated.version;
  as->header = header;
}

static void write_header(Assembler *as) {
  spvk_header header = as->header;
  /* Named ids were not in the disassembly that stated the bound, so they may raise it. */
  if (header.bound < as->names.bound && (as->names.name_count || !as->keeps_bound))
    header.bound = as->names.bound;
  const uint32_t words[] = {SPVK_MAGIC, header.version, header.generator, header.bound,
                            header.schema};
  memcpy(as->result->words.items, words, sizeof words);
}

static spvk_status assemble(Assembler *as, const void *data, size_t size, spvk_env env,
                            uint32_t flags) {
  const bool too_large = size > LIMIT_INPUT_BYTES;
  size_t length;
  char *text = copy_as_plain_text(as->arena, data, too_large ? 0 : size, &length);
  if (!text || !reserve(as->result, length)) return SPVK_OUT_OF_MEMORY;
  if (flags & SPVK_AS_NORMALIZE_LINE_ENDS) normalize_line_ends(text, &length);
  as->result->text = text;
  choose_header(as, text, env, flags);
  as->lexer = (Lexer){text, 1};
  if (!ids_prepare(as, length, flags & (SPVK_AS_PRESERVE_NUMERIC_IDS | SPVK_AS_EXACT)))
    return SPVK_OUT_OF_MEMORY;
  if (too_large) {
    as->place.line = 1;
    as->failed = !fail_at(as, (Token){text, text}, "the text is over the limit of %u bytes",
                          (uint32_t)LIMIT_INPUT_BYTES);
  }
  assemble_instructions(as);
  if (as->arena->failed || as->scratch->failed) return SPVK_OUT_OF_MEMORY;
  write_header(as);
  return as->failed ? SPVK_INVALID : SPVK_OK;
}

spvk_status spvk_assemble(const void *text, size_t size, spvk_env env, uint32_t flags,
                          const spvk_allocator *allocator, spvk_assembly **assembly) {
  *assembly = NULL;
  if ((!text && size) || !spvk_env_name(env) || (flags & ~(uint32_t)KNOWN_FLAGS))
    return SPVK_BAD_ARGUMENT;
  spvk_assembly *result = arena_create_owner(allocator, sizeof *result);
  if (!result) return SPVK_OUT_OF_MEMORY;
  ArenaSeed seed;
  Arena scratch;
  arena_init(&scratch, allocator, &seed);
  Assembler as = {.result = result,
                  .arena = &result->arena,
                  .scratch = &scratch,
                  .exact = flags & SPVK_AS_EXACT};
  const spvk_status status = assemble(&as, text, size, env, flags);
  arena_release(&scratch);
  if (status == SPVK_OUT_OF_MEMORY)
    spvk_assembly_destroy(result);
  else
    *assembly = result;
  return status;
}

void spvk_assembly_destroy(spvk_assembly *assembly) {
  if (assembly) arena_release(&assembly->arena);
}

const uint32_t *spvk_assembly_words(const spvk_assembly *assembly, size_t *word_count) {
  if (word_count) *word_count = assembly->errors.count ? 0 : assembly->words.count;
  return assembly->errors.count ? NULL : assembly->words.items;
}

const spvk_text_error *spvk_assembly_error(const spvk_assembly *assembly, size_t index) {
  return index < assembly->errors.count ? &assembly->errors.items[index] : NULL;
}

bool move_to_instruction(const spvk_assembly *assembly, uint32_t instruction,
                         AssemblyPlace *place) {
  if (instruction - 1 >= assembly->places.count) return false;
  const TextPlace target = assembly->places.items[instruction - 1];
  const char *at = assembly->text + target.offset;
  if (!place->at || place->line != target.line || place->at > at) {
    const char *start = at;
    while (start > assembly->text && start[-1] != '\n') start--;
    *place = (AssemblyPlace){start, start, target.line, 1};
  }
  place->column += count_characters(place->at, at);
  place->at = at;
  return true;
}

const char *spvk_assembly_line(const spvk_assembly *assembly, uint32_t instruction, uint32_t *line,
                               uint32_t *column, size_t *length) {
  AssemblyPlace place = {0};
  if (!move_to_instruction(assembly, instruction, &place)) return NULL;
  if (line) *line = place.line;
  if (column) *column = place.column;
  if (length) *length = (size_t)(place.at - place.line_start) + strcspn(place.at, "\r\n");
  return place.line_start;
}

const char *assembly_id_name(const spvk_assembly *assembly, uint32_t id, size_t most,
                             size_t *length) {
  const uint32_t spelling = find_facts(&assembly->facts, id).spelling;
  const char *name = assembly->text + spelling;
  *length = 0;
  while (spelling && *length < most && char_is(name[*length], CHAR_NAME)) ++*length;
  return spelling ? name : NULL;
}

const char *spvk_assembly_id_name(const spvk_assembly *assembly, uint32_t id, size_t *length) {
  return assembly_id_name(assembly, id, SIZE_MAX, length);
}
