/* The rules about invocations that differ where they have to agree. */
#include "lint/linter.h"
#include "module/decorations.h"

enum { MOST_STEPS_TOLD = 6 };

static bool takes_derivatives(Inst inst) {
  switch (inst.opcode) {
  case OpDPdx:
  case OpDPdxCoarse:
  case OpDPdxFine:
  case OpDPdy:
  case OpDPdyCoarse:
  case OpDPdyFine:
  case OpFwidth:
  case OpFwidthCoarse:
  case OpFwidthFine:
  case OpImageQueryLod:
  case OpImageSampleDrefImplicitLod:
  case OpImageSampleImplicitLod:
  case OpImageSampleProjDrefImplicitLod:
  case OpImageSampleProjImplicitLod:
  case OpImageSparseSampleDrefImplicitLod:
  case OpImageSparseSampleImplicitLod:
  case OpImageSparseSampleProjDrefImplicitLod:
  case OpImageSparseSampleProjImplicitLod: return true;
  case OpImageGather:
  case OpImageSparseGather: return inst.count > 6 && inst.words[6] & ImageOperands_Bias;
  default: return false;
  }
}

static bool is_workgroup_barrier(const Linter *linter, Inst inst) {
  uint32_t scope = 0;
  return inst.opcode == OpControlBarrier && int32_constant(&linter->types, inst.words[1], &scope) &&
         scope == Scope_Workgroup;
}

/* Whether an instruction picks one of several descriptors by an index that is no constant. */
static bool picks_descriptor(const Linter *linter, Inst inst) {
  const Module *module = linter->module;
  if ((inst.opcode != OpAccessChain && inst.opcode != OpInBoundsAccessChain) || inst.count < 5 ||
      is_constant(module, inst.words[4]) ||
      !has_decoration(module, inst.words[3], Decoration_Binding))
    return false;
  const Type *array = type_of(&linter->types, inst.words[3])->element;
  return is_kind(array, ARRAY) && array->count != 1 &&
         is_kind(array->element, OPAQUE_TYPE | STRUCT);
}

/* Most modules have nothing for some of these rules, and many for none. */
void drop_idle_rules(Linter *linter) {
  const Module *module = linter->module;
  uint32_t busy = 0;
  FOR_EACH_INST(inst, module, module->sections[SECTION_FUNCTIONS])
    busy |= (uint32_t)takes_derivatives(inst) << LINT_DERIVATIVE |
            (uint32_t)is_discard(inst.opcode) << LINT_DISCARD |
            (uint32_t)is_workgroup_barrier(linter, inst) << LINT_BARRIER |
            (uint32_t)picks_descriptor(linter, inst) << LINT_DESCRIPTOR;
  if (!(busy >> LINT_DERIVATIVE & 1)) busy &= ~(1u << LINT_DISCARD);
  /* With a descriptor heap, every access is taken to be NonUniform. */
  if (has_capability(module, Capability_DescriptorHeapEXT)) busy &= ~(1u << LINT_DESCRIPTOR);
  linter->rules &= busy | ~(uint32_t)DIVERGENCE_RULES;
}

void suspect_divergence(Linter *linter, Inst inst) {
  Suspect suspect = {inst.at, linter->facts[linter->block].runs, linter->survivors, 0};
  if (is_on(linter, LINT_DESCRIPTOR) && picks_descriptor(linter, inst)) {
    if (has_decoration(linter->module, inst.words[4], Decoration_NonUniform)) return;
    suspect.rule = LINT_DESCRIPTOR;
    suspect.node = add_node_here(linter, ROLE_PLAIN, inst.at);
    link_operand(linter, inst.words[4], suspect.node);
  } else if (takes_derivatives(inst)) {
    suspect.rule = LINT_DERIVATIVE;
  } else if (is_workgroup_barrier(linter, inst)) {
    suspect.rule = LINT_BARRIER;
  } else {
    return;
  }
  /* A block gets one warning about its control flow, unless a call in it may discard. */
  const Suspect *last = linter->suspects.items + linter->last_suspect;
  if (linter->last_suspect && last->rule == suspect.rule && last->node == suspect.node &&
      last->other == suspect.other)
    return;
  if (LIST_ADD(linter->arena, linter->suspects, suspect) && suspect.rule != LINT_DESCRIPTOR)
    linter->last_suspect = linter->suspects.count - 1;
}

static void tell_step(Linter *linter, const Node *node) {
  const Inst inst = inst_at(linter->module, node->at);
  switch (node->role) {
  case ROLE_INPUT: lint_note(linter, inst, "it is read"); break;
  case ROLE_ARGUMENT: lint_note(linter, inst, "that is passed to %I", inst.words[3]); break;
  case ROLE_BRANCH: lint_note(linter, inst, "that decides the branch"); break;
  case ROLE_CALL: lint_note(linter, inst, "so only some invocations call %I", inst.words[3]); break;
  case ROLE_LOOP_EXIT: lint_note(linter, inst, "so they leave at different times the loop"); break;
  case ROLE_DISCARD: lint_note(linter, inst, "so only some invocations are discarded"); break;
  default:
    if (inst.opcode == OpStore && cell_of(linter, inst.words[1]))
      lint_note(linter, inst, "that goes into %I",
                linter->cells.items[cell_of(linter, inst.words[1])].id);
    else
      lint_note(linter, inst, "that goes into a variable");
  }
}

