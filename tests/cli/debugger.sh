# Lines, breakpoints, watches, loops, includes, going back, pictures and coverage.

. tests/harness.sh
. tests/scripting.sh

# The lines' numbers matter here.
write_program() {
    tr '|' '\t' >p.mac <<'END'
test
define bump N
|idx N
|terminate
100/
go,|lat
|dpy
/ a comment on line 8
top,|bump a
|bump b
|lac i p
|dac same
|szs 10
|hlt
|jmp top
say,|lio (61
|tyo
|ppa
|jmp say
a,|0
b,|0
p,|word
same,|406761
word,|406761
msg,|text .Hi there.
picture,|5
read,|0
|constants
start go
END
}

test_a_line_stands_for_its_first_instruction() {
    passes 'break p.mac:10' run 'expect $pc = top+1' 'unbreak p.mac:10' 'run until "p.mac":12' \
        'expect $pc = top+3' 'run until ./p.mac:8 hits 2 # on to line 9' 'expect $pc = top' 'expect [a] = 2'
    fails "no source named 'q.mac'" 'break q.mac:3'
    fails 'no instruction on line 20 or after it' 'break p.mac:20'
    fails 'the number of a line' 'break p.mac:top'
}

test_a_line_of_a_macro_stands_for_each_use() {
    passes 'run until p.mac:3 hits 3' 'expect $pc = top' 'break p.mac:3' run 'expect $pc = top+1' \
        run 'expect $pc = top' 'unbreak p.mac:3' 'run for 1ms'
}

test_a_name_may_fit_two_sources() {
    mkdir x y
    printf 'one\n100/\ngo,\tnop\nstart go\n' >x/p.mac
    printf 'two\n\thlt\nstart go\n' >y/p.mac
    printf '%s\n' 'run until y/p.mac:2' 'expect $pc = 101' 'break p.mac:2' >s
    exits 1 macro1-sim -q x/p.mac y/p.mac --debug <s
    equal "$(grep -c error: err)" 1
    contains err "may be 'x/p.mac' or 'y/p.mac'"
}

test_a_line_of_an_included_file_stands_for_each_inclusion() {
    printf '\tnop\tcla\n' >part.mac
    printf '%b\n' title 100/ '#include "part.mac"' '#include "part.mac"' '\thlt' 'start 100' >p.mac
    passes 'run until part.mac:1 hits 2' 'expect $pc = 102'
    exits 0 macro1-sim -q p.mac --coverage
    contains out 'DA:1,2'
}

test_a_local_name_is_written_in_full() {
    printf '%b\n' title 100/ 'define keep' '\tdac ~_t' '\tterminate' 'go,\tkeep' '_on,\thlt' variables 'start go' >p.mac
    fails "in front, as in 'go_on'" 'break _on'
    passes 'run until go_on' 'disassemble go to go+2' 'list go+2'
    contains out '=>    4'
    equal "$(grep -c '^010[02] .*_t ' out)" 2
}

test_a_fault_in_the_debugger_is_told_at_its_source_line() {
    printf '%b\n' title 100/ '\tnop' '\t0' 'start 100' >p.mac
    script run
    exits 1 macro1-sim p.mac --debug <s
    contains err 'p.mac:4:2: error: illegal instruction'
}

test_a_breakpoint_may_have_a_test() {
    passes 'break top when [a] = 5' 'run for 100us' run 'expect [a] = 5' 'step 100' 'break top' run 'break'
    contains out 'breakpoint at top (0102), p.mac:9: top, bump a'
    passes 'break p.mac:9 when points > 0' run break
    contains out 'when points > 0'
    fails 'division by zero' 'break top when 1 / [a] = 5' run
    passes 'break top' 'run until top when [a] = 9'
}

test_watches_stand_until_they_are_removed() {
    debugs 'watch a to b' 'watch same' run 'expect $pc = top+1' run 'expect $pc = top+2' run 'expect [a] = 2' \
        'unwatch a' 'watch read p' watch run run 'expect $pc = top+3' 'unwatch all' 'watch read word' run \
        'expect [a] = 3' 'unwatch word' watch
    contains out 'b (0116) changed from 000000 to 000001 at top+1 (0103)'
    contains out 'word (0121) was read as 406761 at top+2'
    contains out 'watch b (0116)'
    contains out 'there are no watches'
    fails 'but a (0115) changed' 'watch a' 'run for 1s'
    fails 'but' 'watch a' 'step 9'
    fails 'found 1: a (0115) changed' 'watch a' 'run until a changes hits 2'
    fails 'no such watch on a' 'unwatch a'
}

test_symbols_may_have_the_names_of_keywords() {
    passes 'expect picture = $pc + 26' 'expect picture+0=$pc+26' 'expect picture in [a] to 7777' \
        'watch read' 'watch read + 1' 'watch read read' watch
    contains out 'watch read (0127) to 0130'
    contains out 'watch read read (0127)'
}

test_print_shows_a_range_as_numbers_and_as_text() {
    passes 'print [a] to [b], $pc' 'print msg to msg+3'
    contains out '0116 b            000000 (0.)'
    contains out '$pc = 000100'
    contains out 'as text: "Hi there'
    fails 'must be from' 'print b to a'
}

test_list_shows_the_source_around_a_place() {
    passes 'list top+1'
    equal "$(sed -n '1p; 2p; 7p; $p' out | tr '\t\n' '|,')" 'p.mac:10:,      5 100/,=>   10 |bump b,     15 |jmp top,'
    passes 'list p.mac:1' 'list p.mac:29' list
    contains out '=>    1 test'
    contains out '=>   29 start go'
    contains out '=>    6 go,'
    fails 'has no line 30' 'list p.mac:30'
    fails 'no source line is known for 7000' 'list 7000'
}

test_data_is_disassembled_as_numbers() {
    passes 'disassemble say+3 to same'
    contains out '406761  -127502.'
    contains out 'jmp say '
    macro1 p.mac
    printf 'disassemble 104 to 121\n' >s
    exits 0 macro1-sim -q p.rim --script s
    contains out 'dac 120'
    lacks out 'add 6761'
}

test_while_tests_before_each_round() {
    passes 'while [a] < 5' 'run until b changes' end 'expect [b] = 5' 'while [a] < 5' 'expect [a] = 0' end \
        'sense 1 on' 'while not halt' run end 'expect [b] = 5'
    passes 'step 2' 'while [a] > 0' step end 'expect points = 1'
    fails "this 'while' has no 'end'" 'while [a] = 0'
}

test_a_while_that_never_ends_meets_a_limit() {
    fails 's:1:1: error: expected the loop to end, but it was still going after 600' 'while [same] != 0' 'run for 1s' end
    fails 'still going after 1' 'while [same] != 0 within 1ms' step back end
    fails 'without running the machine' 'while [a] = 0' end
    fails 'and 5000000 rounds' 'while [same] != 0' 'repeat 999999' end step end
}

test_an_included_script_is_sought_beside_its_includer() {
    mkdir -p lib/more
    printf 'let $n = 0\r\nrepeat 2\r\ninclude more/round\r\nend' >lib/main
    printf 'run until a changes\nlet $n = $n + 1\n' >lib/more/round
    passes 'include lib/main' 'include "lib/more/round"' 'expect [a] = $n' 'expect [a] = 3'
    debugs 'include lib/main' 'expect [a] = 2'
    echo 'expect [a] = 7' >lib/more/round
    fails 'lib/more/round:1:1: error: expected [a]' 'include lib/main'
}

test_faulty_includes_are_told_before_anything_runs() {
    fails "cannot include 'none': No such file" 'include none'
    fails 'would include itself' 'include s'
    fails 'include itself?' 'include ./s'
    echo end >closes
    fails "closes:1:1: error: this 'end' has no" 'repeat 2' 'include closes' end
    echo 'repeat 2' >opens
    fails "opens:1:1: error: this 'repeat' has no 'end'" 'include opens'
    macro1 p.mac
    fails 'not plain text' 'include p.rim'
    for n in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17; do
        printf 'include %s\n' $((n + 1)) $((n + 1)) $((n + 1)) >$n
    done
    : >18
    fails 'the limit is 1000 includes' 'include 0'
    equal "$(grep -c error: err)" 1
}

test_an_included_script_is_never_overwritten() {
    echo step >other
    script 'include other' 'save core other'
    ! macro1-sim -q p.mac --script s 2>err || fail "it was allowed"
    contains other step
}

test_back_finds_the_machine_as_it_was() {
    passes 'step 1234567' 'let $t = $time' 'let $a = [a]' 'let $pc0 = $pc' 'run for 200s' 'back $instructions - 1234567' \
        'expect $time = $t' 'expect [a] = $a' 'expect $pc = $pc0' back 'expect $instructions = 1234566'
    passes 'sense 1 on' run back 'expect not halt' 'expect [$pc] = hlt' run 'expect halt'
    fails 'the program began 2 instructions ago' 'step 2' 'back 3'
    debugs back 'step 2' 'back 3' 'expect $pc = go'
    contains out 'the program began 2 instructions ago'
}

test_back_knows_what_was_changed_from_outside() {
    passes 'step 4' 'deposit a = 70' 'step 6' 'sense 1 on' 'step 3' 'expect [a] = 71' 'back 7' 'expect [a] = 70' \
        'run for 1ms' 'back $instructions - 3' 'expect [a] = 1'
    passes 'step 3' rewind 'test-word 5' 'step 2' back 'expect $ac = 5' 'back 2' 'expect $pc = top'
    passes 'repeat 500' 'deposit same = 1' 'step 6' end 'back 360' 'expect [same] = 1'
    fails 'the history begins' 'repeat 500' 'deposit same = 1' 'step 6' end 'back 2900'
}

test_back_types_and_punches_nothing_again() {
    passes 'start say' 'step 40' 'back 8' 'expect $punched = 8' 'expect not typed "aaaaaaaaa"' 'expect typed "aaaaaaaa"'
    equal "$(cat out)" aaaaaaaaaa
}

test_braces_take_the_values_of_a_script() {
    passes 'let $n = 100' 'deposit a = 1000' 'deposit b = {sin($n, 400, [a]) >> 1 | 0x3}' 'expect [b] = 403' \
        'expect [top+3] = dac {[p] - 1}' 'expect $pc = {. * defined(go) + 10. - 12}' 'step {[[p] - 3] & 3}' \
        'expect $instructions = 3'
    fails 'division by zero' 'print {1 / [a]}'
    fails 'nosuch' 'print {1 + nosuch}'
    fails 'two fixed numbers' 'expect {a} = 5'
}

test_expect_picture_compares_the_screen() {
    script 'step 2' 'picture dot.png' 'expect picture dot.png'
    exits 0 macro1-sim -q p.mac --script s --size 64
    passes 'expect not picture dot.png' 'step 2' 'expect picture "dot.png"'
    [ ! -e dot.found.png ]
    fails "10 points differ; it is in 'dot.found.png'" 'test-word 100000' 'step 2' 'expect picture dot.png'
    cp dot.found.png moved.png
    passes 'test-word 100000' 'step 2' 'expect picture moved.png'
    fails "'picture none.png' would write it" 'expect picture none.png'
    fails 'no PNG' 'expect picture p.mac'
}

test_coverage_counts_each_line_that_has_an_instruction() {
    script 'run until top hits 3'
    exits 0 macro1-sim -q p.mac --script s --coverage=lcov.info
    equal "$(tr '\n' ' ' <lcov.info)" "TN: SF:p.mac DA:3,4 DA:6,1 DA:7,1 DA:9,2 DA:10,2 DA:11,2 DA:12,2 DA:13,2 \
DA:14,0 DA:15,2 DA:16,0 DA:17,0 DA:18,0 DA:19,0 LF:14 LH:9 end_of_record "
    printf 'xct\n100/\ngo,\txct x\n\t760400\nx,\tcla\ny,\t5\nstart go\n' >x.mac
    exits 0 macro1-sim -q x.mac --coverage
    equal "$(grep DA out | tr '\n' ' ')" 'DA:3,1 DA:4,1 DA:5,1 '
    macro1 p.mac
    exits 2 macro1-sim -q p.rim --coverage
    contains err 'needs the sources'
}

test_back_brings_the_screen_back() {
    passes 'repeat 6' 'start go' 'run for 1s' 'test-word $tw + 10000' end 'picture then.png' 'let $n = $instructions' \
        'repeat 9' 'start go' 'run for 1s' 'test-word $tw + 4000' end 'expect not picture then.png' \
        'back $instructions - $n' 'expect picture then.png'
}

# types TEXT: at a terminal. The debugger ends with the text.
types() {
    write_program
    exits 0 on-terminal --type "$(printf "$1")
quit
" macro1-sim -q p.mac --debug
}

test_an_empty_line_at_a_terminal_repeats_a_step() {
    types 'step 2\n\n\nrun for 0us\n\nprint "made", $instructions'
    contains out 'made 6'
    debugs step '' 'expect $instructions = 1'
}

test_a_line_can_be_edited_at_a_terminal() {
    types ''
    grep -q 'Tab completes' out || skip "libedit is not installed"
    types 'step 2\n\033[A\npri\t"made", $instructions, pict\t'
    contains out 'made 4, picture = 000126'
}

test_the_debugger_has_short_names() {
    debugs 'b top' c n s 'p [a]' bt l q 'expect [a] = 0'
    fails "no command 'bt'" bt
}

test_if_obeys_its_lines_once_or_not_at_all() {
    passes 'repeat 3' 'if [a] < 2' 'deposit a = [a] + 1' 'if not halt' 'deposit b = [b] + 4' end end \
        end 'expect [a] = 2' 'expect [b] = 10'
    fails "this 'if' has no 'end'" 'if [a] = 0'
}

test_a_failure_in_an_included_script_names_the_include() {
    echo 'expect [a] = 0' >zero
    fails "s:3:9: note: in the file that is included here" 'include zero' 'deposit a = 1' 'include zero'
}

test_the_tag_of_a_routine_for_jda_stands_for_its_first_instruction() {
    printf 't\n100/\ngo,\tlac n\n\tdac spot\nspot,\t0\n\tjda f\n\tjmp go\nn,\tnop\n' >p.mac
    printf 'f,\t0\n\tdap x\nx,\tjmp .\nstart go\n' >>p.mac
    passes 'run until spot' 'expect $pc = spot' 'run until x' 'run until f' \
        'expect $pc = f+1' 'break f' run 'expect $pc = f+1' 'unbreak f'
    exits 0 macro1-sim p.mac --until f --hits 3 --frame f
    contains err "arrived at f+1"
}

run_tests
