/* Makes the image at each of some bindings a combined image sampler. Where it was joined with a
 * sampler of that same binding, it is now used as it is. */
#include "base/int_map.h"
#include "edit/resources/edits.h"

/* The values of Combiner.slots. */
enum { UNLISTED, LISTED, HAS_IMAGE };

/* The operands of OpTypeImage that matter here. */
enum { IMAGE_DIM = 1, IMAGE_SAMPLED = 5, STORAGE_IMAGE = 2 };

/* A variable that is an image or a sampler is marked with a number for its slot, from 1, and so is
 * each load of it. */
typedef struct {
  Job *job;
  Ir *ir;
  IntMap slots;
  IntMap numbers;
  IntMap used; /* the variables that code may load */
} Combiner;

static const char *past_spaces(const char *text) {
  return text ? text + strspn(text, " \t\r\n") : NULL;
}

bool is_list_of_pairs(const char *argument) {
  uint32_t pair[2];
  const char *rest = past_spaces(argument);
  do rest = past_spaces(read_pair(rest, pair));
  while (rest && *rest);
  return rest;
}

static void list_slots(Combiner *combiner, const char *argument) {
  uint32_t pair[2];
  for (const char *rest = argument; (rest = read_pair(past_spaces(rest), pair));) {
    uint32_t *slot = int_map_at(combiner->ir->arena, &combiner->slots, pair_key(pair[0], pair[1]));
    if (slot) *slot = LISTED;
  }
}

static bool can_be_sampled(const Ir *ir, const Node *image) {
  const uint32_t dim = ir_literal(image, IMAGE_DIM);
  return ir_literal(image, IMAGE_SAMPLED) != STORAGE_IMAGE && dim != Dim_SubpassData &&
         (dim != Dim_Buffer || ir->version < SPVK_SPIRV_VERSION(1, 6));
}

static void note_uses(Combiner *combiner, const Node *node) {
  if (ir_is_debug_info(node) || node->opcode == OpImageTexelPointer) return;
  Ir *ir = combiner->ir;
  FOR_EACH_ID(i, node) {
    const Node *operand = ir_operand(ir, node, i);
    if (operand->opcode != OpVariable) continue;
    uint32_t *is_used = int_map_at(ir->arena, &combiner->used, operand->self);
    if (is_used) *is_used = true;
  }
}

static void mark_variable(Combiner *combiner, Node *variable) {
  Job *job = combiner->job;
  Ir *ir = combiner->ir;
  const Node *type = ir_pointee(ir, variable);
  if ((type->opcode != OpTypeImage && type->opcode != OpTypeSampler) || !is_bound(ir, variable))
    return;
  const uint64_t key = slot_key(ir, variable);
  if (int_map_get(&combiner->slots, key) == UNLISTED) return;
  uint32_t *number = int_map_at(ir->arena, &combiner->numbers, key);
  uint32_t *slot = int_map_at(ir->arena, &combiner->slots, key);
  if (!number || !slot) return;
  if (!*number) *number = variable->self;
  variable->mark = *number;
  if (type->opcode != OpTypeImage) return;
  *slot = HAS_IMAGE;
  if (!int_map_get(&combiner->used, variable->self)) return; /* SPIRV-Tools leaves it too */
  if (!can_be_sampled(ir, type))
    job_error(job, RULE_EDIT_UNSUITED, variable, "%I is an image that cannot be sampled",
              job_origin_id(job, variable));
  const Node *combined = ir_intern(ir, OpTypeSampledImage, NULL, OPERANDS(as_id(type)));
  ir_set_type(variable, ir_pointer_type(ir, ir_storage(ir, variable), combined));
}

static bool is_combined_variable(const Ir *ir, const Node *node) {
  return node->opcode == OpVariable && node->mark &&
         ir_pointee(ir, node)->opcode == OpTypeSampledImage;
}

/* The old load becomes an OpImage, for the uses that want the image alone. */
static void reload(Ir *ir, Node *load, const Node *variable) {
  Node *combined = ir_put(cursor_before(ir, load), ir_copy(ir, load));
  ir_set_type(combined, ir_pointee(ir, variable));
  ir_copy_decorations(ir, load, combined);
  ir_rewrite(ir, load, OpImage, OPERANDS(as_id(combined)));
}

static void convert(const Combiner *combiner, Node *node) {
  Ir *ir = combiner->ir;
  Node *first = ir_operand(ir, node, 0);
  const bool is_copy = node->opcode == OpCopyObject || (is_typed_chain(node) && node->count == 1);
  if (first->mark && is_copy) {
    ir_replace(ir, node, first);
  } else if (first->mark && node->opcode == OpLoad) {
    node->mark = first->mark;
    if (is_combined_variable(ir, first)) reload(ir, node, first);
  } else if (node->opcode == OpSampledImage && first->opcode == OpImage && first->mark &&
             first->mark == ir_operand(ir, node, 1)->mark &&
             ir_type(ir, ir_operand(ir, first, 0)) == ir_type(ir, node)) {
    ir_replace(ir, node, ir_operand(ir, first, 0));
  } else if (!ir_is_debug_info(node)) {
    FOR_EACH_ID(i, node)
      if (is_combined_variable(ir, ir_operand(ir, node, i)))
        job_error(combiner->job, RULE_EDIT_UNSUITED, node,
                  "%I cannot become a combined sampler: it is used other than by loading it",
                  job_origin_id(combiner->job, ir_operand(ir, node, i)));
  }
}

void combine_samplers(Job *job, const char *argument) {
  Ir *ir = &job->ir;
  Combiner combiner = {.job = job, .ir = ir};
  list_slots(&combiner, argument);
  clear_marks(ir);
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) note_uses(&combiner, node);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->opcode == OpVariable) mark_variable(&combiner, global);
  FOR_EACH_IN_SECTION(global, ir, SECTION_GLOBALS)
    if (global->mark && int_map_get(&combiner.slots, slot_key(ir, global)) != HAS_IMAGE)
      job_error(job, RULE_EDIT_MISSING, global, "no image shares the binding of the sampler %I",
                job_origin_id(job, global));
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block)
        if (!job_failed(job)) convert(&combiner, node);
  remove_idle_marked(ir);
}
