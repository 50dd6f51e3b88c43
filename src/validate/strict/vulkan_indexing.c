/* Picking a descriptor out of an array at run time needs a capability for that sort of descriptor.
 */
#include "validate/core/image_types.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_indexing.def"

typedef struct {
  uint16_t capability, vuid;
} Need;

/* For a pointer to an array. All zeros for what any index may pick. */
static Need need_of(Checker *c, Inst array) {
  const Type *pointer = result_type(c, array);
  const Type *data =
      is_variable(array.opcode) ? variable_data_type(&c->types, array) : pointer->element;
  const Type *type = innermost_type(c, data);
  const uint32_t storage_class = pointer->storage_class;
  /* A parameter may also point to an array inside one buffer. */
  if (!is_kind(data, ARRAY) || (storage_class != StorageClass_UniformConstant &&
                                !is_variable(array.opcode) && !is_any_block(c->module, type)))
    return (Need){0, 0};
  if (storage_class == StorageClass_Uniform &&
      has_decoration(c->module, type->id, Decoration_Block))
    return (Need){Capability_UniformBufferArrayDynamicIndexing, 10127};
  if (storage_class == StorageClass_Uniform || storage_class == StorageClass_StorageBuffer)
    return (Need){Capability_StorageBufferArrayDynamicIndexing, 10129};
  if (storage_class != StorageClass_UniformConstant ||
      !is_kind(type, IMAGE | SAMPLER | SAMPLED_IMAGE))
    return (Need){0, 0};
  const Image *image = image_fields(c, type->kind == SAMPLED_IMAGE ? type->element : type);
  const bool is_storage = image->sampled == USED_AS_STORAGE;
  if (image->dim == Dim_SubpassData)
    return (Need){Capability_InputAttachmentArrayDynamicIndexing, 10131};
  if (image->dim == Dim_Buffer)
    return is_storage ? (Need){Capability_StorageTexelBufferArrayDynamicIndexing, 10133}
                      : (Need){Capability_UniformTexelBufferArrayDynamicIndexing, 10132};
  return is_storage ? (Need){Capability_StorageImageArrayDynamicIndexing, 10130}
                    : (Need){Capability_SampledImageArrayDynamicIndexing, 10128};
}

static bool picks_without_capability(Checker *c, Inst chain) {
  const uint32_t base = base_word(chain.opcode);
  if (!opcode_is(chain.opcode, CLASS(ACCESS_CHAIN)) || is_element_chain(chain.opcode) ||
      chain.opcode == OpRawAccessChainNV || base + 1 >= chain.count)
    return false;
  const Inst variable = original_pointer(c, chain.words[base]);
  if (!is_variable(variable.opcode) && variable.opcode != OpFunctionParameter) return false;
  const Inst index = inst_of(c->module, chain.words[base + 1]);
  const Need need = need_of(c, variable);
  return need.vuid && !declares(c, need.capability) && index.at &&
         !is_constant(c->module, index.opcode == OpCopyObject ? index.words[3] : result_id(index));
}

/* Whether the result still stands for the descriptor, or for a place in its memory. */
static bool hands_on(const Checker *c, Inst inst) {
  return shape_of(inst.opcode)->result_word == 2 && inst.opcode != OpFunctionCall &&
         is_kind(result_type(c, inst), inst.opcode == OpLoad
                                           ? IMAGE | SAMPLER | SAMPLED_IMAGE
                                           : IMAGE | SAMPLER | SAMPLED_IMAGE | POINTER);
}

static bool accesses_memory(const Checker *c, Inst inst, uint32_t word) {
  if (in_group(inst.opcode, GROUP_IMAGE_QUERY)) return false;
  switch (inst.opcode) {
  case OpArrayLength:
  case OpUntypedArrayLengthKHR:
  case OpPtrEqual:
  case OpPtrNotEqual:
  case OpPtrDiff:
  case OpFunctionCall: return false;
  case OpStore: return word == 1;
  default: return !only_describes(c, inst);
  }
}

static void report_pick(Checker *c, Inst access, Inst chain) {
  const uint32_t base = base_word(chain.opcode);
  const Inst variable = original_pointer(c, chain.words[base]);
  const Need need = need_of(c, variable);
  if (!first_time(c, RULE_DESCRIPTOR_DYNAMIC_INDEX, need.capability)) return;
  report_vuid(c, chain, RULE_DESCRIPTOR_DYNAMIC_INDEX, need.vuid,
              "%I picks a descriptor of %I, but is no constant; add OpCapability %E",
              chain.words[base + 1], variable.words[2], SPVK_KIND_Capability,
              (uint32_t)need.capability);
  note(c, access, "its memory is accessed");
}

/* `picks` has, by slot, the offset of the access chain that picked the descriptor behind a value.
 * For a function it is that of what the function returns. */
static void pass_arguments(const Module *module, uint32_t *picks, Inst call) {
  const Inst callee = inst_of(module, call.words[3]);
  if (callee.opcode != OpFunction) return;
  picks[slot_of(module, call.words[2])] = picks[slot_of(module, call.words[3])];
  Inst parameter = next_inst(module, callee);
  for (uint32_t word = 4; word < call.count; word++) {
    if (parameter.opcode == OpLine || parameter.opcode == OpNoLine)
      parameter = next_inst(module, parameter);
    if (parameter.opcode != OpFunctionParameter) return;
    const uint32_t pick = picks[slot_of(module, call.words[word])];
    if (pick) picks[slot_of(module, parameter.words[2])] = pick;
    parameter = next_inst(module, parameter);
  }
}

/* Tells whether the function picks any descriptor without the capability. */
static bool follow_picks(Checker *c, uint32_t *picks, const Function *function) {
  const Module *module = c->module;
  bool has_pick = false;
  FOR_EACH_INST(inst, module, function->span) {
    if (picks_without_capability(c, inst)) {
      picks[slot_of(module, inst.words[2])] = inst.at;
      has_pick = true;
    }
    FOR_EACH_ID_WORD(word, module, inst) {
      const uint32_t pick = picks[slot_of(module, inst.words[word])];
      if (!pick) continue;
      if (inst.opcode == OpReturnValue)
        picks[slot_of(module, function->id)] = pick;
      else if (hands_on(c, inst))
        picks[slot_of(module, inst.words[2])] = pick;
      else if (accesses_memory(c, inst, word))
        report_pick(c, inst, inst_at(module, pick));
    }
    if (inst.opcode == OpFunctionCall) pass_arguments(module, picks, inst);
  }
  return has_pick;
}

/* Results lead up the call graph, and arguments down, so it is walked once each way. */
void check_dynamic_indexing(Checker *c) {
  const Module *module = c->module;
  uint32_t *picks = c->vulkan ? ARENA_NEW(c->arena, uint32_t, module->ids.slot_count) : NULL;
  if (!picks) return;
  bool has_pick = false;
  for (uint32_t i = 0; i + 1 < module->functions.count; i++)
    has_pick |= follow_picks(c, picks, &module->functions.items[c->calls.order[i]]);
  for (uint32_t i = module->functions.count - 1; has_pick && i > 0; i--)
    follow_picks(c, picks, &module->functions.items[c->calls.order[i - 1]]);
}
