/* The linker's C++ interface in SPIRV-Tools 2026.4, as spvkit's drop-in provides it. */
#ifndef INCLUDE_SPIRV_TOOLS_LINKER_HPP_
#define INCLUDE_SPIRV_TOOLS_LINKER_HPP_

#include <cstdint>
#include <utility>

#include "libspirv.hpp"

namespace spvtools {

/* Everything starts off, or empty. */
class SPIRV_TOOLS_EXPORT LinkerOptions {
public:
  /* Exports stay exports. */
  bool GetCreateLibrary() const { return makes_library_; }
  void SetCreateLibrary(bool on) { makes_library_ = on; }

  /* Has no effect: ids are always unique. */
  bool GetVerifyIds() const { return verifies_ids_; }
  void SetVerifyIds(bool on) { verifies_ids_ = on; }

  /* An import that nothing exports stays an import. */
  bool GetAllowPartialLinkage() const { return is_partial_; }
  void SetAllowPartialLinkage(bool on) { is_partial_ = on; }

  /* The inputs' versions may differ, and the result has the highest. */
  bool GetUseHighestVersion() const { return raises_version_; }
  void SetUseHighestVersion(bool on) { raises_version_ = on; }

  /* A call casts pointers to the types that the export has. */
  bool GetAllowPtrTypeMismatch() const { return casts_pointers_; }
  void SetAllowPtrTypeMismatch(bool on) { casts_pointers_ = on; }

  /* Function variants are not supported: a link that asks for them fails. */
  std::string GetFnVarTargetsCsv() const { return variant_targets_; }
  void SetFnVarTargetsCsv(std::string table) { variant_targets_ = std::move(table); }
  std::string GetFnVarArchitecturesCsv() const { return variant_architectures_; }
  void SetFnVarArchitecturesCsv(std::string table) { variant_architectures_ = std::move(table); }
  bool GetHasFnVarCapabilities() const { return has_variant_capabilities_; }
  void SetHasFnVarCapabilities(bool on) { has_variant_capabilities_ = on; }

  /* What messages call the inputs. */
  std::vector<std::string> GetInFiles() const { return files_; }
  void SetInFiles(std::vector<std::string> files) { files_ = std::move(files); }

private:
  /* Programs that are built already depend on this order. */
  bool makes_library_ = false, verifies_ids_ = false, is_partial_ = false;
  bool raises_version_ = false, casts_pointers_ = false;
  std::string variant_targets_, variant_architectures_;
  bool has_variant_capabilities_ = false;
  std::vector<std::string> files_;
};

/* Joins modules into one. The context's consumer hears why that failed. Sizes are in words. */
SPIRV_TOOLS_EXPORT spv_result_t Link(const Context &context,
                                     const std::vector<std::vector<uint32_t>> &binaries,
                                     std::vector<uint32_t> *linked,
                                     const LinkerOptions &options = LinkerOptions());
SPIRV_TOOLS_EXPORT spv_result_t Link(const Context &context, const uint32_t *const *binaries,
                                     const size_t *sizes, size_t count,
                                     std::vector<uint32_t> *linked,
                                     const LinkerOptions &options = LinkerOptions());

} /* namespace spvtools */

#endif
