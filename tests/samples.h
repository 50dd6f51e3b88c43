/* Modules for tests, from assembly, and a place to catch what the library writes. */
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include <stdlib.h>

#include "check.h"
#include "spvkit/spvkit.h"

typedef struct {
  spvk_assembly *assembly;
  const uint32_t *words;
  size_t size;         /* in bytes */
  spvk_module *module; /* NULL if it does not parse */
} Sample;

/* Numeric ids keep their numbers. A text that does not assemble ends the test. */
static inline Sample sample_from(const char *text) {
  Sample sample = {0};
  if (spvk_assemble(text, strlen(text), SPVK_ENV_SPV_1_6,
                    SPVK_AS_PRESERVE_NUMERIC_IDS | SPVK_AS_VERSION_FROM_COMMENT, NULL,
                    &sample.assembly) != SPVK_OK) {
    const spvk_text_error *error = spvk_assembly_error(sample.assembly, 0);
    fprintf(stderr, "line %u of a sample: %s\n", (unsigned)error->line, error->message);
    exit(1);
  }
  sample.words = spvk_assembly_words(sample.assembly, &sample.size);
  sample.size *= 4;
  spvk_module_create(sample.words, sample.size, NULL, &sample.module, NULL);
  return sample;
}

/* A whole text file, to be freed. Tests run in the tests folder. */
static inline char *read_text(const char *path) {
  enum { MOST_BYTES = 1 << 18 };
  FILE *file = fopen(path, "rb");
  char *text = calloc(MOST_BYTES, 1);
  if (!file || !text || !fread(text, 1, MOST_BYTES - 1, file)) {
    fprintf(stderr, "cannot read %s\n", path);
    exit(1);
  }
  fclose(file);
  return text;
}

static inline Sample sample_in(const char *path) {
  char *text = read_text(path);
  const Sample sample = sample_from(text);
  free(text);
  return sample;
}

static inline void free_sample(Sample *sample) {
  spvk_module_destroy(sample->module);
  spvk_assembly_destroy(sample->assembly);
}

/* The id that the text spells so. */
static inline uint32_t sample_id(const Sample *sample, const char *name) {
  for (uint32_t id = 1; id < sample->words[3]; id++) {
    size_t length;
    const char *spelt = spvk_assembly_id_name(sample->assembly, id, &length);
    if (spelt && length == strlen(name) && memcmp(spelt, name, length) == 0) return id;
  }
  return 0;
}

typedef struct {
  char text[1 << 16];
  size_t length;
} Caught;

/* An spvk_writer whose user is a Caught. */
static inline bool catch_text(void *user, const char *text, size_t length) {
  Caught *caught = user;
  if (length >= sizeof caught->text - caught->length) return false;
  memcpy(caught->text + caught->length, text, length);
  caught->length += length;
  caught->text[caught->length] = '\0';
  return true;
}

/* Whether a golden file holds the text. With UPDATE_GOLDEN set in the environment, it is made to.
 */
static inline bool matches_golden(const char *text, const char *path) {
  FILE *file = getenv("UPDATE_GOLDEN") ? fopen(path, "wb") : NULL;
  if (file) {
    fputs(text, file);
    fclose(file);
  }
  char *golden = read_text(path);
  const bool same = same_text(text, golden);
  free(golden);
  return same;
}

#endif
