#!/bin/sh
# score_resources.sh BUILD SHARED: runs legalized programs, and holds the flags that change resources
# against SPIRV-Tools, on a sample. With ALL=1 in the environment it takes everything.
set -eu
build=$1 shared=$2
programs=40 modules='*willems/*.spv' every=5
if [ -n "${ALL:-}" ]; then programs=500 modules='*.spv' every=1; fi

"$shared/tools/behave" "$build" --kind hlsl --random $programs --size 12

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xf "$shared/corpus/real.tar.xz" -C "$scratch" --wildcards "$modules"
"$(dirname "$0")/compare_resources.py" "$build" "$("$shared/tools/reference")" "$scratch" --every $every
