// The source lines behind the words of a side.

#ifndef M1_DIFF_LINES_H
#define M1_DIFF_LINES_H

#include "diff/diff.h"

// The line that made a word, or nowhere. For a constant it is that of the first use.
M1Place m1_diff_line(const M1DiffSide *side, uint32_t address);

// Whether that line holds a value as an octal or decimal number.
bool m1_diff_line_has_number(const M1DiffSide *side, uint32_t address, M1Word value);

// Whether the lines of an old and a new word differ in more than tag and comment.
bool m1_diff_lines_differ(const M1DiffSide *sides, uint32_t from, uint32_t to);

#endif
