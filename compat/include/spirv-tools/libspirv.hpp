/* The C++ interface of SPIRV-Tools 2026.4, as spvkit's drop-in provides it. Names, signatures and
 * layouts match that release, so that its clients run unchanged, rebuilt or not. */
#ifndef INCLUDE_SPIRV_TOOLS_LIBSPIRV_HPP_
#define INCLUDE_SPIRV_TOOLS_LIBSPIRV_HPP_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "libspirv.h"

namespace spvtools {

/* Takes a level, the name of the input, a position and a message. The pointers last for the call.
 */
using MessageConsumer =
    std::function<void(spv_message_level_t, const char *, const spv_position_t &, const char *)>;

/* A result other than SPV_SUCCESS ends the parse. */
using HeaderParser = std::function<spv_result_t(spv_endianness_t, const spv_parsed_header_t &)>;
using InstructionParser = std::function<spv_result_t(const spv_parsed_instruction_t &)>;

/* Owns an spv_context. */
class SPIRV_TOOLS_EXPORT Context {
public:
  explicit Context(spv_target_env env);
  Context(Context &&other) noexcept;
  Context &operator=(Context &&other) noexcept;
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context();

  /* It also hears from the C functions, when they are given no diagnostic to fill in. */
  void SetMessageConsumer(MessageConsumer consumer);

  /* Null if the environment is not supported. */
  spv_context &CContext();
  const spv_context &CContext() const;

private:
  spv_context context_;
};

/* Each of the next four classes owns the options of the C interface, and converts to them. */

class SPIRV_TOOLS_EXPORT ValidatorOptions {
public:
  ValidatorOptions() : options_(spvValidatorOptionsCreate()) {}
  ~ValidatorOptions() { spvValidatorOptionsDestroy(options_); }
  operator spv_validator_options() const { return options_; }

  void SetUniversalLimit(spv_validator_limit limit, uint32_t value) {
    spvValidatorOptionsSetUniversalLimit(*this, limit, value);
  }

  void SetRelaxBlockLayout(bool on) { spvValidatorOptionsSetRelaxBlockLayout(*this, on); }
  void SetScalarBlockLayout(bool on) { spvValidatorOptionsSetScalarBlockLayout(*this, on); }
  void SetSkipBlockLayout(bool on) { spvValidatorOptionsSetSkipBlockLayout(*this, on); }
  void SetUniformBufferStandardLayout(bool on) {
    spvValidatorOptionsSetUniformBufferStandardLayout(*this, on);
  }
  void SetWorkgroupScalarBlockLayout(bool on) {
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(*this, on);
  }

  void SetRelaxLogicalPointer(bool on) { spvValidatorOptionsSetRelaxLogicalPointer(*this, on); }
  void SetRelaxStructStore(bool on) { spvValidatorOptionsSetRelaxStoreStruct(*this, on); }
  void SetAllowLocalSizeId(bool on) { spvValidatorOptionsSetAllowLocalSizeId(*this, on); }
  void SetAllowOffsetTextureOperand(bool on) {
    spvValidatorOptionsSetAllowOffsetTextureOperand(*this, on);
  }
  void SetAllowVulkan32BitBitwise(bool on) {
    spvValidatorOptionsSetAllowVulkan32BitBitwise(*this, on);
  }
  void SetBeforeHlslLegalization(bool on) {
    spvValidatorOptionsSetBeforeHlslLegalization(*this, on);
  }
  void SetFriendlyNames(bool on) { spvValidatorOptionsSetFriendlyNames(*this, on); }

  void SetBufferDescriptorLayout(uint32_t size, uint32_t alignment) {
    spvValidatorOptionsSetBufferDescriptorLayout(*this, size, alignment);
  }
  void SetImageDescriptorLayout(uint32_t size, uint32_t alignment) {
    spvValidatorOptionsSetImageDescriptorLayout(*this, size, alignment);
  }
  void SetSamplerDescriptorLayout(uint32_t size, uint32_t alignment) {
    spvValidatorOptionsSetSamplerDescriptorLayout(*this, size, alignment);
  }
  void SetTensorDescriptorLayout(uint32_t size, uint32_t alignment) {
    spvValidatorOptionsSetTensorDescriptorLayout(*this, size, alignment);
  }

private:
  spv_validator_options options_;
};

class SPIRV_TOOLS_EXPORT OptimizerOptions {
public:
  OptimizerOptions() : options_(spvOptimizerOptionsCreate()) {}
  ~OptimizerOptions() { spvOptimizerOptionsDestroy(options_); }
  operator spv_optimizer_options() const { return options_; }

