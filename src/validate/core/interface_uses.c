/* An entry point's interface must list the variables that its functions use.
 *
 * Each entry point walks its call graph. So that many of them over a shared library do not each
 * walk all of it, a function first takes over its callees' uses wherever that is cheap. */
#include "validate/core/interfaces.h"

#include "validate/core/interface_uses.def"

enum {
  FEW_ENTRY_POINTS = 4, /* up to here, plain walks cost less than folding */
  LEAST_ALLOWANCE = 32,
  MOST_MISSING = 16 /* a walk stops after this many, so that its cost stays near the list's */
};

/* A function's uses, as a run of Walk.uses. */
typedef struct {
  uint32_t first, count;
  uint32_t visit; /* the stamp of the last walk or fold to come here */
  bool folded;    /* the run covers all the functions that it can reach */
} Node;

typedef struct {
  Checker *c;
  Node *nodes;
  LIST(GlobalUse) uses;
  uint32_t *stamps; /* by slot */
  uint32_t stamp;
  uint32_t *pending;
  uint32_t allowance; /* the uses that a fold may read for each call or use in its function */
} Walk;

static bool must_be_listed(const Module *module, uint32_t variable) {
  const uint32_t storage_class = inst_of(module, variable).words[3];
  return module->minor_version >= 4 ? storage_class != StorageClass_Function
                                    : is_input_or_output(storage_class);
}

static void gather_uses(Walk *walk) {
  const Checker *c = walk->c;
  for (uint32_t i = 0; i < c->global_uses.count; i++) {
    const GlobalUse use = c->global_uses.items[i];
    if (!must_be_listed(c->module, use.variable)) continue;
    Node *node = &walk->nodes[use.function];
    if (!node->count) node->first = walk->uses.count;
    node->count++;
    walk->uses.items[walk->uses.count++] = use;
  }
}

/* True the first time that a walk or a fold meets a node. */
static bool visit(const Walk *walk, Node *node) {
  const bool is_new = node->visit != walk->stamp;
  node->visit = walk->stamp;
  return is_new;
}

static void copy_new_uses(Walk *walk, Node from) {
  for (uint32_t i = 0; i < from.count; i++) {
    const GlobalUse use = walk->uses.items[from.first + i];
    uint32_t *stamp = &walk->stamps[slot_of(walk->c->module, use.variable)];
    if (*stamp != walk->stamp) LIST_ADD(walk->c->arena, walk->uses, use);
    *stamp = walk->stamp;
  }
}

static void fold(Walk *walk, uint32_t index) {
  const Module *module = walk->c->module;
  const Function *function = &module->functions.items[index];
  Node *node = &walk->nodes[index], largest = *node;
  uint64_t total = node->count;
  uint32_t callee_count = 0;
  walk->stamp++;
  for (uint32_t i = 0; i < function->call_count; i++) {
    const uint32_t callee = callee_of(module, function->first_call + i);
    if (!walk->nodes[callee].folded) return;
    if (!visit(walk, &walk->nodes[callee])) continue;
    walk->pending[callee_count++] = callee;
    total += walk->nodes[callee].count;
    if (walk->nodes[callee].count > largest.count) largest = walk->nodes[callee];
  }
  const uint32_t first = walk->uses.count;
  if (total > largest.count) {
    if (total > (uint64_t)walk->allowance * (function->call_count + node->count)) return;
    copy_new_uses(walk, *node);
    for (uint32_t i = 0; i < callee_count; i++) copy_new_uses(walk, walk->nodes[walk->pending[i]]);
  }
  const uint32_t count = walk->uses.count - first;
  if (count > largest.count && first / 2 <= module->binary.count) { /* memory stays linear */
    *node = (Node){first, count, 0, true};
    return;
  }
  walk->uses.count = first;
  if (count <= largest.count) *node = (Node){largest.first, largest.count, 0, true};
}

/* A fold saves a step for each entry point, and in a valid module a run is no longer than an
 * interface. So the lesser of those two numbers is what a fold is worth. */
static void fold_all(Walk *walk) {
  const Module *module = walk->c->module;
  const uint32_t entry_count = module->entry_points.count;
  uint32_t listed = 0;
  for (uint32_t i = 0; i < entry_count; i++)
    listed += module->entry_points.items[i].interface_count;
  const uint32_t mean_listed = listed / entry_count;
  walk->allowance = LEAST_ALLOWANCE + (mean_listed < entry_count ? mean_listed : entry_count);
  walk->nodes[0].folded = true;
  for (uint32_t i = 0; i + 1 < module->functions.count; i++) fold(walk, walk->c->calls.order[i]);
}

