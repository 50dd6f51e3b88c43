#!/bin/sh
# either_package.sh BUILD PREFIX
# Builds one C++ client against SPIRV-Tools in PREFIX and against the installed drop-in, through
# CMake and through pkg-config. Each is then run on the other's libraries too.
set -eu
client=$(cd "$(dirname "$0")/client" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" && echo "failed: $*" && exit 1; }; }

quietly cmake --install "$1" --prefix "$work/prefix"
ours=$work/prefix/lib/spvkit/compat
if cmake -S "$client" -B "$work/unasked" -DCMAKE_PREFIX_PATH="$work/prefix" >"$work/log" 2>&1; then
  ! grep "^SPIRV-Tools_DIR.*$work" "$work/unasked/CMakeCache.txt" # it is on no default path
fi

for prefix in "$2" "$ours"; do
  rm -rf "$work/by_cmake"
  quietly cmake -S "$client" -B "$work/by_cmake" -DCMAKE_PREFIX_PATH="$prefix"
  quietly grep "^SPIRV-Tools-link_DIR:PATH=$prefix/" "$work/by_cmake/CMakeCache.txt"
  quietly cmake --build "$work/by_cmake"

  flags=$(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig pkg-config --cflags --libs SPIRV-Tools)
  quietly "${CXX:-c++}" -std=c++17 "$client/toolchain.cpp" $flags -o "$work/by_pkg_config"
  for libraries in "$2" "$ours"; do
    quietly env LD_LIBRARY_PATH="$libraries/lib" "$work/by_pkg_config"
  done
done
echo "a C++ client builds against either package, and runs on the libraries of both"
