#ifndef REPORT_TYPE_TEXT_H
#define REPORT_TYPE_TEXT_H

#include "analysis/types.h"
#include "base/text.h"

/* As in "uint16", "vec4" or "f64mat3x2". `rows` and `columns` are 1 where they do not apply. */
void add_numeric_type(Text *text, Kinds scalar, uint32_t width, uint32_t rows, uint32_t columns);

#endif
