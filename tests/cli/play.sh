# macro1-play, with a player that is no more than the place for a program. The real one needs tools
# that these tests do without; `make check-player` runs that in a browser.
. tests/harness.sh

# Installs the program in a prefix of its own, and writes a source.
prepare() {
    mkdir -p prefix/bin prefix/share/macro1 work/game
    cp "$BUILD/bin/macro1-play" prefix/bin
    PATH=$PWD/prefix/bin:$PATH
    printf '<!doctype html>\n<script type="application/json" id="program"></script>\nend\n' \
        >prefix/share/macro1/player.html
    printf 'title\n100/\n\tnop\ngo,\thlt\t/ secret </script>\nstart 100\n' >work/game/a.mac
}

# arguments PAGE, names PAGE: its command line, and the names of its files.
arguments() {
    sed -n 's/.*"arguments":\[\(.*\)\],"files".*/\1/p' "$1" | tr -d '"'
}

names() {
    sed -n 's/.*"files":\[\(.*\)\]}.*/\1/p' "$1" | sed 's/\["\([^"]*\)","[^"]*"\]/\1/g'
}

# content PAGE NAME
content() {
    sed -n "s|.*\[\"$2\",\"\([^\"]*\)\"\].*|\1|p" "$1" | base64 --decode
}

test_a_page_is_the_player_with_the_files_byte_for_byte() {
    prepare
    for more in '' x y; do # so that base64 ends in each of its three ways
        printf '%s' "${more:+ }" >>work/game/a.mac
        exits 0 macro1-play work/game/a.mac -o page.html
        is_empty out
        is_empty err
        content page.html a.mac | cmp - work/game/a.mac
    done
    equal "$(sed -n '1p;$p' page.html | tr '\n' ' ')" "<!doctype html> end "
    equal "$(grep -o '</script>' page.html)" '</script>'
}

test_options_are_kept_and_folders_are_not() {
    prepare
    printf 'patch\ngo/\tlaw n\nstart\n' >work/fix.mac
    echo text >work/game/data.txt
    exits 0 macro1-play "$PWD/work/game/a.mac" --pat work/fix.mac -D n=1 -w --lenient --start go \
        --reader ./work/game/data.txt -I work -o page.html
    equal "$(arguments page.html)" \
        --patch=fix.mac,-Dn=1,-w,--lenient,--start=go,--reader=game/data.txt,-I.,--,game/a.mac
    equal "$(names page.html)" game/a.mac,fix.mac,game/data.txt
    lacks page.html "$PWD"
}

test_included_files_come_along_under_names_that_still_find_them() {
    prepare
    echo 'one=1' >prefix/share/macro1/ours.mac
    echo 'two=2' >work/game/b.mac
    echo 'three=3' >work/c.mac
    for case in '<ours.mac>:a.mac,\u003clibrary>/ours.mac' '"./b.mac":a.mac,b.mac' \
        '"../c.mac":game/a.mac,c.mac' '"../game/b.mac":game/a.mac,game/b.mac' \
        "\"$(pwd -P)/work/c.mac\":$(pwd -P)/work/game/a.mac,$(pwd -P)/work/c.mac"; do
        printf 'title\n#include %s\n100/\thlt\nstart 100\n' "${case%%:*}" >work/game/a.mac
        exits 0 macro1-play work/game/a.mac -o page.html
        equal "$(names page.html)" "${case#*:}"
    done
}

test_a_name_stays_text() {
    prepare
    mv work/game/a.mac '<"\.mac'
    exits 0 macro1-play '<"\.mac' -o page.html
    equal "$(names page.html)" '\u003c\u0022\u005c.mac'
}

test_without_sources_there_is_only_a_tape() {
    prepare
    exits 0 macro1-play work/game/a.mac --no-source -D n=5 --start=go --test-word=n --screens=2 -o page.html
    equal "$(arguments page.html) $(names page.html)" "--start=101,--test-word=5,--screens=2,--,a.rim a.rim"
    content page.html a.rim >found.rim
    exits 0 macro1-diff found.rim work/game/a.mac
}

test_a_piped_tape_is_named_as_one() {
    prepare
    macro1 work/game/a.mac -o - | macro1-play - -o - >page.html
    equal "$(arguments page.html) $(names page.html)" "--,piped-1.rim piped-1.rim"
}

test_a_faulty_program_makes_no_page() {
    prepare
    macro1 work/game/a.mac -o - | head -c 330 >short.rim
    printf 'title\n100/\tjmp nowhere\nstart 100\n' >bad.mac
    exits 1 macro1-play bad.mac -o page.html
    contains err "bad.mac:2:"
    exits 1 macro1-play short.rim -o page.html
    exits 2 macro1-play work/game/a.mac --start=nowhere -o page.html
    exits 2 macro1-play -o page.html
    test ! -e page.html
}

test_a_page_replaces_a_page_and_never_a_source() {
    prepare
    cp work/game/a.mac other.mac
    exits 2 macro1-play work/game/a.mac -o work/game/a.mac
    exits 2 macro1-play work/game/a.mac -o other.mac
    cmp other.mac work/game/a.mac
    exits 0 macro1-play other.mac -o page.html
    exits 0 macro1-play work/game/a.mac -o page.html
    equal "$(names page.html)" a.mac
}

test_the_browser_is_given_the_page() {
    prepare
    printf '#!/bin/sh\nprintf "%%s\\n" "$@" >opened\n' >browser
    chmod +x browser
    export BROWSER="$PWD/browser" XDG_CACHE_HOME="$PWD/my cache"
    exits 0 macro1-play work/game/a.mac
    echo "$PWD/my cache/macro1/a.html" | reads opened
    equal "$(names "my cache/macro1/a.html")" a.mac
    rm opened
    exits 0 macro1-play work/game/a.mac -o -page.html
    test ! -e opened
    exits 0 macro1-play work/game/a.mac -o -page.html --open
    echo ./-page.html | reads opened
    exits 2 macro1-play work/game/a.mac -o - --open
    for BROWSER in false "$PWD/missing"; do
        exits 2 macro1-play work/game/a.mac
        contains err "the page is '$PWD/my cache/macro1/a.html'"
    done
}

test_without_the_player_it_says_how_to_get_it() {
    prepare
    rm prefix/share/macro1/player.html
    exits 2 macro1-play work/game/a.mac -o page.html
    contains err "make deps player"
    test ! -e page.html
}

run_tests
