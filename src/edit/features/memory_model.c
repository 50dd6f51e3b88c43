/* Moves from the GLSL450 memory model, where variables and members are Coherent or Volatile, to
 * Vulkan's, where each access says so.
 *
 * Saying it of too many accesses is safe, so a pointer gets the qualities of all that it may come
 * from. They are kept in the marks of pointers, images, and the types that hold such members. */
#include "base/int_map.h"
#include "edit/features/edits.h"
#include "grammar/environment.h"
#include "ir/interfaces.h"
#include "ir/notes.h"
#include "ir/preamble.h"
#include "ir/types.h"
#include "ir/users.h"

enum { COHERENT = 1, VOLATILE = 2 };

typedef struct {
  Ir *ir;
  Users users;
  IntMap of_members; /* by struct and member */
  WordList waiting;
  IntMap is_control_function; /* by Ref: a tessellation control shader uses it */
} Upgrader;

static void give(Upgrader *u, Node *node, uint32_t qualities) {
  if (!ir_exists(node) || !(qualities & ~node->mark)) return;
  node->mark |= qualities;
  LIST_ADD(u->ir->arena, u->waiting, node->self);
}

static void take_decorations(Upgrader *u) {
  Ir *ir = u->ir;
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    const uint32_t decoration = is_note(note) ? note_decoration(note) : UINT32_MAX;
    if (decoration != Decoration_Coherent && decoration != Decoration_Volatile) continue;
    const uint32_t quality = decoration == Decoration_Coherent ? COHERENT : VOLATILE;
    Node *target = ir_operand(ir, note, NOTE_TARGET);
    uint32_t *known =
        int_map_at(ir->arena, &u->of_members, pair_key(target->self, note_member(note)));
    if (known) *known |= quality;
    if (note_applies(ir, note)) give(u, target, quality);
    ir_remove(ir, note);
  }
}

/* Those of the members that a chain passes through. */
static uint32_t qualities_on_path(const Upgrader *u, const Node *chain) {
  const Ir *ir = u->ir;
  const Node *first = ir_operand(ir, chain, 0);
  const bool is_untyped = opcode_is(first->opcode, CLASS(TYPE));
  const bool has_element = chain->opcode == OpPtrAccessChain ||
                           chain->opcode == OpInBoundsPtrAccessChain ||
                           chain->opcode == OpUntypedPtrAccessChainKHR ||
                           chain->opcode == OpUntypedInBoundsPtrAccessChainKHR;
  const Node *type = is_untyped ? first : ir_pointee(ir, first);
  uint32_t qualities = 0;
  for (uint32_t i = 1u + is_untyped + has_element; i < chain->count; i++) {
    uint64_t index;
    if (ir_scalar_bits(ir, ir_operand(ir, chain, i), &index) && type->opcode == OpTypeStruct)
      qualities |= int_map_get(&u->of_members, pair_key(type->self, (uint32_t)index));
    type = ir_part_type(ir, type, index);
  }
  return qualities;
}

static bool can_lead_to_memory(const Node *type) {
  return is_pointer_type(type) || type->opcode == OpTypeImage ||
         type->opcode == OpTypeSampledImage || type->opcode == OpTypeArray ||
         type->opcode == OpTypeStruct;
}

static void pass_on(Upgrader *u, const Node *source, User use) {
  const Ir *ir = u->ir;
  Node *user = ir_node(ir, use.node);
  if (opcode_is(source->opcode, CLASS(TYPE))) {
    if (opcode_is(user->opcode, CLASS(COMPOSITE_TYPE))) give(u, user, source->mark);
  } else if (user->opcode == OpFunctionCall && use.operand) {
    give(u, ir_operand(ir, ir_operand(ir, user, 0), FUNCTION_PARAMETERS + use.operand - 1),
         source->mark);
  } else if (user->opcode == OpReturnValue) {
    give(u, ir_parent(ir, ir_parent(ir, user)), source->mark);
  } else if (user->opcode == OpStore) { /* a pointer or an image that is kept in a variable */
    const uint32_t kind = ir_type(ir, source)->opcode;
    if (use.operand == 1 && kind != OpTypeArray && kind != OpTypeStruct)
      give(u, ir_operand(ir, user, 0), source->mark);
  } else if (user->opcode != OpFunction && can_lead_to_memory(ir_type(ir, user))) {
    give(u, user, source->mark);
  }
}

