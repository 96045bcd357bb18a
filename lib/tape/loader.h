// The block loader that MACRO puts at the head of its tapes, and the framing of binary words.

#ifndef M1_TAPE_LOADER_H
#define M1_TAPE_LOADER_H

#include "pdp1/image.h"
#include "pdp1/instructions.h"

enum {
    M1_HOLE_7 = 0100, // in a source tape, it deletes the frame
    M1_HOLE_8 = 0200, // marks a binary frame; in a source tape, it is the parity
    M1_LOADER_WORDS = 21,
    M1_LOADER_FRAMES = M1_LOADER_WORDS * 6 + 3, // with the jump to it
    M1_LOADER_SCRATCH = 7, // the word that the loader overwrites first, so it may hold anything
};

static inline M1Word m1_loader_word(unsigned index) {
    static const M1Word words[M1_LOADER_WORDS] = {
        0730002, 0327760, 0107760, 0327776, 0730002, 0327777, 0730002,
        0000000, 0217760, 0407776, 0247776, 0447760, 0527777, 0607757,
        0207776, 0407777, 0730002, 0327776, 0527776, 0760400, 0607751,
    };
    return words[index];
}

// The first address at which an image loads a word where the loader lies, or 0 if there is none.
static inline uint32_t m1_loader_clash(const M1Image *image) {
    for (uint32_t address = M1_LOADER_ADDRESS; address < M1_CORE_WORDS; address++) {
        if (m1_image_loads(image, address)) {
            return address;
        }
    }
    return 0;
}

#endif
