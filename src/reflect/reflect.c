/* Reflection's entry point, and the facts about a module as a whole. */
#include "base/limits.h"
#include "reflect/reflector.h"
#include "specialize/fit.h"
#include "specialize/settings.h"

void refuse_id(Reflector *r, uint32_t id, const char *format) {
  if (r->status != SPVK_OK) return;
  const ErrorPlace place = binary_place(&r->module->binary, def_of(r->module, id)->at);
  r->status = set_error(r->error, SPVK_CAUSE_CONTENT, place, format, id);
}

void refuse_for_size(Reflector *r) {
  if (r->status == SPVK_OK)
    r->status = set_error(r->error, SPVK_CAUSE_LIMIT, NO_PLACE,
                          "the module's reflection is over the limit for a module of its size");
  r->budget = 0;
}

NO_INLINE const char *afforded_string(Reflector *r, const char *string) {
  if (!string || has_failed(r)) return "";
  return afford(r, strlen(string) / ITEM_SIZE_IN_CHARACTERS) ? string : "";
}

/* Every later step takes for granted that types are whole and that functions have ended. */
static void require_sound_structure(Reflector *r) {
  const Module *module = r->module;
  if (!module->sections[SECTION_MEMORY_MODEL].begin)
    r->status =
        set_error(r->error, SPVK_CAUSE_CONTENT, NO_PLACE, "the module has no OpMemoryModel");
  for (uint32_t i = 1; r->types.traits & HAS_BROKEN_PART && i < module->types.count; i++)
    if (r->types.all[i].traits & HAS_BROKEN_PART)
      refuse_id(r, r->types.all[i].id, "type %u is built on an id that is no earlier type");
  for (uint32_t i = 1; i < module->functions.count; i++) {
    const Function *function = &module->functions.items[i];
    if (module->binary.words[function->span.end - 1] != spvk_make_first_word(1, OpFunctionEnd))
      refuse_id(r, function->id, "function %u has no OpFunctionEnd");
  }
}

static const char *string_or_empty(const Module *module, uint32_t id) {
  const Inst inst = inst_of(module, id);
  return inst.opcode == OpString ? string_at(module, inst, 2) : "";
}

/* Compilers that write a debug-info set may name the file only there. */
static const char *debug_info_file(const Module *module) {
  FOR_EACH_INST(inst, module, module->sections[SECTION_GLOBALS]) {
    if (inst.opcode != OpExtInst || inst.words[4] != ShaderDebugInfo_DebugCompilationUnit ||
        def_of(module, inst.words[2])->ext_set != SPVK_SET_ShaderDebugInfo)
      continue;
    const Inst source = inst_of(module, inst.words[7]);
    if (source.opcode == OpExtInst && source.count > 5)
      return string_or_empty(module, source.words[5]);
  }
  return "";
}

static void reflect_source(Reflector *r) {
  const Module *module = r->module;
  bool has_strings = false, found = false;
  r->shown->source_file = "";
  FOR_EACH_INST(inst, module, module->sections[SECTION_SOURCE]) {
    has_strings |= inst.opcode == OpString;
    if (inst.opcode != OpSource || found) continue;
    found = true;
    r->shown->source_language = inst.words[1];
    r->shown->source_version = inst.words[2];
    if (inst.count > 3) r->shown->source_file = string_or_empty(module, inst.words[3]);
  }
  if (has_strings && !*r->shown->source_file) r->shown->source_file = debug_info_file(module);
}

/* The defaults of a valid module need not fit, and members that overlap can still be described. */
static void require_fit(Reflector *r, const spvk_specialization *specialization) {
  spvk_error misfit;
  const Fit fit = check_fit(&r->folder, &misfit);
  if (fit == MISFIT_SIZE && has_settings(specialization)) {
    r->status = SPVK_INVALID;
    if (r->error) *r->error = misfit;
  } else if (fit != FITS) {
    r->shown->warning = arena_copy_text(r->arena, misfit.message, strlen(misfit.message));
  }
}

static void reflect(Reflector *r, const spvk_specialization *specialization) {
  if (!types_build(&r->types, r->scratch, r->module)) return;
  require_sound_structure(r);
  if (r->status == SPVK_OK)
    r->status = fold_module(&r->folder, r->scratch, &r->types, specialization, r->error);
  if (r->status != SPVK_OK || !start_blocks(r)) return;
  reflect_source(r);
  r->shown->warning = "";
  if (r->module->has_spec_constants) require_fit(r, specialization);
  if (r->folder.constants.count) reflect_spec_constants(r);
  if (!has_failed(r)) reflect_resources(r);
  if (!has_failed(r)) trace_resources(r);
  if (!has_failed(r)) reflect_entry_points(r);
  if (!has_failed(r)) finish_blocks(r);
}

spvk_status spvk_reflect(const spvk_module *module, const spvk_specialization *specialization,
                         const spvk_reflection **reflection, spvk_error *error) {
  *reflection = NULL;
  Reflection *result = arena_create_owner(&module->arena.allocator, sizeof *result);
  if (!result) return SPVK_OUT_OF_MEMORY;
  result->module = module;
  ArenaSeed seed;
  Arena scratch;
  arena_init(&scratch, &module->arena.allocator, &seed);
  MemberNode *members[64];
  Resource resources[32];
  Reflector r = {.module = &module->index,
                 .names = &module->names,
                 .summaries = {.module = &module->index, .arena = &scratch},
                 .arena = &result->arena,
                 .scratch = &scratch,
                 .shown = &result->shown,
                 .error = error,
                 .budget = module->index.binary.count / 4 + LIMIT_REFLECTED_ITEMS};
  LIST_START(r.members, members);
  LIST_START(r.resources, resources);
  reflect(&r, specialization);
  if (scratch.failed || result->arena.failed) r.status = SPVK_OUT_OF_MEMORY;
  arena_release(&scratch);
  if (r.status == SPVK_OK)
    *reflection = &result->shown;
  else
    arena_release(&result->arena);
  return r.status;
}

void spvk_reflection_destroy(const spvk_reflection *reflection) {
  if (!reflection) return;
  Arena arena = whole_reflection(reflection)->arena;
  arena_release(&arena);
}
