/* Loads, stores and copies. */
#include "validate/core/componentwise.h"
#include "validate/core/memory.h"
#include "validate/core/memory_operands.h"
#include "validate/core/small_types.h"
#include "validate/extensions/descriptor_heap.h"
#include "validate/stage_limits.h"

#include "validate/core/memory_access.def"

#define SMALL_UNITS (NUMERIC_SCALAR | NUMERIC_VECTOR | MATRIX | POINTER)
#define HANDLE_KINDS (IMAGE | SAMPLER | SAMPLED_IMAGE | ACCELERATION_STRUCTURE)

/* Whether an access of `data` through a pointer is sound, short of its memory operands. */
static inline bool is_plain_access(const Checker *c, uint32_t pointer_id, const Type *data,
                                   uint8_t use) {
  const Def *pointer = def_of(c->module, pointer_id);
  const uint32_t sources = c->memory->pointer_sources;
  return c->memory->plain[pointer->type] & use && c->types.all[pointer->type].element == data &&
         (!sources || opcode_is(pointer->opcode, sources));
}

static NO_INLINE void check_any_load(Checker *c, Inst inst) {
  const Type *pointer = expect_accessible(c, inst, 3), *data = result_type(c, inst);
  if (pointer->kind == TYPED_POINTER)
    expect_result_is(c, inst, pointer->element, "the type that the pointer points to");
  if (data->contains & RUNTIME_ARRAY && !has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)) {
    report(c, inst, RULE_MEMORY_UNSIZED, "%N cannot read all of %T, as a runtime array has no size",
           data);
    note_legalization(c);
  }
  if (c->memory->restricted && is_logical_pointer(data))
    require_variable_pointer(c, inst, data, "give");
  check_memory_operands(c, inst, 4, (MemoryAccess){ACCESS_READS, pointer, data});
  if (data->reaches & c->storage_traits) check_small_access(c, inst, data, SMALL_UNITS);
  if (pointer->storage_class == StorageClass_Output)
    require_stages_for(c, inst, STAGES_ALL & ~STAGE_MESH_EXT, RULE_MEMORY_MESH_OUTPUT_LOAD,
                       "reading an output");
  if (c->vulkan && declares(c, Capability_DescriptorHeapEXT)) check_descriptor_load(c, inst, data);
}

void check_load(Checker *c, Inst inst) {
  const Type *data = type_of(&c->types, inst.words[2]);
  if (UNLIKELY(inst.count > 4 || !is_plain_access(c, inst.words[3], data, PLAIN_LOAD)))
    check_any_load(c, inst);
}

static void check_uniform_store(Checker *c, Inst inst) {
  const Inst base = base_pointer(c, inst.words[1]);
  const Type *data = without_descriptor_array(variable_data_type(&c->types, base));
  if (!has_decoration(c->module, data->id, Decoration_Block)) return;
  report(c, inst, RULE_MEMORY_UNIFORM_STORE,
         "%N writes to %I, a uniform buffer; use the StorageBuffer storage class", base.words[2]);
  note_definition(c, base.words[2]);
}

static void check_writable(Checker *c, Inst inst, const Type *pointer) {
  const uint32_t storage_class = pointer->storage_class;
  if (is_read_only_class(storage_class))
    report(c, inst, RULE_MEMORY_READ_ONLY, "%N writes through %I to %E memory, which is read-only",
           inst.words[1], SPVK_KIND_StorageClass, storage_class);
  if (storage_class == StorageClass_HitAttributeKHR)
    require_stages_for(c, inst, STAGES_ALL & ~(STAGE_ANY_HIT | STAGE_CLOSEST_HIT),
                       RULE_MEMORY_HIT_ATTRIBUTE_STORE, "writing a hit attribute");
  if (storage_class == StorageClass_Uniform && c->vulkan) check_uniform_store(c, inst);
}

static bool offsets_conflict(const Module *module, const Type *a, const Type *b, uint32_t member) {
  const Decoration *first = find_member_decoration(module, a->id, member, Decoration_Offset);
  const Decoration *second = find_member_decoration(module, b->id, member, Decoration_Offset);
  return first && second && first->value != second->value;
}

typedef enum { SAME_LAYOUT, OTHER_FIRST_MEMBER, OTHER_LAYOUT } Likeness;

typedef struct {
  const Type *a, *b;
  bool in_first;
} TypePair;

typedef struct {
  IntMap compared;
  LIST(TypePair) pending;
} Comparisons;

