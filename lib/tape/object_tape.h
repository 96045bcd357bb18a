// An object tape is read as the machine would read it: pairs in read-in mode, then blocks if those
// pairs were a loader, up to the start word. The result is the image, and an account of the tape's
// blocks and faults. A damaged tape is read as far as it can be, and the caller decides whether to
// report the damage.

#ifndef M1_TAPE_OBJECT_TAPE_H
#define M1_TAPE_OBJECT_TAPE_H

#include "base/diag.h"
#include "tape/punch.h"

// A checksummed block or, in read-in format, a run of consecutive addresses.
typedef struct {
    uint32_t frame;
    uint32_t first, count;
    bool is_loaders;      // it is for the loader itself, and no part of the program
    bool is_checked;      // it is a block, and whole
    M1Word checksum, sum; // as punched, and as the words add up; zero is plus zero in the second
} M1TapeBlock;

typedef enum {
    M1_ENDS_AT_START,
    M1_ENDS_EARLY,           // the tape runs out
    M1_ENDS_AT_BAD_WORD,     // neither dio nor jmp
    M1_ENDS_AT_BAD_END,      // a block's second word is no end address
    M1_ENDS_IN_LOADER,       // its pairs break off; this is only ever a break
    M1_ENDS_AT_LOADER_FAULT, // a loader of the tape's own could not finish
} M1TapeEnding;

// Damage after which reading went on.
typedef struct {
    M1TapeEnding fault;
    M1Word word;
    uint32_t frame, resumed;
} M1TapeBreak;

// A word of a loader that is not the usual one.
typedef struct {
    uint32_t address, frame;
    M1Word word, usual;
} M1OddWord;

enum { M1_MOST_PROGRAMS = 100 }; // that are looked for on one tape

// One program on a tape. Others may follow it, which reading in never reaches.
typedef struct {
    const M1File *file;
    unsigned number; // of programs before it
    M1TapeFormat format;
    M1Bytes title; // what is punched before the first word, less the blank tape around it
    bool has_loader;
    unsigned loader_changes;   // words that are not the usual loader's
    M1OddWord odd_word;        // the first of those
    uint32_t loader_address;   // of the loader that loads the program
    bool needs_second_read_in; // for the words that replace that loader
    bool is_data;        // its words are for a running program to read, and nothing can load them
    bool has_own_loader; // which has been run to find the image; see load/own_loader.h
    const char *loader_fault; // why that could not finish, and the error to report it as
    M1DiagId loader_error;
    M1_VECTOR(M1TapeBlock) blocks;
    size_t bad_checksums;
    M1_VECTOR(M1TapeBreak) breaks;
    M1TapeEnding ending;
    M1Word last_word;    // the start word, or the one at fault
    uint32_t last_frame; // where that begins
    uint32_t begin, end; // the first frame of the first word, and the one after the last
    M1Image image;       // without the loader
} M1ObjectTape;

// Reads the first program on a tape. It reports nothing.
M1ObjectTape *m1_object_read(M1Arena *arena, const M1File *file);

// Replaces the words of a tape's own loader by the image that the loader gave by reading up to the
// frame `end`. The tape's blocks become that image's runs of consecutive words.
void m1_object_take_image(M1ObjectTape *tape, M1Image image, uint32_t end);

static inline bool m1_object_block_is_sound(const M1TapeBlock *block) {
    return !block->is_checked || block->checksum % M1_MINUS_ZERO == block->sum;
}

static inline bool m1_object_is_sound(const M1ObjectTape *tape) {
    return tape->ending == M1_ENDS_AT_START && !tape->bad_checksums && !tape->breaks.count;
}

// Reads the next program after the start word of `tape` in its place, and returns whether there
// is one: mere stray holes are none.
bool m1_object_read_next(M1ObjectTape *tape, M1Arena *arena);

// Whether words follow the start word that are meant to load.
bool m1_object_has_program_after_start(const M1ObjectTape *tape);

// Warns of a loader that is not the usual one, and of a program after the start word.
void m1_object_warn(const M1ObjectTape *tape, M1Diagnostics *diags);

// Reports each piece of damage as an error, and returns whether there is none. It warns of an odd
// loader too.
bool m1_object_check(const M1ObjectTape *tape, M1Diagnostics *diags);

// The same for those who need the image, who are also warned of a program after the start word.
bool m1_object_check_image(const M1ObjectTape *tape, M1Diagnostics *diags);

static inline M1Span m1_object_span(const M1ObjectTape *tape, uint32_t frame) {
    return m1_source_span(tape->file, frame, 0);
}

#endif
