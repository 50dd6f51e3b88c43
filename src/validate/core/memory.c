#include "validate/core/memory.h"

#include "validate/core/small_types.h"

static uint8_t plain_uses(const Checker *c, const Type *pointer) {
  const Type *data = pointer->element;
  if (!data->kind || is_logical_pointer(data) || data->reaches & c->storage_traits ||
      data->contains & (VOID_TYPE | RUNTIME_ARRAY))
    return 0;
  const bool opaque = data->contains & (OPAQUE_TYPE | TENSOR);
  const uint8_t load = opaque && declares(c, Capability_DescriptorHeapEXT) ? 0 : PLAIN_LOAD;
  const uint8_t store = opaque ? 0 : PLAIN_STORE;
  switch (pointer->storage_class) {
  case StorageClass_Function:
    return load | store | (data->contains & (POINTER | STRUCT) ? 0 : PLAIN_LOCAL);
  case StorageClass_Output: return store;
  case StorageClass_Private:
  case StorageClass_Workgroup:
  case StorageClass_CrossWorkgroup:
  case StorageClass_StorageBuffer: return load | store;
  case StorageClass_PhysicalStorageBuffer: return 0;
  default: return load;
  }
}

void start_memory_checks(Checker *c) {
  const uint32_t type_count = c->module->types.count, addressing = c->module->addressing_model;
  MemoryState *memory = c->memory = ARENA_RAW(c->arena, MemoryState, 1);
  uint8_t *plain = ARENA_RAW(c->arena, uint8_t, type_count);
  if (!memory || !plain) return;
  *memory = (MemoryState){.plain = plain};
  /* A missing OpMemoryModel is reported, and nothing is known of addressing without it. */
  const bool has_model = c->module->sections[SECTION_MEMORY_MODEL].begin;
  memory->logical = has_model && (addressing == AddressingModel_Logical ||
                                  addressing == AddressingModel_PhysicalStorageBuffer64);
  memory->restricted = memory->logical && !has_option(c, SPVK_VAL_RELAX_LOGICAL_POINTER);
  if (has_model && addressing == AddressingModel_Logical)
    memory->pointer_sources = declares(c, Capability_VariablePointersStorageBuffer)
                                  ? CLASS(LOGICAL_VARIABLE_POINTER)
                                  : CLASS(LOGICAL_POINTER);
  for (uint32_t i = 0; i < type_count; i++) {
    const Type *type = &c->types.all[i];
    plain[i] = SHORT_ROUTE(type->kind == TYPED_POINTER) ? plain_uses(c, type) : 0;
    memory->has_pointer_parts |= type->traits & HAS_LOGICAL_POINTER && is_kind(type, COMPOSITE);
    if (UNLIKELY(type->reaches & c->storage_traits) && !is_kind(type, POINTER))
      watch_values_of(c, type, check_small_value_use);
  }
}

static bool may_vary(const Checker *c, const Type *pointer) {
  const uint32_t capability = variable_pointer_capability(pointer->storage_class);
  return capability && declares(c, capability);
}

static Contents own_contents(const Type *type) {
  return (Contents){.pointer = is_logical_pointer(type) ? type : NULL,
                    .innermost = type,
                    .largest_scalar = type->kind & POINTER ? 8 : type->width / 8,
                    .user_bool = type->kind == BOOL_SCALAR,
                    .long_vector = type->kind & VECTOR && type->count > 4,
                    .id_vector = type->opcode == OpTypeVectorIdEXT,
                    .packed_float = type->kind == FLOAT_SCALAR && type->width < 8};
}

