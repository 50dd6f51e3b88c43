/* Picks the cases out of a fixture. ../changes/README.md gives the form. */
#ifndef TESTS_CHANGE_RUNNER_CASES_H
#define TESTS_CHANGE_RUNNER_CASES_H

#include "lines.h"

typedef struct {
  const char *name;
  Lines lines;                    /* as many as the fixture has, with those of other cases blank */
  Lines plan, flags, input_flags; /* words */
  uint32_t heading;               /* the index of its "; case" line */
} Case;

bool is_case_heading(const char *line);

Case case_at(Lines fixture, uint32_t heading);

const char *text_of_case(const Case *test);

#endif
