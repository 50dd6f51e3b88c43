#include "reflect/vertex_formats.h"

#include "base/portable.h"

enum { UNSIGNED, SIGNED, FLOAT };

/* By width and components. The three formats of a row have consecutive values. */
static const struct {
  uint8_t width, components, first;
  char names[3][20];
} formats[] = {
    {8, 1, 13, {"R8_UINT", "R8_SINT", ""}},
    {8, 2, 20, {"R8G8_UINT", "R8G8_SINT", ""}},
    {8, 3, 27, {"R8G8B8_UINT", "R8G8B8_SINT", ""}},
    {8, 4, 41, {"R8G8B8A8_UINT", "R8G8B8A8_SINT", ""}},
    {16, 1, 74, {"R16_UINT", "R16_SINT", "R16_SFLOAT"}},
    {16, 2, 81, {"R16G16_UINT", "R16G16_SINT", "R16G16_SFLOAT"}},
    {16, 3, 88, {"R16G16B16_UINT", "R16G16B16_SINT", "R16G16B16_SFLOAT"}},
    {16, 4, 95, {"R16G16B16A16_UINT", "R16G16B16A16_SINT", "R16G16B16A16_SFLOAT"}},
    {32, 1, 98, {"R32_UINT", "R32_SINT", "R32_SFLOAT"}},
    {32, 2, 101, {"R32G32_UINT", "R32G32_SINT", "R32G32_SFLOAT"}},
    {32, 3, 104, {"R32G32B32_UINT", "R32G32B32_SINT", "R32G32B32_SFLOAT"}},
    {32, 4, 107, {"R32G32B32A32_UINT", "R32G32B32A32_SINT", "R32G32B32A32_SFLOAT"}},
    {64, 1, 110, {"R64_UINT", "R64_SINT", "R64_SFLOAT"}},
    {64, 2, 113, {"R64G64_UINT", "R64G64_SINT", "R64G64_SFLOAT"}},
    {64, 3, 116, {"R64G64B64_UINT", "R64G64B64_SINT", "R64G64B64_SFLOAT"}},
    {64, 4, 119, {"R64G64B64A64_UINT", "R64G64B64A64_SINT", "R64G64B64A64_SFLOAT"}},
};

uint32_t vertex_format(const spvk_data_type *type) {
  const uint32_t sort = type->base == SPVK_TYPE_FLOAT ? FLOAT
                        : type->base == SPVK_TYPE_INT ? SIGNED
                                                      : UNSIGNED;
  const uint32_t row = 4 * (lowest_bit(type->width | 128) - 3) + type->rows - 1;
  if (type->encoding != SPVK_ENCODING_IEEE || row >= COUNT_OF(formats) ||
      formats[row].width != type->width || formats[row].components != type->rows)
    return 0;
  return *formats[row].names[sort] ? formats[row].first + sort : 0;
}

const char *spvk_vertex_format_name(uint32_t format) {
  for (size_t i = 0; i < COUNT_OF(formats); i++) {
    const uint32_t sort = format - formats[i].first;
    if (sort <= FLOAT && *formats[i].names[sort]) return formats[i].names[sort];
  }
  return "UNDEFINED";
}
