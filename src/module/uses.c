#include "module/uses.h"

#include "module/handle.h"

struct spvk_uses {
  Arena arena;
  Uses index;
};

bool uses_build(Uses *uses, Arena *arena, const Module *module) {
  /* Counts sit two places up, so that filling each run moves its start to the right place. */
  const uint32_t slots = module->ids.slot_count;
  uint32_t *starts = ARENA_NEW(arena, uint32_t, (size_t)slots + 2);
  if (!starts) return false;
  FOR_EACH_INST(inst, module, whole_module(module))
    FOR_EACH_ID_WORD(word, module, inst) starts[slot_of(module, inst.words[word]) + 2]++;
  for (uint32_t slot = 0; slot < slots; slot++) starts[slot + 2] += starts[slot + 1];
  Use *all = ARENA_RAW(arena, Use, starts[slots + 1]);
  if (!all) return false;
  FOR_EACH_INST(inst, module, whole_module(module))
    FOR_EACH_ID_WORD(word, module, inst)
      all[starts[slot_of(module, inst.words[word]) + 1]++] = (Use){inst.at, word};
  *uses = (Uses){module, starts, all};
  return true;
}

const Use *uses_of(const Uses *uses, uint32_t id, uint32_t *count) {
  const uint32_t slot = slot_of(uses->module, id);
  *count = slot ? uses->starts[slot + 1] - uses->starts[slot] : 0;
  return uses->all + uses->starts[slot];
}

spvk_status spvk_uses_create(const spvk_module *module, spvk_uses **uses) {
  *uses = arena_create_owner(&module->arena.allocator, sizeof **uses);
  if (*uses && uses_build(&(*uses)->index, &(*uses)->arena, &module->index)) return SPVK_OK;
  spvk_uses_destroy(*uses);
  *uses = NULL;
  return SPVK_OUT_OF_MEMORY;
}

void spvk_uses_destroy(spvk_uses *uses) {
  if (uses) arena_release(&uses->arena);
}

spvk_instruction spvk_uses_get(const spvk_uses *uses, uint32_t id, size_t index, uint32_t *word) {
  uint32_t count;
  const Use *all = uses_of(&uses->index, id, &count);
  const Use use = index < count ? all[index] : (Use){0, 0};
  if (word) *word = use.word;
  return public_instruction(uses->index.module, use.at);
}
