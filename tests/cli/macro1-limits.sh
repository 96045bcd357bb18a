# Past each limit macro1 refuses with one error and writes nothing. Below them it has no table sizes.
. tests/harness.sh
. tests/cases/programs.sh

# refuses WORDS OPTION...: t.mac gets one error, with these words.
refuses() {
    words=$1
    shift
    exits 1 macro1 "$@" t.mac
    equal "$(grep -c 'error: ' err)" 1
    contains err "$words"
    contains err '[limit]'
    holds t.mac
}

# generate PROGRAM: t.mac has what the awk statements print, at 100.
generate() {
    awk "BEGIN { print \"title\n100/\"; $1; print \"\nstart 100\" }" >t.mac
}

test_words_from_nested_repeats() {
    program 'repeat 377777,repeat 377777,repeat 377777,cla' >t.mac
    refuses '2000000 words, assignments and calls'
}

test_steps_of_repeats_that_make_nothing() {
    program 'repeat 377777,repeat 377777,repeat 377777,' >t.mac
    refuses '40000000 statements and syllables'
}

# Its lower case was once made anew at each turn, which took gigabytes.
test_steps_of_repeats_over_a_long_name_in_capitals() {
    program "repeat 377777,repeat 377777,repeat 377777,$(printf 'Q%0200d' 0)+1," >t.mac
    refuses '40000000 statements and syllables'
}

test_length_of_a_syllable() {
    generate 'for (i = 0; i < 1001; i++) printf "a"; print "=1"'
    refuses 'limit of 1000 characters'
}

test_number_of_lines() {
    generate 'for (i = 0; i < 2000000; i++) print ""'
    refuses '2000000 lines'
}

test_number_of_names_on_one_line() {
    generate 'for (i = 0; i < 1000000; i++) printf "a%d ", i'
    refuses '1000000 names'
}

test_a_long_run_of_middle_dots_is_one_fault() {
    generate 'for (i = 0; i < 1000000; i++) printf "@"'
    exits 1 macro1 t.mac
    equal "$(grep -c 'error: ' err)" 1
}

# Each delimiter is another character of four bytes, and a search for each would take minutes.
test_a_line_of_abbreviated_texts_that_are_never_closed() {
    LC_ALL=C generate 'for (i = 0; i < 200000; i++)
        printf "tex %c%c%c%c\t", 241, 128 + int(i / 4096), 128 + int(i / 64) % 64, 128 + i % 64'
    ulimit -t 60
    exits 1 macro1 t.mac
    contains err 'stray'
}

test_provisional_assignments_over_all_settling_passes() {
    generate 'print "repeat 377777,repeat 7,a=b\nb=c\nc=d\nd=e\ne=1"'
    refuses 'not settled' --resolve-forward
}

test_macros_that_double_at_each_level() {
    generate 'print "define m0\nterminate"
        for (i = 1; i < 60; i++) print "define m" i "\nm" i - 1 "\nm" i - 1 "\nterminate"
        print "m59"'
    refuses '2000000 words, assignments and calls'
}

chain_of_calls() {
    generate "print \"define m1\nhlt\nterminate\"
        for (i = 2; i <= $1; i++) print \"define m\" i \"\nm\" i - 1 \"\nterminate\"
        print \"m$1\""
}

test_depth_of_calls() {
    chain_of_calls 201
    refuses '200 calls, repeats, conditions and files inside one another'
    [ "$(wc -l <err)" -lt 30 ] || fail "the chain of calls is not cut short"
    chain_of_calls 200
    macro1 t.mac
    printf '0100 760400\nstart 0100\n' | loads t.rim
}

test_depth_of_parentheses() {
    generate 'for (i = 0; i < 100000; i++) printf "("; print "1\nconstants"'
    refuses 'nest too deep; the limit is 200'
    generate 'for (i = 0; i < 200; i++) printf "("; print "1\nconstants"'
    macro1 t.mac
}

test_statements_and_syllables_in_the_source() {
    generate 'line = "1"; for (i = 0; i < 999; i++) line = line " 1"
        for (i = 0; i < 5000; i++) print line'
    refuses 'more than 5000000 statements and syllables'
}

