/* Where the results go, for a command that writes a module for each one that it reads. */
#ifndef CLI_SUPPORT_DESTINATIONS_H
#define CLI_SUPPORT_DESTINATIONS_H

#include "spvkit/binary.h"
#include "support/loaded.h"

/* All zeros is empty. Free `paths` when done. */
typedef struct {
  PathList paths; /* one for each input */
  bool in_folder;
} Destinations;

/* Notes the names of the inputs that `argument` has just added to `inputs`: a file's own name, or
 * its path from the folder. Assembly's extension becomes .spv. */
void name_results(Arguments *arguments, Destinations *destinations, const PathList *inputs,
                  const char *argument);

/* Turns the names into paths. `output` is the value of -o, which names a folder if `are_many`, if
 * it is one already, or if it ends in a slash. False, after a usage error, if they do not fit. */
bool place_results(Arguments *arguments, Destinations *destinations, const char *output,
                   bool are_many);

/* False, with the reason in `trouble`, if it failed. It prints nothing, so any thread may use it.
 */
bool write_result(const Destinations *destinations, size_t index, const spvk_binary *binary,
                  char trouble[FAILURE_SIZE]);

#endif
