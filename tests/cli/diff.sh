# macro1-diff from the command line, and under git.

. tests/harness.sh

# old.mac, and new.mac with one more word, each with its tape and classic and stable listings.
two_builds() {
    cp "$ROOT/examples/countdown.mac" old.mac
    awk '{ print } /^nxt,/ { print "\tnop" }' old.mac >new.mac
    for name in old new; do
        macro1 --listing-format=stable --listing=$name.stable $name.mac
        macro1 $name.mac
    done
}

test_any_mix_of_kinds_gives_one_answer() {
    two_builds
    for old in mac rim lst stable; do
        for new in mac rim lst stable; do
            exits 0 macro1-diff old.$old old.$new
            is_empty out
            exits 1 macro1-diff --brief old.$old new.$new
            printf '1 inserted word\n16 words only moved or follow a moved address\n' | reads out
            is_empty err
        done
    done
}

test_a_listing_gives_names_and_its_own_lines() {
    two_builds
    exits 1 macro1-diff old.lst new.stable
    contains out 'inserted at nxt+1'
    contains out "new.stable:$(grep -n nop new.stable | cut -d: -f1): nop"
}

test_comments_and_tape_format_do_not_count() {
    two_builds
    awk '{ print } NR == 5 { print "/ one more comment" }' old.mac >noted.mac
    macro1 -r --listing-format=stable noted.mac
    exits 0 macro1-diff old.rim noted.rim
    equal "$(diff old.stable noted.lst | grep '^[<>]')" '>               | / one more comment'
}

test_a_stable_listing_is_the_same_however_the_source_is_saved() {
    two_builds
    mkdir elsewhere
    awk '{ printf "%s  \r\n", $0 }' old.mac >elsewhere/other.mac
    macro1 --listing-format=stable elsewhere/other.mac
    cmp old.stable elsewhere/other.lst
}

test_a_listing_survives_an_editor() {
    two_builds
    { printf '\357\273\277'; sed 's/ *$//' old.lst | awk '{ printf "%s\r\n", $0 }'; } >saved.txt
    exits 0 macro1-diff saved.txt old.rim
}

test_a_bare_start_is_the_same_in_source_listing_and_tape() {
    printf 'bare\n100/\tcla\nstart\n' >bare.mac
    macro1 -w bare.mac
    exits 0 macro1-diff bare.mac bare.rim
    exits 0 macro1-diff bare.lst bare.rim
    macro1-dis -w bare.mac -o back.mac
    exits 0 macro1 back.mac
    contains err -Wstart-address
    cmp bare.rim back.rim
}

test_exact_lists_every_word() {
    two_builds
    exits 1 macro1-diff --exact old.rim new.rim
    equal "$(grep -c '^+ ' out)" 17
    lacks out moved
}

test_either_side_may_be_piped() {
    two_builds
    for kind in mac rim lst; do
        exits 0 macro1-diff - old.rim <old.$kind
        cat new.$kind | exits 1 macro1-diff old.mac /dev/stdin
        contains out '1 inserted word'
    done
    exits 2 macro1-diff - - <old.rim
}

test_a_side_may_be_several_sources() {
    printf 'names\nn=5\nstart\n' >names.mac
    printf 'one\n100/\tlaw n\nstart 100\n' >one.mac
    printf 'two\n100/\tlaw 5\nstart 100\n' >two.mac
    exits 0 macro1-diff names.mac one.mac vs two.mac
    exits 2 macro1-diff names.mac one.mac two.mac
    contains err "put 'vs' between"
}

test_a_patch_goes_on_the_new_side() {
    two_builds
    exits 1 macro1-diff old.mac --patch "$ROOT/examples/countdown-patch.mac"
    grep -q 'countdown-patch.mac:[0-9]*: go/ law 3' out
    contains out '+++ old.mac, patched'
    exits 2 macro1-diff old.lst --patch "$ROOT/examples/countdown-patch.mac"
    contains err 'is a listing'
}

test_trouble_has_status_2() {
    two_builds
    printf 'bad\n100/\tlac nowhere\nstart 100\n' >bad.mac
    exits 1 macro1 bad.mac
    head -c 400 old.rim >short.rim
    head -n 20 old.lst >short.lst
    cp old.rim tape.lst
    for bad in bad.mac bad.lst short.rim short.lst tape.lst missing.rim; do
        exits 2 macro1-diff old.rim $bad
        contains err $bad
        is_empty out
        exits 2 macro1-diff $bad $bad
    done
    exits 2 macro1-diff old.rim
}

