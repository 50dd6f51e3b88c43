/* The Optimizer class. It keeps a list of passes, and makes plans of them when it runs. */
#include <cstring>

#include "common/owned.hpp"
#include "optimizer/run.h"
#include "optimizer/token.hpp"

using dropin::Pass;

namespace {

/* Takes what the C code has to say to the caller's consumer and streams. */
class Relay {
public:
  explicit Relay(const spvtools::MessageConsumer &consumer) : consumer_(consumer) {}

  Listener listener() { return {consumer_ ? hear : nullptr, this}; }

  RunSettings settings(std::ostream *modules, std::ostream *times) {
    modules_ = {this, modules};
    times_ = {this, times};
    RunSettings made{};
    made.listener = listener();
    made.print_modules = modules ? write : nullptr;
    made.modules_user = &modules_;
    made.print_times = times ? write : nullptr;
    made.times_user = &times_;
    return made;
  }

  /* Gives back `result`, unless the caller's code threw. */
  bool finish(bool result) const {
    catcher_.rethrow();
    return result;
  }

private:
  using Stream = std::pair<Relay *, std::ostream *>;

  static void hear(void *user, spv_message_level_t level, const spv_position_t *position,
                   const char *message) {
    auto &relay = *static_cast<Relay *>(user);
    relay.catcher_.attempt([&] { relay.consumer_(level, "input", *position, message); });
  }

  static bool write(void *user, const char *text, size_t length) {
    const auto &stream = *static_cast<Stream *>(user);
    return stream.first->catcher_.attempt(
        [&] { stream.second->write(text, static_cast<std::streamsize>(length)); });
  }

  const spvtools::MessageConsumer &consumer_;
  Stream modules_, times_;
  dropin::Catcher catcher_;
};

/* False, having told the listener why, if the pass cannot run. */
bool add_to_plan(Plan &plan, const Pass &pass, Listener listener) {
  if (pass.sort == Pass::FOREIGN)
    dropin_tell(listener, SPV_MSG_ERROR,
                "spvkit cannot run a pass that is a class of the caller's");
  if (!pass.flag) return pass.sort != Pass::FOREIGN;
  const std::string argument = pass.sort == Pass::FLAG ? pass.argument : dropin::spell_sets(pass);
  return dropin_plan_add(&plan, pass.flag, needs_argument(pass.flag) ? argument.c_str() : nullptr,
                         pass.keeps_interface, listener);
}

} /* namespace */

namespace spvtools {

struct Optimizer::Impl {
  using Passes = std::vector<Pass>;

  /* Runs the passes up to the next analysis, or else to the end, and moves `next` there. */
  spvk_binary *run_part(Passes::const_iterator &next, const uint32_t *words, size_t word_count,
                        spv_const_optimizer_options options, const RunSettings &settings) const {
    Plan plan{};
    const auto owner = dropin::own(&plan, dropin_plan_free);
    for (; next != passes.end() && next->sort != Pass::FIND_LIVE_INPUTS; ++next)
      if (!add_to_plan(plan, *next, settings.listener)) return nullptr;
    spvk_binary *binary = nullptr;
    dropin_run_with_options(&plan, env, options, settings, words, word_count, &binary);
    return binary;
  }

