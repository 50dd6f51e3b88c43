/* What a unit test needs: assertions that count failures, and seeded random numbers. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static int failed_checks;

static inline bool record_check(bool holds, const char *file, int line, const char *claim) {
  if (!holds && ++failed_checks <= 50) fprintf(stderr, "%s:%d: failed: %s\n", file, line, claim);
  return holds;
}

static inline bool same_text(const char *actual, const char *expected) {
  if (actual && strcmp(actual, expected) == 0) return true;
  fprintf(stderr, "got:      %s\nexpected: %s\n", actual ? actual : "NULL", expected);
  return false;
}

/* Each is whether its claim holds. */
#define ASSERT(claim) record_check(claim, __FILE__, __LINE__, #claim)
#define ASSERT_TEXT(actual, expected) ASSERT(same_text(actual, expected))

/* What main returns. */
static inline int test_result(void) { return failed_checks != 0; }

static inline uint64_t next_random(uint64_t *state) {
  uint64_t mixed = *state += 0x9E3779B97F4A7C15u;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9u;
  mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
  return mixed ^ mixed >> 31;
}

static inline uint32_t random_below(uint64_t *state, uint32_t limit) {
  return (uint32_t)(next_random(state) % limit);
}

#endif
