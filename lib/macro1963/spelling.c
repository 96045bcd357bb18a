// The half of the checker that looks inside an expression: at its names, operators and characters.
// MACRO reads keys and not characters, so to it `&` is a 6 in upper case and `a&b` the name `a6b`.
// A refusal shows the code that MACRO would type for what it reads there.

#include "macro1963/model.h"

#include "base/text.h"

#include <ctype.h>

enum { DEEPEST_CONSTANT = 7 };

const char *m1_1963_undefined_code(const M1Assembler *as, size_t length, M1ValueUse purpose) {
    static const char codes[][4] = {
        [M1_FOR_WORD] = "usw",       [M1_FOR_CHECK] = "usw",    [M1_FOR_ORIGIN] = "usl",
        [M1_FOR_ASSIGNMENT] = "usp", [M1_FOR_ARGUMENT] = "usa", [M1_FOR_COUNT] = "usr",
        [M1_FOR_SIZE] = "usa",       [M1_FOR_START] = "uss"};
    if (length > M1_SHORT_NAME) {
        return "ipi";
    }
    if (as->context.macro && (purpose <= M1_FOR_CHECK || purpose == M1_FOR_ASSIGNMENT)) {
        return purpose == M1_FOR_ASSIGNMENT ? "usd" : "usm";
    }
    return purpose < M1_COUNT(codes) ? codes[purpose] : "";
}

static bool is_in_syllable(char character) {
    return character && !strchr(" \t\n+-,=/()[]?", character);
}

