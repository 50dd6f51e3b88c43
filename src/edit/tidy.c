/* Edits that say the same in a plainer or shorter way. */
#include "base/int_map.h"
#include "edit/edits.h"
#include "ir/interfaces.h"
#include "ir/intern.h"
#include "ir/notes.h"

static uint32_t resolved_word(const Ir *ir, const Node *node, uint32_t index) {
  return ir_is_id(node, index) ? ir_operand(ir, node, index)->self : node->operands[index];
}

static bool say_the_same(const Ir *ir, const Node *a, const Node *b) {
  if (a->opcode != b->opcode || a->count != b->count) return false;
  for (uint32_t i = 0; i < a->count; i++)
    if (resolved_word(ir, a, i) != resolved_word(ir, b, i)) return false;
  return true;
}

/* The first of each stays. A note on a target that has been replaced does not count as that. */
static void remove_repeats(Ir *ir, uint32_t section) {
  IntMap firsts = {0};
  FOR_EACH_IN_SECTION(node, ir, section) {
    if (section == SECTION_DECORATIONS && !(is_note(node) && note_applies(ir, node))) continue;
    uint64_t hash = node->opcode;
    for (uint32_t i = 0; i < node->count; i++) hash = hash_word(hash, resolved_word(ir, node, i));
    uint32_t *first = int_map_at(ir->arena, &firsts, hash);
    if (!first) return;
    if (!*first)
      *first = node->self;
    else if (say_the_same(ir, ir_node(ir, *first), node))
      ir_replace(ir, node, ir_node(ir, *first));
  }
}

void flatten_decorations(Job *job, const char *argument) {
  (void)argument;
  Ir *ir = &job->ir;
  const uint32_t old_count = ir->node_count;
  if (!ir_flatten_groups(ir))
    job_error(job, RULE_CHANGE_LIMIT, NULL, "the groups stand for too many decorations");
  /* Groups may say twice what a target may have only once. */
  else if (ir->node_count != old_count)
    remove_repeats(ir, SECTION_DECORATIONS);
}

void flatten_groups_with(Job *job, uint32_t decoration) {
  FOR_EACH_IN_SECTION(note, &job->ir, SECTION_DECORATIONS) {
    if (!is_note(note) || note_decoration(note) != decoration ||
        ir_operand(&job->ir, note, NOTE_TARGET)->opcode != OpDecorationGroup)
      continue;
    flatten_decorations(job, NULL);
    return;
  }
}

void remove_duplicates(Job *job, const char *argument) {
  (void)argument;
  remove_repeats(&job->ir, SECTION_CAPABILITIES);
  remove_repeats(&job->ir, SECTION_EXTENSIONS);
  remove_repeats(&job->ir, SECTION_IMPORTS);
  remove_repeats(&job->ir, SECTION_DECORATIONS);
  ir_merge_twins(&job->ir, true);
}

void unify_constants(Job *job, const char *argument) {
  (void)argument;
  ir_merge_twins(&job->ir, false);
}

void refuse_shared_code(Job *job) {
  if (!job_failed(job))
    job_error(job, RULE_CHANGE_LIMIT, NULL, "too many entry points share too much code");
}

void update_interfaces(Job *job, bool drops_unused) {
  if (!ir_update_interfaces(&job->ir, drops_unused)) refuse_shared_code(job);
}

void trim_interfaces(Job *job, const char *argument) {
  (void)argument;
  update_interfaces(job, true);
}
