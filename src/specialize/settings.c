#include "specialize/settings.h"

#include "module/decorations.h"
#include "module/names.h"
#include "specialize/arithmetic.h"
#include "text/numbers/numbers.h"

typedef struct {
  const char *key, *text; /* both NULL for a setting by bits */
  bool by_name;
  uint32_t spec_id;
  uint64_t bits;
} Setting;

struct spvk_specialization {
  Arena arena;
  LIST(Setting) settings;
};

spvk_specialization *spvk_specialization_create(const spvk_allocator *allocator) {
  return arena_create_owner(allocator, sizeof(spvk_specialization));
}

void spvk_specialization_destroy(spvk_specialization *specialization) {
  if (specialization) arena_release(&specialization->arena);
}

static spvk_status add_setting(spvk_specialization *specialization, Setting setting) {
  return LIST_ADD(&specialization->arena, specialization->settings, setting) ? SPVK_OK
                                                                             : SPVK_OUT_OF_MEMORY;
}

spvk_status spvk_specialization_set(spvk_specialization *specialization, uint32_t spec_id,
                                    uint64_t bits) {
  return add_setting(specialization, (Setting){.spec_id = spec_id, .bits = bits});
}

spvk_status spvk_specialization_parse(spvk_specialization *specialization, const char *setting) {
  const char *equals = strrchr(setting, '=');
  if (!equals || equals == setting || !equals[1]) return SPVK_BAD_ARGUMENT;
  char *key = arena_copy_text(&specialization->arena, setting, strlen(setting));
  if (!key) return SPVK_OUT_OF_MEMORY;
  key[equals - setting] = '\0';
  Setting parsed = {.key = key, .text = key + (equals - setting) + 1};
  parsed.by_name = !read_word(setting, equals, &parsed.spec_id);
  return add_setting(specialization, parsed);
}

static bool read_value(const char *text, const Type *type, uint64_t *bits) {
  const char *end = text + strlen(text);
  if (type->kind == BOOL_SCALAR) {
    *bits = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
    return *bits || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
  }
  NumberType number = {SPVK_NUMBER_FLOAT, type->width, type->encoding};
  if (type->kind == FLOAT_SCALAR) return read_float(text, end, number, bits) == NUMBER_OK;
  number.kind = type->kind == SINT_SCALAR ? SPVK_NUMBER_SIGNED : SPVK_NUMBER_UNSIGNED;
  return read_integer(text, end, number, bits) == NUMBER_OK;
}

static spvk_status refuse_value(const Setting *setting, const Type *type, spvk_error *error) {
  if (type->kind == BOOL_SCALAR)
    set_error(error, SPVK_CAUSE_CONTENT, NO_PLACE,
              "specialization constant %s is true or false, not '%s'", setting->key, setting->text);
  else
    set_error(error, SPVK_CAUSE_CONTENT, NO_PLACE,
              "specialization constant %s is a %u-bit %s, which '%s' is not", setting->key,
              type->width,
              type->kind == FLOAT_SCALAR  ? "float"
              : type->kind == SINT_SCALAR ? "signed integer"
                                          : "unsigned integer",
              setting->text);
  return SPVK_BAD_ARGUMENT;
}

static uint32_t constant_id(const Folder *folder, uint32_t index) {
  return inst_at(folder->types->module, folder->constants.items[index]).words[2];
}

static uint32_t spec_id_of(const Folder *folder, uint32_t index) {
  return find_decoration(folder->types->module, constant_id(folder, index), Decoration_SpecId)
      ->value;
}

/* A name stands for its constant's SpecId, which other constants may share. */
static bool find_spec_id(const Folder *folder, const Names *names, const Setting *setting,
                         uint32_t *spec_id) {
  for (uint32_t i = 0; i < folder->constants.count; i++) {
    const char *name = setting->by_name ? name_of(names, constant_id(folder, i)) : NULL;
    *spec_id = spec_id_of(folder, i);
    if (setting->by_name ? name && strcmp(name, setting->key) == 0 : *spec_id == setting->spec_id)
      return true;
  }
  return false;
}

static spvk_status apply(Folder *folder, const Names *names, const Setting *setting,
                         spvk_error *error) {
  uint32_t spec_id = 0;
  if (!find_spec_id(folder, names, setting, &spec_id)) {
    if (!setting->key) return SPVK_OK;
    set_error(error, SPVK_CAUSE_CONTENT, NO_PLACE, "the module has no specialization constant %s",
              setting->key);
    return SPVK_BAD_ARGUMENT;
  }
  for (uint32_t i = 0; i < folder->constants.count; i++) {
    if (spec_id_of(folder, i) != spec_id) continue;
    Value *value = folder->of_slot[slot_of(folder->types->module, constant_id(folder, i))];
    uint64_t bits = setting->bits;
    if (setting->text && !read_value(setting->text, value->type, &bits))
      return refuse_value(setting, value->type, error);
    value->bits = truncated(bits, value->type);
  }
  return SPVK_OK;
}

bool has_settings(const spvk_specialization *settings) {
  return settings && settings->settings.count;
}

spvk_status apply_settings(Folder *folder, const spvk_specialization *settings, spvk_error *error) {
  Names names;
  if (!has_settings(settings)) return SPVK_OK;
  if (!names_build(&names, folder->arena, folder->types->module)) return SPVK_OUT_OF_MEMORY;
  spvk_status status = SPVK_OK;
  for (uint32_t i = 0; i < settings->settings.count && status == SPVK_OK; i++)
    status = apply(folder, &names, &settings->settings.items[i], error);
  return status;
}
