/* Makes the pointers to memory with an explicit layout untyped, one storage class at a time. */
#include "edit/features/edits.h"
#include "ir/notes.h"
#include "ir/preamble.h"
#include "ir/types.h"

/* A bit for the storage class of a typed pointer, if it is one that may be untyped. */
static uint32_t class_bit(const Node *type) {
  static const uint32_t classes[] = {StorageClass_Workgroup, StorageClass_StorageBuffer,
                                     StorageClass_Uniform, StorageClass_PushConstant,
                                     StorageClass_PhysicalStorageBuffer};
  for (uint32_t i = 0; type->opcode == OpTypePointer && i < COUNT_OF(classes); i++)
    if (ir_literal(type, POINTER_STORAGE) == classes[i]) return 1u << i;
  return 0;
}

enum { WORKGROUP_BIT = 1, UNIFORM_BIT = 4, EVERY_CLASS = 31 };

static uint32_t untyped_form(uint32_t opcode) {
  switch (opcode) {
  case OpAccessChain: return OpUntypedAccessChainKHR;
  case OpInBoundsAccessChain: return OpUntypedInBoundsAccessChainKHR;
  case OpPtrAccessChain: return OpUntypedPtrAccessChainKHR;
  case OpInBoundsPtrAccessChain: return OpUntypedInBoundsPtrAccessChainKHR;
  case OpArrayLength: return OpUntypedArrayLengthKHR;
  default: return OpNop;
  }
}

/* Whether an instruction means the same without the pointee, or can be told of it. */
static bool can_do_without_types(const Node *node) {
  switch (node->opcode) {
  case OpEntryPoint:
  case OpVariable:
  case OpFunction:
  case OpFunctionCall:
  case OpReturnValue:
  case OpLoad:
  case OpStore:
  case OpPhi:
  case OpSelect:
  case OpCopyObject:
  case OpCompositeConstruct:
  case OpCompositeInsert:
  case OpConstantComposite:
  case OpBitcast:
  case OpConvertPtrToU:
  case OpPtrEqual:
  case OpPtrNotEqual: return true;
  case OpCopyMemory: /* it may become a load, which makes nothing available, and a store */
    return end_of_memory_operands(node, 2) < node->count ||
           !(ir_literal(node, 2) &
             (MemoryAccess_MakePointerAvailable | MemoryAccess_MakePointerVisible));
  default:
    return untyped_form(node->opcode) || is_note(node) || ir_is_debug_info(node) ||
           (opcode_is(node->opcode, CLASS(ATOMIC)) && node->opcode != OpAtomicFlagClear &&
            node->opcode != OpAtomicFlagTestAndSet);
  }
}

/* Shared memory has a layout only if its variables are blocks. */
static bool has_workgroup_blocks(const Ir *ir) {
  bool has_blocks = false;
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS) {
    if (global->opcode != OpVariable || ir_storage(ir, global) != StorageClass_Workgroup) continue;
    if (!(ir_pointee(ir, global)->traits & TRAIT_BLOCK)) return false;
    has_blocks = true;
  }
  return has_blocks;
}

static uint32_t convertible_classes(Job *job) {
  const Ir *ir = &job->ir;
  uint32_t classes = has_workgroup_blocks(ir) ? EVERY_CLASS : EVERY_CLASS & ~WORKGROUP_BIT;
  FOR_EACH_NODE(node, ir) {
    if (node->opcode == OpTypeStruct && node->traits & TRAIT_BUFFER_BLOCK &&
        classes & UNIFORM_BIT) {
      classes &= ~(uint32_t)UNIFORM_BIT;
      job_warning(job, RULE_EDIT_LEFT_WHOLE, node,
                  "pointers to Uniform stay typed, as only their type tells of this BufferBlock");
    }
    if (can_do_without_types(node)) continue;
    FOR_EACH_ID(i, node) {
      const Node *type = ir_type(ir, ir_operand(ir, node, i));
      if (!(class_bit(type) & classes)) continue;
      classes &= ~class_bit(type);
      job_warning(job, RULE_EDIT_LEFT_WHOLE, node,
                  "pointers to %E stay typed, as this instruction needs their type",
                  SPVK_KIND_StorageClass, ir_literal(type, POINTER_STORAGE));
    }
  }
  return classes;
}

static void insert_operand(Ir *ir, Node *node, uint32_t opcode, uint32_t at, const Node *type) {
  ir_add(ir, node, as_id(type));
  for (uint32_t i = node->count - 1u; i > at; i--) ir_set(node, i, ir_get(node, i - 1));
  ir_set(node, at, as_id(type));
  node->opcode = (uint16_t)opcode;
}

/* Between two untyped pointers, nothing would say how much to copy. */
static void split_copy(Ir *ir, Node *copy) {
  const Node *source = ir_operand(ir, copy, 1);
  const uint32_t second_mask = end_of_memory_operands(copy, 2);
  Node *load =
      ir_emit(cursor_before(ir, copy), OpLoad, ir_pointee(ir, source), OPERANDS(as_id(source)));
  ir_add_from(ir, load, copy, second_mask < copy->count ? second_mask : 2);
  ir_truncate(copy, second_mask);
  ir_set(copy, 1, as_id(load));
  copy->opcode = OpStore;
}

static void spell_out_types(Ir *ir, Node *node, uint32_t classes) {
  const Node *pointer = node->opcode == OpVariable ? node : ir_operand(ir, node, 0);
  if (!(class_bit(ir_type(ir, pointer)) & classes)) return;
  if (node->opcode == OpVariable)
    insert_operand(ir, node, OpUntypedVariableKHR, 1, ir_pointee(ir, node));
  else if (untyped_form(node->opcode))
    insert_operand(ir, node, untyped_form(node->opcode), 0, ir_pointee(ir, pointer));
  else if (node->opcode == OpCopyMemory &&
           class_bit(ir_type(ir, ir_operand(ir, node, 1))) & classes)
    split_copy(ir, node);
}

void make_pointers_untyped(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  const uint32_t classes = convertible_classes(job);
  bool has_changed = false;
  FOR_EACH_NODE(node, ir) spell_out_types(ir, node, classes);
  FOR_EACH_IN_SECTION(type, ir, SECTION_GLOBALS) {
    if (!(class_bit(type) & classes)) continue;
    ir_rewrite(ir, type, OpTypeUntypedPointerKHR, OPERANDS(ir_get(type, POINTER_STORAGE)));
    type->flags &= (uint8_t)~NODE_DECLARED_AHEAD;
    FOR_EACH_NOTE(note, ir, type)
      if (is_name_note(note)) ir_remove(ir, note);
    ir_unique(ir, type);
    has_changed = true;
  }
  if (!has_changed) return;
  ir_merge_twins(ir, false); /* the types of functions may have become the same */
  FOR_EACH_NODE(node, ir)
    if (node->opcode == OpBitcast && is_pointer_type(ir_type(ir, node)) &&
        ir_type(ir, node) == ir_type(ir, ir_operand(ir, node, 0)))
      node->opcode = OpCopyObject;
  ir_declare_capability(ir, Capability_UntypedPointersKHR);
  ir_declare_extension(ir, SPV_KHR_untyped_pointers);
}
