# awk -v fields=N [-v edited=1] -f fields.awk: a program that fills N fields, but for the place of
# the loader. Each has the same amount of code, constants and variables. The edited version has
# a few more instructions in each field, and a shorter table.

function routine(field, i,    name) {
    name = sprintf("%c%03d", 97 + field, i)
    print name "r,\tdap " name "x"
    printf "\tlac (%o\n\tdac \\%sv\n", (field * 1000 + i) * 7, name
    printf "%sl,\tlac %sv\n\tadd %ct+%o\n\tsar %ds\n", name, name, 97 + field, i % 64, i % 9 + 1
    if (edited && i % 40 == 0) print "\tnop"
    printf "\tspa\n\tcma\n\tdac %ct+%o\n\tisp %sv\n\tjmp %sl\n", 97 + field, i % 50, name, name
    printf "\tjsp %c%03dr\n%sx,\tjmp .\n", 97 + field, (i + 1) % ROUTINES, name
}

BEGIN {
    ROUTINES = 260 # of 15 words, with the constant and the variable
    print "fields"
    for (field = 0; field < fields; field++) {
        printf "%o/\n", field * 4096
        for (i = 0; i < ROUTINES; i++) routine(field, i)
        print "constants\nvariables"
        printf "%ct,", 97 + field
        for (i = 15 * ROUTINES + (edited ? 7 : 0); i < (field ? 4096 : 4073); i++)
            printf "\t%o\n", (i * 37 + field) % 4096
    }
    print "start a000r"
}
