/* Types as reflection shows them, and the trees of members in blocks of memory. */
#include "analysis/numeric_types.h"
#include "base/limits.h"
#include "reflect/reflector.h"

static spvk_base_type base_type_of(const Type *type) {
  switch (type->scalar->kind ? type->scalar->kind : type->kind) {
  case BOOL_SCALAR: return SPVK_TYPE_BOOL;
  case SINT_SCALAR: return SPVK_TYPE_INT;
  case UINT_SCALAR: return SPVK_TYPE_UINT;
  case FLOAT_SCALAR: return SPVK_TYPE_FLOAT;
  case STRUCT: return SPVK_TYPE_STRUCT;
  case TYPED_POINTER:
  case UNTYPED_POINTER: return SPVK_TYPE_POINTER;
  default: return SPVK_TYPE_OTHER;
  }
}

static uint32_t array_stride(const Reflector *r, const Type *array) {
  return held_value(r, holder_of(r->module, array->id), Decoration_ArrayStride, 0);
}

enum { ITEM_SIZE_IN_DIMENSIONS = 4 };

static NO_INLINE const spvk_data_type *make_data_type(Reflector *r, const Type *type) {
  static const spvk_data_type unknown = {
      .rows = 1, .columns = 1, .name = "", .encoding = SPVK_ENCODING_IEEE};
  uint32_t depth = 0;
  const Type *inner = type;
  for (; is_kind(inner, ARRAY) && depth < LIMIT_REFLECTED_DEPTH; inner = inner->element) depth++;
  if (is_kind(inner, ARRAY)) refuse_id(r, type->id, "array %u is nested too deep");
  if (has_failed(r) || !afford(r, depth / ITEM_SIZE_IN_DIMENSIONS)) return &unknown;
  spvk_data_type *shown = ARENA_RAW(r->arena, spvk_data_type, 1);
  spvk_dimension *dimensions = depth ? ARENA_RAW(r->arena, spvk_dimension, depth) : NULL;
  if (!shown || (depth && !dimensions)) return &unknown;
  for (uint32_t i = 0; i < depth; i++, type = type->element)
    dimensions[i] = (spvk_dimension){type->count, array_stride(r, type)};
  const NumericType numeric = numeric_type_of(inner);
  *shown = (spvk_data_type){.id = inner->id,
                            .base = base_type_of(inner),
                            .width = numeric.width,
                            .rows = numeric.rows,
                            .columns = numeric.columns,
                            .dimension_count = depth,
                            .dimensions = dimensions,
                            .name = shown_name(r, inner->id),
                            .encoding = numeric.encoding};
  return shown;
}

const spvk_data_type *data_type_of(Reflector *r, const Type *type) {
  const spvk_data_type **known = &r->shown_types[type_index(&r->types, type)].data_type;
  if (!*known) *known = make_data_type(r, type);
  afford(r, (*known)->dimension_count / ITEM_SIZE_IN_DIMENSIONS); /* each user prints them again */
  afforded_name(r, (*known)->name);
  return *known;
}

/* The bytes that a member takes up: with the padding of its last element or column, which the
 * rules of layout leave out, because that is what a program has to fill in. */
static uint64_t occupied_size(const Reflector *r, const Type *type, const Summary *member) {
  enum { POINTER_SIZE = 8, BOOL_SIZE = 4 };
  if (type->kind == MATRIX && member && member->matrix_stride != SPVK_NONE)
    return times(member->matrix_stride, member->row_major ? type->element->count : type->count);
  if (is_kind(type, POINTER)) return POINTER_SIZE;
  if (is_kind(type, SCALAR)) return type->kind == BOOL_SCALAR ? BOOL_SIZE : type->width / 8;
  return r->shown_types[type_index(&r->types, type)].size;
}

static void measure(Reflector *r, const Type *type, ShownType *shown) {
  if (type->kind != STRUCT) {
    const uint32_t stride = type->kind == SIZED_ARRAY ? array_stride(r, type) : 0;
    shown->size = times(stride ? stride : occupied_size(r, type->element, NULL), type->count);
    return;
  }
  shown->common_qualifiers = type->count ? UINT32_MAX : 0;
  uint64_t end = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    const Summary member = summarize_member(r, type, i);
    if (member.offset != SPVK_NONE) end = member.offset;
    end += occupied_size(r, member_type(&r->types, type, i), &member);
    if (end > MOST_SIZE) end = MOST_SIZE;
    if (end > shown->size) shown->size = end;
    shown->common_qualifiers &= member.memory_qualifiers;
  }
}

bool start_blocks(Reflector *r) {
  r->shown_types = ARENA_NEW(r->scratch, ShownType, r->module->types.count);
  return r->shown_types;
}

