/* spvkit sources: the source files that a module embeds. */
#include <string.h>

#include "commands/commands.h"
#include "support/loaded.h"
#include "support/source_files.h"

static const char help[] =
    "Usage: spvkit sources [OPTION]... FILE|-\n\n"
    "Lists the source files that a module embeds or names, with their sizes in bytes.\n\n"
    "  --print NAME    print the text of the file with this name\n"
    "  -o FOLDER       write the files there; no name in a module leads outside it\n"
    "  --flat          leave out the folders in their names\n"
    "  --force         replace files that exist\n\n"
    "Examples:\n"
    "  spvkit sources lighting.frag.spv\n"
    "  spvkit sources --print lighting.frag lighting.frag.spv\n"
    "  spvkit sources -o recovered lighting.frag.spv\n";

typedef struct {
  const char *path, *folder, *printed;
  uint32_t flags;
  bool replace;
} Job;

static int list(const spvk_sources *sources) {
  for (uint32_t i = 0; i < sources->file_count; i++) {
    const spvk_source_file *file = sources->files[i];
    if (file->text)
      printf("%9lu  %s\n", (unsigned long)file->length, file->shown_name);
    else
      printf("%9s  %s\n", "no text", file->shown_name);
  }
  return EXIT_VALID;
}

static int print_named(const Job *job, const spvk_sources *sources) {
  for (uint32_t i = 0; i < sources->file_count; i++) {
    const spvk_source_file *file = sources->files[i];
    if (file->text &&
        (strcmp(job->printed, file->shown_name) == 0 || strcmp(job->printed, file->path) == 0))
      return print_source(sources, file);
  }
  return report_trouble(job->printed, "the module embeds no file of this name");
}

static int act(const Job *job, const spvk_sources *sources) {
  if (job->printed) return print_named(job, sources);
  bool has_text = false;
  for (uint32_t i = 0; i < sources->file_count; i++) has_text |= sources->files[i]->text != NULL;
  if (!has_text)
    fprintf(stderr, "%s: note: the module embeds no source; a compiler's -g option adds it\n",
            shown_path(job->path));
  return job->folder ? extract_sources(sources, job->folder, job->replace) : list(sources);
}

static int run_job(const Job *job) {
  Loaded loaded;
  const spvk_sources *sources = NULL;
  spvk_error error = {0};
  int code = load_module(&loaded, job->path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID)
    code = exit_code_for(loaded.path,
                         spvk_list_sources(loaded.module, job->flags, &sources, &error), &error);
  if (sources) code = act(job, sources);
  spvk_sources_destroy(sources);
  unload_module(&loaded);
  return code;
}

int run_sources(Arguments *arguments) {
  Job job = {0};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_flag(arguments, "--flat"))
      job.flags |= SPVK_SOURCES_FLAT;
    else if (take_flag(arguments, "--force"))
      job.replace = true;
    else if (!take_value(arguments, "--print", &job.printed) &&
             !take_value(arguments, "-o", &job.folder))
      take_only_path(arguments, &job.path);
  }
  if (arguments->failed) return EXIT_TROUBLE;
  if (job.printed && job.folder)
    usage_error(arguments, "give --print or -o, not both");
  else if (job.folder && strcmp(job.folder, "-") == 0)
    usage_error(arguments, "-o takes a folder; --print writes a file to standard output");
  return require_path(arguments, job.path) ? run_job(&job) : EXIT_TROUBLE;
}
