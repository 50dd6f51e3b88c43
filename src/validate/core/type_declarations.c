/* The declarations of arrays, structs, pointers and function types, and that types are unique. */
#include "validate/core/block_structs.h"
#include "validate/core/componentwise.h"
#include "validate/core/id_uses.h"
#include "validate/core/type_facts.h"
#include "validate/core/type_parts.h"

void check_array_type(Checker *c, Inst inst) {
  const Type *element = expect_type_part(c, inst, 2, ANY_TYPE & ~VOID_TYPE);
  if (c->vulkan && element->kind == RUNTIME_ARRAY)
    report(c, inst, RULE_TYPE_RUNTIME_ARRAY_PLACE,
           "under Vulkan an array's elements must have a length, but they are %T", element);
  if (inst.opcode == OpTypeArray) expect_length(c, inst, 3);
}

void check_payload_array_type(Checker *c, Inst inst) {
  expect_strictly(c, inst, 2, type_named(&c->types, inst.words[2])->kind,
                  "a type, and not a value");
}

static void check_runtime_member(Checker *c, Inst inst, uint32_t word) {
  if (word + 1 < inst.count)
    report(c, inst, RULE_TYPE_RUNTIME_ARRAY_PLACE,
           "under Vulkan only a struct's last member may be a runtime array, but member %u of %u "
           "is one",
           word - 2, inst.count - 2u);
  else if (!is_any_block(c->module, declared_type(c, inst)))
    report(c, inst, RULE_TYPE_RUNTIME_ARRAY_PLACE,
           "%I ends in a runtime array, so under Vulkan it needs the Block or BufferBlock "
           "decoration",
           inst.words[1]);
}

static void check_opaque_members(Checker *c, Inst inst, const Type *type) {
  const bool heap = declares(c, Capability_DescriptorHeapEXT);
  TypeFacts forbidden = REACHES_KERNEL_OPAQUE;
  if (!declares(c, Capability_BindlessTextureNV))
    forbidden |= REACHES_SAMPLED_IMAGE | (heap ? 0 : REACHES_IMAGE_OR_SAMPLER);
  if (has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION) || !(facts_of_type(c, type) & forbidden))
    return;
  uint32_t member = 0;
  while (member + 1 < type->count &&
         !(facts_of_type(c, member_type(&c->types, type, member)) & forbidden))
    member++;
  report_vuid(c, inst, RULE_TYPE_OPAQUE_MEMBER, heap ? 11482 : 4667,
              "under Vulkan a struct cannot hold %s, but member %u is %T",
              heap ? "an opaque type that is no descriptor" : "an opaque type", member,
              member_type(&c->types, type, member));
  note_legalization(c);
}

static void check_struct_limits(Checker *c, Inst inst, const Type *type) {
  const uint32_t most_members = c->options->limits[SPVK_LIMIT_STRUCT_MEMBERS];
  const uint32_t most_depth = c->options->limits[SPVK_LIMIT_STRUCT_DEPTH];
  if (type->count > most_members)
    report(c, inst, RULE_LIMIT_STRUCT_MEMBERS,
           "%I has %u members, over the limit of %u (--max-struct-members)", type->id, type->count,
           most_members);
  if (type->depth > most_depth && first_time(c, RULE_LIMIT_STRUCT_DEPTH, 0))
    report(c, inst, RULE_LIMIT_STRUCT_DEPTH,
           "%I nests structs %u deep, over the limit of %u (--max-struct-depth)", type->id,
           type->depth, most_depth);
}

void check_struct_type(Checker *c, Inst inst) {
  const Type *type = declared_type(c, inst);
  for (uint32_t word = 2; word < inst.count; word++)
    if (expect_type_part(c, inst, word, ANY_TYPE & ~VOID_TYPE)->kind == RUNTIME_ARRAY && c->vulkan)
      check_runtime_member(c, inst, word);
  if (c->vulkan && type->contains & (OPAQUE_TYPE | TYPED_POINTER))
    check_opaque_members(c, inst, type);
  check_struct_limits(c, inst, type);
}

static bool vulkan_has_storage(uint32_t storage_class) {
  switch (storage_class) {
  case StorageClass_CrossWorkgroup:
  case StorageClass_Generic:
  case StorageClass_AtomicCounter:
  case StorageClass_CodeSectionINTEL:
  case StorageClass_DeviceOnlyALTERA:
  case StorageClass_HostOnlyALTERA: return false;
  default: return true;
  }
}

void check_pointer_type(Checker *c, Inst inst) {
  expect_type_part(c, inst, 3, ANY_TYPE);
  if (c->vulkan && !vulkan_has_storage(inst.words[2]))
    report_vuid(c, inst, RULE_TYPE_STORAGE_CLASS, 4643, "Vulkan has no %E storage class",
                SPVK_KIND_StorageClass, inst.words[2]);
}

void check_untyped_pointer_type(Checker *c, Inst inst) {
  if (!c->vulkan) return;
  switch (inst.words[2]) {
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer:
  case StorageClass_Uniform:
  case StorageClass_PushConstant: break;
  case StorageClass_Workgroup:
    require_type_capability(c, inst, Capability_WorkgroupMemoryExplicitLayoutKHR);
    break;
  case StorageClass_UniformConstant:
  case StorageClass_Image: require_type_capability(c, inst, Capability_DescriptorHeapEXT); break;
  default:
    report_vuid(c, inst, RULE_TYPE_STORAGE_CLASS, 11417,
                "under Vulkan an untyped pointer needs storage with an explicit layout, which %E "
                "does not have",
                SPVK_KIND_StorageClass, inst.words[2]);
  }
}

