/* Tells what a file holds from its content, so that the wrong kind of file can be named. */
#ifndef CLI_SUPPORT_FILE_KIND_H
#define CLI_SUPPORT_FILE_KIND_H

#include "support/files.h"

typedef enum { FILE_BINARY, FILE_HEX_TEXT, FILE_ASSEMBLY, FILE_UNKNOWN_TEXT, FILE_OTHER } FileForm;

typedef struct {
  FileForm form;
  const char *description; /* follows "this is" */
} FileKind;

FileKind file_kind(const Bytes *bytes);

#endif
