# The library of routines: its scripts hold in every setting, and its headers tell the truth.
. tests/harness.sh

LIBRARY=$ROOT/examples/lib
ALL=$LIBRARY/tests/all.mac

# run_scripts NAMES OPTION...: runs these scripts, and prints "routine microseconds" for the worst
# time that they saw of each routine.
run_scripts() {
    names=$1
    shift
    : >printed
    for script in $names; do
        exits 0 macro1-sim -q "$ALL" --check --script "$LIBRARY/tests/$script.script" "$@" >&2
        is_empty err >&2
        cat out >>printed
    done
    awk '/^[a-z_]+ [0-9.]+[um]s$/ { printf "%s %.0f\n", $1, $2 * ($2 ~ /ms/ ? 1000 : 1) }' printed |
        sort
}

# The font has no routine. letters.script draws all of it.
every_script() {
    for file in "$LIBRARY"/*.mac; do basename "$file" .mac; done | grep -vx font
}

# stated HEADING [PATTERN]: prints each routine with the first number of that line of its header, or
# the number that the pattern begins with.
stated() {
    awk -v heading="$1" -v pattern="${2:-[0-9]+}" '
        /^\/ [a-z_]+: / { name = substr($2, 1, length($2) - 1) }
        $1 == "/" && $2 == heading && match($0, pattern) { print name, substr($0, RSTART) + 0 }' \
        "$LIBRARY"/*.mac | sort
}

test_the_scripts_hold_and_find_the_stated_times() {
    run_scripts "$(every_script)" >found
    stated Time | reads found
}

test_a_machine_with_steps_gives_the_same_results() {
    run_scripts "multiply random" --multiply=step >all
    grep -v '^random ' all >found
    stated Time '[0-9]+ us with steps' | reads found
}

test_what_the_steps_take_longer_is_charged() {
    cat >steps.script <<'END'
deposit $ac = -1234
call jda multiply, law 4321
expect $elapsed - [frame_used] * 5us in 130us +- 50us
deposit frame_used = 0
call jda divide, law 4321
expect $elapsed - [frame_used] * 5us in 250us +- 50us
END
    for kind in hardware step; do
        exits 0 macro1-sim -q "$ALL" --script steps.script --multiply=$kind
    done
}

test_the_scripts_hold_in_another_field() {
    run_scripts "$(every_script)" -D field=13 >found
    stated Time | reads found
    exits 0 macro1-tape dump -D field=13 "$ALL"
    equal "$(grep -cv '^13[0-7]\{4\} \|^start 13' out)" 0
}

# A routine reaches from its tag to the next that is not local, or to the end of its file.
test_the_routines_have_the_stated_sizes() {
    for file in "$LIBRARY"/*.mac; do
        awk -v file="${file##*/}" '
            BEGIN { print "sizes\n100/\n#include <" file ">\nthe_end,\thlt" }
            /^\/ [a-z_]+: / { is_routine[substr($2, 1, length($2) - 1)] = 1 }
            /^[a-z][a-z0-9_]*,/ { tags[++count] = substr($0, 1, index($0, ",") - 1) }
            END {
                print "start the_end"
                tags[count + 1] = "the_end"
                print "# the size of each routine" >"sizes.script"
                for (i = 1; i <= count; i++) {
                    if (!is_routine[tags[i]]) continue
                    print "print \"" tags[i] "\", " tags[i + 1] " - " tags[i] >"sizes.script"
                }
            }' "$file" >sizes.mac
        # So each file also assembles alone, in silence, and with no constants or variables.
        exits 0 macro1-sim -q sizes.mac --script sizes.script
        is_empty err
        sed 's/ .*(/ /; s/\.)$//' out >>all
    done
    sort all >found
    stated Size | reads found
}

test_the_manual_gives_each_routine_as_its_header_does() {
    awk '/^\/ [a-z_]+: / { name = substr($2, 1, length($2) - 1) }
        $2 == "Changes" && /^\/   / { print name, "Changes " substr($0, 14) "." }
        $2 == "Size" && /^\/   / { size = substr($0, 14) }
        $2 == "Time" && /^\/   / { print name, size "; " substr($0, 14) "." }' "$LIBRARY"/*.mac |
        sort >headers
    awk '/^\.It Ic (jda|jsp) / { name = $4 } last == ".br" { print name, $0 } { last = $0 }' \
        "$ROOT/man/macro1-library.7" | sort | reads headers
}

test_the_sines_agree_with_the_c_library() {
    cat >sines.script <<'END'
let $angle = 0
repeat 512
    deposit $ac = $angle
    call jda sine
    print $ac
    let $angle = $angle + 1
end
END
    exits 0 macro1-sim -q "$ALL" --script sines.script
    sed 's/.*(//; s/\.)$//' out >found
    awk 'BEGIN {
        for (n = 0; n < 512; n++) {
            sine = 131071 * sin(n * atan2(0, -1) / 256)
            print int(sine + (sine < -0.1 ? -0.5 : 0.5))
        }
    }' | reads found
}

test_every_number_has_its_square_root_and_random_gives_every_word() {
    cat >whole.mac <<'END'
whole ranges
100/
#include <random.mac>
#include <root.mac>
go,	dzm \number
	dzm \root
roots,	lac root	/ root is counted up as number reaches each square
	add (1
	jda product
	lac product
	sad number
	idx root
	lac number
	jda square_root
	sas root
	hlt
	idx number
	sma
	jmp roots
	move random_seed,\first
	dzm \rounds
words,	idx rounds
	jsp random
	sas first
	jmp words
done,	hlt
constants
variables
start go
END
    # idx passes over minus zero, so 262143 rounds bring it back to 0.
    printf 'run until done\nexpect [root] = 362.\nexpect [rounds] = 0\nexpect $elapsed < 4m\n' >whole.script
    exits 0 macro1-sim -q whole.mac --script whole.script
}

test_the_display_is_given_its_50_microseconds_for_each_point() {
    for script in screen lines outlines letters; do
        exits 0 macro1-sim -q "$ALL" --script "$LIBRARY/tests/$script.script" --points points.csv
        awk -F , 'NR > 2 && $1 - last < 50 { exit 1 } { last = $1 } END { if (NR < 1000) exit 1 }' \
            points.csv || fail "$script plots too fast"
    done
}

test_a_macro_refuses_what_it_cannot_do() {
    for call in 'setup go,0' 'spend 30000.' 'frame_rate 1' 'tone 3000.' 'brightness 4' \
        'letter_size 16.' 'outline_size 3' 'stroke 5,0,1' 'beam_at 512.,0'; do
        sed "s/^go,.*/go,	$call/" "$ALL" >wrong.mac
        exits 1 macro1 wrong.mac
        contains err "in the macro '${call%% *}'"
    done
}

run_tests
