/* What the check against a device adds to validation. Takes the name of a built-in device, and
 * reads the paths of modules from standard input. Both sides validate for the device's environment
 * and layouts, and only the modules that run on it count, since the rest are spent writing
 * findings. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "spvkit/device.h"

enum { MOST_MODULES = 1 << 14, MOST_BYTES = 1 << 24, LARGE = 64 << 10, ROUNDS = 15 };

typedef struct {
  void *data;
  size_t size;
} Module;

static double seconds_for(const Module *modules, size_t count, const spvk_val_options *options) {
  const clock_t start = clock();
  for (size_t i = 0; i < count; i++) {
    spvk_report *report;
    spvk_validate(modules[i].data, modules[i].size, options, &report);
    spvk_report_destroy(report);
  }
  return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void compare(const char *title, const Module *modules, size_t count,
                    spvk_val_options *const sides[2]) {
  double best[2] = {0};
  for (int round = 0; round < 2 * ROUNDS && count; round++) {
    const double seconds = seconds_for(modules, count, sides[round % 2]);
    if (round < 2 || seconds < best[round % 2]) best[round % 2] = seconds;
  }
  if (count)
    printf("%-14s %5zu modules: %.2f ms alone, %.2f ms with the device, %.0f%% more\n", title,
           count, 1e3 * best[0], 1e3 * best[1], 100 * (best[1] / best[0] - 1));
}

int main(int argc, char **argv) {
  static Module groups[2][MOST_MODULES];
  static char bytes[MOST_BYTES], path[4096];
  size_t counts[2] = {0};
  spvk_device *device;
  spvk_val_options *sides[2] = {spvk_val_options_create(NULL), spvk_val_options_create(NULL)};
  if (argc != 2 || !sides[0] || !sides[1] || spvk_device_create_builtin(argv[1], NULL, &device))
    return 2;
  spvk_val_options_set_device(sides[0], device);
  spvk_val_options_set_device(sides[0], NULL);
  spvk_val_options_set_device(sides[1], device);
  while (fgets(path, sizeof path, stdin)) {
    path[strcspn(path, "\n")] = '\0';
    FILE *file = fopen(path, "rb");
    if (!file) return 2;
    const size_t size = fread(bytes, 1, sizeof bytes, file), group = size >= LARGE;
    fclose(file);
    if (!size || counts[group] == MOST_MODULES || spvk_validate(bytes, size, sides[1], NULL))
      continue;
    void *data = malloc(size);
    if (!data) return 2;
    groups[group][counts[group]++] = (Module){memcpy(data, bytes, size), size};
  }
  compare("under 64 KiB", groups[0], counts[0], sides);
  compare("larger", groups[1], counts[1], sides);
  return 0;
}
