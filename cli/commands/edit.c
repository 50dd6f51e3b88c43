/* spvkit edit: makes the same edits to each of many modules, in the run that val has. */
#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/val_run.h"
#include "spvkit/edit.h"
#include "support/destinations.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spvkit edit [OPTION]... FILE|- -o FILE|-\n"
    "       spvkit edit [OPTION]... FILE|FOLDER... -o FOLDER\n\n"
    "Makes small changes to modules. They are made in the order of this list, wherever they "
    "stand.\n"
    "All renamings act at once, and so do all moves, so that two things can swap places.\n\n"
    "  --keep-entry NAME                 drop the other entry points, and all that is then unused\n"
    "  --rename-entry OLD=NEW            rename an entry point\n"
    "  --apply NAME[=ARGUMENT]           make any edit of the list below, in the order given\n"
    "  --rebind FROM=SET:BINDING         move a resource; FROM is SET:BINDING or a name\n"
    "  --move-set SET=SET                move a set's resources to another, at the same bindings\n"
    "  --shift-set SET=AMOUNT            add to each binding of a set; it may be negative\n"
    "  --relocate FROM=LOCATION          move an input or output; FROM is in:N, out:N or a name\n"
    "  --strip WHAT                      debug, reflection, non-semantic or all\n"
    "  --trim-capabilities               drop the capabilities and extensions that nothing needs\n"
    "  --compact-ids                     number ids from 1, with no gaps\n"
    "  --canonical-ids                   number ids so that similar modules compress well "
    "together\n\n"
    "  --ignore-missing                  a move or a renaming that finds nothing is no error\n"
    "  --format text|json|sarif          of findings, as for val\n" WRITING_RUN_HELP "\n"
    "Edits for --apply:\n";

static const char examples[] =
    "\nExamples:\n"
    "  spvkit edit --strip all --canonical-ids shaders/ -o shipped/\n"
    "  spvkit edit --rebind 0:1=0:2 --rebind 0:2=0:1 --rebind albedo=1:0 a.spv -o b.spv\n"
    "  spvkit edit --keep-entry blur --rename-entry blur=main kernels.spv -o blur.spv\n";

/* In the order of the help. A flag is named after its edit. */
static const struct {
  const char *flag;
  const char *prefix; /* before the flag's value, it gives an edit's name; NULL if there is none */
} flags[] = {{"--keep-entry", "keep-entry="},
             {"--rename-entry", "rename-entry="},
             {"--apply", ""},
             {"--rebind", "rebind="},
             {"--move-set", "move-set="},
             {"--shift-set", "shift-set="},
             {"--relocate", "relocate="},
             {"--strip", "strip-"},
             {"--trim-capabilities", NULL},
             {"--compact-ids", NULL},
             {"--canonical-ids", NULL}};

enum { FLAG_COUNT = sizeof flags / sizeof *flags };

static int show_edit_help(void) {
  show_help(help);
  spvk_edit_kind kind;
  for (size_t i = 0; spvk_edit_kind_at(i, &kind); i++) {
    const char *argument = spvk_edit_kind_argument(kind);
    printf("  %s%s%s\n", spvk_edit_kind_name(kind), argument ? "=" : "", argument ? argument : "");
  }
  print_val_flags();
  return show_help(examples);
}

/* `text` is NAME or NAME=ARGUMENT, and is cut in two. */
static void add_named_edit(Arguments *arguments, spvk_edits *edits, char *text) {
  char *argument = strchr(text, '=');
  if (argument) *argument++ = '\0';
  spvk_edit_kind kind;
  if (!spvk_edit_kind_by_name(text, &kind)) {
    usage_error(arguments, "no edit is named '%s'", text);
    return;
  }
  const spvk_status status = spvk_edits_add(edits, kind, argument);
  const char *form = spvk_edit_kind_argument(kind);
  if (status == SPVK_BAD_ARGUMENT)
    usage_error(arguments, "%s takes %s, not '%s'", text, form ? form : "no argument",
                argument ? argument : "");
  else if (status != SPVK_OK)
    usage_error(arguments, "%s", spvk_status_text(status));
}

