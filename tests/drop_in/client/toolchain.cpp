/* A client of all three C++ headers. It passes with SPIRV-Tools too, so it claims only what both
 * do. */
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/linker.hpp>
#include <spirv-tools/optimizer.hpp>

#include "../../check.h"

namespace {

using Words = std::vector<uint32_t>;
constexpr spv_target_env env = SPV_ENV_UNIVERSAL_1_3;

const char caller_text[] = R"(OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %colour
OpExecutionMode %main OriginUpperLeft
OpName %main "main"
OpDecorate %colour Location 0
OpDecorate %unused DescriptorSet 0
OpDecorate %unused Binding 5
OpDecorate %shade LinkageAttributes "shade" Import
%void = OpTypeVoid
%float = OpTypeFloat 32
%to_output = OpTypePointer Output %float
%sampler = OpTypeSampler
%to_sampler = OpTypePointer UniformConstant %sampler
%colour = OpVariable %to_output Output
%unused = OpVariable %to_sampler UniformConstant
%nothing = OpTypeFunction %void
%number = OpTypeFunction %float
%shade = OpFunction %float None %number
OpFunctionEnd
%main = OpFunction %void None %nothing
%start = OpLabel
%value = OpFunctionCall %float %shade
OpStore %colour %value
OpReturn
OpFunctionEnd)";

const char callee_text[] = R"(OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpDecorate %shade LinkageAttributes "shade" Export
%float = OpTypeFloat 32
%half = OpConstant %float 0.5
%number = OpTypeFunction %float
%shade = OpFunction %float None %number
%start = OpLabel
OpReturnValue %half
OpFunctionEnd)";

int errors_heard;

void hear(spv_message_level_t level, const char *, const spv_position_t &, const char *message) {
  errors_heard += level <= SPV_MSG_ERROR && *message;
}

bool heard_error() {
  const bool heard = errors_heard > 0;
  errors_heard = 0;
  return heard;
}

bool shows(const Words &binary, const char *part) {
  std::string text;
  ASSERT(spvtools::SpirvTools(env).Disassemble(binary, &text));
  return text.find(part) != std::string::npos;
}

void test_tools(spvtools::SpirvTools &tools, const Words &callee) {
  ASSERT(tools.IsValid() && !spvtools::SpirvTools(SPV_ENV_MAX).IsValid());
  ASSERT(tools.Validate(callee) && shows(callee, "%float_0_5 = OpConstant") && !heard_error());
  Words none;
  ASSERT(!tools.Assemble("OpNoSuchThing", &none) && heard_error());
  ASSERT(!tools.Validate(callee.data(), callee.size() - 1) && heard_error());

  spvtools::ValidatorOptions options;
  ASSERT(tools.Validate(callee.data(), callee.size(), options));
  options.SetUniversalLimit(spv_validator_limit_max_id_bound, 2);
  ASSERT(!tools.Validate(callee.data(), callee.size(), options) && heard_error());

  size_t words = 0;
  const auto on_header = [&](spv_endianness_t, const spv_parsed_header_t &header) {
    words += header.version == 0x10300 ? 5 : 0;
    return SPV_SUCCESS;
  };
  const auto on_instruction = [&](const spv_parsed_instruction_t &instruction) {
    words += instruction.num_words;
    return SPV_SUCCESS;
  };
  ASSERT(tools.Parse(callee, on_header, on_instruction) && words == callee.size());
}

Words test_linker(const Words &caller, const Words &callee) {
  spvtools::Context first(env);
  first.SetMessageConsumer(hear);
  const spvtools::Context context(std::move(first));
  ASSERT(spvValidateBinary(context.CContext(), callee.data(), 3, nullptr) != SPV_SUCCESS &&
         heard_error());

  Words linked;
  ASSERT(spvtools::Link(context, {caller}, &linked) == SPV_ERROR_INVALID_BINARY && heard_error());
  spvtools::LinkerOptions partial, library, highest;
  partial.SetAllowPartialLinkage(true);
  ASSERT(spvtools::Link(context, {caller}, &linked, partial) == SPV_SUCCESS &&
         shows(linked, "Import"));
  library.SetCreateLibrary(true);
  library.SetInFiles({"caller.spv", "callee.spv"});
  ASSERT(spvtools::Link(context, {caller, callee}, &linked, library) == SPV_SUCCESS &&
         shows(linked, "Export"));

  Words older = callee;
  older[1] = 0x10100;
  ASSERT(spvtools::Link(context, {caller, older}, &linked) != SPV_SUCCESS && heard_error());
  highest.SetUseHighestVersion(true);
  ASSERT(spvtools::Link(context, {caller, older}, &linked, highest) == SPV_SUCCESS);
  ASSERT(!shows(linked, "LinkageAttributes") && !heard_error());
  return linked;
}

void test_optimizer(Words binary) {
  spvtools::Optimizer keeping(env), optimizer(env);
  Words kept;
  spvtools::OptimizerOptions with_bindings;
  with_bindings.set_preserve_bindings(true);
  ASSERT(
      keeping.RegisterPerformancePasses().Run(binary.data(), binary.size(), &kept, with_bindings));
  ASSERT(shows(kept, "Binding 5") && shows(kept, "OpName"));

  optimizer.SetMessageConsumer(hear);
  ASSERT(!optimizer.RegisterPassFromFlag("--no-such-pass") && heard_error());
  ASSERT(optimizer.RegisterPassesFromFlags({"-Os", "--scalar-replacement=10"}));
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
      .RegisterPass(spvtools::CreateCompactIdsPass());
  ASSERT_TEXT(optimizer.GetPassNames().back(), "compact-ids");
  ASSERT(!optimizer.Run(binary.data(), binary.size() - 1, &kept) && heard_error());

  spvtools::OptimizerOptions options;
  options.set_validator_options(spvtools::ValidatorOptions());
  ASSERT(optimizer.Run(binary.data(), binary.size(), &binary, options) && !heard_error());
  ASSERT(!shows(binary, "Binding 5") && !shows(binary, "OpName") && shows(binary, "0.5"));
  ASSERT(spvtools::SpirvTools(env).Validate(binary));
}

} /* namespace */

int main() {
  spvtools::SpirvTools tools(env);
  tools.SetMessageConsumer(hear);
  Words caller, callee;
  if (!ASSERT(tools.Assemble(caller_text, &caller) && tools.Assemble(callee_text, &callee)))
    return 1;
  test_tools(tools, callee);
  test_optimizer(test_linker(caller, callee));
  return test_result();
}
