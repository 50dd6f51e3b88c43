#include "spvkit/base.h"

const char *spvk_version(void) { return SPVK_VERSION; }

const char *spvk_status_text(spvk_status status) {
  switch (status) {
  case SPVK_OK: return "success";
  case SPVK_INVALID: return "invalid input";
  case SPVK_OUT_OF_MEMORY: return "out of memory";
  case SPVK_BAD_ARGUMENT: return "bad argument";
  case SPVK_STOPPED: return "stopped by a callback";
  case SPVK_END: return "end of input";
  }
  return "unknown status";
}
