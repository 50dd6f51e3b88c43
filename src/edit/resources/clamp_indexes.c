/* Keeps each index of each access chain within its vector, matrix or array. Indexes are signed. */
#include "edit/resources/edits.h"
#include "ir/preamble.h"

enum { MOST_STEPS = 64 };

typedef struct {
  Job *job;
  Ir *ir;
  Node *chain;
  const Node *import; /* NULL until it is needed */
} Clamper;

static bool is_untyped_chain(const Node *node) {
  return node->opcode == OpUntypedAccessChainKHR || node->opcode == OpUntypedInBoundsAccessChainKHR;
}

static uint32_t first_index(const Node *chain) { return is_untyped_chain(chain) ? 2 : 1; }

static Node *base_type(const Ir *ir, const Node *chain) {
  Node *first = ir_operand(ir, chain, 0);
  return is_untyped_chain(chain) ? first : ir_pointee(ir, first);
}

static Node *type_after(const Ir *ir, const Node *type, const Node *index) {
  uint64_t member;
  ir_scalar_bits(ir, index, &member);
  return ir_part_type(ir, type, member);
}

static Node *emit(const Clamper *clamper, uint32_t opcode, const Node *type, Operands operands) {
  return ir_emit(cursor_before(clamper->ir, clamper->chain), opcode, type, operands);
}

static Node *emit_glsl(Clamper *clamper, uint32_t number, const Node *value, const Node *bound) {
  if (!clamper->import) clamper->import = ir_glsl_import(clamper->ir);
  return emit(clamper, OpExtInst, ir_type(clamper->ir, value),
              OPERANDS(as_id(clamper->import), as_literal(number), as_id(value), as_id(bound)));
}

static Node *emit_clamp(Clamper *clamper, const Node *index, const Node *last) {
  Ir *ir = clamper->ir;
  Node *clamped = emit_glsl(clamper, Glsl_SClamp, index, ir_scalar(ir, ir_type(ir, index), 0));
  ir_add(ir, clamped, as_id(last));
  return clamped;
}

static uint64_t signed_maximum(const Node *type) {
  const uint32_t width = scalar_width(type);
  return width && width <= 64 ? low_bits(width) >> 1 : 0;
}

static Node *clamp_to_count(Clamper *clamper, Node *index, uint64_t count) {
  Ir *ir = clamper->ir;
  const Node *type = ir_type(ir, index);
  const uint64_t most = signed_maximum(type), last = count - 1 < most ? count - 1 : most;
  uint64_t bits;
  if (ir_scalar_bits(ir, index, &bits))
    return bits <= last ? index : ir_scalar(ir, type, bits > most ? 0 : last);
  return last ? emit_clamp(clamper, index, ir_scalar(ir, type, last)) : ir_scalar(ir, type, 0);
}

/* An empty array is taken to have one element. */
static Node *clamp_to_length(Clamper *clamper, const Node *index, const Node *length) {
  Ir *ir = clamper->ir;
  const uint32_t width = scalar_width(ir_type(ir, index));
  if (width < scalar_width(ir_type(ir, length)))
    index = emit(clamper, OpSConvert, ir_type(ir, length), OPERANDS(as_id(index)));
  else if (width > scalar_width(ir_type(ir, length)))
    length = emit(clamper, OpUConvert, ir_int_type(ir, width, false), OPERANDS(as_id(length)));
  const Node *type = ir_type(ir, length), *one = ir_scalar(ir, type, 1);
  const Node *count = emit_glsl(clamper, Glsl_UMax, length, one);
  const Node *last = emit(clamper, OpISub, type, OPERANDS(as_id(count), as_id(one)));
  return emit_clamp(clamper, index,
                    emit_glsl(clamper, Glsl_UMin, last, ir_scalar(ir, type, signed_maximum(type))));
}

/* The length of the runtime array that the operands of a chain before `end` lead to. NULL if the
 * struct around it cannot be found. */
