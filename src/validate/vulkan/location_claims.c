#include "validate/vulkan/location_claims.h"

#include "base/sort.h"

#include "validate/vulkan/location_claims.def"

/* One sweep finds the overlaps that SPIRV-Tools finds, and a second those that Vulkan forbids. */
typedef enum { AS_SPIRV_TOOLS, AS_VULKAN } Numbering;

uint64_t interpolation_of(const Module *module, const Holder *holder) {
  const bool per_vertex = holds(module, holder, Decoration_PerVertexKHR);
  return (holder->kinds & INTERPOLATION_BITS) |
         (per_vertex ? decoration_bit(Decoration_PerVertexKHR) : 0);
}

static uint64_t space_in(Numbering numbering, const Claim *claim) {
  return numbering == AS_VULKAN ? claim->space : claim->part << SPACE_BITS | claim->space;
}

static uint64_t end_of(const Claim *claim) {
  return (uint64_t)claim->span.first + claim->span.count;
}

/* Whether `later` lies between the starts of the inner arrays of `earlier`. SPIRV-Tools takes only
 * the first location of each inner array for used. */
static bool is_within_row(const Claim *earlier, const Claim *later) {
  if (!earlier->row) return false;
  const uint32_t offset = (later->span.first - earlier->span.first) % earlier->row;
  const uint64_t next_row = (uint64_t)later->span.first - offset + earlier->row;
  return offset && (next_row >= end_of(later) || next_row >= end_of(earlier));
}

static uint32_t overlap_vuid(const Claims *claims, Numbering numbering, uint32_t space) {
  if (space == SPACE_TILE) return 8723;
  const bool is_output = space & SPACE_OUTPUT;
  if (numbering == AS_SPIRV_TOOLS || claims->stage & STAGES_MESH) return is_output ? 8722 : 8721;
  if (is_output) return claims->stage == STAGE_FRAGMENT ? 10587 : 10586;
  return claims->stage == STAGE_VERTEX ? 8721 : 10588;
}

static void report_overlap(const Claims *claims, Numbering numbering, const Claim *earlier,
                           const Claim *later, uint32_t location, uint32_t component) {
  Checker *c = claims->c;
  const uint32_t vuid = overlap_vuid(claims, numbering, later->space);
  const Inst place = later->space == SPACE_TILE ? inst_of(c->module, later->variable)
                                                : inst_at(c->module, claims->entry->at);
  const Rule *rule = numbering == AS_VULKAN          ? RULE_LOCATION_SHARED
                     : is_within_row(earlier, later) ? RULE_LOCATION_OVERLAP_STRICT
                                                     : RULE_LOCATION_OVERLAP;
  if (earlier->variable == later->variable)
    report_vuid(c, place, rule, vuid, "two members of %I take component %u of location %u",
                later->variable, component, location);
  else
    report_vuid(c, place, rule, vuid, "%I and %I both take component %u of location %u",
                earlier->variable, later->variable, component, location);
  note_definition(c, earlier->variable);
  if (earlier->part != later->part)
    note(c, no_inst(c->module), "neither Patch nor Stream gives a variable locations of its own");
}

/* By space, and then by first location. Gives their number, which is 0 if memory ran out. */
static uint32_t sort_claims(Claims *claims, Numbering numbering, const SortEntry **sorted) {
  SortEntry *order = take_sort_room(claims->c->arena, &claims->sort_room, claims->list.count);
  uint32_t count = 0;
  for (uint32_t i = 0; order && i < claims->list.count; i++) {
    const Claim *claim = &claims->list.items[i];
    if (numbering == AS_VULKAN)
      order[count++] = (SortEntry){pair_key(claim->space, claim->span.first), i};
    else if (claim->span.first < LOCATION_LIMIT)
      order[count++] =
          (SortEntry){space_in(numbering, claim) * LOCATION_LIMIT + claim->span.first, i};
  }
  if (order) sort_in_room(order, count);
  *sorted = order;
  return count;
}

/* Sweeps the claims by their first locations, and tells whether any overlap. A lane is one
 * component of the even locations, or of the odd ones; each remembers the last claim on it. */
static bool check_overlaps(Claims *claims, Numbering numbering) {
  const SortEntry *order;
  const uint32_t count = sort_claims(claims, numbering, &order);
  const uint64_t limit = numbering == AS_VULKAN ? (uint64_t)UINT32_MAX + 1 : LOCATION_LIMIT;
  const Claim *lanes[2][LOCATION_COMPONENTS] = {{NULL}};
  bool found = false;
  for (uint32_t i = 0; i < count; i++) {
    const Claim *next = &claims->list.items[order[i].item];
    for (uint32_t step = 0; step < 2 && next->span.first < limit - step; step++) {
      const uint32_t location = next->span.first + step;
      for (uint32_t bits = components_at(next->span, location); bits; bits &= bits - 1) {
        const Claim **lane = &lanes[location % 2][lowest_bit(bits)], *last = *lane;
        *lane = next;
        if (!last || space_in(numbering, last) != space_in(numbering, next) ||
            !components_at(last->span, location))
          continue;
        report_overlap(claims, numbering, last, next, location, lowest_bit(bits));
        found = true;
        if (is_within_row(last, next)) *lane = last; /* its later rows are still to be met */
      }
    }
  }
  return found;
}

static void check_interpolated_alike(Checker *c, const Claim *earlier, const Claim *later) {
  const uint32_t location = later->span.first;
  const uint64_t differences = earlier->interpolation ^ later->interpolation;
  if (!differences || location >= end_of(earlier) ||
      components_at(earlier->span, location) & components_at(later->span, location))
    return;
  const bool is_per_vertex = !(differences & INTERPOLATION_BITS);
  report(c, inst_of(c->module, later->variable), RULE_INTERPOLATION_SHARED_LOCATION,
         "%I and %I share location %u, but only one of them is %E", earlier->variable,
         later->variable, location, SPVK_KIND_Decoration,
         is_per_vertex ? (uint32_t)Decoration_PerVertexKHR : lowest_bit(differences));
  note_definition(c, earlier->variable);
}

static void check_shared_interpolation(Claims *claims) {
  const SortEntry *order;
  const uint32_t count = sort_claims(claims, AS_VULKAN, &order);
  const Claim *furthest = NULL;
  for (uint32_t i = 0; i < count; i++) {
    const Claim *next = &claims->list.items[order[i].item];
    if (next->space) return; /* the inputs come first */
    if (furthest) check_interpolated_alike(claims->c, furthest, next);
    if (!furthest || end_of(next) > end_of(furthest)) furthest = next;
  }
}

void check_sharing(Claims *claims) {
  const bool found = !(claims->stage & STAGES_MESH) && check_overlaps(claims, AS_SPIRV_TOOLS);
  if (!has_option(claims->c, SPVK_VAL_STRICT)) return;
  if (!found) check_overlaps(claims, AS_VULKAN);
  if (claims->stage == STAGE_FRAGMENT) check_shared_interpolation(claims);
}
