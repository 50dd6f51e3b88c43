/* The modules in a fixture of rules or changes, for tests that want varied input and not the marks.
 */
#ifndef TESTS_FIXTURE_TEXTS_H
#define TESTS_FIXTURE_TEXTS_H

#include "samples.h"

typedef void (*TextVisitor)(const char *text, spvk_env env, void *user);

/* Whether a line's "[a,b]" or "[-a,b]" takes in a case. */
static inline bool line_is_for(const char *line, const char *name) {
  const bool negated = line[1] == '-';
  for (line += negated; *line && *line != ']';) {
    const size_t length = strcspn(++line, ",]");
    if (length == strlen(name) && strncmp(line, name, length) == 0) return !negated;
    line += length;
  }
  return negated;
}

/* `lines` runs up to `end`, with a zero after each. */
static inline void visit_case(const char *lines, const char *end, const char *name, bool mended,
                              bool cases_own_lines, TextVisitor visit, void *user) {
  char *text = calloc((size_t)(end - lines) + 2, 1), heading[128], env_name[32], owner[96];
  if (!text) abort();
  (void)snprintf(heading, sizeof heading, "; case %s:", name);
  spvk_env env = SPVK_ENV_SPV_1_6;
  size_t length = 0;
  bool applies = true;
  for (const char *line = lines; line < end; line += strlen(line) + 1) {
    if (cases_own_lines && sscanf(line, "; case %95[A-Za-z0-9_]", owner) == 1)
      applies = strcmp(owner, name) == 0;
    if (!(applies |= strcmp(line, "; every case") == 0)) continue;
    const char *flag = strstr(line, "--target-env "), *kept = line;
    if (flag && (strstr(line, "; flags:") || strstr(line, heading)) &&
        sscanf(flag, "--target-env %31s", env_name) == 1)
      spvk_env_by_name(env_name, &env);
    if (*line == '[') kept = line_is_for(line, name) ? strchr(line, ']') : NULL;
    if (!kept || (mended && strstr(line, "; error:"))) continue;
    kept += *kept == ']';
    memcpy(text + length, kept, strlen(kept));
    length += strlen(kept);
    text[length++] = '\n';
  }
  visit(text, env, user);
  free(text);
}

/* Visits each case, and the base case without its faulty lines, which is often valid. Plain
 * assembly is a fixture with one case. */
static inline void visit_fixture(const char *path, TextVisitor visit, void *user) {
  char *lines = read_text(path), *end = lines + strlen(lines), name[96];
  const bool has_errors = strstr(lines, "; error:") != NULL;
  const bool is_of_changes = strstr(path, "changes/") != NULL;
  for (char *at = lines; at < end; at++)
    if (*at == '\n') *at = '\0';
  if (!is_of_changes) visit_case(lines, end, "base", false, false, visit, user);
  if (!is_of_changes && has_errors) visit_case(lines, end, "base", true, false, visit, user);
  for (const char *line = lines; line < end; line += strlen(line) + 1)
    if (sscanf(line, "; case %95[A-Za-z0-9_]", name) == 1)
      visit_case(lines, end, name, false, is_of_changes, visit, user);
  free(lines);
}

#endif
