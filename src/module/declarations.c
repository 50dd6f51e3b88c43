/* What a module declares about itself, ahead of its types. */
#include "module/build.h"

/* The recursion follows the grammar's short chains of implied capabilities, not the input. */
static void add_capability(Module *module, uint32_t capability) {
  if (has_capability(module, capability)) return;
  bitset_add(module->capabilities, capability);
  const Symbol *symbol = find_enumerant(SPVK_KIND_Capability, capability);
  for (uint32_t i = 0; i < gate_of(symbol)->capability_count; i++)
    add_capability(module, symbol_capabilities(symbol)[i]);
}

/* The name that an instruction declares as an extension, or NULL. */
static const char *declared_extension(const Module *module, Inst inst) {
  if (shape_of(inst.opcode)->section != SECTION_EXTENSIONS) return NULL;
  return string_at(module, inst, inst.opcode == OpExtension ? 1 : 2);
}

static void add_entry_point(Module *module, Arena *arena, Inst inst) {
  const uint32_t model_word = inst.opcode == OpEntryPoint ? 1 : 2;
  const char *name = string_at(module, inst, model_word + 2);
  const uint32_t interface_word = model_word + 2 + string_words(name);
  const EntryPoint entry = {.at = inst.at,
                            .model = inst.words[model_word],
                            .function_id = inst.words[model_word + 1],
                            .function = function_index(module, inst.words[model_word + 1]),
                            .name = name,
                            .interface = inst.words + interface_word,
                            .interface_count = inst.count - interface_word};
  LIST_ADD(arena, module->entry_points, entry);
}

static void index_entry_points(Module *module, Arena *arena) {
  FOR_EACH_INST(inst, module, module->sections[SECTION_ENTRY_POINTS])
    if (shape_of(inst.opcode)->section == SECTION_ENTRY_POINTS)
      add_entry_point(module, arena, inst);
  for (uint32_t link = module->entry_points.count; link > 0; link--) {
    EntryPoint *entry = &module->entry_points.items[link - 1];
    if (!entry->function) continue;
    entry->next = module->functions.items[entry->function].first_entry_point;
    module->functions.items[entry->function].first_entry_point = link;
  }
}

/* The function that an instruction sets a mode of, or NULL. */
static Function *mode_owner(Module *module, Inst inst) {
  if (shape_of(inst.opcode)->section != SECTION_EXECUTION_MODES) return NULL;
  const uint32_t function = function_index(module, inst.words[1]);
  return function ? &module->functions.items[function] : NULL;
}

static COLD void index_crowds(Module *module, Arena *arena) {
  for (uint32_t i = 1; i < module->functions.count; i++) {
    const Function *owner = &module->functions.items[i];
    if (owner->mode_count < CROWD) continue;
    for (uint32_t index = owner->first_mode; index < owner->first_mode + owner->mode_count;
         index++) {
      const uint32_t mode = inst_at(module, module->modes.items[index]).words[2];
      uint32_t *first = int_map_at(arena, &module->first_modes, pair_key(owner->first_mode, mode));
      if (first && !*first) *first = index + 1;
    }
  }
}

static void index_modes(Module *module, Arena *arena) {
  const Span section = module->sections[SECTION_EXECUTION_MODES];
  FOR_EACH_INST(inst, module, section) {
    Function *function = mode_owner(module, inst);
    if (function && LIST_ADD(arena, module->modes, 0)) function->mode_count++;
  }
  if (!module->modes.count || arena->failed) return;
  for (uint32_t i = 1, first = 0; i < module->functions.count; i++) {
    Function *function = &module->functions.items[i];
    function->first_mode = first;
    first += function->mode_count;
    function->mode_count = 0;
  }
  FOR_EACH_INST(inst, module, section) {
    Function *function = mode_owner(module, inst);
    if (function) module->modes.items[function->first_mode + function->mode_count++] = inst.at;
  }
  if (UNLIKELY(module->modes.count >= CROWD)) index_crowds(module, arena);
}

void index_declarations(Module *module, Arena *arena) {
  module->minor_version = module->binary.header.version >> 8 & 0xFF;
  FOR_EACH_INST(inst, module, module->sections[SECTION_CAPABILITIES])
    if (shape_of(inst.opcode)->section == SECTION_CAPABILITIES)
      add_capability(module, inst.words[inst.count - 1]);
  FOR_EACH_INST(inst, module, module->sections[SECTION_EXTENSIONS]) {
    const char *name = declared_extension(module, inst);
    const Symbol *extension = name ? symbol_by_name(DOMAIN_EXTENSIONS, name, strlen(name)) : NULL;
    if (extension) bitset_add(module->extensions, extension->value);
  }
  const uint32_t memory_model = module->sections[SECTION_MEMORY_MODEL].begin;
  if (memory_model) {
    module->addressing_model = inst_at(module, memory_model).words[1];
    module->memory_model = inst_at(module, memory_model).words[2];
  }
  if (module->functions.count > 1)
    module->sections[SECTION_FUNCTIONS] =
        (Span){module->functions.items[1].span.begin,
               module->functions.items[module->functions.count - 1].span.end};
  index_entry_points(module, arena);
  index_modes(module, arena);
}

bool has_extension_named(const Module *module, const char *name) {
  FOR_EACH_INST(inst, module, module->sections[SECTION_EXTENSIONS]) {
    const char *declared = declared_extension(module, inst);
    if (declared && strcmp(declared, name) == 0) return true;
  }
  return false;
}

Inst find_mode(const Module *module, uint32_t function, uint32_t mode) {
  const Function *owner = &module->functions.items[function];
  if (UNLIKELY(owner->mode_count >= CROWD)) {
    const uint32_t first = int_map_get(&module->first_modes, pair_key(owner->first_mode, mode));
    return first ? inst_at(module, module->modes.items[first - 1]) : no_inst(module);
  }
  for (uint32_t i = 0; i < owner->mode_count; i++) {
    const Inst inst = inst_at(module, module->modes.items[owner->first_mode + i]);
    if (inst.words[2] == mode) return inst;
  }
  return no_inst(module);
}

uint32_t function_holding(const Module *module, uint32_t at) {
  const Function *functions = module->functions.items;
  uint32_t low = 0;
  for (uint32_t count = module->functions.count; count > 1; count -= count / 2)
    if (functions[low + count / 2].span.begin <= at) low += count / 2;
  return at < functions[low].span.end ? low : 0;
}
