// From spans to the positions that editors use. A span counts bytes of the cleaned text. An editor
// counts lines, and UTF-16 units within a line, of the text as it was given: with its CR LF, its
// byte-order mark and whatever else the assembler passes over.

#ifndef M1_QUERY_RANGES_H
#define M1_QUERY_RANGES_H

#include "base/map.h"
#include "base/source.h"

// Both count from 0.
typedef struct {
    uint32_t line, column;
} M1Position;

typedef struct {
    const M1File *file; // NULL for nowhere, and for a frame of a tape
    M1Position start, end;
} M1Range;

// A point in a line, in both forms of the text.
typedef struct {
    const char *line, *clean, *given;
    uint32_t column;
} M1TextCursor;

// What has been worked out so far, so that going through a file in order takes linear time. A
// zeroed one is ready for use.
typedef struct {
    M1Map first_lines; // for the base of each file, the index of its first line, plus one
    M1_VECTOR(const char *) given_lines;
    M1TextCursor cursor;
} M1Ranger;

M1Range m1_ranges_find(M1Ranger *ranger, M1Sources *sources, M1Span span);

// The way back: returns the offset among the sources of a position in a file. One that lies past
// the end of its line, or of the file, stands for that end.
uint32_t m1_ranges_offset(M1Ranger *ranger, M1Sources *sources, const M1File *file,
                          M1Position position);

#endif
