// What differs between two programs, in what they load and where they start. One inserted word
// moves all the words after it, and changes every address that refers to them. The diff lists the
// real changes, and only counts the words that differ because of that movement.

#ifndef M1_DIFF_DIFF_H
#define M1_DIFF_DIFF_H

#include "diff/align.h"
#include "link/program.h"

typedef struct {
    const char *name;
    const M1Program *program;
} M1DiffSide;

typedef enum {
    M1_DIFF_CHANGED,
    M1_DIFF_INSERTED,
    M1_DIFF_DELETED,
    M1_DIFF_BLOCK, // words that have moved past others
    M1_DIFF_KINDS
} M1DiffKind;

typedef struct {
    M1DiffKind kind;
    int addresses[M1_SIDES];     // M1_NOWHERE on a side that lacks the word
    unsigned length;             // of a block
    bool is_astray;              // the word is a change only for the instruction that it reaches
    bool has_constant[M1_SIDES]; // the word's operand is a constant
} M1Difference;

typedef struct {
    M1DiffSide sides[M1_SIDES];
    M1_VECTOR(M1Difference) differences; // in the order of the programs
    size_t counts[M1_DIFF_KINDS];
    size_t moved;                  // other words that are elsewhere, or hold an address that is
    M1_VECTOR(uint32_t) reordered; // the old addresses of variables that are in another order
    bool start_changed, start_moved;
} M1Diff;

// Fills in the rest of a diff whose sides are set. An exact one compares address with address.
void m1_diff_compare(M1Diff *diff, M1Arena *arena, bool exact);

static inline bool m1_diff_is_empty(const M1Diff *diff) {
    return !diff->differences.count && !diff->moved && !diff->start_changed && !diff->start_moved;
}

// Appends the differences and their sum, or the sum alone, or nothing if there are none.
void m1_diff_report(M1Buffer *out, const M1Diff *diff, bool brief, bool colour);

#endif
