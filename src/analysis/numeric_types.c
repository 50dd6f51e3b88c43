#include "analysis/numeric_types.h"

NumericType numeric_type_of(const Type *type) {
  const Type *column = type->kind == MATRIX ? type->element : type;
  const Kinds scalar = type->scalar->kind;
  return (NumericType){.scalar = scalar,
                       .width = type->width,
                       .encoding = scalar == FLOAT_SCALAR ? type->encoding : SPVK_ENCODING_IEEE,
                       .rows = is_kind(column, VECTOR) ? column->count : 1,
                       .columns = type->kind == MATRIX ? type->count : 1};
}

/* As GLSL spells a scalar, and the start of a vector or a matrix. */
static const struct {
  uint16_t encoding;
  char scalar[12], prefix[8];
} encoded_floats[] = {{FPEncoding_BFloat16KHR, "bfloat16", "bf16"},
                      {FPEncoding_Float8E4M3EXT, "floate4m3", "fe4m3"},
                      {FPEncoding_Float8E5M2EXT, "floate5m2", "fe5m2"},
                      {FPEncoding_Float6E2M3EXT, "floate2m3", "fe2m3"},
                      {FPEncoding_Float6E3M2EXT, "floate3m2", "fe3m2"},
                      {FPEncoding_Float4E2M1EXT, "floate2m1", "fe2m1"},
                      {FPEncoding_Float8UnsignedE8M0EXT, "floatue8m0", "fue8m0"},
                      {FPEncoding_MXInt8EXT, "floatmxint8", "fmxint8"}};

static const char *encoded_name(uint32_t encoding, bool is_scalar) {
  for (size_t i = 0; i < COUNT_OF(encoded_floats); i++)
    if (encoded_floats[i].encoding == encoding)
      return is_scalar ? encoded_floats[i].scalar : encoded_floats[i].prefix;
  return enumerant_name(SPVK_KIND_FPEncoding, encoding);
}

static void add_plain_name(Text *text, NumericType type, bool is_scalar) {
  const char *name = type.scalar == BOOL_SCALAR   ? "bool"
                     : type.scalar == SINT_SCALAR ? "int"
                     : type.scalar == UINT_SCALAR ? "uint"
                                                  : "float";
  const bool has_width = type.scalar != BOOL_SCALAR && type.width != 32;
  if (is_scalar)
    text_add(text, name);
  else if (type.scalar != FLOAT_SCALAR || has_width)
    text_add_char(text, *name);
  if (has_width) text_add_unsigned(text, type.width);
}

void add_numeric_type(Text *text, NumericType type) {
  const bool is_scalar = type.rows == 1 && type.columns == 1;
  if (type.encoding == SPVK_ENCODING_IEEE)
    add_plain_name(text, type, is_scalar);
  else
    text_add(text, encoded_name(type.encoding, is_scalar));
  if (is_scalar) return;
  text_add(text, type.columns == 1 ? "vec" : "mat");
  if (type.columns != 1) {
    text_add_unsigned(text, type.columns);
    text_add_char(text, 'x');
  }
  text_add_unsigned(text, type.rows);
}
