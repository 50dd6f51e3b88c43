/* What the two halves of the indexing pass share: index.c takes any instruction, and index_short.c
 * takes runs of the commonest ones faster. */
#ifndef MODULE_INDEXER_H
#define MODULE_INDEXER_H

#include "binary/shortcuts.h"
#include "module/module.h"

/* Symbols past this many, in a later grammar, are merely listed at each use. */
enum { TRACKED_SYMBOLS = 3072 };

typedef struct {
  Module *module;
  Arena *arena;
  Decoder decoder;
  uint32_t function;   /* the open function's index, or 0 */
  uint32_t block;      /* what Def.index is for a value defined here */
  uint32_t open_block; /* the block that awaits its terminator, or 0 */
  bool minds_id_zero;
  WordList annotations;
  uint64_t listed[TRACKED_SYMBOLS / 64]; /* the symbols that need not be listed as gated again */
} Indexer;

/* With this many words left, a short instruction and each scan of it end before the module does. */
enum { SHORT_MARGIN = 4 + SCANNED_WORDS };

/* Indexes from `at`, which has that margin, up to the first instruction that lacks it or is wrong
 * or rare. Gives that instruction's offset. */
uint32_t index_short_instructions(Indexer *indexer, uint32_t at);

void list_if_gated(Indexer *indexer, uint32_t at, uint32_t symbol, uint16_t kind);
void open_function(Indexer *indexer, Inst inst, Def *def);
void close_function(Indexer *indexer, uint32_t end);

static ALWAYS_INLINE void note_symbol(Indexer *indexer, Inst inst, uint32_t symbol, uint16_t kind) {
  if (symbol >= TRACKED_SYMBOLS || !bitset_has(indexer->listed, symbol))
    list_if_gated(indexer, inst.at, symbol, kind);
}

static ALWAYS_INLINE void note_shortcut(Indexer *indexer, Inst inst, Shortcut shortcut) {
  if (shortcut.enumerant)
    note_symbol(indexer, inst, (uint32_t)(shortcut.enumerant - grammar_symbols), shortcut.kind);
}

static ALWAYS_INLINE uint32_t declared_index(const Def *type) {
  return type->index & (0u - type->is_type);
}

static ALWAYS_INLINE void open_block(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  const Block block = {.label = inst.at, .function = indexer->function};
  if (!indexer->function || !LIST_ADD(indexer->arena, module->blocks, block)) return;
  def->index = indexer->block = indexer->open_block = module->blocks.count - 1;
}

static ALWAYS_INLINE void add_merge(Indexer *indexer, Inst inst) {
  if (indexer->open_block) indexer->module->blocks.items[indexer->open_block].merge = inst.at;
}

static ALWAYS_INLINE void close_block(Indexer *indexer, Inst inst) {
  if (indexer->open_block) indexer->module->blocks.items[indexer->open_block].terminator = inst.at;
  indexer->open_block = 0;
}

static ALWAYS_INLINE void extend_section(Indexer *indexer, Section section, Inst inst) {
  Span *span = &indexer->module->sections[section];
  if (!span->begin) span->begin = inst.at;
  span->end = inst.at + inst.count;
}

static ALWAYS_INLINE void add_type(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  def->is_type = true;
  def->index = LIST_ADD(indexer->arena, module->types, inst.at) ? module->types.count - 1 : 0;
}

/* For an instruction that may stand among the globals or in a function. */
static ALWAYS_INLINE void add_global_or_local(Indexer *indexer, Inst inst, bool is_variable) {
  Module *module = indexer->module;
  if (indexer->function) return;
  if (is_variable) LIST_ADD(indexer->arena, module->variables, inst.at);
  if (module->functions.count == 1) extend_section(indexer, SECTION_GLOBALS, inst);
}

#endif
