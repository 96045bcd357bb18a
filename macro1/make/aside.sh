#!/bin/sh
# Usage: aside.sh install|uninstall FILE
# The older assembler is also called macro1, and the PiDP-1's installer puts it in /usr/local/bin.
# Before `make install` writes FILE, this moves any such file aside. For `make uninstall` it removes
# FILE only if that is ours, and puts the other back.

set -eu
file=$2
case $file in
*.1) aside=${file%.1}.simh.1 ;;
*) aside=$file.simh ;;
esac

exists() {
    [ -e "$1" ] || [ -L "$1" ]
}

# Both our program and its manual page name macro1-warnings(7).
is_foreign() {
    exists "$1" && ! grep -q macro1-warnings "$1" 2>/dev/null
}

if [ "$1" = install ] && is_foreign "$file"; then
    if exists "$aside"; then
        count=1
        while exists "$aside.$count"; do count=$((count + 1)); done
        mv "$aside" "$aside.$count"
    fi
    mv "$file" "$aside"
    echo "$file was another macro1's. It is kept as $aside, and 'make uninstall' puts it back."
elif [ "$1" = uninstall ] && ! is_foreign "$file"; then
    rm -f "$file"
    if exists "$aside"; then
        mv "$aside" "$file"
        echo "The earlier $file is back in its place."
    fi
fi
