#include "diff/interface_facts.h"

#include "base/limits.h"
#include "base/string_hash.h"
#include "grammar/grammar.h"
#include "reflect/spelling.h"

typedef struct {
  Facts *facts;
  Text *pool;
  uint64_t most_bytes;
  Text place; /* of the next fact; callers add to it, and cut it back */
  LIST(const spvk_member *) references;
  IntMap reference_numbers; /* by type: from 1, in the order in which they are met */
} Lister;

static bool is_full(const Lister *lister) {
  return lister->pool->length > lister->most_bytes || lister->pool->arena->failed;
}

static void add_labelled(Text *text, const char *label, uint64_t number) {
  text_add(text, label);
  text_add_unsigned(text, number);
}

static void add_unless_zero(Text *text, const char *label, uint64_t number) {
  if (number) add_labelled(text, label, number);
}

static Fact start_fact(Lister *lister) {
  const Fact fact = {.start = lister->pool->length, .place_end = lister->place.length};
  text_add(lister->pool, text_string(&lister->place));
  text_add(lister->pool, ": ");
  return fact;
}

/* `scope` is a hash of what the fact is a part of. */
static void end_fact(Lister *lister, Fact fact, uint64_t scope, const char *name) {
  Text *pool = lister->pool;
  fact.shape_end = pool->length - fact.start;
  size_t length = 0;
  while (length <= LIMIT_SHOWN_NAME && name[length]) length++;
  if (length) {
    text_add(pool, "  ; ");
    text_add_printable(pool, name, length, LIMIT_SHOWN_NAME);
    fact.name = (3 * scope + hash_chars(name, length)) | 1;
  }
  fact.end = pool->length - fact.start;
  LIST_ADD(pool->arena, lister->facts->all, fact);
}

static uint64_t hash_place(Lister *lister) { return hash_string(text_string(&lister->place)); }

/* A struct's name is no part of its layout. */
static void add_layout_type(Text *text, const spvk_data_type *type) {
  spvk_data_type nameless = *type;
  nameless.name = "";
  add_data_type(text, &nameless);
  for (uint32_t i = 0; i < type->dimension_count; i++)
    add_unless_zero(text, ", stride ", type->dimensions[i].stride);
}

static uint32_t number_reference(Lister *lister, const spvk_member *target) {
  Arena *arena = lister->pool->arena;
  uint32_t *number = int_map_at(arena, &lister->reference_numbers, target->type_id);
  if (number && !*number && LIST_ADD(arena, lister->references, target))
    *number = lister->references.count;
  return number ? *number : 0;
}

static void add_member_shape(Lister *lister, const spvk_member *member) {
  add_layout_type(lister->pool, member->type);
  add_unless_zero(lister->pool, ", matrix stride ", member->matrix_stride);
  if (member->matrix_stride && member->row_major) text_add(lister->pool, ", row major");
  if (member->reference)
    add_labelled(lister->pool, " to reference ", number_reference(lister, member->reference));
}

/* A struct that is no array is only its members. LIMIT_REFLECTED_DEPTH bounds the recursion. */
static void list_members(Lister *lister, const spvk_member *owner, uint64_t scope) {
  const uint32_t outer = lister->place.length;
  for (uint32_t i = 0; i < owner->member_count && !is_full(lister); i++) {
    const spvk_member *member = owner->members[i];
    if (!member->member_count || member->type->dimension_count) {
      add_labelled(&lister->place, member->member_count ? ", array at " : ", offset ",
                   member->absolute_offset);
      const Fact fact = start_fact(lister);
      add_member_shape(lister, member);
      end_fact(lister, fact, scope, member->name);
      lister->place.length = outer;
    }
    list_members(lister, member, hash_word(scope, member->absolute_offset));
  }
}

static void add_image(Text *text, const spvk_image_traits *image) {
  text_add(text, ", ");
  text_add(text, enumerant_name(SPVK_KIND_Dim, image->dim));
  if (image->arrayed) text_add(text, " arrayed");
  if (image->multisampled) text_add(text, " multisampled");
  text_add(text, " of ");
  add_layout_type(text, image->texel);
  if (image->format == ImageFormat_Unknown) return;
  text_add(text, ", ");
  text_add(text, enumerant_name(SPVK_KIND_ImageFormat, image->format));
}

