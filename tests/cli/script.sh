# The script language and the debugger.

. tests/harness.sh
. tests/scripting.sh

# A frame of 1 ms: it moves a point by the boxes' word, and halts if switch 1 is on.
write_program() {
    cat >p.mac <<'END'
test
100/
go,	lat
	dac x
top,	cli
	iot 11
	dio box
	lac x
	add (400
	dac x
	lio y
	dpy+100
	idx count
	law i 71
	dac \n
	isp n
	jmp .-1
	nop
	szs 10
stop,	hlt
	jmp top
echo,	szf i 1
	jmp echo
	clf 1
	tyi
	tyo
	jmp echo
copy,	rpa
	ppa
	jmp copy
x,	0
y,	-2000
box,	0
count,	0
zero,	-0
	constants
	variables
start go
END
}

# fails_last MESSAGE LINE...: the last line is the one that fails.
fails_last() {
    fails "$@"
    contains err "s:$(($# - 1)):"
}

# refused MESSAGE LINE: it is told before anything runs.
refused() {
    fails_last "$1" 'print "ran"' "$2"
    is_empty out
}

test_the_example_passes() {
    exits 0 macro1-sim "$ROOT/examples/minskytron.mac" --script "$ROOT/examples/minskytron.script"
    contains err '6 expectations met'
}

test_runs_end_where_they_are_told() {
    passes 'run until top' 'expect $instructions = 2' 'run until top hits 10' 'expect [count] = 12' \
        'expect $elapsed = 10ms' 'run for 2.5ms' 'expect [count] = 13.' 'expect $time in 12.5ms +- 30us' \
        'run until [x] changes' 'expect $pc = top+6' 'run until count changes hits 2' \
        'expect [count] = 17' 'run until top when [count] >= 100' 'expect [count] = 100' \
        'step' 'expect . = top+1' 'step 3' 'expect $ac = [x]' 'sense 1 on' 'run until halt' \
        'expect halt at stop' 'continue' 'expect [count] = 102' 'sense all off' 'continue for 1ms' \
        'expect not halt'
}

test_a_run_that_ends_otherwise_fails() {
    fails_last 'expected the machine to go on, but it halted at stop' 'sense 1 on' 'run for 1s'
    passes 'sense 1 on' 'run for 1s' 'expect halt'
    fails_last 'expected a halt, found none: time was up' 'run until halt within 1s'
    fails_last 'after 600s' 'run'
    fails_last 'expected 9 arrivals at top (0102), found 5' 'run until top hits 9 within 4.5ms'
    fails_last 'expected 1 change of y' 'run until y changes within 1s'
    fails_last 'with that condition, found 0' 'run until top when [y] > 0 within 1s'
    fails_last 'met a breakpoint at top' 'break top' 'run for 1s'
    fails_last 'expected "a" to be typed, found ""' 'run until typed "a" within 1s'
    fails_last 'illegal instruction' 'deposit top = 0' 'run for 1s'
    contains err 'p.mac:5:6: note: the machine stopped here'
}

test_a_failure_gives_what_was_expected_and_what_was_found() {
    fails_last 'expected [y] to be 000005 (5.), found 775777 (-1024.)' 'expect [y] = 5'
    fails_last 'expected [y] not to be less than 000000 (0.)' 'expect not [y] < 0'
    fails_last 'expected points to be from 8 to 12, found 0' 'expect points in 10 +- 2'
    fails_last 'expected $time to be at least 1.5ms, found 0us' 'expect $time >= 1500us'
    fails_last 'found 777777 (-0.)' 'expect [zero] = 0'
    fails_last 'expected a halt, found the machine running at go' 'expect halt'
    fails_last 'found the machine halted at stop' 'sense 1 on' 'run' 'expect halt at go'
    script 'expect [y] = 5' 'print "ran"'
    exits 1 macro1-sim p.mac --script s
    is_empty out
}

test_each_relation_can_pass_and_fail() {
    for row in '= -2000 -1777' '!= 2000 -2000' '< -1777 -2000' '<= -2000 -2001' '> -2001 -2000' \
        '>= -2000 0' '== -1024. 0'; do
        set -- $row
        passes "expect [y] $1 $2" "expect not [y] $1 $3"
    done
    passes 'expect [y] in -2000 to -2000' 'expect not [y] in -1777 to 5' 'expect [zero] = -0' \
        'expect [zero] in 0 to 0' 'expect not [zero] < 0'
}

test_values() {
    passes 'let $a = [y]' 'expect $a - 1 + 2 = -1777' 'expect $a * 2 + 1 = -3777' \
        'expect $a / (1 + 3) = -400' 'expect abs($a) = 2000' 'expect screen($a) = -4' \
        'expect -$a = 2000' 'expect $a * 1000 < $a' 'expect [top 2] & 7777 = box' \
        'expect [[top+2] & 7777] = 0' 'expect [top+1] = iot 11' 'let $p = x' \
        'expect [go+1] = dac $p' 'let $t = 1s' 'expect 2 * $t = 2000ms' 'run for $t / 100' \
        'let $n = points' 'expect $n * 10 = 100' 'expect points = [count]' \
        'let $t = 2.5ms' 'expect $elapsed / $t = 4' 'expect $n * 1ms = 10ms' 'expect [top+12] != ral 1s'
    fails_last 'division by zero' 'print 5 / [x]'
    fails_last 'is no address' 'print [[y]]'
    fails_last 'too large' 'print [y] * [y] * [y] * [y] * [y] * [y] * [y]'
    fails_last 'range is empty' 'expect [x] in 5 to 1'
}

test_switches_buttons_and_deposits() {
    passes 'test-word 1234' 'press needle thrust left' 'press wedge fire' 'run for 1ms' \
        'expect [x] = 1634' 'expect [box] = 500001' 'release 1 left' 'press 2 hyperspace' \
        'run for 1ms' 'expect [box] = 100015' 'release all' 'run for 1ms' 'expect [box] = 0' \
        'deposit [x] = -5' 'deposit y = [x] + 1' 'expect [y] = -4' 'deposit $ac = 1' \
        'deposit $io = 2' 'deposit $pc = top' 'deposit $flags = 41' 'deposit $overflow = 1' \
        'deposit $tw = 3' 'expect $ac + $io + $flags + $overflow + $tw = 50' 'expect $pc = top' \
        'start go' 'expect $overflow = 0'
}

test_points_are_counted_in_the_last_run() {
    passes 'run for 10ms' 'expect points = 10' 'expect points(x 3 to 5) = 3' \
        'expect points(x 5 +- 2, y -4, intensity 1) = 5' 'expect points(y -3 to 511) = 0' \
        'expect points(intensity -4 to 0) = 0' 'run for 1ms' 'expect points() = 1' \
        'expect points(x screen([x])) = 1'
}

test_more_points_than_are_kept_one_by_one() {
    passes 'deposit 10 = dpy' 'deposit 11 = cma' 'deposit 12 = jmp 10' 'deposit $ac = 1000' 'start 10' \
        'run for 180s' 'expect points = 3000000' 'expect points(x -2) = 1500000' 'step' 'expect points = 1'
}

test_typing() {
    passes 'start echo' 'type "one "' 'type "Two*\n"' 'run until typed "ne"' 'run for 5s' \
        'expect not typed "one"' 'expect typed "Two*"' 'expect not typed "Two"' 'expect typed "\n"'
    printf 'one Two\303\227\n' | reads out
    fails_last 'expected "b" to be typed, found "a\t"' 'start echo' 'type "a\t"' 'run for 2s' 'expect typed "b"'
    fails_last 'not to be typed' 'start echo' 'type "a"' 'run for 2s' 'expect not typed "a"'
}

test_keys_that_wait_are_rewound_too() {
    passes 'start echo' 'type "aB"' 'snapshot' 'repeat 20' 'type "c"' 'end' 'run until typed "aBcc"' \
        'rewind' 'type "d"' 'run for 5s' 'expect typed "aBd"' 'expect not typed "c"' \
        'repeat 100000' 'type "many"' 'end' 'run until typed "manymany"'
}

test_tapes_are_mounted_punched_and_read_in() {
    printf 'other\n4000/\ngo,\tlaw 7\n\thlt\nstart go\n' >other.mac
    macro1 other.mac
    size=$(($(wc -c <other.rim)))
    passes 'mount other.rim' 'start copy' "run until copy+2 hits $size" "expect \$punched = $size" \
        'save punch "a copy.rim"' 'expect $punched = 0' 'mount "a copy.rim"' 'start copy' \
        "run until copy+2 hits $size" 'mount punch' 'read-in' 'run' 'expect $ac = 7' 'save core core'
    cmp other.rim 'a copy.rim'
    contains core '4000 700007'
    passes 'mount tape other.mac' 'start copy' 'step' 'expect $io = 157'
    printf 'a\n' >words
    passes 'mount text words' 'start copy' 'run until copy+1 when $io != 0' 'expect $io = 61'
    fails_last 'the tape holds no program' 'mount words' 'read-in'
}

test_rewind_brings_the_machine_back_but_not_the_clock() {
    passes 'run for 5ms' 'let $n = [count]' 'sense 1 on' 'rewind' 'expect [count] = 0' 'expect points = 0' \
        'run for 5ms' 'expect [count] = $n' 'expect $time >= 10ms' 'snapshot' 'run for 5ms' 'rewind' \
        'expect [count] = $n'
}

test_no_frame_is_timed_across_a_rewind() {
    script 'run for 2.5ms' 'rewind' 'run for 2.5ms'
    exits 0 macro1-sim p.mac --script s --frame top
    contains out '4 frames from top (0102): least 1ms, mean 1ms, greatest 1ms'
}

test_repeat_nests() {
    passes 'run until top' 'repeat 3' 'repeat 4' 'run until top' 'end' 'end' 'expect [count] = 12.' \
        'quit' 'expect [count] = 0'
    passes 'run for 1ms' 'repeat 3' 'expect points = 1' 'run for 1ms' 'end'
    refused "has no 'end'" 'repeat 2'
    awk 'BEGIN { while (i++ < 21) print "repeat 1" }' >s
    exits 1 macro1-sim p.mac --script s
    contains err 'only 20 deep'
    refused "has no 'repeat'" 'end'
}

test_printing() {
    passes 'print [y], $time, "and" , points' 'print "x is", x' 'disassemble top to top+1' 'run for 1ms' \
        'where count' 'where y'
    reads out <<'END'
[y] = 775777 (-1024.), $time = 0us and 0
x is 000134 (92.)
0102 top          764000  cli               p.mac:5: top, cli
0103 top+1        720011  iot 11            p.mac:6: iot 11
count (0137) was last written by
0112 top+10       440137  idx count         p.mac:13: idx count
y (0135) has not been written by the program
END
    passes 'trace on' 'step 2' 'trace off' 'step 2'
    equal $(($(wc -l <out))) 2
}

test_a_constant_is_shown_by_its_value() {
    passes 'disassemble top+4 to top+4' 'disassemble zero+1 to zero+1'
    contains out 'top+4        400141  add (400 '
    lacks out 'zero+'
}

test_spaces_may_stand_around_a_sign() {
    passes 'deposit x = 5' 'expect [x] = 7 - 2' 'expect [x] = 3 + 2' 'expect [x] = - 1 + 6' \
        'expect [x] = 3 - -2' 'expect [x] in 10 - 2 +- 1' 'expect [y - 1] = 5' \
        'expect [top+3] = lac y - 1'
    lacks err warning
}

test_pictures() {
    script 'picture dark.png' 'record a.gif' 'run for 300ms' 'picture lit.png' 'record off' 'record b.gif' 'run for 1s'
    macro1-sim p.mac --script s --gif all.gif --size 64
    ! cmp -s dark.png lit.png || fail "nothing was drawn"
    [ "$(wc -c <a.gif)" -lt "$(wc -c <b.gif)" ] || fail "the longer recording is no larger"
    [ "$(wc -c <b.gif)" -lt "$(wc -c <all.gif)" ] || fail "the whole is no larger than its part"
}

test_errors_are_told_before_anything_runs() {
    refused "did you mean 'expect'" 'expcet [x] = 1'
    refused "'help' lists them" 'levitate'
    refused 'nosuch' 'run until nosuch'
    refused "expected 'for' or 'until', not '1s'" 'run 1s'
    refused 'to wait for a value' 'run until [x] > 5'
    refused 'a time with its unit' 'run for 2'
    refused 'expected a time' 'run for [x]'
    refused 'a time will not do' 'step $time'
    refused 'a time will not do' 'expect [x] < 10ms'
    refused 'expected a time' 'print $time + [x]'
    refused 'must be from 1 to' 'step 0'
    refused 'expected a decimal number' 'step x'
    refused 'expected a sign' 'step 1 000'
    refused 'two fixed numbers' 'expect x = 5'
    refused 'written $ac' 'expect ac = 5'
    refused "no 'let'" 'print $nosuch'
    refused "'deposit' sets a register" 'let $ac = 5'
    refused 'a name such as $x' 'let x = 5'
    refused "expected ']'" 'print [x'
    refused 'expected a value' 'print [x] +'
    refused 'given twice' 'print points(x 1, x 2)'
    refused 'is no address' 'start -1'
    refused "or 'all', not '7'" 'sense 7 on'
    refused "not 'brake'" 'press needle fire brake'
    refused 'no closing quote' 'type "a'
    refused 'no key' 'type "%"'
    refused 'is empty' 'expect typed ""'
    refused 'double quotes' 'type a'
    refused "'#' to begin a comment" 'sense 1 on / why'
    refused 'nothing more' 'rewind 5'
    refused "cannot mount 'none.rim': No such file" 'mount none.rim'
    refused 'name of a file' 'picture'
    refused "cannot write 'no/a.png'" 'picture no/a.png'
    refused 'Is a directory' 'save core .'
    refused 'terms and signs' "print $(awk 'BEGIN { while (i++ < 5000) printf "(" }')"
    fails_last 'writes it too' 'save core a' 'save punch a'
    fails_last 'not as a tape' 'save core a' 'mount a'
    [ ! -e a ]
    script 'oops' 'repeat 2' 'picture a.png' 'end' 'sense'
    exits 1 macro1-sim p.mac --script s
    equal "$(grep -c 'error:' err)" 3
}

test_a_script_never_overwrites_an_input() {
    script 'save core ./p.mac'
    exits 1 macro1-sim p.mac --script s
    contains err "s:1:11: error: cannot write './p.mac'"
    contains p.mac 'start go'
}

test_a_script_as_people_save_it() {
    write_program
    printf '\357\273\277/ a comment\r\n\r\n  RUN UNTIL Top HITS 2  # another\r\n\tExpect [COUNT] = 1 \r\nexpect $AC = 0' >s
    exits 0 macro1-sim p.mac --script s
    contains err '2 expectations met'
    exits 0 macro1-sim p.mac --script - <s
    printf '\377\376r\0u\0n\0\n\0' >s
    exits 1 macro1-sim p.mac --script s
    contains err 'UTF-16'
}

test_the_debugger_goes_on_after_an_error() {
    script 'help' 'break top' 'run' 'oops' 'mount none' 'repeat 2' 'continue' 'end' 'print [count]' \
        'unbreak go' 'unbreak all' 'run for 1ms' 'save core core' 'step' 'save core core' 'save core core' 'where' \
        'help step'
    exits 1 macro1-sim p.mac --debug <s
    contains out 'run until halt'
    contains out 'met a breakpoint at top (0102) after 15us'
    contains out '[count] = 000002'
    contains out 'time was up at top'
    contains out 'the last jumps were'
    contains err "no command 'oops'"
    contains err 'no breakpoint at go'
    script 'step' 'quit' 'oops'
    exits 0 macro1-sim p.mac --debug <s
    exits 0 macro1-sim p.mac --debug </dev/null
}

test_the_manual_has_each_command() {
    script help
    macro1-sim p.mac --script s | sed '/^$/,$d; s/ .*//' | uniq >verbs
    [ "$(wc -l <verbs)" -gt 20 ]
    while read -r verb; do
        contains "$ROOT/man/macro1-script.5" ".It Ic $verb"
    done <verbs
}

test_a_bare_number_in_a_name_is_read_as_it_would_be_in_its_place() {
    passes 'let $n = 10' 'step $n' 'expect $instructions = 10' 'expect $instructions = $n' \
        'deposit x = $n' 'expect [x] = 8.' 'let $m = 2 * $n + 1' 'step $m' \
        'expect $instructions = 31' 'let $k = 19' 'step $k' 'expect $instructions = 50' \
        'run for $n * 1ms' 'expect $elapsed in 10ms +- 100us'
    fails_last 'expected a time' 'let $n = 10' 'run for $n'
}

test_a_result_must_fit_the_word_that_takes_it() {
    fails_last 'does not fit in a word' 'deposit x = 1000.*1000.'
    fails_last 'does not fit in a word' 'test-word -1000.*1000.'
    passes 'deposit x = (1000.*1000.) & 7' 'deposit x = 400000*1' 'expect [x] = 400000'
}

test_a_constant_is_refused_by_name() {
    refused 'a script has no constants' 'expect [top+4] = add (400)'
    passes 'expect [[top+4] & 7777] = 400'
}

test_steps_and_repeats_have_limits() {
    fails_last 'expected 1000 instructions, found' 'step 1000 within 1ms'
    fails_last 'expected 200000000 instructions, found' 'step 200000000'
    script 'repeat 1000000000' 'repeat 1000000000' end end
    exits 1 macro1-sim p.mac --script s
    contains err 'without running the machine'
}

run_tests
