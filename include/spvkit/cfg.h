/* Draws control flow for Graphviz. */
#ifndef SPVKIT_CFG_H
#define SPVKIT_CFG_H

#include "spvkit/assemble.h"
#include "spvkit/module.h"
#include "spvkit/render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum spvk_cfg_flag {
  SPVK_CFG_INSTRUCTIONS = 1 << 0 /* list each block's instructions in it */
} spvk_cfg_flag;

/* Writes one DOT graph, with a box around each function and each structured construct.
 *
 * `function` is NULL for all of them. Otherwise it is an id such as "12" or "%12", an entry point's
 * name, or a function's name with or without the parameters that GLSL compilers add to it.
 * `assembly` is the text that the module came from, whose ids are then used, or NULL. `flags` is a
 * set of spvk_cfg_flag.
 *
 * The module need not have been validated: a function with no sound graph gives SPVK_INVALID, and a
 * name that matches nothing gives SPVK_BAD_ARGUMENT. Both fill in `error`, and write nothing. The
 * module's allocator is used. */
SPVK_API spvk_status spvk_write_cfg(const spvk_module *module, const spvk_assembly *assembly,
                                    const char *function, uint32_t flags, spvk_writer writer,
                                    void *user, spvk_error *error);

#ifdef __cplusplus
}
#endif

#endif
