# What counts as a call and as a return, as `call`, `next`, `finish`, `backtrace` and the profile see it.

. tests/harness.sh
. tests/scripting.sh

# program LINE...: each | in a line is a tab. The first line is line 3 of p.mac.
program() {
    { printf 'calls\n200/\n'; printf '%s\n' "$@" constants variables 'start go'; } | tr '|' '\t' >p.mac
}

# The first word of each line of a backtrace, and its routine.
levels() {
    sed -n 's/^\([^ ]*\) .* in \([^ ]*\) .*/\1 \2/p' out | tr '\n' ,
}

# returns_to_done LINE...: the program calls at `go`, passes `inside`, and returns to `done`.
returns_to_done() {
    program "$@"
    passes 'next' 'expect $pc = done' 'backtrace'
    equal "$(levels)" 'done go,'
    passes 'run until inside' 'finish' 'expect $pc = done'
}

test_a_return_is_known_wherever_it_lands() {
    returns_to_done 'go,|jsp r' '|hlt' 'done,|hlt' 'r,|dap x' 'inside,|idx x' 'x,|jmp .'
    returns_to_done 'go,|jda r' '|law 5' 'done,|hlt' 'r,|0' '|dap x' 'x,|xct' 'inside,|idx x' '|jmp i x'
    returns_to_done 'go,|jsp r' '|1|2|3|4|5|6|7|10|0' 'done,|hlt' \
        'r,|dap x' 'x,|lac .' '|dac \t' 'inside,|idx x' '|lac t' '|sza' '|jmp x' '|jmp i x'
    returns_to_done 'go,|cal' 'done,|hlt' '101/|dap x' 'inside,|nop' 'x,|jmp .' '300/'
}

test_a_return_address_is_followed_wherever_it_is_kept() {
    returns_to_done 'go,|jsp r' '|1|2' 'done,|hlt' 'r,|dap x' 'inside,|law 2' '|add x' '|dap .+1' '|jmp .' 'x,|0'
    returns_to_done 'go,|jsp r' 'done,|hlt' 'r,|dap x' 'inside,|nop' 'x,|law .' '|jmp t' 't,|dap .+1' '|jmp .'
    returns_to_done 'go,|jsp r' 'done,|hlt' 'r,|rcl 9s|rcl 9s' 'inside,|law 7' '|rcr 9s|rcr 9s' '|dap .+1' '|jmp .'
    returns_to_done 'go,|jsp r' 'done,|hlt' 'r,|lia' 'inside,|cla' '|dio x' '|lac x' '|and (7777' '|dac x' '|jmp i x' 'x,|0'
}

test_a_routine_may_leave_by_a_jump_that_is_its_argument() {
    returns_to_done 'go,|jsp r' '|jmp done' '|hlt' 'r,|dap x' 'inside,|nop' 'x,|xct .' '|hlt' 'done,|hlt'
}

test_other_jumps_are_no_returns() {
    # The table lies just after the call, and its index comes from an argument or from IO.
    returns_to_done 'go,|jsp r' '|1' 'done,|hlt' 'inside,|jmp x' \
        'r,|dap x' '|lac i x' '|add (done' '|dap t' '|idx x' 't,|jmp .' 'x,|jmp .'
    returns_to_done 'go,|jsp r' 'done,|hlt' 'inside,|jmp x' \
        'r,|dap x' '|cli' '|rcl 9s|rcl 9s' '|add (inside' '|dap .+1' '|jmp .' 'x,|jmp .'
    program 'go,|jsp .+1' '|dap .+1' 'done,|hlt'
    passes 'next 2' 'expect $pc = done'
}

test_an_inner_routine_may_return_for_the_outer() {
    returns_to_done 'go,|jsp a' 'done,|hlt' 'a,|dap x' '|jsp b' 'x,|jmp .' 'b,|dap y' 'inside,|jmp x' 'y,|jmp .'
}

recursion() {
    program "go,|law i $1" '|dac n' '|jsp r' 'done,|hlt' \
        'r,|dac i p' '|idx p' '|isp n' 'again,|jsp r' 'out,|law i 1' '|add p' '|dac p' '|lac i p' '|dap .+1' '|jmp .' \
        'n,|0' 'p,|2000'
}

test_a_routine_that_calls_itself_keeps_each_call() {
    recursion 3
    passes 'run until out' 'backtrace' 'finish' 'expect [p] = 2002' 'finish' 'finish' 'expect $pc = done'
    equal "$(levels)" 'out r,again r,again r,go+2 go,'
    passes 'run until again' 'next' 'expect $pc = out' 'expect [p] = 2001'
}

test_of_very_many_calls_the_middle_ones_are_forgotten() {
    recursion 1750
    passes 'run until out' 'backtrace' 'rewind' 'next 3' 'expect $pc = done'
    equal "$(grep -c ' in r ' out)" 256
    contains out 'too many to keep'
}

test_calls_that_never_return_do_not_pile_up() {
    program 'go,|jsp a' '|hlt' 'a,|dap x' '|jsp b' 'x,|jmp .' 'b,|dap y' 'out,|jmp go' 'y,|jmp .'
    passes 'run until out hits 10000' 'backtrace'
    equal "$(levels)" 'out b,a+1 a,go go,'
    fails 'lost its return address' 'run until out' 'finish'
}

