/* Variables for the attachments that a tiling GPU keeps on its chip. */
#include "validate/core/memory.h"

#include "validate/extensions/tile_variables.def"

enum { DIM_WORD = 3, SAMPLED_WORD = 7 };

static void check_tile_image(Checker *c, Inst inst, const Type *data) {
  const Type *image = contents_of(c, data).innermost;
  if (image->kind != IMAGE || image->words[DIM_WORD] != Dim_TileImageDataEXT)
    report(c, inst, RULE_TILE_IMAGE_VARIABLE,
           "%I is in TileImageEXT, so it must hold TileImageDataEXT images, but holds %T",
           inst.words[2], data);
}

static void check_tile_attachment(Checker *c, Inst inst, const Type *data) {
  const uint32_t id = inst.words[2];
  if (data->kind == IMAGE && data->words[DIM_WORD] != Dim_2D)
    report_vuid(c, inst, RULE_TILE_ATTACHMENT_VARIABLE, 10693,
                "tile attachment %I must be 2D, but is %E", id, SPVK_KIND_Dim,
                data->words[DIM_WORD]);
  if (data->kind == IMAGE && data->words[SAMPLED_WORD] != 1 && data->words[SAMPLED_WORD] != 2)
    report_vuid(c, inst, RULE_TILE_ATTACHMENT_VARIABLE, 10694,
                "tile attachment %I must have Sampled 1 or 2, but has %u", id,
                data->words[SAMPLED_WORD]);
  if (!has_decoration(c->module, id, Decoration_DescriptorSet) ||
      !has_decoration(c->module, id, Decoration_Binding))
    report_vuid(c, inst, RULE_TILE_ATTACHMENT_VARIABLE, 10695,
                "tile attachment %I needs both a DescriptorSet and a Binding", id);
  if (has_decoration(c->module, id, Decoration_Component))
    report_vuid(c, inst, RULE_TILE_ATTACHMENT_VARIABLE, 10696,
                "tile attachment %I cannot have a Component", id);
}

static void check_attachment_queries(Checker *c) {
  FOR_EACH_INST(inst, c->module, c->module->sections[SECTION_FUNCTIONS]) {
    if (!in_group(inst.opcode, GROUP_IMAGE_QUERY)) continue;
    const Inst load = inst_of(c->module, inst.words[3]);
    if (load.opcode != OpLoad) continue;
    const Inst variable = inst_of(c->module, load.words[3]);
    if (variable.opcode != OpVariable || variable.words[3] != StorageClass_TileAttachmentQCOM)
      continue;
    report(c, variable, RULE_TILE_ATTACHMENT_QUERY,
           "%I is a tile attachment, so %P cannot query it", variable.words[2], inst.opcode);
    note(c, inst, "it is queried");
  }
}

void check_tile_variables(Checker *c) {
  const bool has_attachments = declares(c, Capability_TileShadingQCOM);
  if (!has_attachments && !declares(c, Capability_TileImageColorReadAccessEXT)) return;
  for (uint32_t i = 0; i < c->module->variables.count; i++) {
    const Inst inst = inst_at(c->module, c->module->variables.items[i]);
    const Type *data = variable_data_type(&c->types, inst);
    if (inst.words[3] == StorageClass_TileImageEXT) check_tile_image(c, inst, data);
    if (inst.words[3] == StorageClass_TileAttachmentQCOM) check_tile_attachment(c, inst, data);
  }
  if (has_attachments) check_attachment_queries(c);
}
