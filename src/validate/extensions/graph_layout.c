/* The order of the instructions in the last section of a module, which holds its graphs. */
#include "validate/checker.h"

#include "validate/extensions/graph_layout.def"

typedef enum { BETWEEN_GRAPHS, AMONG_INPUTS, IN_BODY, AMONG_OUTPUTS } GraphPart;

#define PART(part) (1u << (part))

typedef struct {
  uint16_t opcode;
  uint8_t allowed_in, leads_to;
  char place[48];
} GraphStep;

static const GraphStep steps[] = {
    {OpGraphEntryPointARM, PART(BETWEEN_GRAPHS), BETWEEN_GRAPHS, "outside any graph"},
    {OpGraphARM, PART(BETWEEN_GRAPHS), AMONG_INPUTS, "after the end of the graph before it"},
    {OpGraphInputARM, PART(AMONG_INPUTS), AMONG_INPUTS, "at the start of a graph"},
    {OpExtInst, PART(AMONG_INPUTS) | PART(IN_BODY), IN_BODY, "in a graph, before its outputs"},
    {OpCompositeExtract, PART(AMONG_INPUTS) | PART(IN_BODY), IN_BODY,
     "in a graph, before its outputs"},
    {OpGraphSetOutputARM, PART(AMONG_INPUTS) | PART(IN_BODY) | PART(AMONG_OUTPUTS), AMONG_OUTPUTS,
     "in a graph"},
    {OpGraphEndARM, PART(AMONG_OUTPUTS), BETWEEN_GRAPHS, "after an OpGraphSetOutputARM"},
};

static const GraphStep *step_of(uint32_t opcode) {
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
    if (steps[i].opcode == opcode) return &steps[i];
  return NULL;
}

static bool may_stand_anywhere(const Checker *c, Inst inst) {
  return inst.opcode == OpExtInst && set_is_non_semantic(def_of(c->module, inst.words[2])->ext_set);
}

/* After one instruction that is out of place, the place of the others is anyone's guess. */
void check_graph_layout(Checker *c) {
  const Span span = {c->module->sections[SECTION_GRAPHS].begin, c->module->binary.count};
  if (!span.begin) return;
  GraphPart part = BETWEEN_GRAPHS;
  FOR_EACH_INST(inst, c->module, span) {
    if (may_stand_anywhere(c, inst)) continue;
    const GraphStep *step = step_of(inst.opcode);
    if (!step || !(step->allowed_in & PART(part))) {
      report(c, inst, RULE_GRAPH_LAYOUT, "%N must stand %s",
             step ? step->place : "before the graphs and their entry points");
      return;
    }
    part = (GraphPart)step->leads_to;
  }
  if (part != BETWEEN_GRAPHS)
    report(c, no_inst(c->module), RULE_GRAPH_LAYOUT,
           "the module ends before its last graph has an OpGraphEndARM");
}
