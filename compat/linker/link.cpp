/* spvtools::Link, over spvk_link. */
#include "spvkit/link.h"

#include "common/objects.h"
#include "common/owned.hpp"
#include "spirv-tools/linker.hpp"

namespace spvtools {
namespace {

spv_result_t refuse(Listener listener, spv_result_t result, const char *message) {
  dropin_tell(listener, SPV_MSG_ERROR, "%s", message);
  return result;
}

void set_flags(spvk_link_options *ours, const LinkerOptions &options) {
  spvk_link_options_set_flag(ours, SPVK_LINK_LIBRARY, options.GetCreateLibrary());
  spvk_link_options_set_flag(ours, SPVK_LINK_PARTIAL, options.GetAllowPartialLinkage());
  spvk_link_options_set_flag(ours, SPVK_LINK_POINTER_MISMATCH, options.GetAllowPtrTypeMismatch());
  spvk_link_options_set_flag(ours, SPVK_LINK_HIGHEST_VERSION, options.GetUseHighestVersion());
  spvk_link_options_set_flag(ours, SPVK_LINK_INVALID_INPUTS, true);
}

/* Commands print only a message's text, so that has the name of its input. */
void tell_report(Listener listener, const spvk_link_report &report) {
  for (const spvk_file_report *file = report.files; file != report.files + report.file_count;
       file++) {
    if (file->failure) dropin_tell(listener, SPV_MSG_ERROR, "%s: %s", file->file, file->failure);
    for (size_t i = 0; i < spvk_report_count(file->report); i++) {
      char message[MESSAGE_SIZE];
      dropin_describe_finding(spvk_report_finding(file->report, i), message);
      dropin_tell(listener, SPV_MSG_ERROR, "%s: %s", file->file, message);
    }
  }
}

} /* namespace */

spv_result_t Link(const Context &context, const std::vector<std::vector<uint32_t>> &binaries,
                  std::vector<uint32_t> *linked, const LinkerOptions &options) {
  std::vector<const uint32_t *> starts;
  std::vector<size_t> sizes;
  for (const auto &binary : binaries) {
    starts.push_back(binary.data());
    sizes.push_back(binary.size());
  }
  return Link(context, starts.data(), sizes.data(), binaries.size(), linked, options);
}

spv_result_t Link(const Context &context, const uint32_t *const *binaries, const size_t *sizes,
                  size_t count, std::vector<uint32_t> *linked, const LinkerOptions &options) {
  if (!context.CContext()) return SPV_ERROR_INVALID_POINTER;
  const Listener listener = context.CContext()->listener;
  if (!count) return refuse(listener, SPV_ERROR_INVALID_BINARY, "there is nothing to link");
  if (!options.GetFnVarTargetsCsv().empty() || !options.GetFnVarArchitecturesCsv().empty())
    return refuse(listener, SPV_ERROR_FNVAR, "function variants are not supported");

  const std::vector<std::string> files = options.GetInFiles();
  std::vector<spvk_link_input> inputs(count);
  for (size_t i = 0; i < count; i++) {
    inputs[i].data = binaries[i];
    inputs[i].size = 4 * sizes[i];
    if (i < files.size() && !files[i].empty()) inputs[i].file = files[i].c_str();
  }
  const auto ours = dropin::own(spvk_link_options_create(nullptr), spvk_link_options_destroy);
  if (!ours) return SPV_ERROR_OUT_OF_MEMORY;
  set_flags(ours.get(), options);

  spvk_binary *binary = nullptr;
  const spvk_link_report *report = nullptr;
  const spvk_status status = spvk_link(inputs.data(), count, ours.get(), &binary, &report);
  const auto binary_owner = dropin::own(binary, spvk_binary_destroy);
  const auto report_owner = dropin::own(report, spvk_link_report_destroy);
  if (report) {
    tell_report(listener, *report);
    return SPV_ERROR_INVALID_BINARY;
  }
  if (!binary)
    return refuse(listener,
                  status == SPVK_OUT_OF_MEMORY ? SPV_ERROR_OUT_OF_MEMORY : SPV_ERROR_INVALID_BINARY,
                  spvk_status_text(status));
  size_t word_count = 0;
  const uint32_t *words = spvk_binary_words(binary, &word_count);
  linked->assign(words, words + word_count);
  return SPV_SUCCESS;
}

} /* namespace spvtools */
