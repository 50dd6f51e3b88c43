#include "device/lacks.h"

#include "device/names.h"

static bool is_limit(const Way *way) {
  return way->test == WAY_AT_LEAST || way->test == WAY_AT_MOST;
}

spvk_requirement_kind kind_of_lack(const Lack *lack) {
  switch (lack->need) {
  case NEED_SPIRV_VERSION: return SPVK_REQUIREMENT_SPIRV_VERSION;
  case NEED_CAPABILITY:
  case NEED_FOREIGN_CAPABILITY: return SPVK_REQUIREMENT_CAPABILITY;
  case NEED_EXTENSION:
  case NEED_FOREIGN_EXTENSION: return SPVK_REQUIREMENT_EXTENSION;
  default:
    return lack->ways.count && is_limit(&vulkan_ways[lack->ways.first]) ? SPVK_REQUIREMENT_LIMIT
                                                                        : SPVK_REQUIREMENT_USE;
  }
}

const char *requirement_title(spvk_requirement_kind kind) {
  static const char titles[][12] = {"SPIR-V ", "Capability ", "Extension ", "Use: ", "Limit: "};
  return titles[kind];
}

static const char *text_or_null(uint32_t offset) { return offset ? vulkan_text + offset : NULL; }

spvk_enabler enabler_of(Arena *arena, const Way *way, int64_t figure) {
  static const uint8_t kinds[] = {
      [WAY_VERSION] = SPVK_ENABLER_VERSION, [WAY_EXTENSION] = SPVK_ENABLER_EXTENSION,
      [WAY_FEATURE] = SPVK_ENABLER_FEATURE, [WAY_TRUTH] = SPVK_ENABLER_PROPERTY,
      [WAY_BIT] = SPVK_ENABLER_PROPERTY,    [WAY_EQUAL] = SPVK_ENABLER_PROPERTY,
      [WAY_STAGE] = SPVK_ENABLER_PROPERTY,  [WAY_AT_LEAST] = SPVK_ENABLER_AT_LEAST,
      [WAY_AT_MOST] = SPVK_ENABLER_AT_MOST, [WAY_LISTED] = SPVK_ENABLER_ENTRY};
  spvk_enabler enabler = {
      .kind = (spvk_enabler_kind)kinds[way->test],
      .name = vulkan_text + way->name,
      .structure = text_or_null(way->structure),
      .value = text_or_null(way->value),
      .version = way->version == NO_VULKAN_VERSION ? 0 : SPVK_VULKAN_VERSION(1, way->version),
      .extension = text_or_null(way->extension),
      .index = way->element};
  if (way->test == WAY_STAGE)
    enabler.value = vulkan_flag_name(fact_of_slot(way->slot), (uint32_t)figure);
  if (is_limit(way)) {
    Text text = text_in(arena);
    text_add_signed(&text, figure);
    enabler.value = text_string(&text);
    enabler.figure = figure;
  }
  return enabler;
}

void add_vulkan_version(Text *text, uint32_t version) {
  text_add_unsigned(text, version >> 22);
  text_add_char(text, '.');
  text_add_unsigned(text, version >> 12 & 0x3FF);
}

/* As in "Vulkan 1.2 or VK_KHR_8bit_storage". */
static void add_providers(Text *text, const spvk_enabler *enabler) {
  if (enabler->version) {
    text_add(text, "Vulkan ");
    add_vulkan_version(text, enabler->version);
  }
  if (enabler->version && enabler->extension) text_add(text, " or ");
  if (enabler->extension) text_add(text, enabler->extension);
}

static void add_member(Text *text, const spvk_enabler *enabler) {
  const Fact *fact = find_vulkan_facts(enabler->name).first;
  text_add(text, enabler->name);
  if (fact->is_extent) {
    text_add(text, enabler->index ? ".height" : ".width");
  } else if (fact->count > 1) {
    text_add_char(text, '[');
    text_add_unsigned(text, enabler->index);
    text_add_char(text, ']');
  }
  if (fact->type <= FACT_TRUTH) return;
  text_add(text, enabler->kind == SPVK_ENABLER_AT_LEAST  ? " >= "
                 : enabler->kind == SPVK_ENABLER_AT_MOST ? " <= "
                 : fact->type == FACT_CHOICE             ? " = "
                                                         : " has ");
  text_add(text, enabler->value);
}

