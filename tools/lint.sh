#!/bin/sh
# Checks the format and the lint of all code but the generated tables.
#   tools/lint.sh BUILD        BUILD is a configured build folder
#   tools/lint.sh --reformat   rewrites the files in the project's format
set -eu
cd "$(dirname "$0")/.."

sources() { git ls-files --cached --others --exclude-standard -- "$@" ':!*/generated/*'; }

if [ "$1" = --reformat ]; then
  sources '*.c' '*.h' '*.cpp' '*.hpp' '*.def' | xargs clang-format -i
  exec ruff format .
fi

# Every tool runs, so that one pass shows all there is to mend.
build=$1
status=0
sources '*.c' '*.h' '*.cpp' '*.hpp' '*.def' | xargs clang-format --dry-run --Werror || status=1
ruff check . || status=1
ruff format --check . || status=1
for folder in $(sources '*.py' ':!tests/' | cut -d/ -f1 | sort -u); do
  mypy --strict "$folder" || status=1
done
tools/check_includes.py || status=1

# One set of flags serves every file, so that those which no default build compiles are seen too.
# The bound on the analyzer's search keeps the whole run to a few minutes.
tidy() {
  xargs -P "${JOBS:-2}" -I{} clang-tidy --quiet {} -- -fno-caret-diagnostics \
    -Iinclude -Isrc -Icli -Icompat -Icompat/include -Itests -Ifuzz -I"$build/generated" -D_DEFAULT_SOURCE \
    -Xclang -analyzer-config -Xclang max-nodes=40000 "$@"
}
sources '*.c' ':!cli/support/windows/' | tidy -std=c11 || status=1
sources '*.cpp' | tidy -std=c++11 || status=1
if command -v x86_64-w64-mingw32-gcc >/dev/null; then
  sources 'cli/support/windows/*.c' | tidy -std=c11 --target=x86_64-w64-mingw32 || status=1
fi
exit $status
