// Object tapes are punched a word at a time. The punch gathers consecutive words into blocks, and
// puts the loader and the blank tape where the format has them.

#ifndef M1_TAPE_PUNCH_H
#define M1_TAPE_PUNCH_H

#include "base/buffer.h"
#include "pdp1/image.h"
#include "pdp1/instructions.h"

typedef enum {
    M1_FORMAT_BLOCK,   // simtools macro1's: loader and checksummed blocks
    M1_FORMAT_READ_IN, // pairs of `dio address` and word
    M1_FORMAT_MACRO,   // DEC's MACRO's: a punched title, loader and blocks
    M1_FORMAT_FIELDS,  // our own: a loader and blocks with 16-bit addresses
} M1TapeFormat;

// Returns what a format adds to each address that it punches.
static inline M1Word m1_format_address_base(M1TapeFormat format) {
    return format == M1_FORMAT_FIELDS ? 0 : M1_OP_DIO;
}

typedef struct {
    M1TapeFormat format;
    bool no_loader;
    M1Bytes title;         // UTF-8 text, for M1_FORMAT_MACRO
    M1Bytes punched_title; // or the frames of one, from another tape
    const M1Image *whole;  // if the image is only a patch, the program that it is part of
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

// Punches a whole tape of an image, in the order of its addresses. Without a start address it
// starts at 0. This is the only way to punch M1_FORMAT_FIELDS, whose loader must keep clear of
// every word.
void m1_punch_image(M1Buffer *out, const M1Image *image, const M1PunchOptions *options);

#endif
