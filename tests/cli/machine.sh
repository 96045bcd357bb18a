# macro1-sim's options for the machine, and what the machine tells of a program as it runs.

. tests/harness.sh

# mac LINE...: writes a.mac, in which the first of these is line 3.
mac() {
    printf '%b\n' title 100/ "$@" 'start 100' >a.mac
}

# obeys 'OPTION...' COMMAND...
obeys() {
    options=$1
    shift
    printf '%s\n' "$@" >s
    exits 0 macro1-sim -q $options --script s
}

punch() {
    for word; do
        for shift in 12 6 0; do
            printf "\\$(printf %o $((0$word >> shift & 63 | 128)))"
        done
    done
}

# multiplies MODE ARGUMENT...
multiplies() {
    mode=$1
    shift
    exits 0 macro1-sim -w "$@"
    contains err "$mode multiply"
}

test_data_does_not_choose_how_to_multiply() {
    mac '\tlaw 6' '\tmul k' '\thlt' 'k,\t7' '\trepeat 20, 555555' '\ttext /------------------------------------------/'
    macro1 a.mac
    multiplies hardware a.mac
    multiplies hardware a.rim
}

test_the_names_in_a_source_do() {
    mac '\tmus k' '\thlt' 'k,\t7'
    multiplies step a.mac
    multiplies hardware a.mac --multiply=hardware
    mac '\trepeat 21, mul k' '\thlt' 'k,\t7'
    multiplies hardware a.mac
    mac '\tlac (dis k' '\tdac x' 'x,\t0' '\thlt' 'k,\t7' constants
    multiplies step a.mac
}

test_what_runs_does_where_names_do_not() {
    mac 'mul=mus' '\tmul k' '\thlt' 'k,\t7'
    multiplies hardware a.mac
    mac 'mpy=mus' '\trepeat 11, mpy k' '\thlt' 'k,\t7'
    macro1 -w a.mac
    multiplies step a.mac
    multiplies step a.rim
    mac '\tmul k' '\thlt' '\trepeat 21, mus k' 'k,\t7'
    multiplies hardware a.mac
}

test_a_tape_that_a_script_reads_in_is_judged_afresh() {
    mac '\trepeat 21, mus k' '\thlt' 'k,\t7'
    macro1 a.mac -o steps.rim
    mac '\tmul k' '\thlt' 'k,\t7'
    printf '%s\n' 'mount steps.rim' read-in 'run until halt' >s
    multiplies step a.mac --script s
    multiplies hardware a.mac --script s --multiply=hardware
}

test_a_tape_that_loads_and_halts() {
    address=327751
    for word in 730002 327770 642000 760400 730002 337770 607751; do
        punch $address $word
        address=$(printf %o $((0$address + 1)))
    done >a.rim
    punch 607751 100 700005 101 760400 400000 >>a.rim
    exits 0 macro1-sim a.rim
    contains err --start
    contains err 'halted at 7754'
    obeys 'a.rim --start 100' 'run until halt' 'expect $ac = 5'
}

test_the_block_loader_leaves_a_request_that_start_clears() {
    printf '%b\n' title '3/\thlt' '100/\tcbs' '\tesm' '\thlt' 'start 100' >a.mac
    obeys a.mac 'run until halt' 'expect halt at 3'
    obeys 'a.mac --start 100' 'run until halt' 'expect halt at 102'
    obeys 'a.mac --channels=16' 'run until halt' 'expect halt at 102'
}

test_the_sixteen_channels_are_named_once() {
    mac '\tiot 53' '\tiot 751' '\thlt'
    exits 0 macro1-sim -q a.mac
    contains err --channels=16
    contains err 'a.mac:4:2: note'
    equal "$(grep -c warning: err)" 1
    exits 0 macro1-sim -q a.mac --channels=16
    is_empty err
    exits 2 macro1-sim a.mac --channels=2
}

test_a_warning_is_given_once_for_each_place_and_obeys_its_options() {
    mac 'go,\tdpy-i' '\tdpy-i' '\tjmp go'
    exits 0 macro1-sim -q a.mac --for 1s
    equal "$(sed -n 's/: warning:.*Wlost-output.*//p' err | xargs)" 'a.mac:3:5 a.mac:4:2'
    exits 0 macro1-sim -q a.mac --for 1s -Wno-lost-output
    is_empty err
    exits 1 macro1-sim -q a.mac --for 1s -Werror=lost-output
}

test_a_warning_in_a_macro_names_the_call() {
    mac 'define put' '\ttyo-i' '\tterm' '\tput' '\tput' '\thlt'
    exits 0 macro1-sim -q a.mac
    contains err 'a.mac:4:2: warning'
    contains err 'a.mac:7:2: note'
}

