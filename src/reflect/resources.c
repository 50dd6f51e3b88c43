/* The global variables that reflection shows, above all those that an application supplies. */
#include "base/sort.h"
#include "reflect/reflector.h"

/* The words of OpTypeImage. */
enum { DIM = 3, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED, FORMAT };

static spvk_descriptor_type image_descriptor_type(const Type *image) {
  const bool is_storage = image->words[SAMPLED] == 2;
  if (image->words[DIM] == Dim_SubpassData) return SPVK_DESCRIPTOR_INPUT_ATTACHMENT;
  if (image->words[DIM] == Dim_Buffer)
    return is_storage ? SPVK_DESCRIPTOR_STORAGE_TEXEL_BUFFER : SPVK_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
  return is_storage ? SPVK_DESCRIPTOR_STORAGE_IMAGE : SPVK_DESCRIPTOR_SAMPLED_IMAGE;
}

spvk_descriptor_type descriptor_type_of(const Reflector *r, const Type *type,
                                        uint32_t storage_class) {
  if (type->opcode == OpTypeBufferEXT) storage_class = type->words[2];
  if (storage_class == StorageClass_StorageBuffer) return SPVK_DESCRIPTOR_STORAGE_BUFFER;
  if (storage_class == StorageClass_Uniform)
    return has_decoration(r->module, type->id, Decoration_BufferBlock)
               ? SPVK_DESCRIPTOR_STORAGE_BUFFER
               : SPVK_DESCRIPTOR_UNIFORM_BUFFER;
  switch (type->kind) {
  case SAMPLER: return SPVK_DESCRIPTOR_SAMPLER;
  case IMAGE: return image_descriptor_type(type);
  case SAMPLED_IMAGE:
    return type->element->kind == IMAGE && type->element->words[DIM] == Dim_Buffer
               ? SPVK_DESCRIPTOR_UNIFORM_TEXEL_BUFFER
               : SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
  case ACCELERATION_STRUCTURE: return SPVK_DESCRIPTOR_ACCELERATION_STRUCTURE;
  case TENSOR: return SPVK_DESCRIPTOR_TENSOR;
  default: return SPVK_DESCRIPTOR_UNKNOWN;
  }
}

static const spvk_image_traits *image_traits(Reflector *r, const Type *type) {
  if (type->kind == SAMPLED_IMAGE) type = type->element;
  spvk_image_traits *traits =
      type->kind == IMAGE ? ARENA_RAW(r->arena, spvk_image_traits, 1) : NULL;
  const uint32_t *words = type->words;
  if (traits)
    *traits = (spvk_image_traits){words[DIM],
                                  words[DEPTH],
                                  words[ARRAYED],
                                  words[MULTISAMPLED],
                                  words[SAMPLED],
                                  words[FORMAT],
                                  data_type_of(r, type->element)};
  return traits;
}

static uint32_t descriptor_count(const spvk_data_type *type) {
  uint64_t count = 1;
  for (uint32_t i = 0; i < type->dimension_count; i++) {
    count *= type->dimensions[i].length;
    if (count > UINT32_MAX) count = UINT32_MAX;
  }
  return (uint32_t)count;
}

static void reflect_own_block(Reflector *r, Resource *resource, const Type *type) {
  const uint32_t before = r->members.count;
  resource->block = reflect_block(r, type, name_of(r->names, type->id));
  resource->member_count = r->members.count - before;
}

