# make deps, on a pretended system: its PATH holds only small scripts that stand for the tools, and
# its package managers make more of them.
. tests/harness.sh

# tool NAME [BODY]
tool() {
    printf '#!/bin/sh\n%s\n' "${2:-}" >"bin/$1"
    chmod +x "bin/$1"
}

# A system that has everything but a package manager.
system() {
    mkdir bin libraries
    for real in awk sed mktemp rm env touch cp; do
        ln -s "$(command -v $real)" bin/
    done
    for name in make cc flex pdp1 git; do tool $name; done
    tool bison 'echo "bison (GNU Bison) 3.8.2"'
    tool pkg-config 'test -f "libraries/$2"'
    tool id 'echo 0'
    touch libraries/libpng libraries/cgif libraries/jansson libraries/check calls
}

installer='echo "${0##*/} $*" >>calls
for package; do
    case $package in
    *simh) cp bin/cc bin/pdp1 ;;
    libcgif-dev | cgif) touch libraries/cgif ;;
    esac
done'

with_apt() {
    tool apt-get "$installer"
    tool apt-cache
}

deps() {
    (unset CC FLEX BISON PKG_CONFIG && PATH=$PWD/bin /bin/sh "$ROOT/macro1/make/deps.sh" "$@")
}

test_a_complete_system_is_left_alone() {
    system
    with_apt
    exits 0 deps
    contains out "Nothing is missing."
    is_empty calls
}

test_only_what_is_missing_is_announced_and_installed() {
    system
    with_apt
    rm bin/pdp1 libraries/cgif
    exits 0 deps
    equal "$(sed 1q out)" "About to install with apt: libcgif-dev simh"
    equal "$(sed -n 's/.* install //p' calls)" "libcgif-dev simh"
    lacks out sudo
}

test_the_tests_need_git() {
    system
    with_apt
    rm bin/git
    exits 1 deps deps check
    equal "$(sed -n 's/.* install //p' calls)" git
}

test_a_goal_may_need_more() {
    system
    with_apt
    player='clang lld wasi-libc libclang-rt-dev-wasm32 npm'
    for case in "deb:dpkg-dev $player" "play:$player" "check-player:$player chromium" \
        lint-player:npm lint-extension:npm; do
        : >calls
        exits 1 deps deps "${case%:*}"
        equal "$(sed -n 's/.* install //p' calls)" "${case#*:}"
    done
}

test_an_archive_plays_without_the_tools_of_the_player() {
    system
    with_apt
    mkdir -p macro1/web/built
    exits 0 deps deps play
    is_empty calls
}

test_a_user_goes_through_sudo_or_is_told_what_to_ask_for() {
    system
    with_apt
    rm bin/pdp1
    tool id 'echo 1000'
    exits 1 deps
    contains err "As root, run: apt-get install simh"
    is_empty calls
    tool sudo 'echo sudo >>calls; exec "$@"'
    exits 0 deps
    equal "$(grep -c '^sudo' calls)" 2
}

test_homebrew_has_its_own_names() {
    system
    tool brew "$installer"
    rm bin/pdp1 libraries/cgif
    exits 0 deps
    echo "brew install cgif open-simh" | reads calls
}

test_a_system_too_old_for_cgif_gets_the_rest() {
    system
    with_apt
    tool apt-cache 'exit 100'
    rm bin/pdp1 libraries/cgif
    exits 0 deps
    equal "$(sed -n 's/.* install //p' calls)" simh
    contains out "without cgif"
}

test_what_could_not_be_installed_is_named() {
    system
    tool bison 'echo "bison (GNU Bison) 2.3"'
    exits 1 deps
    contains err "neither apt nor Homebrew"
    with_apt
    exits 1 deps
    contains err "Still missing: bison"
}

run_tests
