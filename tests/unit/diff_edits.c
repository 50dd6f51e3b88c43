/* Renumbering is no difference, and one edit at random is a small one. Arguments name binaries to
 * use in place of the samples here. With SHOW_DIFFS set, it prints those that are too long. */
#include "renumbering.h"
#include "samples.h"

enum { EDIT_COUNT = 1000, MOST_LINES = 3, LEAST_PERCENT = 95, MOST_TRIES = 64 };

typedef enum { EDIT_OPCODE, EDIT_LITERAL, EDIT_OPERAND, EDIT_REMOVE, EDIT_INSERT, EDIT_SORTS } Edit;

typedef struct {
  const Module *module;
  uint64_t *random;
  uint32_t *words; /* with room for a second copy of any instruction */
  uint32_t count;
} Editor;

static Inst random_inst(const Editor *editor) {
  const Module *module = editor->module;
  Inst inst = inst_at(module, SPVK_HEADER_WORDS);
  for (uint32_t skip = random_below(editor->random, module->instruction_count); skip; skip--)
    inst = next_inst(module, inst);
  return inst;
}

/* Another opcode that takes the same operands, as OpFSub does for OpFAdd. */
static bool change_opcode(Editor *editor, Inst inst) {
  const uint32_t opcode = inst.opcode + (random_below(editor->random, 2) ? 2u : -2u);
  editor->words[inst.at] += opcode - inst.opcode;
  return opcode_is(inst.opcode, CLASS(SCALARIZABLE)) && opcode_is(opcode, CLASS(SCALARIZABLE));
}

static bool change_word(Editor *editor, Inst inst, bool is_id) {
  const Module *module = editor->module;
  const uint32_t word = random_below(editor->random, inst.count);
  if (!word || word == shape_of(inst.opcode)->result_word ||
      is_id != is_id_word(module, inst, word))
    return false;
  if (!is_id) {
    editor->words[inst.at + word] ^= 1;
    return true;
  }
  const Def *before = def_of(module, inst.words[word]);
  const uint32_t id = 1 + random_below(editor->random, module->ids.dense_count);
  const Def *after = def_of(module, id);
  editor->words[inst.at + word] = id;
  return after != before && after->at && after->at < inst.at && after->type == before->type &&
         (after->type || after->opcode == before->opcode) &&
         (!function_holding(module, after->at) ||
          function_holding(module, after->at) == function_holding(module, inst.at));
}

static bool is_used(const Module *module, uint32_t id) {
  FOR_EACH_INST(inst, module, whole_module(module))
    FOR_EACH_ID_WORD(word, module, inst)
      if (inst.words[word] == id) return true;
  return false;
}

static bool remove_or_repeat(Editor *editor, Inst inst, bool removes) {
  const OpcodeShape *shape = shape_of(inst.opcode);
  if (shape->structural || (removes && is_used(editor->module, result_id(inst)))) return false;
  uint32_t *start = editor->words + inst.at, *end = start + inst.count;
  if (removes) {
    editor->count -= inst.count;
    memmove(start, end, sizeof *start * (editor->count - inst.at));
    return true;
  }
  memmove(end, start, sizeof *start * (editor->count - inst.at));
  editor->count += inst.count;
  uint32_t *copy = random_below(editor->random, 2) ? start : end;
  if (shape->result_word) copy[shape->result_word] = editor->words[3]++;
  return true;
}

/* NULL if the edit did not suit the instruction that it fell on. */
static spvk_module *try_edit(Editor *editor, Edit edit) {
  const Binary *binary = &editor->module->binary;
  const Inst inst = random_inst(editor);
  memcpy(editor->words, binary->words, sizeof *editor->words * binary->count);
  editor->count = binary->count;
  const bool suits = edit == EDIT_OPCODE    ? change_opcode(editor, inst)
                     : edit <= EDIT_OPERAND ? change_word(editor, inst, edit == EDIT_OPERAND)
                                            : remove_or_repeat(editor, inst, edit == EDIT_REMOVE);
  spvk_module *edited = NULL;
  if (suits) spvk_module_create(editor->words, 4 * (size_t)editor->count, NULL, &edited, NULL);
  return edited;
}

static bool print_text(void *stream, const char *text, size_t length) {
  return fwrite(text, 1, length, stream) == length;
}

