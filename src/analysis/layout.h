/* Sizes, alignments, offsets and strides, as a module's layout decorations give them.
 *
 * All sizes are in bytes and stop at MOST_BYTES. What the module does not fix, such as an array of
 * unknown length, has size 0. A size ends at the last byte in use, and takes in no padding after
 * it, except that each column of a column-major matrix takes a whole stride. */
#ifndef ANALYSIS_LAYOUT_H
#define ANALYSIS_LAYOUT_H

#include "analysis/types.h"

/* Beyond every offset and stride, and small enough that sums of a few cannot overflow. */
#define MOST_BYTES ((uint64_t)1 << 60)

/* The sets of alignment rules. In the relaxed ones, a member that is a vector needs only the
 * alignment of its components. */
typedef enum {
  LAYOUT_BASE,     /* std430 */
  LAYOUT_EXTENDED, /* std140 */
  LAYOUT_RELAXED_BASE,
  LAYOUT_RELAXED_EXTENDED,
  LAYOUT_SCALAR
} LayoutRules;

static inline bool is_extended(LayoutRules rules) {
  return rules == LAYOUT_EXTENDED || rules == LAYOUT_RELAXED_EXTENDED;
}

static inline bool is_relaxed(LayoutRules rules) {
  return rules == LAYOUT_RELAXED_BASE || rules == LAYOUT_RELAXED_EXTENDED;
}

/* Whether an offset or a stride is given, and whether specialization can change it. */
typedef enum { SPACING_MISSING, SPACING_FIXED, SPACING_OPEN } Spacing;

typedef struct {
  uint32_t size, alignment; /* 0 if unknown */
} DescriptorExtent;

/* What only the device knows. A buffer stands for an acceleration structure too. */
typedef struct {
  DescriptorExtent buffer, image, sampler, tensor;
} DescriptorExtents;

typedef struct {
  uint32_t scalar, base, relaxed;
} Alignments;

/* A matrix gets its stride and order from the member that holds it, so here it has size 0 and is
 * column-major. */
typedef struct {
  uint64_t size;
  Alignments alignments;
  uint32_t stride; /* of an array; 0 unless fixed */
  /* Indices of types. With these three, nested arrays never need a walk. */
  uint32_t leaf;          /* the innermost element of an array, or the type itself */
  uint32_t tightest;      /* the nested array whose stride leaves the leaf least room, or 0 */
  uint32_t least_aligned; /* the one whose stride has the fewest factors of 2, or 0 */
  uint32_t decorated_at;  /* an instruction that gives it or a part a layout or a Block, or 0 */
  uint16_t straddles;     /* bit N: if it starts N bytes past a multiple of 16, a vector does */
  uint8_t stride_spacing;
  bool holds_leaf;      /* no array around the leaf has an unknown length */
  bool has_open_vector; /* one whose length specialization decides */
} TypeLayout;

typedef struct {
  const Types *types;
  TypeLayout *all; /* by type index */
  DescriptorExtents descriptors;
} Layouts;

/* A struct's member. The matrix fields hold for the matrices in an array too. */
typedef struct {
  const Type *type;
  uint32_t offset;        /* 0 unless fixed */
  uint32_t matrix_stride; /* 0 if missing */
  Spacing offset_spacing;
  bool row_major, column_major;
} Member;

/* One pass over the types. `descriptors` may be NULL. False if memory ran out. */
bool layouts_build(Layouts *layouts, Arena *arena, const Types *types,
                   const DescriptorExtents *descriptors);

static inline const TypeLayout *layout_of(const Layouts *layouts, const Type *type) {
  return &layouts->all[type_index(layouts->types, type)];
}

static inline const Type *leaf_of(const Layouts *layouts, const Type *type) {
  return &layouts->types->all[layout_of(layouts, type)->leaf];
}

Member member_at(const Layouts *layouts, const Type *structure, uint32_t index);

/* Stands for a type that is in no struct. */
static inline Member lone_member(const Type *type) {
  return (Member){.type = type, .offset_spacing = SPACING_FIXED};
}

/* Of `type`, which is the member's own or an element of it at any depth. */
uint64_t size_within(const Layouts *layouts, const Member *member, const Type *type);
uint32_t alignment_within(const Layouts *layouts, const Member *member, const Type *type,
                          LayoutRules rules);

static inline uint64_t member_size(const Layouts *layouts, const Member *member) {
  return size_within(layouts, member, member->type);
}

/* What the member's offset must be a multiple of. Like every alignment, it is at least 1. */
uint32_t member_alignment(const Layouts *layouts, const Member *member, LayoutRules rules);

/* The size of one of the vectors that a member's matrices are stored as: a column, or a row. */
uint64_t matrix_line_size(const Layouts *layouts, const Member *member);

static inline uint64_t round_up(uint64_t value, uint32_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

#endif
