/* Puts a layout fault into words, with the members around it and the option that would allow it. */
#include "validate/vulkan/layout_faults.h"

#include "validate/vulkan/explicit_layout.def"

enum { MOST_MEMBERS_SHOWN = 8 };

static const char rule_set_names[][26] = {[LAYOUT_BASE] = "standard (std430)",
                                          [LAYOUT_EXTENDED] = "extended (std140)",
                                          [LAYOUT_RELAXED_BASE] = "relaxed standard (std430)",
                                          [LAYOUT_RELAXED_EXTENDED] = "relaxed extended (std140)",
                                          [LAYOUT_SCALAR] = "scalar"};

static uint32_t descriptor_vuid(const Type *type) {
  switch (type->opcode) {
  case OpTypeSampler: return 11476;
  case OpTypeImage: return 11477;
  case OpTypeBufferEXT: return 11478;
  case OpTypeAccelerationStructureKHR: return 11479;
  case OpTypeTensorARM: return 11480;
  default: return 0;
  }
}

static void report_array_fault(Checker *c, Inst inst, Fault fault) {
  const Type *array = fault.type;
  if (fault.kind == FAULT_NO_ARRAY_STRIDE)
    report(c, inst, RULE_EXPLICIT_LAYOUT_MISSING, "%T needs an ArrayStride decoration", array);
  else if (fault.kind == FAULT_ARRAY_STRIDE_ALIGNMENT)
    report(c, inst, RULE_EXPLICIT_LAYOUT_STRIDE_ALIGNMENT,
           "the ArrayStride of %T must be a multiple of %U, but is %U", array, fault.needed,
           fault.found);
  else
    report(c, inst, RULE_EXPLICIT_LAYOUT_STRIDE_SIZE,
           "the ArrayStride of %T must be at least %U to hold an element, but is %U", array,
           fault.needed, fault.found);
}

static void report_clash(Checker *c, Inst inst, Fault fault) {
  const uint32_t id = fault.type->id;
  if (fault.kind == FAULT_AFTER_RUNTIME_ARRAY)
    report(c, inst, RULE_EXPLICIT_LAYOUT_RUNTIME_ARRAY,
           "member %u of %I, at offset %U, lies after the start of the runtime array in member %u",
           fault.member, id, fault.found, fault.previous);
  else
    report(c, inst, RULE_EXPLICIT_LAYOUT_OVERLAP,
           "member %u of %I is at offset %U, but %smember %u takes the bytes up to offset %U",
           fault.member, id, fault.found, fault.kind == FAULT_IN_PADDING ? "with its padding " : "",
           fault.previous, fault.needed);
}

static void report_member_fault(Checker *c, Inst inst, Fault fault) {
  const uint32_t member = fault.member, id = fault.type->id;
  const Type *type = member_type(&c->types, fault.type, member);
  switch (fault.kind) {
  case FAULT_NO_OFFSET:
  case FAULT_NO_MATRIX_STRIDE:
  case FAULT_NO_MATRIX_ORDER:
    report(c, inst, RULE_EXPLICIT_LAYOUT_MISSING, "member %u of %I, which is %T, needs %s", member,
           id, type,
           fault.kind == FAULT_NO_OFFSET          ? "an Offset decoration"
           : fault.kind == FAULT_NO_MATRIX_STRIDE ? "a MatrixStride decoration above 0"
                                                  : "a RowMajor or ColMajor decoration");
    break;
  case FAULT_OFFSET_ALIGNMENT:
    report_vuid(c, inst, RULE_EXPLICIT_LAYOUT_OFFSET_ALIGNMENT, descriptor_vuid(type),
                "member %u of %I is %T, so its offset must be a multiple of %U, but is %U", member,
                id, type, fault.needed, fault.found);
    break;
  case FAULT_STRADDLE:
    report(c, inst, RULE_EXPLICIT_LAYOUT_STRADDLE,
           "member %u of %I is %T, and crosses a 16-byte boundary at offset %U of its block",
           member, id, type, fault.found);
    break;
  case FAULT_MATRIX_STRIDE_ALIGNMENT:
    report(c, inst, RULE_EXPLICIT_LAYOUT_STRIDE_ALIGNMENT,
           "the MatrixStride of member %u of %I must be a multiple of %U, but is %U", member, id,
           fault.needed, fault.found);
    break;
  case FAULT_MATRIX_STRIDE_SMALL:
    report(c, inst, RULE_EXPLICIT_LAYOUT_STRIDE_SIZE,
           "the MatrixStride of member %u of %I must be at least %U to hold a vector, but is %U",
           member, id, fault.needed, fault.found);
    break;
  default: report_clash(c, inst, fault);
  }
}