static void list_binding(Lister *lister, const spvk_binding_use *use, uint64_t scope) {
  const spvk_binding *binding = use->binding;
  Text *pool = lister->pool;
  add_labelled(&lister->place, ", set ", binding->set);
  add_labelled(&lister->place, ", binding ", binding->binding);
  const Fact fact = start_fact(lister);
  text_add(pool, spvk_descriptor_type_name(binding->type));
  if (binding->count != 1) {
    text_add_char(pool, '[');
    add_unless_zero(pool, "", binding->count);
    text_add_char(pool, ']');
  }
  if (binding->image) add_image(pool, binding->image);
  if (use->access & SPVK_ACCESS_COMPARE) text_add(pool, ", compared");
  if (binding->input_attachment_index != SPVK_NONE)
    add_labelled(pool, ", attachment ", binding->input_attachment_index);
  end_fact(lister, fact, scope, binding->name);
  if (binding->block) list_members(lister, binding->block, hash_place(lister));
}

static void list_variables(Lister *lister, const spvk_variable *const *variables, uint32_t count,
                           uint64_t scope) {
  const uint32_t outer = lister->place.length;
  for (uint32_t i = 0; i < count && !is_full(lister); i++) {
    const spvk_variable *variable = variables[i];
    if (variable->location != SPVK_NONE &&
        (!variable->member_count || variable->type->dimension_count)) {
      add_labelled(&lister->place, variable->is_output ? ", output " : ", input ",
                   variable->location);
      add_unless_zero(&lister->place, ", component ", variable->component);
      add_unless_zero(&lister->place, ", index ", variable->index);
      const Fact fact = start_fact(lister);
      add_layout_type(lister->pool, variable->type);
      if (variable->qualifiers & SPVK_QUALIFIER_PATCH) text_add(lister->pool, ", patch");
      if (variable->qualifiers & SPVK_QUALIFIER_PER_PRIMITIVE)
        text_add(lister->pool, ", per primitive");
      end_fact(lister, fact, scope + 1 + variable->is_output, variable->name);
      lister->place.length = outer;
    }
    list_variables(lister, variable->members, variable->member_count,
                   hash_word(scope, variable->location));
  }
}

static void list_entry_point(Lister *lister, const spvk_entry_point *entry) {
  Text *place = &lister->place;
  text_add(place, enumerant_name(SPVK_KIND_ExecutionModel, entry->model));
  text_add_char(place, ' ');
  text_add_printable(place, entry->name, strlen(entry->name), SIZE_MAX);
  const uint32_t outer = place->length;
  const uint64_t scope = hash_place(lister);
  const Fact fact = start_fact(lister);
  text_add(lister->pool, "entry point");
  for (size_t i = 0; i < COUNT_OF(entry->local_size); i++)
    add_unless_zero(lister->pool, i ? " x " : ", workgroup of ", entry->local_size[i]);
  end_fact(lister, fact, scope, "");
  for (uint32_t i = 0; i < entry->binding_count && !is_full(lister); i++) {
    list_binding(lister, entry->bindings[i], scope);
    place->length = outer;
  }
  text_add(place, ", push constants");
  for (uint32_t i = 0; i < entry->push_constant_count; i++)
    list_members(lister, entry->push_constants[i]->block, hash_place(lister));
  place->length = outer;
  list_variables(lister, entry->inputs, entry->input_count, scope);
  list_variables(lister, entry->outputs, entry->output_count, scope);
}

static void list_reference(Lister *lister, uint32_t number) {
  const spvk_member *target = lister->references.items[number - 1];
  add_labelled(&lister->place, "reference ", number);
  const Fact fact = start_fact(lister);
  add_member_shape(lister, target);
  end_fact(lister, fact, 0, "");
  list_members(lister, target, hash_place(lister));
}

bool list_facts(Facts *facts, const spvk_reflection *reflection, uint64_t most_bytes) {
  Lister lister = {facts, &facts->pool, most_bytes, .place = text_in(facts->pool.arena)};
  for (uint32_t i = 0; i < reflection->entry_point_count && !is_full(&lister); i++) {
    lister.place.length = 0;
    list_entry_point(&lister, reflection->entry_points[i]);
  }
  for (uint32_t i = 0; i < lister.references.count && !is_full(&lister); i++) {
    lister.place.length = 0;
    list_reference(&lister, i + 1);
  }
  for (uint32_t i = 0; i < reflection->spec_constant_count && !is_full(&lister); i++) {
    const spvk_spec_constant *constant = reflection->spec_constants[i];
    lister.place.length = 0;
    add_labelled(&lister.place, "specialization constant ", constant->spec_id);
    const Fact fact = start_fact(&lister);
    add_layout_type(lister.pool, constant->type);
    end_fact(&lister, fact, 0, constant->name);
  }
  return facts->pool.length <= most_bytes;
}
