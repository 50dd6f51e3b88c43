/* The words that both written forms of a reflection use. */
#ifndef REFLECT_SPELLING_H
#define REFLECT_SPELLING_H

#include "base/text.h"
#include "spvkit/reflect.h"

/* Names for the bits of spvk_access and the qualifiers, lowest first. Each list ends in "". */
typedef char BitName[16];
extern const BitName access_names[], qualifier_names[], memory_qualifier_names[];

/* As in "vec4", "mat3x4[2]" or "Light[]". */
void add_data_type(Text *text, const spvk_data_type *type);

/* A constant's value. False if it is no number that JSON has, such as an infinity. */
bool add_constant_value(Text *text, const spvk_spec_constant *constant, uint64_t bits);

/* The part of a reflection that is to be written. */
typedef struct {
  const spvk_reflection *reflection;
  const char *file; /* or NULL */
  const spvk_binding *const *bindings;
  const spvk_entry_point *const *entry_points;
  uint32_t binding_count, entry_point_count;
} Selection;

void write_reflection_json(Text *text, const Selection *selection);
void write_reflection_table(Text *text, const Selection *selection);

/* Adds the keys of a binding to an open object. `scratch` is for spelling types. */
void write_binding_keys(Text *text, Text *scratch, const spvk_binding *binding);

#endif
