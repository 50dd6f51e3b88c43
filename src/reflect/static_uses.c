/* What an entry point statically uses, as Vulkan has it: all that its functions touch, and all that
 * its interface lists. */
#include "analysis/layout.h"
#include "reflect/reflector.h"

typedef struct {
  LIST(const spvk_binding *) bindings;
  LIST(const spvk_push_constants *) push_constants;
  LIST(const spvk_shader_record *) records;
  LIST(const spvk_variable *) payloads;
  uint64_t largest_block, loose_size; /* of workgroup memory */
} Found;

/* Blocks of workgroup memory lie over one another. Other variables follow each other. */
static void add_workgroup_memory(Reflector *r, Found *found, const Type *type) {
  if (!has_decoration(r->module, type->id, Decoration_Block)) {
    found->loose_size = implied_end(r, found->loose_size, type, PACKING_STD430);
    return;
  }
  if (!r->layouts.all && !layouts_build(&r->layouts, r->scratch, &r->types, NULL)) return;
  const uint64_t size = layout_of(&r->layouts, type)->size;
  if (size > found->largest_block) found->largest_block = size;
}

static void add_shader_record(Reflector *r, Found *found, const Resource *resource) {
  spvk_shader_record *record = ARENA_RAW(r->arena, spvk_shader_record, 1);
  if (!record) return;
  *record = (spvk_shader_record){.name = afforded_name(r, name_of(r->names, resource->id)),
                                 .id = resource->id,
                                 .used = is_touched(r, resource),
                                 .block = &resource->block->shown};
  LIST_ADD(r->arena, found->records, record);
}

static void add_resource(Reflector *r, Found *found, const Resource *resource) {
  if (resource->sort != RESOURCE_WORKGROUP && !afford(r, 1)) return;
  switch (resource->sort) {
  case RESOURCE_BINDING:
    afforded_name(r, resource->binding->name);
    LIST_ADD(r->arena, found->bindings, resource->binding);
    break;
  case RESOURCE_PUSH_CONSTANTS:
    if (afford(r, resource->member_count / MEMBERS_PER_ITEM))
      LIST_ADD(r->arena, found->push_constants, resource->push_constants);
    break;
  case RESOURCE_SHADER_RECORD:
    if (afford(r, resource->member_count / MEMBERS_PER_ITEM)) add_shader_record(r, found, resource);
    break;
  case RESOURCE_PAYLOAD: {
    const spvk_variable *payload = reflect_payload(r, resource);
    if (payload) LIST_ADD(r->arena, found->payloads, payload);
    break;
  }
  case RESOURCE_WORKGROUP: add_workgroup_memory(r, found, resource->type); break;
  default: break;
  }
}

void reflect_static_uses(Reflector *r, spvk_entry_point *shown) {
  const uint32_t count = r->static_uses.count;
  SortEntry *order = count ? take_sort_room(r->scratch, &r->sort_room, count) : NULL;
  if (!order) return;
  for (uint32_t i = 0; i < count; i++) order[i] = (SortEntry){r->static_uses.items[i], 0};
  sort_in_room(order, count);
  Found found = {0};
  for (uint32_t i = 0; i < count && !has_failed(r); i++)
    add_resource(r, &found, &r->resources.items[order[i].key]);
  shown->workgroup_memory_size = found.largest_block + found.loose_size;
  shown->untouched_bindings = found.bindings.items;
  shown->untouched_binding_count = found.bindings.count;
  shown->untouched_push_constants = found.push_constants.items;
  shown->untouched_push_constant_count = found.push_constants.count;
  shown->shader_records = found.records.items;
  shown->shader_record_count = found.records.count;
  shown->payloads = found.payloads.items;
  shown->payload_count = found.payloads.count;
}
