#!/bin/sh
# The spvkit command as its users run it. Takes the build folder.
set -u
PATH=$(cd "$1" && pwd):$PATH
examples=$(cd "$(dirname "$0")/../examples" && pwd)
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 2
failures=0

fail() {
  printf 'failed: %s\n' "$1"
  head -n 8 out err
  failures=$((failures + 1))
}

# run CODE COMMAND...: the command must exit so. It leaves its streams in `out` and `err`.
run() {
  wanted=$1
  shift
  last=$*
  "$@" >out 2>err
  code=$?
  [ "$code" = "$wanted" ] || fail "$last: exit code $code, not $wanted"
}

has() { grep -q -e "$2" "$1" || fail "$last: no '$2' in $1"; }
has_lines() { [ "$(grep -c -e "$3" "$2")" = "$1" ] || fail "$last: not $1 of '$3' in $2"; }
is_empty() { [ ! -s "$1" ] || fail "$last: $1 is not empty"; }
same() { cmp -s "$1" "$2" || fail "$last: $1 and $2 differ"; }
holds() { "$@" || fail "$last: then not $*"; }

# shader DECORATIONS GLOBALS: a compute shader, as assembly.
shader() {
  printf '%s\n' 'OpCapability Shader' '%glsl = OpExtInstImport "GLSL.std.450"' \
    'OpMemoryModel Logical GLSL450' 'OpEntryPoint GLCompute %main "main"' \
    'OpExecutionMode %main LocalSize 1 1 1' "$1" '%void = OpTypeVoid' \
    '%signature = OpTypeFunction %void' '%uint = OpTypeInt 32 0' "$2" \
    '%main = OpFunction %void None %signature' '%start = OpLabel' OpReturn OpFunctionEnd
}

