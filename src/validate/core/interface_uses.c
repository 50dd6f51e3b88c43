/* An entry point's interface must list the variables that its functions use.
 *
 * Each entry point walks its call graph. Many of them over a shared library would each walk all of
 * it, so a function can be folded: it takes over the uses of all that it reaches, and later walks
 * stop there. To fold every function can be as slow, so folding gets as much work as the walks have
 * taken, and the whole costs at most twice the cheaper way. */
#include "analysis/call_cycles.h"
#include "validate/core/interfaces.h"

#include "validate/core/interface_uses.def"

enum { FREE_WORK = 1 << 10, FREE_REPEATS = 1 << 16 };

/* A function's uses, as a run of Walk.uses. */
typedef struct {
  uint32_t first, count;
  uint32_t visit;   /* the stamp of the last walk or fold to come here */
  uint32_t same_as; /* a folded function that stands for this one, or 0 */
  bool folded;      /* the run covers all the functions that it can reach */
} Node;

typedef struct {
  Checker *c;
  Node *nodes;
  LIST(GlobalUse) uses;
  uint32_t *stamps; /* by slot */
  uint32_t stamp;
  uint32_t *reached; /* the functions of the latest walk or fold */
  uint64_t work;     /* calls and uses that have been read */
  uint64_t walked;   /* the part of that which was not for folds */
  CallGroups groups; /* built for the first fold */
  uint32_t folds_done;
  uint32_t repeats;            /* of variables that have been reported for another entry point */
  const EntryPoint *explained; /* the last whose form has been looked at */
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

static uint32_t stand_in(const Walk *walk, uint32_t function) {
  return walk->nodes[function].same_as ? walk->nodes[function].same_as : function;
}

/* Lists the functions whose runs cover all that `root` reaches, and gives their number. */
static uint32_t reach_from(Walk *walk, uint32_t root) {
  const Module *module = walk->c->module;
  uint32_t count = 1;
  walk->reached[0] = stand_in(walk, root);
  walk->nodes[walk->reached[0]].visit = ++walk->stamp;
  for (uint32_t done = 0; done < count; done++) {
    const Node *node = &walk->nodes[walk->reached[done]];
    const Function *function = &module->functions.items[walk->reached[done]];
    const uint32_t call_count = node->folded ? 0 : function->call_count;
    walk->work += call_count;
    for (uint32_t i = 0; i < call_count; i++) {
      const uint32_t callee = stand_in(walk, callee_of(module, function->first_call + i));
      if (walk->nodes[callee].visit != walk->stamp) walk->reached[count++] = callee;
      walk->nodes[callee].visit = walk->stamp;
    }
  }
  return count;
}

static void copy_new_uses(Walk *walk, Node from) {
  walk->work += from.count;
  for (uint32_t i = 0; i < from.count; i++) {
    const GlobalUse use = walk->uses.items[from.first + i];
    uint32_t *stamp = &walk->stamps[slot_of(walk->c->module, use.variable)];
    if (*stamp != walk->stamp) LIST_ADD(walk->c->arena, walk->uses, use);
    *stamp = walk->stamp;
  }
}

static void fold(Walk *walk, uint32_t function) {
  const uint32_t reached = reach_from(walk, function), first = walk->uses.count;
  uint32_t largest = function, run_count = 0;
  for (uint32_t i = 0; i < reached; i++) {
    const uint32_t count = walk->nodes[walk->reached[i]].count;
    if (count > walk->nodes[largest].count) largest = walk->reached[i];
    run_count += count != 0;
  }
  for (uint32_t i = 0; run_count > 1 && i < reached; i++)
    copy_new_uses(walk, walk->nodes[walk->reached[i]]);
  const Node most = walk->nodes[largest];
  Node *node = &walk->nodes[function];
  if (walk->uses.count - first <= most.count) { /* the others add nothing to the largest run */
    walk->uses.count = first;
    *node = (Node){most.first, most.count, 0, most.folded ? largest : 0, true};
  } else if (first <= walk->c->module->binary.count / 2) { /* memory stays linear */
    *node = (Node){first, walk->uses.count - first, 0, 0, true};
  } else {
    walk->uses.count = first;
  }
}

/* Goes on folding, callees first, until that much work is done in all. */
static COLD void fold_until(Walk *walk, uint64_t work) {
  const CallGroups *groups = &walk->groups;
  if (!groups->leaders) call_groups_build(&walk->groups, walk->c->arena, walk->c->module);
  while (walk->work < work && walk->folds_done < groups->order.count && !walk->c->arena->failed) {
    const uint32_t function = groups->order.items[walk->folds_done++];
    const uint32_t leader = groups->leaders[function];
    if (function == leader)
      fold(walk, function);
    else if (walk->nodes[leader].folded)
      walk->nodes[function].same_as = stand_in(walk, leader);
  }
}

/* Whether an interface has only inputs and outputs, as was right before SPIR-V 1.4. */
static bool has_old_form(const Module *module, const EntryPoint *entry) {
  for (uint32_t i = 0; i < entry->interface_count; i++) {
    const Inst variable = inst_of(module, entry->interface[i]);
    if (is_variable(variable.opcode) && !is_input_or_output(variable.words[3])) return false;
  }
  return true;
}

static COLD void report_missing(Walk *walk, const EntryPoint *entry, GlobalUse use) {
  Checker *c = walk->c;
  const Inst variable = inst_of(c->module, use.variable);
  if (!first_time(c, RULE_INTERFACE_MISSING, use.variable)) {
    walk->repeats++;
    return;
  }
  report(c, variable, RULE_INTERFACE_MISSING,
         "entry point \"%s\" uses %I, but its interface does not list it", entry->name,
         use.variable);
  note(c, inst_at(c->module, use.at), "it is used");
  note_entry_point(c, entry);
  if (is_input_or_output(variable.words[3]) || walk->explained == entry) return;
  walk->explained = entry;
  if (has_old_form(c->module, entry))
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
  const uint32_t reached = reach_from(walk, entry->function);
  for (uint32_t i = 0; i < entry->interface_count; i++)
    walk->stamps[slot_of(module, entry->interface[i])] = walk->stamp;
  walk->stamp++; /* a listed variable moves on to this stamp once it has been followed */
  for (uint32_t done = 0; done < reached; done++) {
    const Node *node = &walk->nodes[walk->reached[done]];
    walk->work += node->count;
    for (uint32_t i = 0; i < node->count; i++) {
      GlobalUse use = walk->uses.items[node->first + i];
      use.variable = first_unlisted(walk, use.variable);
      if (UNLIKELY(use.variable)) report_missing(walk, entry, use);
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
      .reached = ARENA_RAW(c->arena, uint32_t, module->functions.count)};
  if (c->arena->failed) return;
  gather_uses(&walk);
  if (!walk.uses.count) return;
  walk.stamps = ARENA_NEW(c->arena, uint32_t, module->ids.slot_count);
  if (!walk.stamps) return;
  /* An unlisted variable is read again for each entry point, so a module with many gets a limit. */
  const uint32_t most_repeats = FREE_REPEATS + module->binary.count / 4;
  for (uint32_t i = 0; i < module->entry_points.count && walk.repeats < most_repeats; i++) {
    const uint64_t before = walk.work;
    if (module->entry_points.items[i].function)
      check_entry_point(&walk, &module->entry_points.items[i]);
    walk.walked += walk.work - before;
    if (walk.walked > FREE_WORK && i + 1 < module->entry_points.count)
      fold_until(&walk, 2 * walk.walked);
  }
}
