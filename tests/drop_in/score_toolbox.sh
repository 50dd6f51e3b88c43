#!/bin/sh
# score_toolbox.sh BUILD REFERENCE ARCHIVE: tries diff and lint on an archive of real modules.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xf "$3" -C "$scratch"
"$(dirname "$0")/compare_lint.py" "$1" "$2" "$scratch"
edits=$(cd "$1" && pwd)/tests/test_diff_edits
cd "$scratch"
# A glob is sorted, which makes the edits the same in each run.
"$edits" ./*/*.spv
