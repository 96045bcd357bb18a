# macro1-tape, and our tapes in SIMH.
. tests/harness.sh

# Punches countdown.mac as NAME.rim in each format.
punch_countdown() {
    cp "$ROOT/examples/countdown.mac" .
    for format in block read-in macro; do
        macro1-tape convert --format=$format countdown.mac -o $format.rim
    done
}

# poke FILE FRAME OCTAL: changes one frame.
poke() {
    printf "\\$3" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

test_info_tells_all_about_a_sound_tape() {
    punch_countdown
    exits 0 macro1-tape info macro.rim
    is_empty err
    reads out <<'END'
macro.rim: an object tape of 539 frames
  format:    macro (checksummed, as DEC's MACRO punches)
  title:     countdown
  loader:    the usual one, at 7751
  words:     17, from 0100 to 0120
  blocks:    1; no bad checksum
  start:     0100, at frame 376
  behind it: nothing
  in SIMH:   attach ptr macro.rim
             boot ptr
  or:        load -b macro.rim
             go
  not with:  the PiDP-1's 'l' or SIMH's 'load', which take only the loader
             MAME, which fills core with rubbish
             ('macro1-tape convert --format=read-in' makes a tape for these)
      frame  range      words  checksum
        284  0100-0120     17  462222
END
    exits 0 macro1-tape info read-in.rim block.rim
    contains out "format:    read-in"
    contains out "load read-in.rim"
    contains out "format:    block"
}

test_info_tells_what_will_not_load_a_tape() {
    punch_countdown
    exits 0 macro1-tape info read-in.rim
    contains out "the MiSTer core"
    lacks out MAME
    printf '\200\200\200' >>read-in.rim
    exits 0 macro1-tape info read-in.rim
    lacks out MiSTer
    macro1-tape convert --format=fields countdown.mac -o fields.rim
    exits 0 macro1-tape info fields.rim
    contains out "not with:  the PiDP-1's 'l'"
    lacks out "load -b fields.rim"
}

# Music for a player is words with no addresses. Its first word may even look like a jump.
test_a_data_tape_is_no_program() {
    for first in '\200\200\203' '\260\201\200'; do
        printf "\0\0\0$first\200\211\254\200\223\200\232\244\200\201\200\260" >notes.bin
        exits 0 macro1-tape info notes.bin
        contains out "notes.bin: a data tape of 18 frames"
        contains out "001154 002300 324400 010060"
        contains out "--reader notes.bin"
        lacks out "boot ptr"
        exits 1 macro1-tape dump notes.bin
        contains err "a tape of data, not a program"
    done
}

test_a_program_with_a_damaged_first_word_is_no_data_tape() {
    punch_countdown
    for format in read-in block; do
        for frame in 000 200; do
            poke $format.rim 240 $frame
            exits 1 macro1-tape info $format.rim
            contains out "an object tape"
        done
    done
}

test_info_lists_no_more_blocks_than_core_has_words() {
    printf 'many\nrepeat 10005,100/\t1\nstart 100\n' >many.mac
    macro1 -w many.mac
    exits 0 macro1-tape info many.rim
    contains out "blocks:    4101;"
    contains out "and 5 more"
}

test_dump_prints_the_image() {
    printf 'two\n100/\ngo,\tlaw 5\n\tjmp go\nstart go\n' >two.mac
    macro1 two.mac
    exits 0 macro1-tape dump two.rim
    printf '0100 700005\n0101 600100\nstart 0100\n' | reads out
    macro1-tape dump - <two.rim | reads out
    exits 0 macro1-tape dump --instructions two.mac
    printf '0100 700005  go,\tlaw 5\n0101 600100  \tjmp go\nstart 0100\n' | reads out
}

test_any_format_converts_to_any_other() {
    punch_countdown
    for from in block read-in macro; do
        for to in block read-in; do
            macro1-tape convert --format=$to $from.rim -o new.rim
            cmp new.rim $to.rim
        done
        macro1-tape convert --title=countdown $from.rim -o new.rim
        cmp new.rim macro.rim
    done
    macro1-tape convert --format=macro macro.rim -o - | cmp - macro.rim
}

test_a_title_in_other_letters_is_drawn_and_kept() {
    punch_countdown
    { printf '\0\77\1\2\4\2\1\77'; cat block.rim; } >titled.rim
    macro1-tape convert --format=macro titled.rim -o new.rim
    exits 0 macro1-tape info new.rim
    contains out "7 frames that are not all MACRO's letters"
    contains out "|o o o o"
}

test_the_simulators_load_each_format() {
    punch_countdown
    for format in block read-in macro; do
        printf 'attach ptr %s.rim\nboot ptr\n' $format | simh >out
        contains out "9 8 7 6 5 4 3 2 1"
        macro1-sim -q $format.rim >out
        contains out "9 8 7 6 5 4 3 2 1"
    done
    for command in "load -b block.rim" "load -b macro.rim" "load read-in.rim"; do
        printf '%s\ngo\n' "$command" | simh >out
        contains out "9 8 7 6 5 4 3 2 1"
        lacks out error
    done
    printf 'load block.rim\nexamine 100\n' | simh >out
    contains out 000000
}

test_simh_loads_a_block_that_sums_to_zero() {
    printf 'zero\n100/\n\thlt\n\t157174\nstart 100\n' >zero.mac
    macro1 zero.mac
    for command in "attach ptr zero.rim\nboot ptr" "load -b zero.rim\ngo"; do
        printf "$command\n" | simh >out
        contains out "HALT instruction, PC: 000101"
        lacks out error
    done
    macro1-tape info zero.rim >out
    contains out "blocks:    2;"
}

test_a_bad_checksum_is_an_error_and_the_rest_is_still_shown() {
    punch_countdown
    poke block.rim 382 207
    exits 1 macro1-tape info block.rim
    contains err "block.rim: frame 374: error: bad checksum"
    contains out "1 BAD checksum"
    exits 1 macro1-tape dump block.rim
    contains out "0100 700007"
    contains out "start 0100"
    echo old >new.rim
    exits 1 macro1-tape convert --format=read-in block.rim -o new.rim
    contains err --salvage
    echo old | reads new.rim
}

test_a_truncated_tape_can_be_salvaged() {
    punch_countdown
    dd if=block.rim of=cut.rim bs=390 count=1 2>/dev/null
    exits 1 macro1-tape info cut.rim
    contains err "cut.rim: frame 389: error: the tape is truncated: it ends in the block for 0100"
    contains out "cut off"
    exits 1 macro1-tape convert --salvage --format=block cut.rim -o new.rim
    contains err "[no-start-address]"
    [ ! -e new.rim ]
    exits 1 macro1-tape convert --salvage --start=100 --format=block cut.rim -o new.rim
    exits 0 macro1-tape dump new.rim
    equal "$(wc -l <out | tr -d ' ')" 4
}

test_a_wrong_word_stops_the_reading() {
    punch_countdown
    poke read-in.rim 246 277
    exits 1 macro1-tape info read-in.rim
    contains err "frame 246: error: found 770101 where an address"
    contains out "reading stops at 770101"
    contains out "unread:"
}

test_what_lies_behind_the_start_word_is_shown() {
    punch_countdown
    macro1 -s countdown.mac
    { cat block.rim read-in.rim countdown.sym; printf '\377\0'; } >joined.rim
    exits 0 macro1-tape info joined.rim
    contains out "behind it: a program at frame"
    contains out "a table of symbols at frame"
    contains out "1 punched frame of no program"
    exits 0 macro1-tape convert --format=block joined.rim -o new.rim
    contains err "[-Wbehind-start]"
    cmp new.rim block.rim
    exits 0 macro1-tape info countdown.sym
    contains out "a symbol tape"
}

test_blocks_without_a_loader_get_one() {
    printf 'bare\n100/\n\tjmp 100\nnoinput\nstart 100\n' >bare.mac
    macro1 bare.mac
    exits 0 macro1-tape info bare.rim
    contains out "it needs one in core"
    macro1-tape convert --format=block bare.rim -o new.rim
    exits 0 macro1-tape info new.rim
    contains out "the usual one"
}

test_a_source_tape_assembles_and_reads_back() {
    punch_countdown
    macro1-tape from-text countdown.mac -o source.bin
    macro1-tape to-text source.bin >back.mac
    sed 's/\\/‾/' countdown.mac | reads back.mac
    macro1 source.bin
    cmp source.rim block.rim
    macro1 --input=fiodec - -o piped.rim --no-listing <source.bin
    cmp piped.rim block.rim
    exits 0 macro1-tape info source.bin
    contains out "title:     countdown"
    contains out "parity:    good"
}

test_bad_parity_is_an_error_with_its_frame() {
    printf 'abc\nstart 4\n' | macro1-tape from-text - -o t.fio
    poke t.fio 61 262
    for command in "macro1 t.fio" "macro1-tape info t.fio" "macro1-tape to-text t.fio -o t.txt"; do
        exits 1 $command
        contains err "t.fio: frame 61: error: bad parity"
    done
    [ ! -e t.txt ]
    [ ! -e t.rim ]
    exits 1 macro1-tape to-text --salvage t.fio
    printf 'abc\nstart 4\n' | reads out
}

test_text_that_cannot_be_punched_leaves_no_tape() {
    echo '/ 5% ~x' >t.mac
    exits 1 macro1-tape from-text t.mac -o t.fio
    contains err "t.mac:1:4: error: FIO-DEC has no code for '%'"
    [ ! -e t.fio ]
    macro1-tape from-text --as-source t.mac -o t.fio
    equal "$(macro1-tape to-text t.fio)" '/ 5{12} ‾x'
}

test_the_wrong_kind_of_file_is_named() {
    punch_countdown
    exits 1 macro1-tape info countdown.mac
    contains err "this file is text, not a paper tape"
    exits 1 macro1-tape to-text block.rim
    contains err "this file is an object tape, not a FIO-DEC source tape"
    exits 1 macro1-tape from-text block.rim -o t.fio
    contains err "this file is an object tape, not text"
    : >empty.rim
    exits 1 macro1-tape dump empty.rim
    contains err "empty"
    exits 1 macro1-tape info --input=tape countdown.mac
    contains err "no binary word"
}

test_wrong_usage() {
    punch_countdown
    for words in "" "list block.rim" info "convert block.rim -o x" "convert --format=macro block.rim" \
        "convert --format=block --title=t block.rim -o x" "info --start=4 block.rim" \
        "to-text a b" "dump block.rim macro.rim" "info missing.rim" \
        "convert --format=macro block.rim -o block.rim"; do
        exits 2 macro1-tape $words
        contains err "error: "
    done
    [ ! -e x ]
}

test_a_damaged_loader_is_told_by_every_tool() {
    punch_countdown
    cp block.rim bad.rim
    poke bad.rim 250 201
    for command in "macro1-tape info" "macro1-tape dump" macro1-dis "macro1-diff block.rim"; do
        exits 0 $command bad.rim
        contains err "bad.rim: frame 249: warning: the loader has 320160 at 7752, where the usual one has 327760"
    done
    exits 1 macro1-sim bad.rim
    contains err "[-Wodd-loader]"
    contains err "in loading"
    macro1-tape convert -w --format=block bad.rim -o new.rim
    cmp new.rim block.rim
    poke new.rim 242 253
    exits 0 macro1-tape dump new.rim
    contains err "the loader has 000000 at 7751"
    poke block.rim 366 261
    exits 1 macro1-tape info block.rim
    contains out "loader:    DAMAGED"
    contains out "start:     0100"
}

test_the_simulator_warns_of_a_second_program() {
    punch_countdown
    cat block.rim block.rim >two.rim
    exits 0 macro1-sim two.rim
    contains err "[-Wbehind-start]"
}

test_reading_goes_on_behind_any_lost_frame() {
    printf 'three\n100/\t1\n\t2\n200/\t3\n300/\t4\nstart 100\n' >three.mac
    macro1 three.mac
    last=$(macro1-tape info three.rim | awk '$2 ~ /^0300/ { print $1 }')
    for frame in $(od -An -v -tu1 three.rim | tr -s ' ' '\n' |
        awk -v last="$last" 'NF { if ($1 && n < last && (n > last - 60 || n % 7 == 0)) print n; n++ }'); do
        cp three.rim bad.rim
        poke bad.rim "$frame" 001
        exits 1 macro1-tape dump bad.rim
        contains out "0300 000004"
        contains out "start 0100"
    done
}

test_a_tape_with_no_start_word_is_shown_the_way_out() {
    punch_countdown
    head -c "$(macro1-tape info block.rim | awk '/start:/ { print $5 }')" block.rim >cut.rim
    exits 1 macro1-link cut.rim --start 100 -o new.rim
    contains err "convert --salvage --start"
}

test_a_title_is_punched_as_given_or_refused() {
    punch_countdown
    for title in 'café' 'ten $' 'a@b'; do
        exits 2 macro1-tape convert --title="$title" block.rim -o new.rim
        contains err "MACRO has no letter for it"
    done
}

test_a_short_source_tape_is_known_by_its_name() {
    printf '\015\212\061\205\040\043' >short.fio
    exits 0 macro1-tape to-text short.fio
    cp short.fio short.txt
    exits 1 macro1-tape to-text short.txt
    contains err --input=fiodec
}

run_tests
