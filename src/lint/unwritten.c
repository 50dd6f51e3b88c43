/* The rule about local variables that are read where no path has written any part of them. */
#include "lint/linter.h"
#include "module/uses.h"

/* Whether a store's value is computed from the variable itself, as in "sum += x". That gives it no
 * value unless it had one. Putting a part into a whole, or bits into a word, does. */
bool is_update(const Linter *linter, Inst inst) {
  const Module *module = linter->module;
  if (inst.opcode != OpStore) return false;
  const Inst value = inst_of(module, inst.words[2]);
  if (!opcode_is(value.opcode, CLASS(SCALARIZABLE) | CLASS(LINEAR_ALGEBRA)) ||
      opcode_is(value.opcode, CLASS(BIT_OPERATION)) || value.count > 5 || value.opcode == OpPhi)
    return false;
  const uint32_t cell = cell_of(linter, inst.words[1]);
  FOR_EACH_ID_WORD(word, module, value) {
    const Inst load = inst_of(module, value.words[word]);
    if (cell && load.opcode == OpLoad && cell_of(linter, load.words[3]) == cell) return true;
  }
  return false;
}

static bool may_be_unwritten(const Node *content) {
  return content->role == ROLE_UNWRITTEN || content->role == ROLE_MERGED ||
         content->role == ROLE_UPDATED;
}

void suspect_unwritten(Linter *linter, Inst inst) {
  const uint32_t cell = inst.opcode == OpLoad ? cell_of(linter, inst.words[3]) : 0;
  if (cell < linter->first_cell) return;
  const uint32_t content = linter->cells.items[cell].content;
  if (may_be_unwritten(node_at(linter, content)))
    LIST_ADD(linter->arena, linter->suspects, (Suspect){inst.at, content, cell, LINT_UNWRITTEN});
}

/* By node: whether some write reaches a content. */
static const bool *find_written(Linter *linter) {
  Graph *graph = &linter->graph;
  bool *written = ARENA_NEW(linter->arena, bool, graph->nodes.count);
  graph->pending.count = 0;
  for (uint32_t node = 1; written && node < graph->nodes.count; node++)
    if (node_at(linter, node)->role == ROLE_WRITTEN || node_at(linter, node)->role == ROLE_GIVEN)
      LIST_ADD(linter->arena, graph->pending, node);
  while (graph->pending.count) {
    const uint32_t from = graph->pending.items[--graph->pending.count];
    FOR_EACH_EDGE_FROM(edge, graph, from) {
      if (written[edge->to] || !may_be_unwritten(node_at(linter, edge->to))) continue;
      written[edge->to] = true;
      LIST_ADD(linter->arena, graph->pending, edge->to);
    }
  }
  return written;
}

static bool is_scratch_memory(uint32_t storage_class) {
  return storage_class == StorageClass_Function || storage_class == StorageClass_Private ||
         storage_class == StorageClass_RayPayloadKHR ||
         storage_class == StorageClass_CallableDataKHR;
}

/* Compilers load a whole variable to replace a part of it, and copy one to let a callee fill it. */
static bool needs_the_value(const Linter *linter, Use use) {
  const Inst user = inst_at(linter->module, use.at);
  switch (user.opcode) {
  case OpStore:
    return use.word == 1 ||
           !is_scratch_memory(type_of(&linter->types, user.words[1])->storage_class);
  case OpCompositeConstruct: return type_named(&linter->types, user.words[1])->kind != STRUCT;
  case OpCompositeInsert: return use.word != 4;
  case OpVectorInsertDynamic:
  case OpBitFieldInsert: return use.word != 3;
  case OpVectorShuffle:
  case OpBitwiseAnd: return false;
  default:
    return !opcode_is(user.opcode, CLASS(DEBUG) | CLASS(DECORATION)) &&
           !is_non_semantic(linter->module, user);
  }
}

static bool is_needed(const Linter *linter, const Uses *uses, uint32_t id) {
  uint32_t count;
  const Use *all = uses_of(uses, id, &count);
  for (uint32_t i = 0; i < count; i++)
    if (needs_the_value(linter, all[i])) return true;
  return false;
}

void check_unwritten(Linter *linter) {
  const Module *module = linter->module;
  const bool *written = NULL;
  Uses uses = {0};
  for (uint32_t i = 0; i < linter->suspects.count; i++) {
    const Suspect suspect = linter->suspects.items[i];
    if (suspect.rule != LINT_UNWRITTEN) continue;
    if (!written && !(written = find_written(linter))) return;
    Cell *cell = &linter->cells.items[suspect.other];
    if (written[suspect.node] || cell->is_reported) continue;
    if (!uses.module && !uses_build(&uses, linter->arena, module)) return;
    const Inst load = inst_at(module, suspect.at);
    const bool has_content =
        type_named(&linter->types, load.words[1])->contains & (SCALAR | POINTER);
    if (!has_content || !is_needed(linter, &uses, load.words[2])) continue;
    cell->is_reported = true;
    lint_warn(linter, LINT_UNWRITTEN, load, "%I is read before anything has given it a value",
              cell->id);
    lint_note(linter, inst_of(module, cell->id), "it is declared with no initializer");
  }
}
