# Random programs leave the same registers and core here as in SIMH. For a longer search, set
# LOCKSTEP_SEED and LOCKSTEP_CASES.

. tests/harness.sh

agrees() {
    cases=${LOCKSTEP_CASES:-1000}
    lockstep "$1" "${LOCKSTEP_SEED:-1962}" "$cases" ours >commands 2>count
    [ "$(cat count)" -gt $((cases * 10)) ] || fail "only $(cat count) instructions were compared"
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

run_tests
