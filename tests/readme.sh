#!/bin/sh
# Runs each `console` block of the README that begins with "$ build/", and compares what its
# commands print, on both streams, with what the block shows.
set -eu
build=$(cd "$1" && pwd)
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The commands see the checkout's paths, but what they write stays out of it.
mkdir "$work/checkout"
cd "$work/checkout"
ln -s "$build" build
cp -R "$root/examples" "$root/tests" .

awk '/^```/ { is_first = $0 == "```console"; is_run = 0; next }
     is_first { is_run = /^\$ build\//; is_first = 0 }
     is_run' "$root/README.md" >"$work/expected"
if [ ! -s "$work/expected" ]; then
  echo "the README has no example to run"
  exit 1
fi

sed -n 's/^\$ //p' "$work/expected" | while IFS= read -r command; do
  printf '$ %s\n' "$command"
  sh -c "$command" </dev/null 2>&1 || true # an example may show an invalid module
done >"$work/printed"
diff -u "$work/expected" "$work/printed"
