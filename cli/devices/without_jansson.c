/* Stands in for profile_json.c where Jansson is not to be had. */
#include "devices/profile_json.h"
#include "support/messages.h"

spvk_device *device_from_json(const Bytes *bytes, const char *path, const char *profile) {
  (void)bytes;
  (void)profile;
  print_message("%s: error: this spvkit was built without Jansson, so it reads no device files; "
                "install libjansson-dev and build it again, or name a built-in device",
                path);
  return NULL;
}
