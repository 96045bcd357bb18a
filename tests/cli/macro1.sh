# The options of macro1. The digests of tapes are those of simtools macro1's, or of DEC's MACRO's.
. tests/harness.sh
. tests/cases/programs.sh

test_tape_and_listing_go_beside_the_source_in_silence() {
    mkdir v1.2
    demo >v1.2/game.mac
    exits 0 macro1 v1.2/game.mac
    is_empty out
    is_empty err
    holds v1.2 v1.2/game.lst v1.2/game.mac v1.2/game.rim
    equal "$(digest <v1.2/game.rim)" 554c88e23896a1aa
    contains v1.2/game.lst '    9 00103 760400      	hlt'
    demo >v1.2/plain
    macro1 v1.2/plain
    cmp v1.2/plain.rim v1.2/game.rim
}

test_read_in_format() {
    demo >t.mac
    macro1 -r t.mac
    equal "$(digest <t.rim)" ed7159a2228eba68
}

test_noinput_leaves_the_loader_off() {
    program noinput cla >t.mac
    macro1 t.mac
    equal "$(digest <t.rim)" 6ae895ed7cb63c3a
}

test_simh_runs_each_kind_of_tape() {
    demo >t.mac
    macro1 t.mac
    macro1 -r t.mac -o plain.rim
    macro1 --dialect=1963 t.mac -o period.rim
    for loading in 'attach ptr t.rim;boot ptr' 'load -b t.rim;go' 'load plain.rim;go' \
        'attach ptr plain.rim;boot ptr' 'attach ptr period.rim;boot ptr'; do
        echo "$loading;examine ac;examine 106" | tr ';' '\n' | simh >console
        contains console 'AC:	000003'
        contains console '106:	000001'
    done
}

test_each_listing_flag_adds_its_own_part() {
    demo >t.mac
    macro1 t.mac
    lacks t.lst 'Symbol Table'
    lacks t.lst 'Cross Reference'
    equal "$(grep -c 'dac B' t.lst)" 1
    macro1 -d t.mac
    contains t.lst ' cpy    000106'
    lacks t.lst 'Cross Reference'
    macro1 -x t.mac
    contains t.lst 'Cross Reference'
    grep -q ' 10  one  *7$' t.lst
    macro1 -m t.mac
    contains t.lst '    7 00101 240106      	dac B'
    macro1 --listing-format=stable t.mac
    contains t.lst '00103 760400  | 	hlt'
}

test_flags_combine_and_may_follow_the_files() {
    mkdir a b
    demo | tee a/t.mac >b/t.mac
    macro1 -d -m -p -r -s -x a/t.mac
    macro1 b/t.mac -dmprsx
    diff -r a b
    contains b/t.lst 'Symbol Table'
    ls b/t.prm b/t.sym
    equal "$(digest <b/t.rim)" ed7159a2228eba68
}

test_outputs_can_be_named_or_left_out() {
    demo >t.mac
    macro1 t.mac -o a.tape --listing=a.list
    macro1 t.mac --output=b.tape --no-listing
    holds a.list a.tape b.tape t.mac
    cmp a.tape b.tape
    macro1 t.mac -o - --no-listing | cmp - a.tape
    macro1 t.mac -o /dev/null --listing=- | cmp - a.list
    holds a.list a.tape b.tape t.mac
}

test_standard_input() {
    equal "$(demo | macro1 - | digest)" 554c88e23896a1aa
    equal "$(find . -type f)" ""
    demo | macro1 - -s -o game.rim
    holds game.lst game.rim game.sym
    program 'lac zork' | exits 1 macro1 -
    contains err '<stdin>:3:6: error: '
    is_empty out
    demo | exits 2 macro1 -s -
    contains err 'give -o FILE'
}

test_symbol_tape() {
    demo | sed 's/go/beg/' >t.mac
    macro1 -s t.mac
    equal "$(digest <t.sym)" a24347a67569146f
}

test_symbols_pass_from_tape_to_tape() {
    demo >base.mac
    macro1 -s base.mac
    printf 'second\n200/\ntwo,\tlac one\nstart go\n' >second.mac
    macro1 -S base.sym -s second.mac
    printf '0200 200104\nstart 0100\n' | loads second.rim
    printf 'third\n300/\n\tjmp two\n\tlac cpy\nstart go\n' >third.mac
    macro1 -S second.sym third.mac
    printf '0300 600200\n0301 200106\nstart 0100\n' | loads third.rim
}

