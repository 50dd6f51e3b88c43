#include "support/arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/messages.h"

void usage_error(Arguments *arguments, const char *format, ...) {
  va_list values;
  va_start(values, format);
  fprintf(stderr, "%s: error: ", arguments->program);
  print_message_to(stderr, format, values);
  fprintf(stderr, "Try '%s --help'.\n", arguments->program);
  va_end(values);
  arguments->failed = true;
}

bool more_arguments(Arguments *arguments) {
  if (*arguments->next && take_flag(arguments, "--")) arguments->only_paths = true;
  return *arguments->next && !arguments->failed;
}

bool take_flag(Arguments *arguments, const char *flag) {
  if (arguments->only_paths || strcmp(*arguments->next, flag) != 0) return false;
  arguments->next++;
  return true;
}

bool take_help(Arguments *arguments) {
  return take_flag(arguments, "--help") || take_flag(arguments, "-h");
}

bool take_value(Arguments *arguments, const char *flag, const char **value) {
  const char *argument = *arguments->next;
  const size_t length = strlen(flag);
  if (arguments->only_paths || strncmp(argument, flag, length) != 0) return false;
  if (argument[length] && argument[length] != '=') return false;
  arguments->next++;
  *value = "";
  if (argument[length])
    *value = argument + length + 1;
  else if (*arguments->next)
    *value = *arguments->next++;
  else
    usage_error(arguments, "%s needs a value", flag);
  return true;
}

const char *parse_number(const char *text, uint32_t *value) {
  uint64_t number = 0;
  const char *end = text;
  for (; *end >= '0' && *end <= '9' && number <= UINT32_MAX; end++)
    number = number * 10 + (uint64_t)(*end - '0');
  *value = (uint32_t)number;
  return end > text && number <= UINT32_MAX ? end : NULL;
}

bool take_number(Arguments *arguments, const char *flag, uint32_t *value) {
  const char *text;
  if (!take_value(arguments, flag, &text)) return false;
  const char *end = parse_number(text, value);
  if ((!end || *end) && !arguments->failed)
    usage_error(arguments, "%s needs a whole number, not '%s'", flag, text);
  return true;
}

bool take_env(Arguments *arguments, spvk_env *env) {
  const char *name;
  if (!take_value(arguments, "--target-env", &name)) return false;
  if (arguments->failed || spvk_env_by_name(name, env)) return true;
  char known[512] = "";
  size_t length = 0;
  for (int i = 0; spvk_env_name((spvk_env)i) && length < sizeof known; i++)
    length +=
        (size_t)snprintf(known + length, sizeof known - length, " %s", spvk_env_name((spvk_env)i));
  usage_error(arguments, "unknown environment '%s'; choose one of%s", name, known);
  return true;
}

const char *take_path(Arguments *arguments) {
  const char *argument = *arguments->next++;
  if (arguments->only_paths || argument[0] != '-' || !argument[1]) return argument;
  usage_error(arguments, "unknown option '%s'", argument);
  return NULL;
}
