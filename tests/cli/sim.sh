# macro1-sim's options, and how a stop explains itself.

. tests/harness.sh

# program LINE...: writes p.mac, which begins at 100 with the tag go, on line 3.
program() {
    { printf 'test\n100/\ngo,'; printf '\t%s\n' "$@"; printf '\tconstants\n\tvariables\nstart go\n'; } >p.mac
}

word_at() {
    awk -v address="$1" '$1 == address { print $2 }' core
}

test_typed_text_goes_to_standard_output_and_the_summary_to_standard_error() {
    exits 0 macro1-sim "$ROOT/examples/greeting.mac"
    contains out 'Hello, I am a PDP-1.'
    contains err 'halted at get+12 (0114); '
    contains err ' 0 points; hardware multiply'
    exits 0 macro1-sim -q "$ROOT/examples/greeting.mac"
    is_empty err
}

test_a_tape_runs_as_its_source_does() {
    cp "$ROOT/examples/minskytron.mac" m.mac
    macro1 m.mac
    macro1-sim m.mac --for 100ms --dump source.core
    macro1-sim m.rim --for 100ms --dump tape.core
    cmp source.core tape.core
    equal "$(grep -c '^[0-7]\{4\} [0-7]\{6\}$' tape.core)" 4096
    exits 0 macro1-sim m.rim --symbols m.mac --until run
    contains err 'arrived at run'
}

test_each_way_to_stop() {
    program 'idx \n' 'jmp go'
    exits 0 macro1-sim p.mac
    contains err 'time was up at go (0100); 8000000 instructions, 60s,'
    exits 0 macro1-sim p.mac --for 1.5ms
    contains err '200 instructions, 1.5ms'
    exits 0 macro1-sim p.mac --steps 7
    contains err 'at go+1 (0101); 7 instructions, 55us'
    exits 0 macro1-sim p.mac --until go+1 --hits 9 --dump core
    equal "$(word_at 0102)" 000011
    exits 0 macro1-sim p.mac --until go
    contains err '; 0 instructions'
}

test_not_to_reach_until_is_a_failure() {
    program 'nop' 'hlt' 'nop'
    exits 1 macro1-sim p.mac --until go+2
    contains err 'go+2 (0102) was not reached: halted at go+1'
    program 'jmp go'
    exits 1 macro1-sim p.mac --until go --hits 100 --steps 9 --dump core
    contains err 'was reached 10 of 100 times'
    [ -s core ]
    exits 1 macro1-sim p.mac --until 7
    contains err '600s'
}

test_the_switches_are_set() {
    program 'lat' 'szs i 20' 'hlt' 'szs i 40' 'hlt' 'szs 10' 'hlt' 'dac 7' 'hlt'
    macro1-sim p.mac --sense 2,4 --test-word 'law i go' --dump core
    equal "$(word_at 0007)" 710100
}

test_start_clears_the_overflow_that_the_loader_leaves() {
    program 'jsp .+1' 'dac 7' 'hlt' 377777 377777 377777
    macro1-sim p.mac --dump core
    equal "$(word_at 0007)" 400101
    macro1-sim p.mac --start go --dump core
    equal "$(word_at 0007)" 000101
}

test_start_serves_a_source_with_no_start_line() {
    printf 't\n100/\n\thlt\ngo,\tlaw 5\n\tdac 7\n\thlt\n' >p.mac
    exits 1 macro1-sim p.mac
    exits 0 macro1-sim -Werror p.mac --start go --dump core
    equal "$(word_at 0007)" 000005
}

test_multiply_is_chosen_or_told() {
    program 'law 3' 'mul (5' 'dio 7' 'hlt'
    exits 0 macro1-sim p.mac --dump core
    equal "$(word_at 0007)" 000036
    exits 0 macro1-sim p.mac --multiply=step
    contains err 'step multiply'
    program 'lio (3' 'cla' 'repeat 21, mus five' 'dio 7' 'hlt' 'five,	5'
    exits 0 macro1-sim p.mac --dump core
    contains err 'step multiply'
    equal "$(word_at 0007)" 000036
    exits 0 macro1-sim p.mac --multiply=hardware
    contains err 'hardware multiply'
}

