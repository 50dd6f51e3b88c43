/* The inputs and outputs of Vulkan's stages: their locations, components and interpolation. */
#include "base/sort.h"
#include "validate/core/interfaces.h"

#include "validate/vulkan/stage_variables.def"

enum {
  STAGES_WITH_LOCATIONS = STAGE_VERTEX | STAGES_TESSELLATION | STAGE_GEOMETRY | STAGE_FRAGMENT,
  LOCATION_LIMIT = 4096 /* no device has this many, so overlaps from here on are not looked for */
};

/* Locations are numbered apart in each space. The stream of a geometry output is in the top bits.
 */
enum { SPACE_OUTPUT = 1, SPACE_TILE = 2, SPACE_PATCH = 4, SPACE_INDEX_ONE = 8, SPACE_BITS = 4 };

typedef struct {
  uint64_t space;
  LocationSpan span;
  uint32_t variable;
  uint32_t row; /* for an array of arrays of one-location values: an inner array's locations */
} Claim;

/* A run of Claims.block_spans. */
typedef struct {
  uint32_t first, count;
  bool known;
} BlockSpans;

typedef struct {
  Checker *c;
  const EntryPoint *entry;
  Stages stage;
  LIST(Claim) list;    /* of this entry point */
  uint64_t touched[2]; /* for inputs and outputs: a bit for each of the first locations */
  bool may_overlap;
  const Locations *locations;
  BlockSpans *blocks; /* by type index, since many entry points may list a block */
  LIST(LocationSpan) block_spans;
  Scratch sort_room;
} Claims;

static void claim(Claims *claims, uint64_t space, LocationSpan span, uint32_t variable,
                  uint32_t row) {
  if (span.first >= LOCATION_LIMIT || !span.count) return;
  if (span.count > LOCATION_LIMIT - span.first) span.count = LOCATION_LIMIT - span.first;
  const uint64_t bits =
      span.first + span.count < 64 ? (((uint64_t)1 << span.count) - 1) << span.first : UINT64_MAX;
  claims->may_overlap |= (claims->touched[space & SPACE_OUTPUT] & bits) != 0;
  claims->touched[space & SPACE_OUTPUT] |= bits;
  LIST_ADD(claims->c->arena, claims->list, (Claim){space, span, variable, row});
}

/* Whether `later` lies between the starts of the inner arrays of `earlier`. */
static bool is_within_row(const Claim *earlier, const Claim *later) {
  if (!earlier->row) return false;
  const uint32_t offset = (later->span.first - earlier->span.first) % earlier->row;
  const uint64_t next_row = (uint64_t)later->span.first - offset + earlier->row;
  return offset && (next_row >= later->span.first + later->span.count ||
                    next_row >= earlier->span.first + earlier->span.count);
}

static void report_overlap(const Claims *claims, const Claim *earlier, const Claim *later,
                           uint32_t location, uint32_t component) {
  Checker *c = claims->c;
  const bool is_tile = later->space == SPACE_TILE;
  const uint32_t vuid = is_tile ? 8723 : later->space & SPACE_OUTPUT ? 8722 : 8721;
  const Inst place =
      is_tile ? inst_of(c->module, later->variable) : inst_at(c->module, claims->entry->at);
  const Rule *rule =
      is_within_row(earlier, later) ? RULE_LOCATION_OVERLAP_STRICT : RULE_LOCATION_OVERLAP;
  if (earlier->variable == later->variable)
    report_vuid(c, place, rule, vuid, "two members of %I take component %u of location %u",
                later->variable, component, location);
  else
    report_vuid(c, place, rule, vuid, "%I and %I both take component %u of location %u",
                earlier->variable, later->variable, component, location);
  note_definition(c, earlier->variable);
}

/* Sweeps the claims by their first locations. A lane is one component of the even locations, or of
 * the odd ones; each remembers the last claim on it. */
static void check_overlaps(Claims *claims) {
  SortEntry *order = take_sort_room(claims->c->arena, &claims->sort_room, claims->list.count);
  if (!order) return;
  for (uint32_t i = 0; i < claims->list.count; i++) {
    const Claim *next = &claims->list.items[i];
    order[i] = (SortEntry){next->space * LOCATION_LIMIT + next->span.first, i};
  }
  sort_in_room(order, claims->list.count);
  const Claim *lanes[2][LOCATION_COMPONENTS] = {{NULL}};
  for (uint32_t i = 0; i < claims->list.count; i++) {
    const Claim *next = &claims->list.items[order[i].item];
    for (uint32_t location = next->span.first; location < next->span.first + 2; location++)
      for (uint32_t bits = components_at(next->span, location); bits; bits &= bits - 1) {
        const uint32_t component = lowest_bit(bits);
        const Claim **lane = &lanes[location % 2][component];
        const Claim *last = *lane;
        *lane = next;
        if (!last || last->space != next->space || !components_at(last->span, location)) continue;
        report_overlap(claims, last, next, location, component);
        if (is_within_row(last, next)) *lane = last; /* its later rows are still to be met */
      }
  }
}

