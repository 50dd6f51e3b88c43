/* Builds this compute shader from nothing, runs it, and checks its results.
 *
 *   buffer Results { uint values[]; } results;
 *
 *   uint sum_of_squares(uint n) {
 *     uint sum = 0;
 *     for (uint i = 0; i < n; i++) sum += i * i;
 *     return sum;
 *   }
 *
 *   void main() { results.values[gl_GlobalInvocationID.x] =
 * sum_of_squares(gl_GlobalInvocationID.x); }
 *
 * Types and constants are asked for where they are needed, and nothing is checked until the end. */
#include "gpu.h"

static uint32_t uint_type(spvk_builder *b) { return spvk_build_int_type(b, 32, false); }

static uint32_t build_results(spvk_builder *b) {
  const uint32_t array = spvk_build_array_type(b, uint_type(b), 0, sizeof(uint32_t));
  const uint32_t block = spvk_build_op(b, SPVK_OpTypeStruct, 0, SPVK_WORDS(array));
  spvk_build_decorate(b, block, SPVK_NO_MEMBER, SPVK_Decoration_Block, NULL, 0);
  spvk_build_decorate(b, block, 0, SPVK_Decoration_Offset, SPVK_WORDS(0));
  spvk_build_member_name(b, block, 0, "values");
  const uint32_t results = spvk_build_variable(b, SPVK_StorageClass_StorageBuffer, block, 0);
  spvk_build_decorate(b, results, SPVK_NO_MEMBER, SPVK_Decoration_DescriptorSet, SPVK_WORDS(0));
  spvk_build_decorate(b, results, SPVK_NO_MEMBER, SPVK_Decoration_Binding, SPVK_WORDS(0));
  spvk_build_name(b, results, "results");
  return results;
}

static uint32_t load_invocation_index(spvk_builder *b) {
  const uint32_t uvec3 = spvk_build_vector_type(b, uint_type(b), 3);
  const uint32_t input = spvk_build_variable(b, SPVK_StorageClass_Input, uvec3, 0);
  spvk_build_decorate(b, input, SPVK_NO_MEMBER, SPVK_Decoration_BuiltIn,
                      SPVK_WORDS(SPVK_BuiltIn_GlobalInvocationId));
  const uint32_t all = spvk_build_op(b, SPVK_OpLoad, uvec3, SPVK_WORDS(input));
  return spvk_build_op(b, SPVK_OpCompositeExtract, uint_type(b), SPVK_WORDS(all, 0));
}

static void build_main(spvk_builder *b, uint32_t sum_of_squares) {
  const uint32_t function =
      spvk_build_function(b, 0, SPVK_FunctionControl_None, spvk_build_void_type(b), NULL, 0);
  spvk_build_entry_point(b, SPVK_ExecutionModel_GLCompute, function, "main", NULL, 0);
  spvk_build_op(b, SPVK_OpExecutionMode, 0,
                SPVK_WORDS(function, SPVK_ExecutionMode_LocalSize, 64, 1, 1));
  spvk_build_block(b, 0);
  const uint32_t index = load_invocation_index(b), results = build_results(b);
  const uint32_t sum =
      spvk_build_op(b, SPVK_OpFunctionCall, uint_type(b), SPVK_WORDS(sum_of_squares, index));
  const uint32_t pointer =
      spvk_build_pointer_type(b, SPVK_StorageClass_StorageBuffer, uint_type(b));
  const uint32_t place = spvk_build_op(b, SPVK_OpAccessChain, pointer,
                                       SPVK_WORDS(results, spvk_build_uint(b, 0), index));
  spvk_build_op(b, SPVK_OpStore, 0, SPVK_WORDS(place, sum));
  spvk_build_op(b, SPVK_OpReturn, 0, NULL, 0);
}

static void build_sum_of_squares(spvk_builder *b, uint32_t function) {
  const uint32_t uint = uint_type(b), zero = spvk_build_uint(b, 0);
  const uint32_t header = spvk_build_id(b), body = spvk_build_id(b), done = spvk_build_id(b);
  spvk_build_function(b, function, SPVK_FunctionControl_None, uint, SPVK_WORDS(uint));
  const uint32_t n = spvk_build_parameter(b, function, 0), entry = spvk_build_block(b, 0);
  spvk_build_op(b, SPVK_OpBranch, 0, SPVK_WORDS(header));

  spvk_build_block(b, header);
  const uint32_t i = spvk_build_op(b, SPVK_OpPhi, uint, SPVK_WORDS(zero, entry));
  const uint32_t sum = spvk_build_op(b, SPVK_OpPhi, uint, SPVK_WORDS(zero, entry));
  const uint32_t goes_on =
      spvk_build_op(b, SPVK_OpULessThan, spvk_build_bool_type(b), SPVK_WORDS(i, n));
  spvk_build_op(b, SPVK_OpLoopMerge, 0, SPVK_WORDS(done, body, SPVK_LoopControl_None));
  spvk_build_op(b, SPVK_OpBranchConditional, 0, SPVK_WORDS(goes_on, body, done));

  spvk_build_block(b, body);
  const uint32_t square = spvk_build_op(b, SPVK_OpIMul, uint, SPVK_WORDS(i, i));
  const uint32_t next_sum = spvk_build_op(b, SPVK_OpIAdd, uint, SPVK_WORDS(sum, square));
  const uint32_t next_i = spvk_build_op(b, SPVK_OpIAdd, uint, SPVK_WORDS(i, spvk_build_uint(b, 1)));
  spvk_build_add_to_phi(b, sum, next_sum, body);
  spvk_build_add_to_phi(b, i, next_i, body);
  spvk_build_op(b, SPVK_OpBranch, 0, SPVK_WORDS(header));

  spvk_build_block(b, done);
  spvk_build_op(b, SPVK_OpReturnValue, 0, SPVK_WORDS(sum));
}

static spvk_binary *build_shader(void) {
  spvk_builder *b = spvk_builder_create(SPVK_SPIRV_VERSION(1, 3), NULL);
  spvk_build_capability(b, SPVK_Capability_Shader);
  spvk_build_op(b, SPVK_OpMemoryModel, 0,
                SPVK_WORDS(SPVK_AddressingModel_Logical, SPVK_MemoryModel_GLSL450));
  const uint32_t sum_of_squares = spvk_build_id(b); /* it is called before it is defined */
  build_main(b, sum_of_squares);
  build_sum_of_squares(b, sum_of_squares);
  return finish_shader(b);
}

int main(void) {
  spvk_binary *shader = build_shader();
  size_t word_count;
  const uint32_t *words = spvk_binary_words(shader, &word_count);
  Gpu *gpu = open_gpu(words, word_count);
  dispatch(gpu);
  for (uint32_t n = 0, sum = 0; n < VALUE_COUNT; sum += n * n, n++)
    require(*word_at(gpu, "results", "values", n) == sum, "checking the results");
  close_gpu(gpu);
  spvk_binary_destroy(shader);
  printf("\nAll %d results are right.\n", VALUE_COUNT);
  return EXIT_SUCCESS;
}
