# What is particular to Windows. Wine shows this system's root as the drive Z:.
. tests/harness.sh
. tests/cases/programs.sh

UNPACKED=$(echo "$BUILD/windows/commands/Program Files"/*)

# on_drive PATH: the absolute path as Windows writes it.
on_drive() {
    printf 'Z:%s\n' "$1" | tr / '\\'
}

# A program in src/, which includes one file by a relative path and one through -I.
project() {
    mkdir -p src/parts inc
    printf 'main\n100/\n#include "parts\\one.mac"\n#include <two.mac>\nstart 100\n' >src/main.mac
    printf '\tlaw 1\n' >src/parts/one.mac
    printf '\tlaw 2\n' >inc/two.mac
    macro1 src/main.mac -I inc -o wanted.rim --listing=wanted.lst
}

test_backslashes_separate_folders() {
    project
    port-macro1 'src\main.mac' -I 'inc\' -M rule
    cmp src/main.rim wanted.rim
    equal "$(sed 1q rule)" "src/main.rim: src/main.mac src/parts/one.mac inc/two.mac"
    mkdir v1.0
    cp inc/two.mac v1.0
    cp -R src/parts v1.0
    cp src/main.mac v1.0/main
    port-macro1 'v1.0\main' -I v1.0
    cmp v1.0/main.rim wanted.rim
}

test_a_path_may_have_a_drive() {
    project
    port-macro1 "$(on_drive "$PWD/src/main.mac")" -I Z:inc -o Z:made.rim -M rule
    cmp made.rim wanted.rim
    equal "$(sed 1q rule)" "Z:made.rim: Z:$PWD/src/main.mac Z:$PWD/src/parts/one.mac Z:inc/two.mac"
    printf 'main\n100/\n\tlaw 1\n#include "%s"\nstart 100\n' "$(on_drive "$PWD/inc/two.mac")" >src/whole.mac
    port-macro1 'src\whole.mac'
    cmp src/whole.rim wanted.rim
    port-macro1 'src\whole.mac' -o 'C:\other-drive.rim'
    mv "$WINEPREFIX/drive_c/other-drive.rim" .
    cmp other-drive.rim wanted.rim
}

test_a_page_names_its_files_with_slashes_and_no_drive() {
    project
    macro1-play src/main.mac -I inc -o wanted.html
    port-macro1-play "$(on_drive "$PWD/src/main.mac")" -I 'src\..\inc' -o made.html
    cmp made.html wanted.html
}

test_a_page_is_kept_in_the_users_folder_and_a_failure_to_open_it_is_told() {
    demo >demo.mac
    exits 2 env BROWSER=no-such-browser port-macro1-play demo.mac
    contains err 'Local/macro1/demo.html'"', but no-such-browser did not open it"
    rm "$WINEPREFIX"/drive_c/users/*/AppData/Local/macro1/demo.html
}

test_names_need_not_be_ascii() {
    mkdir 宇宙
    printf 'main\n100/\n#include "Größe.mac"\nstart 100\n' >宇宙/игра.mac
    printf '\tlaw 1\n' >宇宙/Größe.mac
    port-macro1 '宇宙\игра.mac' -M 規則
    holds 宇宙 宇宙/Größe.mac 宇宙/игра.lst 宇宙/игра.mac 宇宙/игра.rim 規則
    contains 規則 宇宙/Größe.mac
    exits 2 port-macro1 ñ.mac
    contains err "cannot read 'ñ.mac': No such file"
}

test_no_spelling_of_a_name_hides_a_clash() {
    demo >demo.src
    ln demo.src linked
    for name in DEMO.SRC '.\demo.src' "$(on_drive "$PWD/demo.src")" demo.src. linked; do
        exits 2 port-macro1 demo.src -o "$name"
        contains err "would overwrite the input"
    done
    exits 2 port-macro1 demo.src -o neü --listing=NEÜ
    contains err "two outputs"
    demo | reads demo.src
    holds demo.src linked
}

test_a_file_that_is_open_is_replaced_or_else_left_whole() {
    x86_64-w64-mingw32-gcc -o ../hold.exe "$ROOT/tests/ports/hold_windows.c"
    cp "$UNPACKED/bin/macro1.exe" ..
    program 'law 1' >game.mac
    macro1 game.mac
    cp game.rim old.rim
    program 'law 2' >game.mac
    macro1 game.mac -o new.rim
    exits 2 wine ../hold.exe game.rim lock '..\macro1 game.mac'
    contains err "cannot write 'game.rim': another program has it open"
    cmp game.rim old.rim
    exits 0 wine ../hold.exe game.rim share '..\macro1 game.mac'
    cmp game.rim new.rim
    equal "$(find . -name '.macro1-*' -o -iname '*.tmp')" ""
}

test_an_output_that_is_still_open_vanishes_when_the_run_fails() {
    demo >demo.mac
    exits 2 port-macro1 demo.mac '--listing=missing\demo.lst'
    contains err "No such file"
    holds demo.mac
}

test_devices_and_folders() {
    demo >demo.mac
    port-macro1 demo.mac -o NUL --listing=nul
    port-macro1 demo.mac -o /dev/null --listing=/dev/stdout >listing
    contains listing "No errors"
    holds demo.mac listing
    exits 1 port-macro1-diff /dev/null demo.mac
    exits 2 port-macro1 .
    contains err "Is a directory"
}

test_the_language_server_follows_an_include_from_a_drive() {
    mkdir größe
    printf 'sub,\thlt\n' >größe/part.mac
    folder=file:///z%3A$PWD/gr%C3%B6%C3%9Fe
    document='"textDocument":{"uri":"'$folder'/main.mac"'
    for message in '"id":0,"method":"initialize","params":{"capabilities":{}}' \
        '"method":"textDocument/didOpen","params":{'"$document"',"version":1,
            "text":"main\r\n100/\r\n\tjmp sub\r\n#include \"part.mac\"\r\nstart 100\r\n"}}' \
        '"id":1,"method":"textDocument/definition","params":{'"$document"'},"position":{"line":2,"character":6}}' \
        '"id":2,"method":"shutdown"' '"method":"exit"'; do
        printf 'Content-Length: %d\r\n\r\n{%s}' $((${#message} + 2)) "$message"
    done >session
    exits 0 port-macro1-lsp <session
    contains out "$PWD/gr%C3%B6%C3%9Fe/part.mac"
    lacks out "$(printf '\r\r')"
}

test_the_archive_is_whole_and_needs_no_dll_of_its_own() {
    for main in "$ROOT"/macro1/macro1*.c; do
        name=$(basename "$main" .c)
        test -s "$UNPACKED/manual/$name.1.html"
        x86_64-w64-mingw32-objdump -p "$UNPACKED/bin/$name.exe" | sed -n 's/.*DLL Name: //p' >dlls
        printf 'KERNEL32.dll\nmsvcrt.dll\n' | reads dlls
    done
    for library in libpng cgif jansson; do contains "$UNPACKED/NOTICES.txt" "==== $library"; done
    exits 0 port-macro1-sim "$(on_drive "$UNPACKED/examples/greeting.mac")"
    contains out "Hello, I am a PDP-1."
}

run_tests
