# The lunar lander flies by the laws that its comments give, and its scripts and patch work.
. tests/harness.sh

LANDER=$ROOT/examples/lander.mac
AUTOPILOT=$ROOT/examples/lander-patch.mac

# The script on standard input holds, from the top of the first frame.
flies() {
    { echo "run until frm"; cat; } >flight.script
    exits 0 macro1-sim "$LANDER" --script flight.script
}

# touches X VX VY VERDICT: the lander is let go just above the pad. The numbers are decimal.
touches() {
    flies <<END
deposit x = $1. * 100
deposit y = -400. * 100 + 1
deposit vx = $2. * 100
deposit vy = $3. * 100 + [grv]
run until halt
expect typed "$4\n"
END
}

# Every frame that --frame saw took 100 ms, to within 0.3 ms.
frames_are_even() {
    awk '/ frames from frm / {
        seen = $1
        for (i = 1; i <= NF; i++) if ($i ~ /[0-9]ms/ && ++times && ($i - 100) ^ 2 > 0.3 ^ 2) exit 1
    } END { if (seen < 100 || times != 3) exit 1 }' out || fail "uneven frames: $(cat out)"
}

test_it_assembles_without_a_word_and_alike_in_both_dialects() {
    for dialect in default 1963; do
        exits 0 macro1 --dialect=$dialect --variable-order=definition "$LANDER" -o $dialect.rim \
            --no-listing
        is_empty err
    done
    macro1-diff default.rim 1963.rim
    exits 0 macro1-link "$LANDER" --patch "$AUTOPILOT" -o auto.rim
    is_empty err
}

test_its_scripts_hold_and_every_frame_takes_100_ms() {
    for flight in soft crash; do
        exits 0 macro1-sim "$LANDER" --script "$ROOT/examples/lander-$flight.script" --frame frm
        frames_are_even
    done
}

test_its_scripts_can_fail() {
    sed '/^press 1 thrust/d' "$ROOT/examples/lander-soft.script" >idle.script
    exits 1 macro1-sim "$LANDER" --script idle.script
    contains err "expected [vy] to be more than"
    exits 1 macro1-sim "$LANDER" --patch "$AUTOPILOT" --script "$ROOT/examples/lander-crash.script"
    contains err "[expectation]"
}

# In 10 seconds on the moon a body gains 16.25 m/s and falls 81.25 m, or 508 points. Steps of a
# tenth of a second make that 1% more.
test_gravity_is_the_moons() {
    flies <<'END'
let $y = [y]
run until frm hits 100
expect $elapsed in 10s +- 10ms
expect [vy] = -1625. * 100 / 10.
expect ($y - [y]) / 100 in 508. to 513.
END
}

test_each_button_of_the_first_box_pushes_its_own_way() {
    flies <<'END'
deposit y = 0
deposit vx = 0
snapshot
press 1 thrust
run until frm hits 20
expect [vy] = 20. * (400 - [grv])
expect [vx] = 0
expect [gas] = 130.
rewind
press 1 left
run until frm hits 20
expect [vx] = -20. * 100
rewind
press 1 right
run until frm hits 20
expect [vx] = 20. * 100
rewind
press 2 thrust left
run until frm hits 20
expect [vx] = 0
expect [vy] = -20. * [grv]
END
}

test_an_empty_tank_gives_no_thrust() {
    flies <<'END'
deposit gas = 3
press 1 thrust
run until frm hits 10
expect [gas] = 0
expect [vy] = 3 * [eng] - 10. * [grv]
END
}

test_a_landing_must_be_slow_and_on_the_pad() {
    touches 192 0 -19 landed
    touches 192 0 -21 crashed
    touches 192 -19 -5 landed
    touches 192 -21 -5 crashed
    touches 192 21 -5 crashed
    touches 157 0 -5 landed
    touches 155 0 -5 crashed
    touches 227 0 -5 landed
    touches 229 0 -5 crashed
}

test_leaving_the_screen_ends_the_flight() {
    for button in thrust left; do
        printf 'press 1 %s\ndeposit vx = 0\nrun until halt\nexpect typed "lost"\n' $button | flies
    done
}

test_continue_begins_another_flight() {
    flies <<'END'
let $y = [y]
run until halt
continue until frm
expect [y] = $y
expect [vy] = 0
run until halt
expect typed "crashed\ncrashed\n"
END
}

test_the_picture_follows_the_flight() {
    flies <<'END'
run until frm hits 50
run until frm
let $x = screen([x] * 4)
let $y = screen([y] * 4)
expect points(x $x +- 32, y $y - 1 to $y + 45) = 105
expect points(x $x +- 6, y $y - 35 to $y - 3) = 0       # no flame
expect points(x 128 to 254, y -400) = 64                # the pad
expect points(x -480 to 0, y -465 +- 1) = 150 / 4       # the fuel
press 1 thrust
run until frm hits 40
run until frm
let $x = screen([x] * 4)
let $y = screen([y] * 4)
expect points(x $x +- 6, y $y - 35 to $y - 3) > 12
expect points(x -480 to 0, y -465 +- 1) = 109 / 4
END
}

test_the_autopilot_lands_here_and_in_simh() {
    exits 0 macro1-sim "$LANDER" --patch "$AUTOPILOT" --frame frm
    contains out landed
    frames_are_even
    macro1-link "$LANDER" --patch "$AUTOPILOT" -o auto.rim
    printf 'attach ptr auto.rim\nboot ptr\n' | simh >typed
    contains typed landed
}

run_tests
