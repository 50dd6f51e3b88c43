#!/bin/sh
# describe_passes.sh BUILD
# Prints docs/spirv-opt.md, with its last table made anew from the help of the built spirv-opt.
set -eu
sed '/^| Flag | Here |$/,$d' "$(dirname "$0")/../docs/spirv-opt.md"
printf '| Flag | Here |\n|---|---|\n'
"$1/compat/spirv-opt" --help | sed -e '1,/^Passes:/d' -e '/^$/,$d' |
  sed -e 'N' -e 's/|/\\|/g' -e 's/^  \(.*\)\n *\(.*\)/| `\1` | \2 |/'
