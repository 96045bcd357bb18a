# awk -v kind=KIND -v size=N -f scale.awk: a source with N times Spacewar!'s amount of one thing and
# little else, or one that passes a limit.

# Goes back to the bottom of core before it fills.
function make_room(made) {
    if (made % 1000 == 0) print "100/"
}

function symbols(count,    i) {
    for (i = 0; i < count; i++) printf "s%d=%s\n", i, (i ? "s" int(i / 2) "+1" : 1)
}

function calls(count,    i) {
    print "define move A,B\nlio A\ndio B\nterminate"
    for (i = 0; i < count; i++) {
        make_room(i)
        printf "move %o,%o\n", i % 4096, i % 511
    }
}

function constants(count,    i) {
    for (i = 0; i < count; i++) {
        make_room(i)
        printf "lac (%o\n", i
        if (i % 1000 == 999 || i == count - 1) print "constants"
    }
}

function long_lines(columns,    line, i) {
    for (line = 0; line < 100; line++) {
        for (i = 0; i < columns / 8; i++) printf "1-1+"
        printf "0\t/"
        for (i = 0; i < columns / 8; i++) printf " and"
        print ""
    }
}

function errors(count,    i) {
    for (i = 0; i < count; i++) {
        make_room(i)
        print "lac z" i
    }
}

function doubling(    i) {
    print "define m0\nterminate"
    for (i = 1; i < 60; i++) print "define m" i "\nm" i - 1 "\nm" i - 1 "\nterminate"
    print "m59"
}

function lines_of(text, count,    line, i) {
    for (i = 0; i < 1000; i++) line = line text
    for (i = 0; i < count; i++) print line
}

BEGIN {
    print "title\n100/"
    if (kind == "symbols") symbols(400 * size)
    if (kind == "macro calls") calls(400 * size)
    if (kind == "constants") constants(135 * size)
    if (kind == "line length") long_lines(100 * size)
    if (kind == "errors") errors(400 * size)
    if (kind == "recursion") print "define again\ncla\nagain\nterminate\nagain"
    if (kind == "doubling macros") doubling()
    if (kind == "nested repeats") print "repeat 377777,repeat 377777,repeat 377777,cla"
    if (kind == "empty repeats") print "repeat 377777,repeat 377777,repeat 377777,"
    if (kind == "nesting") lines_of("((((((((((", 1)
    if (kind == "syllables") lines_of("1 ", 5100)
    if (kind == "source size") lines_of("/ a remark", 1700)
    if (kind == "file size") lines_of("/ a remark", 3400)
    print "start 100"
}
