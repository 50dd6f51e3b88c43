/* spirv-objdump, with the flags and exit codes of SPIRV-Tools. */
#include <string.h>

#include "common/listener.h"
#include "support/loaded.h"
#include "support/source_files.h"

static const char help[] =
    "Usage: spirv-objdump --source [OPTION]... FILE\n\n"
    "Gives back the source files that a SPIR-V module embeds. This is spvkit's stand-in for the\n"
    "SPIRV-Tools command of the same name.\n\n"
    "  --source           print each file's name and text\n"
    "  --list             print only the names\n"
    "  --outdir FOLDER    write the files there, without their own folders; - prints them\n"
    "  -f, --force        replace files that exist\n"
    "  --version          print the version\n"
    "  -h, --help         print this text\n";

typedef struct {
  const char *path, *folder;
  bool wants_source, only_names, replace;
} Job;

static bool dump(const Job *job, const spvk_sources *sources) {
  if (!job->only_names && strcmp(job->folder, "-") != 0)
    return extract_sources(sources, job->folder, job->replace) == EXIT_VALID;
  for (uint32_t i = 0; i < sources->file_count; i++) {
    printf(job->only_names ? "%s\n" : "%s:\n", sources->files[i]->shown_name);
    if (job->only_names) continue;
    if (print_source(sources, sources->files[i]) != EXIT_VALID) return false;
    fputs("\n\n", stdout);
  }
  return true;
}

static bool dump_file(const Job *job) {
  Loaded loaded;
  const spvk_sources *sources = NULL;
  spvk_error error = {0};
  bool done = load_module(&loaded, job->path, SPVK_ENV_SPV_1_6) == EXIT_VALID;
  if (done && job->wants_source) {
    exit_code_for(loaded.path,
                  spvk_list_sources(loaded.module, SPVK_SOURCES_FLAT, &sources, &error), &error);
    done = sources && dump(job, sources);
  }
  spvk_sources_destroy(sources);
  unload_module(&loaded);
  return done;
}

static bool run(Arguments *arguments) {
  Job job = {.folder = "-"};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return fputs(help, stdout) >= 0;
    if (take_flag(arguments, "--version")) return puts(COMPAT_VERSION) >= 0;
    if (take_flag(arguments, "--source"))
      job.wants_source = true;
    else if (take_flag(arguments, "--list"))
      job.only_names = true;
    else if (take_flag(arguments, "-f") || take_flag(arguments, "--force"))
      job.replace = true;
    else if (take_flag(arguments, "--entrypoint") || take_flag(arguments, "--compiler-cmd"))
      usage_error(arguments, "only --source is supported, as in SPIRV-Tools");
    else if (!take_value(arguments, "--outdir", &job.folder))
      take_only_path(arguments, &job.path);
  }
  return require_path(arguments, job.path) && dump_file(&job);
}

int main(int argc, char **argv) {
  Arguments arguments = {.program = "spirv-objdump", .next = argv + (argc > 0)};
  return !run(&arguments) || fflush(stdout) != 0;
}
