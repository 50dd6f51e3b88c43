/* What spvkit reduce and spirv-reduce share: the running of a test on each candidate. */
#ifndef CLI_SUPPORT_REDUCTION_H
#define CLI_SUPPORT_REDUCTION_H

#include "spvkit/reduce.h"
#include "support/loaded.h"
#include "support/processes.h"

/* For ReduceJob.most_seconds: a limit that follows from the time of the first test. */
#define CHOSEN_SECONDS (-1.0)

typedef struct {
  Command test;
  const char *output;
  const char *prefix;                 /* of candidates' paths; NULL for a scratch folder */
  const spvk_val_options *validation; /* NULL to go without */
  uint32_t function;                  /* the id of the only one to cut, or 0 */
  uint32_t jobs;                      /* tests at a time; 0 for one on each core */
  uint32_t most_tests;                /* of candidates; 0 for no limit */
  double most_seconds;                /* of one test; 0 for no limit */
  bool is_quiet;
} ReduceJob;

/* Takes an input that has been read. Gives an exit code, having printed the reason for a failure.
 */
int reduce_file(const ReduceJob *job, const Loaded *loaded);

#endif
