/* Strict rules for variables, pointers and what goes through them. */
#include "validate/core/block_structs.h"
#include "validate/core/memory.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/core_memory.def"

static void check_target(Checker *c, Inst inst, uint32_t word) {
  const uint32_t storage_class = operand_type(c, inst, word)->storage_class;
  if (is_read_only_class(storage_class))
    report(c, inst, RULE_MEMORY_READ_ONLY_TARGET,
           "%N writes through %I to %E memory, which is read-only", inst.words[word],
           SPVK_KIND_StorageClass, storage_class);
}

static void check_copy(Checker *c, Inst inst) {
  for (uint32_t word = 1; word <= 2; word++) {
    const Type *data = operand_type(c, inst, word)->element;
    if (data->contains & RUNTIME_ARRAY)
      report(c, inst, RULE_MEMORY_COPY_UNSIZED, "%N needs a fixed size, but %O points to %T", word,
             data);
  }
}

static void check_undefined(Checker *c, Inst inst) {
  if (c->memory->restricted && is_logical_pointer(result_type(c, inst)) &&
      !declares(c, Capability_VariablePointersStorageBuffer))
    report(c, inst, RULE_POINTER_UNDEFINED, "%N cannot make %T, which is a logical pointer",
           result_type(c, inst));
}

static bool is_laid_out(uint32_t storage_class) {
  return storage_class == StorageClass_Uniform || storage_class == StorageClass_StorageBuffer ||
         storage_class == StorageClass_PhysicalStorageBuffer ||
         storage_class == StorageClass_PushConstant;
}

static void check_stride(Checker *c, Inst inst) {
  const Type *base = operand_type(c, inst, 3);
  if (is_laid_out(base->storage_class) && declares(c, Capability_Shader) &&
      !has_decoration(c->module, base->id, Decoration_ArrayStride))
    report(c, inst, RULE_ACCESS_CHAIN_IN_BOUNDS_STRIDE,
           "%N needs a stride for %O; decorate the base's type %I with ArrayStride", 4, base->id);
}

static void check_constant_chain(Checker *c, Inst inst) {
  const uint32_t opcode = inst.words[3];
  const bool has_element = opcode == OpPtrAccessChain || opcode == OpInBoundsPtrAccessChain;
  if (!has_element && opcode != OpAccessChain && opcode != OpInBoundsAccessChain) return;
  if (inst.count < 5) return;
  const Type *result = expect_result(c, inst, TYPED_POINTER);
  const Type *base = expect_operand(c, inst, 4, TYPED_POINTER), *part = base->element;
  for (uint32_t word = 5; word < inst.count; word++) {
    uint64_t index = 0;
    expect_operand(c, inst, word, INT_SCALAR);
    if (has_element && word == 5) continue;
    const bool fits = part->kind == STRUCT
                          ? int_constant(&c->types, inst.words[word], &index) && index < part->count
                          : is_kind(part, COMPOSITE);
    if (!fits) {
      report(c, inst, RULE_CONSTANT_ACCESS_CHAIN, "%I picks no part of %T", inst.words[word], part);
      return;
    }
    part = member_type(&c->types, part, (uint32_t)index);
  }
  if (result->element != part || result->storage_class != base->storage_class)
    report(c, inst, RULE_CONSTANT_ACCESS_CHAIN, "the chain leads to %T in %E, but its result is %T",
           part, SPVK_KIND_StorageClass, base->storage_class, result);
}

static void check_float_width(Checker *c, Inst inst) {
  static const uint16_t needs[][2] = {
      {Capability_AtomicFloat16MinMaxEXT, Capability_AtomicFloat16AddEXT},
      {Capability_AtomicFloat32MinMaxEXT, Capability_AtomicFloat32AddEXT},
      {Capability_AtomicFloat64MinMaxEXT, Capability_AtomicFloat64AddEXT}};
  const Type *result = result_type(c, inst);
  if (declares(c, Capability_Shader) || result->kind != FLOAT_SCALAR || result->width > 64) return;
  const uint32_t capability = needs[result->width / 32][inst.opcode == OpAtomicFAddEXT];
  if (!declares(c, capability))
    report(c, inst, RULE_ATOMIC_FLOAT_CAPABILITY, "%N works on %T; add OpCapability %E", result,
           SPVK_KIND_Capability, capability);
}

static void visit(Checker *c, Inst inst) {
  const uint32_t written = written_pointer_word(c->module, inst);
  if (written && inst.opcode != OpStore) check_target(c, inst, written);
  switch (inst.opcode) {
  case OpCopyMemory: check_copy(c, inst); break;
  case OpConstantComposite:
  case OpSpecConstantComposite:
    if (result_type(c, inst)->kind == RUNTIME_ARRAY)
      report(c, inst, RULE_CONSTANT_UNSIZED, "%N cannot build %T, whose length is not fixed",
             result_type(c, inst));
    break;
  case OpVariable:
    if (inst.words[3] == StorageClass_PushConstant && inst.count > 4 && !c->vulkan)
      report(c, inst, RULE_VARIABLE_PUSH_INITIALIZER,
             "%I has an initializer, which the PushConstant storage class does not take",
             inst.words[2]);
    break;
  case OpSpecConstantOp: check_constant_chain(c, inst); break;
  case OpUndef: check_undefined(c, inst); break;
  case OpInBoundsPtrAccessChain: check_stride(c, inst); break;
  case OpAtomicFAddEXT:
  case OpAtomicFMinEXT:
  case OpAtomicFMaxEXT: check_float_width(c, inst); break;
  default: break;
  }
}

static void check_buffer_styles(Checker *c) {
  const Module *module = c->module;
  Inst by_class = no_inst(module), by_decoration = by_class;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Inst variable = inst_at(module, module->variables.items[i]);
    const Type *block = without_descriptor_array(variable_data_type(&c->types, variable));
    if (variable.words[3] == StorageClass_StorageBuffer) by_class = variable;
    if (variable.words[3] == StorageClass_Uniform && is_buffer_block(module, block))
      by_decoration = variable;
  }
  if (!by_class.at || !by_decoration.at) return;
  report(c, by_decoration, RULE_VARIABLE_BUFFER_MIX,
         "%I is a Uniform BufferBlock, but %I is in StorageBuffer; make both StorageBuffer blocks",
         by_decoration.words[2], by_class.words[2]);
  note_definition(c, by_class.words[2]);
}

void check_strict_memory(Checker *c) {
  walk_sound_instructions(c, visit);
  check_buffer_styles(c);
}
