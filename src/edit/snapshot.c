/* A snapshot has memory of its own, so that it does not add to what the later edits take. */
#include "edit/edits.h"

bool take_snapshot(Job *job, Snapshot *snapshot) {
  Arena *arena = &snapshot->arena;
  Ir view = job->ir;
  WordList words;
  arena_init(arena, &job->arena.allocator, NULL);
  snapshot->module = (Module){0};
  view.arena = arena;
  return !job_failed(job) && ir_write(&view, COMPACT_IDS, &words) &&
         module_build(&snapshot->module, arena, words.items, words.count * sizeof *words.items,
                      first_error_into(NULL)) == SPVK_OK &&
         types_build(&snapshot->types, arena, &snapshot->module);
}

void drop_snapshot(Job *job, Snapshot *snapshot) {
  job->arena.failed |= snapshot->arena.failed;
  arena_release(&snapshot->arena);
}
