/* Matches a stage's inputs with the outputs of the stage before it.
 *
 * A member of a struct may match a variable, so both sides are first taken apart into slots.
 * Reflection has already removed the outer array of per-vertex and per-primitive variables. */
#include "base/sort.h"
#include "reflect/pipeline/pipeline_checker.h"

/* A variable or member that is no struct, though it may be an array of them. */
typedef struct {
  const spvk_variable *part;
  uint32_t owner; /* the index of its variable */
} Slot;

typedef struct {
  uint32_t slot_count;
  uint32_t feeder; /* of an input: 1 more than the index of the output with its first slot */
  bool has_fault;
} Owner;

typedef struct {
  const Shader *shader;
  const spvk_variable *const *variables;
  uint32_t variable_count;
  Owner *owners;
  LIST(Slot) slots;
  LIST(SortEntry) order; /* by location and component */
} Side;

typedef struct {
  PipelineChecker *checker;
  Side outputs, inputs;
} Match;

static uint64_t place_of(const spvk_variable *part) {
  return pair_key(part->location, part->component);
}

static bool is_plain_struct(const spvk_variable *part) {
  return part->member_count && !part->type->dimension_count;
}

static bool take_apart(Arena *scratch, Side *side) {
  side->owners = ARENA_NEW(scratch, Owner, side->variable_count);
  for (uint32_t i = 0; i < side->variable_count; i++)
    LIST_ADD(scratch, side->slots, (Slot){side->variables[i], i});
  for (uint32_t i = 0; i < side->slots.count && !scratch->failed; i++) {
    const Slot slot = side->slots.items[i];
    if (is_plain_struct(slot.part)) {
      for (uint32_t member = 0; member < slot.part->member_count; member++)
        LIST_ADD(scratch, side->slots, (Slot){slot.part->members[member], slot.owner});
    } else if (slot.part->location != SPVK_NONE) {
      LIST_ADD(scratch, side->order, (SortEntry){place_of(slot.part), i});
      side->owners[slot.owner].slot_count++;
    }
  }
  return !scratch->failed && sort_entries(scratch, side->order.items, side->order.count);
}

static const Slot *slot_at(const Side *side, uint32_t rank) {
  return &side->slots.items[side->order.items[rank].item];
}

/* Whether a slot takes a component of a location. A column of more than four components goes on
 * into a second location. */
static bool covers(const spvk_variable *part, uint32_t location, uint32_t component) {
  const uint32_t offset = location - part->location;
  if (offset >= part->location_count) return false;
  if (part->member_count) return true;
  const uint64_t size = (uint64_t)part->type->rows * (part->type->width > 32 ? 2 : 1);
  if (size > LOCATION_COMPONENTS) component += offset % 2 * LOCATION_COMPONENTS;
  return component >= part->component && component - part->component < size;
}

static const char *describe(PipelineChecker *checker, const spvk_variable *part) {
  return describe_value(checker, part->type, part->name);
}

static const char *describe_input(PipelineChecker *checker, const spvk_variable *input) {
  Text text = text_in(checker->scratch);
  text_add(&text, describe(checker, input));
  text_add(&text, " at location ");
  text_add_unsigned(&text, input->location);
  if (input->component) {
    text_add(&text, ", component ");
    text_add_unsigned(&text, input->component);
  }
  return text_string(&text);
}

static bool same_components(const spvk_data_type *a, const spvk_data_type *b) {
  return a->base == b->base && a->width == b->width && a->encoding == b->encoding;
}

/* `output` is NULL for an input that has none. */
static void report_pair(Match *match, const Rule *rule, const spvk_variable *input,
                        const spvk_variable *output, const char *remark) {
  PipelineChecker *checker = match->checker;
  const bool may_be_allowed = rule == RULE_PIPELINE_OUTPUT_WIDER && !checker->more.knows_device;
  const Fault fault = {.shader = match->inputs.shader,
                       .id = input->id,
                       .rule = rule,
                       .severity = may_be_allowed ? SPVK_SEVERITY_WARNING : SPVK_SEVERITY_ERROR,
                       .outside_vuid = rule == RULE_PIPELINE_INPUT_TYPE &&
                                       same_components(input->type, output->type)};
  if (!has_room(fault.shader, fault.severity)) return;
  const char *producer = describe_shader(checker, match->outputs.shader);
  if (output)
    complain(checker, fault, "input %s is fed by %s from %s, %s", describe_input(checker, input),
             describe(checker, output), producer, remark);
  else
    complain(checker, fault, "input %s has no output in %s", describe_input(checker, input),
             producer);
}

static bool is_scalar_or_vector(const spvk_data_type *type) {
  return type->base != SPVK_TYPE_STRUCT && type->columns == 1 && !type->dimension_count;
}

static bool match_types(Match *match, const Slot *in, const Slot *out) {
  const spvk_variable *input = in->part, *output = out->part;
  if (same_shape(match->checker, input, output)) return true;
  const spvk_data_type *wanted = input->type, *given = output->type;
  const bool only_length_differs =
      is_scalar_or_vector(wanted) && is_scalar_or_vector(given) && same_components(wanted, given);
  const bool are_variables =
      input == match->inputs.variables[in->owner] && output == match->outputs.variables[out->owner];
  if (only_length_differs && given->rows < wanted->rows) {
    report_pair(match, RULE_PIPELINE_INPUT_MISSING, input, output, "which has too few components");
    return false;
  }
  if (!only_length_differs || !are_variables || wanted->rows == 1) {
    report_pair(match, RULE_PIPELINE_INPUT_TYPE, input, output,
                wanted->base == SPVK_TYPE_STRUCT && given->base == SPVK_TYPE_STRUCT
                    ? "whose length or members differ"
                    : "which has another type");
    return false;
  }
  if (!(match->checker->flags & SPVK_PIPELINE_MAINTENANCE4))
    report_pair(match, RULE_PIPELINE_OUTPUT_WIDER, input, output,
                "which is wider; that needs the maintenance4 feature (--maintenance4)");
  return true;
}

