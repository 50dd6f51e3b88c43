/* Locations, components and interpolation, where the default rules stop: in mesh stages, at high
 * locations, and inside arrays and blocks. */
#include "base/sort.h"
#include "validate/strict/vulkan_common.h"

#include "validate/strict/vulkan_locations.def"

enum {
  STAGES_BEFORE_MESHES = STAGE_VERTEX | STAGES_TESSELLATION | STAGE_GEOMETRY | STAGE_FRAGMENT,
  FIRST_STRICT_LOCATION = 4096 /* below it, a default rule finds overlaps in those stages */
};

/* Locations are numbered apart in each space. An Index or a Stream is in the top bits. */
enum { SPACE_OUTPUT = 1, SPACE_PATCH = 2, SPACE_BITS = 2 };

#define INTERPOLATION_BITS                                                                         \
  (decoration_bit(Decoration_Flat) | decoration_bit(Decoration_NoPerspective) |                    \
   decoration_bit(Decoration_Sample) | decoration_bit(Decoration_Centroid))

typedef struct {
  uint32_t space, variable;
  LocationSpan span;
  uint64_t interpolation; /* decoration bits */
} Claim;

typedef struct {
  Checker *c;
  const Locations *locations;
  bool *visited, *needs_flat; /* by type index */
  const EntryPoint *entry;
  Stages stage;
  LIST(Claim) list;
  Scratch sort_room;
} Claims;

static uint64_t interpolation_of(const Module *module, const Holder *holder) {
  const bool per_vertex = holds(module, holder, Decoration_PerVertexKHR);
  return (holder->kinds & INTERPOLATION_BITS) |
         (per_vertex ? decoration_bit(Decoration_PerVertexKHR) : 0);
}

static bool is_never_interpolated(const Module *module, const Holder *holder) {
  return holds(module, holder, Decoration_Flat) || holds(module, holder, Decoration_BuiltIn) ||
         holds(module, holder, Decoration_PerVertexKHR) ||
         holds(module, holder, Decoration_PerPrimitiveEXT) ||
         holds(module, holder, Decoration_ExplicitInterpAMD);
}

static void find_types_that_need_flat(const Claims *claims) {
  const Types *types = &claims->c->types;
  for (uint32_t i = 1; i < types->module->types.count; i++) {
    const Type *type = &types->all[i];
    bool needs = is_kind(type, INT_SCALAR) || is_sized(type, FLOAT_SCALAR, 64);
    if (is_kind(type, VECTOR | MATRIX | ARRAY))
      needs = claims->needs_flat[type_index(types, type->element)];
    for (uint32_t k = 0; type->kind == STRUCT && k < type->count && !needs; k++)
      needs = claims->needs_flat[type_index(types, member_type(types, type, k))] &&
              !is_never_interpolated(types->module, member_holder(types->module, type->id, k));
    claims->needs_flat[i] = needs;
  }
}

static void check_interpolation(const Claims *claims, Inst variable, const Holder *holder) {
  Checker *c = claims->c;
  const Type *type = variable_data_type(&c->types, variable);
  const bool is_input = variable.words[3] == StorageClass_Input;
  if (is_input && claims->stage == STAGE_FRAGMENT && !is_never_interpolated(c->module, holder) &&
      claims->needs_flat[type_index(&c->types, type)] && !is_kind(type, INTS | FLOAT_SCALAR))
    report_vuid(c, variable, RULE_INTERPOLATION_PARTS, 4744,
                "Fragment input %I is %T, whose integers or doubles cannot be interpolated; "
                "decorate it Flat",
                variable.words[2], type);
  const uint64_t qualifiers =
      type_locations(claims->locations, innermost_type(c, type))->member_kinds & INTERPOLATION_BITS;
  if (qualifiers && claims->stage == (is_input ? STAGE_VERTEX : STAGE_FRAGMENT))
    report_vuid(c, variable, RULE_INTERPOLATION_PARTS, is_input ? 6202 : 6201,
                "a member of %I is %E, but a %S %s is not interpolated", variable.words[2],
                SPVK_KIND_Decoration, lowest_bit(qualifiers), claims->stage,
                is_input ? "input" : "output");
}

