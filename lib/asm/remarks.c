// Turning the parser's remarks into diagnostics, when their cell is walked.

#include "asm/remarks.h"

#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/report.h"
#include "asm/undefined.h"
#include "base/text.h"
#include "pdp1/fiodec.h"
#include "syntax/guess.h"

#include <ctype.h>

typedef struct {
    M1DiagId id;
    bool is_refused, is_glued;
    const char *code, *message, *advice;
} Wording;

static Wording wording_of(M1RemarkKind kind) {
#define SAME(code) false, false, code
#define REFUSED(code) true, false, code
#define GLUED true, true, ""
#define REMARK(id, diagnostic, strictly, message, advice)                                          \
    case M1_REMARK_##id:                                                                           \
        return (Wording){diagnostic, strictly, message, advice};
    switch (kind) {
#include "syntax/remarks.def"
    default:
        return (Wording){.code = "", .message = "", .advice = ""};
    }
}

static bool is_in_syllable(char character) {
    return character && !strchr(" \t\n+-,=/()[]?", character);
}

// MACRO goes by keys and not by characters: `&` is a 6 in upper case, and `*` a dot.
static const char *glued_code(M1Assembler *as, M1Remark remark) {
    M1Place place = m1_source_place(as->diags->sources, remark.span);
    const char *at = place.text + place.offset;
    bool follows_data =
        remark.kind == M1_REMARK_AFTER_CODES || remark.kind == M1_REMARK_UPPER_CHARACTER;
    while (!follows_data && at > place.text && is_in_syllable(at[-1])) {
        at--;
    }
    char name[M1_SHORT_NAME + 1] = "";
    size_t length = 0;
    bool has_letter = false;
    bool has_capital = false;
    while (is_in_syllable(*at)) {
        uint32_t point = m1_text_next(&at, place.text + place.length);
        M1Key key = m1_fiodec_source_key(point);
        if (key.shift == M1_CASE_NO_KEY || key.code == M1_FIODEC_MIDDLE_DOT) {
            return "ich";
        }
        const char *glyph = m1_fiodec_glyph(key.code, false);
        if (isalnum((uint8_t)*glyph) && length < M1_SHORT_NAME) {
            name[strlen(name)] = *glyph;
        }
        length += key.code != M1_FIODEC_OVERBAR;
        has_letter |= isalpha((uint8_t)*glyph) != 0;
        has_capital |= point >= 'A' && point <= 'Z';
    }
    const M1Name *known = m1_name_find(&as->syntax.names, name, strlen(name));
    bool is_defined = length <= M1_SHORT_NAME && !(has_capital && as->pass.defining) && known &&
                      (known->is_symbol || (known->entry && known->entry->role != M1_ROLE_NONE));
    is_defined |= length > M1_SHORT_NAME && known &&
                  (known->pseudo || (known->entry && known->entry->prefix));
    return has_letter && !is_defined ? m1_undefined_code(as, length, has_capital) : "";
}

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

// A % in quotes stands for the text of the place, and one without for its character by name.
static const char *message_of(M1Assembler *as, const char *pattern, M1Span span) {
    const char *mark = strchr(pattern, '%');
    if (!mark) {
        return pattern;
    }
    M1Buffer message = {.arena = as->arena};
    m1_buffer_append(&message, pattern, (size_t)(mark - pattern));
    if (mark[1] == '\'') {
        m1_buffer_text(&message, m1_report_text(as, span));
    } else {
        name_character(&message, m1_source_text(as->diags->sources, span), span.length);
    }
    for (mark++; *mark; mark++) {
        if (*mark == '$') {
            const char *text = m1_source_text(as->diags->sources, span);
            m1_buffer_text(
                &message,
                m1_name_of_pseudo(m1_name_intern(&as->syntax.names, text, M1_SHORT_NAME)->pseudo));
        } else {
            m1_buffer_char(&message, *mark);
        }
    }
    return m1_buffer_string(&message);
}

bool m1_remarks_tell_one(M1Assembler *as, M1Remark remark) {
    Wording wording = wording_of(remark.kind);
    bool is_strict = as->dialect->refuses_extensions;
    if (is_strict && wording.is_refused && m1_diag_kind(wording.id)->is_warning) {
        wording.id = M1_E_NOT_1963;
    }
    bool is_error = !m1_diag_kind(wording.id)->is_warning;
    if (remark.kind == M1_REMARK_SLASH_ALONE && strcmp(as->pass.undefined_code, "usw") != 0) {
        return false; // only a word could be an origin
    }
    if (remark.kind == M1_REMARK_CODE_IN_COMMENT) {
        m1_limit_steps(as, remark.span.length, remark.span);
        const char *tail = m1_source_text(as->diags->sources, remark.span);
        if (!as->pass.is_final ||
            !m1_guess_tail_is_code(&as->syntax.names, tail, remark.span.length)) {
            return false;
        }
    }
    if (wording.id == M1_W_DOT_AS_OVERBAR && !as->pass.defining) {
        if (as->pass.is_dot_told) {
            return false; // a typescript has hundreds
        }
        as->pass.is_dot_told = true;
    }
    bool is_wanted = m1_report_is_wanted(as, wording.id, remark.span);
    M1Diagnostic *report = m1_report(as, wording.id, remark.span, "%s",
                                     is_wanted ? message_of(as, wording.message, remark.span) : "");
    if (report) {
        report->code = is_strict && wording.is_glued ? glued_code(as, remark) : wording.code;
        m1_report_advice(as, *wording.advice ? report : NULL, wording.advice);
    }
    // A limit ends the work. The others have taken the rest of the file, and more errors would
    // follow.
    as->is_stopped |=
        report && (remark.kind == M1_REMARK_UNTERMINATED || remark.kind == M1_REMARK_OPEN_TEXT ||
                   remark.kind == M1_REMARK_AFTER_START || wording.id == M1_E_LIMIT);
    return is_error;
}

// A faulty statement may have been meant to define any name in it.
static void excuse_names(M1Assembler *as, const M1Cell *cell) {
    const M1Term *terms = m1_walk_terms(as, cell);
    for (size_t i = 0; i < m1_cell_size(cell); i++) {
        if (terms[i].kind == M1_TERM_NAME) {
            m1_lookup_own(as, terms[i].name)->is_excused = true;
        }
    }
}

bool m1_remarks_tell(M1Assembler *as, const M1Cell *cell) {
    const M1Remark *remark = &as->pass.tree->remarks.items[cell->remarks - 1];
    do {
        if (m1_remarks_tell_one(as, *remark)) {
            if (!as->pass.defining) {
                excuse_names(as, cell);
            }
            return false;
        }
    } while (!remark++->is_last);
    return true;
}
