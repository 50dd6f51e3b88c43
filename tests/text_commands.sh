#!/bin/sh
# spvkit as and dis, and their stand-ins in compat/, as a user runs them.
set -u
spvkit=$1/spvkit compat=$1/compat
work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
failed=0

fail() {
  echo "failed: $*" >&2
  failed=1
}

# expect CODE TEXT COMMAND...: the command exits with CODE, and prints TEXT unless that is empty.
expect() {
  code=$1 text=$2
  shift 2
  "$@" >printed 2>&1
  [ $? = "$code" ] || fail "$* should exit with $code"
  [ -z "$text" ] || grep -qF -e "$text" printed || fail "$* should print: $text"
}

printf '; Version: 1.2\n%%7 = OpTypeVoid\n%%9 = OpLabel\nOpReturn\nOpFunctionEnd\n' >good.spvasm
printf 'OpCapability Shadr\nOpUnknown(9999, 1)\n' >bad.spvasm
echo 'OpUnknown(9999, 1)' | "$spvkit" as -o new.spv

for family in spvkit compat; do
  as() { if [ $family = spvkit ]; then "$spvkit" as "$@"; else "$compat/spirv-as" "$@"; fi; }
  dis() { if [ $family = spvkit ]; then "$spvkit" dis "$@"; else "$compat/spirv-dis" "$@"; fi; }
  rm -f out.spv
  expect 0 "" as good.spvasm
  expect 0 "; Version: 1.2" dis out.spv
  expect 0 "%1 = OpTypeVoid" dis --raw-id - <out.spv
  expect 0 "" as --target-env vulkan1.1 --preserve-numeric-ids good.spvasm -o kept.spv
  expect 0 "; Version: 1.3" dis kept.spv
  expect 0 "%9 = OpLabel" dis kept.spv
  expect 0 "; 0x00000014" dis --offsets out.spv
  expect 0 "; Types" dis --comment out.spv
  expect 0 "                 OpReturn" dis --nested-indent --reorder-blocks out.spv
  expect 0 "[34m" dis --no-color --color out.spv
  dis --color --no-color --no-header --no-indent out.spv -o shown
  [ "$(head -n 1 shown)" = "%void = OpTypeVoid" ] || fail "$family: bare text in a file"
  expect 0 "OpUnknown(9999, 1)" dis --handle-unknown-opcodes new.spv
  expect 0 "--raw-id" dis --help
  expect 0 "--target-env" as --help

  echo untouched >old
  expect 1 "did you mean 'Shader'" as bad.spvasm -o old
  expect 1 "unknown opcode 9999" dis new.spv -o old
  [ "$(cat old)" = untouched ] || fail "$family: a failure changed the output file"
done

expect 1 "bad.spvasm:1:14: error:" "$spvkit" as bad.spvasm
expect 1 "               ^" "$spvkit" as bad.spvasm
expect 1 "this is a SPIR-V binary" "$spvkit" as out.spv
expect 0 "; damaged: unknown opcode 9999" "$spvkit" dis --recover new.spv
expect 2 "missing.spv" "$spvkit" dis missing.spv
expect 2 "missing/out" "$spvkit" as good.spvasm -o missing/out
expect 2 "one input file" "$spvkit" dis out.spv kept.spv
expect 2 "unknown option" "$spvkit" as --wrong

"$spvkit" dis --raw-id kept.spv | "$spvkit" as --exact -o - | cmp - kept.spv || fail "exact round trip"
exit $failed