/* Each pair is compared once in a validation: a pair that differs has been reported by then.
 * SPIRV-Tools does not look into the type of a first member, so only strict validation does. */
static Likeness compare_layouts(Checker *c, const Type *stored, const Type *held) {
  static const char state_key = 0;
  Comparisons *state = kept_state(c, &state_key, sizeof *state);
  Likeness likeness = SAME_LAYOUT;
  if (!state) return likeness;
  state->pending.count = 0;
  LIST_ADD(c->arena, state->pending, (TypePair){stored, held, false});
  while (state->pending.count) {
    const TypePair pair = state->pending.items[--state->pending.count];
    const Type *a = pair.a, *b = pair.b;
    const uint64_t key = pair_key(2 * type_index(&c->types, a) + pair.in_first, b->id);
    uint32_t *seen = int_map_at(c->arena, &state->compared, key);
    if (!seen || (*seen)++) continue;
    bool differs = a->kind != STRUCT || b->kind != STRUCT || a->count != b->count;
    for (uint32_t i = 0; !differs && i < a->count; i++) {
      const TypePair members = {member_type(&c->types, a, i), member_type(&c->types, b, i),
                                pair.in_first || !i};
      differs = offsets_conflict(c->module, a, b, i);
      if (members.a != members.b) LIST_ADD(c->arena, state->pending, members);
    }
    if (differs && !pair.in_first) return OTHER_LAYOUT;
    if (differs) likeness = OTHER_FIRST_MEMBER;
  }
  return likeness;
}

static void check_stored_type(Checker *c, Inst inst, const Type *data, const Type *held) {
  if (!has_option(c, SPVK_VAL_RELAX_STRUCT_STORE) || data->kind != STRUCT || held->kind != STRUCT) {
    expect_operand_is(c, inst, 2, held, "the type that the pointer points to");
    return;
  }
  const Likeness likeness = data == held ? SAME_LAYOUT : compare_layouts(c, data, held);
  if (likeness != SAME_LAYOUT)
    report(c, inst, likeness == OTHER_LAYOUT ? RULE_MEMORY_STRUCT_LAYOUT : RULE_OPERAND_TYPE_STRICT,
           "%T cannot be stored as %T: their members or offsets differ", data, held);
}

static NO_INLINE void check_any_store(Checker *c, Inst inst) {
  const Type *pointer = expect_accessible(c, inst, 1), *data = operand_type(c, inst, 2);
  check_writable(c, inst, pointer);
  if (data->kind == VOID_TYPE)
    report(c, inst, RULE_MEMORY_UNSIZED, "%O is void, so there is nothing to store", 2);
  if (pointer->kind == TYPED_POINTER) check_stored_type(c, inst, data, pointer->element);
  check_memory_operands(c, inst, 3, (MemoryAccess){ACCESS_WRITES, pointer, data});
  if (data->reaches & c->storage_traits) check_small_access(c, inst, data, SMALL_UNITS);
  if (c->vulkan && data->contains & HANDLE_KINDS &&
      !has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION)) {
    report(c, inst, RULE_MEMORY_HANDLE_STORE,
           "Vulkan cannot store %T; use it straight from its descriptor", data);
    note_legalization(c);
  }
}

void check_store(Checker *c, Inst inst) {
  if (UNLIKELY(inst.count > 3 ||
               !is_plain_access(c, inst.words[1], operand_type(c, inst, 2), PLAIN_STORE)))
    check_any_store(c, inst);
}

/* One mask serves both pointers. Of two, the first is the target's. */
static COLD void check_copy_operands(Checker *c, Inst inst, uint32_t word) {
  const uint32_t second = after_memory_operands(inst, word);
  const Type *written = operand_type(c, inst, 1)->element,
             *read = operand_type(c, inst, 2)->element;
  const Type *data =
      contents_of(c, read).largest_scalar > contents_of(c, written).largest_scalar ? read : written;
  MemoryAccess target = {ACCESS_WRITES, operand_type(c, inst, 1), data};
  MemoryAccess source = {ACCESS_READS, operand_type(c, inst, 2), data};
  if (second >= inst.count)
    target.directions = source.directions = ACCESS_READS | ACCESS_WRITES;
  else if (c->module->minor_version < 4)
    report(c, inst, RULE_MEMORY_COPY_OPERANDS,
           "a second set of memory operands needs SPIR-V 1.4, but the module is 1.%u",
           c->module->minor_version);
  check_memory_operands(c, inst, word, target);
  check_memory_operands(c, inst, second < inst.count ? second : word, source);
}

