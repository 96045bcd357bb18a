// Punching object tapes, a word at a time, in the three formats.

#ifndef M1_TAPE_PUNCH_H
#define M1_TAPE_PUNCH_H

#include "base/buffer.h"
#include "pdp1/image.h"

typedef enum {
    M1_FORMAT_BLOCK,   // simtools macro1's: loader and checksummed blocks
    M1_FORMAT_READ_IN, // pairs of `dio address` and word
    M1_FORMAT_MACRO,   // DEC's MACRO's: a punched title, loader and blocks
} M1TapeFormat;

typedef struct {
    M1TapeFormat format;
    bool no_loader;
    M1Bytes title;         // UTF-8 text, for M1_FORMAT_MACRO
    M1Bytes punched_title; // or the frames of one, from another tape
} M1PunchOptions;

enum { M1_BLOCK_WORDS = 0100, M1_SIMTOOLS_LEADER = 240, M1_BLOCK_GAP = 5 };

typedef struct {
    M1Buffer *out;
    M1TapeFormat format;
    uint32_t first, count; // of the block being gathered
    M1Word words[M1_BLOCK_WORDS];
} M1Punch;

// Punches all that comes before the first word.
void m1_punch_begin(M1Punch *punch, M1Buffer *out, const M1PunchOptions *options);

void m1_punch_word(M1Punch *punch, uint32_t address, M1Word word);

// Ends the block being gathered, if there is one.
void m1_punch_end_block(M1Punch *punch);

// Marks where one source tape ends and another begins.
void m1_punch_next_source(M1Punch *punch);

// Punches the start word, and no trailer.
void m1_punch_start(M1Punch *punch, uint32_t start);

// Punches the start word and the trailer.
void m1_punch_end(M1Punch *punch, uint32_t start);

// A whole tape of an image, in the order of its addresses. Without a start address it starts at 0.
void m1_punch_image(M1Buffer *out, const M1Image *image, const M1PunchOptions *options);

#endif
