/* Cuts members of structs, and renumbers the rest wherever they are named. */
#include "reduce/cutter.h"

#define GONE UINT32_MAX

typedef struct {
  Ir *ir;
  WordList numbers; /* each struct's mark says where its members' new numbers start */
} Renumbering;

static uint32_t new_number(const Renumbering *plan, const Node *type, uint64_t member) {
  return type->opcode == OpTypeStruct && member < type->count
             ? plan->numbers.items[type->mark + member]
             : (uint32_t)member;
}

/* Operands from `first` on lead into `type`. The node goes if they name a member that does. */
static void renumber_path(const Renumbering *plan, Node *node, const Node *type, uint32_t first) {
  Ir *ir = plan->ir;
  for (uint32_t i = first; i < node->count; i++) {
    const Node *index = ir_operand(ir, node, i);
    uint64_t member = node->operands[i];
    if (type->opcode == OpTypeStruct && ir_exists(index) && !ir_scalar_bits(ir, index, &member))
      return;
    const uint32_t number = new_number(plan, type, member);
    if (type->opcode == OpTypeStruct && number == GONE) {
      ir_remove(ir, node);
      return;
    }
    if (number != member)
      ir_set(node, i,
             ir_exists(index) ? as_id(ir_scalar(ir, ir_type(ir, index), number))
                              : as_literal(number));
    type = ir_part_type(ir, type, member);
  }
}

typedef struct {
  const Renumbering *plan;
  const Node *type;
} Parts;

static bool keeps_part(const void *user, uint32_t index) {
  const Parts *parts = user;
  return new_number(parts->plan, parts->type, index) != GONE;
}

static void renumber_in(const Renumbering *plan, Node *node) {
  Ir *ir = plan->ir;
  const Node *base = ir_operand(ir, node, 0);
  switch (node->opcode) {
  case OpAccessChain:
  case OpInBoundsAccessChain:
  case OpArrayLength: renumber_path(plan, node, ir_pointee(ir, base), 1); break;
  case OpPtrAccessChain:
  case OpInBoundsPtrAccessChain: renumber_path(plan, node, ir_pointee(ir, base), 2); break;
  case OpCompositeExtract: renumber_path(plan, node, ir_type(ir, base), 1); break;
  case OpCompositeInsert: renumber_path(plan, node, ir_type(ir, node), 2); break;
  case OpCompositeConstruct:
  case OpConstantComposite:
  case OpSpecConstantComposite:
    keep_operands(node, 0, keeps_part, &(const Parts){plan, ir_type(ir, node)});
    break;
  default:
    if (!is_note(node) || is_group_note(node) || note_member(node) == NO_MEMBER) break;
    const uint32_t number = new_number(plan, base, note_member(node));
    ir_set(node, 1, as_literal(number));
    if (number == GONE) ir_remove(ir, node);
  }
}

static bool is_struct(const Node *node) { return node->opcode == OpTypeStruct; }

void cut_members(Cutter *cutter) {
  Ir *ir = cutter->ir;
  Renumbering plan = {.ir = ir};
  if (!ir_flatten_groups_of(ir, is_struct)) return;
  FOR_EACH_NODE(type, ir) {
    if (type->opcode != OpTypeStruct) continue;
    type->mark = plan.numbers.count;
    for (uint32_t i = 0, kept = 0; i < type->count; i++)
      LIST_ADD(ir->arena, plan.numbers, takes_site(cutter) ? GONE : kept++);
  }
  if (!cutter->cut_count || !plan.numbers.items || ir_failed(ir)) return;
  FOR_EACH_NODE(node, ir) renumber_in(&plan, node);
  FOR_EACH_NODE(type, ir)
    if (type->opcode == OpTypeStruct)
      keep_operands(type, 0, keeps_part, &(const Parts){&plan, type});
}
