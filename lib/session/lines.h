// From source lines to the instructions that they made.
//
// A line in a macro's body makes words at each call of the macro, and those words belong to the
// line of the call too. A file may be included more than once. So a word may have several lines,
// and a line several uses.

#ifndef M1_SESSION_LINES_H
#define M1_SESSION_LINES_H

#include "session/session.h"

// One instruction of one line.
typedef struct {
    const M1File *file;
    const M1Frame *frame; // the call in which the line was used, or NULL outside any macro
    uint32_t line;
    uint32_t address;
    const M1Inclusion *inclusion; // the innermost #include that led to the word, or NULL
} M1LineWord;

// In the order of the file's name, the line and the address.
typedef M1_VECTOR(M1LineWord) M1Lines;

// Lists the words that the source gives as instructions. If there are `executions`, any other word
// that has been executed is listed too.
M1Lines m1_lines_gather(M1Arena *arena, const M1Program *program, const uint64_t *executions);

static inline bool m1_lines_share_file(const M1LineWord *a, const M1LineWord *b) {
    return a->file == b->file || strcmp(a->file->name, b->file->name) == 0;
}

static inline bool m1_lines_share_line(const M1LineWord *a, const M1LineWord *b) {
    return a->line == b->line && m1_lines_share_file(a, b);
}

static inline bool m1_lines_share_use(const M1LineWord *a, const M1LineWord *b) {
    return a->line == b->line && a->file == b->file && a->frame == b->frame &&
           a->inclusion == b->inclusion;
}

// Finds a source by its name, in which the leading folders may be left out. Returns NULL, and says
// why in `trouble`, unless there is just one.
const M1File *m1_lines_file(const M1Program *program, const char *name, M1Buffer *trouble);

// Adds the first address of each use of a line. A line that has no instruction stands for the next
// one that has. Returns the line that was taken, or 0 if there is none.
uint32_t m1_lines_find(M1Arena *arena, const M1Lines *lines, const M1File *file, uint32_t line,
                       M1Addresses *addresses);

// Appends an lcov record for each source that has instructions. The session must count executions.
void m1_coverage_write(M1Buffer *out, const M1Session *session);

#endif
