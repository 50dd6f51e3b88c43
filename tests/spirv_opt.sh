#!/bin/sh
# The stand-in for spirv-opt, as build scripts run it. Takes the build folder.
. "$(dirname "$0")/support/expect.sh"
[ -x "$build/compat/spirv-opt" ] || exit 77

spirv-as --target-env spv1.0 "$modules/wasteful.spvasm" -o in.spv || exit 1
sed 's/OpStore %colour %value/OpStore %colour %helper/' "$modules/wasteful.spvasm" |
  spirv-as --target-env spv1.0 -o bad.spv || exit 1

# after KEPT GONE FLAG...: the flags keep one pattern and remove the other.
after() {
  kept=$1 gone=$2
  shift 2
  expect 0 '' spirv-opt "$@" in.spv -o out.spv
  holds shows out.spv "$kept"
  holds lacks out.spv "$gone"
}

# calls COUNT FLAG...: the flags take so many calls of the library.
calls() {
  count=$1
  shift
  expect 0 CPU spirv-opt --time-report "$@" in.spv -o out.spv
  holds [ "$(grep -c CPU out)" -eq "$count" ]
}

"$root/tools/describe_passes.sh" "$build" | diff "$root/docs/spirv-opt.md" - >out ||
  holds [ "docs/spirv-opt.md is out of date" = "run 'make docs'" ]
for command in "$root"/compat/commands/spirv-*.c; do
  expect 0 '^SPIRV-Tools v2026\.4.*spvkit v[0-9]' "$(basename "$command" .c)" --version
done
expect 0 '^digraph' spirv-cfg in.spv
expect 1 'absent.spv' spirv-cfg absent.spv
expect 1 '^  note: line [0-9]*: %helper is defined' spirv-val bad.spv

expect 1 'with -o' spirv-opt -O in.spv
expect 1 'unknown option' spirv-opt --no-such-pass in.spv -o out.spv
expect 1 'expected --ccp, not --ccp=1' spirv-opt --ccp=1 in.spv -o out.spv
expect 1 'expected --scalar' spirv-opt --scalar-replacement=many in.spv -o out.spv
expect 1 'expected --set-spec' spirv-opt --set-spec-const-default-value 7=1 in.spv -o out.spv
expect 1 'needs a value' spirv-opt in.spv -o out.spv --loop-fusion
expect 0 'warning: .*--loop-fusion does nothing' spirv-opt --loop-fusion 4 in.spv -o out.spv

echo precious >old.spv
expect 1 '^error: line [1-9]' spirv-opt -O bad.spv -o old.spv
expect 1 '^error: ' spirv-opt --strip-debug --target-env=opencl2.0 in.spv -o old.spv
expect 1 'id bound' spirv-opt --skip-validation --max-id-bound=5 in.spv -o old.spv
expect 1 '^error: ' spirv-opt --skip-validation --validate-after-all --target-env opencl2.0 in.spv -o old.spv
holds grep -q precious old.spv
expect 0 '' spirv-opt --skip-validation --target-env opencl2.0 in.spv -o old.spv
holds cmp in.spv old.spv

after 'Binding 5' OpName --strip-debug
holds [ "$(grep -c ' OpFunction ' out)" -eq 3 ]
after 'Binding 5' uncalled --eliminate-dead-functions
after 'Location 3' 'Binding 5' --eliminate-dead-variables
after 'SpecId 7' 'Location 3' --eliminate-dead-code-aggressive
after 'Location 3' 'Binding 5' -O --preserve-interface
after 'Binding 5' 'SpecId 8' --preserve-bindings -Os
after 'SpecId 8' uncalled --legalize-hlsl --preserve-spec-constants --target-env vulkan1.0spv1.0
expect 0 '; The module before -O' spirv-opt --print-all -O in.spv -o out.spv
spirv-opt -O -o - <in.spv >piped.spv
holds cmp out.spv piped.spv

after 'uncalled' 'OpFunctionCall' --inline-entry-points-exhaustive
after 'OpSpecConstant %float 5' 'OpSpecConstant %float 2' --set-spec-const-default-value '99:1 7:4  7:5'
after 'OpSpecConstant %float 1$' 'OpSpecConstant %float 2' '--set-spec-const-default-value=7:!0x3F800000'
after '%gain = OpConstant %float 5' SpecId --set-spec-const-default-value 7:5 --freeze-spec-const
after '%gain = OpConstant %float 2' SpecId --freeze-spec-const --set-spec-const-default-value 7:5
expect 1 "which 'x' is not" spirv-opt --set-spec-const-default-value 7:x in.spv -o out.spv
expect 1 '^error' spirv-opt --set-spec-const-default-value '7:!x' in.spv -o out.spv

# Each flag that needs no argument gives a valid module.
flags=$(spirv-opt --help | sed -n -e '1,/^Passes:/d' -e '/^$/q' -e 's/\[.*//' -e '/^  -[^=]*$/p')
holds [ "$(echo "$flags" | wc -l)" -gt 70 ]
for flag in $flags; do
  holds spirv-opt --validate-after-all "$flag" in.spv -o out.spv 2>out
done

calls 1 --merge-return --ssa-rewrite --scalar-replacement=0 -O --ccp --eliminate-dead-code-aggressive
calls 1 --strip-debug --compact-ids
calls 2 --eliminate-dead-code-aggressive --ccp --eliminate-dead-branches
calls 3 --ccp --strip-debug --vector-dce

# A file of flags, as an editor on Windows saves it.
printf '\357\273\277# lean\r\n--eliminate-dead-functions\t--strip-debug # -O\r\n' >flags.cfg
after 'Binding 5' OpName -Oconfig=flags.cfg
holds [ "$(grep -c ' OpFunction ' out)" -eq 2 ]
echo -Oconfig=loop.cfg >loop.cfg
expect 1 'cannot stand in a file' spirv-opt -Oconfig=loop.cfg in.spv -o out.spv
printf '\377\376-\0O\0' >wide.cfg
expect 1 'not UTF-8' spirv-opt -Oconfig=wide.cfg in.spv -o out.spv

[ $failures = 0 ]
