// Users' text on its way in and out: UTF-8 characters, and a form of any bytes that is safe to
// show.

#ifndef M1_BASE_TEXT_H
#define M1_BASE_TEXT_H

#include "base/buffer.h"

#include <stdbool.h>

// A byte that is no part of a UTF-8 character reads as this plus the byte.
enum { M1_TEXT_STRAY_BYTE = 0x110000 };

// Returns the code point at *cursor, which must lie before `end`, and moves the cursor past it.
uint32_t m1_text_next(const char **cursor, const char *end);

// Appends text for a terminal, listing or generated source. Tabs stay; other control characters,
// the marks that reverse a line's direction and stray bytes become <U+001B> or <E9>.
void m1_text_show(M1Buffer *out, const char *text, size_t length);

// Returns whether the text holds only printable ASCII, tabs and newlines.
bool m1_text_is_plain(const char *text, size_t length);

size_t m1_text_count_lines(const char *text, size_t length);

// Returns whether a character can be part of a name: an ASCII letter, a digit or an underscore.
static inline bool m1_text_is_in_name(int character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

// Returns how many such characters a text begins with. They may all be digits.
size_t m1_text_name_length(const char *text);

// Returns the ending of a noun that follows this count.
static inline const char *m1_text_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

// Returns how many edits turn one name into the other, or `most` + 1 if it takes more than `most`.
// An edit inserts, deletes or changes a character, or swaps two neighbours. Case is ignored.
unsigned m1_text_distance(const char *first, const char *second, unsigned most);

// A search for the name that a misspelt one stands for.
typedef struct {
    const char *wanted;
    unsigned too_far; // A name must be fewer edits away than this. Each find lowers it.
    const char *best; // NULL until a name is near enough.
} M1NearestName;

// Offers a name to the search. Returns whether it is nearer than all before it, and so the best.
bool m1_text_offer_name(M1NearestName *search, const char *name);

#endif
