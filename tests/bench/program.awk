# awk -v size=N [-v edited=1] -f program.awk: a source N times as long as Spacewar!, with much its
# mix of comments, instructions, macro calls, constants and variables. With `edited` it has a few
# more words, for a comparison to find.
#
# Core holds one Spacewar!, so each section is laid over the one before. To fit the fixed tables of
# simtools macro1, a section has few tags, all share their macros and variables, and only the last
# few have constants.

# Not rand(), whose numbers differ from one awk to another.
function below(limit) {
    seed = seed * 16807 % 2147483647
    return seed % limit
}

function one_of(words,    list) {
    return list[1 + below(split(words, list, " "))]
}

function tag(number) {
    return sprintf("%c%dq%d", 97 + number % 26, section, number)
}

function variable() {
    return "\\v" below(60)
}

function operand(    kind) {
    kind = below(10)
    if (kind < 4) return variable()
    if (kind < 6) return "k" below(40)
    if (kind < 9) return tag(below(TAGS)) (kind == 8 ? "+" 1 + below(7) : "")
    return "i " variable()
}

function constant() {
    return has_constants ? sprintf("(%o", 1 + below(120) * 2111) : "k" below(40)
}

function remark(most,    text, count) {
    for (count = 2 + below(most); count > 0; count--)
        text = text " " one_of("the ship turn angle next of table point is set and count to star")
    return "/" text
}

function instruction(    kind) {
    kind = below(after_skip ? 83 : 100)
    if (kind < 42) return one_of("lac dac add sub lio dio dap idx sad sas dzm and") " " operand()
    if (kind < 48) return one_of("add sub and xor lac sas") " " constant()
    if (kind < 58) return one_of("jmp jmp jsp") " " tag(below(TAGS))
    if (kind < 61) return "jmp ." one_of("+2 +3 -1 -4")
    if (kind < 68) return one_of("sar sal rar ral scr rcl") " " 1 + below(9) "s"
    if (kind < 77) return one_of("cma cla cli spa sma sza spi szo")
    if (kind < 81) return sprintf("law %s%o", below(2) ? "i " : "", below(4096))
    if (kind < 83) return sprintf("szs %d0", 1 + below(6))
    if (kind < 87) return "swap"
    if (kind < 89) return "setup " variable() ", " 1 + below(7)
    if (kind < 91) return "count " variable() ", " tag(below(TAGS))
    if (kind < 92) return "tally " variable() ", k" below(40)
    if (kind < 93) return "repeat " 2 + below(3) ", ral 1s"
    return sprintf("%o", below(262144))
}

function routine(number,    line, text) {
    print "\n" remark(8) "\n"
    for (line = 0; line < 31; line++) {
        text = (line ? "" : tag(number) ",") "\t" instruction()
        after_skip = text ~ /\t(sa[ds]|sp[ai]|sma|sz[aos])/
        print text (below(5) || text ~ /repeat/ ? "" : "\t\t" remark(4))
    }
    if (edited && number % 16 == 5) print "\tnop"
    print remark(9)
}

BEGIN {
    TAGS = 60
    seed = 1962
    print "a generated program\n"
    print "\tdefine swap\n\trcl 9s\n\trcl 9s\n\tterm\n"
    print "\tdefine setup A,B\n\tlaw i B\n\tdac A\n\tterm\n"
    print "\tdefine count A,B\n\tisp A\n\tjmp B\n\tterm\n"
    print "\tdefine tally A,B\n\tlac B\n\tswap\n\tidx A\n\tcount A, .+2\n\tterm\n"
    print "10/"
    for (i = 0; i < 40; i++) printf "k%d,\t%o\n", i, below(262144)
    for (section = 0; section < size; section++) {
        has_constants = size - section <= 8
        print "\n100/"
        for (i = 0; i < TAGS; i++) routine(i)
        if (has_constants) print "\tconstants"
    }
    print "\n6000/\n\tvariables\n\nstart 100"
}
