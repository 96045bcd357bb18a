# No output of any program or script takes the place of a source, and streams are never replaced.
. tests/harness.sh
. tests/cases/programs.sh

# Each of these commands writes the file x, from the files that set_up makes.
writers() {
    cat <<'END'
macro1 t.mac -o x
macro1 t.mac --listing=x
macro1 t.mac --listing=x --listing-format=stable
macro1 t.mac -M x
macro1-link t.mac -o x
macro1-link t.mac --map=x
macro1-link t.mac --patch p.mac --map=x
macro1-link t.mac --patch p.mac --listing=x
macro1-dis t.rim -o x
macro1-dis t.rim --no-addresses --symbols t.mac -o x
macro1-tape info t.rim -o x
macro1-tape info p.fio -o x
macro1-tape dump t.rim -o x
macro1-tape dump --instructions t.mac -o x
macro1-tape convert --format=read-in t.rim -o x
macro1-tape to-text p.fio -o x
macro1-sim t.mac --punch=x
macro1-sim t.mac --dump=x
macro1-sim t.mac --wav=x
macro1-sim t.mac --points=x
macro1-sim t.mac --trace=x
macro1-sim t.mac --coverage=x
macro1-sim t.mac --profile=x
macro1-sim t.mac --script=core.script
macro1-sim t.mac --script=punch.script
END
}

set_up() {
    printf 't\ngo,\tlio (61\n\tppa\n\tdpy\n\thlt\nconstants\nstart go\n' >t.mac
    printf 'p\ngo+2/\tnop\nstart\n' >p.mac
    printf 'run\nsave core x\n' >core.script
    printf 'run\nsave punch x\n' >punch.script
    macro1 t.mac
    macro1-tape from-text p.mac -o p.fio
}

# spared COMMAND...: the command fails, and leaves x as it was.
spared() {
    before=$(digest <x)
    ! "$@" >out 2>err || fail "'$*' replaced $(head -c 60 x)"
    contains err "Macro source; name another output"
    equal "$(digest <x)" "$before"
}

test_no_program_replaces_a_source() {
    set_up
    demo >source.txt
    ln -s source.txt x
    writers | while read -r command; do
        spared $command
    done
    spared macro1-tape from-text p.mac -o x
}

test_a_source_is_known_in_every_form() {
    set_up
    for text in 'n=5\n' '\t1\n' '17\n23\n' 'mark 1537, 371\n' '/ only a comment\n' 'constants\n' \
        'title\nstart\n' '#include "more"\n' 'x, 0' 'LAC X\r\n' 'title\n    frob 3\n' '100/\n' \
        'RIFF player\n\thlt\n' '100 200\n300 400\n' \
        'faulty\n\tlac $ (\n' '\377\376t\0\n\0\t\0h\0l\0t\0\n\0' '\357\273\277t\r\tcla\r' \
        'time,x,y,intensity\n\thlt\nstart 4\n' 'game: version 2\n  hlt\nstart 4\n' \
        '      game    Page 1\n\thlt\nstart 4\n' 'SF: a game\ngo, hlt\nstart go\n' 'x+1\n' \
        '/ \361\352\356\360\356\361\362\374\nv=5\n'; do
        printf "$text" >x
        spared macro1 t.mac --listing=x
        spared macro1-sim t.mac --punch=x
    done
    { awk 'BEGIN { for (i = 0; i < 50000; i++) print "" }'; demo; } >x
    spared macro1 t.mac -o x
    rm x
    demo | macro1-tape from-text - -o x
    spared macro1 t.mac -o x
    spared macro1-sim t.mac --punch=x
    spared macro1-tape to-text p.fio -o x
    echo 'a title alone' >named.mac
    exits 2 macro1-link t.mac -o named.mac
}

test_a_second_run_replaces_the_first() {
    set_up
    writers | while read -r command; do
        rm -f x
        exits 0 $command
        exits 0 $command
        case $command in *-dis* | *to-text* | *punch*) continue ;; esac
        exits 0 macro1 t.mac -o x
    done
    for text in '' 'a note\n\nto myself.\n' '\1\2\3'; do
        printf "$text" >x
        exits 0 macro1 t.mac --listing=x
    done
    printf 'primes, found\n\t2\t3\nsum=5\n' | macro1-tape from-text - -o - | tr -d '\0' >x
    exits 0 macro1-sim t.mac --punch=x
    for frames in 9 123 '\0\0\0\0\0>\t\n>\0?%%=\0'; do
        printf "$frames" >x
        exits 0 macro1-sim t.mac --punch=x
    done
}

test_only_the_punch_replaces_what_a_program_may_have_punched() {
    set_up
    { head -c 9 /dev/zero; printf 'n=5\n' | macro1-tape from-text - -o -; } >fragment.fio
    printf 17 >number
    printf 'swap\n' | macro1-tape from-text - -o call.fio
    for old in fragment.fio number call.fio; do
        cp $old x
        writers | grep -v punch | while read -r command; do
            spared $command
        done
    done
}

test_a_report_is_replaced_after_the_program_has_changed() {
    set_up
    cp t.mac plain.mac
    writers | grep -v -e '-dis' -e to-text -e read-in | while read -r command; do
        rm -f x
        for words in 1 2; do
            { sed '$d' plain.mac; printf "10000/\n\trepeat $words, 7\nstart go\n"; } >t.mac
            macro1 t.mac
            exits 0 $command
        done
    done
}