COLD void check_forward_pointer_type(Checker *c, Inst inst) {
  const Type *pointer = expect_type_part(c, inst, 1, TYPED_POINTER);
  if (pointer->storage_class != inst.words[2])
    report(c, inst, RULE_TYPE_FORWARD_POINTER, "%N says %E, but %I is declared in %E",
           SPVK_KIND_StorageClass, inst.words[2], pointer->id, SPVK_KIND_StorageClass,
           pointer->storage_class);
  else if (pointer->element->kind != STRUCT)
    report(c, inst, RULE_TYPE_FORWARD_POINTER, "%N is only for pointers to structs, but %I is %T",
           pointer->id, pointer);
  else if (c->vulkan && inst.words[2] != StorageClass_PhysicalStorageBuffer)
    report_vuid(c, inst, RULE_TYPE_STORAGE_CLASS, 4711,
                "under Vulkan %N is only for PhysicalStorageBuffer, but has %E",
                SPVK_KIND_StorageClass, inst.words[2]);
  const uint32_t first = int_map_get(&c->forward_pointers, inst.words[1]);
  if (first && first != inst.at) {
    report(c, inst, RULE_TYPE_REPEATED, "%I has an %N already", inst.words[1]);
    note(c, inst_at(c->module, first), "it is first announced");
  }
}

void check_function_type(Checker *c, Inst inst) {
  const uint32_t count = inst.count - 3u, limit = c->options->limits[SPVK_LIMIT_FUNCTION_ARGS];
  expect_type_part(c, inst, 2, ANY_TYPE);
  for (uint32_t word = 3; word < inst.count; word++)
    expect_type_part(c, inst, word, ANY_TYPE & ~VOID_TYPE);
  if (count > limit)
    report(c, inst, RULE_LIMIT_FUNCTION_PARAMETERS,
           "%I has %u parameters, over the limit of %u (--max-function-args)", inst.words[1], count,
           limit);
}

static bool have_same_words(const Type *a, const Type *b) {
  const size_t operand_bytes = ((a->words[0] >> 16) - 2) * sizeof(uint32_t);
  return a->words[0] == b->words[0] && memcmp(a->words + 2, b->words + 2, operand_bytes) == 0;
}

/* The first type that is declared like `type`, which may be itself. */
static const Type *first_alike(Checker *c, IntMap *seen, Kinds kinds_seen, const Type *type) {
  enum { FEW_TYPES = 48 }; /* a map costs more than comparing so few */
  if (SHORT_ROUTE(c->module->types.count <= FEW_TYPES)) {
    const Type *other = kinds_seen & type->kind ? c->types.all + 1 : type;
    while (other < type && (other->kind != type->kind || !have_same_words(other, type))) other++;
    return other;
  }
  uint64_t key = hash_word(0, type->words[0]);
  for (uint32_t word = 2; word < type->words[0] >> 16; word++)
    key = hash_word(key, type->words[word]);
  for (;; key++) {
    uint32_t *first = int_map_at(c->arena, seen, key);
    if (!first) return type;
    if (!*first) *first = type_index(&c->types, type);
    const Type *other = &c->types.all[*first];
    if (other == type || (other->kind == type->kind && have_same_words(other, type))) return other;
  }
}

/* What uses a repeated type, or one that is built on it, would clash with all that uses the first.
 */
static COLD void give_up_types_built_on_repeats(Checker *c) {
  for (uint32_t i = 1; i < c->module->types.count; i++) {
    const Inst inst = inst_at(c->module, c->module->types.items[i]);
    FOR_EACH_ID_WORD(word, c->module, inst) {
      const Def *part = def_of(c->module, inst.words[word]);
      if (part->is_type && c->type_watches[part->index] & WATCH_BROKEN)
        give_up_type(c, &c->types.all[i]);
    }
  }
}

void check_type_uniqueness(Checker *c) {
  IntMap seen = {0};
  Kinds kinds_seen = 0;
  bool gave_up = false;
  for (uint32_t i = 1; i < c->module->types.count; i++) {
    const Type *type = &c->types.all[i];
    if (is_kind(type, ARRAY | STRUCT | POINTER) || type->opcode == OpTypeNodePayloadArrayAMDX)
      continue;
    const Type *first = first_alike(c, &seen, kinds_seen, type);
    kinds_seen |= type->kind;
    if (LIKELY(first == type)) continue;
    if (first_time(c, RULE_TYPE_REPEATED, 0) &&
        has_extension_named(c->module, "SPV_VALIDATOR_ignore_type_decl_unique"))
      return;
    const uint32_t errors = c->findings.error_count;
    report(c, type_inst(&c->types, type), RULE_TYPE_REPEATED,
           "%I declares %T a second time; use %I in its place", type->id, first, first->id);
    note_definition(c, first->id);
    /* A warning excuses nothing, and no value has a function type. */
    if (c->findings.error_count == errors || type->kind == FUNCTION_TYPE) continue;
    give_up_type(c, type);
    gave_up = true;
  }
  if (gave_up) give_up_types_built_on_repeats(c);
}
