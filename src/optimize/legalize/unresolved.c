/* Tells of what is still illegal: where it is used, which resources it may be, and why. */
#include "ir/users.h"
#include "optimize/legalize/legalize.h"
#include "rewrite/rewrite.h"

enum { MOST_FINDINGS = 100, MOST_SEARCHED = 64 };

typedef void Teller(Job *job, const Rule *rule, const Node *node, const char *format, ...);

typedef struct {
  Optimizer *o;
  Ir *ir;
  const Contents *contents;
  Teller *tell;
  Users users; /* found for the first finding */
  uint32_t finding_count;
} Reporter;

/* A short search back from a value, through choices and variables. */
typedef struct {
  const Node *nodes[MOST_SEARCHED];
  uint32_t count;
} Search;

static bool may_be_chosen(const Optimizer *o, const Node *type) {
  const Module *module = &o->job->module;
  if (!is_pointer_type(type)) return has_capability(module, Capability_BindlessTextureNV);
  const uint32_t storage = ir_literal(type, POINTER_STORAGE);
  if (storage == StorageClass_Workgroup) return has_capability(module, Capability_VariablePointers);
  return storage == StorageClass_StorageBuffer &&
         has_capability(module, Capability_VariablePointersStorageBuffer);
}

static bool is_unfit_value(const Optimizer *o, const Contents *contents, const Node *type) {
  if (!(held_by(contents, type) & HOLDS_HANDLE) || may_be_chosen(o, type)) return false;
  /* Of the pointers in an aggregate, it is not known where they point. */
  return is_pointer_type(type) || held_by(contents, type) & HOLDS_RESOURCE ||
         !has_capability(&o->job->module, Capability_VariablePointersStorageBuffer);
}

static bool is_own_variable(const Node *node) {
  return node->opcode == OpVariable &&
         (ir_literal(node, VARIABLE_STORAGE) == StorageClass_Function ||
          ir_literal(node, VARIABLE_STORAGE) == StorageClass_Private);
}

static bool passes_wrong_type(const Ir *ir, const Node *call) {
  const Node *callee = ir_operand(ir, call, 0);
  for (uint32_t i = 1; i < call->count; i++)
    if (ir_type(ir, ir_operand(ir, call, i)) !=
        ir_type(ir, ir_operand(ir, callee, FUNCTION_PARAMETERS + i - 1)))
      return true;
  return false;
}

bool is_illegal(const Optimizer *o, const Contents *contents, const Node *node) {
  const Ir *ir = o->ir;
  if (is_choice(node)) return is_unfit_value(o, contents, ir_type(ir, node));
  if (node->opcode == OpLoad || node->opcode == OpStore) {
    Node *pointer = ir_operand(ir, node, 0);
    return is_unfit_value(o, contents, ir_pointee(ir, pointer)) &&
           is_own_variable(root_of(o, pointer));
  }
  if (is_interpolation(node))
    return ir_storage(ir, ir_operand(ir, node, INTERPOLANT)) != StorageClass_Input;
  return open_offset(ir, node);
}

static void visit(Search *search, const Node *node) {
  for (uint32_t i = 0; i < search->count; i++)
    if (search->nodes[i] == node) return;
  if (search->count < MOST_SEARCHED) search->nodes[search->count++] = node;
}

static void visit_sources(const Reporter *reporter, Search *search, const Node *node) {
  const Ir *ir = reporter->ir;
  FOR_EACH_ID(i, node)
    if (held_by(reporter->contents, ir_type(ir, ir_operand(ir, node, i))) & HOLDS_HANDLE)
      visit(search, ir_operand(ir, node, i));
  if (is_own_variable(node) || is_chain(node))
    FOR_EACH_USER(use, &reporter->users, node) {
      const Node *user = ir_node(ir, use->node);
      if (user->opcode == OpStore || is_chain(user)) visit(search, user);
    }
}

static void tell_of_resource(Reporter *reporter, const Node *culprit, const Node *spot,
                             const char *reason) {
  Job *job = reporter->o->job;
  if (!reporter->users.items && !ir_find_users(&reporter->users, reporter->ir)) return;
  Search search = {{culprit}, 1};
  uint32_t ids[2], count = 0;
  for (uint32_t i = 0; i < search.count && count < COUNT_OF(ids); i++) {
    const Node *node = search.nodes[i];
    if (node->opcode == OpVariable && !is_own_variable(node))
      ids[count++] = job_origin_id(job, node);
    else
      visit_sources(reporter, &search, node);
  }
  reporter->finding_count++;
  if (count == 2)
    reporter->tell(job, RULE_OPTIMIZE_UNRESOLVED, spot, "this may use %I or %I: %s", ids[0], ids[1],
                   reason);
  else if (count)
    reporter->tell(job, RULE_OPTIMIZE_UNRESOLVED, spot, "this cannot use %I directly: %s", ids[0],
                   reason);
  else
    reporter->tell(job, RULE_OPTIMIZE_UNRESOLVED, spot, "this uses no known resource: %s", reason);
}

