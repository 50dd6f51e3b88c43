/* Reading and making variables that have bindings. */
#include "base/int_map.h"
#include "base/text.h"
#include "edit/resources/edits.h"

bool is_bound(const Ir *ir, const Node *global) {
  return is_variable(global->opcode) && ir_has_decoration(ir, global, Decoration_DescriptorSet) &&
         ir_has_decoration(ir, global, Decoration_Binding);
}

uint64_t slot_key(const Ir *ir, const Node *variable) {
  return pair_key(decoration_value(ir, variable, Decoration_DescriptorSet),
                  decoration_value(ir, variable, Decoration_Binding));
}

void own_decorations(Job *job, const Node *target) {
  FOR_EACH_NOTE(note, &job->ir, target)
    if (is_group_note(note)) {
      flatten_decorations(job, NULL);
      return;
    }
}

void set_binding(Job *job, const Node *variable, uint64_t binding) {
  if (binding > UINT32_MAX)
    job_error(job, RULE_EDIT_RANGE, variable, "%I would need binding %U",
              job_origin_id(job, variable), binding);
  FOR_EACH_NOTE(note, &job->ir, variable)
    if (note_decoration(note) == Decoration_Binding)
      ir_set(note, note_parameters(note), as_literal((uint32_t)binding));
}

Node *add_variable_like(Ir *ir, Node *model, const Node *pointee) {
  Node *variable = ir_copy(ir, model);
  ir_set_type(variable, ir_pointer_type(ir, ir_storage(ir, model), pointee));
  ir_insert(ir, ir_parent(ir, model), model, variable);
  ir_copy_decorations(ir, model, variable);
  return variable;
}

void name_after(Ir *ir, const Node *node, const Node *model, const char *suffix) {
  const char *name = ir_name(ir, model);
  if (!*name || strlen(name) + strlen(suffix) > LIMIT_MADE_NAME) return;
  Text text = text_in(ir->arena);
  text_add(&text, name);
  text_add(&text, suffix);
  ir_set_name(ir, node, text_string(&text));
}
