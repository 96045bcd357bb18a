#!/bin/sh
# Usage: coverage.sh FOLDER
# Prints the line coverage of lib/ from the counts that gcov left under FOLDER. A line of a header
# counts once, and is covered if it ran in any file. GCOV may be "llvm-cov gcov".

set -eu
# shellcheck disable=SC2086 # GCOV may have an argument
find "$1" -name '*.gcno' -exec ${GCOV:-gcov} --stdout {} + 2>/dev/null | awk -F : '
    $2 + 0 == 0 && $3 == "Source" { file = $4 }
    file ~ /^lib\// && $2 + 0 > 0 && $1 ~ /^ *([0-9]+\*?|#+|=+)$/ {
        line = file SUBSEP ($2 + 0)
        if (!(line in seen)) { seen[line] = 1; lines[file]++; all_lines++ }
        if ($1 + 0 > 0 && !(line in ran)) { ran[line] = 1; covered[file]++; all_covered++ }
    }
    END {
        if (!all_lines) { print "gcov gave no counts for lib/" | "cat >&2"; exit 2 }
        row = "%-32s %5d of %5d lines %5.1f%%\n"
        for (file in lines) {
            printf row, file, covered[file], lines[file], 100 * covered[file] / lines[file] | "sort"
        }
        close("sort")
        printf row, "all of lib/", all_covered, all_lines, 100 * all_covered / all_lines
    }'
