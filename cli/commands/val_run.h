/* Validates many files at once, and prints their findings in a fixed order. */
#ifndef CLI_COMMANDS_VAL_RUN_H
#define CLI_COMMANDS_VAL_RUN_H

#include "spvkit/render.h"
#include "spvkit/validate.h"
#include "support/files.h"

typedef struct {
  PathList inputs;
  bool has_folder;
  spvk_val_options *options;
  spvk_env env;
  bool choose_env;
  spvk_format format;
  uint32_t jobs; /* 0 for one on each core */
} ValRun;

/* Gives the exit code. */
int validate_files(const ValRun *run);

#endif
