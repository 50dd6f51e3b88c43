#!/bin/sh
# Checks that the stripped shared library in a build folder is under 2 MB, and that a statically
# linked program that only validates carries nothing that changes modules, and no device tables.
set -eu
root=$(dirname "$0")/../..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

strip "$1/libspvkit.so" -o "$scratch/stripped"
size=$(wc -c <"$scratch/stripped")
echo "the stripped library is $size bytes"
[ "$size" -lt 2000000 ] || {
  echo "that is not under 2 MB" >&2
  exit 1
}

cat >"$scratch/validate.c" <<'END'
#include <spvkit/validate.h>
int main(void) { return spvk_validate("", 0, NULL, NULL) != SPVK_INVALID; }
END
"${CC:-cc}" -I"$root/include" "$scratch/validate.c" "$1/libspvkit.a" -o "$scratch/validate"
"$scratch/validate"
if nm "$scratch/validate" | grep -E ' spvk_(_vulkan_text|_ir_|optimize|edit|link|build)'; then
  echo "a program that only validates carries the names above" >&2
  exit 1
fi