backward_chain() {
    generate "print \"law a0\"; for (i = 0; i < $1; i++) print \"a\" i \"=a\" i + 1 \"+1\"
        print \"a$1=0\""
}

test_passes_to_resolve_forward_assignments() {
    backward_chain 1100
    refuses 'not settled after 1000 passes' --resolve-forward
    backward_chain 512
    macro1 --resolve-forward t.mac
    printf '0100 701000\nstart 0100\n' | loads t.rim
}

test_an_input_that_is_too_large() {
    dd if=/dev/zero bs=1048576 count=33 2>/dev/null | exits 2 macro1 - -o t.rim
    contains err "'<stdin>': it is larger than the limit of 32 MiB"
}

test_a_flood_of_errors_is_cut_short() {
    generate 'for (i = 0; i < 3000; i++) print "lac z" i'
    exits 1 macro1 t.mac
    equal "$(grep -c 'error: ' err)" 100
    equal "$(tail -n 1 err)" \
        'macro1: there are more; only the first 100 errors and 100 warnings are shown'
}

test_a_fault_in_a_long_line_is_quoted_in_part() {
    generate 'for (i = 0; i < 5000; i++) printf "0+"; printf "zork"
        for (i = 0; i < 5000; i++) printf "+0"'
    exits 1 macro1 t.mac
    contains err 't.mac:3:10001: error: '
    contains err '0+zork+0'
    [ "$(wc -c <err)" -lt 500 ] || fail "the whole line is quoted"
}

test_no_table_fills_up() {
    generate 'for (i = 0; i < 50000; i++) print "s" i "=" i % 8
        for (i = 0; i < 5000; i++) print "define m" i " A\nlaw A\nterminate"
        printf "define wide D0"; for (i = 1; i < 100; i++) printf ",D" i
        printf "\nD99\nterminate\nm4999 s49999\nwide 0"; for (i = 1; i < 100; i++) printf "," i "."
        for (i = 0; i < 50; i++) print "\nlac (1\ndac \\v" i "\nconstants\nvariables"'
    exits 0 macro1 -Wno-second-variables t.mac
    is_empty err
    macro1-tape dump t.rim >image
    contains image '0100 700007'
    contains image '0101 000143'
    contains image '0407 240411'
}

# double_up LAST: 40 files that each include the next twice, and then one with this text.
double_up() {
    n=0
    while [ $n -lt 40 ]; do
        printf '#include "f%d.mac"\n' $((n + 1)) $((n + 1)) >f$n.mac
        n=$((n + 1))
    done
    printf '%b' "$1" >f40.mac
    printf 'title\n#include "f0.mac"\nstart 4\n' >t.mac
}

test_files_that_double_at_each_step() {
    for last in '' '4/\thlt\n' "/$(printf %09000d 0)\n"; do
        double_up "$last"
        exits 1 macro1 -w t.mac
        equal "$(grep -c error: err)" 1
        grep -q '^f[34][0-9].mac:[12]:1: error: .*limit' err || fail "$(head -n 1 err)"
        contains err 't.mac:2:1: note: in the file that is included here'
    done
}

test_included_lines_count_toward_the_limit() {
    awk 'BEGIN { for (i = 0; i < 700000; i++) print "" }' >blank.mac
    generate 'for (i = 0; i < 2; i++) print "#include \"blank.mac\""'
    exits 0 macro1 --no-listing t.mac
    generate 'for (i = 0; i < 3; i++) print "#include \"blank.mac\""'
    exits 1 macro1 t.mac
    contains err 't.mac:5:1: error: the program expands to more than the limit of 2000000 lines'
}

test_depth_of_files_and_conditions() {
    generate 'for (i = 0; i < 300; i++) print "#if 1"; for (i = 0; i < 300; i++) print "#endif"'
    exits 1 macro1 t.mac
    contains err 'limit of 200 calls, repeats, conditions and files'
    awk 'BEGIN { for (i = 0; i < 300; i++) { f = "f" i; print "#include \"f" i + 1 "\"" >f; close(f) } }'
    generate 'print "#include \"f0\""'
    exits 1 macro1 t.mac
    contains err 'limit of 200 calls, repeats, conditions and files'
}

run_tests
