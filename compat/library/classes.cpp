/* Context and SpirvTools, over the C functions. */
#include "spirv-tools/libspirv.hpp"

#include "common/objects.h"
#include "common/owned.hpp"

namespace spvtools {

Context::Context(spv_target_env env) : context_(spvContextCreate(env)) {}

Context::Context(Context &&other) noexcept : context_(other.context_) { other.context_ = nullptr; }

Context &Context::operator=(Context &&other) noexcept {
  Context taken(std::move(other));
  std::swap(context_, taken.context_);
  return *this;
}

Context::~Context() { spvContextDestroy(context_); }

void Context::SetMessageConsumer(MessageConsumer consumer) {
  if (!context_) return;
  auto *kept = new MessageConsumer(std::move(consumer));
  if (context_->release_listener) context_->release_listener(context_->listener.user);
  context_->listener.user = kept;
  context_->listener.hear = [](void *user, spv_message_level_t level,
                               const spv_position_t *position, const char *message) {
    const auto &hear = *static_cast<MessageConsumer *>(user);
    if (hear) hear(level, "input", *position, message);
  };
  context_->release_listener = [](void *user) { delete static_cast<MessageConsumer *>(user); };
}

spv_context &Context::CContext() { return context_; }

const spv_context &Context::CContext() const { return context_; }

struct SpirvTools::Impl : Context {
  using Context::Context;
};

SpirvTools::SpirvTools(spv_target_env env) : impl_(new Impl(env)) {}

SpirvTools::~SpirvTools() = default;

bool SpirvTools::IsValid() const { return impl_->CContext() != nullptr; }

void SpirvTools::SetMessageConsumer(MessageConsumer consumer) {
  impl_->SetMessageConsumer(std::move(consumer));
}

bool SpirvTools::Assemble(const std::string &text, std::vector<uint32_t> *binary,
                          uint32_t options) const {
  return Assemble(text.data(), text.size(), binary, options);
}

bool SpirvTools::Assemble(const char *text, size_t length, std::vector<uint32_t> *binary,
                          uint32_t options) const {
  spv_binary made = nullptr;
  if (!IsValid() || spvTextToBinaryWithOptions(impl_->CContext(), text, length, options, &made,
                                               nullptr) != SPV_SUCCESS)
    return false;
  const auto owner = dropin::own(made, spvBinaryDestroy);
  binary->assign(made->code, made->code + made->wordCount);
  return true;
}

bool SpirvTools::Disassemble(const std::vector<uint32_t> &binary, std::string *text,
                             uint32_t options) const {
  return Disassemble(binary.data(), binary.size(), text, options);
}

bool SpirvTools::Disassemble(const uint32_t *words, size_t word_count, std::string *text,
                             uint32_t options) const {
  spv_text made = nullptr;
  if (!IsValid() ||
      spvBinaryToText(impl_->CContext(), words, word_count, options, &made, nullptr) != SPV_SUCCESS)
    return false;
  const auto owner = dropin::own(made, spvTextDestroy);
  if (made) text->assign(made->str, made->length); /* there is none if it was printed */
  return true;
}

namespace {

struct Parsers {
  const HeaderParser &on_header;
  const InstructionParser &on_instruction;
  dropin::Catcher catcher;
};

spv_result_t relay_header(void *user, spv_endianness_t order, uint32_t magic, uint32_t version,
                          uint32_t generator, uint32_t bound, uint32_t reserved) {
  auto &parsers = *static_cast<Parsers *>(user);
  spv_result_t result = SPV_REQUESTED_TERMINATION;
  parsers.catcher.attempt([&] {
    result = parsers.on_header(order, {magic, version, generator, bound, reserved});
  });
  return result;
}

spv_result_t relay_instruction(void *user, const spv_parsed_instruction_t *instruction) {
  auto &parsers = *static_cast<Parsers *>(user);
  spv_result_t result = SPV_REQUESTED_TERMINATION;
  parsers.catcher.attempt([&] { result = parsers.on_instruction(*instruction); });
  return result;
}

} /* namespace */

bool SpirvTools::Parse(const std::vector<uint32_t> &binary, const HeaderParser &on_header,
                       const InstructionParser &on_instruction, spv_diagnostic *diagnostic) {
  if (!IsValid()) return false;
  Parsers parsers{on_header, on_instruction, {}};
  const spv_result_t result = spvBinaryParse(
      impl_->CContext(), &parsers, binary.data(), binary.size(), on_header ? relay_header : nullptr,
      on_instruction ? relay_instruction : nullptr, diagnostic);
  parsers.catcher.rethrow();
  return result == SPV_SUCCESS;
}

bool SpirvTools::Validate(const std::vector<uint32_t> &binary) const {
  return Validate(binary.data(), binary.size());
}

bool SpirvTools::Validate(const uint32_t *words, size_t word_count) const {
  return IsValid() &&
         spvValidateBinary(impl_->CContext(), words, word_count, nullptr) == SPV_SUCCESS;
}

bool SpirvTools::Validate(const uint32_t *words, size_t word_count,
                          spv_validator_options options) const {
  spv_const_binary_t binary{words, word_count};
  return IsValid() &&
         spvValidateWithOptions(impl_->CContext(), options, &binary, nullptr) == SPV_SUCCESS;
}

} /* namespace spvtools */
