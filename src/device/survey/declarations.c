/* The module's version, capabilities and extensions, which the registry has tables for. */
#include "base/text.h"
#include "device/names.h"
#include "device/survey/survey.h"

/* None if the table lacks the key. */
static Ways find_ways(const Declaration *table, uint32_t count, uint32_t key) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (table[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && table[low].key == key ? table[low].ways : (Ways){0};
}

static void survey_version(Survey *s) {
  const uint32_t version = s->module->binary.words[1];
  const uint32_t major = version >> 16 & 0xFF, minor = version >> 8 & 0xFF;
  Text name = text_in(s->arena);
  text_add_unsigned(&name, major);
  text_add_char(&name, '.');
  text_add_unsigned(&name, minor);
  const uint32_t count = major == 1 ? vulkan_spirv_version_count : 0;
  need_ways(s, (Lack){.need = NEED_SPIRV_VERSION,
                      .ways = find_ways(vulkan_spirv_versions, count, minor),
                      .name = text_string(&name)});
}

static void survey_capability(Survey *s, Inst inst, uint32_t capability) {
  const bool implied = capability != inst.words[1];
  const Ways ways = find_ways(vulkan_spirv_capabilities, vulkan_spirv_capability_count, capability);
  /* Vulkan allows some capabilities without listing all that they imply. The validator has spoken
   * of one that Vulkan lacks, if it has refused the module. */
  if (!ways.count && (implied || (s->validator && has_errors(s->validator)))) return;
  if (!s->is_listing && device_meets(s->device, ways, 0)) return;
  need_ways(s, (Lack){.need = ways.count ? NEED_CAPABILITY : NEED_FOREIGN_CAPABILITY,
                      .ways = ways,
                      .at = inst.at,
                      .figure = capability,
                      .name = enumerant_name(SPVK_KIND_Capability, capability),
                      .implied = implied});
}

/* The capability that another implies, or CAPABILITY_LIMIT. Where the grammar names several, either
 * of them brings it, as with rayQuery and rayTracingPipeline, so neither is needed. */
static uint32_t parent_of(uint32_t capability) {
  const Symbol *symbol = find_enumerant(SPVK_KIND_Capability, capability);
  return symbol && gate_of(symbol)->capability_count == 1 ? *symbol_capabilities(symbol)
                                                          : CAPABILITY_LIMIT;
}

static bool is_new_capability(uint64_t *seen, uint32_t capability) {
  if (capability >= CAPABILITY_LIMIT || bitset_has(seen, capability)) return false;
  bitset_add(seen, capability);
  return true;
}

static void survey_capabilities(Survey *s) {
  const Module *module = s->module;
  uint64_t seen[COUNT_OF(module->capabilities)] = {0};
  /* Every device has these two. */
  bitset_add(seen, Capability_Shader);
  bitset_add(seen, Capability_Matrix);
  FOR_EACH_INST(inst, module, module->sections[SECTION_CAPABILITIES]) {
    if (inst.opcode != OpCapability || !is_new_capability(seen, inst.words[1])) continue;
    survey_capability(s, inst, inst.words[1]);
    if (inst.words[1] == Capability_InterpolationFunction)
      need(s, inst, NEED_INTERPOLATION_FUNCTIONS);
    if (inst.words[1] == Capability_GraphARM && s->all_stages) need(s, inst, NEED_GRAPH_IN_SHADER);
  }
  FOR_EACH_INST(inst, module, module->sections[SECTION_CAPABILITIES]) {
    if (inst.opcode != OpCapability || inst.words[1] == Capability_Shader) continue;
    for (uint32_t parent = parent_of(inst.words[1]); is_new_capability(seen, parent);
         parent = parent_of(parent))
      survey_capability(s, inst, parent);
  }
}

static void survey_extensions(Survey *s) {
  const Module *module = s->module;
  IntMap seen = {{0}};
  FOR_EACH_INST(inst, module, module->sections[SECTION_EXTENSIONS]) {
    if (inst.opcode != OpExtension) continue;
    const char *name = string_at(module, inst, 1);
    const uint32_t word = find_vulkan_word(name);
    const Ways ways = find_ways(vulkan_spirv_extensions, vulkan_spirv_extension_count, word);
    if (!s->is_listing && device_meets(s->device, ways, 0)) continue;
    uint32_t *times = int_map_at(s->arena, &seen, word);
    if (!times || (word && (*times)++)) continue;
    need_ways(s, (Lack){.need = ways.count ? NEED_EXTENSION : NEED_FOREIGN_EXTENSION,
                        .ways = ways,
                        .at = inst.at,
                        .name = name});
  }
}

void survey_declarations(Survey *s) {
  if (!s->validator) survey_version(s);
  survey_capabilities(s);
  survey_extensions(s);
}