/* From the cause to the effect. A long chain loses the steps that follow its cause. */
static void tell_chain(Linter *linter, const Visit *visits, uint32_t last) {
  const Node *origin = node_at(linter, visits[last].origin);
  const Inst inst = inst_at(linter->module, origin->at);
  const char *between = origin->arises == EVERYWHERE     ? "invocations"
                        : origin->arises == IN_WORKGROUP ? "subgroups"
                                                         : "primitives";
  if (is_variable(inst.opcode))
    lint_note(linter, inst, "%I differs between %s; it is declared", result_id(inst), between);
  else
    lint_note(linter, inst, "%I differs between %s; it comes from %N", result_id(inst), between);
  uint32_t steps[MOST_STEPS_TOLD], count = 0;
  uint32_t visit =
      node_at(linter, node_of_visit(last))->role >= ROLE_WRITTEN ? last : visits[last].before;
  for (; visit && count < MOST_STEPS_TOLD; visit = visits[visit].before)
    steps[count++] = node_of_visit(visit);
  if (visit) lint_note(linter, no_inst(linter->module), "some steps are left out here");
  while (count) tell_step(linter, node_at(linter, steps[--count]));
}

/* By slot: the pointers and handles that something decorated NonUniform is made from. */
static const bool *find_covered(Linter *linter) {
  const Module *module = linter->module;
  bool *covered = ARENA_NEW(linter->arena, bool, module->ids.slot_count);
  WordList pending = {0};
  for (uint32_t i = 0; covered && i < module->decorated.count; i++)
    if (has_decoration(module, module->decorated.items[i], Decoration_NonUniform))
      LIST_ADD(linter->arena, pending, module->decorated.items[i]);
  while (pending.count) {
    const uint32_t id = pending.items[--pending.count];
    if (covered[slot_of(module, id)]) continue;
    covered[slot_of(module, id)] = true;
    const Inst inst = inst_of(module, id);
    FOR_EACH_ID_WORD(word, module, inst)
      if (is_kind(type_of(&linter->types, inst.words[word]), POINTER | OPAQUE_TYPE))
        LIST_ADD(linter->arena, pending, inst.words[word]);
  }
  return covered;
}

static void warn_of(Linter *linter, LintRule rule, Inst inst) {
  if (rule == LINT_DERIVATIVE)
    lint_warn(
        linter, rule, inst,
        "%N takes derivatives where only part of a quad may run; move it out of the branch, or "
        "use explicit gradients");
  else if (rule == LINT_DISCARD)
    lint_warn(
        linter, rule, inst,
        "%N takes derivatives after part of a quad may have been discarded; discard later, or "
        "demote instead");
  else if (rule == LINT_BARRIER)
    lint_warn(linter, rule, inst,
              "only part of a workgroup may reach this barrier, which can hang it");
  else
    lint_warn(linter, rule, inst,
              "the index into %I may differ between invocations, but the access is not decorated "
              "NonUniform",
              inst.words[3]);
}

static void check_suspects(Linter *linter, LintRule rule, Groups group, Visit *visits) {
  const bool *covered = rule == LINT_DESCRIPTOR ? find_covered(linter) : NULL;
  graph_spread(&linter->graph, group, visits);
  for (uint32_t i = 0; i < linter->suspects.count && !linter->arena->failed; i++) {
    const Suspect suspect = linter->suspects.items[i];
    if (suspect.rule != rule) continue;
    const Inst inst = inst_at(linter->module, suspect.at);
    if (covered && covered[slot_of(linter->module, inst.words[2])]) continue;
    uint32_t visit = is_on(linter, rule) ? visit_to(visits, suspect.node) : 0;
    const bool is_after_discard = !visit && rule == LINT_DERIVATIVE;
    if (is_after_discard) visit = visit_to(visits, suspect.other);
    if (!visit) continue;
    warn_of(linter, is_after_discard ? LINT_DISCARD : rule, inst);
    if (linter->findings.latest) tell_chain(linter, visits, visit);
  }
}

void check_divergence(Linter *linter) {
  if (!tracks_divergence(linter)) return;
  Visit *visits = ARENA_RAW(linter->arena, Visit, (size_t)2 * linter->graph.nodes.count);
  if (!visits) return;
  if (is_on(linter, LINT_DERIVATIVE) || is_on(linter, LINT_DISCARD))
    check_suspects(linter, LINT_DERIVATIVE, IN_QUAD, visits);
  if (is_on(linter, LINT_BARRIER)) check_suspects(linter, LINT_BARRIER, IN_WORKGROUP, visits);
  if (is_on(linter, LINT_DESCRIPTOR)) check_suspects(linter, LINT_DESCRIPTOR, IN_SUBGROUP, visits);
}