static void spread_qualities(Upgrader *u) {
  const Ir *ir = u->ir;
  FOR_EACH_NODE(node, ir) node->mark = 0;
  take_decorations(u);
  if (u->waiting.count)
    FOR_EACH_NODE(node, ir)
      if (opcode_is(node->opcode, CLASS(ACCESS_CHAIN))) give(u, node, qualities_on_path(u, node));
  while (u->waiting.count) {
    const Node *source = ir_node(ir, u->waiting.items[--u->waiting.count]);
    FOR_EACH_USER(use, &u->users, source) pass_on(u, source, *use);
  }
}

static uint32_t qualities_behind(const Ir *ir, const Node *pointer) {
  const uint32_t qualities = pointer->mark | ir_pointee(ir, pointer)->mark;
  switch (ir_storage(ir, pointer)) {
  case StorageClass_Workgroup: return qualities | COHERENT;
  case StorageClass_Uniform:
  case StorageClass_CrossWorkgroup:
  case StorageClass_Generic:
  case StorageClass_Image:
  case StorageClass_StorageBuffer:
  case StorageClass_PhysicalStorageBuffer: return qualities;
  case StorageClass_UniformConstant: return 0; /* they are about the texels, not the handle */
  default: return qualities & VOLATILE;
  }
}

static void upgrade_access(Ir *ir, Node *node, uint32_t operand, uint32_t at, bool writes) {
  const Node *pointer = ir_operand(ir, node, operand);
  const uint32_t qualities = qualities_behind(ir, pointer);
  const bool is_shared = ir_storage(ir, pointer) == StorageClass_Workgroup;
  if (qualities & VOLATILE) add_memory_operands(ir, node, at, MemoryAccess_Volatile, NULL);
  if (qualities & COHERENT)
    add_memory_operands(ir, node, at,
                        MemoryAccess_NonPrivatePointer | (writes ? MemoryAccess_MakePointerAvailable
                                                                 : MemoryAccess_MakePointerVisible),
                        ir_uint(ir, is_shared ? Scope_Workgroup : Scope_QueueFamily));
}

/* One mask is about both pointers, and they need not suit the same flags. */
static void upgrade_copy(Ir *ir, Node *copy) {
  const uint32_t at = copy->opcode == OpCopyMemory ? 2 : 3;
  const Node *source = ir_operand(ir, copy, 1);
  if (!(qualities_behind(ir, ir_operand(ir, copy, 0)) | qualities_behind(ir, source))) return;
  if (at == copy->count) ir_add(ir, copy, as_literal(0));
  if (ir->version >= SPVK_SPIRV_VERSION(1, 4) || at == 3 || !ir_exists(ir_pointee(ir, source))) {
    const bool has_two = ir->version >= SPVK_SPIRV_VERSION(1, 4);
    if (has_two && end_of_memory_operands(copy, at) == copy->count) ir_add_from(ir, copy, copy, at);
    upgrade_access(ir, copy, 0, at, true);
    upgrade_access(ir, copy, 1, has_two ? end_of_memory_operands(copy, at) : at, false);
    return;
  }
  Node *load =
      ir_emit(cursor_before(ir, copy), OpLoad, ir_pointee(ir, source), OPERANDS(as_id(source)));
  ir_add_from(ir, load, copy, at);
  ir_set(copy, 1, as_id(load));
  if (ir_exists(load)) copy->opcode = OpStore;
  upgrade_access(ir, load, 0, 1, false);
  upgrade_access(ir, copy, 0, at, true);
}

static void upgrade_texel_access(Ir *ir, Node *node, bool writes) {
  const uint32_t qualities = ir_operand(ir, node, 0)->mark, at = writes ? 3 : 2;
  if (qualities & VOLATILE) add_image_operands(ir, node, at, ImageOperands_VolatileTexel, NULL);
  if (qualities & COHERENT)
    add_image_operands(ir, node, at,
                       ImageOperands_NonPrivateTexel | (writes ? ImageOperands_MakeTexelAvailable
                                                               : ImageOperands_MakeTexelVisible),
                       ir_uint(ir, Scope_QueueFamily));
}

