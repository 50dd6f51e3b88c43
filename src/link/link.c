/* The linker's entry points: its options, its plan, and the handing over of results. */
#include "link/linker.h"

enum { ROOM_PER_INPUT_BYTE = 10 };

struct spvk_link_options {
  spvk_allocator allocator;
  uint32_t flags;
  Validation validation;
};

typedef struct {
  Arena arena;
  spvk_link_report shown;
  LIST(spvk_file_report) files;
} LinkReport;

spvk_link_options *spvk_link_options_create(const spvk_allocator *allocator) {
  const spvk_link_options defaults = {.allocator = allocator_or_default(allocator)};
  spvk_link_options *options =
      defaults.allocator.allocate(defaults.allocator.user, sizeof *options);
  if (options) *options = defaults;
  return options;
}

void spvk_link_options_destroy(spvk_link_options *options) {
  if (options) options->allocator.release(options->allocator.user, options, sizeof *options);
}

spvk_status spvk_link_options_set_flag(spvk_link_options *options, spvk_link_flag flag, bool on) {
  if ((uint32_t)flag > SPVK_LINK_INVALID_INPUTS) return SPVK_BAD_ARGUMENT;
  options->flags = (options->flags & ~(1u << flag)) | (uint32_t)on << flag;
  return SPVK_OK;
}

void spvk_link_options_set_validation(spvk_link_options *options, bool on,
                                      const spvk_val_options *validation) {
  options->validation = (Validation){validation, !on};
}

/* Every check runs before the first error ends the link, so that one run reports them all. */
static void link_loaded(Linker *linker) {
  check_inputs_agree(linker);
  keep_workgroup_sizes(linker);
  merge_types(linker);
  resolve_symbols(linker);
  if (link_failed(linker)) return;
  if (join_unified(linker)) merge_types(linker);
  if (linker->needs_casts) cast_at_calls(linker);
  if (raise_version(linker)) merge_types(linker);
  merge_preambles(linker);
  merge_variables(linker);
  tidy_linked(linker);
}

/* Inputs import and export, which a client API may forbid, so they get no client's rules. */
static bool find_invalid_inputs(Linker *linker, const spvk_val_options *validation) {
  spvk_val_options *options = validation ? spvk_val_options_copy(validation)
                                         : spvk_val_options_create(&linker->arena.allocator);
  bool found = false;
  if (options) spvk_val_options_set_env(options, SPVK_ENV_SPV_1_6);
  if (options) spvk_val_options_set_specialization(options, NULL);
  linker->arena.failed |= !options;
  for (uint32_t i = 0; i < linker->count && !linker->arena.failed; i++) {
    LinkInput *input = &linker->inputs[i];
    const spvk_link_input *given = input->given;
    const spvk_status status =
        given->assembly ? spvk_validate_assembly(given->assembly, input_name(linker, input),
                                                 options, &input->refusal)
                        : spvk_validate(given->data, given->size, options, &input->refusal);
    found |= status == SPVK_INVALID;
    linker->arena.failed |= status == SPVK_OUT_OF_MEMORY;
  }
  spvk_val_options_destroy(options);
  return found;
}

static spvk_status check_result(Linker *linker, WordList words, Validation validation,
                                spvk_report **refusal) {
  if (validation.is_skipped) return SPVK_OK;
  const spvk_status status =
      validate_with(&linker->arena.allocator, words.items, words.count * sizeof *words.items,
                    validation.options, refusal);
  if (status != SPVK_INVALID || !find_invalid_inputs(linker, validation.options)) return status;
  spvk_report_destroy(*refusal);
  *refusal = NULL;
  return link_allows(linker, SPVK_LINK_INVALID_INPUTS) ? SPVK_OK : SPVK_INVALID;
}

/* `*refusal` receives the validator's findings about the result. */
static spvk_status run(Linker *linker, Validation validation, spvk_binary **binary,
                       spvk_report **refusal) {
  WordList words;
  if (!load_inputs(linker)) {
    if (!linker->arena.failed && !linker->error_count)
      find_invalid_inputs(linker, validation.options);
    return SPVK_INVALID;
  }
  if (!link_failed(linker)) link_loaded(linker);
  if (link_failed(linker) || !ir_write(&linker->ir, COMPACT_IDS, &words)) {
    if (linker->ir.is_too_long)
      input_error(linker, linker->inputs, 0, RULE_CHANGE_LIMIT,
                  "an instruction of the result would take more than 65535 words");
    return SPVK_INVALID;
  }
  const spvk_status status = check_result(linker, words, validation, refusal);
  if (status != SPVK_OK) return status;
  *binary = binary_from(&linker->arena.allocator, words.items, words.count, NULL, 0);
  return *binary ? SPVK_OK : SPVK_OUT_OF_MEMORY;
}

