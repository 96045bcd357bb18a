# Real programs on the PiDP-1's devices, and what the machine tells of them.

. tests/harness.sh

C=$PDP1_CORPUS

# The digest of the x and y of a run's first 20,000 points.
points_digest() {
    macro1-sim -qw "$@" --for 20s --points points
    sed -n 2,20001p points | cut -d, -f2,3 | digest
}

# These two digests were recorded from the PiDP-1's emulator.
test_the_symbol_generator_draws_what_a_pidp_1_does() {
    equal "$(points_digest "$C/symgen.rim")" 2b8c5a39b9e2211d
}

test_computer_space_loses_the_points_that_a_pidp_1_loses() {
    equal "$(points_digest "$C/icss_1_3.rim")" 995dd6b908b02164
    exits 0 macro1-sim "$C/icss_1_3.mac" --for 3s
    equal "$(grep -c Wlost-output err)" 1
}

# Each screen has its pilot's ship at the centre. The transcription has a stray 4 in its code,
# so it needs --lenient.
test_each_pilot_of_spacewar_4_4_has_a_screen() {
    cat >script <<'END'
run for 1s
run until ml0
run until ml0 hits 2
expect points(x 0 +- 12, y 0 +- 20) > 40
expect points(intensity -4 to -1) = 0
print points(x 400 to 511, y 400 to 511) + points(x -511 to -400, y -511 to -400)
END
    for screen in 1 2; do
        macro1-sim -qw "$C/spacewar_4.4.txt" --start 4 --lenient --screen $screen --script script \
            --points $screen.csv >out
        # The other ship is half a screen away in x and in y, and so is drawn in the corners.
        [ "$(sed 's/.*= //' out)" -gt 10 ] || fail "screen $screen lacks the other ship"
    done
    macro1-sim -qw "$C/spacewar_4.4.txt" --start 4 --lenient --for 1s --points both.csv
    for screen in 1 2; do
        awk -F, -v screen=$screen 'NR > 1 && ($4 < 0) == (screen == 2) { print $1, $2, $3 }' both.csv |
            head -n 1500 >expected
        awk -F, 'NR > 1 { print $1, $2, $3 }' $screen.csv | head -n 1500 | reads expected
    done
}

# pitch FILE FROM LENGTH: the frequency in Hz, in a stretch that is given in milliseconds.
pitch() {
    od -An -v -tu1 -j $((44 + 96 * $2)) -N $((96 * $3)) "$1" | xargs -n 2 | awk '
        { sample = $1 + 256 * ($2 < 128 ? $2 : $2 - 256) }
        sample < -1000 { is_low = 1 }
        sample > 1000 && is_low { is_low = 0; last = NR; if (!rises++) first = NR }
        END { print (rises - 1) * 48000 / (last - first) }'
}

# The fugue begins with one voice: C sharp, G sharp, A sharp, G sharp, F.
test_the_music_player_plays_buxtehude_in_tune() {
    cat >script <<END
run until halt
mount "$C/buxtehude.bin"
sense 1 on
repeat 4
    start 1000
    run until halt
end
continue for 10s
END
    macro1-sim -q "$C/pdp1m13.rim" --script script --wav fugue.wav
    # For each note, when it sounds, and how many semitones it lies above the A of 440 Hz.
    for note in '24300 -8' '24750 -1' '25170 1' '25600 -1' '26000 -4'; do
        hertz=$(pitch fugue.wav "${note% *}" 130)
        awk -v hertz="$hertz" -v semitones="${note#* }" 'BEGIN {
            cents = 1200 * log(hertz / 440) / log(2) - 100 * semitones
            exit cents < -10 || cents > 10 }' || fail "the note '$note' is at $hertz Hz"
    done
}

# multiplies MODE PROGRAM...
multiplies() {
    mode=$1
    shift
    for program; do
        macro1-sim -w "$C/$program" --for 2s --lenient 2>err >out
        contains err "$mode multiply"
    done
}

test_each_program_gets_its_way_of_multiplying() {
    multiplies step spacewar2b.bin spacewar3.1.bin spacewar_simh.rim spacewar_simh.mac \
        spacewar_2b_2apr62.txt spacewar_3.1_complete.txt
    multiplies hardware BLINKY-1.rim dpys5.mac dpys5.rim icss_1_3.mac icss_1_3.rim lisp.mac \
        lisp.rim mapes.rim mapes.txt snowflake.bin spacewar4.2a.bin spacewar48.rim \
        spacewar_2b_m_2016.txt spacewar_4.3f.txt spacewar_4.4.txt sw41f.mac sw41f.rim
}

# finds WORDS FILE...: in nearly three minutes of play, --check finds only reads of these words.
finds() {
    words=$1
    shift
    cat >script <<'END'
repeat 6
    press needle thrust left fire
    press wedge fire right
    run for 7s
    release all
    press wedge hyperspace
    run for 1s
    release all
    press wedge thrust
    run for 20s
    release all
end
END
    here=$(pwd)
    (cd "$C" && macro1-sim -qw "$@" --start 4 --lenient --check --script "$here/script") 2>err || :
    equal "$(grep error: err | sed 's/.* reads \([^ ,]*\).*unset-word]$/\1/' | sort | xargs)" "$words"
}

test_what_the_check_finds_in_spacewar() {
    finds 'bcc bkc ran' spacewar_2b_2apr62.txt
    finds 'bcc bkc ran' spacewar_2b_m_2016.txt
    finds '1sc 2sc mas moc' spacewar_3.1_complete.txt
    finds '' sw41d_combined.txt
    finds '' sw41f.mac
    finds 3024 spacewar4.2a.bin
    finds '' spacewar_4.3f.txt
    finds cwr+20 spacewar_4.4.txt
    finds '' spacewar_4.4f.txt
    finds '' spacewar_dual_screen_4_4g.mac
    finds 2sc macro_fiodec.txt spacewar_4.8.txt stars_expensive_planetarium.txt
}

run_tests
