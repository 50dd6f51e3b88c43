/* Removes the members of structs that nothing reads or points to.
 *
 * A struct is changed wherever it appears, so loads, stores, phis and calls that pass one along
 * whole use none of its members. A type is pinned, with all that it holds, if anything outside the
 * module depends on its shape, or if an instruction that is not known here meets it. */
#include "optimize/optimizer.h"

#define DEAD UINT32_MAX

typedef struct {
  Optimizer *o;
  Ir *ir;
  /* By Ref of a struct, for each member: whether it is used, and later its new number or DEAD. NULL
   * for a struct that stays as it is, as one does if nothing of it is used. */
  uint32_t **numbers;
  uint8_t *is_pinned; /* by Ref */
  uint32_t node_count;
  WordList waiting;
  WordList structs;    /* those that have numbers */
  WordList indexers;   /* instructions that name members, or list them */
  uint32_t open_count; /* of the structs that are not pinned */
} Trimmer;

static NO_INLINE void pin_first(Trimmer *t, const Node *type) {
  t->is_pinned[type->self] = true;
  LIST_ADD(&t->o->scratch, t->waiting, type->self);
  while (t->waiting.count) {
    const Node *next = ir_node(t->ir, t->waiting.items[--t->waiting.count]);
    t->open_count -= next->opcode == OpTypeStruct;
    FOR_EACH_ID(i, next) {
      const Node *part = ir_operand(t->ir, next, i);
      if (t->is_pinned[part->self] || !opcode_is(part->opcode, CLASS(TYPE))) continue;
      t->is_pinned[part->self] = true;
      LIST_ADD(&t->o->scratch, t->waiting, part->self);
    }
  }
}

static ALWAYS_INLINE void pin(Trimmer *t, const Node *type) {
  if (!t->is_pinned[type->self]) pin_first(t, type);
}

static void pin_all_of(Trimmer *t, const Node *node) {
  pin(t, ir_type(t->ir, node));
  FOR_EACH_ID(i, node) {
    const Node *operand = ir_operand(t->ir, node, i);
    if (operand->type)
      pin(t, ir_type(t->ir, operand));
    else if (opcode_is(operand->opcode, CLASS(TYPE)))
      pin(t, operand);
  }
}

/* The validator has options that let two types stand for each other. */
static void pin_unless_same(Trimmer *t, const Node *a, const Node *b) {
  if (a == b) return;
  pin(t, a);
  pin(t, b);
}

/* Whether the other members stay where they are for all who see this memory. */
static bool may_lose_members(const Ir *ir, const Node *pointer_type) {
  enum { MOST_DIMENSIONS = 8 };
  const Node *type = ir_operand(ir, pointer_type, POINTER_POINTEE);
  for (int i = 0; type->opcode == OpTypeArray || type->opcode == OpTypeRuntimeArray; i++) {
    if (i == MOST_DIMENSIONS) return false;
    type = ir_operand(ir, type, 0);
  }
  switch (ir_literal(pointer_type, POINTER_STORAGE)) {
  case StorageClass_Function:
  case StorageClass_Private: return true;
  case StorageClass_Workgroup: return !(type->traits & TRAIT_BLOCK); /* blocks overlay each other */
  case StorageClass_Uniform:
  case StorageClass_PushConstant: return type->traits & TRAIT_LAID_OUT;
  default: return false;
  }
}

static void pin_what_is_seen_outside(Trimmer *t) {
  FOR_EACH_IN_SECTION(type, t->ir, SECTION_GLOBALS) t->open_count += type->opcode == OpTypeStruct;
  FOR_EACH_IN_SECTION(type, t->ir, SECTION_GLOBALS)
    if (type->opcode == OpTypePointer
            ? !may_lose_members(t->ir, type)
            : type->opcode == OpTypeStruct && type->traits & (TRAIT_BUFFER_BLOCK | TRAIT_BUILT_IN))
      pin(t, type);
}

/* A path of indices into a composite. */
typedef struct {
  const Node *type;
  uint32_t first; /* the operand with the first index */
} Path;

