#include "reflect/spelling.h"

#include "analysis/numeric_types.h"
#include "base/limits.h"
#include "fold/fold.h"
#include "reflect/reflector.h"
#include "text/numbers/numbers.h"

const BitName access_names[] = {"read",    "write",      "atomic", "dynamic_index",
                                "compare", "normalized", ""};
const BitName qualifier_names[] = {"flat",      "no_perspective", "centroid",   "sample", "patch",
                                   "invariant", "per_primitive",  "per_vertex", ""};
const BitName memory_qualifier_names[] = {"non_writable", "non_readable", "coherent", "volatile",
                                          "restrict",     "aliased",      ""};

const char *spvk_descriptor_type_name(spvk_descriptor_type type) {
  switch (type) {
  case SPVK_DESCRIPTOR_SAMPLER: return "sampler";
  case SPVK_DESCRIPTOR_COMBINED_IMAGE_SAMPLER: return "combined_image_sampler";
  case SPVK_DESCRIPTOR_SAMPLED_IMAGE: return "sampled_image";
  case SPVK_DESCRIPTOR_STORAGE_IMAGE: return "storage_image";
  case SPVK_DESCRIPTOR_UNIFORM_TEXEL_BUFFER: return "uniform_texel_buffer";
  case SPVK_DESCRIPTOR_STORAGE_TEXEL_BUFFER: return "storage_texel_buffer";
  case SPVK_DESCRIPTOR_UNIFORM_BUFFER: return "uniform_buffer";
  case SPVK_DESCRIPTOR_STORAGE_BUFFER: return "storage_buffer";
  case SPVK_DESCRIPTOR_INPUT_ATTACHMENT: return "input_attachment";
  case SPVK_DESCRIPTOR_ACCELERATION_STRUCTURE: return "acceleration_structure";
  case SPVK_DESCRIPTOR_SAMPLE_WEIGHT_IMAGE: return "sample_weight_image";
  case SPVK_DESCRIPTOR_BLOCK_MATCH_IMAGE: return "block_match_image";
  case SPVK_DESCRIPTOR_TENSOR: return "tensor";
  default: return "unknown";
  }
}

void add_data_type(Text *text, const spvk_data_type *type) {
  static const Kinds scalar_kinds[] = {[SPVK_TYPE_BOOL] = BOOL_SCALAR,
                                       [SPVK_TYPE_INT] = SINT_SCALAR,
                                       [SPVK_TYPE_UINT] = UINT_SCALAR,
                                       [SPVK_TYPE_FLOAT] = FLOAT_SCALAR};
  if (type->base == SPVK_TYPE_STRUCT && *type->name)
    text_add_printable(text, type->name, strlen(type->name), LIMIT_SHOWN_NAME);
  else if (type->base == SPVK_TYPE_STRUCT || type->base == SPVK_TYPE_POINTER)
    text_add(text, type->base == SPVK_TYPE_STRUCT ? "struct" : "pointer");
  else if (type->base == SPVK_TYPE_OTHER)
    text_add(text, "opaque");
  else
    add_numeric_type(text, (NumericType){scalar_kinds[type->base], type->width, type->encoding,
                                         type->rows, type->columns});
  for (uint32_t i = 0; i < type->dimension_count; i++) {
    text_add_char(text, '[');
    if (type->dimensions[i].length) text_add_unsigned(text, type->dimensions[i].length);
    text_add_char(text, ']');
  }
}

/* Assembly has narrow floats only in hexadecimal, so they are shown as 32-bit ones. */
static NumberType widen_float(const spvk_data_type *type, uint64_t *bits) {
  const uint32_t width = type->width, encoding = type->encoding;
  const Numbers narrow = {NUMBER_FLOAT, (uint8_t)width, (uint8_t)number_encoding(encoding), 1, 1,
                          {*bits}};
  Numbers wide = {.kind = NUMBER_FLOAT, .width = 32, .rows = 1, .columns = 1};
  if (width >= 32 || !fold_core(OpFConvert, (FoldMode){.defines_all = true}, &narrow, 1, &wide))
    return (NumberType){SPVK_NUMBER_FLOAT, width, encoding};
  *bits = wide.bits[0];
  return (NumberType){SPVK_NUMBER_FLOAT, 32, SPVK_ENCODING_IEEE};
}

bool add_constant_value(Text *text, const spvk_spec_constant *constant, uint64_t bits) {
  const spvk_data_type *type = constant->type;
  if (type->base == SPVK_TYPE_BOOL) {
    text_add(text, bits ? "true" : "false");
    return true;
  }
  NumberType number = {SPVK_NUMBER_UNSIGNED, 64, 0};
  if (type->base == SPVK_TYPE_FLOAT) number = widen_float(type, &bits);
  if (type->base == SPVK_TYPE_INT) {
    number.kind = SPVK_NUMBER_SIGNED;
    bits = extend_sign(bits, type->width);
  }
  char digits[NUMBER_ROOM];
  const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
  const size_t length = (size_t)(write_number(digits, words, number) - digits);
  text_add_chars(text, digits, length);
  return length && !memchr(digits, 'x', length);
}