static void check_component_arrays(const Claims *claims, Inst variable) {
  Checker *c = claims->c;
  const Type *type = variable_data_type(&c->types, variable);
  if (!is_kind(type, ARRAY) || !is_kind(type->element, ARRAY)) return;
  const bool is_input = variable.words[3] == StorageClass_Input;
  const Stages allowed = is_input ? STAGE_TESS_CONTROL | STAGE_GEOMETRY : STAGE_MESH_NV;
  if (!is_kind(type->element->element, SCALAR | VECTOR))
    report_vuid(c, variable, RULE_COMPONENT_NESTED_ARRAY, 10583,
                "Component goes through two levels of array at most, but %I is %T",
                variable.words[2], type);
  else if (!(claims->stage & allowed))
    report_vuid(c, variable, RULE_COMPONENT_NESTED_ARRAY, is_input ? 10584 : 10585,
                "%I is %T with a Component, which only a %S %s may be, but the stage is %S",
                variable.words[2], type, allowed, is_input ? "input" : "output", claims->stage);
}

static uint32_t space_of(const Claims *claims, Inst variable, const Holder *holder) {
  const Module *module = claims->c->module;
  const uint32_t patch = holds(module, holder, Decoration_Patch) ? SPACE_PATCH : 0;
  if (variable.words[3] == StorageClass_Input) return patch;
  const Decoration *apart = find_held(
      module, holder, claims->stage == STAGE_FRAGMENT ? Decoration_Index : Decoration_Stream);
  return SPACE_OUTPUT | patch | (apart ? apart->value << SPACE_BITS : 0);
}

static void claim(Claims *claims, Claim whole, const Holder *holder, const Type *type) {
  const Module *module = claims->c->module;
  /* A copy for each view shares the locations. */
  if (is_kind(type, ARRAY) && holds(module, holder, Decoration_PerViewNV)) type = type->element;
  whole.span = held_location_span(claims->locations, holder, type, 0);
  whole.interpolation |= interpolation_of(module, holder);
  LIST_ADD(claims->c->arena, claims->list, whole);
}

static void claim_variable(Claims *claims, Inst variable, const Holder *holder) {
  Checker *c = claims->c;
  const uint32_t id = variable.words[2];
  const Type *type = interface_type(&c->types, claims->stage, variable);
  const bool is_mesh = claims->stage & STAGES_MESH;
  if (holds(c->module, holder, Decoration_BuiltIn) || !type->kind ||
      holds(c->module, holder, Decoration_PerTaskNV) ||
      is_builtin_struct(c->module, innermost_type(c, type)))
    return;
  const Claim whole = {.space = space_of(claims, variable, holder),
                       .variable = id,
                       .interpolation = interpolation_of(c->module, holder)};
  if (holds(c->module, holder, Decoration_Location)) {
    claim(claims, whole, holder, type);
  } else if (type->kind == STRUCT && is_any_block(c->module, type)) {
    const uint32_t count = members_to_visit(c, claims->visited, type);
    for (uint32_t i = 0; i < count; i++) {
      const Holder *member = member_holder(c->module, type->id, i);
      if (holds(c->module, member, Decoration_Location))
        claim(claims, whole, member, member_type(&c->types, type, i));
      else if (is_mesh && !holds(c->module, member, Decoration_PerTaskNV))
        report_vuid(c, variable, RULE_LOCATION_MESH_MISSING, 4919,
                    "member %u of block %I needs a Location, since %I has none", i, type->id, id);
    }
  } else if (is_mesh) {
    report_vuid(c, variable, RULE_LOCATION_MESH_MISSING, type->kind == STRUCT ? 4917 : 4916,
                "%S variable %I needs a Location, since it is neither a built-in nor a block",
                claims->stage, id);
  }
}

static void report_shared(const Claims *claims, const Claim *earlier, const Claim *later,
                          uint32_t location, uint32_t component) {
  const bool is_output = later->space & SPACE_OUTPUT;
  const uint32_t vuid = claims->stage & STAGES_MESH       ? (is_output ? 8722 : 8721)
                        : claims->stage == STAGE_FRAGMENT ? (is_output ? 10587 : 10588)
                        : is_output                       ? 10586
                        : claims->stage == STAGE_VERTEX   ? 8721
                                                          : 10588;
  if (location < FIRST_STRICT_LOCATION && claims->stage & STAGES_BEFORE_MESHES) return;
  if (earlier->span.first < FIRST_STRICT_LOCATION && later->span.first < FIRST_STRICT_LOCATION &&
      claims->stage & STAGES_BEFORE_MESHES)
    return;
  report_vuid(claims->c, inst_at(claims->c->module, claims->entry->at), RULE_LOCATION_SHARED, vuid,
              "%I and %I both take component %u of location %u", earlier->variable, later->variable,
              component, location);
  note_definition(claims->c, earlier->variable);
}

