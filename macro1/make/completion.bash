# Bash completion for PROGRAM_NAME. The options and their choices come from the program's own
# --help at each use, so the two always agree. Anything else completes as a file name.

# Prints each option of a program on a line, as -o or --output=FILE.
_macro1_options() {
    "$1" --help 2>/dev/null | awk '/^(  |      )-/ {
        if ($1 ~ /,$/) { print substr($1, 1, 2); $1 = $2 }
        sub(/\[=.*/, "", $1)
        print $1
    }'
}

_macro1_complete() {
    local line=${COMP_LINE:0:COMP_POINT} options choices word option=
    options=$(_macro1_options "${1/#\~\//$HOME/}")
    # Bash splits words at "=", so take them from the line.
    word=${line##*[[:space:]]}
    if [[ $word == --*=* ]]; then
        option=${word%%=*} word=${word#*=}
    elif [[ $word != -* ]]; then
        option=$3
    fi
    COMPREPLY=()
    if [[ -z $option && $word == -* ]]; then
        choices=$(sed 's/=.*/=/' <<<"$options")
    else
        choices=$(awk -F = -v option="$option" '$1 == option && $2 ~ /\|/ { print $2 }' <<<"$options" |
            tr '|' '\n')
    fi
    while read -r option; do
        [[ -z $option || $option != "$word"* ]] || COMPREPLY+=("$option")
    done <<<"$choices"
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F _macro1_complete PROGRAM_NAME
