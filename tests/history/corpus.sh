# The assembler on the real sources, unedited. corpus.txt has the figures.
. tests/harness.sh

# tape FILES OPTION...: assembles the files of the corpus into t.rim, with the messages in err.
tape() {
    files=$1
    shift
    for file in $files; do
        set -- "$@" "$PDP1_CORPUS/$file"
    done
    rm -f t.rim
    status=0
    macro1 "$@" -o t.rim --listing=t.lst 2>err || status=$?
    [ $status -le 1 ] || fail "$files: $(cat err)"
}

tape_digest() {
    if [ -f t.rim ]; then digest <t.rim; else echo refused; fi
}

image_digest() {
    if [ -f t.rim ]; then macro1-tape dump t.rim | digest; else echo refused; fi
}

# column NUMBER MEASURE OPTION...: each source with a figure in that column gives it.
column() {
    awk -v n="$1" '/^[^#]/ && $n != "-" { print $n, $6, $7, $8 }' \
        "$ROOT/tests/history/corpus.txt" >rows
    measure=$2
    shift 2
    [ -s rows ]
    : >faults
    while read -r expected names; do
        tape "$names" "$@"
        [ "$($measure)" = "$expected" ] ||
            echo "$names: $($measure), not $expected. $(grep error: err | head -n 1)" >>faults
    done <rows
    is_empty faults
}

test_each_source_gives_its_image() {
    column 1 image_digest
}

test_variables_in_macros_order() {
    column 2 image_digest --variable-order=definition
}

test_tapes_are_simtools_byte_for_byte() {
    column 3 tape_digest
    column 4 tape_digest -r
}

test_1963_tapes_are_macros_byte_for_byte() {
    column 5 tape_digest --dialect=1963
}

# Each of these has been read against its source, and is true. Any other is a false alarm until it
# has been.
test_the_sound_sources_get_only_these_warnings() {
    awk '/^[^#]/ && $1 != "refused" && $1 != "-" { print $6, $7, $8 }' \
        "$ROOT/tests/history/corpus.txt" >rows
    while read -r names; do
        tape "$names"
        sed -n 's|^.*/\([^/:]*:[0-9]*\):[0-9]*: warning: .*\[-W\(.*\)\]$|\1 \2|p' err
    done <rows >warnings
    reads warnings <<'END'
hyperspace85.txt:213 start-address
icss_1_3.mac:1898 overbar-on-label
lisp.mac:35 hidden-dummy
lisp.mac:306 tab-before-operand
maindec1_01.mac:1 title-is-code
maindec1_01.mac:2 over-loader
maindec1_14.mac:101 over-loader
maindec1_end.mac:1 title-is-code
spacewar_2b_m_2016.txt:96 overwrite
spacewar_4.4.txt:504 forward-reference
spacewar_4.4.txt:506 forward-reference
spacewar_4.4.txt:508 forward-reference
spacewar_4.4.txt:510 forward-reference
spacewar_4.8.txt:325 dot-as-overbar
spacewar_4.8.txt:1258 start-address
sw41d_combined.txt:1559 odd-abbreviation
sw41f.mac:1570 odd-abbreviation
END
}

test_no_source_changes_in_silence_when_its_tabs_become_spaces() {
    . "$ROOT/tests/expanded.sh"
    awk '/^[^#]/ && $1 != "refused" && $6 !~ /bin$/ { print $6, $7, $8 }' \
        "$ROOT/tests/history/corpus.txt" >rows
    changed=0
    while read -r names; do
        check_expanded $(for name in $names; do echo "$PDP1_CORPUS/$name"; done)
    done <rows
    [ $changed -gt 0 ] || fail "no source was changed by it"
}

test_the_nx1_edit_brings_back_the_bug_of_spacewar_4_3() {
    awk 'NR == 516 { $0 = "\tsub ny1" } NR == 518 { $0 = "\tsub nx1" } 1' \
        "$PDP1_CORPUS/spacewar_4.3f.txt" >twins.mac
    exits 0 macro1 twins.mac
    macro1-tape dump twins.rim >image
    contains image '0534 420060'
    contains image '0537 420030'
    equal "$(grep -c warning: err)" 2
    contains err "twins.mac:516:6: warning: 'ny1' is 60 here"
    contains err "twins.mac:518:6: warning: 'nx1' is 30 here"
    contains err "made 'ny1' 60 from 'nx1'"
    contains err "made 'nx1' 30 from 'mtb', which was still undefined"
}

test_spacewar_4_4_with_forward_assignments_resolved() {
    tape spacewar_4.4.txt --resolve-forward
    is_empty err
    equal "$(image_digest)" 9447dc9a8494a6cf
}

test_spacewar_2b_is_the_tape_of_1962() {
    tape spacewar_2b_2apr62.txt --variable-order=definition
    macro1-tape dump -w "$PDP1_CORPUS/spacewar2b.bin" >period
    macro1-tape dump t.rim | reads period
}

test_a_source_tape_of_1984_gives_its_binary() {
    tape ribbon_source.bin
    equal "$(image_digest)" "$(macro1-tape dump "$PDP1_CORPUS/ribbon.bin" | digest)"
}

# simtools macro1 reads what is past column 94 as a new line, so the full stops that end two long
# comments become words. With those on lines of their own, our tapes are its tapes.
test_switcher_differs_from_simtools_only_by_its_long_lines() {
    tape switcher.mac
    contains err "switcher.mac:790:5: warning: 'div' skips this word" # and so it loses a digit
    equal "$(grep -c warning: err)" 1
    equal "$(image_digest)" af557eab144af940
    awk 'length > 94 { print substr($0, 1, 94); $0 = substr($0, 95) } 1' \
        "$PDP1_CORPUS/switcher.mac" >t.mac
    macro1 -w t.mac
    equal "$(image_digest)" f6b0653ce103be0e
    equal "$(tape_digest)" a0aa1aa3692b9068
    macro1 -w -r t.mac
    equal "$(tape_digest)" cc2075c6ee39ffc7
}

run_tests