/* Against a renumbered copy of the second. */
static size_t changed_lines(const spvk_module *before, const spvk_module *after, uint64_t seed,
                            const char *name) {
  uint32_t *words = renumbered(after, seed);
  spvk_module *copy;
  spvk_diff *diff;
  if (spvk_module_create(words, 4 * (size_t)after->index.binary.count, NULL, &copy, NULL) ||
      spvk_diff_modules(before, copy, 0, &diff, NULL))
    abort();
  const size_t count = spvk_diff_changed_lines(diff);
  if (count > MOST_LINES && getenv("SHOW_DIFFS"))
    spvk_write_diff(diff, name, "edited", 0, print_text, stdout);
  spvk_diff_destroy(diff);
  spvk_module_destroy(copy);
  free(words);
  return count;
}

typedef struct {
  spvk_module *module;
  const char *name;
  void *data;
} Subject;

/* 0 if it found no place for the edit. */
static size_t lines_for_edit(const Subject *subject, Edit edit, uint64_t *random,
                             unsigned *unseen) {
  const Module *module = &subject->module->index;
  Editor editor = {module, random, malloc(8 * (size_t)module->binary.count), 0};
  spvk_module *edited = NULL;
  if (!editor.words) abort();
  for (int tries = 0; !edited && tries < MOST_TRIES; tries++) edited = try_edit(&editor, edit);
  const size_t count =
      edited ? changed_lines(subject->module, edited, next_random(random), subject->name) : 0;
  /* An operand may have become its twin, which leaves the same module under other numbers. */
  *unseen += edited && !count && edit != EDIT_OPERAND;
  spvk_module_destroy(edited);
  free(editor.words);
  return count;
}

static void try_subjects(const Subject *subjects, uint32_t count) {
  uint64_t random = 1;
  for (uint32_t i = 0; i < count; i++)
    if (!ASSERT(changed_lines(subjects[i].module, subjects[i].module, i, subjects[i].name) == 0))
      fprintf(stderr, "  %s differs from its renumbered copy\n", subjects[i].name);
  unsigned made = 0, small = 0, unseen = 0;
  for (unsigned tries = 0; made < EDIT_COUNT && tries < 100 * EDIT_COUNT; tries++) {
    const size_t lines = lines_for_edit(&subjects[random_below(&random, count)],
                                        (Edit)(made % EDIT_SORTS), &random, &unseen);
    made += lines > 0;
    small += lines > 0 && lines <= MOST_LINES;
  }
  printf("%u modules renumbered; %u of %u edits show at most %d lines\n", (unsigned)count, small,
         made, MOST_LINES);
  ASSERT(made == EDIT_COUNT && !unseen);
  ASSERT(100 * small >= LEAST_PERCENT * made);
}

static void *read_binary(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END) != 0) abort();
  *size = (size_t)ftell(file);
  void *data = malloc(*size + 1);
  if (!data || fseek(file, 0, SEEK_SET) != 0 || fread(data, 1, *size, file) != *size) abort();
  fclose(file);
  return data;
}

static void try_binaries(char **paths, size_t path_count) {
  Subject *subjects = calloc(path_count, sizeof *subjects);
  uint32_t count = 0;
  if (!subjects) abort();
  for (size_t i = 0; i < path_count; i++) {
    size_t size;
    Subject subject = {.name = paths[i], .data = read_binary(paths[i], &size)};
    if (spvk_module_create(subject.data, size, NULL, &subject.module, NULL) == SPVK_OK)
      subjects[count++] = subject;
    else
      free(subject.data);
  }
  if (ASSERT(count)) try_subjects(subjects, count);
  for (uint32_t i = 0; i < count; i++) {
    spvk_module_destroy(subjects[i].module);
    free(subjects[i].data);
  }
  free(subjects);
}

static void try_samples(void) {
  static const char *const paths[] = {"modules/resources.spvasm", "modules/interfaces.spvasm",
                                      "modules/constructs.spvasm", "../examples/compute.spvasm"};
  Sample samples[COUNT_OF(paths)];
  Subject subjects[COUNT_OF(paths)];
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    samples[i] = sample_in(paths[i]);
    subjects[i] = (Subject){samples[i].module, paths[i], NULL};
  }
  try_subjects(subjects, COUNT_OF(paths));
  for (size_t i = 0; i < COUNT_OF(paths); i++) free_sample(&samples[i]);
}

int main(int argc, char **argv) {
  if (argc > 1)
    try_binaries(argv + 1, (size_t)argc - 1);
  else
    try_samples();
  return test_result();
}
