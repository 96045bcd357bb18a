# make check-editor: macro1-lsp in a real editor and in a long session, and the extension's package.
. tests/harness.sh

# Neovim is set up by the very lines of the manual.
test_neovim_with_the_lines_of_the_manual() {
    sed -n '/^\.Ss Neovim/,/^\.Ed/p' "$ROOT/man/macro1-lsp.1" | sed '1,/^\.Bd/d; $d; s/\\e/\\/g' >init.lua
    mkdir 'a game'
    printf 'game\n#include "part.mac"\ngo,\tjsp turn\nvariables\nstart go\n' >'a game/game.mac'
    printf '\357\273\277turn,\tdac \342\200\276t\tlaw -5\r\n\tjmp turn\r\n' >'a game/part.mac'
    HOME=$PWD timeout 60 "${NVIM_PROGRAM:-nvim}" --headless -n -i NONE --cmd 'set expandtab shiftwidth=4' -u init.lua \
        'a game/part.mac' -c "luafile $ROOT/tests/editor/neovim.lua" </dev/null
    printf '\357\273\277veer,\tdac \342\200\276t\tlaw i 5\r\n\tjmp veer\r\nend,\thlt\r\n' | cmp - 'a game/part.mac'
    contains 'a game/game.mac' "jsp veer"
    macro1 -Werror 'a game/game.mac'
}

peak_after() {
    cp "$ROOT/examples/lander.mac" .
    "$BUILD/bench/typist" macro1-lsp "$PWD/lander.mac" "$1" hover definition references rename \
        completion codeAction documentSymbol semanticTokens/full inlayHint >figures
    cut -d ' ' -f 2 figures
}

# A leak of 200 bytes an edit would fail this.
test_memory_is_flat_over_ten_thousand_edits() {
    early=$(peak_after 500) && late=$(peak_after 10000)
    [ $((late - early)) -lt 1800 ] || fail "the peak grew from $early kB to $late kB"
}

test_the_extension_is_packed_whole() {
    unzip -q "$BUILD/macro1.vsix"
    node --check extension/extension.js
    version=$(macro1-lsp --version | cut -d ' ' -f 2)
    contains extension/package.json "\"version\": \"$version\""
    contains extension.vsixmanifest "Version=\"$version\""
    contains extension/LICENSE.txt "---- vscode-languageclient"
    node -e 'require("./extension/language.json"); require("./extension/package.json")'
}

run_tests
