# macro1-lsp, with its messages written out by hand. tests/unit/names.c tests the answers themselves,
# and `make check-editor` tries a real editor.
. tests/harness.sh

# send JSON: adds a message to the session.
send() {
    printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1" >>session
}

# begin [CAPABILITIES]
begin() {
    [ -f "$BUILD/bin/macro1-lsp" ] || skip "this build has no jansson"
    here=file://$(printf %s "$PWD" | sed 's/%/%25/g; s/ /%20/g')
    id=0
    : >session
    send '{"id":0,"method":"initialize","params":{"rootUri":"'"$here"'","capabilities":{'"${1-}"'}}}'
}

# tell METHOD FILE MEMBERS MORE: a notification. A request after it makes the server publish.
tell() {
    send '{"method":"textDocument/'"$1"'","params":{"textDocument":{"uri":"'"$here/$2"'"'"${3-}}${4-}"'}}'
    send '{"id":"wait","method":"textDocument/codeAction","params":{"textDocument":{"uri":"'"$here/$2"'"}}}'
}

# open FILE TEXT, change FILE TEXT: the text is written as in JSON.
open() {
    tell didOpen "$1" ',"version":1,"text":"'"$2"'"'
}

change() {
    tell didChange "$1" ',"version":2' ',"contentChanges":[{"text":"'"$2"'"}]'
}

# ask METHOD FILE LINE COLUMN [MORE]: the requests are numbered from 1.
ask() {
    id=$((id + 1))
    send '{"id":'$id',"method":"textDocument/'"$1"'","params":{"textDocument":{"uri":"'"$here/$2"'"},
        "position":{"line":'"$3"',"character":'"$4}${5-}"'}}'
}

# Runs the session. The file `replies` gets one message a line, with no quotes, with URIs relative to
# this folder, and with a range as 1:2-1:4.
finish() {
    send '{"id":"end","method":"shutdown"}'
    send '{"method":"exit"}'
    exits 0 macro1-lsp --stdio <session
    is_empty err
    place='{line:\([0-9]*\),character:\([0-9]*\)}'
    tr -d '\r"' <out | sed "s/Content-Length: .*//; /^\$/d; s|$here/||g; s|$PWD/||g; s/$place/\\1:\\2/g
        s/{start:\([0-9:]*\),end:\([0-9:]*\)}/\\1-\\2/g" >replies
}

# answer ID: that request's result or error.
answer() {
    sed -n "s/^{id:$1,[a-z]*:\(.*\),jsonrpc:2.0}\$/\\1/p" replies
}

# published FILE [N]: the Nth list of diagnostics for a file, or else the last, in the file `list`.
published() {
    sed -n "s|.*{uri:$1,\(version:[0-9]*,\)*diagnostics:\(.*\)},jsonrpc.*|\\2|p" replies | sed -n "${2:-\$}p" >list
}

is_clean() {
    published "$@"
    equal "$(cat list)" "[]"
}

test_unsaved_text_is_judged_with_its_notes_and_fixes() {
    printf 'saved\nhlt\nstart 4\n' >a.mac
    begin '"textDocument":{"publishDiagnostics":{"relatedInformation":true}}'
    open a.mac 't\nloop,\tlaw -5\n\tjmp lop\nstart loop\n'
    ask codeAction a.mac 0 0 ',"range":{"start":{"line":2,"character":0},"end":{"line":2,"character":0}}'
    change a.mac 't\nloop,\tjmp loop\nstart loop\n'
    finish
    published a.mac 1
    contains list "range:1:6-1:12,severity:2,code:operand-range"
    contains list "to load it, write 'law i 5'"
    contains list "relatedInformation:[{location:{uri:a.mac,range:1:0-1:4},message:did you mean 'loop'?}]"
    answer 1 >fixes
    contains fixes "title:Write 'loop'"
    contains fixes "edit:{changes:{a.mac:[{range:2:5-2:8,newText:loop}]}}"
    lacks fixes "law i"
    is_clean a.mac 2
}

