// What a program puts in one field of core, and where it starts. A zeroed image is empty.

#ifndef M1_PDP1_IMAGE_H
#define M1_PDP1_IMAGE_H

#include "pdp1/word.h"

// The block loader lies from here to the end of core.
#define M1_LOADER_ADDRESS 07751U

typedef enum {
    M1_USE_FREE,
    M1_USE_RESERVED, // passed over by an origin such as `. 20/`, or the unused end of a pool
    M1_USE_VARIABLE,
    M1_USE_CONSTANT, // this and the next are on the tape
    M1_USE_WORD,
} M1Use;

typedef struct {
    M1Word words[M1_CORE_WORDS];
    uint8_t use[M1_CORE_WORDS]; // an M1Use; a tape tells only of free and word
    bool has_start;
    uint32_t start;
} M1Image;

static inline bool m1_image_loads(const M1Image *image, uint32_t address) {
    return image->use[address] >= M1_USE_CONSTANT;
}

static inline void m1_image_store(M1Image *image, uint32_t address, M1Word word) {
    image->words[address] = word;
    image->use[address] = M1_USE_WORD;
}

#endif
