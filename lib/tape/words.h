// The frames of a tape, read as the machine reads them in binary mode: three frames of six bits
// make a word, and a frame that lacks the eighth hole is passed over. A reader is small, so to look
// ahead is to read from a copy.

#ifndef M1_TAPE_WORDS_H
#define M1_TAPE_WORDS_H

#include "base/source.h"
#include "tape/loader.h"

typedef struct {
    const uint8_t *frames;
    uint32_t size, at;
    uint32_t word_frame; // where the last word began
    unsigned gaps_tried; // in the search for a sound block after damage
} M1WordReader;

static inline M1WordReader m1_words_at(const M1File *tape, uint32_t frame) {
    return (M1WordReader){(const uint8_t *)tape->text, tape->size, frame, frame, 0};
}

// Moves to the next binary frame, and returns whether there is one.
static inline bool m1_words_skip_gap(M1WordReader *reader) {
    while (reader->at < reader->size && !(reader->frames[reader->at] & M1_HOLE_8)) {
        reader->at++;
    }
    return reader->at < reader->size;
}

// Reads a word, or returns false at the end of the tape.
static inline bool m1_words_next(M1WordReader *reader, M1Word *word) {
    m1_words_skip_gap(reader);
    reader->word_frame = reader->at;
    M1Word value = 0;
    for (int i = 0; i < 3; i++) {
        if (!m1_words_skip_gap(reader)) {
            return false;
        }
        value = value << 6 | (reader->frames[reader->at++] & 077U);
    }
    *word = value;
    return true;
}

static inline bool m1_words_is_dio(M1Word word) {
    return (word & ~M1_ADDRESS_MASK) == M1_OP_DIO;
}

#endif
