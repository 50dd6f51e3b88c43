#!/bin/sh
# spvkit link and reduce, and their stand-ins, as users run them. Takes the build folder.
. "$(dirname "$0")/support/expect.sh"

# The example's shader in two parts. Each reads the invocation's index and declares the inputs.
cp "$modules/scale_main.spvasm" main.spvasm
spvkit as "$modules/scale_library.spvasm" -o library.spv || exit 1
echo kept >kept

expect 0 Examples: spvkit link --help
expect 2 'name a file' spvkit link -o linked.spv
expect 2 absent.spv spvkit link absent.spv library.spv -o linked.spv
expect 1 'main.spvasm:[0-9]' spvkit link main.spvasm -o kept
holds grep -q kept kept
expect 1 '"rule": "link-defined-twice"' spvkit link --format json library.spv library.spv -o kept
expect 1 '^linked module: error' spvkit link --target-env vulkan1.1 library.spv -o kept
expect 0 '' spvkit link --target-env vulkan1.1 --no-validate library.spv -o linked.spv
expect 0 '' spvkit link --target-env vulkan1.1 main.spvasm library.spv -o linked.spv
if [ -x "$build/examples/compute" ]; then
  spvkit dis linked.spv -o linked.spvasm
  "$build/examples/compute" linked.spvasm >out 2>&1
  [ $? = 77 ] || holds grep -q 'results are right' out
fi

if [ -x "$build/compat/spirv-link" ]; then
  spvkit as main.spvasm -o main.spv
  expect 0 '' spirv-link --verify-ids --target-env spv1.0 main.spv library.spv
  holds cmp out.spv linked.spv
  expect 0 '' spirv-link --allow-partial-linkage --create-library main.spv -o partial.spv
  expect 1 link-unresolved spirv-link main.spv
  expect 1 'not supported' spirv-link --fnvar-targets targets.csv main.spv
  expect 1 'name a file' spirv-link
fi

# Candidates go in a folder whose name a shell would take apart.
export TMPDIR="$scratch/odd \$(touch hit) 'name'"
mkdir "$TMPDIR"
cp "$modules/tangle.spvasm" .
has_atomic='spvkit dis "$1" | grep -q OpAtomicIAdd'
printf '#!/bin/sh\n%s\n' "$has_atomic" >'my test.sh'
chmod +x 'my test.sh'

expect 0 Examples: spvkit reduce --help
expect 2 'with --test' spvkit reduce tangle.spvasm -o small.spv
expect 2 'with -o' spvkit reduce tangle.spvasm --test true
expect 1 'but gives 1' spvkit reduce tangle.spvasm --test false -o kept
expect 1 'but gives 127' spvkit reduce tangle.spvasm --test ./absent.sh -o kept
expect 1 '^said' spvkit reduce tangle.spvasm --verbose --test 'echo said "$1"; false' -o kept
expect 1 'error\[' spvkit reduce --target-env opencl2.0 tangle.spvasm --test true -o kept
expect 2 'no function' spvkit reduce --function 1 tangle.spvasm --test true -o kept
holds grep -q kept kept
expect 0 'tests: done' spvkit reduce tangle.spvasm --test "$has_atomic" --jobs 1 -o small.spv
expect 0 '' spvkit val --target-env vulkan1.1 small.spv
holds [ "$(wc -c <small.spv)" -lt 500 ]
expect 0 '' spvkit reduce --quiet tangle.spvasm --test './my test.sh' -j 4 -o again.spv
holds cmp small.spv again.spv
expect 0 '3 tests: at the limit' spvkit reduce --max-tests 2 tangle.spvasm --test 'test -f' -o two.spv

# This test hangs, in a process of its own, on each module without names.
hangs='spvkit dis "$1" | grep -q OpName || { sleep 60 & echo $! >sleeper; wait; }'
expect 0 '1 tests ran out of time' \
  spvkit reduce --timeout 3 --max-tests 1 tangle.spvasm --test "$hangs" -o timed.spv
holds shows timed.spv OpName

# This one asks the reducer to stop once there is a result on disk.
stops='[ ! -f stopped.spv ] || { kill -TERM $PPID; sleep 60; } #$1'
expect 143 interrupted spvkit reduce --jobs 1 tangle.spvasm --test "$stops" -o stopped.spv
expect 0 '' spvkit val stopped.spv
holds [ -z "$(ls -A "$TMPDIR")" ]
holds [ ! -e hit ]

if [ -x "$build/compat/spirv-reduce" ]; then
  expect 0 done spirv-reduce small.spv -o same.spv -- sh 'my test.sh'
  expect 0 'at the limit' spirv-reduce --step-limit=1 --temp-file-prefix=try_ small.spv true -o same.spv
  expect 1 'but gives 1' spirv-reduce small.spv -o same.spv false
  expect 1 'name a module' spirv-reduce small.spv -o same.spv
  holds [ -z "$(find . -name 'temp_*' -o -name 'try_*')" ]
fi

[ "$failures" = 0 ]
