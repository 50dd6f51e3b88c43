/* The sets through which one stage tells the stage before it what it reads. */
#include <set>

#include "common/owned.hpp"
#include "optimizer/token.hpp"
#include "spvkit/reflect.h"

namespace dropin {
namespace {

/* No device has this many, and a module could claim billions. */
constexpr uint32_t most_locations = 1 << 16;

void add_input(const Pass &pass, const spvk_variable &input) {
  if (input.built_in != SPVK_NONE) pass.built_ins->insert(input.built_in);
  if (input.location < most_locations)
    for (uint32_t i = 0; i < input.location_count && input.location + i < most_locations; i++)
      pass.locations->insert(input.location + i);
  for (uint32_t i = 0; i < input.member_count; i++) add_input(pass, *input.members[i]);
}

std::string spell(const std::unordered_set<uint32_t> &numbers) {
  std::string text;
  for (const uint32_t number : std::set<uint32_t>(numbers.begin(), numbers.end()))
    text.append(text.empty() ? "" : ",").append(std::to_string(number));
  return text;
}

} /* namespace */

/* An input counts whole if an entry point lists it, which errs on the side of keeping an output. */
bool find_live_inputs(const Pass &pass, const uint32_t *words, size_t word_count) {
  spvk_module *module = nullptr;
  if (spvk_module_create(words, 4 * word_count, nullptr, &module, nullptr) != SPVK_OK) return false;
  const auto module_owner = own(module, spvk_module_destroy);
  const spvk_reflection *reflection = nullptr;
  if (spvk_reflect(module, nullptr, &reflection, nullptr) != SPVK_OK) return false;
  const auto reflection_owner = own(reflection, spvk_reflection_destroy);
  for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
    const spvk_entry_point &entry = *reflection->entry_points[i];
    for (uint32_t j = 0; j < entry.input_count; j++) add_input(pass, *entry.inputs[j]);
    for (uint32_t j = 0; j < entry.built_in_count; j++)
      if (!entry.built_ins[j]->is_output) add_input(pass, *entry.built_ins[j]);
  }
  return true;
}

std::string spell_sets(const Pass &pass) {
  return spell(*pass.locations) + ":" + spell(*pass.built_ins);
}

} /* namespace dropin */
