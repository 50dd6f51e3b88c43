/* The instructions with which a geometry shader puts out vertices and primitives. */
#include "validate/expect.h"
#include "validate/stage_limits.h"

#include "validate/core/primitives.def"

void check_primitive_output(Checker *c, Inst inst) { require_stages(c, inst, STAGE_GEOMETRY); }

void check_stream_output(Checker *c, Inst inst) {
  expect_operand(c, inst, 1, INT_SCALAR);
  expect_constant(c, inst, 1);
  check_primitive_output(c, inst);
}
