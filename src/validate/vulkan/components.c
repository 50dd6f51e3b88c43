/* The Component decoration: what it may go on, and which values fit. */
#include "validate/core/interfaces.h"
#include "validate/expect.h"

#include "validate/vulkan/components.def"

static void check_component(Checker *c, Inst target, const Type *held, uint32_t first) {
  const Locations *locations = c->vulkan ? locations_of(c) : NULL;
  if (!locations || !held->kind) return;
  const Type *type = type_locations(locations, held)->innermost;
  const uint64_t count = component_count(type);
  const bool is_wide = type->width == 64;
  if (!is_kind(type, INTS | FLOATS))
    report_vuid(c, target, RULE_COMPONENT_TYPE, 10583,
                "Component is for scalars and vectors of numbers, but is on %T", held);
  else if (first >= LOCATION_COMPONENTS)
    report_vuid(c, target, RULE_COMPONENT_RANGE, 4920, "Component must be 0 to 3, but is %u",
                first);
  else if (is_wide && count > LOCATION_COMPONENTS)
    report_vuid(c, target, RULE_COMPONENT_TYPE, 7703,
                "%T takes more than one location, so it cannot have a Component", type);
  else if (is_wide && first % 2)
    report_vuid(c, target, RULE_COMPONENT_RANGE, 4923,
                "%T must start at Component 0 or 2, but starts at %u", type, first);
  else if (first + count > LOCATION_COMPONENTS)
    report_vuid(c, target, RULE_COMPONENT_RANGE, is_wide ? 4922 : 4921,
                "%T takes components %u to %U, but a location ends at 3", type, first,
                first + count - 1);
}

static void check_object(Checker *c, Inst target, uint32_t first) {
  const Type *pointer = result_type(c, target);
  if (is_variable(target.opcode) && is_kind(pointer, POINTER) &&
      !is_input_or_output(pointer->storage_class))
    report(c, target, RULE_COMPONENT_STORAGE_CLASS,
           "Component is for Input and Output, but %I is in %E", target.words[2],
           SPVK_KIND_StorageClass, pointer->storage_class);
  check_component(
      c, target,
      is_variable(target.opcode) ? variable_data_type(&c->types, target) : pointer->element, first);
}

void check_components(Checker *c) {
  const Module *module = c->module;
  uint64_t kinds = 0;
  for (uint32_t i = 0; i < module->holders.count; i++) kinds |= module->holders.items[i].kinds;
  if (!(kinds & decoration_bit(Decoration_Component))) return;
  for (uint32_t i = 0; i < module->decorated.count; i++) {
    const uint32_t id = module->decorated.items[i];
    const Inst target = inst_of(module, id);
    const Decoration *component = find_decoration(module, id, Decoration_Component);
    if (component && (is_variable(target.opcode) || target.opcode == OpFunctionParameter))
      check_object(c, target, component->value);
    const Type *type = type_named(&c->types, id);
    for (uint32_t k = 0; type->kind == STRUCT && k < type->count; k++) {
      component = find_member_decoration(module, id, k, Decoration_Component);
      if (component) check_component(c, target, member_type(&c->types, type, k), component->value);
    }
  }
}
