#!/bin/sh
# score_editing.sh BUILD SHARED: weighs the edits against SPIRV-Tools, on a sample of the corpus.
# With ALL=1 in the environment it takes the whole corpus, which takes about five minutes.
set -eu
build=$1 shared=$2
real="spirv-reflect naga pocl" odd="val/ext-inst-debug val/non-semantic val/annotation val/cfg val/graph"
if [ -n "${ALL:-}" ]; then real="" odd=""; fi

# shellcheck disable=SC2086 # the prefixes are separate words
{
  for flag in --strip-debug --strip-nonsemantic --compact-ids --trim-capabilities; do
    "$shared/tools/weigh" "$build" --flags=$flag $real
  done
  "$shared/tools/weigh" "$build" --suite val --flags=--compact-ids $odd
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -xf "$shared/corpus/real.tar.xz" -C "$scratch" --wildcards '*willems/*.spv'
mkdir "$scratch/ours" "$scratch/theirs"
spirv_opt=$("$shared/tools/reference")/bin/spirv-opt
count=0
for module in $(find "$scratch" -path '*willems/*' -name '*.spv' | sort); do
  count=$((count + 1))
  name=$(printf %04d.spv $count)
  "$spirv_opt" --target-env=vulkan1.4 --strip-debug --strip-nonsemantic --canonicalize-ids \
    "$module" -o "$scratch/theirs/$name" >/dev/null 2>&1 || continue
  "$build/spvkit" edit --target-env vulkan1.4 --strip all --canonical-ids "$module" -o "$scratch/ours/$name"
done

packed() { tar --sort=name --mtime=@0 -cf - -C "$scratch/$1" . | xz -6 | wc -c; }
ours=$(packed ours) theirs=$(packed theirs) kept=$(find "$scratch/ours" -name '*.spv' | wc -l)
echo "canonical ids: $kept modules take $ours bytes under xz, and $theirs after SPIRV-Tools"
[ "$kept" -gt 800 ] && [ "$ours" -le "$theirs" ]