COLD void check_copy_memory(Checker *c, Inst inst) {
  const Type *target = expect_operand(c, inst, 1, POINTER);
  const Type *source = expect_operand(c, inst, 2, POINTER);
  const Type *data = target->kind == TYPED_POINTER ? target->element : source->element;
  if (target->kind == UNTYPED_POINTER && source->kind == UNTYPED_POINTER)
    report(c, inst, RULE_MEMORY_COPY_TYPE,
           "both pointers are untyped, so %N has no size; use OpCopyMemorySized");
  else if (source->kind == TYPED_POINTER && source->element != data)
    report(c, inst, RULE_MEMORY_COPY_TYPE, "%O points to %T, but %O points to %T", 1, data, 2,
           source->element);
  else if (data->kind == VOID_TYPE)
    report(c, inst, RULE_MEMORY_UNSIZED, "%N cannot copy void; use OpCopyMemorySized");
  check_copy_operands(c, inst, 3);
  check_small_access(c, inst, data, POINTER);
}

static bool can_copy_in_units(const Checker *c, Inst inst, uint32_t width) {
  if (declares(c, Capability_Int8) || (width == 16 && declares(c, Capability_Int16))) return true;
  for (uint32_t word = 1; word <= 2; word++) {
    const uint32_t storage_class = operand_type(c, inst, word)->storage_class;
    if (!allows_small_storage(c, storage_class, width) &&
        !allows_small_storage(c, storage_class, 8))
      return false;
  }
  return true;
}

static void check_copy_size(Checker *c, Inst inst, const Type *type, uint64_t size) {
  const bool negative = type->kind == SINT_SCALAR && size >> (type->width > 32 ? 63 : 31) & 1;
  const uint32_t unit = size % 2 ? 8 : 16;
  if (!size || negative)
    report_vuid(c, inst, RULE_MEMORY_COPY_SIZE, 0, "%O must be positive, but is %s", 3,
                negative ? "negative" : "0");
  else if (size % 4 && declares(c, Capability_Shader) && !can_copy_in_units(c, inst, unit))
    report(c, inst, RULE_MEMORY_COPY_SIZE,
           "copying %U bytes needs a capability for %u-bit access to both storage classes", size,
           unit);
}

COLD void check_copy_memory_sized(Checker *c, Inst inst) {
  expect_operand(c, inst, 1, POINTER);
  expect_operand(c, inst, 2, POINTER);
  const Type *size_type = expect_operand(c, inst, 3, INT_SCALAR);
  uint64_t size;
  if (int_constant(&c->types, inst.words[3], &size)) check_copy_size(c, inst, size_type, size);
  check_copy_operands(c, inst, 4);
}

static void check_predicated_operands(Checker *c, Inst inst, uint32_t word, MemoryAccess access) {
  if (word < inst.count && inst.words[word] & MemoryAccess_Volatile)
    report(c, inst, RULE_MEMORY_PREDICATED_VOLATILE, "%N may be skipped, so it cannot be Volatile");
  check_memory_operands(c, inst, word, access);
}

COLD void check_predicated_load(Checker *c, Inst inst) {
  enum { PREDICATE = 4, DEFAULT_VALUE, MASK };
  const Type *data = expect_result(c, inst, NUMERIC_SCALAR | NUMERIC_VECTOR);
  const Type *pointer = expect_accessible(c, inst, 3);
  if (pointer->kind == TYPED_POINTER)
    expect_result_is(c, inst, pointer->element, "the type that the pointer points to");
  expect_operand(c, inst, PREDICATE, BOOL_SCALAR);
  expect_like_result(c, inst, DEFAULT_VALUE);
  check_predicated_operands(c, inst, MASK, (MemoryAccess){ACCESS_READS, pointer, data});
}

COLD void check_predicated_store(Checker *c, Inst inst) {
  const Type *pointer = expect_accessible(c, inst, 1);
  const Type *data = expect_operand(c, inst, 2, NUMERIC_SCALAR | NUMERIC_VECTOR);
  if (pointer->kind == TYPED_POINTER)
    expect_operand_is(c, inst, 2, pointer->element, "the type that the pointer points to");
  expect_operand(c, inst, 3, BOOL_SCALAR);
  check_predicated_operands(c, inst, 4, (MemoryAccess){ACCESS_WRITES, pointer, data});
}
