/* Variables: where they live, what they may hold there, and how they start out. */
#include "validate/core/memory.h"
#include "validate/core/small_types.h"
#include "validate/vulkan/variable_types.h"

#include "validate/core/variables.def"

static bool is_private(uint32_t storage_class) {
  return storage_class == StorageClass_Function || storage_class == StorageClass_Private;
}

/* Like SPIRV-Tools, this counts the local variables of all functions together. */
static void count_variable(Checker *c, Inst inst) {
  const bool local = inst.words[3] == StorageClass_Function;
  const uint32_t limit =
      c->options->limits[local ? SPVK_LIMIT_LOCAL_VARIABLES : SPVK_LIMIT_GLOBAL_VARIABLES];
  uint32_t *count = local ? &c->memory->local_count : &c->memory->global_count;
  if (UNLIKELY((*count)++ == limit))
    report(c, inst, RULE_LIMIT_VARIABLES,
           "the module has more than %u %s variables; --max-%s-variables raises the limit", limit,
           local ? "local" : "global", local ? "local" : "global");
}

static void check_storage_class(Checker *c, Inst inst, const Type *pointer) {
  const uint32_t storage_class = inst.words[3];
  if (storage_class == StorageClass_Generic || storage_class == StorageClass_PhysicalStorageBuffer)
    report(c, inst, RULE_VARIABLE_STORAGE_CLASS,
           "%E is a storage class for pointers only, but variable %I has it",
           SPVK_KIND_StorageClass, storage_class, inst.words[2]);
  else if (c->function && storage_class != StorageClass_Function &&
           first_time(c, RULE_VARIABLE_SCOPE, c->function))
    report(c, inst, RULE_VARIABLE_SCOPE,
           "%I is in a function, so its storage class must be Function, but is %E", inst.words[2],
           SPVK_KIND_StorageClass, storage_class);
  else if (!c->function && storage_class == StorageClass_Function &&
           first_time(c, RULE_VARIABLE_SCOPE, 0))
    report(c, inst, RULE_VARIABLE_SCOPE,
           "%I has the Function storage class, but is outside any function", inst.words[2]);
  else if (storage_class != pointer->storage_class)
    report(c, inst, RULE_VARIABLE_STORAGE_CLASS, "%I has the %E storage class, but its type is %T",
           inst.words[2], SPVK_KIND_StorageClass, storage_class, pointer);
}

static bool takes_initializer(const Checker *c, uint32_t storage_class) {
  if (c->vulkan)
    return is_private(storage_class) || storage_class == StorageClass_Output ||
           storage_class == StorageClass_Workgroup;
  return storage_class != StorageClass_Input &&
         storage_class != StorageClass_HitObjectAttributeNV &&
         storage_class != StorageClass_HitObjectAttributeEXT &&
         storage_class != StorageClass_TaskPayloadWorkgroupEXT;
}

static void check_initializer(Checker *c, Inst inst, uint32_t word, const Type *data) {
  const Inst value = inst_of(c->module, inst.words[word]);
  const bool is_global = is_variable(value.opcode) && value.words[3] != StorageClass_Function;
  if (!is_global && !opcode_is(value.opcode, CLASS(CONSTANT))) {
    report(c, inst, RULE_VARIABLE_INITIALIZER,
           "%O must be a constant or a global variable, but comes from %P%s", word, value.opcode,
           is_variable(value.opcode) ? " in a function" : "");
    note_definition(c, inst.words[word]);
  }
  expect_operand_is(c, inst, word, data, "the type that the variable holds");
  if (!takes_initializer(c, inst.words[3]))
    report_vuid(c, inst, RULE_VARIABLE_INITIALIZER_STORAGE_CLASS, 4651,
                "%I has an initializer, which the %E storage class does not take", inst.words[2],
                SPVK_KIND_StorageClass, inst.words[3]);
  else if (c->vulkan && inst.words[3] == StorageClass_Workgroup && value.opcode != OpConstantNull)
    report_vuid(
        c, inst, RULE_VARIABLE_INITIALIZER_STORAGE_CLASS, 4734,
        "Vulkan can only zero a Workgroup variable, so %O must be OpConstantNull, but is %P", word,
        value.opcode);
}

