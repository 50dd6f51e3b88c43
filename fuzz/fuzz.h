/* What the targets share. An input is a plain module, so that the spvkit command can read it too;
 * its generator word, which no rule looks at, holds the settings of the run. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdio.h>

#include "digest.h"
#include "ledger.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t max_size, unsigned seed);

#define REQUIRE(claim)                                                                             \
  ((claim) ? (void)0                                                                               \
           : (fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #claim), abort()))

enum { SETTINGS_WORD = 2, ENV_BITS = 5, FLAG_BITS = 12, CHOICE_BITS = 7 };

typedef struct {
  spvk_env env;
  uint32_t flags;   /* of the validator, or of the disassembler */
  uint32_t choices; /* whatever else a target varies */
  uint32_t refuse;  /* which allocation fails; 0 for none */
} Settings;

static inline Settings settings_of(const uint8_t *data, size_t size) {
  uint32_t word = 0;
  if (size >= 4 * SPVK_HEADER_WORDS) memcpy(&word, data + 4 * SETTINGS_WORD, 4);
  const spvk_env env = (spvk_env)(word % (1u << ENV_BITS));
  return (Settings){spvk_env_name(env) ? env : SPVK_ENV_VULKAN_1_4,
                    (word >> ENV_BITS) % (1u << FLAG_BITS),
                    (word >> (ENV_BITS + FLAG_BITS)) % (1u << CHOICE_BITS),
                    word >> (ENV_BITS + FLAG_BITS + CHOICE_BITS)};
}

static inline bool is_verdict(spvk_status status) {
  return status == SPVK_OK || status == SPVK_INVALID;
}

/* Whether a result is right, given whether memory was refused. */
static inline bool is_fit(spvk_status status, const Ledger *ledger) {
  return has_refused(ledger) ? status == SPVK_OUT_OF_MEMORY : is_verdict(status);
}

/* The verdict with default options. */
static inline bool is_valid(const void *data, size_t size, spvk_env env) {
  spvk_val_options *options = spvk_val_options_create(NULL);
  spvk_val_options_set_env(options, env);
  const spvk_status status = spvk_validate(data, size, options, NULL);
  spvk_val_options_destroy(options);
  return status == SPVK_OK;
}

/* The other byte order, at an odd address. Free it with free_swapped. */
static inline uint8_t *swapped_copy(const uint8_t *data, size_t size) {
  uint8_t *copy = (uint8_t *)malloc(size + 1) + 1;
  for (size_t i = 0; i < size; i++) copy[i] = data[i < size / 4 * 4 ? i ^ 3 : i];
  return copy;
}

static inline void free_swapped(uint8_t *copy) { free(copy - 1); }

/* Gives each of the first spec ids a value at some edge. */
static inline spvk_specialization *edge_values(uint32_t choice) {
  static const uint64_t values[] = {0, 1, 3, 64, 0x80000000u, UINT32_MAX, 1ull << 63, UINT64_MAX};
  spvk_specialization *specialization = spvk_specialization_create(NULL);
  for (uint32_t id = 0; id < 8; id++)
    spvk_specialization_set(specialization, id, values[(choice + id * (choice >> 3)) % 8]);
  return specialization;
}

/* Findings come in module order, and hold no control characters. */
static inline void require_sound_report(const spvk_report *report) {
  for (size_t i = 0; i < spvk_report_count(report); i++) {
    const spvk_finding *finding = spvk_report_finding(report, i);
    REQUIRE(finding->rule && *finding->message);
    REQUIRE(!i || spvk_report_finding(report, i - 1)->instruction <= finding->instruction);
    const char *texts[] = {finding->message, finding->instruction_text, finding->function,
                           finding->source.file, finding->source.text};
    for (size_t t = 0; t < sizeof texts / sizeof *texts; t++)
      for (const char *at = texts[t]; at && *at; at++) REQUIRE((unsigned char)*at >= ' ');
  }
}

#endif
