# The README and the manual tell the truth: their commands work as shown, and the pages list the
# options that --help does.
. tests/harness.sh
. tests/manual/follow.sh

test_commands_work_as_shown() {
    follow_all own
}

options_in_help() {
    "$1" --help | awk '/^(  |      )-/ { print $1; if ($1 ~ /,$/) print $2 }' |
        sed 's/[,=[].*//' | sort -u
}

# The options on the lines of a page that match a pattern. "Fl Werror" is -W with its value.
options_in_page() {
    sed 's/\\-/-/g; s/Fl Fl /Fl -/g' "$1" | grep -e "$2" | awk '{
        for (i = 1; i < NF; i++) {
            if ($i ~ /^\.?Fl$/ && match($(i + 1), /^(-[a-z0-9-]+|[A-Za-z])/)) {
                print "-" substr($(i + 1), 1, RLENGTH)
            }
        }
    }' | sort -u
}

# A page may name a shared option in passing, and may speak of another program's options in its text.
test_help_and_page_list_the_same_options() {
    for page in "$ROOT"/man/*.1; do
        name=$(basename "$page" .1)
        [ "$name" != macro1-lsp ] || [ -f "$BUILD/bin/$name" ] || continue # it needs jansson
        options_in_help "$BUILD/bin/$name" >help
        contains help --version
        options_in_page "$page" '^\.' >named
        options_in_page "$page" '^\.It Fl' >listed
        comm -23 help named | sed "s/^/$name.1 lacks /" >>faults
        comm -13 help listed | sed "s/^/$name --help lacks /" >>faults
    done
    is_empty faults
}

# An entry's head names the instruction, and the next two lines are its code and time, and its summary.
test_the_machine_page_describes_each_instruction_as_help_does() {
    echo 'help instructions' | macro1-sim -q "$ROOT/examples/greeting.mac" --script - >all
    grep ' us\. ' all | sort >told
    awk '/^\.Sh/ { is_in = $2 == "INSTRUCTIONS" }
        is_in && /^\.It Ic/ { name = $3; getline code; getline summary; print name ": " code " " summary }' \
        "$ROOT/man/macro1-machine.7" | sort | reads told
    echo 'help DIV' | macro1-sim -q "$ROOT/examples/greeting.mac" --script - >one
    grep '^div: 560000, 35 us\. ' all | reads one
}

# The rest makes sure that a wrong page would be noticed.

test_a_page_is_read_with_its_escapes_and_gaps() {
    cat >page.1 <<'END'
.Bd -literal -offset indent
$ word=two; printf '%s\en' one \e
    $word .three four
one
\&...
\&.three
\&...
$ cat <<'STOP' >made
$ not a command
STOP
$ test -f greeting.mac && cat made | wc -l | tr -d ' '
1
.Ed
.\" needs the real programs
.Bd -literal -offset indent
$ false
.Ed
END
    follow page.1 own
    equal "$(tr '\n' ' ' <ran)" "page.1:2 page.1:8 page.1:11 "
}

test_a_readme_is_read_by_its_indented_blocks() {
    cat >README <<'END'
Text.

    make install

More text.

    $ printf 'a\n\n  b\n'
    a

      b

The real programs:

    $ true
    $ cat spacewar.txt
END
    follow README own
    equal "$(cat ran)" README:7
}

test_wrong_output_and_failing_commands_are_caught() {
    cat >README <<'END'
    $ echo 10
    010
    $ false
    $ printf 'a\nb\n'
    a
    $ printf 'a\nb\n'
    ...
    a
    $ true
    a
END
    exits 1 follow README own
    equal "$(grep -c '^README:[1469]: the output is not as shown' out)" 4
    contains out "README:3: this command failed: false"
}

run_tests
