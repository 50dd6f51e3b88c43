/* Makes and ends a public spvk_module. */
#include "module/handle.h"

/* The index lets this pass, so that the validator can go on to other errors. */
static COLD spvk_status refuse_id_zero(const Module *module, spvk_error *error) {
  FOR_EACH_INST(inst, module, whole_module(module))
    FOR_EACH_ID_WORD(word, module, inst)
      if (!inst.words[word])
        return set_error(error, SPVK_CAUSE_ID_ZERO, binary_place(&module->binary, inst.at + word),
                         "an operand is id 0; ids start at 1");
  return SPVK_OK;
}

spvk_status spvk_module_create(const void *data, size_t size, const spvk_allocator *allocator,
                               spvk_module **module, spvk_error *error) {
  *module = NULL;
  prefetch_start(data);
  spvk_module *created = arena_create_owner(allocator, sizeof *created);
  if (!created) return SPVK_OUT_OF_MEMORY;
  arena_expect(&created->arena, 2 * size);
  spvk_status status =
      module_build(&created->index, &created->arena, data, size, first_error_into(error));
  if (status == SPVK_OK && created->index.uses_id_zero)
    status = refuse_id_zero(&created->index, error);
  if (status == SPVK_OK && !names_build(&created->names, &created->arena, &created->index))
    status = SPVK_OUT_OF_MEMORY;
  if (status == SPVK_OK)
    *module = created;
  else
    spvk_module_destroy(created);
  return status;
}

void spvk_module_destroy(spvk_module *module) {
  if (module) arena_release(&module->arena);
}
