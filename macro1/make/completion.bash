# Bash completion for PROGRAM_NAME. The program itself is asked for its options and their choices
# at each use, so the two always agree. Anything else completes as a file name.

# Prints each option of a program on a line, as -o, --quiet or --output=.
_macro1_options() {
    "$1" --help 2>/dev/null | awk '/^(  |      )-/ {
        if ($1 ~ /,$/) { print substr($1, 1, 2); $1 = $2 }
        sub(/\[=.*/, "", $1)
        sub(/=.*/, "=", $1)
        print $1
    }'
}

# A program names an option's choices when it refuses a value, and --help stops it if it does not.
_macro1_choices() {
    "$1" "$2=?" --help 2>&1 >/dev/null | sed -n 's/.* takes \([^ ]*|[^ ]*\), not .*/\1/p' | tr '|' '\n'
}

_macro1_complete() {
    local program=${1/#\~\//$HOME/} line=${COMP_LINE:0:COMP_POINT} word choices='' choice
    # Bash splits words at "=", so take this one from the line.
    word=${line##*[[:space:]]}
    if [[ $word == --*=* ]]; then
        choices=$(_macro1_choices "$program" "${word%%=*}") word=${word#*=}
    elif [[ $word == -* ]]; then
        choices=$(_macro1_options "$program")
    elif [[ $3 == --?* ]]; then
        choices=$(_macro1_choices "$program" "$3")
    fi
    COMPREPLY=()
    while read -r choice; do
        [[ -z $choice || $choice != "$word"* ]] || COMPREPLY+=("$choice")
    done <<<"$choices"
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F _macro1_complete PROGRAM_NAME
