// The room that a program takes in the core of DEC's MACRO itself. Macros grow up from one end and
// symbols down from the other, and in pass 2 the constants lie where the macros ended in pass 1.
// A word of a body that is 0 takes no room, so a later symbol can make the macros longer in pass 2,
// and then they and the constants spoil each other without a word of warning.
//
// A macro is three words of name and link, a string of code bits, and the words that are not 0.
// The figures were found by looking at MACRO's core after each pass.

#include "asm/tables.h"

#include "asm/report.h"

enum { HEADER_WORDS = 3, END_BITS = 4, DUMMY_BITS = 9, WORD_BITS = 18 };
enum { SYMBOL_WORDS = 2, MOST_DUMMIES_IN_WORD = 15, ROOM_WITHOUT_CHECK = 2 };

static const uint8_t item_bits[] = {
    [M1_ITEM_WORD] = 2, [M1_ITEM_CONSTANT] = 11, [M1_ITEM_ASSIGNMENT] = 12};

static uint32_t macro_words(const M1Tables *tables) {
    return tables->words + (tables->bits + WORD_BITS - 1) / WORD_BITS;
}

void m1_tables_check(M1Assembler *as, M1Span span) {
    uint32_t macros = macro_words(&as->pass.tables);
    macros = macros > as->first_macro_words ? macros : as->first_macro_words;
    if (as->dialect->table_words && as->assembly &&
        macros + SYMBOL_WORDS * as->symbol_count > as->dialect->table_words) {
        M1Diagnostic *report =
            m1_report_refusal(as, "sce", span, "the tables of DEC's MACRO are full here");
        m1_diag_note(as->diags, report, (M1Span){0},
                     "they have %d words: %u symbols take %d each, and the macros take %u",
                     as->dialect->table_words, as->symbol_count, SYMBOL_WORDS, macros);
        as->is_stopped = true;
    }
}

void m1_tables_take_slot(M1Assembler *as, M1Span span) {
    if (as->pass.tables.slots++ == as->dialect->most_dummies && as->dialect->most_dummies) {
        m1_report_refusal(
            as, "tmp", span,
            "DEC's MACRO allows a macro at most %d dummies and constants, with those of "
            "a macro that it calls",
            as->dialect->most_dummies);
    }
}

void m1_tables_add_dummies(M1Assembler *as, size_t count, M1Span span) {
    as->pass.tables.bits += DUMMY_BITS * (uint32_t)count;
    if (count > MOST_DUMMIES_IN_WORD) {
        m1_report_refusal(as, "tmp", span,
                          "DEC's MACRO adds at most %d dummies and constants into one word",
                          MOST_DUMMIES_IN_WORD);
    }
}

void m1_tables_add(M1Assembler *as, M1Item item, M1Word word, M1Span span) {
    as->pass.tables.bits += item_bits[item];
    as->pass.tables.words += word != 0;
    m1_tables_check(as, span);
}

void m1_tables_begin_macro(M1Assembler *as, M1Macro *macro) {
    M1Tables *tables = &as->pass.tables;
    macro->table_start = tables->last_start = tables->words;
    tables->words += HEADER_WORDS;
    tables->bits = END_BITS;
    tables->slots = 0;
}

static void report_clash(M1Assembler *as, M1Span span, const char *what) {
    if (as->pass.tables.has_clashed) {
        return;
    }
    M1Diagnostic *report = m1_report(
        as, M1_E_TABLES_CLASH, span,
        "DEC's MACRO would spoil %s here, since its macros take more room in pass 2 than in pass 1",
        what);
    m1_diag_note(as->diags, report, as->pass.tables.grown->header->span,
                 "in this macro, a word is 0 until a later symbol is known; define that symbol "
                 "above the macro, or pass it as an argument");
    as->pass.tables.has_clashed = true;
}

void m1_tables_end_macro(M1Assembler *as, M1Macro *macro) {
    M1Tables *tables = &as->pass.tables;
    if (!as->dialect->table_words) {
        return;
    }
    tables->words = macro_words(tables);
    tables->bits = 0;
    uint32_t size = tables->words - macro->table_start;
    if (as->pass.is_final && size > macro->table_words) {
        tables->grown = macro;
    }
    macro->table_words = size;
    m1_tables_check(as, macro->header->span);
    // The first of its words that lie among the constants is at this one's place in the pool.
    uint32_t first =
        macro->table_start > as->first_macro_words ? macro->table_start - as->first_macro_words : 0;
    if (tables->grown && tables->words > as->first_macro_words &&
        as->pass.constants.count > first) {
        report_clash(as, macro->header->span, "a constant");
    }
}

void m1_tables_store_constant(M1Assembler *as, M1Span use) {
    M1Tables *tables = &as->pass.tables;
    uint32_t place = as->first_macro_words + (uint32_t)as->pass.constants.count;
    if (tables->grown && place <= tables->words) {
        tables->is_spoilt = true;
        // The search for any name may go through that header.
        if (tables->last_start + HEADER_WORDS > as->first_macro_words) {
            report_clash(as, use, "a macro");
        }
    }
    if (as->dialect->table_words && !tables->has_clashed &&
        place + SYMBOL_WORDS * as->symbol_count + ROOM_WITHOUT_CHECK > as->dialect->table_words) {
        m1_report(as, M1_E_TABLES_CLASH, use,
                  "the tables of DEC's MACRO have no room for this constant, and it would "
                  "spoil a symbol");
        tables->has_clashed = true;
    }
}

void m1_tables_use_macro(M1Assembler *as, const M1Macro *macro, M1Span span) {
    const M1Tables *tables = &as->pass.tables;
    if (tables->is_spoilt && macro->pass >= as->first_pass &&
        macro->table_start + macro->table_words > as->first_macro_words) {
        report_clash(as, span, "a macro");
    }
}
