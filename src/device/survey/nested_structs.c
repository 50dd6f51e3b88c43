/* Structs inside blocks. Without scalar layout, Vulkan aligns one as its widest vector would be in
 * std430. The validator, like SPIRV-Tools, asks only for the alignment of that vector's components.
 */
#include "device/survey/survey.h"
#include "validate/core/block_structs.h"

typedef struct {
  Survey *s;
  bool *seen;       /* by type index; NULL until a block with an array or struct in it is met */
  WordList pending; /* type indices */
} Walk;

static void add_pending(Walk *walk, const Type *type) {
  const uint32_t index = type_index(walk->s->types, type);
  if (walk->seen[index]) return;
  walk->seen[index] = true;
  LIST_ADD(walk->s->arena, walk->pending, index);
}

static void survey_parts(Walk *walk, const Type *type) {
  Survey *s = walk->s;
  for (uint32_t i = 0; i < (type->kind == STRUCT ? type->count : 1); i++) {
    const Type *part = member_type(s->types, type, i);
    if (!(part->contains & STRUCT)) continue;
    const Layouts *layouts = survey_layouts(s);
    if (!layouts) return;
    const uint32_t place = type->kind == STRUCT ? member_at(layouts, type, i).offset
                                                : layout_of(layouts, type)->stride;
    const uint32_t alignment = layout_of(layouts, part)->alignments.base;
    if (alignment && place % alignment) need(s, type_inst(s->types, type), NEED_SCALAR_LAYOUT);
    add_pending(walk, part);
  }
}

static void survey_block(Walk *walk, const Type *block) {
  Survey *s = walk->s;
  if (block->kind == STRUCT ? !holds_aggregates(block) : !(block->contains & STRUCT)) return;
  if (!walk->seen) walk->seen = ARENA_NEW(s->arena, bool, s->module->types.count);
  if (!walk->seen) return;
  add_pending(walk, block);
  while (walk->pending.count)
    survey_parts(walk, &s->types->all[walk->pending.items[--walk->pending.count]]);
}

void survey_nested_structs(Survey *s) {
  const Checker *c = s->validator;
  Walk walk = {.s = s};
  if (c && (has_errors(c) || has_option(c, SPVK_VAL_SCALAR_BLOCK_LAYOUT) ||
            has_option(c, SPVK_VAL_SKIP_BLOCK_LAYOUT)))
    return;
  FOR_EACH_LISTED(variable, s->module, s->module->variables) {
    const uint32_t storage_class = variable.words[3];
    if (storage_class == StorageClass_Uniform || storage_class == StorageClass_StorageBuffer ||
        storage_class == StorageClass_PushConstant ||
        storage_class == StorageClass_ShaderRecordBufferKHR)
      survey_block(&walk, without_descriptor_array(variable_data_type(s->types, variable)));
  }
  for (uint32_t i = 1;
       can(s, Capability_PhysicalStorageBufferAddresses) && i < s->module->types.count; i++)
    if (s->types->all[i].storage_class == StorageClass_PhysicalStorageBuffer)
      survey_block(&walk, s->types->all[i].element);
}
