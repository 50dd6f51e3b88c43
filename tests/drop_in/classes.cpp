/* What the drop-in's C++ interface does beyond what client/toolchain.cpp shares with SPIRV-Tools.
 */
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "check.h"
#include "spirv-tools/linker.hpp"
#include "spirv-tools/optimizer.hpp"

std::string spvTargetEnvList(int indent, int width);
bool spvParseUniversalLimitsOptions(const char *text, spv_validator_limit *limit);
bool spvReadEnvironmentFromText(const std::vector<char> &text, spv_target_env *env);

namespace spvtools {
namespace utils {
std::pair<std::string, std::string> SplitFlagArgs(const std::string &flag);
}
} /* namespace spvtools */

namespace {

using namespace spvtools;
using Words = std::vector<uint32_t>;
constexpr spv_target_env env = SPV_ENV_UNIVERSAL_1_0;

bool has(const std::string &text, const char *part) { return text.find(part) != std::string::npos; }

/* Runs one pass. Gives its messages, and then the result as text if there is one. */
std::string outcome(const Words &module, Optimizer::PassToken pass) {
  std::string messages, text;
  Optimizer optimizer(env);
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t level, const char *, const spv_position_t &, const char *message) {
        messages.append(level == SPV_MSG_WARNING ? "warning: " : "error: ").append(message);
      });
  Words result;
  if (optimizer.RegisterPass(std::move(pass)).Run(module.data(), module.size(), &result))
    ASSERT(SpirvTools(env).Disassemble(result, &text));
  return messages + text;
}

void check_flag(Optimizer::PassToken pass, const char *flag) {
  ASSERT_TEXT(Optimizer(env).RegisterPass(std::move(pass)).GetPassNames().at(0), flag + 2);
}

void test_factories(const Words &module) {
#define CHECK_FLAG(Name, flag) check_flag(Create##Name##Pass(), flag);
  SPIRV_TOOLS_PLAIN_PASSES(CHECK_FLAG)
  check_flag(CreateScalarReplacementPass(), "--scalar-replacement");
  check_flag(CreateReduceLoadSizePass(), "--reduce-load-size");
  check_flag(CreateLoopUnrollPass(true), "--loop-unroll");
  check_flag(CreateLoopFissionPass(1), "--loop-fission");
  check_flag(CreateLoopFusionPass(1), "--loop-fusion");
  check_flag(CreateModifyMaximalReconvergencePass(true), "--modify-maximal-reconvergence");
  check_flag(CreateStructPackingPass("Light", "std140"), "--struct-packing");
  check_flag(CreateSwitchDescriptorSetPass(0, 1), "--switch-descriptorset");
  check_flag(CreateEliminateDeadOutputStoresPass(nullptr, nullptr),
             "--eliminate-dead-output-stores");

  ASSERT(has(outcome(module, CreateNullPass()), "%uncalled = OpFunction"));
  ASSERT(has(outcome(module, CreateLoopUnrollPass(false, 2)), "warning: --loop-unroll-partial"));
  ASSERT(has(outcome(module, CreateAggressiveDCEPass(true)), "Location 3"));
  const std::unordered_map<uint32_t, std::string> texts{{7, "0.25"}, {99, "1"}};
  const std::unordered_map<uint32_t, Words> bits{{7, {0x3F000000}}}, no_bits{{7, {}}};
  ASSERT(
      has(outcome(module, CreateSetSpecConstantDefaultValuePass(texts)), "Constant %float 0.25"));
  ASSERT(has(outcome(module, CreateSetSpecConstantDefaultValuePass(bits)), "Constant %float 0.5"));
  ASSERT(has(outcome(module, CreateSetSpecConstantDefaultValuePass(no_bits)), "error: expected"));
  ASSERT(has(outcome(module, CreateSwitchDescriptorSetPass(0, 2)), "DescriptorSet 2"));
  const std::string swept = outcome(module, CreateAggressiveDCEPass());
  ASSERT(has(swept, "Location 0") && !has(swept, "Location 3"));
}

/* A stage that reads location 1, and not 0, unless it writes both. */
Words stage_with_two_ports(const std::string &model, const std::string &storage) {
  const std::string code = storage == "Input" ? "%x = OpLoad %float %b %y = OpFNegate %float %x"
                                              : "OpStore %a %one OpStore %b %two";
  Words module;
  ASSERT(SpirvTools(env).Assemble(
      "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint " + model +
          " %main \"main\" %a %b " +
          (model == "Fragment" ? "OpExecutionMode %main OriginUpperLeft " : "") +
          "OpDecorate %a Location 0 OpDecorate %b Location 1 %void = OpTypeVoid "
          "%action = OpTypeFunction %void %float = OpTypeFloat 32 %one = OpConstant %float 1 "
          "%two = OpConstant %float 2 %port = OpTypePointer " +
          storage + " %float %a = OpVariable %port " + storage + " %b = OpVariable %port " +
          storage + " %main = OpFunction %void None %action %entry = OpLabel " + code +
          " OpReturn OpFunctionEnd",
      &module));
  return module;
}