void add_enabler(Text *text, const spvk_enabler *enabler, bool with_struct) {
  if (enabler->kind == SPVK_ENABLER_ENTRY) {
    text_add(text, "a matching ");
    text_add(text, enabler->name);
    return;
  }
  if (!enabler->structure) {
    add_providers(text, enabler);
    return;
  }
  if (with_struct) {
    text_add(text, enabler->structure);
    text_add(text, "::");
  }
  add_member(text, enabler);
  /* A finding names the providers only where they may be what is lacking. */
  if (enabler->version == SPVK_VULKAN_VERSION(1, 0) ||
      (!with_struct && strcmp(enabler->value, "VK_TRUE") != 0))
    return;
  text_add(text, with_struct ? ", with " : " (with ");
  add_providers(text, enabler);
  text_add(text, with_struct ? "" : ")");
}

static void add_ways(Text *text, const Survey *s, const Lack *lack) {
  enum { MOST_WAYS_IN_FULL = 3 };
  const Way *first = &vulkan_ways[lack->ways.first];
  for (const Way *way = first; way < first + lack->ways.count; way++) {
    /* The registry gives some features twice, in two structs. */
    const bool is_repeat = way > first && way->slot == way[-1].slot && way->test == WAY_FEATURE;
    if (!is_shown(way) || is_repeat) continue;
    const spvk_enabler enabler = enabler_of(s->arena, way, lack->figure);
    text_add(text, way == first ? " needs " : " or ");
    if (lack->ways.count > MOST_WAYS_IN_FULL && way->test == WAY_FEATURE)
      text_add(text, enabler.name);
    else
      add_enabler(text, &enabler, false);
  }
}

static void add_verdict(Text *text, const Survey *s, const Lack *lack) {
  const Way *first = &vulkan_ways[lack->ways.first];
  if (!lack->ways.count) {
    text_add(text, " is allowed on no Vulkan device");
    return;
  }
  text_add(text, is_limit(first) ? ", but " : ", which ");
  text_add(text, spvk_device_name(s->device));
  text_add(text, is_limit(first) ? " has " : " lacks");
  if (is_limit(first)) text_add_signed(text, device_value(s->device, first->slot));
}

static void add_finding(Findings *findings, const FindingKind *kind, Inst inst, const char *format,
                        ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_add(findings, kind, inst, format, arguments);
  va_end(arguments);
}

static void add_note(Findings *findings, Inst inst, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_note(findings, inst, format, arguments);
  va_end(arguments);
}

void report_lack(Survey *s, const Lack *lack, Findings *findings, const Options *allowing) {
  const NeedRow *row = &vulkan_needs[lack->need];
  FindingKind kind = {.rule = vulkan_rules[row->rule]};
  if (allowing && options_allow(allowing, public_rule(kind.rule)))
    kind.severity = SPVK_SEVERITY_WARNING;
  const uint32_t count =
      kind.severity == SPVK_SEVERITY_ERROR ? findings->error_count : findings->warning_count;
  if (count >= findings->most_errors) return;
  if (row->vuid) find_vuid(kind.rule, row->vuid, kind.vuid);
  Text ways = text_in(s->arena), verdict = text_in(s->arena);
  add_ways(&ways, s, lack);
  add_verdict(&verdict, s, lack);
  const Inst inst = lack->at ? inst_at(s->module, lack->at) : no_inst(s->module);
  add_finding(findings, &kind, inst, "%s%s%s%s%s%s", vulkan_text + row->condition,
              lack->name ? " " : "", lack->name ? lack->name : "",
              lack->implied ? ", which this one implies," : "", text_string(&ways),
              text_string(&verdict));
  /* Compilers seldom say where in the source a variable is declared. */
  const Inst use = is_variable(inst.opcode) ? first_use_of(s, inst) : no_inst(s->module);
  if (use.at) add_note(findings, use, "%I is first used", inst.words[2]);
}