/* Joins a member's span to the one before it where it can, so that a wide block makes few claims.
 */
static void add_block_span(Claims *claims, BlockSpans *block, LocationSpan span) {
  if (span.first >= LOCATION_LIMIT) return;
  LocationSpan *last =
      block->count ? &claims->block_spans.items[block->first + block->count - 1] : NULL;
  if (last && last->components == span.components && span.components % 0x11 == 0 &&
      (uint64_t)last->first + last->count == span.first && span.count < LOCATION_LIMIT)
    last->count += span.count;
  else if (LIST_ADD(claims->c->arena, claims->block_spans, span))
    block->count++;
}

static const BlockSpans *spans_of_block(Claims *claims, const Type *type) {
  Checker *c = claims->c;
  if (!claims->blocks) claims->blocks = ARENA_NEW(c->arena, BlockSpans, c->module->types.count);
  if (!claims->blocks) return NULL;
  BlockSpans *block = &claims->blocks[type_index(&c->types, type)];
  if (block->known) return block;
  *block = (BlockSpans){claims->block_spans.count, 0, true};
  for (uint32_t i = 0; i < type->count; i++) {
    const Holder *holder = member_holder(c->module, type->id, i);
    if (holds(c->module, holder, Decoration_Location))
      add_block_span(
          claims, block,
          held_location_span(claims->locations, holder, member_type(&c->types, type, i), 0));
    else
      report_vuid(c, type_inst(&c->types, type), RULE_LOCATION_MISSING, 4919,
                  "member %u of block %I needs a Location, since its variable has none", i,
                  type->id);
  }
  return block;
}

static uint64_t space_of(const Claims *claims, Inst variable, const Holder *holder) {
  const Module *module = claims->c->module;
  const uint64_t patch = holds(module, holder, Decoration_Patch) ? SPACE_PATCH : 0;
  if (variable.words[3] == StorageClass_Input) return patch;
  const Decoration *index = find_held(module, holder, Decoration_Index);
  const Decoration *stream = find_held(module, holder, Decoration_Stream);
  if (index && claims->stage != STAGE_FRAGMENT)
    report(claims->c, variable, RULE_LOCATION_INDEX_STAGE,
           "%I has an Index, which is for Fragment outputs, but it is a %S output",
           variable.words[2], claims->stage);
  return SPACE_OUTPUT | patch | (index && index->value == 1 ? SPACE_INDEX_ONE : 0) |
         (stream && claims->stage == STAGE_GEOMETRY ? (uint64_t)stream->value << SPACE_BITS : 0);
}

static uint32_t row_length(const Claims *claims, const Type *type) {
  if (!is_kind(type, ARRAY) || !is_kind(type->element, ARRAY)) return 0;
  const TypeLocations *row = type_locations(claims->locations, type->element);
  const bool is_simple = is_kind(row->innermost, SCALAR | VECTOR) &&
                         component_count(row->innermost) <= LOCATION_COMPONENTS;
  return is_simple ? row->count : 0;
}

static void claim_variable(Claims *claims, Inst variable, const Holder *holder) {
  Checker *c = claims->c;
  const uint32_t id = variable.words[2];
  const Type *type = interface_type(&c->types, claims->stage, variable);
  const TypeLocations *facts = type_locations(claims->locations, type);
  if (facts->member_kinds & decoration_bit(Decoration_BuiltIn) || !type->kind ||
      type->traits & HAS_BROKEN_PART)
    return;
  const uint64_t space = space_of(claims, variable, holder);
  const bool has_location = holds(c->module, holder, Decoration_Location);
  if (!has_location &&
      (type->kind != STRUCT || !has_decoration(c->module, type->id, Decoration_Block))) {
    report_vuid(c, variable, RULE_LOCATION_MISSING, type->kind == STRUCT ? 4917 : 4916,
                "%E variable %I needs a Location, since it is neither a built-in nor a block",
                SPVK_KIND_StorageClass, variable.words[3], id);
  } else if (has_location ? facts->has_located_members : facts->has_located_submembers) {
    report(c, type_inst(&c->types, facts->innermost), RULE_LOCATION_NESTED,
           "a member inside %I has a Location, but so has what holds it", id);
    note_definition(c, id);
  } else if (!facts->assignable) {
    report_vuid(c, type_inst(&c->types, facts->innermost), RULE_LOCATION_TYPE, 0,
                "%T is not made of numbers, so %I cannot have a location", type, id);
    note_definition(c, id);
  } else if (has_location) {
    claim(claims, space, held_location_span(claims->locations, holder, type, 0), id,
          row_length(claims, type));
  } else {
    const BlockSpans *block = spans_of_block(claims, type);
    const LocationSpan *spans = claims->block_spans.items;
    for (uint32_t i = 0; block && spans && i < block->count; i++)
      claim(claims, space, spans[block->first + i], id, 0);
  }
}