/* Modf and Frexp write through a pointer, but take no memory operands. */
static void spell_out_store(Ir *ir, Node *node) {
  const Node *pointer = ir_operand(ir, node, EXT_OPERANDS + 1), *second = ir_pointee(ir, pointer);
  if (!qualities_behind(ir, pointer) || !ir_exists(second)) return;
  const Cursor cursor = cursor_before(ir, node);
  const Node *pair_type =
      ir_intern(ir, OpTypeStruct, NULL, OPERANDS(as_id(ir_type(ir, node)), as_id(second)));
  const uint32_t number =
      ir_literal(node, EXT_NUMBER) == Glsl_Modf ? Glsl_ModfStruct : Glsl_FrexpStruct;
  const Node *pair =
      ir_emit(cursor, OpExtInst, pair_type,
              OPERANDS(ir_get(node, EXT_IMPORT), as_literal(number), ir_get(node, EXT_OPERANDS)));
  const Node *part =
      ir_emit(cursor, OpCompositeExtract, second, OPERANDS(as_id(pair), as_literal(1)));
  upgrade_access(ir, ir_emit(cursor, OpStore, NULL, OPERANDS(as_id(pointer), as_id(part))), 0, 2,
                 true);
  ir_rewrite(ir, node, OpCompositeExtract, OPERANDS(as_id(pair), as_literal(0)));
}

static void set_constant(Ir *ir, Node *node, uint32_t operand, uint64_t value) {
  const Node *constant = ir_scalar(ir, ir_type(ir, ir_operand(ir, node, operand)), value);
  if (ir_exists(constant)) ir_set(node, operand, as_id(constant));
}

/* What the old model calls Device, the new one calls QueueFamily. False for a scope that is not
 * known, and so may stay Device. */
static bool upgrade_scope(Ir *ir, Node *node) {
  const uint32_t operand = node->opcode != OpMemoryBarrier;
  uint64_t scope;
  if (operand && node->opcode != OpControlBarrier && !opcode_is(node->opcode, CLASS(ATOMIC)))
    return true;
  if (!ir_scalar_bits(ir, ir_operand(ir, node, operand), &scope)) return false;
  if (scope == Scope_Device) set_constant(ir, node, operand, Scope_QueueFamily);
  return true;
}

/* `order` stands in for sequential consistency, which the new model lacks. It also allows no order
 * without memory, or memory without an order, neither of which did anything but to an atomic's own
 * memory. Gives false for semantics that are now none. */
static bool upgrade_semantics(Ir *ir, Node *node, uint32_t operand, uint32_t order,
                              uint32_t own_memory, uint32_t added) {
  enum { ORDERS = 0x1E, MEMORIES = 0x1FC0 };
  uint64_t old;
  if (!ir_scalar_bits(ir, ir_operand(ir, node, operand), &old)) return true;
  uint64_t semantics = old | added | (old & MEMORIES ? 0 : own_memory);
  if (old & MemorySemantics_SequentiallyConsistent)
    semantics = (semantics ^ MemorySemantics_SequentiallyConsistent) | order;
  if (!(semantics & ORDERS) || !(semantics & MEMORIES)) semantics &= ~(uint64_t)(ORDERS | MEMORIES);
  if (semantics != old) set_constant(ir, node, operand, semantics);
  return semantics;
}

static void upgrade_atomic(Ir *ir, Node *node) {
  const bool is_volatile = qualities_behind(ir, ir_operand(ir, node, 0)) & VOLATILE;
  const uint32_t added = is_volatile ? MemorySemantics_Volatile : 0;
  const uint32_t order = node->opcode == OpAtomicLoad ? MemorySemantics_Acquire
                         : opcode_is(node->opcode, CLASS(ATOMIC_LOAD))
                             ? MemorySemantics_AcquireRelease
                             : MemorySemantics_Release;
  const uint32_t storage = ir_storage(ir, ir_operand(ir, node, 0));
  const uint32_t memory = storage == StorageClass_Workgroup ? MemorySemantics_WorkgroupMemory
                          : storage == StorageClass_Image   ? MemorySemantics_ImageMemory
                                                            : MemorySemantics_UniformMemory;
  upgrade_semantics(ir, node, 2, order, memory, added);
  if (node->opcode == OpAtomicCompareExchange || node->opcode == OpAtomicCompareExchangeWeak)
    upgrade_semantics(ir, node, 3, MemorySemantics_Acquire, memory, added);
}

