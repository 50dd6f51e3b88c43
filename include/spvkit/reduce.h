/* Shrinks a module while a test of the caller's still finds it interesting.
 *
 * The reducer proposes candidates and hears verdicts. It runs nothing itself:
 *
 *   while (spvk_reducer_propose(reducer, &candidate) == SPVK_OK)
 *     spvk_reducer_judge(reducer, candidate, test(spvk_candidate_binary(candidate)));
 *
 * Several candidates may be out at once, to be tested side by side. If they are judged in the order
 * of their proposal, the result is the same as with one at a time. */
#ifndef SPVKIT_REDUCE_H
#define SPVKIT_REDUCE_H

#include "spvkit/binary.h"
#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The defaults: the whole module is reduced, and stays valid by the validator's defaults. */
typedef struct spvk_reduce_options spvk_reduce_options;

/* The allocator also serves each reducer that is made with the options. NULL if memory ran out. */
SPVK_API spvk_reduce_options *spvk_reduce_options_create(const spvk_allocator *allocator);

/* Accepts NULL. */
SPVK_API void spvk_reduce_options_destroy(spvk_reduce_options *options);

/* The input and every candidate are valid, unless `on` is false. Any bytes are safe either way.
 * `validation` is borrowed for the life of each reducer, and NULL means the validator's defaults.
 */
SPVK_API void spvk_reduce_options_set_validation(spvk_reduce_options *options, bool on,
                                                 const spvk_val_options *validation);

/* Cuts only inside the function with this id; 0 is the whole module. Constants may be added. */
SPVK_API void spvk_reduce_options_set_function(spvk_reduce_options *options, uint32_t id);

/* For one thread at a time. */
typedef struct spvk_reducer spvk_reducer;
typedef struct spvk_candidate spvk_candidate;

/* Copies the module, which is taken to be interesting. Gives SPVK_INVALID if it is invalid, and
 * SPVK_BAD_ARGUMENT if it lacks the function of the options. `*reducer` is NULL unless the result
 * is SPVK_OK. `*report` receives the findings, or NULL if there are none. `size` is in bytes.
 * `options` and `report` may be NULL. */
SPVK_API spvk_status spvk_reducer_create(const void *data, size_t size,
                                         const spvk_reduce_options *options, spvk_reducer **reducer,
                                         spvk_report **report);

/* Destroys the candidates that are still out, too. Accepts NULL. */
SPVK_API void spvk_reducer_destroy(spvk_reducer *reducer);

/* The smallest interesting module so far. It lasts until the next verdict. */
SPVK_API const spvk_binary *spvk_reducer_best(const spvk_reducer *reducer);

/* Gives a module that has fewer words than the best, or as many and a lower bound. SPVK_END means
 * that there are no more, unless one that is still out proves interesting. `*candidate` is NULL
 * unless the result is SPVK_OK. Making one takes time in proportion to the module, and so does each
 * that is passed over as invalid or known. */
SPVK_API spvk_status spvk_reducer_propose(spvk_reducer *reducer, spvk_candidate **candidate);

/* Ends the life of a candidate, and gives whether it is now the best. Then all others that are out
 * are stale: their verdicts are ignored, so their tests may be stopped. */
SPVK_API bool spvk_reducer_judge(spvk_reducer *reducer, spvk_candidate *candidate,
                                 bool is_interesting);

SPVK_API const spvk_binary *spvk_candidate_binary(const spvk_candidate *candidate);

/* What was done, in a few static words for people, such as "removing functions". */
SPVK_API const char *spvk_candidate_description(const spvk_candidate *candidate);

#ifdef __cplusplus
}
#endif

#endif
