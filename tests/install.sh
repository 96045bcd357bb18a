# make check-install: each way to get the project gives a working copy outside the checkout. The
# clone holds what is committed; the archive and the package hold the files as they are now.
. tests/harness.sh

# Our own build must not be what the tests find, nor its settings reach the builds made here.
PATH=${PATH#"$BUILD/bin:$BUILD/tools:"}
unset BUILD MAKEFLAGS MAKELEVEL MFLAGS

build() {
    "${MAKE:-make}" -s -j 2 "$@"
}

files_under() {
    (cd "$1" && find . ! -type d | sort)
}

# works_in PREFIX [LEFT_OUT]: assembles and runs the examples that are installed there.
works_in() {
    cp "$1"/share/doc/macro1/examples/*.mac .
    # The game needs its own folder and the library.
    "$1/bin/macro1" "$1/share/doc/macro1/examples/duel/duel.mac" -o duel.rim --no-listing
    "$1/bin/macro1" greeting.mac
    exits 0 "$1/bin/macro1-sim" greeting.rim
    contains out "Hello, I am a PDP-1."
    for main in "$ROOT"/macro1/macro1*.c; do
        name=$(basename "$main" .c)
        [ "$name" != "${2-}" ] || continue
        exits 0 "$1/bin/$name" --version
        equal "$(bash -c '. "$0" && complete -p' "$1/share/bash-completion/completions/$name")" \
            "complete -o default -F _macro1_complete $name"
    done
}

documented_in() {
    ls "$1/share/doc/macro1/README" "$1"/share/man/man5/macro1-language.5*
    for program in "$1"/bin/*; do
        ls "$1/share/man/man1/${program##*/}".1*
    done
}

plays_in() {
    "$1/bin/macro1-play" greeting.mac -o page.html
    contains page.html '"arguments":["--","greeting.mac"]'
    for notice in page.html "$1/share/macro1/player-notices.txt"; do
        contains "$notice" "Marijn Haverbeke"
        contains "$notice" wasi-libc
    done
}

draws_in() {
    "$1/bin/macro1-sim" minskytron.mac --for 0.3s --png still.png --gif moving.gif
    equal "$(head -c 4 still.png | tail -c 3) $(head -c 6 moving.gif)" "PNG GIF89a"
}

test_a_clone_shows_its_demo_installs_and_uninstalls() {
    git clone -q "file://$ROOT" clone
    exits 0 "${MAKE:-make}" -C clone demo
    lacks out -Wall
    contains out "Built build/bin/macro1"
    for made in rim lst gif png wav; do
        contains out build/demo/duel.$made
        test -s clone/build/demo/duel.$made
    done
    touch clone/macro1/macro1.c
    exits 0 "${MAKE:-make}" -C clone V=1
    contains out -Wall
    build -C clone install PREFIX="$PWD/my tools"
    equal "$(git -C clone status --porcelain --ignored)" '!! build/'

    build -C clone install PREFIX=/opt/pdp1 DESTDIR="$PWD/stage" CC=false # nothing is rebuilt
    files_under "my tools" >installed
    files_under stage/opt/pdp1 | reads installed
    touch stage/opt/pdp1/bin/another
    build -C clone uninstall PREFIX=/opt/pdp1 DESTDIR="$PWD/stage"
    equal "$(files_under stage)" ./opt/pdp1/bin/another
    test ! -d stage/opt/pdp1/share/doc/macro1

    rm -rf clone
    works_in "$PWD/my tools"
    draws_in "$PWD/my tools"
    documented_in "$PWD/my tools"
}

# The PiDP-1's installer leaves a link to its own macro1.
test_another_macro1_is_kept_and_put_back() {
    mkdir -p prefix/bin prefix/share/man/man1
    echo theirs | tee their-macro1 >prefix/share/man/man1/macro1.1
    ln -s "$PWD/their-macro1" prefix/bin/macro1
    files_under prefix >before
    set -- -C "$ROOT" BUILD="$PWD/made" CFLAGS=-O0 PREFIX="$PWD/prefix"
    exits 0 build "$@" install
    contains out "kept as $PWD/prefix/bin/macro1.simh"
    exits 0 build "$@" install
    lacks out "kept as"
    equal "$(cat prefix/bin/macro1.simh)" theirs
    works_in "$PWD/prefix"
    for time in first second; do
        build "$@" uninstall
        files_under prefix | reads before
        equal "$(cat prefix/bin/macro1 prefix/share/man/man1/macro1.1 | uniq)" theirs
        test -L prefix/bin/macro1
    done
}

test_the_archive_builds_without_flex_bison_libpng_or_cgif() {
    build -C "$ROOT" dist BUILD="$PWD/made"
    tar -xzf made/macro1-*.tar.gz
    mv macro1-* source
    set -- -C source all install PREFIX="$PWD/prefix" CFLAGS=-O0 WERROR=-Werror FLEX=false BISON=false \
        WASM_CC=false NODE=false NPM=false
    mkdir no-libraries
    exits 0 env PKG_CONFIG_LIBDIR="$PWD/no-libraries" PKG_CONFIG_PATH= "${MAKE:-make}" -s -j 2 "$@"
    contains err "Building without libpng"
    contains err "Building without jansson"
    works_in "$PWD/prefix" macro1-lsp
    plays_in "$PWD/prefix"
    exits 2 prefix/bin/macro1-sim minskytron.mac --png still.png
    contains err "libpng was missing"
    exits 2 prefix/bin/macro1-sim minskytron.mac --gif moving.gif
    contains err "cgif was missing"
    test ! -e still.png
    test ! -e moving.gif

    # Once the libraries are there, make notices.
    build "$@"
    works_in "$PWD/prefix"
    draws_in "$PWD/prefix"

    # It notices a new version number too.
    build "$@" VERSION=9.8.7
    exits 0 prefix/bin/macro1 --version
    contains out 9.8.7

    # An edited grammar is never passed over for the code that was shipped.
    echo >>source/lib/syntax/parse.y
    touch -t 200001010000 source/build/gen/parse.c
    exits 2 build "$@"
    contains err parse.c
}

test_the_package_passes_lintian_and_works_where_it_is_unpacked() {
    build -C "$ROOT" deb BUILD="$PWD/made"
    dpkg-deb --field made/macro1_*.deb Depends >depends
    contains depends libpng
    contains depends libcgif
    lintian --display-info --fail-on error,warning,info made/macro1_*.deb
    dpkg-deb --raw-extract made/macro1_*.deb root
    rm -rf made
    (cd root && md5sum --quiet -c DEBIAN/md5sums)
    works_in "$PWD/root/usr"
    draws_in "$PWD/root/usr"
    plays_in "$PWD/root/usr"
    documented_in "$PWD/root/usr"
}

run_tests
