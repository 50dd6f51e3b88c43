#include "analysis/locations.h"

#include "module/decorations.h"

enum { ALL_COMPONENTS = 0xFF };

static uint32_t saturated(uint64_t count) {
  return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

static void count_struct(const Locations *locations, const Type *type, TypeLocations *facts) {
  const Module *module = locations->types->module;
  const uint32_t holder = def_of(module, type->id)->holder;
  uint64_t count = 0, member_kinds = 0;
  facts->assignable = true;
  for (uint32_t i = 0; i < type->count; i++) {
    const Type *member = member_type(locations->types, type, i);
    if (holder) member_kinds |= member_holder(module, type->id, i)->kinds;
    if (member > type) { /* a pointer that is declared later */
      count++;
      continue;
    }
    const TypeLocations *part = type_locations(locations, member);
    count += part->count;
    facts->assignable &= part->assignable;
    facts->has_located_submembers |= part->has_located_members;
  }
  facts->count = saturated(count);
  facts->member_kinds = member_kinds;
  facts->has_located_members =
      facts->has_located_submembers || member_kinds & decoration_bit(Decoration_Location);
}

static void count_elements(const Locations *locations, const Type *type, TypeLocations *facts) {
  const TypeLocations later_pointer = {.innermost = type->element, .count = 1, .assignable = true};
  *facts = type->element > type ? later_pointer : *type_locations(locations, type->element);
  facts->count = saturated((uint64_t)facts->count * (type->count ? type->count : 1));
  facts->member_kinds = 0;
  facts->has_located_submembers = facts->has_located_members;
  if (type->kind == MATRIX) facts->innermost = type;
}

bool locations_build(Locations *locations, Arena *arena, const Types *types) {
  const uint32_t type_count = types->module->types.count;
  *locations = (Locations){types, ARENA_RAW(arena, TypeLocations, type_count)};
  if (!locations->all) return false;
  for (uint32_t i = 0; i < type_count; i++) {
    const Type *type = &types->all[i];
    TypeLocations *facts = &locations->all[i];
    *facts = (TypeLocations){
        .innermost = type, .count = 1, .assignable = type->kind & (INTS | FLOATS | POINTER)};
    if (type->kind & VECTOR)
      facts->count = saturated((component_count(type) - 1) / LOCATION_COMPONENTS + 1);
    else if (type->kind & (ARRAY | MATRIX))
      count_elements(locations, type, facts);
    else if (type->kind == STRUCT)
      count_struct(locations, type, facts);
  }
  return true;
}

LocationSpan location_span(const Locations *locations, const Type *type, uint32_t location,
                           uint32_t component) {
  const TypeLocations *facts = type_locations(locations, type);
  LocationSpan span = {location, facts->count, ALL_COMPONENTS};
  if (!is_kind(facts->innermost, SCALAR | VECTOR | POINTER)) return span;
  const uint64_t count = is_kind(facts->innermost, POINTER) ? 2 : component_count(facts->innermost);
  if (count <= LOCATION_COMPONENTS) {
    const uint32_t bits = component < LOCATION_COMPONENTS ? ((1u << count) - 1) << component : 0;
    span.components = (uint8_t)((bits & 15) * 0x11);
  } else if (count < 2 * LOCATION_COMPONENTS) {
    span.components = (uint8_t)((1u << count) - 1);
  }
  return span;
}

LocationSpan held_location_span(const Locations *locations, const Holder *holder, const Type *type,
                                uint32_t next) {
  const Module *module = locations->types->module;
  const Decoration *location = find_held(module, holder, Decoration_Location);
  const Decoration *component = find_held(module, holder, Decoration_Component);
  return location_span(locations, type, location ? location->value : next,
                       component ? component->value : 0);
}

bool is_arrayed_interface(const Module *module, Stages stage, Inst variable) {
  const Holder *holder = holder_of(module, variable.words[2]);
  const bool is_input = variable.words[3] == StorageClass_Input;
  switch (stage) {
  case STAGE_TESS_CONTROL: return !holds(module, holder, Decoration_Patch);
  case STAGE_TESS_EVALUATION: return is_input && !holds(module, holder, Decoration_Patch);
  case STAGE_GEOMETRY: return is_input;
  case STAGE_FRAGMENT: return is_input && holds(module, holder, Decoration_PerVertexKHR);
  case STAGE_MESH_NV:
  case STAGE_MESH_EXT: return !is_input && !holds(module, holder, Decoration_PerTaskNV);
  default: return false;
  }
}

const Type *interface_type(const Types *types, Stages stage, Inst variable) {
  const Type *type = variable_data_type(types, variable);
  const bool arrayed = is_kind(type, ARRAY) && is_arrayed_interface(types->module, stage, variable);
  return arrayed ? type->element : type;
}
