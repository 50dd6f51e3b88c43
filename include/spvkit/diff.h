/* What changed between two modules, whatever happened to their ids. docs/inspecting.md explains
 * what counts as a change. */
#ifndef SPVKIT_DIFF_H
#define SPVKIT_DIFF_H

#include "spvkit/module.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spvk_diff_flag {
  SPVK_DIFF_INTERFACE = 1 << 0,        /* compare only what an engine must bind and feed */
  SPVK_DIFF_IGNORE_BINDINGS = 1 << 1,  /* sets and bindings do not tell which variable is which */
  SPVK_DIFF_IGNORE_LOCATIONS = 1 << 2, /* nor do locations */
  SPVK_DIFF_RAW_ID = 1 << 3, /* ids as the old module's numbers, and new ones from its bound on */
  SPVK_DIFF_INDENT = 1 << 4, /* opcodes line up */
  SPVK_DIFF_COLOR = 1 << 5,  /* with ANSI escapes */
  SPVK_DIFF_LISTING = 1 << 6 /* every instruction in full, with no headings and no version */
} spvk_diff_flag;

typedef struct spvk_diff spvk_diff;

/* `flags` is a set of spvk_diff_flag. The modules need not be valid, but an interface that cannot
 * be reflected gives SPVK_INVALID. `*diff` is NULL unless the result is SPVK_OK, and must not
 * outlive the modules. The old module's allocator is used. */
SPVK_API spvk_status spvk_diff_modules(const spvk_module *old_module, const spvk_module *new_module,
                                       uint32_t flags, spvk_diff **diff, spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_diff_destroy(spvk_diff *diff);

/* How many lines are removed or added. It is 0 if there is no difference. */
SPVK_API size_t spvk_diff_changed_lines(const spvk_diff *diff);

/* The id in the new module that an id of the old one became, or 0. Interfaces match no ids. */
SPVK_API uint32_t spvk_diff_new_id(const spvk_diff *diff, uint32_t old_id);

/* Writes a unified diff with `context` unchanged lines around each change, or nothing if there is
 * no difference. The names are for its heading. The text is UTF-8, and nothing in it that comes
 * from a module can steer a terminal. */
SPVK_API spvk_status spvk_write_diff(const spvk_diff *diff, const char *old_name,
                                     const char *new_name, uint32_t context, spvk_writer writer,
                                     void *user);

#ifdef __cplusplus
}
#endif

#endif
