#!/bin/sh
# score_optimizer.sh BUILD SHARED: whether -O is valid, no larger than that of SPIRV-Tools, and
# computes the same on Mesa.
set -eu
build=$1 tools=$2/tools

"$tools/weigh" "$build"
"$tools/behave" "$build"
"$tools/behave" "$build" --traps "$2/reports/optimizer"
"$tools/behave" "$build" --random 200 --seed 1
"$tools/behave" "$build" --kind hlsl --random 20 --seed 1
