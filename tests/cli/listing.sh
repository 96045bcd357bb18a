# Listings of programs in several files, and with local names. tests/unit/listing.c has the columns.
. tests/harness.sh

# The file c.mac is included twice, the first time from b.mac.
write_program() {
    printf '%s\n' title 100/ 'go, lac n' '#include "b.mac"' '_x, dac \_t' '#include "c.mac"' \
        '#if 0' '#include "gone.mac"' '#endif' 'n, two' variables 'start go' >a.mac
    printf '%s\n' '#include "c.mac"' 'two, dac \my_var' 'idx n' >b.mac
    printf 'law n' >c.mac
}

test_included_lines_stand_in_place_and_are_numbered_on() {
    write_program
    exits 0 macro1 a.mac -x
    tr -d '\f' <a.lst | sed '/^$/d; /Page [0-9]$/d; s/ *$//; s/^ *Cross/Cross/' >rows
    reads rows <<'END'
    1                   title
    2 00100             100/
    3 00100 200106      go, lac n
    4                   #include "b.mac"
    5                   #include "c.mac"
    6 00101 700106      law n
    7 00102 240107      two, dac \my_var
    8 00103 440106      idx n
    9 00104 240110      _x, dac \_t
   10                   #include "c.mac"
   11 00105 700106      law n
   12                   #if 0
   13                   #include "gone.mac"
   14                   #endif
   15 00106 000102      n, two
   16 00107             variables
      00110
   17       000100      start go
      Start address 00100
      No errors detected
Cross Reference
    1 A      3  go           17
    2 A      7  my_var
    3 A     15  n             3      6      8
    4 A      7  two          15
    5 A      9  two_t
    6 A      9  two_x
END
}

test_the_stable_listing_names_what_is_local_and_no_path() {
    write_program
    exits 0 macro1 "$PWD/a.mac" -o a.rim --listing=a.lst --listing-format=stable -x
    contains a.lst '00101 700106  | law n'
    contains a.lst "$(printf '00107         * \tmy_var')"
    contains a.lst "$(printf '00110         * \ttwo_t')"
    contains a.lst ' n: go two'
    contains a.lst ' two: n'
    lacks a.lst "$PWD"
}

test_a_listing_with_includes_is_the_program() {
    write_program
    for format in classic stable; do
        exits 0 macro1 a.mac --listing-format=$format
        exits 0 macro1-diff a.lst a.mac
    done
}

test_an_include_may_begin_or_end_any_of_several_files() {
    printf '%s\n' '#include "one.mac"' '#include "empty.mac"' 2 '#include "three.mac"' >a.mac
    printf '%s\n' 4 '#include "three.mac"' 'start 4' >b.mac
    echo 1 >one.mac
    echo '/ nothing' >empty.mac
    echo 3 >three.mac
    exits 0 macro1 -D n=5 a.mac b.mac -o a.rim --listing=a.lst --listing-format=stable
    sed -n 's/^0.... 00000\(.\)  | /\1=/p' a.lst | xargs >words
    echo '1=1 2=2 3=3 4=4 3=3' | reads words
}

run_tests
