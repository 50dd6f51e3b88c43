/* The sizes that Vulkan's limits reckon with for memory that has no offsets of its own. */
#include "analysis/layout.h"
#include "reflect/reflector.h"

typedef struct Extent {
  uint64_t size; /* with no padding at its end */
  uint32_t alignment;
} Extent;

static uint64_t capped(uint64_t size) { return size < MOST_BYTES ? size : MOST_BYTES; }

static Extent extent_of(const Reflector *r, const Extent *all, const Type *type) {
  enum { POINTER_SIZE = 8 };
  /* A pointer may be declared after what holds it. */
  return is_kind(type, POINTER) ? (Extent){POINTER_SIZE, POINTER_SIZE}
                                : all[type_index(&r->types, type)];
}

static uint64_t stride_of(Extent extent) { return round_up(extent.size, extent.alignment); }

static Extent measure_struct(const Reflector *r, const Extent *all, const Type *type) {
  Extent whole = {0, 1};
  for (uint32_t i = 0; i < type->count; i++) {
    const Type *member = member_type(&r->types, type, i);
    const Extent part = extent_of(r, all, member);
    const uint64_t size = member->kind == STRUCT ? stride_of(part) : part.size;
    whole.size = capped(round_up(whole.size, part.alignment) + size);
    if (part.alignment > whole.alignment) whole.alignment = part.alignment;
  }
  return whole;
}

static Extent measure(const Reflector *r, const Extent *all, const Type *type, Packing packing) {
  enum { BOOL_SIZE = 4, MOST_SCALAR_SIZE = 1 << 10 };
  if (is_kind(type, SCALAR)) {
    const uint32_t size = type->kind == BOOL_SCALAR ? BOOL_SIZE : type->width / 8;
    return (Extent){size, size && size <= MOST_SCALAR_SIZE ? size : 1};
  }
  if (type->kind == STRUCT) return measure_struct(r, all, type);
  if (!is_kind(type, VECTOR | MATRIX | ARRAY)) return (Extent){0, 1};
  Extent extent = extent_of(r, all, type->element);
  extent.size = capped(times(stride_of(extent), type->count));
  if (packing == PACKING_STD430 && is_kind(type, VECTOR) && is_kind(type->element, SCALAR))
    extent.alignment *= type->count > 2 ? 4 : 2;
  return extent;
}

static Extent implied_extent(Reflector *r, const Type *type, Packing packing) {
  Extent **all = &r->extents[packing];
  if (!*all) {
    if (!(*all = ARENA_RAW(r->scratch, Extent, r->module->types.count))) return (Extent){0, 1};
    for (uint32_t i = 0; i < r->module->types.count; i++)
      (*all)[i] = measure(r, *all, &r->types.all[i], packing);
  }
  return extent_of(r, *all, type);
}

uint64_t implied_end(Reflector *r, uint64_t start, const Type *type, Packing packing) {
  const Extent extent = implied_extent(r, type, packing);
  return capped(round_up(start, extent.alignment) + extent.size);
}
