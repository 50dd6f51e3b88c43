/* A module or a text that is cut short at any byte gets a clear answer from every entry. */
#include "entries.h"
#include "samples.h"

static bool ends_an_instruction(const Sample *sample, size_t size) {
  size_t at = SPVK_HEADER_WORDS;
  while (4 * at < size) at += sample->words[at] >> 16;
  return 4 * at == size;
}

/* Exactly the size, so that a sanitizer sees any read past the cut. */
static void *cut_copy(const void *data, size_t size) {
  void *copy = malloc(size ? size : 1);
  if (!copy) abort();
  return memcpy(copy, data, size);
}

static void cut_module(const Sample *sample) {
  for (size_t size = 0; size < sample->size; size++) {
    void *data = cut_copy(sample->words, size);
    const bool parses = ends_an_instruction(sample, size);
    for (const Entry *entry = entries; entry < entries + ENTRY_COUNT; entry++) {
      const spvk_status status =
          enter(entry, &(Call){.data = data, .size = size, .env = SPVK_ENV_VULKAN_1_3});
      const bool must_fail =
          entry->needs == NEEDS_VALID || (!parses && entry->needs != NEEDS_NOTHING);
      if (!ASSERT(status == SPVK_INVALID || (status == SPVK_OK && !must_fail)))
        fprintf(stderr, "  %s, at %lu bytes\n", entry->name, (unsigned long)size);
    }
    ASSERT((spvk_parse(data, size, NULL, NULL, NULL, NULL, NULL) == SPVK_OK) == parses);
    free(data);
  }
}

static void cut_text(const char *text) {
  const size_t whole = (size_t)(strstr(text, "OpFunctionEnd") - text) + strlen("OpFunctionEnd");
  for (size_t size = 0; size < whole; size++) {
    void *data = cut_copy(text, size);
    ASSERT(enter_assembler(&(Call){.data = data, .size = size}) == SPVK_INVALID);
    free(data);
  }
}

int main(void) {
  static const char *const paths[] = {"../examples/triangle.spvasm", "../examples/lighting.spvasm",
                                      "modules/resources.spvasm"};
  for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
    char *text = read_text(paths[i]);
    Sample sample = sample_from(text);
    cut_module(&sample);
    if (i < 2) cut_text(text);
    free_sample(&sample);
    free(text);
  }
  return test_result();
}
