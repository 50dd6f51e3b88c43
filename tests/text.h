/* Assembling and disassembling in one call each, for tests. A text lasts until the next call of
 * the function that gave it. */
#ifndef TESTS_TEXT_H
#define TESTS_TEXT_H

#include <stdlib.h>

#include "check.h"
#include "spvkit/assemble.h"
#include "spvkit/disassemble.h"
#include "spvkit/grammar.h"

enum { MOST_TEST_WORDS = 512, MOST_TEST_TEXT = 8192 };

typedef struct {
  uint32_t words[MOST_TEST_WORDS];
  size_t count; /* 0 if the text has errors */
} Words;

static inline Words assemble_bytes(const void *text, size_t size, uint32_t flags) {
  Words module = {0};
  spvk_assembly *assembly;
  if (spvk_assemble(text, size, SPVK_ENV_SPV_1_6, flags, NULL, &assembly) == SPVK_OK) {
    const uint32_t *words = spvk_assembly_words(assembly, &module.count);
    if (module.count > MOST_TEST_WORDS) abort();
    memcpy(module.words, words, module.count * sizeof *words);
  }
  spvk_assembly_destroy(assembly);
  return module;
}

static inline Words assemble(const char *text, uint32_t flags) {
  return assemble_bytes(text, strlen(text), flags);
}

static inline bool same_words(Words a, Words b) {
  return a.count && a.count == b.count && memcmp(a.words, b.words, a.count * sizeof(uint32_t)) == 0;
}

/* The text, or else the error's message. */
static inline const char *disassemble(Words module, uint32_t flags) {
  static char text[MOST_TEST_TEXT];
  spvk_disassembly *disassembly;
  spvk_error error = {0};
  const spvk_status status =
      spvk_disassemble(module.words, module.count * 4, flags, NULL, &disassembly, &error);
  (void)snprintf(text, sizeof text, "%s",
                 status == SPVK_OK ? spvk_disassembly_text(disassembly, NULL) : error.message);
  spvk_disassembly_destroy(disassembly);
  return text;
}

/* Whether the exact round trip gives the same words. */
static inline bool survives_round_trip(Words module, uint32_t flags) {
  return same_words(module, assemble(disassemble(module, flags | SPVK_DIS_RAW_ID), SPVK_AS_EXACT));
}

#endif
