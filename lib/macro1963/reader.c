// DEC's MACRO reads its tape into a buffer, as far as the first end of a line once that is nearly
// full. A long line at that place runs on into its other tables, and is itself spoilt by them.

#include "macro1963/model.h"

enum { BUFFER_CODES = 432, NEARLY_FULL = 334 };

// The source tape that ends at this `start` begins after the line of the last one, or with its
// file.
void m1_1963_check_reader(M1Assembler *as, const M1Cell *start) {
    M1Place last = m1_source_place(as->diags->sources, as->pass.tapes.last_start);
    M1Place place = m1_source_place(as->diags->sources, start->span);
    const char *end = place.text + place.length + 1;
    const char *line = last.file == place.file ? last.text + last.length + 1 : place.file->text;
    uint32_t count = 0;
    bool upper = false;
    for (const char *at = line; at < end;) {
        M1Key key = m1_characters_key(&as->syntax.keyboard, false, &at);
        uint8_t codes[2];
        count += m1_fiodec_type(key, &upper, codes);
        if (at[-1] != '\n') {
            continue;
        }
        if (count > BUFFER_CODES) {
            m1_report(as, M1_E_TABLES_CLASH,
                      m1_source_span(place.file, (size_t)(line - place.file->text), 1),
                      "this line is too long for where it falls in the buffer of DEC's MACRO\n"
                      "a line of up to %d codes, case shifts included, fits anywhere",
                      BUFFER_CODES - NEARLY_FULL + 1);
        }
        count = count < NEARLY_FULL ? count : 0;
        line = at;
    }
}
