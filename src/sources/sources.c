/* Gathers the source files of a module from the pieces that it holds them in. */
#include "spvkit/sources.h"

#include "base/limits.h"
#include "base/string_hash.h"
#include "module/handle.h"
#include "sources/safe_paths.h"

typedef struct {
  Arena arena;
  spvk_sources shown;
} Sources;

typedef struct {
  const Module *module;
  Arena *arena, *scratch; /* the first is the result's */
  uint64_t bytes_left;    /* many instructions can name one long string */
  bool is_over_limit;
  uint32_t language; /* of the latest OpSource */

  const char *name; /* of the file that may yet be continued, or NULL */
  LIST(const char *) pieces;
  size_t length; /* of them all */

  LIST(spvk_source_file *) files;
  IntMap by_name, by_content; /* 1 more than a file's index */
  SafePaths paths;
} Gatherer;

static const Sources *whole_sources(const spvk_sources *shown) {
  return (const Sources *)(const void *)((const char *)shown - offsetof(Sources, shown));
}

static const char *extension_for(uint32_t language) {
  switch (language) {
  case SourceLanguage_ESSL:
  case SourceLanguage_GLSL: return ".glsl";
  case SourceLanguage_OpenCL_C: return ".cl";
  case SourceLanguage_HLSL: return ".hlsl";
  case SourceLanguage_WGSL: return ".wgsl";
  case SourceLanguage_Slang: return ".slang";
  default: return ".txt";
  }
}

static const char *joined_text(Gatherer *gatherer) {
  if (gatherer->pieces.count < 2) return gatherer->pieces.count ? gatherer->pieces.items[0] : NULL;
  char *text = ARENA_RAW(gatherer->arena, char, gatherer->length + 1), *end = text;
  for (uint32_t i = 0; text && i < gatherer->pieces.count; i++) {
    const size_t length = strlen(gatherer->pieces.items[i]);
    memcpy(end, gatherer->pieces.items[i], length + 1);
    end += length;
  }
  return text;
}

/* The file that an entry of a map stands for, if it has the present name. */
static spvk_source_file *namesake(const Gatherer *gatherer, uint32_t number) {
  spvk_source_file *file = number ? gatherer->files.items[number - 1] : NULL;
  return file && strcmp(file->name, gatherer->name) == 0 ? file : NULL;
}

/* Gives its number, or 0 if memory ran out. */
static uint32_t add_file(Gatherer *gatherer) {
  const char *name = gatherer->name;
  spvk_source_file *file = ARENA_NEW(gatherer->arena, spvk_source_file, 1);
  if (!file || !LIST_ADD(gatherer->arena, gatherer->files, file)) return 0;
  const char *path = next_safe_path(&gatherer->paths, name, extension_for(gatherer->language));
  file->name = name;
  file->shown_name = file->path = arena_copy_text(gatherer->arena, path, strlen(path));
  if (*name) {
    Text *draft = &gatherer->paths.draft;
    draft->length = 0;
    text_add_printable(draft, name, strlen(name), LIMIT_SHOWN_LINE);
    file->shown_name = arena_copy_text(gatherer->arena, text_string(draft), draft->length);
  }
  return gatherer->files.count;
}

/* Compilers name a file several times, and give its text at one, some or all of them. */
static void keep_file(Gatherer *gatherer, const char *text) {
  const uint64_t name_hash = hash_string(gatherer->name);
  uint32_t *named = int_map_at(gatherer->scratch, &gatherer->by_name, name_hash);
  if (!named) return;
  const spvk_source_file *earlier = namesake(gatherer, *named);
  if (!text) {
    if (!earlier && *gatherer->name) *named = add_file(gatherer);
    return;
  }
  uint32_t *same =
      int_map_at(gatherer->scratch, &gatherer->by_content, 3 * name_hash + hash_string(text));
  if (!same) return;
  const spvk_source_file *twin = namesake(gatherer, *same);
  if (twin && strcmp(twin->text, text) == 0) return;
  if (!earlier || earlier->text) *named = add_file(gatherer);
  *same = *named;
  if (!*named) return;
  gatherer->files.items[*named - 1]->text = text;
  gatherer->files.items[*named - 1]->length = gatherer->length;
}

static void end_file(Gatherer *gatherer) {
  if (gatherer->name) keep_file(gatherer, joined_text(gatherer));
  gatherer->name = NULL;
  gatherer->pieces.count = 0;
  gatherer->length = 0;
}