static void upgrade(Ir *ir, Node *node) {
  switch (node->opcode) {
  case OpLoad: upgrade_access(ir, node, 0, 1, false); break;
  case OpStore: upgrade_access(ir, node, 0, 2, true); break;
  case OpCooperativeMatrixLoadKHR:
  case OpCooperativeMatrixLoadNV: upgrade_access(ir, node, 0, 3, false); break;
  case OpCooperativeMatrixStoreKHR:
  case OpCooperativeMatrixStoreNV: upgrade_access(ir, node, 0, 4, true); break;
  case OpCopyMemory:
  case OpCopyMemorySized: upgrade_copy(ir, node); break;
  case OpImageRead:
  case OpImageSparseRead: upgrade_texel_access(ir, node, false); break;
  case OpImageWrite: upgrade_texel_access(ir, node, true); break;
  case OpMemoryBarrier:
    if (!upgrade_semantics(ir, node, 1, MemorySemantics_AcquireRelease, 0, 0)) ir_remove(ir, node);
    break;
  case OpControlBarrier:
    upgrade_semantics(ir, node, 2, MemorySemantics_AcquireRelease, 0, 0);
    break;
  default:
    if (opcode_is(node->opcode, CLASS(ATOMIC))) upgrade_atomic(ir, node);
    if (ir_is_ext(node, SPVK_SET_Glsl, Glsl_Modf) || ir_is_ext(node, SPVK_SET_Glsl, Glsl_Frexp))
      spell_out_store(ir, node);
  }
}

static void note_control_functions(void *context, Node *entry_point, const WordList *used) {
  Upgrader *u = context;
  if (ir_literal(entry_point, ENTRY_MODEL) != ExecutionModel_TessellationControl) return;
  for (uint32_t i = 0; i < used->count; i++) {
    uint32_t *is_used = int_map_at(u->ir->arena, &u->is_control_function, used->items[i]);
    if (is_used) *is_used = true;
  }
}

/* In the old model a barrier of a tessellation control shader orders its outputs unasked. */
static void order_outputs(Ir *ir, Node *barrier) {
  enum { ORDERS = MemorySemantics_Acquire | MemorySemantics_Release };
  uint64_t scope, semantics;
  if (ir_scalar_bits(ir, ir_operand(ir, barrier, 1), &scope) &&
      (scope == Scope_Invocation || scope == Scope_Subgroup))
    set_constant(ir, barrier, 1, Scope_Workgroup);
  if (ir_scalar_bits(ir, ir_operand(ir, barrier, 2), &semantics))
    set_constant(ir, barrier, 2,
                 (semantics & ~(uint64_t)ORDERS) | MemorySemantics_AcquireRelease |
                     MemorySemantics_OutputMemory);
}

void upgrade_memory_model(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  Upgrader u = {.ir = ir};
  Node *model = ir_first(ir, ir_section(ir, SECTION_MEMORY_MODEL));
  if (ir_literal(model, 1) != MemoryModel_GLSL450 ||
      (ir_literal(model, 0) != AddressingModel_Logical &&
       ir_literal(model, 0) != AddressingModel_PhysicalStorageBuffer64))
    return;
  const Environment *env = job->target ? environment_of(spvk_val_options_env(job->target)) : NULL;
  if (env && env->spirv_minor < 3) {
    job_warning(job, RULE_EDIT_LEFT_WHOLE, model,
                "the memory model stays: Vulkan's needs SPIR-V 1.3, which %s does not take",
                env->name);
    return;
  }
  flatten_groups_with(job, Decoration_Coherent);
  flatten_groups_with(job, Decoration_Volatile);
  if (!ir_visit_entry_points(ir, note_control_functions, &u)) refuse_shared_code(job);
  if (job_failed(job) || !ir_find_users(&u.users, ir)) return;
  spread_qualities(&u);
  bool knows_scopes = true;
  FOR_EACH_FUNCTION(function, ir)
    FOR_EACH_CHILD(block, ir, function)
      FOR_EACH_CHILD(node, ir, block) {
        knows_scopes &= upgrade_scope(ir, node);
        upgrade(ir, node);
        if (node->opcode == OpControlBarrier && int_map_get(&u.is_control_function, function->self))
          order_outputs(ir, node);
      }
  ir_set(model, 1, as_literal(MemoryModel_Vulkan));
  ir_declare_capability(ir, Capability_VulkanMemoryModel);
  if (!knows_scopes) ir_declare_capability(ir, Capability_VulkanMemoryModelDeviceScope);
  require_version_1_3(ir);
  if (ir->version < SPVK_SPIRV_VERSION(1, 5)) ir_declare_extension(ir, SPV_KHR_vulkan_memory_model);
}
