/* The insides of the opaque objects that pass from one of the drop-in's libraries to another. */
#ifndef COMPAT_COMMON_OBJECTS_H
#define COMPAT_COMMON_OBJECTS_H

#include "common/listener.h"
#include "spvkit/validate.h"

#ifdef __cplusplus
extern "C" {
#endif

struct spv_context_t {
  spvk_env env;
  spvk_val_options *default_options;
  Listener listener; /* hears of errors for which the caller takes no diagnostic */
  void (*release_listener)(void *user);
};

enum { FLAG_COUNT = SPVK_VAL_BEFORE_HLSL_LEGALIZATION + 1, LIMIT_COUNT = SPVK_LIMIT_ID_BOUND + 1 };

/* The environment comes with the context, so spvkit's options are made for each call. */
struct spv_validator_options_t {
  bool flags[FLAG_COUNT];
  bool has_limit[LIMIT_COUNT];
  uint32_t limits[LIMIT_COUNT];
  uint32_t sizes[SPVK_HEAP_TENSOR + 1], alignments[SPVK_HEAP_TENSOR + 1];
};

/* Options that stop at the first error, as SPIRV-Tools does. `options` may be NULL. Gives NULL if
 * memory ran out. */
spvk_val_options *dropin_val_options(spvk_env env, spv_const_validator_options options);

struct spv_optimizer_options_t {
  spv_validator_options_t validator;
  uint32_t max_id_bound;
  bool runs_validator, preserves_bindings, preserves_spec_constants;
};

/* It lends spvkit's own memory, so nothing is copied. */
typedef struct {
  spv_binary_t shown;
  void *owner;
  void (*release)(void *owner);
} OwnedBinary;

#ifdef __cplusplus
}
#endif

#endif
