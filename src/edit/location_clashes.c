/* Finds the inputs or outputs of an entry point that a move has made overlap. */
#include "analysis/locations.h"
#include "base/sort.h"
#include "edit/moves.h"
#include "module/decorations.h"

/* Many variables can share a struct with many members, so the work has a bound of its own. */
enum { STEPS_PER_WORD = 4, SPARE_STEPS = 1 << 18 };

typedef struct {
  const Node *variable;
  uint32_t space; /* only claims in one space can clash */
  LocationSpan span;
} Claim;

typedef struct {
  Job *job;
  const uint32_t *shifts;
  const Module *module;
  const Types *types;
  Locations locations;
  LIST(Claim) claims;
  Scratch sort_room;
  int64_t steps_left;
} Survey;

static uint32_t decoration_value(const Module *module, const Holder *holder, uint32_t kind) {
  const Decoration *decoration = find_held(module, holder, kind);
  return decoration ? decoration->value : 0;
}

static uint32_t space_of(const Module *module, Inst variable, const Holder *holder) {
  return (uint32_t)(variable.words[3] == StorageClass_Output) |
         (uint32_t)(decoration_value(module, holder, Decoration_Index) == 1) << 1 |
         decoration_value(module, holder, Decoration_Stream) << 2;
}

static void claim_variable(Survey *survey, Stages stage, Inst variable, const Node *node) {
  const Module *module = survey->module;
  const Holder *holder = holder_of(module, variable.words[2]);
  const Type *type = interface_type(survey->types, stage, variable);
  Claim claim = {node, space_of(module, variable, holder),
                 held_location_span(&survey->locations, holder, type, 0)};
  if (!(type_locations(&survey->locations, type)->member_kinds &
        decoration_bit(Decoration_Location))) {
    if (holds(module, holder, Decoration_Location))
      LIST_ADD(&survey->job->arena, survey->claims, claim);
    return;
  }
  claim.span.count = 0;
  for (uint32_t i = 0; i < type->count && survey->steps_left-- > 0; i++) {
    claim.span = held_location_span(&survey->locations, member_holder(module, type->id, i),
                                    member_type(survey->types, type, i),
                                    claim.span.first + claim.span.count);
    LIST_ADD(&survey->job->arena, survey->claims, claim);
  }
}

/* `later` starts within `earlier`. The components of a span repeat after two locations. */
static bool report_clash(const Survey *survey, const Claim *earlier, const Claim *later) {
  Job *job = survey->job;
  if (survey->shifts[earlier->variable->self] == survey->shifts[later->variable->self])
    return false;
  for (uint32_t i = 0; i < 2; i++) {
    const uint32_t location = later->span.first + i;
    if (!(components_at(earlier->span, location) & components_at(later->span, location))) continue;
    job_error(job, RULE_EDIT_CLASH, later->variable, "%I and %I would both take location %u",
              job_origin_id(job, earlier->variable), job_origin_id(job, later->variable), location);
    return true;
  }
  return false;
}

static void compare_claims(Survey *survey) {
  const Claim *claims = survey->claims.items;
  const uint32_t count = survey->claims.count;
  SortEntry *order = take_sort_room(&survey->job->arena, &survey->sort_room, count);
  if (!order) return;
  for (uint32_t i = 0; i < count; i++)
    order[i] = (SortEntry){pair_key(claims[i].space, claims[i].span.first), i};
  sort_in_room(order, count);
  for (uint32_t i = 0; i < count; i++) {
    const Claim *earlier = &claims[order[i].item];
    for (uint32_t j = i + 1; j < count && survey->steps_left-- > 0; j++) {
      const Claim *later = &claims[order[j].item];
      if (later->space != earlier->space ||
          later->span.first - earlier->span.first >= earlier->span.count ||
          report_clash(survey, earlier, later))
        break;
    }
  }
}

/* The instruction's words after the first are the node's operands. */
static void check_entry_point(Survey *survey, const Node *node, Inst inst) {
  if (inst.opcode != OpEntryPoint || inst.count != node->count + 1) return;
  survey->claims.count = 0;
  FOR_EACH_ID(i, node) {
    const Inst variable = inst_of(survey->module, inst.words[1 + i]);
    const Node *listed = ir_operand(&survey->job->ir, node, i);
    if (is_variable(variable.opcode) && is_in_interface(listed))
      claim_variable(survey, stage_of_model(inst.words[1]), variable, listed);
  }
  compare_claims(survey);
}

static void check_entry_points(Survey *survey) {
  Job *job = survey->job;
  survey->steps_left = (int64_t)STEPS_PER_WORD * survey->module->binary.count + SPARE_STEPS;
  const Node *node = ir_first(&job->ir, ir_section(&job->ir, SECTION_ENTRY_POINTS));
  FOR_EACH_INST(inst, survey->module, survey->module->sections[SECTION_ENTRY_POINTS]) {
    if (!job_failed(job)) check_entry_point(survey, node, inst);
    node = ir_next(&job->ir, node);
  }
  if (survey->steps_left < 0)
    job_error(job, RULE_CHANGE_LIMIT, NULL, "there are too many locations to look for a clash");
}

void check_locations(Job *job, const uint32_t *shifts) {
  Snapshot snapshot;
  Survey survey = {job, shifts, &snapshot.module, .types = &snapshot.types};
  if (take_snapshot(job, &snapshot) &&
      locations_build(&survey.locations, &snapshot.arena, &snapshot.types))
    check_entry_points(&survey);
  drop_snapshot(job, &snapshot);
}
