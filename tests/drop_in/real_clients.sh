#!/bin/sh
# real_clients.sh BUILD PREFIX
# Runs the programs in PREFIX/bin on the drop-in: first with its library preloaded, and then with its
# libraries in place of theirs. Each must do its job, and show that it was our code that ran.
set -eu
build=$(cd "$1" && pwd)
bin=$2/bin
root=$(cd "$(dirname "$0")/../.." && pwd)
examples=$root/examples
work=$(mktemp -d)
claim='the test starts'
trap '[ -z "$claim" ] || echo "failed: $claim"; rm -rf "$work"' EXIT
cd "$work"

# The loader writes down which library each call is bound to.
preloaded() {
  rm -f bindings.*
  LD_PRELOAD=$build/compat/libSPIRV-Tools-shared.so LD_DEBUG=bindings LD_DEBUG_OUTPUT=bindings "$@"
}
served() { grep -q "to $build/compat/libSPIRV-Tools-shared.so .*symbol .$1'" bindings.*; }

# Whether a file has the message that our own command printed after "error: N: ".
has_our_message() {
  message=$(sed -n '1s/^error: \(line \)\{0,1\}\([0-9]*: \)*//p' ours.txt)
  [ -n "$message" ] && grep -qF -- "$message" "$1"
}

for source in "$examples"/*.spvasm; do
  claim="spirv-as assembles $source the same"
  "$bin/spirv-as" "$source" -o alone.spv
  preloaded "$bin/spirv-as" "$source" -o served.spv
  served spvTextToBinaryWithOptions
  cmp -i 12 alone.spv served.spv # from after the generator's number

  claim="spirv-dis prints $source the same"
  for flags in '' '--raw-id --no-header --offsets' '--comment --nested-indent -o -'; do
    "$bin/spirv-dis" $flags alone.spv >alone.txt
    preloaded "$bin/spirv-dis" $flags alone.spv >served.txt
    served spvBinaryToText
    cmp alone.txt served.txt
  done
done

claim="spirv-as reports a mistake in our words"
echo OpNoSuchThing >wrong.spvasm
"$build/compat/spirv-as" wrong.spvasm 2>ours.txt || true
if preloaded "$bin/spirv-as" wrong.spvasm 2>served.txt; then exit 1; fi
has_our_message served.txt

claim="spirv-dis reports a mistake in our words"
head -c 24 alone.spv >wrong.spv
"$build/compat/spirv-dis" wrong.spv 2>ours.txt || true
if preloaded "$bin/spirv-dis" wrong.spv 2>served.txt; then exit 1; fi
has_our_message served.txt

claim="glslang validates and prints a shader the same"
cat >good.frag <<'GLSL'
#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 colour;
void main() { colour = place.x > 0.5 ? texture(picture, place) : vec4(0.25); }
GLSL
"$bin/glslang" -V --spirv-val --spirv-dis good.frag >alone.txt
preloaded "$bin/glslang" -V --spirv-val --spirv-dis good.frag >served.txt
served spvValidateWithOptions
served spvBinaryToText
grep -q OpImageSampleImplicitLod served.txt
cmp alone.txt served.txt

claim="glslang reports an invalid module in our words"
cat >wrong.frag <<'GLSL'
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 128) float add_as_integers(float a, float b);
layout(location = 0) in float given;
layout(location = 0) out float sum;
void main() { sum = add_as_integers(given, given); }
GLSL
"$bin/glslang" -V wrong.frag -o wrong.spv >/dev/null
"$build/compat/spirv-val" --target-env vulkan1.0 wrong.spv 2>ours.txt || true
preloaded "$bin/glslang" -V --spirv-val wrong.frag >served.txt 2>&1 || true
has_our_message served.txt

"$build/compat/spirv-opt" --help >help.txt
for flag in $("$bin/spirv-opt" --help | sed -n 's/^  \(-[-A-Za-z0-9]*\).*/\1/p'); do
  claim="the stand-in for spirv-opt has $flag"
  grep -qE -e "^  $flag([=, []|\$)" help.txt
done

"$root/tools/swap_libraries.sh" "$build" "$2" swapped
"$bin/spirv-as" --target-env spv1.0 "$root/tests/modules/wasteful.spvasm" -o wasteful.spv
sed 's/%main "main" /%main "other" /' "$root/tests/modules/wasteful.spvasm" >other.spvasm
cat >tint.hlsl <<'HLSL'
Texture2D picture;
SamplerState nearest;
float4 main(float2 place : TEXCOORD) : SV_Target { return picture.Sample(nearest, place); }
HLSL

by_preloading() { program=$1 && shift && preloaded "$bin/$program" "$@"; }
by_swapping() { program=$1 && shift && "swapped/bin/$program" "$@"; }
is_valid() { "$bin/spirv-val" "$1"; }

for way in by_preloading by_swapping; do
  for program in spirv-val spirv-opt spirv-link spirv-as spirv-dis; do
    claim="$way, $program gives its help and our version"
    $way $program --help | grep -qi usage
    $way $program --version 2>&1 | grep -q spvkit
  done

  claim="$way, spirv-val judges modules"
  $way spirv-val --target-env vulkan1.0 wasteful.spv
  if $way spirv-val --max-id-bound 3 wasteful.spv 2>served.txt; then exit 1; fi
  if $way spirv-val --target-env vulkan1.0 wrong.spv 2>served.txt; then exit 1; fi
  has_our_message served.txt

  claim="$way, spirv-opt gives what the stand-in gives"
  for flags in -O '-Os --preserve-bindings' '--legalize-hlsl --preserve-interface' \
    '--strip-debug --compact-ids --validate-after-all' '--scalar-replacement=5 --eliminate-dead-functions'; do
    "$build/compat/spirv-opt" $flags wasteful.spv -o ours.spv
    $way spirv-opt $flags wasteful.spv -o served.spv
    cmp ours.spv served.spv
    is_valid served.spv
  done

  claim="$way, spirv-as, spirv-link and spirv-dis work together"
  (echo '; Version: 1.0' && cat other.spvasm) | $way spirv-as - -o other.spv
  $way spirv-link wasteful.spv other.spv -o linked.spv
  is_valid linked.spv
  [ "$($way spirv-dis linked.spv | grep -c OpEntryPoint)" = 2 ]
  if $way spirv-link wasteful.spv wasteful.spv -o linked.spv 2>served.txt; then exit 1; fi
  grep -q main served.txt

  claim="$way, glslang and glslc optimize and strip"
  for command in 'glslang -V -g0 good.frag' 'glslang -V -Os -g0 --spirv-val good.frag' \
    'glslang -V -D -e main -S frag -g0 tint.hlsl' 'glslc -O good.frag' 'glslc -Os -fshader-stage=frag tint.hlsl'; do
    $way $command -o compiled.spv >printed.txt
    is_valid compiled.spv
    "$bin/spirv-dis" compiled.spv >served.txt
    grep -q OpImageSample served.txt
    if grep -q OpName served.txt; then exit 1; fi
  done
done

claim=
echo "glslang, glslc and the commands of SPIRV-Tools run on the drop-in's libraries"
