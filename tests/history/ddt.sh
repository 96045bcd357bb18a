# DEC's debugger, in our simulator, reads our symbol tapes.
. tests/harness.sh

# Loads a small program under DDT, has DDT read its symbols (T), and types the keys.
ddt() {
    printf 'names\n100/\nx,\tlaw 5\ngo,\tjmp top\ntop,\tjmp go\n\tjmp x\nstart x\n' >names.mac
    macro1 -s --dialect="$1" names.mac
    macro1-sim -q "$PDP1_CORPUS/ddt.rim" --patch names.rim --start=6000 --reader=names.sym \
        --type="T$2" --for=20s | tr -s '\t\n' '  ' | sed 's/^ //; s/ $//'
}

test_ddt_knows_every_name_in_macros_padding() {
    equal "$(ddt 1963 'top=go=x=')" "102 101 100"
    equal "$(ddt 1963 '101/\n102/\n103/\n')" "jmp top jmp go jmp x"
}

# Its u means undefined. The t behind x is the character that simtools macro1 leaves over.
test_ddt_knows_only_three_letter_names_in_simtools_padding() {
    equal "$(ddt default 'top=go=x=')" "102 uu"
    equal "$(ddt default '101/\n102/\n103/\n')" "jmp top jmp go jmp xt"
}

run_tests
