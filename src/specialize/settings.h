/* Matches a user's settings to a module's constants. */
#ifndef SPECIALIZE_SETTINGS_H
#define SPECIALIZE_SETTINGS_H

#include "specialize/fold.h"

/* Overwrites the values of Folder.constants. `settings` may be NULL. */
spvk_status apply_settings(Folder *folder, const spvk_specialization *settings, spvk_error *error);

/* False for NULL, and for an empty list. */
bool has_settings(const spvk_specialization *settings);

#endif
