#include "validate/checker.h"

static bool first_time_for(Checker *c, uint64_t key) {
  uint32_t *seen = int_map_at(c->arena, &c->reported, key);
  return seen && !(*seen)++;
}

static uint32_t hash_text(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++) hash = hash_word(hash, (unsigned char)*text);
  return (uint32_t)hash | 1; /* 0 stands for an instruction's first error */
}

bool first_time(Checker *c, const Rule *rule, uint32_t key) {
  return first_time_for(c, pair_key(hash_text(rule), key));
}

static bool is_news(Checker *c, Inst inst, const FindingKind *kind) {
  if (inst.at && inst.at == c->muted_at) return false;
  if (!inst.at || kind->severity == SPVK_SEVERITY_WARNING)
    return first_time(c, kind->rule, ~inst.at);
  const bool is_first = first_time_for(c, pair_key(0, inst.at));
  const bool has_new_vuid =
      *kind->vuid && first_time_for(c, pair_key(hash_text(kind->vuid), inst.at));
  return is_first || has_new_vuid;
}

static void add_finding(Checker *c, Inst inst, const Rule *rule, uint32_t vuid, const char *format,
                        va_list arguments) {
  c->findings.latest = NULL;
  if (findings_are_full(&c->findings)) return;
  if (spvk_rule_is_strict(public_rule(rule)) && !has_option(c, SPVK_VAL_STRICT)) return;
  FindingKind kind = {.rule = rule};
  if (options_allow(c->options, public_rule(rule))) kind.severity = SPVK_SEVERITY_WARNING;
  if (c->vulkan) find_vuid(rule, vuid, kind.vuid);
  /* Whatever else happens, the first error is never lost. */
  const bool decides = kind.severity == SPVK_SEVERITY_ERROR && !has_errors(c);
  if (is_news(c, inst, &kind) || decides)
    findings_add(&c->findings, &kind, inst, format, arguments);
}

void report(Checker *c, Inst inst, const Rule *rule, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_finding(c, inst, rule, 0, format, arguments);
  va_end(arguments);
}

void report_vuid(Checker *c, Inst inst, const Rule *rule, uint32_t vuid, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_finding(c, inst, rule, vuid ? vuid : UINT32_MAX, format, arguments);
  va_end(arguments);
}

void note(Checker *c, Inst inst, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  findings_note(&c->findings, inst, format, arguments);
  va_end(arguments);
}

void note_definition(Checker *c, uint32_t id) {
  const Inst definition = inst_of(c->module, id);
  if (definition.at) note(c, definition, "%I is defined", id);
}

static uint32_t source_language(const Module *module) {
  FOR_EACH_INST(inst, module, module->sections[SECTION_SOURCE])
    if (inst.opcode == OpSource) return inst.words[1];
  return SourceLanguage_Unknown;
}

void note_legalization(Checker *c) {
  /* One such note is enough, so the language is looked for once. */
  if (!c->findings.latest || !first_time_for(c, pair_key(0, 0))) return;
  const uint32_t language = source_language(c->module);
  const bool is_hlsl = language == SourceLanguage_HLSL;
  if (is_hlsl || (language == SourceLanguage_Unknown && declares(c, Capability_Shader)))
    note(c, no_inst(c->module),
         "%s HLSL that has not been legalized%s run `spvkit opt --legalize` on it, or check it as "
         "it is with --before-hlsl-legalization",
         is_hlsl ? "this looks like" : "if this is", is_hlsl ? ";" : ",");
}

void *kept_state(Checker *c, const void *key, size_t size) {
  for (const Kept *kept = c->kept; kept; kept = kept->next)
    if (kept->key == key) return kept->value;
  Kept *kept = ARENA_RAW(c->arena, Kept, 1);
  void *value = arena_take_zeroed(c->arena, 1, size);
  if (!kept || !value) return NULL;
  *kept = (Kept){key, value, c->kept};
  c->kept = kept;
  return value;
}
