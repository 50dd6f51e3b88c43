#!/bin/sh
# Each public header compiles alone without a warning: as C, and as C++ if there is a compiler.
set -eu
root=$(dirname "$0")/..
command -v "${CC:-cc}" >/dev/null || exit 77

compile() {
  for header in "$root"/include/spvkit/*.h "$root"/compat/include/spirv-tools/*.h; do
    echo "#include \"$header\"" |
      "$@" -I"$root/include" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
  done
  # That one has its content only after Vulkan's header.
  echo '#include <vulkan/vulkan.h>' | "$@" -fsyntax-only - 2>/dev/null || return 0
  printf '#include <vulkan/vulkan.h>\n#include <spvkit/vulkan_device.h>\n' |
    "$@" -I"$root/include" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
}

compile "${CC:-cc}" -std=c11 -x c
if command -v "${CXX:-c++}" >/dev/null; then compile "${CXX:-c++}" -std=c++11 -x c++; fi

# SPVK_WORDS has a form of its own in C++.
if command -v "${CXX:-c++}" >/dev/null; then
  echo '#include "spvkit/build.h"
        void f(spvk_builder *b) { spvk_build_op(b, 62, 0, SPVK_WORDS(spvk_build_id(b), 2)); }' |
    "${CXX:-c++}" -std=c++11 -x c++ -I"$root/include" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
fi
