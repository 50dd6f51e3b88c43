/* Loads the inputs, and checks that they can stand in one module. */
#include "base/string_hash.h"
#include "link/linker.h"

enum { INDEX_ROOM_PER_BYTE = 4 };

static NO_INLINE bool load_input(Linker *linker, LinkInput *input) {
  ArenaSeed seed;
  Arena scratch;
  Module module = {0};
  Loading loading = {0};
  prefetch_start(input->given->data);
  arena_init(&scratch, &linker->arena.allocator, &seed);
  arena_expect(&scratch, INDEX_ROOM_PER_BYTE * input->given->size);
  input->first = linker->ir.node_count;
  spvk_status status = module_build(&module, &scratch, input->given->data, input->given->size,
                                    first_error_into(NULL));
  if (status == SPVK_OK) {
    input->version = module.binary.header.version;
    status = ir_load(&linker->ir, &module, &loading);
  }
  arena_release(&scratch);
  if (status == SPVK_OUT_OF_MEMORY) linker->arena.failed = true;
  if (status == SPVK_INVALID && loading.refusal)
    input_error(linker, input, loading.refused_at, RULE_CHANGE_INPUT,
                "the module cannot be linked because of this instruction: %s", loading.refusal);
  return status == SPVK_OK;
}

/* Whether the link reads its decorations. The others keep their groups, as a validator may pass a
 * decoration there that it would refuse on its own. */
static bool is_compared(const Node *target) {
  return ir_is_global(target) && target->opcode != OpTypeMatrix;
}

bool load_inputs(Linker *linker) {
  for (uint32_t i = 0; i < linker->count; i++)
    if (!load_input(linker, &linker->inputs[i])) return false;
  if (!ir_flatten_groups_of(&linker->ir, is_compared))
    input_error(linker, linker->inputs, 0, RULE_CHANGE_LIMIT,
                "the decoration groups of the inputs stand for too many decorations");
  return true;
}

static uint32_t major_of(uint32_t version) { return version >> 16 & 0xFF; }
static uint32_t minor_of(uint32_t version) { return version >> 8 & 0xFF; }

static void check_versions(Linker *linker) {
  const uint32_t first = linker->inputs->version;
  for (LinkInput *input = linker->inputs; input < linker->inputs + linker->count; input++) {
    if (input->version > linker->ir.version) linker->ir.version = input->version;
    if (input->version != first && !link_allows(linker, SPVK_LINK_HIGHEST_VERSION))
      input_error(linker, input, 0, RULE_LINK_VERSION,
                  "the module is SPIR-V %u.%u, but %s is %u.%u; build them alike, or ask for the "
                  "highest version",
                  major_of(input->version), minor_of(input->version),
                  input_name(linker, linker->inputs), major_of(first), minor_of(first));
  }
}

static void check_memory_models(Linker *linker) {
  static const uint32_t kinds[] = {SPVK_KIND_AddressingModel, SPVK_KIND_MemoryModel};
  Ir *ir = &linker->ir;
  Node *model = ir_first(ir, ir_section(ir, SECTION_MEMORY_MODEL));
  const Node *first = model;
  for (LinkInput *input = linker->inputs; input < linker->inputs + linker->count; input++) {
    if (!ir_exists(model) || input_of(linker, model) != input)
      input_error(linker, input, 0, RULE_LINK_MEMORY_MODEL, "the module has no OpMemoryModel");
    for (; ir_exists(model) && input_of(linker, model) == input; model = ir_next(ir, model)) {
      for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        if (ir_literal(model, i) != ir_literal(first, i))
          link_error(linker, model, RULE_LINK_MEMORY_MODEL, "the %s model is %E, but %E in %s",
                     i ? "memory" : "addressing", kinds[i], ir_literal(model, i), kinds[i],
                     ir_literal(first, i), file_of(linker, first));
      if (model != first) ir_remove(ir, model);
    }
  }
}

static void check_handle_widths(Linker *linker) {
  Ir *ir = &linker->ir;
  const Node *first = ir_first(ir, ir_section(ir, SECTION_ADDRESSING_MODE));
  FOR_EACH_IN_SECTION(mode, ir, SECTION_ADDRESSING_MODE) {
    if (ir_literal(mode, 0) != ir_literal(first, 0))
      link_error(linker, mode, RULE_LINK_MEMORY_MODEL,
                 "handles of images and samplers have %u bits, but %u in %s", ir_literal(mode, 0),
                 ir_literal(first, 0), file_of(linker, first));
    if (mode != first) ir_remove(ir, mode);
  }
}

static void check_entry_points(Linker *linker) {
  Ir *ir = &linker->ir;
  IntMap seen = {0};
  FOR_EACH_IN_SECTION(entry, ir, SECTION_ENTRY_POINTS) {
    if (entry->opcode != OpEntryPoint) continue;
    const uint32_t model = ir_literal(entry, ENTRY_MODEL);
    const char *name = ir_string(ir, entry, ENTRY_NAME);
    Ref *first = int_map_at(ir->arena, &seen, hash_word(hash_string(name), model));
    if (!first) return;
    const Node *other = ir_node(ir, *first);
    if (!ir_exists(other))
      *first = entry->self;
    else if (ir_literal(other, ENTRY_MODEL) == model &&
             strcmp(name, ir_string(ir, other, ENTRY_NAME)) == 0)
      link_error(linker, entry, RULE_LINK_ENTRY_POINT, "%s has a %E entry point '%s' already",
                 file_of(linker, other), SPVK_KIND_ExecutionModel, model, name);
  }
}

void check_inputs_agree(Linker *linker) {
  check_versions(linker);
  check_memory_models(linker);
  check_handle_widths(linker);
  check_entry_points(linker);
}
