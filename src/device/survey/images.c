/* The offsets and texels of image instructions, and Qualcomm's image processing. */
#include "device/survey/survey.h"

/* The word that has an instruction's image operands, or 0. */
static uint32_t operands_word(uint32_t opcode) {
  switch (opcode) {
  case OpImageWrite: return 4;
  case OpImageSampleImplicitLod:
  case OpImageSampleExplicitLod:
  case OpImageSampleProjImplicitLod:
  case OpImageSampleProjExplicitLod:
  case OpImageSparseSampleImplicitLod:
  case OpImageSparseSampleExplicitLod:
  case OpImageFetch:
  case OpImageSparseFetch:
  case OpImageRead:
  case OpImageSparseRead: return 5;
  case OpImageSampleDrefImplicitLod:
  case OpImageSampleDrefExplicitLod:
  case OpImageSampleProjDrefImplicitLod:
  case OpImageSampleProjDrefExplicitLod:
  case OpImageSparseSampleDrefImplicitLod:
  case OpImageSparseSampleDrefExplicitLod:
  case OpImageGather:
  case OpImageDrefGather:
  case OpImageSparseGather:
  case OpImageSparseDrefGather: return 6;
  case OpImageGatherQCOM:
  case OpImageSampleFootprintNV: return 7;
  default: return 0;
  }
}

static bool is_gather(uint32_t opcode) {
  return opcode == OpImageGather || opcode == OpImageDrefGather || opcode == OpImageSparseGather ||
         opcode == OpImageSparseDrefGather || opcode == OpImageGatherQCOM;
}

/* `least` is the need for negative offsets, which that for positive ones follows. */
static void survey_offset(Survey *s, Inst inst, Need least, Value offset) {
  const bool is_vector = is_kind(offset.type, INT_VECTOR);
  const uint32_t width = offset.type->width;
  if (!is_kind(offset.type, INTS) || width - 1 >= 32) return;
  for (uint32_t i = 0; i < offset.type->count && i < 4; i++) {
    uint64_t bits;
    if (!scalar_bits(is_vector ? part_of(&s->folder, &offset, i) : offset, &bits)) continue;
    const uint64_t sign = (uint64_t)1 << (width - 1);
    const int64_t figure = (int64_t)(bits & (sign - 1)) - (int64_t)(bits & sign);
    if (figure) need_figure(s, inst, need_after(least, figure > 0), figure);
  }
}

static void survey_offsets(Survey *s, Inst inst, uint32_t word) {
  const uint32_t mask = inst.words[word];
  const bool gathers = is_gather(inst.opcode);
  if (mask & ImageOperands_Offset && !gathers) need(s, inst, NEED_DYNAMIC_OFFSET);
  if (inst.opcode == OpImageWrite || inst.opcode == OpImageRead || inst.opcode == OpImageSparseRead)
    return;
  word += 1 + count_bits(mask & (ImageOperands_Bias | ImageOperands_Lod)) +
          (mask & ImageOperands_Grad ? 2 : 0);
  const Need least = gathers ? NEED_LEAST_GATHER_OFFSET : NEED_LEAST_TEXEL_OFFSET;
  const Value offsets = value_of(&s->folder, inst.words[word]);
  if (offsets.type->kind != SIZED_ARRAY) survey_offset(s, inst, least, offsets);
  for (uint32_t i = 0; offsets.type->kind == SIZED_ARRAY && i < 4; i++)
    survey_offset(s, inst, least, part_of(&s->folder, &offsets, i));
}

/* A format's name starts with its channels, as in Rg16f, bar the packed ones. */
static uint32_t channels_of(uint32_t format) {
  if (format == ImageFormat_Rgb10A2 || format == ImageFormat_Rgb10a2ui) return 4;
  if (format == ImageFormat_R11fG11fB10f) return 3;
  return (uint32_t)strspn(enumerant_name(SPVK_KIND_ImageFormat, format), "Rgba");
}

