/* The immutable index over a module's words.
 *
 * Once it is built, every instruction is known to have the operands that the grammar asks for, so
 * those words may be read unchecked. Nothing else is known: an id may be undefined or of any sort,
 * and instructions may stand anywhere. Accessors therefore take any id, and never return NULL. */
#ifndef MODULE_MODULE_H
#define MODULE_MODULE_H

#include "binary/decode.h"

/* Word offsets. In a module that is out of order, a section's span takes in strays too. */
typedef struct {
  uint32_t begin, end;
} Span;

typedef struct {
  uint32_t label;      /* offsets of instructions */
  uint32_t terminator; /* the first one after the label, or 0 */
  uint32_t merge;      /* the last OpLoopMerge or OpSelectionMerge before that, or 0 */
  uint32_t function;   /* an index */
} Block;

typedef struct {
  uint32_t id;
  Span span; /* from OpFunction through OpFunctionEnd, or up to where that is missed */
  uint32_t first_block, block_count;
  uint32_t first_call, call_count;
  uint32_t first_mode, mode_count;
  uint32_t first_entry_point; /* 1 more than its index, or 0; the rest follow through `next` */
} Function;

typedef struct {
  uint32_t at;
  uint32_t model;
  uint32_t function_id;
  uint32_t function; /* an index; 0 if the id is no function */
  const char *name;
  const uint32_t *interface;
  uint32_t interface_count;
  uint32_t next; /* of the same function: 1 more than its index, or 0 */
} EntryPoint;

/* One decoration on one id or member. A group's decorations are copied to its targets. */
typedef struct {
  uint32_t at; /* the instruction that spells it out */
  uint32_t kind;
  uint32_t value; /* the first parameter, or 0 */
} Decoration;

/* The decorations of an id or of a member. A struct's members follow the struct's own holder. */
typedef struct {
  uint64_t kinds; /* see decoration_bit */
  uint32_t first, count;
} Holder;

/* So many decorations of one holder, or modes of one function, are too many to search in turn. */
enum { CROWD = 64 };

/* Entry 0 of `types`, `blocks`, `functions` and `holders` is an empty one that means "none". */
typedef struct {
  Binary binary;
  IdTable ids;
  uint32_t instruction_count;
  /* Which words refer to ids, result ids aside. An instruction's masks start at its own offset, and
   * each has a bit for eight of its words, so nearly every instruction needs only one. */
  uint8_t *id_masks;
  bool uses_id_zero, has_spec_constants;
  SymbolSet used; /* at least each symbol that is used and is gated */
  Span sections[SECTION_COUNT];

  uint32_t minor_version;
  uint32_t addressing_model, memory_model;
  uint64_t capabilities[CAPABILITY_LIMIT / 64 + 1]; /* those implied included */
  uint64_t extensions[EXTENSION_COUNT / 64 + 1];

  WordList types;     /* offsets of type declarations */
  WordList variables; /* offsets of global variables */
  WordList calls;     /* offsets of OpFunctionCall, function by function */
  WordList modes;     /* offsets of execution modes, function by function */
  LIST(Block) blocks;
  LIST(Function) functions;
  LIST(EntryPoint) entry_points;

  LIST(Holder) holders;
  WordList decorated; /* each id that has a holder, once */
  Decoration *decorations;
  /* For runs of CROWD or more, by the run's start and a kind: 1 more than the index of its first.
   */
  IntMap first_decorations, first_modes;
} Module;

/* Hears of each instruction that cannot be decoded, and returns whether to look for more. */
typedef struct {
  bool (*hear)(void *user, const spvk_error *error);
  void *user;
} ErrorListener;

/* Builds the index in a zeroed `module`. After a failure only `binary` may be used, and its `words`
 * may be NULL. */
spvk_status module_build(Module *module, Arena *arena, const void *data, size_t size,
                         ErrorListener listener);

/* A listener that keeps the first error in `error`, which may be NULL, and stops. */
ErrorListener first_error_into(spvk_error *error);

