# For the tests of scripts. Each function takes the lines of a script for the program p.mac. If that
# is not there yet, the test file's own write_program makes it.

script() {
    [ -f p.mac ] || write_program
    printf '%s\n' "$@" >s
}

passes() {
    script "$@"
    exits 0 macro1-sim p.mac --script s
}

# fails MESSAGE LINE...
fails() {
    message=$1
    shift
    script "$@"
    exits 1 macro1-sim p.mac --script s
    contains err "$message"
}

debugs() {
    script "$@"
    exits 0 macro1-sim p.mac --debug <s
}