test_a_tape_made_from_text_gives_way_only_to_its_next_version() {
    set_up
    printf 'n=5\n' | macro1-tape from-text - -o x
    spared macro1 t.mac --listing=x
    spared macro1 t.mac -o x
    spared macro1-sim t.mac --punch=x
    macro1-tape from-text t.mac -o x
    sed s/hlt/nop/ t.mac | macro1-tape from-text - -o x
    spared macro1-tape from-text p.mac -o x
}

test_to_text_replaces_its_earlier_table_but_no_edited_source() {
    set_up
    for last in 5 7; do
        printf "primes\n2\t3\t$last\n" | macro1-tape from-text - -o table.fio
        macro1-tape to-text table.fio -o x
    done
    contains x 7
    spared macro1-tape to-text p.fio -o x
    macro1-tape to-text p.fio | sed s/nop/hlt/ >x
    spared macro1-tape to-text p.fio -o x
}

test_pictures_follow_the_same_rules() {
    set_up
    macro1-sim t.mac --png=p.png --gif=p.gif || skip "built without pictures"
    printf 'picture x\n' >picture.script
    printf 'record x\nrun\n' >record.script
    for option in --png=x --gif=x --script=picture.script --script=record.script; do
        rm -f x
        demo >x
        spared macro1-sim t.mac $option
        rm x
        exits 0 macro1-sim t.mac $option
        exits 0 macro1-sim t.mac $option
        ln -sf /dev/stdout x
        ! on-terminal macro1-sim t.mac $option >out || fail "$option reached the terminal"
        contains out "not for a terminal"
    done
}

test_a_generated_source_is_replaced_until_it_is_edited() {
    set_up
    demo | macro1 - -o other.rim
    macro1-dis t.rim >x
    macro1-dis t.rim -o x
    macro1-dis other.rim --no-addresses -o x
    macro1 x -o again.rim --no-listing
    macro1-diff --exact other.rim again.rim
    spared macro1 t.mac --listing=x
    spared macro1-tape to-text p.fio -o x
    cp x unedited
    for edit in 's/hlt/nop/' '1s/$/ of mine/' '$d'; do
        sed "$edit" unedited >x
        spared macro1-dis other.rim --no-addresses -o x
    done

    { head -c 9 /dev/zero; cat p.fio; } >x
    spared macro1-tape from-text p.mac -o x

    macro1 -p t.mac
    macro1 -p --dialect=1963 t.mac
    macro1 -p t.mac
    sed 's/lac=200000/lac=200001/' t.prm >x
    ln -sf x t.prm
    spared macro1 -p t.mac
}

test_a_stream_is_written_where_it_stands() {
    set_up
    ln -s /dev/stdout link
    for name in /dev/stdout /dev/fd/1 /dev/fd/3 link log; do
        { echo earlier; macro1 t.mac --listing=$name 3>&1; echo later; } >log
        equal "$(sed -n '1p;$p' log | xargs)" "earlier later"
        contains log "No errors"
    done
    echo earlier >log
    macro1-sim -q t.mac --points=/dev/stderr 2>>log
    equal "$(head -n 2 log | xargs)" "earlier time,x,y,intensity"
    macro1 t.mac --listing=/dev/stdout --map >both
    contains both "words used"
    exits 2 macro1 t.mac -o /dev/stdout --map
    contains err "two outputs"
}

test_a_closed_descriptor_sends_nothing_into_a_file() {
    set_up
    cp t.rim good.rim
    exits 2 sh -c 'macro1 t.mac --map >&-'
    exits 2 sh -c 'macro1 t.mac --listing=/dev/fd/3 3>&-'
    exits 2 sh -c 'macro1 t.mac --listing=/dev/stdin <p.mac'
    exits 2 sh -c 'macro1 p.mac - -o t.rim <&-'
    cmp t.rim good.rim
    macro1-sim t.mac --punch=good.out
    macro1-sim t.mac --punch=x --for=1s <&- >&- 2>&-
    cmp x good.out
    exits 2 sh -c 'macro1-sim t.mac --punch=x --trace >&-'
    cmp x good.out
}

test_a_failed_run_keeps_the_places_of_its_tapes() {
    set_up
    macro1 -s t.mac -M t.d
    cat t.rim t.sym t.d >before
    program 'lac zork' >t.mac
    for name in t.rim t.sym t.d; do
        exits 2 macro1 -s t.mac -M t.d --listing=$name
    done
    exits 1 macro1 -s t.mac -M t.d
    cat t.rim t.sym t.d | cmp - before
}

test_nothing_binary_reaches_a_terminal() {
    set_up
    for name in - /dev/stdout /dev/stderr; do
        for command in 'macro1 t.mac -o' 'macro1-link t.mac -o' 'macro1-tape from-text p.mac -o' \
            'macro1-tape convert --format=block t.mac -o' 'macro1-sim t.mac --punch' \
            'macro1-sim t.mac --wav'; do
            exits 2 on-terminal $command $name
            contains out "not for a terminal"
        done
    done
    echo 'save punch /dev/stdout' >s
    exits 1 on-terminal macro1-sim t.mac --script=s
    contains out "not for a terminal"
    exits 0 on-terminal macro1-sim t.mac --points=/dev/stdout
}

test_the_debugger_outlives_trouble_with_a_file() {
    set_up
    mkdir folder
    printf '%s\n' 'mount t.rim' 'save punch t.rim' 'save core p.mac' 'save core kept' 'mount folder' \
        'save core folder' 'save core /dev/full' 'mount t.lst' 'save core x' 'save core x' \
        'print "alive"' >commands
    exits 1 macro1-sim t.mac --debug --dump=kept <commands
    contains out alive
    contains err "would overwrite the input"
    contains err "holds a Macro source"
    contains err "two outputs"
    lacks err "'x'"
    contains x "0004 220010"
}

run_tests