static Path path_of(const Ir *ir, const Node *node) {
  const Node *base = ir_operand(ir, node, 0);
  switch (node->opcode) {
  case OpCompositeExtract: return (Path){ir_type(ir, base), 1};
  case OpCompositeInsert: return (Path){ir_type(ir, node), 2};
  case OpPtrAccessChain:
  case OpInBoundsPtrAccessChain: return (Path){ir_pointee(ir, base), 2};
  default: return (Path){ir_pointee(ir, base), 1};
  }
}

static uint64_t index_at(const Ir *ir, const Node *node, uint32_t operand) {
  uint64_t index = node->operands[operand];
  return !ir_is_id(node, operand) || ir_scalar_bits(ir, ir_operand(ir, node, operand), &index)
             ? index
             : UINT64_MAX;
}

static void use_member(Trimmer *t, const Node *type, uint64_t member) {
  if (member >= type->count) {
    pin(t, type);
    return;
  }
  uint32_t **numbers = &t->numbers[type->self];
  if (!*numbers) {
    *numbers = ARENA_NEW(&t->o->scratch, uint32_t, type->count);
    LIST_ADD(&t->o->scratch, t->structs, type->self);
  }
  if (*numbers) (*numbers)[member] = true;
}

static void use_path(Trimmer *t, const Node *node) {
  Path path = path_of(t->ir, node);
  bool names_member = false;
  for (uint32_t i = path.first; i < node->count && !t->is_pinned[path.type->self]; i++) {
    const bool is_struct = path.type->opcode == OpTypeStruct;
    const uint64_t index = is_struct ? index_at(t->ir, node, i) : 0;
    if (is_struct && node->opcode != OpCompositeInsert) use_member(t, path.type, index);
    names_member |= is_struct;
    path.type = ir_part_type(t->ir, path.type, index);
  }
  if (names_member) LIST_ADD(&t->o->scratch, t->indexers, node->self);
}

static void use_in_call(Trimmer *t, const Node *call) {
  const Ir *ir = t->ir;
  const Node *callee = ir_operand(ir, call, 0);
  for (uint32_t i = 1; i < call->count; i++)
    pin_unless_same(t, ir_type(ir, ir_operand(ir, call, i)),
                    ir_type(ir, ir_operand(ir, callee, FUNCTION_PARAMETERS + i - 1)));
}

static void use(Trimmer *t, const Node *node) {
  const Ir *ir = t->ir;
  switch (node->opcode) {
  case OpAccessChain:
  case OpInBoundsAccessChain:
  case OpPtrAccessChain:
  case OpInBoundsPtrAccessChain:
  case OpCompositeExtract:
  case OpCompositeInsert: use_path(t, node); break;
  case OpCompositeConstruct:
  case OpConstantComposite:
  case OpSpecConstantComposite:
    if (ir_type(ir, node)->opcode == OpTypeStruct)
      LIST_ADD(&t->o->scratch, t->indexers, node->self);
    break;
  case OpLoad:
  case OpStore:
    pin_unless_same(t, ir_pointee(ir, ir_operand(ir, node, 0)),
                    ir_type(ir, node->opcode == OpLoad ? node : ir_operand(ir, node, 1)));
    if (!has_plain_operands(node)) pin_all_of(t, node);
    break;
  case OpFunctionCall: use_in_call(t, node); break;
  case OpFunction:
  case OpVariable:
    if (node->traits & TRAIT_LINKED) pin_all_of(t, node);
    break;
  case OpTypeStruct:
  case OpTypeArray:
  case OpTypeRuntimeArray:
  case OpTypePointer:
  case OpTypeFunction:
  case OpConstantNull:
  case OpUndef:
  case OpPhi:
  case OpSelect:
  case OpCopyObject:
  case OpReturnValue: break;
  default: pin_all_of(t, node);
  }
}

static void find_uses(Trimmer *t) {
  const Ir *ir = t->ir;
  for (uint32_t section = SECTION_GLOBALS; section < SECTION_COUNT; section++)
    FOR_EACH_IN_SECTION(global, ir, section) {
      use(t, global);
      FOR_EACH_CHILD(block, ir, global)
        FOR_EACH_CHILD(node, ir, block) use(t, node);
    }
}