/* An array of blocks may have its decorations on the members. */
static uint32_t qualifiers_of(const spvk_variable *part) {
  return part->member_count ? part->members[0]->qualifiers : part->qualifiers;
}

static bool match_decorations(Match *match, const spvk_variable *input,
                              const spvk_variable *output) {
  static const char remarks[][40] = {"which lacks Patch", "which alone has Patch",
                                     "which lacks PerPrimitiveEXT",
                                     "which alone has PerPrimitiveEXT"};
  const uint32_t differing = (qualifiers_of(input) ^ qualifiers_of(output)) &
                             (SPVK_QUALIFIER_PATCH | SPVK_QUALIFIER_PER_PRIMITIVE);
  if (!differing) return true;
  const uint32_t first = differing & SPVK_QUALIFIER_PATCH ? SPVK_QUALIFIER_PATCH : differing;
  report_pair(match, RULE_PIPELINE_INPUT_DECORATION, input, output,
              remarks[(first == SPVK_QUALIFIER_PATCH ? 0 : 2) + !(qualifiers_of(input) & first)]);
  return false;
}

/* `out` is the nearest output that starts no later and has the input's component, or NULL. */
static bool match_slot(Match *match, const Slot *in, const Slot *out) {
  const spvk_variable *input = in->part;
  if (out && place_of(out->part) == place_of(input))
    return match_decorations(match, input, out->part) && match_types(match, in, out);
  if (out && covers(out->part, input->location, input->component))
    report_pair(match, RULE_PIPELINE_INPUT_TYPE, input, out->part, "which starts before it");
  else
    report_pair(match, RULE_PIPELINE_INPUT_MISSING, input, NULL, NULL);
  return false;
}

static void match_slots(Match *match) {
  const Side *inputs = &match->inputs, *outputs = &match->outputs;
  const Slot *nearest[LOCATION_COMPONENTS] = {0};
  for (uint32_t rank = 0, passed = 0; rank < inputs->order.count; rank++) {
    const Slot *in = slot_at(inputs, rank);
    for (; passed < outputs->order.count && outputs->order.items[passed].key <= place_of(in->part);
         passed++) {
      const Slot *out = slot_at(outputs, passed);
      for (uint32_t component = 0; component < LOCATION_COMPONENTS; component++)
        if (covers(out->part, out->part->location, component)) nearest[component] = out;
    }
    /* Inputs that share a place are the validator's to report. */
    if (rank && inputs->order.items[rank - 1].key == place_of(in->part)) continue;
    const Slot *out = nearest[in->part->component % LOCATION_COMPONENTS];
    Owner *owner = &inputs->owners[in->owner];
    if (owner->has_fault) continue;
    owner->has_fault = !match_slot(match, in, out);
    if (out && !owner->feeder) owner->feeder = out->owner + 1;
  }
}

/* A struct matches another only as a whole. */
static void match_structs(Match *match) {
  for (uint32_t i = 0; i < match->inputs.variable_count; i++) {
    const Owner *owner = &match->inputs.owners[i];
    if (owner->has_fault || !owner->feeder) continue;
    const spvk_variable *input = match->inputs.variables[i];
    const spvk_variable *output = match->outputs.variables[owner->feeder - 1];
    if (is_plain_struct(input) && is_plain_struct(output) && input->location == output->location &&
        owner->slot_count != match->outputs.owners[owner->feeder - 1].slot_count)
      report_pair(match, RULE_PIPELINE_INPUT_BLOCK, input, output,
                  "which has another number of members");
  }
}

static bool passes_through(const spvk_variable *input) {
  bool passes = input->passthrough;
  for (uint32_t i = 0; i < input->member_count; i++) passes |= input->members[i]->passthrough;
  return passes;
}

/* A passthrough geometry shader hands some of its inputs on without declaring outputs for them. */
static void add_passed_inputs(Arena *scratch, Side *outputs) {
  const Module *module = outputs->shader->file->findings.subject.module;
  const spvk_entry_point *entry = outputs->shader->entry;
  if (!has_capability(module, Capability_GeometryShaderPassthroughNV)) return;
  LIST(const spvk_variable *) all = {0};
  for (uint32_t i = 0; i < entry->output_count; i++) LIST_ADD(scratch, all, entry->outputs[i]);
  for (uint32_t i = 0; i < entry->input_count; i++)
    if (passes_through(entry->inputs[i])) LIST_ADD(scratch, all, entry->inputs[i]);
  outputs->variables = all.items;
  outputs->variable_count = all.count;
}

void match_interfaces(PipelineChecker *checker, const Shader *producer, const Shader *consumer) {
  Match match = {checker,
                 {.shader = producer,
                  .variables = producer->entry->outputs,
                  .variable_count = producer->entry->output_count},
                 {.shader = consumer,
                  .variables = consumer->entry->inputs,
                  .variable_count = consumer->entry->input_count}};
  if (producer->stage == STAGE_GEOMETRY) add_passed_inputs(checker->scratch, &match.outputs);
  if (!take_apart(checker->scratch, &match.outputs) || !take_apart(checker->scratch, &match.inputs))
    return;
  match_slots(&match);
  match_structs(&match);
}