/* Instructions. */

static inline Inst inst_at(const Module *module, uint32_t at) {
  return binary_inst(&module->binary, at);
}

/* No instruction, or the module as a whole: OpNop with `at` and `count` 0. */
static inline Inst no_inst(const Module *module) {
  return (Inst){module->binary.words, 0, OpNop, 0};
}

/* The instruction at `at` if that is before `end`; otherwise no_inst. */
static inline Inst inst_before(const Module *module, uint32_t at, uint32_t end) {
  return at < end ? inst_at(module, at) : no_inst(module);
}

static inline Inst next_inst(const Module *module, Inst inst) {
  return inst_before(module, inst.at + inst.count, module->binary.count);
}

#define FOR_EACH_INST(inst, module, span)                                                          \
  for (Inst inst = inst_before(module, (span).begin, (span).end); (inst).at;                       \
       (inst) = inst_before(module, (inst).at + (inst).count, (span).end))

static inline Span whole_module(const Module *module) {
  return (Span){SPVK_HEADER_WORDS, module->binary.count};
}

static inline const char *string_at(const Module *module, Inst inst, uint32_t word) {
  return binary_string(&module->binary, inst, word);
}

static inline uint32_t result_id(Inst inst) {
  const uint32_t word = shape_of(inst.opcode)->result_word;
  return word ? inst.words[word] : 0;
}

/* Whether a word refers to an id. A result type does; a result id does not. */
static inline bool is_id_word(const Module *module, Inst inst, uint32_t word) {
  return module->id_masks[inst.at + word / 8] >> word % 8 & 1;
}

/* Visits the number of each such word. `break` leaves only the present run of eight. */
#define FOR_EACH_ID_WORD(word, module, inst)                                                       \
  for (uint32_t word##_run = 0; word##_run < (inst).count; word##_run += 8)                        \
    for (uint32_t word##_bits = (module)->id_masks[(inst).at + word##_run / 8], word;              \
         word##_bits && ((word) = word##_run + lowest_bit(word##_bits), true);                     \
         word##_bits &= word##_bits - 1)

/* Ids. */

static inline uint32_t slot_of(const Module *module, uint32_t id) {
  return ids_slot(&module->ids, id);
}

static inline const Def *def_of(const Module *module, uint32_t id) {
  return ids_find(&module->ids, id);
}

/* OpNop for an id that is not defined. */
static inline uint32_t opcode_of(const Module *module, uint32_t id) {
  return def_of(module, id)->opcode;
}

/* The instruction that defines an id, or no_inst. Check its opcode before reading its words. */
static inline Inst inst_of(const Module *module, uint32_t id) {
  const uint32_t at = def_of(module, id)->at;
  return at ? inst_at(module, at) : no_inst(module);
}

/* 0 for what is no struct. */
static inline uint32_t struct_member_count(const Module *module, const Def *def) {
  return def->opcode == OpTypeStruct ? inst_at(module, def->at).count - 2u : 0;
}

/* The index of the function that an id names, or 0. */
static inline uint32_t function_index(const Module *module, uint32_t id) {
  const Def *def = def_of(module, id);
  return def->opcode == OpFunction ? def->index : 0;
}

/* The index of the function whose span holds an offset, or 0. Takes log n steps. */
uint32_t function_holding(const Module *module, uint32_t at);

/* What the module declares. */

static inline bool has_capability(const Module *module, uint32_t capability) {
  return bitset_has(module->capabilities, capability);
}

static inline bool has_extension(const Module *module, uint32_t extension) {
  return bitset_has(module->extensions, extension);
}

/* For an extension that has no constant, because the grammar does not name it. Not fast. */
bool has_extension_named(const Module *module, const char *name);

/* A function's first OpExecutionMode or OpExecutionModeId of a kind, or no_inst. */
Inst find_mode(const Module *module, uint32_t function, uint32_t mode);

#endif
