#compdef spvkit
# zsh completion for spvkit. Commands, options, environments and rules come from spvkit itself.

local spvkit=${~words[1]} command=$words[2] previous=$words[CURRENT-1]
local -a choices

if ((CURRENT == 2)); then
  choices=(${(f)"$($spvkit --help | sed -n 's/^  \([a-z][a-z]*\)   */\1:/p')"} --help --version)
elif [[ $previous == --target-env ]]; then
  choices=($($spvkit $command --target-env '?' 2>&1 |
    grep -oE '(spv|vulkan|opencl|opengl)[0-9][a-z0-9.]*'))
  choices+=($($spvkit $command --help 2>/dev/null | grep -ow auto))
elif [[ $previous == --format ]]; then
  choices=($($spvkit $command --help 2>/dev/null |
    sed -n 's/^  --format \([^ ]*\).*/\1/p' | tr '|' ' '))
elif [[ $words[CURRENT] == -* ]]; then
  choices=(${(f)"$($spvkit $command --help 2>/dev/null |
    sed -nE 's/^  (-[-a-z0-9]+), (-[-a-z0-9]+)(.*)/  \1\3\n  \2\3/; /^  -/p' |
    sed -E 's/^  (-[-a-z0-9]+)( [^ ]+)* */\1:/')"} --help)
elif [[ $previous == --disable && $command == lint ]]; then
  choices=(${(f)"$($spvkit explain --list | sed -n '/^lint-/s/  */:/p')"})
elif [[ $previous == --allow || $command == explain ]]; then
  choices=(${(f)"$($spvkit explain --list | sed 's/  */:/')"})
else
  _files
  return
fi
_describe spvkit choices
