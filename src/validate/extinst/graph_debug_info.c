/* The NonSemantic.Graph.DebugInfo set. */
#include "validate/extensions/graphs.h"
#include "validate/extinst/references.h"

#include "validate/extinst/graph_debug_info.def"

static const References operands[] = {
    [GraphDebugInfo_DebugGraph] = {{GRAPH, STRING}, 0},
    [GraphDebugInfo_DebugOperation] = {{DEBUG_GRAPH, STRING}, 0},
    [GraphDebugInfo_DebugTensor] = {{ANYTHING, STRING, NUMBER}, 0},
};

static void check_operation(Checker *c, Inst inst) {
  const uint32_t graph = inst_of(c->module, inst.words[5]).words[5];
  if (inst.count <= 7)
    report(c, inst, RULE_GRAPH_DEBUG_OPERATION, "%N must list at least one instruction");
  if (opcode_of(c->module, graph) != OpGraphARM) return;
  for (uint32_t word = 7; word < inst.count; word++)
    if (!graph_defines(c, graph, inst.words[word])) {
      report(c, inst, RULE_GRAPH_DEBUG_OPERATION, "%N lists %I, which is not part of graph %I",
             inst.words[word], graph);
      note_definition(c, inst.words[word]);
    }
}

static bool is_composite_of_tensors(Checker *c, const Type *type) {
  static const char key = 0;
  if (type->kind != STRUCT) return is_kind(type, ARRAY) && type->element->kind == TENSOR;
  /* By type: how many leading members are known to be tensors, so that none is looked at twice. */
  uint32_t *tensors = kept_state(c, &key, c->module->types.count * sizeof(uint32_t));
  if (!tensors) return true;
  uint32_t *known = &tensors[type_index(&c->types, type)];
  while (member_type(&c->types, type, *known)->kind == TENSOR) ++*known;
  return type->count && *known == type->count;
}

static void check_tensor(Checker *c, Inst inst) {
  const Type *type = operand_type(c, inst, 5);
  const bool has_index = inst.count > 7;
  if (has_index ? !is_composite_of_tensors(c, type) : type->kind != TENSOR)
    report(c, inst, RULE_GRAPH_DEBUG_TENSOR, "%N has %s index, so %O must be %s, but is %T",
           has_index ? "an" : "no", 5, has_index ? "a composite of tensors" : "a tensor", type);
}

void check_graph_debug_inst(Checker *c, Inst inst) {
  const uint32_t number = inst.words[NUMBER_WORD];
  expect_result(c, inst, VOID_TYPE);
  if (number >= sizeof operands / sizeof *operands) return;
  if (!expect_references(c, inst, &operands[number])) return;
  if (number == GraphDebugInfo_DebugOperation) check_operation(c, inst);
  if (number == GraphDebugInfo_DebugTensor) check_tensor(c, inst);
}