# The recipes are those of the manual.
repository() {
    two_builds
    HOME=$PWD GIT_CONFIG_NOSYSTEM=1
    export HOME GIT_CONFIG_NOSYSTEM
    unset XDG_CONFIG_HOME GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    git init -q .
    git config user.name test
    git config user.email test@example.invalid
    cp old.rim game.rim
    cp old.stable game.lst
    git add game.rim game.lst
    git commit -q -m old
    cp new.rim game.rim
    cp new.stable game.lst
}

test_git_runs_it_as_an_external_diff() {
    repository
    printf '*.rim diff=pdp1\n*.lst diff=pdp1\n' >.gitattributes
    git config diff.pdp1.command macro1-diff
    exits 0 git diff
    contains out '+++ b/game.lst'
    contains out '--- a/game.rim'
    contains out 'b/game.lst:'
    equal "$(grep -c '^1 inserted word$' out)" 2
    exits 0 git show --ext-diff
    contains out '17 inserted words'
    git mv game.lst renamed.lst
    git add renamed.lst
    exits 0 git diff --cached -M20%
    contains out '+++ b/renamed.lst'
    contains out '1 inserted word'
    git mv renamed.lst ./-d.lst
    exits 0 git diff --cached -M20%
    contains out '+++ b/-d.lst'
}

test_git_runs_the_disassembler_as_a_textconv() {
    repository
    echo '*.rim diff=pdp1' >.gitattributes
    git config diff.pdp1.textconv 'macro1-dis --no-addresses'
    exits 0 git diff game.rim
    equal "$(grep -c '^+	' out)" 1
    contains out '+	nop'
}

test_the_ci_job_fails_when_the_listing_is_stale() {
    repository
    cp old.mac game.mac
    git show HEAD:game.lst | exits 0 macro1-diff - game.mac
    cp new.mac game.mac
    git show HEAD:game.lst | exits 1 macro1-diff - game.mac
}

# edited OLD-TEXT NEW-TEXT LINE...: a program of those lines, and the same with that edit and a nop
# before it, which moves every address by the one that the edit adds to a number.
edited() {
    from=$1 to=$2
    shift 2
    { printf 'edit\n100/\n'; printf '%b\n' "$@"; printf '\thlt\nx,\t0\nconstants\nstart 100\n'; } >old.mac
    sed "s/$from/$to/" old.mac | awk '{ print } NR == 2 { print "\tnop" }' >new.mac
    for name in old new; do
        macro1 --listing-format=stable --listing=$name.stable $name.mac
        macro1 $name.mac
    done
}

