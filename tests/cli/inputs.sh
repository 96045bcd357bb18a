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

test_a_misspelt_setting_is_a_misuse() {
    exits 2 macro1-link -Wno-patch-overlpa t.mac --map
    contains err "did you mean 'patch-overlap'"
    exits 2 macro1-link -Wnothing-of-the-kind t.mac --map
    contains err "names no warning"
    exits 2 macro1-link --dialect=1962 t.mac --map
    exits 2 macro1-link --variable-order=size t.mac --map
}

run_tests
