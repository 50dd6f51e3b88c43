/* The words that both written forms of a reflection use. */
#ifndef REFLECT_SPELLING_H
#define REFLECT_SPELLING_H

#include "base/text.h"
#include "spvkit/reflect.h"

/* Names for the bits of spvk_access and spvk_qualifier, lowest first. Each list ends in "". */
typedef char BitName[16];
extern const BitName access_names[], qualifier_names[];

/* As in "vec4", "mat3x4[2]" or "Light[]". */
void add_data_type(Text *text, const spvk_data_type *type);

/* A constant's value. False if it is no number that JSON has, such as an infinity. */
bool add_constant_value(Text *text, const spvk_reflection *reflection,
                        const spvk_spec_constant *constant, uint64_t bits);

void write_reflection_json(Text *text, const spvk_reflection *reflection);
void write_reflection_table(Text *text, const spvk_reflection *reflection);

#endif
