// A run of inserted or deleted words can often slide, when the word above it is like its last. The
// search leaves such runs anywhere, and may split one in pieces. Here each is slid as far as it
// goes, which joins the pieces, and then to where it stands across from a run of the other side, so
// that the two read as a change, or else to where the partners have most merit.

#include "diff/align.h"

enum { ACROSS = 1 << 20 };

typedef struct {
    M1Alignment *alignment;
    int side;
    int first, end; // of the run
    int merit;      // gained by sliding so far
} Run;

static int16_t *partners_of(const Run *run) {
    return run->alignment->sides[run->side].partners;
}

static int merit_of(const M1Alignment *alignment, int old_at, int new_at) {
    const M1Sequence *sides = alignment->sides;
    if (!alignment->merit || sides[M1_BEFORE].words[old_at] == M1_ALIGN_GAP) {
        return 0;
    }
    return alignment->merit(alignment->context, sides[M1_BEFORE].addresses[old_at],
                            sides[M1_AFTER].addresses[new_at]);
}

// Gives the partner of one word to another, if that is like it too.
static bool hand_over(Run *run, int from, int to) {
    int16_t *partners = partners_of(run);
    int was[M1_SIDES] = {partners[from], partners[from]};
    int now[M1_SIDES] = {partners[from], partners[from]};
    was[run->side] = from;
    now[run->side] = to;
    if (!m1_align_alike(run->alignment, now[M1_BEFORE], now[M1_AFTER])) {
        return false;
    }
    partners[from] = M1_NOWHERE;
    m1_align_pair(run->alignment, now[M1_BEFORE], now[M1_AFTER]);
    run->merit += merit_of(run->alignment, now[M1_BEFORE], now[M1_AFTER]) -
                  merit_of(run->alignment, was[M1_BEFORE], was[M1_AFTER]);
    return true;
}

static void take_in_neighbours(Run *run) {
    const M1Sequence *sequence = &run->alignment->sides[run->side];
    while (run->first > 0 && sequence->partners[run->first - 1] == M1_NOWHERE) {
        run->first--;
    }
    while (run->end < sequence->count && sequence->partners[run->end] == M1_NOWHERE) {
        run->end++;
    }
}

// By one word: down for a step of 1, and up for -1.
static bool slide(Run *run, int step) {
    int from = step > 0 ? run->end : run->first - 1;
    if (from < 0 || from == run->alignment->sides[run->side].count ||
        !hand_over(run, from, step > 0 ? run->first : run->end - 1)) {
        return false;
    }
    run->first += step;
    run->end += step;
    take_in_neighbours(run);
    return true;
}

static int score_of(const Run *run) {
    const M1Sequence *sides = run->alignment->sides;
    int above = run->first ? partners_of(run)[run->first - 1] : -1;
    int below =
        run->end < sides[run->side].count ? partners_of(run)[run->end] : sides[1 - run->side].count;
    return run->merit + (below - above > 1 ? ACROSS : 0);
}

static void settle_run(Run *run) {
    int length = 0;
    int best_first = 0;
    while (length != run->end - run->first) {
        length = run->end - run->first;
        while (slide(run, -1)) {
        }
        int best = score_of(run);
        best_first = run->first;
        while (slide(run, 1)) {
            if (score_of(run) >= best) {
                best = score_of(run);
                best_first = run->first;
            }
        }
    }
    while (run->first > best_first && slide(run, -1)) {
    }
}

void m1_align_settle(M1Alignment *alignment) {
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Sequence *sequence = &alignment->sides[side];
        for (int at = 0; at < sequence->count; at++) {
            if (sequence->partners[at] == M1_NOWHERE) {
                Run run = {alignment, side, at, at, 0};
                take_in_neighbours(&run);
                settle_run(&run);
                at = run.end;
            }
        }
    }
}