static void check_bools(Checker *c, Inst inst, const Type *data) {
  switch (inst.words[3]) {
  case StorageClass_Function:
  case StorageClass_Private:
  case StorageClass_Workgroup:
  case StorageClass_CrossWorkgroup:
  case StorageClass_UniformConstant:
  case StorageClass_RayPayloadKHR:
  case StorageClass_IncomingRayPayloadKHR:
  case StorageClass_HitAttributeKHR:
  case StorageClass_CallableDataKHR:
  case StorageClass_IncomingCallableDataKHR:
  case StorageClass_HitObjectAttributeNV:
  case StorageClass_HitObjectAttributeEXT:
  case StorageClass_TaskPayloadWorkgroupEXT:
  case StorageClass_NodePayloadAMDX: break;
  case StorageClass_Input:
  case StorageClass_Output:
    if (!has_decoration(c->module, inst.words[2], Decoration_BuiltIn) &&
        contents_of(c, data).user_bool)
      report(c, inst, RULE_VARIABLE_BOOL,
             "%E variable %I holds a Boolean, but is no built-in; use an integer",
             SPVK_KIND_StorageClass, inst.words[3], inst.words[2]);
    break;
  default:
    report_vuid(c, inst, RULE_VARIABLE_BOOL, 0,
                "%I holds a Boolean, which has no representation in %E memory; use an integer",
                inst.words[2], SPVK_KIND_StorageClass, inst.words[3]);
  }
}

static void check_held_pointer(Checker *c, Inst inst, const Type *data) {
  const Type *pointer = c->memory->restricted ? contents_of(c, data).pointer : NULL;
  if (!pointer) return;
  require_variable_pointer(c, inst, pointer, "hold");
  if (!is_private(inst.words[3])) {
    report(c, inst, RULE_VARIABLE_HOLDS_POINTER,
           "%I holds a logical pointer, so it must be Function or Private, but is %E",
           inst.words[2], SPVK_KIND_StorageClass, inst.words[3]);
    note_legalization(c);
  }
}

/* What in a type keeps it out of shared memory, or NULL. */
static const char *private_part(Checker *c, const Type *data) {
  if (data->reaches & HAS_COOP_MATRIX) return "a cooperative matrix";
  if (c->vulkan && declares(c, Capability_CooperativeVectorNV) &&
      !declares(c, Capability_LongVectorEXT) && contents_of(c, data).id_vector)
    return "a cooperative vector";
  if (data->traits & HAS_MICRO_FLOAT && contents_of(c, data).packed_float)
    return "a float of under 8 bits";
  return NULL;
}

static void check_data(Checker *c, Inst inst, const Type *data) {
  if (data->contains & BOOL_SCALAR) check_bools(c, inst, data);
  if (data->traits & HAS_LOGICAL_POINTER) check_held_pointer(c, inst, data);
  if (data->reaches & c->storage_traits) check_small_variable(c, inst, data);
  const char *part = is_private(inst.words[3]) ? NULL : private_part(c, data);
  if (part)
    report(c, inst, RULE_VARIABLE_PRIVATE_TYPE,
           "%I holds %s, so it must be Function or Private, but is %E", inst.words[2], part,
           SPVK_KIND_StorageClass, inst.words[3]);
  if (c->vulkan) check_vulkan_variable(c, inst, data);
}

void check_variable(Checker *c, Inst inst) {
  count_variable(c, inst);
  const Def *def = def_of(c->module, inst.words[2]);
  if (c->function && inst.count == 4 && inst.words[3] == StorageClass_Function &&
      c->memory->plain[def->type] & PLAIN_LOCAL && !def->holder)
    return;
  const Type *pointer = expect_result(c, inst, TYPED_POINTER);
  check_storage_class(c, inst, pointer);
  if (inst.count > 4) check_initializer(c, inst, 4, pointer->element);
  check_data(c, inst, pointer->element);
}

COLD void check_untyped_variable(Checker *c, Inst inst) {
  const Type *data = variable_data_type(&c->types, inst);
  count_variable(c, inst);
  check_storage_class(c, inst, expect_result(c, inst, UNTYPED_POINTER));
  if (inst.count > 5) check_initializer(c, inst, 5, data);
  if (data->kind) {
    check_data(c, inst, data);
  } else if (inst.count > 4) {
    report(c, inst, RULE_VARIABLE_DATA_TYPE, "%O must be a type, but is %P", 4,
           opcode_of(c->module, inst.words[4]));
  } else if (is_private(inst.words[3]) || inst.words[3] == StorageClass_Workgroup) {
    report(c, inst, RULE_VARIABLE_DATA_TYPE, "%I allocates %E memory, so it needs a data type",
           inst.words[2], SPVK_KIND_StorageClass, inst.words[3]);
  } else if (c->vulkan) {
    check_vulkan_typeless_variable(c, inst);
  }
}
