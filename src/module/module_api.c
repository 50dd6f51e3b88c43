/* What a caller can ask of an indexed module. */
#include "module/decorations.h"
#include "module/handle.h"

const spvk_header *spvk_module_header(const spvk_module *module) {
  return &module->index.binary.header;
}

uint32_t spvk_module_instruction_count(const spvk_module *module) {
  return module->index.instruction_count;
}

bool spvk_module_has_capability(const spvk_module *module, uint32_t capability) {
  return capability < CAPABILITY_LIMIT && has_capability(&module->index, capability);
}

uint32_t spvk_instruction_result_id(spvk_instruction instruction) {
  const uint32_t word = shape_of(instruction.opcode)->result_word;
  return word ? instruction.words[word] : 0;
}

uint32_t spvk_instruction_type_id(spvk_instruction instruction) {
  return shape_of(instruction.opcode)->result_word == 2 ? instruction.words[1] : 0;
}

const char *spvk_module_string(const spvk_module *module, spvk_instruction instruction,
                               uint32_t word) {
  if (word >= instruction.word_count) return NULL;
  const char *string = string_at(&module->index, inst_at(&module->index, instruction.offset), word);
  return memchr(string, 0, (size_t)4 * (instruction.word_count - word)) ? string : NULL;
}

size_t spvk_module_operands(const spvk_module *module, spvk_instruction instruction,
                            spvk_operand *operands, size_t capacity) {
  const Module *index = &module->index;
  if (instruction.word_count - 1u > capacity || !instruction.offset) return 0;
  Decoder decoder = {.binary = &index->binary, .ids = &index->ids, .operands = operands};
  if (!decode_operands(&decoder, inst_at(index, instruction.offset))) return 0;
  for (uint32_t i = 0; i < decoder.operand_count; i++) operands[i].reserved = 0;
  return decoder.operand_count;
}

bool spvk_module_next(const spvk_module *module, spvk_range *range, spvk_instruction *instruction) {
  if (range->begin >= range->end) return false;
  *instruction = public_instruction(&module->index, range->begin);
  range->begin += instruction->word_count;
  return true;
}

spvk_range spvk_module_section(const spvk_module *module, spvk_section section) {
  static const struct {
    uint8_t first, last;
  } parts[] = {
      [SPVK_SECTION_CAPABILITIES] = {SECTION_CAPABILITIES, SECTION_CAPABILITIES},
      [SPVK_SECTION_EXTENSIONS] = {SECTION_EXTENSIONS, SECTION_EXTENSIONS},
      [SPVK_SECTION_IMPORTS] = {SECTION_IMPORTS, SECTION_IMPORTS},
      [SPVK_SECTION_MEMORY_MODEL] = {SECTION_MEMORY_MODEL, SECTION_ADDRESSING_MODE},
      [SPVK_SECTION_ENTRY_POINTS] = {SECTION_ENTRY_POINTS, SECTION_ENTRY_POINTS},
      [SPVK_SECTION_EXECUTION_MODES] = {SECTION_EXECUTION_MODES, SECTION_EXECUTION_MODES},
      [SPVK_SECTION_DEBUG] = {SECTION_SOURCE, SECTION_PROCESSES},
      [SPVK_SECTION_NAMES] = {SECTION_NAMES, SECTION_NAMES},
      [SPVK_SECTION_DECORATIONS] = {SECTION_DECORATIONS, SECTION_DECORATIONS},
      [SPVK_SECTION_GLOBALS] = {SECTION_GLOBALS, SECTION_GLOBALS},
      [SPVK_SECTION_FUNCTIONS] = {SECTION_FUNCTIONS, SECTION_FUNCTIONS},
      [SPVK_SECTION_GRAPHS] = {SECTION_GRAPHS, SECTION_GRAPHS},
  };
  if (section == SPVK_SECTION_ALL)
    return (spvk_range){SPVK_HEADER_WORDS, module->index.binary.count};
  spvk_range range = {0, 0};
  if ((size_t)section >= COUNT_OF(parts)) return range;
  for (uint32_t part = parts[section].first; part <= parts[section].last; part++) {
    const Span span = module->index.sections[part];
    if (span.begin && (!range.begin || span.begin < range.begin)) range.begin = span.begin;
    if (span.end > range.end) range.end = span.end;
  }
  return range;
}

spvk_instruction spvk_module_definition(const spvk_module *module, uint32_t id) {
  return public_instruction(&module->index, def_of(&module->index, id)->at);
}

const char *spvk_module_name(const spvk_module *module, uint32_t id) {
  return name_of(&module->names, id);
}

const char *spvk_module_member_name(const spvk_module *module, uint32_t struct_id,
                                    uint32_t member) {
  return member_name_of(&module->names, struct_id, member);
}

static bool get_decoration(const Module *module, const Holder *holder, size_t index,
                           spvk_decoration *decoration) {
  if (index >= holder->count) return false;
  const Decoration *held = &module->decorations[holder->first + index];
  *decoration = (spvk_decoration){public_instruction(module, held->at), held->kind,
                                  first_parameter_word(inst_at(module, held->at))};
  return true;
}

bool spvk_module_decoration(const spvk_module *module, uint32_t id, size_t index,
                            spvk_decoration *decoration) {
  return get_decoration(&module->index, holder_of(&module->index, id), index, decoration);
}

bool spvk_module_member_decoration(const spvk_module *module, uint32_t struct_id, uint32_t member,
                                   size_t index, spvk_decoration *decoration) {
  const Holder *holder = member_holder(&module->index, struct_id, member);
  return get_decoration(&module->index, holder, index, decoration);
}

static const Function *function_named(const spvk_module *module, uint32_t id) {
  return &module->index.functions.items[function_index(&module->index, id)];
}

uint32_t spvk_module_function(const spvk_module *module, size_t index) {
  return index < module->index.functions.count - 1 ? module->index.functions.items[index + 1].id
                                                   : 0;
}

spvk_range spvk_module_function_range(const spvk_module *module, uint32_t function_id) {
  const Span span = function_named(module, function_id)->span;
  return (spvk_range){span.begin, span.end};
}

uint32_t spvk_module_function_callee(const spvk_module *module, uint32_t function_id,
                                     size_t index) {
  const Function *function = function_named(module, function_id);
  if (index >= function->call_count) return 0;
  return inst_at(&module->index, module->index.calls.items[function->first_call + index]).words[3];
}

spvk_instruction spvk_module_function_entry_point(const spvk_module *module, uint32_t function_id,
                                                  size_t index) {
  const EntryPoint *entries = module->index.entry_points.items;
  uint32_t link = function_named(module, function_id)->first_entry_point;
  for (; link && index; index--) link = entries[link - 1].next;
  return public_instruction(&module->index, link ? entries[link - 1].at : 0);
}

spvk_instruction spvk_module_function_mode(const spvk_module *module, uint32_t function_id,
                                           size_t index) {
  const Function *function = function_named(module, function_id);
  if (index >= function->mode_count) return (spvk_instruction){0};
  return public_instruction(&module->index,
                            module->index.modes.items[function->first_mode + index]);
}
