#!/bin/sh
# Usage: probe.sh FILE
# Finds out by trial what this compiler and system can do, and writes it to FILE for make. Every
# object depends on FILE, so it is touched only when the tools, the flags or the libraries changed.
# The environment holds CC, AR, CPPFLAGS, CFLAGS, LDFLAGS, PKG_CONFIG and PICTURES.
# shellcheck disable=SC2086 # the flags are lists of words

set -u
file=$1

found=
for library in $PICTURES; do
    if $PKG_CONFIG --exists "$library" 2>/dev/null; then found="$found $library"; fi
done
key="# $CC $CPPFLAGS $CFLAGS $LDFLAGS,$found, $(cksum <"$0")"
if [ -f "$file" ] && [ "$(sed 1q "$file")" = "$key" ]; then
    exit 0
fi

work=$file.$$
mkdir -p "$work" || exit 2
trap 'rm -rf "$work"' EXIT
echo 'int part(void); int main(void) { return part(); }' >"$work/main.c"

# builds HEADER EXPRESSION COMPILE_FLAGS LINK_FLAGS: whether a program is made without a word of
# complaint. It goes through an archive as ours do, since not every ar can index what -flto makes.
builds() {
    printf '#include <%s>\nint part(void) { return !(%s); }\n' "$1" "$2" >"$work/part.c"
    rm -f "$work/part.a"
    {
        $CC $CPPFLAGS $CFLAGS $3 -c -o "$work/part.o" "$work/part.c" &&
            $CC $CPPFLAGS $CFLAGS $3 -c -o "$work/main.o" "$work/main.c" &&
            $AR rcs "$work/part.a" "$work/part.o" &&
            $CC $CFLAGS $3 $LDFLAGS -o "$work/trial" "$work/main.o" "$work/part.a" $4
    } >"$work/log" 2>&1 && [ ! -s "$work/log" ]
}

# first_that_runs FLAG...: prints the first flag with which a program can be made and run.
first_that_runs() {
    for flag; do
        case $flag in
        -static*) builds stdlib.h 'getenv("PATH")' '' "$flag" ;;
        *) builds stdlib.h 'getenv("PATH")' "$flag" '' ;;
        esac && ("$work/trial" || exit) >/dev/null 2>&1 && echo "$flag" && return
    done
}

# picture_library NAME MACRO HEADER EXPRESSION KIND
picture_library() {
    case "$found " in
    *" $1 "*)
        flags=$($PKG_CONFIG --cflags "$1" | sed 's/^/ /; s/ -I/ -isystem /g')
        libs=$($PKG_CONFIG --libs "$1")
        if builds "$3" "$4" "$flags" "$libs"; then
            echo "PICTURE_CPPFLAGS += -D$2 $flags"
            echo "PICTURE_LIBS += $libs"
            return
        fi
        ;;
    esac
    echo "Building without $1, so macro1-sim will not write $5. 'make deps' installs it." >&2
}

{
    printf '%s\n' "$key"
    picture_library libpng M1_HAVE_PNG png.h 'png_access_version_number()' PNG
    picture_library cgif M1_HAVE_CGIF cgif.h \
        'cgif_newgif(&(CGIF_Config){.width = CGIF_FRAME_ATTR_HAS_SET_TRANS})' GIF
    case "$CFLAGS $LDFLAGS" in
    *-fsanitize* | *--coverage*) ;; # these need the shared C library, and gain nothing from speed
    *) ;;
    esac
} >"$work/new" && mv "$work/new" "$file"