/* Gives the string's length. */
static size_t pay_for(Gatherer *gatherer, const char *string) {
  const size_t length = strlen(string);
  gatherer->is_over_limit |= length > gatherer->bytes_left;
  if (!gatherer->is_over_limit) gatherer->bytes_left -= length;
  return length;
}

static const char *string_or_empty(const Module *module, uint32_t id) {
  const Inst inst = inst_of(module, id);
  return inst.opcode == OpString ? string_at(module, inst, 2) : "";
}

static void start_file(Gatherer *gatherer, uint32_t name_id) {
  end_file(gatherer);
  gatherer->name = string_or_empty(gatherer->module, name_id);
  pay_for(gatherer, gatherer->name);
}

static void continue_file(Gatherer *gatherer, const char *piece) {
  if (gatherer->name && *piece && LIST_ADD(gatherer->scratch, gatherer->pieces, piece))
    gatherer->length += pay_for(gatherer, piece);
}

static void read_debug_info(Gatherer *gatherer, Inst inst) {
  const Module *module = gatherer->module;
  const uint32_t set = def_of(module, inst.words[2])->ext_set;
  if (set != SPVK_SET_ShaderDebugInfo && set != SPVK_SET_OpenCLDebugInfo) return;
  if (inst.words[4] == ShaderDebugInfo_DebugSource && inst.count > 5) {
    start_file(gatherer, inst.words[5]);
    if (inst.count > 6) continue_file(gatherer, string_or_empty(module, inst.words[6]));
  } else if (inst.words[4] == ShaderDebugInfo_DebugSourceContinued && inst.count > 5) {
    continue_file(gatherer, string_or_empty(module, inst.words[5]));
  }
}

static void gather(Gatherer *gatherer) {
  const Module *module = gatherer->module;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    if (inst.opcode == OpSource) {
      start_file(gatherer, inst.count > 3 ? inst.words[3] : 0);
      gatherer->language = inst.words[1];
      if (inst.count > 4) continue_file(gatherer, string_at(module, inst, 4));
    } else if (inst.opcode == OpSourceContinued) {
      continue_file(gatherer, string_at(module, inst, 1));
    } else if (is_ext_inst(inst.opcode)) {
      read_debug_info(gatherer, inst);
    }
    if (gatherer->is_over_limit) return;
  }
  end_file(gatherer);
}

spvk_status spvk_list_sources(const spvk_module *module, uint32_t flags,
                              const spvk_sources **sources, spvk_error *error) {
  *sources = NULL;
  if (flags & ~(uint32_t)SPVK_SOURCES_FLAT) return SPVK_BAD_ARGUMENT;
  Sources *whole = arena_create_owner(&module->arena.allocator, sizeof *whole);
  if (!whole) return SPVK_OUT_OF_MEMORY;
  Arena scratch;
  arena_init(&scratch, &module->arena.allocator, NULL);
  Gatherer gatherer = {.module = &module->index,
                       .arena = &whole->arena,
                       .scratch = &scratch,
                       .bytes_left = LIMIT_SOURCE_BYTES + (uint64_t)16 * module->index.binary.count,
                       .paths = {.draft = text_in(&scratch), .is_flat = flags & SPVK_SOURCES_FLAT}};
  gather(&gatherer);
  spvk_status status = scratch.failed || whole->arena.failed ? SPVK_OUT_OF_MEMORY : SPVK_OK;
  if (status == SPVK_OK && gatherer.is_over_limit)
    status = set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE,
                       "the module repeats its source text more often than the limit allows");
  arena_release(&scratch);
  whole->shown =
      (spvk_sources){gatherer.files.count, (const spvk_source_file *const *)gatherer.files.items};
  if (status == SPVK_OK)
    *sources = &whole->shown;
  else
    arena_release(&whole->arena);
  return status;
}

void spvk_sources_destroy(const spvk_sources *sources) {
  if (!sources) return;
  Arena arena = whole_sources(sources)->arena;
  arena_release(&arena);
}

spvk_status spvk_write_source_text(const spvk_sources *sources, const spvk_source_file *file,
                                   spvk_writer writer, void *user) {
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, &whole_sources(sources)->arena.allocator, &seed);
  Text text = {.arena = &arena, .drain = writer, .user = user};
  for (const char *rest = file->text; rest && *rest && !text.stopped;) {
    const size_t length = strcspn(rest, "\n");
    text_add_printable_line(&text, rest, length);
    rest += length;
    if (*rest) text_add_char(&text, *rest++);
    text_drain_some(&text);
  }
  const spvk_status status = text_drain_all(&text);
  arena_release(&arena);
  return status;
}
