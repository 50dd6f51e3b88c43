/* The capabilities, extensions and versions that the grammar asks for. */
#include "validate/checker.h"

#include "report/message.h"
#include "validate/core/gates.def"
#include "validate/core/header.h"

static bool is_opcode(GatedUse use) { return use.kind == GATED_OPCODE; }

static bool has_any(const uint64_t *set, const uint16_t *wanted, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (bitset_has(set, wanted[i])) return true;
  return false;
}

static bool has_16_bit_storage(const Checker *c) {
  return declares(c, Capability_StorageBuffer16BitAccess) ||
         declares(c, Capability_StoragePushConstant16) ||
         declares(c, Capability_StorageInputOutput16);
}

/* Where the grammar names a capability that a module can do without. */
static bool is_waived(const Checker *c, GatedUse use, uint32_t value) {
  const bool amd_ballot = has_extension(c->module, SPV_AMD_shader_ballot);
  switch (use.kind) {
  case SPVK_KIND_Capability: return true; /* it implies those that it lists */
  case SPVK_KIND_BuiltIn:                 /* compilers declare these in gl_PerVertex, used or not */
    return value == BuiltIn_PointSize || value == BuiltIn_ClipDistance ||
           value == BuiltIn_CullDistance;
  case SPVK_KIND_GroupOperation: return amd_ballot && value <= GroupOperation_ExclusiveScan;
  case GATED_OPCODE:
    return amd_ballot && value >= OpGroupIAddNonUniformAMD && value <= OpGroupSMaxNonUniformAMD;
  default: return false;
  }
}

/* As in "OpDot", or "the BuiltIn Layer". */
static const char *describe(Checker *c, GatedUse use) {
  const char *name = symbol_name(&grammar_symbols[use.symbol]);
  if (is_opcode(use) || use.kind == SPVK_KIND_LiteralExtInstInteger) return name;
  Text text = text_in(c->arena);
  text_add(&text, "the ");
  text_add(&text, spvk_operand_kind_name((spvk_operand_kind)use.kind));
  text_add_char(&text, ' ');
  text_add(&text, name);
  return text_string(&text);
}

static const char *list_names(Checker *c, uint32_t domain, const uint16_t *values, uint32_t count) {
  Text text = text_in(c->arena);
  for (uint32_t i = 0; i < count; i++) {
    add_list_separator(&text, i, count);
    text_add(&text, symbol_name(symbol_by_value(domain, values[i])));
  }
  return text_string(&text);
}

/* The recursion follows the grammar's short chains of implied capabilities, not the input. */
static void excuse_capability(Checker *c, uint32_t capability) {
  const Symbol *symbol = find_enumerant(SPVK_KIND_Capability, capability);
  first_time(c, RULE_CAPABILITY_MISSING, capability);
  for (uint32_t i = 0; i < gate_of(symbol)->capability_count; i++)
    excuse_capability(c, symbol_capabilities(symbol)[i]);
}

static COLD void report_capability(Checker *c, GatedUse use, const Symbol *symbol) {
  const uint16_t *wanted = symbol_capabilities(symbol);
  bool is_new = true; /* no capability that an earlier finding asks for would do here */
  for (uint32_t i = 0; i < gate_of(symbol)->capability_count; i++)
    is_new &= first_time(c, RULE_CAPABILITY_MISSING, wanted[i]);
  if (!is_new) return;
  excuse_capability(c, wanted[0]); /* adding it would bring in those that it implies */
  report(c, inst_at(c->module, use.at), RULE_CAPABILITY_MISSING,
         "%s needs a capability; add OpCapability %s", describe(c, use),
         list_names(c, DOMAIN_KINDS + SPVK_KIND_Capability, wanted,
                    gate_of(symbol)->capability_count));
}

