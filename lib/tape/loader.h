// READ IN takes two words of tape for each word that it loads, checks nothing, and reaches only one
// field. Most tapes therefore use it to bring in a loader, which reads the rest in checksummed
// blocks. There are two such loaders here: the block loader of DEC's MACRO, and our own for several
// fields. Both come in at 7751. macro1-tapes(5) lists them.

#ifndef M1_TAPE_LOADER_H
#define M1_TAPE_LOADER_H

#include "pdp1/image.h"
#include "pdp1/instructions.h"

enum {
    M1_HOLE_7 = 0100, // in a source tape, it deletes the frame
    M1_HOLE_8 = 0200, // marks a binary frame; in a source tape, it is the parity
    M1_LOADER_ROOM = M1_FIELD_WORDS - M1_LOADER_ADDRESS, // for either loader and its storage
};

// The block loader

enum {
    M1_LOADER_WORDS = 21,
    M1_LOADER_FRAMES = M1_LOADER_WORDS * 6 + 3, // with the jump to it
    M1_LOADER_SCRATCH = 7, // the word that the loader overwrites first, so it may hold anything
};

M1Word m1_loader_word(unsigned index);

// Returns the first address from 7751 to 7777 at which an image loads a word, or 0 if there is
// none.
uint32_t m1_loader_clash(const M1Image *image);

// The loader for several fields

enum {
    M1_FIELDS_LOADER_WORDS = 21,
    M1_FIELDS_LOADER_EXIT = 19, // the last block replaces this word and the next
};

// Returns a word of the loader as it is when the loader lies at `address`.
M1Word m1_fields_loader_word(uint32_t address, unsigned index);

// Where the loader lies while it loads a program.
typedef struct {
    uint32_t address;
    bool is_over_words; // the program leaves it no room, so a second READ IN must replace it
} M1LoaderPlace;

M1LoaderPlace m1_fields_loader_place(const M1Image *program);

#endif
