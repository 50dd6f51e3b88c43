#!/bin/sh
# The libraries give a program the names in packaging/exports.txt and no others, and those are the
# functions that the headers declare. With --update after the build folder, the list is rewritten.
set -eu
build=$1
root=$(dirname "$0")/..
list=$root/packaging/exports.txt
[ -f "$build/libspvkit.so" ] && command -v nm >/dev/null || exit 77

# Names that begin with an underscore are the compiler's and the sanitizers'.
names() { nm --defined-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | LC_ALL=C sort; }

declared() {
  cat "$root"/include/spvkit/*.h | grep -v '^#' | tr '\n' ' ' | grep -o 'SPVK_API [^(;]*(' |
    sed 's/.*[ *]\([a-z0-9_]*\)($/\1/' | LC_ALL=C sort
}

[ "${2:-}" != --update ] || names -D "$build/libspvkit.so" >"$list"

if ! names -D "$build/libspvkit.so" | diff "$list" -; then
  echo "The exports have changed. A name may be added, with 'make exports', but never removed."
  exit 1
fi
declared | diff "$list" -

# In the static library the internal names have a prefix, unless the build is instrumented.
names -g "$build/libspvkit.a" | grep -q '^spvk__' || exit 0
names -g "$build/libspvkit.a" | grep -v '^spvk__' | diff "$list" -
