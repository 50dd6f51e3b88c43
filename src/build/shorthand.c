/* The calls that spell a common instruction. */
#include "build/builder.h"
#include "ir/notes.h"
#include "ir/types.h"

/* Each of these three adds to the draft. */

static void add_words(spvk_builder *builder, const uint32_t *words, size_t count) {
  if (count && !words) REFUSE(builder, "a call has a count of words, but NULL for the words");
  if (count > UINT16_MAX) REFUSE(builder, "an instruction would take more than 65535 words");
  for (size_t i = 0; words && i < count && !has_failed(builder); i++)
    LIST_ADD(&builder->arena, builder->draft, words[i]);
}

static void start_draft(spvk_builder *builder, const uint32_t *words, size_t count) {
  if (builder) builder->draft.count = 0;
  add_words(builder, words, count);
}

static void add_string(spvk_builder *builder, const char *string) {
  if (!string) REFUSE(builder, "a call has NULL for a string");
  uint32_t word = 0;
  for (size_t i = 0; string && !has_failed(builder); i++) {
    word |= (uint32_t)(unsigned char)string[i] << i % 4 * 8;
    if (string[i] && i % 4 != 3) continue;
    LIST_ADD(&builder->arena, builder->draft, word);
    if (!string[i]) return;
    word = 0;
  }
}

static uint32_t build_draft(spvk_builder *builder, uint32_t opcode) {
  return builder ? spvk_build_op(builder, opcode, 0, builder->draft.items, builder->draft.count)
                 : 0;
}

uint32_t spvk_build_op_with_string(spvk_builder *builder, uint32_t opcode, const uint32_t *words,
                                   size_t count, const char *string) {
  start_draft(builder, words, count);
  add_string(builder, string);
  return build_draft(builder, opcode);
}

void spvk_build_capability(spvk_builder *builder, uint32_t capability) {
  spvk_build_op(builder, OpCapability, 0, &capability, 1);
}

void spvk_build_extension(spvk_builder *builder, const char *name) {
  spvk_build_op_with_string(builder, OpExtension, NULL, 0, name);
}

uint32_t spvk_build_import(spvk_builder *builder, const char *set) {
  return spvk_build_op_with_string(builder, OpExtInstImport, NULL, 0, set);
}

void spvk_build_entry_point(spvk_builder *builder, uint32_t model, uint32_t function,
                            const char *name, const uint32_t *variables, size_t count) {
  start_draft(builder, SPVK_WORDS(model, function));
  add_string(builder, name);
  add_words(builder, variables, count);
  build_draft(builder, OpEntryPoint);
}

void spvk_build_name(spvk_builder *builder, uint32_t target, const char *name) {
  spvk_build_member_name(builder, target, SPVK_NO_MEMBER, name);
}

void spvk_build_member_name(spvk_builder *builder, uint32_t target, uint32_t member,
                            const char *name) {
  if (has_failed(builder)) return;
  const uint32_t opcode = member == SPVK_NO_MEMBER ? OpName : OpMemberName;
  FOR_EACH_NOTE(note, &builder->ir, node_of_id(builder, target, opcode_name(opcode)))
    if (is_name_note(note) && note_member(note) == member) ir_remove(&builder->ir, note);
  spvk_build_op_with_string(builder, opcode, (const uint32_t[]){target, member},
                            opcode == OpName ? 1 : 2, name);
}

static uint32_t decorating_opcode(uint32_t decoration, bool is_member) {
  const Symbol *symbol = find_enumerant(SPVK_KIND_Decoration, decoration);
  const uint32_t count = symbol ? symbol->operand_count : 0;
  bool has_id = false, has_only_strings = count;
  for (uint32_t i = 0; i < count; i++) {
    has_id |= form_of(symbol_operands(symbol)[i].kind) == FORM_ID;
    has_only_strings &= form_of(symbol_operands(symbol)[i].kind) == FORM_STRING;
  }
  if (has_id) return is_member ? OpMemberDecorateIdEXT : OpDecorateId;
  if (has_only_strings) return is_member ? OpMemberDecorateString : OpDecorateString;
  return is_member ? OpMemberDecorate : OpDecorate;
}

void spvk_build_decorate(spvk_builder *builder, uint32_t target, uint32_t member,
                         uint32_t decoration, const uint32_t *parameters, size_t count) {
  const bool is_member = member != SPVK_NO_MEMBER;
  start_draft(builder, (const uint32_t[]){target, member}, is_member ? 2 : 1);
  add_words(builder, &decoration, 1);
  add_words(builder, parameters, count);
  build_draft(builder, decorating_opcode(decoration, is_member));
}

void spvk_build_undecorate(spvk_builder *builder, uint32_t target, uint32_t member,
                           uint32_t decoration) {
  if (!has_failed(builder) && find_enumerant(SPVK_KIND_Decoration, decoration))
    ir_undecorate(&builder->ir, node_of_id(builder, target, __func__), member, decoration);
}

uint32_t spvk_build_void_type(spvk_builder *builder) {
  return spvk_build_op(builder, OpTypeVoid, 0, NULL, 0);
}

uint32_t spvk_build_bool_type(spvk_builder *builder) {
  return spvk_build_op(builder, OpTypeBool, 0, NULL, 0);
}

