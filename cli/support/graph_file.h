/* Draws a file's control flow, for spvkit cfg and spirv-cfg. */
#ifndef CLI_SUPPORT_GRAPH_FILE_H
#define CLI_SUPPORT_GRAPH_FILE_H

#include "spvkit/cfg.h"

typedef struct {
  const char *path, *output;
  const char *function; /* NULL for all */
  uint32_t flags;       /* as for spvk_write_cfg */
} GraphRequest;

/* Gives the exit code, having printed the reason for a failure. */
int draw_file(const GraphRequest *request);

#endif
