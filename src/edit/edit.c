/* The list of edits, and the run through it. */
#include "spvkit/edit.h"

#include "edit/features/edits.h"
#include "edit/ports/edits.h"
#include "edit/resources/edits.h"

static void compact_ids(Job *job, const char *argument) {
  (void)argument;
  job->numbering = COMPACT_IDS;
}

typedef struct {
  const char *name;
  Edit *make;                          /* NULL if it has the next */
  JointEdit *make_jointly;             /* takes each run of steps whose rows name it */
  const char *form;                    /* of the argument; NULL if it takes none */
  bool (*takes)(const char *argument); /* NULL if any text will do */
} Kind;

#define JOINT(function, argument, check)                                                           \
  .make_jointly = (function), .form = (argument), .takes = (check)

static const Kind kinds[] = {
    [SPVK_EDIT_STRIP_DEBUG] = {"strip-debug", .make = strip_debug},
    [SPVK_EDIT_COMPACT_IDS] = {"compact-ids", .make = compact_ids},
    [SPVK_EDIT_STRIP_REFLECTION] = {"strip-reflection", .make = strip_reflection},
    [SPVK_EDIT_STRIP_NON_SEMANTIC] = {"strip-non-semantic", .make = strip_non_semantic},
    [SPVK_EDIT_STRIP_ALL] = {"strip-all", .make = strip_all},
    [SPVK_EDIT_CANONICAL_IDS] = {"canonical-ids", .make = make_ids_canonical},
    [SPVK_EDIT_TRIM_CAPABILITIES] = {"trim-capabilities", .make = trim_capabilities},
    [SPVK_EDIT_REBIND] = {"rebind",
                          JOINT(make_moves, "SET:BINDING|NAME=SET:BINDING", is_rebinding)},
    [SPVK_EDIT_MOVE_SET] = {"move-set", JOINT(make_moves, "SET=SET", is_move_of_set)},
    [SPVK_EDIT_SHIFT_SET] = {"shift-set", JOINT(make_moves, "SET=AMOUNT", is_shift_of_set)},
    [SPVK_EDIT_RELOCATE] = {"relocate", JOINT(make_moves, "in:N|out:N|NAME=N", is_relocation)},
    [SPVK_EDIT_KEEP_ENTRY] = {"keep-entry", JOINT(keep_entry_points, "NAME", NULL)},
    [SPVK_EDIT_RENAME_ENTRY] = {"rename-entry", JOINT(rename_entry_points, "OLD=NEW", is_renaming)},
    [SPVK_EDIT_SWITCH_SET] = {"switch-set", switch_set, .form = "SET:SET", .takes = is_pair},
    [SPVK_EDIT_FLATTEN_DECORATIONS] = {"flatten-decorations", .make = flatten_decorations},
    [SPVK_EDIT_REMOVE_DUPLICATES] = {"remove-duplicates", .make = remove_duplicates},
    [SPVK_EDIT_UNIFY_CONSTANTS] = {"unify-constants", .make = unify_constants},
    [SPVK_EDIT_TRIM_INTERFACES] = {"trim-interfaces", .make = trim_interfaces},
    [SPVK_EDIT_SPLIT_RESOURCES] = {"split-resources", .make = split_resources},
    [SPVK_EDIT_SPLIT_RESOURCE_ARRAYS] = {"split-resource-arrays", .make = split_resource_arrays},
    [SPVK_EDIT_SPLIT_RESOURCE_STRUCTS] = {"split-resource-structs", .make = split_resource_structs},
    [SPVK_EDIT_SWITCH_ON_INDEXES] = {"switch-on-indexes", .make = switch_on_indexes},
    [SPVK_EDIT_SPLIT_SAMPLERS] = {"split-samplers", .make = split_samplers},
    [SPVK_EDIT_COMBINE_SAMPLERS] = {"combine-samplers", combine_samplers, .form = "SET:BINDING ...",
                                    .takes = is_list_of_pairs},
    [SPVK_EDIT_RESOLVE_BINDING_CONFLICTS] = {"resolve-binding-conflicts",
                                             .make = resolve_binding_conflicts},
    [SPVK_EDIT_CLAMP_INDEXES] = {"clamp-indexes", .make = clamp_indexes},
    [SPVK_EDIT_PACK_STRUCT] = {"pack-struct", pack_struct, .form = "NAME:RULE",
                               .takes = is_packing},
    [SPVK_EDIT_COPY_POINTER_ARGUMENTS] = {"copy-pointer-arguments", .make = copy_pointer_arguments},
    [SPVK_EDIT_FLATTEN_RESOURCE_ARRAYS] = {"flatten-resource-arrays", .make = flatten_arrays},
    [SPVK_EDIT_MEND_POINTER_TYPES] = {"mend-pointer-types", .make = mend_all_pointer_types},
    [SPVK_EDIT_MEND_INTERPOLANTS] = {"mend-interpolants", .make = mend_all_interpolants},
    [SPVK_EDIT_PLACE_INTERLOCKS] = {"place-interlocks", .make = merge_interlocks},
    [SPVK_EDIT_MEND_FORWARD_REFERENCES] = {"mend-forward-references",
                                           .make = mend_all_forward_references},
    [SPVK_EDIT_REPLACE_INVALID_OPCODES] = {"replace-invalid-opcodes", .make = drop_invalid_opcodes},
    [SPVK_EDIT_SPLIT_INTERFACE] = {"split-interface", .make = split_ports},
    [SPVK_EDIT_SHORTEN_INPUTS] = {"shorten-inputs", .make = shorten_inputs},
    [SPVK_EDIT_SHORTEN_VERTEX_INPUTS] = {"shorten-vertex-inputs", .make = shorten_vertex_inputs},
    [SPVK_EDIT_SHORTEN_OUTPUTS] = {"shorten-outputs", .make = shorten_outputs},
    [SPVK_EDIT_DROP_OUTPUT_STORES] = {"drop-output-stores", .make = drop_output_stores,
                                      .form = "LOCATION,...:BUILTIN,...", .takes = is_demand},
    [SPVK_EDIT_RELAX_FLOATS] = {"relax-floats", .make = relax_floats},
    [SPVK_EDIT_RELAXED_TO_HALF] = {"relaxed-to-half", .make = make_relaxed_half},
    [SPVK_EDIT_UPGRADE_MEMORY_MODEL] = {"upgrade-memory-model", .make = upgrade_memory_model},
    [SPVK_EDIT_SPREAD_VOLATILE] = {"spread-volatile", .make = spread_volatile},
    [SPVK_EDIT_AMD_TO_KHR] = {"amd-to-khr", .make = replace_amd_instructions},
    [SPVK_EDIT_UNTYPED_POINTERS] = {"untyped-pointers", .make = make_pointers_untyped},
    [SPVK_EDIT_MAXIMAL_RECONVERGENCE] = {"maximal-reconvergence", .make = set_maximal_reconvergence,
                                         .form = "add|remove", .takes = is_add_or_remove},
    [SPVK_EDIT_WRAP_KILLS] = {"wrap-kills", .make = wrap_kills},
    [SPVK_EDIT_ALLOW_INLINING] = {"allow-inlining", .make = allow_inlining},
    [SPVK_EDIT_REDUCE_STRENGTH] = {"reduce-strength", .make = shift_for_multiplying},
};

