// Assembles characters as data: the syllables `char` and `flexo`, and the statement `text`. The
// codes are read from the source text that follows the keyword, by syntax/characters.c.

#include "asm/state.h"

#include "base/text.h"

// Returns the span of the character at `at`, which lies somewhere after the keyword.
static M1Span span_of(const M1Assembler *as, const M1Term *keyword, const char *at) {
    const char *after = at;
    m1_text_next(&after, at + strnlen(at, sizeof(uint32_t)));
    return (M1Span){keyword->start + keyword->length +
                        (uint32_t)(at - m1_term_text_after(as, keyword)),
                    (uint32_t)(after - at)};
}

M1Value m1_text_syllable(M1Assembler *as, const M1Term *keyword) {
    const M1Term **cursor = &as->pass.evaluation.next;
    const M1Term *end = as->pass.evaluation.end;
    const char *text = m1_term_text_after(as, keyword);
    M1Characters data = m1_characters_read(&as->syntax.keyboard, keyword->name, text);
    M1Span span = {keyword->start, keyword->length + (uint32_t)data.length};
    uint32_t data_end = span.start + span.length;
    m1_lookup_operation(as, keyword, true);
    m1_count_steps(as, data.length, span);
    if (data.remark) {
        m1_remark_report(as, data.remark, data.culprit ? span_of(as, keyword, data.culprit) : span);
    }
    // The parser has made one term of the data, unless it could not tell that it was data.
    const M1Term *term = *cursor < end && (*cursor)->start < data_end ? (*cursor)++ : keyword;
    uint32_t term_end = term->start + term->length;
    if (term_end > data_end || (data.length && strchr("([", text[data.length]))) {
        m1_remark_report(as, M1_REMARK_AFTER_CHARACTERS,
                         (M1Span){data_end, term_end > data_end ? term_end - data_end : 1});
    } else if (term_end < data_end && data.length > 1) {
        m1_report(as, M1_E_BAD_TEXT, span, "these characters need the whole name '%s' before them",
                  m1_name_of_pseudo(keyword->name->pseudo));
    }
    if (data.remark && !m1_diag_kind(m1_remark_diagnostic(data.remark))->is_warning) {
        *cursor = data.length ? *cursor : end;
        return M1_UNKNOWN_VALUE;
    }
    return m1_value_of_number(data.word);
}

// A text whose closing delimiter is missing runs on to the next such character, perhaps far below.
// Returns whether the line has been reported as a sign of that.
static bool reads_as_code(M1Assembler *as, const M1Term *keyword, const char *line) {
    enum { COST_OF_A_PARSE = 1000 };
    M1Span span = {span_of(as, keyword, line).start, (uint32_t)strcspn(line, "\n")};
    if (!memchr(line, '\t', span.length) || !m1_count_guess(as, COST_OF_A_PARSE)) {
        return false;
    }
    M1Diagnostics unheard = {.sources = as->diags->sources};
    as->syntax.diags = &unheard;
    const M1Tree *tree = m1_syntax_parse_fragment(&as->syntax, span);
    as->syntax.diags = as->diags;
    if (!tree || tree->cells.count == 1) {
        return false;
    }
    M1Context outer = as->context;
    as->context = m1_context_of(tree);
    bool is_code = m1_prose_is_code(as, as->context.first, as->context.end);
    as->context = outer;
    return is_code && m1_remark_report(as, M1_REMARK_CODE_IN_TEXT, span);
}

static void check_text(M1Assembler *as, const M1Term *keyword, const char *at, const char *end) {
    const char *space = NULL;
    bool has_code = false;
    for (; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
        space = space || at[-1] != ' ' ? space : at - 1;
        has_code = has_code || reads_as_code(as, keyword, at + 1);
    }
    if (space) {
        m1_remark_report(as, M1_REMARK_TEXT_TRAILING_SPACE, span_of(as, keyword, space));
    }
}

typedef struct {
    M1Word word;
    unsigned count; // The codes in the word so far.
} Packer;

static void pack(M1Assembler *as, Packer *packer, uint8_t code, M1Span span) {
    packer->word = packer->word << M1_CODE_BITS | code;
    if (++packer->count == M1_CODES_IN_WORD) {
        m1_count_record(as, span);
        m1_core_store(as, M1_EVENT_WORD, &(M1Value){.word = packer->word}, span);
        *packer = (Packer){0};
    }
}

static void store_text(M1Assembler *as, const M1Cell *cell, const char *at, const char *end) {
    const M1Term *keyword = m1_cell_terms(as, cell);
    bool folds = m1_characters_fold(keyword->name, at, end);
    bool upper = false;
    bool is_told = false;
    Packer packer = {0};
    while (at < end && !as->unit.is_stopped) {
        const char *character = at;
        M1Key key = m1_characters_key(&as->syntax.keyboard, folds, &at);
        if (key.shift == M1_CASE_NO_KEY && !is_told) {
            m1_remark_report(as, M1_REMARK_NO_KEY, span_of(as, keyword, character));
            is_told = true;
        }
        uint8_t codes[2];
        unsigned count = m1_fiodec_type(key, &upper, codes);
        for (unsigned i = 0; i < count; i++) {
            pack(as, &packer, codes[i], cell->span);
        }
    }
    if (upper) {
        pack(as, &packer, M1_FIODEC_LOWER, cell->span);
    }
    while (packer.count) {
        pack(as, &packer, 0, cell->span);
    }
    if (folds) {
        m1_remark_report(as, M1_REMARK_FOLDED_TEXT, m1_term_span(keyword));
    }
}

const M1Cell *m1_run_text(M1Assembler *as, const M1Cell *cell) {
    const M1Term *keyword = m1_cell_terms(as, cell);
    if (!m1_cell_is_sound(as, cell)) {
        return cell + 1;
    }
    if (m1_cell_size(cell) != 2 || keyword[1].kind != M1_TERM_CHARACTERS) {
        m1_report(as, M1_E_BAD_TEXT, cell->span,
                  "a text needs the whole name 'text', a space, and a delimiter at each end");
        return m1_cell_after(cell, M1_GAP_TAB);
    }
    m1_count_steps(as, cell->span.length / M1_CODES_IN_WORD, cell->span);
    const char *text = m1_term_text_after(as, keyword);
    const char *delimiter = text + strspn(text, " \t");
    size_t width = span_of(as, keyword, delimiter).length;
    const char *end = text - keyword->length + cell->span.length - width;
    if (delimiter - text > 1) {
        m1_remark_report(as, M1_REMARK_TEXT_SPACE, cell->span);
    }
    if (as->pass.mode == M1_MODE_EMIT) {
        check_text(as, keyword, delimiter + width, end);
    }
    store_text(as, cell, delimiter + width, end);
    return cell + 1;
}
