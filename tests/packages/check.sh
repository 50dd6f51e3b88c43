#!/bin/sh
# check.sh BUILD [WAY]...
# Uses spvkit from outside the checkout in each way: prefix, tarball, deb and git.
# "deb" installs the package and then removes it, and so needs root. "git" takes the last commit.
set -eu
build=$(cd "$1" && pwd)
shift
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
deb_is_ours=false
trap '! $deb_is_ours || dpkg --purge spvkit >/dev/null; rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "failed: $*"
  exit 1
}

quietly() { "$@" >log 2>&1 || { cat log && fail "$*"; }; }

"$build/spvkit" as "$root/tests/packages/client/shader.spvasm" -o valid.spv
grep -v OpReturn "$root/tests/packages/client/shader.spvasm" >invalid.spvasm
"$build/spvkit" as invalid.spvasm -o invalid.spv

# The command accepts a valid module on standard input, and refuses an invalid one.
validates() {
  "$@" <valid.spv || fail "$* refuses a valid module"
  status=0
  "$@" <invalid.spv 2>/dev/null || status=$?
  [ $status = 1 ] || fail "$* exits with $status for an invalid module"
}

build_client() {
  rm -rf client && cp -R "$root/tests/packages/client" .
  quietly cmake -S client -B client/build "$@"
  quietly cmake --build client/build --parallel "${JOBS:-2}"
  validates client/build/static_client
  validates client/build/shared_client
  cp invalid.spvasm client/shader.spvasm
  ! cmake --build client/build >log 2>&1 || fail "a build goes on with an invalid shader"
  grep -q 'shader\.spv.*error' log || fail "a build does not show what is wrong with a shader"
}

use_prefix() {
  drop_in=$1/lib/spvkit/compat
  validates "$1/bin/spvkit" val -
  validates "$drop_in/bin/spirv-val"
  build_client -DCMAKE_PREFIX_PATH="$1"

  export PKG_CONFIG_PATH="$1/lib/pkgconfig:$drop_in/lib/pkgconfig"
  cc client/client.c $(pkg-config --cflags --libs spvkit) -o by_pkg_config
  validates env LD_LIBRARY_PATH="$1/lib" ./by_pkg_config
  readelf -d by_pkg_config | grep -qF '[libspvkit.so.0]' || fail "the soname has changed"
  cc -I"$root/tests" "$root/tests/drop_in/interface.c" \
    $(pkg-config --cflags --libs SPIRV-Tools-shared) -o drop_in_client
  LD_LIBRARY_PATH=$drop_in/lib ./drop_in_client

  man --warnings -l "$1/share/man/man1/spvkit.1" 2>warnings | grep -q -e --target-env
  [ ! -s warnings ] || fail "the man page has faults: $(cat warnings)"
  ls "$1/share/bash-completion/completions/spvkit" "$1"/share/zsh/*/_spvkit >/dev/null
}

check_prefix() {
  quietly cmake --install "$build" --prefix "$work/prefix"
  use_prefix "$work/prefix"
  strays=$(find prefix -iname '*spirv-*' ! -path 'prefix/lib/spvkit/compat/*' ! -path 'prefix/share/doc/spvkit/*.md')
  [ -z "$strays" ] || fail "these could overwrite SPIRV-Tools: $strays"
}

check_tarball() {
  quietly cpack --config "$build/CPackConfig.cmake" -G TGZ
  mkdir unpacked && tar -xf spvkit-*.tar.gz -C unpacked --strip-components 1
  use_prefix "$work/unpacked"
}

check_deb() {
  ! dpkg -s spvkit >/dev/null 2>&1 || fail "spvkit is installed already"
  quietly cpack --config "$build/CPackConfig.cmake" -G DEB
  deb_is_ours=true
  # A minimal Debian leaves out man pages unless it is told otherwise.
  quietly dpkg --path-include='/usr/share/*' --install spvkit_*.deb
  use_prefix /usr

  # Packed relocations need a mark in libc that came with 2.36, and that dpkg does not know.
  needs=$(dpkg --listfiles spvkit | xargs -d '\n' readelf --version-info --dynamic 2>/dev/null |
    sed -n -e 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' -e 's/.*(RELR).*/2.36/p' | sort -V | tail -n 1)
  asks=$(dpkg-deb --field spvkit_*.deb Depends | sed -n 's/.*libc6 (>= \([0-9.]*\)).*/\1/p')
  [ -n "$needs" ] && dpkg --compare-versions "$asks" ge "$needs" ||
    fail "the package asks for libc6 $asks, and needs $needs"
}

check_git() {
  build_client -DSPVKIT_URL="file://$root" -DSPVKIT_COMMIT="$(git -C "$root" rev-parse HEAD)" \
    -DSPVKIT_LTO=OFF -DSPVKIT_COMPAT=ON -DDROP_IN_CLIENT="$root/tests/drop_in/client"
}

[ $# != 0 ] || set -- prefix tarball deb git
for way in "$@"; do
  "check_$way"
  echo "$way: passed"
done
