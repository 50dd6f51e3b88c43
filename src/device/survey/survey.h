/* Finds each use in a module that needs something of a device, and keeps those that a given device
 * does not allow. Listing requirements and checking against a device are both this one survey.
 *
 * The module may be invalid: like a rule, the code here may assume only that an instruction has the
 * operands that the grammar asks for. */
#ifndef DEVICE_SURVEY_SURVEY_H
#define DEVICE_SURVEY_SURVEY_H

#include "analysis/constants.h"
#include "analysis/layout.h"
#include "analysis/locations.h"
#include "device/device.h"
#include "module/decorations.h"
#include "specialize/fold.h"
#include "validate/checker.h"

/* Something that the module needs and the device lacks. */
typedef struct {
  Need need;
  Ways ways;
  uint32_t at; /* the instruction behind it, or 0 */
  int64_t figure;
  const char *name; /* of a version, capability or extension; otherwise NULL */
  bool implied;
} Lack;

/* How much room a type takes where the module gives it no layout. */
typedef struct {
  uint64_t size;   /* by the rules of std430 */
  uint64_t packed; /* without any padding */
  uint32_t alignment;
} Extent;

typedef struct {
  /* The caller gives these, and zeroes the rest. */
  const Module *module;
  Types *types;
  Arena *arena;
  const spvk_device *device;
  const Stages *stages; /* by function: of the chosen entry points that reach it */
  const bool *chosen;   /* by entry point; NULL for all */
  Checker *validator;   /* if one has just run: its work is reused, and not repeated */
  bool is_listing;      /* each need is kept once, and none that another implies */

  LIST(Lack) lacks;
  uint32_t lowest; /* when listing: the version on which all needs can be met */

  Folder folder;
  IntMap kept;       /* 1 more than an index in `lacks` */
  uint64_t work;     /* what is left for following entry points */
  Stages all_stages; /* of the chosen entry points */
  /* Instructions that are judged along with an entry point that reaches them, in module order. */
  WordList marked;
  const GlobalUse *uses; /* of global variables, the first in each function */
  uint32_t use_count;
  IntMap first_uses;            /* by id: an offset */
  IntMap read_only_members;     /* by struct: how many of its first members are NonWritable */
  IntMap bindings, attachments; /* for one entry point at a time */
  Inst last_barrier, last_mesh_outputs;
  Inst size_built_in;
  bool has_sought_size, has_workgroup_matrices;
  Layouts layouts; /* these are built on first use */
  const Locations *locations;
  Extent *extents;
} Survey;

/* Fills in `lacks`. SPVK_BAD_ARGUMENT, with `error`, for a setting that does not suit the module.
 */
spvk_status run_survey(Survey *s, const spvk_specialization *specialization, spvk_error *error);

/* After the survey: the first instruction that uses a global variable, or no_inst. */
Inst first_use_of(Survey *s, Inst variable);

/* Each says that `inst` has a need. */
void need_ways(Survey *s, Lack lack);
void need_figure(Survey *s, Inst inst, Need need, int64_t figure);
void need_size(Survey *s, Inst inst, Need need, uint64_t size);
void need_stages(Survey *s, Inst inst, Need need, Stages stages);

static inline void need(Survey *s, Inst inst, Need which) { need_figure(s, inst, which, 0); }

/* The need that comes some rows after another in needs.txt. */
static inline Need need_after(Need first, uint32_t rows) { return (Need)(first + rows); }

/* For a run of three needs, for floats of 16, 32 and 64 bits. */
static inline void need_by_width(Survey *s, Inst inst, Need first, uint64_t width) {
  if (width == 16 || width == 32 || width == 64)
    need(s, inst, need_after(first, (uint32_t)width / 32));
}

static inline bool can(const Survey *s, uint32_t capability) {
  return has_capability(s->module, capability);
}

static inline const Type *type_at(const Survey *s, Inst inst, uint32_t word) {
  return type_of(s->types, inst.words[word]);
}

/* Whether an id is a scalar constant once specialized. Its bits are not sign-extended. */
static inline bool known(const Survey *s, uint32_t id, uint64_t *bits) {
  return scalar_bits(value_of(&s->folder, id), bits);
}

