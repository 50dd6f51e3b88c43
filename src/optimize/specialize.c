/* Gives specialization constants new defaults, or makes them plain constants. */
#include "optimize/optimizer.h"
#include "specialize/fit.h"

/* The recursion goes only into parts that one instruction made. */
static Node *node_of_value(Optimizer *o, const Value *value, bool is_whole) {
  Ir *ir = o->ir;
  const Node *type = job_node_of(o->job, value->type->id);
  if (value->id && !is_whole) return job_node_of(o->job, value->id);
  if (is_scalar_type(type) && scalar_width(type) <= 64) return ir_scalar(ir, type, value->bits);
  if (value->form == VALUE_ZERO) return ir_null(ir, type);
  const bool replicates = value->form == VALUE_REPLICATED;
  Node *composite = ir_make(ir, replicates ? OpConstantCompositeReplicateEXT : OpConstantComposite,
                            type, NO_OPERANDS);
  for (uint32_t i = 0; i < (replicates ? 1 : value->count); i++)
    ir_add(ir, composite,
           as_id(value->form == VALUE_BUILT ? node_of_value(o, &value->parts[i], false)
                                            : job_node_of(o->job, value->ids[i])));
  return ir_unique(ir, composite);
}

/* It keeps its node, and with that its name and any BuiltIn. */
static void set_constant(Optimizer *o, Node *node, const Value *value, bool freezes) {
  Ir *ir = o->ir;
  const Ref first_new = ir->node_count;
  Node *plain = node_of_value(o, value, true);
  const uint32_t offset = freezes ? 0 : OpSpecConstantTrue - OpConstantTrue;
  if (!ir_exists(plain) || plain == node) return;
  ir_rewrite(ir, node, plain->opcode + offset, NO_OPERANDS);
  ir_add_from(ir, node, plain, 0);
  if (plain->self >= first_new) ir_remove(ir, plain);
  if (freezes)
    FOR_EACH_NOTE(note, ir, node)
      if (!is_name_note(note) && note_decoration(note) != Decoration_BuiltIn &&
          note_decoration(note) != Decoration_RelaxedPrecision)
        ir_remove(ir, note);
}

static bool reaches_past_end(const Ir *ir, const Node *node, uint32_t composite) {
  const Node *type = ir_type(ir, ir_operand(ir, node, composite));
  for (uint32_t i = composite + 1; i < node->count; i++) {
    const uint64_t count = ir_part_count(ir, type);
    if (count && ir_literal(node, i) >= count) return true;
    type = ir_part_type(ir, type, ir_literal(node, i));
  }
  return false;
}

/* Once an array has a fixed length, a literal index past its end is invalid even in dead code. */
static void mend_literal_indexes(Ir *ir) {
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) {
        if (node->opcode == OpCompositeExtract && reaches_past_end(ir, node, 0))
          ir_rewrite(ir, node, OpUndef, NO_OPERANDS);
        else if (node->opcode == OpCompositeInsert && reaches_past_end(ir, node, 1))
          ir_rewrite(ir, node, OpCopyObject, OPERANDS(ir_get(node, 1)));
      }
}

static bool is_sized_by_specialization(const Ir *ir, const Node *type) {
  return (type->opcode == OpTypeArray || type->opcode == OpTypeVectorIdEXT) &&
         opcode_is(ir_operand(ir, type, 1)->opcode, CLASS(SPEC_CONSTANT));
}

void specialize_constants(Optimizer *o, const spvk_specialization *settings) {
  Job *job = o->job;
  const bool freezes = o->flags & OPT_FLAG(FREEZE);
  Types types;
  Folder folder;
  spvk_error error;
  if ((!freezes && !settings) || !types_build(&types, &job->arena, &job->module)) return;
  const spvk_status status = fold_module(&folder, &job->arena, &types, settings, &error);
  if (status == SPVK_BAD_ARGUMENT ||
      (status == SPVK_OK && freezes && check_fit(&folder, &error) != FITS))
    job_error(job, RULE_OPTIMIZE_SETTING, NULL, "%s", error.message);
  if (status != SPVK_OK || has_failed(o) || !job->module.has_spec_constants) return;
  if (freezes && !ir_flatten_groups(o->ir))
    job_error(job, RULE_CHANGE_LIMIT, NULL, "decoration groups apply too many decorations");
  bool fixes_lengths = false;
  FOR_EACH_IN_SECTION(node, o->ir, SECTION_GLOBALS)
    fixes_lengths |= freezes && is_sized_by_specialization(o->ir, node);
  const uint32_t wanted = freezes ? CLASS(SPEC_CONSTANT) : CLASS(SCALAR_SPEC_CONSTANT);
  FOR_EACH_IN_SECTION(node, o->ir, SECTION_GLOBALS) {
    if (!opcode_is(node->opcode, wanted)) continue;
    const Value value = value_of(&folder, job_origin_id(job, node));
    if (value.form) set_constant(o, node, &value, freezes);
  }
  if (fixes_lengths) mend_literal_indexes(o->ir);
}
