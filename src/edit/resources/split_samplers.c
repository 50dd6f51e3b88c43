/* Splits each combined image sampler, in a variable or a parameter, into an image and a sampler.
 * Pointers to them and arrays of them become pairs, and an OpSampledImage joins each that is used.
 */
#include "edit/resources/edits.h"
#include "ir/interfaces.h"

enum { IMAGE_HALF, SAMPLER_HALF, HALF_COUNT, MOST_DIMENSIONS = 16 };

static const char *const suffixes[HALF_COUNT] = {"_image", "_sampler"};

typedef struct {
  Node *whole, *halves[HALF_COUNT];
} Pair;

typedef struct {
  Job *job;
  Ir *ir;
  LIST(Pair) pairs; /* a node's mark is 1 more than its index */
} Splitter;

static bool is_combined(const Ir *ir, const Node *type) {
  if (type->opcode == OpTypePointer) {
    if (ir_literal(type, POINTER_STORAGE) != StorageClass_UniformConstant) return false;
    type = ir_operand(ir, type, POINTER_POINTEE);
  }
  for (uint32_t depth = 0; depth < MOST_DIMENSIONS && is_array_type(type); depth++)
    type = ir_operand(ir, type, 0);
  return type->opcode == OpTypeSampledImage;
}

static Node *half_type(Ir *ir, const Node *type, uint32_t half) {
  if (type->opcode == OpTypePointer)
    return ir_pointer_type(ir, StorageClass_UniformConstant,
                           half_type(ir, ir_operand(ir, type, POINTER_POINTEE), half));
  if (!is_array_type(type))
    return half == IMAGE_HALF ? ir_operand(ir, type, 0)
                              : ir_intern(ir, OpTypeSampler, NULL, NO_OPERANDS);
  const Operand operands[] = {as_id(half_type(ir, ir_operand(ir, type, 0), half)), ir_get(type, 1)};
  return ir_intern(ir, type->opcode, NULL,
                   (Operands){operands, 1u + (type->opcode == OpTypeArray)});
}

static void add_pair(Splitter *splitter, Pair pair) {
  if (LIST_ADD(splitter->ir->arena, splitter->pairs, pair))
    pair.whole->mark = splitter->pairs.count;
}

/* False if the value has none. */
static bool find_halves(const Splitter *splitter, Node *value, Pair *pair) {
  const Ir *ir = splitter->ir;
  if (value->mark)
    *pair = splitter->pairs.items[value->mark - 1];
  else
    *pair = (Pair){value, {ir_operand(ir, value, IMAGE_HALF), ir_operand(ir, value, SAMPLER_HALF)}};
  return value->mark || value->opcode == OpSampledImage;
}

static void split_variable(Splitter *splitter, Node *variable) {
  Ir *ir = splitter->ir;
  Pair pair = {variable, {0}};
  for (uint32_t half = 0; half < HALF_COUNT; half++) {
    pair.halves[half] =
        add_variable_like(ir, variable, half_type(ir, ir_pointee(ir, variable), half));
    name_after(ir, pair.halves[half], variable, suffixes[half]);
  }
  add_pair(splitter, pair);
}

static void split_parameter(Splitter *splitter, Node *function, Node *parameter) {
  Ir *ir = splitter->ir;
  const Node *type = ir_type(ir, parameter);
  Pair pair = {parameter, {0}};
  for (uint32_t half = 0; half < HALF_COUNT; half++) {
    pair.halves[half] = ir_add_parameter(ir, function, half_type(ir, type, half));
    ir_copy_decorations(ir, parameter, pair.halves[half]);
    name_after(ir, pair.halves[half], parameter, suffixes[half]);
  }
  if (type->opcode != OpTypeSampledImage || !function->first) {
    add_pair(splitter, pair);
    return;
  }
  Node *spot = ir_first(ir, ir_first(ir, function));
  while (is_variable(spot->opcode)) spot = ir_next(ir, spot);
  Node *joined =
      ir_emit(cursor_before(ir, spot), OpSampledImage, type,
              OPERANDS(as_id(pair.halves[IMAGE_HALF]), as_id(pair.halves[SAMPLER_HALF])));
  inherit_non_uniform(ir, parameter, joined);
  ir_replace(ir, parameter, joined);
}

static bool has_combined_operand(const Ir *ir, const Node *node, uint32_t first) {
  for (uint32_t i = first; i < node->count; i++)
    if (is_combined(ir, ir_type(ir, ir_operand(ir, node, i)))) return true;
  return false;
}

