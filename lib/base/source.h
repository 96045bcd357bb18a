// The files of one run, and places in them. All files share one range of offsets, so a span is two
// numbers, and lines and columns are worked out only when something is shown.

#ifndef M1_BASE_SOURCE_H
#define M1_BASE_SOURCE_H

#include "base/buffer.h"

#include <stdbool.h>

// A range of offsets in one file. The zero span stands for no place.
typedef struct {
    uint32_t start, length;
} M1Span;

// One call of a macro, or one #include, with those that led to it.
typedef struct M1Frame {
    const struct M1Frame *caller;
    const char *macro; // NULL for an #include.
    M1Span call;
} M1Frame;

// This is the limit on all the sources of a program together.
enum { M1_LARGEST_SOURCE = 16 * 1024 * 1024 };

typedef struct {
    const char *name;
    const char *text; // lines that each end in a newline, then two NULs; or a tape's frames
    uint32_t size, lines;
    M1Bytes given;                   // the caller's bytes, before they were cleaned
    uint32_t base;                   // the offset of text[0]
    bool is_tape;                    // places are given as frames and not as lines
    bool is_plain;                   // the text is all ASCII, and can be shown as it is
    M1_VECTOR(uint32_t) line_starts; // and then the end; filled by the first m1_source_place
    const M1Frame *inclusion;        // the #include that last led to it, if any
} M1File;

// Start one as `M1Sources sources = {.arena = arena};`.
typedef struct {
    M1Arena *arena;
    M1_VECTOR(M1File *) files;
} M1Sources;

typedef struct {
    const M1File *file; // NULL if there is no place
    uint32_t line;      // from 1; in a tape, 0
    uint32_t offset;    // bytes from the start of the line; in a tape, the frame
    const char *text;   // the line, without its newline
    uint32_t length;
} M1Place;

// Adds a copy of the text as it would be had it been saved cleanly: CR LF and CR are newlines, a
// space of any kind is a space, and there is no byte-order mark, zero-width space, form feed, NUL
// or Ctrl-Z.
const M1File *m1_source_add_text(M1Sources *sources, const char *name, M1Bytes bytes);

// Returns whether that copy leaves a character out. Within a line, each of the others becomes one.
bool m1_source_drops(uint32_t point);

// Adds a paper tape, uncopied, so that a diagnostic can point at one of its frames.
const M1File *m1_source_add_tape(M1Sources *sources, const char *name, M1Bytes frames);

static inline M1Span m1_source_span(const M1File *file, size_t offset, size_t length) {
    return (M1Span){file->base + (uint32_t)offset, (uint32_t)length};
}

static inline M1Span m1_source_join(M1Span first, M1Span last) {
    return (M1Span){first.start, last.start + last.length - first.start};
}

// Returns the file that a span lies in. It must not be the zero span.
M1File *m1_source_file(const M1Sources *sources, M1Span span);

// Returns the first byte of a span, which must not be the zero span.
const char *m1_source_text(const M1Sources *sources, M1Span span);

// Returns a copy of the text of a span for a message, cut short with "..." if it is long.
const char *m1_source_quote(const M1Sources *sources, M1Span span);

bool m1_source_begins_line(const M1Sources *sources, M1Span span);

// Returns the file and line in which a span begins.
M1Place m1_source_place(M1Sources *sources, M1Span span);

// Appends "file:line", safe to show, or nothing if there is no place.
void m1_source_show_place(M1Buffer *out, M1Place place);

// Appends "file:line: text of the line", safe to show, on one line of bounded length.
void m1_source_show_line(M1Buffer *out, M1Place place);

#endif
