/* The steps of module_build that follow its pass over the instructions. */
#ifndef MODULE_BUILD_H
#define MODULE_BUILD_H

#include "module/module.h"

/* Capabilities, extensions, the memory model, entry points and their modes. */
void index_declarations(Module *module, Arena *arena);

/* `annotations` holds the offset of each instruction that decorates. */
spvk_status index_decorations(Module *module, Arena *arena, const WordList *annotations,
                              spvk_error *error);

#endif
