/* What OpenCL asks of kernels, their arguments, and the built-ins and images that they declare. */
#include "validate/core/image_types.h"
#include "validate/strict/core_walk.h"

#include "validate/strict/opencl_kernels.def"

static void check_entry(Checker *c, const EntryPoint *entry) {
  const Inst inst = inst_at(c->module, entry->at);
  if (entry->model != ExecutionModel_Kernel)
    report(c, inst, RULE_OPENCL_EXECUTION_MODEL, "OpenCL runs only kernels, but \"%s\" is %E",
           entry->name, SPVK_KIND_ExecutionModel, entry->model);
  if (c->calls.recursive[entry->function])
    report(c, inst, RULE_OPENCL_RECURSION,
           "kernel \"%s\" reaches a function that calls itself, which OpenCL does not allow",
           entry->name);
}

static bool is_by_value(const Checker *c, uint32_t parameter) {
  FOR_EACH_DECORATION(decoration, c->module, holder_of(c->module, parameter))
    if (decoration->kind == Decoration_FuncParamAttr &&
        decoration->value == FunctionParameterAttribute_ByVal)
      return true;
  return false;
}

/* The environment's list of members leaves out arrays, but OpenCL C has them, and the host too. */
static bool is_plain_data(const Type *type) {
  return !(type->contains & ~(Kinds)(INTS | FLOATS | STRUCT | SIZED_ARRAY | POINTER));
}

static bool host_can_point_into(uint32_t storage_class) {
  return storage_class == StorageClass_CrossWorkgroup || storage_class == StorageClass_Workgroup ||
         storage_class == StorageClass_UniformConstant ||
         storage_class == StorageClass_DeviceOnlyINTEL ||
         storage_class == StorageClass_HostOnlyINTEL;
}

static bool host_can_pass(const Checker *c, Inst parameter, const Type *type) {
  /* This is how compilers spell a struct that is passed by value. */
  if (type->storage_class == StorageClass_Function && is_by_value(c, parameter.words[2]))
    return is_plain_data(type->element);
  if (is_kind(type, POINTER)) return host_can_point_into(type->storage_class);
  if (is_kind(type, INTS | FLOATS | STRUCT)) return is_plain_data(type);
  return is_kind(type, IMAGE | SAMPLER) || type->opcode == OpTypePipe ||
         type->opcode == OpTypeQueue;
}

static void check_argument(Checker *c, Inst inst) {
  const Type *type = result_type(c, inst);
  if (c->module->functions.items[c->function].first_entry_point && !host_can_pass(c, inst, type))
    report(c, inst, RULE_OPENCL_KERNEL_ARGUMENT, "the host cannot pass %T to a kernel%s", type,
           is_kind(type, POINTER) ? "; point into CrossWorkgroup, Workgroup or UniformConstant"
                                  : "");
}

/* It is all zeros for a built-in on which OpenCL has no word. */
static Shape built_in_shape(const Checker *c, uint32_t built_in) {
  switch (built_in) {
  case BuiltIn_GlobalSize:
  case BuiltIn_GlobalInvocationId:
  case BuiltIn_GlobalOffset:
  case BuiltIn_WorkgroupSize:
  case BuiltIn_EnqueuedWorkgroupSize:
  case BuiltIn_LocalInvocationId:
  case BuiltIn_NumWorkgroups:
  case BuiltIn_WorkgroupId: return (Shape){INT_VECTOR, address_width(c), 3};
  case BuiltIn_GlobalLinearId:
  case BuiltIn_LocalInvocationIndex: return (Shape){INT_SCALAR, address_width(c), 1};
  case BuiltIn_WorkDim:
  case BuiltIn_SubgroupSize:
  case BuiltIn_SubgroupMaxSize:
  case BuiltIn_NumSubgroups:
  case BuiltIn_NumEnqueuedSubgroups:
  case BuiltIn_SubgroupId:
  case BuiltIn_SubgroupLocalInvocationId: return (Shape){INT_SCALAR, 32, 1};
  case BuiltIn_SubgroupEqMask:
  case BuiltIn_SubgroupGeMask:
  case BuiltIn_SubgroupGtMask:
  case BuiltIn_SubgroupLeMask:
  case BuiltIn_SubgroupLtMask: return (Shape){INT_VECTOR, 32, 4};
  default: return (Shape){0, 0, 0};
  }
}

static void check_built_in(Checker *c, Inst variable) {
  const Decoration *built_in = find_decoration(c->module, variable.words[2], Decoration_BuiltIn);
  if (!built_in) return;
  const Shape shape = built_in_shape(c, built_in->value);
  const Type *type = variable_data_type(&c->types, variable);
  if (variable.words[3] != StorageClass_Input)
    report(c, variable, RULE_OPENCL_BUILTIN, "in OpenCL, the built-in %E must be in Input, not %E",
           SPVK_KIND_BuiltIn, built_in->value, SPVK_KIND_StorageClass, variable.words[3]);
  else if (shape.width && type->kind && !has_shape(type, shape))
    report(c, variable, RULE_OPENCL_BUILTIN,
           "in OpenCL, the built-in %E must be %u integer%s of %u bits, but is %T",
           SPVK_KIND_BuiltIn, built_in->value, (uint32_t)shape.count, shape.count > 1 ? "s" : "",
           (uint32_t)shape.width, type);
}

static void check_image(Checker *c, Inst inst) {
  const Image *image = (const Image *)inst.words;
  const char *need = !has_dim(image, DIM_1D | DIM_2D | DIM_3D | DIM_BUFFER)
                         ? "the Dim 1D, 2D, 3D or Buffer"
                     : image->depth > (image->dim == Dim_2D) ? "Depth 0, or 1 if it is 2D"
                     : image->format != ImageFormat_Unknown  ? "the format Unknown"
                                                             : NULL;
  if (need) report(c, inst, RULE_OPENCL_IMAGE_TYPE, "in OpenCL, an image must have %s", need);
}

static void visit(Checker *c, Inst inst) {
  switch (inst.opcode) {
  case OpFunctionParameter: check_argument(c, inst); break;
  case OpVariable:
  case OpUntypedVariableKHR: check_built_in(c, inst); break;
  case OpTypeImage: check_image(c, inst); break;
  default: break;
  }
}

void check_opencl_kernels(Checker *c) {
  /* A shader has been refused as a whole, and each of its parts would be too. */
  if (!c->opencl || (has_errors(c) && !declares(c, Capability_Kernel))) return;
  for (uint32_t i = 0; i < c->module->entry_points.count; i++)
    check_entry(c, &c->module->entry_points.items[i]);
  walk_sound_instructions(c, visit);
}
