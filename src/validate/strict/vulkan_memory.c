/* Limits on memory that the default rules put on OpLoad and OpStore alone, and the limit on
 * pointers into row-major matrices. */
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_memory.def"

enum { WORKGROUP_STAGES = STAGE_COMPUTE | STAGES_TASK | STAGES_MESH };

static void forbid_in_stages(Checker *c, Inst inst, uint32_t function, Stages stages, uint32_t vuid,
                             const char *what) {
  const Stages found = c->calls.stages[function] & stages;
  if (!found) return;
  report_vuid(c, inst, RULE_MEMORY_INDIRECT_ACCESS, vuid, "%N %s, which the %S stage cannot do",
              what, found);
  note_path_from_stage(c, function, found);
}

static void check_write(Checker *c, Inst inst, uint32_t function, uint32_t word) {
  const Type *pointer = operand_type(c, inst, word);
  if (is_kind(innermost_type(c, pointer->element),
              IMAGE | SAMPLER | SAMPLED_IMAGE | ACCELERATION_STRUCTURE | TENSOR) &&
      !has_option(c, SPVK_VAL_BEFORE_HLSL_LEGALIZATION) &&
      !declares(c, Capability_BindlessTextureNV))
    report_vuid(c, inst, RULE_MEMORY_INDIRECT_ACCESS, 6924, "%N overwrites %T, which is opaque",
                pointer->element);
  if (pointer->storage_class == StorageClass_HitAttributeKHR)
    forbid_in_stages(c, inst, function, STAGE_ANY_HIT | STAGE_CLOSEST_HIT, 4703,
                     "writes a hit attribute");
  if (pointer->storage_class != StorageClass_Uniform) return;
  const Inst base = base_pointer(c, inst.words[word]);
  const Type *block = without_descriptor_array(variable_data_type(&c->types, base));
  if (has_decoration(c->module, block->id, Decoration_Block))
    report_vuid(c, inst, RULE_MEMORY_INDIRECT_ACCESS, 6925,
                "%N writes to %I, a uniform buffer; use the StorageBuffer storage class",
                base.words[2]);
}

/* The default rule looks only at memory operands that are there. */
static void require_alignment(Checker *c, Inst inst, uint32_t word) {
  if (operand_type(c, inst, word)->storage_class != StorageClass_PhysicalStorageBuffer) return;
  while (word < inst.count && is_id_word(c->module, inst, word)) word++;
  if (word == inst.count)
    report(c, inst, RULE_COOP_PHYSICAL_ALIGNMENT,
           "%N accesses PhysicalStorageBuffer, so it needs the Aligned memory operand");
}

/* The default rule knows a query of what is loaded straight from the variable. */
static void check_attachment_query(Checker *c, Inst inst) {
  Inst load = inst_of(c->module, inst.words[3]);
  if (load.opcode == OpImage) load = inst_of(c->module, load.words[3]);
  if (load.opcode == OpSampledImage) load = inst_of(c->module, load.words[3]);
  if (load.opcode != OpLoad) return;
  const Inst variable = base_pointer(c, load.words[3]);
  if (!is_variable(variable.opcode) || variable.words[3] != StorageClass_TileAttachmentQCOM) return;
  report(c, variable, RULE_TILE_ATTACHMENT_INDIRECT_QUERY,
         "%I holds tile attachments, so %P cannot query them", variable.words[2], inst.opcode);
  note(c, inst, "one is queried");
}

static void check_untyped_workgroup_memory(Checker *c) {
  for (uint32_t i = 0; i < c->global_uses.count; i++) {
    const GlobalUse use = c->global_uses.items[i];
    const Inst variable = inst_of(c->module, use.variable);
    if (variable.opcode == OpUntypedVariableKHR && variable.words[3] == StorageClass_Workgroup &&
        c->calls.stages[use.function] & ~(Stages)WORKGROUP_STAGES &&
        first_time(c, RULE_MEMORY_INDIRECT_ACCESS, use.variable))
      forbid_in_stages(c, inst_at(c->module, use.at), use.function, ~(Stages)WORKGROUP_STAGES, 4645,
                       "uses Workgroup memory");
  }
}

static void check_access(Checker *c, Inst inst, uint32_t function) {
  switch (inst.opcode) {
  case OpCooperativeMatrixLoadKHR:
  case OpCooperativeMatrixLoadNV:
  case OpCooperativeVectorLoadNV: require_alignment(c, inst, 3); break;
  case OpCooperativeMatrixStoreKHR:
  case OpCooperativeMatrixStoreNV:
  case OpCooperativeVectorStoreNV: require_alignment(c, inst, 1); break;
  default:
    if (in_group(inst.opcode, GROUP_IMAGE_QUERY)) check_attachment_query(c, inst);
  }
  const uint32_t word = written_pointer_word(c->module, inst);
  if (word && inst.opcode != OpStore) check_write(c, inst, function, word);
  if ((inst.opcode == OpCopyMemory || inst.opcode == OpCopyMemorySized) &&
      operand_type(c, inst, 2)->storage_class == StorageClass_Output)
    forbid_in_stages(c, inst, function, STAGE_MESH_EXT, 7107, "reads an output");
}

/* Where a pointer stands with regard to a RowMajor member. */
enum { ELSEWHERE, AT_MATRICES, IN_MATRIX };

static uint8_t follow_chain(const Checker *c, Inst chain, uint8_t place) {
  const Type *type = indexed_type(&c->types, chain);
  for (uint32_t word = first_index_word(chain); word < chain.count; word++) {
    uint32_t member = 0;
    if (type->kind == MATRIX && place == AT_MATRICES) return IN_MATRIX;
    if (type->kind == STRUCT) {
      if (!int32_constant(&c->types, chain.words[word], &member)) return ELSEWHERE;
      const Holder *holder = member_holder(c->module, type->id, member);
      place = holds(c->module, holder, Decoration_RowMajor) ? AT_MATRICES : ELSEWHERE;
    }
    type = member_type(&c->types, type, member);
  }
  return place;
}

/* A further access chain only takes the same access another step. */
static void check_row_major_uses(Checker *c, Inst inst, uint8_t *places) {
  const Module *module = c->module;
  if (opcode_is(inst.opcode, CLASS(ACCESS_CHAIN)) && inst.opcode != OpRawAccessChainNV) {
    const uint8_t from = places[slot_of(module, inst.words[base_word(inst.opcode)])];
    places[slot_of(module, inst.words[2])] = follow_chain(c, inst, from);
    return;
  }
  if (inst.opcode == OpLoad || only_describes(c, inst)) return;
  for (uint32_t word = inst.opcode == OpStore ? 2 : 1; word < inst.count; word++) {
    if (!is_id_word(module, inst, word) || places[slot_of(module, inst.words[word])] != IN_MATRIX)
      continue;
    report(c, inst, RULE_POINTER_INTO_ROW_MAJOR,
           "%I points into a RowMajor matrix, so it may only be loaded from or stored to, but %N "
           "takes it",
           inst.words[word]);
    note_definition(c, inst.words[word]);
  }
}

void check_strict_vulkan_memory(Checker *c) {
  const Module *module = c->module;
  if (!c->vulkan) return;
  check_untyped_workgroup_memory(c);
  uint8_t *places = module->addressing_model == AddressingModel_PhysicalStorageBuffer64
                        ? ARENA_NEW(c->arena, uint8_t, module->ids.slot_count)
                        : NULL;
  for (uint32_t function = 1; function < module->functions.count; function++)
    FOR_EACH_INST(inst, module, module->functions.items[function].span) {
      check_access(c, inst, function);
      if (places) check_row_major_uses(c, inst, places);
    }
}
