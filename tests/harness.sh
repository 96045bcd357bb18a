# For the test scripts. A script reads this in, defines functions named test_..., and ends with
# run_tests. Each function runs in an empty folder of its own, with the programs on its PATH, and
# fails at its first failing command. ROOT is the checkout.

ROOT=$(pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD/bin:$BUILD/tools:$PATH
LC_ALL=C
export LC_ALL
[ -z "${PDP1_CORPUS:-}" ] || PDP1_CORPUS=$(cd "$PDP1_CORPUS" && pwd)

fail() {
    echo "$*"
    exit 1
}

# skip WHY: ends a test that cannot be run here. It counts as neither passed nor failed.
skip() {
    echo "$*" >"$scratch/skipped"
    exit 0
}

# exits STATUS COMMAND...: runs the command with its output in the files out and err.
exits() {
    wanted=$1
    shift
    status=0
    "$@" >out 2>err || status=$?
    [ $status -eq "$wanted" ] || fail "'$*' gave status $status, not $wanted: $(cat err out)"
}

# contains FILE TEXT, lacks FILE TEXT: the text is fixed, not a pattern.
contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -n 40 "$1")"
}

lacks() {
    [ -f "$1" ] || fail "there is no $1"
    ! grep -qF -- "$2" "$1" || fail "$1 holds '$2': $(head -n 40 "$1")"
}

is_empty() {
    [ -f "$1" ] && [ ! -s "$1" ] || fail "$1 is not empty: $(head -n 40 "$1")"
}

# reads FILE: the file is just what standard input is.
reads() {
    diff -u - "$1" || fail "$1 is not as expected"
}

equal() {
    [ "$1" = "$2" ] || fail "found '$1', expected '$2'"
}

# The first 16 hex digits of the SHA-256 of standard input.
digest() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c 1-16
}

# Runs the commands on standard input in SIMH, which would prompt for ever without the quit.
simh() {
    { cat; echo quit; } >simh.ini
    (ulimit -t 60 && pdp1 simh.ini </dev/null)
}

run_tests() {
    scratch=$(mktemp -d) || exit 2
    trap 'rm -rf "$scratch"' EXIT
    passed=0 failed=0
    for name in $(sed -n 's/^\(test_[a-z0-9_]*\)().*/\1/p' "$0"); do
        mkdir "$scratch/$name"
        # Not the condition of the `if` itself, where the shell would ignore -e.
        (set -e; cd "$scratch/$name"; "$name") >"$scratch/log" 2>&1
        if [ $? -ne 0 ]; then
            failed=$((failed + 1))
            echo "$name failed:"
            cat "$scratch/log"
        elif [ -f "$scratch/skipped" ]; then
            echo "$name skipped: $(cat "$scratch/skipped")"
            rm "$scratch/skipped"
        else
            passed=$((passed + 1))
        fi
    done
    echo "$passed passed, $failed failed"
    [ $failed -eq 0 ]
}
