#include "validate/core/memory_semantics.h"

#include "validate/core/scopes.h"

enum {
  ACQUIRE = MemorySemantics_Acquire,
  RELEASE = MemorySemantics_Release,
  SEQUENTIAL = MemorySemantics_SequentiallyConsistent,
  ACQUIRING = ACQUIRE | MemorySemantics_AcquireRelease,
  RELEASING = RELEASE | MemorySemantics_AcquireRelease,
  ORDERS = ACQUIRING | RELEASING | SEQUENTIAL,
  VULKAN_STORAGE = MemorySemantics_UniformMemory | MemorySemantics_WorkgroupMemory |
                   MemorySemantics_ImageMemory | MemorySemantics_OutputMemory,
  VULKAN_MODEL_BITS = MemorySemantics_OutputMemory | MemorySemantics_MakeAvailable |
                      MemorySemantics_MakeVisible | MemorySemantics_Volatile
};

/* The name of the lowest bit. */
static const char *bit_name(uint32_t bits) {
  return enumerant_name(SPVK_KIND_MemorySemantics, bits & (0u - bits));
}

/* The Vulkan memory model brings Vulkan's rules on order to any environment. */
static bool has_vulkan_orders(const Checker *c) {
  return c->vulkan || c->module->memory_model == MemoryModel_Vulkan;
}

static void check_capabilities(Checker *c, Inst inst, uint32_t bits) {
  if (bits & MemorySemantics_UniformMemory && !declares(c, Capability_Shader))
    report(c, inst, RULE_SEMANTICS_CAPABILITY,
           "the semantics of %N have UniformMemory; add OpCapability Shader");
  if (bits & VULKAN_MODEL_BITS && lacks_vulkan_model(c))
    report(c, inst, RULE_SEMANTICS_CAPABILITY,
           "the semantics of %N have %s; add OpCapability VulkanMemoryModel",
           bit_name(bits & VULKAN_MODEL_BITS));
}

static void forbid_orders(Checker *c, Inst inst, uint32_t found, uint32_t vuid, const char *role) {
  if (found)
    report_vuid(c, inst, RULE_SEMANTICS_ORDER, vuid, "%N only %s, so its order cannot be %s", role,
                bit_name(found));
}

static void check_order_suits_instruction(Checker *c, Inst inst, uint32_t order) {
  switch (inst.opcode) {
  case OpAtomicLoad: forbid_orders(c, inst, order & RELEASING, 10868, "reads"); break;
  case OpAtomicStore: forbid_orders(c, inst, order & ACQUIRING, 10867, "writes"); break;
  case OpAtomicFlagClear: forbid_orders(c, inst, order & ACQUIRING, 0, "writes"); break;
  case OpControlBarrierArriveEXT:
    if (has_vulkan_orders(c)) forbid_orders(c, inst, order & ~RELEASE, 13556, "releases");
    break;
  case OpControlBarrierWaitEXT:
    if (has_vulkan_orders(c)) forbid_orders(c, inst, order & ~ACQUIRE, 13557, "acquires");
    break;
  case OpMemoryBarrier:
    if (!order && has_vulkan_orders(c))
      report_vuid(c, inst, RULE_SEMANTICS_ORDER, 10869,
                  "a relaxed %N does nothing; Vulkan needs Acquire, Release or AcquireRelease");
    break;
  default: break;
  }
}

static void check_vulkan_order(Checker *c, Inst inst, uint32_t bits, uint32_t scope) {
  const uint32_t order = bits & ORDERS, storage = bits & VULKAN_STORAGE;
  if (order & SEQUENTIAL)
    report(c, inst, RULE_SEMANTICS_SEQUENTIAL,
           "%N is SequentiallyConsistent, but the strongest order in Vulkan is AcquireRelease");
  else if (order && !storage)
    report_vuid(c, inst, RULE_SEMANTICS_STORAGE, 10870,
                "%N has the order %s, but no memory to order; add UniformMemory, WorkgroupMemory, "
                "ImageMemory or OutputMemory",
                bit_name(order));
  if (storage && !order)
    report_vuid(c, inst, RULE_SEMANTICS_STORAGE, 10871,
                "%N names %s, but no order for it; add Acquire, Release or AcquireRelease",
                bit_name(storage));
  if (order && scope == Scope_Invocation)
    report(c, inst, RULE_SEMANTICS_INVOCATION,
           "in Vulkan, %N must be relaxed at the Invocation scope, but has the order %s",
           bit_name(order));
}