test_a_jump_to_itself_takes_no_time_to_run() {
    mac '\tjmp .'
    (ulimit -t 5 && exits 0 macro1-sim a.mac --for 100h)
    contains err -Wendless-jump
    contains err '72000000000 instructions'
}

test_a_count_of_steps_does_not_wait_for_a_key_that_cannot_come() {
    ulimit -t 5
    for routine in '\ttyi' '\tnop'; do
        printf '%b\n' title "3/$routine" '\tjmp i 1' '100/\tesm' '\tioh' 'start 100' >a.mac
        exits 0 macro1-sim a.mac --start 100 --type abc
        exits 1 macro1-sim a.mac --start 100 --type abc --steps 1000
        contains err 'will ever end the wait'
    done
}

test_each_stop_that_lenient_avoids_names_it() {
    for line in '\tioh' '\t4'; do
        mac "$line" '\thlt'
        exits 1 macro1-sim -w a.mac
        contains err --lenient
        obeys '-w a.mac --lenient' 'run until halt' 'expect halt at 101'
    done
    mac '\txct .'
    exits 1 macro1-sim -w a.mac
    lacks err --lenient
}

test_the_light_pen() {
    mac 'go,\tclf 3' '\tlac x' '\tlio y' '\tdpy' '\tszf i 3' '\tjmp go' '\thlt' 'x,\t31000' 'y,\t-5000'
    exits 0 macro1-sim a.mac --pen 50,-10 --until 106
    obeys 'a.mac --pen=50,-10' 'pen off' 'run for 1s' 'pen 50, 10' 'run for 1s' 'expect not halt' \
        'pen screen([x]) + 5, screen([y])' 'run until halt within 1ms'
    for place in 50 50, 512,0 0,-512 1,2,3 x,y; do
        exits 2 macro1-sim a.mac --pen=$place
    done
    echo 'pen 0, 600' >s
    exits 1 macro1-sim a.mac --script s
    contains err 's:1:8: error: this must be from -511 to 511'
}

test_two_screens() {
    mac '\tcla cli-opr' '\tdpy 100' '\tlaw 400' '\tdpy 600' '\thlt'
    for screen in 1 2; do
        macro1-sim -q a.mac --screen=$screen --points=- | tail -n +2
    done >found
    printf '%s\n' 5,0,0,1 60,1,0,2 | reads found
}

test_a_wav_file_has_its_length_unless_it_is_a_stream() {
    mac 'go,\tstf 1' '\tclf 1' '\tjmp go'
    macro1-sim -q a.mac --for 3s --wav a.wav
    equal "$(wc -c <a.wav | xargs)" $((44 + 3 * 48000 * 2))
    equal "$(od -An -tx1 -j40 -N4 a.wav | xargs)" '00 65 04 00'
    macro1-sim -q a.mac --for 3s --wav - | cat >b.wav
    equal "$(od -An -tx1 -j40 -N4 b.wav | xargs)" 'ff ff ff ff'
    equal "$(tail -c +45 a.wav | digest)" "$(tail -c +45 b.wav | digest)"
}

# finds NAME LINE: --check reports just that, at that line, and a plain run nothing.
finds() {
    exits 0 macro1-sim -qw a.mac --for 1s --lenient
    exits 1 macro1-sim -qw a.mac --for 1s --lenient --check
    equal "$(sed -n 's/^a.mac:\([0-9]*\):.* error: .*\[\(.*\)\]$/\2 \1/p' err | xargs)" "$1 $2"
}

passes() {
    exits 0 macro1-sim -qw a.mac --for 1s --check
    is_empty err
}

test_check_finds_words_that_were_never_set() {
    mac 'go,\tdzm ~a' '\tlac a' '\tadd ~b' '\tjmp go' variables
    finds unset-word 5
    contains err 'reads b (0105)'
    macro1 a.mac
    exits 1 macro1-sim a.rim --check --for 1s
    mac '\tdac i p' '\thlt' 'p,\t. 1/'
    finds unset-word 3
    mac '\tlac 3000' '\thlt'
    finds unset-word 3
    obeys 'a.mac --check' 'deposit 3000 = 0' 'run until halt'
}

test_check_finds_a_store_into_a_constant() {
    for order in dac dap dzm idx; do
        mac '\tlaw (5' '\tdap .+1' "\t$order ." '\thlt' constants
        finds constant-store 5
    done
}

test_check_finds_data_that_is_executed() {
    mac '\tlac (nop' '\tlio (cla' '\tlac (hlt' constants
    finds data-executed 5
    contains err 'which is a constant'
    mac '\tlac (hlt' '\tdac ~v' '\tjmp v' constants variables
    finds data-executed 5
    contains err 'which is a variable'
    mac '\tjmp 3000' '3100/\thlt'
    finds data-executed 3
}