const char *spvk_edit_kind_name(spvk_edit_kind kind) {
  return (size_t)kind < COUNT_OF(kinds) ? kinds[kind].name : NULL;
}

const char *spvk_edit_kind_argument(spvk_edit_kind kind) {
  return (size_t)kind < COUNT_OF(kinds) ? kinds[kind].form : NULL;
}

bool spvk_edit_kind_at(size_t index, spvk_edit_kind *kind) {
  for (size_t value = 0; value < COUNT_OF(kinds); value++) {
    if (!kinds[value].name || index--) continue;
    *kind = (spvk_edit_kind)value;
    return true;
  }
  return false;
}

bool spvk_edit_kind_by_name(const char *name, spvk_edit_kind *kind) {
  for (size_t value = 0; value < COUNT_OF(kinds); value++) {
    if (!kinds[value].name || strcmp(kinds[value].name, name) != 0) continue;
    *kind = (spvk_edit_kind)value;
    return true;
  }
  return false;
}

static bool suits(const Kind *kind, const char *argument) {
  return kind->form ? argument && (!kind->takes || kind->takes(argument)) : !argument;
}

struct spvk_edits {
  Arena arena;
  LIST(Step) steps;
  Validation validation;
  bool ignores_missing;
};

spvk_edits *spvk_edits_create(const spvk_allocator *allocator) {
  return arena_create_owner(allocator, sizeof(spvk_edits));
}

void spvk_edits_destroy(spvk_edits *edits) {
  if (edits) arena_release(&edits->arena);
}

spvk_status spvk_edits_add(spvk_edits *edits, spvk_edit_kind kind, const char *argument) {
  if (!spvk_edit_kind_name(kind) || !suits(&kinds[kind], argument)) return SPVK_BAD_ARGUMENT;
  const Step step = {kind,
                     argument ? arena_copy_text(&edits->arena, argument, strlen(argument)) : NULL};
  return (!argument || step.argument) && LIST_ADD(&edits->arena, edits->steps, step)
             ? SPVK_OK
             : SPVK_OUT_OF_MEMORY;
}

void spvk_edits_set_validation(spvk_edits *edits, bool on, const spvk_val_options *options) {
  edits->validation = (Validation){options, !on};
}

void spvk_edits_set_ignore_missing(spvk_edits *edits, bool on) { edits->ignores_missing = on; }

static void make_edits(Job *job, const spvk_edits *edits) {
  for (uint32_t done = 0; done < edits->steps.count && !job_failed(job);) {
    StepRun run = {edits->steps.items + done, 1, edits->ignores_missing};
    const Kind *kind = &kinds[run.items->kind];
    if (kind->make) {
      kind->make(job, run.items->argument);
    } else {
      while (done + run.count < edits->steps.count &&
             kinds[run.items[run.count].kind].make_jointly == kind->make_jointly)
        run.count++;
      kind->make_jointly(job, run);
    }
    job_verify(job, NULL, kind->name);
    done += run.count;
  }
}

spvk_status spvk_edit(const void *data, size_t size, const spvk_edits *edits, spvk_binary **binary,
                      spvk_report **report) {
  ArenaSeed seed;
  Job job;
  if (job_open(&job, &edits->arena.allocator, &seed, data, size, edits->validation))
    make_edits(&job, edits);
  return job_close(&job, binary, report);
}

spvk_status spvk_edit_in_place(void *data, size_t size, const spvk_edits *edits,
                               spvk_report **report) {
  if (report) *report = NULL;
  for (uint32_t i = 0; i < edits->steps.count; i++)
    if (kinds[edits->steps.items[i].kind].make_jointly != make_moves) return SPVK_BAD_ARGUMENT;
  ArenaSeed seed;
  Job job;
  if (job_open(&job, &edits->arena.allocator, &seed, data, size, edits->validation))
    make_edits(&job, edits);
  if (!job_failed(&job)) patch_moved_numbers(&job, data);
  return job_close(&job, NULL, report);
}