/* Many modules have no block, so this waits for the first. */
static void measure_types(Reflector *r) {
  for (uint32_t i = 1; i < r->module->types.count; i++)
    if (is_kind(&r->types.all[i], COMPOSITE)) measure(r, &r->types.all[i], &r->shown_types[i]);
  r->measured = true;
}

uint32_t common_qualifiers(Reflector *r, const Type *structure) {
  if (!r->measured) measure_types(r);
  return r->shown_types[type_index(&r->types, structure)].common_qualifiers;
}

static void start_member(Reflector *r, MemberNode *member, const Type *type, const Holder *holder,
                         const char *name) {
  const Summary summary = summary_of(&r->summaries, holder);
  const uint64_t size = occupied_size(r, type, &summary);
  *member = (MemberNode){.shown = {.name = afforded_name(r, name),
                                   .type = data_type_of(r, type),
                                   .type_id = type->id,
                                   .offset = given_or(summary.offset, 0),
                                   .size = size,
                                   .matrix_stride = given_or(summary.matrix_stride, 0),
                                   .row_major = summary.row_major,
                                   .padded_size = size,
                                   .qualifiers = summary.memory_qualifiers,
                                   .relaxed_precision = summary.relaxed_precision}};
  LIST_ADD(r->scratch, r->members, member);
}

static MemberNode *start_root(Reflector *r, const Type *type, const char *name) {
  MemberNode *root = ARENA_RAW(r->arena, MemberNode, 1);
  if (root) start_member(r, root, type, r->module->holders.items, name);
  return root;
}

/* Members need not be declared in the order of their offsets. */
static void pad_members(Reflector *r, const MemberNode *parent) {
  const uint32_t count = parent->shown.member_count, arrays = parent->shown.type->dimension_count;
  SortEntry *order = take_sort_room(r->scratch, &r->sort_room, count);
  if (!order) return;
  for (uint32_t i = 0; i < count; i++) order[i] = (SortEntry){parent->members[i].shown.offset, i};
  sort_in_room(order, count);
  uint64_t end =
      arrays ? parent->shown.type->dimensions[arrays - 1].stride : parent->shown.padded_size;
  for (uint32_t i = count; i; i--) {
    spvk_member *member = &parent->members[order[i - 1].item].shown;
    if (member->size && end > member->offset + member->size)
      member->padded_size = end - member->offset;
    end = member->offset;
  }
}

static void fill_struct(Reflector *r, MemberNode *parent, const Type *type) {
  if (parent->depth == LIMIT_REFLECTED_DEPTH)
    refuse_id(r, type->id, "struct %u is nested too deep");
  if (has_failed(r) || !afford(r, type->count)) return;
  MemberNode *members = ARENA_RAW(r->arena, MemberNode, type->count);
  const spvk_member **list = ARENA_RAW(r->arena, const spvk_member *, type->count);
  if (!members || !list) return;
  for (uint32_t i = 0; i < type->count; i++) {
    start_member(r, &members[i], member_type(&r->types, type, i),
                 member_holder(r->module, type->id, i), member_name_of(r->names, type->id, i));
    members[i].depth = parent->depth + 1;
    members[i].shown.absolute_offset = parent->shown.absolute_offset + members[i].shown.offset;
    list[i] = &members[i].shown;
  }
  parent->members = members;
  parent->shown.members = list;
  parent->shown.member_count = type->count;
  pad_members(r, parent);
}

static void fill_reference(Reflector *r, MemberNode *member, const Type *pointee) {
  MemberNode **referent = &r->shown_types[type_index(&r->types, pointee)].referent;
  if (!*referent) {
    *referent = start_root(r, pointee, name_of(r->names, pointee->id));
    if (!*referent) return;
    (*referent)->all_used = true; /* an address can come from anywhere, so it is not traced */
    LIST_ADD(r->arena, r->references, &(*referent)->shown);
  }
  member->shown.reference = &(*referent)->shown;
}

MemberNode *reflect_block(Reflector *r, const Type *type, const char *name) {
  if (!r->measured) measure_types(r);
  MemberNode *root = start_root(r, type, name);
  for (; r->members_filled < r->members.count && !has_failed(r); r->members_filled++) {
    MemberNode *member = r->members.items[r->members_filled];
    const Type *inner = type_named(&r->types, member->shown.type->id);
    if (inner->kind == STRUCT) fill_struct(r, member, inner);
    if (inner->kind == TYPED_POINTER) fill_reference(r, member, inner->element);
  }
  return root;
}

void finish_blocks(Reflector *r) {
  for (uint32_t i = 0; i < r->members.count; i++) {
    MemberNode *member = r->members.items[i];
    if (!member->all_used) continue;
    member->shown.used = true;
    for (uint32_t n = 0; n < member->shown.member_count; n++) member->members[n].all_used = true;
  }
  r->shown->references = r->references.items;
  r->shown->reference_count = r->references.count;
}
