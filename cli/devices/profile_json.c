#include "devices/profile_json.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "devices/device_flags.h"
#include "devices/profile_file.h"
#include "support/messages.h"

typedef struct {
  const char *path;
  json_t *blocks, *profiles;
  bool failed;
} Reader;

/* Says what is wrong with a part of the file, unless something has been said. */
static void refuse(Reader *reader, const char *name, const char *fault) {
  if (!reader->failed) print_message("%s: error: '%s' %s", reader->path, name, fault);
  reader->failed = true;
}

static void require_ok(Reader *reader, spvk_status status) {
  if (status != SPVK_OK) refuse(reader, reader->path, "cannot be read: out of memory");
}

static spvk_device *new_device(Reader *reader, uint32_t version) {
  spvk_device *device = spvk_device_create(version, NULL);
  if (!device) require_ok(reader, SPVK_OUT_OF_MEMORY);
  return device;
}

/* A member that may be missing, but is otherwise of a type. */
static json_t *optional(Reader *reader, const json_t *owner, const char *key, json_type type) {
  json_t *value = json_object_get(owner, key);
  if (!value || json_typeof(value) == type) return value;
  refuse(reader, key, type == JSON_ARRAY ? "must be an array" : "must be an object");
  return NULL;
}

/* A Boolean, a number, the name of a flag, or a list of such names. */
static int64_t read_value(Reader *reader, const char *name, const json_t *value) {
  const spvk_name_kind kind = spvk_vulkan_name_kind(name);
  const double most = (double)((int64_t)1 << 62), number = json_number_value(value);
  if (json_is_number(value))
    return (int64_t)(number > most ? most : number < -most ? -most : number);
  if (json_is_boolean(value) && kind == SPVK_NAME_SWITCH) return json_is_true(value);
  if (kind != SPVK_NAME_FLAGS) {
    refuse(reader, name, kind == SPVK_NAME_SWITCH ? "must be true or false" : "must be a number");
    return 0;
  }
  uint32_t flags = 0;
  for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
    const char *flag_name =
        json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
    uint32_t flag = 0;
    if (!flag_name)
      refuse(reader, name, "must have the names of flags");
    else if (!spvk_vulkan_flag(flag_name, &flag))
      warn_of_unknown_name(reader->path, flag_name);
    flags |= flag;
  }
  return flags;
}

static void read_member(Reader *reader, spvk_device *device, const char *structure,
                        const char *member, const json_t *value) {
  char name[256];
  (void)snprintf(name, sizeof name, "%s::%s", structure, member);
  const spvk_name_kind kind = spvk_vulkan_name_kind(name);
  /* Properties hold more than the registry's lists do, so only a near miss is worth a word. */
  if (kind == SPVK_NAME_UNKNOWN &&
      (strstr(structure, "Features") || spvk_nearest_vulkan_name(member)))
    warn_of_unknown_name(reader->path, member);
  if (kind <= SPVK_NAME_UNUSED) return;
  if (kind == SPVK_NAME_NUMBER && json_is_array(value)) {
    for (uint32_t i = 0; i < json_array_size(value); i++)
      spvk_device_set(device, name, i, read_value(reader, name, json_array_get(value, i)));
  } else if (kind == SPVK_NAME_NUMBER && json_is_object(value)) {
    spvk_device_set(device, name, 0, read_value(reader, name, json_object_get(value, "width")));
    spvk_device_set(device, name, 1, read_value(reader, name, json_object_get(value, "height")));
  } else {
    spvk_device_set(device, name, 0, read_value(reader, name, value));
  }
}

static void read_structs(Reader *reader, spvk_device *device, json_t *structs) {
  const char *structure, *member;
  json_t *members, *value;
  json_object_foreach(structs, structure, members) {
    json_t *own = optional(reader, structs, structure, JSON_OBJECT);
    json_t *limits = optional(reader, own, "limits", JSON_OBJECT);
    json_object_foreach(limits ? limits : own, member, value)
        read_member(reader, device, structure, member, value);
  }
}

/* What an entry of "capabilities" says, as a device of its own. NULL after a failure. */
static spvk_device *read_block(Reader *reader, const json_t *name) {
  const char *key = json_string_value(name), *extension;
  json_t *block = key ? optional(reader, reader->blocks, key, JSON_OBJECT) : NULL, *revision;
  if (!key) refuse(reader, "capabilities", "of a profile must hold names, or lists of names");
  if (key && !block) refuse(reader, key, "is not among the file's capabilities");
  spvk_device *device = block ? new_device(reader, 0) : NULL;
  if (!device) return NULL;
  json_t *extensions = optional(reader, block, "extensions", JSON_OBJECT);
  json_object_foreach(extensions, extension,
                      revision) if (!spvk_device_add(device, extension) &&
                                    spvk_vulkan_name_kind(extension) == SPVK_NAME_UNKNOWN)
      warn_of_unknown_name(reader->path, extension);
  read_structs(reader, device, optional(reader, block, "features", JSON_OBJECT));
  read_structs(reader, device, optional(reader, block, "properties", JSON_OBJECT));
  return device;
}

