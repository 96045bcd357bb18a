# How a row of the benchmark is picked, timed, judged and printed.

goals=0 missed=0

heading() {
    pending_heading=$1
}

wanted() {
    case $1 in *"$ONLY"*) ;; *) return 1 ;; esac
}

broken() {
    echo "bench: $1" >&2
    exit 2
}

# row NAME COMMAND [OTHER-NAME OTHER-COMMAND [GOAL]]: times our command, in turn with the other.
# A command that begins with "! " must end with status 1, and with "!! ", 2. A goal is an awk
# condition on ms, MB, faster (than the other), cost (in runs of the other) and kB (of the file named
# `made`). The status tells whether the row was picked.
row() {
    wanted "$1" || return 1
    name=$1 ours=$2 other_name=${3-} other=${4-} goal=${5-}
    set --
    for command in "$ours" ${other:+"$other"}; do
        case $command in
        '! '*) set -- "$@" 1 "${command#! }" ;;
        '!! '*) set -- "$@" 2 "${command#!! }" ;;
        *) set -- "$@" 0 "$command" ;;
        esac
    done
    : >made
    ./timer "$seconds" "$@" >figures </dev/null || {
        head -n 5 ./*.err >&2
        broken "$name: a command failed"
    }
    if [ -n "$pending_heading" ]; then
        printf '\n%-40s %8s %6s  %-9s %8s %6s %7s\n' "$pending_heading" ms MB beside ms MB ratio
        pending_heading=
    fi
    [ -z "$goal" ] || goals=$((goals + 1))
    print_row || missed=$((missed + 1))
}

print_row() {
    awk -v name="$name" -v other="$other_name" -v goal="$goal" -v bytes="$(wc -c <made)" '
        NR == 1 { ms = $1; MB = $2 / 1024; kB = bytes / 1024 }
        NR == 2 { other_ms = $1; other_MB = $2 / 1024; faster = other_ms / ms; cost = 1 / faster }
        END {
            printf "%-40s %8.2f %6.1f", name, ms, MB
            if (NR == 2) {
                is_peer = other == "simtools" || other == "SIMH"
                printf "  %-9s %8.2f %6.1f %7.2f %-6s", other, other_ms, other_MB,
                    (is_peer ? faster : cost), (is_peer ? "faster" : "cost")
            }
            met = '"${goal:-1}"'
            if (goal) printf "  %s: %s", (met ? "met" : "NOT MET"), goal
            if (goal ~ /kB/) printf " (%d kB)", kB
            print ""
            exit !met
        }' figures
}
