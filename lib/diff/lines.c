// The source lines behind words, for showing and for the few things that only they can tell.

#include "diff/lines.h"

#include <ctype.h>

M1Place m1_diff_line(const M1DiffSide *side, uint32_t address) {
    const M1Event *event = side->program->origins[address];
    if (!event) {
        return (M1Place){.text = ""};
    }
    M1Span span = event->kind == M1_EVENT_CONSTANT && event->subject.start
                      ? event->subject
                      : m1_diag_outermost(event->span, event->frame);
    M1Place place = m1_source_place(side->program->sources, span);
    if (side->is_listing) {
        place.text += place.offset;
        place.length -= place.offset;
    }
    return place;
}

// A line without its tag, comment and outer blanks.
static M1Place statements_of(M1Place line) {
    uint32_t first = 0;
    while (first < line.length && isalnum((uint8_t)line.text[first])) {
        first++;
    }
    first = first < line.length && line.text[first] == ',' ? first + 1 : 0;
    first += (uint32_t)strspn(line.text + first, " \t");
    uint32_t end = first;
    for (uint32_t at = first; at < line.length; at++) {
        bool is_blank = line.text[at] == ' ' || line.text[at] == '\t';
        if (is_blank && line.text[at + 1] == '/') {
            break;
        }
        end = is_blank ? end : at + 1;
    }
    line.text += first;
    line.length = end - first;
    return line;
}

bool m1_diff_line_has_number(const M1DiffSide *side, uint32_t address, M1Word value) {
    M1Place line = statements_of(m1_diff_line(side, address));
    for (uint32_t at = 0; at < line.length; at++) {
        uint32_t first = at;
        M1Word octal = 0;
        M1Word decimal = 0;
        bool is_number = true;
        for (; at < line.length && isalnum((uint8_t)line.text[at]); at++) {
            is_number &= line.text[at] <= '9';
            octal = octal * 8 + (M1Word)(line.text[at] - '0');
            decimal = decimal * 10 + (M1Word)(line.text[at] - '0');
        }
        if (at > first && is_number && (octal == value || decimal == value)) {
            return true;
        }
    }
    return false;
}

bool m1_diff_lines_differ(const M1DiffSide *sides, uint32_t from, uint32_t to) {
    M1Place before = statements_of(m1_diff_line(&sides[M1_BEFORE], from));
    M1Place after = statements_of(m1_diff_line(&sides[M1_AFTER], to));
    return before.length != after.length || memcmp(before.text, after.text, after.length) != 0;
}
