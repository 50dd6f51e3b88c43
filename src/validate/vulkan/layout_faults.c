#include "validate/vulkan/layout_faults.h"

#include "base/sort.h"

static const Fault no_fault = {FAULT_NONE, NULL, 0, 0, 0, 0};

static Fault fault_of(FaultKind kind, const Type *type, uint64_t found, uint64_t needed) {
  return (Fault){.kind = kind, .type = type, .found = found, .needed = needed};
}

/* Alignments are nearly always powers of two, which need no division. */
static bool is_aligned(uint32_t value, uint32_t alignment) {
  return alignment & (alignment - 1) ? value % alignment == 0 : !(value & (alignment - 1));
}

static Fault stride_fault(const Layouts *layouts, const Member *member, const Type *array,
                          LayoutRules rules) {
  const TypeLayout *layout = layout_of(layouts, array);
  if (layout->stride_spacing == SPACING_MISSING)
    return fault_of(FAULT_NO_ARRAY_STRIDE, array, 0, 0);
  if (layout->stride_spacing == SPACING_OPEN) return no_fault;
  const uint32_t alignment = alignment_within(layouts, member, array, rules);
  if (!is_aligned(layout->stride, alignment))
    return fault_of(FAULT_ARRAY_STRIDE_ALIGNMENT, array, layout->stride, alignment);
  const uint64_t size = size_within(layouts, member, array->element);
  if (!layout->stride || layout->stride < size)
    return fault_of(FAULT_ARRAY_STRIDE_SMALL, array, layout->stride, size ? size : 1);
  return no_fault;
}

Fault find_matrix_array_fault(const Layouts *layouts, const Member *member, LayoutRules rules) {
  const TypeLayout *layout = layout_of(layouts, member->type);
  const Type *types = layouts->types->all;
  Fault fault = no_fault;
  if (layout->least_aligned)
    fault = stride_fault(layouts, member, &types[layout->least_aligned], rules);
  if (!fault.kind && layout->tightest)
    fault = stride_fault(layouts, member, &types[layout->tightest], rules);
  return fault;
}

static Fault matrix_fault(const Layouts *layouts, const Type *structure, const Member *member,
                          LayoutRules rules) {
  const uint32_t stride = member->matrix_stride;
  if (!stride) return fault_of(FAULT_NO_MATRIX_STRIDE, structure, 0, 0);
  if (!member->row_major && !member->column_major)
    return fault_of(FAULT_NO_MATRIX_ORDER, structure, 0, 0);
  const uint32_t alignment = member_alignment(layouts, member, rules);
  if (!is_aligned(stride, alignment))
    return fault_of(FAULT_MATRIX_STRIDE_ALIGNMENT, structure, stride, alignment);
  const uint64_t line_size = matrix_line_size(layouts, member);
  if (stride < line_size) return fault_of(FAULT_MATRIX_STRIDE_SMALL, structure, stride, line_size);
  return find_matrix_array_fault(layouts, member, rules);
}

/* Where the members so far end, in the order of their offsets. */
typedef struct {
  uint64_t end, padded_end;
  uint32_t member;
  bool endless;
} Frontier;

/* Checks a member against the one before it, and moves the frontier past it. */
static ALWAYS_INLINE Fault place_member(const Layouts *layouts, const Type *structure,
                                        const Member *member, uint32_t index, LayoutRules rules,
                                        Frontier *frontier) {
  const uint32_t offset = member->offset;
  if (UNLIKELY(frontier->endless || offset < frontier->padded_end)) {
    const FaultKind kind = frontier->endless        ? FAULT_AFTER_RUNTIME_ARRAY
                           : offset < frontier->end ? FAULT_OVERLAP
                                                    : FAULT_IN_PADDING;
    return (Fault){kind,   structure,
                   index,  frontier->member,
                   offset, kind == FAULT_OVERLAP ? frontier->end : frontier->padded_end};
  }
  const uint64_t end = offset + member_size(layouts, member);
  *frontier = (Frontier){end, end, index, member->type->kind == RUNTIME_ARRAY};
  if (rules != LAYOUT_SCALAR && is_kind(member->type, ARRAY | STRUCT))
    frontier->padded_end = round_up(end, member_alignment(layouts, member, rules));
  return no_fault;
}

static Fault unordered_overlap_fault(const Layouts *layouts, Arena *arena, const Type *structure,
                                     LayoutRules rules) {
  SortEntry *order = ARENA_RAW(arena, SortEntry, structure->count);
  if (!order) return no_fault;
  uint32_t count = 0;
  for (uint32_t i = 0; i < structure->count; i++) {
    const Member member = member_at(layouts, structure, i);
    if (member.offset_spacing == SPACING_FIXED) order[count++] = (SortEntry){member.offset, i};
  }
  if (!sort_entries(arena, order, count)) return no_fault;
  Frontier frontier = {0};
  for (uint32_t i = 0; i < count; i++) {
    const Member member = member_at(layouts, structure, order[i].item);
    const Fault fault = place_member(layouts, structure, &member, order[i].item, rules, &frontier);
    if (fault.kind) return fault;
  }
  return no_fault;
}

static Fault member_fault(const Layouts *layouts, const Type *structure, const Member *member,
                          LayoutRules rules) {
  if (member->offset_spacing == SPACING_MISSING) return fault_of(FAULT_NO_OFFSET, structure, 0, 0);
  const uint32_t alignment = member_alignment(layouts, member, rules);
  const bool has_matrices = leaf_of(layouts, member->type)->kind == MATRIX;
  if (!is_aligned(member->offset, alignment))
    return fault_of(FAULT_OFFSET_ALIGNMENT, structure, member->offset, alignment);
  return has_matrices ? matrix_fault(layouts, structure, member, rules) : no_fault;
}

/* Members mostly come in the order of their offsets, so one pass settles all. Only where that
 * shows a clash are they sorted. */
static Fault struct_fault(const Layouts *layouts, Arena *arena, const Type *structure,
                          LayoutRules rules) {
  Frontier frontier = {0};
  bool clashes = false;
  for (uint32_t i = 0; i < structure->count; i++) {
    const Member member = member_at(layouts, structure, i);
    Fault fault = member_fault(layouts, structure, &member, rules);
    if (UNLIKELY(fault.kind)) {
      fault.member = i;
      return fault;
    }
    if (member.offset_spacing == SPACING_FIXED)
      clashes |= place_member(layouts, structure, &member, i, rules, &frontier).kind != FAULT_NONE;
  }
  return clashes ? unordered_overlap_fault(layouts, arena, structure, rules) : no_fault;
}

Fault find_layout_fault(const Layouts *layouts, Arena *arena, const Type *type, LayoutRules rules) {
  if (type->kind == STRUCT) return struct_fault(layouts, arena, type, rules);
  if (leaf_of(layouts, type)->kind == MATRIX && layout_of(layouts, type)->stride) return no_fault;
  const Member member = lone_member(type);
  return stride_fault(layouts, &member, type, rules);
}
