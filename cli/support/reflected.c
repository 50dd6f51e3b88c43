#include "support/reflected.h"

#include <string.h>

#include "spvkit/grammar.h"

bool take_spec_setting(Arguments *arguments, SpecSettings *settings) {
  Arguments again = *arguments;
  spvk_specialization *checked = NULL;
  if (!take_spec(arguments, &checked)) return false;
  spvk_specialization_destroy(checked);
  if (!arguments->failed) take_value(&again, "--spec", &settings->items[settings->count++].text);
  return true;
}

int report_unused_settings(const SpecSettings *settings) {
  int code = EXIT_VALID;
  for (size_t i = 0; i < settings->count; i++)
    if (!settings->items[i].used)
      code = report_trouble(settings->items[i].text, "no file has this specialization constant");
  return code;
}

static bool has_constant(const spvk_reflection *reflection, const char *setting) {
  const size_t length = (size_t)(strrchr(setting, '=') - setting);
  uint32_t id;
  if (parse_number(setting, &id) == setting + length)
    return spvk_find_spec_constant(reflection, id);
  for (uint32_t i = 0; i < reflection->spec_constant_count; i++)
    for (const spvk_spec_constant *one = reflection->spec_constants[i]; one; one = one->next_alias)
      if (strncmp(one->name, setting, length) == 0 && !one->name[length]) return true;
  return false;
}

spvk_status own_settings(SpecSettings *settings, const spvk_reflection *reflection,
                         spvk_specialization **own) {
  spvk_status status = SPVK_OK;
  *own = NULL;
  for (size_t i = 0; i < settings->count && status == SPVK_OK; i++) {
    SpecSetting *setting = &settings->items[i];
    if (!settings->required && !has_constant(reflection, setting->text)) continue;
    setting->used = true;
    if (!*own) *own = spvk_specialization_create(NULL);
    status = *own ? spvk_specialization_parse(*own, setting->text) : SPVK_OUT_OF_MEMORY;
  }
  return status;
}

/* Reflects the module again if any setting is for it. */
static spvk_status apply_own_settings(SpecSettings *settings, const spvk_module *module,
                                      const spvk_reflection **reflection, spvk_error *error) {
  spvk_specialization *own;
  spvk_status status = own_settings(settings, *reflection, &own);
  if (own && status == SPVK_OK) {
    spvk_reflection_destroy(*reflection);
    status = spvk_reflect(module, own, reflection, error);
  }
  spvk_specialization_destroy(own);
  return status;
}

int reflect_file(Loaded *loaded, const char *path, SpecSettings *settings,
                 const spvk_reflection **reflection) {
  *reflection = NULL;
  const int code = read_module(loaded, path, SPVK_ENV_SPV_1_6);
  if (code != EXIT_VALID) return code;
  spvk_error error = {0};
  spvk_status status = spvk_reflect(loaded->module, NULL, reflection, &error);
  if (status == SPVK_OK) status = apply_own_settings(settings, loaded->module, reflection, &error);
  return note_result(loaded, status, &error);
}

static bool is_named(const spvk_entry_point *entry, const char *name) {
  const spvk_symbol *model = spvk_enumerant_by_value(SPVK_KIND_ExecutionModel, entry->model);
  const char *stage = model ? spvk_symbol_name(model) : NULL;
  const size_t length = stage ? strlen(stage) : 0;
  return strcmp(name, entry->name) == 0 ||
         (stage && strncmp(name, stage, length) == 0 && name[length] == ':' &&
          strcmp(name + length + 1, entry->name) == 0);
}

bool is_chosen(EntryChoice choice, const spvk_entry_point *entry) {
  for (size_t i = 0; i < choice.count; i++)
    if (is_named(entry, choice.names[i])) return true;
  return !choice.count;
}

int require_entry_points(Loaded *loaded, const spvk_reflection *reflection, EntryChoice choice) {
  for (size_t i = 0; i < choice.count; i++) {
    bool found = false;
    for (uint32_t n = 0; n < reflection->entry_point_count; n++)
      found |= is_named(reflection->entry_points[n], choice.names[i]);
    if (found) continue;
    (void)snprintf(loaded->failure, FAILURE_SIZE, "no entry point is named '%s'", choice.names[i]);
    return EXIT_TROUBLE;
  }
  return EXIT_VALID;
}
