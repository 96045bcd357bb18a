# The bash completions.
. tests/harness.sh

# offers WORD...: the completions of the last word, as bash would ask for them.
offers() {
    bash -c '. "$0"
        COMP_LINE=$* COMP_POINT=${#COMP_LINE}
        _macro1_complete "$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[*]}"' "$ROOT/macro1/make/completion.bash" "$@"
}

test_options_complete() {
    equal "$(offers macro1 --vers)" --version
    equal "$(offers macro1 x.mac --dial)" --dialect=
    equal "$(offers macro1 -o)" -o
    equal "$(offers macro1 --nonsense)" ""
}

test_choices_complete_with_or_without_an_equals_sign() {
    equal "$(offers macro1-sim --multiply=)" "auto hardware step"
    equal "$(offers macro1-sim --multiply=h)" hardware
    equal "$(offers macro1-sim --multiply s)" step
}

test_file_names_are_left_to_bash() {
    equal "$(offers macro1 '')" ""
    equal "$(offers macro1 -o ta)" ""
    equal "$(offers macro1 --listing=)" ""
}

test_every_program_knows_each_option_that_is_offered() {
    for program in "$BUILD"/bin/*; do
        offers "$program" -- | tr ' ' '\n' >offered
        contains offered --help
        while read -r option; do
            "$program" "${option%=}" </dev/null >out 2>err || :
            lacks err "unknown or ambiguous"
        done <offered
    done
}

run_tests
