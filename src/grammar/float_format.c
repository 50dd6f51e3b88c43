#include "grammar/float_format.h"

const FloatFormat float_formats[] = {
    {SPVK_ENCODING_IEEE, 32, 8, 23, FLOAT_WITH_INFINITY, "float"},
    {SPVK_ENCODING_IEEE, 64, 11, 52, FLOAT_WITH_INFINITY, "double"},
    {SPVK_ENCODING_IEEE, 16, 5, 10, FLOAT_WITH_INFINITY, "half"},
    {SPVK_FPEncoding_BFloat16KHR, 16, 8, 7, FLOAT_WITH_INFINITY, "bfloat16"},
    {SPVK_FPEncoding_Float8E4M3EXT, 8, 4, 3, FLOAT_WITH_ONE_NAN, "fp8e4m3"},
    {SPVK_FPEncoding_Float8E5M2EXT, 8, 5, 2, FLOAT_WITH_INFINITY, "fp8e5m2"},
    {SPVK_FPEncoding_Float6E2M3EXT, 6, 2, 3, FLOAT_FINITE, "fp6e2m3"},
    {SPVK_FPEncoding_Float6E3M2EXT, 6, 3, 2, FLOAT_FINITE, "fp6e3m2"},
    {SPVK_FPEncoding_Float4E2M1EXT, 4, 2, 1, FLOAT_FINITE, "fp4e2m1"},
    {SPVK_FPEncoding_Float8UnsignedE8M0EXT, 8, 8, 0, FLOAT_POWER_OF_TWO, "fp8e8m0"},
    {SPVK_FPEncoding_MXInt8EXT, 8, 0, 6, FLOAT_FIXED_POINT, "mxint8"},
};

const FloatFormat *float_format(uint32_t width, uint32_t encoding) {
  for (size_t i = 0; i < COUNT_OF(float_formats); i++)
    if (float_formats[i].width == width && float_formats[i].encoding == encoding)
      return &float_formats[i];
  return NULL;
}

const FloatFormat *encoded_format(uint32_t encoding) {
  for (size_t i = 0; i < COUNT_OF(float_formats) && encoding != SPVK_ENCODING_IEEE; i++)
    if (float_formats[i].encoding == encoding) return &float_formats[i];
  return NULL;
}
