/* The inputs and outputs of Vulkan's stages: their locations, components and interpolation. */
#include "validate/vulkan/location_claims.h"

#include "validate/vulkan/stage_variables.def"

/* Consecutive members of a block that take their locations alike. */
typedef struct {
  LocationSpan span;
  uint64_t interpolation;
} MemberRun;

/* A range of Survey.runs. */
typedef struct {
  uint32_t first, count;
  bool known;
} BlockRuns;

typedef struct {
  Claims claims; /* of one entry point */
  bool is_strict;
  const Locations *locations;
  BlockRuns *blocks; /* by type index, since many entry points may list a block */
  LIST(MemberRun) runs;
} Survey;

static const Rule *missing_rule(const Survey *survey) {
  return survey->claims.stage & STAGES_MESH ? RULE_LOCATION_MESH_MISSING : RULE_LOCATION_MISSING;
}

/* Of a variable or a member that has a Location. */
static MemberRun run_of(const Survey *survey, const Holder *holder, const Type *type) {
  const Module *module = survey->claims.c->module;
  /* In a mesh, a copy for each view shares the locations. */
  if (survey->claims.stage & STAGES_MESH && is_kind(type, ARRAY) &&
      holds(module, holder, Decoration_PerViewNV))
    type = type->element;
  return (MemberRun){held_location_span(survey->locations, holder, type, 0),
                     survey->is_strict ? interpolation_of(module, holder) : 0};
}

static void claim_run(Survey *survey, Claim claim, MemberRun run) {
  claim.span = run.span;
  claim.interpolation |= run.interpolation;
  add_claim(&survey->claims, &claim);
}

static bool continues(const MemberRun *run, MemberRun member) {
  const LocationSpan span = member.span;
  return run->span.components == span.components && span.components % 0x11 == 0 &&
         run->interpolation == member.interpolation &&
         (uint64_t)run->span.first + run->span.count == span.first && span.count < LOCATION_LIMIT;
}

/* Joins a member to the run before it where it can, so that a wide block makes few claims. */
static void add_member(Survey *survey, BlockRuns *block, MemberRun member) {
  const uint32_t end = block->first + block->count;
  if (block->count && continues(&survey->runs.items[end - 1], member))
    survey->runs.items[end - 1].span.count += member.span.count;
  else if (LIST_ADD(survey->claims.c->arena, survey->runs, member))
    block->count++;
}

/* Members past the limit count for the block's first variable alone, which bounds the cost of the
 * others. No device has such locations. */
static void read_block(Survey *survey, BlockRuns *block, const Type *type, Claim whole) {
  Checker *c = survey->claims.c;
  *block = (BlockRuns){survey->runs.count, 0, true};
  for (uint32_t i = 0; i < type->count; i++) {
    const Holder *holder = member_holder(c->module, type->id, i);
    if (holds(c->module, holder, Decoration_Location)) {
      const MemberRun member = run_of(survey, holder, member_type(&c->types, type, i));
      if (member.span.first < LOCATION_LIMIT)
        add_member(survey, block, member);
      else
        claim_run(survey, whole, member);
    } else if (!(survey->claims.stage & STAGES_MESH &&
                 holds(c->module, holder, Decoration_PerTaskNV))) {
      report_vuid(c, type_inst(&c->types, type), missing_rule(survey), 4919,
                  "member %u of block %I needs a Location, since its variable has none", i,
                  type->id);
    }
  }
}

static void claim_block(Survey *survey, const Type *type, Claim whole) {
  Checker *c = survey->claims.c;
  if (!survey->blocks) survey->blocks = ARENA_NEW(c->arena, BlockRuns, c->module->types.count);
  if (!survey->blocks) return;
  BlockRuns *block = &survey->blocks[type_index(&c->types, type)];
  if (!block->known) read_block(survey, block, type, whole);
  for (uint32_t i = block->first; i < block->first + block->count && i < survey->runs.count; i++)
    claim_run(survey, whole, survey->runs.items[i]);
}

/* All but the span. */
static Claim claim_of(const Survey *survey, Inst variable, const Holder *holder) {
  Checker *c = survey->claims.c;
  const Stages stage = survey->claims.stage;
  Claim claim = {.variable = variable.words[2],
                 .part = holds(c->module, holder, Decoration_Patch),
                 .interpolation = survey->is_strict ? interpolation_of(c->module, holder) : 0};
  if (variable.words[3] == StorageClass_Input) return claim;
  const Decoration *index = find_held(c->module, holder, Decoration_Index);
  const Decoration *stream = find_held(c->module, holder, Decoration_Stream);
  if (index && stage != STAGE_FRAGMENT)
    report(c, variable, RULE_LOCATION_INDEX_STAGE,
           "%I has an Index, which is for Fragment outputs, but it is a %S output", claim.variable,
           stage);
  claim.space = SPACE_OUTPUT | (index && index->value == 1 ? SPACE_INDEX_ONE : 0);
  if (stream && stage == STAGE_GEOMETRY) claim.part |= (uint64_t)stream->value << 1;
  return claim;
}