test_usage() {
  run 0 spvkit --version && has out '^spvkit [0-9]'
  run 2 spvkit && has err Usage
  run 2 spvkit nothing && has err "unknown command 'nothing'"
  run 0 spvkit --help
  commands=$(sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' out)
  holds [ -n "$commands" ]
  for command in $commands; do
    run 0 spvkit "$command" --help && has out "^Usage: spvkit $command" && has out Example
    run 2 spvkit "$command" --no-such-flag good.spv && has err no-such-flag && is_empty out
  done
  run 2 spvkit val
  run 2 spvkit val --target-env vulkan9 good.spv && has err vulkan9
  run 2 spvkit val --format xml good.spv && has err xml
  run 2 spvkit val --jobs many good.spv && has err many
  run 2 spvkit val good.spv --max-errors
}

test_verdicts() {
  run 0 spvkit val good.spv && is_empty out && is_empty err
  run 0 spvkit val - <good.spv
  run 1 spvkit val - <bad.spv && has err '^<stdin>'
  run 1 spvkit val bad.spv && is_empty out && has_lines 2 err 'error\['
  has err 'lighting.frag:6:18' && has err 'float w = color\[4\];'
  run 1 spvkit val --max-errors 1 bad.spv && has_lines 1 err 'error\['
  run 1 spvkit val "$examples/lighting.spvasm" && has err 'lighting.spvasm:[0-9]'
  run 1 spvkit val --format json good.spv bad.spv && has_lines 2 out '^{.*}$'
  has out composite-index-range
  run 1 spvkit val --format sarif good.spv bad.spv && has out '"2.1.0"' && has out ruleId
  for command in val dis reflect specialize pipeline requires cfg; do
    run 2 spvkit "$command" missing.spv && has err missing.spv
    run 1 spvkit "$command" cut.spv && has err cut.spv
    run 1 spvkit "$command" empty.spv && has err empty.spv
  done
}

test_environments() {
  run 1 spvkit val --target-env vulkan1.0 good.spv && has err environment-version
  run 0 spvkit val --target-env auto good.spv && has err vulkan1.3
  shader '' '' | spvkit as --target-env spv1.0 -o old.spv
  run 0 spvkit val --target-env auto --format json old.spv && has out vulkan1.0
  grep -v DescriptorSet "$examples/triangle.spvasm" >unbound.spvasm
  run 1 spvkit val --target-env vulkan1.3 unbound.spvasm && has err VUID-
  rule=$(sed -n 's/.*error\[\([a-z0-9-]*\)\].*/\1/p' err)
  vuid=$(sed -n 's/.*\(VUID-[A-Za-z0-9-]*\).*/\1/p' err)
  run 0 spvkit val --target-env vulkan1.3 --allow "$rule" unbound.spvasm && has err 'warning\['
  run 2 spvkit val --allow no-such-rule good.spv && has err no-such-rule
  run 2 spvkit val --allow result-type good.spv && has err result-type
  run 0 spvkit explain "$rule" && has out "$vuid"
  run 0 spvkit explain "$vuid" && has out "$rule"
  run 0 spvkit explain --list && has out "$rule"
  run 2 spvkit explain no-such-rule && has err no-such-rule
}

test_specialization() {
  shader 'OpName %size "SIZE" OpDecorate %size SpecId 7' \
    '%size = OpSpecConstant %uint 4 %array = OpTypeArray %uint %size' >sized.spvasm
  run 0 spvkit val --spec 7=8 sized.spvasm
  run 1 spvkit val --spec SIZE=0 sized.spvasm && has err 'error\['
  run 2 spvkit val --spec OTHER=1 sized.spvasm && has err OTHER
  run 2 spvkit val --spec 7 sized.spvasm
  run 2 spvkit specialize --spec 7=much sized.spvasm -o frozen.spv && holds [ ! -e frozen.spv ]
  run 0 spvkit specialize --spec SIZE=9 sized.spvasm -o frozen.spv
  run 0 spvkit dis frozen.spv && has out 'OpConstant %uint 9' && has_lines 0 out Spec
  run 0 spvkit reflect --spec 7=123 sized.spvasm && has out 123
  run 0 spvkit reflect --format json good.spv && has_lines 1 out '^{.*uniform_buffer.*}$'
}

test_odd_files() {
  { printf '\357\273\277' && shader '' ''; } >marked.spvasm
  run 0 spvkit val marked.spvasm
  run 0 spvkit as marked.spvasm -o little.spv
  # shellcheck disable=SC2059 # the format is the module, as octal escapes
  printf "$(od -An -v -to1 little.spv |
    awk '{ for (i = 1; i < NF; i += 4) printf "\\%s\\%s\\%s\\%s", $(i+3), $(i+2), $(i+1), $i }')" \
    >swapped.spv
  run 0 spvkit val swapped.spv
  run 0 spvkit dis swapped.spv && has out '"GLSL.std.450"'
  shader '' '!0x00020014 !0' | spvkit as -o zero.spv
  run 1 spvkit val zero.spv && has err id-zero
  run 1 spvkit dis zero.spv
  run 0 sh -c 'spvkit dis --raw-id good.spv | spvkit as --exact -o -' && same out good.spv
  printf 'OpCapability Shader\nOpNothing\n' >wrong.spvasm
  run 1 spvkit val wrong.spvasm && has err 'wrong.spvasm:2:1'
}

test_folders() {
  mkdir -p cache/inner
  for name in a b c d e f g h i j k l m n o p; do
    cp good.spv "cache/$name.spv" && cp bad.spv "cache/inner/$name.spv"
  done
  cp bad.spv cache/notes.txt
  run 1 spvkit val --jobs 1 cache && has err '^32 files: 16 valid, 16 invalid$'
  mv err in_order
  for jobs in 2 3 8; do run 1 spvkit val --jobs "$jobs" cache && same err in_order; done
  # A link to nothing cannot be read, even by root.
  ln -s nowhere cache/broken.spv
  run 2 spvkit val cache && has err broken.spv && has err '16 valid, 16 invalid, 1 not checked'
  rm cache/broken.spv
  ln -s .. cache/inner/up
  run 1 spvkit val cache && has err '^32 files'
}

