/* What spvkit link and spirv-link share. */
#ifndef CLI_SUPPORT_LINK_FILES_H
#define CLI_SUPPORT_LINK_FILES_H

#include "spvkit/link.h"
#include "support/arguments.h"

typedef struct {
  spvk_link_options *options;
  const char **paths; /* with room for every argument */
  size_t count;
  const char *output;
  spvk_env env; /* gives the version of assembly that states none */
  spvk_format format;
} LinkJob;

/* False if memory ran out. Wants close_link_job either way. */
bool open_link_job(LinkJob *job, const Arguments *arguments);
void close_link_job(LinkJob *job);

/* Takes the next argument as one of the options that both commands have, or else as an input. */
void take_link_argument(Arguments *arguments, LinkJob *job);

/* Reads, links and writes. Gives an exit code, having printed the reasons for a failure. */
int link_files(const LinkJob *job);

#endif