  spv_target_env env = SPV_ENV_UNIVERSAL_1_0;
  MessageConsumer consumer;
  Passes passes;
  std::ostream *modules = nullptr, *times = nullptr;
  bool validates_results = false;
};

Optimizer::Optimizer(spv_target_env env) : impl_(new Impl) { impl_->env = env; }

Optimizer::~Optimizer() = default;

void Optimizer::SetTargetEnv(spv_target_env env) { impl_->env = env; }

void Optimizer::SetMessageConsumer(MessageConsumer consumer) {
  impl_->consumer = std::move(consumer);
}

const MessageConsumer &Optimizer::consumer() const { return impl_->consumer; }

Optimizer &Optimizer::SetPrintAll(std::ostream *out) {
  impl_->modules = out;
  return *this;
}

Optimizer &Optimizer::SetTimeReport(std::ostream *out) {
  impl_->times = out;
  return *this;
}

Optimizer &Optimizer::SetValidateAfterAll(bool on) {
  impl_->validates_results = on;
  return *this;
}

Optimizer &Optimizer::RegisterPass(PassToken &&pass) {
  if (pass.impl_) impl_->passes.push_back(*pass.impl_);
  return *this;
}

Optimizer &Optimizer::RegisterPerformancePasses() { return RegisterPerformancePasses(false); }

Optimizer &Optimizer::RegisterPerformancePasses(bool preserve_interface) {
  impl_->passes.push_back(dropin::flag_pass("-O", "", preserve_interface));
  return *this;
}

Optimizer &Optimizer::RegisterSizePasses() { return RegisterSizePasses(false); }

Optimizer &Optimizer::RegisterSizePasses(bool preserve_interface) {
  impl_->passes.push_back(dropin::flag_pass("-Os", "", preserve_interface));
  return *this;
}

Optimizer &Optimizer::RegisterLegalizationPasses() { return RegisterLegalizationPasses(false); }

Optimizer &Optimizer::RegisterLegalizationPasses(bool preserve_interface) {
  impl_->passes.push_back(dropin::flag_pass("--legalize-hlsl", "", preserve_interface));
  return *this;
}

bool Optimizer::RegisterPassFromFlag(const std::string &flag) {
  return RegisterPassFromFlag(flag, false);
}

bool Optimizer::RegisterPassFromFlag(const std::string &flag, bool preserve_interface) {
  Relay relay(impl_->consumer);
  Plan trial{};
  const auto owner = dropin::own(&trial, dropin_plan_free);
  const bool taken =
      dropin_plan_add_text(&trial, flag.c_str(), preserve_interface, relay.listener());
  for (const Step *step = trial.steps; step != trial.steps + trial.count; step++)
    impl_->passes.push_back(dropin::flag_pass(
        step->flag->name, step->argument ? step->argument : "", preserve_interface));
  return relay.finish(taken);
}

bool Optimizer::RegisterPassesFromFlags(const std::vector<std::string> &flags) {
  return RegisterPassesFromFlags(flags, false);
}

bool Optimizer::RegisterPassesFromFlags(const std::vector<std::string> &flags,
                                        bool preserve_interface) {
  for (const std::string &flag : flags)
    if (!RegisterPassFromFlag(flag, preserve_interface)) return false;
  return true;
}

bool Optimizer::FlagHasValidForm(const std::string &flag) const {
  if (flag == "-O" || flag == "-Os" || (flag.size() > 2 && flag.compare(0, 2, "--") == 0))
    return true;
  Relay relay(impl_->consumer);
  dropin_tell(relay.listener(), SPV_MSG_ERROR, "expected -O, -Os or --NAME, not '%s'",
              flag.c_str());
  return relay.finish(false);
}

std::vector<const char *> Optimizer::GetPassNames() const {
  std::vector<const char *> names;
  for (const Pass &pass : impl_->passes)
    if (pass.flag)
      names.push_back(pass.flag->name + std::strspn(pass.flag->name, "-"));
    else
      names.push_back(pass.sort == Pass::FIND_LIVE_INPUTS ? "analyze-live-input" : "null");
  return names;
}

bool Optimizer::Run(const uint32_t *words, size_t word_count,
                    std::vector<uint32_t> *optimized) const {
  return Run(words, word_count, optimized, nullptr);
}

bool Optimizer::Run(const uint32_t *words, size_t word_count, std::vector<uint32_t> *optimized,
                    const ValidatorOptions &validator, bool skip_validation) const {
  OptimizerOptions options;
  options.set_validator_options(validator);
  options.set_run_validator(!skip_validation);
  return Run(words, word_count, optimized, options);
}

bool Optimizer::Run(const uint32_t *words, size_t word_count, std::vector<uint32_t> *optimized,
                    spv_optimizer_options options) const {
  Relay relay(impl_->consumer);
  RunSettings settings = relay.settings(impl_->modules, impl_->times);
  settings.validates_results = impl_->validates_results;
  auto binary = dropin::own(static_cast<spvk_binary *>(nullptr), spvk_binary_destroy);
  for (auto next = impl_->passes.cbegin();; ++next) {
    binary.reset(impl_->run_part(next, words, word_count, options, settings));
    if (!relay.finish(binary != nullptr)) return false;
    words = spvk_binary_words(binary.get(), &word_count);
    if (next == impl_->passes.end()) break;
    if (dropin::find_live_inputs(*next, words, word_count)) continue;
    dropin_tell(settings.listener, SPV_MSG_ERROR, "the module's inputs could not be listed");
    return relay.finish(false);
  }
  optimized->assign(words, words + word_count);
  return true;
}

} /* namespace spvtools */
