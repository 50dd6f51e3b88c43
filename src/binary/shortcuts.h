/* Half of a module's instructions are not plain, yet nearly all of those have one of a few simple
 * forms. Knowing them on sight spares a walk of the grammar. What is not known here,
 * right or wrong, is left to the decoder. */
#ifndef BINARY_SHORTCUTS_H
#define BINARY_SHORTCUTS_H

#include "binary/decode.h"
#include "binary/zeros.h"

typedef struct {
  bool known;
  uint32_t id_words; /* bit N: word N refers to an id, beyond the shape's fixed words */
  uint32_t symbol;   /* the one among its operands, in grammar_symbols, or 0 */
} Shortcut;

static ALWAYS_INLINE Shortcut known_if(bool known, uint32_t id_words) {
  return (Shortcut){known, id_words, 0};
}

static ALWAYS_INLINE Shortcut ends_in_string(Inst inst, uint32_t word) {
  return known_if(next_zero_byte(inst.words, word, inst.count) + 1 == inst.count, 0);
}

/* False for symbol 0. */
static ALWAYS_INLINE bool takes_integers(uint32_t symbol, uint32_t count) {
  return grammar_symbols[symbol].is_simple && grammar_symbols[symbol].operand_count == count;
}

/* An enumerant with no parameter, or with only integers. */
static ALWAYS_INLINE Shortcut ends_in_enumerant(Inst inst, uint32_t word, uint16_t kind) {
  if (inst.count <= word) return known_if(false, 0);
  const uint32_t symbol = symbol_index(DOMAIN_KINDS + kind, inst.words[word]);
  return (Shortcut){takes_integers(symbol, inst.count - word - 1), 0, symbol};
}

/* BuiltIn comes with a second enumerant. Only that one can be gated, so it stands for both. */
static ALWAYS_INLINE Shortcut ends_in_decoration(Inst inst, uint32_t word) {
  if (inst.count == word + 2 && inst.words[word] == Decoration_BuiltIn)
    return ends_in_enumerant(inst, word + 1, SPVK_KIND_BuiltIn);
  return ends_in_enumerant(inst, word, SPVK_KIND_Decoration);
}

/* A load or store that gives its alignment and nothing else, which is never gated. */
static ALWAYS_INLINE bool is_aligned_access(Inst inst) {
  const uint32_t word = inst.opcode == OpLoad ? 4 : 3;
  return (inst.opcode == OpLoad || inst.opcode == OpStore) && inst.count == word + 2 &&
         inst.words[word] == MemoryAccess_Aligned;
}

/* Each operand of GLSL.std.450 is one id. */
static ALWAYS_INLINE Shortcut is_glsl_instruction(const Decoder *decoder, Inst inst) {
  if (inst.count < 5 || inst.count > SCANNED_WORDS) return known_if(false, 0);
  const Def *import = ids_find(decoder->ids, inst.words[3]);
  if (import->opcode != OpExtInstImport || import->ext_set != SPVK_SET_Glsl)
    return known_if(false, 0);
  const uint32_t symbol = symbol_index(DOMAIN_SETS + SPVK_SET_Glsl, inst.words[4]);
  return (Shortcut){symbol && inst.count == 5u + grammar_symbols[symbol].operand_count,
                    (1u << inst.count) - (1u << 5), symbol};
}

/* A storage class, and then from `least` to one id. */
static ALWAYS_INLINE Shortcut has_storage_class(Inst inst, uint32_t word, uint32_t least) {
  const uint32_t ids = inst.count - word - 1;
  if (ids < least || ids > 1) return known_if(false, 0);
  const uint32_t symbol = symbol_index(DOMAIN_KINDS + SPVK_KIND_StorageClass, inst.words[word]);
  return (Shortcut){takes_integers(symbol, 0), ids << (word + 1), symbol};
}

static ALWAYS_INLINE Shortcut is_one_word_number(const Decoder *decoder, Inst inst) {
  if (inst.count != 4) return known_if(false, 0);
  const Def *type = ids_find(decoder->ids, inst.words[1]);
  return known_if((type->opcode == OpTypeInt || type->opcode == OpTypeFloat) &&
                      decoder->binary->words[type->at + 2] == 32,
                  0);
}

/* A mask with no bit set, and then `ids` ids: none or one. */
static ALWAYS_INLINE Shortcut has_plain_control(Inst inst, uint32_t word, uint32_t ids) {
  return known_if(inst.count == word + 1 + ids && !inst.words[word], ids << (word + 1));
}

static ALWAYS_INLINE Shortcut find_shortcut(const Decoder *decoder, Inst inst) {
  switch (inst.opcode) {
  case OpString:
  case OpName: return ends_in_string(inst, 2);
  case OpMemberName: return ends_in_string(inst, 3);
  case OpDecorate:
  case OpMemberDecorate: return ends_in_decoration(inst, inst.opcode == OpDecorate ? 2 : 3);
  case OpExtension:
  case OpSourceContinued:
  case OpSourceExtension: return ends_in_string(inst, 1);
  case OpCapability: return ends_in_enumerant(inst, 1, SPVK_KIND_Capability);
  case OpExecutionMode: return ends_in_enumerant(inst, 2, SPVK_KIND_ExecutionMode);
  case OpTypePointer: return has_storage_class(inst, 2, 1);
  case OpVariable: return has_storage_class(inst, 3, 0);
  case OpConstant: return is_one_word_number(decoder, inst);
  case OpFunction: return has_plain_control(inst, 3, 1);
  case OpSelectionMerge: return has_plain_control(inst, 2, 0);
  case OpLoopMerge: return has_plain_control(inst, 3, 0);
  default: return known_if(false, 0);
  }
}

#endif
