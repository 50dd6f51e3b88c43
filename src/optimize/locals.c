#include "optimize/locals.h"

enum { MOST_INDEXES = 64 };

uint32_t add_pointer(Locals *locals, Node *node, uint32_t variable) {
  const uint32_t index = locals->pointers.count;
  if (!ir_exists(node) ||
      !LIST_ADD(&locals->o->scratch, locals->pointers,
                (Pointer){.node = node, .variable = variable ? variable : index}))
    return 0;
  return node->mark = index;
}

static ALWAYS_INLINE void link_access(Locals *locals, uint32_t pointer, Node *user,
                                      uint32_t block) {
  const uint32_t index = locals->accesses.count;
  if (!pointer ||
      !LIST_ADD(&locals->o->scratch, locals->accesses, (Access){user, pointer, block, 0}))
    return;
  Pointer *used = &locals->pointers.items[pointer];
  if (used->last_access)
    locals->accesses.items[used->last_access].next = index;
  else
    used->first_access = index;
  used->last_access = index;
}

void add_access(Locals *locals, uint32_t pointer, Node *user, uint32_t block) {
  link_access(locals, pointer, user, block);
}

typedef struct {
  Locals *locals;
  bool takes_globals;
  uint32_t block;
  LIST(Node *) phis; /* of pointers, which may name a chain that comes later */
} Scanner;

static ALWAYS_INLINE uint32_t pointer_at(const Scanner *scanner, const Node *user, uint32_t index) {
  Locals *locals = scanner->locals;
  Node *node = ir_operand(locals->ir, user, index);
  if (node->opcode != OpVariable && !is_chain(node)) return 0;
  if (node->mark < locals->pointers.count && locals->pointers.items[node->mark].node == node)
    return node->mark;
  const bool is_own = scanner->takes_globals && node->opcode == OpVariable &&
                      ir_literal(node, VARIABLE_STORAGE) == StorageClass_Private &&
                      !(node->facts & (FACT_SHARED | FACT_VOLATILE));
  return is_own ? add_pointer(locals, node, 0) : 0;
}

/* Pointer 0 takes the flag for all that is none. */
static ALWAYS_INLINE void let_operand_escape(const Scanner *scanner, const Node *user,
                                             uint32_t index) {
  const uint32_t pointer = pointer_at(scanner, user, index);
  scanner->locals->pointers.items[pointer].escapes = true;
}

static void let_escape(const Scanner *scanner, const Node *user) {
  FOR_EACH_ID(i, user) let_operand_escape(scanner, user, i);
}

static ALWAYS_INLINE void scan_access(const Scanner *scanner, Node *access) {
  const uint32_t pointer = pointer_at(scanner, access, 0);
  if (pointer && has_plain_operands(access))
    link_access(scanner->locals, pointer, access, scanner->block);
  else
    scanner->locals->pointers.items[pointer].escapes = true;
  if (access->opcode == OpStore) let_operand_escape(scanner, access, STORE_VALUE);
}

static void scan_chain(const Scanner *scanner, Node *chain) {
  Locals *locals = scanner->locals;
  const uint32_t pointer = pointer_at(scanner, chain, 0);
  if (!pointer) return;
  const Pointer base = locals->pointers.items[pointer];
  if (chain->count == 1 && ir_type(locals->ir, chain) == ir_type(locals->ir, base.node)) {
    ir_replace(locals->ir, chain, base.node);
    return;
  }
  const uint32_t count = (base.variable == pointer ? 1u : base.node->count) + chain->count - 1;
  if (chain->count == 1 || count > MOST_INDEXES) {
    locals->pointers.items[pointer].escapes = true;
    return;
  }
  if (base.variable != pointer) join_chains(locals->ir, chain, base.node);
  add_access(locals, base.variable, chain, scanner->block);
  add_pointer(locals, chain, base.variable);
}

/* A kernel's copies tend to be large, and of memory that escapes anyway. */
static void scan_copy(const Scanner *scanner, Node *copy) {
  Ir *ir = scanner->locals->ir;
  const Node *source = ir_operand(ir, copy, 1), *type = ir_pointee(ir, source);
  const uint32_t to = pointer_at(scanner, copy, 0), from = pointer_at(scanner, copy, 1);
  if (!(to | from) || copy->count != 2 || !scanner->locals->o->is_structured ||
      type != ir_pointee(ir, ir_operand(ir, copy, 0)) ||
      type_facts(scanner->locals->o, type) & FACT_STORAGE_ONLY || !ir_exists(type)) {
    let_escape(scanner, copy);
    return;
  }
  Node *load = ir_emit(cursor_before(ir, copy), OpLoad, type, OPERANDS(as_id(source)));
  ir_rewrite(ir, copy, OpStore, OPERANDS(ir_get(copy, 0), as_id(load)));
  scan_access(scanner, load);
  scan_access(scanner, copy);
}

