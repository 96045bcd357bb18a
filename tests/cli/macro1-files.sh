# macro1 loses nothing: not an input, not an earlier tape, and not a source that was saved oddly.
. tests/harness.sh
. tests/cases/programs.sh

test_an_error_keeps_the_earlier_tapes_and_writes_the_listing() {
    demo >t.mac
    macro1 -s t.mac
    cat t.rim t.sym >before
    program 'lac zork' >t.mac
    exits 1 macro1 -s t.mac
    cat t.rim t.sym | cmp - before
    contains t.lst 'lac zork'
    lacks t.lst 'No errors'
    rm t.rim t.sym before
    exits 1 macro1 -s t.mac
    holds t.lst t.mac
}

# spares FILE ARGUMENT...: macro1 refuses, and no file has changed or appeared.
spares() {
    input=$1
    shift
    before=$(digest <"$input")
    touch out err
    names=$(ls -A)
    exits 2 macro1 "$@"
    contains err 'would overwrite the input'
    equal "$(digest <"$input")" "$before"
    equal "$(ls -A)" "$names"
}

test_an_output_never_takes_the_place_of_a_source() {
    demo >t.txt
    mkdir folder
    ln -s t.txt soft
    ln t.txt hard
    for name in t.txt ./t.txt folder/../t.txt "$PWD/t.txt" soft hard; do
        spares t.txt t.txt -o "$name"
        spares t.txt t.txt --listing="$name"
    done
    spares t.txt soft -o t.txt
    spares t.txt - -o t.txt <t.txt
    ln -s t.txt t.lst
    spares t.txt t.txt
}

test_standard_output_may_not_be_a_source() {
    demo >t.mac
    ! macro1 -o - t.mac >>t.mac 2>err || fail "it was written"
    contains err 'would overwrite the input'
    demo | reads t.mac
}

test_no_output_is_named_like_a_source() {
    demo | tee a.mac >b.mac
    exits 2 macro1 --listing b.mac a.mac
    contains err "'b.mac' is named like a source"
    exits 2 macro1 -o b.mac a.mac
    demo | reads b.mac
}

test_a_source_may_be_named_like_an_output() {
    for extension in lst rim sym prm; do
        demo >t.$extension
        spares t.$extension -sp --input=text t.$extension
        rm t.$extension
    done
    printf 'first\nstart\n' >t.mac
    demo >t.lst
    spares t.lst t.mac t.lst
    macro1 t.mac t.lst --listing=both
    contains both 'add (2'
}

test_a_faulty_source_named_like_its_listing_is_kept() {
    program 'lac zork' >t.lst
    spares t.lst t.lst
    contains err "'zork' is not defined"
}

test_a_symbol_tape_that_is_read_is_not_written() {
    demo >t.mac
    macro1 -s t.mac
    program 'lac one' >t.mac
    spares t.sym -S t.sym -s t.mac
}

test_two_outputs_cannot_share_a_file() {
    demo >t.mac
    exits 2 macro1 t.mac -o same --listing=./same
    contains err 'two outputs'
    exits 2 macro1 t.mac -o t.lst
    exits 2 macro1 t.mac -o - --map
    is_empty out
    holds t.mac
}

test_no_output_appears_unless_all_can() {
    demo >t.mac
    echo earlier >t.rim
    exits 2 macro1 t.mac --listing=nowhere/t.lst
    contains err "cannot write 'nowhere/t.lst': "
    exits 2 macro1 t.mac --listing=
    mkdir t.lst
    exits 2 macro1 t.mac
    contains err "cannot write 't.lst': "
    equal "$(cat t.rim)" earlier
    holds t.lst t.mac t.rim
}

test_a_write_that_fails_midway_leaves_the_earlier_files() {
    program 'repeat 3000,1' >t.mac
    echo earlier | tee t.rim >t.lst
    exits 2 sh -c 'trap "" XFSZ; ulimit -f 2; exec macro1 t.mac'
    contains err "cannot write 't.rim': "
    equal "$(cat t.rim t.lst | uniq)" earlier
    holds t.lst t.mac t.rim
}

# The listing is far more than a pipe holds, so its reader has gone before it is all written.
test_a_run_that_a_signal_ends_leaves_no_temporary_file() {
    demo | awk '1; NR == 1 { for (i = 0; i < 50000; i++) print "/ a longer listing" }' >long.mac
    echo earlier >long.rim
    macro1 long.mac --listing=- 2>err | true
    equal "$(cat long.rim)" earlier
    holds long.mac long.rim
}

test_an_output_keeps_its_link_and_its_mode() {
    demo >t.mac
    mkdir tapes
    echo earlier >tapes/kept
    chmod 640 tapes/kept
    ln -s tapes/kept t.rim
    ln -s "$PWD/tapes/new" t.lst
    macro1 t.mac
    [ -L t.rim ]
    [ -L t.lst ]
    macro1 - <t.mac | cmp - tapes/kept
    contains tapes/new 'add (2'
    equal "$(find tapes/kept -perm 640)" tapes/kept
}

test_a_tape_can_go_down_a_named_pipe() {
    demo >t.mac
    mkfifo punch
    cat punch >punched &
    macro1 t.mac -o punch
    wait
    macro1 - <t.mac | cmp - punched
    [ -p punch ]
}

test_a_file_that_cannot_be_read_is_named() {
    demo >t.mac
    exits 2 macro1 t.mac missing.mac
    contains err "macro1: error: cannot read 'missing.mac': "
    mkdir folder
    exits 2 macro1 folder
    contains err "cannot read 'folder': "
    holds folder t.mac
}

test_what_is_no_text_gets_one_error() {
    : >empty.mac
    printf '\377\376t\0\n\0' >wide.mac
    demo | macro1 - >tape.mac
    exits 1 macro1 empty.mac wide.mac tape.mac
    reads err <<'END'
empty.mac:1:1: error: this file is empty [not-text]
wide.mac:1:1: error: this file is UTF-16 text; save it as UTF-8 [not-text]
tape.mac:1:1: error: this file is an object tape, not a source; macro1-dis makes a source of it [not-text]
END
    holds empty.mac tape.mac wide.mac
}

# saved_as COMMAND...: the source, as the command rewrites it, gives the same tape in silence.
saved_as() {
    "$@" <"$source" >saved.mac
    ! cmp -s "$source" saved.mac || fail "'$*' changed nothing"
    exits 0 macro1 saved.mac
    is_empty err
    cmp clean.rim saved.rim || fail "'$*' changed the tape of $source"
}

test_examples_as_people_save_them() {
    for example in countdown minskytron munching-squares; do
        source=$ROOT/examples/$example.mac
        macro1 "$source" -o clean.rim --no-listing
        saved_as awk '{ printf "%s\r\n", $0 }'
        saved_as tr '\n' '\r'
        saved_as awk 'NR == 1 { printf "\357\273\277" } 1'
        saved_as expand
        saved_as awk '{ gsub(/ /, "\302\240") } 1'
        saved_as awk '{ print $0 "  " }'
        saved_as tr '[:lower:]' '[:upper:]'
        saved_as awk '{ printf "%s%s", end, $0; end = "\n" }'
        saved_as awk '1; END { printf "\032" }'
        saved_as awk 'NR % 9 == 0 { print "\f" } 1'
        saved_as awk 'NR == 1 { print "\n" } 1; END { print "\n" }'
        saved_as awk '/^\// { $0 = $0 sprintf("%300s", "hlt \351\342\200\224") } 1'
    done
}

run_tests
