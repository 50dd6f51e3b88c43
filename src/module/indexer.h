/* What the two halves of the indexing pass share: index.c takes any instruction, and index_short.c
 * takes runs of the commonest ones faster. */
#ifndef MODULE_INDEXER_H
#define MODULE_INDEXER_H

#include "binary/shortcuts.h"
#include "module/module.h"

typedef struct {
  Module *module;
  Arena *arena;
  Decoder decoder;
  uint32_t function;   /* the open function's index, or 0 */
  uint32_t block;      /* what Def.index is for a value defined here */
  uint32_t open_block; /* the block that awaits its terminator, or 0 */
  WordList annotations;
} Indexer;

/* Indexes from `at` up to the first instruction that is wrong or rare, or to the end of the module.
 * Gives that offset. */
uint32_t index_short_instructions(Indexer *indexer, uint32_t at);

/* Marks the ids among an instruction's first `count` words. `id_words` is as in OpcodeShape. */
void mark_words(Indexer *indexer, Inst inst, uint32_t id_words, uint32_t count);

void open_function(Indexer *indexer, Inst inst, Def *def);
void close_function(Indexer *indexer, uint32_t end);

static ALWAYS_INLINE void note_symbol(Module *module, uint32_t symbol) {
  bitset_add(module->used.bits, symbol);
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

static ALWAYS_INLINE void extend_section(Module *module, Section section, Span more) {
  Span *span = &module->sections[section];
  *span = (Span){span->begin ? span->begin : more.begin, more.end};
}

static ALWAYS_INLINE void add_type(Indexer *indexer, Inst inst, Def *def) {
  Module *module = indexer->module;
  def->is_type = true;
  def->index = LIST_ADD(indexer->arena, module->types, inst.at) ? module->types.count - 1 : 0;
}

#endif
