#include "devices/profile_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "devices/profile_json.h"
#include "support/arguments.h"
#include "support/messages.h"

bool parse_vulkan_version(const char *text, uint32_t *version) {
  uint32_t major = 0, minor = 0, patch;
  const char *rest = parse_number(text, &major);
  rest = rest && *rest == '.' ? parse_number(rest + 1, &minor) : NULL;
  if (rest && *rest == '.') rest = parse_number(rest + 1, &patch);
  *version = SPVK_VULKAN_VERSION(major, minor);
  return rest && !*rest && major == 1 && minor <= 0x3FF;
}

static void report_unread(const char *source, int error) {
  print_message("%s: error: %s", source, file_error_text(error));
  if (error != ENOENT) return;
  fputs("A device is a file, or one of these:", stderr);
  for (size_t i = 0; spvk_builtin_device_name(i); i++)
    fprintf(stderr, " %s", spvk_builtin_device_name(i));
  fputc('\n', stderr);
}

spvk_device *read_profile_file(const char *source) {
  const size_t size = strlen(source) + 1;
  char *path = malloc(size), *profile = NULL;
  Bytes bytes = {0};
  if (path) memcpy(path, source, size);
  int error = path ? read_file(path, &bytes) : ENOMEM;
  /* A file may have a # in its own name. */
  if (error == ENOENT && (profile = strrchr(path, '#'))) {
    *profile++ = '\0';
    error = read_file(path, &bytes);
  }
  spvk_device *device = error ? NULL : device_from_json(&bytes, path, profile);
  if (error) report_unread(path ? path : source, error);
  if (device && spvk_device_set_name(device, source) != SPVK_OK) {
    report_unread(source, ENOMEM);
    spvk_device_destroy(device);
    device = NULL;
  }
  free(bytes.data);
  free(path);
  return device;
}
