# Follows the manual as a reader would. It is read in after tests/harness.sh.

# follow PAGE KIND: runs the page's commands in order in one shell, in a new folder that holds the
# examples, and compares the output where the page shows it. KIND "own" leaves out the blocks that
# need the real programs; "real" runs all of a page that has such blocks. Prints each that fails,
# and adds a line for each that it ran to the file ran.
follow() (
    page=$1 kind=$2 log=$PWD/ran parts=$PWD/${1##*/}.parts
    mkdir "$parts" "$parts/folder" "$parts/folder/build" || exit
    awk -v into="$parts" -f "$ROOT/tests/manual/extract.awk" "$page" >"$parts/index" || exit
    cd "$parts/folder" || exit
    if [ "$kind" = real ]; then
        grep -q real "$parts/index" || exit 0
        cp "$PDP1_CORPUS"/* .
    fi
    cp -R "$ROOT"/examples/* .
    cp -R "$ROOT/examples" .
    ln -s "$BUILD/bin" build/bin
    ulimit -t 120 # SIMH prompts for ever if a script does not end it
    set +e
    faults=0
    while read -r number line needs <&3; do
        [ "$needs" = own ] || [ "$kind" = real ] || continue
        echo "$page:$line" >>"$log"
        # shellcheck disable=SC1090
        if ! . "$parts/$number.command" >"$parts/found" 2>&1 </dev/null 3<&-; then
            echo "$page:$line: this command failed: $(cat "$parts/$number.command")"
            head -n 20 "$parts/found"
            faults=1
        elif [ -f "$parts/$number.shown" ] &&
            ! awk -f "$ROOT/tests/manual/match.awk" "$parts/$number.shown" "$parts/found"; then
            echo "$page:$line: the output is not as shown: $(cat "$parts/$number.command")"
            diff -u "$parts/$number.shown" "$parts/found" | sed '1,2d; 40q'
            faults=1
        fi
    done 3<"$parts/index"
    exit $faults
)

# follow_all KIND: does so for the README and every page.
follow_all() {
    good=true
    for each in "$ROOT"/README "$ROOT"/man/*.[1-9]; do
        [ ! -f "$each" ] || follow "$each" "$1" || good=false
    done
    $good || fail "the manual and the programs disagree"
    [ -s ran ] || fail "no command was found to run"
}
