# Tapes that bring a loader of their own are loaded by running it.
. tests/harness.sh

# words WORD...: the frames of these binary words.
words() {
    for word; do
        printf "$(printf '\\%o' $((128 | 0$word >> 12)) $((128 | 0$word >> 6 & 63)) $((128 | 0$word & 63)))"
    done
}

# loader ADDRESS [FORMAT]: a tape with a loader there. It reads an address and a word, again and
# again, up to an address that is a start address plus 400000, or 600000 to halt.
loader() {
    cat >loader.mac <<END
pairs
$1/
go,	eem
next,	rpb
	dio at
	spi
	jmp end
	rpb
	dio i at
	jmp next
end,	ril 1s
	spi
	hlt
	jmp i at
at,	0
start go
END
    macro1-link -w loader.mac --format="${2:-read-in}" -o -
}

program() {
    words 100 210102 101 760400 102 30200 30200 7
}

test_the_image_is_what_the_loader_leaves() {
    for place in 7751 7600 4000 '7700 block'; do
        { loader $place; program; words 400100; } >t.rim
        exits 0 macro1-tape dump t.rim
        is_empty err
        equal "$(xargs <out)" "0100 210102 0101 760400 0102 030200 30200 000007 start 0100"
    done
}

test_every_tool_takes_such_a_tape() {
    { loader 7751; program; words 400100; } >t.rim
    exits 0 macro1-tape info t.rim
    contains out "its own, at 7751"
    contains out "it leaves extend mode on"
    contains out "field 3:   1, from 30200 to 30200"
    contains out "behind it: nothing"
    macro1-link t.rim -o linked.rim
    macro1-diff --exact t.rim linked.rim
    exits 0 macro1-dis t.rim
    contains out "30200/"
    { loader 7700; words 30200 5 600000; } >patch.rim
    printf 'run until halt\nexpect $ac = 5\n' >s
    macro1-sim -q t.rim --patch patch.rim --script s
}

test_a_tape_that_loads_and_halts_has_no_start() {
    { loader 7751; program; words 600000; } >t.rim
    exits 0 macro1-tape dump t.rim
    lacks out start
    exits 0 macro1-tape info t.rim
    contains out "none; the loader halts"
    exits 1 macro1-link t.rim -o linked.rim
    contains err no-start-address
    macro1-link t.rim --start=100 -o linked.rim
}

test_a_loader_that_cannot_finish_is_an_error() {
    { loader 7751; program; words 103; } >short.rim
    exits 1 macro1-dis short.rim
    contains err "[tape-truncated]"
    exits 1 macro1-tape info short.rim
    contains out FAILS
    exits 1 macro1-tape convert --salvage --format=fields --start=100 short.rim -o saved.rim
    exits 0 macro1-tape dump saved.rim
    contains out "30200 000007"
    { words 327751 730002 327752 607752 607751; program; } >endless.rim
    exits 1 macro1-dis endless.rim
    contains err "the loader never finishes"
}

test_a_program_that_reads_data_is_no_loader() {
    printf 't\n100/\ngo,\trpb\n\ttyo\n\tjmp go\nstart go\n' >t.mac
    { macro1 -r t.mac -o -; words 61 62 63; } >t.rim
    exits 0 macro1-tape dump t.rim
    equal "$(xargs <out)" "0100 730002 0101 730003 0102 600100 start 0100"
}

test_a_large_program_that_reads_more_code_stays_the_program() {
    loader 4000 >/dev/null
    sed 's/^at,.*/&\
	repeat 200, 1/' loader.mac >large.mac
    { macro1 large.mac -o -; program; words 400100; } >t.rim
    exits 0 macro1-tape dump t.rim
    contains out "start 4000"
}

test_the_symbols_of_am1_are_read() {
    { loader 7751; program; words 400100; } >t.rim
    printf 't.am1\r\n000100 main_loop\r\n000102 pointer\r\n' >t.sym
    exits 0 macro1-tape dump --instructions t.rim --symbols t.sym
    is_empty err
    contains out "main_loop,	lac i pointer"
}

run_tests
