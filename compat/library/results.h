/* The result code that SPIRV-Tools gives for each sort of error. */
#ifndef COMPAT_RESULTS_H
#define COMPAT_RESULTS_H

#include "context.h"

spv_result_t dropin_result_for_rule(const spvk_rule *rule);

#endif
