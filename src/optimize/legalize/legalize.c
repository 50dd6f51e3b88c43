#include "optimize/legalize/legalize.h"

#include "base/int_map.h"
#include "ir/unused.h"
#include "rewrite/rewrite.h"

enum { MOST_ATTEMPTS = 16, UNROLL_CONTROLS = LoopControl_Unroll | LoopControl_DontUnroll };

typedef struct {
  Optimizer *o;
  Contents contents;
  IntMap controls; /* by the origin of a loop that is made to unroll: what it asked for itself */
} Legalizer;

/* A copy of an input is interpolated as a value, which promotion can trace back to the input. */
static bool load_interpolant(Ir *ir, Node *interpolation) {
  const Node *pointer = ir_operand(ir, interpolation, INTERPOLANT);
  const uint32_t storage = ir_storage(ir, pointer);
  if (storage != StorageClass_Function && storage != StorageClass_Private) return false;
  const Node *value = ir_emit(cursor_before(ir, interpolation), OpLoad, ir_pointee(ir, pointer),
                              OPERANDS(as_id(pointer)));
  ir_set(interpolation, INTERPOLANT, as_id(value));
  return true;
}

void mend_pointers(Optimizer *o) {
  if (!refresh_flow(o)) return;
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++)
    FOR_EACH_CHILD(node, o->ir, o->flow.blocks[number].label)
      if (is_interpolation(node) ? load_interpolant(o->ir, node)
                                 : mend_pointer_types(o->ir, node, &o->splits_left))
        o->wants_simplify = o->wants_promotion = true;
}

static bool holds_illegal(const Legalizer *legalizer, const Node *block) {
  FOR_EACH_CHILD(node, legalizer->o->ir, block)
    if (is_illegal(legalizer->o, &legalizer->contents, node)) return true;
  return false;
}

static bool is_to_unroll(const Node *header) {
  return ir_literal(header, LABEL_LOOP_CONTROL) & LoopControl_Unroll;
}

static void set_unroll_control(Node *header, uint32_t control) {
  const uint32_t others = ir_literal(header, LABEL_LOOP_CONTROL) & ~(uint32_t)UNROLL_CONTROLS;
  ir_set(header, LABEL_LOOP_CONTROL, as_literal(others | control));
}

static void force_unroll(Legalizer *legalizer, Node *header) {
  if (is_to_unroll(header)) return;
  uint32_t *own = int_map_at(legalizer->o->ir->arena, &legalizer->controls, header->origin);
  if (own) *own = ir_literal(header, LABEL_LOOP_CONTROL) | LoopControl_Unroll;
  set_unroll_control(header, LoopControl_Unroll);
}

static void restore_control(const Legalizer *legalizer, Node *header) {
  const uint32_t own = int_map_get(&legalizer->controls, header->origin);
  if (own) set_unroll_control(header, own & LoopControl_DontUnroll);
}

/* Has the nearest loop around each illegal instruction unrolled. When those have all been tried, it
 * takes the other loops, as one may work out an index. Whether there is anything to try. */
static bool unroll_more(Legalizer *legalizer) {
  Optimizer *o = legalizer->o;
  const FlowBlock *blocks = o->flow.blocks;
  WordList chosen = {0};
  bool is_legal = true;
  for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++) {
    if (!holds_illegal(legalizer, blocks[number].label)) continue;
    is_legal = false;
    uint32_t loop = is_loop_header(blocks[number].label) ? number : blocks[number].loop;
    while (loop && is_to_unroll(blocks[loop].label) && spend(&o->steps_left, 1))
      loop = blocks[loop].loop;
    if (loop) LIST_ADD(&o->scratch, chosen, loop);
  }
  if (!is_legal && !chosen.count)
    for (uint32_t number = ENTRY_BLOCK; number <= o->flow.count; number++)
      if (is_loop_header(blocks[number].label) && !is_to_unroll(blocks[number].label))
        LIST_ADD(&o->scratch, chosen, number);
  for (uint32_t i = 0; i < chosen.count; i++)
    force_unroll(legalizer, blocks[chosen.items[i]].label);
  return chosen.count;
}

static void legalize_function(Legalizer *legalizer, Node *function) {
  Optimizer *o = legalizer->o;
  start_function(o, function);
  for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS && refresh_flow(o); attempt++) {
    arena_reset(&o->scratch);
    if (!resolve_choices(o, &legalizer->contents) && !mend_interpolants(o->ir, function) &&
        !unroll_more(legalizer))
      break;
    optimize_function(o);
  }
  fix_offsets(o);
  FOR_EACH_CHILD(block, o->ir, function)
    if (is_loop_header(block)) restore_control(legalizer, block);
}

void legalize_module(Optimizer *o) {
  Ir *ir = o->ir;
  Legalizer legalizer = {.o = o};
  if (!can_legalize(o)) return;
  o->tallies[GLOBALS_REMOVED].count += ir_remove_unused(ir, UNUSED_FUNCTIONS);
  if (!survey_contents(&legalizer.contents, ir, &o->job->module)) return;
  FOR_EACH_FUNCTION(function, ir)
    if (function->first && !has_failed(o)) legalize_function(&legalizer, function);
  if (has_failed(o)) return;
  replace_invalid_opcodes(o->job);
  flatten_resource_arrays(ir);
  if (has_capability(&o->job->module, Capability_FragmentShaderPixelInterlockEXT) ||
      has_capability(&o->job->module, Capability_FragmentShaderSampleInterlockEXT) ||
      has_capability(&o->job->module, Capability_FragmentShaderShadingRateInterlockEXT))
    place_interlocks(ir);
  job_verify(o->job, NULL, "legalizing");
}
