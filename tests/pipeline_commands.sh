#!/bin/sh
# spvkit pipeline, reflect, specialize, requires and cfg as their users run them. Takes the build folder.
set -u
PATH=$(cd "$1" && pwd):$PATH
modules=$(cd "$(dirname "$0")/modules" && pwd)
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 2
. "$modules/../expect.inc"

cp "$modules/stages.spvasm" "$modules/constructs.spvasm" .
spvkit as stages.spvasm -o stages.spv || exit 1

for command in pipeline requires cfg; do
  expect 0 Examples: $command --help
  expect 2 'name a file' $command
  expect 2 absent.spv $command absent.spv
done

expect 1 pipeline-stage-repeated pipeline stages.spv
expect 0 'Fragment  *main' pipeline --entry main stages.spv
expect 1 'stages.spvasm:[0-9]' pipeline --entry Vertex:main stages.spv --entry arrays stages.spvasm
expect 0 arrays pipeline --entry Vertex:main --entry arrays stages.spv --spec COUNT=2
expect 0 arrays pipeline --spec 5=2 --entry Vertex:main stages.spv --entry arrays stages.spvasm
expect 0 pipeline-output-wider pipeline --entry main stages.spv
expect 0 '"findings": \[\]' pipeline --format json --maintenance4 --entry main stages.spv
expect 1 '^{"valid": false' pipeline --format json stages.spv
expect 1 '"ruleId": "pipeline-stage-repeated"' pipeline --format sarif stages.spv
expect 2 'no file has' pipeline --spec OTHER=2 stages.spv
expect 2 COUNT pipeline --spec COUNT=half stages.spv
expect 2 "no entry point is named 'Geometry:main'" pipeline --entry Geometry:main stages.spv
expect 2 'goes before' pipeline stages.spv --entry main
dd if=stages.spv of=cut.spv bs=30 count=1 2>/dev/null
expect 1 '^{"file": "cut.spv", "valid": false.*"error": "' pipeline --format json stages.spv cut.spv
expect 1 '^{"valid": false' pipeline --format json cut.spv
expect 2 toolExecutionNotifications pipeline --format sarif absent.spv

cp "$modules/resources.spvasm" "$modules/variants.spvasm" .
expect 0 '"bindings": \[{"set": 0, "binding": 1, .*"push_constants": \[\]' \
  pipeline --format json --entry plain variants.spvasm
expect 0 '"bindings": \[{"set": 0, "binding": 0, .*"binding": 1, .*"push_constants": \[{' \
  pipeline --format json --all-bindings --entry plain variants.spvasm
expect 0 'warning.pipeline-binding-type' pipeline --all-bindings --entry plain variants.spvasm
expect 0 Vertex pipeline --shader-objects --entry main stages.spv

mkdir folder && cp stages.spv folder/a.spv && cp stages.spv folder/b.spv
expect 0 '^File: folder/b.spv' reflect folder
expect 0 '^{"file": "resources.spvasm"' reflect --format json --spec COUNT=2 stages.spv resources.spvasm
expect 1 '^{"file": "stages.spv", "source"' reflect --format json cut.spv stages.spv
expect 1 '^{"file": "cut.spv".*"error": "' reflect --format json cut.spv stages.spv
expect 2 'no file has' reflect --spec OTHER=2 folder
expect 1 'must be at least 1' reflect --spec COUNT=0 stages.spv
expect 0 '"entry_points": \[{"name": "arrays"' reflect --format json --entry arrays stages.spv
expect 2 "no entry point is named 'absent'" reflect --entry absent stages.spv
expect 0 '' specialize --spec 0=2 variants.spvasm -o -
expect 1 'as specialized, the module is invalid' specialize --spec 0=3 variants.spvasm -o -

expect 0 shaderInt64 requires stages.spvasm
expect 0 '"vulkan_version": "1.1"' requires --format json stages.spvasm
expect 1 shaderInt64 requires --vulkan 1.3 stages.spvasm
expect 1 'SPIR-V 1.3' requires --has shaderInt64 stages.spvasm
expect 0 'Vulkan 1.1' requires --vulkan 1.1.130 --has shaderInt64 stages.spvasm
expect 1 "depends on 'shaderint64'" requires --vulkan 1.1 --has shaderint64 stages.spvasm
expect 1 'not part of Vulkan' requires constructs.spvasm
expect 2 'such as 1.2' requires --vulkan 12 stages.spvasm

expect 0 'label="loop"' cfg constructs.spvasm
expect 0 OpLoopMerge cfg --function start --instructions constructs.spvasm
spvkit cfg constructs.spvasm >printed.dot
spvkit cfg constructs.spvasm -o written.dot
expect 2 'no function' cfg --function absent constructs.spvasm -o written.dot
cmp printed.dot written.dot || failures=$((failures + 1))

[ "$failures" = 0 ]
