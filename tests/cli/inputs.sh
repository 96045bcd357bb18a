# How every program takes its files and the shared options.
. tests/harness.sh

# refused FILE WORDS: macro1 gives just one error, with those words, and no tape.
refused() {
    exits 1 macro1 "$1" -o out.rim
    equal "$(wc -l <err | tr -d ' ')" 1
    contains err "$1:1:1: error: "
    contains err "$2"
    [ ! -e out.rim ]
}

test_a_file_that_is_no_source_gets_one_error() {
    : >none.mac
    refused none.mac empty
    printf ' \r\n\t\n' >blank.mac
    refused blank.mac empty
    printf '\377\376t\0\n\0' >marked.mac
    refused marked.mac UTF-16
    printf '\0t\0i\0\n' >unmarked.mac
    refused unmarked.mac UTF-16
    macro1 "$ROOT/examples/countdown.mac" -o tape.rim --no-listing
    refused tape.rim "an object tape"
    mv tape.rim tape.mac
    refused tape.mac "an object tape"
    macro1-tape from-text "$ROOT/examples/countdown.mac" -o fio.mac
    refused fio.mac "--input=fiodec"
    cp "$ROOT/examples/countdown.mac" text.bin
    refused text.bin "--input=text"
    macro1 --input=text text.bin
    printf '\0\0\13\0' >stop.fio
    refused stop.fio empty
}

test_any_bytes_in_a_comment_are_fine() {
    printf 't\n/ \0\232\200\204\377\376\33\n\thlt\nstart 4\n' >t.mac
    exits 0 macro1-tape dump t.mac
    is_empty err
    contains out "0004 760400"
}

test_the_limit_is_on_all_sources_together() {
    awk 'BEGIN { s = sprintf("/%1022s", ""); print "t"; for (i = 0; i < 9000; i++) print s
        print "start 4" }' >big.mac
    macro1 --no-listing big.mac
    cp big.mac more.mac
    exits 1 macro1 --no-listing big.mac more.mac
    contains err "more.mac:1:1: error: with this file the sources pass the limit of 16 MiB"
    equal "$(wc -l <err | tr -d ' ')" 1
}

test_definitions_come_before_the_source() {
    printf 't\n\tlaw n\n\tm\nstart 4\n' >t.mac
    exits 0 macro1-tape dump -D n=5 -Dm=n+1 t.mac
    printf '0004 700005\n0005 000006\nstart 0004\n' | reads out
    exits 1 macro1-tape dump -D n=zzz -D m=1 t.mac
    contains err "<command line>:1:3: error"
    for definition in n n= =5; do
        exits 2 macro1-tape dump -D $definition t.mac
        contains err NAME=VALUE
    done
}

test_every_error_is_counted_once() {
    awk 'BEGIN { print "t"; for (i = 0; i < 75; i++) print "\tlac $\n\tlac u" i; print "start 4" }' >t.mac
    exits 1 macro1 t.mac
    contains t.lst "150 detected errors"
}

test_symbols_come_from_a_program_in_several_files() {
    printf 'one\n100/\ngo,\tlac (5\n\tjmp end\nstart go\n' >a.mac
    printf 'two\nend,\thlt\nconstants\nstart\n' >b.mac
    macro1 a.mac b.mac
    exits 0 macro1-tape dump --instructions a.rim --symbols a.mac --symbols b.mac
    is_empty err
    contains out "jmp end"
    sed 's/hlt/zork/' b.mac >faulty.mac
    exits 1 macro1-tape dump a.rim --symbols a.mac --symbols faulty.mac
    equal "$(grep -c error: err)" 1
    contains err zork
}

# Taken as one program, the patch would be in decimal.
test_symbols_come_from_a_base_and_its_patch() {
    printf 'base\n100/\ndecimal\ngo,\thlt\nstart go\n' >a.mac
    printf 'patch\n200/\nnew,\tjmp go\nstart\n' >p.mac
    macro1-link a.mac --patch p.mac -o both.rim
    exits 0 macro1-tape dump --instructions both.rim --symbols a.mac --symbols p.mac
    is_empty err
    contains out "0200 600100  new,"
}

test_start_overrides_the_source() {
    printf 't\n\tnop\ngo,\thlt\nstart 4\n' >t.mac
    macro1 t.mac --start=go
    exits 0 macro1-tape dump t.rim
    contains out "start 0005"
    contains t.lst "Start address 00005"
    for address in nowhere 200000 ''; do
        exits 2 macro1 t.mac --start=$address -o new.rim
        contains err "--start takes"
    done
    [ ! -e new.rim ]
}

test_text_for_the_reader_must_have_codes() {
    printf 't\n\trpa\n\thlt\nstart 4\n' >t.mac
    printf 'one\ncost $5\n' >price.txt
    printf '\377\376o\0n\0e\0\n\0' >wide.txt
    macro1 t.mac -o tape.txt
    macro1-tape from-text t.mac -o fio.txt
    for case in 'price.txt:2:6: error: FIO-DEC has no code' 'wide.txt:1:1: error: this file is UTF-16' \
        'tape.txt:1:1: error: this file is an object tape' 'fio.txt:1:1: error: this file is a FIO-DEC'; do
        echo "mount ${case%%:*}" >s
        exits 1 macro1-sim t.mac --script=s
        contains err "$case"
    done
    printf 'one\t/ cost $5\n' >comment.txt
    echo "mount comment.txt" >s
    exits 0 macro1-sim t.mac --script=s
    contains err "[-Wunused-code]"
}

test_a_picture_gets_one_error_whatever_its_name() {
    macro1-sim -q "$ROOT/examples/minskytron.mac" --for 1s --png a.png --gif a.gif || skip "no pictures"
    cp a.png png.rim
    cp a.gif gif.mac
    for name in a.png a.gif png.rim gif.mac; do
        exits 1 macro1-sim $name
        equal "$(cat err)" "$name:1:1: error: this file is a picture or other binary data, not a program [not-text]"
    done
}

test_a_misspelt_setting_is_a_misuse() {
    exits 2 macro1-link -Wno-patch-overlpa t.mac --map
    contains err "did you mean 'patch-overlap'"
    exits 2 macro1-link -Wnothing-of-the-kind t.mac --map
    contains err "names no warning"
    exits 2 macro1-link --dialect=1962 t.mac --map
    exits 2 macro1-link --variable-order=size t.mac --map
}

run_tests