static uint32_t row_length(const Survey *survey, const Type *type) {
  if (!is_kind(type, ARRAY) || !is_kind(type->element, ARRAY)) return 0;
  const TypeLocations *row = type_locations(survey->locations, type->element);
  const bool is_simple = is_kind(row->innermost, SCALAR | VECTOR) &&
                         component_count(row->innermost) <= LOCATION_COMPONENTS;
  return is_simple ? row->count : 0;
}

static void claim_variable(Survey *survey, Inst variable, const Holder *holder) {
  Checker *c = survey->claims.c;
  const uint32_t id = variable.words[2];
  const Type *type = interface_type(&c->types, survey->claims.stage, variable);
  const TypeLocations *facts = type_locations(survey->locations, type);
  if (facts->member_kinds & decoration_bit(Decoration_BuiltIn) || !type->kind ||
      type->traits & HAS_BROKEN_PART)
    return;
  Claim claim = claim_of(survey, variable, holder);
  const bool has_location = holds(c->module, holder, Decoration_Location);
  if (!has_location &&
      (type->kind != STRUCT || !has_decoration(c->module, type->id, Decoration_Block))) {
    report_vuid(c, variable, missing_rule(survey), type->kind == STRUCT ? 4917 : 4916,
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
    claim.row = row_length(survey, type);
    claim_run(survey, claim, run_of(survey, holder, type));
  } else {
    claim_block(survey, type, claim);
  }
}

static void claim_tile_image(Claims *claims, Inst variable, const Holder *holder) {
  const Decoration *location = find_held(claims->c->module, holder, Decoration_Location);
  if (location)
    add_claim(claims, &(const Claim){.span = {location->value, 1, 1},
                                     .variable = variable.words[2],
                                     .space = SPACE_TILE});
  else
    report_vuid(claims->c, variable, RULE_LOCATION_MISSING, 8723, "tile image %I needs a Location",
                variable.words[2]);
}

static void check_interpolation(Checker *c, Stages stage, Inst variable, const Holder *holder) {
  const uint32_t id = variable.words[2];
  const bool is_input = variable.words[3] == StorageClass_Input;
  const uint64_t qualifiers = holder->kinds & INTERPOLATION_BITS;
  if (qualifiers && stage == (is_input ? STAGE_VERTEX : STAGE_FRAGMENT))
    report_vuid(c, variable, RULE_INTERPOLATION_STAGE, is_input ? 6202 : 6201,
                "%I is %E, but a %S %s is not interpolated", id, SPVK_KIND_Decoration,
                lowest_bit(qualifiers), stage, is_input ? "input" : "output");
  if (!is_input) return;
  const Type *type = variable_data_type(&c->types, variable);
  /* SPIRV-Tools looks no deeper than this, and not at vectors of doubles. A strict rule does. */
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

static void check_listed_variable(Survey *survey, Inst variable) {
  Claims *claims = &survey->claims;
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
  if (!is_input_or_output(variable.words[3])) return;
  /* SPIRV-Tools does not look at the locations of a mesh stage. */
  if (claims->stage & STAGES_BEFORE_MESHES)
    check_interpolation(c, claims->stage, variable, holder);
  else if (!survey->is_strict || !(claims->stage & STAGES_MESH) ||
           holds(c->module, holder, Decoration_PerTaskNV))
    return;
  if (is_builtin) return;
  if (!survey->locations) survey->locations = locations_of(c);
  if (survey->locations) claim_variable(survey, variable, holder);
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
  Survey survey = {.claims.c = c, .is_strict = has_option(c, SPVK_VAL_STRICT)};
  for (uint32_t i = 0; interfaces && i < c->module->entry_points.count; i++) {
    start_claims(&survey.claims, &c->module->entry_points.items[i]);
    for (uint32_t k = 0; k < interfaces[i].count; k++)
      check_listed_variable(&survey, inst_at(c->module, interfaces[i].variables[k]));
    if (survey.claims.may_share) check_sharing(&survey.claims);
  }
}
