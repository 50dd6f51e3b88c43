# For the scripts that test commands. It writes a file named out in the current folder.
failures=0

# expect CODE PATTERN ARGUMENT...: spvkit must exit so, and print the pattern on either stream.
expect() {
  wanted=$1 pattern=$2
  shift 2
  spvkit "$@" >out 2>&1
  code=$?
  [ "$code" = "$wanted" ] && grep -q -e "$pattern" out && return
  printf "failed: spvkit %s: exit code %s, wanted %s and '%s'\n" "$*" "$code" "$wanted" "$pattern"
  head -n 8 out
  failures=$((failures + 1))
}
