#!/bin/sh
# real_clients.sh BUILD PREFIX
# Preloads the drop-in library under the spirv-dis, spirv-as and glslang in PREFIX/bin. Each must
# give what it gives alone, and each must show that it was our code that ran.
set -eu
build=$(cd "$1" && pwd)
bin=$2/bin
examples=$(cd "$(dirname "$0")/../../examples" && pwd)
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

claim=
echo "spirv-as, spirv-dis and glslang run on the drop-in library"
