/* Joining an image with a sampler, taking it out again, and where the pair may go. */
#include "validate/core/image_types.h"

#include "validate/core/sampled_images.def"

static bool takes_sampled_image(const Checker *c, uint32_t opcode) {
  switch (opcode) {
  case OpSampledImage:
  case OpImageSampleImplicitLod:
  case OpImageSampleProjImplicitLod:
  case OpImageSampleExplicitLod:
  case OpImageSampleProjExplicitLod:
  case OpImageGather:
  case OpImageSampleDrefImplicitLod:
  case OpImageSampleProjDrefImplicitLod:
  case OpImageSampleDrefExplicitLod:
  case OpImageSampleProjDrefExplicitLod:
  case OpImageDrefGather:
  case OpImageSparseSampleImplicitLod:
  case OpImageSparseSampleExplicitLod:
  case OpImageSparseGather:
  case OpImageSparseSampleDrefImplicitLod:
  case OpImageSparseSampleDrefExplicitLod:
  case OpImageSparseDrefGather:
  case OpImage:
  case OpImageQueryLod:
  case OpImageSampleFootprintNV:
  case OpImageGatherQCOM:
  case OpImageSampleWeightedQCOM:
  case OpImageBoxFilterQCOM:
  case OpImageBlockMatchSSDQCOM:
  case OpImageBlockMatchSADQCOM:
  case OpImageBlockMatchWindowSSDQCOM:
  case OpImageBlockMatchWindowSADQCOM:
  case OpImageBlockMatchGatherSSDQCOM:
  case OpImageBlockMatchGatherSADQCOM:
  case OpCopyObject: return true;
  case OpStore: return declares(c, Capability_BindlessTextureNV);
  default: return false;
  }
}

static void check_sampled_image_use(Checker *c, Inst user, uint32_t word) {
  const uint32_t id = user.words[word];
  const Inst maker = inst_of(c->module, id);
  if (!c->block) return;
  if (UNLIKELY(def_of(c->module, id)->index != c->block))
    report(c, maker, RULE_SAMPLED_IMAGE_BLOCK,
           "%I is used outside its block; repeat the OpSampledImage where it is needed", id);
  else if (UNLIKELY(!takes_sampled_image(c, user.opcode)))
    report(c, maker, RULE_SAMPLED_IMAGE_USE,
           "%I goes to %P, but the result of OpSampledImage is only for sampling", id, user.opcode);
  else
    return;
  note(c, user, "%I is used", id);
  mute(c, user);
}

static bool differ_only_in_depth(const Type *first, const Type *second) {
  if (first->words[0] != second->words[0] || first->kind != IMAGE) return false;
  const uint32_t depth_word = offsetof(Image, depth) / sizeof(uint32_t);
  for (uint32_t word = 2; word < first->words[0] >> 16; word++)
    if (first->words[word] != second->words[word] && word != depth_word) return false;
  return true;
}

void check_sampled_image(Checker *c, Inst inst) {
  const Type *held = expect_result(c, inst, SAMPLED_IMAGE)->element;
  const Type *given = expect_operand(c, inst, 3, IMAGE);
  if (held != given && !differ_only_in_depth(held, given))
    report(c, inst, RULE_SAMPLED_IMAGE_MATCH, "the result of %N holds %T, but %O is %T", held, 3,
           given);
  expect_operand(c, inst, 4, SAMPLER);
  watch_id(c, inst.words[2], check_sampled_image_use);
}

void check_image_extraction(Checker *c, Inst inst) {
  expect_result(c, inst, IMAGE);
  const Image *image = expect_image(c, inst, 3, SAMPLED_IMAGE);
  expect_result_is(c, inst, type_named(&c->types, image->id), "the image that its operand holds");
}
