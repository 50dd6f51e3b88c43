/* Floats in encodings other than IEEE's are for storing, converting and a few products. */
#include "validate/expect.h"

#include "validate/extensions/special_floats.def"

enum { SPECIAL_FLOATS = HAS_BFLOAT16 | HAS_FLOAT8 | HAS_MICRO_FLOAT };

/* Opcodes from `first` to `last` need IEEE floats in `word`, where 1 stands for the result. */
static const struct {
  uint16_t first, last, word;
} limits[] = {
    {OpFNegate, OpDot, 1},
    {OpFmaKHR, OpFmaKHR, 1},
    {OpIsNan, OpUnordered, 3},
    {OpFOrdEqual, OpFUnordGreaterThanEqual, 3},
    {OpAtomicLoad, OpAtomicLoad, 1},
    {OpAtomicStore, OpAtomicStore, 4},
    {OpAtomicExchange, OpAtomicExchange, 1},
    {OpAtomicFAddEXT, OpAtomicFAddEXT, 1},
    {OpAtomicFMinEXT, OpAtomicFMaxEXT, 1},
    {OpGroupNonUniformAllEqual, OpGroupNonUniformAllEqual, 4},
    {OpGroupNonUniformBroadcast, OpGroupNonUniformBroadcastFirst, 1},
    {OpGroupNonUniformShuffle, OpGroupNonUniformFMin, 1},
    {OpGroupNonUniformQuadBroadcast, OpGroupNonUniformQuadSwap, 1},
    {OpGroupNonUniformRotateKHR, OpGroupNonUniformRotateKHR, 1},
};

static bool declares_special_floats(const Checker *c) {
  static const uint16_t capabilities[] = {
      Capability_BFloat16TypeKHR, Capability_Float8EXT, Capability_Float6EXT,
      Capability_Float4EXT,       Capability_MXInt8EXT, Capability_Float8UnsignedE8M0EXT};
  for (size_t i = 0; i < COUNT_OF(capabilities); i++)
    if (declares(c, capabilities[i])) return true;
  return false;
}

static void forbid_special_floats(Checker *c, Inst inst, uint32_t word) {
  const Type *type = word == 1 ? result_type(c, inst) : operand_type(c, inst, word);
  const Traits forbidden = inst.opcode == OpDot ? SPECIAL_FLOATS & ~HAS_BFLOAT16 : SPECIAL_FLOATS;
  if (type->scalar->traits & forbidden)
    report(c, inst, RULE_FLOAT_ENCODING_USE,
           "%N cannot work on %T; convert it to an IEEE float first", type->scalar);
}

/* A walk of its own keeps this rare matter out of the checks of common instructions. */
void check_special_floats(Checker *c) {
  if (!declares_special_floats(c)) return;
  FOR_EACH_INST(inst, c->module, whole_module(c->module))
    for (size_t i = 0; i < COUNT_OF(limits); i++)
      if (inst.opcode >= limits[i].first && inst.opcode <= limits[i].last)
        forbid_special_floats(c, inst, limits[i].word);
}