test_the_reader_feeds_the_punch() {
    program 'rpa' 'ppa' 'jmp go'
    printf '\0\1\377' >in.dat
    exits 1 macro1-sim p.mac --reader in.dat --punch out.dat
    contains err "p.mac:3:5: error: read past the end of the tape by 'rpa' at go (0100)"
    cmp in.dat out.dat
    printf 'Text,\r\nin two lines\r\n' >in.txt
    exits 1 macro1-sim p.mac --reader in.txt --punch out.fio
    macro1-tape to-text out.fio -o back.txt
    printf 'Text,\nin two lines\n' | reads back.txt
}

test_keys_are_typed_in_either_case() {
    program 'szf i 1' 'jmp go' 'clf 1' 'tyi' 'tyo' 'jmp go'
    exits 0 macro1-sim p.mac --type 'Ab\t1+' --type '2\n'
    printf 'Ab\t1+2\n' | reads out
    exits 2 macro1-sim p.mac --type '50%'
    contains err "no key for '%'"
}

test_points_are_listed() {
    program 'lac (-400' 'lio (377400' 'dpy+700' 'dpy+300' 'hlt'
    exits 0 macro1-sim p.mac --points -
    printf '%s\n' time,x,y,intensity 20,-1,511,-1 70,-1,511,3 | reads out
}

test_text_keeps_out_of_a_file_on_standard_output() {
    exits 0 macro1-sim "$ROOT/examples/greeting.mac" --dump -
    equal $(($(wc -l <out))) 4096
    contains err 'Hello'
}

test_a_dump_grows_with_the_fields_in_use() {
    program 'eem' 'law 5' 'dac i (20003' 'hlt'
    macro1-sim p.mac --dump core
    equal $(($(wc -l <core))) 12288
    equal "$(word_at 20003)" 000005
}

test_pictures_are_made() {
    exits 0 macro1-sim "$ROOT/examples/minskytron.mac" --for 1s --png m.png --gif m.gif --size 100
    equal "$(od -An -tu1 -j16 -N8 m.png | xargs)" '0 0 0 100 0 0 0 100'
    equal "$(od -An -tu1 -j6 -N4 m.gif | xargs)" '100 0 100 0'
    macro1-sim "$ROOT/examples/minskytron.mac" --steps 0 --png dark.png --size 100
    [ "$(wc -c <m.png)" -gt $(($(wc -c <dark.png) + 200)) ]
}

test_running_into_data_names_the_word_and_its_writer() {
    program 'jmp a' 'a,	law 5' 'dac n' 'n,	nop'
    exits 1 macro1-sim p.mac
    contains err 'p.mac:6:5: error: illegal instruction 000005 at n (0103)'
    contains err 'ran into data: n (0103) is a number'
    contains err "p.mac:5:2: note: n (0103) was last written by 'dac n' at a+1 (0102)"
    contains err 'the last jumps were go -> a'
}

test_data_is_traced_back_to_where_it_began() {
    program 'lac (nop' 'dac \v' 'dzm \w' 'jmp v'
    exits 1 macro1-sim -w p.mac
    contains err 'illegal instruction 000000 at w'
    contains err 'ran into data: v (0105) is a variable'
    contains err "last written by 'dzm w'"
    program 'xct n' 'hlt' 'n,	3'
    exits 1 macro1-sim -w p.mac
    contains err 'illegal instruction 000003 at go (0100)'
    contains err 'the xct leads to data: n (0102)'
    program 'jmp 4000'
    exits 1 macro1-sim -w p.mac
    contains err '4000 is empty'
}

test_a_halt_on_a_negative_number_is_no_success() {
    program 'nop' 'n,	-3'
    exits 1 macro1-sim -w p.mac
    contains err 'halt on the data word 777774 at n'
    program 'hlt cla cli-opr-opr'
    exits 0 macro1-sim p.mac
}

