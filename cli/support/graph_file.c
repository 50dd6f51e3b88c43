#include "support/graph_file.h"

#include "support/loaded.h"

typedef struct {
  const GraphRequest *request;
  Loaded loaded;
  spvk_status status;
  spvk_error error;
} Job;

static bool draw(void *context, spvk_writer writer, void *file) {
  Job *job = context;
  job->status =
      spvk_write_cfg(job->loaded.module, job->loaded.input.assembly, job->request->function,
                     job->request->flags, writer, file, &job->error);
  return job->status == SPVK_OK;
}

int draw_file(const GraphRequest *request) {
  Job job = {.request = request};
  int code = load_module(&job.loaded, request->path, SPVK_ENV_SPV_1_6);
  if (code == EXIT_VALID) {
    code = stream_output(request->output, (Contents){draw, &job});
    if (code == EXIT_INVALID) code = exit_code_for(job.loaded.path, job.status, &job.error);
  }
  unload_module(&job.loaded);
  return code;
}
