# Listings, diffs and disassemblies of the real programs.

. tests/harness.sh

SPACEWAR=$PDP1_CORPUS/spacewar_4.3f.txt

# build NAME PROGRAM: Spacewar! as the awk program edits it, with its tape and both listings.
build() {
    awk "$2" "$SPACEWAR" >"$1.mac"
    macro1 -w --listing-format=stable --listing="$1.stable" "$1.mac"
    macro1 -w "$1.mac"
}

test_a_new_comment_adds_one_line_to_the_stable_listing() {
    build old 1
    build new 'NR == 300 { print "/ a new comment" } 1'
    equal "$(diff old.stable new.stable | grep -c '^[<>]')" 1
    exits 0 macro1-diff old.lst new.lst
}

test_one_nop_reads_as_one_inserted_word() {
    build old 1
    for line in 500 790 1100 1400; do
        build new "NR == $line { print \"\\tnop\" } 1"
        for kind in mac rim lst stable; do
            exits 1 macro1-diff old.$kind new.$kind
            equal "$(wc -l <out | tr -d ' ')" 6
            contains out '760000  nop'
            equal "$(sed -n 5p out)" '1 inserted word'
            contains out 'words only moved or follow a moved address'
        done
    done
}

test_a_nop_that_a_jump_counts_over_shows_that_jump() {
    build old 1
    # The first nop lies where a jda lands, too.
    for case in '270 2 changed words' '1600 1 changed word'; do
        build new "NR == ${case%% *} { print \"\\tnop\" } 1"
        for kind in mac rim lst stable; do
            exits 1 macro1-diff old.$kind new.$kind
            contains out "${case#* }, 1 inserted word"
            contains out 'it now leads to another word'
        done
    done
}

test_the_nx1_edit_reads_as_two_changed_words() {
    build old 1
    build new 'NR == 516 { $0 = "\tsub ny1" } NR == 518 { $0 = "\tsub nx1" } 1'
    for kind in mac rim lst stable; do
        exits 1 macro1-diff old.$kind new.$kind
        equal "$(tail -n 1 out)" '2 changed words'
        contains out '+ 0534 420060'
        contains out '+ 0537 420030'
    done
}

# Both have four calls of one macro, each of which begins with clf 5 and two words that refer to its
# end. The macro has changed a little, and the calls have moved.
test_a_moved_block_keeps_the_words_that_refer_into_it() {
    macro1 -w "$PDP1_CORPUS/spacewar_4.4.txt" -o old.rim --no-listing
    build new 1
    exits 1 macro1-diff old.rim new.rim
    contains out 'moved at 700: 16 words, from 0707 to 0700'
}

test_variables_in_another_order_read_as_that() {
    build old 1
    macro1 -w --variable-order=definition --listing-format=stable --listing=new.stable old.mac -o new.rim
    macro1 -w --variable-order=definition --listing=new.lst old.mac -o new.rim
    for kind in rim lst stable; do
        exits 1 macro1-diff --brief old.$kind new.$kind
        equal "$(wc -l <out | tr -d ' ')" 2
        contains out 'variables are in another order'
    done
}

test_each_tape_comes_back_in_both_dialects() {
    for tape in ddt.rim et.rim lisp.rim lunar_lander.rim macro-1963.bin snowflake.bin \
        spacewar2b.bin spacewar3.1.bin spacewar4.2a.bin spacewar48.rim hyperspace85.bin; do
        macro1-dis -w "$PDP1_CORPUS/$tape" -o back.mac
        for dialect in default 1963; do
            exits 0 macro1 --dialect=$dialect back.mac
            is_empty err
            macro1-diff -w "$PDP1_CORPUS/$tape" back.rim
        done
    done
}

test_spacewar_comes_back_with_its_own_names() {
    build old 1
    macro1-dis old.rim --symbols old.mac -o back.mac
    contains back.mac 'md1,	xct tlf'
    exits 0 macro1 back.mac
    is_empty err
    macro1-diff old.rim back.rim
}

run_tests
