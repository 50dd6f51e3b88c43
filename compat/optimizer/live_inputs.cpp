/* The sets through which one stage tells the stage before it what it reads. */
#include <set>

#include "optimizer/token.hpp"
#include "spvkit/edit.h"

namespace dropin {
namespace {

void add_input(void *user, bool is_built_in, uint32_t number) {
  const Pass &pass = *static_cast<const Pass *>(user);
  (is_built_in ? pass.built_ins : pass.locations)->insert(number);
}

std::string spell(const std::unordered_set<uint32_t> &numbers) {
  std::string text;
  for (const uint32_t number : std::set<uint32_t>(numbers.begin(), numbers.end()))
    text.append(text.empty() ? "" : ",").append(std::to_string(number));
  return text;
}

} /* namespace */

bool find_live_inputs(const Pass &pass, const uint32_t *words, size_t word_count) {
  return spvk_list_live_inputs(words, 4 * word_count, nullptr, add_input,
                               const_cast<Pass *>(&pass)) == SPVK_OK;
}

std::string spell_sets(const Pass &pass) {
  return spell(*pass.locations) + ":" + spell(*pass.built_ins);
}

} /* namespace dropin */
