/* Reading and writing files. A path of "-" is standard input or output. */
#ifndef CLI_SUPPORT_FILES_H
#define CLI_SUPPORT_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "spvkit/base.h"

/* All zeros is empty. Reading into it again reuses its memory; free `data` when done. */
typedef struct {
  unsigned char *data;
  size_t size, capacity;
} Bytes;

/* Gives 0, or an errno value. */
int read_file(const char *path, Bytes *bytes);

/* What goes into a file. `produce` hands it to the writer piece by piece, and is false if it fails.
 */
typedef struct {
  bool (*produce)(void *job, spvk_writer writer, void *file);
  void *job;
} Contents;

/* A regular file is replaced whole or not at all, unless it is read-only. Devices, pipes and open
 * descriptors are written in place. Gives 0, an errno value, or ECANCELED if `produce` failed for a
 * reason of its own. Any thread may call it. */
int write_file(const char *path, Contents contents);

/* For write_file's use: runs `contents` into a function that gives 0 or an errno value. */
typedef int WriteAll(void *file, const char *data, size_t size);
int produce_into(void *file, WriteAll *write_all, Contents contents);

/* Each gives a path in the folder of `path`, for the caller to free; NULL if memory ran out. A
 * temporary file's name is short, as that of `path` may be as long as a name can be. */
char *path_beside(const char *path, const char *name);
char *temporary_path(const char *path, unsigned owner, unsigned serial);

/* Makes the folders that lead to a file. Gives 0, or an errno value with `path` cut off after the
 * folder that could not be made. Any thread may call it. */
int make_folders_for(char *path);

/* An errno value from this file, in words. */
const char *file_error_text(int error);

/* Whether a stream is a terminal that wants colour, given NO_COLOR and TERM. */
bool wants_colour(FILE *stream);
bool is_terminal(FILE *stream);

typedef struct {
  char **paths;
  size_t count, capacity;
} PathList;

/* For the caller to free; NULL if memory ran out. With no name it is a copy of `folder`. */
char *join_path(const char *folder, const char *name);

/* For qsort, over the paths of a list. */
int compare_paths(const void *a, const void *b);

/* Takes over `path`, which may be NULL for a failed allocation. False if memory ran out. */
bool add_path(PathList *list, char *path);

/* Adds a path, or for a folder every .spv file under it, sorted. A folder that cannot be read is
 * added itself, so that reading it gives the error. False if memory ran out. */
bool add_inputs(PathList *list, const char *path);
void free_paths(PathList *list);

#endif
