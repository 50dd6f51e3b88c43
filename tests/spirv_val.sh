#!/bin/sh
# The flags and exit codes of the stand-in for spirv-val. Takes the build folder.
set -eu
compat=$(cd "$1/compat" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
  wanted=$1
  shift
  status=0
  "$compat/spirv-val" "$@" >output 2>&1 </dev/null || status=$?
  [ "$status" = "$wanted" ] && return
  echo "spirv-val $*: exit $status, not $wanted" >&2
  cat output >&2
  exit 1
}

"$compat/spirv-as" --target-env spv1.4 -o shader.spv - <<'END'
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main"
%void = OpTypeVoid
%float = OpTypeFloat 32
%pair = OpTypeStruct %float %float
%fn = OpTypeFunction %void
%main = OpFunction %void None %fn
%start = OpLabel
OpReturn
OpFunctionEnd
END

expect 0 shader.spv
expect 0 --help
expect 0 --version
expect 0 --target-env vulkan1.1spv1.4 shader.spv
expect 1 --target-env vulkan1.1 shader.spv
expect 0 --target-env vulkan1.2spv1.5 shader.spv
expect 1 --target-env vulkan1.1spv1.5 shader.spv
expect 1 --target-env vulkan shader.spv
expect 1 shader.spv --target-env
expect 0 --max-struct-members 2 shader.spv
expect 1 --max-struct-members 1 shader.spv
expect 1 --no-such-flag shader.spv
expect 1 shader.spv shader.spv
expect 1 missing.spv
expect 1 -