static void split_parameters(Splitter *splitter, Node *function) {
  Ir *ir = splitter->ir;
  if (!has_combined_operand(ir, function, FUNCTION_PARAMETERS)) return;
  const Node *old = ir_copy(ir, function);
  ir_truncate(function, FUNCTION_PARAMETERS);
  for (uint32_t i = FUNCTION_PARAMETERS; i < old->count; i++) {
    Node *parameter = ir_operand(ir, old, i);
    if (is_combined(ir, ir_type(ir, parameter)))
      split_parameter(splitter, function, parameter);
    else
      ir_add(ir, function, as_id(parameter));
  }
  Node *signature = ir_make(ir, OpTypeFunction, NULL, OPERANDS(as_id(ir_type(ir, function))));
  for (uint32_t i = FUNCTION_PARAMETERS; i < function->count; i++)
    ir_add(ir, signature, as_id(ir_type(ir, ir_operand(ir, function, i))));
  if (!ir_failed(ir)) ir_set(function, FUNCTION_SIGNATURE, as_id(ir_unique(ir, signature)));
}

static void refuse(const Splitter *splitter, const Node *user) {
  job_error(splitter->job, RULE_EDIT_UNSUITED, user,
            "the combined sampler that this %P takes cannot be split", user->opcode);
}

static void split_arguments(const Splitter *splitter, Node *call) {
  Ir *ir = splitter->ir;
  const Node *old = ir_copy(ir, call);
  ir_truncate(call, 1);
  for (uint32_t i = 1; i < old->count; i++) {
    Node *argument = ir_operand(ir, old, i);
    Pair pair;
    if (!is_combined(ir, ir_type(ir, argument)))
      ir_add(ir, call, as_id(argument));
    else if (!find_halves(splitter, argument, &pair))
      refuse(splitter, call);
    else
      for (uint32_t half = 0; half < HALF_COUNT; half++) ir_add(ir, call, as_id(pair.halves[half]));
  }
}

/* Does to each half what an instruction did to the whole. */
static void split_step(Splitter *splitter, Node *node, Pair source) {
  Ir *ir = splitter->ir;
  const Node *type = ir_type(ir, node);
  Pair pair = {node, {0}};
  for (uint32_t half = 0; half < HALF_COUNT; half++) {
    Node *copy = pair.halves[half] = ir_put(cursor_before(ir, node), ir_copy(ir, node));
    ir_set_type(copy, half_type(ir, type, half));
    ir_set(copy, 0, as_id(source.halves[half]));
    ir_copy_decorations(ir, node, copy);
  }
  if (type->opcode == OpTypeSampledImage)
    ir_rewrite(ir, node, OpSampledImage,
               OPERANDS(as_id(pair.halves[IMAGE_HALF]), as_id(pair.halves[SAMPLER_HALF])));
  else
    add_pair(splitter, pair);
}

static void split_instruction(Splitter *splitter, Node *node) {
  const Ir *ir = splitter->ir;
  const bool is_step = is_typed_chain(node) || node->opcode == OpLoad ||
                       node->opcode == OpCopyObject || node->opcode == OpCompositeExtract;
  Pair source;
  if (node->opcode == OpFunctionCall && has_combined_operand(ir, node, 1))
    split_arguments(splitter, node);
  else if (is_step && is_combined(ir, ir_type(ir, node)) &&
           find_halves(splitter, ir_operand(ir, node, 0), &source))
    split_step(splitter, node, source);
}

static void check_uses(const Splitter *splitter, const Node *user) {
  const Ir *ir = splitter->ir;
  if (user->mark || is_note(user) || only_mentions(user) || job_failed(splitter->job) ||
      (is_ext_inst(user->opcode) && set_is_non_semantic(user->set)))
    return;
  const bool chooses = user->opcode == OpPhi || user->opcode == OpSelect;
  FOR_EACH_ID(i, user) {
    const Node *operand = ir_operand(ir, user, i);
    if (!operand->mark && !(chooses && operand->opcode == OpSampledImage)) continue;
    refuse(splitter, user);
    return;
  }
}

/* Whatever still names a whole, such as debug information, gets the image. */
static void retire_wholes(const Splitter *splitter) {
  Ir *ir = splitter->ir;
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS)
    for (uint32_t i = ir_interface_start(entry_point); i < entry_point->count; i++) {
      const uint32_t mark = ir_operand(ir, entry_point, i)->mark;
      if (mark)
        ir_add(ir, entry_point, as_id(splitter->pairs.items[mark - 1].halves[SAMPLER_HALF]));
    }
  for (uint32_t i = 0; i < splitter->pairs.count; i++)
    ir_replace(ir, splitter->pairs.items[i].whole, splitter->pairs.items[i].halves[IMAGE_HALF]);
}

void split_samplers(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Splitter splitter = {.job = job, .ir = ir};
  const Ref old_count = ir->node_count;
  clear_marks(ir);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable && global->count == VARIABLE_INITIALIZER &&
        is_combined(ir, ir_type(ir, global)))
      split_variable(&splitter, global);
  FOR_EACH_FUNCTION(function, ir) split_parameters(&splitter, function);
  if (ir->node_count == old_count) return;
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block)
        if (!job_failed(job)) split_instruction(&splitter, node);
  FOR_EACH_NODE(user, ir) check_uses(&splitter, user);
  retire_wholes(&splitter);
  keep_sampled_images_local(ir);
}