// Returns MACRO's code for the one syllable that it makes of the characters around the place.
static const char *code_of_syllable(M1Assembler *as, M1Span span, bool begins_here) {
    M1Place place = m1_source_place(as->diags->sources, span);
    const char *at = place.text + place.offset;
    while (!begins_here && at > place.text && is_in_syllable(at[-1])) {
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
    const M1Entry *entry = m1_symbols_find(as, name, strlen(name));
    bool is_dummy = length <= M1_SHORT_NAME && has_capital && as->context.macro;
    bool is_defined = entry && (length > M1_SHORT_NAME ? entry->name.pseudo || entry->family
                                                       : entry->is_declared || entry->role);
    return is_dummy                    ? "uds"
           : has_letter && !is_defined ? m1_1963_undefined_code(as, length, M1_FOR_WORD)
                                       : "";
}

// Refuses in the words of a remark, which may be only a warning in the default dialect.
static void refuse_remark(M1Assembler *as, M1RemarkKind kind, M1Span span, const char *code) {
    M1DiagId id = m1_remark_diagnostic(kind);
    M1Diagnostic *report =
        m1_remark_report_as(as, m1_diag_kind(id)->is_warning ? M1_E_NOT_1963 : id, kind, span);
    if (report) {
        report->code = code ? code : code_of_syllable(as, span, id == M1_E_BAD_TEXT);
    }
    m1_1963_mute(as, span);
}

void m1_1963_admit_remarks(M1Assembler *as, const M1Cell *cell) {
    for (const M1Remark *remark = m1_cell_remarks(as, cell); remark < m1_cell_remarks(as, cell + 1);
         remark++) {
        M1RemarkKind kind = remark->kind;
        M1Span span = remark->span;
        // A dot counts as one of a name's three characters, and is otherwise ignored.
        if (kind != M1_REMARK_DOT_OVERBAR || *m1_source_text(as->diags->sources, span) != '.' ||
            span.length > M1_SHORT_NAME || as->context.macro) {
            bool closes_nothing =
                kind == M1_REMARK_STRAY_PARENTHESIS || kind == M1_REMARK_STRAY_BRACKET;
            refuse_remark(as, kind, span, closes_nothing ? "ilf" : NULL);
            return;
        }
        m1_report(as, M1_W_DOT_AS_OVERBAR, span,
                  "DEC's MACRO ignores the dot in '%s'\n"
                  "write '\\' for an overbar, or a space to add the location",
                  m1_source_quote(as->diags->sources, span));
    }
}

// Returns whether the name could be a symbol.
bool m1_1963_admit_name(M1Assembler *as, const M1Term *term) {
    const M1Name *name = term->name;
    M1Entry *entry = m1_term_entry(as, term);
    M1Span span = m1_term_span(term);
    size_t letters = 0;
    while (isalnum((uint8_t)name->text[letters])) {
        letters++;
    }
    if (letters == name->length && name->length <= M1_SHORT_NAME) {
        return true;
    }
    M1Operation operation = m1_lookup_operation(as, term, false);
    if (entry->is_excused) {
        return false;
    }
    if (letters < name->length) {
        m1_1963_refuse(as, "ich", span, "DEC's MACRO allows only letters and digits in a name");
    } else if (operation.macro || operation.pseudo) {
        m1_1963_refuse(
            as, "", span, "DEC's MACRO takes '%s' for '%s'; a symbol has at most three characters",
            name->text,
            operation.macro ? operation.macro->name->text : m1_name_of_pseudo(operation.pseudo));
    } else {
        m1_1963_refuse(as, "ipi", span,
                       "'%s' is no macro or pseudo-instruction, and too long for a symbol\n"
                       "in DEC's MACRO a symbol has at most three characters",
                       name->text);
    }
    entry->is_excused = true;
    return false;
}

static void admit_symbol(M1Assembler *as, const M1Term *term) {
    // The engine explains a macro or a keyword that is out of its place, unless it is in a check.
    bool is_macro =
        m1_symbols_macro_entry(as, term->name)->is_macro_name || term->name->fit == M1_FIT_WHOLE;
    bool is_check = m1_1963_model(as)->statement.kind == M1_STATEMENT_TAG;
    if (m1_term_dummy(as, term) || (is_macro && !is_check && !term->has_overbar) ||
        !m1_1963_admit_name(as, term)) {
        return;
    }
    M1Entry *entry = m1_term_entry(as, term);
    if (as->context.macro && term->name->has_capital) {
        m1_1963_refuse(as, "uds", m1_term_span(term),
                       "'%s' has a capital, so DEC's MACRO takes it for a dummy, but it is none",
                       term->name->text);
        entry->is_excused = true;
    } else if (term->has_overbar && !term->has_dot_overbar && entry->role != M1_ROLE_NONE &&
               entry->role != M1_ROLE_VARIABLE && entry->role != M1_ROLE_IMPORTED) {
        m1_1963_refuse(as, "mdv", m1_term_span(term), "'%s' is %s, and cannot be a variable",
                       term->name->text,
                       entry->role == M1_ROLE_PERMANENT ? "a permanent symbol of DEC's MACRO"
                                                        : "already a symbol");
    }
}

static void refuse_shift(M1Assembler *as, M1Span span) {
    m1_1963_refuse(
        as, "", span,
        "DEC's MACRO would take a case shift for data here\n"
        "write the pseudo-instruction and any delimiter in lower case, with one space between");
}

// Admits `char` or `flexo`, and returns the offset after its data.
static uint32_t admit_characters(M1Assembler *as, const M1Term *keyword) {
    const char *text = m1_term_text_after(as, keyword);
    M1Characters data = m1_characters_read(&as->syntax.keyboard, keyword->name, text);
    uint32_t start = keyword->start + keyword->length;
    M1Span span = {keyword->start, keyword->length + (uint32_t)data.length};
    bool is_all_capitals = isupper((uint8_t)text[-1]);
    for (size_t i = 0; i < data.length; i++) {
        is_all_capitals &= isupper((uint8_t)text[i]) || text[i] == ' ';
    }
    if (data.remark == M1_REMARK_NO_POSITION ||
        (keyword->name->pseudo == M1_PSEUDO_CHARACTER && strchr(" \t", text[1]))) {
        refuse_remark(as, M1_REMARK_NO_POSITION, m1_term_span(keyword), "ilf");
    } else if (data.remark == M1_REMARK_UPPER_CHARACTER) {
        uint32_t at = (uint32_t)(data.culprit - text);
        refuse_remark(as, data.remark, (M1Span){start + at, (uint32_t)data.length - at}, NULL);
    } else if (keyword->name->has_capital &&
               (!is_all_capitals || data.remark == M1_REMARK_SHORT_FLEXO)) {
        refuse_shift(as, span);
    } else if (data.remark == M1_REMARK_SHORT_FLEXO &&
               (!(data.word & 077) || !strchr("\t\n", text[data.length + 1]) ||
                as->context.repeats)) {
        // MACRO takes the tab or newline for the third code, so another must end the word.
        refuse_remark(as, data.remark, span, "");
    }
    return start + (uint32_t)data.length;
}

void m1_1963_admit_text(M1Assembler *as, const M1Cell *cell) {
    const M1Term *keyword = m1_cell_terms(as, cell);
    const char *at = m1_source_text(as->diags->sources, cell->span);
    const char *end = at + cell->span.length;
    const char *after = end + strspn(end, " ");
    if (cell->has_remarks || m1_cell_size(cell) != 2) {
        return; // The engine reports that.
    }
    at += keyword->length + 1;
    M1Key delimiter = m1_characters_key(&as->syntax.keyboard, false, &at);
    const char *closer = at;
    for (bool closes = false; !closes && at < end;) {
        closer = at;
        closes = m1_characters_key(&as->syntax.keyboard, false, &at).code == delimiter.code;
    }
    if (delimiter.code == M1_FIODEC_SPACE || delimiter.code == M1_FIODEC_TAB) {
        refuse_remark(as, M1_REMARK_TEXT_SPACE, cell->span, "");
    } else if (keyword->name->has_capital || delimiter.shift == M1_CASE_UPPER) {
        refuse_shift(as, cell->span);
    } else if (at < end) {
        // MACRO reads the rest as code, which a slash makes an origin.
        M1Span span = {cell->span.start + cell->span.length - (uint32_t)(end - closer),
                       (uint32_t)(at - closer)};
        m1_1963_refuse(as, end[-1] == '/' ? "usl" : "", span,
                       "DEC's MACRO ends the text at '%s'\n"
                       "it is on the same key as the delimiter; choose another delimiter",
                       m1_source_quote(as->diags->sources, span));
    } else if (as->context.repeats) {
        m1_1963_refuse(as, "ilf", cell->span, "DEC's MACRO allows no 'text' in a repeat");
    } else if (*after != '\t' && *after != '\n') {
        m1_1963_refuse(as, *after == '/' ? "ilf" : "", cell->span,
                       "DEC's MACRO needs a tab or a new line after a text");
    }
}

static void admit_constant(M1Assembler *as, const M1Term *term, unsigned depth) {
    const M1Statement *statement = &m1_1963_model(as)->statement;
    const M1Term *before = term > m1_cell_terms(as, statement->cell) ? term - 1 : NULL;
    if (depth == DEEPEST_CONSTANT) {
        m1_1963_refuse(as, "tmc", m1_term_span(term), "DEC's MACRO nests constants at most %d deep",
                       DEEPEST_CONSTANT);
    } else if (as->context.macro &&
               (statement->kind == M1_STATEMENT_TAG || statement->pseudo == M1_PSEUDO_REPEAT)) {
        m1_1963_refuse(as, "", m1_term_span(term),
                       "in a macro, DEC's MACRO would store this constant at every call");
    } else if (before && before->kind == M1_TERM_NAME &&
               before->start + before->length == term->start &&
               (before->is_negated || before->name->length > M1_SHORT_NAME)) {
        // MACRO takes a parenthesis straight after anything but a symbol for a part of that.
        refuse_remark(as, M1_REMARK_TOUCHING,
                      m1_source_join(m1_term_span(before), m1_term_span(term)), NULL);
    }
}

static void refuse_operator(M1Assembler *as, const M1Term *term) {
    M1Span span = {term->start, 1};
    while (!strchr("*&!", *m1_source_text(as->diags->sources, span))) {
        span.start--;
    }
    m1_1963_refuse(as, code_of_syllable(as, span, false), span,
                   "DEC's MACRO has no operator '%s'\n"
                   "it only adds and subtracts",
                   m1_source_quote(as->diags->sources, span));
}

void m1_1963_admit_terms(M1Assembler *as, M1Expression expression) {
    bool is_word = m1_1963_model(as)->statement.kind == M1_STATEMENT_WORD;
    bool has_operator = false;
    unsigned depth = 0;
    uint32_t data_end = 0;
    m1_1963_admit_remarks(as, expression.cell);
    for (const M1Term *term = expression.first; term < expression.end; term++) {
        M1Span span = m1_term_span(term);
        if (term->start < data_end) {
            continue;
        }
        if (term->join != M1_OPERATOR_ADD && !expression.cell->has_remarks && !has_operator) {
            has_operator = true;
            refuse_operator(as, term);
        }
        M1Pseudo pseudo = term->kind == M1_TERM_NAME ? m1_lookup_syllable(as, term) : 0;
        switch (term->kind) {
        case M1_TERM_NAME:
            if (m1_pseudo_takes_characters(pseudo)) {
                data_end = admit_characters(as, term);
            } else if (!m1_pseudo_is_radix(pseudo)) {
                admit_symbol(as, term);
            } else if ((depth || !is_word) &&
                       (term + 1 == expression.end || term[1].kind == M1_TERM_CLOSE)) {
                // After these MACRO forgets that an expression has begun.
                m1_1963_refuse(as, "", span, "DEC's MACRO needs a syllable after '%s' here",
                               term->name->text);
            }
            break;
        case M1_TERM_NUMBER:
            // The zero that a minus at the end implies has the text of that sign.
            if (m1_source_text(as->diags->sources, span)[span.length - 1] == ' ') {
                refuse_remark(as, M1_REMARK_SPACE_AFTER_MINUS, span, "");
            }
            break;
        case M1_TERM_LOCATION:
            break;
        case M1_TERM_CONSTANT:
            admit_constant(as, term, depth++);
            break;
        case M1_TERM_CLOSE:
            depth -= depth > 0;
            break;
        default:
            m1_1963_refuse(as, "", span, "DEC's MACRO has no '%s' in an expression",
                           m1_source_quote(as->diags->sources, span));
            return;
        }
    }
}
