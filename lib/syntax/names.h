// Each spelling in a program is kept once, with what can be told from the text alone.

#ifndef M1_SYNTAX_NAMES_H
#define M1_SYNTAX_NAMES_H

#include "base/arena.h"

#include <stdbool.h>

typedef enum {
    M1_PSEUDO_NONE,
    // These change the syntax, so the scanner knows them.
    M1_PSEUDO_DEFINE,
    M1_PSEUDO_TERMINATE,
    M1_PSEUDO_REPEAT,
    M1_PSEUDO_START,
    M1_PSEUDO_TEXT,
    M1_PSEUDO_DIMENSION,
    M1_PSEUDO_FLEXO,
    M1_PSEUDO_CHARACTER,
    // These are names like any other until they are walked.
    M1_PSEUDO_CONSTANTS,
    M1_PSEUDO_VARIABLES,
    M1_PSEUDO_DECIMAL,
    M1_PSEUDO_OCTAL,
    M1_PSEUDO_EXPUNGE,
    M1_PSEUDO_NOINPUT,
} M1Pseudo;

// How well a name fits the pseudo-instruction that shares its first three characters.
typedef enum {
    M1_FIT_LOOSE, // `con`, `conundrum`
    M1_FIT_TRUE,  // `cons`, `constantly`: it agrees in all of its first six, and has four or more
    M1_FIT_WHOLE,
} M1Fit;

enum { M1_SHORT_NAME = 3, M1_LONG_NAME = 6 }; // the characters that count in the references

typedef struct M1Entry M1Entry;

typedef struct M1Name {
    uint64_t key;
    struct M1Name *lower; // once it has been asked for
    M1Entry *entry;       // the assembler's
    uint32_t length;
    uint8_t pseudo; // an M1Pseudo
    uint8_t fit;    // an M1Fit
    bool has_capital : 1;
    bool is_symbol : 1; // somewhere it stands as a tag, a variable, an array or before `=`
    bool is_macro : 1;  // it has followed `define`
    bool is_dummy : 1;
    bool begins_macro : 1; // a macro's name begins so
    bool was_keyword : 1;  // the scanner took it for one,
    bool was_passed : 1;   // or did not, where one could have stood
    bool is_keyword : 1;   // though it fits loosely
    char text[];
} M1Name;

// Start one as `M1Names names = {.arena = arena};`.
typedef struct {
    M1Arena *arena;
    M1Name **slots;
    size_t count, capacity;
} M1Names;

M1Name *m1_name_intern(M1Names *names, const char *text, size_t length);

// NULL if the text is not yet a name.
M1Name *m1_name_find(const M1Names *names, const char *text, size_t length);

// The name of at most the first `length` characters.
M1Name *m1_name_prefix(M1Names *names, M1Name *name, size_t length);

M1Name *m1_name_in_case(M1Names *names, M1Name *name, bool upper);

// Whether two names agree in their first six characters, as far as `brief` has them.
bool m1_name_abbreviates(const char *brief, const char *whole);

const char *m1_name_of_pseudo(M1Pseudo pseudo);

#endif