static void check_vulkan_model_bits(Checker *c, Inst inst, uint32_t bits) {
  if (bits & MemorySemantics_MakeAvailable && !(bits & RELEASING))
    report_vuid(c, inst, RULE_SEMANTICS_AVAILABILITY, 10872,
                "%N has MakeAvailable, so its order must be Release or AcquireRelease");
  if (bits & MemorySemantics_MakeVisible && !(bits & ACQUIRING))
    report_vuid(c, inst, RULE_SEMANTICS_AVAILABILITY, 10873,
                "%N has MakeVisible, so its order must be Acquire or AcquireRelease");
  if (bits & MemorySemantics_Volatile && !opcode_is(inst.opcode, CLASS(ATOMIC)))
    report(c, inst, RULE_SEMANTICS_VOLATILE, "%N has Volatile semantics, which are for atomics");
}

/* True if the bits are known. */
static bool check_semantics(Checker *c, Inst inst, uint32_t word, uint32_t scope, uint32_t *bits) {
  const bool may_specialize = declares(c, Capability_CooperativeMatrixNV);
  if (!check_control_operand(c, inst, word, may_specialize, bits)) return false;
  const uint32_t order = *bits & ORDERS;
  check_capabilities(c, inst, *bits);
  if (order & (order - 1)) {
    report(c, inst, RULE_SEMANTICS_ONE_ORDER, "%O of %N must have one order, but has %s and %s",
           word, bit_name(order), bit_name(order & (order - 1)));
    return false;
  }
  check_order_suits_instruction(c, inst, order);
  if (has_vulkan_orders(c)) check_vulkan_order(c, inst, *bits, scope);
  check_vulkan_model_bits(c, inst, *bits);
  return true;
}

void check_scope_and_semantics(Checker *c, Inst inst, uint32_t word) {
  uint32_t bits;
  check_semantics(c, inst, word + 1, check_memory_scope(c, inst, word), &bits);
}

static void forbid_beyond_equal(Checker *c, Inst inst, uint32_t extra, uint32_t vuid) {
  if (extra)
    report_vuid(c, inst, RULE_SEMANTICS_UNEQUAL, vuid,
                "the Unequal semantics of %N have %s, which goes beyond the Equal semantics",
                bit_name(extra));
}

void check_scope_and_both_semantics(Checker *c, Inst inst, uint32_t word) {
  const uint32_t scope = check_memory_scope(c, inst, word);
  uint32_t equal, unequal;
  const bool knows_equal = check_semantics(c, inst, word + 1, scope, &equal);
  if (!check_semantics(c, inst, word + 2, scope, &unequal)) return;
  if (unequal & RELEASING)
    report_vuid(c, inst, RULE_SEMANTICS_UNEQUAL, 10875,
                "%N writes nothing when it fails, so its Unequal order cannot be %s",
                bit_name(unequal & RELEASING));
  if (!knows_equal) return;
  const uint32_t covered = equal & SEQUENTIAL ? ACQUIRE | SEQUENTIAL : equal & ORDERS ? ACQUIRE : 0;
  forbid_beyond_equal(c, inst, unequal & (ACQUIRE | SEQUENTIAL) & ~covered, 10876);
  if (has_vulkan_orders(c)) forbid_beyond_equal(c, inst, unequal & ~equal & VULKAN_STORAGE, 10877);
  forbid_beyond_equal(c, inst, unequal & ~equal & MemorySemantics_MakeVisible, 10878);
  if ((equal ^ unequal) & MemorySemantics_Volatile)
    report_vuid(c, inst, RULE_SEMANTICS_UNEQUAL, 10879,
                "both semantics of %N must be Volatile or neither, but only %s is",
                equal & MemorySemantics_Volatile ? "Equal" : "Unequal");
}
