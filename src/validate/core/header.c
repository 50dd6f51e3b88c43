#include "validate/core/header.h"

static const Rule *rule_for(spvk_cause cause) {
  switch (cause) {
  case SPVK_CAUSE_HEADER: return RULE_BINARY_HEADER;
  case SPVK_CAUSE_CUT_SHORT: return RULE_BINARY_LENGTH;
  case SPVK_CAUSE_UNKNOWN_OPCODE: return RULE_OPCODE_UNKNOWN;
  case SPVK_CAUSE_UNKNOWN_ENUMERANT: return RULE_ENUMERANT_UNKNOWN;
  case SPVK_CAUSE_ID_ZERO: return RULE_ID_ZERO;
  case SPVK_CAUSE_ID_DEFINED_TWICE: return RULE_ID_REDEFINED;
  case SPVK_CAUSE_LIMIT: return RULE_LIMIT_INPUT;
  default: return RULE_BINARY_OPERANDS;
  }
}

bool report_binary_error(void *checker, const spvk_error *error) {
  Checker *c = checker;
  /* The words may not make an instruction, so only the place is passed on. */
  const Inst place = {.at = error->instruction_offset};
  report(c, place, rule_for(error->cause), "%s", error->message);
  return !findings_are_full(&c->findings);
}

void check_header(Checker *c) {
  const spvk_header *header = &c->module->binary.header;
  const uint32_t minor = c->module->minor_version, limit = c->options->limits[SPVK_LIMIT_ID_BOUND];
  if (header->version != SPVK_SPIRV_VERSION(1, minor) || minor > NEWEST_MINOR_VERSION)
    report(c, no_inst(c->module), RULE_HEADER_VERSION,
           "the version word %x names none of SPIR-V 1.0 to 1.%u", header->version,
           NEWEST_MINOR_VERSION);
  else if (minor > c->env->spirv_minor)
    report(c, no_inst(c->module), RULE_ENVIRONMENT_VERSION,
           "the module is SPIR-V 1.%u, but %s takes 1.%u at most", minor, c->env->name,
           c->env->spirv_minor);
  if (header->bound > limit)
    report(c, no_inst(c->module), RULE_LIMIT_ID_BOUND,
           "the id bound is %u, over the limit of %u (--max-id-bound)", header->bound, limit);
}