static Contents gather_contents(const Checker *c, const Contents *earlier, const Type *type) {
  Contents all = own_contents(type);
  const uint32_t part_count = type->kind == STRUCT ? type->count : is_kind(type, COMPOSITE);
  bool built_in = false;
  for (uint32_t i = 0; i < part_count; i++) {
    const Type *member = member_type(&c->types, type, i);
    const Contents part =
        member < type ? earlier[type_index(&c->types, member)] : own_contents(member);
    if (part.largest_scalar > all.largest_scalar) all.largest_scalar = part.largest_scalar;
    if (part.pointer && (!all.pointer || may_vary(c, all.pointer))) all.pointer = part.pointer;
    if (is_kind(type, ARRAY)) all.innermost = part.innermost;
    all.user_bool |= part.user_bool;
    all.long_vector |= part.long_vector;
    all.id_vector |= part.id_vector;
    all.packed_float |= part.packed_float;
    built_in |= holds(c->module, member_holder(c->module, type->id, i), Decoration_BuiltIn);
  }
  all.user_bool &= !built_in;
  return all;
}

Contents contents_of(Checker *c, const Type *type) {
  if (!is_kind(type, COMPOSITE)) return own_contents(type);
  if (!c->memory->contents) {
    Contents *all = c->memory->contents = ARENA_RAW(c->arena, Contents, c->module->types.count);
    if (!all) return own_contents(type);
    for (uint32_t i = 0; i < c->module->types.count; i++)
      all[i] = gather_contents(c, all, &c->types.all[i]);
  }
  return c->memory->contents[type_index(&c->types, type)];
}

Inst base_pointer(Checker *c, uint32_t id) {
  return trace_pointer(&c->memory->origins, c->arena, c->module, id, true);
}

Inst original_pointer(Checker *c, uint32_t id) {
  return trace_pointer(&c->memory->origins, c->arena, c->module, id, false);
}

static COLD void report_pointer_source(Checker *c, Inst inst, uint32_t word, const Type *pointer) {
  const uint32_t source = opcode_of(c->module, inst.words[word]);
  const uint32_t capability = variable_pointer_capability(pointer->storage_class);
  if (capability && opcode_is(source, CLASS(LOGICAL_VARIABLE_POINTER)))
    report(c, inst, RULE_POINTER_SOURCE,
           "%O of %N comes from %P, so it is a variable pointer; add OpCapability %E", word, source,
           SPVK_KIND_Capability, capability);
  else
    report(c, inst, RULE_POINTER_SOURCE,
           "%O of %N comes from %P, which gives no usable pointer under logical addressing", word,
           source);
  note_definition(c, inst.words[word]);
}

const Type *expect_accessible(Checker *c, Inst inst, uint32_t word) {
  const Type *pointer = expect_operand(c, inst, word, POINTER);
  const uint32_t sources = c->memory->pointer_sources;
  if (sources && !opcode_is(opcode_of(c->module, inst.words[word]), sources))
    report_pointer_source(c, inst, word, pointer);
  return pointer;
}

/* Names a capability only where one would help. */
static COLD void report_fixed_pointer(Checker *c, Inst inst, const Rule *rule, const Type *pointer,
                                      const char *verb) {
  const uint32_t capability = variable_pointer_capability(pointer->storage_class);
  if (!capability)
    report(
        c, inst, rule,
        "%N cannot %s a logical pointer to %E; only those to StorageBuffer or Workgroup may vary",
        verb, SPVK_KIND_StorageClass, pointer->storage_class);
  else
    report(c, inst, rule, "%N cannot %s a logical pointer to %E; add OpCapability %E", verb,
           SPVK_KIND_StorageClass, pointer->storage_class, SPVK_KIND_Capability, capability);
}

void require_variable_pointer(Checker *c, Inst inst, const Type *pointer, const char *verb) {
  if (may_vary(c, pointer) || !first_time(c, RULE_POINTER_VARIES, pointer->storage_class)) return;
  report_fixed_pointer(c, inst, RULE_POINTER_VARIES, pointer, verb);
  note_legalization(c);
}

bool require_pointer_choice(Checker *c, Inst inst, const Rule *rule, const Type *pointer,
                            const char *verb) {
  if (c->module->addressing_model != AddressingModel_Logical ||
      declares(c, Capability_VariablePointersStorageBuffer))
    return true;
  report_fixed_pointer(c, inst, rule, pointer, verb);
  return false;
}