test_positions_count_utf16_units_whatever_the_text_has() {
    printf '\357\273\277far,\thlt\r\n' >far.mac
    begin
    open a.mac '\ufefft\r\n#include \"far.mac\"\r\ndac \u203ev\tdio v\u0305\tjmp far\t/ \ud83d\ude80\r\nvariables\r\nstart far'
    ask references a.mac 2 11
    ask definition a.mac 2 18
    ask inlayHint a.mac 0 0
    ask hover a.mac 99999999999 99999999999
    finish
    is_clean a.mac
    equal "$(answer 1)" "[{uri:a.mac,range:2:4-2:6},{uri:a.mac,range:2:11-2:13}]"
    equal "$(answer 2)" "[{uri:far.mac,range:0:0-0:3}]"
    equal "$(answer 3)" "[{position:2:26,label:0005 3 words 25 us,paddingLeft:true},{position:3:9,label:0010 1 word,paddingLeft:true}]"
    equal "$(answer 4)" null
}

test_colours_completion_and_the_outline() {
    begin '"textDocument":{"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}'
    open a.mac 't\ngo,\tlaw 5\n_x,\tjmp g\n'
    ask semanticTokens/full a.mac 0 0
    ask completion a.mac 2 9
    ask documentSymbol a.mac 0 0
    ask completion a.mac 3 0
    open empty.mac ''
    ask completion empty.mac 0 0
    finish
    equal "$(answer 1)" "{data:[0,0,1,0,0,1,0,2,8,0,0,4,3,6,0,0,4,1,4,0,1,0,2,8,0,0,4,3,6,0,0,4,1,9,0]}"
    answer 2 | grep -F "{label:go,kind:3,detail:0004,textEdit:{range:2:8-2:9,newText:go}}"
    answer 3 | grep -F "range:1:0-2:9,selectionRange:1:0-1:2,children:[{name:go_x,"
    answer 4 | grep -F "{range:3:0-3:0,newText:lac}"
    answer 5 | grep -F "label:lac"
}

program_in_three_files() {
    mkdir -p src lib/deep
    printf 'game\nspeed=3\n#include "../lib/ship.mac"\ngo,\tjsp turn\nstart go\n' >src/game.mac
    printf '#include "deep/turn.mac"\n' >lib/ship.mac
    printf 'turn,\tlaw speed\n' >lib/deep/turn.mac
}

test_an_included_file_is_judged_in_its_program_with_no_set_up() {
    program_in_three_files
    printf 'other\n/ #include "turn.mac"\nhlt\nstart 4\n' >lib/deep/decoy.mac
    begin
    open lib/deep/turn.mac 'turn,\tlaw speed\n'
    ask definition lib/deep/turn.mac 0 11
    ask rename lib/deep/turn.mac 0 0 ',"newName":"veer"'
    ask rename lib/deep/turn.mac 0 0 ',"newName":"go"'
    change lib/deep/turn.mac 'trun,\tlaw speed\n'
    tell didClose lib/deep/turn.mac
    finish
    is_clean lib/deep/turn.mac 1
    equal "$(answer 1)" "[{uri:src/game.mac,range:1:0-1:5}]"
    equal "$(answer 2)" "{changes:{src/game.mac:[{range:3:8-3:12,newText:veer}],lib/deep/turn.mac:[{range:0:0-0:4,newText:veer}]}}"
    answer 3 | grep -F "code:-32803,message:renaming 'turn' to 'go' would"
    published src/game.mac 1
    contains list "'turn' is not defined"
    is_clean src/game.mac 2
}

test_a_fault_in_an_included_file_shows_at_the_include() {
    program_in_three_files
    begin
    open src/game.mac 'game\n#include \"../lib/ship.mac\"\nstart turn\n'
    ask definition src/game.mac 1 12
    finish
    published src/game.mac
    contains list "range:1:0-1:26,severity:1,code:undefined-symbol,source:macro1,message:in the included file: 'speed'"
    published lib/deep/turn.mac
    contains list "range:0:10-0:15"
    equal "$(answer 1)" "[{uri:lib/ship.mac,range:0:0-0:0}]"
}

