# For the tests of sources whose tabs an editor has saved as spaces.

# warnings_in FILE: the line and name of each warning among the messages in the file.
warnings_in() {
    sed -n 's/^[^ ]*:\([0-9]*\):[0-9]*: warning: .*\[-W\(.*\)\]$/\1 \2/p' "$1" | sort -u
}

# check_expanded FILE...: assembles a program with its tabs, and then with spaces for several widths
# of tab. If the tape stays the same, no warning may be added. If it changes, the messages must
# change too, and the variable `changed` counts it. A program that needs another is passed over.
check_expanded() {
    macro1 "$@" -o tabs.rim --no-listing 2>err || return 0
    warnings_in err >with-tabs
    for width in 8 4 3 2; do
        copies=
        for file in "$@"; do
            expand -t $width "$file" >"spaces-${file##*/}"
            copies="$copies spaces-${file##*/}"
        done
        macro1 $copies -o spaces.rim --no-listing 2>err || continue
        warnings_in err >with-spaces
        if cmp -s tabs.rim spaces.rim; then
            comm -13 with-tabs with-spaces >added
            is_empty added
        else
            changed=$((changed + 1))
            ! cmp -s with-tabs with-spaces || fail "$* changes in silence at width $width"
        fi
    done
}
