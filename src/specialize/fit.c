#include "specialize/fit.h"

#include "analysis/layout.h"
#include "base/sort.h"
#include "module/decorations.h"

static bool is_specialized(const Module *module, uint32_t id) {
  return opcode_is(opcode_of(module, id), CLASS(SPEC_CONSTANT));
}

static ErrorPlace place_of(const Module *module, uint32_t id) {
  return binary_place(&module->binary, def_of(module, id)->at);
}

/* "0" or "negative" for a specialized value that can be no size, and otherwise NULL. */
static const char *size_fault(const Module *module, Value value) {
  uint64_t bits;
  if (!is_specialized(module, value.id) || !scalar_bits(value, &bits)) return NULL;
  if (!bits) return "0";
  const bool has_sign = value.type->kind == SINT_SCALAR && value.type->width - 1 < 64;
  return has_sign && bits >> (value.type->width - 1) & 1 ? "negative" : NULL;
}

static bool has_length_id(const Type *type) {
  return type->opcode == OpTypeArray || type->opcode == OpTypeVectorIdEXT;
}

static bool lengths_fit(const Folder *folder, spvk_error *error) {
  const Module *module = folder->types->module;
  for (uint32_t i = 1; i < module->types.count; i++) {
    const Type *type = &folder->types->all[i];
    const char *fault =
        has_length_id(type) ? size_fault(module, value_of(folder, type->words[3])) : NULL;
    if (!fault) continue;
    set_error(error, SPVK_CAUSE_CONTENT, place_of(module, type->id),
              "as specialized, the length of type %u is %s, but must be at least 1", type->id,
              fault);
    return false;
  }
  return true;
}

static bool dimension_fits(const Module *module, Value value, spvk_error *error) {
  const char *fault = size_fault(module, value);
  if (fault)
    set_error(error, SPVK_CAUSE_CONTENT, place_of(module, value.id),
              "as specialized, a dimension of the workgroup is %s, but must be at least 1", fault);
  return !fault;
}

static bool workgroups_fit(const Folder *folder, spvk_error *error) {
  const Module *module = folder->types->module;
  const uint32_t built_in = workgroup_size_constant(module);
  const Value size = value_of(folder, built_in);
  for (uint32_t axis = 0; built_in && axis < 3; axis++)
    if (!dimension_fits(module, part_of(folder, &size, axis), error)) return false;
  for (uint32_t i = 0; !built_in && i < module->modes.count; i++) {
    const Inst mode = inst_at(module, module->modes.items[i]);
    for (uint32_t axis = 0; mode.words[2] == ExecutionMode_LocalSizeId && axis < 3; axis++)
      if (!dimension_fits(module, value_of(folder, mode.words[3 + axis]), error)) return false;
  }
  return true;
}

uint32_t workgroup_size_constant(const Module *module) {
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Decoration *built_in = find_decoration(module, id, Decoration_BuiltIn);
    if (built_in && built_in->value == BuiltIn_WorkgroupSize &&
        opcode_is(opcode_of(module, id), CLASS(CONSTANT)))
      return id;
  }
  return 0;
}

typedef struct {
  const Types *types;
  Arena *arena;
  bool *varies; /* by type index: whether specialization decides its size */
  Layouts layouts;
  Scratch order;
} Spacings;

static bool varies(const Spacings *spacings, const Type *type) {
  return spacings->varies[type_index(spacings->types, type)];
}

/* Gives whether there is any. */
static bool find_varying_types(Spacings *spacings) {
  const Types *types = spacings->types;
  bool any = false;
  for (uint32_t i = 1; i < types->module->types.count; i++) {
    const Type *type = &types->all[i];
    bool found = has_length_id(type) && is_specialized(types->module, type->words[3]);
    if (is_kind(type, ARRAY)) found |= varies(spacings, type->element);
    for (uint32_t n = 0; any && type->kind == STRUCT && n < type->count; n++)
      found |= varies(spacings, member_type(types, type, n));
    any |= spacings->varies[i] = found;
  }
  return any;
}

static bool elements_fit(const Spacings *spacings, const Type *array, spvk_error *error) {
  const Layouts *layouts = &spacings->layouts;
  const uint32_t stride = layout_of(layouts, array)->stride;
  /* The last matrix has no size here, but it takes some room. */
  const uint64_t size =
      layout_of(layouts, array->element)->size + (leaf_of(layouts, array)->kind == MATRIX);
  if (!stride || !varies(spacings, array->element) || size <= stride) return true;
  set_error(error, SPVK_CAUSE_CONTENT, place_of(spacings->types->module, array->id),
            "as specialized, the elements of array %u overlap, since its stride stays %u",
            array->id, stride);
  return false;
}

static bool members_fit(Spacings *spacings, const Type *structure, spvk_error *error) {
  const Layouts *layouts = &spacings->layouts;
  SortEntry *order = take_sort_room(spacings->arena, &spacings->order, structure->count);
  uint32_t count = 0;
  for (uint32_t i = 0; order && i < structure->count; i++) {
    const Member member = member_at(layouts, structure, i);
    if (member.offset_spacing == SPACING_FIXED) order[count++] = (SortEntry){member.offset, i};
  }
  if (count) sort_in_room(order, count);
  for (uint32_t i = 0; i + 1 < count; i++) {
    const Member member = member_at(layouts, structure, order[i].item);
    if (!varies(spacings, member.type) ||
        member.offset + member_size(layouts, &member) <= order[i + 1].key)
      continue;
    set_error(error, SPVK_CAUSE_CONTENT, place_of(spacings->types->module, structure->id),
              "as specialized, member %u of struct %u overlaps member %u, whose offset stays %u",
              order[i].item, structure->id, order[i + 1].item, (uint32_t)order[i + 1].key);
    return false;
  }
  return true;
}

static bool spacings_fit(const Folder *folder, spvk_error *error) {
  const Types *types = folder->types;
  const uint32_t count = types->module->types.count;
  Spacings spacings = {
      .types = types, .arena = folder->arena, .varies = ARENA_NEW(folder->arena, bool, count)};
  if (!spacings.varies || !find_varying_types(&spacings) ||
      !layouts_build(&spacings.layouts, folder->arena, types, NULL))
    return true;
  for (const Type *type = types->all + 1; type < types->all + count; type++) {
    if (!varies(&spacings, type)) continue;
    if (is_kind(type, ARRAY) && !elements_fit(&spacings, type, error)) return false;
    if (type->kind == STRUCT && !members_fit(&spacings, type, error)) return false;
  }
  return true;
}

Fit check_fit(const Folder *folder, spvk_error *error) {
  if (!folder->types->module->has_spec_constants) return FITS;
  if (!lengths_fit(folder, error) || !workgroups_fit(folder, error)) return MISFIT_SIZE;
  return spacings_fit(folder, error) ? FITS : MISFIT_OVERLAP;
}
