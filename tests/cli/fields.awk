# awk -v seed=N -f fields.awk: a random program in several fields. It also writes the file `wanted`,
# with the address and the value of each word, which it works out by its own arithmetic.

# Every awk has another rand(), and the programs must be the same on every host.
function below(limit) {
    seed = (seed * 16807) % 2147483647
    return seed % limit
}

function word(text, value) {
    print "\t" text
    printf "%o %06o\n", here, value >"wanted"
    here++
}

# Each field has one run of words, with a tag on the first. A third of them reach the field's end,
# where the loader lies in field 0, and a few fill their field.
function plan(    i, field) {
    for (runs = 0; runs < 2 || (runs < 16 && below(4)); runs++) {
        for (field = runs || below(4) == 0 ? below(16) : 0; field in taken; field = below(16)) {}
        taken[field]
        size[runs] = below(12) ? 3 + below(200) : 4096
        first[runs] = field * 4096 + (below(3) ? below(4097 - size[runs]) : 4096 - size[runs])
    }
}

function statement(run,    kind, other, offset, place) {
    kind = below(8)
    other = below(runs)
    offset = below(size[run])
    place = (first[run] + offset) % 4096
    if (kind == 0) word(sprintf("lac t%d+%o", run, offset), 65536 + place)
    if (kind == 1) word(sprintf("jmp i t%d %o", run, offset), 200704 + place)
    if (kind == 2) word(sprintf("store i t%d+%o", run, offset), 86016 + place)
    if (kind == 3) word("law t" other, 229376 + first[other] % 4096)
    if (kind == 4) word("t" other "+1", first[other] + 1)
    if (kind == 5) word("jmp .", 196608 + here % 4096)
    if (kind == 6) word(".", here)
    if (kind == 7) word(sprintf("%o", offset = below(262144)), offset)
}

BEGIN {
    below(2); below(2)
    plan()
    print "random fields\ndefine store A\n\tdac A\n\tterminate"
    for (run = 0; run < runs; run++) {
        here = first[run]
        printf "%o/\nt%d,", here, run
        word("hlt", 254208)
        while (here < first[run] + size[run]) statement(run)
    }
    run = below(runs)
    print "start t" run
    printf "start %o\n", first[run] >"wanted"
}
