#!/bin/sh
# score_stages.sh BUILD SHARED: tries whole pipelines, and the edits of stages, on a sample of the corpus.
# With ALL=1 in the environment it takes the whole corpus and draws every pair, which takes about ten minutes.
set -eu
build=$1 shared=$2 here=$(dirname "$0")
modules=20 pairs=30
if [ -n "${ALL:-}" ]; then modules=1 pairs=1; fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xf "$shared/corpus/real.tar.xz" -C "$scratch"
"$here/compare_stages.py" --every $modules "$build" "$("$shared/tools/reference")" "$scratch"
"$here/../draw/score_pairs.py" --draw $pairs "$build" "$(find "$scratch" -type d -name willems)"
