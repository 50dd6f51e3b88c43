/* A constant with BuiltIn WorkgroupSize overrides the size of every entry point in its module, so
 * after a link it would resize those of the other inputs too. It stays a built-in only if that
 * changes no size. Otherwise the sizes become execution modes. */
#include "link/linker.h"

enum { MODE_FUNCTION, MODE_KIND, DIMENSIONS = 3 };

/* In the marks of the functions of entry points. */
enum { HAS_MODE = 1, IS_RESIZED = 2 };

static bool has_workgroup(const Node *entry) {
  return entry->opcode == OpEntryPoint &&
         stage_of_model(ir_literal(entry, ENTRY_MODEL)) &
             (STAGE_COMPUTE | STAGE_KERNEL | STAGES_TASK | STAGES_MESH);
}

static bool is_size_mode(const Node *mode) {
  return ir_literal(mode, MODE_KIND) == ExecutionMode_LocalSize ||
         ir_literal(mode, MODE_KIND) == ExecutionMode_LocalSizeId;
}

/* By input: its constant, or 0. The decorations are taken off. NULL if there are none. */
static Ref *take_constants(Linker *linker) {
  Ir *ir = &linker->ir;
  Ref *constants = NULL;
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    if (note->opcode != OpDecorate || note_decoration(note) != Decoration_BuiltIn ||
        note_value(note) != BuiltIn_WorkgroupSize)
      continue;
    const Node *constant = ir_operand(ir, note, NOTE_TARGET);
    if (!opcode_is(constant->opcode, CLASS(CONSTANT))) continue;
    if (!constants && !(constants = ARENA_NEW(ir->arena, Ref, linker->count))) return NULL;
    constants[input_of(linker, constant) - linker->inputs] = constant->self;
    ir_remove(ir, note);
  }
  return constants;
}

static const Node *constant_for(const Linker *linker, const Ref *constants, const Node *entry) {
  return ir_resolve(&linker->ir, constants[input_of(linker, entry) - linker->inputs]);
}

/* The one constant that can serve the whole result, or none. */
static const Node *common_constant(Linker *linker, const Ref *constants) {
  const Ir *ir = &linker->ir;
  const Node *common = ir_none(ir);
  Difference difference;
  FOR_EACH_IN_SECTION(entry, ir, SECTION_ENTRY_POINTS) {
    if (!has_workgroup(entry)) continue;
    const Node *own = constant_for(linker, constants, entry);
    if (!ir_exists(common)) common = own;
    if (ir_exists(own) ? !unify(linker, own, common, &difference)
                       : ir_operand(ir, entry, ENTRY_FUNCTION)->mark & HAS_MODE)
      return ir_none(ir);
  }
  for (uint32_t i = 0; i < linker->count && !ir_exists(common); i++)
    common = ir_resolve(ir, constants[i]);
  return common;
}

static void add_size_mode(Linker *linker, const Node *entry, const Node *constant) {
  Ir *ir = &linker->ir;
  Operand operands[2 + DIMENSIONS] = {ir_get(entry, ENTRY_FUNCTION)};
  uint64_t sizes[DIMENSIONS];
  bool is_fixed = true;
  for (uint32_t i = 0; i < DIMENSIONS; i++)
    is_fixed &= ir_scalar_bits(ir, ir_operand(ir, constant, i), &sizes[i]);
  /* Vulkan takes LocalSizeId from 1.3 on, and only those versions take SPIR-V 1.6. */
  if (!is_fixed && (ir->version < SPVK_SPIRV_VERSION(1, 6) || constant->count != DIMENSIONS)) {
    link_error(linker, entry, RULE_LINK_WORKGROUP_SIZE,
               "the size of '%s' is a specialization constant with BuiltIn WorkgroupSize, which "
               "would resize other entry points too; specialize it first, or use LocalSizeId",
               ir_string(ir, entry, ENTRY_NAME));
    return;
  }
  operands[MODE_KIND] = as_literal(is_fixed ? ExecutionMode_LocalSize : ExecutionMode_LocalSizeId);
  for (uint32_t i = 0; i < DIMENSIONS; i++)
    operands[2 + i] = is_fixed ? as_literal((uint32_t)sizes[i]) : ir_get(constant, i);
  ir_append(ir, ir_section(ir, SECTION_EXECUTION_MODES),
            ir_make(ir, is_fixed ? OpExecutionMode : OpExecutionModeId, NULL,
                    (Operands){operands, COUNT_OF(operands)}));
}

static void turn_into_modes(Linker *linker, const Ref *constants) {
  Ir *ir = &linker->ir;
  const Ref first_new = ir->node_count;
  FOR_EACH_IN_SECTION(entry, ir, SECTION_ENTRY_POINTS) {
    const Node *own = constant_for(linker, constants, entry);
    Node *function = ir_operand(ir, entry, ENTRY_FUNCTION);
    if (!has_workgroup(entry) || !ir_exists(own) || function->mark & IS_RESIZED) continue;
    function->mark |= IS_RESIZED;
    add_size_mode(linker, entry, own);
  }
  FOR_EACH_IN_SECTION(mode, ir, SECTION_EXECUTION_MODES)
    if (mode->self < first_new && is_size_mode(mode) &&
        ir_operand(ir, mode, MODE_FUNCTION)->mark & IS_RESIZED)
      ir_remove(ir, mode);
}

void keep_workgroup_sizes(Linker *linker) {
  Ir *ir = &linker->ir;
  const Ref *constants = take_constants(linker);
  if (!constants) return;
  FOR_EACH_FUNCTION(function, ir) function->mark = 0;
  FOR_EACH_IN_SECTION(mode, ir, SECTION_EXECUTION_MODES) {
    Node *function = ir_operand(ir, mode, MODE_FUNCTION);
    if (is_size_mode(mode) && ir_exists(function)) function->mark = HAS_MODE;
  }
  const Node *common = common_constant(linker, constants);
  if (ir_exists(common))
    ir_decorate(ir, common, NO_MEMBER, Decoration_BuiltIn,
                OPERANDS(as_literal(BuiltIn_WorkgroupSize)));
  else
    turn_into_modes(linker, constants);
  join_unified(linker);
}
