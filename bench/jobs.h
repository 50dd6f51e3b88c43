/* The work that is timed, as each of the two libraries does it. */
#ifndef BENCH_JOBS_H
#define BENCH_JOBS_H

#include "spvkit/spvkit.h"

typedef struct {
  const uint32_t *words;
  size_t size; /* in bytes */
  spvk_env env;
  const spvk_val_options *options; /* for that environment */
  const char *text;
  size_t text_length;
} Module;

typedef enum {
  JOB_VALIDATE,
  JOB_PARSE,
  JOB_REFLECT,
  JOB_DISASSEMBLE,
  JOB_ASSEMBLE,
  JOB_REWRITE,
  JOB_OPTIMIZE,
  JOB_COUNT
} JobKind;

/* Does one job from the start, frees what it made, and says whether it succeeded. */
typedef bool (*Job)(const Module *module);

extern const Job our_jobs[JOB_COUNT];

/* The jobs of SPIRV-Tools, with NULL for those that it lacks; NULL if it cannot be loaded. With
 * no path, the system's search for libraries applies. */
const Job *load_reference(const char *path, const char **version_or_error);

#endif
