// The paper that a listing is written on: its columns, page heads and closing lines. The reader of
// listings takes the layout from here too.
//
//     classic   |   10 00100 200126      go,  lac (5
//     stable    |00100 200126  | go,  lac (5
//
// An address from 100000 on has a sixth digit, which pushes the rest of its row one column right.

#ifndef M1_LISTING_PAGE_H
#define M1_LISTING_PAGE_H

#include "asm/assembly.h"

enum {
    M1_LISTING_NUMBER_WIDTH = 5,
    M1_LISTING_ADDRESS_WIDTH = 5,
    M1_LISTING_WORD_WIDTH = 6,
    M1_LISTING_FIELDS_WIDTH = M1_LISTING_ADDRESS_WIDTH + 1 + M1_LISTING_WORD_WIDTH,
    M1_LISTING_CLASSIC_TEXT = 24, // the column of the source, from 0
    M1_LISTING_STABLE_MARK = 14,
    M1_LISTING_STABLE_TEXT = 16,
    M1_LISTING_LONGEST_QUOTATION = 100, // bytes of a text that may be shown again and again
};

// What the text of a stable row is.
enum {
    M1_MARK_SOURCE = '|',
    M1_MARK_EXPANSION = '+',
    M1_MARK_CONSTANT = '=',
    M1_MARK_VARIABLE = '*',
};

#define M1_LISTING_STABLE_HEAD "macro1 stable listing"
#define M1_LISTING_INDENT "      "
#define M1_LISTING_START M1_LISTING_INDENT "Start address "
#define M1_LISTING_NO_START M1_LISTING_INDENT "No start address"
#define M1_LISTING_NO_ERRORS M1_LISTING_INDENT "No errors detected"
#define M1_LISTING_ERRORS " detected error" // after their count
#define M1_LISTING_SYMBOLS "Symbol Table"

typedef struct {
    M1Buffer *out;
    M1Sources *sources;
    bool stable; // one endless page
    M1Span title;
    M1Buffer head;       // the title as it is shown; to be emptied when that changes
    const char *section; // NULL for the program itself
    unsigned number, lines_left;
} M1Page;

void m1_listing_turn_page(M1Page *page);

// To be called before each line is written.
static inline void m1_listing_begin_line(M1Page *page) {
    if (!page->stable && page->lines_left-- == 0) {
        m1_listing_turn_page(page);
    }
}

void m1_listing_symbol_table(M1Page *page, const M1Assembly *assembly);
void m1_listing_cross_reference(M1Page *page, const M1Assembly *assembly);

#endif
