/* Makes a module smaller and quicker without changing what it computes. */
#ifndef SPVKIT_OPTIMIZE_H
#define SPVKIT_OPTIMIZE_H

#include "spvkit/binary.h"
#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The defaults: SPVK_OPT_FOR_SPEED, every flag off, and validation by the validator's defaults. */
typedef struct spvk_opt_options spvk_opt_options;

/* The allocator also serves each use of the options. NULL if memory ran out. */
SPVK_API spvk_opt_options *spvk_opt_options_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_opt_options_destroy(spvk_opt_options *options);

/* Later releases may add values to each of these three enums, and passes to a recipe. */
typedef enum spvk_opt_recipe {
  SPVK_OPT_FOR_SPEED = 0, /* -O */
  SPVK_OPT_FOR_SIZE = 1,  /* -Os, which also drops the struct members that nothing uses */
  SPVK_OPT_NO_PASSES = 2  /* for choosing passes one by one */
} spvk_opt_recipe;

/* The optimizer decides their order, and how often each runs. */
typedef enum spvk_opt_pass {
  SPVK_PASS_INLINE = 0,
  SPVK_PASS_LOCALIZE = 1, /* treats an entry point's own Private variables as local ones */
  SPVK_PASS_PROMOTE = 2,  /* splits local variables, and turns them into values */
  SPVK_PASS_SIMPLIFY = 3, /* folds, shares equal values, forwards and narrows loads */
  SPVK_PASS_BRANCHES = 4, /* decides branches on constants, and drops unreachable blocks */
  SPVK_PASS_UNROLL = 5,   /* loops that are marked Unroll */
  SPVK_PASS_DEAD_CODE = 6,
  SPVK_PASS_MERGE_BLOCKS = 7,
  SPVK_PASS_SELECTS = 8, /* turns small branches into OpSelect */
  SPVK_PASS_UNUSED_FUNCTIONS = 9,
  SPVK_PASS_UNUSED_CONSTANTS = 10,
  SPVK_PASS_UNUSED_TYPES = 11,     /* and strings, imports and debug information */
  SPVK_PASS_UNUSED_VARIABLES = 12, /* global ones, bindings and inputs among them */
  SPVK_PASS_UNUSED_MEMBERS = 13,
  /* These two are in no recipe. */
  SPVK_PASS_MERGE_RETURNS = 14, /* leaves each function with one return */
  /* Makes what an HLSL compiler emits legal for Vulkan. It runs the passes that it needs, with far
   * larger budgets. Validate its input with SPVK_VAL_BEFORE_HLSL_LEGALIZATION. */
  SPVK_PASS_LEGALIZE = 15
} spvk_opt_pass;

typedef enum spvk_opt_flag {
  SPVK_OPT_KEEP_BINDINGS = 0,       /* unused resources stay */
  SPVK_OPT_KEEP_INTERFACE = 1,      /* unused variables that an entry point lists stay */
  SPVK_OPT_KEEP_SPEC_CONSTANTS = 2, /* unused specialization constants stay */
  SPVK_OPT_KEEP_IDS = 3,            /* otherwise ids are made compact */
  SPVK_OPT_FREEZE = 4,              /* specialization constants become plain ones first */
  SPVK_OPT_EXPLAIN = 5,             /* a warning for each thing that was declined, with why */
  SPVK_OPT_ALLOW_ILLEGAL = 6 /* what legalization cannot resolve is a warning, not an error */
} spvk_opt_flag;

/* Each gives SPVK_BAD_ARGUMENT for an enum value that this release does not know. A recipe replaces
 * the passes that were chosen before it. */
SPVK_API spvk_status spvk_opt_options_set_recipe(spvk_opt_options *options, spvk_opt_recipe recipe);
SPVK_API spvk_status spvk_opt_options_set_pass(spvk_opt_options *options, spvk_opt_pass pass,
                                               bool on);
SPVK_API spvk_status spvk_opt_options_set_flag(spvk_opt_options *options, spvk_opt_flag flag,
                                               bool on);

/* The input is validated first, unless `on` is false. Any bytes are safe either way. `validation`
 * is borrowed, and NULL means the validator's defaults. */
SPVK_API void spvk_opt_options_set_validation(spvk_opt_options *options, bool on,
                                              const spvk_val_options *validation);

/* With SPVK_OPT_FREEZE these are the constants' values, and without it their new defaults.
 * `specialization` is borrowed, and may be NULL. */
SPVK_API void spvk_opt_options_set_specialization(spvk_opt_options *options,
                                                  const spvk_specialization *specialization);

/* Gives SPVK_INVALID if the input is, or cannot be legalized, or does not suit a specialization.
 * `size` is in bytes, and `options` may be NULL. `*binary` is NULL unless the result is SPVK_OK,
 * and spvk_binary_tally says what was done. `*report` receives the findings, or NULL if there are
 * none; `report` itself may be NULL.
 *
 * The same input gives the same words on every machine. Time, memory and the size of the result
 * grow in proportion to the input. */
SPVK_API spvk_status spvk_optimize(const void *data, size_t size, const spvk_opt_options *options,
                                   spvk_binary **binary, spvk_report **report);

/* A module with one entry point. */
typedef struct spvk_stage_module {
  const void *data;
  size_t size;                     /* in bytes */
  const spvk_opt_options *options; /* may be NULL, and may be shared */
  const void *reserved[2];         /* NULL */
} spvk_stage_module;

/* Optimizes the stages of one graphics pipeline together. They may come in any order, but none
 * between the first and the last may be missing. Outputs that the next stage does not read go, and
 * constant ones move into it, so the results work only with one another.
 *
 * `binaries` has room for `count` results, and so has `reports` unless it is NULL. Each is as for
 * spvk_optimize, but if one module fails there is no binary for any. */
SPVK_API spvk_status spvk_optimize_pipeline(const spvk_stage_module *modules, size_t count,
                                            spvk_binary **binaries, spvk_report **reports);

#ifdef __cplusplus
}
#endif

#endif
