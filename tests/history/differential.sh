# Generated programs through --dialect=1963 and through DEC's MACRO in our simulator. PROGRAMS and
# SEED choose another slice.
. tests/harness.sh

test_generated_programs_give_macros_tape_or_a_refusal() {
    programs=${PROGRAMS:-1500}
    exits 0 differential "$PDP1_CORPUS/macro-1963.bin" "${SEED:-1}" "$programs"
    contains out " 0 silently different"
    same=$(awk '/the same tape$/ { print $1 }' out)
    [ $((same * 3)) -gt $((programs * 2)) ] || fail "MACRO accepts too few of them: $(cat out)"
}

run_tests
