/* Each entry point's stage, modes and workgroup size. */
#include "reflect/reflector.h"
#include "specialize/fit.h"

/* VkShaderStageFlagBits, in the order of the Stages bits. */
static const uint16_t vulkan_stages[] = {0x1,   0x2,   0x4,    0x8,   0x10,   0x20,
                                         0,     0x40,  0x80,   0x100, 0x1000, 0x200,
                                         0x400, 0x800, 0x2000, 0x40,  0x80,   0};

uint32_t vulkan_stage_of(Stages stages) { return vulkan_stages[lowest_bit(stages)]; }

static uint32_t word_value(Value value, uint32_t otherwise) {
  uint64_t bits;
  return scalar_bits(value, &bits) ? (uint32_t)bits : otherwise;
}

static void reflect_mode(Reflector *r, Inst inst, spvk_mode *mode) {
  *mode = (spvk_mode){inst.words[2], inst.count - 3u, inst.words + 3};
  if (inst.opcode != OpExecutionModeId) return;
  uint32_t *operands = ARENA_RAW(r->arena, uint32_t, mode->operand_count);
  if (!operands) return;
  for (uint32_t word = 3; word < inst.count; word++)
    operands[word - 3] = word_value(value_of(&r->folder, inst.words[word]), inst.words[word]);
  mode->operands = operands;
}

static void reflect_modes(Reflector *r, const Function *function, spvk_entry_point *shown) {
  if (!afford(r, function->mode_count)) return;
  spvk_mode *modes = ARENA_RAW(r->arena, spvk_mode, function->mode_count);
  const spvk_mode **list = ARENA_RAW(r->arena, const spvk_mode *, function->mode_count);
  if (!modes || !list) return;
  for (uint32_t i = 0; i < function->mode_count; i++) {
    const Inst inst = inst_at(r->module, r->module->modes.items[function->first_mode + i]);
    reflect_mode(r, inst, &modes[i]);
    list[i] = &modes[i];
    if (modes[i].mode == ExecutionMode_LocalSize || modes[i].mode == ExecutionMode_LocalSizeId)
      memcpy(shown->local_size, modes[i].operands, sizeof shown->local_size);
    for (uint32_t axis = 0; modes[i].mode == ExecutionMode_LocalSizeId && axis < 3; axis++)
      shown->local_size_spec_ids[axis] = spec_id_of(r, inst.words[3 + axis]);
  }
  shown->modes = list;
  shown->mode_count = function->mode_count;
}

static void reflect_entry_point(Reflector *r, const EntryPoint *entry, uint32_t workgroup_size,
                                spvk_entry_point *shown) {
  const Stages stage = stage_of_model(entry->model);
  *shown = (spvk_entry_point){.name = entry->name,
                              .function_id = entry->function_id,
                              .model = entry->model,
                              .stage = vulkan_stage_of(stage),
                              .local_size_spec_ids = {SPVK_NONE, SPVK_NONE, SPVK_NONE}};
  if (!entry->function) refuse_id(r, entry->function_id, "entry point %u is no function");
  reflect_modes(r, &r->module->functions.items[entry->function], shown);
  /* The built-in overrides the modes of every entry point that has workgroups. */
  if (workgroup_size && stage & (STAGE_COMPUTE | STAGE_KERNEL | STAGES_TASK | STAGES_MESH)) {
    const Value size = value_of(&r->folder, workgroup_size);
    for (uint32_t axis = 0; axis < 3; axis++) {
      const Value length = part_of(&r->folder, &size, axis);
      shown->local_size[axis] = word_value(length, shown->local_size[axis]);
      shown->local_size_spec_ids[axis] = spec_id_of(r, length.id);
    }
  }
  r->entry_number++;
  r->static_uses.count = 0;
  reflect_uses(r, entry->function, shown);
  reflect_interface(r, entry, shown);
  if (r->static_uses.count) reflect_static_uses(r, shown);
}

/* That covers what the pipeline checks keep for each stage. */
enum { ITEMS_PER_ENTRY_POINT = 3 };

void reflect_entry_points(Reflector *r) {
  const uint32_t count = r->module->entry_points.count;
  const uint32_t workgroup_size = workgroup_size_constant(r->module);
  if (!afford(r, (uint64_t)ITEMS_PER_ENTRY_POINT * count)) return;
  spvk_entry_point *entries = ARENA_RAW(r->arena, spvk_entry_point, count);
  const spvk_entry_point **list = ARENA_RAW(r->arena, const spvk_entry_point *, count);
  for (uint32_t i = 0; i < count && !has_failed(r); i++) {
    reflect_entry_point(r, &r->module->entry_points.items[i], workgroup_size, &entries[i]);
    list[i] = &entries[i];
  }
  r->shown->entry_points = list;
  r->shown->entry_point_count = count;
}
