/* The flags of spirv-opt that name passes, and what each does here. The command, the C functions,
 * the C++ pass factories and docs/spirv-opt.md all come from this one table. */
#ifndef COMPAT_PASSES_FLAGS_H
#define COMPAT_PASSES_FLAGS_H

#include "spvkit/edit.h"
#include "spvkit/optimize.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  EFFECT_RECIPE,   /* `value` is an spvk_opt_recipe, and `passes` come on top of it */
  EFFECT_PASSES,   /* runs `passes` */
  EFFECT_DEFAULTS, /* gives specialization constants new defaults */
  EFFECT_FREEZE,
  EFFECT_EDIT, /* `value` is an spvk_edit_kind */
  EFFECT_NONE, /* is accepted, with a warning */
} Effect;

typedef struct {
  const char *name; /* with its dashes */
  /* Its argument as the help shows it: "" for none, "=X" for one that it needs, and "[=X]" for one
   * that is only a hint, which the optimizer's own budgets replace. */
  const char *argument;
  struct {
    Effect effect;
    int value;
    uint32_t passes;       /* a bit for each spvk_opt_pass */
    bool spares_interface; /* removes no variable that an entry point lists */
  } does;
  const char *help;
} PassFlag;

#define PASS_BIT(name) (1u << SPVK_PASS_##name)

/* From 0; NULL past the last. */
const PassFlag *dropin_flag_at(size_t index);

/* The flag that `text` names, whether or not "=" and an argument follow; NULL if there is none. */
const PassFlag *dropin_find_flag(const char *text);

static inline bool needs_argument(const PassFlag *flag) { return flag->argument[0] == '='; }

#ifdef __cplusplus
}
#endif

#endif
