/* Functions that no public header of SPIRV-Tools declares, but that its own commands import. */
#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "common/environments.h"
#include "common/listener.h"

/* The names of the environments with "|" between them, for a help text. Lines after the first begin
 * with `indent` spaces, and none passes the column `width`. */
SPIRV_TOOLS_EXPORT std::string spvTargetEnvList(int indent, int width) {
  std::vector<std::string> names;
  for (int i = 0; i < SPV_ENV_MAX; i++)
    if (const Environment *environment = dropin_environment(static_cast<spv_target_env>(i)))
      names.emplace_back(spvk_env_name(environment->env));
  std::sort(names.begin(), names.end());
  std::string list;
  int column = indent;
  for (const std::string &name : names) {
    const std::string item = list.empty() ? name : "|" + name;
    column += static_cast<int>(item.size());
    if (column > width && !list.empty()) {
      list.append("\n").append(static_cast<size_t>(std::max(indent, 0)), ' ');
      column = indent + static_cast<int>(item.size());
    }
    list += item;
  }
  return list;
}

SPIRV_TOOLS_EXPORT bool spvParseUniversalLimitsOptions(const char *text,
                                                       spv_validator_limit *limit) {
  /* In the order of spv_validator_limit. */
  static const char *const flags[] = {"--max-struct-members",
                                      "--max-struct-depth",
                                      "--max-local-variables",
                                      "--max-global-variables",
                                      "--max-switch-branches",
                                      "--max-function-args",
                                      "--max-control-flow-nesting-depth",
                                      "--max-access-chain-indexes",
                                      "--max-id-bound"};
  for (size_t i = 0; text && i < COUNT_OF(flags); i++) {
    if (std::strncmp(text, flags[i], std::strlen(flags[i])) != 0) continue;
    *limit = static_cast<spv_validator_limit>(i);
    return true;
  }
  return false;
}

/* Finds the version among the comments that a text begins with. */
SPIRV_TOOLS_EXPORT bool spvReadEnvironmentFromText(const std::vector<char> &bytes,
                                                   spv_target_env *env) {
  static const char blanks[] = " \t\r\n", label[] = "; Version: ";
  const std::string text(bytes.begin(), bytes.end());
  for (size_t at = text.find_first_not_of(blanks); at < text.size() && text[at] == ';';
       at = text.find_first_not_of(blanks, text.find('\n', at))) {
    if (text.compare(at, std::strlen(label), label) != 0) continue;
    at += std::strlen(label);
    const std::string version = text.substr(at, text.find_first_not_of("0123456789.", at) - at);
    if (version.size() == std::strlen("1.0") &&
        dropin_find_environment(("spv" + version).c_str(), env))
      return true;
  }
  return false;
}

namespace spvtools {
namespace utils {

/* "--name=value" gives the name and the value. */
SPIRV_TOOLS_EXPORT std::pair<std::string, std::string> SplitFlagArgs(const std::string &flag) {
  const size_t start = std::min({flag.find_first_not_of('-'), flag.size(), size_t{2}});
  const size_t equals = flag.find('=');
  if (equals == std::string::npos) return {flag.substr(start), ""};
  return {flag.substr(start, equals - start), flag.substr(equals + 1)};
}

} /* namespace utils */
} /* namespace spvtools */
