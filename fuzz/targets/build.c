/* The builder: told a module instruction by instruction, or loaded with it, and then called at
 * random with the module's own ids and instructions. Also the flow of each function. */
#include "check.h"
#include "edit_entries.h"
#include "fuzz.h"

enum { REPLAYS = 1, MOST_CALLS = 12, MOST_INSTRUCTIONS = 4096, CALL_KINDS = 13 };

typedef struct {
  spvk_builder *builder;
  spvk_instruction instructions[MOST_INSTRUCTIONS];
  uint32_t count, latest_id;
  uint64_t chance;
} Caller;

static spvk_instruction any_instruction(Caller *caller) {
  return caller->instructions[random_below(&caller->chance, caller->count)];
}

/* Of an instruction with that opcode if one turns up soon, or sometimes the last id given. */
static uint32_t some_id(Caller *caller, uint32_t opcode) {
  enum { TRIES = 40 };
  uint32_t id = caller->latest_id;
  for (int i = random_below(&caller->chance, 4) ? 0 : TRIES; i < TRIES; i++) {
    const spvk_instruction inst = any_instruction(caller);
    if (spvk_instruction_result_id(inst)) id = spvk_instruction_result_id(inst);
    if (id && (!opcode || inst.opcode == opcode)) break;
  }
  return id;
}

static void call_at_random(Caller *caller) {
  spvk_builder *b = caller->builder;
  const spvk_instruction inst = any_instruction(caller);
  const uint32_t type = spvk_instruction_type_id(inst), id = some_id(caller, 0);
  const uint32_t first = 1u + (type != 0) + (spvk_instruction_result_id(inst) != 0);
  const uint32_t *words = inst.words + first, count = inst.word_count - first;
  const uint32_t label = some_id(caller, SPVK_OpLabel),
                 kind = random_below(&caller->chance, CALL_KINDS);
  const spvk_handle handle = kind > 3 ? (spvk_handle){0}
                             : caller->chance >> 8 & 1
                                 ? spvk_build_definition(b, id)
                                 : spvk_build_original(b, any_instruction(caller).offset);
  switch (kind) {
  case 0: spvk_build_before(b, handle); break;
  case 1: spvk_build_after(b, handle); break;
  case 2: spvk_build_remove(b, handle); break;
  case 3: spvk_build_replace(b, handle, inst.opcode, type, words, count); break;
  case 4: spvk_build_at_start(b, label); break;
  case 5: spvk_build_at_end(b, label); break;
  case 6: spvk_build_replace_uses(b, id, some_id(caller, 0)); break;
  case 7: caller->latest_id = spvk_build_id(b); break;
  case 8: spvk_build_define(b, caller->latest_id, inst.opcode, type, words, count); break;
  case 9: spvk_build_op(b, SPVK_OpBranch, 0, SPVK_WORDS(spvk_build_split_block(b))); break;
  case 10: spvk_build_add_to_phi(b, some_id(caller, SPVK_OpPhi), id, label); break;
  case 11: caller->latest_id = spvk_build_array_type(b, id, 0, count); break;
  default: spvk_build_op(b, inst.opcode, type, words, count); break;
  }
}

static spvk_status build_from(const spvk_module *module, Settings settings,
                              const spvk_allocator *allocator) {
  static Caller caller;
  Digest digest = 0;
  spvk_operand operands[64];
  caller.builder = settings.choices & REPLAYS ? replay(module, allocator) : instrument(module);
  caller.count = caller.latest_id = 0;
  spvk_range all = spvk_module_section(module, SPVK_SECTION_ALL);
  for (spvk_instruction inst;
       caller.count < MOST_INSTRUCTIONS && spvk_module_next(module, &all, &inst);) {
    caller.instructions[caller.count++] = inst;
    digest_number(&digest, spvk_module_operands(module, inst, operands, 64) +
                               inst.words[inst.word_count - 1]);
  }
  caller.chance = digest + settings.flags;
  for (uint32_t i = random_below(&caller.chance, MOST_CALLS); i && caller.count; i--)
    call_at_random(&caller);
  const spvk_status status = digest_builder(&digest, caller.builder);
  return status == SPVK_OUT_OF_MEMORY ? status : digest_flows(&digest, module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const Settings settings = settings_of(data, size);
  Ledger ledger = {.refuse = settings.refuse};
  const spvk_allocator allocator = ledger_allocator(&ledger);
  spvk_module *module;
  spvk_status status = spvk_module_create(data, size, &allocator, &module, NULL);
  if (module) status = build_from(module, settings, &allocator);
  REQUIRE(is_fit(status, &ledger));
  spvk_module_destroy(module);
  REQUIRE(!ledger.bytes_held);
  return 0;
}