static COLD void report_version(Checker *c, GatedUse use, const Symbol *symbol) {
  const Inst inst = inst_at(c->module, use.at);
  const uint32_t version = c->module->minor_version, first = gate_of(symbol)->first_version;
  if (version > gate_of(symbol)->last_version) {
    if (first_time(c, RULE_VERSION_TOO_NEW, use.symbol))
      report(c, inst, RULE_VERSION_TOO_NEW, "%s ends with SPIR-V 1.%u, but the module is 1.%u",
             describe(c, use), (uint32_t)gate_of(symbol)->last_version, version);
  } else if (!gate_of(symbol)->extension_count) {
    if (first_time(c, RULE_VERSION_TOO_OLD, first))
      report(c, inst, RULE_VERSION_TOO_OLD, "%s needs SPIR-V 1.%u, but the module is 1.%u",
             describe(c, use), first, version);
  } else if (first_time(c, RULE_EXTENSION_MISSING, symbol_extensions(symbol)[0])) {
    report(c, inst, RULE_EXTENSION_MISSING, "%s needs an extension; add OpExtension for %s",
           describe(c, use),
           list_names(c, DOMAIN_EXTENSIONS, symbol_extensions(symbol),
                      gate_of(symbol)->extension_count));
    if (first != VERSION_NEVER)
      note(c, no_inst(c->module), "from SPIR-V 1.%u it needs none, but the module is 1.%u", first,
           version);
  }
}

static bool is_available(const Module *module, GatedUse use, const Symbol *symbol) {
  if (module->minor_version > gate_of(symbol)->last_version) return false;
  if (module->minor_version >= gate_of(symbol)->first_version) return true;
  if (use.kind == SPVK_KIND_LiteralExtInstInteger) return true; /* its import is enough */
  /* An opcode's capability answers for its version, unless that is only Shader. */
  if (is_opcode(use) && gate_of(symbol)->capability_count && symbol->value != OpTerminateInvocation)
    return true;
  if (!gate_of(symbol)->extension_count) return gate_of(symbol)->first_version == VERSION_NEVER;
  return has_any(module->extensions, symbol_extensions(symbol), gate_of(symbol)->extension_count);
}

static bool is_reserved(uint32_t opcode) {
  return opcode >= OpImageSparseSampleProjImplicitLod &&
         opcode <= OpImageSparseSampleProjDrefExplicitLod;
}

/* The grammar leaves this decoration open to all, but Vulkan has it only for 16-bit stores. */
static void check_rounding_modes(Checker *c) {
  const Module *module = c->module;
  for (uint32_t i = 0; i < module->holders.count; i++) {
    const Decoration *mode =
        find_held(module, &module->holders.items[i], Decoration_FPRoundingMode);
    if (!mode) continue;
    report(c, inst_at(module, mode->at), RULE_CAPABILITY_MISSING,
           "under Vulkan, FPRoundingMode needs a capability for 16-bit storage; add OpCapability "
           "StorageBuffer16BitAccess, StoragePushConstant16 or StorageInputOutput16");
    return;
  }
}

void check_gates(Checker *c) {
  const Module *module = c->module;
  /* A version that does not exist has been reported, and nothing can be measured against it. */
  const bool has_version = module->minor_version <= NEWEST_MINOR_VERSION;
  for (uint32_t i = 0; i < module->gated.count; i++) {
    const GatedUse use = module->gated.items[i];
    const Symbol *symbol = &grammar_symbols[use.symbol];
    if (is_opcode(use) && is_reserved(symbol->value))
      report(c, inst_at(module, use.at), RULE_OPCODE_RESERVED,
             "%N is reserved, and no version or extension has it");
    else if (gate_of(symbol)->capability_count &&
             !has_any(module->capabilities, symbol_capabilities(symbol),
                      gate_of(symbol)->capability_count) &&
             !is_waived(c, use, symbol->value))
      report_capability(c, use, symbol);
    else if (UNLIKELY(!is_available(module, use, symbol)) && has_version)
      report_version(c, use, symbol);
  }
  if (c->vulkan && !has_16_bit_storage(c)) check_rounding_modes(c);
}
