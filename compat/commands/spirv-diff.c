/* spirv-diff, with the flags, layout and exit codes of SPIRV-Tools. */
#include <string.h>

#include "common/listener.h"
#include "spvkit/diff.h"
#include "spvkit/grammar.h"
#include "support/loaded.h"
#include "support/output.h"

static const char help[] =
    "Usage: spirv-diff [OPTION]... OLD NEW\n\n"
    "Lists a SPIR-V module, binary or assembly, with the changes that turn it into another. Ids\n"
    "are those of the old one. This is spvkit's stand-in for the SPIRV-Tools command of the same\n"
    "name, and like that it exits with 0 whether or not they differ.\n\n"
    "  --color                 use colour even if the output is no terminal\n"
    "  --no-color              use none; this wins\n"
    "  --no-indent             do not line up the opcodes\n"
    "  --no-header             leave out the comments about the header\n"
    "  --with-id-map           end with what each old id became\n"
    "  --ignore-set-binding    do not recognize variables by their sets and bindings\n"
    "  --ignore-location       do not recognize variables by their locations\n"
    "  --version               print the version\n"
    "  -h, --help              print this text\n";

enum { NO_COLOR = 1 << 0, NO_INDENT = 1 << 1, NO_HEADER = 1 << 2, WITH_ID_MAP = 1 << 3 };

static const struct {
  const char *name;
  uint32_t flags, choices;
} switches[] = {
    {"--color", SPVK_DIFF_COLOR, 0},
    {"--ignore-set-binding", SPVK_DIFF_IGNORE_BINDINGS, 0},
    {"--ignore-location", SPVK_DIFF_IGNORE_LOCATIONS, 0},
    {"--no-color", 0, NO_COLOR},
    {"--no-indent", 0, NO_INDENT},
    {"--no-header", 0, NO_HEADER},
    {"--with-id-map", 0, WITH_ID_MAP},
};

typedef struct {
  const char *paths[2];
  size_t path_count;
  Loaded files[2];
  uint32_t flags, choices;
} Job;

enum { HEADER_LINES = 5, LINE_SIZE = 160 };

static void spell_header(char lines[HEADER_LINES][LINE_SIZE], const spvk_header *header,
                         unsigned long long bound) {
  const char *generator = spvk_generator_name(header->generator);
  (void)snprintf(lines[0], LINE_SIZE, "SPIR-V");
  (void)snprintf(lines[1], LINE_SIZE, "Version: %u.%u", (unsigned)(header->version >> 16),
                 (unsigned)(header->version >> 8 & 0xFF));
  (void)snprintf(lines[2], LINE_SIZE, "Generator: %s; %u", generator ? generator : "Unknown",
                 (unsigned)(header->generator & 0xFFFF));
  (void)snprintf(lines[3], LINE_SIZE, "Bound: %llu", bound);
  (void)snprintf(lines[4], LINE_SIZE, "Schema: %u", (unsigned)header->schema);
}

/* How many ids a module defines, or how many of them a diff has matched. */
static uint32_t count_ids(const spvk_module *module, const spvk_diff *diff) {
  uint32_t count = 0;
  spvk_instruction inst;
  for (spvk_range all = spvk_module_section(module, SPVK_SECTION_ALL);
       spvk_module_next(module, &all, &inst);) {
    const uint32_t id = spvk_instruction_result_id(inst);
    count += id && (!diff || spvk_diff_new_id(diff, id));
  }
  return count;
}

/* The new bound is that of the ids as they are shown. */
static void print_header(const Job *job, const spvk_diff *diff) {
  const spvk_module *old_module = job->files[0].module, *new_module = job->files[1].module;
  const unsigned long long bound = spvk_module_header(old_module)->bound;
  char old_lines[HEADER_LINES][LINE_SIZE], new_lines[HEADER_LINES][LINE_SIZE];
  spell_header(old_lines, spvk_module_header(old_module), bound);
  spell_header(new_lines, spvk_module_header(new_module),
               bound + count_ids(new_module, NULL) - count_ids(old_module, diff));
  for (int i = 0; i < HEADER_LINES; i++) {
    if (strcmp(old_lines[i], new_lines[i]) == 0)
      printf(" ; %s\n", old_lines[i]);
    else if (job->flags & SPVK_DIFF_COLOR)
      printf("\033[31m-; %s\033[0m\n\033[32m+; %s\033[0m\n", old_lines[i], new_lines[i]);
    else
      printf("-; %s\n+; %s\n", old_lines[i], new_lines[i]);
  }
}

static void print_id_map(const spvk_module *module, const spvk_diff *diff) {
  spvk_instruction inst;
  puts(" Src ->  Dst");
  for (spvk_range all = spvk_module_section(module, SPVK_SECTION_ALL);
       spvk_module_next(module, &all, &inst);) {
    const uint32_t id = spvk_instruction_result_id(inst);
    if (spvk_diff_new_id(diff, id))
      printf("%4u -> %4u [%s]\n", (unsigned)id, (unsigned)spvk_diff_new_id(diff, id),
             spvk_symbol_name(spvk_opcode_by_value(inst.opcode)) + strlen("Op"));
  }
}

static bool compare(const Job *job) {
  spvk_diff *diff;
  spvk_error error = {0};
  spvk_status status =
      spvk_diff_modules(job->files[0].module, job->files[1].module, job->flags, &diff, &error);
  if (diff) {
    if (!(job->choices & NO_HEADER)) print_header(job, diff);
    status = spvk_write_diff(diff, "", "", 0, write_to_stream, stdout);
    if (job->choices & WITH_ID_MAP) print_id_map(job->files[0].module, diff);
  }
  spvk_diff_destroy(diff);
  return exit_code_for(job->files[1].path, status, &error) == EXIT_VALID;
}

static bool take_switch(Arguments *arguments, Job *job) {
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) {
    if (!take_flag(arguments, switches[i].name)) continue;
    job->flags |= switches[i].flags;
    job->choices |= switches[i].choices;
    return true;
  }
  return false;
}

static bool run(Arguments *arguments) {
  Job job = {.flags = SPVK_DIFF_LISTING | SPVK_DIFF_RAW_ID};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (!take_switch(arguments, &job)) job.paths[job.path_count++ % 2] = take_path(arguments);
  }
  if (!arguments->failed && job.path_count != 2) usage_error(arguments, "name two files");
  if (arguments->failed) return false;
  if (wants_colour(stdout)) job.flags |= SPVK_DIFF_COLOR;
  if (job.choices & NO_COLOR) job.flags &= ~(uint32_t)SPVK_DIFF_COLOR;
  if (!(job.choices & NO_INDENT)) job.flags |= SPVK_DIFF_INDENT;
  bool done = true;
  for (int i = 0; i < 2; i++)
    done &= load_module(&job.files[i], job.paths[i], SPVK_ENV_SPV_1_6) == EXIT_VALID;
  done = done && compare(&job);
  for (int i = 0; i < 2; i++) unload_module(&job.files[i]);
  return done;
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-diff", .next = argv + (argc > 0)};
  return !run(&arguments) || fflush(stdout) != 0;
}
