/* Runs compute.spvasm, and checks its results. gpu.c lays the pipeline out by reflection.
 *
 * Usage: compute compute.spvasm */
#include "gpu.h"

enum { SCALE = 3, BIAS = 7 };

int main(int argc, char **argv) {
  require(argc == 2, "usage: compute compute.spvasm");
  spvk_assembly *assembly = assemble_file(argv[1]);
  size_t word_count;
  const uint32_t *words = spvk_assembly_words(assembly, &word_count);
  Gpu *gpu = open_gpu(words, word_count);

  *word_at(gpu, "settings", "scale", 0) = SCALE;
  set_push_constant(gpu, "bias", BIAS);
  for (uint32_t i = 0; i < VALUE_COUNT; i++) *word_at(gpu, "inputs", "values", i) = i * i;
  dispatch(gpu);
  for (uint32_t i = 0; i < VALUE_COUNT; i++)
    require(*word_at(gpu, "results", "values", i) == i * i * SCALE + BIAS, "checking the results");

  close_gpu(gpu);
  spvk_assembly_destroy(assembly);
  printf("\nAll %d results are right.\n", VALUE_COUNT);
  return EXIT_SUCCESS;
}
