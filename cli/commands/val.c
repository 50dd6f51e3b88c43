/* spvkit val: its command line. val_run.c does the work. */
#include "commands/commands.h"
#include "commands/val_devices.h"
#include "support/val_flags.h"

static const char help[] =
    "Usage: spvkit val [OPTION]... FILE|FOLDER|-...\n\n"
    "Checks modules, binary or assembly, and each .spv file under a folder.\n\n"
    "  --target-env ENV                  the API that they are for, such as vulkan1.3 or "
    "opencl3.0\n"
    "                                    (default spv1.6); auto picks the lowest that fits\n"
    "  --strict                          add the rules that spirv-val does not check\n"
    "  --allow RULE                      make a rule's errors warnings\n"
    "  --max-errors N                    stop a module after N errors (default 100; 0: thousands)\n"
    "  --spec ID=VALUE                   check with a specialization constant set, by id or name\n"
    "  --format text|json|sarif          text goes to standard error, the others to standard "
    "output\n"
    "  --jobs N                          how many files at once (default: one for each "
    "core)\n" DEVICE_HELP;

static const char examples[] = "\nExamples:\n"
                               "  spvkit val --target-env vulkan1.3 lighting.frag.spv\n"
                               "  spvkit val --target-env auto --strict shader-cache/\n"
                               "  spvkit val --device VP_KHR_roadmap_2022 shaders/\n"
                               "  spvkit val --format sarif shaders/ > findings.sarif\n";

static int parse_and_run(Arguments *arguments, ValRun *run, Devices *devices) {
  while (more_arguments(arguments)) {
    if (take_help(arguments)) {
      show_help(help);
      print_val_flags();
      return show_help(examples);
    }
    if (!take_device_flag(arguments, devices)) take_run_argument(arguments, run);
  }
  if (!end_run_arguments(arguments, run) || !open_devices(arguments, devices)) return EXIT_TROUBLE;
  if (devices->count && (run->choose_env || run->env != SPVK_ENV_SPV_1_6)) {
    usage_error(arguments, "a device gives the environment, so --target-env cannot go with it");
    return EXIT_TROUBLE;
  }
  return devices->count ? validate_on_devices(arguments, run, devices) : validate_files(run);
}

int run_val(Arguments *arguments) {
  ValRun run = {.options = spvk_val_options_create(NULL), .env = SPVK_ENV_SPV_1_6};
  Devices devices = {0};
  const int code = run.options ? parse_and_run(arguments, &run, &devices) : EXIT_TROUBLE;
  close_devices(&devices);
  free_run(&run);
  return code;
}
