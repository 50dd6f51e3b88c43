/* The types of cooperative matrices and vectors, as a device lists them. */
#ifndef DEVICE_SURVEY_COMPONENTS_H
#define DEVICE_SURVEY_COMPONENTS_H

#include "device/survey/survey.h"

/* Values of VkComponentTypeKHR. */
enum {
  COMPONENT_FLOAT16 = 0,
  COMPONENT_FLOAT32 = 1,
  COMPONENT_SINT8 = 3,
  COMPONENT_UINT8 = 7,
  COMPONENT_BFLOAT16 = 1000141000,
  COMPONENT_E4M3 = 1000491002,
  COMPONENT_E5M2 = 1000491003
};

typedef enum { SIGN_OF_TYPE, SIGN_EITHER, SIGN_SIGNED, SIGN_UNSIGNED } Sign;

/* Whether a scalar type is a listed one. One that is newer than this code passes for any. */
static inline bool is_component(const Type *scalar, Sign sign, uint32_t listed) {
  if (is_kind(scalar, INT_SCALAR) && scalar->width >= 8) {
    const uint32_t step = lowest_bit(scalar->width / 8);
    if (sign == SIGN_OF_TYPE) sign = scalar->kind == SINT_SCALAR ? SIGN_SIGNED : SIGN_UNSIGNED;
    return (sign != SIGN_UNSIGNED && listed == COMPONENT_SINT8 + step) ||
           (sign != SIGN_SIGNED && listed == COMPONENT_UINT8 + step);
  }
  if (scalar->kind != FLOAT_SCALAR) return true;
  switch (scalar->encoding) {
  case SPVK_ENCODING_IEEE: return listed == COMPONENT_FLOAT16 + scalar->width / 32;
  case FPEncoding_BFloat16KHR: return listed == COMPONENT_BFLOAT16;
  case FPEncoding_Float8E4M3EXT: return listed == COMPONENT_E4M3;
  case FPEncoding_Float8E5M2EXT: return listed == COMPONENT_E5M2;
  default: return true;
  }
}

typedef bool EntryTest(const DeviceEntry *entry, const void *wanted);

/* Says that `inst` needs an entry that passes a test, in one of a set of EntryLists. Where the
 * device has told of none of those lists, that goes unchecked. */
static inline void need_entry(Survey *s, Inst inst, Need need, uint32_t lists, EntryTest *test,
                              const void *wanted) {
  bool lacks = s->device->is_baseline;
  for (uint32_t i = 0; i < s->device->entries.count; i++) {
    const DeviceEntry *entry = &s->device->entries.items[i];
    if (!(lists >> entry->list & 1)) continue;
    if (test(entry, wanted)) return;
    lacks = true;
  }
  if (lacks) need_figure(s, inst, need, 1);
}

/* The type of an instruction's result or of one of its operands that is of some kinds, or NULL. */
static inline const Type *type_involved(const Survey *s, Inst inst, Kinds kinds, uint32_t opcode) {
  FOR_EACH_ID_WORD(word, s->module, inst) {
    const bool is_result = word == 1 && shape_of(inst.opcode)->result_word == 2;
    const Type *type = is_result ? type_named(s->types, inst.words[1]) : type_at(s, inst, word);
    if (is_kind(type, kinds) && (!opcode || type->opcode == opcode)) return type;
  }
  return NULL;
}

#endif
