/* Adds a counter to each block of a shader, runs it, and prints how often each block ran.
 *
 * add_counters suits any shader of SPIR-V 1.3 or later that leaves set 1 free, and has the GLSL450
 * memory model. The rest checks the counts of collatz.spvasm.
 *
 * Usage: count_blocks collatz.spvasm */
#include <string.h>

#include "gpu.h"

enum { COUNTER_SET = 1 };

/* buffer { uint values[]; } counters; */
static uint32_t build_counters(spvk_builder *b) {
  const uint32_t array = spvk_build_array_type(b, spvk_build_int_type(b, 32, false), 0, 4);
  const uint32_t block = spvk_build_op(b, SPVK_OpTypeStruct, 0, SPVK_WORDS(array));
  spvk_build_decorate(b, block, SPVK_NO_MEMBER, SPVK_Decoration_Block, NULL, 0);
  spvk_build_decorate(b, block, 0, SPVK_Decoration_Offset, SPVK_WORDS(0));
  spvk_build_member_name(b, block, 0, "values");
  const uint32_t counters = spvk_build_variable(b, SPVK_StorageClass_StorageBuffer, block, 0);
  spvk_build_decorate(b, counters, SPVK_NO_MEMBER, SPVK_Decoration_DescriptorSet,
                      SPVK_WORDS(COUNTER_SET));
  spvk_build_decorate(b, counters, SPVK_NO_MEMBER, SPVK_Decoration_Binding, SPVK_WORDS(0));
  spvk_build_name(b, counters, "counters");
  return counters;
}

/* atomicAdd(counters.values[index], 1); */
static void build_increment(spvk_builder *b, uint32_t counters, uint32_t index) {
  const uint32_t uint = spvk_build_int_type(b, 32, false);
  const uint32_t zero = spvk_build_uint(b, 0), one = spvk_build_uint(b, 1);
  const uint32_t pointer = spvk_build_pointer_type(b, SPVK_StorageClass_StorageBuffer, uint);
  const uint32_t counter = spvk_build_op(b, SPVK_OpAccessChain, pointer,
                                         SPVK_WORDS(counters, zero, spvk_build_uint(b, index)));
  const uint32_t scope = spvk_build_uint(b, SPVK_Scope_Device), relaxed = zero;
  spvk_build_op(b, SPVK_OpAtomicIAdd, uint, SPVK_WORDS(counter, scope, relaxed, one));
}

/* The module is for reading and the builder for writing, and ids mean the same in both. A block's
 * counter is at the index of its label. */
static spvk_binary *add_counters(const spvk_module *module) {
  spvk_builder *b = spvk_builder_from_module(module);
  const uint32_t counters = build_counters(b);
  for (size_t i = 0; spvk_module_function(module, i); i++) {
    spvk_flow *flow;
    const spvk_block *block;
    TRY(spvk_flow_create(module, spvk_module_function(module, i), &flow, NULL));
    for (size_t j = 0; (block = spvk_flow_block(flow, j)); j++) {
      spvk_build_at_start(b, block->label);
      build_increment(b, counters, block->label);
    }
    spvk_flow_destroy(flow);
  }
  return finish_shader(b);
}

typedef struct {
  uint32_t halvings, triplings;
} Tally;

/* Runs the same on the host. */
static Tally check_results(Gpu *gpu) {
  Tally tally = {0};
  for (uint32_t i = 0; i < VALUE_COUNT; i++) {
    uint32_t steps = 0;
    for (uint32_t n = i + 1; n != 1; steps++) {
      *(n % 2 ? &tally.triplings : &tally.halvings) += 1;
      n = n % 2 ? 3 * n + 1 : n / 2;
    }
    require(*word_at(gpu, "results", "values", i) == steps, "checking the results");
  }
  return tally;
}

static uint32_t expected_count(const char *block, Tally tally) {
  const uint32_t steps = tally.halvings + tally.triplings;
  if (strcmp(block, "entry") == 0 || strcmp(block, "done") == 0) return VALUE_COUNT;
  if (strcmp(block, "test") == 0) return VALUE_COUNT + steps;
  if (strcmp(block, "halve") == 0) return tally.halvings;
  return strcmp(block, "triple") == 0 ? tally.triplings : steps;
}

static void check_counters(Gpu *gpu, const spvk_module *module, Tally tally) {
  spvk_flow *flow;
  const spvk_block *block;
  TRY(spvk_flow_create(module, spvk_module_function(module, 0), &flow, NULL));
  for (size_t i = 0; (block = spvk_flow_block(flow, i)); i++) {
    const char *name = spvk_module_name(module, block->label);
    const uint32_t count = *word_at(gpu, "counters", "values", block->label);
    require(name, "finding a block's name");
    printf("%8u  %s\n", (unsigned)count, name);
    require(count == expected_count(name, tally), "checking the counters");
  }
  spvk_flow_destroy(flow);
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: count_blocks collatz.spvasm");
  spvk_assembly *assembly = assemble_file(argv[1]);
  size_t word_count;
  const uint32_t *words = spvk_assembly_words(assembly, &word_count);
  spvk_module *module;
  TRY(spvk_module_create(words, word_count * sizeof *words, NULL, &module, NULL));
  require(spvk_module_header(module)->bound <= VALUE_COUNT, "fitting the counters");

  spvk_binary *shader = add_counters(module);
  words = spvk_binary_words(shader, &word_count);
  Gpu *gpu = open_gpu(words, word_count);
  dispatch(gpu);
  check_counters(gpu, module, check_results(gpu));

  close_gpu(gpu);
  spvk_binary_destroy(shader);
  spvk_module_destroy(module);
  spvk_assembly_destroy(assembly);
  puts("\nAll results and counts are right.");
  return EXIT_SUCCESS;
}
