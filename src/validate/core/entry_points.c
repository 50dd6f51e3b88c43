/* The rules of OpEntryPoint itself. Its interface and its modes have families of their own. */
#include "validate/core/entry_points.h"

#include "validate/core/entry_points.def"

/* Until specialization settles its condition, it may be no entry point at all. */
static bool is_conditional(const Module *module, const EntryPoint *entry) {
  return inst_at(module, entry->at).opcode == OpConditionalEntryPointINTEL;
}

Stages entry_stages_of(const Module *module, uint32_t function) {
  Stages stages = 0;
  for (uint32_t link = module->functions.items[function].first_entry_point; link;) {
    const EntryPoint *entry = &module->entry_points.items[link - 1];
    if (!is_conditional(module, entry)) stages |= stage_of_model(entry->model);
    link = entry->next;
  }
  return stages;
}

Inst entry_point_of_stage(const Module *module, uint32_t function, Stages stages) {
  const EntryPoint *entries = module->entry_points.items;
  const EntryPoint *entry = &entries[module->functions.items[function].first_entry_point - 1];
  while (!(stage_of_model(entry->model) & stages) && entry->next) entry = &entries[entry->next - 1];
  return inst_at(module, entry->at);
}

/* The way from a function towards a cycle of calls. */
typedef struct {
  uint32_t call;     /* an index into Module.calls */
  uint32_t on_cycle; /* a function of the cycle that the way ends in */
  bool is_passed;
} Descent;

/* Follows the calls that lead on to a cycle. No function is passed in two walks. */
static uint32_t find_cycle(const Checker *c, Descent *descents, uint32_t start) {
  const Module *module = c->module;
  uint32_t function = start;
  while (!descents[function].is_passed) {
    uint32_t call = module->functions.items[function].first_call;
    while (!c->calls.recursive[callee_of(module, call)]) call++;
    descents[function] = (Descent){call, 0, true};
    function = callee_of(module, call);
  }
  const uint32_t on_cycle = descents[function].on_cycle ? descents[function].on_cycle : function;
  for (function = start; !descents[function].on_cycle;
       function = callee_of(module, descents[function].call))
    descents[function].on_cycle = on_cycle;
  return on_cycle;
}

static COLD void report_recursion(Checker *c, const EntryPoint *entry) {
  static const char key = 0;
  const Module *module = c->module;
  const Function *functions = module->functions.items;
  Descent *descents = kept_state(c, &key, module->functions.count * sizeof(Descent));
  if (!descents) return;
  const uint32_t first = find_cycle(c, descents, entry->function);
  Steps cycle = {0};
  uint32_t function = first;
  do {
    add_step(&cycle, functions[function].id);
    function = callee_of(module, descents[function].call);
  } while (function != first && cycle.count < LIMIT_SHOWN_STEPS);
  add_step(&cycle, functions[first].id);
  report(c, inst_of(module, entry->function_id), RULE_ENTRY_POINT_RECURSION,
         "entry point \"%s\" reaches the cycle of calls %L, and Vulkan allows no recursion",
         entry->name, &cycle);
  function = first;
  for (uint32_t step = 1; step < cycle.count; step++) {
    const uint32_t call = descents[function].call, callee = callee_of(module, call);
    note(c, inst_at(module, module->calls.items[call]), "%I calls %I", functions[function].id,
         functions[callee].id);
    function = callee;
  }
}

