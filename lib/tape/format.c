// A program needs the fields format if it has a word or its start beyond field 0. One that only
// counts on extend mode gets that format too, but the user may ask for another.

#include "tape/format.h"

#include "tape/loader.h"

static void warn_if_loader_has_no_room(const M1Image *program, M1Diagnostics *diags) {
    M1LoaderPlace loader = m1_fields_loader_place(program);
    if (loader.is_over_words) {
        M1Diagnostic *report = m1_diag_report(
            diags, M1_W_OVER_LOADER, (M1Span){0},
            "the program leaves no %d words in a row for the loader, so its tape halts before "
            "the words from %04o on",
            M1_LOADER_ROOM, (unsigned)loader.address);
        m1_diag_note(diags, report, (M1Span){0},
                     "then set the address switches to %04o and EXTEND on, and press READ IN again",
                     (unsigned)m1_address_field_start(loader.address));
    }
}

M1TapeFormat m1_format_for_fields(const M1Image *program, M1TapeFormat wanted, const char *request,
                                  M1Diagnostics *diags) {
    uint32_t beyond = m1_image_first_beyond_field_0(program);
    if (wanted == M1_FORMAT_FIELDS || (!request && (beyond || program->extend_mode))) {
        warn_if_loader_has_no_room(program, diags);
        return M1_FORMAT_FIELDS;
    }
    if (beyond) {
        M1Diagnostic *report = m1_diag_report(
            diags, M1_E_TAPE_FORMAT, (M1Span){0},
            "%s gives a tape that reaches only field 0, and this program %s %o, in field %o",
            request, m1_image_loads(program, beyond) ? "has a word at" : "starts at",
            (unsigned)beyond, (unsigned)m1_address_field(beyond));
        m1_diag_note(diags, report, (M1Span){0},
                     "the fields format reaches them all, and READ IN loads it too; it is the "
                     "default for such a program");
        return M1_FORMAT_FIELDS;
    }
    if (program->extend_mode) {
        m1_diag_report(diags, M1_W_EXTEND_MODE, (M1Span){0},
                       "%s gives a tape that leaves extend mode off, and this program may count on "
                       "its being on; the fields format turns it on",
                       request);
    }
    return wanted;
}