static void reflect_binding(Reflector *r, Resource *resource, uint32_t storage_class) {
  const Holder *holder = holder_of(r->module, resource->id);
  const spvk_data_type *data_type = data_type_of(r, resource->type);
  const Type *type = type_named(&r->types, data_type->id);
  spvk_binding *binding = resource->binding = ARENA_RAW(r->arena, spvk_binding, 1);
  if (!binding) return;
  if (storage_class == StorageClass_Uniform || storage_class == StorageClass_StorageBuffer)
    reflect_own_block(r, resource, type);
  if (has_failed(r)) return;
  const Summary summary = summary_of(&r->summaries, holder);
  const uint32_t qualifiers =
      summary.memory_qualifiers | (type->kind == STRUCT ? common_qualifiers(r, type) : 0);
  const Decoration *user_type = find_held(r->module, holder, Decoration_UserTypeGOOGLE);
  *binding = (spvk_binding){.name = shown_name(r, resource->id),
                            .id = resource->id,
                            .set = held_value(r, holder, Decoration_DescriptorSet, 0),
                            .binding = held_value(r, holder, Decoration_Binding, 0),
                            .type = descriptor_type_of(r, type, storage_class),
                            .count = descriptor_count(data_type),
                            .data_type = data_type,
                            .block = resource->block ? &resource->block->shown : NULL,
                            .image = image_traits(r, type),
                            .input_attachment_index =
                                held_value(r, holder, Decoration_InputAttachmentIndex, SPVK_NONE),
                            .non_writable = qualifiers & SPVK_MEMORY_NON_WRITABLE,
                            .non_readable = qualifiers & SPVK_MEMORY_NON_READABLE,
                            .user_type = user_type ? decoration_string(r, user_type->at) : "",
                            .qualifiers = qualifiers,
                            .relaxed_precision = summary.relaxed_precision};
  if (holds(r->module, holder, Decoration_WeightTextureQCOM))
    binding->type = SPVK_DESCRIPTOR_SAMPLE_WEIGHT_IMAGE;
  if (holds(r->module, holder, Decoration_BlockMatchTextureQCOM))
    binding->type = SPVK_DESCRIPTOR_BLOCK_MATCH_IMAGE;
}

static void reflect_push_constants(Reflector *r, Resource *resource) {
  reflect_own_block(r, resource, resource->type);
  resource->push_constants = ARENA_RAW(r->arena, spvk_push_constants, 1);
  if (has_failed(r)) return;
  const spvk_member *block = &resource->block->shown;
  uint32_t first = block->member_count ? UINT32_MAX : 0;
  for (uint32_t i = 0; i < block->member_count; i++)
    if (block->members[i]->offset < first) first = block->members[i]->offset;
  first &= ~3u;
  const uint64_t size = block->size > first ? (block->size - first + 3) & ~(uint64_t)3 : 0;
  *resource->push_constants =
      (spvk_push_constants){shown_name(r, resource->id), resource->id, first,
                            size < UINT32_MAX ? (uint32_t)size : UINT32_MAX, block};
}

static bool is_binding(const Reflector *r, Inst variable) {
  const uint32_t storage_class = variable.words[3];
  return has_decoration(r->module, variable.words[2], Decoration_Binding) &&
         (storage_class == StorageClass_UniformConstant || storage_class == StorageClass_Uniform ||
          storage_class == StorageClass_StorageBuffer ||
          storage_class == StorageClass_AtomicCounter ||
          storage_class == StorageClass_TileAttachmentQCOM);
}

static bool is_heap(const Reflector *r, uint32_t id) {
  const uint32_t built_in = held_value(r, holder_of(r->module, id), Decoration_BuiltIn, SPVK_NONE);
  return built_in == BuiltIn_SamplerHeapEXT || built_in == BuiltIn_ResourceHeapEXT;
}

/* For a variable that is no binding. */
static ResourceSort sort_of(const Reflector *r, Inst variable) {
  switch (variable.words[3]) {
  case StorageClass_Input:
  case StorageClass_Output: return RESOURCE_INTERFACE;
  case StorageClass_PushConstant: return RESOURCE_PUSH_CONSTANTS;
  case StorageClass_Workgroup: return RESOURCE_WORKGROUP;
  case StorageClass_ShaderRecordBufferKHR: return RESOURCE_SHADER_RECORD;
  case StorageClass_RayPayloadKHR:
  case StorageClass_IncomingRayPayloadKHR:
  case StorageClass_CallableDataKHR:
  case StorageClass_IncomingCallableDataKHR:
  case StorageClass_HitAttributeKHR:
  case StorageClass_HitObjectAttributeNV:
  case StorageClass_HitObjectAttributeEXT:
  case StorageClass_TaskPayloadWorkgroupEXT: return RESOURCE_PAYLOAD;
  case StorageClass_UniformConstant:
    return is_heap(r, variable.words[2]) ? RESOURCE_HEAP : NO_RESOURCE;
  default: return NO_RESOURCE;
  }
}

static void add_resource(Reflector *r, Inst variable, ResourceSort sort) {
  Resource resource = {
      .id = variable.words[2], .sort = sort, .type = variable_data_type(&r->types, variable)};
  if (sort == RESOURCE_BINDING) reflect_binding(r, &resource, variable.words[3]);
  if (sort == RESOURCE_PUSH_CONSTANTS) reflect_push_constants(r, &resource);
  if (sort == RESOURCE_SHADER_RECORD) reflect_own_block(r, &resource, resource.type);
  LIST_ADD(r->scratch, r->resources, resource);
}