static Node *measure_array(const Clamper *clamper, const Node *chain, uint32_t end) {
  Ir *ir = clamper->ir;
  for (uint32_t steps = 0; end == first_index(chain); end = chain->count) {
    chain = ir_operand(ir, chain, end - 1);
    if (steps++ == MOST_STEPS || !(is_typed_chain(chain) || chain->opcode == OpCopyObject))
      return NULL;
  }
  const uint32_t first = first_index(chain);
  if (end < first || end - first > MOST_STEPS) return NULL;
  const Node *holder = base_type(ir, chain);
  for (uint32_t i = first; i + 1 < end; i++)
    holder = type_after(ir, holder, ir_operand(ir, chain, i));
  if (holder->opcode != OpTypeStruct) return NULL;
  Node *pointer = ir_operand(ir, chain, first - 1);
  if (end > first + 1) {
    pointer = ir_put(cursor_before(ir, clamper->chain), ir_copy(ir, chain));
    ir_truncate(pointer, end - 1);
    if (is_typed_chain(chain))
      ir_set_type(pointer, ir_pointer_type(ir, ir_storage(ir, chain), holder));
    inherit_non_uniform(ir, chain, pointer);
  }
  const Node *uint = ir_int_type(ir, 32, false);
  const Operand member = as_literal(holder->count - 1u);
  return is_untyped_chain(chain)
             ? emit(clamper, OpUntypedArrayLengthKHR, uint,
                    OPERANDS(as_id(holder), as_id(pointer), member))
             : emit(clamper, OpArrayLength, uint, OPERANDS(as_id(pointer), member));
}

static Node *clamp_index(Clamper *clamper, const Node *type, uint32_t operand) {
  Ir *ir = clamper->ir;
  Node *index = ir_operand(ir, clamper->chain, operand);
  uint64_t bits;
  if (type->opcode == OpTypeStruct || (ir_scalar_bits(ir, index, &bits) && !bits)) return index;
  const uint32_t width = scalar_width(ir_type(ir, index));
  const uint64_t count = ir_part_count(ir, type);
  if (width && width <= 64 && count) return clamp_to_count(clamper, index, count);
  /* How much of a cooperative matrix an invocation holds is the device's affair. */
  if (!is_array_type(type) && type->opcode != OpTypeVectorIdEXT) return index;
  const Node *length = type->opcode == OpTypeRuntimeArray
                           ? measure_array(clamper, clamper->chain, operand)
                           : ir_operand(ir, type, 1);
  if (width && width <= 64 && length && scalar_width(ir_type(ir, length)) - 1 < 64)
    return clamp_to_length(clamper, index, length);
  /* Only the application knows how long a heap of descriptors is. */
  (is_untyped_chain(clamper->chain) ? job_warning : job_error)(
      clamper->job, RULE_EDIT_UNSUITED, clamper->chain,
      "the index cannot be clamped: the length of its array cannot be found");
  return index;
}

static void clamp_chain(Clamper *clamper, Node *chain) {
  Ir *ir = clamper->ir;
  const Node *type = base_type(ir, chain);
  clamper->chain = chain;
  for (uint32_t i = first_index(chain); i < chain->count && !job_failed(clamper->job); i++) {
    const Node *index = ir_operand(ir, chain, i), *clamped = clamp_index(clamper, type, i);
    if (!ir_is_global(clamped)) inherit_non_uniform(ir, index, clamped);
    ir_set(chain, i, as_id(clamped));
    type = type_after(ir, type, index);
  }
}

static const char *find_obstacle(const Module *module) {
  if (!has_capability(module, Capability_Shader)) return "it is no shader";
  if (module->addressing_model != AddressingModel_Logical) return "its addressing is not Logical";
  if (has_capability(module, Capability_VariablePointersStorageBuffer))
    return "it has variable pointers";
  return has_capability(module, Capability_RuntimeDescriptorArray)
             ? "it may have arrays of resources with no length"
             : NULL;
}

void clamp_indexes(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Clamper clamper = {.job = job, .ir = ir};
  const char *obstacle = find_obstacle(&job->module);
  if (obstacle)
    job_error(job, RULE_EDIT_UNSUITED, NULL, "the module's accesses cannot be kept in bounds: %s",
              obstacle);
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block)
        if (is_typed_chain(node) || is_untyped_chain(node)) clamp_chain(&clamper, node);
}
