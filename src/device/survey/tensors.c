/* Arm's tensors, in shaders and in graphs. */
#include "device/survey/components.h"

/* The word counts of a tensor type with a rank, and with a shape too. */
enum { RANKED_TENSOR = 4, SHAPED_TENSOR = 5 };

static bool is_shapeless(const Survey *s, const Type *type) {
  const Type *tensor = is_kind(type, ARRAY) ? type->element : type;
  return tensor->kind == TENSOR && type_inst(s->types, tensor).count < SHAPED_TENSOR;
}

static void survey_graphs(Survey *s) {
  const Module *module = s->module;
  bool has_graph = false;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    if (inst.opcode != OpGraphEntryPointARM) continue;
    const Inst type = type_inst(s->types, type_at(s, inst, 1));
    has_graph = true;
    if (type.opcode != OpTypeGraphARM || !spend_work(s, type.count)) continue;
    for (uint32_t word = 3; word < type.count; word++)
      if (is_shapeless(s, type_named(s->types, type.words[word])))
        need(s, inst, NEED_SHAPELESS_GRAPH_TENSOR);
  }
  if (!has_graph) return;
  FOR_EACH_INST(inst, module, module->sections[SECTION_GRAPHS])
    FOR_EACH_ID_WORD(word, module, inst) {
      const Inst constant = inst_of(module, inst.words[word]);
      if (constant.opcode == OpGraphConstantARM && is_shapeless(s, type_at(s, constant, 2)))
        need(s, constant, NEED_SHAPELESS_GRAPH_CONSTANT);
    }
}

static void survey_tensor_instruction(Survey *s, Inst inst, Stages stages) {
  const Type *tensor = type_involved(s, inst, TENSOR, 0);
  if (!tensor || !stages) return;
  const Inst declaration = type_inst(s->types, tensor);
  need_stages(s, inst, NEED_TENSOR_STAGE, stages);
  if (declaration.count < RANKED_TENSOR) need(s, declaration, NEED_UNRANKED_TENSOR);
  if (declaration.count >= SHAPED_TENSOR) need(s, declaration, NEED_SHAPED_TENSOR);
  if (inst.opcode != OpTensorReadARM && inst.opcode != OpTensorWriteARM) return;
  const Type *data = type_at(s, inst, inst.opcode == OpTensorReadARM ? 2 : 3);
  const uint64_t element_size = ((uint64_t)tensor->element->width + 7) / 8;
  if (data->kind == SIZED_ARRAY) need_size(s, inst, NEED_TENSOR_ELEMENTS, data->count);
  need_size(s, inst, NEED_TENSOR_BYTES,
            multiply_sizes(data->count, element_size ? element_size : 1));
}

void survey_tensors(Survey *s) {
  if (can(s, Capability_GraphARM)) survey_graphs(s);
  survey_each_instruction(s, survey_tensor_instruction);
}
