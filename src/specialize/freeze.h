/* Rewrites a module with its specialization constants as plain ones. */
#ifndef SPECIALIZE_FREEZE_H
#define SPECIALIZE_FREEZE_H

#include "specialize/fold.h"

typedef struct {
  WordList words;
  WordList origins; /* for each instruction, the number of the one that it came from */
} Frozen;

spvk_status freeze_module(Frozen *frozen, Arena *arena, const Module *module,
                          const spvk_specialization *settings, spvk_error *error);

#endif
