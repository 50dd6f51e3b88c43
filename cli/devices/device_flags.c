#include "devices/device_flags.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "devices/profile_file.h"
#include "support/messages.h"

enum { MOST_VALUES = 16, NAME_SIZE = 160 };

static bool take_string(Arguments *arguments, const char *flag, Strings *list) {
  const char *value;
  if (!take_value(arguments, flag, &value)) return false;
  const char **items =
      (const char **)realloc((void *)list->items, (list->count + 1) * sizeof *items);
  if (!items) {
    usage_error(arguments, "out of memory");
    return true;
  }
  items[list->count] = value;
  *list = (Strings){items, list->count + 1};
  return true;
}

static bool take_version(Arguments *arguments, uint32_t *version) {
  const char *text;
  if (!take_value(arguments, "--vulkan", &text)) return false;
  if (!arguments->failed && !parse_vulkan_version(text, version))
    usage_error(arguments, "--vulkan needs a version such as 1.2, not '%s'", text);
  return true;
}

bool take_device_flag(Arguments *arguments, Devices *devices) {
  return take_string(arguments, "--device", &devices->sources) ||
         take_string(arguments, "--has", &devices->settings) ||
         take_version(arguments, &devices->version);
}

void warn_of_unknown_name(const char *where, const char *name) {
  const char *nearest = spvk_nearest_vulkan_name(name);
  print_message("%s: warning: no module depends on '%s', and Vulkan has no such name%s%s%s", where,
                name, nearest ? "; did you mean '" : "", nearest ? nearest : "",
                nearest ? "'?" : "");
}

/* Reads numbers, true, false and the names of flags, with commas between. 0 if one is malformed. */
static size_t parse_values(const char *text, int64_t values[MOST_VALUES]) {
  for (size_t count = 0; count < MOST_VALUES; text++) {
    char word[NAME_SIZE], *end;
    const size_t length = strcspn(text, ",");
    uint32_t flag;
    (void)snprintf(word, sizeof word, "%.*s", (int)length, text);
    errno = 0;
    values[count] = strtoll(word, &end, 10);
    if (spvk_vulkan_flag(word, &flag))
      values[count] = flag;
    else if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
      values[count] = *word == 't';
    else if (end == word || *end || errno)
      return 0;
    count++;
    text += length;
    if (!*text) return count;
  }
  return 0;
}

/* False if the values do not suit the name. */
static bool set_values(spvk_device *device, const char *name, const int64_t *values, size_t count) {
  uint32_t words[MOST_VALUES], flags = 0;
  for (size_t i = 0; i < count; i++) flags |= words[i] = (uint32_t)values[i];
  const spvk_name_kind kind = spvk_vulkan_name_kind(name);
  if (kind == SPVK_NAME_UNKNOWN)
    return spvk_device_add_entry(device, name, words, count) == SPVK_OK;
  if (kind == SPVK_NAME_FLAGS) return count && spvk_device_set(device, name, 0, flags);
  for (uint32_t i = 0; i < count; i++)
    if (!spvk_device_set(device, name, i, values[i])) return false;
  return count;
}

static void apply_setting(Arguments *arguments, spvk_device *device, const char *setting,
                          bool warns) {
  char name[NAME_SIZE];
  int64_t values[MOST_VALUES];
  const char *equals = strchr(setting, '=');
  (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(setting, "="), setting);
  if (equals ? set_values(device, name, values, parse_values(equals + 1, values))
             : spvk_device_add(device, name))
    return;
  const spvk_name_kind kind = spvk_vulkan_name_kind(name);
  const bool is_list = strncmp(name, "VkCooperative", strlen("VkCooperative")) == 0;
  if (equals && (kind > SPVK_NAME_UNUSED || is_list))
    usage_error(arguments, "'%s' is no value for %s", equals + 1, name);
  else if (warns && kind > SPVK_NAME_UNUSED)
    print_message("%s: warning: '%s' counts only with a value, as in --has %s=VALUE",
                  arguments->program, name, name);
  else if (warns && kind == SPVK_NAME_UNUSED)
    print_message("%s: warning: no module depends on '%s', though Vulkan has it",
                  arguments->program, name);
  else if (warns)
    warn_of_unknown_name(arguments->program, name);
}

static spvk_device *open_device(Arguments *arguments, const Devices *devices, size_t index) {
  spvk_device *device = NULL;
  spvk_status status = SPVK_OK;
  if (devices->sources.count)
    status = spvk_device_create_builtin(devices->sources.items[index], NULL, &device);
  else
    device =
        spvk_device_create(devices->version ? devices->version : SPVK_VULKAN_VERSION(1, 0), NULL);
  if (status == SPVK_BAD_ARGUMENT)
    device = read_profile_file(devices->sources.items[index]);
  else if (!device)
    usage_error(arguments, "out of memory");
  arguments->failed |= !device;
  for (size_t i = 0; i < devices->settings.count && !arguments->failed; i++)
    apply_setting(arguments, device, devices->settings.items[i], index == 0);
  if (device && devices->sources.count) spvk_device_assume_guarantees(device);
  return device;
}

bool open_devices(Arguments *arguments, Devices *devices) {
  const bool is_described = devices->version || devices->settings.count;
  const size_t count = devices->sources.count ? devices->sources.count : is_described;
  if (!arguments->failed && devices->version && devices->sources.count)
    usage_error(arguments, "--device gives the version, so --vulkan cannot go with it");
  if (arguments->failed || !count) return !arguments->failed;
  devices->devices = (spvk_device **)calloc(count, sizeof(spvk_device *));
  if (!devices->devices) usage_error(arguments, "out of memory");
  for (; devices->devices && devices->count < count && !arguments->failed; devices->count++)
    devices->devices[devices->count] = open_device(arguments, devices, devices->count);
  return !arguments->failed;
}

void close_devices(Devices *devices) {
  for (size_t i = 0; i < devices->count; i++) spvk_device_destroy(devices->devices[i]);
  free((void *)devices->devices);
  free((void *)devices->sources.items);
  free((void *)devices->settings.items);
}
