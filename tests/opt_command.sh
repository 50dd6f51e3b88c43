#!/bin/sh
# spvkit opt as users run it. Takes the build folder.
. "$(dirname "$0")/support/expect.sh"

cp "$modules/wasteful.spvasm" in.spvasm
spvkit as --target-env spv1.0 in.spvasm -o in.spv || exit 1
sed 's/OpStore %colour %value/OpStore %colour %helper/' in.spvasm >bad.spvasm
spvkit as --target-env spv1.0 bad.spvasm -o bad.spv || exit 1

# keeps PATTERN FLAG: the pattern survives with the flag, and only with it.
keeps() {
  expect 0 '' spvkit opt "$2" in.spv -o kept.spv
  holds shows kept.spv "$1"
  holds lacks plain.spv "$1"
}

expect 0 Examples: spvkit opt --help
expect 2 'name a file' spvkit opt -o x.spv
expect 2 'unknown option' spvkit opt -O3 in.spv -o x.spv
expect 2 absent.spv spvkit opt absent.spv -o x.spv
expect 2 'cannot write absent/x.spv' spvkit opt in.spv -o absent/x.spv
expect 2 'takes standard output' spvkit opt --format json in.spv -o -

expect 0 '' spvkit opt in.spv -o plain.spv
holds lacks plain.spv uncalled
expect 0 '' spvkit val --target-env vulkan1.0 plain.spv
spvkit opt -O - <in.spv >piped.spv
holds cmp plain.spv piped.spv
expect 0 '' spvkit opt -Os --legalize in.spv -o small.spv
expect 0 'vulkan1.0' spvkit opt --target-env auto in.spv -o small.spv
keeps 'Binding 5' --keep-bindings
keeps 'Location 3' --keep-interface
keeps 'SpecId 8' --keep-spec-constants
keeps "$(spvkit dis in.spv | grep Bound)" --keep-ids

expect 0 '' spvkit opt --spec gain=4 in.spv -o set.spv
holds shows set.spv 'OpSpecConstant %float 4'
expect 0 '' spvkit opt --spec 7=4 --freeze in.spv -o set.spv
holds shows set.spv 'OpConstant %float 4'
holds lacks set.spv SpecId

# Bad input leaves the output alone.
echo precious >old.spv
expect 1 'bad.spv: error\[' spvkit opt bad.spv -o old.spv
expect 1 '--> bad.spvasm:' spvkit opt --target-env spv1.0 bad.spvasm -o old.spv
echo OpNoSuchThing >typo.spvasm
expect 1 'expected an opcode' spvkit opt --no-validate typo.spvasm -o old.spv
expect 1 'error' spvkit opt --target-env opencl2.0 in.spv -o old.spv
expect 1 'error' spvkit opt --max-id-bound 3 in.spv -o old.spv
expect 2 'specialization-setting' spvkit opt --spec 99=1 in.spv -o old.spv
holds grep -q precious old.spv
expect 0 '' spvkit opt --max-id-bound 3 --no-validate in.spv -o old.spv
holds cmp plain.spv old.spv

after=$(($(wc -c <plain.spv)))
expect 0 "^in.spv: from [0-9]* to $after bytes" spvkit opt --report in.spv -o x.spv
expect 0 "^{\"bytes_before\": [0-9]*, \"bytes_after\": $after, \"done\": {.*}, \"file\": \"in.spv\"" \
  spvkit opt --report --format json in.spv -o x.spv
expect 0 '^ *1 calls-inlined$' spvkit opt --report in.spv -o x.spv
expect 0 '"calls-inlined": 1' spvkit opt --report --format json in.spv -o x.spv
expect 1 '^{"file": "bad.spv", "valid": false' spvkit opt --report --format json bad.spv -o x.spv

# A call that stays is told of once, though its caller is copied twice.
cat >kept.spvasm <<'END'
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
OpExecutionMode %main OriginUpperLeft
%void = OpTypeVoid
%action = OpTypeFunction %void
%kept = OpFunction %void DontInline %action
%1 = OpLabel
OpKill
OpFunctionEnd
%copied = OpFunction %void None %action
%2 = OpLabel
%3 = OpFunctionCall %void %kept
OpReturn
OpFunctionEnd
%main = OpFunction %void None %action
%4 = OpLabel
%5 = OpFunctionCall %void %copied
%6 = OpFunctionCall %void %copied
OpReturn
OpFunctionEnd
END
holds [ "$(spvkit opt --report kept.spvasm -o x.spv 2>&1 | grep -c optimize-call-kept)" = 1 ]

# Many files.
mkdir -p tree/deep/er empty
for name in a deep/a deep/er/b; do cp in.spv tree/$name.spv; done
expect 0 '^3 files: 3 optimized, 0 invalid$' spvkit opt tree -o made/here
for name in a deep/a deep/er/b; do holds cmp plain.spv made/here/$name.spv; done
expect 1 '^5 files: 4 optimized, 1 invalid$' spvkit opt --target-env spv1.0 -j 2 bad.spv tree/ in.spvasm -o mixed
holds cmp plain.spv mixed/in.spv
holds [ ! -e mixed/bad.spv ]
expect 0 '' spvkit opt tree/deep/er/b.spv -o empty
holds cmp plain.spv empty/b.spv
expect 0 '' spvkit opt in.spv -o fresh/
holds cmp plain.spv fresh/in.spv
expect 2 "both be named 'a.spv'" spvkit opt tree/a.spv tree/deep/a.spv -o clash
holds [ ! -e clash ]
expect 2 'name a folder' spvkit opt tree
expect 2 'has no name' spvkit opt in.spv - -o clash
expect 2 '3 not optimized' spvkit opt tree -o in.spv
expect 0 '3 optimized' spvkit opt tree -o tree
holds cmp plain.spv tree/deep/a.spv

[ $failures = 0 ]
