/* Limits on which entry points may reach an instruction. The call graph is known before the pass
 * over the instructions, so each limit is settled on the spot. */
#ifndef VALIDATE_STAGE_LIMITS_H
#define VALIDATE_STAGE_LIMITS_H

#include "validate/checker.h"
#include "validate/stage_limits.def"

/* Picks out the entry points that are unfit for something. `context` is the Checker. */
typedef EntryFilter EntryTest;

/* An entry point that reaches a function and that `test` picks, or NULL. Each test walks the graph
 * once, however often it is asked. */
const EntryPoint *find_entry_reaching(Checker *c, uint32_t function, EntryTest *test);

/* Notes on the finding just reported: an entry point, and the calls that lead to `function`. */
COLD void note_path_from_stage(Checker *c, uint32_t function, Stages stages);
COLD void note_path_from_entry(Checker *c, uint32_t function, EntryTest *test);

COLD void wrong_stage(Checker *c, Inst inst, Stages allowed, const Rule *rule, const char *what);

/* Requires that only `allowed` stages reach the current function. `what` names the thing that is
 * limited, as in "the Workgroup scope"; NULL means the instruction itself. */
static inline void require_stages_for(Checker *c, Inst inst, Stages allowed, const Rule *rule,
                                      const char *what) {
  if (UNLIKELY(c->stages & ~allowed)) wrong_stage(c, inst, allowed, rule, what);
}

static inline void require_stages(Checker *c, Inst inst, Stages allowed) {
  require_stages_for(c, inst, allowed, RULE_INSTRUCTION_STAGE, NULL);
}

#endif