static void note_members(Checker *c, const Layouts *layouts, const Type *structure, uint32_t around,
                         LayoutRules rules) {
  const Inst nowhere = no_inst(c->module);
  const uint32_t count = structure->count;
  const uint32_t shown = count < MOST_MEMBERS_SHOWN ? count : MOST_MEMBERS_SHOWN;
  uint32_t first = around > shown / 2 ? around - shown / 2 : 0;
  if (first > count - shown) first = count - shown;
  if (shown < count)
    note(c, nowhere, "%I has %u members; these are the nearest", structure->id, count);
  for (uint32_t i = first; i < first + shown; i++) {
    const Member member = member_at(layouts, structure, i);
    const uint64_t size = member_size(layouts, &member);
    const uint32_t alignment = member_alignment(layouts, &member, rules);
    if (member.offset_spacing == SPACING_FIXED)
      note(c, nowhere, "member %u (%T): offset %u, size %U, alignment %u", i, member.type,
           member.offset, size, alignment);
    else
      note(c, nowhere, "member %u (%T): no fixed offset, size %U, alignment %u", i, member.type,
           size, alignment);
  }
}

static bool fits(Checker *c, const Layouts *layouts, const Type *type, LayoutRules rules) {
  const Member lone = lone_member(type);
  if (is_relaxed(rules) && layout_of(layouts, type)->straddles & 1) return false;
  return !find_layout_fault(layouts, c->arena, type, rules).kind &&
         (leaf_of(layouts, type)->kind != MATRIX ||
          !find_matrix_array_fault(layouts, &lone, rules).kind);
}

/* Names the mildest option under which the type is right. */
static void note_remedy(Checker *c, const Layouts *layouts, const LayoutUse *use, const Type *type,
                        bool needs_scalar) {
  const LayoutRules rules = use->rules;
  const LayoutRules relaxed = is_extended(rules) ? LAYOUT_RELAXED_EXTENDED : LAYOUT_RELAXED_BASE;
  const LayoutRules base = is_relaxed(rules) ? LAYOUT_RELAXED_BASE : LAYOUT_BASE;
  const char *flag = "scalar-block-layout", *feature = "scalarBlockLayout feature";
  if (rules == LAYOUT_SCALAR || !fits(c, layouts, type, LAYOUT_SCALAR)) return;
  if (!needs_scalar && !is_relaxed(rules) && fits(c, layouts, type, relaxed)) {
    flag = "relax-block-layout";
    feature = "VK_KHR_relaxed_block_layout extension, which is part of Vulkan 1.1,";
  } else if (!needs_scalar && is_extended(rules) && fits(c, layouts, type, base)) {
    flag = "uniform-buffer-standard-layout";
    feature = "uniformBufferStandardLayout feature";
  } else if (use->storage_class == StorageClass_Workgroup) {
    flag = "workgroup-scalar-block-layout";
    feature = "workgroupMemoryExplicitLayoutScalarBlockLayout feature";
  }
  note(c, no_inst(c->module), "Vulkan's %s allows this; pass --%s if the device enables it",
       feature, flag);
}

void report_layout_fault(Checker *c, const Layouts *layouts, const LayoutUse *use,
                         const Type *examined, Fault fault) {
  if (fault.type->traits & HAS_BROKEN_PART && has_errors(c)) return;
  const Inst inst = type_inst(&c->types, fault.type);
  if (fault.type->kind == STRUCT)
    report_member_fault(c, inst, fault);
  else
    report_array_fault(c, inst, fault);
  if (!c->findings.latest) return;
  if (examined->kind == STRUCT) note_members(c, layouts, examined, fault.member, use->rules);
  note(c, use->inst, "the %s layout rules apply, as it is used in the %E storage class",
       rule_set_names[use->rules], SPVK_KIND_StorageClass, use->storage_class);
  note_remedy(c, layouts, use, examined, fault.kind == FAULT_STRADDLE);
}