/* Such a remark on a whole variable goes when the variable does. */
static bool scan_remark(const Scanner *scanner, Node *remark, uint32_t index) {
  const uint32_t pointer = pointer_at(scanner, remark, index);
  if (scanner->locals->pointers.items[pointer].variable != pointer) return false;
  add_access(scanner->locals, pointer, remark, scanner->block);
  return true;
}

static bool may_take_pointers(const Optimizer *o, const Node *node) {
  enum { RESULT_TYPE = 1 };
  if (is_ext_inst(node->opcode)) return node_effects(node).reads | node_effects(node).writes;
  const uint32_t word = node->opcode < DIRECT_OPCODES ? handle_word[node->opcode] : ANY_WORD;
  if (word == RESULT_TYPE && node->type) return value_facts(o, node) & (FACT_HANDLE | FACT_EXOTIC);
  return word && node->opcode != OpCompositeExtract;
}

static ALWAYS_INLINE void scan(Scanner *scanner, Node *node) {
  Optimizer *o = scanner->locals->o;
  if (node->opcode == OpLoad || node->opcode == OpStore) {
    scan_access(scanner, node);
  } else if (is_chain(node) || node->opcode == OpCopyObject) {
    scan_chain(scanner, node);
  } else if (!may_take_pointers(o, node)) {
    return;
  } else if (node->opcode == OpCopyMemory) {
    scan_copy(scanner, node);
  } else if (node->opcode == OpPhi) {
    LIST_ADD(&o->scratch, scanner->phis, node);
  } else if (ir_is_debug_info(node)) {
    if (ir_is_debug(node, ShaderDebugInfo_DebugDeclare))
      scan_remark(scanner, node, DECLARED_VARIABLE);
  } else if ((node->opcode != OpLifetimeStart && node->opcode != OpLifetimeStop) ||
             !scan_remark(scanner, node, 0)) {
    let_escape(scanner, node);
  }
}

bool find_locals(Locals *locals, Optimizer *o, bool takes_globals) {
  Ir *ir = o->ir;
  const Node *entry = o->flow.blocks[ENTRY_BLOCK].label;
  if (!takes_globals && !is_variable(ir_first(ir, entry)->opcode)) return false;
  arena_reset(&o->scratch);
  *locals = (Locals){.o = o, .ir = ir};
  if (!LIST_ADD(&o->scratch, locals->pointers, (Pointer){.node = ir_none(ir)}) ||
      !LIST_ADD(&o->scratch, locals->accesses, (Access){0}))
    return false;
  for (Node *node = ir_first(ir, entry); is_variable(node->opcode); node = ir_next(ir, node))
    if (node->opcode == OpVariable && !(node->traits & TRAIT_VOLATILE) &&
        ir_exists(ir_pointee(ir, node)))
      add_pointer(locals, node, 0);
  Scanner scanner = {.locals = locals, .takes_globals = takes_globals};
  for (scanner.block = ENTRY_BLOCK; scanner.block <= o->flow.count; scanner.block++)
    FOR_EACH_CHILD(node, ir, o->flow.blocks[scanner.block].label) scan(&scanner, node);
  for (uint32_t i = 0; i < scanner.phis.count; i++) let_escape(&scanner, scanner.phis.items[i]);
  return locals->pointers.count > 1 && !has_failed(o);
}

bool lets_anything_escape(const Locals *locals, uint32_t variable) {
  FOR_EACH_ACCESS(access, locals, variable) {
    const Node *user = user_of(locals, access);
    if (is_chain(user) && locals->pointers.items[user->mark].escapes) return true;
  }
  return locals->pointers.items[variable].escapes;
}

void remove_local(Locals *locals, uint32_t variable) {
  FOR_EACH_ACCESS(access, locals, variable) {
    Node *user = user_of(locals, access);
    if (is_chain(user) || is_ext_inst(user->opcode) || user->opcode == OpLifetimeStart ||
        user->opcode == OpLifetimeStop)
      ir_remove(locals->ir, user);
  }
  ir_remove(locals->ir, locals->pointers.items[variable].node);
}

void promote_variables(Optimizer *o) {
  const bool takes_globals = o->has_own_globals && runs(o, PASS(LOCALIZE));
  Locals locals;
  if (!refresh_flow(o) || !find_locals(&locals, o, takes_globals)) return;
  if (takes_globals) o->has_own_globals = !localize_globals(&locals);
  if (runs(o, PASS(PROMOTE)) && !has_failed(o) &&
      (!split_aggregates(&locals) || find_locals(&locals, o, false)))
    build_ssa(&locals);
  o->wants_promotion = false;
}
