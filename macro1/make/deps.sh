#!/bin/sh
# Usage: deps.sh [GOAL...]
# Installs, with apt or Homebrew, whatever is missing to build and test the project, and nothing
# else. Goals such as lint, player, html and zip add their own tools, as do .ci/run's clang and
# 32bit. Nothing is ever removed.
# shellcheck disable=SC2086 # lists of packages, and commands with arguments

set -u
goals=" $* "

has() {
    command -v "$1" >/dev/null 2>&1
}

# wants GOAL...: whether any of them was given.
wants() {
    for goal; do
        case $goals in *" $goal "*) return 0 ;; esac
    done
    return 1
}

# links FLAGS COMPILER...: whether the compiler makes a program with those flags.
links() {
    flags=$1
    shift
    printf '#include <errno.h>\nint main(void) { return errno; }\n' |
        "$@" $flags -x c - -o "$scratch/trial"
}

# Apple's clang cannot, and Homebrew keeps its own off the PATH.
links_wasm() {
    if [ "$manager" = brew ]; then clang=$(brew --prefix llvm)/bin/clang; else clang=clang; fi
    links '' ${WASM_CC:-$clang --target=wasm32-wasi}
}

has_library() {
    ${PKG_CONFIG:-pkg-config} --exists "$1"
}

has_new_bison() {
    ${BISON:-bison} --version | awk 'NR == 1 { split($NF, v, "."); ok = v[1] * 100 + v[2] >= 306 }
        END { exit !ok }'
}

# need APT_PACKAGES HOMEBREW_FORMULA TEST...: "-" is no formula.
need() {
    if [ "$manager" = brew ]; then package=$2; else package=$1; fi
    shift 2
    "$@" >/dev/null 2>&1 || [ "$package" = - ] || missing="$missing $package"
}

# need_for GOALS APT_PACKAGES HOMEBREW_FORMULA TEST...: the same, if any of those goals was given.
need_for() {
    if wants $1; then shift && need "$@"; fi
}

find_missing() {
    missing=
    need make make has make
    need 'gcc libc6-dev' gcc links '' ${CC:-cc}
    need pkg-config pkgconf has ${PKG_CONFIG:-pkg-config}
    if [ ! -d lib/syntax/generated ]; then
        need flex flex has ${FLEX:-flex}
        need bison bison has_new_bison
    fi
    need libpng-dev libpng has_library libpng
    need libcgif-dev cgif has_library cgif
    need libjansson-dev jansson has_library jansson
    need check check has_library check
    need simh open-simh has pdp1
    need git git has git

    # The goals that build the player, unless the archive has brought it.
    player='player play dist deb zip check-install check-windows check-player bench-player'
    [ ! -d macro1/web/built ] || player=
    windows='windows zip check-windows' editor='extension check-editor'
    need_for lint clang-format clang-format has clang-format
    need_for lint clang-tidy - has clang-tidy
    need_for lint mingw-w64-x86-64-dev - test -d /usr/x86_64-w64-mingw32/include
    need_for 'lint html zip check-windows' mandoc mandoc has mandoc
    need_for "deb check-install $windows arm64 check-arm64" dpkg-dev - has dpkg-shlibdeps
    need_for check-workflow shellcheck shellcheck has shellcheck
    need_for check-workflow - actionlint has actionlint
    need_for check-install lintian - has lintian
    need_for "$player" 'clang lld wasi-libc libclang-rt-dev-wasm32' \
        'llvm lld wasi-libc wasi-runtimes' links_wasm
    need_for "$player check-player bench-player lint-player $editor lint-extension" npm node has npm
    need_for 'check-player bench-player' chromium - has "${CHROMIUM:-chromium}"
    need_for check-editor neovim neovim has nvim
    need_for clang clang - has clang
    need_for "$windows" gcc-mingw-w64-x86-64-win32 - has x86_64-w64-mingw32-gcc
    need_for "$windows $editor" zip - has zip
    need_for check-windows 'wine wine64' - has wine
    need_for 'check-windows check-editor' unzip - has unzip
    need_for 'arm64 check-arm64' 'gcc-aarch64-linux-gnu libc6-dev-arm64-cross' - \
        links '' aarch64-linux-gnu-gcc
    need_for check-arm64 qemu-user - has qemu-aarch64
    if wants 32bit && [ "$(uname -m)" = x86_64 ]; then
        # The plain gcc-multilib would conflict with every cross compiler for Linux.
        need "gcc-$(gcc -dumpversion)-multilib linux-libc-dev:i386" - links -m32 gcc
        need 'check:i386 libsubunit-dev:i386' - links '-m32 -lcheck_pic -lsubunit' gcc
        need libjansson-dev:i386 - links '-m32 -ljansson' gcc
        need 'libpng16-16:i386 libcgif0:i386' - links '-m32 -l:libpng16.so.16 -l:libcgif.so.0' gcc
    fi
}

run() {
    echo "+ $*"
    "$@"
}

install_with_apt() {
    as_root=
    if [ "$(id -u)" != 0 ]; then
        has sudo || {
            echo "There is no sudo here. As root, run: apt-get install$missing" >&2
            exit 1
        }
        as_root=sudo
    fi
    case $missing in
    *:i386*) run $as_root dpkg --add-architecture i386 ;;
    esac
    # One unreachable source fails the update, though the others may have all that we need.
    run $as_root apt-get -q update
    if ! apt-cache show libcgif-dev >/dev/null 2>&1; then
        missing=$(echo "$missing" | sed 's/ libcgif-dev//')
    fi
    [ -z "$missing" ] || run $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -q -y --no-remove --no-install-recommends -o DPkg::Lock::Timeout=300 install $missing
    case $missing in
    *simh*) echo "Note: simh brings an older /usr/bin/macro1. Ours is build/bin/macro1." ;;
    esac
}

install_with_brew() {
    run brew install $missing
    has_new_bison >/dev/null 2>&1 || BISON=$(brew --prefix bison)/bin/bison
}

scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
manager=
if has apt-get; then manager=apt; elif has brew; then manager=brew; fi

# Debian has no actionlint, but conda-forge has.
if wants check-workflow && [ "$manager" != brew ] && ! has actionlint &&
    [ ! -x build/actionlint/bin/actionlint ]; then
    run micromamba create -q -y -p "$PWD/build/actionlint" -c conda-forge actionlint || {
        echo "Still missing: actionlint. Put it on the PATH, or micromamba to install it." >&2
        exit 1
    }
fi

find_missing
if [ -z "$missing" ]; then
    echo "Nothing is missing."
    exit 0
fi
if [ -n "$manager" ]; then
    echo "About to install with $manager:$missing"
    "install_with_$manager"
    find_missing
else
    echo "There is neither apt nor Homebrew here to install with." >&2
fi
case $missing in
'') ;;
' libcgif-dev') echo "Going on without cgif, which only GIFs need." ;; # older systems lack it
*)
    echo "Still missing:$missing" >&2
    exit 1
    ;;
esac
