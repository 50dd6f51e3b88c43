/* The inputs, outputs and built-ins of an entry point. */
#include "base/limits.h"
#include "base/sort.h"
#include "reflect/reflector.h"
#include "reflect/vertex_formats.h"

static uint32_t qualifiers_in(const Reflector *r, const Holder *holder) {
  static const uint32_t decorations[] = {/* in the order of spvk_qualifier */
                                         Decoration_Flat,
                                         Decoration_NoPerspective,
                                         Decoration_Centroid,
                                         Decoration_Sample,
                                         Decoration_Patch,
                                         Decoration_Invariant,
                                         Decoration_PerPrimitiveEXT,
                                         Decoration_PerVertexKHR};
  const uint64_t commonest =
      decoration_bit(Decoration_Location) | decoration_bit(Decoration_BuiltIn);
  if (!(holder->kinds & ~commonest)) return 0;
  uint32_t qualifiers = 0;
  for (uint32_t i = 0; i < COUNT_OF(decorations); i++)
    qualifiers |= (uint32_t)holds(r->module, holder, decorations[i]) << i;
  return qualifiers;
}

/* Most variables are scalars or short vectors, and need no table. */
static uint32_t location_count(Reflector *r, const Type *type) {
  if (is_kind(type, NUMERIC_SCALAR | NUMERIC_VECTOR) &&
      component_count(type) <= LOCATION_COMPONENTS)
    return 1;
  if (!r->locations.all && !locations_build(&r->locations, r->scratch, &r->types)) return 0;
  return type_locations(&r->locations, type)->count;
}

/* Fills in what a variable and a member have in common. `shown` starts as a copy of its holder. */
static void describe(Reflector *r, spvk_variable *shown, const Type *type, const Holder *holder) {
  shown->type = data_type_of(r, type);
  shown->location = held_value(r, holder, Decoration_Location, shown->location);
  shown->component = held_value(r, holder, Decoration_Component, 0);
  shown->built_in = held_value(r, holder, Decoration_BuiltIn, SPVK_NONE);
  shown->qualifiers |= qualifiers_in(r, holder);
  shown->semantic = held_string(r, holder, Decoration_UserSemantic);
  if (*shown->semantic) shown->semantic = afforded_string(r, shown->semantic);
  shown->format = vertex_format(shown->type);
  shown->location_count = shown->built_in == SPVK_NONE ? location_count(r, type) : 0;
  if (shown->built_in != SPVK_NONE) shown->location = SPVK_NONE;
}

/* The recursion ends at LIMIT_REFLECTED_DEPTH. */
static void describe_members(Reflector *r, spvk_variable *parent, uint32_t depth) {
  const Type *type = type_named(&r->types, parent->type->id);
  if (type->kind != STRUCT) return;
  if (depth == LIMIT_REFLECTED_DEPTH) refuse_id(r, type->id, "struct %u is nested too deep");
  if (has_failed(r) || !afford(r, type->count)) return;
  spvk_variable *members = ARENA_RAW(r->arena, spvk_variable, type->count);
  const spvk_variable **list = ARENA_RAW(r->arena, const spvk_variable *, type->count);
  if (!members || !list) return;
  uint32_t next = parent->location, lowest = SPVK_NONE;
  for (uint32_t i = 0; i < type->count; i++) {
    const char *name = member_name_of(r->names, type->id, i);
    spvk_variable *member = &members[i];
    *member = *parent;
    member->name = afforded_name(r, name);
    member->location = next;
    describe(r, member, member_type(&r->types, type, i), member_holder(r->module, type->id, i));
    describe_members(r, member, depth + 1);
    if (member->location != SPVK_NONE) next = member->location + member->location_count;
    if (member->location < lowest) lowest = member->location;
    list[i] = member;
  }
  parent->members = list;
  parent->member_count = type->count;
  if (type->count) parent->location = lowest;
}

static spvk_variable *reflect_variable(Reflector *r, Inst variable, Stages stage) {
  spvk_variable *shown = afford(r, 1) ? ARENA_RAW(r->arena, spvk_variable, 1) : NULL;
  if (!shown) return NULL;
  const uint32_t id = variable.words[2];
  const Holder *holder = holder_of(r->module, id);
  const Type *declared = variable_data_type(&r->types, variable);
  const Type *type = interface_type(&r->types, stage, variable);
  *shown = (spvk_variable){.name = afforded_name(r, name_of(r->names, id)),
                           .id = id,
                           .is_output = variable.words[3] == StorageClass_Output,
                           .arrayed = type != declared,
                           .arrayed_length = type != declared ? declared->count : 0,
                           .location = SPVK_NONE,
                           .index = held_value(r, holder, Decoration_Index, 0)};
  describe(r, shown, type, holder);
  describe_members(r, shown, 0);
  return shown;
}

typedef LIST(const spvk_variable *) Variables;

/* A block of built-ins gives its members. False if the variable is no built-in. */
static bool add_built_ins(Reflector *r, Variables *built_ins, const spvk_variable *variable) {
  const uint32_t before = built_ins->count;
  if (variable->built_in != SPVK_NONE) LIST_ADD(r->arena, *built_ins, variable);
  for (uint32_t i = 0; i < variable->member_count; i++)
    if (variable->members[i]->built_in != SPVK_NONE)
      LIST_ADD(r->arena, *built_ins, variable->members[i]);
  return built_ins->count > before;
}

void reflect_interface(Reflector *r, const EntryPoint *entry, spvk_entry_point *shown) {
  const uint32_t most = entry->interface_count;
  const spvk_variable **found = ARENA_RAW(r->scratch, const spvk_variable *, most);
  const spvk_variable **sorted = ARENA_RAW(r->arena, const spvk_variable *, most);
  SortEntry *order = ARENA_RAW(r->scratch, SortEntry, most);
  Variables built_ins = {0};
  uint32_t count = 0, input_count = 0;
  for (uint32_t i = 0; i < most; i++) r->is_listed[slot_of(r->module, entry->interface[i])] = false;
  for (uint32_t i = 0; i < most && !has_failed(r); i++) {
    const Inst variable = inst_of(r->module, entry->interface[i]);
    bool *is_listed = &r->is_listed[slot_of(r->module, entry->interface[i])];
    if (!is_variable(variable.opcode))
      refuse_id(r, entry->interface[i],
                "id %u is in an entry point's interface, but is no variable");
    if (!is_variable(variable.opcode) || *is_listed ||
        (variable.words[3] != StorageClass_Input && variable.words[3] != StorageClass_Output))
      continue;
    *is_listed = true; /* before SPIR-V 1.4 a variable may be listed twice */
    const spvk_variable *one = reflect_variable(r, variable, stage_of_model(entry->model));
    if (!one || add_built_ins(r, &built_ins, one)) continue;
    const uint64_t place =
        (uint64_t)one->location << 8 | (one->index & 15) << 4 | (one->component & 15);
    order[count] = (SortEntry){(uint64_t)one->is_output << 63 | place, count};
    found[count++] = one;
    input_count += !one->is_output;
  }
  if (has_failed(r) || !sort_entries(r->scratch, order, count)) return;
  for (uint32_t i = 0; i < count; i++) sorted[i] = found[order[i].item];
  shown->inputs = sorted;
  shown->input_count = input_count;
  shown->outputs = sorted + input_count;
  shown->output_count = count - input_count;
  shown->built_ins = built_ins.items;
  shown->built_in_count = built_ins.count;
}
