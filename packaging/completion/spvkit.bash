# bash completion for spvkit. Commands, options, environments and rules come from spvkit itself.

_spvkit_words() {
  local spvkit=$1 command=$2 previous=$3 word=$4
  if [[ $COMP_CWORD == 1 ]]; then
    "$spvkit" --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p'
    echo --help --version
  elif [[ $previous == --target-env ]]; then
    "$spvkit" "$command" --target-env '?' 2>&1 | grep -oE '(spv|vulkan|opencl|opengl)[0-9][a-z0-9.]*'
    "$spvkit" "$command" --help | grep -ow auto
  elif [[ $previous == --device ]]; then
    "$spvkit" val --device '' - 2>&1 | sed -n 's/.*one of these: //p'
  elif [[ $previous == --format ]]; then
    "$spvkit" "$command" --help | sed -n 's/^  --format \([^ ]*\).*/\1/p' | tr '|' ' '
  elif [[ $word == -* ]]; then
    "$spvkit" "$command" --help | sed -n 's/^  \(-[-a-z0-9, ]*\).*/\1/p' | sed 's/  .*//' |
      tr ', ' '\n\n' | grep '^-'
    echo --help
  elif [[ $previous == --disable && $command == lint ]]; then
    "$spvkit" explain --list | grep -o '^lint-[a-z-]*'
  elif [[ $previous == --allow || $command == explain ]]; then
    "$spvkit" explain --list | cut -d' ' -f1
  fi
}

_spvkit() {
  local words
  words=$(_spvkit_words "${1/#\~/$HOME}" "${COMP_WORDS[1]}" "$3" "$2" 2>/dev/null | sort -u)
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}

# With no word to offer, bash completes a file's name.
complete -o default -F _spvkit spvkit