static void add_interface_members(Reflector *r, uint32_t index) {
  Resource *resource = &r->resources.items[index];
  if (resource->sort != RESOURCE_INTERFACE || !(resource->type->contains & STRUCT)) return;
  const Type *type = type_named(&r->types, data_type_of(r, resource->type)->id);
  if (type->kind != STRUCT || !afford(r, type->count)) return;
  resource->first_member = r->resources.count;
  for (uint32_t i = 0; i < type->count; i++)
    LIST_ADD(r->scratch, r->resources, (Resource){.sort = RESOURCE_INTERFACE});
}

static void add_other_resources(Reflector *r) {
  LIST(const spvk_push_constants *) pushed = {0};
  const uint32_t first = r->resources.count;
  for (uint32_t i = 0; i < r->module->variables.count && !has_failed(r); i++) {
    const Inst variable = inst_at(r->module, r->module->variables.items[i]);
    const ResourceSort sort = sort_of(r, variable);
    if (sort != NO_RESOURCE) add_resource(r, variable, sort);
    if (sort == RESOURCE_PUSH_CONSTANTS && !has_failed(r))
      LIST_ADD(r->arena, pushed, r->resources.items[r->resources.count - 1].push_constants);
  }
  r->shown->push_constants = pushed.items;
  r->shown->push_constant_count = pushed.count;
  for (uint32_t i = first, end = r->resources.count; i < end && !has_failed(r); i++)
    add_interface_members(r, i);
}

static void link_aliases(Resource *bindings, const SortEntry *order, uint32_t count) {
  for (uint32_t i = 1, first = 0; i < count; i++) {
    if (order[i].key != order[first].key) {
      first = i;
      continue;
    }
    bindings[i - 1].binding->next_alias = bindings[i].binding;
    bindings[i].binding->next_alias = bindings[first].binding;
  }
}

static void link_counters(Reflector *r, Resource *bindings, uint32_t count) {
  IntMap by_id = {{0}};
  for (uint32_t i = 0; i < count; i++) {
    const Decoration *counter =
        find_decoration(r->module, bindings[i].id, Decoration_CounterBuffer);
    if (!counter) continue;
    for (uint32_t n = by_id.nodes.count; n < count; n++) {
      uint32_t *place = int_map_at(r->scratch, &by_id, bindings[n].id);
      if (!place) return;
      *place = n + 1;
    }
    const uint32_t found = int_map_get(&by_id, counter->value);
    if (found) bindings[i].binding->counter = bindings[found - 1].binding;
  }
}

static void reflect_bindings(Reflector *r, SortEntry *order, uint32_t count) {
  const spvk_binding **list = ARENA_RAW(r->arena, const spvk_binding *, count);
  if (!list || !sort_entries(r->scratch, order, count)) return;
  for (uint32_t i = 0; i < count && !has_failed(r); i++)
    add_resource(r, inst_at(r->module, order[i].item), RESOURCE_BINDING);
  if (has_failed(r)) return;
  for (uint32_t i = 0; i < count; i++) list[i] = r->resources.items[i].binding;
  link_aliases(r->resources.items, order, count);
  link_counters(r, r->resources.items, count);
  r->shown->bindings = list;
  r->shown->binding_count = count;
}

void reflect_resources(Reflector *r) {
  const WordList variables = r->module->variables;
  SortEntry *order = ARENA_RAW(r->scratch, SortEntry, variables.count);
  uint32_t count = 0;
  for (uint32_t i = 0; order && i < variables.count; i++) {
    const Inst variable = inst_at(r->module, variables.items[i]);
    const Holder *holder = holder_of(r->module, variable.words[2]);
    if (!is_kind(type_of(&r->types, variable.words[2]), POINTER))
      refuse_id(r, variable.words[2], "the type of variable %u is no pointer");
    if (is_binding(r, variable))
      order[count++] = (SortEntry){pair_key(held_value(r, holder, Decoration_DescriptorSet, 0),
                                            held_value(r, holder, Decoration_Binding, 0)),
                                   variable.at};
  }
  if (!has_failed(r)) reflect_bindings(r, order, count);
  add_other_resources(r);
}
