# Programs in several fields, through every tool, and their tapes in SIMH.
. tests/harness.sh

two_fields() {
    cat >a.mac <<'END'
two fields
100/
go,	jmp i (far
near,	3
constants
10200/
far,	lac x
	add i (near
	dac \sum
	hlt
x,	4
constants
variables
start go
END
}

needs_simh() {
    command -v pdp1 >/dev/null || skip "SIMH is not installed"
}

# Prints a dump with no zeros before its addresses.
bare_dump() {
    macro1-tape dump "$@" | sed -E 's/^(start )?0+([0-7])/\1\2/'
}

# is_in_core DUMP: SIMH's output, on standard input, shows each word of the dump.
is_in_core() {
    awk 'NR == FNR { core[$1] = $2; next }
        $1 != "start" && core[$1 ":"] != $2 { print $1 " holds " core[$1 ":"] ", not " $2; exit 1 }
        END { if (!FNR) exit 1 }' - "$1"
}

test_random_programs_boot_in_simh() {
    needs_simh
    for seed in $(awk -v count="${FIELDS_SEEDS:-20}" 'BEGIN { while (count) print count-- }'); do
        echo "seed $seed"
        awk -v seed="$seed" -f "$ROOT/tests/cli/fields.awk" >r.mac
        exits 0 macro1 -w --no-listing r.mac
        sort wanted >sorted
        bare_dump r.rim | sort | reads sorted
        start=$(sed -n 's/^start //p' wanted)
        {
            printf '%s\n' 'set cpu 64k' 'attach ptr r.rim' 'boot ptr' 'e extm'
            sed -n 's,^\([0-7]*\)/$,\1,p' r.mac |
                awk '{ field = substr($1, 1, length($1) - 4); print "e " field "0000-" field "7777" }'
        } | simh >core
        grep -q "^HALT instruction, PC: $(printf %06o $((0$start + 1))) " core || fail "it does not start at $start"
        grep -q '^EXTM:.1' core || fail "extend mode is off"
        is_in_core wanted <core
        printf '%s\n' "expect \$pc = $start" 'run until halt' "expect halt at $start" >r.script
        exits 0 macro1-sim -q r.rim --script r.script
    done
}

test_a_full_core_loads_with_a_second_read_in() {
    needs_simh
    awk 'BEGIN {
        print "full"
        for (field = 0; field < 16; field++) printf "%o0000/\thlt\nrepeat 7777, .\n", field
        print "start 150000"
    }' >full.mac
    exits 0 macro1 --no-listing full.mac
    contains err "set the address switches to 150000"
    macro1-tape info full.rim | sed -n '/in SIMH:/,/not with:/p' | sed '$d' | cut -c 14- >commands
    echo 'e 0-177777' | cat commands - | simh >core
    contains core "PC: 150001"
    bare_dump full.rim >wanted
    equal "$(awk 'END { print NR }' wanted)" 65537
    is_in_core wanted <core
    printf '%s\n' 'expect [157777] = 157777' 'run until halt' 'expect halt at 150000' >full.script
    exits 0 macro1-sim -q full.rim --script full.script
}

# These were punched by the first version that had the format. They must never be punched afresh.
test_stored_tapes_still_load() {
    for name in fields moved-loader; do
        exits 0 macro1-tape dump "$ROOT/tests/stored/$name.rim"
        is_empty err
        reads out <"$ROOT/tests/stored/$name.dump"
        printf '%s\n' 'run until halt' 'expect $ac = 7' >halts.script
        exits 0 macro1-sim -q "$ROOT/tests/stored/$name.rim" --script halts.script
    done
}

test_a_bad_checksum_halts_the_loader() {
    needs_simh
    two_fields
    macro1 a.mac
    frame=$(macro1-tape info a.rim | awk '$2 ~ /^10200-/ { print $1 + 8 }')
    printf '\205' | dd of=a.rim bs=1 seek="$frame" conv=notrunc 2>/dev/null
    exits 1 macro1-tape dump a.rim
    contains err "bad checksum in the block for 10200-10205"
    exits 1 macro1-sim a.rim
    contains err checksum
    printf '%s\n' 'set cpu 64k' 'attach ptr a.rim' 'boot ptr' | simh >core
    contains core "PC: 007774"
}

test_the_map_shows_each_field_that_is_used() {
    printf 'two\n10100/\ngo,\tlac (5\nconstants\n170000/\nbuf,\t. 10000/\nstart go\n' >two.mac
    exits 0 macro1 --map two.mac
    reads out <<'END'
field 1
range          words  use
10000-10077       64  free
10100-10100        1  used       go
10101-10101        1  constants
10102-17777     4030  free
2 words used, 0 reserved, 4094 free

field 17
range          words  use
170000-177777   4096  reserved   buf
0 words used, 4096 reserved, 0 free
END
}

test_formats_for_one_field_are_refused() {
    two_fields
    exits 1 macro1 -r a.mac
    contains err "has a word at 10200, in field 1"
    for option in --format=block --format=read-in --format=macro --title=two; do
        exits 1 macro1-tape convert $option a.mac -o a.rim
        contains err "reaches only field 0"
    done
    [ ! -e a.rim ] || fail "a tape was punched"
    exits 1 macro1-link "$ROOT/examples/greeting.mac" --start=10000 --format=block -o a.rim
    contains err "starts at 10000"
}

test_storage_alone_in_another_field_needs_extend_mode() {
    printf 'one\n100/\tdzm i (buf\n\thlt\nconstants\n10000/\nbuf,\nstart 100\n' >one.mac
    macro1 one.mac
    macro1-link one.rim -o again.rim
    cmp one.rim again.rim
    exits 0 macro1-tape info one.rim
    contains out "it leaves extend mode on"
    exits 0 macro1 -r one.mac
    contains err "[-Wextend-mode]"
}

test_start_keeps_the_extend_mode_that_the_program_needs() {
    printf 't\n100/\ngo,\tlac i (x\n\thlt\nconstants\n10200/\nx,\t7\nstart go\n' >t.mac
    macro1 t.mac
    printf 'run\nexpect $ac = 7\nstart 100\nrun\nexpect $ac = 7\n' >s
    for program in t.mac t.rim; do
        exits 0 macro1-sim $program --start=100 --script=s
    done
}

test_a_patch_may_lie_in_a_field_of_its_own() {
    printf 'base\n100/\ngo,\tlaw 1\nhere,\tnop\n\thlt\nfour,\t4\nstart go\n' >base.mac
    printf 'patch\nhere/\tjmp i (more\n200/\nconstants\n30000/\nmore,\tadd i (four\n' >p.mac
    printf '\tjmp i (here+1\nconstants\nstart\n' >>p.mac
    exits 0 macro1-link base.mac --patch p.mac -o both.rim --map
    is_empty err
    contains out "30000-30001      2  words      more"
    contains out "field 3"
    printf '%s\n' 'run until halt' 'expect $ac = 5' >five.script
    exits 0 macro1-sim -q both.rim --script five.script
    macro1 base.mac
    macro1-link base.mac --patch p.mac --patch-only -o only.rim
    macro1-link base.rim --patch only.rim -o again.rim
    cmp both.rim again.rim
}

test_a_patch_knows_fields_from_a_source_or_a_symbol_tape() {
    two_fields
    macro1 -s a.mac
    printf 'patch\nfar+1/\tadd x\nstart\n' >good.mac
    printf 'patch\nfar+1/\tadd near\nstart\n' >bad.mac
    for names in a.mac a.sym; do
        exits 0 macro1-tape dump a.rim --symbols $names --patch good.mac --instructions
        contains out "$(printf '10201 400204  \tadd x')"
        exits 1 macro1-tape dump a.rim --symbols $names --patch bad.mac
        contains err "[other-field]"
    done
}

test_listings_and_disassembly_give_the_program_back() {
    for seed in 1 2 3; do
        awk -v seed=$seed -f "$ROOT/tests/cli/fields.awk" >r.mac
        macro1 -w r.mac
        macro1 -w r.mac --listing-format=stable --listing=stable.lst
        macro1-dis r.rim -o bare.mac
        macro1-dis -w r.mac -o named.mac
        for copy in r.lst stable.lst bare.mac named.mac; do
            exits 0 macro1-diff -w --exact r.rim $copy
        done
    done
    printf 'top\n177770/\ngo,\tjmp go\nstart go\n' >top.mac
    macro1 top.mac
    contains top.lst "$(printf '    3 177770 607770      go,\tjmp go')"
    contains top.lst "Start address 177770"
}

test_the_example_counts_its_primes() {
    exits 0 macro1-sim -q "$ROOT/examples/sieve.mac" --script "$ROOT/examples/sieve.script"
    is_empty err
    printf '564\n4093\n' | reads out
}

run_tests
