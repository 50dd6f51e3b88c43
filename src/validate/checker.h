/* What every rule works with: the state of one validation, and the way to report.
 *
 * Validation goes on after an error, so a check may assume only that its instruction has the
 * operands that the grammar asks for. It is skipped where an operand is known to be broken, but it
 * must stay safe whatever the ids turn out to name. docs/architecture.md says how to add a rule. */
#ifndef VALIDATE_CHECKER_H
#define VALIDATE_CHECKER_H

#include "analysis/constants.h"
#include "analysis/matching.h"
#include "grammar/environment.h"
#include "grammar/groups.h"
#include "module/decorations.h"
#include "report/findings.h"
#include "validate/options.h"

typedef struct Checker Checker;

/* Hears that word `word` of `user` holds a watched id. Names and decorations are uses too. */
typedef void UseWatcher(Checker *c, Inst user, uint32_t word);

/* The first use of a global variable in a function. */
typedef struct {
  uint32_t at, variable, function;
} GlobalUse;

/* Something that one family of rules keeps for the length of a validation. */
typedef struct Kept {
  const void *key;
  void *value;
  struct Kept *next;
} Kept;

typedef int32_t Mark;

enum { MOST_WATCHERS = 15 };

struct Checker {
  const Module *module;
  Types types;
  CallGraph calls;
  Matching matching;
  Arena *arena;
  const Options *options;
  const Environment *env;
  bool vulkan, opencl;
  uint32_t flags;        /* see has_option */
  Traits storage_traits; /* small types that the capabilities allow to be stored, but not used */

  /* Where the pass over the instructions stands. */
  Section section;
  uint32_t function;    /* an index, or 0 */
  uint32_t block;       /* an index, or 0; a terminator is still in its block */
  Stages stages;        /* of the entry points that reach the function */
  uint32_t first_block; /* of the function */
  uint32_t previous_opcode;
  bool may_have_late_variable; /* one follows neither a variable nor a function's first label */

  uint32_t pointer_groups; /* of the opcodes that the rules on logical pointers look at */

  /* The check of ids; see core/id_uses.h. */
  Mark *marks;
  Mark least_mark;      /* that settles a use here */
  Mark new_mark;        /* for a value that this block defines */
  Mark function_mark;   /* for one that all of this function may use */
  uint32_t dense_count; /* this and the masks are the module's, kept close for the pass */
  const uint8_t *id_masks;
  uint16_t *id_watches, *type_watches;
  UseWatcher *watchers[MOST_WATCHERS];
  IntMap forward_pointers;     /* by id: the offset of its first OpTypeForwardPointer */
  uint32_t *last_user;         /* by slot: the last function that used a global variable */
  LIST(GlobalUse) global_uses; /* in module order, so function by function */

  /* The state of the families that run for most instructions. The others use kept_state. */
  struct FlowState *flow;
  struct MemoryState *memory;
  struct CoreState *core;
  Kept *kept;
  LIST(struct EntrySearch) entry_searches;

  Findings findings;
  IntMap reported;   /* what report must not say twice */
  uint32_t muted_at; /* the instruction about which there is nothing more to say */
};

/* A family's .def file declares its rules, and says when its functions run. The build gathers
 * every .def file under src/; including one gives its declarations.
 *
 *   RULE(ID, sort, name, vuids, reference, summary[, category])   gives RULE_ID; see report/rule.h
 *   CHECK(opcode, function)    for each such instruction; an opcode has one check at most
 *   MODULE_SETUP(function)     before the pass over the instructions
 *   MODULE_CHECK(function)     after it
 *   STRICT_CHECK(function)     after those, under --strict
 *
 * The last three only declare a function. It runs where dispatch.c lists it.
 */
#define RULE(id, ...) extern const Rule RULE_##id[];
#define CHECK(opcode, function) NO_INLINE void function(Checker *c, Inst inst);
#define MODULE_SETUP(function) void function(Checker *c);
#define MODULE_CHECK(function) void function(Checker *c);
#define STRICT_CHECK(function) void function(Checker *c);

static inline bool has_option(const Checker *c, spvk_val_flag flag) { return c->flags >> flag & 1; }

static inline bool declares(const Checker *c, uint32_t capability) {
  return has_capability(c->module, capability);
}

/* Whether any error has been found. Where one may stem from another, this is a reason to be quiet;
 * without one, never be. */
static inline bool has_errors(const Checker *c) { return c->findings.error_count; }

/* Reports that `inst`, or no_inst for the whole module, breaks a rule. See add_message for the
 * format. Under Vulkan a rule with one VUID gives it. A strict rule is dropped unless asked for.
 *
 * An instruction gets one error, since a second mostly stems from the first; only one that brings
 * a new VUID is added to it. */
COLD void report(Checker *c, Inst inst, const Rule *rule, const char *format, ...);

/* For a rule with several VUIDs: `vuid` is the number that ends one of them, or 0 for none. */
COLD void report_vuid(Checker *c, Inst inst, const Rule *rule, uint32_t vuid, const char *format,
                      ...);

/* Adds a remark on a related instruction, or on no_inst, to the finding just reported. */
COLD void note(Checker *c, Inst inst, const char *format, ...);

/* Adds a note that says where an id is defined. */
COLD void note_definition(Checker *c, uint32_t id);

/* For a finding that SPVK_VAL_BEFORE_HLSL_LEGALIZATION would lift: adds a note that points to
 * legalization, unless the module says that it comes from another language. */
COLD void note_legalization(Checker *c);

/* For a mistake that shows in many places: true the first time for each rule and key. Report when
 * it is true. */
COLD bool first_time(Checker *c, const Rule *rule, uint32_t key);

/* `size` zeroed bytes, the same for each call with `key`: the address of something static in the
 * calling file. NULL if memory ran out. */
void *kept_state(Checker *c, const void *key, size_t size);

/* Has a function called for each later use of an id, or of every value of a type. Watched uses
 * leave the fast path, so watch only what is rare. */
void watch_id(Checker *c, uint32_t id, UseWatcher *watcher);
void watch_values_of(Checker *c, const Type *type, UseWatcher *watcher);

#endif
