#include "specialize/freeze.h"

#include "binary/made.h"
#include "module/decorations.h"
#include "module/handle.h"
#include "specialize/arithmetic.h"
#include "specialize/fit.h"

typedef struct {
  Frozen *frozen;
  Folder folder;
  uint32_t number; /* of the instruction being rewritten */
  uint32_t bound;
} Freezer;

static void put(Freezer *freezer, uint32_t word) {
  LIST_ADD(freezer->folder.arena, freezer->frozen->words, word);
}

static void start_instruction(Freezer *freezer, uint32_t opcode, uint32_t word_count) {
  put(freezer, spvk_make_first_word((uint16_t)word_count, (uint16_t)opcode));
  LIST_ADD(freezer->folder.arena, freezer->frozen->origins, freezer->number);
}

static void start_constant(Freezer *freezer, uint32_t opcode, const Value *value,
                           uint32_t operand_count) {
  start_instruction(freezer, opcode, 3 + operand_count);
  put(freezer, value->type->id);
  put(freezer, value->id);
}

static void put_scalar(Freezer *freezer, const Value *value) {
  const Type *type = value->type;
  if (type->kind == BOOL_SCALAR) {
    start_constant(freezer, value->bits ? OpConstantTrue : OpConstantFalse, value, 0);
    return;
  }
  const uint64_t bits =
      type->kind == SINT_SCALAR ? extend_sign(value->bits, type->width) : value->bits;
  start_constant(freezer, OpConstant, value, type->width > 32 ? 2 : 1);
  put(freezer, (uint32_t)bits);
  if (type->width > 32) put(freezer, (uint32_t)(bits >> 32));
}

/* The recursion goes only into parts that one instruction made, so at most 255 deep: all that came
 * before has been written, and has an id. */
static void put_constant(Freezer *freezer, const Value *value) {
  for (uint32_t i = 0; value->form == VALUE_BUILT && i < value->count; i++) {
    if (value->parts[i].id) continue;
    value->parts[i].id = freezer->bound++;
    put_constant(freezer, &value->parts[i]);
  }
  if (is_kind(value->type, SCALAR) && fits_in_bits(value->type)) {
    put_scalar(freezer, value);
  } else if (value->form == VALUE_ZERO) {
    start_constant(freezer, OpConstantNull, value, 0);
  } else if (value->form == VALUE_REPLICATED) {
    start_constant(freezer, OpConstantCompositeReplicateEXT, value, 1);
    put(freezer, value->ids[0]);
  } else {
    start_constant(freezer, OpConstantComposite, value, value->count);
    for (uint32_t i = 0; i < value->count; i++)
      put(freezer, value->form == VALUE_BUILT ? value->parts[i].id : value->ids[i]);
  }
}

static bool is_frozen(const Freezer *freezer, uint32_t id) {
  return opcode_is(opcode_of(freezer->folder.types->module, id), CLASS(SPEC_CONSTANT)) &&
         value_of(&freezer->folder, id).form;
}

static bool is_spent_decoration(const Freezer *freezer, Inst inst) {
  if (inst.opcode != OpDecorate) return false;
  const uint32_t target = inst.words[1], kind = inst.words[2];
  if (opcode_of(freezer->folder.types->module, target) == OpDecorationGroup)
    return kind == Decoration_SpecId;
  return (kind == Decoration_SpecId || shapes_operation(kind)) && is_frozen(freezer, target);
}

/* A frozen constant leaves a group that says how an operation is done. */
static bool leaves_group(const Freezer *freezer, uint32_t id, uint32_t group) {
  const Module *module = freezer->folder.types->module;
  if (!is_frozen(freezer, id) || opcode_of(module, group) != OpDecorationGroup) return false;
  FOR_EACH_DECORATION(decoration, module, holder_of(module, group))
    if (shapes_operation(decoration->kind)) return true;
  return false;
}

static void freeze_group_targets(Freezer *freezer, Inst inst) {
  uint32_t count = inst.count;
  for (uint32_t word = 2; word < inst.count; word++)
    count -= leaves_group(freezer, inst.words[word], inst.words[1]);
  start_instruction(freezer, inst.opcode, count);
  for (uint32_t word = 1; word < inst.count; word++)
    if (!leaves_group(freezer, inst.words[word], inst.words[1])) put(freezer, inst.words[word]);
}

static void freeze_instruction(Freezer *freezer, Inst inst) {
  if (opcode_is(inst.opcode, CLASS(SPEC_CONSTANT)) && is_frozen(freezer, result_id(inst))) {
    const Value value = value_of(&freezer->folder, result_id(inst));
    put_constant(freezer, &value);
    return;
  }
  if (is_spent_decoration(freezer, inst)) return;
  if (inst.opcode == OpGroupDecorate) {
    freeze_group_targets(freezer, inst);
    return;
  }
  start_instruction(freezer, inst.opcode, inst.count);
  for (uint32_t word = 1; word < inst.count; word++) put(freezer, inst.words[word]);
}

/* The validator has rules of its own for what does not fit. */
typedef enum { ANY_VALUES, FITTING_VALUES } Demand;

static spvk_status freeze(Frozen *frozen, Arena *arena, const Module *module,
                          const spvk_specialization *settings, Demand demand, spvk_error *error) {
  enum { BOUND_WORD = 3 };
  Types types;
  Freezer freezer = {.frozen = frozen, .bound = module->binary.header.bound};
  *frozen = (Frozen){0};
  if (!types_build(&types, arena, module)) return SPVK_OUT_OF_MEMORY;
  const spvk_status status = fold_module(&freezer.folder, arena, &types, settings, error);
  if (status != SPVK_OK) return status;
  if (demand == FITTING_VALUES && check_fit(&freezer.folder, error) != FITS)
    return arena->failed ? SPVK_OUT_OF_MEMORY : SPVK_INVALID;
  for (uint32_t word = 0; word < SPVK_HEADER_WORDS; word++)
    put(&freezer, module->binary.words[word]);
  FOR_EACH_INST(inst, module, whole_module(module)) {
    freezer.number++;
    freeze_instruction(&freezer, inst);
  }
  if (arena->failed) return SPVK_OUT_OF_MEMORY;
  if (freezer.bound < module->binary.header.bound)
    return set_error(error, SPVK_CAUSE_LIMIT, NO_PLACE, "no ids are left for the new constants");
  frozen->words.items[BOUND_WORD] = freezer.bound;
  return SPVK_OK;
}

spvk_status freeze_module(Frozen *frozen, Arena *arena, const Module *module,
                          const spvk_specialization *settings, spvk_error *error) {
  return freeze(frozen, arena, module, settings, ANY_VALUES, error);
}

spvk_status spvk_specialize(const spvk_module *module, const spvk_specialization *specialization,
                            spvk_binary **binary, spvk_error *error) {
  Frozen frozen;
  *binary = NULL;
  spvk_binary *created = arena_create_owner(&module->arena.allocator, sizeof *created);
  if (!created) return SPVK_OUT_OF_MEMORY;
  const spvk_status status =
      freeze(&frozen, &created->arena, &module->index, specialization, FITTING_VALUES, error);
  created->words = frozen.words.items;
  created->word_count = frozen.words.count;
  if (status == SPVK_OK)
    *binary = created;
  else
    spvk_binary_destroy(created);
  return status;
}
