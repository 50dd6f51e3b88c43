#include "validate/core/memory_operands.h"

#include "validate/core/memory.h"
#include "validate/core/scopes.h"

enum {
  MASKS_WITH_OPERAND = MemoryAccess_Aligned | MemoryAccess_MakePointerAvailable |
                       MemoryAccess_MakePointerVisible | MemoryAccess_AliasScopeINTELMask |
                       MemoryAccess_NoAliasINTELMask
};

uint32_t after_memory_operands(Inst inst, uint32_t word) {
  return word < inst.count ? word + 1 + count_bits(inst.words[word] & MASKS_WITH_OPERAND) : word;
}

static void check_alignment(Checker *c, Inst inst, uint32_t alignment, MemoryAccess access) {
  if (!alignment || alignment & (alignment - 1))
    report(c, inst, RULE_MEMORY_OPERAND_ALIGNMENT,
           "the alignment must be a power of two, but is %u", alignment);
  if (access.pointer->storage_class != StorageClass_PhysicalStorageBuffer) return;
  const uint32_t needed = contents_of(c, access.data).largest_scalar;
  /* SPIRV-Tools asks nothing of a store through an untyped pointer. */
  if (alignment < needed)
    report_vuid(c, inst,
                inst.opcode == OpStore && access.pointer->kind == UNTYPED_POINTER
                    ? RULE_MEMORY_PHYSICAL_ALIGNMENT_STRICT
                    : RULE_MEMORY_PHYSICAL_ALIGNMENT,
                6314, "%T has a scalar of %u bytes, but %N promises an alignment of only %u",
                access.data, needed, alignment);
}

static void check_ordering(Checker *c, Inst inst, uint32_t mask, uint32_t bit, bool fits) {
  if (!fits)
    report(c, inst, RULE_MEMORY_OPERAND_DIRECTION, "%E is for %s, but here %N %s",
           SPVK_KIND_MemoryAccess, bit, bit == MemoryAccess_MakePointerVisible ? "reads" : "writes",
           bit == MemoryAccess_MakePointerVisible ? "writes" : "reads");
  else if (!(mask & MemoryAccess_NonPrivatePointer))
    report(c, inst, RULE_MEMORY_OPERAND_NON_PRIVATE, "%E needs NonPrivatePointer beside it",
           SPVK_KIND_MemoryAccess, bit);
}

static bool may_be_non_private(uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_Uniform:
  case StorageClass_Workgroup:
  case StorageClass_CrossWorkgroup:
  case StorageClass_Generic:
  case StorageClass_Image:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case NO_STORAGE_CLASS: return true;
  default: return false;
  }
}

void check_memory_operands(Checker *c, Inst inst, uint32_t word, MemoryAccess access) {
  const uint32_t mask = word < inst.count ? inst.words[word] : 0;
  const uint32_t storage_class = access.pointer->storage_class;
  if (mask & MemoryAccess_Aligned)
    check_alignment(c, inst, inst.words[++word], access);
  else if (storage_class == StorageClass_PhysicalStorageBuffer)
    report_vuid(c, inst, RULE_MEMORY_PHYSICAL_ALIGNMENT, 4708,
                "%N accesses PhysicalStorageBuffer, so it needs the Aligned memory operand");
  if (mask & MemoryAccess_MakePointerAvailable) {
    check_ordering(c, inst, mask, MemoryAccess_MakePointerAvailable,
                   access.directions & ACCESS_WRITES);
    check_memory_scope(c, inst, ++word);
  }
  if (mask & MemoryAccess_MakePointerVisible) {
    check_ordering(c, inst, mask, MemoryAccess_MakePointerVisible,
                   access.directions & ACCESS_READS);
    check_memory_scope(c, inst, ++word);
  }
  if (mask & MemoryAccess_NonPrivatePointer && !may_be_non_private(storage_class))
    report(c, inst, RULE_MEMORY_OPERAND_NON_PRIVATE,
           "NonPrivatePointer is for memory that invocations share, but %N accesses %E",
           SPVK_KIND_StorageClass, storage_class);
}