test_a_symbol_tape_keeps_three_characters() {
    program 'count,0' 'total,0' 'top1,0' 'top2,0' >base.mac
    macro1 -w -s base.mac
    program 'lac count' 'lac TOTAL' >t.mac
    macro1 -S base.sym t.mac
    printf '0100 200100\n0101 200101\nstart 0100\n' | loads t.rim
    program 'lac count' 'lac course' 'lac top1' >t.mac
    exits 1 macro1 -S base.sym t.mac
    reads err <<'END'
t.mac:4:6: error: 'count' and 'course' would both be the symbol tape's 'cou', which keeps three characters [ambiguous-symbol]
    4 |         lac course
      |             ^~~~~~
t.mac:5:6: error: the symbol tape has more than one symbol that begins with 'top' [ambiguous-symbol]
    5 |         lac top1
      |             ^~~~
t.mac:5:6: note: a symbol tape keeps three characters of a name; take the symbols from the source
END
    exits 1 macro1 -S base.mac t.mac
    contains err 'not a symbol tape'
}

test_the_permanent_symbols_assemble_again() {
    demo >t.mac
    for dialect in default 1963; do
        macro1 --dialect=$dialect -p t.mac
        contains t.prm 'lac=200000'
        exits 0 macro1 --dialect=$dialect t.prm t.mac -o again.rim --no-listing
        is_empty err
        macro1-tape dump t.rim | loads again.rim
    done
    lacks t.prm 'skip='
}

test_several_files_are_one_program_named_after_the_first() {
    printf 'macros\n\tdefine stop\n\thlt\n\tterminate\nstart\n' >first.mac
    program 'jmp end' 'end,stop' >second.mac
    exits 0 macro1 first.mac second.mac
    is_empty err
    holds first.lst first.mac first.rim second.mac
    contains first.lst 'jmp end'
    printf '0100 600101\n0101 760400\nstart 0100\n' | loads first.rim
}

test_a_later_file_patches_an_earlier_one() {
    demo >base.mac
    printf 'patch\none/\t5\n200/\n\tmove one,cpy\nstart\n' >patch.mac
    exits 0 macro1 base.mac patch.mac
    lacks err overwrite
    macro1-sim base.rim --dump core 2>summary
    contains core '0106 000005'
    contains core '0201 240106'
}

test_definitions_choose_what_is_assembled() {
    program 'repeat debug,hlt' 'law ships' >t.mac
    macro1 -D debug=0 -Dships=10. t.mac
    printf '0100 700012\nstart 0100\n' | loads t.rim
    macro1 -D debug=1 -D ships=debug+1 t.mac
    printf '0100 760400\n0101 700002\nstart 0100\n' | loads t.rim
}