one_change_between() {
    for pair in "$@"; do
        exits 1 macro1-diff old.${pair%-*} new.${pair#*-}
        grep -q '^1 changed word, ' out || fail "$pair: $(cat old.mac out)"
    done
}

test_an_edited_number_is_never_movement() {
    both='mac-mac lst-lst stable-stable mac-lst stable-mac'
    for use in 'law n' 'law i n' 'n' 'lac (n' 'law (n' 'lac ((n' 'law m' 'load'; do
        edited n=103 n=104 n=103 'm=n' 'define load\n\tlaw n\n\tterm' "\t$use" '\tadd (5' '\tdac x' '\tcla'
        one_change_between $both rim-mac lst-rim
    done
    edited 'x, 102' 'x, 103' 'define set A,B\n\tlaw B+1\n\tdac A\n\tterm' '\tset x, 102' '\tcla'
    one_change_between $both
    edited 240103 240104 '\tjsp x' '\t240103' '\tcla'
    one_change_between $both rim-mac lst-rim
}

test_a_constant_that_parts_from_its_equal_is_a_change() {
    edited 'sub (240102' 'sub (240103' '\tsub (240102' '\tadd (240102' '\tadd (5'
    one_change_between mac-mac lst-lst stable-lst rim-mac
    contains out '1 changed word, 1 inserted word'
    contains out 'sub (240103'
}

test_a_tape_shows_some_constants_to_be_numbers() {
    for use in 'and (102' 'mul (102' 'lac (140102'; do
        edited 102 103 "\t$use" '\tadd (5' '\tdac x'
        one_change_between rim-rim
    done
}

test_a_symbol_for_an_address_still_follows() {
    edited none none '\tlaw y' '\tlac (y+1' '\tlaw (5' '\tlac ((5' '\tlaw .+1' 'y=x-1'
    for kind in mac lst stable; do
        exits 1 macro1-diff old.$kind new.$kind
        lacks out changed
    done
}

test_movement_is_followed_across_fields() {
    printf 'far\n100/\tjmp i (a\nconstants\n170100/\tcla\na,\tadd (5\n\tdac ~v\n\tjmp a\n' >old.mac
    printf 'constants\nvariables\nstart 100\n' >>old.mac
    awk '{ print } /cla/ { print "\tnop" }' old.mac >new.mac
    for name in old new; do
        macro1 --listing-format=stable --listing=$name.stable $name.mac
        macro1 $name.mac
    done
    for kind in mac rim lst stable; do
        exits 1 macro1-diff old.$kind new.$kind
        contains out '+ 170101 760000  nop'
        lacks out changed
    done
}

test_a_listing_may_be_in_upper_case() {
    two_builds
    for kind in lst stable; do
        tr a-z A-Z <old.$kind >upper.txt
        exits 0 macro1-diff upper.txt old.rim
    done
}

test_a_listing_quotes_only_the_beginning_of_a_long_text() {
    zeros=$(awk 'BEGIN { while (n++ < 900) printf "0" }')
    printf 'long\ndefine foo\n\tlaw %s\n\tlac (%s\n\tconstants\nterm\nt%s,\nrepeat 100,foo\n' \
        "$zeros" "$zeros" "$zeros" >long.mac
    printf 'x,\tlac y\nstart 4\n' | sed "s/^x/u$zeros/" | awk '/start/ { print "y,\t0" } 1' >>long.mac
    for format in classic stable; do
        macro1 -w -m -x --listing-format=$format long.mac
        [ "$(awk 'length > 200' long.lst | wc -l)" -le 6 ] || fail "$format: too many long lines"
        contains long.lst '0000...'
        exits 0 macro1-diff long.lst long.rim
    done
}

test_a_length_that_grows_is_a_change_even_where_it_could_be_an_address() {
    edited '^b,' '	7	b,' '\tlaw i b-a' '\tcla' 'a,\trepeat 102,0' 'b,\t1'
    one_change_between mac-mac lst-lst rim-stable
}

test_a_listing_is_as_good_as_a_source_with_includes_and_local_names() {
    printf 'once=5\nk,\t_k\n_k,\tonce\n' >once.mac
    printf 'draw,\tdap _ret\n\tlaw _tab\n_ret,\tjmp .\n_tab,\t{_ret + 1}\n' >draw.mac
    printf '%b\n' t 100/ 'go,\tlaw n' '#if defined(go)' '\tlaw draw_tab' '#else' '\tno Macro $' \
        '#endif' '\tjsp draw' '#include <once.mac>' '#include "draw.mac"' '#include <once.mac>' \
        '_end,\tlaw _end' n=103 'start go' >old.mac
    sed s/n=103/n=104/ old.mac | awk '{ print } /^go,/ { print "\tnop" }' >new.mac
    for name in old new; do
        macro1 -I. --listing-format=stable --listing=$name.stable $name.mac
        macro1 -I. $name.mac
    done
    rm once.mac draw.mac
    one_change_between lst-lst stable-stable lst-stable
    contains out '1 changed word, 1 inserted word'
    contains out ': go,'
}

test_between_tapes_a_new_variable_only_moves_the_others() {
    for uses in '\tadd \\x\n\tdac \\x' '\tdac \\x\n\tlac \\y\n\thlt\n\tdac \\z'; do
        for name in a m zz; do
            printf "t\n100/\n\tcla\n$uses\n\thlt\nvariables\nstart 100\n" >old.mac
            sed "s/cla/cla	dio \\\\$name/" old.mac >new.mac
            macro1 -w old.mac
            macro1 -w new.mac
            exits 1 macro1-diff old.rim new.rim
            grep -q '^1 inserted word$' out || fail "$(cat out)"
            exits 1 macro1-diff new.rim old.rim
            grep -q '^1 deleted word$' out || fail "$(cat out)"
        done
    done
}

run_tests
