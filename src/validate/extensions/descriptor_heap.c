#include "validate/extensions/descriptor_heap.h"

#include "validate/core/memory.h"

void check_descriptor_load(Checker *c, Inst inst, const Type *data) {
  if (!is_kind(data, SAMPLER | IMAGE | ACCELERATION_STRUCTURE)) return;
  const Inst base = base_pointer(c, inst.words[3]);
  if (!is_variable(base.opcode) || base.words[3] == StorageClass_Function ||
      base.words[3] == StorageClass_Private)
    return;
  const uint32_t variable = base.words[2];
  const uint32_t heap = data->kind == SAMPLER ? BuiltIn_SamplerHeapEXT : BuiltIn_ResourceHeapEXT;
  if (is_built_in(c, variable, heap) ||
      has_decoration(c->module, variable, Decoration_DescriptorSet) ||
      has_decoration(c->module, variable, Decoration_Binding))
    return;
  report_vuid(c, inst, RULE_HEAP_DESCRIPTOR_SOURCE,
              data->kind == SAMPLER ? 11336
              : data->kind == IMAGE ? 11337
                                    : 11339,
              "%N reads %T from %I, which has no binding and is not the %E built-in", data,
              variable, SPVK_KIND_BuiltIn, heap);
  note_definition(c, variable);
}

void check_buffer_pointer(Checker *c, Inst inst) {
  const Type *result = expect_result(c, inst, POINTER);
  if (result->storage_class != StorageClass_Uniform &&
      result->storage_class != StorageClass_StorageBuffer)
    report(c, inst, RULE_HEAP_BUFFER_STORAGE_CLASS,
           "%N must point to Uniform or StorageBuffer, but its result is %T", result);
  const Inst base = base_pointer(c, inst.words[3]);
  if (!is_variable(base.opcode) || !is_built_in(c, base.words[2], BuiltIn_ResourceHeapEXT))
    report_vuid(c, inst, RULE_HEAP_DESCRIPTOR_SOURCE, 0,
                "%O must point into the ResourceHeapEXT built-in, but comes from %I", 3,
                result_id(base));
}