static uint64_t end_of(const Claim *claim) {
  return (uint64_t)claim->span.first + claim->span.count;
}

static void check_interpolated_alike(const Claims *claims, const Claim *earlier,
                                     const Claim *later) {
  const uint32_t location = later->span.first;
  const uint64_t differences = earlier->interpolation ^ later->interpolation;
  if (!differences || location >= end_of(earlier) ||
      components_at(earlier->span, location) & components_at(later->span, location))
    return;
  const uint32_t kind = lowest_bit(differences);
  report(claims->c, inst_of(claims->c->module, later->variable), RULE_INTERPOLATION_SHARED_LOCATION,
         "%I and %I share location %u, but only one of them is %E", earlier->variable,
         later->variable, location, SPVK_KIND_Decoration,
         kind == 63 ? (uint32_t)Decoration_PerVertexKHR : kind);
  note_definition(claims->c, earlier->variable);
}

/* Sweeps the claims by their first locations. A lane is one component of the even locations, or of
 * the odd ones; each remembers the last claim on it. */
static void check_sharing(Claims *claims) {
  SortEntry *order = take_sort_room(claims->c->arena, &claims->sort_room, claims->list.count);
  if (!order) return;
  for (uint32_t i = 0; i < claims->list.count; i++)
    order[i] =
        (SortEntry){pair_key(claims->list.items[i].space, claims->list.items[i].span.first), i};
  sort_in_room(order, claims->list.count);
  const Claim *lanes[2][LOCATION_COMPONENTS] = {{NULL}}, *furthest = NULL;
  for (uint32_t i = 0; i < claims->list.count; i++) {
    const Claim *next = &claims->list.items[order[i].item];
    for (uint32_t step = 0; step < 2; step++) {
      const uint32_t location = next->span.first + step;
      for (uint32_t bits = components_at(next->span, location); bits; bits &= bits - 1) {
        const Claim **lane = &lanes[location % 2][lowest_bit(bits)];
        if (*lane && (*lane)->space == next->space && components_at((*lane)->span, location))
          report_shared(claims, *lane, next, location, lowest_bit(bits));
        *lane = next;
      }
    }
    if (claims->stage != STAGE_FRAGMENT || next->space) continue;
    if (furthest) check_interpolated_alike(claims, furthest, next);
    if (!furthest || end_of(next) > end_of(furthest)) furthest = next;
  }
}

void check_strict_locations(Checker *c) {
  if (!c->vulkan) return;
  const Interface *interfaces = interfaces_of(c);
  Claims claims = {.c = c,
                   .locations = locations_of(c),
                   .visited = ARENA_NEW(c->arena, bool, c->module->types.count),
                   .needs_flat = ARENA_NEW(c->arena, bool, c->module->types.count)};
  if (!interfaces || !claims.locations || !claims.visited || !claims.needs_flat) return;
  find_types_that_need_flat(&claims);
  for (uint32_t i = 0; i < c->module->entry_points.count; i++) {
    claims.entry = &c->module->entry_points.items[i];
    claims.stage = stage_of_model(claims.entry->model);
    claims.list.count = 0;
    if (!(claims.stage & (STAGES_BEFORE_MESHES | STAGES_MESH))) continue;
    for (uint32_t k = 0; k < interfaces[i].count; k++) {
      const Inst variable = inst_at(c->module, interfaces[i].variables[k]);
      const Holder *holder = holder_of(c->module, variable.words[2]);
      if (!is_input_or_output(variable.words[3])) continue;
      if (holds(c->module, holder, Decoration_Component)) check_component_arrays(&claims, variable);
      check_interpolation(&claims, variable, holder);
      claim_variable(&claims, variable, holder);
    }
    if (claims.list.count > 1) check_sharing(&claims);
  }
}
