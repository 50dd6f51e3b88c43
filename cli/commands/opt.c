/* spvkit opt: optimizes each of many modules, in the run that val has. */
#include "commands/opt.h"

#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spvkit opt [OPTION]... FILE|- -o FILE|-\n"
    "       spvkit opt [OPTION]... FILE|FOLDER... -o FOLDER\n"
    "       spvkit opt [OPTION]... --pipeline FILE... -o FOLDER\n\n"
    "Makes modules smaller and quicker, without changing what they compute.\n\n"
    "  -O                                for speed (the default)\n"
    "  -Os                               for size\n"
    "  --legalize                        also make an HLSL compiler's output legal for Vulkan\n"
    "  --pipeline                        the files are one pipeline's stages, and stay together\n"
    "  --spec ID=VALUE                   set a specialization constant's default, by id or name\n"
    "  --freeze                          make specialization constants plain ones first\n"
    "  --keep-bindings                   keep unused resources\n"
    "  --keep-interface                  keep unused inputs and outputs\n"
    "  --keep-spec-constants             keep unused specialization constants\n"
    "  --keep-ids                        keep the numbers of ids\n"
    "  --report                          say what was done, and what was declined and why\n"
    "  --format text|json|sarif          of findings and the report, as for val\n" WRITING_RUN_HELP;

static const char examples[] =
    "\nExamples:\n"
    "  spvkit opt lighting.frag.spv -o lighting.opt.spv\n"
    "  spvkit opt -Os --target-env vulkan1.3 shaders/ -o optimized/\n"
    "  spvkit opt --pipeline sky.vert.spv sky.frag.spv -o optimized/\n"
    "  spvkit opt --spec USE_FOG=false --freeze --report sky.frag.spv -o clear-sky.spv\n";

static const struct {
  const char *name;
  spvk_opt_flag flag;
} switches[] = {{"--keep-bindings", SPVK_OPT_KEEP_BINDINGS},
                {"--keep-interface", SPVK_OPT_KEEP_INTERFACE},
                {"--keep-spec-constants", SPVK_OPT_KEEP_SPEC_CONSTANTS},
                {"--keep-ids", SPVK_OPT_KEEP_IDS},
                {"--freeze", SPVK_OPT_FREEZE},
                {"--report", SPVK_OPT_EXPLAIN}};

enum { SWITCH_COUNT = sizeof switches / sizeof switches[0] };

static bool has_flag(const OptRun *opt, spvk_opt_flag flag) { return opt->flags >> flag & 1; }

spvk_opt_options *make_opt_options(const OptRun *opt) {
  spvk_opt_options *options = spvk_opt_options_create(NULL);
  if (!options) return NULL;
  spvk_opt_options_set_recipe(options, opt->recipe);
  spvk_opt_options_set_pass(options, SPVK_PASS_LEGALIZE, opt->legalizes);
  for (size_t i = 0; i < SWITCH_COUNT; i++)
    spvk_opt_options_set_flag(options, switches[i].flag, has_flag(opt, switches[i].flag));
  spvk_opt_options_set_specialization(options, opt->run.specialization);
  return options;
}

/* The sizes and the tallies, in the form of a task's remarks. NULL if memory ran out. */
static char *describe_work(const spvk_binary *binary, size_t bytes_before, bool as_json) {
  enum { ROOM_FOR_SIZES = 128, ROOM_PER_TALLY = 32 };
  const char *name;
  uint64_t count;
  size_t words, size = ROOM_FOR_SIZES;
  spvk_binary_words(binary, &words);
  for (size_t i = 0; spvk_binary_tally(binary, i, &name, &count); i++)
    size += strlen(name) + ROOM_PER_TALLY;
  char *text = malloc(size);
  if (!text) return NULL;
  size_t length =
      (size_t)snprintf(text, size,
                       as_json ? "\"bytes_before\": %lu, \"bytes_after\": %lu, \"done\": {"
                               : "from %lu to %lu bytes\n",
                       (unsigned long)bytes_before, (unsigned long)words * 4);
  for (size_t i = 0; spvk_binary_tally(binary, i, &name, &count); i++) {
    const unsigned long long number = count;
    if (as_json)
      length += (size_t)snprintf(text + length, size - length, "%s\"%s\": %llu", i ? ", " : "",
                                 name, number);
    else if (count)
      length += (size_t)snprintf(text + length, size - length, "%9llu %s\n", number, name);
  }
  if (as_json) (void)snprintf(text + length, size - length, "}, ");
  return text;
}

