/* Runs a compute shader on Vulkan with the validation layer on, for the examples.
 *
 * A program knows the names of the shader's data and nothing else. Sets, bindings, descriptor
 * types, offsets, the push-constant range and the workgroup size all come from spvkit. Any failure
 * ends the program. */
#ifndef EXAMPLES_GPU_H
#define EXAMPLES_GPU_H

#include <spvkit/spvkit.h>
#include <stdio.h>
#include <stdlib.h>

/* The number of invocations, and of elements in each runtime array. */
enum { VALUE_COUNT = 1024 };

_Noreturn void fail(const char *what);

static inline void require(bool holds, const char *what) {
  if (!holds) fail(what);
}

/* Both libraries give 0 for success. */
#define TRY(call) require((call) == 0, #call)

/* For Vulkan 1.1. The caller destroys it. */
spvk_assembly *assemble_file(const char *path);

/* Gives the builder's module, and destroys the builder. The caller destroys the module. */
spvk_binary *finish_shader(spvk_builder *builder);

typedef struct Gpu Gpu;

/* Makes a pipeline, and a buffer of zeros for each binding. The words are borrowed. */
Gpu *open_gpu(const uint32_t *words, size_t word_count);

/* Where `buffer.member[index]` is. */
uint32_t *word_at(Gpu *gpu, const char *buffer, const char *member, uint32_t index);

void set_push_constant(Gpu *gpu, const char *member, uint32_t value);

/* Runs the shader, and waits for it. */
void dispatch(const Gpu *gpu);

/* Fails if the validation layer has had anything to say. */
void close_gpu(Gpu *gpu);

#endif
