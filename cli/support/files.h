/* Reading and writing files. A path of "-" is standard input or output. */
#ifndef CLI_SUPPORT_FILES_H
#define CLI_SUPPORT_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* All zeros is empty. Reading into it again reuses its memory; free `data` when done. */
typedef struct {
  unsigned char *data;
  size_t size, capacity;
} Bytes;

/* Both give 0, or an errno value. */
int read_file(const char *path, Bytes *bytes);

/* A regular file is replaced whole or not at all. Devices and pipes are written in place. */
int write_file(const char *path, const void *data, size_t size);

/* An errno value from this file, in words. */
const char *file_error_text(int error);

/* Whether a stream is a terminal that wants colour, given NO_COLOR and TERM. */
bool wants_colour(FILE *stream);
bool is_terminal(FILE *stream);

typedef struct {
  char **paths;
  size_t count, capacity;
} PathList;

/* Adds a path, or for a folder every .spv file under it, sorted. A folder that cannot be read is
 * added itself, so that reading it gives the error. False if memory ran out. */
bool add_inputs(PathList *list, const char *path);
void free_paths(PathList *list);

#endif