/* Gives the number of members that go. */
static uint32_t number_members(Trimmer *t, const Node *type) {
  uint32_t *numbers = t->numbers[type->self], kept = 0;
  for (uint32_t i = 0; i < type->count; i++)
    numbers[i] = numbers[i] || t->is_pinned[type->self] ? kept++ : DEAD;
  if (kept == type->count) t->numbers[type->self] = NULL;
  return type->count - kept;
}

static const uint32_t *numbers_of(const Trimmer *t, const Node *type) {
  return type->self < t->node_count ? t->numbers[type->self] : NULL;
}

static void drop_operands(Node *node, const Node *type, const uint32_t *numbers) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < node->count && i < type->count; i++)
    if (numbers[i] != DEAD) ir_set(node, kept++, ir_get(node, i));
  ir_truncate(node, kept);
}

static void renumber_path(Trimmer *t, Node *node) {
  Ir *ir = t->ir;
  Path path = path_of(ir, node);
  for (uint32_t i = path.first; i < node->count; i++) {
    const uint64_t index = index_at(ir, node, i);
    const uint32_t *numbers = index < path.type->count ? numbers_of(t, path.type) : NULL;
    path.type = ir_part_type(ir, path.type, index);
    if (!numbers || numbers[index] == index) continue;
    if (numbers[index] == DEAD) { /* only an insertion can lead there */
      ir_replace(ir, node, ir_operand(ir, node, 1));
      return;
    }
    ir_set(node, i,
           ir_is_id(node, i)
               ? as_id(ir_scalar(ir, ir_type(ir, ir_operand(ir, node, i)), numbers[index]))
               : as_literal(numbers[index]));
  }
}

static void trim_struct(Ir *ir, Node *type, const uint32_t *numbers) {
  FOR_EACH_NOTE(note, ir, type) {
    const uint32_t member = note_member(note);
    if (member >= type->count) continue;
    if (numbers[member] == DEAD)
      ir_remove(ir, note);
    else
      ir_set(note, is_group_note(note) ? GROUP_NOTE_MEMBER : 1, as_literal(numbers[member]));
  }
  drop_operands(type, type, numbers);
}

/* Paths are followed through the old structs, so those change last. */
static void trim(Trimmer *t) {
  Ir *ir = t->ir;
  for (uint32_t i = 0; i < t->indexers.count; i++) {
    Node *node = ir_node(ir, t->indexers.items[i]);
    const Node *type = ir_type(ir, node);
    if (node->opcode != OpCompositeConstruct && !opcode_is(node->opcode, CLASS(CONSTANT)))
      renumber_path(t, node);
    else if (numbers_of(t, type))
      drop_operands(node, type, numbers_of(t, type));
  }
  for (uint32_t i = 0; i < t->structs.count; i++) {
    Node *type = ir_node(ir, t->structs.items[i]);
    if (numbers_of(t, type)) trim_struct(ir, type, numbers_of(t, type));
  }
}

void remove_unused_members(Optimizer *o) {
  if (o->has_physical_pointers || !has_capability(&o->job->module, Capability_Shader)) return;
  arena_reset(&o->scratch);
  Trimmer t = {.o = o, .ir = o->ir, .node_count = o->ir->node_count};
  t.is_pinned = ARENA_NEW(&o->scratch, uint8_t, t.node_count);
  if (!t.is_pinned) return;
  t.is_pinned[0] = true;
  pin_what_is_seen_outside(&t);
  t.numbers = t.open_count ? ARENA_NEW(&o->scratch, uint32_t *, t.node_count) : NULL;
  if (!t.numbers) return;
  find_uses(&t);
  if (has_failed(o)) return;
  uint32_t removed = 0;
  for (uint32_t i = 0; i < t.structs.count; i++)
    removed += number_members(&t, ir_node(o->ir, t.structs.items[i]));
  if (!removed) return;
  trim(&t);
  o->tallies[MEMBERS_REMOVED].count += removed;
  job_verify(o->job, NULL, "removing members");
}