static const char *reason_for_choice(const Reporter *reporter, const Node *choice) {
  if (choice->opcode == OpPhi && is_loop_header(ir_parent(reporter->ir, choice)))
    return "a loop changes which, and cannot be unrolled";
  return "the choice depends on a condition that is known only at run time";
}

static const char *reason_for_access(const Reporter *reporter, const Node *access) {
  const Ir *ir = reporter->ir;
  const Node *pointer = ir_operand(ir, access, 0);
  for (uint32_t i = 1; is_chain(pointer) && i < pointer->count; i++)
    if (!is_fixed_constant(ir_operand(ir, pointer, i)))
      return "it is held in a local array, and the index is known only at run time";
  return ir_storage(ir, pointer) == StorageClass_Private
             ? "it is held in a static variable that cannot be made local"
             : "it is held in a variable that has to stay in memory";
}

/* Marks say which choices and variables have been told of. */
static void tell_of_access(Reporter *reporter, const Node *access) {
  Node *variable = root_of(reporter->o, ir_operand(reporter->ir, access, 0));
  if (variable->mark) return;
  variable->mark = true;
  tell_of_resource(reporter, variable, access, reason_for_access(reporter, access));
}

/* A phi that promotion made has no place in the source, so the finding goes to its first use. */
static void tell_of_choices(Reporter *reporter, const Node *user) {
  FOR_EACH_ID(i, user) {
    Node *choice = ir_operand(reporter->ir, user, i);
    if (!is_choice(choice) || choice->mark || !is_illegal(reporter->o, reporter->contents, choice))
      continue;
    choice->mark = true;
    tell_of_resource(reporter, choice, user, reason_for_choice(reporter, choice));
  }
}

static void tell_of_operand(Reporter *reporter, const Node *node) {
  Job *job = reporter->o->job;
  reporter->finding_count++;
  if (is_interpolation(node))
    reporter->tell(job, RULE_OPTIMIZE_UNRESOLVED, node,
                   "only an input can be interpolated, but this value is computed or chosen");
  else if (open_offset(reporter->ir, node) == ImageOperands_Offset)
    job_warning(job, RULE_OPTIMIZE_OFFSET, node,
                "the offset is known only at run time, so the device needs maintenance8");
  else
    reporter->tell(job, RULE_OPTIMIZE_OFFSET, node,
                   "the offset has to be a constant, but is known only at run time");
}

static void check(Reporter *reporter, const Node *node) {
  if (is_choice(node) || ir_is_debug_info(node)) return;
  tell_of_choices(reporter, node);
  if (node->opcode == OpFunctionCall && passes_wrong_type(reporter->ir, node))
    tell_of_resource(reporter, node, node, "it goes through a call that cannot be inlined");
  if (node->opcode == OpStore || !is_illegal(reporter->o, reporter->contents, node)) return;
  if (node->opcode == OpLoad)
    tell_of_access(reporter, node);
  else
    tell_of_operand(reporter, node);
}

/* A load says more of why a variable stays, so stores come after. */
static void check_store(Reporter *reporter, const Node *node) {
  if (node->opcode == OpStore && is_illegal(reporter->o, reporter->contents, node))
    tell_of_access(reporter, node);
}

static void check_functions(Reporter *reporter, void (*check_one)(Reporter *, const Node *)) {
  FOR_EACH_FUNCTION(function, reporter->ir)
    FOR_EACH_CHILD(block, reporter->ir, function)
      FOR_EACH_CHILD(node, reporter->ir, block)
        if (reporter->finding_count < MOST_FINDINGS) check_one(reporter, node);
}

void report_unresolved(Optimizer *o) {
  Contents contents;
  Reporter reporter = {.o = o,
                       .ir = o->ir,
                       .contents = &contents,
                       .tell = o->flags & OPT_FLAG(ALLOW_ILLEGAL) ? job_warning : job_error};
  if (!can_legalize(o) || !survey_contents(&contents, o->ir, &o->job->module)) return;
  clear_marks(o->ir);
  check_functions(&reporter, check);
  check_functions(&reporter, check_store);
  FOR_EACH_IN_SECTION(variable, o->ir, SECTION_GLOBALS)
    if (is_nested_resource_array(o->ir, variable))
      reporter.tell(o->job, RULE_OPTIMIZE_NESTED_ARRAY, variable, STAYS_NESTED,
                    job_origin_id(o->job, variable));
}
