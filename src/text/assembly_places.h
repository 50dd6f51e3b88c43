/* Where the parts of a module stand in the text that it was assembled from. The public functions
 * also measure a whole line or name, which is too slow to do for each of many findings. */
#ifndef TEXT_ASSEMBLY_PLACES_H
#define TEXT_ASSEMBLY_PLACES_H

#include "spvkit/assemble.h"

/* A place in the text. All zeros is none. */
typedef struct {
  const char *line_start, *at;
  uint32_t line, column;
} AssemblyPlace;

/* Moves to an instruction, counted from 1; false if there is none. Moving along a line reads only
 * what is passed. */
bool move_to_instruction(const spvk_assembly *assembly, uint32_t instruction, AssemblyPlace *place);

/* As spvk_assembly_id_name, but `*length` stops at `most`. */
const char *assembly_id_name(const spvk_assembly *assembly, uint32_t id, size_t most,
                             size_t *length);

#endif
