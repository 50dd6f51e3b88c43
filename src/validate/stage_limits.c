#include "validate/stage_limits.h"

enum { MOST_CALLS_SHOWN = 8 };

/* One walk of the call graph: from the entry points that pass a test, or else of one stage. */
typedef struct EntrySearch {
  EntryTest *test;
  Stages stage;
  const Reach *reach;
} EntrySearch;

static bool is_of_stage(const void *stage, const EntryPoint *entry) {
  return stage_of_model(entry->model) == *(const Stages *)stage;
}

static const Reach *search(Checker *c, EntryTest *test, Stages stage) {
  for (uint32_t i = 0; i < c->entry_searches.count; i++) {
    const EntrySearch *done = &c->entry_searches.items[i];
    if (done->test == test && done->stage == stage) return done->reach;
  }
  const Reach *reach = test ? calls_reach(&c->calls, c->arena, test, c)
                            : calls_reach(&c->calls, c->arena, is_of_stage, &stage);
  LIST_ADD(c->arena, c->entry_searches, (EntrySearch){test, stage, reach});
  return reach;
}

const EntryPoint *find_entry_reaching(Checker *c, uint32_t function, EntryTest *test) {
  const Reach *reach = search(c, test, 0);
  return reach ? reach[function].entry : NULL;
}

static Inst find_call(const Module *module, uint32_t caller, uint32_t callee) {
  uint32_t call = module->functions.items[caller].first_call;
  while (callee_of(module, call) != callee) call++;
  return inst_at(module, module->calls.items[call]);
}

static void note_path(Checker *c, uint32_t function, const Reach *reach) {
  const Module *module = c->module;
  if (!c->findings.latest || !reach || !reach[function].entry) return;
  const EntryPoint *entry = reach[function].entry;
  for (uint32_t shown = 0; reach[function].caller && shown < MOST_CALLS_SHOWN; shown++) {
    const uint32_t caller = reach[function].caller;
    note(c, find_call(module, caller, function), "%I is called by %I",
         module->functions.items[function].id, module->functions.items[caller].id);
    function = caller;
  }
  note(c, inst_at(module, entry->at), "the path starts from the %E entry point \"%s\"",
       SPVK_KIND_ExecutionModel, entry->model, entry->name);
}

void note_path_from_stage(Checker *c, uint32_t function, Stages stages) {
  stages &= c->calls.stages[function];
  if (stages) note_path(c, function, search(c, NULL, 1u << lowest_bit(stages)));
}

void note_path_from_entry(Checker *c, uint32_t function, EntryTest *test) {
  note_path(c, function, search(c, test, 0));
}

void wrong_stage(Checker *c, Inst inst, Stages allowed, const Rule *rule, const char *what) {
  const Stages found = c->stages & ~allowed;
  /* One entry point of the wrong stage would otherwise give a finding at each such instruction.
   * Those that need different stages are different mistakes. */
  if (!first_time(c, rule, (uint32_t)hash_word(hash_word(0, found), allowed))) return;
  if (count_bits(allowed & STAGES_ALL) > count_bits(STAGES_ALL) / 2)
    report(c, inst, rule, "%s is not for the %S stage, which reaches it",
           what ? what : opcode_name(inst.opcode), found);
  else
    report(c, inst, rule, "%s is only for the %S stage, but %S reaches it",
           what ? what : opcode_name(inst.opcode), allowed, found);
  note_path_from_stage(c, c->function, found);
}
