/* Files that are removed if a signal ends the process. Any thread may use them. */
#ifndef CLI_SUPPORT_POSIX_TEMPORARY_H
#define CLI_SUPPORT_POSIX_TEMPORARY_H

#include <sys/types.h>

typedef struct Temporary {
  char *path;
  int file;
  struct Temporary *next;
} Temporary;

/* Makes a new file in the folder of `neighbour`, open for writing. Gives 0 or an errno value. */
int create_temporary(Temporary *temporary, const char *neighbour, mode_t mode);

/* For when the file has been renamed or removed. */
void forget_temporary(Temporary *temporary);

#endif
