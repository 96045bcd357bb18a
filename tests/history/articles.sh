# What the articles on Spacewar! and the Minskytron say is true of the real programs.
#
# The scripts are in articles/. In each, a comment marks the expectations that are the article's
# "claim", and the lines that make the "setting" that it speaks of. Each script is run again without
# its setting, or on a program of which the claim is false, and then every claim must fail.
. tests/harness.sh

SCRIPTS=$ROOT/tests/history/articles
SPACEWAR_31=$PDP1_CORPUS/spacewar_3.1_complete.txt
SPACEWAR_41F=$PDP1_CORPUS/sw41f.mac
SPACEWAR_43F=$PDP1_CORPUS/spacewar_4.3f.txt

# holds NAME PROGRAM...
holds() {
    script=$SCRIPTS/$1.script
    shift
    exits 0 macro1-sim -w "$@" --script "$script"
}

# each_claim_fails FILE PROGRAM...: a script ends at its first failure, so each claim is tried
# with the others blanked out.
each_claim_fails() {
    script=$1
    shift
    lines=$(sed -n '/^ *expect .*# claim/=' "$script")
    [ -n "$lines" ] || fail "$script makes no claim"
    for line in $lines; do
        sed "$line!s/.*# claim.*//" "$script" >"claim-$line.script"
        exits 1 macro1-sim -w "$@" --script "claim-$line.script"
        grep -q "^claim-$line.script:$line:.*\[expectation\]" err || fail "not line $line: $(cat err)"
    done
}

# false_of NAME PROGRAM...
false_of() {
    script=$SCRIPTS/$1.script
    shift
    each_claim_fails "$script" "$@"
}

# proves NAME PROGRAM...: the claims hold with the setting, and none does without it.
proves() {
    holds "$@"
    sed 's/.*# setting.*//' "$SCRIPTS/$1.script" >opposite.script
    shift
    each_claim_fails opposite.script "$@"
}

# on_2b COMMAND..., on_48 COMMAND...: the command, with that program behind it. The hyperspace patch
# names variables of 2B by their addresses, so they must lie where MACRO put them.
on_2b() {
    "$@" "$PDP1_CORPUS/spacewar_2b_2apr62.txt" --variable-order=definition --start=4
}

on_48() {
    "$@" "$PDP1_CORPUS/macro_fiodec.txt" "$PDP1_CORPUS/spacewar_4.8.txt" \
        "$PDP1_CORPUS/stars_expensive_planetarium.txt"
}

test_switch_1_gives_angular_momentum() {
    proves switch-1 "$SPACEWAR_41F"
}

test_switch_2_quarters_gravity() {
    proves switch-2 "$SPACEWAR_41F"
}

test_switch_3_gives_single_shots() {
    proves switch-3 "$SPACEWAR_41F"
}

test_switch_3_has_no_effect_in_3_1() {
    holds switch-3-ignored "$SPACEWAR_31"
    false_of switch-3-ignored "$SPACEWAR_41F"
    false_of switch-3 "$SPACEWAR_31"
}

test_switch_4_hides_the_field_of_stars() {
    proves switch-4 "$SPACEWAR_41F"
}

test_switch_5_makes_the_star_kill() {
    proves switch-5 "$SPACEWAR_41F"
}

test_switch_6_removes_the_star() {
    proves switch-6 "$SPACEWAR_41F"
}

test_ships_turn() {
    proves turning "$SPACEWAR_41F"
}

test_thrust_drives_a_ship() {
    proves thrust "$SPACEWAR_41F"
}

test_a_torpedo_hits() {
    proves torpedo "$SPACEWAR_41F"
}

test_hyperspace_moves_a_ship() {
    proves hyperspace "$SPACEWAR_41F"
}

test_switch_2_keeps_the_needle_at_the_centre_in_4_3f() {
    proves needle-view "$SPACEWAR_43F"
}

# Puts nx1 and ny1 back where the star's routine begins, above their assignments.
NX1_EDIT='/^bpt,/,/^bjm,/s/sub o\([xy]\)1/sub n\11/'

test_the_nx1_edit_puts_the_star_64_points_aside() {
    sed "$NX1_EDIT" "$SPACEWAR_43F" >edited.txt
    holds star-aside edited.txt
    false_of star-aside "$SPACEWAR_43F"
    false_of star-aside edited.txt --resolve-forward
}

# 4.3f also mirrors the star's second half in the star's true place, which 4.3 did not.
test_the_star_of_4_3_is_a_twin() {
    sed -e "$NX1_EDIT" -e 's/jmp bpy/nop/' "$SPACEWAR_43F" >edited.txt
    proves twin-stars edited.txt
}

# The patch survives as a typescript, with five slips and a line left out.
test_the_scorer_draws_rows_of_ships_in_4_8() {
    sed -e 's/jmpscc/jmp scc/; s/add isc/add 1sc/; s/rar is/rar 1s/' \
        -e 's/jmp 1 \./jmp i ./; s/jsp 1 cwg/jsp i cwg/' -e '/dzm ssn/{p;s/ssn/ssm/;}' \
        "$PDP1_CORPUS/spacewar_4.8_scorer.txt" >scorer.mac
    on_48 proves scores-4.8 --patch scorer.mac
    on_48 holds scores-in-lights
    on_48 false_of scores-in-lights --patch scorer.mac
}

test_4_3f_draws_rows_of_ships_by_itself() {
    proves scores-4.3f "$SPACEWAR_43F"
}

test_hyperspace_leaves_the_minskytron_signature_in_2b() {
    on_2b proves signature --patch "$PDP1_CORPUS/hyperspace85.txt"
    on_2b false_of signature
    on_2b proves circle --patch "$PDP1_CORPUS/hyperspace85.txt"
}

test_the_game_saver_replays_a_game() {
    patch=$PDP1_CORPUS/game-saver.mac
    [ -f "$patch" ] || skip "there is no $patch; macro1-history(7) says how to make it"
    proves game-saver "$SPACEWAR_43F" --patch "$patch"
}

# What MACRO made of source.mac is what we make of it, frame for frame.
punched_as_by_macro1() {
    macro1 --dialect=1963 source.mac -o ours.rim --no-listing
    cmp ours.rim object.rim
}

test_decs_macro_assembles_our_examples() {
    cp "$ROOT/examples/greeting.mac" source.mac
    holds macro "$PDP1_CORPUS/macro-1963.bin"
    punched_as_by_macro1
    cp "$ROOT/examples/lander.mac" source.mac
    false_of macro "$PDP1_CORPUS/macro-1963.bin"
    contains out crashed
    punched_as_by_macro1
}

run_tests
