/* What an entry point's interface may list. */
#include "validate/core/interfaces.h"

#include "validate/core/interfaces.def"

/* Storage classes of which an interface has at most one variable. With a VUID: under Vulkan only.
 */
static const struct {
  uint16_t storage_class, vuid;
} single_classes[] = {
    {StorageClass_PushConstant, 6673},         {StorageClass_IncomingRayPayloadKHR, 4700},
    {StorageClass_HitAttributeKHR, 4702},      {StorageClass_IncomingCallableDataKHR, 4706},
    {StorageClass_TaskPayloadWorkgroupEXT, 0},
};

/* The variables met so far in one interface. */
typedef struct {
  Inst inst;
  uint32_t singles[COUNT_OF(single_classes)];
  uint32_t builtin_blocks[2]; /* for Input, then for Output */
} Listing;

typedef struct {
  Locations locations;
  const Interface *interfaces;
} Shared;

const Locations *locations_of(Checker *c) {
  Shared *shared = kept_state(c, single_classes, sizeof *shared);
  if (!shared) return NULL;
  Locations *locations = &shared->locations;
  return locations->all || locations_build(locations, c->arena, &c->types) ? locations : NULL;
}

void note_entry_point(Checker *c, const EntryPoint *entry) {
  note(c, inst_at(c->module, entry->at), "the %E entry point \"%s\" is declared",
       SPVK_KIND_ExecutionModel, entry->model, entry->name);
}

static bool check_listable(Checker *c, const EntryPoint *entry, uint32_t id, Inst variable) {
  if (!variable.at) return false;
  const bool is_too_new = is_variable(variable.opcode) && c->module->minor_version < 4 &&
                          !is_input_or_output(variable.words[3]);
  /* One wrong version would otherwise give a finding for each resource. */
  if (is_too_new && !first_time(c, RULE_INTERFACE_VARIABLE, 0)) return false;
  if (!is_variable(variable.opcode))
    report(c, variable, RULE_INTERFACE_VARIABLE,
           "an interface lists variables, but %I comes from %P", id, variable.opcode);
  else if (variable.words[3] == StorageClass_Function)
    report(c, variable, RULE_INTERFACE_VARIABLE,
           "an interface lists global variables, but %I is in Function", id);
  else if (is_too_new)
    report(c, variable, RULE_INTERFACE_VARIABLE,
           "%I is in %E, but an interface lists only Input and Output before SPIR-V 1.4", id,
           SPVK_KIND_StorageClass, variable.words[3]);
  else
    return true;
  note_entry_point(c, entry);
  return false;
}

static void check_single(Checker *c, Listing *listing, Inst variable) {
  const uint32_t id = variable.words[2], storage_class = variable.words[3];
  for (uint32_t i = 0; i < COUNT_OF(single_classes); i++) {
    if (single_classes[i].storage_class != storage_class) continue;
    const bool is_exempt =
        (single_classes[i].vuid && !c->vulkan) ||
        (storage_class == StorageClass_PushConstant && declares(c, Capability_PushConstantBanksNV));
    if (listing->singles[i] && !is_exempt)
      report_vuid(c, single_classes[i].vuid ? listing->inst : variable,
                  RULE_INTERFACE_SINGLE_VARIABLE, single_classes[i].vuid,
                  "an interface may have one variable in %E, but this has %I and %I",
                  SPVK_KIND_StorageClass, storage_class, listing->singles[i], id);
    listing->singles[i] = id;
  }
}

static void check_builtin_block(Checker *c, Listing *listing, Inst variable) {
  const uint32_t id = variable.words[2], storage_class = variable.words[3];
  const Type *type = variable_data_type(&c->types, variable);
  if (!is_builtin_struct(c->module, type)) return;
  if (!has_decoration(c->module, type->id, Decoration_Block))
    report(c, type_inst(&c->types, type), RULE_INTERFACE_BUILTIN_BLOCK,
           "%I holds the built-ins of %I, so it needs the Block decoration", type->id, id);
  if (!is_input_or_output(storage_class)) return;
  uint32_t *earlier = &listing->builtin_blocks[storage_class == StorageClass_Output];
  if (*earlier)
    report_vuid(c, listing->inst, RULE_INTERFACE_BUILTIN_BLOCK, 0,
                "an interface may have one struct of built-ins in %E, but this has %I and %I",
                SPVK_KIND_StorageClass, storage_class, *earlier, id);
  *earlier = id;
}

static void check_offsets(Checker *c, Inst variable) {
  const Type *type = variable_data_type(&c->types, variable);
  const bool is_input = variable.words[3] == StorageClass_Input;
  if (type->kind != STRUCT || declares(c, Capability_MeshShadingNV) ||
      (!is_input && declares(c, Capability_TransformFeedback)))
    return;
  const Locations *locations = locations_of(c);
  if (locations &&
      (has_decoration(c->module, type->id, Decoration_Offset) ||
       type_locations(locations, type)->member_kinds & decoration_bit(Decoration_Offset)))
    report_vuid(c, variable, RULE_INTERFACE_OFFSET, is_input ? 12509 : 4716,
                "%E variable %I has a member with an Offset%s", SPVK_KIND_StorageClass,
                variable.words[3], variable.words[2],
                is_input ? "" : "; to capture it, add OpCapability TransformFeedback");
}

/* `listed_by` has, by slot, the offset of the last entry point to list a variable. */
static Interface read_interface(Checker *c, const EntryPoint *entry, uint32_t *listed_by) {
  const Module *module = c->module;
  Interface interface = {ARENA_RAW(c->arena, uint32_t, entry->interface_count), 0};
  Listing listing = {.inst = inst_at(module, entry->at)};
  for (uint32_t i = 0; interface.variables && i < entry->interface_count; i++) {
    const uint32_t id = entry->interface[i], slot = slot_of(module, id);
    const Inst variable = inst_of(module, id);
    if (!check_listable(c, entry, id, variable)) continue;
    if (listed_by[slot] == entry->at) {
      if (module->minor_version >= 4)
        report(c, variable, RULE_INTERFACE_REPEATED, "entry point \"%s\" lists %I twice",
               entry->name, id);
      else
        check_builtin_block(c, &listing, variable);
      continue;
    }
    listed_by[slot] = entry->at;
    interface.variables[interface.count++] = variable.at;
    if (is_input_or_output(variable.words[3]))
      check_offsets(c, variable);
    else
      check_single(c, &listing, variable);
    check_builtin_block(c, &listing, variable);
  }
  return interface;
}

const Interface *interfaces_of(Checker *c) {
  const Module *module = c->module;
  Shared *shared = kept_state(c, single_classes, sizeof *shared);
  if (!shared || shared->interfaces) return shared ? shared->interfaces : NULL;
  Interface *interfaces = ARENA_RAW(c->arena, Interface, module->entry_points.count);
  uint32_t *listed_by = ARENA_NEW(c->arena, uint32_t, module->ids.slot_count);
  if (!interfaces || !listed_by) return NULL;
  for (uint32_t i = 0; i < module->entry_points.count; i++)
    interfaces[i] = read_interface(c, &module->entry_points.items[i], listed_by);
  return shared->interfaces = interfaces;
}

void check_interface_lists(Checker *c) { interfaces_of(c); }
