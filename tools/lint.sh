#!/bin/sh
# Checks the format and the lint of all code but the generated tables.
#   tools/lint.sh BUILD        BUILD is a configured build folder
#   tools/lint.sh --reformat   rewrites the files in the project's format
set -eu
cd "$(dirname "$0")/.."

sources() { git ls-files --cached --others --exclude-standard -- "$@" ':!*/generated/*'; }

if [ "$1" = --reformat ]; then
  sources '*.c' '*.h' '*.def' | xargs clang-format -i
  exec ruff format .
fi

# Every tool runs, so that one pass shows all there is to mend.
status=0
sources '*.c' '*.h' '*.def' | xargs clang-format --dry-run --Werror || status=1
ruff check . || status=1
ruff format --check . || status=1
for folder in $(sources '*.py' ':!tests/' | cut -d/ -f1 | sort -u); do
  mypy --strict "$folder" || status=1
done
tools/check_includes.py || status=1
sources '*.c' ':!cli/support/windows/' |
  xargs -n 8 -P "${JOBS:-2}" clang-tidy -p "$1" --quiet --extra-arg=-fno-caret-diagnostics \
    --extra-arg=-Wno-ignored-optimization-argument || status=1
exit $status
