# macro1-link.
. tests/harness.sh

# A base with code at 100-103, reserved space at 104-107, a constant at 110, variables at 111-112
# and a tag at the free 113. It leaves `decimal` on.
write_base() {
    cat >base.mac <<'END'
base
	define twice A
	A
	A
	terminate
size=4
100/
begin,	lac (5
	dac \first
	dac \second
	hlt
buffer,	buffer+size/
constants
variables
heap,
decimal
start begin
END
}

# patch NAME LINE...: a source with a title and a bare start.
patch() {
    file=$1.mac
    shift
    { echo "a patch"; printf '%b\n' "$@" start; } >"$file"
}

# links STATUS ARGUMENT...: the image goes to the file image, and the messages to err.
links() {
    rm -f out.rim image
    wanted_status=$1
    shift
    exits "$wanted_status" macro1-link "$@" -o out.rim
    if [ "$wanted_status" -eq 0 ]; then macro1-tape dump out.rim >image; else [ ! -e out.rim ]; fi
}

test_the_example_runs_in_simh() {
    cp "$ROOT"/examples/countdown*.mac .
    links 0 countdown.mac --patch countdown-patch.mac
    is_empty err
    is_empty out
    printf 'attach ptr out.rim\nboot ptr\n' | simh >typed
    contains typed "3 2 1 go"
    lacks typed "4 3"
}

test_a_patch_sees_the_base_and_has_its_own_storage() {
    write_base
    patch p 'begin 3/\tjmp new' '200/' 'new,\ttwice lac second' '\tadd (5' '\tdac \\own' '\t10' \
        constants variables
    links 0 base.mac --patch p.mac
    is_empty err
    reads image <<'END'
0100 200110
0101 240111
0102 240112
0103 600200
0110 000005
0200 200112
0201 200112
0202 400205
0203 240206
0204 000010
0205 000005
start 0100
END
}

test_a_patch_sees_earlier_patches() {
    write_base
    patch p '200/' 'one,\tcla' '\tdefine stop' '\thlt' '\tterminate' decimal
    patch q '\tjmp one+10' '\tstop'
    links 0 base.mac --patch p.mac --patch q.mac
    is_empty err
    contains image "0201 600210"
    contains image "0202 760400"
}

test_base_and_patch_may_be_tapes() {
    write_base
    patch p 'begin 3/\tjmp second'
    links 0 base.mac --patch p.mac
    mv out.rim whole.rim
    macro1 -s base.mac
    macro1-link base.mac --patch p.mac --patch-only -o p.rim
    macro1-tape from-text p.mac -o p.fio
    for words in "base.rim --patch p.rim" "base.mac --patch p.rim" "base.mac --patch p.fio" \
        "base.rim --symbols base.mac --patch p.mac" "base.rim --symbols base.sym --patch p.mac"; do
        links 0 $words
        is_empty err
        cmp out.rim whole.rim
    done
}

test_symbols_bring_no_words_and_move_none() {
    printf 'names\n300/\nthere,\t7\nstart there\n' >names.mac
    printf 'user\n\tjmp there\nstart 4\n' >user.mac
    links 0 user.mac --symbols names.mac
    printf '0004 600300\nstart 0004\n' | reads image
}

test_a_three_letter_name_that_fits_two_symbols_is_an_error() {
    printf 'base\nloop1,\tcla\nloop2,\thlt\nstart loop1\n' >base.mac
    macro1 -s base.mac
    patch p 'loop2/\tnop'
    links 1 base.rim --symbols base.sym --patch p.mac
    contains err "[ambiguous-symbol]"
    links 1 base.rim --symbols base.rim --patch p.mac
    contains err "holds no symbols"
}

test_the_last_start_address_wins() {
    write_base
    printf 'p\n200/\tnop\nstart 200\n' >p.mac
    patch q '201/\tnop'
    links 0 base.mac --patch p.mac --patch q.mac
    contains image "start 0200"
    links 0 base.mac --patch p.mac --start=begin+2
    contains image "start 0102"
    macro1 -w --dialect=1963 q.mac
    links 0 base.mac --patch q.rim
    contains image "start 0100"
    for start in 200000 nowhere ""; do
        links 2 base.mac --start="$start"
    done
    links 1 q.mac
    contains err "[no-start-address]"
}

test_the_map() {
    write_base
    patch p 'begin 3/\tjmp new\t/ was hlt' '200/' 'new,\tlac (7' '\tdac \\own' constants variables
    exits 0 macro1-link base.mac --patch p.mac --map
    reads out <<'END'
p.mac: 1 replaced, 4 new
  address         old word                new word                from
  0103 begin+3    760400 hlt              600200 jmp new          p.mac:2: begin 3/ jmp new / was hlt
  new range  words  use
  0200-0201      2  words      new
  0202-0202      1  constants
  0203-0203      1  variables  own

range      words  use
0000-0077     64  free
0100-0103      4  used       begin
0104-0107      4  reserved   buffer
0110-0110      1  constants
0111-0112      2  variables  first
0113-0177     53  free       heap
0200-0201      2  used       new
0202-0202      1  constants
0203-0203      1  variables  own
0204-7750   3941  free
7751-7777     23  free       (the block loader's)
8 words used, 7 reserved, 4081 free (23 of them the block loader's)
start 0100 begin
END
    macro1-link base.mac --patch p.mac --map=file
    cmp out file
}

test_two_patches_on_one_word_warn_once_for_a_run() {
    write_base
    patch p 'begin/\tnop\tnop'
    patch q 'begin/\tcla\tcla'
    links 0 base.mac --patch p.mac --patch q.mac
    equal "$(grep -c warning err)" 1
    contains err "q.mac:2:8: warning: two patches write 0100 (begin)"
    contains err "p.mac:2:8: note: the earlier patch"
    contains image "0100 760200"
    links 1 base.mac --patch p.mac --patch q.mac -Werror=patch-overlap
}

# lands LINES STORAGE: the patch is warned of, or with no storage is not.
lands() {
    patch p "$1"
    links 0 base.mac --patch p.mac
    if [ -z "${2:-}" ]; then is_empty err; else contains err "in the base's $2"; fi
}

test_the_bases_storage_must_be_named() {
    write_base
    lands '105/\t1' "reserved space"
    lands '110/\t1' constants
    lands '112/\t1' variables
    lands 'begin 3/\tnop\tnop' "reserved space"
    lands 'first/\t1\t2' variables
    lands 'buffer 3/\t1\t2' constants
    lands 'buffer/\t1\t2\t3\t4'
    lands 'second/\t1'
}

test_room_behind_a_routine_and_assigned_tables() {
    printf 'b\n100/\nget,\thlt\n. 3/\nend,\thlt\nxs=end+1\nys=xs+10\ntop=ys+10\nstart get\n' >base.mac
    lands '100/\t1\t2\t3'
    lands '102/\t1' "reserved space"
    lands '120/\t1' tables
    lands 'ys+3/\t1'
    lands '125/\t1'
}

test_the_source_of_a_tape_tells_its_storage() {
    write_base
    macro1 base.mac
    patch p '110/\t1' '112/\t1'
    links 0 base.rim --symbols base.mac --patch p.mac
    contains err "in the base's constants"
    contains err "in the base's variables"
}

test_a_patch_with_no_origin_never_changes_the_base_silently() {
    write_base
    lands '\tnop' "room behind its last word"
    lands 'heap/\tnop'
    macro1 base.mac
    patch p '\tnop'
    links 1 base.rim --patch p.mac
    contains err "p.mac:2:2: error: the patch gives no origin"
    for lines in '.+74/\tnop' 'own,\town+74/\tnop' '.-1/\tnop'; do
        patch q "$lines"
        links 1 base.rim --patch q.mac
        contains err "the patch gives no origin"
    done
    printf 'back\n101/\thlt\n100/\tcla\nstart 100\n' >back.mac
    links 1 back.mac --patch p.mac
    contains err "would land at 0101, which the program uses"
}

test_a_patchs_own_storage_never_falls_on_the_base() {
    write_base
    patch p 'begin/\tlac (6' constants
    links 1 base.mac --patch p.mac
    contains err "the patch's constants would overwrite the word at 0101 (begin+1)"
    patch p 'begin/\tdac \\own' variables
    links 1 base.mac --patch p.mac
    contains err "the patch's variables would overwrite"
    patch p 'begin/\tlac (6' 'begin+3/' constants
    links 0 base.mac --patch p.mac
    contains image "0103 000006"
}

test_new_words_that_run_into_the_base_are_told() {
    write_base
    patch p '76/\t1\t2\t3\t4'
    links 0 base.mac --patch p.mac
    equal "$(grep -c warning err)" 1
    contains err "what begins in free core at 0076 runs into the base's words here, at 0100"
    for lines in '70/\t1\n. 7/\t2' '70/\nown,\town+11/'; do
        patch p "$lines"
        links 0 base.mac --patch p.mac
        contains err "[-Wpatch-overrun]"
    done
    lands 'begin/\tnop\n. 1/\tnop'
    lands '75/\tlac (1\tadd (1\nconstants'
    patch p '200/\tlac (1\tadd (2' 77/ constants
    links 1 base.mac --patch p.mac
    contains err "constants would overwrite the word at 0100"
}

test_a_patch_cannot_redefine_a_name_silently() {
    write_base
    macro1-tape dump base.mac >before
    patch p 'size=10'
    links 0 base.mac --patch p.mac
    contains err "'size' is 4 in the base"
    lacks err variable-order
    cmp image before
    patch p 'second=111'
    links 0 base.mac --patch p.mac
    contains err --variable-order=definition
    patch p 'size=4'
    links 0 base.mac --patch p.mac
    is_empty err
    patch p '200/' 'buffer,\t0'
    links 1 base.mac --patch p.mac
}

test_the_overlay_is_read_in_after_the_base() {
    cp "$ROOT"/examples/countdown*.mac .
    macro1 countdown.mac
    links 0 countdown.mac --patch countdown-patch.mac --patch-only --listing=patch.lst
    lacks image "0101 "
    contains image "start 0100"
    contains patch.lst "00204 220210      "
    printf 'load -b countdown.rim\nattach ptr out.rim\nboot ptr\n' | simh >typed
    contains typed "3 2 1 go"
}

test_words_over_the_loader_still_load() {
    write_base
    patch p 'begin/\tjmp 7760' '7760/\thlt'
    for dialect in default 1963; do
        printf 'b\n100/\tnop\nstart 100\n' >b.mac
        patch q '100/\tjmp 7760' '7760/\thlt'
        links 0 --dialect=$dialect b.mac --patch q.mac
        contains err "[-Wover-loader]"
        printf 'attach ptr out.rim\nboot ptr\n' | simh >typed
        contains typed "PC: 007761"
    done
    links 1 base.mac --patch p.mac --format=block
    contains err "--format=read-in"
    links 0 base.mac --patch p.mac --format=read-in
    is_empty err
}

test_the_format_follows_the_dialect() {
    cp "$ROOT"/examples/countdown*.mac .
    links 0 --dialect=1963 countdown.mac --patch countdown-patch.mac
    macro1-tape info out.rim >info
    contains info "format:    macro"
    contains info "title:     countdown"
    links 0 --dialect=1963 --format=block countdown.mac --patch countdown-patch.mac
    macro1-tape info out.rim >info
    contains info "format:    block"
}

test_after_an_error_nothing_is_written() {
    write_base
    patch p '200/\tjmp nowhere'
    echo old >out.rim
    exits 1 macro1-link base.mac --patch p.mac -o out.rim --map=map --listing=list
    contains err "p.mac:2:"
    echo old | reads out.rim
    [ ! -e map ]
    [ ! -e list ]
    macro1 base.mac
    dd if=base.rim of=cut.rim bs=390 count=1 2>/dev/null
    links 1 base.mac --patch cut.rim
    contains err "[tape-truncated]"
}

test_wrong_usage() {
    write_base
    patch p '200/\tnop'
    macro1 base.mac
    for words in "-o x" "base.mac --patch p.mac" "base.mac --patch-only -o x" "base.rim p.mac -o x" \
        "base.mac --patch p.mac -o p.mac" "base.rim --patch p.mac -o base.rim" \
        "base.mac --patch base.rim --listing=x" "base.mac -o - --map"; do
        exits 2 macro1-link $words
        contains err "error: "
    done
    [ ! -e x ]
}

test_names_from_an_edited_source_are_warned_of() {
    write_base
    macro1 base.mac
    patch p 'begin 1/ nop'
    exits 0 macro1-link base.rim --symbols base.mac --patch p.mac -o once.rim
    is_empty err
    exits 0 macro1-link once.rim --symbols base.mac --symbols p.mac --patch p.mac -o twice.rim
    is_empty err
    awk '/^begin,/ { print "\tcla" } 1' base.mac >edited.mac
    exits 0 macro1-link base.rim --symbols edited.mac --patch p.mac -o out.rim
    contains err "does not give 'base.rim'"
    exits 0 macro1-dis base.rim --symbols edited.mac
    contains err "[-Wstale-symbols]"
    exits 1 macro1-diff base.rim once.rim --symbols base.mac
    is_empty err
}

run_tests
