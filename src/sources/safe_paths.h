/* Turns the file names in a module, which anyone may have written, into paths to write to. */
#ifndef SOURCES_SAFE_PATHS_H
#define SOURCES_SAFE_PATHS_H

#include "base/int_map.h"
#include "base/text.h"

/* All zeros but `draft` and `is_flat` to start with. */
typedef struct {
  Text draft;
  bool is_flat;
  IntMap taken; /* by a hash of the path in lower case: whether it is a file or a folder */
  uint32_t file_count, unnamed_count;
} SafePaths;

/* The path of one more file, as spvk_source_file describes it, which lasts until the next call.
 * `extension` is for a name with nothing to keep. */
const char *next_safe_path(SafePaths *paths, const char *name, const char *extension);

#endif
