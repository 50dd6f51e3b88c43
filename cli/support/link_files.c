#include "support/link_files.h"

#include <stdlib.h>

#include "support/loaded.h"
#include "support/output.h"

static const struct {
  const char *name;
  spvk_link_flag flag;
} switches[] = {
    {"--create-library", SPVK_LINK_LIBRARY},
    {"--allow-partial-linkage", SPVK_LINK_PARTIAL},
    {"--allow-pointer-mismatch", SPVK_LINK_POINTER_MISMATCH},
    {"--use-highest-version", SPVK_LINK_HIGHEST_VERSION},
};

bool open_link_job(LinkJob *job, const Arguments *arguments) {
  size_t room = 1;
  while (arguments->next[room - 1]) room++;
  *job = (LinkJob){.options = spvk_link_options_create(NULL),
                   .paths = (const char **)calloc(room, sizeof *job->paths),
                   .env = SPVK_ENV_SPV_1_6};
  return job->options && job->paths;
}

void close_link_job(LinkJob *job) {
  spvk_link_options_destroy(job->options);
  free((void *)job->paths);
}

void take_link_argument(Arguments *arguments, LinkJob *job) {
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) {
    if (!take_flag(arguments, switches[i].name)) continue;
    spvk_link_options_set_flag(job->options, switches[i].flag, true);
    return;
  }
  if (!take_value(arguments, "-o", &job->output) && !take_env(arguments, &job->env))
    job->paths[job->count++] = take_path(arguments);
}

static int link_inputs(const LinkJob *job, const spvk_link_input *inputs) {
  spvk_binary *binary;
  const spvk_link_report *report;
  const spvk_status status = spvk_link(inputs, job->count, job->options, &binary, &report);
  int code;
  if (binary) {
    size_t count;
    const uint32_t *words = spvk_binary_words(binary, &count);
    code = write_output(job->output, words, count * sizeof *words);
  } else if (report) {
    code =
        print_reports(report->files, report->file_count, job->format) ? EXIT_INVALID : EXIT_TROUBLE;
  } else {
    code = report_trouble(job->output, spvk_status_text(status));
  }
  spvk_binary_destroy(binary);
  spvk_link_report_destroy(report);
  return code;
}

int link_files(const LinkJob *job) {
  Loaded *files = calloc(job->count, sizeof *files);
  spvk_link_input *inputs = calloc(job->count, sizeof *inputs);
  int code = files && inputs ? EXIT_VALID
                             : report_trouble(job->output, spvk_status_text(SPVK_OUT_OF_MEMORY));
  for (size_t i = 0; files && inputs && i < job->count; i++) {
    const int opened = read_input(&files[i], job->paths[i], job->env);
    const Input *input = &files[i].input;
    print_failure(&files[i]);
    if (opened > code) code = opened;
    inputs[i] = (spvk_link_input){.data = input->data,
                                  .size = input->size,
                                  .file = files[i].path,
                                  .assembly = input->assembly};
  }
  if (code == EXIT_VALID) code = link_inputs(job, inputs);
  for (size_t i = 0; files && i < job->count; i++) unload_module(&files[i]);
  free(files);
  free(inputs);
  return code;
}
