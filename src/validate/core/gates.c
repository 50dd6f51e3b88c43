/* The capabilities, extensions and versions that the grammar asks for. */
#include "validate/checker.h"

#include "report/message.h"
#include "validate/core/gates.def"
#include "validate/core/header.h"

static bool is_of(const Symbol *symbol, uint32_t domain) {
  return is_in_domain((uint32_t)(symbol - grammar_symbols), domain);
}

static bool is_opcode(const Symbol *symbol) { return is_of(symbol, DOMAIN_OPCODES); }

static bool is_extended_instruction(const Symbol *symbol) {
  return symbol >= &grammar_symbols[grammar_domains[DOMAIN_SETS].first];
}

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

static COLD bool comes_with_amd_ballot(const Symbol *symbol) {
  if (is_of(symbol, DOMAIN_KINDS + SPVK_KIND_GroupOperation))
    return symbol->value <= GroupOperation_ExclusiveScan;
  return is_opcode(symbol) && in_group(symbol->value, GROUP_AMD_REDUCTION);
}

/* Where the grammar names a capability that a module can do without. */
static bool is_waived(const Checker *c, const Symbol *symbol) {
  const uint32_t value = symbol->value;
  if (is_of(symbol, DOMAIN_KINDS + SPVK_KIND_Capability))
    return true; /* it implies those that it lists */
  /* Compilers declare these in gl_PerVertex, used or not. */
  if (is_of(symbol, DOMAIN_KINDS + SPVK_KIND_BuiltIn))
    return value == BuiltIn_PointSize || value == BuiltIn_ClipDistance ||
           value == BuiltIn_CullDistance;
  return has_extension(c->module, SPV_AMD_shader_ballot) && comes_with_amd_ballot(symbol);
}