void survey_image_access(Survey *s, Inst inst) {
  const uint32_t any_offset =
      ImageOperands_ConstOffset | ImageOperands_Offset | ImageOperands_ConstOffsets;
  const uint32_t word = operands_word(inst.opcode);
  if (word && word < inst.count && inst.words[word] & any_offset) survey_offsets(s, inst, word);
  if (inst.opcode != OpImageWrite) return;
  const Type *image = type_at(s, inst, 1), *texel = type_at(s, inst, 3);
  if (image->kind == IMAGE && texel->count && texel->count < 4 &&
      texel->count < channels_of(image->words[8]))
    need(s, inst, NEED_SHORT_TEXEL);
}

/* The variable that an image or sampled image was loaded from, if that is plain to see. */
static Inst image_variable(const Survey *s, uint32_t id) {
  enum { MOST_STEPS = 8 };
  for (uint32_t steps = 0; steps < MOST_STEPS; steps++) {
    const Inst inst = inst_of(s->module, id);
    if (inst.opcode == OpVariable) return inst;
    if (inst.opcode != OpLoad && inst.opcode != OpSampledImage && inst.opcode != OpCopyObject &&
        inst.opcode != OpAccessChain && inst.opcode != OpInBoundsAccessChain)
      break;
    id = inst.words[3];
  }
  return no_inst(s->module);
}

static void survey_processed_tile(Survey *s, Inst inst, uint32_t word) {
  const Inst variable = image_variable(s, inst.words[word]);
  if (variable.at && variable.words[3] == StorageClass_TileAttachmentQCOM)
    need(s, inst, NEED_TILE_PROCESSING);
}

/* `first` is the need for the image's type, which that for its decoration follows. */
static void survey_processed_image(Survey *s, Inst inst, uint32_t word, Need first) {
  const bool holds_weights = first == NEED_WEIGHT_TYPE;
  const Type *image = type_at(s, inst, word)->element;
  const Inst variable = image_variable(s, inst.words[word]);
  survey_processed_tile(s, inst, word);
  if (image->kind == IMAGE &&
      (image->words[3] != Dim_2D || image->words[4] || image->words[5] != holds_weights ||
       image->words[6] || image->words[7] != 1))
    need(s, inst, first);
  const uint32_t decoration =
      holds_weights ? Decoration_WeightTextureQCOM : Decoration_BlockMatchTextureQCOM;
  if (variable.at && !has_decoration(s->module, variable.words[2], decoration))
    need(s, inst, need_after(first, 1));
}

/* The run of needs is: type, decoration, width, height. */
static void survey_block_match(Survey *s, Inst inst, Need first) {
  survey_processed_image(s, inst, 3, first);
  survey_processed_image(s, inst, 5, first);
  const Value size = value_of(&s->folder, inst.words[7]);
  uint64_t side;
  for (uint32_t i = 0; i < 2; i++)
    if (scalar_bits(part_of(&s->folder, &size, i), &side))
      need_size(s, inst, need_after(first, 2 + i), side);
}

static void survey_box_filter(Survey *s, Inst inst) {
  const Value size = value_of(&s->folder, inst.words[5]);
  float height;
  survey_processed_tile(s, inst, 3);
  if (!is_known_float(part_of(&s->folder, &size, 1), &height)) return;
  if (height >= 1) {
    const uint64_t whole = height < (float)MOST_BYTES ? (uint64_t)height : MOST_BYTES;
    need_size(s, inst, NEED_BOX_HEIGHT, whole + ((float)whole < height));
  } else {
    need(s, inst, NEED_FLAT_BOX);
  }
}

void survey_image_processing(Survey *s, Inst inst) {
  switch (inst.opcode) {
  case OpImageSampleWeightedQCOM:
    survey_processed_tile(s, inst, 3);
    survey_processed_image(s, inst, 5, NEED_WEIGHT_TYPE);
    break;
  case OpImageBoxFilterQCOM: survey_box_filter(s, inst); break;
  case OpImageBlockMatchSSDQCOM:
  case OpImageBlockMatchSADQCOM: survey_block_match(s, inst, NEED_BLOCK_TYPE); break;
  case OpImageBlockMatchWindowSSDQCOM:
  case OpImageBlockMatchWindowSADQCOM:
  case OpImageBlockMatchGatherSSDQCOM:
  case OpImageBlockMatchGatherSADQCOM: survey_block_match(s, inst, NEED_WINDOW_TYPE); break;
  default: break;
  }
}