test_a_file_joins_and_leaves_a_program_as_its_include_is_typed() {
    begin
    open a.mac 't\nn=1\nhlt\nstart 4\n'
    open part.mac '/ part\n\tlaw n\n'
    change a.mac 't\nn=1\n#include \"part.mac\"\nstart 4\n'
    change a.mac 't\nn=1\nhlt\nstart 4\n'
    finish
    published part.mac 1
    contains list "'n' is not defined"
    is_clean part.mac 2
    published part.mac 3
    contains list "'n' is not defined"
}

test_a_local_name_of_a_file_that_is_included_twice_is_renamed_for_both() {
    printf '_x,\t0\n' >words.mac
    begin
    open a.mac 't\nme,\n#include \"words.mac\"\nfoe,\n#include \"words.mac\"\nlac me_x\nlac foe_x\nstart 4\n'
    ask rename a.mac 5 5 ',"newName":"me_y"'
    ask references a.mac 5 5
    finish
    equal "$(answer 1)" "{changes:{a.mac:[{range:5:4-5:8,newText:me_y},{range:6:4-6:9,newText:foe_y}],words.mac:[{range:0:0-0:2,newText:_y}]}}"
    equal "$(answer 2)" "[{uri:a.mac,range:5:4-5:8},{uri:words.mac,range:0:0-0:2}]"
}

test_a_renaming_that_would_break_another_program_is_refused() {
    program_in_three_files
    printf 'other\nspeed=2\n#include "lib/ship.mac"\nstart turn\n' >other.mac
    begin
    open src/game.mac 'game\nspeed=3\n#include \"../lib/ship.mac\"\ngo,\tjsp turn\nstart go\n'
    ask rename src/game.mac 3 8 ',"newName":"veer"'
    ask rename src/game.mac 3 0 ',"newName":"run"'
    finish
    answer 1 | grep "other.mac' is also made from .* 'turn' is not defined"
    equal "$(answer 2)" "{changes:{src/game.mac:[{range:3:0-3:2,newText:run},{range:4:6-4:8,newText:run}]}}"
}

test_a_renaming_is_tried_in_every_program_of_the_project() {
    printf '%s\n' 'a.mac twice.mac twice.mac' 'a.mac -D debug=1' >macro1.project
    echo 'law m' >twice.mac
    printf 'hlt\nlaw n\n' >debug.mac
    begin
    open a.mac 't\nn=1\nm=2\n#ifdef debug\n#include \"debug.mac\"\n#endif\n'
    ask rename a.mac 1 0 ',"newName":"lives"'
    ask rename a.mac 2 0 ',"newName":"men"'
    finish
    answer 1 | grep -F "'n' is not defined"
    equal "$(answer 2)" "{changes:{a.mac:[{range:2:0-2:1,newText:men}],twice.mac:[{range:0:4-0:5,newText:men}]}}"
}

test_a_name_of_the_library_is_not_renamed() {
    begin
    open a.mac 't\njsp random\n#include <random.mac>\nconstants\nvariables\nstart 4\n'
    ask definition a.mac 1 5
    ask rename a.mac 1 5 ',"newName":"dice"'
    finish
    answer 1 | grep -F share/macro1/random.mac
    answer 2 | grep -F "which is in the library"
}

test_an_open_file_is_found_through_a_link() {
    mkdir real
    echo 'n=1' >real/n.mac
    ln -s real link
    begin
    open real/n.mac 'm=1\n'
    open a.mac 't\n#include \"link/n.mac\"\nlaw m\nstart 4\n'
    finish
    is_clean a.mac
}

