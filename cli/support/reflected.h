/* What the commands that reflect several files share: --spec and --entry. */
#ifndef CLI_SUPPORT_REFLECTED_H
#define CLI_SUPPORT_REFLECTED_H

#include "spvkit/reflect.h"
#include "support/loaded.h"

typedef struct {
  const char *text;
  bool used;
} SpecSetting;

typedef struct {
  SpecSetting *items; /* with room for one for each argument */
  size_t count;
  bool required; /* each file must have each constant; otherwise it gets those that it has */
} SpecSettings;

/* Takes the next argument if it is --spec. */
bool take_spec_setting(Arguments *arguments, SpecSettings *settings);

/* Picks the settings that are for one module. `*own` is NULL if there are none; the caller destroys
 * it either way. */
spvk_status own_settings(SpecSettings *settings, const spvk_reflection *reflection,
                         spvk_specialization **own);

/* Prints which settings no file has taken, and gives the exit code. */
int report_unused_settings(const SpecSettings *settings);

/* Reads and reflects a file, and prints nothing. Gives an exit code, with the reason for a failure
 * in `loaded`. The caller destroys the reflection and unloads the module either way. */
int reflect_file(Loaded *loaded, const char *path, SpecSettings *settings,
                 const spvk_reflection **reflection);

/* The values of --entry options, each NAME or STAGE:NAME. With none, all entry points are meant. */
typedef struct {
  const char **names;
  size_t count;
} EntryChoice;

bool is_chosen(EntryChoice choice, const spvk_entry_point *entry);

/* Gives an exit code, with the reason in `loaded` if a name matches no entry point. */
int require_entry_points(Loaded *loaded, const spvk_reflection *reflection, EntryChoice choice);

#endif
