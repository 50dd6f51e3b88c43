/* Interpolation and components where the default rules stop: inside arrays and blocks. */
#include "validate/strict/vulkan_common.h"
#include "validate/vulkan/location_claims.h"

#include "validate/strict/vulkan_interpolation.def"

typedef struct {
  Checker *c;
  const Locations *locations;
  bool *needs_flat; /* by type index */
  Stages stage;
} Listing;

static bool is_never_interpolated(const Module *module, const Holder *holder) {
  return holds(module, holder, Decoration_Flat) || holds(module, holder, Decoration_BuiltIn) ||
         holds(module, holder, Decoration_PerVertexKHR) ||
         holds(module, holder, Decoration_PerPrimitiveEXT) ||
         holds(module, holder, Decoration_ExplicitInterpAMD);
}

static void find_types_that_need_flat(const Listing *listing) {
  const Types *types = &listing->c->types;
  for (uint32_t i = 1; i < types->module->types.count; i++) {
    const Type *type = &types->all[i];
    bool needs = is_kind(type, INT_SCALAR) || is_sized(type, FLOAT_SCALAR, 64);
    if (is_kind(type, VECTOR | MATRIX | ARRAY))
      needs = listing->needs_flat[type_index(types, type->element)];
    for (uint32_t k = 0; type->kind == STRUCT && k < type->count && !needs; k++)
      needs = listing->needs_flat[type_index(types, member_type(types, type, k))] &&
              !is_never_interpolated(types->module, member_holder(types->module, type->id, k));
    listing->needs_flat[i] = needs;
  }
}

static void check_interpolation(const Listing *listing, Inst variable, const Holder *holder) {
  Checker *c = listing->c;
  const Type *type = variable_data_type(&c->types, variable);
  const bool is_input = variable.words[3] == StorageClass_Input;
  if (is_input && listing->stage == STAGE_FRAGMENT && !is_never_interpolated(c->module, holder) &&
      listing->needs_flat[type_index(&c->types, type)] && !is_kind(type, INTS | FLOAT_SCALAR))
    report_vuid(c, variable, RULE_INTERPOLATION_PARTS, 4744,
                "Fragment input %I is %T, whose integers or doubles cannot be interpolated; "
                "decorate it Flat",
                variable.words[2], type);
  const uint64_t qualifiers =
      type_locations(listing->locations, innermost_type(c, type))->member_kinds &
      INTERPOLATION_BITS;
  if (qualifiers && listing->stage == (is_input ? STAGE_VERTEX : STAGE_FRAGMENT))
    report_vuid(c, variable, RULE_INTERPOLATION_PARTS, is_input ? 6202 : 6201,
                "a member of %I is %E, but a %S %s is not interpolated", variable.words[2],
                SPVK_KIND_Decoration, lowest_bit(qualifiers), listing->stage,
                is_input ? "input" : "output");
}

static void check_component_arrays(const Listing *listing, Inst variable) {
  Checker *c = listing->c;
  const Type *type = variable_data_type(&c->types, variable);
  if (!is_kind(type, ARRAY) || !is_kind(type->element, ARRAY)) return;
  const bool is_input = variable.words[3] == StorageClass_Input;
  const Stages allowed = is_input ? STAGE_TESS_CONTROL | STAGE_GEOMETRY : STAGE_MESH_NV;
  if (!is_kind(type->element->element, SCALAR | VECTOR))
    report_vuid(c, variable, RULE_COMPONENT_NESTED_ARRAY, 10583,
                "Component goes through two levels of array at most, but %I is %T",
                variable.words[2], type);
  else if (!(listing->stage & allowed))
    report_vuid(c, variable, RULE_COMPONENT_NESTED_ARRAY, is_input ? 10584 : 10585,
                "%I is %T with a Component, which only a %S %s may be, but the stage is %S",
                variable.words[2], type, allowed, is_input ? "input" : "output", listing->stage);
}

void check_strict_interpolation(Checker *c) {
  if (!c->vulkan) return;
  const Interface *interfaces = interfaces_of(c);
  Listing listing = {c, locations_of(c), ARENA_NEW(c->arena, bool, c->module->types.count), 0};
  if (!interfaces || !listing.locations || !listing.needs_flat) return;
  find_types_that_need_flat(&listing);
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    listing.stage = stage_of_model(c->module->entry_points.items[i].model);
    if (!(listing.stage & (STAGES_BEFORE_MESHES | STAGES_MESH))) continue;
    for (uint32_t k = 0; k < interfaces[i].count; k++) {
      const Inst variable = inst_at(c->module, interfaces[i].variables[k]);
      const Holder *holder = holder_of(c->module, variable.words[2]);
      if (!is_input_or_output(variable.words[3])) continue;
      if (holds(c->module, holder, Decoration_Component))
        check_component_arrays(&listing, variable);
      check_interpolation(&listing, variable, holder);
    }
  }
}
