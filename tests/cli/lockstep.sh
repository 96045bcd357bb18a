# Random programs leave the same registers and core here as in SIMH. For a longer search, set
# LOCKSTEP_SEED and LOCKSTEP_CASES.

. tests/harness.sh

agrees() {
    cases=${LOCKSTEP_CASES:-1000}
    lockstep "$1" "${LOCKSTEP_SEED:-1962}" "$cases" ours >commands 2>count
    read -r instructions breaks <count
    [ "$instructions" -gt $((cases * 10)) ] || fail "only $instructions instructions were compared"
    simh <commands | awk -F ':\t0*' 'NF == 2 { print $1, ($2 == "" ? 0 : $2) }' >theirs
    cmp -s ours theirs || fail "$(diff ours theirs | head -n 20)"
}

test_multiply_and_divide_steps() {
    agrees step
}

test_hardware_multiply_and_divide() {
    agrees hardware
}

test_pdp1d_operates() {
    agrees pdp1d
}

test_extend_mode() {
    agrees extend
}

test_a_sequence_break_of_one_channel() {
    agrees break
    [ "$breaks" -gt $((cases / 10)) ] || fail "only $breaks breaks were compared"
}

test_sixteen_channels() {
    agrees sixteen
    [ "$breaks" -gt $((cases / 10)) ] || fail "only $breaks breaks were compared"
}

# The reader finishes while the typewriter is awaited. The routine keeps the first return address.
test_a_break_in_a_wait() {
    printf '%b\n' title '3/\tlac kept' '\tsza i' '\tlac 1' '\tdac kept' '\tlac 0' '\tjmp i 1' 'kept,\t0' \
        '100/\tesm' '\tlio key' '\trpa-i' '\ttyo' '\tlaw 7' '\thlt' 'key,\t61' 'start 100' >t.mac
    macro1 -w -r t.mac
    macro1-sim -q t.rim --dump ours >typed
    printf '%s\n' 'd ptr time 20' 'd tto time 1000' 'at ptr t.rim' 'load t.rim' 'go 100' 'ex 11' | simh >theirs
    contains ours '0011 000103'
    contains theirs "$(printf '11:\t000103')"
    equal "$(cat typed) $(grep -c '^a$' theirs)" 'a 1'
}

run_tests
