# Small sources for the tests of the macro1 command. It is read in after tests/harness.sh.

# A program with a macro, a constant, a variable and an assignment.
demo() {
    cat <<'END'
demo
100/
	define move A,B
	lac A
	dac B
	terminate
go,	move one,\cpy
	add (2
	hlt
one,	1
siz=3
	constants
	variables
start go
END
}

# program LINE...: a source with these statements at 100.
program() {
    printf 'title\n100/\n'
    printf '\t%s\n' "$@"
    echo 'start 100'
}

# loads TAPE: the tape's image is what standard input says.
loads() {
    macro1-tape dump "$1" >image
    reads image
}

# holds NAME...: these are all the files here, hidden ones included, but for the harness's own.
holds() {
    equal "$(find . ! -name . ! -name out ! -name err | sed 's|^\./||' | sort | tr '\n' ' ')" "$* "
}
