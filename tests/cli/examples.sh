# The example programs do what their comments say.
. tests/harness.sh

# plotted NAME OPTION...: puts "x,y" for each point that the example plots in the file points.
plotted() {
    example=$1
    shift
    exits 0 macro1-sim "$ROOT/examples/$example.mac" --points all.csv "$@"
    grep '^[0-9]' all.csv | cut -d , -f 2,3 >points
}

# follows_model TEST_WORD
follows_model() {
    count=$(awk 'END { print NR }' points)
    [ "$count" -gt 10000 ] || fail "only $count points"
    minskytron-model "$1" "$count" | cmp - points
}

# The least and greatest x, then y.
extent() {
    for column in 1 2; do
        cut -d , -f $column points | sort -n | sed -n '1p; $p'
    done | xargs
}

test_sound_examples_assemble_without_a_word() {
    for example in greeting munching-squares minskytron; do
        exits 0 macro1 "$ROOT/examples/$example.mac" -o $example.rim --no-listing
        is_empty err
    done
}

test_greeting_types_its_line() {
    exits 0 macro1-sim "$ROOT/examples/greeting.mac"
    echo "Hello, I am a PDP-1." | reads out
}

test_munching_squares_plots_x_xor_t() {
    plotted munching-squares --for 3s
    awk -F , '
        function xor8(a, b,    bit, sum) {
            for (bit = 1; bit < 256; bit *= 2) sum += bit * ((int(a / bit) + int(b / bit)) % 2)
            return sum
        }
        function place(byte) { return byte < 128 ? 4 * byte : 4 * byte - 1023 }
        { x = (NR - 1) % 256; t = int((NR - 1) / 256) }
        $1 != place(x) || $2 != place(xor8(x, t)) { print "point " NR " is " $0; exit 1 }
        END { if (NR < 10000) exit 1 }' points
}

test_minskytron_follows_its_recurrence() {
    # The last two overflow at once, and so try the corners of the arithmetic.
    for word in 157755 357775 537730 747714 000001 123456; do
        plotted minskytron --for 3s --test-word $word
        follows_model $word
    done
}

test_minskytron_fills_the_screen_with_curves_given_no_test_word() {
    plotted minskytron --for 5s
    follows_model 757735
    set -- $(extent)
    [ "$1" -lt -200 ] && [ "$2" -gt 200 ] && [ "$3" -lt -200 ] && [ "$4" -gt 200 ] || fail "small: $*"
    # Noise would leap about.
    awk -F , '{ n = NR % 3 } NR > 3 && ($1 - x[n]) ^ 2 + ($2 - y[n]) ^ 2 > 40 ^ 2 { exit 1 }
        { x[n] = $1; y[n] = $2 }' points
}

test_twin_star_warns_once_and_splits() {
    plotted twin-star --for 0.1s
    equal "$(grep -c ': warning: ' err)" 1
    contains err "sub nx1"
    equal "$(extent)" "-32 197 -48 48"
    awk -F , '$1 > 32 && $1 < 101 { exit 1 }' points
}

test_twin_star_is_whole_with_forward_assignments_resolved() {
    plotted twin-star --for 0.1s --resolve-forward
    lacks err warning
    equal "$(extent)" "-48 48 -48 48"
}

test_twin_star_is_cured_as_its_comment_says() {
    awk '/^nx1=/ { moved = $0; next } { print } /^mtb,/ { print moved }' \
        "$ROOT/examples/twin-star.mac" >cured.mac
    exits 0 macro1 cured.mac
    is_empty err
    macro1 --resolve-forward "$ROOT/examples/twin-star.mac" -o resolved.rim --no-listing
    cmp cured.rim resolved.rim
}

test_the_examples_make_seeds_for_the_fuzzers() {
    seeds=$PWD/seeds
    (cd "$ROOT" && sh tests/fuzz/make-seeds "$BUILD/bin" "$seeds")
    exits 0 macro1-diff seeds/countdown-macro.rim seeds/countdown.mac
    exits 0 macro1-diff seeds/sieve.rim seeds/sieve.mac
}

run_tests