static inline bool is_known_as(const Survey *s, uint32_t id, uint64_t wanted) {
  uint64_t bits;
  return known(s, id, &bits) && bits == wanted;
}

/* Whether a value is a known 32-bit float. */
bool is_known_float(Value value, float *number);

static inline bool is_ieee(const Type *type) {
  return type->scalar->kind == FLOAT_SCALAR && type->encoding == SPVK_ENCODING_IEEE;
}

/* sizes.c. Sizes stop at MOST_BYTES. The pointers are NULL if memory ran out. */
const Layouts *survey_layouts(Survey *s);
const Locations *survey_locations(Survey *s);
Extent natural_extent(Survey *s, const Type *type);
uint64_t add_sizes(uint64_t one, uint64_t other);
uint64_t multiply_sizes(uint64_t one, uint64_t other);

/* The parts of the survey that take the whole module, in the files of their names. */
void survey_declarations(Survey *s);
void survey_block_layouts(Survey *s);
void survey_nested_structs(Survey *s);
void survey_variables(Survey *s);
void survey_instructions(Survey *s);
void survey_cooperative_matrices(Survey *s);
void survey_cooperative_vectors(Survey *s);
void survey_tensors(Survey *s);
void survey_fast_math(Survey *s);
void survey_entry_points(Survey *s);

/* A slow walk over the functions, for what few modules have. */
void survey_each_instruction(Survey *s, void (*survey)(Survey *s, Inst inst, Stages stages));

/* Those that take one instruction. */
void survey_small_access(Survey *s, Inst inst, uint32_t pointer_word, uint64_t size);
void survey_atomic(Survey *s, Inst inst);
void survey_memory_scope(Survey *s, Inst inst, uint32_t word);
void survey_image_access(Survey *s, Inst inst);
void survey_image_processing(Survey *s, Inst inst);
void survey_ray_instruction(Survey *s, Inst inst);

/* Takes `steps` from what is left of the work. False, for good, once that has run out. */
bool spend_work(Survey *s, uint64_t steps);

/* An entry point, with all that it reaches. */
typedef struct {
  const EntryPoint *entry;
  Inst inst;
  Stages stage;
  WordList variables; /* the offsets of the global ones that its functions use */
  WordList marked;    /* its part of Survey.marked */
} Shading;

/* Those that take one entry point. */
void survey_modes(Survey *s, const Shading *shading);
void survey_float_controls(Survey *s, const Shading *shading);
void survey_workgroup(Survey *s, const Shading *shading);
void survey_mesh(Survey *s, const Shading *shading);
void survey_interface(Survey *s, const Shading *shading);
void survey_feedback(Survey *s, const Shading *shading);
void survey_resources(Survey *s, const Shading *shading);

#define FOR_EACH_LISTED(inst, module, list)                                                        \
  for (uint32_t inst##_index = 0, inst##_once = 1; inst##_index < (list).count;                    \
       inst##_index++, inst##_once = 1)                                                            \
    for (const Inst inst = inst_at(module, (list).items[inst##_index]); inst##_once;               \
         inst##_once = 0)

/* The offsets of an entry point's execution modes. */
static inline WordList modes_of(const Module *module, const EntryPoint *entry) {
  const Function *function = &module->functions.items[entry->function];
  if (!function->mode_count) return (WordList){0};
  return (WordList){module->modes.items + function->first_mode, function->mode_count, 0};
}

/* The variable that an entry point lists at an index, if it is in a storage class; or no_inst. */
static inline Inst interface_variable(const Module *module, const EntryPoint *entry, uint32_t index,
                                      uint32_t storage_class) {
  const Inst inst = inst_of(module, entry->interface[index]);
  return is_variable(inst.opcode) && inst.words[3] == storage_class ? inst : no_inst(module);
}

/* interfaces.c: whether the uses of a variable reach a built-in: itself, or a member of its block.
 */
bool accesses_built_in(Survey *s, Inst variable, uint32_t built_in);

#endif
