#!/bin/sh
# Installs the package's tarball outside the checkout, and runs the tests there.
#   installed.sh COMMAND TARBALL
set -eu
tests=$(realpath "$(dirname "$0")")
SPVKIT_COMMAND=$(realpath "$1")
SPVKIT_CHECKOUT=$(realpath "$tests/../../..")
export SPVKIT_COMMAND SPVKIT_CHECKOUT
tarball=$(realpath "$2")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

cd "$project"
echo '{"type": "module"}' >package.json
npm install --offline --no-audit --no-fund "$tarball"
cp "$tests"/*.js .
node --expose-gc --test --test-reporter=spec ./*.test.js
