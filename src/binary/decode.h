/* Tells an instruction's operands apart by the grammar, and says what is wrong where it cannot.
 *
 * A caller frames an instruction, decodes its operands, and then defines its result, because how
 * later instructions read depends on earlier definitions. */
#ifndef BINARY_DECODE_H
#define BINARY_DECODE_H

#include "binary/ids.h"

typedef struct {
  const Binary *binary;
  const IdTable *ids;
  Arena *arena;
  spvk_error *error; /* may be NULL */
  uint32_t number;   /* of the instruction, for errors; the caller counts */

  spvk_ext_set ext_set; /* what the instruction imports or belongs to */

  /* Where decode_operands puts its results: room for one operand for each word. An operand's
   * `reserved` field holds its name, as an offset in grammar_text. */
  spvk_operand *operands;
  uint32_t operand_count;

  /* Where decode_for_index puts its results. */
  uint8_t *id_masks; /* see Module.id_masks */
  SymbolSet *used;
  WordList *first_uses; /* if not NULL, it gets each symbol that joins `used` */
  bool met_id_zero;
} Decoder;

/* Whether the instruction at `at` has a length that keeps it inside the module. */
static inline bool is_framed(const Binary *binary, uint32_t at) {
  return (binary->words[at] >> 16) - 1 < binary->count - at;
}

/* Explains why is_framed is false. */
COLD spvk_status framing_error(const Decoder *decoder, uint32_t at);

static inline bool is_plain(Inst inst, const OpcodeShape *shape) {
  return SHORT_ROUTE(inst.count >= shape->least_words && inst.count <= shape->plain_words);
}

/* Lists every operand. Both functions are false on an error. */
bool decode_operands(Decoder *decoder, Inst inst);

/* Marks the words that refer to ids, and the symbols among the operands. It skips the shape's fixed
 * words, but adds to their marks. */
bool decode_for_index(Decoder *decoder, Inst inst, const OpcodeShape *shape);

COLD void definition_error(const Decoder *decoder, Inst inst, uint32_t word);

/* Records the result id at `word`. NULL on an error, or if memory ran out. */
static ALWAYS_INLINE Def *define_result(const Decoder *decoder, IdTable *ids, Inst inst,
                                        uint32_t word) {
  Def *def = ids_add(ids, decoder->arena, inst.words[word]);
  if (UNLIKELY(!def)) return NULL;
  if (UNLIKELY(def->at || !inst.words[word])) {
    definition_error(decoder, inst, word);
    return NULL;
  }
  def->at = inst.at;
  def->opcode = inst.opcode;
  def->ext_set = (uint8_t)decoder->ext_set;
  return def;
}

#endif
