# No two headers declare one name, so any of them can be used together.
. tests/harness.sh

# compiles [LINE]: all the headers of the library and the commands in one file, and then the line.
compiles() {
    for header in "$ROOT"/lib/*.h "$ROOT"/lib/*/*.h "$ROOT"/macro1/*.h "$ROOT"/macro1/macro1*/*.h; do
        printf '#include "%s"\n' "$header"
    done >all.c
    printf '%s\n' "${1-}" >>all.c
    ${CC:-cc} -std=c11 -D_XOPEN_SOURCE=700 -Werror -fsyntax-only -I"$ROOT/lib" -I"$ROOT/macro1" \
        -I"$BUILD/gen" all.c
}

test_all_headers_compile_in_one_file() {
    exits 0 compiles
    exits 1 compiles 'typedef struct { int other; } M1Value;'
}

run_tests
