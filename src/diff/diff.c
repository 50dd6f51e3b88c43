/* Makes and ends a public spvk_diff. */
#include "diff/differ.h"

enum { KNOWN_FLAGS = 2 * SPVK_DIFF_LISTING - 1 };

spvk_status spvk_diff_modules(const spvk_module *old_module, const spvk_module *new_module,
                              uint32_t flags, spvk_diff **diff, spvk_error *error) {
  *diff = NULL;
  if (flags & ~(uint32_t)KNOWN_FLAGS) return SPVK_BAD_ARGUMENT;
  spvk_diff *made = arena_create_owner(&old_module->arena.allocator, sizeof *made);
  if (!made) return SPVK_OUT_OF_MEMORY;
  const spvk_module *const modules[] = {old_module, new_module};
  made->flags = flags;
  made->texts = text_in(&made->arena);
  for (int side = OLD; side <= NEW; side++)
    made->sides[side] = (Side){.module = &modules[side]->index, .names = &modules[side]->names};

  Arena scratch;
  arena_init(&scratch, &old_module->arena.allocator, NULL);
  Differ differ = {made, made->sides, &scratch, .pairer.arena = &scratch};
  spvk_status status = SPVK_OK;
  if (flags & SPVK_DIFF_INTERFACE)
    status = compare_interfaces(&differ, modules, error);
  else
    compare_instructions(&differ);
  if (scratch.failed || made->arena.failed) status = SPVK_OUT_OF_MEMORY;
  arena_release(&scratch);
  if (status == SPVK_OK)
    *diff = made;
  else
    spvk_diff_destroy(made);
  return status;
}

void spvk_diff_destroy(spvk_diff *diff) {
  if (diff) arena_release(&diff->arena);
}

size_t spvk_diff_changed_lines(const spvk_diff *diff) { return diff->changed_lines; }

uint32_t spvk_diff_new_id(const spvk_diff *diff, uint32_t old_id) {
  return diff->sides[OLD].matches ? match_of(&diff->sides[OLD], old_id) : 0;
}
