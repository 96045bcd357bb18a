# A port gives the same bytes as this system does: in files, on both streams, and in its status.
. tests/harness.sh

# agree COMMANDS: runs them among the examples, with $p empty for this system's programs and then
# "port-" for the port's.
agree() {
    for p in '' port-; do
        cp -R "$ROOT/examples" "${p}side"
        (cd "${p}side" && p=$p sh -ec "$1" >stdout 2>stderr) || fail "${p}side failed: $(cat "${p}side/stderr")"
    done
    diff -r side port-side
}

test_tapes_listings_and_messages() {
    agree '${p}macro1 -x -s lander.mac
        ${p}macro1 --listing-format=stable sieve.mac
        printf "slips\n100/\n\tlac größe\n\tadd 9\nstart 100\n" >slips.mac
        ${p}macro1 slips.mac || echo "status $?"'
    contains side/stdout "status 1"
    contains side/stderr größe
}

test_a_simulation_with_its_script_and_reports() {
    agree '${p}macro1-sim lander.mac --script lander-soft.script --dump core --profile --coverage=lines
        ${p}macro1-sim sieve.mac --script sieve.script
        ${p}macro1-sim greeting.mac --trace'
    contains side/stderr "expectations met"
}

test_points_pictures_and_sound() {
    printf 'tone\n100/\ngo,\tstf 1\n\tlaw i 77\n\tdac n\n\tisp n\n\tjmp .-1\n\tclf 1\n\tjmp go\nn,\t0\nstart go\n' >tone.mac
    agree '${p}macro1-sim minskytron.mac --for 0.5s --points p.csv --png p.png --gif p.gif --size 256
        ${p}macro1-sim ../tone.mac --for 0.2s --wav tone.wav'
    test -s side/p.png -a -s side/p.gif -a -s side/tone.wav
}

test_linking_comparing_and_disassembling() {
    agree '${p}macro1-link lander.mac --patch lander-patch.mac -o patched.rim
        ${p}macro1-diff lander.mac patched.rim || echo "status $?"
        ${p}macro1-dis patched.rim
        ${p}macro1-tape dump patched.rim'
    contains side/stdout "status 1"
}

# A text stream on Windows would change 012, drop 015 before it, and end at 032.
test_every_byte_passes_through_the_standard_streams() {
    printf 'punch\n100/\ngo,\tlio n\n\tppa\n\tidx n\n\tsas (400\n\tjmp go\n\thlt\nn,\t0\n\tconstants\nstart go\n' >punch.mac
    printf 'copy\n100/\ngo,\trepeat 400, jsp one\n\thlt\none,\tdap .+3\n\trpa\n\tppa\n\tjmp .\nstart go\n' >copy.mac
    agree '${p}macro1-sim -q ../punch.mac --punch - | tee all |
        ${p}macro1-sim -q ../copy.mac --reader - --punch - | cat >copied'
    equal "$(wc -c <side/all)" 256
    cmp side/all side/copied
}

test_the_debugger_reads_lines_with_either_ending() {
    agree 'printf "step 3\r\nprint \$ac\nstep" | ${p}macro1-sim greeting.mac --debug'
    test -s side/stdout
}

test_the_library_is_found_and_a_page_is_made() {
    [ -f "$BUILD/share/macro1/player.html" ] || skip "the player is not built"
    mkdir game
    printf 'game\n#include <macros.mac>\n100/\n#include "../part.mac"\nstart 100\n' >game/main.mac
    printf '\thlt\n' >part.mac
    agree '${p}macro1-play ../game/main.mac -o game.html'
    contains side/game.html '"game/main.mac"'
}

run_tests