void test_live_inputs() {
  using Numbers = std::unordered_set<uint32_t>;
  Numbers locations, built_ins;
  outcome(stage_with_two_ports("Fragment", "Input"),
          CreateAnalyzeLiveInputPass(&locations, &built_ins));
  ASSERT(locations == Numbers{1} && built_ins == (Numbers{1, 3, 4}));
  const std::string vertex = outcome(stage_with_two_ports("Vertex", "Output"),
                                     CreateEliminateDeadOutputStoresPass(&locations, &built_ins));
  ASSERT(has(vertex, "OpStore %3 %float_2") && !has(vertex, "OpStore %2"));
}

void test_streams(const Words &module) {
  std::ostringstream modules, times;
  Optimizer optimizer(env);
  optimizer.SetPrintAll(&modules)
      .SetTimeReport(&times)
      .SetValidateAfterAll(true)
      .RegisterLegalizationPasses();
  Words result{7};
  ASSERT(!optimizer.Run(nullptr, 0, &result) && result == Words{7});
  ASSERT(optimizer.Run(module.data(), module.size(), &result, ValidatorOptions(), true));
  ASSERT(has(modules.str(), "OpEntryPoint") && has(times.str(), "--legalize-hlsl"));
  optimizer.SetTargetEnv(SPV_ENV_WEBGPU_0);
  ASSERT(!optimizer.Run(module.data(), module.size(), &result));
  ASSERT(optimizer.FlagHasValidForm("--anything") && !optimizer.FlagHasValidForm("-x"));
}

template <typename Body> bool throws(Body body) {
  try {
    body();
  } catch (const std::runtime_error &) {
    return true;
  }
  return false;
}

/* The sanitizers' build shows that nothing leaks on the way. */
void test_exceptions(const Words &module) {
  const auto thrower = [](spv_message_level_t, const char *, const spv_position_t &,
                          const char *message) { throw std::runtime_error(message); };
  const Words cut(module.begin(), module.end() - 1), broken(module.begin(), module.begin() + 6);
  Words words;
  std::string text;
  SpirvTools tools(env);
  tools.SetMessageConsumer(thrower);
  ASSERT(throws([&] { tools.Assemble("OpNoSuchThing", &words); }));
  ASSERT(throws([&] { tools.Disassemble(broken, &text); }));
  ASSERT(throws([&] { tools.Validate(cut.data(), cut.size(), ValidatorOptions()); }));
  ASSERT(throws([&] {
    tools.Parse(module, nullptr, [](const spv_parsed_instruction_t &) -> spv_result_t {
      throw std::runtime_error("enough");
    });
  }));

  Optimizer optimizer(env);
  optimizer.SetMessageConsumer(thrower);
  ASSERT(throws([&] { optimizer.RegisterPassFromFlag("--no-such-pass"); }));
  ASSERT(throws([&] { optimizer.Run(cut.data(), cut.size(), &words); }));
  ASSERT(optimizer.Run(module.data(), module.size(), &words));

  Context context(env);
  context.SetMessageConsumer(nullptr);
  ASSERT(Link(context, {broken}, &words) == SPV_ERROR_INVALID_BINARY);
  context.SetMessageConsumer(thrower);
  ASSERT(throws([&] { Link(context, {broken}, &words); }));
  context = Context(env);
  LinkerOptions variants;
  variants.SetFnVarTargetsCsv("targets.csv");
  ASSERT(Link(context, {module}, &words, variants) == SPV_ERROR_FNVAR);
}

spv_target_env env_of(const std::string &text) {
  spv_target_env found = SPV_ENV_MAX;
  ASSERT(spvReadEnvironmentFromText({text.begin(), text.end()}, &found) == (found != SPV_ENV_MAX));
  return found;
}

void test_command_helpers() {
  std::istringstream lines("    " + spvTargetEnvList(4, 40));
  for (std::string line; std::getline(lines, line);) ASSERT(line.size() > 4 && line.size() <= 40);
  ASSERT(has(lines.str(), "|vulkan1.1spv1.4"));
  spv_validator_limit limit;
  ASSERT(spvParseUniversalLimitsOptions("--max-id-bound", &limit) &&
         limit == spv_validator_limit_max_id_bound);
  ASSERT(!spvParseUniversalLimitsOptions("--max-volume", &limit));
  ASSERT(env_of("; SPIR-V\r\n\n  ; Version: 1.4 \n") == SPV_ENV_UNIVERSAL_1_4);
  ASSERT(env_of("OpNop\n; Version: 1.3") == SPV_ENV_MAX &&
         env_of("; Version: 1.31") == SPV_ENV_MAX);
  ASSERT(utils::SplitFlagArgs("--a=b=c") == std::make_pair(std::string("a"), std::string("b=c")));
  ASSERT(utils::SplitFlagArgs("-O").first == "O" && utils::SplitFlagArgs("").first.empty());
}

} /* namespace */

int main() try {
  std::ostringstream text;
  text << std::ifstream("modules/wasteful.spvasm").rdbuf();
  Words module;
  if (!ASSERT(SpirvTools(env).Assemble(text.str(), &module))) return 1;
  test_factories(module);
  test_live_inputs();
  test_streams(module);
  test_exceptions(module);
  test_command_helpers();
  return test_result();
} catch (const std::exception &error) {
  fprintf(stderr, "%s\n", error.what());
  return 1;
}
