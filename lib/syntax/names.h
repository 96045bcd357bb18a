// Each spelling in a program is kept once, so two names are the same if their pointers are. A name
// holds only what its letters show, and never changes. What it means is for the assembler's symbol
// table to say. That asks for some room after each name, and keeps its entry there.

#ifndef M1_SYNTAX_NAMES_H
#define M1_SYNTAX_NAMES_H

#include "base/arena.h"

#include <stdbool.h>

typedef enum {
    M1_PSEUDO_NONE,
#define PSEUDO(id, name, summary) M1_PSEUDO_##id,
#include "syntax/pseudos.def"
#undef PSEUDO
    M1_PSEUDOS
} M1Pseudo;

// How well a name fits the pseudo-instruction that shares its first three characters.
typedef enum {
    M1_FIT_LOOSE,        // It shares little more, as `con` and `conundrum` do.
    M1_FIT_ABBREVIATION, // It has four characters or more, and the first six agree, as in `cons`.
    M1_FIT_WHOLE,
} M1Fit;

// DEC's MACRO counts three characters of a symbol, and simtools macro1 counts six.
enum { M1_SHORT_NAME = 3, M1_LONG_NAME = 6 };

typedef struct M1Name {
    uint64_t key;
    const char *text;
    const struct M1Name *lower; // The same in lower case, which is itself if it has no capital.
    uint32_t number;            // Names are counted from 0 as they are met.
    uint32_t length;
    uint8_t pseudo;      // The M1Pseudo that begins with the same three characters, if any.
    uint8_t fit;         // An M1Fit.
    bool has_underscore; // No other assembler has such a name, so it is never abbreviated.
    bool is_local;       // It begins with an underscore.
    bool has_capital;
    bool may_be_syllable; // Its M1Pseudo is one of those that stand in an expression.
} M1Name;

// Start one as `M1Names names = {.arena = arena};`.
typedef struct {
    M1Arena *arena;
    size_t room; // So many zeroed bytes follow each name, for its user.
    const M1Name **slots;
    size_t count, capacity;
} M1Names;

const M1Name *m1_name_intern(M1Names *names, const char *text, size_t length);

// Returns NULL if the text is not yet a name.
const M1Name *m1_name_find(const M1Names *names, const char *text, size_t length);

// Returns whether `brief` has four characters or more, and agrees with `whole` in the first six.
bool m1_name_abbreviates(const char *brief, const char *whole);

const char *m1_name_of_pseudo(M1Pseudo pseudo);

static inline bool m1_pseudo_takes_characters(M1Pseudo pseudo) {
    return pseudo == M1_PSEUDO_FLEXO || pseudo == M1_PSEUDO_CHARACTER;
}

static inline bool m1_pseudo_is_radix(M1Pseudo pseudo) {
    return pseudo == M1_PSEUDO_DECIMAL || pseudo == M1_PSEUDO_OCTAL;
}

#endif
