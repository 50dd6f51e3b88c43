/* Declares every family's functions, and then makes each form in a .def file mean nothing. A file
 * that includes this last can give one form a meaning, and include all_families.def to expand it.
 */
#ifndef VALIDATE_FAMILY_CALLS_H
#define VALIDATE_FAMILY_CALLS_H

#include "validate/checker.h"

#include "all_families.def"

#undef RULE
#undef CHECK
#undef MODULE_SETUP
#undef MODULE_CHECK
#undef STRICT_CHECK
#define RULE(...)
#define CHECK(opcode, function)
#define MODULE_SETUP(function)
#define MODULE_CHECK(function)
#define STRICT_CHECK(function)

#endif
