# The warnings about slips that need more than one run of the assembler. The others are in
# tests/cases/slips.txt.
. tests/harness.sh

test_a_symbol_tape_hides_no_typo() {
    printf 'base\n100/\ndon,\thlt\nscore,\t0\nlop,\t0\nstart don\n' >a.mac
    macro1 -s a.mac
    printf 'more\n200/\n\tjmp done2\ndone1,\tjmp lopo\nloop,\tlac score\nstart 200\n' >b.mac
    exits 0 macro1 -S a.sym b.mac
    contains err "b.mac:3:6: warning: 'done2' is not defined, and is taken for the symbol tape's 'don'"
    contains err "b.mac:4:1: note: did you mean 'done1'?"
    contains err "b.mac:5:1: note: did you mean 'loop'?"
    equal "$(grep -c warning: err)" 2
}

test_a_patch_is_judged_with_its_base() {
    printf 'base\n100/\nn=5\nrnd,\tdap rx\nrx,\tjmp .\nstart rnd\n' >a.mac
    printf 'patch\n200/\n\tjda rnd\n\tdac \\n\n\tjmp RX\nstart\n' >b.mac
    exits 0 macro1-link a.mac --patch b.mac -o out.rim
    for warning in call-mismatch assigned-variable letter-case; do
        contains err "[-W$warning]"
    done
}

test_a_name_that_ends_in_am1_chooses_a_message_and_no_word() {
    printf 'title\n100/\n    iot 10 10\nstart 100\n' | tee b.mac >a.am1
    exits 0 macro1 a.am1
    contains err '[-Wam1-name]'
    exits 0 macro1 b.mac
    cmp a.rim b.rim
    printf 'title\n100/\n    table 10\nstart 100\n' >c.am1
    exits 1 macro1 c.am1
    contains err 'c.am1:1:1: error: this is a source for the assembler am1'
}

test_no_example_changes_in_silence_when_its_tabs_become_spaces() {
    . "$ROOT/tests/expanded.sh"
    changed=0
    for example in "$ROOT"/examples/*.mac; do
        check_expanded "$example"
    done
    [ $changed -gt 0 ] || fail "no example was changed by it"
}

run_tests
