// An image's words and their uses are two tables of addresses that always have the same end.

#include "pdp1/image.h"

#include <string.h>

void m1_image_grow(M1Image *image, uint32_t address) {
    uint32_t end = image->end;
    image->use = m1_address_table_grow(image->arena, image->use, sizeof *image->use, &end, address);
    image->words = m1_address_table_grow(image->arena, image->words, sizeof *image->words,
                                         &image->end, address);
}

M1Image m1_image_empty(M1Arena *arena) {
    M1Image image = {.arena = arena};
    m1_image_grow(&image, 0);
    return image;
}

M1Image *m1_image_new(M1Arena *arena) {
    M1Image *image = M1_NEW(arena, M1Image, 1);
    *image = m1_image_empty(arena);
    return image;
}

M1Image m1_image_copy(const M1Image *image) {
    M1Image copy = *image;
    copy.end = 0;
    m1_image_grow(&copy, image->end - 1);
    memcpy(copy.words, image->words, image->end * sizeof *image->words);
    memcpy(copy.use, image->use, image->end * sizeof *image->use);
    return copy;
}

bool m1_image_uses_field(const M1Image *image, uint32_t address) {
    uint32_t end = m1_address_field_end(address);
    for (address = m1_address_field_start(address); address < end; address++) {
        if (m1_image_use(image, address) != M1_USE_FREE) {
            return true;
        }
    }
    return false;
}

uint32_t m1_image_first_beyond_field_0(const M1Image *image) {
    for (uint32_t address = M1_FIELD_WORDS; address < image->end; address++) {
        if (m1_image_loads(image, address)) {
            return address;
        }
    }
    return image->start >= M1_FIELD_WORDS ? image->start : 0;
}