/* Takes over `report`. `whole` may be NULL. */
static void add_file(LinkReport *whole, const char *name, spvk_report *report) {
  if (!report) return;
  const char *copy = whole ? arena_copy_text(&whole->arena, name, strlen(name)) : NULL;
  if (!copy ||
      !LIST_ADD(&whole->arena, whole->files, (spvk_file_report){.file = copy, .report = report}))
    spvk_report_destroy(report);
}

/* Every report is moved into `whole`, or destroyed if that is NULL. */
static void gather_reports(Linker *linker, spvk_report *refusal, LinkReport *whole) {
  for (LinkInput *input = linker->inputs; input < linker->inputs + linker->count; input++) {
    spvk_report *own = NULL;
    if (input->complaints &&
        findings_finish(&input->complaints->findings, &own) == SPVK_OUT_OF_MEMORY)
      linker->arena.failed = true;
    if (input->complaints) arena_release(&input->complaints->arena);
    if (own || input->refusal) {
      const char *name = input_name(linker, input);
      add_file(whole, name, own);
      add_file(whole, name, input->refusal);
    }
  }
  add_file(whole, "linked module", refusal);
  if (whole) whole->shown = (spvk_link_report){whole->files.count, whole->files.items};
}

static spvk_status finish(Linker *linker, spvk_status status, spvk_report *refusal,
                          const spvk_link_report **report) {
  const bool is_wanted = report && status == SPVK_INVALID;
  LinkReport *whole =
      is_wanted ? arena_create_owner(&linker->arena.allocator, sizeof *whole) : NULL;
  gather_reports(linker, refusal, whole);
  if (linker->arena.failed || (is_wanted && (!whole || whole->arena.failed))) {
    spvk_link_report_destroy(whole ? &whole->shown : NULL);
    return SPVK_OUT_OF_MEMORY;
  }
  if (whole) *report = &whole->shown;
  return status;
}

spvk_status spvk_link(const spvk_link_input *inputs, size_t count, const spvk_link_options *options,
                      spvk_binary **binary, const spvk_link_report **report) {
  const spvk_link_options defaults = {.allocator = allocator_or_default(NULL)};
  uint64_t size = 0;
  *binary = NULL;
  if (report) *report = NULL;
  if (!options) options = &defaults;
  if (!count || count > INT32_MAX) return SPVK_BAD_ARGUMENT;
  for (size_t i = 0; i < count; i++) {
    if (!inputs[i].data && inputs[i].size) return SPVK_BAD_ARGUMENT;
    if (size < LIMIT_INPUT_BYTES / ROOM_PER_INPUT_BYTE) size += inputs[i].size;
  }
  Linker linker = {.flags = options->flags};
  spvk_report *refusal = NULL;
  spvk_status status = SPVK_OUT_OF_MEMORY;
  arena_init(&linker.arena, &options->allocator, NULL);
  arena_expect(&linker.arena, (size_t)size * ROOM_PER_INPUT_BYTE + 2 * sizeof(ArenaSeed));
  linker.inputs = ARENA_NEW(&linker.arena, LinkInput, count);
  if (linker.inputs && ir_init(&linker.ir, &linker.arena)) {
    for (; linker.count < count; linker.count++)
      linker.inputs[linker.count].given = &inputs[linker.count];
    status = run(&linker, options->validation, binary, &refusal);
    status = finish(&linker, status, refusal, report);
  }
  arena_release(&linker.arena);
  if (status != SPVK_OK) {
    spvk_binary_destroy(*binary);
    *binary = NULL;
  }
  return status;
}

void spvk_link_report_destroy(const spvk_link_report *report) {
  if (!report) return;
  for (size_t i = 0; i < report->file_count; i++) {
    Arena arena = report->files[i].report->arena;
    arena_release(&arena);
  }
  Arena arena =
      ((const LinkReport *)(const void *)((const char *)report - offsetof(LinkReport, shown)))
          ->arena;
  arena_release(&arena);
}
