/* Gives values to specialization constants. */
#ifndef SPVKIT_SPECIALIZE_H
#define SPVKIT_SPECIALIZE_H

#include "spvkit/binary.h"
#include "spvkit/module.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A list of settings, of which a later one wins. It is tied to no module: each function that takes
 * one checks it against the module at hand. Where it is optional, NULL means no settings. */
typedef struct spvk_specialization spvk_specialization;

/* NULL if memory ran out. */
SPVK_API spvk_specialization *spvk_specialization_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_specialization_destroy(spvk_specialization *specialization);

/* Sets the constants with a SpecId to the low bits of `bits`, or for a Boolean to whether it is
 * not 0. As in Vulkan, an id that a module lacks is ignored. */
SPVK_API spvk_status spvk_specialization_set(spvk_specialization *specialization, uint32_t spec_id,
                                             uint64_t bits);

/* Takes "ID=VALUE" or "NAME=VALUE", with a value as in assembly, or true or false. Gives
 * SPVK_BAD_ARGUMENT if that is not its form. It is an error later if a module has no such
 * constant, or if the value does not fit the constant's type. */
SPVK_API spvk_status spvk_specialization_parse(spvk_specialization *specialization,
                                               const char *setting);

/* Writes the module with its specialization constants made plain ones, at their defaults where
 * there is no setting. Ids keep their numbers. An OpSpecConstantOp on pointers, or one that the
 * device or the entry point must decide, stays as it is. A setting that does not suit the module
 * gives SPVK_BAD_ARGUMENT. Values that leave an array or a workgroup without elements, or that make
 * members overlap, give SPVK_INVALID. Both fill in `error`. The module's allocator is used. */
SPVK_API spvk_status spvk_specialize(const spvk_module *module,
                                     const spvk_specialization *specialization,
                                     spvk_binary **binary, spvk_error *error);

#ifdef __cplusplus
}
#endif

#endif