static void merge_and_destroy(Reader *reader, spvk_device *device, spvk_device *part) {
  if (part) require_ok(reader, spvk_device_merge(device, part));
  spvk_device_destroy(part);
}

static void read_alternatives(Reader *reader, spvk_device *device, const json_t *names) {
  const size_t count = json_array_size(names);
  spvk_device **options = (spvk_device **)calloc(count + 1, sizeof(spvk_device *));
  if (!options) require_ok(reader, SPVK_OUT_OF_MEMORY);
  for (size_t i = 0; options && i < count; i++)
    options[i] = read_block(reader, json_array_get(names, i));
  if (count && !reader->failed)
    require_ok(reader,
               spvk_device_add_alternatives(device, (const spvk_device *const *)options, count));
  for (size_t i = 0; options && i < count; i++) spvk_device_destroy(options[i]);
  free((void *)options);
}

/* Takes in one profile, and adds those that it requires to `pending`. */
static void read_profile(Reader *reader, spvk_device *device, const char *name, json_t *pending) {
  const json_t *profile = optional(reader, reader->profiles, name, JSON_OBJECT);
  spvk_device *builtin;
  if (!profile) {
    if (spvk_device_create_builtin(name, NULL, &builtin) != SPVK_OK)
      refuse(reader, name, "is required, but is neither in this file nor built in");
    merge_and_destroy(reader, device, builtin);
    return;
  }
  const char *version_text = json_string_value(json_object_get(profile, "api-version"));
  uint32_t version = 0;
  if (!version_text || !parse_vulkan_version(version_text, &version))
    refuse(reader, name, "needs an \"api-version\" such as \"1.3.204\"");
  merge_and_destroy(reader, device, new_device(reader, version));
  const json_t *entries = optional(reader, profile, "capabilities", JSON_ARRAY);
  for (size_t i = 0; i < json_array_size(entries) && !reader->failed; i++) {
    const json_t *entry = json_array_get(entries, i);
    if (json_is_array(entry))
      read_alternatives(reader, device, entry);
    else
      merge_and_destroy(reader, device, read_block(reader, entry));
  }
  json_t *required = optional(reader, profile, "profiles", JSON_ARRAY);
  if (required && json_array_extend(pending, required)) require_ok(reader, SPVK_OUT_OF_MEMORY);
}

static spvk_device *read_profiles(Reader *reader, const char *first) {
  spvk_device *device = new_device(reader, SPVK_VULKAN_VERSION(1, 0));
  json_t *pending = json_pack("[s]", first), *seen = json_object();
  if (!pending || !seen) require_ok(reader, SPVK_OUT_OF_MEMORY);
  for (size_t i = 0; i < json_array_size(pending) && !reader->failed; i++) {
    const char *name = json_string_value(json_array_get(pending, i));
    if (!name) refuse(reader, "profiles", "of a profile must hold names");
    if (!name || json_object_get(seen, name)) continue;
    if (json_object_set_new(seen, name, json_true())) require_ok(reader, SPVK_OUT_OF_MEMORY);
    read_profile(reader, device, name, pending);
  }
  json_decref(pending);
  json_decref(seen);
  if (!reader->failed) return device;
  spvk_device_destroy(device);
  return NULL;
}

static spvk_device *read_document(const json_t *document, const char *path, const char *profile) {
  Reader reader = {.path = path};
  reader.blocks = optional(&reader, document, "capabilities", JSON_OBJECT);
  reader.profiles = optional(&reader, document, "profiles", JSON_OBJECT);
  if (!json_object_size(reader.profiles))
    refuse(&reader, "profiles", "is missing or empty, so this is no Vulkan Profiles file");
  if (reader.failed) return NULL;
  if (!profile && json_object_size(reader.profiles) == 1)
    profile = json_object_iter_key(json_object_iter(reader.profiles));
  if (profile && json_object_get(reader.profiles, profile)) return read_profiles(&reader, profile);
  const char *name;
  json_t *unused;
  print_message("%s: error: name one of its profiles:", path);
  json_object_foreach(reader.profiles, name, unused) print_message("  %s#%s", path, name);
  return NULL;
}

spvk_device *device_from_json(const Bytes *bytes, const char *path, const char *profile) {
  const char *text = bytes->size ? (const char *)bytes->data : "";
  const size_t mark = bytes->size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  json_error_t error;
  /* vulkaninfo writes limits that are too large for Jansson's integers. */
  json_t *document = json_loadb(text + mark, bytes->size - mark, JSON_DECODE_INT_AS_REAL, &error);
  if (!document) {
    print_message("%s:%d:%d: error: %s%s", path, error.line, error.column, error.text,
                  memchr(text, 0, bytes->size) ? "; JSON must be saved as UTF-8, not UTF-16" : "");
    return NULL;
  }
  spvk_device *device = read_document(document, path, profile);
  json_decref(document);
  return device;
}
