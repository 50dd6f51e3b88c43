#!/bin/sh
# score_linking.sh BUILD REFERENCE ARCHIVE: tries link and reduce on an archive of real modules.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xf "$3" -C "$scratch"
"$(dirname "$0")/compare_link.py" "$1" "$2" "$scratch"
"$(dirname "$0")/compare_reduce.py" "$1" "$2" "$scratch"
