/* The inputs, outputs, built-ins and payloads of an entry point. */
#include "base/limits.h"
#include "base/sort.h"
#include "reflect/reflector.h"
#include "reflect/vertex_formats.h"

/* Most variables are scalars or short vectors, and need no table. */
static uint32_t location_count(Reflector *r, const Type *type) {
  if (is_kind(type, NUMERIC_SCALAR | NUMERIC_VECTOR) &&
      component_count(type) <= LOCATION_COMPONENTS)
    return 1;
  if (!r->locations.all && !locations_build(&r->locations, r->scratch, &r->types)) return 0;
  return type_locations(&r->locations, type)->count;
}

/* Otherwise it is a payload, whose Location only tells it from others. */
static bool is_interface(const spvk_variable *variable) {
  return variable->storage_class == StorageClass_Input || variable->is_output;
}

static bool has_locations(const spvk_variable *variable) {
  return variable->built_in == SPVK_NONE && is_interface(variable);
}

/* Fills in what a variable and a member have in common. `shown` starts as a copy of its holder. */
static void describe(Reflector *r, spvk_variable *shown, const Type *type, const Summary *own) {
  if (UNLIKELY(own->per_view) && shown->is_output && !shown->view_count && is_kind(type, ARRAY)) {
    shown->view_count = type->count;
    type = type->element;
  }
  shown->type = data_type_of(r, type);
  shown->built_in = own->built_in;
  shown->location =
      own->built_in == SPVK_NONE ? given_or(own->location, shown->location) : SPVK_NONE;
  shown->location_count = has_locations(shown) ? location_count(r, type) : 0;
  shown->component = own->component;
  shown->format = is_interface(shown) ? vertex_format(shown->type) : 0;
  shown->qualifiers |= own->qualifiers;
  shown->semantic =
      own->semantic_at ? afforded_string(r, decoration_string(r, own->semantic_at)) : "";
  shown->xfb_buffer = given_or(own->xfb_buffer, shown->xfb_buffer);
  shown->xfb_stride = given_or(own->xfb_stride, shown->xfb_stride);
  shown->xfb_offset = shown->xfb_buffer == SPVK_NONE ? SPVK_NONE : own->offset;
  shown->stream = given_or(own->stream, shown->stream);
  shown->relaxed_precision |= own->relaxed_precision;
  shown->passthrough |= own->passthrough;
}

static uint32_t access_to(const Reflector *r, const Resource *resource) {
  return is_touched(r, resource) ? resource->access & (SPVK_ACCESS_READ | SPVK_ACCESS_WRITE) : 0;
}

