# The real programs run: they draw, answer and pass their own tests.

. tests/harness.sh

C=$PDP1_CORPUS

# follows ARGUMENT...: runs the script on standard input.
follows() {
    cat >script
    exits 0 macro1-sim -w "$@" --script script
}

# Each ship is drawn where the object table has it, and eight seconds later nearer to the star.
ships_fall() {
    cat <<'END'
run until ml0 hits 3
run until ml0 hits 2
let $x1 = screen([nx1])
let $y1 = screen([ny1])
let $x2 = screen([nx1+1])
let $y2 = screen([ny1+1])
expect $x1 in 256 +- 2
expect $y2 in -256 +- 2
expect points(x $x1 +- 20, y $y1 +- 20) > 40
expect points(x $x2 +- 20, y $y2 +- 20) > 40
expect points(x 0 +- 20, y 0 +- 20) > 0
run for 8s
run until ml0
run until ml0 hits 2
expect screen([nx1]) in 100 to $x1 - 30
expect screen([ny1]) in 100 to $y1 - 30
expect screen([nx1+1]) in $x2 + 30 to -100
expect screen([ny1+1]) in $y2 + 30 to -100
expect points(x screen([nx1]) +- 20, y screen([ny1]) +- 20) > 40
expect points(x screen([nx1+1]) +- 20, y screen([ny1+1]) +- 20) > 40
expect points(x $x1 +- 5, y $y1 +- 5) < 4
END
}

# falls MULTIPLY OTHER ARGUMENT...: and with the other multiply it does not.
falls() {
    right=$1 wrong=$2
    shift 2
    ships_fall | follows "$@"
    contains err "$right multiply"
    exits 1 macro1-sim -w "$@" --script script --multiply="$wrong"
}

test_spacewar_2b() {
    falls step hardware "$C/spacewar_2b_2apr62.txt" --start 4
}

test_spacewar_3_1() {
    falls step hardware "$C/spacewar_3.1_complete.txt" --start 4
}

test_spacewar_4_1f() {
    falls hardware step "$C/sw41f.mac" --start 4
}

test_spacewar_4_3f() {
    falls hardware step "$C/spacewar_4.3f.txt" --start 4
}

test_spacewar_4_8() {
    falls hardware step "$C/macro_fiodec.txt" "$C/spacewar_4.8.txt" \
        "$C/stars_expensive_planetarium.txt" --start 4
}

# Its two screens are told apart by the intensity, and each has its own ship at the centre.
dual_screens() {
    cat <<'END'
run until ml0 hits 3
let $x1 = screen([nx1])
let $x2 = screen([nx1+1])
run until ml0 hits 4
expect points(x 0 +- 20, y 0 +- 20, intensity 0 to 3) > 40
expect points(x 0 +- 20, y 0 +- 20, intensity -4 to -1) > 40
run for 8s
run until ml0
expect screen([nx1]) in 100 to $x1 - 30
expect screen([nx1+1]) in $x2 + 30 to -100
END
}

# The transcription has a stray 4 before an instruction, on which SIMH stops too.
test_spacewar_4_4() {
    exits 1 macro1-sim -w "$C/spacewar_4.4.txt" --start 4
    contains err 'spacewar_4.4.txt:690:1: error: illegal instruction 000004'
    sed '690s/^4//' "$C/spacewar_4.4.txt" >mended.txt
    dual_screens | follows mended.txt --start 4
    dual_screens | follows "$C/spacewar_dual_screen_4_4g.mac" --start 4
}

test_minskytron() {
    macro1-sim -w "$C/dpys5.mac" --start 500 --test-word 677721 --for 1s --points points --frame m3a >out
    sed -n '2,4s/^[0-9]*,//p' points >first
    printf '%s\n' -31,0,0 0,63,0 29,7,0 | reads first
    contains out 'least 335us, mean 335us, greatest 335us'
    [ "$(cut -d, -f2,3 points | sort -u | wc -l)" -gt 2000 ]
}

test_snowflake() {
    follows "$C/snowflake_sa-100.txt" --start 100 <<'END'
run for 3s
let $right = points(x 1 to 511)
expect $right > 5000
expect points(x -511 to -1) in $right +- 20
expect points(y 1 to 511) in points(y -511 to -1) +- 20
END
}

# Computer Space draws its stars over the whole screen.
test_computer_space() {
    follows "$C/icss_1_3.mac" <<'END'
run for 3s
expect points(x -511 to 0, y -511 to 0) > 100
expect points(x -511 to 0, y 0 to 511) > 100
expect points(x 0 to 511, y -511 to 0) > 100
expect points(x 0 to 511, y 0 to 511) > 100
END
}

test_lunar_lander() {
    follows "$C/lunar_lander.rim" <<'END'
run for 3s
expect points(x -511 to -400, y -511 to 0) > 100
expect points(x 400 to 511, y -511 to 0) > 100
expect points(y 0 to 511) > 100
END
}

# The first part clears core and reads in the others, each of which halts on any fault.
join_maindec() {
    for source in "$C"/maindec1_[0-9]*.mac "$C/maindec1_end.mac"; do
        macro1 -w -r --no-listing "$source" -o part.rim
        cat part.rim
    done >maindec.rim
}

test_maindec_1() {
    join_maindec
    follows maindec.rim <<'END'
run until halt
expect halt at 1
test-word 777777
start 7772
run until halt
expect halt at 0
expect $instructions > 5000000
END
}

test_lisp_multiplies() {
    follows "$C/lisp.rim" <<'END'
run until halt
test-word 7750
continue until halt
test-word 400
continue until halt
sense 5 on
type "(times 4 4) "
run until typed "20" within 20s
END
    exits 1 macro1-sim "$C/lisp.rim" --script script --multiply=step
}

test_ddt_opens_a_word() {
    exits 0 macro1-sim "$C/ddt.rim" --type 6000/ --for 5s
    contains out "$(printf '\tlio 7403')"
}

test_a_tape_with_a_second_stage_of_loading() {
    follows "$C/BLINKY-1.rim" <<'END'
expect $pc < 7600
run for 2s
END
}

test_a_tape_with_no_start_word() {
    exits 1 macro1-sim "$C/spacewar2b_nostart.rim"
    follows "$C/spacewar2b_nostart.rim" --start 4 <<'END'
run for 1s
expect points(x 256 +- 20, y 256 +- 20) > 400
END
}

test_macro_makes_the_published_tape() {
    follows "$C/macro-1963.bin" --punch made.rim <<END
run until halt
mount "$C/ribbon_source.bin"
continue until halt
expect typed "pass 1"
mount "$C/ribbon_source.bin"
continue until halt
continue until halt
expect halt at 1376
END
    macro1-tape dump -w made.rim >made
    macro1-tape dump -w "$C/ribbon.bin" | reads made
}

# Spacewar compiles its ships into core and patches itself, so core shows any slip.
test_spacewar_keeps_step_with_simh() {
    simh <<END | awk '/^[0-7]+:/ { printf "%04d %s\n", $1, $2 }' >theirs
set cpu 4k
at ptr $C/spacewar_simh.rim
break 4
boot ptr
nobreak 4
d ios 1
d pc 5
d ov 0
d tw 540007
break 1444[500]
cont
ex 0-7777
END
    macro1-sim "$C/spacewar_simh.rim" --start 5 --test-word 540007 --until 1444 --hits 500 --dump ours
    reads ours <theirs
}

run_tests
