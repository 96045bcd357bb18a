# macro1-dis from the command line.

. tests/harness.sh

test_each_example_comes_back_without_a_warning() {
    for name in countdown greeting minskytron munching-squares twin-star; do
        macro1 -w "$ROOT/examples/$name.mac" -o $name.rim --no-listing
        exits 0 macro1-dis $name.rim -o back.mac
        is_empty out
        for dialect in default 1963; do
            exits 0 macro1 --dialect=$dialect back.mac
            is_empty err
            macro1-diff $name.rim back.rim
        done
    done
}

test_names_come_from_a_source_or_a_symbol_tape() {
    cp "$ROOT/examples/countdown.mac" .
    macro1 -s countdown.mac
    for names in countdown.mac countdown.sym; do
        exits 0 macro1-dis countdown.rim --symbols $names
        contains out 'nxt,	lio cnt'
        contains out 'start go'
    done
}

test_names_may_hold_underscores() {
    printf 't\n100/\ndraw_ship,\tjsp draw_shot\n\tjmp a_b\ndraw_shot,\tdap _ret\n\tcla\n\tcli\n' >t.mac
    printf '_ret,\tjmp .\na_b,\thlt\nstart draw_ship\n' >>t.mac
    macro1 t.mac
    exits 0 macro1-dis t.rim --symbols t.mac -o back.mac
    for text in 'jsp draw_shot' 'dap draw_shot_ret' 'jmp a_b' 'start draw_ship'; do
        contains back.mac "$text"
    done
    exits 0 macro1-diff -Werror back.mac t.rim
}

test_words_over_the_loader_come_with_advice() {
    printf 'high\n7776/\tcla\n\thlt\nstart 7776\n' >high.mac
    macro1 -r high.mac
    macro1-dis high.rim -o back.mac
    contains back.mac 'assemble with -r'
    exits 0 macro1 -r back.mac
    is_empty err
    cmp high.rim back.rim
}

test_a_faulty_tape_writes_nothing() {
    macro1 "$ROOT/examples/countdown.mac" -o whole.rim --no-listing
    head -c 400 whole.rim >short.rim
    echo kept >back.mac
    exits 1 macro1-dis short.rim -o back.mac
    contains err truncated
    echo kept | reads back.mac
    exits 2 macro1-dis whole.rim -o whole.rim
    exits 2 macro1-dis
}

run_tests
