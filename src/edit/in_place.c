/* Copies the numbers that moves have changed back to where they were loaded from. */
#include "edit/edits.h"
#include "ir/notes.h"
#include "module/decorations.h"

static bool holds_place(const Ir *ir, const Node *note) {
  if (!is_note(note) || !note_applies(ir, note)) return false;
  const uint32_t decoration = note_decoration(note);
  return decoration == Decoration_DescriptorSet || decoration == Decoration_Binding ||
         decoration == Decoration_Location;
}

/* The notes that come from one decoration of a group have only one word between them. */
static void check_note(Job *job, IntMap *by_origin, const Node *note) {
  const Node *target = ir_operand(&job->ir, note, NOTE_TARGET);
  if (!note->origin) {
    job_error(job, RULE_EDIT_IN_PLACE, target, "%I has no %E decoration to overwrite",
              job_origin_id(job, target), SPVK_KIND_Decoration, note_decoration(note));
    return;
  }
  uint32_t *first = int_map_at(&job->arena, by_origin, note->origin);
  if (!first) return;
  if (!*first) *first = note->self;
  const Node *other = ir_node(&job->ir, *first);
  if (note_value(other) != note_value(note))
    job_error(job, RULE_EDIT_IN_PLACE, note,
              "%I and %I share this decoration through a group, so in place they can only move "
              "together",
              job_origin_id(job, ir_operand(&job->ir, other, NOTE_TARGET)),
              job_origin_id(job, target));
}

void patch_moved_numbers(Job *job, void *input) {
  const Ir *ir = &job->ir;
  IntMap by_origin = {0};
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS)
    if (holds_place(ir, note)) check_note(job, &by_origin, note);
  if (job_failed(job)) return;
  const bool swaps = job->module.binary.header.big_endian != host_is_big_endian();
  FOR_EACH_IN_SECTION(note, ir, SECTION_DECORATIONS) {
    if (!holds_place(ir, note)) continue;
    const size_t at = note->origin + first_parameter_word(inst_at(&job->module, note->origin));
    const uint32_t word = swaps ? swap_bytes(note_value(note)) : note_value(note);
    memcpy((char *)input + at * sizeof word, &word, sizeof word);
  }
}
