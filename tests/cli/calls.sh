# What counts as a call and as a return.

. tests/harness.sh

# program LINE...: the lines have a tab for each |.
program() {
    { printf 'calls\n200/\n'; printf '%s\n' "$@" constants variables 'start go'; } | tr '|' '\t' >p.mac
}

test_the_profile_gives_the_caller_what_follows_many_arguments() {
    program 'go,|jsp far' '|1|2|3|4|5|6' '|nop|nop|nop|hlt' 'far,|add (6' '|dap .+1' '|jmp .'
    exits 0 macro1-sim -q p.mac --profile
    grep -q '^ *25 .* 5  *0  go ' out || fail "$(cat out)"
    grep -q '^ *25 .* 3  *1  far ' out || fail "$(cat out)"
}

run_tests
