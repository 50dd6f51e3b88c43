/* Finding the parts of a reflection by their names and numbers. */
#include "reflect/reflector.h"

static bool is_named(const char *own, const char *wanted) {
  return *own && strcmp(own, wanted) == 0;
}

const spvk_binding *spvk_find_binding(const spvk_reflection *reflection, uint32_t set,
                                      uint32_t binding) {
  const spvk_binding *const *all = reflection->bindings;
  uint32_t low = 0, high = reflection->binding_count;
  while (low < high) {
    const uint32_t middle = low + (high - low) / 2;
    if (pair_key(all[middle]->set, all[middle]->binding) < pair_key(set, binding))
      low = middle + 1;
    else
      high = middle;
  }
  const spvk_binding *found = low < reflection->binding_count ? all[low] : NULL;
  return found && found->set == set && found->binding == binding ? found : NULL;
}

const spvk_binding *spvk_find_binding_by_name(const spvk_reflection *reflection, const char *name) {
  const spvk_binding *by_block = NULL;
  for (uint32_t i = 0; i < reflection->binding_count; i++) {
    const spvk_binding *binding = reflection->bindings[i];
    if (is_named(binding->name, name)) return binding;
    if (!by_block && binding->block && is_named(binding->block->name, name)) by_block = binding;
  }
  return by_block;
}

static const spvk_member *own_member(const spvk_member *parent, const char *name, size_t length) {
  for (uint32_t i = 0; length && i < parent->member_count; i++) {
    const spvk_member *member = parent->members[i];
    if (strncmp(member->name, name, length) == 0 && !member->name[length]) return member;
  }
  return NULL;
}

const spvk_member *spvk_find_member(const spvk_member *block, const char *path) {
  while (block) {
    /* Some compilers put dots in a member's own name. */
    const spvk_member *whole = own_member(block, path, strlen(path));
    const char *dot = strchr(path, '.');
    if (whole || !dot) return whole;
    block = own_member(block, path, (size_t)(dot - path));
    path = dot + 1;
  }
  return NULL;
}

const spvk_entry_point *spvk_find_entry_point(const spvk_reflection *reflection, const char *name,
                                              uint32_t model) {
  for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
    const spvk_entry_point *entry = reflection->entry_points[i];
    if ((model == SPVK_NONE || entry->model == model) && strcmp(entry->name, name) == 0)
      return entry;
  }
  return NULL;
}

const spvk_spec_constant *spvk_find_spec_constant(const spvk_reflection *reflection,
                                                  uint32_t spec_id) {
  for (uint32_t i = 0; i < reflection->spec_constant_count; i++)
    if (reflection->spec_constants[i]->spec_id == spec_id) return reflection->spec_constants[i];
  return NULL;
}

const spvk_spec_constant *spvk_find_spec_constant_by_name(const spvk_reflection *reflection,
                                                          const char *name) {
  for (uint32_t i = 0; i < reflection->spec_constant_count; i++)
    for (const spvk_spec_constant *one = reflection->spec_constants[i]; one; one = one->next_alias)
      if (is_named(one->name, name)) return one;
  return NULL;
}

const spvk_variable *spvk_find_variable(const spvk_variable *const *variables, uint32_t count,
                                        const char *name) {
  for (uint32_t i = 0; i < count; i++)
    if (is_named(variables[i]->name, name) || is_named(variables[i]->semantic, name))
      return variables[i];
  return NULL;
}
