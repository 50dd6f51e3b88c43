#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "context.h"

spv_diagnostic spvDiagnosticCreate(spv_position position, const char *message) {
  const size_t size = strlen(message) + 1;
  spv_diagnostic diagnostic = malloc(sizeof *diagnostic + size);
  if (diagnostic)
    *diagnostic = (spv_diagnostic_t){*position, memcpy(diagnostic + 1, message, size), false};
  return diagnostic;
}

void spvDiagnosticDestroy(spv_diagnostic diagnostic) { free(diagnostic); }

spv_result_t spvDiagnosticPrint(spv_diagnostic diagnostic) {
  if (!diagnostic) return SPV_ERROR_INVALID_DIAGNOSTIC;
  const spv_position_t *position = &diagnostic->position;
  fputs("error: ", stderr);
  if (diagnostic->isTextSource)
    fprintf(stderr, "%lu: %lu: ", (unsigned long)position->line + 1,
            (unsigned long)position->column + 1);
  else if (position->index)
    fprintf(stderr, "%lu: ", (unsigned long)position->index);
  fprintf(stderr, "%s\n", diagnostic->error);
  return SPV_SUCCESS;
}

spv_result_t dropin_diagnose(ErrorSink sink, spv_result_t result, spv_position_t position,
                             const char *message) {
  if (sink.diagnostic)
    *sink.diagnostic = spvDiagnosticCreate(&position, message);
  else if (sink.context && sink.context->listener.hear)
    sink.context->listener.hear(sink.context->listener.user, SPV_MSG_ERROR, &position, message);
  return result;
}

static spv_result_t result_for_error(const spvk_error *error) {
  if (error->cause == SPVK_CAUSE_ID_ZERO || error->cause == SPVK_CAUSE_ID_DEFINED_TWICE)
    return SPV_ERROR_INVALID_ID;
  const bool is_version = error->cause == SPVK_CAUSE_HEADER && error->word == VERSION_WORD;
  return is_version ? SPV_ERROR_INTERNAL : SPV_ERROR_INVALID_BINARY; /* odd, but theirs */
}

spv_result_t dropin_diagnose_binary(ErrorSink sink, spvk_status status, const spvk_error *error) {
  if (status == SPVK_OK) return SPV_SUCCESS;
  if (status == SPVK_OUT_OF_MEMORY) return SPV_ERROR_OUT_OF_MEMORY;
  if (status != SPVK_INVALID)
    return dropin_diagnose(sink, SPV_ERROR_INVALID_BINARY, (spv_position_t){0}, "no module given");
  return dropin_diagnose(sink, result_for_error(error),
                         (spv_position_t){.index = error->instruction}, error->message);
}