test_check_finds_a_store_past_the_end_of_each_kind_of_array() {
    for array in 'variables' 'buf,\t. 4/\nnxt,\t. 4/' 'buf,\trepeat 4, 0\nnxt,\t0'; do
        for limit in 5 4; do
            [ "$array" = variables ] && first='dimension buf(4), nxt(4)' || first=
            mac "$first" '\tlaw buf' '\tdap p' 'p,\tdzm .' '\tidx p' "\tsas (dzm buf+$limit" '\tjmp p' '\thlt' constants "$array"
            if [ $limit = 4 ]; then passes; else finds array-overrun 6; fi
        done
    done
    mac 'dimension buf(4)' '\tlaw buf' '\tadd n' '\tdac ~p' '\tdio i p' '\thlt' 'n,\t4' variables
    finds array-overrun 7
}

test_check_keeps_a_pointer_in_a_register_that_is_left_alone() {
    for between in cli 'ril 1s' 'stf 2' 'lia\tcla\tlai' 'swp\tcma\tswp'; do
        mac 'dimension buf(2), nxt(2)' '\tlaw buf' "\t$between" '\tdac ~p' '\tidx p\tidx p' '\tdzm i p' '\thlt' variables
        finds array-overrun 8
    done
    for between in 'cla\tadd n' 'ral 1s\trar 1s' 'lio n\tlai'; do
        mac 'dimension buf(2), nxt(2)' '\tlaw buf' "\t$between" '\tdac ~p' '\tidx p\tidx p' '\tdzm i p' '\thlt' 'n,\t200' variables
        passes
    done
}

test_check_warns_of_a_pointer_that_only_a_dap_has_set() {
    for use in 'lac i p' 'idx p\tdzm i p' 'xct p'; do
        mac '\tlaw t' '\tdap ~p' "\t$use" '\thlt' 't,\t1\t2' variables
        exits 0 macro1-sim -q a.mac --check --lenient
        contains err 'a.mac:5:'
        contains err '[-Wunset-bits]'
    done
    mac '\tlaw t' '\tdap ~p' '\tlac p' '\tdap x' 'x,\tlac .' '\tdzm ~q' '\tlaw t' '\tdap q' '\tlac i q' \
        '\tlaw t' '\tdap ~r' '\tdip r' '\tlac i r' '\thlt' 't,\t1' variables
    exits 0 macro1-sim -q a.mac --check
    is_empty err
}

test_check_names_a_variable_of_one_call_of_a_macro() {
    mac 'define count' '\tidx ~_n' '\tterminate' 'go,\tcount' '\thlt' variables
    finds unset-word 4
    contains err "_n' at go (0100) reads"
    lacks err go+2
}

test_check_follows_a_pointer_through_a_routine_and_going_back() {
    mac 'dimension one(3), two(2), end(2)' '\tlaw one' '\tjda fill' '\tlaw two' '\tjda fill' '\thlt' \
        'fill,\t0' '\tdap x' '\trepeat 3, dzm i fill\tidx fill' 'x,\tjmp .' variables
    finds array-overrun 11
    contains err 'the array two'
    printf '%s\n' 'run until x' 'step 7' 'back 5' 'run until halt' >s
    exits 1 macro1-sim -qw a.mac --check --script s
    contains err array-overrun
}

test_check_allows_what_macro_programs_do_on_purpose() {
    mac 'dimension code(2)' '\tjsp s' '\txct (cma' '\tlac (cla' '\tdac ~v' '\txct v' '\tlac (hlt' '\tdac code' '\tjmp code' \
        's,\tdap r' '\tidx t' 't,\tlac s' 'r,\tjmp .' constants variables
    passes
    mac 'dimension a(4), b(4)' '\tlaw a' '\tdap p' 'p,\tdzm .' '\tidx p' '\tsas (dzm b+4' '\tjmp p' \
        '\tlaw a' '\tadd (4' '\tdap .+1' '\tdzm .' '\tlaw b-a' '\tadd (a' '\tdap .+1' '\tdzm .' '\thlt' constants variables
    passes
    mac '\tlaw a' '\tdac ~p' '\trepeat 6, dzm i p\tidx p' '\tlac mid' '\thlt' 'a,\t. 3/' 'mid,\t. 3/' variables
    passes
}

test_the_examples_pass_the_check() {
    for name in countdown greeting lander minskytron munching-squares twin-star; do
        exits 0 macro1-sim -q "$ROOT/examples/$name.mac" --check --for 20s -Wno-forward-reference
        is_empty err
    done
    for script in soft crash; do
        exits 0 macro1-sim -q "$ROOT/examples/lander.mac" --check --script "$ROOT/examples/lander-$script.script"
    done
}

run_tests