/* The views of a member share its locations, which the count for its struct does not know. */
static void count_locations_by_member(spvk_variable *parent) {
  uint64_t count = 0;
  for (uint32_t i = 0; i < parent->member_count; i++) count += parent->members[i]->location_count;
  for (uint32_t i = 0; i < parent->type->dimension_count; i++)
    count = times(count, parent->type->dimensions[i].length);
  parent->location_count = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

/* `traced` has a resource for each member, or is NULL. The recursion ends at
 * LIMIT_REFLECTED_DEPTH. */
static void describe_members(Reflector *r, spvk_variable *parent, const Resource *traced,
                             uint32_t depth) {
  const Type *type = type_named(&r->types, parent->type->id);
  if (type->kind != STRUCT) return;
  if (depth == LIMIT_REFLECTED_DEPTH) refuse_id(r, type->id, "struct %u is nested too deep");
  if (has_failed(r) || !afford(r, type->count)) return;
  spvk_variable *members = ARENA_RAW(r->arena, spvk_variable, type->count);
  const spvk_variable **list = ARENA_RAW(r->arena, const spvk_variable *, type->count);
  if (!members || !list) return;
  uint32_t next = has_locations(parent) ? parent->location : SPVK_NONE, lowest = SPVK_NONE;
  uint32_t common = type->count ? UINT32_MAX : 0, access = 0;
  bool has_views = false;
  for (uint32_t i = 0; i < type->count; i++) {
    const Summary own = summarize_member(r, type, i);
    spvk_variable *member = &members[i];
    *member = *parent;
    member->name = afforded_name(r, member_name_of(r->names, type->id, i));
    member->location = next;
    if (traced) {
      member->used = is_touched(r, &traced[i]) || (parent->used && parent->access);
      member->access |= access_to(r, &traced[i]);
    }
    describe(r, member, member_type(&r->types, type, i), &own);
    describe_members(r, member, NULL, depth + 1);
    if (member->location != SPVK_NONE) next = member->location + member->location_count;
    if (member->location < lowest) lowest = member->location;
    common &= member->qualifiers;
    access |= member->access;
    has_views |= own.per_view;
    list[i] = member;
  }
  parent->members = list;
  parent->member_count = type->count;
  parent->access |= access;
  parent->qualifiers |= common & SPVK_QUALIFIER_PATCH;
  if (type->count && is_interface(parent)) parent->location = lowest;
  if (has_views) count_locations_by_member(parent);
}

/* A block may say on its members what another variable says on itself. Some built-ins are arrays
 * of another sort. */
static bool judge_arrayed(Reflector *r, const Resource *resource, const Summary *own,
                          Stages stage) {
  if (own->built_in == BuiltIn_TessLevelOuter || own->built_in == BuiltIn_TessLevelInner ||
      own->built_in == BuiltIn_PrimitiveIndicesNV)
    return false;
  const Type *inner = type_named(&r->types, data_type_of(r, resource->type)->id);
  const Summary member = summarize_member(r, inner, 0);
  if (member.qualifiers & SPVK_QUALIFIER_PATCH || member.per_task) return false;
  const Inst variable = inst_of(r->module, resource->id);
  return is_arrayed_interface(r->module, stage, variable) ||
         (member.qualifiers & SPVK_QUALIFIER_PER_VERTEX && variable.words[3] == StorageClass_Input);
}

/* The answer is kept, as it takes a search of the decorations and many entry points may ask. */
static bool is_arrayed(Reflector *r, Resource *resource, const Summary *own, Stages stage) {
  if (!is_kind(resource->type, ARRAY)) return false;
  if (!(resource->judged_stages & stage) && judge_arrayed(r, resource, own, stage))
    resource->arrayed_stages |= stage;
  resource->judged_stages |= stage;
  return resource->arrayed_stages & stage;
}

static spvk_variable *reflect_variable(Reflector *r, const Resource *resource, const Summary *own,
                                       bool arrayed) {
  spvk_variable *shown = afford(r, 1) ? ARENA_RAW(r->arena, spvk_variable, 1) : NULL;
  if (!shown) return NULL;
  const Inst variable = inst_of(r->module, resource->id);
  const bool has_initializer = variable.count > (variable.opcode == OpVariable ? 4 : 5);
  *shown =
      (spvk_variable){.name = afforded_name(r, name_of(r->names, resource->id)),
                      .id = resource->id,
                      .is_output = variable.words[3] == StorageClass_Output,
                      .arrayed = arrayed,
                      .arrayed_length = arrayed ? resource->type->count : 0,
                      .location = SPVK_NONE,
                      .index = own->index,
                      .storage_class = variable.words[3],
                      .access = access_to(r, resource) | (has_initializer ? SPVK_ACCESS_WRITE : 0),
                      .xfb_buffer = SPVK_NONE,
                      .xfb_stride = SPVK_NONE,
                      .stream = SPVK_NONE,
                      .used = is_touched(r, resource)};
  describe(r, shown, arrayed ? resource->type->element : resource->type, own);
  if (shown->type->base == SPVK_TYPE_STRUCT)
    describe_members(
        r, shown, resource->first_member ? r->resources.items + resource->first_member : NULL, 0);
  return shown;
}

const spvk_variable *reflect_payload(Reflector *r, const Resource *resource) {
  const Summary own = summarize_id(r, resource->id);
  spvk_variable *shown = reflect_variable(r, resource, &own, false);
  if (!shown) return NULL;
  const bool is_shared = shown->storage_class == StorageClass_TaskPayloadWorkgroupEXT;
  shown->size = implied_end(r, 0, resource->type, is_shared ? PACKING_STD430 : PACKING_SCALAR);
  return shown;
}

typedef LIST(const spvk_variable *) Variables;

/* A block of built-ins gives its members. False if the variable is no built-in. */
static bool add_built_ins(Reflector *r, Variables *built_ins, const spvk_variable *variable) {
  const uint32_t before = built_ins->count;
  if (variable->built_in != SPVK_NONE) LIST_ADD(r->arena, *built_ins, variable);
  for (uint32_t i = 0; i < variable->member_count; i++)
    if (variable->members[i]->built_in != SPVK_NONE)
      LIST_ADD(r->arena, *built_ins, variable->members[i]);
  return built_ins->count > before;
}

/* The input or output that an interface lists, or NULL. What else it lists is noted. */
static Resource *take_listed(Reflector *r, uint32_t id) {
  Resource *resource = resource_of(r, id);
  if (!resource && !is_variable(opcode_of(r->module, id)))
    refuse_id(r, id, "id %u is in an entry point's interface, but is no variable");
  /* Before SPIR-V 1.4 a variable may be listed twice. */
  if (!resource || resource->listed_by == r->entry_number) return NULL;
  resource->listed_by = r->entry_number;
  if (resource->sort == RESOURCE_INTERFACE) return resource;
  if (!is_touched(r, resource))
    LIST_ADD(r->scratch, r->static_uses, (uint32_t)(resource - r->resources.items));
  return NULL;
}

void reflect_interface(Reflector *r, const EntryPoint *entry, spvk_entry_point *shown) {
  const uint32_t most = entry->interface_count;
  const spvk_variable **found = ARENA_RAW(r->scratch, const spvk_variable *, most);
  const spvk_variable **sorted = ARENA_RAW(r->arena, const spvk_variable *, most);
  SortEntry *order = ARENA_RAW(r->scratch, SortEntry, most);
  Variables built_ins = {0};
  uint32_t count = 0, input_count = 0;
  for (uint32_t i = 0; i < most && !has_failed(r); i++) {
    Resource *resource = take_listed(r, entry->interface[i]);
    if (!resource) continue;
    const Summary own = summarize_id(r, resource->id);
    const spvk_variable *one = reflect_variable(
        r, resource, &own, is_arrayed(r, resource, &own, stage_of_model(entry->model)));
    if (!one || add_built_ins(r, &built_ins, one)) continue;
    const uint64_t place =
        (uint64_t)one->location << 8 | (one->index & 15) << 4 | (one->component & 15);
    order[count] = (SortEntry){(uint64_t)one->is_output << 63 | place, count};
    found[count++] = one;
    input_count += !one->is_output;
  }
  if (has_failed(r) || !sort_entries(r->scratch, order, count)) return;
  for (uint32_t i = 0; i < count; i++) sorted[i] = found[order[i].item];
  shown->inputs = sorted;
  shown->input_count = input_count;
  shown->outputs = sorted + input_count;
  shown->output_count = count - input_count;
  shown->built_ins = built_ins.items;
  shown->built_in_count = built_ins.count;
}
