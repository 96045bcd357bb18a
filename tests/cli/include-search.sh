# Where included files are found, and that they are inputs like any other.
. tests/harness.sh

# main LINE...: a source with these lines at 100.
main() {
    printf 'title\n100/\n'
    printf '%s\n' "$@"
    echo 'start 100'
}

# gives WORDS ARGUMENT...: the program's words are these.
gives() {
    words=$1
    shift
    exits 0 macro1-tape dump "$@"
    equal "$(awk '$1 != "start" { print $2 + 0 }' out | xargs)" "$words"
}

test_a_backslash_is_a_slash() {
    mkdir parts
    printf '\t1\n' | tee parts/two.mac >parts/one.mac
    main '#include "parts\one.mac"' '#include <.\parts\two.mac>' >main.mac
    gives '1 1' main.mac -I .
}

test_the_order_of_the_search() {
    mkdir game one two
    main '#include "a"' '#include "b"' '#include <a>' '#include <c>' >game/main.mac
    for file in game/a:1 one/a:2 two/a:3 one/b:4 two/b:5 two/c:6 b:7; do
        printf '\t%s\n' "${file#*:}" >"${file%:*}"
    done
    gives '1 4 2 6' game/main.mac -I one -Itwo/
    gives '3 5 6' - -I two <<'END'
title
#include "a"
#include <b>
#include <c>
start 4
END
}

test_every_tool_takes_the_folders() {
    mkdir parts
    printf '\thlt\n' >parts/end
    main '#include <end>' >t.mac
    for command in macro1 'macro1-link -o l.rim' macro1-dis 'macro1-diff t.rim' macro1-sim; do
        exits 0 $command t.mac -I parts
    done
}

test_a_file_is_the_same_by_any_spelling() {
    mkdir one
    printf '\t1\n' >one/a
    ln -s a one/soft
    ln one/a one/hard
    main '#include <a>' '#include <./a>' '#include <../one/a>' '#include <soft>' '#include <hard>' >t.mac
    gives 1 t.mac -I one
    ln -s t.mac link
    main '#include "one/../link"' >t.mac
    exits 1 macro1 t.mac
    equal "$(grep -c error: err)" 1
    contains err itself
}

test_the_library_lies_beside_the_programs() {
    mkdir -p 'my tools/bin' 'my tools/share/macro1'
    cp "$BUILD/bin/macro1" 'my tools/bin'
    ln -s 'my tools/bin/macro1' linked
    printf '\t7\n' >'my tools/share/macro1/seven.mac'
    main '#include <seven.mac>' >t.mac
    ./linked t.mac
    gives 7 t.rim
}

test_an_included_file_is_never_overwritten() {
    echo cla >part
    main '#include "part"' >t.mac
    for command in 'macro1 -o' 'macro1 --listing' 'macro1-link -o' 'macro1-sim --dump'; do
        exits 2 $command part t.mac
        contains err "would overwrite the input 'part'"
    done
}

test_only_an_ordinary_file_is_included() {
    mkdir folder
    mkfifo pipe
    for name in folder pipe /dev/zero; do
        main "#include \"$name\"" >t.mac
        exits 1 macro1 t.mac
        contains err "cannot include '$name': it is not an ordinary file"
    done
}

test_make_goes_on_when_an_included_file_is_removed() {
    printf '\t1\n' | tee 'a part' >'50%'
    main '#include "a part"' '#include "50%"' '#include "./a part"' >t.mac
    macro1 t.mac -M t.d
    macro1 t.mac -M t.d
    printf 't.rim: t.mac a\\ part 50%%\n\na\\ part:\n\n50\\%%:\n' | reads t.d
    rm 'a part' '50%'
    printf 'include t.d\nt.rim:\n\t@echo built\n' >Makefile
    equal "$(MAKEFLAGS='' MAKELEVEL='' make -s t.rim)" built
}

test_a_source_with_no_start_takes_the_option() {
    printf 'title\n100/\n\tnop\ngo,\thlt\n' >t.mac
    exits 1 macro1 t.mac
    exits 0 macro1 t.mac --start=go
    is_empty err
    exits 0 macro1-link t.mac --start=go -o linked.rim
    macro1-diff --exact t.rim linked.rim
    exits 0 macro1-tape dump t.rim
    contains out "start 0101"
}

run_tests
