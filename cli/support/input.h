/* Turns a file's bytes into a module, whether they are binary, hex text or assembly. Nothing here
 * prints or keeps state, so any thread may use it. */
#ifndef CLI_SUPPORT_INPUT_H
#define CLI_SUPPORT_INPUT_H

#include "spvkit/assemble.h"
#include "support/files.h"

typedef struct {
  const void *data; /* the module; it may point into the bytes that were given */
  size_t size;
  spvk_assembly *assembly; /* if the file is assembly, even with errors */
  char failure[256];       /* why there is no module, as one line; otherwise empty */
  unsigned char *from_hex;
} Input;

/* Gives SPVK_OK, SPVK_INVALID or SPVK_OUT_OF_MEMORY, and wants close_input after any of them.
 * Whatever begins with the magic number is passed on as it is, for the library to judge. Assembly
 * has the version of its header comment, or else that of `env`. */
spvk_status open_input(Input *input, const Bytes *bytes, spvk_env env);

/* The same for a command that takes only assembly, with a set of spvk_as_flag. */
spvk_status open_assembly(Input *input, const Bytes *bytes, spvk_env env, uint32_t flags);

/* The same for a command that takes no assembly. */
spvk_status open_binary(Input *input, const Bytes *bytes);

void close_input(Input *input);

#endif
