/* variants FILE [libSPIRV-Tools-opt.so]: times variants of a shader whose specialization constants
 * 0 to 49 are switches, and prints a Markdown table. SPIRV-Tools sets the defaults, freezes and
 * runs -O. Neither side validates. */
#include <stdlib.h>
#include <string.h>

#include "host.h"
#include "spirv-tools/libspirv.h"
#include "spvkit/spvkit.h"
#include "support/files.h"

enum { SWITCHES = 50, ROUNDS = 20 };

#define FUNCTIONS(X)                                                                               \
  X(spvOptimizerCreate)                                                                            \
  X(spvOptimizerRegisterPassesFromFlags)                                                           \
  X(spvOptimizerOptionsCreate)                                                                     \
  X(spvOptimizerOptionsSetRunValidator)                                                            \
  X(spvOptimizerRun)                                                                               \
  X(spvOptimizerOptionsDestroy)                                                                    \
  X(spvOptimizerDestroy)                                                                           \
  X(spvBinaryDestroy)

#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
static struct { FUNCTIONS(DECLARE) } tools;

typedef struct {
  double seconds;
  size_t bytes;
} Result;

static bool load_tools(const char *path) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
#define FIND(name) &&find_function(library, #name, &tools.name)
  return library FUNCTIONS(FIND);
}

static Result run_theirs(const Bytes *module, const uint32_t *values) {
  char defaults[64 + 12 * SWITCHES] = "--set-spec-const-default-value=";
  for (size_t i = 0, end = strlen(defaults); i < SWITCHES; i++)
    end += (size_t)snprintf(defaults + end, sizeof defaults - end, "%zu:%s ", i,
                            values[i] ? "true" : "false");
  const char *flags[] = {defaults, "--freeze-spec-const", "-O"};
  const double start = cpu_seconds();
  spv_optimizer_t *optimizer = tools.spvOptimizerCreate(SPV_ENV_VULKAN_1_1);
  spv_optimizer_options options = tools.spvOptimizerOptionsCreate();
  spv_binary binary;
  tools.spvOptimizerOptionsSetRunValidator(options, false);
  if (!tools.spvOptimizerRegisterPassesFromFlags(optimizer, flags, 3) ||
      tools.spvOptimizerRun(optimizer, (const uint32_t *)(void *)module->data, module->size / 4,
                            &binary, options))
    abort();
  const Result result = {cpu_seconds() - start, 4 * binary->wordCount};
  tools.spvBinaryDestroy(binary);
  tools.spvOptimizerOptionsDestroy(options);
  tools.spvOptimizerDestroy(optimizer);
  return result;
}

/* The mean of several, since each is so short. */
static Result run_ours(const spvk_variants *variants, const uint32_t *values) {
  spvk_spec_entry entries[SWITCHES];
  for (uint32_t i = 0; i < SWITCHES; i++) entries[i] = (spvk_spec_entry){i, 4 * i, 4};
  const spvk_spec_table table = {SWITCHES, entries, SWITCHES * sizeof *values, values};
  const double start = cpu_seconds();
  size_t count = 0;
  for (int round = 0; round < ROUNDS; round++) {
    spvk_binary *binary;
    if (spvk_variants_make(variants, &table, &binary, NULL) != SPVK_OK) abort();
    spvk_binary_words(binary, &count);
    spvk_binary_destroy(binary);
  }
  return (Result){(cpu_seconds() - start) / ROUNDS, 4 * count};
}

static void print_row(const Bytes *module, const spvk_variants *variants, uint32_t on_count) {
  uint32_t values[SWITCHES];
  for (uint32_t i = 0; i < SWITCHES; i++) values[i] = i * 21 % SWITCHES < on_count;
  const Result ours = run_ours(variants, values);
  printf("| %u | %.2f | %zu |", on_count, 1e3 * ours.seconds, ours.bytes);
  if (!tools.spvOptimizerRun) {
    puts(" | | | |");
    return;
  }
  const Result theirs = run_theirs(module, values);
  printf(" %.0f | %zu | %.0fx | %.2f |\n", 1e3 * theirs.seconds, theirs.bytes,
         theirs.seconds / ours.seconds, (double)ours.bytes / (double)theirs.bytes);
}

int main(int argc, char **argv) {
  static const uint32_t on_counts[] = {1, 5, 25, 50};
  Bytes module = {0};
  spvk_variants *variants;
  if (argc < 2 || read_file(argv[1], &module) != 0 || (argc > 2 && !load_tools(argv[2]))) {
    fputs("variants: error: cannot read the shader, or load the library\n", stderr);
    return 2;
  }
  const double start = cpu_seconds();
  if (spvk_variants_create(module.data, module.size, NULL, &variants, NULL) != SPVK_OK) abort();
  printf("\nVariants of a shader of %zu bytes, which took %.0f ms to validate and prepare.\n\n",
         module.size, 1e3 * (cpu_seconds() - start));
  puts("| Switches on | spvkit, ms | Bytes | SPIRV-Tools, ms | Bytes | Speed | Size |\n"
       "|---:|---:|---:|---:|---:|---:|---:|");
  for (size_t i = 0; i < sizeof on_counts / sizeof *on_counts; i++)
    print_row(&module, variants, on_counts[i]);
  spvk_variants_destroy(variants);
  free(module.data);
  return 0;
}
