#include "validate/core/instruction_order.h"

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

/* All that follows a stray from a later section seems out of order, and only one finding is due. */
static bool is_new_disorder(Checker *c, Section reached) {
  return first_time(c, RULE_LAYOUT_ORDER, reached);
}

static COLD void report_late(Checker *c, Inst inst, Section section) {
  if (section == SECTION_MEMORY_MODEL && !first_time(c, RULE_LAYOUT_MEMORY_MODEL, 0)) return;
  if (!is_new_disorder(c, c->section)) return;
  report(c, inst, RULE_LAYOUT_ORDER, "%N belongs with the %s, ahead of the %s",
         section_names[section], section_names[c->section]);
}

static COLD void report_ahead_of_memory_model(Checker *c, Inst inst, Section section) {
  const uint32_t memory_model = c->module->sections[SECTION_MEMORY_MODEL].begin;
  first_time(c, RULE_LAYOUT_MEMORY_MODEL, 0);
  if (!memory_model) {
    report(c, inst, RULE_LAYOUT_MEMORY_MODEL, "OpMemoryModel is missing; it belongs before %N");
  } else if (is_new_disorder(c, section)) {
    report(c, inst, RULE_LAYOUT_ORDER, "%N must come after OpMemoryModel");
    note(c, inst_at(c->module, memory_model), "the memory model is set");
  }
}

static void enter_section(Checker *c, Inst inst, Section section) {
  if (section < c->section) {
    report_late(c, inst, section);
    return;
  }
  if (c->section < SECTION_MEMORY_MODEL && section > SECTION_MEMORY_MODEL)
    report_ahead_of_memory_model(c, inst, section);
  c->section = section;
}

/* A lost label or OpFunction strands a whole run of instructions, and only the first is worth a
 * finding. */
static bool is_first_stranded(Checker *c) { return first_time(c, RULE_LAYOUT_BLOCK, c->function); }

static void require_block(Checker *c, Inst inst) {
  if (c->block || !is_first_stranded(c)) return;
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

static void report_outside_function(Checker *c, Inst inst) {
  if (is_first_stranded(c)) report(c, inst, RULE_LAYOUT_FUNCTION, "%N is outside any function");
}

static void check_function_part(Checker *c, Inst inst) {
  const bool frames =
      inst.opcode == OpFunctionParameter || inst.opcode == OpFunctionEnd || inst.opcode == OpLabel;
  if (inst.opcode == OpFunction)
    check_function_start(c, inst);
  else if (!frames)
    require_block(c, inst);
  else if (!c->function)
    report_outside_function(c, inst);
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
  const bool describes = set_only_describes(set);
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
