/* Checks that nothing is left open, puts things in order, and writes the module. */
#include "build/builder.h"
#include "ir/flow.h"
#include "ir/interfaces.h"
#include "ir/notes.h"

static void require_defined(spvk_builder *builder, const Node *user, const Node *used) {
  if (!is_defined(used))
    REFUSE(builder, "%s uses id %u, which %s",
           user->opcode == OpLabel ? "a merge instruction" : opcode_name(user->opcode),
           ir_id(&builder->ir, used),
           ir_is_removed(used) ? "has been removed" : "is never defined");
}

static void check_node(spvk_builder *builder, const Node *node) {
  const Ir *ir = &builder->ir;
  if (is_note(node) && !note_applies(ir, node)) return;
  if (node->type) require_defined(builder, node, ir_type(ir, node));
  FOR_EACH_ID(i, node) require_defined(builder, node, ir_operand(ir, node, i));
  if (node->opcode == OpLabel && !is_terminator(ir_last(ir, node)->opcode))
    REFUSE(builder, "block %u has no terminator", ir_id(ir, node));
}

/* `positions` is by Ref. */
static bool has_dominators_first(const Flow *flow, const uint32_t *positions) {
  for (const FlowBlock *block = flow->blocks + 1; block <= flow->blocks + flow->count; block++)
    if (block->dominator &&
        positions[flow->blocks[block->dominator].label->self] > positions[block->label->self])
      return false;
  return true;
}

/* The caller's order stays if SPIR-V allows it. */
static void order_blocks(Ir *ir, Flow *flow, Node *function, uint32_t *positions) {
  uint32_t position = 0;
  FOR_EACH_CHILD(block, ir, function) positions[block->self] = position++;
  if (!flow_build(flow, ir, function) || has_dominators_first(flow, positions)) return;
  for (uint32_t number = flow->count; number >= ENTRY_BLOCK; number--)
    ir_insert(ir, function, ir_first(ir, function), flow->blocks[number].label);
}

/* An id in a decoration has to be defined before the decoration's target. */
static void put_parameters_first(Ir *ir, uint32_t *positions) {
  Node *globals = ir_section(ir, SECTION_GLOBALS);
  uint32_t position = 0;
  FOR_EACH_CHILD(global, ir, globals) positions[global->self] = position++;
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    Node *target = ir_operand(ir, note, NOTE_TARGET);
    if (!is_note(note) || target->parent != globals->self || !note_applies(ir, note)) continue;
    FOR_EACH_ID(i, note) {
      Node *parameter = ir_operand(ir, note, i);
      if (parameter->parent != globals->self ||
          positions[parameter->self] <= positions[target->self])
        continue;
      ir_insert(ir, globals, target, parameter);
      positions[parameter->self] = positions[target->self];
    }
  }
}

/* Only debug information may name a function before its definition. */
static void put_descriptions_last(Ir *ir) {
  Node *functions = ir_section(ir, SECTION_FUNCTIONS);
  for (Node *node = ir_first(ir, ir_section(ir, SECTION_GLOBALS)), *next; ir_exists(node);
       node = next) {
    next = ir_next(ir, node);
    if (node->opcode != OpExtInst || ir_is_debug_info(node) || node->origin) continue;
    FOR_EACH_ID(i, node)
      if (ir_operand(ir, node, i)->parent == functions->self) ir_append(ir, functions, node);
  }
}

static void settle(spvk_builder *builder) {
  Ir *ir = &builder->ir;
  ir_unlist_removed(ir);
  FOR_EACH_NODE(node, ir) check_node(builder, node);
  uint32_t *positions = ARENA_NEW(ir->arena, uint32_t, ir->node_count);
  if (has_failed(builder)) return;
  Flow flow = {0};
  FOR_EACH_FUNCTION(function, ir) order_blocks(ir, &flow, function, positions);
  put_parameters_first(ir, positions);
  put_descriptions_last(ir);
  ir_put_declarations_first(ir);
  if (!ir_update_interfaces(ir, false))
    REFUSE(builder, "so many entry points share so much code that they cannot all be listed");
  FOR_EACH_IN_SECTION(entry_point, ir, SECTION_ENTRY_POINTS) record_uses(builder, entry_point, 0);
}

static spvk_status report_error(spvk_builder *builder, spvk_report **report) {
  if (!builder || builder->arena.failed) return SPVK_OUT_OF_MEMORY;
  const Module nothing = {0};
  Findings findings = {.subject = {.module = &nothing, .scratch = &builder->arena},
                       .most_errors = 2};
  if (report)
    add_plain_finding(&findings, RULE_BUILD_CALL, spvk_builder_error(builder), (spvk_source){0});
  const spvk_status status = findings_finish(&findings, report);
  return status == SPVK_OUT_OF_MEMORY ? status : SPVK_BAD_ARGUMENT;
}

spvk_status spvk_builder_finish(spvk_builder *builder, spvk_binary **binary, spvk_report **report) {
  *binary = NULL;
  if (report) *report = NULL;
  WordList words = {0};
  if (!has_failed(builder)) settle(builder);
  if (has_failed(builder) || !ir_write(&builder->ir, KEEP_IDS, &words))
    return report_error(builder, report);
  const spvk_allocator *allocator = &builder->arena.allocator;
  if (!builder->validation.is_skipped) {
    const spvk_status status = validate_with(allocator, words.items, words.count * sizeof(uint32_t),
                                             builder->validation.options, report);
    if (status != SPVK_OK) return status;
  }
  *binary = binary_from(allocator, words.items, words.count, NULL, 0);
  if (*binary) return SPVK_OK;
  if (report) spvk_report_destroy(*report);
  if (report) *report = NULL;
  return SPVK_OUT_OF_MEMORY;
}
