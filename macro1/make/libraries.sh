#!/bin/sh
# Usage: libraries.sh sources SOURCES
#        libraries.sh build SOURCES FOLDER
# Debian has no libpng, cgif or jansson that is compiled for Windows, and cannot install all their
# headers for a second architecture. So the first form has apt unpack Debian's source packages in
# SOURCES. The second compiles them with CC and AR into static libraries in FOLDER, with files for
# pkg-config, and with their licences in FOLDER/notices.txt. Neither form needs root.
# shellcheck disable=SC2016,SC2086 # apt expands its own fields; CC is a command with arguments

set -eu

# Apt gets lists of its own, made from the places where this system gets its packages.
unpack_sources() {
    mkdir -p lists/partial cache
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' "Origin: $(dpkg-vendor --query Vendor)" | sort -u >sources.list
    [ -s sources.list ] || { echo "Apt knows of no packages; run 'apt-get update'." >&2 && exit 1; }
    set -- -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update
    apt-get "$@" source --only-source zlib libpng1.6 cgif jansson >log
    rm -rf lists cache
}

# library NAME SOURCE_FOLDER LIBS FLAGS FILE...: the headers are already in include/.
library() {
    name=$1 folder=$2 libs=$3 flags=$4
    shift 4
    $CC -O2 -w -Iinclude $flags -c "$@"
    $AR rcs "lib${name#lib}.a" ./*.o
    rm ./*.o
    printf '%s\n' "Name: $name" "Description: $name" 'Version: 0' 'Cflags: -I${pcfiledir}/include' \
        "Libs: -L\${pcfiledir} $libs" >"$name.pc"
    { printf '\n==== %s\n\n' "$name" && cat "$folder/debian/copyright"; } >>notices.txt
}

# Their own builds mostly probe for what a C11 compiler always has, and take far longer than this.
build_libraries() {
    zlib=$(echo "$1"/zlib-*/) png=$(echo "$1"/libpng1.6-*/)
    cgif=$(echo "$1"/cgif-*/) jansson=$(echo "$1"/jansson-*/)
    mkdir include
    cp "$zlib"/zlib.h "$zlib"/zconf.h "$png"/png.h "$png"/pngconf.h "$cgif"/inc/*.h \
        "$jansson"/src/jansson.h "$jansson"/android/jansson_config.h include
    cp "$png/scripts/pnglibconf.h.prebuilt" include/pnglibconf.h
    echo '#define HAVE_STDINT_H 1' >jansson_private_config.h
    library z "$zlib" -lz -DHAVE_UNISTD_H "$zlib"/*.c
    library libpng "$png" '-lpng -lz -lm' -DPNG_ARM_NEON_OPT=0 "$png"/png.c "$png"/png[egmprsw]*.c \
        "$png"/pngtrans.c
    library cgif "$cgif" -lcgif '' "$cgif"/src/*.c
    library jansson "$jansson" -ljansson '-I. -DHAVE_STDINT_H -DHAVE_UNISTD_H' "$jansson"/src/*.c
}

folder=${3:-$2}
rm -rf "$folder"
mkdir -p "$folder"
sources=$(cd "$2" && pwd)
cd "$folder"
if [ "$1" = sources ]; then unpack_sources; else build_libraries "$sources"; fi
touch ./done
