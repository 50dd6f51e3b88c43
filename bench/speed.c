/* Times each job on some folders of modules, in one thread, and prints a Markdown table. */
#include <stdlib.h>

#include "host.h"
#include "jobs.h"
#include "support/arguments.h"
#include "support/files.h"

enum { LARGE_BYTES = 64 << 10, ENV_COUNT = SPVK_ENV_OPENCL_3_0 + 1 };
static const double least_seconds = 0.05; /* of one timing */

static const char *const job_names[JOB_COUNT] = {"validate",    "parse",    "index and reflect",
                                                 "disassemble", "assemble", "load and write",
                                                 "optimize"};

typedef struct {
  const char *name;
  Module *modules;
  size_t count, bytes;
} Group;

typedef struct {
  const Job *reference; /* or NULL */
  spvk_val_options *options[ENV_COUNT];
  Group groups[3]; /* small and large modules, and those of any size that are for Vulkan */
  uint32_t rounds;
} Bench;

/* Megabytes of module in a second. */
static double throughput(Job job, const Group *group) {
  const double start = cpu_seconds();
  double seconds, bytes = 0;
  do {
    for (size_t i = 0; i < group->count; i++)
      if (!job(&group->modules[i])) abort();
    bytes += (double)group->bytes;
  } while ((seconds = cpu_seconds() - start) < least_seconds);
  return bytes / seconds / 1e6;
}

/* The two sides take turns, so that a change in the machine's load touches both. */
static void print_row(const Bench *bench, JobKind job, const Group *group) {
  const Job theirs = bench->reference ? bench->reference[job] : NULL;
  double our_best = 0, their_best = 0;
  for (uint32_t round = 0; round < bench->rounds; round++) {
    const double our_speed = throughput(our_jobs[job], group);
    const double their_speed = theirs ? throughput(theirs, group) : 0;
    if (our_speed > our_best) our_best = our_speed;
    if (their_speed > their_best) their_best = their_speed;
  }
  printf("| %s | %s | %.0f |", job_names[job], group->name, our_best);
  if (theirs)
    printf(" %.1f | %.1fx |\n", their_best, our_best / their_best);
  else
    puts(" | |");
}

static bool all_succeed(const Job *jobs, const Module *module) {
  for (int job = 0; job < JOB_COUNT; job++)
    if (jobs[job] && !jobs[job](module)) return false;
  return true;
}

static void add_to_group(Group *group, Module module) {
  group->modules[group->count++] = module;
  group->bytes += module.size;
}

/* Takes a module if both sides can do every job on it. It then lasts until the program ends. */
static bool add_module(Bench *bench, const char *path) {
  Bytes bytes = {0};
  spvk_disassembly *text = NULL;
  Module module = {0};
  if (read_file(path, &bytes) == 0 &&
      spvk_choose_env(bytes.data, bytes.size, NULL, &module.env) == SPVK_OK &&
      spvk_disassemble(bytes.data, bytes.size, 0, NULL, &text, NULL) == SPVK_OK) {
    module.words = (const uint32_t *)(void *)bytes.data;
    module.size = bytes.size;
    module.options = bench->options[module.env];
    module.text = spvk_disassembly_text(text, &module.text_length);
    if (all_succeed(our_jobs, &module) &&
        (!bench->reference || all_succeed(bench->reference, &module))) {
      add_to_group(&bench->groups[module.size >= LARGE_BYTES], module);
      if (module.env >= SPVK_ENV_VULKAN_1_0 && module.env <= SPVK_ENV_VULKAN_1_4)
        add_to_group(&bench->groups[2], module);
      return true;
    }
  }
  spvk_disassembly_destroy(text);
  free(bytes.data);
  return false;
}

static int run(Bench *bench, const PathList *paths) {
  const Group *small = &bench->groups[0], *large = &bench->groups[1], *vulkan = &bench->groups[2];
  size_t left_out = 0;
  for (int env = 0; env < ENV_COUNT; env++) {
    if (!(bench->options[env] = spvk_val_options_create(NULL))) abort();
    spvk_val_options_set_env(bench->options[env], (spvk_env)env);
  }
  for (int i = 0; i < 3; i++)
    if (!(bench->groups[i].modules = calloc(paths->count + 1, sizeof(Module)))) abort();
  for (size_t i = 0; i < paths->count; i++) left_out += !add_module(bench, paths->paths[i]);
  if (left_out == paths->count) {
    fputs("speed: error: found no valid module\n", stderr);
    return 2;
  }
  printf("%zu modules under 64 KiB (%.1f MB) and %zu larger (%.1f MB), of which %zu are for Vulkan "
         "(%.1f MB); %zu files left out.\n\n",
         small->count, (double)small->bytes / 1e6, large->count, (double)large->bytes / 1e6,
         vulkan->count, (double)vulkan->bytes / 1e6, left_out);
  puts("| Job | Modules | spvkit, MB/s | SPIRV-Tools, MB/s | Ratio |\n|---|---|---:|---:|---:|");
  for (int job = 0; job < JOB_COUNT; job++)
    for (const Group *group = small; group <= (job == JOB_REFLECT ? vulkan : large); group++)
      if (group->count) print_row(bench, (JobKind)job, group);
  return 0;
}

int main(int argc, char **argv) {
  static Bench bench = {
      .groups = {{.name = "under 64 KiB"}, {.name = "larger"}, {.name = "for Vulkan"}},
      .rounds = 5};
  Arguments arguments = {.program = "speed", .next = argv + (argc > 0)};
  PathList paths = {0};
  const char *reference = NULL, *detail;
  while (more_arguments(&arguments)) {
    if (take_value(&arguments, "--reference", &reference) ||
        take_number(&arguments, "--rounds", &bench.rounds))
      continue;
    const char *path = take_path(&arguments);
    if (path && !add_inputs(&paths, path)) abort();
  }
  if (arguments.failed || !bench.rounds) return 2;
  if ((bench.reference = load_reference(reference, &detail)))
    printf("spvkit %s beside SPIRV-Tools %s.\n", spvk_version(), detail);
  else
    fprintf(stderr, "speed: no SPIRV-Tools to compare with: %s\n", detail);
  const int code = reference && !bench.reference ? 2 : run(&bench, &paths);
  free_paths(&paths);
  return code;
}
