/* Messages in the form that SPIRV-Tools gives them, for its commands and its libraries alike. */
#ifndef COMPAT_COMMON_LISTENER_H
#define COMPAT_COMMON_LISTENER_H

#include "spirv-tools/libspirv.h"
#include "spvkit/report.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The release of SPIRV-Tools that the drop-in follows, and its own. */
#define COMPAT_VERSION "SPIRV-Tools v2026.4 (spvkit v" SPVK_VERSION ")"

enum { MESSAGE_SIZE = 4096 };

/* All zeros hears nothing. */
typedef struct {
  void (*hear)(void *user, spv_message_level_t level, const spv_position_t *position,
               const char *message);
  void *user;
} Listener;

/* A message about no one place, as by printf. */
void dropin_tell(Listener listener, spv_message_level_t level, const char *format, ...);

void dropin_tell_findings(Listener listener, const spvk_report *report);

/* The VUID and the message, then the instruction and the notes on lines of their own. */
void dropin_describe_finding(const spvk_finding *finding, char text[MESSAGE_SIZE]);

/* Prints the likes of "error: line 7: ..." on standard error, after `path` unless that is NULL. */
Listener dropin_printer(const char *path);

#ifdef __cplusplus
}
#endif

#endif
