#include "validate/dispatch.h"

#include "all_families.def"

#undef RULE
#undef CHECK
#undef MODULE_SETUP
#undef MODULE_CHECK
#undef STRICT_CHECK
#define RULE(...)
#define MODULE_SETUP(function)
#define MODULE_CHECK(function)
#define STRICT_CHECK(function)

static void run(Checker *c, void (*step)(Checker *c)) {
  if (!c->arena->failed && !findings_are_full(&c->findings)) step(c);
}

void run_instruction_check(Checker *c, Inst inst) {
  switch (inst.opcode) {
#define CHECK(opcode, function)                                                                    \
  case opcode:                                                                                     \
    function(c, inst);                                                                             \
    break;
#include "all_families.def"
#undef CHECK
#define CHECK(opcode, function)
  default: break;
  }
}

void run_module_setups(Checker *c) {
#undef MODULE_SETUP
#define MODULE_SETUP(function) run(c, function);
#include "all_families.def"
#undef MODULE_SETUP
#define MODULE_SETUP(function)
}

void run_module_checks(Checker *c) {
  (void)c;
#undef MODULE_CHECK
#define MODULE_CHECK(function) run(c, function);
#include "all_families.def"
#undef MODULE_CHECK
#define MODULE_CHECK(function)
}

void run_strict_checks(Checker *c) {
  (void)c;
#undef STRICT_CHECK
#define STRICT_CHECK(function) run(c, function);
#include "all_families.def"
}
