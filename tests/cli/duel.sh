# The example game: its scripts hold, its frames are even, it sounds, and it runs in SIMH.
. tests/harness.sh

DUEL=$ROOT/examples/duel/duel.mac

# frames_within LEAST GREATEST: the report of --frame, in the file out, lies within these ms.
frames_within() {
    awk -v least="$1" -v greatest="$2" '/ frames from / {
        found = $(NF - 4) + 0 >= least && $NF + 0 <= greatest } END { exit !found }' out ||
        fail "not from $1 to $2 ms: $(cat out)"
}

test_it_assembles_in_silence() {
    exits 0 macro1 "$DUEL" -o duel.rim --no-listing
    is_empty err
}

test_its_scripts_hold() {
    for script in "${DUEL%/*}"/tests/*.script; do
        exits 0 macro1-sim -q "$DUEL" --check --script "$script"
        is_empty err
    done
}

test_it_plays_itself_at_an_even_22_frames_a_second() {
    exits 0 macro1-sim -q "$DUEL" --check --for 5m --frame next_frame_exit
    is_empty err
    frames_within 45 50
    contains out "mean 45.4"
}

# The local tag sky_end has the same address.
test_the_profile_calls_a_routine_by_its_own_name() {
    exits 0 macro1-sim -q "$DUEL" --for 1s --profile
    contains out " draw_sky ("
}

test_a_machine_with_steps_plays_the_same_match() {
    printf 'run until victory\nprint [dart_score], [moth_score], [dart_x], [moth_y]\n' >match.script
    macro1-sim -q "$DUEL" --script match.script >hardware
    contains hardware "000005"
    macro1-sim -q "$DUEL" --script match.script --multiply=step | reads hardware
}

test_the_title_is_silent_and_the_fight_is_not() {
    macro1-sim -q "$DUEL" --for 2.9s --wav title.wav
    macro1-sim -q "$DUEL" --for 10s --wav fight.wav
    equal "$(tail -c +45 title.wav | tr -d '\000' | wc -c | xargs)" 0
    [ "$(tail -c +45 fight.wav | tr -d '\000' | wc -c)" -gt 100000 ] || fail "too little sound"
}

# SIMH has no mul unless it is told to.
test_simh_boots_the_tape_and_plays_the_same_match() {
    command -v pdp1 >/dev/null || skip "SIMH's pdp1 is not installed"
    macro1 "$DUEL" -o duel.rim --no-listing
    printf 'print victory\nprint dart\nprint foe - 1\n' >places.script
    set -- $(macro1-sim -q "$DUEL" --script places.script | sed 's/.* = 0*//; s/ .*//')
    macro1-sim -q "$DUEL" --until victory --dump core
    sed -n "/^$2/,/^$3/p" core | cut -d ' ' -f 2 >ships
    contains ships 000005
    for machine in "set cpu nomdv" "set cpu mdv"; do
        printf '%s\nattach ptr duel.rim\nbreak %s\nboot ptr\nex %s-%s\n' "$machine" "$@" | simh >said
        awk '/^[0-7]+:/ { print $2 }' said | reads ships
    done
}

run_tests
