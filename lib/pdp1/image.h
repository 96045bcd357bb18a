// An image is what a program puts in core, and where it starts.
//
// It reaches to the end of the highest field that the program uses, so a program in field 0 has
// 4096 words. Any address may be asked about, and storing a word makes room for it:
//
//     for (uint32_t address = 0; address < image->end; address++) {
//         if (m1_image_loads(image, address)) {
//             ... image->words[address] ...
//
// A tool that needs facts of its own for each address allocates `end` of them.

#ifndef M1_PDP1_IMAGE_H
#define M1_PDP1_IMAGE_H

#include "pdp1/address.h"

// The block loader lies from here to the end of field 0.
#define M1_LOADER_ADDRESS 07751U

typedef enum {
    M1_USE_FREE,
    M1_USE_RESERVED, // passed over by an origin such as `. 20/`, or the unused end of a pool
    M1_USE_VARIABLE,
    M1_USE_CONSTANT, // this and the next are on the tape
    M1_USE_WORD,
} M1Use;

typedef struct {
    M1Arena *arena;
    uint32_t end;     // a whole number of fields, and at least one
    M1Word *words;    // for each address below the end; 0 where nothing is loaded
    uint8_t *use;     // an M1Use for each of them; a tape tells only of free and word
    bool extend_mode; // the program is to start with extend mode on
    bool has_start;
    uint32_t start;
} M1Image;

// Returns an image that holds nothing.
M1Image m1_image_empty(M1Arena *arena);

// Returns the same, in the arena.
M1Image *m1_image_new(M1Arena *arena);

// Returns a copy that shares no words with `image`.
M1Image m1_image_copy(const M1Image *image);

// Makes the image reach the field that holds `address`, which lies beyond its end.
void m1_image_grow(M1Image *image, uint32_t address);

// Returns whether anything is loaded or reserved in the field that holds `address`.
bool m1_image_uses_field(const M1Image *image, uint32_t address);

// Returns the first address beyond field 0 at which the image loads a word or, failing that,
// starts. The result is 0 if there is none.
uint32_t m1_image_first_beyond_field_0(const M1Image *image);

static inline M1Use m1_image_use(const M1Image *image, uint32_t address) {
    return address < image->end ? (M1Use)image->use[address] : M1_USE_FREE;
}

static inline bool m1_image_loads(const M1Image *image, uint32_t address) {
    return m1_image_use(image, address) >= M1_USE_CONSTANT;
}

static inline M1Word m1_image_word(const M1Image *image, uint32_t address) {
    return address < image->end ? image->words[address] : 0;
}

// Makes room for `address`, which is below M1_ADDRESSES. This may move `words` and `use`.
static inline void m1_image_cover(M1Image *image, uint32_t address) {
    if (address >= image->end) {
        m1_image_grow(image, address);
    }
}

static inline void m1_image_set(M1Image *image, uint32_t address, M1Use use, M1Word word) {
    m1_image_cover(image, address);
    image->words[address] = word;
    image->use[address] = (uint8_t)use;
}

static inline void m1_image_store(M1Image *image, uint32_t address, M1Word word) {
    m1_image_set(image, address, M1_USE_WORD, word);
}

#endif
