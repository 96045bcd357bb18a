# How a row of the benchmark is picked, timed, judged and printed.

goals=0 missed=0

heading() {
    section=$1 has_rows= last_goal=
}

# wanted NAME [GOAL]
wanted() {
    case "$section: $1${2:+ (goals)}" in *"$ONLY"*) ;; *) return 1 ;; esac
}

broken() {
    echo "bench: $1" >&2
    exit 2
}

# time_commands COMMAND...: one that begins with "! " must end with status 1, and with "!! ", 2.
time_commands() {
    for command; do
        shift
        case $command in
        '! '*) set -- "$@" 1 "${command#! }" ;;
        '!! '*) set -- "$@" 2 "${command#!! }" ;;
        *) set -- "$@" 0 "$command" ;;
        esac
    done
    rm -f ./*.err
    : >made
    ./timer "$seconds" "$@" >figures </dev/null
}

# row NAME COMMAND [OTHER-NAME OTHER-COMMAND [GOAL]]: times our command, in turn with the other.
# A goal is an awk condition on ms, MB, ratio, and the kB of the file named `made`.
# The status tells whether the row was picked.
row() {
    wanted "$1" "${5-}" || return 1
    time_commands "$2" ${4:+"$4"} || {
        head -n 5 ./*.err >&2
        broken "$section: $1: a command failed"
    }
    judge_row "$1" "${3-}" "${5-}"
}

# judge_row NAME OTHER-NAME GOAL: prints the row that is in the file `figures`, and counts its goal.
judge_row() {
    [ -n "$has_rows" ] ||
        printf '\n%-24s %7s %5s  %-8s %7s %5s %6s\n' "$section" ms MB beside ms MB ratio
    has_rows=yes
    if [ -n "$3" ]; then
        [ "$3" = "$last_goal" ] || echo "  goal: $3"
        last_goal=$3 goals=$((goals + 1))
    fi
    print_row "$1" "$2" "$3" || missed=$((missed + 1))
}

# print_row NAME OTHER-NAME GOAL: fails if the goal is missed.
print_row() {
    awk -v name="$1" -v other="$2" -v goal="$3" -v bytes="$(wc -c <made)" '
        NR == 1 {
            ms = $1; MB = $2 / 1024; kB = bytes / 1024
            printf "%-24s %7.2f %5.1f", name, ms, MB
        }
        NR == 2 {
            ratio = other == "simtools" || other == "SIMH" ? $1 / ms : ms / $1
            printf "  %-8s %7.2f %5.1f %6.2f", other, $1, $2 / 1024, ratio
        }
        END {
            met = '"${3:-1}"'
            print (goal == "" ? "" : met ? " met" : " NOT MET")
            if (goal ~ /kB/) printf "  the file has %d kB\n", kB
            exit !met
        }' figures
}
