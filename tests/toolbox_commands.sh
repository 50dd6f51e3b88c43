#!/bin/sh
# spvkit sources, diff and lint, and their stand-ins, as users run them. Takes the build folder.
. "$(dirname "$0")/support/expect.sh"
mkdir -p deep/work && cd deep/work || exit 2

spvkit as "$modules/sources.spvasm" -o sources.spv || exit 1
printf '#version 450\nvoid main() {}\n' >main.comp

expect 0 Examples: spvkit sources --help
expect 2 'name a file' spvkit sources
expect 2 absent.spv spvkit sources absent.spv
expect 0 ' 28  shaders/main.comp' spvkit sources sources.spv
expect 0 'no text  absent.h' spvkit sources sources.spv
expect 0 'embeds no source' spvkit sources "$modules/constructs.spvasm"
expect 0 version spvkit sources --print shaders/main.comp sources.spv
holds cmp out main.comp
expect 2 'embeds no file' spvkit sources --print absent.h sources.spv
expect 2 'not both' spvkit sources --print a -o b sources.spv
expect 0 '^new/folder/common.h$' spvkit sources -o new/folder/ sources.spv
holds cmp new/folder/shaders/main.comp main.comp
holds [ "$(find "$scratch" -name '*.h')" = "$scratch/deep/work/new/folder/common.h" ]
rm new/folder/shaders/main.comp
echo mine >new/folder/common.h
expect 2 'the file exists' spvkit sources -o new/folder sources.spv
holds grep -q mine new/folder/common.h
holds [ ! -e new/folder/shaders/main.comp ]
expect 0 common.h spvkit sources --force -o new/folder sources.spv
holds grep -q common new/folder/common.h
expect 0 '^flat/main.comp$' spvkit sources --flat -o flat sources.spv
mkdir linked elsewhere
if ln -s ../elsewhere linked/shaders && [ -L linked/shaders ]; then
  expect 2 'a link' spvkit sources --force -o linked sources.spv
  rm linked/shaders
  ln -s ../main.comp linked/common.h
  expect 2 'a link' spvkit sources --force -o linked sources.spv
  holds grep -q version main.comp
  holds rmdir elsewhere
fi

if [ -x "$build/compat/spirv-objdump" ]; then
  expect 0 '^shaders/main.comp:$' spirv-objdump --source sources.spv
  holds [ "$(sed -n 3p out)" = 'void main() {}' ]
  expect 0 '^absent.h$' spirv-objdump --source --list sources.spv
  expect 0 dumped/main.comp spirv-objdump --source --outdir dumped sources.spv
  expect 1 exists spirv-objdump --source --outdir dumped sources.spv
  expect 0 dumped/common.h spirv-objdump --source --outdir=dumped -f sources.spv
  expect 1 supported spirv-objdump --entrypoint sources.spv
fi

cp "$modules/tinted.spvasm" old.spvasm
spvkit as old.spvasm -o old.spv || exit 1
sed s/OpFAdd/OpFSub/ old.spvasm >code.spvasm
sed 's/Offset 16/Offset 32/' old.spvasm >layout.spvasm

expect 0 Examples: spvkit diff --help
expect 2 'two files' spvkit diff old.spv
expect 2 'not more' spvkit diff old.spv old.spv old.spv
expect 2 'standard input' spvkit diff - -
expect 2 absent.spv spvkit diff old.spv absent.spv
expect 2 main.comp spvkit diff main.comp old.spv
expect 0 '' spvkit diff old.spv old.spvasm
expect 1 '^+.* = OpFSub' spvkit diff -U 0 old.spv code.spvasm
holds [ "$(wc -l <out)" -eq 5 ]
expect 1 '\[32m+' spvkit diff --color old.spv code.spvasm
expect 1 '' spvkit diff -q old.spv code.spvasm
expect 0 '' spvkit diff --interface old.spv code.spvasm
expect 1 '^+.*offset 32: vec4' spvkit diff --interface old.spv layout.spvasm

if [ -x "$build/compat/spirv-diff" ]; then
  expect 0 '^+         %[0-9]* = OpFSub' spirv-diff old.spv code.spvasm
  holds grep -q '^ ; Bound: ' out
  expect 0 '^ OpCapability' spirv-diff --no-header --no-indent --ignore-location old.spv old.spv
  expect 0 '^   1 ->    1 \[Function]' spirv-diff --with-id-map --ignore-set-binding old.spv old.spv
  expect 1 'two files' spirv-diff old.spv
  expect 1 absent.spv spirv-diff old.spv absent.spv
fi

cp "$modules/../lint/discards.spvasm" .
mkdir shaders
spvkit as discards.spvasm -o shaders/discards.spv || exit 1
cp old.spv shaders

expect 0 Examples: spvkit lint --help
expect 2 'name a file' spvkit lint
expect 0 '' spvkit lint --fail old.spv
expect 0 'discards.spvasm:[0-9]' spvkit lint discards.spvasm
expect 1 'cutout.frag:4' spvkit lint --fail shaders
expect 0 '' spvkit lint --fail --disable lint-derivative-after-discard shaders
expect 2 'none of the lint- rules' spvkit lint --disable result-type shaders
expect 2 'none of the lint- rules' spvkit lint --disable nothing shaders
expect 0 '"rule": "lint-derivative-after-discard"' spvkit lint --format json shaders
holds [ "$(wc -l <out)" -eq 2 ]
expect 0 '"ruleId": "lint-derivative-after-discard"' spvkit lint --format sarif shaders
expect 2 'warning\[lint-' spvkit lint absent.spv shaders
expect 1 'main.comp: error' spvkit lint main.comp
sed s/OpKill/OpKil/ discards.spvasm >typo.spvasm
expect 1 'typo.spvasm:[0-9]' spvkit lint typo.spvasm
expect 0 quad spvkit explain lint-divergent-derivative

if [ -x "$build/compat/spirv-lint" ]; then
  expect 0 '^warning: line 4: OpDPdx' spirv-lint shaders/discards.spv
  expect 0 '' spirv-lint old.spv
  expect 1 absent.spv spirv-lint absent.spv
fi

[ "$failures" = 0 ]