/* As in "OpDot", or "the BuiltIn Layer". */
static const char *describe(Checker *c, const Symbol *symbol) {
  const char *name = symbol_name(symbol);
  if (is_opcode(symbol) || is_extended_instruction(symbol)) return name;
  uint32_t kind = 0;
  while (!is_of(symbol, DOMAIN_KINDS + kind)) kind++;
  Text text = text_in(c->arena);
  text_add(&text, "the ");
  text_add(&text, spvk_operand_kind_name((spvk_operand_kind)kind));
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

static COLD void report_capability(Checker *c, Inst inst, const Symbol *symbol) {
  const uint16_t *wanted = symbol_capabilities(symbol);
  bool is_new = true; /* no capability that an earlier finding asks for would do here */
  for (uint32_t i = 0; i < gate_of(symbol)->capability_count; i++)
    is_new &= first_time(c, RULE_CAPABILITY_MISSING, wanted[i]);
  if (!is_new) return;
  excuse_capability(c, wanted[0]); /* adding it would bring in those that it implies */
  report(c, inst, RULE_CAPABILITY_MISSING, "%s needs a capability; add OpCapability %s",
         describe(c, symbol),
         list_names(c, DOMAIN_KINDS + SPVK_KIND_Capability, wanted,
                    gate_of(symbol)->capability_count));
}

static COLD void report_version(Checker *c, Inst inst, const Symbol *symbol) {
  const uint32_t version = c->module->minor_version, first = gate_of(symbol)->first_version;
  if (version > gate_of(symbol)->last_version) {
    if (first_time(c, RULE_VERSION_TOO_NEW, (uint32_t)(symbol - grammar_symbols)))
      report(c, inst, RULE_VERSION_TOO_NEW, "%s ends with SPIR-V 1.%u, but the module is 1.%u",
             describe(c, symbol), (uint32_t)gate_of(symbol)->last_version, version);
  } else if (!gate_of(symbol)->extension_count) {
    if (first_time(c, RULE_VERSION_TOO_OLD, first))
      report(c, inst, RULE_VERSION_TOO_OLD, "%s needs SPIR-V 1.%u, but the module is 1.%u",
             describe(c, symbol), first, version);
  } else if (first_time(c, RULE_EXTENSION_MISSING, symbol_extensions(symbol)[0])) {
    report(c, inst, RULE_EXTENSION_MISSING, "%s needs an extension; add OpExtension for %s",
           describe(c, symbol),
           list_names(c, DOMAIN_EXTENSIONS, symbol_extensions(symbol),
                      gate_of(symbol)->extension_count));
    if (first != VERSION_NEVER)
      note(c, no_inst(c->module), "from SPIR-V 1.%u it needs none, but the module is 1.%u", first,
           version);
  }
}

static bool is_available(const Module *module, const Symbol *symbol) {
  if (module->minor_version > gate_of(symbol)->last_version) return false;
  if (module->minor_version >= gate_of(symbol)->first_version) return true;
  if (is_extended_instruction(symbol)) return true; /* its import is enough */
  /* An opcode's capability answers for its version, unless that is only Shader. */
  if (is_opcode(symbol) && gate_of(symbol)->capability_count &&
      symbol->value != OpTerminateInvocation)
    return true;
  if (!gate_of(symbol)->extension_count) return gate_of(symbol)->first_version == VERSION_NEVER;
  return has_any(module->extensions, symbol_extensions(symbol), gate_of(symbol)->extension_count);
}

static bool is_reserved(const Symbol *symbol) {
  switch (symbol->value) {
  case OpImageSparseSampleProjImplicitLod:
  case OpImageSparseSampleProjExplicitLod:
  case OpImageSparseSampleProjDrefImplicitLod:
  case OpImageSparseSampleProjDrefExplicitLod: return is_opcode(symbol);
  default: return false;
  }
}

typedef enum { GATE_OPEN, GATE_RESERVED, GATE_NEEDS_CAPABILITY, GATE_NEEDS_VERSION } GateState;

static ALWAYS_INLINE GateState gate_state(const Checker *c, const Symbol *symbol) {
  const Module *module = c->module;
  const uint32_t wanted = gate_of(symbol)->capability_count;
  if (is_reserved(symbol)) return GATE_RESERVED;
  if (wanted && !has_any(module->capabilities, symbol_capabilities(symbol), wanted) &&
      !is_waived(c, symbol))
    return GATE_NEEDS_CAPABILITY;
  /* A version that does not exist has been reported, and nothing can be measured against it. */
  return is_available(module, symbol) || module->minor_version > NEWEST_MINOR_VERSION
             ? GATE_OPEN
             : GATE_NEEDS_VERSION;
}

static COLD void report_gate(Checker *c, Inst inst, const Symbol *symbol) {
  const GateState state = gate_state(c, symbol);
  if (state == GATE_RESERVED)
    report(c, inst, RULE_OPCODE_RESERVED, "%N is reserved, and no version or extension has it");
  if (state == GATE_NEEDS_CAPABILITY) report_capability(c, inst, symbol);
  if (state == GATE_NEEDS_VERSION) report_version(c, inst, symbol);
}

/* The index knows which symbols are used but not where, so this decodes the module again. */
static COLD void report_first_uses(Checker *c) {
  const Module *module = c->module;
  SymbolSet used = {{0}};
  WordList symbols = {0};
  Decoder decoder = {.binary = &module->binary,
                     .ids = &module->ids,
                     .arena = c->arena,
                     .id_masks = ARENA_NEW(c->arena, uint8_t, module->binary.count),
                     .used = &used,
                     .first_uses = &symbols};
  if (!decoder.id_masks) return;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    const uint32_t opcode = opcode_index(inst.opcode);
    if (!bitset_has(used.bits, opcode)) report_gate(c, inst, &grammar_symbols[opcode]);
    bitset_add(used.bits, opcode);
    symbols.count = 0;
    decode_for_index(&decoder, inst, shape_of(inst.opcode));
    for (uint32_t i = 0; i < symbols.count; i++)
      report_gate(c, inst, &grammar_symbols[symbols.items[i]]);
  }
}

static bool all_gates_are_open(const Checker *c) {
  const SymbolSet *used = &c->module->used;
  for (size_t i = 0; i < COUNT_OF(used->bits); i++)
    for (uint64_t bits = used->bits[i]; bits; bits &= bits - 1) {
      const Symbol *symbol = &grammar_symbols[64 * i + lowest_bit(bits)];
      if (symbol_is_gated(symbol) && gate_state(c, symbol) != GATE_OPEN) return false;
    }
  return true;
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
  if (!all_gates_are_open(c)) report_first_uses(c);
  if (c->vulkan && !has_16_bit_storage(c)) check_rounding_modes(c);
}