test_output() {
  mkdir made && echo before >made/kept && echo before >before
  run 1 spvkit as wrong.spvasm -o made/kept && same made/kept before
  run 1 spvkit dis cut.spv -o made/kept && same made/kept before
  shader "OpSourceExtension \"$(printf '%04000d' 0)\"" '' >long.spvasm
  run 2 sh -c 'trap "" XFSZ; ulimit -f 1; spvkit as long.spvasm -o made/kept' && same made/kept before
  run 2 sh -c 'trap "" XFSZ; ulimit -f 1; spvkit dis long.spvasm -o made/kept' && same made/kept before
  run 2 spvkit cfg --function absent good.spv -o made/kept && same made/kept before
  holds [ "$(ls -A made)" = kept ]
  ln -s kept made/link
  run 0 spvkit as "$examples/triangle.spvasm" -o made/link && same made/kept good.spv
  holds [ -h made/link ]
  run 2 spvkit dis good.spv -o no/such/folder && has err no/such/folder
  ln -s loop loop
  run 2 spvkit dis good.spv -o loop && has err loop
  run 2 spvkit val loop && has err loop
  if [ -e /dev/stdout ]; then
    run 0 spvkit as "$examples/triangle.spvasm" -o /dev/stdout && same out good.spv
    run 0 sh -c 'spvkit dis good.spv -o /dev/stdout | cat' && has out OpFunctionEnd
  fi
}

test_kept_output() {
  mkdir kept && echo before >kept/locked && chmod a-w kept/locked
  run 2 spvkit dis good.spv -o kept/locked && has err locked && same kept/locked before
  ln -s target kept/dangling
  run 0 spvkit dis good.spv -o kept/dangling && holds [ -h kept/dangling ]
  has kept/target OpFunctionEnd
  long=kept/$(printf '%0255d' 0)
  run 0 spvkit dis good.spv -o "$long" && has "$long" OpFunctionEnd
  # A signal ends the command in the middle of its file.
  mkdir ended
  sh -c 'ulimit -c 0; ulimit -f 1; spvkit dis long.spvasm -o ended/text; :' >out 2>err
  holds [ -z "$(ls -A ended)" ]
  [ -e /dev/fd/1 ] || return
  for output in '/dev/stderr 2>>log' '/dev/fd/5 5>>log'; do
    cp before log
    run 0 sh -c "spvkit dis good.spv -o $output" && has log '^before$' && has log OpFunctionEnd
  done
  run 0 sh -c '{ echo before >&5; spvkit dis good.spv -o /dev/fd/5; echo after >&5; } 5>log'
  has log '^before$' && has log '^; SPIR-V' && has log '^after$'
}

test_control_characters() {
  escape=$(printf '\033')
  cp cut.spv "cut$escape.spv" && cp wrong.spvasm "wrong$escape.spvasm"
  for command in val dis 'as -o -' reflect specialize pipeline requires cfg; do
    for name in "cut$escape.spv" "wrong$escape.spvasm" "missing$escape" "--flag$escape"; do
      last="spvkit $command"
      # shellcheck disable=SC2086 # the command may have options
      spvkit $command "$name" >out 2>err
      has err '\\x1b' && has_lines 0 err "$escape"
    done
  done
}

test_failed_output() {
  # The only reader has closed its end before the command starts.
  mkfifo closed
  for command in dis reflect specialize pipeline requires cfg 'val --format json' 'val --format sarif'; do
    run 2 sh -c "exec 3<>closed >closed 3<&-; spvkit $command good.spv" && has err error
    if [ -c /dev/full ]; then
      run 2 sh -c "spvkit $command good.spv >/dev/full" && has err error
    fi
  done
  if [ -c /dev/full ]; then run 2 spvkit dis good.spv -o /dev/full && has err /dev/full; fi
}

test_endless_input() {
  # Sanitizers cannot start in a small address space, and some systems cannot set one.
  if ! sh -c 'ulimit -v 100000 && timeout 60 spvkit --version' >/dev/null 2>&1; then
    echo 'skipped endless input: cannot limit memory and time here'
    return
  fi
  for command in val dis 'as -o -' reflect specialize pipeline requires cfg; do
    run 2 sh -c "ulimit -v 100000; timeout 60 spvkit $command - </dev/zero" && has err error
  done
  dd if=/dev/null of=huge.spv bs=1048576 seek=1025 2>/dev/null
  run 2 sh -c 'ulimit -v 100000; timeout 60 spvkit val huge.spv' && has err '1 GiB'
}

run 0 spvkit as "$examples/triangle.spvasm" -o good.spv
run 0 spvkit as "$examples/lighting.spvasm" -o bad.spv
dd if=good.spv of=cut.spv bs=24 count=1 2>/dev/null
: >empty.spv
for name in usage verdicts environments specialization odd_files folders output kept_output \
  control_characters failed_output endless_input; do
  "test_$name"
done
[ "$failures" = 0 ]
