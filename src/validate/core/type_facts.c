#include "validate/core/type_facts.h"

static TypeFacts own_facts(const Type *type) {
  switch (type->opcode) {
  case OpTypeImage:
  case OpTypeSampler: return REACHES_IMAGE_OR_SAMPLER | LACKS_NULL;
  case OpTypeSampledImage: return REACHES_SAMPLED_IMAGE | LACKS_NULL;
  case OpTypeEvent:
  case OpTypeDeviceEvent:
  case OpTypeReserveId:
  case OpTypeQueue: return REACHES_KERNEL_OPAQUE;
  case OpTypeOpaque:
  case OpTypePipe:
  case OpTypePipeStorage:
  case OpTypeNamedBarrier: return REACHES_KERNEL_OPAQUE | LACKS_NULL;
  case OpTypePointer:
  case OpTypeUntypedPointerKHR:
    return type->storage_class == StorageClass_PhysicalStorageBuffer ? LACKS_NULL : 0;
  case OpTypeTensorARM: return type->words[0] >> 16 > 4 ? 0 : LACKS_NULL; /* it needs a shape */
  default: return is_kind(type, SCALAR | (COMPOSITE & ~RUNTIME_ARRAY)) ? 0 : LACKS_NULL;
  }
}

static TypeFacts *gather_facts(Checker *c) {
  const Types *types = &c->types;
  const uint32_t count = c->module->types.count;
  TypeFacts *facts = ARENA_NEW(c->arena, TypeFacts, count);
  if (!facts) return NULL;
  for (uint32_t i = 1; i < count; i++) facts[i] = own_facts(&types->all[i]);
  for (uint32_t i = 1; i < count; i++) {
    const Type *type = &types->all[i];
    const TypeFacts inner = facts[type_index(types, type->element)] & ~MEMBERS_DIFFER;
    facts[i] |= is_kind(type, POINTER) ? inner & ~LACKS_NULL : inner;
    for (uint32_t member = 0; type->kind == STRUCT && member < type->count; member++) {
      const Type *part = member_type(types, type, member);
      facts[i] |= facts[type_index(types, part)] & ~MEMBERS_DIFFER;
      if (part != member_type(types, type, 0)) facts[i] |= MEMBERS_DIFFER;
    }
  }
  return facts;
}

TypeFacts facts_of_type(Checker *c, const Type *type) {
  static const char key = 0;
  TypeFacts **facts = kept_state(c, &key, sizeof *facts);
  if (facts && !*facts) *facts = gather_facts(c);
  return facts && *facts ? (*facts)[type_index(&c->types, type)] : 0;
}
