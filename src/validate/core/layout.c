#include "validate/core/layout.h"

static const char section_names[SECTION_COUNT][36] = {
    [SECTION_CAPABILITIES] = "capabilities",
    [SECTION_EXTENSIONS] = "extensions",
    [SECTION_IMPORTS] = "imports",
    [SECTION_MEMORY_MODEL] = "memory model",
    [SECTION_ADDRESSING_MODE] = "sampler addressing mode",
    [SECTION_ENTRY_POINTS] = "entry points",
    [SECTION_EXECUTION_MODES] = "execution modes",
    [SECTION_SOURCE] = "strings and source",
    [SECTION_NAMES] = "names",
    [SECTION_PROCESSES] = "processes",
    [SECTION_DECORATIONS] = "decorations",
    [SECTION_GLOBALS] = "types, constants and variables",
    [SECTION_FUNCTIONS] = "functions",
    [SECTION_GRAPHS] = "graphs",
};

static void enter_section(Checker *c, Inst inst, Section section) {
  if (section < c->section) {
    if (first_time(c, RULE_LAYOUT_ORDER, c->section))
      report(c, inst, RULE_LAYOUT_ORDER, "%N belongs with the %s, which come before the %s",
             section_names[section], section_names[c->section]);
    return;
  }
  const bool skips_memory_model =
      c->section < SECTION_MEMORY_MODEL && section > SECTION_MEMORY_MODEL;
  if (skips_memory_model && !c->module->sections[SECTION_MEMORY_MODEL].begin)
    report(c, inst, RULE_LAYOUT_MEMORY_MODEL, "OpMemoryModel is missing; it belongs before %N");
  c->section = section;
}

static void require_block(Checker *c, Inst inst) {
  if (c->block) return;
  /* A lost label strands a whole run of instructions, and only the first is worth a finding. */
  if (!first_time(c, RULE_LAYOUT_BLOCK, c->function)) return;
  report(c, inst, RULE_LAYOUT_BLOCK, "%N must be in a block, but %s",
         c->function ? "no OpLabel has opened one" : "is outside any function");
}

static void require_no_open_block(Checker *c, Inst inst) {
  if (c->block)
    report(c, inst, RULE_LAYOUT_BLOCK, "%N comes before block %I has a terminator",
           inst_at(c->module, c->module->blocks.items[c->block].label).words[1]);
}

static void check_function_start(Checker *c, Inst inst) {
  const Function *function = &c->module->functions.items[function_index(c->module, inst.words[2])];
  if (c->function)
    report(c, inst, RULE_LAYOUT_FUNCTION, "%I starts before function %I has its OpFunctionEnd",
           inst.words[2], c->module->functions.items[c->function].id);
  else if (!function->block_count && function->first_block > 1)
    report(c, inst, RULE_LAYOUT_DECLARATION_ORDER,
           "%I has no body, so it must come before the functions that have one", inst.words[2]);
}

static bool has_opened_a_block(const Checker *c, Inst inst) {
  const Function *function = &c->module->functions.items[c->function];
  return function->block_count && c->module->blocks.items[function->first_block].label < inst.at;
}

static void check_function_part(Checker *c, Inst inst) {
  const bool frames =
      inst.opcode == OpFunctionParameter || inst.opcode == OpFunctionEnd || inst.opcode == OpLabel;
  if (inst.opcode == OpFunction)
    check_function_start(c, inst);
  else if (!frames)
    require_block(c, inst);
  else if (!c->function)
    report(c, inst, RULE_LAYOUT_FUNCTION, "%N is outside any function");
  else if (inst.opcode != OpFunctionParameter)
    require_no_open_block(c, inst);
  else if (has_opened_a_block(c, inst))
    report(c, inst, RULE_LAYOUT_FUNCTION, "%N must come before its function's first block");
}

/* Lines, undefined values, variables and extended instructions. */
static void check_global_or_local(Checker *c, Inst inst) {
  if (c->section < SECTION_FUNCTIONS) enter_section(c, inst, SECTION_GLOBALS);
  if (inst.opcode == OpLine || inst.opcode == OpNoLine || c->section == SECTION_GRAPHS) return;
  if (!is_ext_inst(inst.opcode)) {
    if (c->section == SECTION_FUNCTIONS) require_block(c, inst);
    return;
  }
  const uint32_t set = def_of(c->module, inst.words[2])->ext_set;
  const bool describes =
      set_is_non_semantic(set) || set == SPVK_SET_DebugInfo || set == SPVK_SET_OpenCLDebugInfo;
  if (!describes) require_block(c, inst);
}

void check_change_of_place(Checker *c, Inst inst, const OpcodeShape *shape) {
  if (shape->section == SECTION_GLOBALS_OR_FUNCTIONS) {
    check_global_or_local(c, inst);
  } else if (shape->section != SECTION_FUNCTIONS) {
    enter_section(c, inst, (Section)shape->section);
  } else if (c->section != SECTION_GRAPHS) {
    if (inst.opcode == OpFunction) enter_section(c, inst, SECTION_FUNCTIONS);
    check_function_part(c, inst);
  }
}

void check_module_ending(Checker *c) {
  const Span memory_model = c->module->sections[SECTION_MEMORY_MODEL];
  if (!memory_model.begin && c->section < SECTION_MEMORY_MODEL)
    report(c, no_inst(c->module), RULE_LAYOUT_MEMORY_MODEL, "the module has no OpMemoryModel");
  if (memory_model.end - memory_model.begin > 3)
    report(c, inst_at(c->module, memory_model.end - 3), RULE_LAYOUT_MEMORY_MODEL,
           "the module has an OpMemoryModel already");
  if (c->function)
    report(c, no_inst(c->module), RULE_LAYOUT_FUNCTION,
           "the module ends before function %I has its OpFunctionEnd",
           c->module->functions.items[c->function].id);
}
