#include "specialize/arithmetic.h"

#include "module/decorations.h"

/* The bits of Folder.float_controls. The lowest four are a set of FPRoundingModes. */
enum { ROUNDINGS = 0xF, FLUSHES_DENORMALS = 1 << 4, IS_NOT_IEEE = 1 << 5 };

Numbers numbers_of_type(const Type *type) {
  const Type *scalar = type->scalar;
  Numbers numbers = {.columns = 1};
  if (!is_kind(type, SCALAR | VECTOR) || !fits_in_bits(scalar) || type->count > MOST_NUMBERS)
    return numbers;
  numbers.kind = scalar->kind == BOOL_SCALAR    ? NUMBER_BOOL
                 : scalar->kind == FLOAT_SCALAR ? NUMBER_FLOAT
                                                : NUMBER_INT;
  numbers.width = (uint8_t)scalar->width;
  numbers.rows = (uint8_t)type->count;
  if (numbers.kind == NUMBER_FLOAT) numbers.encoding = (uint8_t)number_encoding(scalar->encoding);
  return numbers;
}

Numbers numbers_in_value(const Folder *folder, const Value *value) {
  Numbers numbers = numbers_of_type(value->type);
  for (uint32_t i = 0; i < numbers.rows; i++) {
    const Value part = is_kind(value->type, VECTOR) ? part_of(folder, value, i) : *value;
    if (!scalar_bits(part, &numbers.bits[i])) numbers.rows = 0;
  }
  return numbers;
}

static uint8_t control_bit(uint32_t mode) {
  switch (mode) {
  case ExecutionMode_RoundingModeRTE: return 1 << FPRoundingMode_RTE;
  case ExecutionMode_RoundingModeRTZ: return 1 << FPRoundingMode_RTZ;
  case ExecutionMode_RoundingModeRTPINTEL: return 1 << FPRoundingMode_RTP;
  case ExecutionMode_RoundingModeRTNINTEL: return 1 << FPRoundingMode_RTN;
  case ExecutionMode_DenormFlushToZero: return FLUSHES_DENORMALS;
  case ExecutionMode_FloatingPointModeALTINTEL: return IS_NOT_IEEE;
  default: return 0;
  }
}

/* 16, 32 and 64 bits each have a place. */
static uint32_t control_place(uint32_t width) { return width / 32; }

static bool is_controlled_width(uint32_t width) {
  return width == 16 || width == 32 || width == 64;
}

/* A shader that asks for no rounding takes any, but a kernel then rounds to the nearest. */
void gather_float_controls(Folder *folder) {
  const Module *module = folder->types->module;
  const bool has_default = has_capability(module, Capability_Kernel);
  for (uint32_t index = 1; index < module->functions.count; index++) {
    const Function *function = &module->functions.items[index];
    uint8_t asked[COUNT_OF(folder->float_controls)] = {0};
    for (uint32_t i = 0; i < function->mode_count; i++) {
      const Inst mode = inst_at(module, module->modes.items[function->first_mode + i]);
      if (mode.count > 3 && is_controlled_width(mode.words[3]))
        asked[control_place(mode.words[3])] |= control_bit(mode.words[2]);
    }
    for (size_t i = 0; function->first_entry_point && i < COUNT_OF(asked); i++) {
      if (has_default && !(asked[i] & ROUNDINGS)) asked[i] |= 1 << FPRoundingMode_RTE;
      folder->float_controls[i] |= asked[i];
    }
  }
}

static uint32_t controls_of(const Folder *folder, const Numbers *numbers) {
  const bool applies = numbers->kind == NUMBER_FLOAT && numbers->encoding == ENCODING_PLAIN &&
                       is_controlled_width(numbers->width);
  return applies ? folder->float_controls[control_place(numbers->width)] : 0;
}

bool fold_spec_operation(const Folder *folder, Inst inst, const Numbers *operands, uint32_t count,
                         Numbers *result) {
  const Module *module = folder->types->module;
  const uint32_t id = inst.words[2], opcode = inst.words[3];
  const uint32_t controls = controls_of(folder, result) | controls_of(folder, &operands[0]);
  const Decoration *rounding = find_decoration(module, id, Decoration_FPRoundingMode);
  const uint32_t saturation = result->kind == NUMBER_FLOAT
                                  ? Decoration_SaturatedToLargestFloat8NormalConversionEXT
                                  : Decoration_SaturatedConversion;
  FoldMode mode = {.saturates = has_decoration(module, id, saturation),
                   .avoids_denormals = controls & FLUSHES_DENORMALS && opcode != OpQuantizeToF16,
                   .defines_all = true,
                   .is_rounding_explicit = rounding};
  uint32_t roundings =
      rounding ? 1u << rounding->value % 4 : controls_of(folder, result) & ROUNDINGS;
  if (!roundings) roundings = 1 << FPRoundingMode_RTE;
  mode.rounding = (uint8_t)lowest_bit(roundings);
  if (controls & IS_NOT_IEEE || !fold_core(opcode, mode, operands, count, result)) return false;
  while (roundings &= roundings - 1) {
    Numbers other = *result;
    mode.rounding = (uint8_t)lowest_bit(roundings);
    if (!fold_core(opcode, mode, operands, count, &other) ||
        memcmp(other.bits, result->bits, sizeof other.bits) != 0)
      return false;
  }
  return true;
}

bool shapes_operation(uint32_t decoration) {
  switch (decoration) {
  case Decoration_SaturatedConversion:
  case Decoration_SaturatedToLargestFloat8NormalConversionEXT:
  case Decoration_FPRoundingMode:
  case Decoration_FPFastMathMode:
  case Decoration_FPMaxErrorDecorationINTEL:
  case Decoration_NoContraction:
  case Decoration_NoSignedWrap:
  case Decoration_NoUnsignedWrap: return true;
  default: return false;
  }
}
