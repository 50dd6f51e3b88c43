#!/bin/sh
# Checks that the stripped shared library in a build folder is under 800 KB.
set -eu
stripped=$(mktemp)
trap 'rm -f "$stripped"' EXIT
strip "$1/libspvkit.so" -o "$stripped"
size=$(wc -c <"$stripped")
echo "the stripped library is $size bytes"
[ "$size" -lt 800000 ] || {
  echo "that is not under 800 KB; see cmake/size.cmake" >&2
  exit 1
}
