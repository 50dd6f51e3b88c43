#include "spvkit/cfg.h"

#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "support/loaded.h"

static const char help[] =
    "Usage: spvkit cfg [OPTION]... FILE|-\n\n"
    "Draws control flow as Graphviz DOT, with structured constructs as nested boxes. A dashed\n"
    "arrow leads to a merge block, a dotted one to a continue target, and an orange one back.\n\n"
    "  --function NAME|ID    draw only this function or entry point; by default all of them\n"
    "  --instructions        list each block's instructions\n"
    "  -o FILE               write there, instead of to standard output\n\n"
    "Examples:\n"
    "  spvkit cfg blur.comp.spv | dot -Tsvg -o blur.svg\n"
    "  spvkit cfg --function main --instructions -o main.dot blur.comp.spv\n";

typedef struct {
  const char *path, *output, *function;
  uint32_t flags;
  Bytes drawn;
} Job;

/* The whole graph is gathered first, so that a failure leaves the output file as it was. */
static bool gather(void *user, const char *text, size_t length) {
  Bytes *drawn = user;
  unsigned char *grown = realloc(drawn->data, drawn->size + length);
  if (!grown) return false;
  memcpy(grown + drawn->size, text, length);
  drawn->data = grown;
  drawn->capacity = drawn->size += length;
  return true;
}

static int draw_file(Job *job) {
  Loaded loaded;
  int code = load_module(&loaded, job->path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID) {
    spvk_error error = {0};
    const spvk_status status = spvk_write_cfg(loaded.module, loaded.input.assembly, job->function,
                                              job->flags, gather, &job->drawn, &error);
    code = exit_code_for(loaded.path, status == SPVK_STOPPED ? SPVK_OUT_OF_MEMORY : status, &error);
  }
  const int failure =
      code == EXIT_VALID ? write_file(job->output, job->drawn.data, job->drawn.size) : 0;
  if (failure) code = report_trouble(job->output, file_error_text(failure));
  free(job->drawn.data);
  unload_module(&loaded);
  return code;
}

int run_cfg(Arguments *arguments) {
  Job job = {.output = "-"};
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_help(help);
    if (take_flag(arguments, "--instructions"))
      job.flags |= SPVK_CFG_INSTRUCTIONS;
    else if (!take_value(arguments, "--function", &job.function) &&
             !take_value(arguments, "-o", &job.output))
      take_only_path(arguments, &job.path);
  }
  return require_path(arguments, job.path) ? draw_file(&job) : EXIT_TROUBLE;
}