test_the_map_shows_what_is_free() {
    demo >t.mac
    exits 0 macro1 --map t.mac
    reads out <<'END'
range      words  use
0000-0077     64  free
0100-0104      5  used       go
0105-0105      1  constants
0106-0106      1  variables  cpy
0107-7750   4002  free
7751-7777     23  free       (the block loader's)
6 words used, 1 reserved, 4089 free (23 of them the block loader's)
END
    printf 'full\n7777/\n\t1\n\t2\nstart 0\n' >t.mac
    exits 1 macro1 --map t.mac
    contains out 'free'
}

test_resolve_forward() {
    program 'nob=30' 'sub nx1' 'nx1=mtb nob' 'mtb,0' >t.mac
    exits 0 macro1 t.mac
    contains err '[-Wforward-reference]'
    printf '0100 420030\n0101 000000\nstart 0100\n' | loads t.rim
    exits 0 macro1 --resolve-forward t.mac
    is_empty err
    printf '0100 420131\n0101 000000\nstart 0100\n' | loads t.rim
    program 'law a' 'a=b+1' 'b=a+1' >cycle.mac
    exits 1 macro1 --resolve-forward cycle.mac
    equal "$(grep -c -e error: -e warning: err)" 1
    contains err '[forward-cycle]'
    [ ! -e cycle.rim ]
}

test_variable_order() {
    program 'define save' 'dac \t' 'terminate' 'dac \u' 'save' 'variables' >t.mac
    macro1 --variable-order=use t.mac
    printf '0100 240102\n0101 240103\nstart 0100\n' | loads t.rim
    for option in --variable-order=definition --dialect=1963; do
        macro1 $option t.mac
        printf '0100 240103\n0101 240102\nstart 0100\n' | loads t.rim
    done
}

test_the_1963_dialect_punches_macros_tape_and_shows_its_codes() {
    demo >t.mac
    macro1 --dialect=1963 t.mac
    equal "$(digest <t.rim)" a88fba9d4ce447ec
    macro1 --dialect=1963 -r t.mac
    equal "$(digest <t.rim)" ed7159a2228eba68
    program 'lac zz' >t.mac
    exits 1 macro1 --dialect=1963 t.mac
    contains err '(MACRO: usw)'
    exits 1 macro1 --dialect=default t.mac
    lacks err usw
}

# reports STATUS NAMES OPTION...: the names in brackets that t.mac gets with these options.
reports() {
    status_wanted=$1 names=$2
    shift 2
    rm -f t.rim
    exits "$status_wanted" macro1 "$@" t.mac
    equal "$(sed -n 's/.* \[\(.*\)\]$/\1/p' err | tr '\n' ' ')" "$names"
    equal "$(if [ -e t.rim ]; then echo 0; else echo 1; fi)" "$status_wanted"
}

test_warning_settings() {
    program 'law -5' 'law 9' >t.mac
    reports 0 '-Woperand-range -Woctal-digit '
    reports 0 '-Woperand-range -Woctal-digit ' -Wall
    reports 0 '-Woctal-digit ' -Wno-operand-range
    reports 0 '-Woperand-range -Woctal-digit ' -Wno-operand-range -W operand-range
    reports 0 '' -w
    reports 0 '' -Werror -w
    reports 1 '-Werror=operand-range -Werror=octal-digit ' -Werror
    reports 1 '-Woperand-range -Werror=octal-digit ' -Werror=octal-digit
    reports 1 '-Werror=operand-range -Woctal-digit ' -Wno-error=octal-digit -Werror
    reports 0 '-Woperand-range -Woctal-digit ' -Werror -Wno-error
    program 'law zork' >t.mac
    reports 1 'undefined-symbol ' -w
    exits 2 macro1 -Wno-undefined-symbol t.mac
}

test_colour_only_on_a_terminal() {
    program 'lac zork' >t.mac
    escape=$(printf '\033')
    unset NO_COLOR
    TERM=xterm
    export TERM
    exits 1 macro1 t.mac
    lacks err "$escape"
    exits 1 on-terminal macro1 t.mac
    contains out "${escape}[1;31merror: "
    for setting in NO_COLOR=1 TERM=dumb; do
        exits 1 on-terminal env $setting macro1 t.mac
        contains out 'error: '
        lacks out "$escape"
    done
}

test_no_tape_goes_to_a_terminal() {
    demo >t.mac
    exits 2 on-terminal macro1 t.mac -o -
    contains out 'is not for a terminal'
    holds t.mac
}

test_control_characters_are_spelt_out_everywhere() {
    name=$(printf 'a\033[2Jb')
    printf 't\033[31m\n\tlac \033]0;x\007\t/ \302\233 \010\nstart 4\n' >"$name.mac"
    exits 1 macro1 "$name.mac" --listing=list
    contains err 'a<U+001B>[2Jb.mac:2:6: error: '
    contains list '<U+009B> <U+0008>'
    mv err messages
    exits 2 macro1 "$name.none"
    equal "$(cat messages list err | tr -d '\t\n\f -~')" ""
}

test_wrong_usage() {
    demo >t.mac
    exits 2 macro1
    contains err 'no source is named'
    for options in -q --nonsense --map=yes --listing-format=new --dialect=1962 --input=cards -o; do
        exits 2 macro1 t.mac $options
        contains err "Try 'macro1 --help'."
    done
    holds t.mac
    exits 0 macro1 --help
    contains out 'Usage: macro1 '
    exits 0 macro1 --version
    grep -q '^macro1 [0-9]' out
}

run_tests