spvk_status deliver_optimized(const OptRun *opt, FileTask *task, const spvk_binary *binary) {
  if (has_flag(opt, SPVK_OPT_EXPLAIN)) {
    task->remarks = describe_work(binary, task->input->size, opt->run.format == SPVK_FORMAT_JSON);
    if (!task->remarks) return SPVK_OUT_OF_MEMORY;
  }
  return write_result(&opt->destinations, task->index, binary, task->trouble) ? SPVK_OK
                                                                              : SPVK_STOPPED;
}

static spvk_status optimize_file(const void *user, FileTask *task) {
  const OptRun *opt = user;
  const Input *input = task->input;
  spvk_opt_options *options = make_opt_options(opt);
  if (!options) return SPVK_OUT_OF_MEMORY;
  spvk_opt_options_set_validation(options, !opt->skips_validation, task->options);
  spvk_binary *binary;
  spvk_status status = spvk_optimize(input->data, input->size, options, &binary, &task->report);
  spvk_opt_options_destroy(options);
  if (status == SPVK_OK) status = deliver_optimized(opt, task, binary);
  spvk_binary_destroy(binary);
  if (status != SPVK_INVALID || !input->assembly || opt->skips_validation) return status;
  /* The validator can say the same with the text's own lines and ids. */
  FileTask again = *task;
  if (validate_task(&again) == SPVK_INVALID) {
    spvk_report_destroy(task->report);
    task->report = again.report;
  } else {
    spvk_report_destroy(again.report);
  }
  return status;
}

static bool take_opt_flag(Arguments *arguments, OptRun *opt) {
  for (size_t i = 0; i < SWITCH_COUNT; i++)
    if (take_flag(arguments, switches[i].name)) {
      opt->flags |= 1u << switches[i].flag;
      return true;
    }
  if (take_flag(arguments, "-O"))
    opt->recipe = SPVK_OPT_FOR_SPEED;
  else if (take_flag(arguments, "-Os"))
    opt->recipe = SPVK_OPT_FOR_SIZE;
  else if (take_flag(arguments, "--legalize"))
    opt->legalizes = true;
  else if (take_flag(arguments, "--no-validate"))
    opt->skips_validation = true;
  else if (take_flag(arguments, "--pipeline"))
    opt->is_pipeline = true;
  else
    return false;
  return true;
}

static int parse_and_run(Arguments *arguments, OptRun *opt) {
  ValRun *run = &opt->run;
  const char *output = is_terminal(stdout) ? NULL : "-";
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      show_help(help);
      print_val_flags();
      return show_help(examples);
    }
    if (take_opt_flag(arguments, opt) || take_value(arguments, "-o", &output)) continue;
    Arguments ahead = *arguments;
    const char *path = take_run_argument(arguments, run);
    if (!path && !arguments->failed) take_spec_setting(&ahead, &opt->settings);
    if (path) name_results(arguments, &opt->destinations, &run->inputs, path);
  }
  if (!end_writing_arguments(arguments, run, &opt->destinations, output)) return EXIT_TROUBLE;
  if (opt->legalizes)
    spvk_val_options_set_flag(run->options, SPVK_VAL_BEFORE_HLSL_LEGALIZATION, true);
  run->each = (FileWork){optimize_file, opt, "optimized"};
  return opt->is_pipeline ? optimize_pipeline(opt) : validate_files(run);
}

int run_opt(Arguments *arguments) {
  OptRun opt = {.run = {.options = spvk_val_options_create(NULL), .env = SPVK_ENV_SPV_1_6}};
  size_t room = 1;
  while (arguments->next[room - 1]) room++;
  opt.settings.items = calloc(room, sizeof(SpecSetting));
  const int code =
      opt.run.options && opt.settings.items ? parse_and_run(arguments, &opt) : EXIT_TROUBLE;
  free(opt.settings.items);
  free_paths(&opt.destinations.paths);
  free_run(&opt.run);
  return code;
}
