#!/bin/sh
# What bash and zsh offer for a command line, in whichever of the two this machine has.
set -eu
PATH=$(cd "$1" && pwd):$PATH
scripts=$(dirname "$0")/../packaging/completion

# Each prints the offers for its arguments, of which the last is being typed.
offers_of_bash() {
  bash -c '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
           _spvkit spvkit "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
           printf "%s\n" "${COMPREPLY[@]}"' "$scripts/spvkit.bash" "$@"
}

offers_of_zsh() {
  zsh -fc '_describe() { print -l -- ${${(P)2}%%:*} }; _files() { }
           words=("$@"); CURRENT=$#; . $0' "$scripts/spvkit.zsh" "$@"
}

expect() {
  wanted=$1
  shift
  "offers_of_$shell" spvkit "$@" | grep -qxe "$wanted" && return
  echo "$shell does not offer $wanted after: spvkit $*"
  exit 1
}

status=77
for shell in bash zsh; do
  command -v $shell >/dev/null || continue
  for command in val dis as opt reflect specialize requires pipeline link reduce cfg lint diff sources explain; do
    expect $command ''
  done
  expect --scalar-block-layout val --sc
  expect --target-env val --t
  expect -o as -
  expect --legalize opt --le
  expect auto opt --target-env a
  expect --no-color dis --no
  expect vulkan1.3 val --target-env vul
  expect opengl4.5 as --target-env ''
  expect auto val --target-env a
  expect sarif val --format ''
  expect composite-index-range explain comp
  expect lint-divergent-barrier lint --disable lint-d
  status=0
done
exit $status
