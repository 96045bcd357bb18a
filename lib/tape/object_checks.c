// Reading an object tape reports nothing, since some callers want only a look at it. These
// functions turn what the reading found into diagnostics, each at the frame where the fault lies.

#include "tape/loader.h"
#include "tape/object_tape.h"

static M1Diagnostic *report_word(const M1ObjectTape *tape, M1TapeBreak at, M1Diagnostics *diags) {
    M1Span span = m1_object_span(tape, at.frame);
    if (at.fault == M1_ENDS_IN_LOADER) {
        return m1_diag_report(diags, M1_E_TAPE_FORMAT, span,
                              "the loader is damaged: it breaks off at the word %06o",
                              (unsigned)at.word);
    }
    if (at.fault == M1_ENDS_EARLY) {
        return m1_diag_report(diags, M1_E_TAPE_FORMAT, span,
                              "this block claims more words than the rest of the tape has");
    }
    const char *wanted =
        at.fault == M1_ENDS_AT_BAD_END ? "the end address of a block"
        : tape->format == M1_FORMAT_FIELDS && !tape->needs_second_read_in ? "a block's address"
        : tape->format != M1_FORMAT_READ_IN ? "a block's address (dio) or the start word (jmp)"
                                            : "an address (dio) or the start word (jmp)";
    return m1_diag_report(diags, M1_E_TAPE_FORMAT, span, "found %06o where %s should be",
                          (unsigned)at.word, wanted);
}

static void report_ending(const M1ObjectTape *tape, M1Diagnostics *diags) {
    M1Span span = m1_object_span(tape, tape->last_frame);
    const M1TapeBlock *last =
        tape->blocks.count ? &tape->blocks.items[tape->blocks.count - 1] : NULL;
    if (tape->is_data) {
        m1_diag_report(diags, M1_E_TAPE_FORMAT, span,
                       "this is a tape of data, not a program: it begins with %06o, and READ IN "
                       "needs an address (dio); 'macro1-sim --reader' gives it to a program",
                       (unsigned)tape->last_word);
    } else if (tape->ending == M1_ENDS_AT_LOADER_FAULT) {
        m1_diag_report(diags, tape->loader_error, span, "%s", tape->loader_fault);
    } else if (tape->ending != M1_ENDS_EARLY) {
        report_word(tape, (M1TapeBreak){tape->ending, tape->last_word, tape->last_frame, 0}, diags);
    } else if (tape->begin == tape->file->size) {
        m1_diag_report(diags, M1_E_TAPE_FORMAT, span, "there is no binary word on this tape");
    } else if (tape->format != M1_FORMAT_READ_IN && last && !last->is_checked &&
               !tape->needs_second_read_in) {
        m1_diag_report(diags, M1_E_TAPE_TRUNCATED, span,
                       "the tape is truncated: it ends in the block for %04o", last->first);
    } else {
        M1Diagnostic *report =
            m1_diag_report(diags, M1_E_TAPE_TRUNCATED, span,
                           "the tape is truncated: it ends before its start word");
        m1_diag_note(
            diags, report, (M1Span){0},
            "if it is whole, 'macro1-tape convert --salvage --start=ADDRESS' gives it one");
    }
}

// The loader is the one part of a block tape that has no checksum.
static void warn_of_loader(const M1ObjectTape *tape, M1Diagnostics *diags) {
    if (tape->loader_changes && !tape->has_own_loader) {
        m1_diag_report(diags, M1_W_ODD_LOADER, m1_object_span(tape, tape->odd_word.frame),
                       "the loader has %06o at %04o, where the usual one has %06o, so the tape may "
                       "not load; 'macro1-tape convert' punches it with a sound one",
                       (unsigned)tape->odd_word.word, (unsigned)tape->odd_word.address,
                       (unsigned)tape->odd_word.usual);
    }
}

void m1_object_warn(const M1ObjectTape *tape, M1Diagnostics *diags) {
    warn_of_loader(tape, diags);
    if (m1_object_has_program_after_start(tape)) {
        m1_diag_report(diags, M1_W_TAPE_BEHIND_START, m1_object_span(tape, tape->last_frame),
                       "more words follow this start word, and are left out as they never load; "
                       "'macro1-tape info' shows them");
    }
}

bool m1_object_check(const M1ObjectTape *tape, M1Diagnostics *diags) {
    warn_of_loader(tape, diags);
    for (size_t i = 0; i < tape->blocks.count && tape->bad_checksums; i++) {
        const M1TapeBlock *block = &tape->blocks.items[i];
        if (!m1_object_block_is_sound(block)) {
            m1_diag_report(diags, M1_E_TAPE_CHECKSUM, m1_object_span(tape, block->frame),
                           "bad checksum in the block for %04o-%04o: the tape has %06o, and the "
                           "words add up to %06o",
                           block->first, block->first + block->count - 1U,
                           (unsigned)block->checksum, (unsigned)block->sum);
        }
    }
    for (size_t i = 0; i < tape->breaks.count; i++) {
        m1_diag_note(diags, report_word(tape, tape->breaks.items[i], diags), (M1Span){0},
                     "reading goes on at frame %u", (unsigned)tape->breaks.items[i].resumed);
    }
    if (tape->ending != M1_ENDS_AT_START) {
        report_ending(tape, diags);
    }
    return m1_object_is_sound(tape);
}

bool m1_object_check_image(const M1ObjectTape *tape, M1Diagnostics *diags) {
    m1_object_warn(tape, diags);
    return m1_object_check(tape, diags);
}
