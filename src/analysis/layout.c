#include "analysis/layout.h"

#include "analysis/constants.h"
#include "module/decorations.h"

static uint64_t capped(uint64_t bytes) { return bytes < MOST_BYTES ? bytes : MOST_BYTES; }
static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static DescriptorExtent descriptor_extent(const DescriptorExtents *descriptors, const Type *type) {
  switch (type->opcode) {
  case OpTypeBufferEXT:
  case OpTypeAccelerationStructureKHR: return descriptors->buffer;
  case OpTypeImage:
  case OpTypeSampledImage: return descriptors->image;
  case OpTypeSampler: return descriptors->sampler;
  case OpTypeTensorARM: return descriptors->tensor;
  default: return (DescriptorExtent){0, 0};
  }
}

/* The value of an OpConstantSizeOfEXT, or 0 if the device's descriptor size is not given. */
static uint32_t descriptor_size(const Layouts *layouts, uint32_t id) {
  const Inst inst = inst_of(layouts->types->module, id);
  if (inst.opcode != OpConstantSizeOfEXT) return 0;
  return descriptor_extent(&layouts->descriptors, type_named(layouts->types, inst.words[3])).size;
}

/* The value of a decoration that takes either a literal or the id of a constant. Like SPIRV-Tools,
 * this takes the highest value for one that is yet to be filled in. */
static Spacing read_spacing(const Layouts *layouts, const Decoration *decoration, uint32_t *bytes) {
  uint32_t value = decoration->value;
  const bool is_id =
      decoration->kind == Decoration_OffsetIdEXT || decoration->kind == Decoration_ArrayStrideIdEXT;
  if (is_id && !int32_constant(layouts->types, decoration->value, &value)) {
    value = descriptor_size(layouts, decoration->value);
    if (!value) return SPACING_OPEN;
  }
  if (value == UINT32_MAX) return SPACING_OPEN;
  *bytes = value;
  return SPACING_FIXED;
}

/* Sets `*decorated_at` if the member has a layout decoration. */
static ALWAYS_INLINE Member read_member(const Layouts *layouts, const Type *structure,
                                        uint32_t index, uint32_t *decorated_at) {
  const Module *module = layouts->types->module;
  const uint32_t holder = def_of(module, structure->id)->holder;
  Member member = {.type = member_type(layouts->types, structure, index)};
  if (!holder || index >= structure->count) return member;
  FOR_EACH_DECORATION(decoration, module, &module->holders.items[holder + 1 + index]) {
    switch (decoration->kind) {
    case Decoration_Offset:
    case Decoration_OffsetIdEXT:
      member.offset_spacing = read_spacing(layouts, decoration, &member.offset);
      break;
    case Decoration_MatrixStride: member.matrix_stride = decoration->value; break;
    case Decoration_RowMajor: member.row_major = true; break;
    case Decoration_ColMajor: member.column_major = true; break;
    default: continue;
    }
    *decorated_at = decoration->at;
  }
  return member;
}

Member member_at(const Layouts *layouts, const Type *structure, uint32_t index) {
  uint32_t unused;
  return read_member(layouts, structure, index, &unused);
}

static Alignments same_alignments(uint32_t alignment) {
  alignment = larger(alignment, 1);
  return (Alignments){alignment, alignment, alignment};
}

static uint32_t scalar_size(const Type *type) { return type->width / 8 + (type->width % 8 != 0); }

static Alignments vector_alignments(const Type *type, uint32_t components) {
  const uint32_t scalar = larger(scalar_size(type), 1);
  const uint32_t base = scalar * (components > 2 ? 4 : larger(components, 1));
  return (Alignments){scalar, base, base};
}

static uint32_t line_length(const Type *matrix, const Member *member) {
  return member->row_major ? matrix->count : matrix->element->count;
}

uint64_t matrix_line_size(const Layouts *layouts, const Member *member) {
  const Type *matrix = leaf_of(layouts, member->type);
  return capped((uint64_t)line_length(matrix, member) * scalar_size(matrix));
}

