#include "edit/edits.h"

bool take_snapshot(Job *job, Module *module, Types *types) {
  WordList words;
  *module = (Module){0};
  return ir_write(&job->ir, COMPACT_IDS, &words) &&
         module_build(module, &job->arena, words.items, words.count * sizeof *words.items,
                      first_error_into(NULL)) == SPVK_OK &&
         types_build(types, &job->arena, module);
}
