/* The room that types take. */
#include "device/survey/survey.h"
#include "validate/core/interfaces.h"

uint64_t add_sizes(uint64_t one, uint64_t other) {
  return one < MOST_BYTES && other < MOST_BYTES - one ? one + other : MOST_BYTES;
}

uint64_t multiply_sizes(uint64_t one, uint64_t other) {
  return !other || one < MOST_BYTES / other ? one * other : MOST_BYTES;
}

const Layouts *survey_layouts(Survey *s) {
  if (s->arena->failed) return NULL;
  return s->layouts.all || layouts_build(&s->layouts, s->arena, s->types, NULL) ? &s->layouts
                                                                                : NULL;
}

const Locations *survey_locations(Survey *s) {
  if (s->locations) return s->locations;
  /* The validator counts an array whose length is specialized as one element. */
  if (s->validator && !(s->types->traits & HAS_UNKNOWN_LENGTH))
    return s->locations = locations_of(s->validator);
  Locations *own = ARENA_NEW(s->arena, Locations, 1);
  return s->locations = own && locations_build(own, s->arena, s->types) ? own : NULL;
}

static Extent repeated(Extent element, uint32_t count) {
  const uint64_t stride = round_up(element.size, element.alignment);
  return (Extent){multiply_sizes(stride, count), multiply_sizes(element.packed, count),
                  element.alignment};
}

static Extent struct_extent(const Survey *s, const Type *type) {
  Extent whole = {0, 0, 1};
  for (uint32_t i = 0; i < type->count; i++) {
    const Extent part = s->extents[type_index(s->types, member_type(s->types, type, i))];
    whole.size = add_sizes(round_up(whole.size, part.alignment), part.size);
    whole.packed = add_sizes(whole.packed, part.packed);
    if (part.alignment > whole.alignment) whole.alignment = part.alignment;
  }
  whole.size = round_up(whole.size, whole.alignment);
  return whole;
}

static Extent measure(const Survey *s, const Type *type) {
  if (is_kind(type, SCALAR | VECTOR)) {
    /* A Boolean counts as 32 bits. */
    const uint32_t unit = !type->width ? 4 : type->width > 64 ? 8 : (type->width + 7) / 8;
    const uint64_t size = (uint64_t)unit * type->count;
    return (Extent){size, size, unit * (type->count < 2 ? 1 : type->count == 2 ? 2 : 4)};
  }
  if (is_kind(type, MATRIX | SIZED_ARRAY))
    return repeated(s->extents[type_index(s->types, type->element)], type->count);
  return type->kind == STRUCT ? struct_extent(s, type) : (Extent){0, 0, 1};
}

Extent natural_extent(Survey *s, const Type *type) {
  const uint32_t count = s->module->types.count;
  if (!s->extents) {
    s->extents = ARENA_RAW(s->arena, Extent, count);
    if (!s->extents) return (Extent){0, 0, 1};
    /* A pointer is the only part that can come after the type that holds it. */
    for (uint32_t i = 0; i < count; i++)
      s->extents[i] = is_kind(&s->types->all[i], POINTER) ? (Extent){8, 8, 8} : (Extent){0, 0, 1};
    for (uint32_t i = 0; i < count; i++)
      if (!is_kind(&s->types->all[i], POINTER)) s->extents[i] = measure(s, &s->types->all[i]);
  }
  return s->extents[type_index(s->types, type)];
}
