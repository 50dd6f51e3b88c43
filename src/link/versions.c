/* Rewrites what an input uses and the version of the result no longer has. */
#include "ir/flow.h"
#include "link/linker.h"

static void move_to_storage_buffer(Ir *ir, Node *pointer) {
  const Node *old = ir_type(ir, pointer);
  Node *type = ir_copy(ir, old);
  ir_set(type, POINTER_STORAGE, as_literal(StorageClass_StorageBuffer));
  ir_insert(ir, ir_section(ir, SECTION_GLOBALS), ir_next(ir, old), type);
  ir_copy_decorations(ir, old, type);
  ir_set_type(pointer, ir_unique(ir, type));
}

/* A mark is 1 for a BufferBlock struct and for arrays of them. */
static void replace_buffer_blocks(Ir *ir) {
  FOR_EACH_IN_SECTION(node, ir, SECTION_GLOBALS) {
    const bool is_array = node->opcode == OpTypeArray || node->opcode == OpTypeRuntimeArray;
    Node *note = ir_find_decoration(ir, node, NO_MEMBER, Decoration_BufferBlock);
    node->mark = is_array ? ir_operand(ir, node, 0)->mark : ir_exists(note);
    if (ir_exists(note)) {
      ir_undecorate(ir, node, NO_MEMBER, Decoration_BufferBlock);
      ir_decorate(ir, node, NO_MEMBER, Decoration_Block, NO_OPERANDS);
    }
    if (node->opcode != OpVariable || ir_storage(ir, node) != StorageClass_Uniform ||
        !ir_pointee(ir, node)->mark)
      continue;
    ir_set(node, VARIABLE_STORAGE, as_literal(StorageClass_StorageBuffer));
    move_to_storage_buffer(ir, node);
  }
}

static void follow_base(Ir *ir, Node *node) {
  if (ir_storage(ir, node) == StorageClass_Uniform &&
      ir_storage(ir, ir_operand(ir, node, 0)) == StorageClass_StorageBuffer)
    move_to_storage_buffer(ir, node);
}

static void branch_plainly(Ir *ir, Node *branch) {
  Node *block = ir_parent(ir, branch);
  const Node *target = ir_operand(ir, branch, 1);
  if (target != ir_operand(ir, branch, 2)) return;
  ir_rewrite(ir, branch, OpBranch, OPERANDS(as_id(target)));
  if (!is_header(block) || is_loop_header(block)) return;
  /* The construct stays, as blocks inside it may leave it early. */
  const Node *zero = ir_uint(ir, 0);
  ir_rewrite(ir, branch, OpSwitch, OPERANDS(as_id(zero), as_id(target)));
}

static void raise_instruction(Ir *ir, Node *node) {
  const bool is_1_6 = ir->version >= SPVK_SPIRV_VERSION(1, 6);
  switch (node->opcode) {
  case OpAccessChain:
  case OpInBoundsAccessChain:
  case OpPtrAccessChain:
  case OpCopyObject: follow_base(ir, node); break;
  case OpAtomicCompareExchangeWeak: node->opcode = OpAtomicCompareExchange; break;
  case OpLessOrGreater: node->opcode = is_1_6 ? OpFOrdNotEqual : OpLessOrGreater; break;
  case OpBranchConditional:
    if (is_1_6) branch_plainly(ir, node);
    break;
  default: break;
  }
}

bool raise_version(Linker *linker) {
  Ir *ir = &linker->ir;
  bool differs = false;
  for (uint32_t i = 0; i < linker->count; i++) differs |= linker->inputs[i].version != ir->version;
  if (!differs || ir->version < SPVK_SPIRV_VERSION(1, 4)) return false;
  linker->needs_new_interfaces = true;
  replace_buffer_blocks(ir);
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) raise_instruction(ir, node);
  return true;
}
