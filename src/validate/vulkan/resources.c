/* What Vulkan asks of the variables that the application binds: buffers, images, push constants. */
#include "validate/core/memory.h"

#include "validate/vulkan/resources.def"

/* The decorations of a struct and of the structs that are directly in it, at any depth. */
static uint64_t nested_decorations(Checker *c, const Type *structure) {
  static const char key = 0;
  uint64_t **kept = kept_state(c, &key, sizeof *kept);
  if (kept && !*kept && (*kept = ARENA_NEW(c->arena, uint64_t, c->module->types.count))) {
    for (uint32_t i = 1; i < c->module->types.count; i++) {
      const Type *type = &c->types.all[i];
      if (type->kind != STRUCT) continue;
      (*kept)[i] = holder_of(c->module, type->id)->kinds;
      for (uint32_t k = 0; k < type->count; k++)
        (*kept)[i] |= (*kept)[type_index(&c->types, member_type(&c->types, type, k))];
    }
  }
  return kept && *kept ? (*kept)[type_index(&c->types, structure)] : 0;
}

static void check_resource_block(Checker *c, Inst variable) {
  const uint32_t storage_class = variable.words[3];
  const Type *type = without_descriptor_array(variable_data_type(&c->types, variable));
  const bool is_uniform = storage_class == StorageClass_Uniform;
  if (type->kind != STRUCT) return;
  if (is_buffer_block(c->module, type) ? is_uniform : is_plain_block(c->module, type)) return;
  /* SPIRV-Tools is content with the decoration on any struct inside this one. */
  const uint64_t nested = nested_decorations(c, type);
  const bool holds_block = nested & decoration_bit(Decoration_BufferBlock)
                               ? is_uniform
                               : nested & decoration_bit(Decoration_Block);
  report_vuid(c, type_inst(&c->types, type),
              holds_block ? RULE_RESOURCE_BLOCK_STRICT : RULE_RESOURCE_BLOCK,
              is_uniform ? 6676 : 6675,
              "%I is in the %E storage class, so its struct %I needs a Block%s decoration",
              variable.words[2], SPVK_KIND_StorageClass, storage_class, type->id,
              is_uniform                         ? " or BufferBlock"
              : is_buffer_block(c->module, type) ? ", not a BufferBlock,"
                                                 : "");
  note_definition(c, variable.words[2]);
}

static void check_binding(Checker *c, Inst variable) {
  const Holder *holder = holder_of(c->module, variable.words[2]);
  const bool has_set = holds(c->module, holder, Decoration_DescriptorSet);
  const bool has_binding = holds(c->module, holder, Decoration_Binding);
  if (LIKELY(has_set && has_binding)) return;
  if (variable.opcode == OpUntypedVariableKHR && is_descriptor_heap(c, variable.words[2])) return;
  report(c, variable, RULE_RESOURCE_BINDING, "%I is in the %E storage class, so it needs %s",
         variable.words[2], SPVK_KIND_StorageClass, variable.words[3],
         has_set       ? "a Binding decoration"
         : has_binding ? "a DescriptorSet decoration"
                       : "DescriptorSet and Binding decorations");
}

/* Two distinct push constant variables, or fewer and then zeros. */
typedef struct {
  uint32_t first, second;
} PushConstants;

static void add_push_constant(const Checker *c, PushConstants *found, uint32_t id) {
  const Inst variable = inst_of(c->module, id);
  if (!is_variable(variable.opcode) || variable.words[3] != StorageClass_PushConstant) return;
  if (!found->first) found->first = id;
  if (!found->second && id != found->first) found->second = id;
}

/* By function index: what it and its callees use. NULL if memory ran out. */
static const PushConstants *push_constants_used(Checker *c) {
  const Module *module = c->module;
  PushConstants *used = ARENA_NEW(c->arena, PushConstants, module->functions.count);
  if (!used) return NULL;
  for (uint32_t i = 0; i < c->global_uses.count; i++)
    add_push_constant(c, &used[c->global_uses.items[i].function], c->global_uses.items[i].variable);
  for (uint32_t i = 0; i + 1 < module->functions.count; i++) {
    const uint32_t caller = c->calls.order[i];
    const Function *function = &module->functions.items[caller];
    for (uint32_t call = 0; call < function->call_count; call++) {
      const PushConstants below = used[callee_of(module, function->first_call + call)];
      add_push_constant(c, &used[caller], below.first);
      add_push_constant(c, &used[caller], below.second);
    }
  }
  return used;
}

static void check_push_constant_count(Checker *c) {
  const PushConstants *used = push_constants_used(c);
  for (uint32_t i = 0; used && i < c->module->entry_points.count; i++) {
    const EntryPoint *entry = &c->module->entry_points.items[i];
    const PushConstants found = used[entry->function];
    if (!found.second) continue;
    report(c, inst_of(c->module, found.second), RULE_RESOURCE_PUSH_CONSTANT_COUNT,
           "entry point \"%s\" may use one push constant block, but uses both %I and %I",
           entry->name, found.first, found.second);
    note_definition(c, found.first);
  }
}

void check_resources(Checker *c) {
  if (!c->vulkan) return;
  uint32_t push_constants = 0;
  for (uint32_t i = 0; i < c->module->variables.count; i++) {
    const Inst variable = inst_at(c->module, c->module->variables.items[i]);
    const uint32_t storage_class = variable.words[3];
    if (has_errors(c) && type_named(&c->types, variable.words[1])->storage_class != storage_class)
      continue;
    const bool is_buffer =
        storage_class == StorageClass_Uniform || storage_class == StorageClass_StorageBuffer;
    push_constants += storage_class == StorageClass_PushConstant;
    if (is_buffer || storage_class == StorageClass_PushConstant) check_resource_block(c, variable);
    if (is_buffer || storage_class == StorageClass_UniformConstant) check_binding(c, variable);
  }
  if (push_constants > 1 && !declares(c, Capability_PushConstantBanksNV))
    check_push_constant_count(c);
}