test_endless_chains_and_waits_are_explained() {
    program 'lac (i p' 'dac p' 'lac i p' 'p,	0'
    exits 1 macro1-sim -w p.mac
    contains err "endless chain of indirect addresses from 'lac i p' at go+2"
    contains err "p (0103) was last written by 'dac p'"
    program 'xct go'
    exits 1 macro1-sim -w p.mac
    contains err "endless chain of xct from 'xct go'"
    program 'dpy-i' 'ioh'
    exits 1 macro1-sim -w p.mac
    contains err 'p.mac:4:2: error: no completion pulse will ever end the wait'
    contains err 'dpy-4000'
}

test_a_stop_in_a_macro_shows_the_call() {
    printf 'test\ndefine wait\n\tioh\n\tterminate\ngo,\twait\nstart go\n' >p.mac
    exits 1 macro1-sim -w p.mac
    contains err 'p.mac:3:2: error:'
    contains err "p.mac:5:5: note: in the macro 'wait'"
}

test_a_damaged_tape_is_explained_and_writes_nothing() {
    program 'law 1234' 'hlt'
    macro1 p.mac
    echo kept >core
    tr '\234' '\235' <p.rim >bad.rim
    exits 1 macro1-sim bad.rim --dump core
    contains err 'the loader halted at 7774: bad checksum'
    tr -d '\000' <p.rim >bare
    size=$(wc -c <bare)
    dd if=bare of=short.rim bs=1 count=$((size - 7)) 2>/dev/null
    exits 1 macro1-sim short.rim --start 100 --dump core
    contains err 'cut short'
    dd if=bare of=open.rim bs=1 count=$((size - 3)) 2>/dev/null
    exits 1 macro1-sim open.rim --dump core
    contains err 'no start word'
    echo kept | reads core
    exits 0 macro1-sim open.rim --start 100
}

test_trace_shows_each_instruction_before_it_runs() {
    program 'law 61' 'lia' 'tyo' 'hlt'
    exits 0 macro1-sim p.mac --start go --trace=trace
    awk '{ print $1, $3, $4 }' trace >columns
    printf '%s\n' '0us go 700061' '5us go+1 760020' '10us go+2 730003' '105010us go+3 760400' | reads columns
    contains trace 'ac 000061 io 000061 ov 0 pf 00  p.mac:5: tyo'
    exits 0 macro1-sim p.mac --trace --for 10us
    equal $(($(wc -l <out))) 2
    exits 0 macro1-sim p.mac --trace
    equal "$(sed -n 4p out)" a
}

test_a_traced_run_is_the_same_run() {
    for limit in --for=31ms --steps=2500 --until=run+5; do
        macro1-sim "$ROOT/examples/minskytron.mac" $limit --dump plain 2>plain.err
        macro1-sim "$ROOT/examples/minskytron.mac" $limit --dump traced --trace=trace 2>traced.err
        cmp plain traced
        cmp plain.err traced.err
        contains plain.err "; $(($(wc -l <trace))) instructions"
    done
}

test_profile_and_frames() {
    program 'law i 3' 'dac \n' 'top,	jsp sub1' 'isp n' 'jmp top' 'hlt' \
        'sub1,	dap out' 'lac n' 'sas (-3' 'dpy' 'out,	jmp .'
    exits 0 macro1-sim p.mac --profile=profile --frame top
    echo '2 frames from top (0102): least 55us, mean 80us, greatest 105us' | reads out
    awk '{ $1 = $1 } NR == 2 || NR == 3 || NR == 6' profile >rows
    reads rows <<'END'
205 73.2% 14 3 sub1 (0106) p.mac:9
75 26.8% 11 0 go (0100) p.mac:3
100 35.7% 2 sub1+3 (0111) p.mac:12: dpy
END
    exits 1 macro1-sim p.mac --frame go
    contains err 'reached only once'
}

test_wrong_usage() {
    program hlt
    for options in --for=2 --for=s --for=-1s --for=99999999999999999999h --sense=7 --sense=1, \
        --sense=12 --hits=2 --steps=x --size=5 --multiply=fast --until=nosuch --start=-1 \
        '--script=s --for=1s' '--script=s --debug' --dump=p.mac '--dump=a --png=a' --reader=none; do
        exits 2 macro1-sim p.mac $options
        contains err 'error: '
    done
    exits 2 macro1-sim
    exits 0 macro1-sim p.mac
}

run_tests
