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

# The rest works on copies, as a port may see only the current folder.
mkdir modules
cp "$root"/tests/modules/*.spvasm "$root"/examples/*.spvasm modules
for source in modules/*.spvasm; do "$native" as "$source" -o "${source%asm}"; done

# transcript COMMAND...: its exit code, what it prints, and the files that it writes under "$folder/out".
# Modules are given as text, which does not depend on their byte order.
transcript() {
  rm -rf "$folder/out"
  mkdir "$folder/out"
  status=0
  "$@" >printed.txt 2>messages.txt || status=$?
  echo "exit code $status"
  cat printed.txt messages.txt | without_returns
  find "$folder/out" -type f | sort | while IFS= read -r file; do
    echo "$file"
    case $file in
      *.spv) "$native" dis --raw-id "$file" ;;
      *) cat "$file" ;;
    esac
  done
}

out=$folder/out
while read -r expected job; do
  claim="spvkit $job"
  transcript "$native" $job >native.txt </dev/null
  grep -qx "exit code $expected" native.txt
  transcript "$@" $job </dev/null | diff native.txt -
done <<JOBS
1 opt --report modules -o $out
1 opt -Os --freeze --keep-ids modules -o $out
1 opt --legalize modules -o $out
1 edit --canonical-ids --strip debug --trim-capabilities --shift-set 0=3 --ignore-missing modules -o $out
0 edit --apply split-interface --apply clamp-indexes --apply relaxed-to-half modules/tinted.spv -o $out/edited.spv
0 specialize --spec COUNT=2 modules/stages.spv -o $out/specialized.spv
0 link modules/scale_main.spv modules/scale_library.spv -o $out/linked.spv
1 link modules/scale_main.spv modules/scale_library.spv modules/scale_library.spv -o $out/linked.spv
0 lint modules
1 diff modules/tinted.spv modules/wasteful.spv
0 cfg --instructions modules/constructs.spv -o $out/flow.dot
0 sources modules/sources.spv -o $out
0 requires modules/resources.spv modules/interfaces.spv
1 val --device vulkan1.3 modules
1 pipeline --entry Vertex:main modules/stages.spv --entry arrays modules/stages.spv
JOBS

claim="a reduction runs its tests as processes, or says that the system has none"
case "$*" in
  *.wasm)
    if "$@" reduce modules/tangle.spv --test true -o "$out/small.spv" 2>messages.txt; then exit 1; fi
    grep -q 'not implemented' messages.txt
    ;;
  *)
    # Wine starts the port's own program by itself, where qemu-user starts those of the host.
    case "$*" in
      *.exe) for program; do test="$program val"; done ;;
      *) test="$native val" ;;
    esac
    transcript "$native" reduce --quiet -j 1 modules/tangle.spv --test "$native val" -o "$out/small.spv" >native.txt
    grep -qx "exit code 0" native.txt
    transcript "$@" reduce --quiet -j 1 modules/tangle.spv --test "$test" -o "$out/small.spv" | diff native.txt -
    ;;
esac
claim=
