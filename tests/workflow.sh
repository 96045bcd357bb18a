# make check-workflow: examples/workflow.yml passes actionlint, and its commands do their work in a
# repository that holds the duel. The steps that are GitHub's own actions are not run.
. tests/harness.sh

WORKFLOW=$ROOT/examples/workflow.yml
ACTIONLINT=$(command -v actionlint || echo "$ROOT/build/actionlint/bin/actionlint")
PATH=${PATH#"$BUILD/bin:$BUILD/tools:"}
unset BUILD MAKEFLAGS MAKELEVEL MFLAGS

# step NAME: runs the commands of that step as GitHub does.
step() {
    awk -v name="      - name: $1" '/^      - / { is_wanted = $0 == name }
        is_wanted && sub(/^          /, "")' "$WORKFLOW" >"$RUNNER_TEMP/step"
    test -s "$RUNNER_TEMP/step" || fail "there is no step '$1'"
    PATH=$(cat "$GITHUB_PATH"):$PATH bash --noprofile --norc -eo pipefail "$RUNNER_TEMP/step"
}

test_actionlint_passes_it_and_would_see_a_slip() {
    "$ACTIONLINT" "$WORKFLOW"
    sed 's/needs: build/needs: biuld/' "$WORKFLOW" >slip.yml
    exits 1 "$ACTIONLINT" slip.yml
}

test_its_commands_build_test_compare_and_make_the_page() {
    mkdir temp
    export RUNNER_TEMP="$PWD/temp" GITHUB_PATH="$PWD/path" GITHUB_STEP_SUMMARY="$PWD/summary" \
        GITHUB_BASE_REF=main GAME="$(sed -n 's/^  GAME: //p' "$WORKFLOW")"
    : >path
    cp -R "$ROOT/examples/duel" origin
    git -C origin init -q -b main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@localhost commit -qm Begin
    git clone -q "file://$PWD/origin" game
    git clone -q "file://$ROOT" game/.macro1
    cd game
    step 'Install macro1'
    step Build
    step Test
    step 'Make the page'
    contains site/index.html '"duel.mac"'
    test -s site/game.rim

    # A pull request that makes the game halt at once.
    sed 's/^start .*/stop,\thlt\nstart stop/' ../origin/duel.mac >duel.mac
    exits 0 step 'Show what changed'
    contains ../summary hlt
    exits 1 step Test
    echo '#error "broken"' | sed 's/^/title\n/' >duel.mac
    exits 1 step Build
}

run_tests
