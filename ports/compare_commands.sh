#!/bin/sh
# compare_commands.sh NATIVE [EMULATOR]... PORTED
# A ported spvkit gives the same answers as the native one, through files, folders and pipes.
set -eu
native=$1
shift
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
claim='the test starts'
trap '[ -z "$claim" ] || echo "failed: $claim"; rm -rf "$work"' EXIT
cd "$work"

# Windows ends the lines of its messages with a carriage return.
without_returns() { tr -d '\r'; }

folder='шейдеры-着色器'
mkdir -p "$folder/inner"
cat >numbers.spvasm <<'TEXT'
OpName %long "a name of several words: é"
%long = OpTypeInt 64 1
%double = OpTypeFloat 64
%half = OpTypeFloat 16
%a = OpConstant %long -1234567890123456789
%b = OpConstant %double 6.02214076e23
%c = OpConstant %half -0x1.8p-3
TEXT
for source in "$root"/examples/*.spvasm "$root"/tests/modules/*.spvasm numbers.spvasm; do
  name=$folder/inner/é-$(basename "$source" .spvasm)
  claim="$source assembles to a file with a Unicode name, in the port's byte order"
  cp "$source" "$name.spvasm"
  "$native" as "$name.spvasm" -o native.spv
  "$native" dis native.spv >native.txt
  echo old >"$name.spv"
  "$@" as "$name.spvasm" -o "$name.spv"
  "$native" dis "$name.spv" | cmp - native.txt

  claim="$source goes through standard input and output unchanged"
  "$@" as - -o - <"$name.spvasm" | cmp - "$name.spv"
  cat native.spv | "$@" dis - | cmp - native.txt
done

claim="bytes that end lines and files on Windows go through the standard streams"
echo '%1 = OpTypeInt 32 0 %2 = OpConstant %1 0x1A0A0D0A %3 = OpConstant %1 0x0A0D0A1A' >ends.spvasm
"$native" as ends.spvasm -o - | "$native" dis >native.txt
"$@" as ends.spvasm -o - | "$@" dis | cmp - native.txt

claim="a failed command leaves its output as it was"
echo 'OpNoSuchThing' >wrong.spvasm
cp native.spv kept.spv
if "$@" as wrong.spvasm -o kept.spv 2>/dev/null; then exit 1; fi
cmp kept.spv native.spv

claim="a folder is validated on several threads, with the findings in order"
status=0
"$@" val --jobs 4 --format json "$folder" >ported.txt || status=$?
[ $status = 1 ]
"$native" val --jobs 1 --format json "$folder" >native.txt || true
without_returns <ported.txt | cmp - native.txt

claim="reflection is the same"
"$native" reflect --format json "$folder/inner/é-resources.spv" >native.txt
"$@" reflect --format json "$folder/inner/é-resources.spv" | without_returns | cmp - native.txt
claim=
