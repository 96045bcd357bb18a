// The layout of a listing: its columns, its page heads and its closing lines. The diff, which reads
// listings, takes the layout from here too. A row looks like this in the two forms:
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
    M1_LISTING_CLASSIC_TEXT = 24, // The source begins in this column, counted from 0.
    M1_LISTING_STABLE_MARK = 14,
    M1_LISTING_STABLE_TEXT = 16,
    M1_LISTING_LONGEST_QUOTATION = 100, // Text that can be shown many times is cut to this.
};

// In a stable listing, a mark before the text of a row says what that text is.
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
#define M1_LISTING_ERRORS " detected error" // This follows their count.
#define M1_LISTING_SYMBOLS "Symbol Table"

typedef struct {
    M1Buffer *out;
    M1Sources *sources;
    bool stable; // A stable listing has no pages.
    M1Span title;
    M1Buffer head;       // This is the title as it is shown. Empty it when the title changes.
    const char *section; // This names the table, or is NULL for the program itself.
    unsigned number, lines_left;
} M1Page;

// A run of whole lines from one file. The outline has these in the order in which they are listed.
typedef struct {
    const M1File *file;
    uint32_t start, end;  // These are offsets.
    uint32_t end_event;   // The part made no event from this index on.
    uint32_t included_at; // This is the offset of the outermost `#include`, or 0 if there is none.
} M1ListingPart;

typedef M1_VECTOR(M1ListingPart) M1Outline;

M1Outline m1_listing_outline(const M1Assembly *assembly);

void m1_listing_turn_page(M1Page *page);

// Begins a new page if this one is full. Call it before writing each line.
static inline void m1_listing_begin_line(M1Page *page) {
    if (!page->stable && page->lines_left-- == 0) {
        m1_listing_turn_page(page);
    }
}

// These serve the two tables. The last is qsort, but takes an empty vector too.
void m1_listing_begin_table(M1Page *page, const char *section);
void m1_listing_put_name(M1Buffer *out, const char *name);
void m1_listing_sort(void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *));

void m1_listing_symbol_table(M1Page *page, const M1Assembly *assembly);
void m1_listing_cross_reference(M1Page *page, const M1Assembly *assembly);

#endif
