/* Warnings about modules that are valid, and still go wrong on real GPUs. docs/lint.md lists them.
 */
#ifndef SPVKIT_LINT_H
#define SPVKIT_LINT_H

#include "spvkit/assemble.h"
#include "spvkit/module.h"
#include "spvkit/report.h"

#ifdef __cplusplus
extern "C" {
#endif

/* By default every rule is on. Later releases may add rules. */
typedef struct spvk_lint_options spvk_lint_options;

/* NULL if memory ran out. */
SPVK_API spvk_lint_options *spvk_lint_options_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_lint_options_destroy(spvk_lint_options *options);

/* SPVK_BAD_ARGUMENT unless the rule is one of lint's, whose names start with "lint-". */
SPVK_API spvk_status spvk_lint_options_set_rule(spvk_lint_options *options, const spvk_rule *rule,
                                                bool on);

/* Gives SPVK_OK whether or not there are warnings. `*report` receives them, for the caller to
 * destroy, and is NULL if there are none or the result is another.
 *
 * `assembly` is the text that the module came from and `file` is its name, so that findings can
 * point into it. Both may be NULL, as may `options`. The module's allocator is used.
 *
 * The module need not have been validated. A function with no sound graph, or a module past a
 * limit, gives SPVK_INVALID and fills in `error`. */
SPVK_API spvk_status spvk_lint(const spvk_module *module, const spvk_assembly *assembly,
                               const char *file, const spvk_lint_options *options,
                               spvk_report **report, spvk_error *error);

#ifdef __cplusplus
}
#endif

#endif