static void add_edit(Arguments *arguments, spvk_edits *edits, const char *prefix,
                     const char *value) {
  const size_t size = strlen(prefix) + strlen(value) + 1;
  char *text = malloc(size);
  if (text && snprintf(text, size, "%s%s", prefix, value) >= 0)
    add_named_edit(arguments, edits, text);
  else
    usage_error(arguments, "%s", spvk_status_text(SPVK_OUT_OF_MEMORY));
  free(text);
}

/* A flag of an edit, as it was given. */
typedef struct {
  size_t flag;
  const char *value;
} Request;

static bool take_request(Arguments *arguments, Request *request) {
  for (size_t i = 0; i < FLAG_COUNT; i++) {
    *request = (Request){i, flags[i].flag + strlen("--")};
    if (flags[i].prefix ? take_value(arguments, flags[i].flag, &request->value)
                        : take_flag(arguments, flags[i].flag))
      return true;
  }
  return false;
}

typedef struct {
  ValRun run;
  Destinations destinations;
  spvk_edits *edits;
  bool skips_validation;
} EditRun;

/* The input is validated here, as each file may have an environment and lines of its own. */
static spvk_status edit_file(const void *user, FileTask *task) {
  const EditRun *edit = user;
  spvk_status status = edit->skips_validation ? SPVK_OK : validate_task(task);
  if (status != SPVK_OK) return status;
  spvk_binary *binary;
  spvk_report *report;
  status = spvk_edit(task->input->data, task->input->size, edit->edits, &binary, &report);
  if (report) {
    spvk_report_destroy(task->report);
    task->report = report;
  }
  if (binary && !write_result(&edit->destinations, task->index, binary, task->trouble))
    status = SPVK_STOPPED;
  spvk_binary_destroy(binary);
  return status;
}

static void add_requests(Arguments *arguments, spvk_edits *edits, const Request *requests,
                         size_t count) {
  for (size_t flag = 0; flag < FLAG_COUNT; flag++)
    for (size_t i = 0; i < count && !arguments->failed; i++)
      if (requests[i].flag == flag)
        add_edit(arguments, edits, flags[flag].prefix ? flags[flag].prefix : "", requests[i].value);
}

static int parse_and_run(Arguments *arguments, EditRun *edit, Request *requests) {
  ValRun *run = &edit->run;
  const char *output = is_terminal(stdout) ? NULL : "-", *path;
  size_t count = 0;
  while (more_arguments(arguments)) {
    if (take_help(arguments)) return show_edit_help();
    if (take_request(arguments, &requests[count]))
      count++;
    else if (take_flag(arguments, "--ignore-missing"))
      spvk_edits_set_ignore_missing(edit->edits, true);
    else if (take_flag(arguments, "--no-validate"))
      edit->skips_validation = true;
    else if (!take_value(arguments, "-o", &output) && (path = take_run_argument(arguments, run)))
      name_results(arguments, &edit->destinations, &run->inputs, path);
  }
  add_requests(arguments, edit->edits, requests, count);
  if (!end_writing_arguments(arguments, run, &edit->destinations, output)) return EXIT_TROUBLE;
  spvk_edits_set_validation(edit->edits, false, NULL);
  run->each = (FileWork){edit_file, edit, "edited"};
  return validate_files(run);
}

int run_edit(Arguments *arguments) {
  size_t most_requests = 1;
  while (arguments->next[most_requests - 1]) most_requests++;
  EditRun edit = {.run = {.options = spvk_val_options_create(NULL), .env = SPVK_ENV_SPV_1_6},
                  .edits = spvk_edits_create(NULL)};
  Request *requests = calloc(most_requests, sizeof *requests);
  const int code = edit.run.options && edit.edits && requests
                       ? parse_and_run(arguments, &edit, requests)
                       : EXIT_TROUBLE;
  free(requests);
  spvk_edits_destroy(edit.edits);
  free_paths(&edit.destinations.paths);
  free_run(&edit.run);
  return code;
}