uint64_t size_within(const Layouts *layouts, const Member *member, const Type *type) {
  const TypeLayout *layout = layout_of(layouts, type);
  const Type *leaf = leaf_of(layouts, type);
  if (leaf->kind != MATRIX || !layout->holds_leaf) return layout->size;
  const uint64_t stride = member->matrix_stride;
  if (!member->row_major) return capped(layout->size + capped(leaf->count * stride));
  const uint64_t last_row = capped((larger(leaf->element->count, 1) - 1) * stride);
  return capped(layout->size + last_row + matrix_line_size(layouts, member));
}

static Alignments alignments_within(const Layouts *layouts, const Member *member,
                                    const Type *type) {
  const Type *leaf = leaf_of(layouts, type);
  if (leaf->kind == MATRIX) return vector_alignments(leaf, line_length(leaf, member));
  return layout_of(layouts, type)->alignments;
}

uint32_t alignment_within(const Layouts *layouts, const Member *member, const Type *type,
                          LayoutRules rules) {
  const Alignments all = alignments_within(layouts, member, type);
  if (rules == LAYOUT_SCALAR) return all.scalar;
  const uint32_t alignment = is_relaxed(rules) ? all.relaxed : all.base;
  const bool is_aggregate = type->kind & (ARRAY | MATRIX) || (type->kind == STRUCT && type->count);
  if (!is_extended(rules) || !is_aggregate || alignment > UINT32_MAX - 15) return alignment;
  return (alignment + 15) & ~15u;
}

uint32_t member_alignment(const Layouts *layouts, const Member *member, LayoutRules rules) {
  const bool as_scalar = is_relaxed(rules) && is_kind(member->type, VECTOR);
  return alignment_within(layouts, member, member->type, as_scalar ? LAYOUT_SCALAR : rules);
}

/* The straddles of a whole, from those of a part that lies `offset` bytes into it. */
static uint16_t shift_straddles(uint32_t straddles, uint32_t offset) {
  return (uint16_t)((straddles | straddles << 16) >> offset % 16);
}

static void lay_out_vector(const Type *type, TypeLayout *layout) {
  layout->size = capped((uint64_t)type->count * scalar_size(type));
  layout->alignments = vector_alignments(type, type->count);
  layout->has_open_vector = type->traits & HAS_UNKNOWN_LENGTH;
  /* Every start from which the vector passes the next boundary, bar the boundary itself. */
  if (layout->size)
    layout->straddles = layout->size > 15 ? 0xFFFE : (uint16_t)(~0u << (17 - layout->size));
}

static void inherit(TypeLayout *whole, const TypeLayout *part) {
  if (!whole->decorated_at) whole->decorated_at = part->decorated_at;
  whole->has_open_vector |= part->has_open_vector;
}

/* What an array's stride leaves for its leaf, if that is a matrix. It may be negative. */
static int64_t room_for_leaf(const Layouts *layouts, uint32_t array) {
  const TypeLayout *element = layout_of(layouts, layouts->types->all[array].element);
  return (int64_t)layouts->all[array].stride - (int64_t)element->size;
}

static void rank_stride(const Layouts *layouts, uint32_t index, const TypeLayout *element) {
  TypeLayout *layout = &layouts->all[index];
  layout->tightest = element->tightest;
  layout->least_aligned = element->least_aligned;
  if (!layout->stride) return;
  if (element->holds_leaf && (!element->tightest || room_for_leaf(layouts, index) <
                                                        room_for_leaf(layouts, element->tightest)))
    layout->tightest = index;
  if (!element->least_aligned ||
      lowest_bit(layout->stride) < lowest_bit(layouts->all[element->least_aligned].stride))
    layout->least_aligned = index;
}

static void lay_out_array(const Layouts *layouts, const Type *type, TypeLayout *layout) {
  const Module *module = layouts->types->module;
  const TypeLayout *element = layout_of(layouts, type->element);
  const Decoration *stride = find_decoration(module, type->id, Decoration_ArrayStride);
  if (!stride) stride = find_decoration(module, type->id, Decoration_ArrayStrideIdEXT);
  if (stride) {
    layout->stride_spacing = (uint8_t)read_spacing(layouts, stride, &layout->stride);
    layout->decorated_at = stride->at;
  }
  inherit(layout, element);
  layout->alignments = element->alignments;
  layout->leaf = element->leaf;
  layout->holds_leaf = type->count && element->holds_leaf;
  if (type->count)
    layout->size = capped(capped((uint64_t)(type->count - 1) * layout->stride) + element->size);
  rank_stride(layouts, type_index(layouts->types, type), element);
  if (is_kind(type->element, VECTOR) || !element->straddles) return;
  /* Offsets repeat, modulo 16, after 16 elements. Only the first is sure to exist. */
  for (uint32_t i = 0; i < 16 && i < larger(type->count, 1); i++)
    layout->straddles |= shift_straddles(element->straddles, i * layout->stride);
}