test_the_project_file_gives_the_order_the_options_and_the_dialect() {
    mkdir 'my lib' old
    printf '%s\r\n' '# The game.' '-I "my lib" -Wno-operand-range' "first.mac \\" \
        '  second.mac -D lives=3 --patch fix.mac --start go # and its patch' 'old/a.mac --dialect=1963' >macro1.project
    printf 'game\n#include <n.mac>\ngo,\tlaw n\n' >first.mac
    echo 'n=1' >'my lib/n.mac'
    begin
    open second.mac '\tlaw lives\n\tlaw -1\n\tjmp go\n'
    open fix.mac 'fix\ngo/\tlaw lives\n'
    open old/a.mac 't\nlaw {1}\nstart 4\n'
    ask definition fix.mac 1 0
    ask rename second.mac 0 6 ',"newName":"men"'
    ask references fix.mac 1 9
    finish
    is_clean second.mac
    is_clean fix.mac
    published old/a.mac
    contains list not-1963
    equal "$(answer 1)" "[{uri:first.mac,range:2:0-2:2}]"
    answer 2 | grep -F "'lives' is not defined in the program's sources"
    equal "$(answer 3)" "[{uri:second.mac,range:0:5-0:10},{uri:fix.mac,range:1:8-1:13}]"
}

test_a_file_keeps_its_own_project_when_another_project_includes_it() {
    mkdir sub
    echo a.mac >macro1.project
    echo 'b.mac -D n=1' >sub/macro1.project
    begin
    open sub/b.mac '/ b\n\tlaw n\nstart 4\n'
    open a.mac 't\n#include \"sub/b.mac\"\nstart 4\n'
    change a.mac 'u\n#include \"sub/b.mac\"\nstart 4\n'
    finish
    published a.mac
    contains list "in the included file"
    published sub/b.mac
    lacks list "is not defined"
}

test_a_faulty_project_file_is_reported_and_ends_nothing() {
    printf '%s\n' --dialect=1964 --help '"a.mac' '-D n=+*' 'a.mac gone.mac' >macro1.project
    begin
    open a.mac 't\nhlt\nstart 4\n'
    finish
    published a.mac
    contains list "macro1.project:1: --dialect takes default|1963, not '1964'"
    contains list "macro1.project:2: unknown or ambiguous option '--help'"
    contains list "macro1.project:3: a quote is not closed"
    contains list "cannot read 'gone.mac'"
    contains list "code:bad-expression"
}

test_a_malformed_message_gets_an_error_and_the_session_goes_on() {
    begin
    send '{"id":1,"method":'
    send '[1]'
    send '{"id":{},"method":"shutdown"}'
    printf 'Content-Type: none\r\n\r\n{}' >>session
    printf 'Content-Length: -1\r\n\r\n' >>session
    printf 'Content-Length: 99999999999999999999\r\n\r\n' >>session
    printf 'Content-Length: 3\r\n\r\n{"too":"short"}' >>session
    send '{"method":"textDocument/didOpen","params":{"textDocument":{"uri":7}}}'
    send '{"method":"$/unknown"}'
    send '{"id":"what","method":"nonsense"}'
    ask hover closed.mac 0 0
    open a.mac 't\n\u0000go,\thlt\nstart go\n'
    ask hover a.mac -1 0
    ask rename a.mac 1 1
    change a.mac 't\ngo,\thlt\nstart go\n'
    ask hover a.mac 1 0
    finish
    equal "$(answer null | cut -c 7-12 | tr '\n' ' ')" "-32700 -32600 -32600 -32700 -32700 -32700 -32700 "
    equal "$(grep -c logMessage replies)" 1
    answer what | grep -F -e -32601
    for id in 1 2 3; do answer $id | grep -F -e -32602; done
    answer 4 | grep -F "go, a label: 4 octal, 4 decimal"
}

test_the_session_has_a_beginning_and_an_end() {
    begin
    exits 1 macro1-lsp <session
    : >session
    send '{"id":1,"method":"shutdown"}'
    send '{"method":"exit"}'
    exits 1 macro1-lsp <session
    contains out '"code":-32002'
    exits 2 macro1-lsp game.mac
}

run_tests