static void check_entry_function(Checker *c, const EntryPoint *entry) {
  const Inst inst = inst_at(c->module, entry->at),
             function = inst_of(c->module, entry->function_id);
  if (!entry->function) {
    if (function.at) /* an id that is not defined has been reported */
      report(c, inst, RULE_ENTRY_POINT_FUNCTION, "%N needs a function, but %I comes from %P",
             entry->function_id, function.opcode);
    return;
  }
  const Type *result = type_named(&c->types, function.words[1]);
  const Type *signature = type_named(&c->types, function.words[4]);
  if (result->kind && result->kind != VOID_TYPE)
    report(c, inst, RULE_ENTRY_POINT_SIGNATURE,
           "entry point \"%s\" must return void, but returns %T", entry->name, result);
  else if (signature->kind == FUNCTION_TYPE && signature->count &&
           entry->model != ExecutionModel_Kernel)
    report(c, inst, RULE_ENTRY_POINT_SIGNATURE,
           "entry point \"%s\" is no kernel, so it can have no parameters, but has %u", entry->name,
           signature->count);
  else if (c->vulkan && signature->kind != FUNCTION_TYPE && opcode_of(c->module, function.words[4]))
    report(c, inst, RULE_ENTRY_POINT_SIGNATURE,
           "entry point \"%s\" needs a function type without parameters, but %I comes from %P",
           entry->name, function.words[4], opcode_of(c->module, function.words[4]));
  if (c->vulkan && c->calls.recursive[entry->function]) report_recursion(c, entry);
}

/* The first entry point with the name and model of the one at `index`, which may be that one. */
static const EntryPoint *first_namesake(Checker *c, IntMap *seen, uint32_t index) {
  const EntryPoint *entries = c->module->entry_points.items, *entry = &entries[index];
  uint64_t key = hash_word(0, entry->model);
  for (const char *letter = entry->name; *letter; letter++)
    key = hash_word(key, (unsigned char)*letter);
  for (;; key++) {
    uint32_t *link = int_map_at(c->arena, seen, key);
    if (!link) return entry;
    if (!*link) *link = index + 1;
    const EntryPoint *other = &entries[*link - 1];
    if (other->model == entry->model && strcmp(other->name, entry->name) == 0) return other;
  }
}

static void check_entry_names(Checker *c) {
  const Module *module = c->module;
  IntMap seen = {0};
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    if (is_conditional(module, entry)) continue;
    const EntryPoint *first = first_namesake(c, &seen, i);
    if (first == entry) continue;
    report(c, inst_at(module, entry->at), RULE_ENTRY_POINT_NAME,
           "the module has a %E entry point named \"%s\" already", SPVK_KIND_ExecutionModel,
           entry->model, entry->name);
    note(c, inst_at(module, first->at), "the name is first used");
  }
}

static void forbid_calls_to_entries(Checker *c) {
  const Module *module = c->module;
  for (uint32_t call = 0; call < module->calls.count; call++) {
    const Function *callee = &module->functions.items[callee_of(module, call)];
    if (!callee->first_entry_point) continue;
    report(c, inst_at(module, callee->span.begin), RULE_ENTRY_POINT_CALLED,
           "%I is an entry point, so it cannot be called", callee->id);
    note(c, inst_at(module, module->calls.items[call]), "it is called");
  }
}

void check_entry_points(Checker *c) {
  const Module *module = c->module;
  Stages stages = 0;
  for (uint32_t i = 0; i < module->entry_points.count; i++) {
    const EntryPoint *entry = &module->entry_points.items[i];
    if (!is_conditional(module, entry)) check_entry_function(c, entry);
    stages |= stage_of_model(entry->model);
  }
  if (!stages && !declares(c, Capability_Linkage) && !declares(c, Capability_GraphARM))
    report(
        c, no_inst(module), RULE_ENTRY_POINT_MISSING,
        "the module has no entry point; add OpEntryPoint, or OpCapability Linkage for a library");
  if (stages & (STAGE_TASK_NV | STAGE_MESH_NV) && stages & (STAGE_TASK_EXT | STAGE_MESH_EXT))
    report(c, no_inst(module), RULE_ENTRY_POINT_MESH_MIX,
           "the module has %S entry points, but must keep to either NV or EXT mesh shading",
           stages & (STAGES_TASK | STAGES_MESH));
  if (module->entry_points.count > 1) check_entry_names(c);
  forbid_calls_to_entries(c);
}
