#include "validate/dispatch.h"

#include "validate/family_calls.h"

static void run(Checker *c, void (*step)(Checker *c)) {
  if (!c->arena->failed && !findings_are_full(&c->findings)) step(c);
}

void run_module_setups(Checker *c) {
#undef MODULE_SETUP
#define MODULE_SETUP(function) run(c, function);
#include "all_families.def"
#undef MODULE_SETUP
#define MODULE_SETUP(function)
}

void run_module_checks(Checker *c) {
#undef MODULE_CHECK
#define MODULE_CHECK(function) run(c, function);
#include "all_families.def"
#undef MODULE_CHECK
#define MODULE_CHECK(function)
}

COLD void run_strict_checks(Checker *c) {
#undef STRICT_CHECK
#define STRICT_CHECK(function) run(c, function);
#include "all_families.def"
}
