/* The header, and what keeps a module from being read at all. */
#ifndef VALIDATE_CORE_HEADER_H
#define VALIDATE_CORE_HEADER_H

#include "validate/checker.h"
#include "validate/core/header.def"

enum { NEWEST_MINOR_VERSION = 6 };

/* An ErrorListener whose user is the Checker. */
bool report_binary_error(void *checker, const spvk_error *error);

#endif