uint32_t spvk_build_int_type(spvk_builder *builder, uint32_t width, bool is_signed) {
  return spvk_build_op(builder, OpTypeInt, 0, SPVK_WORDS(width, is_signed));
}

uint32_t spvk_build_float_type(spvk_builder *builder, uint32_t width) {
  return spvk_build_op(builder, OpTypeFloat, 0, &width, 1);
}

uint32_t spvk_build_vector_type(spvk_builder *builder, uint32_t component, uint32_t count) {
  return spvk_build_op(builder, OpTypeVector, 0, SPVK_WORDS(component, count));
}

uint32_t spvk_build_pointer_type(spvk_builder *builder, uint32_t storage_class, uint32_t pointee) {
  return spvk_build_op(builder, OpTypePointer, 0, SPVK_WORDS(storage_class, pointee));
}

/* For a global that the IR has made or found. */
static uint32_t hand_out(spvk_builder *builder, const Node *node) {
  if (!ir_id(&builder->ir, node)) record_uses(builder, node, 0);
  builder->latest = node->self;
  return id_of_node(builder, node);
}

uint32_t spvk_build_array_type(spvk_builder *builder, uint32_t element, uint32_t length,
                               uint32_t stride) {
  const Spelling spelling = {length ? OpTypeArray : OpTypeRuntimeArray, 0,
                             (const uint32_t[]){element, length}, length ? 2 : 1};
  Checked checked;
  if (!check_spelling(builder, spelling, &checked)) return 0;
  Ir *ir = &builder->ir;
  Node *array = ir_make(ir, checked.opcode, NULL, checked.operands);
  if (stride)
    ir_decorate(ir, array, NO_MEMBER, Decoration_ArrayStride, OPERANDS(as_literal(stride)));
  return hand_out(builder, ir_unique(ir, array));
}

uint32_t spvk_build_scalar(spvk_builder *builder, uint32_t type, uint64_t bits) {
  if (has_failed(builder)) return 0;
  const Node *constant = ir_scalar(&builder->ir, node_of_id(builder, type, __func__), bits);
  if (!ir_exists(constant))
    REFUSE(builder, "%s needs a scalar type of up to 64 bits, which id %u is not", __func__, type);
  return hand_out(builder, constant);
}

uint32_t spvk_build_uint(spvk_builder *builder, uint32_t value) {
  return spvk_build_scalar(builder, spvk_build_int_type(builder, 32, false), value);
}

uint32_t spvk_build_float(spvk_builder *builder, float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return spvk_build_scalar(builder, spvk_build_float_type(builder, 32), bits);
}

uint32_t spvk_build_variable(spvk_builder *builder, uint32_t storage_class, uint32_t type,
                             uint32_t initializer) {
  return spvk_build_op(builder, OpVariable, spvk_build_pointer_type(builder, storage_class, type),
                       (const uint32_t[]){storage_class, initializer}, initializer ? 2 : 1);
}

static uint32_t define_if_given(spvk_builder *builder, uint32_t id, uint32_t opcode, uint32_t type,
                                const uint32_t *words, size_t count) {
  return id ? spvk_build_define(builder, id, opcode, type, words, count)
            : spvk_build_op(builder, opcode, type, words, count);
}

uint32_t spvk_build_function(spvk_builder *builder, uint32_t id, uint32_t control,
                             uint32_t result_type, const uint32_t *parameter_types, size_t count) {
  start_draft(builder, &result_type, 1);
  add_words(builder, parameter_types, count);
  const uint32_t signature = build_draft(builder, OpTypeFunction);
  id = define_if_given(builder, id, OpFunction, result_type, SPVK_WORDS(control, signature));
  for (size_t i = 0; i < count && !has_failed(builder); i++)
    spvk_build_op(builder, OpFunctionParameter, parameter_types[i], NULL, 0);
  return has_failed(builder) ? 0 : id;
}

uint32_t spvk_build_parameter(spvk_builder *builder, uint32_t function, uint32_t index) {
  if (has_failed(builder)) return 0;
  const Node *node = defined_as(builder, function, OpFunction, __func__);
  if ((uint64_t)index + FUNCTION_PARAMETERS >= node->count)
    REFUSE(builder, "function %u has no parameter %u", function, index);
  return id_of_node(builder, ir_operand(&builder->ir, node, FUNCTION_PARAMETERS + index));
}

uint32_t spvk_build_block(spvk_builder *builder, uint32_t id) {
  return define_if_given(builder, id, OpLabel, 0, NULL, 0);
}

uint32_t spvk_build_current_block(const spvk_builder *builder) {
  if (has_failed(builder) || !is_defined(builder->cursor.block)) return 0;
  return ir_id(&builder->ir, builder->cursor.block);
}

void spvk_build_add_to_phi(spvk_builder *builder, uint32_t phi, uint32_t value, uint32_t parent) {
  if (has_failed(builder)) return;
  Node *node = defined_as(builder, phi, OpPhi, __func__);
  const uint32_t first = node->count;
  ir_add(&builder->ir, node, as_id(node_of_id(builder, value, __func__)));
  ir_add(&builder->ir, node, as_id(node_of_id(builder, parent, __func__)));
  record_uses(builder, node, first);
}
