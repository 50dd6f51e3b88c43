/* Half of a module's instructions are not plain, yet nearly all of those have one of a few simple
 * forms. Knowing them on sight spares the index a walk of the grammar. What is not known here,
 * right or wrong, is left to the decoder. */
#ifndef BINARY_SHORTCUTS_H
#define BINARY_SHORTCUTS_H

#include "binary/decode.h"

typedef struct {
  bool known;
  uint16_t kind;           /* of `enumerant` */
  uint32_t id_words;       /* bit N: word N refers to an id, beyond the shape's fixed words */
  const Symbol *enumerant; /* the one that the instruction uses, or NULL */
} Shortcut;

static inline bool has_zero_byte(uint32_t word) {
  return (word - 0x01010101u) & ~word & 0x80808080u;
}

static ALWAYS_INLINE Shortcut known_if(bool known, uint32_t id_words) {
  return (Shortcut){known, 0, id_words, NULL};
}

static ALWAYS_INLINE Shortcut ends_in_string(Inst inst, uint32_t word) {
  while (word < inst.count && !has_zero_byte(inst.words[word])) word++;
  return known_if(word + 1 == inst.count, 0);
}

/* A decoration with no parameter, or with one integer. */
static ALWAYS_INLINE Shortcut ends_in_decoration(Inst inst, uint32_t word) {
  if (inst.count <= word) return known_if(false, 0);
  const Symbol *symbol = find_enumerant(SPVK_KIND_Decoration, inst.words[word]);
  const uint32_t given = inst.count - word - 1;
  const bool known =
      symbol && given == symbol->operand_count &&
      (!given || (given == 1 && symbol_operands(symbol)->kind == SPVK_KIND_LiteralInteger));
  return (Shortcut){known, SPVK_KIND_Decoration, 0, symbol};
}

/* A storage class, and then from `least` to one id. */
static ALWAYS_INLINE Shortcut has_storage_class(Inst inst, uint32_t word, uint32_t least) {
  const uint32_t ids = inst.count - word - 1;
  if (ids < least || ids > 1) return known_if(false, 0);
  const Symbol *symbol = find_enumerant(SPVK_KIND_StorageClass, inst.words[word]);
  return (Shortcut){symbol && !symbol->operand_count, SPVK_KIND_StorageClass, ids << (word + 1),
                    symbol};
}

static ALWAYS_INLINE bool is_one_word_number(const Decoder *decoder, uint32_t type_id) {
  const Def *type = ids_find(decoder->ids, type_id);
  return (type->opcode == OpTypeInt || type->opcode == OpTypeFloat) &&
         decoder->binary->words[type->at + 2] == 32;
}

static ALWAYS_INLINE Shortcut find_shortcut(const Decoder *decoder, Inst inst) {
  switch (inst.opcode) {
  case OpName: return ends_in_string(inst, 2);
  case OpMemberName: return ends_in_string(inst, 3);
  case OpDecorate: return ends_in_decoration(inst, 2);
  case OpMemberDecorate: return ends_in_decoration(inst, 3);
  case OpCapability: {
    const Symbol *symbol =
        inst.count == 2 ? find_enumerant(SPVK_KIND_Capability, inst.words[1]) : NULL;
    return (Shortcut){symbol, SPVK_KIND_Capability, 0, symbol};
  }
  case OpTypePointer: return has_storage_class(inst, 2, 1);
  case OpVariable: return has_storage_class(inst, 3, 0);
  case OpConstant:
    return known_if(inst.count == 4 && is_one_word_number(decoder, inst.words[1]), 0);
  case OpFunction: return known_if(inst.count == 5 && !inst.words[3], 1 << 4);
  case OpSelectionMerge: return known_if(inst.count == 3 && !inst.words[2], 0);
  case OpLoopMerge: return known_if(inst.count == 4 && !inst.words[3], 0);
  default: return known_if(false, 0);
  }
}

#endif