static void lay_out_struct(const Layouts *layouts, const Type *type, TypeLayout *layout) {
  const Module *module = layouts->types->module;
  const Decoration *block = find_decoration(module, type->id, Decoration_Block);
  if (!block) block = find_decoration(module, type->id, Decoration_BufferBlock);
  Alignments *own = &layout->alignments;
  for (uint32_t i = 0; i < type->count; i++) {
    const Member member = read_member(layouts, type, i, &layout->decorated_at);
    const TypeLayout *part = layout_of(layouts, member.type);
    const Alignments needed = alignments_within(layouts, &member, member.type);
    own->scalar = larger(own->scalar, needed.scalar);
    own->base = larger(own->base, needed.base);
    own->relaxed =
        larger(own->relaxed, is_kind(member.type, VECTOR) ? needed.scalar : needed.relaxed);
    inherit(layout, part);
    if (member.offset_spacing != SPACING_FIXED) continue;
    const uint64_t end = capped(member.offset + member_size(layouts, &member));
    if (end > layout->size) layout->size = end;
    layout->straddles |= shift_straddles(part->straddles, member.offset);
  }
  if (block) layout->decorated_at = block->at;
}

static DescriptorExtent extent_of_handle(const Module *module, const Type *type,
                                         const DescriptorExtents *descriptors) {
  const uint32_t bindless_mode = module->sections[SECTION_ADDRESSING_MODE].begin;
  if (bindless_mode && is_kind(type, IMAGE | SAMPLER | SAMPLED_IMAGE)) {
    const uint32_t size = inst_at(module, bindless_mode).words[1] / 8;
    return (DescriptorExtent){size, size};
  }
  if (is_kind(type, POINTER)) {
    const uint32_t model = module->addressing_model;
    const uint32_t size = model == AddressingModel_Physical32 ? 4 : 8;
    const bool is_physical = model != AddressingModel_Logical ||
                             type->storage_class == StorageClass_PhysicalStorageBuffer;
    return is_physical ? (DescriptorExtent){size, size} : (DescriptorExtent){0, 0};
  }
  return descriptor_extent(descriptors, type);
}

static void lay_out(const Layouts *layouts, const Type *type, TypeLayout *layout) {
  if (is_kind(type, SCALAR)) {
    layout->size = scalar_size(type);
    layout->alignments = same_alignments(scalar_size(type));
  } else if (is_kind(type, VECTOR)) {
    lay_out_vector(type, layout);
  } else if (type->kind == MATRIX) {
    layout->alignments = vector_alignments(type, type->element->count);
  } else if (is_kind(type, ARRAY)) {
    lay_out_array(layouts, type, layout);
  } else if (type->kind == STRUCT) {
    lay_out_struct(layouts, type, layout);
  }
}

bool layouts_build(Layouts *layouts, Arena *arena, const Types *types,
                   const DescriptorExtents *descriptors) {
  const uint32_t count = types->module->types.count;
  TypeLayout *all = ARENA_RAW(arena, TypeLayout, count);
  if (!all) return false;
  *layouts = (Layouts){.types = types, .all = all};
  if (descriptors) layouts->descriptors = *descriptors;
  /* Handles come first, since a struct may hold a pointer that is declared after it. */
  for (uint32_t i = 0; i < count; i++) {
    all[i] = (TypeLayout){.alignments = {1, 1, 1}, .leaf = i, .holds_leaf = true};
    if (!is_kind(&types->all[i], POINTER | OPAQUE_TYPE | TENSOR)) continue;
    const DescriptorExtent extent =
        extent_of_handle(types->module, &types->all[i], &layouts->descriptors);
    all[i].size = extent.size;
    all[i].alignments = same_alignments(extent.alignment);
  }
  for (uint32_t i = 1; i < count; i++) lay_out(layouts, &types->all[i], &all[i]);
  return true;
}
