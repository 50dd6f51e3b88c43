/* What is known of pointers: where they come from, and what instructions do through them. */
#ifndef ANALYSIS_POINTERS_H
#define ANALYSIS_POINTERS_H

#include "analysis/types.h"
#include "grammar/effects.h"

static inline bool is_logical_pointer(const Type *type) {
  return type->kind & POINTER && type->storage_class != StorageClass_PhysicalStorageBuffer;
}

/* The capability that lets pointers to a storage class vary, or 0 if there is none. */
static inline uint32_t variable_pointer_capability(uint32_t storage_class) {
  return storage_class == StorageClass_StorageBuffer ? Capability_VariablePointersStorageBuffer
         : storage_class == StorageClass_Workgroup   ? Capability_VariablePointers
                                                     : 0;
}

/* Whether nothing may write to a storage class. Uniform is not among these, since it holds
 * old-style storage buffers too. */
static inline bool is_read_only_class(uint32_t storage_class) {
  return storage_class == StorageClass_UniformConstant || storage_class == StorageClass_Input ||
         storage_class == StorageClass_PushConstant ||
         storage_class == StorageClass_ShaderRecordBufferKHR;
}

/* Access chains. */

static inline bool is_untyped_chain(uint32_t opcode) {
  return opcode == OpUntypedAccessChainKHR || opcode == OpUntypedInBoundsAccessChainKHR ||
         opcode == OpUntypedPtrAccessChainKHR || opcode == OpUntypedInBoundsPtrAccessChainKHR;
}

/* Whether an access chain has an Element operand. */
static inline bool is_element_chain(uint32_t opcode) {
  return opcode == OpPtrAccessChain || opcode == OpInBoundsPtrAccessChain ||
         opcode == OpUntypedPtrAccessChainKHR || opcode == OpUntypedInBoundsPtrAccessChainKHR;
}

/* The word of the pointer that an access chain or OpCopyObject starts from; otherwise 0. */
static inline uint32_t base_word(uint32_t opcode) {
  if (is_untyped_chain(opcode)) return 4;
  return opcode == OpCopyObject || opcode_is(opcode, CLASS(ACCESS_CHAIN)) ? 3 : 0;
}

/* The word of the first index that steps into a type. A raw chain counts bytes, so it has none. */
static inline uint32_t first_index_word(Inst chain) {
  if (chain.opcode == OpRawAccessChainNV) return chain.count;
  return base_word(chain.opcode) + 1 + is_element_chain(chain.opcode);
}

/* The type that the first index steps into. */
static inline const Type *indexed_type(const Types *types, Inst chain) {
  return is_untyped_chain(chain.opcode) ? type_named(types, chain.words[3])
                                        : type_of(types, chain.words[3])->element;
}

/* Origins. */

/* What has been traced, by slot. It starts zeroed, and its tables are made on first use. */
typedef struct {
  uint32_t *bases, *originals;
} PointerOrigins;

/* The pointer that another is derived from, by copies, and by access chains if asked. It gives
 * no_inst if memory ran out. */
Inst trace_pointer(PointerOrigins *origins, Arena *arena, const Module *module, uint32_t id,
                   bool through_chains);

/* Accesses. */

typedef struct {
  bool reads, writes;
  bool is_known; /* or else the two above are only the worst that could happen */
} PointerAccess;

/* What an instruction, which may be an extended one, does through a pointer at one of its words. */
PointerAccess pointer_access(const Module *module, Inst inst, uint32_t word);

/* The word of the one pointer that an instruction is known to write through, or 0. */
uint32_t written_pointer_word(const Module *module, Inst inst);

#endif