test_a_sequence_break_is_a_call() {
    program '3/|jsp r' '|lac 0' '|lio 2' '|jmp i 1' '200/' 'go,|cbs' '|esm' '|lio (61' '|tyo-4000' 'loop,|idx \n' '|jmp loop' \
        'r,|dap x' '|idx \breaks' 'x,|jmp .'
    passes 'run until x' 'backtrace' 'finish' 'expect $pc = 4' 'finish' 'expect $pc = go+2'
    contains out 'in a sequence break'
    passes 'next 4' 'while [breaks] < 2' 'next' 'expect $pc in loop to loop+1' 'end'
}

test_next_passes_the_words_of_a_macro() {
    program 'define wait' '|law i 5' '|dac \n' '|isp n' '|jmp .-1' '|jsp r' '|terminate' \
        'go,|wait' 'two,|wait' 'three,|repeat 3, nop' 'self,|jmp .' 'r,|dap x' 'x,|jmp .'
    passes 'next' 'expect $pc = two' 'step 2' 'next 2' 'expect $pc = self' 'next 5' 'expect $elapsed = 25us'
    fails 'met a breakpoint at x' 'break x' 'next'
    fails 'met a breakpoint at two' 'break two' 'next 2'
    passes 'break two' 'next' 'next' 'expect $pc = three'
}

routines() {
    program 'go,|dpy' '|jmp go' 'twice,|0' '|dap x' 'more,|lac twice' '|add twice' 'x,|jmp .' \
        'odd,|0' '|dap y' '|lac odd' '|rar 1s' '|spa' '|idx y' 'y,|jmp .' \
        'plus,|0' '|dap z' 'z,|xct' '|add plus' '|dac plus' '|idx z' '|jmp i z' \
        'never,|jmp .+1' '|jmp .-1' 'stop,|hlt' 'p,|twice+1' 'five,|5'
}

test_call_keeps_the_results_and_puts_the_pc_back() {
    routines
    passes 'save core before' 'deposit $ac = 21' 'call jda twice' 'expect $ac = 42' 'expect $pc = go' \
        'expect $elapsed = 45us' 'expect $skipped = 0' 'call jsp i p' 'expect $ac = 42' \
        'deposit twice = 0' 'deposit x = jmp x' 'save core after' 'run until go' 'expect $elapsed = 0us'
    cmp before after
}

test_call_tells_of_a_skip_and_takes_arguments() {
    routines
    passes 'let $i = 0' 'while $i < 20' 'deposit $ac = $i' 'call jda odd' 'expect $skipped = $i & 1' \
        'deposit $ac = $i' 'call jda plus, lac five' 'expect [plus] = $i + 5' 'expect $skipped = 0' \
        'let $i = $i + 1' 'end'
}

test_call_waits_for_the_machine() {
    routines
    passes 'run for 10us' 'call jda twice' 'expect $elapsed = 45us' 'expect $pc = go+1'
}

test_call_needs_no_free_word() {
    program '0/' 'go,|hlt' 'r,|dap x' '|lac 7775' 'x,|jmp .' '|repeat 7774, 7'
    printf '%s\n' 'call jsp r' 'expect $ac = 7' 'call jsp r, 1' >s
    exits 1 macro1-sim -q -w p.mac --script s
    contains err 's:3:1: error: the program leaves no room'
}

test_a_call_that_does_not_return_fails() {
    routines
    fails 'expected the routine to return, but it has not: time was up' 'call jsp never'
    contains err 'after 600s'
    fails 'after 1ms' 'call jsp never within 1ms'
    fails 'halted at stop' 'call jsp stop'
    passes 'call jsp stop' 'expect halt at stop'
    fails "as in 'call jda sine'" 'call twice'
    fails "as in 'call jda sine'" 'call [five]'
    fails 'no call is in progress' 'finish'
}

test_a_call_that_meets_a_breakpoint_ends_later() {
    routines
    debugs 'step' 'break more' 'deposit $ac = 4' 'call jda twice' 'expect $pc = more' 'backtrace' \
        'call jda odd' 'expect $pc = more' 'run' 'expect $pc = go+1' 'expect $ac = 10' \
        'back' 'expect $pc = x' 'next' 'expect $pc = go+1'
    contains out "(called by 'call')"
    equal "$(levels)" 'more twice,go+1 go,'
}

test_a_call_is_made_in_the_field_of_its_routine() {
    routines
    passes 'deposit 20301 = dap 303' 'deposit 20302 = idx 300' 'deposit 20303 = jmp 303' 'deposit $ac = 4' \
        'call jda 20300' 'expect [20300] = 5' 'expect $pc = go' 'expect $skipped = 0'
}

test_a_call_is_no_finding_of_the_check() {
    routines
    script 'call jda plus, lac five' 'call jda odd' 'back 3' 'finish'
    exits 0 macro1-sim -q p.mac --check --script s
    is_empty err
}

test_the_profile_gives_the_caller_what_follows_many_arguments() {
    program 'go,|jsp far' '|1|2|3|4|5|6' '|nop|nop|nop|hlt' 'far,|add (6' '|dap .+1' '|jmp .'
    exits 0 macro1-sim -q p.mac --profile
    grep -q '^ *25 .* 5  *0  go ' out || fail "$(cat out)"
    grep -q '^ *25 .* 3  *1  far ' out || fail "$(cat out)"
}

test_a_profile_that_begins_in_a_routine_knows_it() {
    program 'go,|jsp r' '|nop' '|hlt' 'r,|dap x' 'in,|nop' 'x,|jmp .'
    passes 'run until (in)' 'profile on' 'step 3' 'profile off' 'run'
    grep -q '^ *10 .* 2  *0  r ' out || fail "$(cat out)"
    grep -q '^ *5 .* 1  *0  go ' out || fail "$(cat out)"
}

run_tests
