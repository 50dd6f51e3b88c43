/* Whether the stages that share a buffer or the push constants see the same data in it. Vulkan lets
 * them differ, so these are warnings; it is seldom meant. */
#include "base/sort.h"
#include "reflect/pipeline/pipeline_checker.h"

/* A member, in the first element of each array around it. */
typedef struct {
  const spvk_member *member;
  uint32_t view;
  uint32_t stride; /* of the innermost array that it is or lies in, or 0 */
} Field;

typedef struct {
  LIST(Field) fields;
  LIST(SortEntry) order; /* of those that are no structs, by offset */
} Fields;

static bool list_fields(PipelineChecker *checker, const BlockViews *views, Fields *all) {
  Arena *scratch = checker->scratch;
  for (uint32_t i = 0; i < views->count; i++) {
    /* Entry points of one module share its blocks. */
    uint32_t *seen =
        int_map_at(scratch, &checker->compared_blocks, pointer_key(views->items[i].block));
    if (seen && !(*seen)++) LIST_ADD(scratch, all->fields, (Field){views->items[i].block, i, 0});
  }
  for (uint32_t i = 0; i < all->fields.count; i++) {
    const Field field = all->fields.items[i];
    if (field.member->type->base != SPVK_TYPE_STRUCT)
      LIST_ADD(scratch, all->order, (SortEntry){field.member->absolute_offset, i});
    for (uint32_t n = 0; n < field.member->member_count; n++) {
      const spvk_member *member = field.member->members[n];
      const uint32_t arrays = member->type->dimension_count;
      LIST_ADD(scratch, all->fields,
               (Field){member, field.view,
                       arrays ? member->type->dimensions[arrays - 1].stride : field.stride});
    }
  }
  return !scratch->failed && sort_entries(scratch, all->order.items, all->order.count);
}

/* A runtime array has no size, and takes all that follows. */
static uint64_t end_of(const Field *field) {
  const spvk_member *member = field->member;
  return member->size && member->size <= UINT32_MAX ? member->absolute_offset + member->size
                                                    : UINT64_MAX;
}

/* Scalars and vectors of one component type may be cut up differently, and arrays may differ in
 * length. */
static bool fields_agree(const Field *one, const Field *other) {
  const spvk_member *a = one->member, *b = other->member;
  if (a->type->base != b->type->base || a->type->width != b->type->width ||
      a->type->encoding != b->type->encoding || a->type->columns != b->type->columns ||
      one->stride != other->stride)
    return false;
  if (a->type->columns == 1 && !a->type->dimension_count && !b->type->dimension_count) return true;
  return a->absolute_offset == b->absolute_offset && a->type->rows == b->type->rows &&
         a->matrix_stride == b->matrix_stride && a->row_major == b->row_major;
}

static const char *describe_field(PipelineChecker *checker, const Field *field) {
  const spvk_member *member = field->member;
  Text text = text_in(checker->scratch);
  if (member->row_major && member->type->columns > 1) text_add(&text, "row-major ");
  text_add(&text, describe_value(checker, member->type, member->name));
  text_add(&text, " at offset ");
  text_add_unsigned(&text, member->absolute_offset);
  if (field->stride || member->matrix_stride) {
    text_add(&text, " with stride ");
    text_add_unsigned(&text, field->stride ? field->stride : member->matrix_stride);
  }
  return text_string(&text);
}

/* The later stage gets the finding, and only one. */
static void report_fields(PipelineChecker *checker, const BlockViews *views, const Rule *rule,
                          const Field *one, const Field *other, bool *reported) {
  const Field *early = one->view < other->view ? one : other, *late = early == one ? other : one;
  const BlockView *first = &views->items[early->view], *second = &views->items[late->view];
  if (reported[late->view] || !has_room(second->shader, SPVK_SEVERITY_WARNING)) return;
  reported[late->view] = true;
  complain(checker,
           (Fault){.shader = second->shader,
                   .id = second->id,
                   .rule = rule,
                   .severity = SPVK_SEVERITY_WARNING},
           "member %s shares its bytes with %s in %s", describe_field(checker, late),
           describe_field(checker, early), describe_shader(checker, first->shader));
}

void compare_blocks(PipelineChecker *checker, const BlockViews *views, const Rule *rule) {
  Fields all = {0};
  if (views->count < 2) return;
  bool *reported = ARENA_NEW(checker->scratch, bool, views->count);
  if (!reported || !list_fields(checker, views, &all)) return;
  const Field *furthest = NULL;
  for (uint32_t i = 0; i < all.order.count; i++) {
    const Field *field = &all.fields.items[all.order.items[i].item];
    if (furthest && furthest->view != field->view &&
        field->member->absolute_offset < end_of(furthest) &&
        (field->member->used || furthest->member->used) && !fields_agree(furthest, field))
      report_fields(checker, views, rule, furthest, field, reported);
    if (!furthest || end_of(field) > end_of(furthest)) furthest = field;
  }
}