  void set_run_validator(bool on) { spvOptimizerOptionsSetRunValidator(*this, on); }
  void set_validator_options(const ValidatorOptions &validator) {
    spvOptimizerOptionsSetValidatorOptions(*this, validator);
  }
  void set_max_id_bound(uint32_t bound) { spvOptimizerOptionsSetMaxIdBound(*this, bound); }
  void set_preserve_bindings(bool on) { spvOptimizerOptionsSetPreserveBindings(*this, on); }
  void set_preserve_spec_constants(bool on) {
    spvOptimizerOptionsSetPreserveSpecConstants(*this, on);
  }

private:
  spv_optimizer_options options_;
};

class SPIRV_TOOLS_EXPORT ReducerOptions {
public:
  ReducerOptions() : options_(spvReducerOptionsCreate()) {}
  ~ReducerOptions() { spvReducerOptionsDestroy(options_); }
  operator spv_reducer_options() const { return options_; }

  void set_step_limit(uint32_t limit) { spvReducerOptionsSetStepLimit(*this, limit); }
  void set_target_function(uint32_t id) { spvReducerOptionsSetTargetFunction(*this, id); }
  void set_fail_on_validation_error(bool on) {
    spvReducerOptionsSetFailOnValidationError(*this, on);
  }

private:
  spv_reducer_options options_;
};

class SPIRV_TOOLS_EXPORT FuzzerOptions {
public:
  FuzzerOptions() : options_(spvFuzzerOptionsCreate()) {}
  ~FuzzerOptions() { spvFuzzerOptionsDestroy(options_); }
  operator spv_fuzzer_options() const { return options_; }

  void set_random_seed(uint32_t seed) { spvFuzzerOptionsSetRandomSeed(*this, seed); }
  void set_replay_range(int32_t range) { spvFuzzerOptionsSetReplayRange(*this, range); }
  void set_shrinker_step_limit(uint32_t limit) {
    spvFuzzerOptionsSetShrinkerStepLimit(*this, limit);
  }
  void enable_all_passes() { spvFuzzerOptionsEnableAllPasses(*this); }
  void enable_fuzzer_pass_validation() { spvFuzzerOptionsEnableFuzzerPassValidation(*this); }
  void enable_replay_validation() { spvFuzzerOptionsEnableReplayValidation(*this); }

private:
  spv_fuzzer_options options_;
};

/* Assembles, disassembles, parses and validates. A method that gives false has told the consumer
 * why, and has left its output as it was. Sizes of modules are in words. */
class SPIRV_TOOLS_EXPORT SpirvTools {
public:
  enum {
    kDefaultAssembleOption = SPV_TEXT_TO_BINARY_OPTION_NONE,
    kDefaultDisassembleOption =
        SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES
  };

  explicit SpirvTools(spv_target_env env);
  SpirvTools(const SpirvTools &) = delete;
  SpirvTools &operator=(const SpirvTools &) = delete;
  ~SpirvTools();

  /* Whether the environment is supported. If not, every method fails. */
  bool IsValid() const;

  void SetMessageConsumer(MessageConsumer consumer);

  bool Assemble(const std::string &text, std::vector<uint32_t> *binary,
                uint32_t options = kDefaultAssembleOption) const;
  bool Assemble(const char *text, size_t length, std::vector<uint32_t> *binary,
                uint32_t options = kDefaultAssembleOption) const;

  bool Disassemble(const std::vector<uint32_t> &binary, std::string *text,
                   uint32_t options = kDefaultDisassembleOption) const;
  bool Disassemble(const uint32_t *words, size_t word_count, std::string *text,
                   uint32_t options = kDefaultDisassembleOption) const;

  /* An error goes to `diagnostic` if that is given, in place of the consumer. */
  bool Parse(const std::vector<uint32_t> &binary, const HeaderParser &on_header,
             const InstructionParser &on_instruction, spv_diagnostic *diagnostic = nullptr);

  bool Validate(const std::vector<uint32_t> &binary) const;
  bool Validate(const uint32_t *words, size_t word_count) const;
  bool Validate(const uint32_t *words, size_t word_count, spv_validator_options options) const;

private:
  struct SPIRV_TOOLS_LOCAL Impl;
  std::unique_ptr<Impl> impl_;
};

} /* namespace spvtools */

#endif
