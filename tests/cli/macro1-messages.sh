# No diagnostic of the assembler is without a test of its text, and none at all is missing from the
# manual, whose examples give the warnings that they stand under.
. tests/harness.sh

TABLE=$ROOT/lib/base/diagnostics.def
PAGE=$ROOT/man/macro1-warnings.7

# names KIND: the names of the rows of that kind on standard input.
names() {
    sed -n "s/^$1([A-Z0-9_]*, \"\([^\"]*\)\".*/\1/p" | sort -u
}

# untested TABLE: the names, from its section on sources on, that no case's messages show.
untested() {
    sed -n '/^\/\/ Sources/,$p' "$1" | names '[A-Z]*' >wanted
    [ -s wanted ]
    sed -n 's/^[^ ].*: [a-z]*: .* \[\(-W\)\{0,1\}\([a-z0-9-]*\)\]$/\2/p' "$ROOT"/tests/cases/*.txt |
        sort -u | comm -23 wanted -
}

test_each_name_has_a_case() {
    untested "$TABLE" >missing
    is_empty missing
    { cat "$TABLE"; echo 'WARNING(NEW, "brand-new")'; } >longer.def
    equal "$(untested longer.def)" brand-new
}

# A % stands for a name, so the text on each side of it is looked for.
test_each_remark_has_a_case() {
    grep -h '^[a-z]\.mac:' "$ROOT"/tests/cases/*.txt >shown
    grep -v '^//' "$ROOT/lib/syntax/remarks.def" | sed 's/\\\\/\\/g' |
        awk -F '"' '{ for (i = 2; i < NF; i += 2) print $i }' | tr % '\n' | grep '.....' >pieces
    [ "$(wc -l <pieces)" -gt 50 ]
    while IFS= read -r piece; do
        grep -qF -- "$piece" shown || printf '%s\n' "$piece"
    done <pieces >missing
    is_empty missing
}

test_the_manual_lists_just_the_names_that_there_are() {
    sed -n 's/^\.It Fl W Ns Cm //p' "$PAGE" | sort >listed
    names WARNING <"$TABLE" | reads listed
    sed -n 's/^\.It Sy //p' "$PAGE" | sort >listed
    names ERROR <"$TABLE" | reads listed
}

# Puts the example of each warning in a file with that warning's name.
extract_examples() {
    sed 's/\\e/\\/g' "$PAGE" | awk '
        /^\.It Fl W Ns Cm / { name = $NF }
        /^\.Ed/ { close(name); inside = 0; name = "" }
        inside && name { print >name }
        /^\.Bd/ { inside = 1 }'
}

# This is for the examples that are part of a program and warn in the default dialect.
test_each_warning_is_given_inside_an_include_and_a_condition() {
    extract_examples
    tried=0
    for warning in $(names WARNING <"$TABLE"); do
        ! grep -qi -e '^\$ ' -e '^start' "$warning" || continue
        { printf 'title\n100/\n'; cat "$warning"; echo 'start 100'; } >plain.mac
        macro1 plain.mac 2>err && grep -qF "[-W$warning]" err || continue
        tried=$((tried + 1))
        printf 'title\n100/\n#include "%s"\nstart 100\n' "$warning" >included.mac
        exits 0 macro1 included.mac
        grep -q "^$warning:.*\[-W$warning]" err || fail "no $warning in an include: $(cat err)"
        contains err included.mac:3:
        { printf 'title\n100/\n#if 1\n'; cat "$warning"; printf '#endif\nstart 100\n'; } >chosen.mac
        exits 0 macro1 chosen.mac
        contains err "[-W$warning]"
        sed 's/^#if 1/#if 0/' chosen.mac >skipped.mac
        exits 0 macro1 skipped.mac
        lacks err "[-W$warning]"
    done
    [ $tried -ge 35 ] || fail "only $tried warnings were tried"
}

# An example of commands shows the name in its output, which the test of the manual checks.
test_each_example_in_the_manual_gives_its_warning() {
    extract_examples
    for warning in $(names WARNING <"$TABLE"); do
        [ -f "$warning" ] || fail "$warning has no example"
        if grep -q '^\$ ' "$warning"; then
            contains "$warning" "[-W$warning]"
            continue
        elif grep -qi '^start' "$warning"; then
            cp "$warning" t.mac
        else
            { printf 'title\n100/\n'; cat "$warning"; echo 'start 100'; } >t.mac
        fi
        { macro1 t.mac 2>err && grep -qF "[-W$warning]" err; } ||
            exits 0 macro1 --dialect=1963 t.mac
        contains err "[-W$warning]"
    done
}

test_the_manual_gives_the_permanent_symbols() {
    macro1 -p - -o t.rim <"$ROOT/examples/greeting.mac"
    awk -F '[\t=]' 'NF == 3 { print $2, substr("00000" $3, length($3)) }' t.prm | sort >defined
    sed -n '/^\.Ss Permanent symbols/,/^\.Ed/p' "$ROOT/man/macro1-language.5" |
        awk '{ for (i = 2; i <= NF; i++) if ($i ~ /^[0-7]+$/) print $(i - 1), $i }' | sort |
        reads defined
    contains defined 'lac 200000'
}

run_tests
