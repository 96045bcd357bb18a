// FIO-DEC, the six-bit code of the Flexowriter and the console typewriter. Each key has a character
// in lower case and one in upper case, and the shifts are codes of their own.

#ifndef M1_PDP1_FIODEC_H
#define M1_PDP1_FIODEC_H

#include <stdbool.h>
#include <stdint.h>

enum {
    M1_FIODEC_SPACE = 000,
    M1_FIODEC_UNUSED = 012,
    M1_FIODEC_STOP = 013,
    M1_FIODEC_BLACK = 034,
    M1_FIODEC_RED = 035,
    M1_FIODEC_TAB = 036,
    M1_FIODEC_MIDDLE_DOT = 040,
    M1_FIODEC_OVERBAR = 056,
    M1_FIODEC_LOWER = 072,
    M1_FIODEC_UPPER = 074,
    M1_FIODEC_BACKSPACE = 075,
    M1_FIODEC_NEWLINE = 077,
};

typedef enum { M1_CASE_NO_KEY, M1_CASE_LOWER, M1_CASE_UPPER, M1_CASE_EITHER } M1Case;

typedef struct {
    uint8_t code; // M1_FIODEC_UNUSED where there is no key
    M1Case shift; // tab and newline are typed in lower case
} M1Key;

// Returns the key for a character, or for its ASCII stand-in: \ for the overbar, @ for the middle
// dot, and * ^ & ! # ` for the signs times, up arrow, and, or, implies and right arrow.
M1Key m1_fiodec_key(uint32_t code_point);

// The same, as sources for DEC's MACRO are written: ~ too stands for the overbar.
M1Key m1_fiodec_source_key(uint32_t code_point);

// Finding a key is a search, so a long text keeps the keys that it has found. A zeroed cache is
// empty. It must always be used with the same one of those two functions.
typedef M1Key M1KeyCache[128];

static inline M1Key m1_fiodec_cached(M1KeyCache cache, M1Key (*find)(uint32_t),
                                     uint32_t code_point) {
    if (code_point >= sizeof(M1KeyCache) / sizeof(M1Key)) {
        return find(code_point);
    }
    if (cache[code_point].shift == M1_CASE_NO_KEY && cache[code_point].code != M1_FIODEC_UNUSED) {
        cache[code_point] = find(code_point);
    }
    return cache[code_point];
}

// Stores the key's code, after a shift if *upper is the wrong case, and returns how many codes.
unsigned m1_fiodec_type(M1Key key, bool *upper, uint8_t codes[2]);

// Returns what a code prints, in UTF-8, or "" if it prints nothing.
const char *m1_fiodec_glyph(unsigned code, bool upper);

#endif
