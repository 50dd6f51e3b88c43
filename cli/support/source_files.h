/* What spvkit sources and spirv-objdump do with a module's source files. Each gives an exit code,
 * having printed the reason for a failure. */
#ifndef CLI_SUPPORT_SOURCE_FILES_H
#define CLI_SUPPORT_SOURCE_FILES_H

#include "spvkit/sources.h"

/* Prints a file's text: exactly, unless standard output is a terminal. */
int print_source(const spvk_sources *sources, const spvk_source_file *file);

/* Writes each file that has a text under a folder, which is made if need be, and prints its path.
 * It writes none if a link is in the way, or a file unless `replace` is set. */
int extract_sources(const spvk_sources *sources, const char *folder, bool replace);

#endif
