#!/bin/sh
# check.sh BUILD PYTHON [MODULES.tar.xz]
# Builds the wheel, installs it outside the checkout, and compares its results with the command's.
# PYTHON has pip and scikit-build-core, so nothing is downloaded.
set -eu
SPVKIT_COMMAND=$(cd "$1" && pwd)/spvkit
python=$2
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export SPVKIT_COMMAND PYTHONDONTWRITEBYTECODE=1

"$python" -m pip wheel --quiet --no-index --no-build-isolation --wheel-dir "$work" \
  --config-settings cmake.define.SPVKIT_WERROR=ON "$here/../.."
"$python" -m venv --without-pip "$work/venv"
"$python" -m pip --python "$work/venv" install --quiet --no-index "$work"/spvkit-*.whl

(cd "$work" && venv/bin/python -X dev -m unittest discover --start-directory "$here")
if [ $# -gt 2 ]; then
  mkdir "$work/modules"
  tar -xf "$3" -C "$work/modules" --wildcards '*.spv'
  "$work/venv/bin/python" "$here/compare_folder.py" "$work/modules"
fi
