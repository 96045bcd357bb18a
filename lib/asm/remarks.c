// The parser cannot know whether a cell will be assembled, so it leaves remarks and reports
// nothing. Here a remark becomes a diagnostic, in the words of its row in syntax/remarks.def.

#include "asm/state.h"

#include "base/text.h"

static const struct {
    M1DiagId id;
    const char *message, *advice;
} wordings[] = {
#define REMARK(id, diagnostic, message, advice) [M1_REMARK_##id] = {diagnostic, message, advice},
#include "syntax/remarks.def"
};

static void name_character(M1Buffer *out, const char *text, size_t length) {
    const char *after = text;
    uint32_t point = m1_text_next(&after, text + length);
    if (point >= M1_TEXT_STRAY_BYTE) {
        m1_buffer_printf(out, "byte %02X, which is not UTF-8,",
                         (unsigned)(point - M1_TEXT_STRAY_BYTE));
    } else if (point < ' ' || (point >= 0x7f && point < 0xa0)) {
        m1_buffer_printf(out, "control character U+%04X", (unsigned)point);
    } else {
        m1_buffer_printf(out, "'%.*s' (U+%04X)", (int)length, text, (unsigned)point);
    }
}

static const char *fill_in(M1Assembler *as, const char *pattern, M1Span span) {
    const char *mark = strchr(pattern, '%');
    if (!mark) {
        return pattern;
    }
    M1Buffer message = {.arena = as->arena};
    m1_buffer_append(&message, pattern, (size_t)(mark - pattern));
    if (mark[1] == '\'') {
        m1_buffer_text(&message, m1_source_quote(as->diags->sources, span));
    } else {
        name_character(&message, m1_source_text(as->diags->sources, span), span.length);
    }
    m1_buffer_text(&message, mark + 1);
    return m1_buffer_string(&message);
}

M1DiagId m1_remark_diagnostic(M1RemarkKind kind) {
    return wordings[kind].id;
}

M1Diagnostic *m1_remark_report_as(M1Assembler *as, M1DiagId id, M1RemarkKind kind, M1Span span) {
    bool is_wanted = m1_report_is_wanted(as, id, span);
    M1Diagnostic *report = m1_report(as, id, span, "%s\n%s",
                                     is_wanted ? fill_in(as, wordings[kind].message, span) : "",
                                     wordings[kind].advice);
    if (kind == M1_REMARK_DASH || kind == M1_REMARK_COLON) {
        m1_diag_fix(as->diags, report, span, "%s", kind == M1_REMARK_DASH ? "-" : ",");
    } else if (kind == M1_REMARK_OPEN_TEXT) {
        m1_report_unfinished(as, report);
    } else if (kind == M1_REMARK_AFTER_START || id == M1_E_LIMIT) {
        m1_report_last(as, report);
    }
    return report;
}

M1Diagnostic *m1_remark_report(M1Assembler *as, M1RemarkKind kind, M1Span span) {
    // These two come from the way that a whole file was typed, which may have hundreds.
    if ((kind == M1_REMARK_DOT_OVERBAR || kind == M1_REMARK_FOLDED_TEXT) &&
        as->pass.mode != M1_MODE_DEFINE) {
        if (as->pass.told_once >> kind & 1) {
            return NULL;
        }
        as->pass.told_once |= UINT64_C(1) << kind;
    }
    return m1_remark_report_as(as, wordings[kind].id, kind, span);
}

// A faulty statement may have been meant to define any name in it.
static void excuse_names(M1Assembler *as, const M1Cell *cell) {
    for (const M1Term *term = m1_cell_terms(as, cell); term < m1_cell_terms(as, cell + 1); term++) {
        if (term->kind == M1_TERM_NAME) {
            m1_term_entry(as, term)->is_excused = true;
        }
    }
}

bool m1_remark_report_all(M1Assembler *as, const M1Cell *cell, bool is_word) {
    for (const M1Remark *remark = m1_cell_remarks(as, cell); remark < m1_cell_remarks(as, cell + 1);
         remark++) {
        if (remark->kind == M1_REMARK_SLASH_ALONE && !is_word) {
            continue; // Only a word could have been an origin.
        }
        m1_remark_report(as, remark->kind, remark->span);
        if (!m1_diag_kind(wordings[remark->kind].id)->is_warning) {
            if (as->pass.mode != M1_MODE_DEFINE) {
                excuse_names(as, cell);
            }
            return false;
        }
    }
    return true;
}
