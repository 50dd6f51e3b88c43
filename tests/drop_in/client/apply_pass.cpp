/* apply_pass NAME FOLDER: reads lines of a number and a path, runs one pass on each such module,
 * and writes the result to the folder under its number. */
#include <fstream>
#include <iostream>
#include <map>
#include <spirv-tools/optimizer.hpp>

using namespace spvtools;

int main(int argc, char **argv) {
  const std::map<std::string, Optimizer::PassToken (*)()> passes = {
      {"members", CreateEliminateDeadMembersPass},
      {"inputs", CreateEliminateDeadInputComponentsPass},
      {"vertex-inputs", CreateEliminateDeadInputComponentsSafePass},
      {"outputs", CreateEliminateDeadOutputComponentsPass},
      {"split", CreateInterfaceVariableScalarReplacementPass},
      {"half", CreateConvertRelaxedToHalfPass},
      {"memory-model", CreateUpgradeMemoryModelPass},
      {"amd", CreateAmdExtToKhrPass},
      {"untyped", CreateConvertToUntypedPass}};
  if (argc != 3 || !passes.count(argv[1])) return 2;
  std::string number, path;
  while (std::cin >> number >> std::ws && std::getline(std::cin, path)) {
    std::cout << number << std::endl; /* so that a crash can be stepped over */
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    std::vector<uint32_t> words(static_cast<size_t>(file.tellg()) / 4), result;
    file.seekg(0).read(reinterpret_cast<char *>(words.data()), std::streamsize(4 * words.size()));
    Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
    optimizer.SetMessageConsumer(
        [](spv_message_level_t, const char *, const spv_position_t &, const char *) {});
    optimizer.RegisterPass(passes.at(argv[1])());
    if (!optimizer.Run(words.data(), words.size(), &result)) continue;
    std::ofstream(argv[2] + ("/" + number + ".spv"), std::ios::binary)
        .write(reinterpret_cast<const char *>(result.data()), std::streamsize(4 * result.size()));
  }
}
