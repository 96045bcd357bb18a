#!/bin/sh
# Usage: probe.sh FILE
# Finds out by trial what this compiler and system can do, and writes it to FILE for make. Every
# object depends on FILE, so it is touched only when the version, the tools, the flags or the
# libraries changed.
# The environment holds VERSION, CC, CPPFLAGS, CFLAGS, LDFLAGS, PKG_CONFIG and PICTURES.
# shellcheck disable=SC2086 # the flags are lists of words

set -u
file=$1

found=
for library in $PICTURES jansson; do
    if $PKG_CONFIG --exists "$library" 2>/dev/null; then found="$found $library"; fi
done
key="# $VERSION $CC $CPPFLAGS $CFLAGS $LDFLAGS,$found, $(cksum <"$0")"
if [ -f "$file" ] && [ "$(sed 1q "$file")" = "$key" ]; then
    exit 0
fi

work=$file.$$
mkdir -p "$work" || exit 2
trap 'rm -rf "$work"' EXIT

# builds HEADER EXPRESSION FLAGS: whether a program that returns the expression can be made.
builds() {
    printf '#include <%s>\nint main(void) { return %s; }\n' "$1" "$2" >"$work/trial.c"
    $CC $CPPFLAGS $CFLAGS $LDFLAGS -o "$work/trial" "$work/trial.c" $3 >/dev/null 2>&1
}

# The first of the two keeps addresses random. Some systems link either and then cannot run it.
static_linking() {
    case "$CFLAGS $LDFLAGS" in
    *-fsanitize*) return ;; # the sanitizers replace parts of the shared C library
    esac
    for flag in -static-pie -static; do
        if builds stdlib.h '!getenv("PATH")' $flag && ("$work/trial" || exit) 2>/dev/null; then
            echo "STATIC ?= $flag"
            return
        fi
    done
}

# The flags that optimize several objects together, and make one ordinary object of them.
link_time_optimization() {
    case "$CFLAGS" in
    *-fsanitize* | *--coverage* | *-O0*) return ;;
    esac
    echo 'int main(void) { return 0; }' >"$work/trial.c"
    for flags in '-flto -flto-partition=one -flinker-output=nolto-rel' -flto; do
        if { $CC $CPPFLAGS $CFLAGS -flto -c -o "$work/part.o" "$work/trial.c" &&
            $CC $CFLAGS $flags -r -nostdlib -o "$work/whole.o" "$work/part.o" &&
            $CC $CFLAGS $LDFLAGS -fno-lto -o "$work/trial" "$work/whole.o"; } >/dev/null 2>&1; then
            echo "LTO ?= $flags -r -nostdlib"
            return
        fi
    done
}

# has_library NAME HEADER EXPRESSION: if so, it sets flags and libs.
has_library() {
    case "$found " in
    *" $1 "*)
        flags=$($PKG_CONFIG --cflags "$1" | sed 's/^/ /; s/ -I/ -isystem /g')
        libs=$($PKG_CONFIG --libs "$1")
        builds "$2" "$3" "$flags $libs"
        ;;
    *) false ;;
    esac
}

# picture_library NAME MACRO HEADER EXPRESSION KIND
picture_library() {
    if has_library "$1" "$3" "$4"; then
        echo "PICTURE_CPPFLAGS += -D$2 $flags"
        echo "PICTURE_LIBS += $libs"
    else
        echo "Building without $1, so macro1-sim will not write $5. 'make deps' installs it." >&2
    fi
}

json_library() {
    if has_library jansson jansson.h '!json_sprintf("0")'; then
        echo "JSON_CPPFLAGS = $flags"
        echo "JSON_LIBS = $libs"
    else
        echo "LEFT_OUT += macro1-lsp"
        echo "Building without jansson, so there will be no macro1-lsp. 'make deps' installs it." >&2
    fi
}

{
    printf '%s\n' "$key"
    picture_library libpng M1_HAVE_PNG png.h '!png_access_version_number()' PNG
    picture_library cgif M1_HAVE_CGIF cgif.h \
        '!cgif_newgif(&(CGIF_Config){.width = CGIF_FRAME_ATTR_HAS_SET_TRANS})' GIF
    json_library
    if builds dlfcn.h '!dlopen(0, RTLD_LAZY)' -ldl; then echo "DLOPEN_LIBS = -ldl"; fi
    if builds windows.h '!GetVersion()' ''; then printf 'SYSTEM = windows\nEXE = .exe\n'; fi
    static_linking
    link_time_optimization
} >"$work/new" && mv "$work/new" "$file"
