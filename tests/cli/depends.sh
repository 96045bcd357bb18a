# macro1 -M writes rules that make can read, whatever the files are called.
. tests/harness.sh
. tests/cases/programs.sh

# is_stale: whether make, by the rules in t.d, would build the tape again.
is_stale() {
    printf 'include t.d\n%%.rim:\n\t@echo built\n' >Makefile
    MAKEFLAGS='' MAKELEVEL='' make -s t.rim >made 2>&1 || fail "make failed: $(cat made t.d)"
    grep -q built made
}

test_the_tape_depends_on_every_input() {
    demo >a.mac
    printf 'b\nstart\n' >b.mac
    macro1 -s a.mac
    mv a.sym old.sym
    macro1 b.mac -S old.sym a.mac ./b.mac -w -o t.rim -M t.d
    echo 't.rim: b.mac a.mac old.sym' | reads t.d
    exits 2 macro1 a.mac -o - -M t.d
    contains err "-M needs a tape that is a file"
}

test_names_are_escaped() {
    for name in 'a b' 'a#b' 'a$b' 'a:b' 'a%b' 'a=b' 'a|b' 'a[b]' 'a*' '$(error no).mac'; do
        demo >"$name"
        touch -t 200001010000 "$name"
        macro1 "$name" -o t.rim --no-listing -M t.d
        touch -t 200101010000 t.rim
        ! is_stale || fail "'$name' is taken for newer"
        touch "$name"
        is_stale || fail "a change to '$name' is missed"
        rm "$name"
    done
    demo >'a;b'
    exits 2 macro1 'a;b' -o t.rim -M t.d
    contains err "make has no way to name the file 'a;b'"
}

run_tests