static void claim_tile_image(Claims *claims, Inst variable, const Holder *holder) {
  const Decoration *location = find_held(claims->c->module, holder, Decoration_Location);
  if (location)
    claim(claims, SPACE_TILE, (LocationSpan){location->value, 1, 1}, variable.words[2], 0);
  else
    report_vuid(claims->c, variable, RULE_LOCATION_MISSING, 8723, "tile image %I needs a Location",
                variable.words[2]);
}

static void check_interpolation(Checker *c, Stages stage, Inst variable, const Holder *holder) {
  const uint32_t id = variable.words[2];
  const bool is_input = variable.words[3] == StorageClass_Input;
  const uint64_t qualifiers =
      holder->kinds & (decoration_bit(Decoration_Flat) | decoration_bit(Decoration_NoPerspective) |
                       decoration_bit(Decoration_Sample) | decoration_bit(Decoration_Centroid));
  if (qualifiers && stage == (is_input ? STAGE_VERTEX : STAGE_FRAGMENT))
    report_vuid(c, variable, RULE_INTERPOLATION_STAGE, is_input ? 6202 : 6201,
                "%I is %E, but a %S %s is not interpolated", id, SPVK_KIND_Decoration,
                lowest_bit(qualifiers), stage, is_input ? "input" : "output");
  if (!is_input) return;
  const Type *type = variable_data_type(&c->types, variable);
  if (stage == STAGE_FRAGMENT && (is_kind(type, INTS) || is_sized(type, FLOAT_SCALAR, 64)) &&
      !holds(c->module, holder, Decoration_Flat))
    report(c, variable, RULE_INTERPOLATION_FLAT,
           "Fragment input %I is %T, which cannot be interpolated; decorate it Flat", id, type);
  if (!holds(c->module, holder, Decoration_PerVertexKHR) ||
      holds(c->module, holder, Decoration_BuiltIn))
    return;
  if (stage != STAGE_FRAGMENT)
    report_vuid(c, variable, RULE_INTERPOLATION_STAGE, 6777,
                "%I is PerVertexKHR, which is for Fragment inputs, but it is a %S input", id,
                stage);
  else if (!is_kind(type, ARRAY))
    report(c, variable, RULE_INTERPOLATION_PER_VERTEX,
           "%I is PerVertexKHR, so it must be an array, but is %T", id, type);
}

static void check_listed_variable(Claims *claims, Inst variable) {
  Checker *c = claims->c;
  const Holder *holder = holder_of(c->module, variable.words[2]);
  const Type *type = variable_data_type(&c->types, variable);
  const bool is_builtin =
      holds(c->module, holder, Decoration_BuiltIn) || is_builtin_struct(c->module, type);
  if (is_builtin &&
      holder->kinds & (decoration_bit(Decoration_Location) | decoration_bit(Decoration_Component)))
    report(c, variable, RULE_LOCATION_ON_BUILTIN,
           "%I is a built-in, so it must have no Location or Component", variable.words[2]);
  if (variable.words[3] == StorageClass_TileImageEXT) claim_tile_image(claims, variable, holder);
  if (!is_input_or_output(variable.words[3]) || !(claims->stage & STAGES_WITH_LOCATIONS)) return;
  check_interpolation(c, claims->stage, variable, holder);
  if (is_builtin) return;
  if (!claims->locations) claims->locations = locations_of(c);
  if (claims->locations) claim_variable(claims, variable, holder);
}

static void check_passed_types(Checker *c) {
  for (uint32_t i = 0; i < c->module->variables.count; i++) {
    const Inst variable = inst_at(c->module, c->module->variables.items[i]);
    if (!is_input_or_output(variable.words[3])) continue;
    const Type *type = variable_data_type(&c->types, variable);
    if (type->contains & POINTER && !(type->traits & HAS_LOGICAL_POINTER))
      report_vuid(
          c, variable, RULE_LOCATION_TYPE, 9557,
          "%E variable %I holds a PhysicalStorageBuffer pointer; pass the address as integers",
          SPVK_KIND_StorageClass, variable.words[3], variable.words[2]);
    if (type->traits & (HAS_BFLOAT16 | HAS_FLOAT8 | HAS_MICRO_FLOAT))
      report_vuid(c, variable, RULE_LOCATION_TYPE, type->traits & HAS_BFLOAT16 ? 10370 : 10823,
                  "%E variable %I holds %T, but only IEEE floats pass between stages",
                  SPVK_KIND_StorageClass, variable.words[3], variable.words[2], type);
  }
}

void check_stage_variables(Checker *c) {
  if (!c->vulkan) return;
  check_passed_types(c);
  const Interface *interfaces = interfaces_of(c);
  Claims claims = {.c = c};
  for (uint32_t i = 0; interfaces && i < c->module->entry_points.count; i++) {
    claims.entry = &c->module->entry_points.items[i];
    claims.stage = stage_of_model(claims.entry->model);
    claims.list.count = 0;
    claims.touched[0] = claims.touched[1] = 0;
    claims.may_overlap = false;
    for (uint32_t k = 0; k < interfaces[i].count; k++)
      check_listed_variable(&claims, inst_at(c->module, interfaces[i].variables[k]));
    if (claims.may_overlap) check_overlaps(&claims);
  }
}
