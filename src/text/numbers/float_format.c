#include "text/numbers/float_format.h"

static const FloatFormat formats[] = {
    {SPVK_ENCODING_IEEE, 32, 8, 23, FLOAT_WITH_INFINITY},
    {SPVK_ENCODING_IEEE, 64, 11, 52, FLOAT_WITH_INFINITY},
    {SPVK_ENCODING_IEEE, 16, 5, 10, FLOAT_WITH_INFINITY},
    {SPVK_FPEncoding_BFloat16KHR, 16, 8, 7, FLOAT_WITH_INFINITY},
    {SPVK_FPEncoding_Float8E4M3EXT, 8, 4, 3, FLOAT_WITH_ONE_NAN},
    {SPVK_FPEncoding_Float8E5M2EXT, 8, 5, 2, FLOAT_WITH_INFINITY},
    {SPVK_FPEncoding_Float6E2M3EXT, 6, 2, 3, FLOAT_FINITE},
    {SPVK_FPEncoding_Float6E3M2EXT, 6, 3, 2, FLOAT_FINITE},
    {SPVK_FPEncoding_Float4E2M1EXT, 4, 2, 1, FLOAT_FINITE},
    {SPVK_FPEncoding_Float8UnsignedE8M0EXT, 8, 8, 0, FLOAT_POWER_OF_TWO},
    {SPVK_FPEncoding_MXInt8EXT, 8, 0, 6, FLOAT_FIXED_POINT},
};

const FloatFormat *float_format(uint32_t width, uint32_t encoding) {
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (formats[i].width == width && formats[i].encoding == encoding) return &formats[i];
  return NULL;
}
