/* Pass tokens, and the functions that make them. */
#include "optimizer/token.hpp"

using dropin::flag_pass;
using dropin::Pass;
using std::to_string;

Pass dropin::flag_pass(const char *name, std::string argument, bool keeps_interface) {
  Pass pass;
  pass.sort = Pass::FLAG;
  pass.flag = dropin_find_flag(name);
  pass.argument = std::move(argument);
  pass.keeps_interface = keeps_interface;
  return pass;
}

namespace spvtools {

struct opt::DescriptorSetAndBinding {
  uint32_t set, binding;
};

using Token = Optimizer::PassToken;
using Numbers = std::unordered_set<uint32_t>;

Token::PassToken(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

Token::PassToken(std::unique_ptr<opt::Pass> && /* stays the caller's */) : impl_(new Impl) {
  impl_->sort = Impl::FOREIGN;
}

Token::PassToken(PassToken &&other) noexcept = default;
Token &Token::operator=(PassToken &&other) noexcept = default;
Token::~PassToken() = default;

static Token token(Pass pass) { return std::unique_ptr<Pass>(new Pass(std::move(pass))); }

static Token token(const char *flag, std::string argument = "") {
  return token(flag_pass(flag, std::move(argument)));
}

#define DEFINE_PASS(Name, flag)                                                                    \
  Token Create##Name##Pass() { return token(flag); }
SPIRV_TOOLS_PLAIN_PASSES(DEFINE_PASS)

Token CreateNullPass() { return token(Pass()); }
Token CreatePropagateLineInfoPass() { return CreateNullPass(); }
Token CreateRedundantLineInfoElimPass() { return CreateNullPass(); }

Token CreateAggressiveDCEPass() { return CreateAggressiveDCEPass(false); }

Token CreateAggressiveDCEPass(bool preserve_interface) {
  return token(flag_pass("--eliminate-dead-code-aggressive", "", preserve_interface));
}

Token CreateAggressiveDCEPass(bool preserve_interface, bool /* remove_outputs */) {
  return CreateAggressiveDCEPass(preserve_interface);
}

Token CreateScalarReplacementPass(uint32_t /* size_limit */) {
  return token("--scalar-replacement");
}

Token CreateReduceLoadSizePass(double /* threshold */) { return token("--reduce-load-size"); }

Token CreateLoopUnrollPass(bool fully, int factor) {
  return fully ? token("--loop-unroll") : token("--loop-unroll-partial", to_string(factor));
}

Token CreateLoopFissionPass(size_t threshold) {
  return token("--loop-fission", to_string(threshold));
}

Token CreateLoopFusionPass(size_t most_registers) {
  return token("--loop-fusion", to_string(most_registers));
}

Token CreateSetSpecConstantDefaultValuePass(
    const std::unordered_map<uint32_t, std::string> &values) {
  std::string pairs;
  for (const auto &value : values) pairs += to_string(value.first) + ":" + value.second + " ";
  return token("--set-spec-const-default-value", pairs);
}

Token CreateSetSpecConstantDefaultValuePass(
    const std::unordered_map<uint32_t, std::vector<uint32_t>> &values) {
  std::unordered_map<uint32_t, std::string> texts;
  for (const auto &value : values) {
    const std::vector<uint32_t> &words = value.second;
    const uint64_t high = words.size() > 1 ? words[1] : 0;
    /* No words make an empty value, which is refused. */
    texts[value.first] = words.empty() ? "" : "!" + to_string(high << 32 | words[0]);
  }
  return CreateSetSpecConstantDefaultValuePass(texts);
}

static Token token_with_sets(Pass pass, Pass::Sort sort, Numbers *locations, Numbers *built_ins) {
  pass.sort = sort;
  pass.locations = locations;
  pass.built_ins = built_ins;
  return token(std::move(pass));
}

Token CreateAnalyzeLiveInputPass(Numbers *locations, Numbers *built_ins) {
  return token_with_sets(Pass(), Pass::FIND_LIVE_INPUTS, locations, built_ins);
}

Token CreateEliminateDeadOutputStoresPass(Numbers *locations, Numbers *built_ins) {
  return token_with_sets(flag_pass("--eliminate-dead-output-stores"), Pass::FLAG_WITH_SETS,
                         locations, built_ins);
}

Token CreateConvertToSampledImagePass(const std::vector<opt::DescriptorSetAndBinding> &bindings) {
  std::string pairs;
  for (const auto &place : bindings)
    pairs += (pairs.empty() ? "" : " ") + to_string(place.set) + ":" + to_string(place.binding);
  return bindings.empty() ? CreateNullPass() : token("--convert-to-sampled-image", pairs);
}

Token CreateModifyMaximalReconvergencePass(bool add) {
  return token("--modify-maximal-reconvergence", add ? "add" : "remove");
}

Token CreateStructPackingPass(const char *name, const char *rule) {
  return token("--struct-packing", std::string(name) + ":" + rule);
}

Token CreateSwitchDescriptorSetPass(uint32_t from, uint32_t to) {
  return token("--switch-descriptorset", to_string(from) + ":" + to_string(to));
}

} /* namespace spvtools */