/* Whether an interface has only inputs and outputs, as was right before SPIR-V 1.4. */
static bool has_old_form(const Module *module, const EntryPoint *entry) {
  for (uint32_t i = 0; i < entry->interface_count; i++) {
    const Inst variable = inst_of(module, entry->interface[i]);
    if (is_variable(variable.opcode) && !is_input_or_output(variable.words[3])) return false;
  }
  return true;
}

static void report_missing(Checker *c, const EntryPoint *entry, GlobalUse use) {
  /* An interface in the old form is one mistake, however many resources it lacks. */
  const bool is_outdated = !is_input_or_output(inst_of(c->module, use.variable).words[3]) &&
                           has_old_form(c->module, entry);
  if (!first_time(c, RULE_INTERFACE_MISSING, is_outdated ? 0 : use.variable)) return;
  report(c, inst_of(c->module, use.variable), RULE_INTERFACE_MISSING,
         "entry point \"%s\" uses %I, but its interface does not list it", entry->name,
         use.variable);
  note(c, inst_at(c->module, use.at), "it is used");
  note_entry_point(c, entry);
  if (is_outdated)
    note(c, no_inst(c->module),
         "from SPIR-V 1.4 an interface lists every global variable that is used, and this one has "
         "only inputs and outputs");
}

/* The global variable that initializes a variable, or 0. */
static uint32_t initializing_variable(const Module *module, uint32_t id) {
  const Inst variable = inst_of(module, id);
  const uint32_t word = variable.opcode == OpVariable ? 4 : 5;
  if (LIKELY(variable.count <= word)) return 0;
  const Def *def = def_of(module, variable.words[word]);
  return is_variable(def->opcode) && def->at < variable.at ? variable.words[word] : 0;
}

/* The first variable that a use reaches, itself or through initializers, and that is not listed;
 * or 0. A walk follows each variable once. */
static uint32_t first_unlisted(const Walk *walk, uint32_t id) {
  const Module *module = walk->c->module;
  do {
    uint32_t *stamp = &walk->stamps[slot_of(module, id)];
    if (*stamp == walk->stamp) return 0;
    if (*stamp != walk->stamp - 1) return id;
    *stamp = walk->stamp;
    id = initializing_variable(module, id);
  } while (id && must_be_listed(module, id));
  return 0;
}

static void check_entry_point(Walk *walk, const EntryPoint *entry) {
  const Module *module = walk->c->module;
  walk->stamp++;
  for (uint32_t i = 0; i < entry->interface_count; i++)
    walk->stamps[slot_of(module, entry->interface[i])] = walk->stamp;
  walk->stamp++; /* a listed variable moves on to this stamp once it has been followed */
  uint32_t pending = 0, missing = 0;
  visit(walk, &walk->nodes[entry->function]);
  walk->pending[pending++] = entry->function;
  while (pending) {
    const uint32_t index = walk->pending[--pending];
    const Node *node = &walk->nodes[index];
    for (uint32_t i = 0; i < node->count; i++) {
      GlobalUse use = walk->uses.items[node->first + i];
      use.variable = first_unlisted(walk, use.variable);
      if (LIKELY(!use.variable)) continue;
      report_missing(walk->c, entry, use);
      if (++missing == MOST_MISSING) return;
    }
    const Function *function = &module->functions.items[index];
    for (uint32_t i = 0; !node->folded && i < function->call_count; i++) {
      const uint32_t callee = callee_of(module, function->first_call + i);
      if (visit(walk, &walk->nodes[callee])) walk->pending[pending++] = callee;
    }
  }
}

void check_interface_uses(Checker *c) {
  const Module *module = c->module;
  if (!c->global_uses.count || !module->entry_points.count) return;
  Walk walk = {
      .c = c,
      .nodes = ARENA_NEW(c->arena, Node, module->functions.count),
      .uses = {ARENA_RAW(c->arena, GlobalUse, c->global_uses.count), 0, c->global_uses.count},
      .stamps = ARENA_NEW(c->arena, uint32_t, module->ids.slot_count),
      .pending = ARENA_RAW(c->arena, uint32_t, module->functions.count)};
  if (c->arena->failed) return;
  gather_uses(&walk);
  if (!walk.uses.count) return;
  if (module->entry_points.count > FEW_ENTRY_POINTS) fold_all(&walk);
  for (uint32_t i = 0; i < module->entry_points.count; i++)
    if (module->entry_points.items[i].function)
      check_entry_point(&walk, &module->entry_points.items[i]);
}
