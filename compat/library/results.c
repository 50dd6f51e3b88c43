#include "results.h"

#include <string.h>

/* Each row lists how rule names start, with a space after each. The first match wins, so the
 * exceptions to a family stand above it. */
static const struct {
  spv_result_t result;
  const char *prefixes;
} classes[] = {
    {SPV_ERROR_INVALID_DATA,
     "access-chain-raw access-chain-robustness access-chain-stride memory-copy-operands "
     "memory-mesh-output-load pointer-address pointer-generic-cast pointer-variable- "
     "interface-single-variable tile-image-variable type-repeated type-matrix-size type-mismatch "
     "type-vector-size type-width variable-place entry-point-name sampled-image-match "
     "sampled-image-type limit-input "},
    {SPV_ERROR_INVALID_BINARY, "binary- enumerant- header- opcode- id-bound limit-id-bound "
                               "limit-struct- limit-variables block-workgroup- entry-point-called "
                               "entry-point-missing entry-point-recursion linkage- "},
    {SPV_ERROR_INVALID_CFG,
     "branch-entry-block construct- layout-block-order limit-control-flow-nesting-depth "
     "loop-back-edge loop-continue merge-shared selection- switch- "},
    {SPV_ERROR_INVALID_LAYOUT, "layout- debug-info-place debug-source-continued ext-inst-place "
                               "graph-layout variable-scope sampler-addressing-mode "},
    {SPV_ERROR_INVALID_CAPABILITY,
     "capability-missing environment-capability ray-flag-capability image-gather-mode "},
    {SPV_ERROR_MISSING_EXTENSION, "extension-missing "},
    {SPV_ERROR_WRONG_VERSION, "environment-version version- "},
    {SPV_ERROR_INVALID_VALUE, "literal- "},
    {SPV_ERROR_INVALID_ID,
     "abort- access-chain- block- branch- builtin-decoration builtin-repeated clspv- component- "
     "constant- coop-matrix-callback coop-matrix-decode-function coop-matrix-layout "
     "coop-matrix-length-type coop-pointer coop-vector- copy-logical- debug-line- debug-member- "
     "decoration- derivative- entry-point- explicit-layout- ext-inst-operand ext-inst-version "
     "fast-math-default function- heap- id- interface- interlock- interpolation- limit- "
     "location-on-builtin location-type memory- mode-repeated mode-target phi-parents pointer- "
     "resource- return- sampled-image- scope-execution-stage small-type- ssa- instruction-stage "
     "tensor-addressing- tile- type- variable- "},
};

spv_result_t result_for_rule(const char *name) {
  for (size_t i = 0; i < COUNT_OF(classes); i++) {
    for (const char *prefix = classes[i].prefixes; *prefix; prefix++) {
      const size_t length = strcspn(prefix, " ");
      if (strncmp(name, prefix, length) == 0) return classes[i].result;
      prefix += length;
    }
  }
  return SPV_ERROR_INVALID_DATA;
}
