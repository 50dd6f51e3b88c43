#include "results.h"

spv_result_t dropin_result_for_rule(const spvk_rule *rule) {
  switch (spvk_rule_category_of(rule)) {
  case SPVK_CATEGORY_BINARY: return SPV_ERROR_INVALID_BINARY;
  case SPVK_CATEGORY_LITERAL: return SPV_ERROR_INVALID_VALUE;
  case SPVK_CATEGORY_ID: return SPV_ERROR_INVALID_ID;
  case SPVK_CATEGORY_FLOW: return SPV_ERROR_INVALID_CFG;
  case SPVK_CATEGORY_ORDER: return SPV_ERROR_INVALID_LAYOUT;
  case SPVK_CATEGORY_CAPABILITY: return SPV_ERROR_INVALID_CAPABILITY;
  case SPVK_CATEGORY_EXTENSION: return SPV_ERROR_MISSING_EXTENSION;
  case SPVK_CATEGORY_VERSION: return SPV_ERROR_WRONG_VERSION;
  default: return SPV_ERROR_INVALID_DATA;
  }
}
