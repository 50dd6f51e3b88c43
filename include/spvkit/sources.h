/* The source files that a module names or embeds, by OpSource or by a debug-info set.
 *
 * Later releases may add fields at the end of both structs. */
#ifndef SPVKIT_SOURCES_H
#define SPVKIT_SOURCES_H

#include "spvkit/module.h"
#include "spvkit/report.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct spvk_source_file {
  const char *name;       /* as in the module, so it may hold any bytes; "" if it has none */
  const char *shown_name; /* the same, or else `path`, as UTF-8 without control characters */
  /* A relative path with "/" between its parts that is safe on any system: it never leads out of
   * a folder, and names no device or hidden file. It differs from the other files' paths by more
   * than the case of ASCII letters. */
  const char *path;
  const char *text; /* terminated; NULL if the module only names the file */
  size_t length;
} spvk_source_file;

typedef struct spvk_sources {
  uint32_t file_count;
  const spvk_source_file *const *files; /* in module order; one that is repeated comes once */
} spvk_sources;

typedef enum spvk_sources_flag {
  SPVK_SOURCES_FLAT = 1 << 0 /* paths have no folders */
} spvk_sources_flag;

/* `flags` is a set of spvk_sources_flag. `*sources` is NULL unless the result is SPVK_OK, and must
 * not outlive the module, whose allocator is used. SPVK_INVALID is for a module past a limit. */
SPVK_API spvk_status spvk_list_sources(const spvk_module *module, uint32_t flags,
                                       const spvk_sources **sources, spvk_error *error);

/* Accepts NULL. */
SPVK_API void spvk_sources_destroy(const spvk_sources *sources);

/* Writes the text of one of the files for a terminal: tabs and line ends stay, and other control
 * characters and bytes that are not UTF-8 become \xNN. */
SPVK_API spvk_status spvk_write_source_text(const spvk_sources *sources,
                                            const spvk_source_file *file, spvk_writer writer,
                                            void *user);

/* `instruction` counts from 1. `source` lasts for the call, and is as in a finding, or all zeros
 * where instructions cease to have a place. Returning false gives SPVK_STOPPED. */
typedef bool (*spvk_source_visitor)(void *user, uint32_t instruction, const spvk_source *source);

/* Tells which place in the shader the instructions come from, by OpLine or by a debug-info set: it
 * visits each one whose place differs from that of the one before. The module's allocator is used.
 */
SPVK_API spvk_status spvk_list_source_lines(const spvk_module *module, spvk_source_visitor visit,
                                            void *user);

#ifdef __cplusplus
}
#endif

#endif
