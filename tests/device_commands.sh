#!/bin/sh
# val, requires and pipeline with devices, as their users run them. Takes the build folder.
set -u
PATH=$(cd "$1" && pwd):$PATH
tests=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 2
. "$tests/expect.inc"

# compute NAME CAPABILITY WIDTH
compute() {
  echo "OpCapability Shader OpCapability $2 OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main \"main\" OpExecutionMode %main LocalSize $3 1 1
        %void = OpTypeVoid %fn = OpTypeFunction %void
        %main = OpFunction %void None %fn %start = OpLabel OpReturn OpFunctionEnd" |
    spvkit as --target-env vulkan1.0 - -o "$1"
}
mkdir shaders
compute shaders/wide.spv Matrix 256
compute shaders/long.spv Int64 1
compute shaders/small.spv Int8 1
compute empty.spv Matrix 0

expect 0 'maxComputeWorkGroupInvocations >= 256' requires shaders
expect 0 'in shaders/long.spv, instruction 2: OpCapability Int64' requires shaders
expect 0 '"figure": 256' requires --format json shaders/wide.spv
for command in val requires pipeline; do
  expect 1 'vulkan1.3 has 128' $command --device vulkan1.3 shaders/wide.spv
  expect 1 '^2 errors  *runs  *shaders/wide.spv' \
    $command --device vulkan1.0 --device VP_KHR_roadmap_2022 shaders/wide.spv
  expect 1 '"chosen_env": "vulkan1.4"' \
    $command --format json --device vulkan1.0 --device vulkan1.4 shaders/wide.spv
  expect 2 'one of these: vulkan1.0 .* VP_KHR_roadmap_2026' $command --device vulcan shaders/wide.spv
done
expect 0 '"valid": true' val --format json --device vulkan1.0 --has shaderInt64 shaders/long.spv
expect 1 "did you mean 'shaderInt64'" val --device vulkan1.0 --has shaderint64 shaders/long.spv
expect 1 "'wideLines', though Vulkan has it" val --device vulkan1.0 --has wideLines shaders/long.spv
expect 2 "'many' is no value" val --has maxTexelOffset=many shaders/long.spv
expect 2 'cannot go with it' val --device vulkan1.0 --target-env vulkan1.1 shaders
expect 2 'for one device' val --format sarif --device vulkan1.0 --device vulkan1.1 shaders
expect 0 device-workgroup-memory explain 06530
expect 0 'depends on whether invocations agree' explain VUID-RuntimeSpirv-None-04745

# A limit that nobody gave fails nothing. An invalid module passes on no device.
expect 0 'not guaranteed' requires --vulkan 1.1 shaders/wide.spv
expect 1 '>= 256' requires --vulkan 1.1 --has maxComputeWorkGroupInvocations=255 shaders/wide.spv
expect 1 workgroup-size-zero requires --vulkan 1.1 empty.spv
expect 0 'no feature makes it valid' requires empty.spv

cat >profiles.json <<'END'
{"capabilities": {
  "base": {"properties": {"VkPhysicalDeviceProperties": {"deviceName": "phone", "limits": {
    "maxComputeWorkGroupInvocations": 256, "maxComputeWorkGroupSize": [256, 1, 1],
    "sparseAddressSpaceSize": 18446744073709551615}}}},
  "long": {"features": {"VkPhysicalDeviceFeatures": {"shaderInt64": true, "wideLines": true}}},
  "small": {"extensions": {"VK_KHR_shader_float16_int8": 1},
            "features": {"VkPhysicalDeviceFeatures": {"shaderInt64": true},
                         "VkPhysicalDeviceFloat16Int8FeaturesKHR": {"shaderInt8": true}}},
  "typo": {"features": {"VkPhysicalDeviceFeatures": {"shaderint64": true}}},
  "wrong": {"features": {"VkPhysicalDeviceFeatures": {"shaderInt64": "yes"}}}},
 "profiles": {
  "VP_BASE": {"api-version": "1.0.68", "capabilities": ["base"], "profiles": ["VP_EITHER"]},
  "VP_EITHER": {"api-version": "1.1.0", "capabilities": [["long", "small"]], "profiles": ["VP_BASE"]},
  "VP_ROADMAP": {"api-version": "1.3.0", "profiles": ["VP_KHR_roadmap_2024"]},
  "VP_TYPO": {"api-version": "1.0.0", "capabilities": ["typo"]},
  "VP_WRONG": {"api-version": "1.0.0", "capabilities": ["wrong"]},
  "VP_LOST": {"api-version": "1.0.0", "capabilities": ["lost"]},
  "VP_ORPHAN": {"api-version": "1.0.0", "profiles": ["VP_ELSEWHERE"]}}}
END
if spvkit val --device profiles.json shaders 2>&1 | grep -q 'without Jansson'; then
  exit $((failures > 0))
fi
expect 2 'profiles.json#VP_EITHER' val --device profiles.json shaders
expect 1 '2 valid, 1 invalid' val --device 'profiles.json#VP_EITHER' shaders
expect 1 'Int8 needs' val --device 'profiles.json#VP_BASE' shaders
expect 0 '2 valid' val --device 'profiles.json#VP_ROADMAP' shaders/wide.spv shaders/small.spv
expect 1 "did you mean 'shaderInt64'" val --device 'profiles.json#VP_TYPO' shaders
expect 2 "shaderInt64' must be true or false" val --device 'profiles.json#VP_WRONG' shaders
expect 2 "'lost' is not among" val --device 'profiles.json#VP_LOST' shaders
expect 2 "'VP_ELSEWHERE' is required" val --device 'profiles.json#VP_ORPHAN' shaders
printf '{\n"profiles": {,}}' >broken.json
expect 2 'broken.json:2:14: error' val --device broken.json shaders
printf '[]' >list.json
expect 2 'no Vulkan Profiles file' val --device list.json shaders
printf '\377\376{\000}\000' >wide.json
expect 2 'UTF-16' val --device wide.json shaders

# What requires writes is a device on which the same shaders run, however an editor saves it.
printf '\357\273\277' >own.json
spvkit requires --profile VP_OWN shaders >>own.json
expect 0 '3 valid' val --device own.json shaders
expect 1 'has 255' val --device own.json --has maxComputeWorkGroupInvocations=255 shaders
exit $((failures > 0))
