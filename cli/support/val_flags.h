/* The validator's options as command-line flags, shared by spvkit val and spirv-val. */
#ifndef CLI_SUPPORT_VAL_FLAGS_H
#define CLI_SUPPORT_VAL_FLAGS_H

#include "spvkit/validate.h"
#include "support/arguments.h"

/* Takes the next argument if it is one that SPIRV-Tools has too, --target-env aside. */
bool take_val_flag(Arguments *arguments, spvk_val_options *options);

/* Takes the next argument if it is --strict, --allow or --max-errors. */
bool take_finding_flag(Arguments *arguments, spvk_val_options *options);

/* Prints the help for the flags of take_val_flag. */
void print_val_flags(void);

#endif
