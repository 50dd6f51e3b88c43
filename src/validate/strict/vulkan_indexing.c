/* Picking a descriptor out of an array at run time needs a capability for that sort of descriptor.
 */
#include "validate/core/image_types.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_indexing.def"

typedef struct {
  uint16_t capability, vuid;
} Need;

/* All zeros for what any index may pick. */
static Need need_of(Checker *c, Inst variable) {
  const Type *type = innermost_type(c, variable_data_type(&c->types, variable));
  const uint32_t storage_class = variable.words[3];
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
  if (!is_variable(variable.opcode) || !is_kind(variable_data_type(&c->types, variable), ARRAY))
    return false;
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
  if (inst.opcode >= OpImageQueryFormat && inst.opcode <= OpImageQuerySamples) return false;
  switch (inst.opcode) {
  case OpArrayLength:
  case OpUntypedArrayLengthKHR:
  case OpPtrEqual:
  case OpPtrNotEqual:
  case OpPtrDiff:
  case OpFunctionCall:
  case OpReturnValue: return false;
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

void check_dynamic_indexing(Checker *c) {
  const Module *module = c->module;
  /* By slot: the offset of the access chain that picked the descriptor behind a value. */
  uint32_t *picks = c->vulkan ? ARENA_NEW(c->arena, uint32_t, module->ids.slot_count) : NULL;
  if (!picks) return;
  bool any = false;
  FOR_EACH_INST(inst, module, module->sections[SECTION_FUNCTIONS]) {
    if (picks_without_capability(c, inst)) {
      picks[slot_of(module, inst.words[2])] = inst.at;
      any = true;
    }
    for (uint32_t word = 1; any && word < inst.count; word++) {
      const uint32_t pick =
          is_id_word(module, inst, word) ? picks[slot_of(module, inst.words[word])] : 0;
      if (!pick) continue;
      if (hands_on(c, inst))
        picks[slot_of(module, inst.words[2])] = pick;
      else if (accesses_memory(c, inst, word))
        report_pick(c, inst, inst_at(module, pick));
    }
  }
}
