# For scripts that test commands. It takes the build folder from $1, and moves to an empty folder.
# A script ends with `[ $failures = 0 ]`.
set -u
build=$(cd "$1" && pwd)
PATH=$build:$build/compat:$PATH
root=$(cd "$(dirname "$0")/.." && pwd)
modules=$root/tests/modules
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 2
failures=0

# holds COMMAND...: it must succeed.
holds() {
  "$@" && return
  echo "failed: $*"
  head -n 12 out
  failures=$((failures + 1))
}

# gives CODE PATTERN COMMAND...: it exits so, and prints the pattern, or nothing for an empty one.
gives() {
  wanted=$1 pattern=$2
  shift 2
  "$@" >out 2>&1
  [ $? = "$wanted" ] || return 1
  if [ -z "$pattern" ]; then [ ! -s out ]; else grep -q -e "$pattern" out; fi
}

expect() { holds gives "$@"; }

# shows MODULE PATTERN: its assembly has the pattern. lacks is the opposite.
shows() { spvkit dis "$1" >out && grep -q -e "$2" out; }
lacks() { spvkit dis "$1" >out && ! grep -q -e "$2" out; }
