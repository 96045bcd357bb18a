// The classic listing is cut into pages, as for a line printer. Each begins with a form feed, the
// title of the source and the page number, and a page of a table has the table's name below those.

#include "listing/page.h"

#include "base/text.h"

enum { LINES_A_PAGE = 57, PAGE_WIDTH = 80, TITLE_WIDTH = 63, PAGE_NUMBER_WIDTH = 11 };

// Cuts or pads the title to its width. This is done once, since it may head thousands of pages.
static void prepare_head(M1Page *page) {
    const char *title = page->title.length ? m1_source_text(page->sources, page->title) : "";
    const char *end = title + page->title.length;
    const char *cut = title;
    unsigned width = 0;
    for (; cut < end && width < TITLE_WIDTH; width++) {
        m1_text_next(&cut, end);
    }
    page->head = (M1Buffer){.arena = page->out->arena};
    m1_text_show(&page->head, title, (size_t)(cut - title));
    m1_buffer_fill(&page->head, ' ', TITLE_WIDTH - width);
}

void m1_listing_turn_page(M1Page *page) {
    M1Buffer *out = page->out;
    m1_buffer_text(out, page->number++ ? "\f\n" M1_LISTING_INDENT : "\n" M1_LISTING_INDENT);
    if (!page->head.count) {
        prepare_head(page);
    }
    m1_buffer_append(out, page->head.items, page->head.count);
    size_t width = strlen("Page 1");
    for (unsigned rest = page->number; rest >= 10 && width < PAGE_NUMBER_WIDTH - 1; rest /= 10) {
        width++;
    }
    m1_buffer_fill(out, ' ', PAGE_NUMBER_WIDTH - width);
    m1_buffer_text(out, "Page ");
    m1_buffer_decimal(out, page->number, 0);
    m1_buffer_char(out, '\n');
    if (page->section) {
        m1_buffer_fill(out, ' ', PAGE_WIDTH - strlen(page->section));
        m1_buffer_text(out, page->section);
    }
    m1_buffer_text(out, "\n\n");
    page->lines_left = LINES_A_PAGE - 1; // The line that is about to be written counts.
}
