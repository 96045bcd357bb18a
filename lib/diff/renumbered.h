// Words that seem to follow a moved address, but hold a number that has been edited: `law 150` to
// `law 151` is a change, even if the word at 150 has gone to 151.

#ifndef M1_DIFF_RENUMBERED_H
#define M1_DIFF_RENUMBERED_H

#include "diff/diff.h"
#include "diff/motion.h"

// By old address.
typedef struct {
    bool is_changed[M1_CORE_WORDS];
    bool uses_changed[M1_CORE_WORDS]; // its constant is such a word
} M1Renumbered;

M1Renumbered *m1_renumbered_find(const M1Motion *motion, const M1DiffSide *sides);

#endif
