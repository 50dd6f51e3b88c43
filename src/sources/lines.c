/* The place in the shader of each instruction, for a viewer to show beside it. */
#include "module/handle.h"
#include "report/source_lines.h"
#include "spvkit/sources.h"

/* Each place has an arena of its own, so that memory does not grow with the number of places. */
static spvk_status visit_place(const SourceLines *lines, uint32_t instruction,
                               spvk_source_visitor visit, void *user) {
  ArenaSeed seed;
  Arena arena;
  arena_init(&arena, &lines->subject->scratch->allocator, &seed);
  const spvk_source source = source_lines_current(lines, &arena);
  spvk_status status = SPVK_OUT_OF_MEMORY;
  if (!arena.failed) status = visit(user, instruction, &source) ? SPVK_OK : SPVK_STOPPED;
  arena_release(&arena);
  return status;
}

static spvk_status visit_places(SourceLines *lines, spvk_source_visitor visit, void *user) {
  const Module *module = lines->subject->module;
  uint32_t number = 0;
  FOR_EACH_INST(inst, module, whole_module(module)) {
    const SourcePosition before = lines->position;
    source_lines_step(lines, inst);
    number++;
    if (memcmp(&before, &lines->position, sizeof before) == 0) continue;
    const spvk_status status = visit_place(lines, number, visit, user);
    if (status != SPVK_OK) return status;
  }
  return SPVK_OK;
}

spvk_status spvk_list_source_lines(const spvk_module *module, spvk_source_visitor visit,
                                   void *user) {
  Arena scratch;
  arena_init(&scratch, &module->arena.allocator, NULL);
  Types types;
  const Subject subject = {.module = &module->index, .types = &types, .scratch = &scratch};
  SourceLines lines = {.subject = &subject};
  if (types_build(&types, &scratch, &module->index)) source_lines_build(&lines);
  const spvk_status status =
      scratch.failed ? SPVK_OUT_OF_MEMORY : visit_places(&lines, visit, user);
  arena_release(&scratch);
  return status;
}
