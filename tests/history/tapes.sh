# macro1-tape and macro1-link on the published tapes. The figures for each tape were recorded with a
# separate reader.
. tests/harness.sh

# Name, format, blocks, words, start, digest of the image, and what lies behind the start word.
sound_tapes() {
    cat <<'END'
autorestart.bin               macro    2    18 0000 94428276b5cf8f54 nothing
ddt.rim                       read-in  -  1086 6000 8fd894dd06e348a2 nothing
dpys5.rim                     block    8   309 0010 449ef8b0ab95cf16 nothing
et.rim                        macro   23  1329 0622 2d080c9649ca0012 8 punched frame
hyperspace85.bin              macro   13   200 0000 0813dfa65761b6c4 a table of symbols at frame 1261
icss_1_3.rim                  block   33  1848 0004 8bb5d2257e30e5dd nothing
lisp.rim                      read-in  -  1846 2351 0de8f8774291b156 3 punched frame
lunar_lander.rim              block   51  3110 0004 af4afb4a533f58c2 nothing
macro-1963.bin                macro   48  2478 1417 d8cd905b1e447690 25 punched frame
mapes.rim                     block    2    46 0100 272097ee19a11370 nothing
munch.rim                     read-in  -     7 1000 fa5f84b667cf9902 nothing
ribbon.bin                    macro    6   326 0100 ddde6cf2d269651c nothing
snowflake.bin                 macro   10   507 0100 1089ae7bfd2fcb42 7 punched frame
spacewar2b.bin                macro   39  2297 0004 d28dcbd3486e03a7 a program at frame 7872
spacewar3.1.bin               macro   47  2510 0004 0cb24468a30e7390 8 punched frame
spacewar4.2a.bin              macro   44  2364 0004 c8262c1d4df8dd82 1 punched frame
spacewar48.rim                block   46  2449 0004 40e600871e3cc0b8 nothing
spacewar_dual_screen_4_4g.rim block   49  2576 0004 19fe7464a22e0960 nothing
spacewar_simh.rim             block   46  2516 0004 b23ca0d6e6ffc431 nothing
sw41f.rim                     block   44  2474 0004 1f2ac5c34dd42681 nothing
END
}

test_info_and_dump_on_each_sound_tape() {
    sound_tapes | while read -r name format blocks words start image behind; do
        exits 0 macro1-tape info "$PDP1_CORPUS/$name"
        is_empty err
        sed '/^$/q' out >first
        contains first "format:    $format "
        [ "$blocks" = - ] || contains first "blocks:    $blocks; no bad checksum"
        contains first "words:     $words,"
        contains first "start:     $start,"
        contains first "behind it: $behind"
        equal "$(macro1-tape dump -w "$PDP1_CORPUS/$name" | digest)" "$image"
    done
}

test_each_sound_tape_keeps_its_image_in_each_format() {
    sound_tapes | while read -r name format blocks words start image behind; do
        for format in block read-in macro; do
            macro1-tape convert -w --format=$format "$PDP1_CORPUS/$name" -o new.rim
            equal "$(macro1-tape dump new.rim | digest)" "$image"
        done
    done
}

test_a_tape_with_no_start_word() {
    exits 1 macro1-tape info "$PDP1_CORPUS/spacewar2b_nostart.rim"
    contains err "frame 7855: error: the tape is truncated"
    contains out "title:     spacewar 2b 2 apr 62"
    contains out "blocks:    39; no bad checksum"
    exits 1 macro1-tape convert --salvage --start=4 --format=macro \
        "$PDP1_CORPUS/spacewar2b_nostart.rim" -o whole.rim
    equal "$(macro1-tape dump whole.rim | digest)" d28dcbd3486e03a7
}

# Each word of these images is what SIMH has on reaching the start address.
test_tapes_with_loaders_of_their_own() {
    exits 0 macro1-tape info "$PDP1_CORPUS/BLINKY-1.rim"
    contains out "its own, at 7742"
    equal "$(macro1-tape dump "$PDP1_CORPUS/BLINKY-1.rim" | digest)" 4c0b62a1d6d18e4c
    equal "$(macro1-tape dump "$PDP1_CORPUS/symgen.rim" | digest)" af179f35600cc756
}

test_source_tapes() {
    while read -r name title; do
        exits 0 macro1-tape info "$PDP1_CORPUS/$name"
        contains out "a FIO-DEC source tape"
        contains out "title:     $title"
        macro1-tape to-text "$PDP1_CORPUS/$name" >text
        macro1-tape from-text text -o - | macro1-tape to-text - | cmp - text
    done <<'END'
divide.pt divide subroutine 8 november 1962
lisp-defs.pt (rplacd (quote zerop)
ribbon_source.bin RIBBON III 1.1 --- 12 Nov 1984 by jmg
END
    cp "$PDP1_CORPUS/ribbon_source.bin" .
    macro1 ribbon_source.bin
    equal "$(macro1-tape dump ribbon_source.rim | digest)" ddde6cf2d269651c
}

# linked DIGEST ARGUMENT...: with the files named as in the corpus.
linked() {
    image=$1
    shift
    (cd "$PDP1_CORPUS" && macro1-link "$@" -o -) >out.rim
    equal "$(macro1-tape dump out.rim | digest)" "$image"
}

test_spacewar_2b_takes_its_patches() {
    linked 3db2b35b5cb962dd spacewar2b.bin --patch hyperspace85.bin
    linked 3db2b35b5cb962dd spacewar2b.bin --symbols macro_fiodec.txt --patch hyperspace85.txt
    linked a81ca26088d845e5 spacewar2b.bin --patch hyperspace85.bin --patch autorestart.bin 2>err
    contains err "two patches write 5544"
}

test_macros_symbol_punch_names_a_place() {
    printf 'p\nhyp/\tjmp hq1\nstart\n' >p.mac
    macro1-link -w "$PDP1_CORPUS/spacewar2b.bin" --symbols "$PDP1_CORPUS/hyperspace85.bin" \
        --patch p.mac --patch-only -o p.rim
    macro1-tape dump p.rim >out
    printf '5240 605570\nstart 0004\n' | reads out
}

run_tests
